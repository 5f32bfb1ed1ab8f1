"""The image in `/help`: four paths that are allowed, and one that is not."""

from functools import cache

from PIL import Image

from bot.games.link.images.board import compose_tiles, draw_path, get_center
from bot.games.link.images.sprites import LABEL_SIZE, get_atlas
from bot.games.link.tile_sets import DEFAULT_TILE_SET
from bot.rendering.colors import AMBER, BACKGROUND_COLOR, CORAL, MINT
from bot.rendering.encoders import encode_png
from engine.games.link.grid import Grid, get_rows

_GRID = Grid(3, 3)
_GAP = 6
_EXAMPLES = (
    ("232/101/343", ((1, 2), (3, 2))),
    ("100/230/421", ((1, 1), (3, 1), (3, 3))),
    ("102/304/201", ((1, 1), (2, 1), (2, 3), (3, 3))),
    ("121/343/232", ((1, 1), (1, 0), (3, 0), (3, 1))),
    ("123/342/231", ((1, 1), (1, 0), (4, 0), (4, 3), (3, 3))),
)
"""The kinds in each row, and the corners of the path."""


@cache
def render_examples() -> bytes:
    """Return a PNG of small boards, three to a row."""
    panels = [
        _compose_panel(rows, [_GRID.get_cell(corner) for corner in corners])
        for rows, corners in _EXAMPLES
    ]
    width, height = panels[0].width + _GAP, panels[0].height + _GAP
    image = get_atlas(DEFAULT_TILE_SET).create_image(
        3 * width + _GAP, 2 * height + _GAP, BACKGROUND_COLOR
    )
    for index, panel in enumerate(panels):
        row, column = divmod(index, 3)
        image.paste(panel, (_GAP + column * width + row * width // 2, _GAP + row * height))
    return encode_png(image)


def _compose_panel(rows: str, path: list[int]) -> Image.Image:
    atlas, layout, turn_count = (
        get_atlas(DEFAULT_TILE_SET),
        bytearray(_GRID.layout_length),
        len(path) - 2,
    )
    for cells, kinds in zip(get_rows(_GRID), rows.split("/"), strict=True):
        layout[cells.start : cells.stop] = map(int, kinds)
    panel = compose_tiles(DEFAULT_TILE_SET, _GRID, bytes(layout))
    draw_path(
        atlas, panel, [get_center(_GRID, cell) for cell in path], MINT if turn_count <= 2 else CORAL
    )
    for cell in (path[0], path[-1]):
        for key in (layout[cell], ("frame", AMBER)):
            atlas.paste_centered(panel, key, *get_center(_GRID, cell))
    atlas.paste_centered(panel, ("turns", turn_count), LABEL_SIZE + 24, panel.height - 24)
    return panel.crop((LABEL_SIZE, LABEL_SIZE, *panel.size))
