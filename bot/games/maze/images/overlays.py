"""What lies over the first-person view: the inset map, the dial and the floor number.

The inset and the dial are both turned so that ahead is up, as the buttons are.
"""

from cmath import phase, rect
from collections.abc import Hashable
from functools import cache
from math import tau

from PIL import Image

from bot.games.maze.images import symbols
from bot.games.maze.tile_map import Tile, build_tile_rows
from bot.rendering.canvas import Point, SupersampledCanvas
from bot.rendering.colors import (
    AMBER,
    BACKGROUND_COLOR,
    BORDER_COLOR,
    MUTED_TEXT_COLOR,
    PINK,
    TEXT_COLOR,
    blend_colors,
)
from bot.rendering.sprite_atlas import SpriteAtlas
from engine.games.maze.grid import COMPASS, DOWN, MAX_FLOORS, STAIRS_MASK, UP
from engine.games.maze.state import MazeView

INSET_TILE_SIZE, INSET_MARGIN = 10, 8
TILE_COLORS = {
    Tile.FOG: BACKGROUND_COLOR,
    Tile.WALL: BORDER_COLOR,
    Tile.FLOOR: TEXT_COLOR,
    Tile.TRAIL: blend_colors(AMBER, TEXT_COLOR, 0.35),
}

_INSET_TILE_COUNT = 13
_BEARING_COUNT = 16
_MARKER_SIZE = 20
_STAIR_MASKS = {Tile.STAIRS_UP: UP, Tile.STAIRS_DOWN: DOWN, Tile.STAIRS_BOTH: STAIRS_MASK}


def draw_overlays(atlas: SpriteAtlas, image: Image.Image, view: MazeView) -> None:
    """Draw all three. `atlas` holds `render_overlay_sprites` and `TILE_COLORS`."""
    rows = build_tile_rows(view, _INSET_TILE_COUNT, _INSET_TILE_COUNT)
    tiles = Image.frombytes("P", (len(rows), len(rows)), b"".join(rows)).rotate(
        90 * COMPASS.index(view.facing)
    )
    side, tile_bytes = len(rows) * INSET_TILE_SIZE, tiles.tobytes()
    tiles.frombytes(tile_bytes.translate(_get_palette_table(atlas)))
    left = top = INSET_MARGIN
    atlas.fill_rectangle(
        image, BACKGROUND_COLOR, (left - 2, top - 2, left + side + 2, top + side + 2)
    )
    image.paste(tiles.resize((side, side), Image.Resampling.NEAREST), (left, top))
    for index, tile in enumerate(tile_bytes):
        if tile not in TILE_COLORS:
            y, x = (
                position * INSET_TILE_SIZE + INSET_TILE_SIZE // 2
                for position in divmod(index, len(rows))
            )
            atlas.paste_centered(image, ("marker", tile), left + x, top + y)
    ahead, right = view.relative_exit_offset
    bearing = round(phase(complex(ahead, right)) / tau * _BEARING_COUNT) % _BEARING_COUNT
    atlas.paste_centered(image, ("dial", bearing), image.width - 40, 40)
    atlas.paste_centered(image, ("floor", view.floor), image.width - 112, 28)


@cache
def render_overlay_sprites() -> dict[Hashable, Image.Image]:
    """Return the sprites, which every skin shares."""
    sprites: dict[Hashable, Image.Image] = {
        ("dial", bearing): _render_dial(bearing) for bearing in range(_BEARING_COUNT)
    }
    sprites |= {("marker", tile): _render_marker(tile) for tile in Tile if tile not in TILE_COLORS}
    for floor in range(MAX_FLOORS):
        plate = SupersampledCanvas(68, 36)
        plate.draw_rectangle((0, 0, 68, 36), BACKGROUND_COLOR, 10, BORDER_COLOR, 2)
        for step in range(3):
            plate.draw_rectangle((9 + 6 * step, 21 - 6 * step, 27, 27), MUTED_TEXT_COLOR)
        plate.draw_text((47, 18), str(floor + 1), 22, TEXT_COLOR)
        sprites["floor", floor] = plate.downsample()
    return sprites


@cache
def _get_palette_table(atlas: SpriteAtlas) -> bytes:
    """Return the palette index for each tile. A marker stands on floor."""
    colors = (TILE_COLORS.get(tile, TEXT_COLOR) for tile in Tile)
    return bytes(map(atlas.get_palette_index, colors)).ljust(256)


def _render_marker(tile: Tile) -> Image.Image:
    canvas, middle = SupersampledCanvas(_MARKER_SIZE, _MARKER_SIZE), _MARKER_SIZE / 2
    canvas.draw_circle((middle, middle), middle, BACKGROUND_COLOR)
    if tile is Tile.RACER:
        canvas.draw_polygon(
            [(middle, 1.5), (middle + 6.5, 16), (middle, 12.5), (middle - 6.5, 16)], AMBER
        )
    elif tile is Tile.RIVAL:
        symbols.draw_rival(canvas, (middle, _MARKER_SIZE - 3), 15, PINK)
    elif tile is Tile.EXIT:
        symbols.draw_exit(canvas, (middle, middle), 12)
    else:
        symbols.draw_stairs(canvas, (middle, middle), 13, _STAIR_MASKS[tile])
    return canvas.downsample()


def _render_dial(bearing: int) -> Image.Image:
    """Return a needle that points at the exit, with the exit's symbol at its tip."""

    def get_point(turns: float, distance: float) -> Point:
        offset = rect(distance, (bearing / _BEARING_COUNT + turns - 0.25) * tau)
        return 34 + offset.real, 34 + offset.imag

    canvas = SupersampledCanvas(68, 68)
    canvas.draw_circle((34, 34), 27, BACKGROUND_COLOR, MUTED_TEXT_COLOR, 2)
    canvas.draw_polygon(
        [get_point(*point) for point in ((0, 17), (0.39, 17), (0.5, 7), (0.61, 17))], AMBER
    )
    symbols.draw_exit(canvas, get_point(0, 25), 12)
    return canvas.downsample()
