"""A Link board, with the paths of the latest move."""

from cmath import rect
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import tau
from string import ascii_uppercase

from PIL import Image

from bot.games.link.images.sprites import (
    FAINT_PATH_COLOR,
    LABEL_SIZE,
    PATH_WIDTH,
    TILE_SIZE,
    get_atlas,
)
from bot.rendering.colors import (
    AMBER,
    BACKGROUND_COLOR,
    MUTED_TEXT_COLOR,
    SKY,
    SURFACE_COLOR,
    Color,
)
from bot.rendering.encoders import encode_png
from bot.rendering.sprite_atlas import SpriteAtlas
from engine.games.link.grid import Grid, get_rows
from engine.games.link.pathfinding import ConnectionPath
from engine.games.link.state import LinkView

RING_WIDTH = 18
ORIGIN = LABEL_SIZE + RING_WIDTH

Pixel = tuple[int, int]

_MAX_FAINT_PATHS = 4
_SIDE_PANEL_WIDTH = 96
_TROPHY_TILE_COUNT = 8


def render_board(view: LinkView, tile_set: str, marked_cells: Sequence[int] = ()) -> bytes:
    """Return a PNG. `marked_cells` are framed, and take the place of the paths."""
    atlas, grid, summary = get_atlas(tile_set), view.grid, view.last_move
    if not view.remaining_pair_count:
        return _render_victory(tile_set, min(view.kind_count, _TROPHY_TILE_COUNT))
    image = compose_tiles(tile_set, grid, view.layout, view.gravity)
    paths = [] if marked_cells else [pair.path for pair in summary.removed_pairs]
    if paths and summary.layout_before_fall:
        # Other tiles now lie where the path ran, so it is shown on a copy of the board as it was.
        _draw_before_fall(atlas, image, grid, summary.layout_before_fall, paths[-1])
    elif paths:
        for path in paths[-1 - _MAX_FAINT_PATHS : -1]:
            _fill_segments(
                atlas, image, [get_center(grid, cell) for cell in path], FAINT_PATH_COLOR, 2
            )
        draw_path(atlas, image, [get_center(grid, cell) for cell in paths[-1]], AMBER)
        for cell in (paths[-1][0], paths[-1][-1]):
            atlas.paste_centered(image, "end", *get_center(grid, cell))
    for cells, color in ((view.hint or (), AMBER), (marked_cells, SKY)):
        for cell in cells:
            atlas.paste_centered(image, ("frame", color), *get_center(grid, cell))
    return encode_png(image)


def compose_tiles(tile_set: str, grid: Grid, layout: bytes, gravity: str = "none") -> Image.Image:
    """Return the tiles of `layout`, with the coordinates around them."""
    atlas, image = get_atlas(tile_set), _compose_background(tile_set, grid, gravity).copy()
    for column, top_cell in enumerate(get_rows(grid)[0]):
        atlas.paste_column(
            image,
            layout[top_cell :: grid.stride][: grid.row_count],
            ORIGIN + column * TILE_SIZE,
            ORIGIN,
        )
    return image


def draw_path(atlas: SpriteAtlas, image: Image.Image, points: list[Pixel], color: Color) -> None:
    """Draw a line through `points`, on a dark outline that keeps it legible over anything."""
    _fill_segments(atlas, image, points, BACKGROUND_COLOR, PATH_WIDTH // 2 + 2)
    for point in points:
        atlas.paste_centered(image, ("joint", color), *point)
    _fill_segments(atlas, image, points, color, PATH_WIDTH // 2)


def get_center(grid: Grid, cell: int) -> Pixel:
    """Return the center of `cell`. The ring outside the board is narrower than a tile."""
    x, y = (
        min(
            max(ORIGIN + position * TILE_SIZE - TILE_SIZE // 2, ORIGIN - RING_WIDTH // 2),
            ORIGIN + count * TILE_SIZE + RING_WIDTH // 2,
        )
        for position, count in zip(grid.get_coordinate(cell), grid, strict=True)
    )
    return x, y


def _fill_segments(
    atlas: SpriteAtlas, image: Image.Image, points: list[Pixel], color: Color, half_width: int
) -> None:
    for start, end in pairwise(points):
        (left, top), (right, bottom) = sorted((start, end))
        x_margin, y_margin = (0, half_width) if top == bottom else (half_width, 0)
        atlas.fill_rectangle(
            image, color, (left - x_margin, top - y_margin, right + x_margin, bottom + y_margin)
        )


def _draw_before_fall(
    atlas: SpriteAtlas, image: Image.Image, grid: Grid, layout: bytes, path: ConnectionPath
) -> None:
    size = (_SIDE_PANEL_WIDTH - 4) // grid.stride
    left, top = image.width - (_SIDE_PANEL_WIDTH + size * grid.stride) // 2, ORIGIN + 2 * TILE_SIZE

    def get_point(cell: int) -> Pixel:
        column, row = grid.get_coordinate(cell)
        return left + column * size + size // 2, top + row * size + size // 2

    atlas.paste_centered(
        image, layout[path[0]], image.width - _SIDE_PANEL_WIDTH // 2, top - TILE_SIZE // 2 - 4
    )
    atlas.fill_rectangle(
        image,
        SURFACE_COLOR,
        (left, top, left + size * grid.stride, top + size * (grid.row_count + 2)),
    )
    for cell, kind in enumerate(layout):
        if kind:
            (x, y), is_end = get_point(cell), cell in (path[0], path[-1])
            radius = size // 2 + (1 if is_end else -1)
            atlas.fill_rectangle(
                image,
                AMBER if is_end else MUTED_TEXT_COLOR,
                (x - radius, y - radius, x + radius, y + radius),
            )
    _fill_segments(atlas, image, list(map(get_point, path)), AMBER, 2)


@cache
def _compose_background(tile_set: str, grid: Grid, gravity: str) -> Image.Image:
    atlas, has_gravity = get_atlas(tile_set), gravity != "none"
    width, height = (ORIGIN + count * TILE_SIZE + RING_WIDTH for count in grid)
    image = atlas.create_image(width + _SIDE_PANEL_WIDTH * has_gravity, height, BACKGROUND_COLOR)
    atlas.fill_rectangle(image, SURFACE_COLOR, (LABEL_SIZE, LABEL_SIZE, width, height))
    for row, cells in enumerate(get_rows(grid), 1):
        for column, cell in enumerate(cells):
            x, y = get_center(grid, cell)
            atlas.paste_centered(image, ("label", ascii_uppercase[column]), x, LABEL_SIZE // 2)
            atlas.paste_centered(image, ("label", str(row)), LABEL_SIZE // 2, y)
    if has_gravity:
        atlas.paste_centered(
            image, ("gravity", gravity), width + _SIDE_PANEL_WIDTH // 2, ORIGIN + 8
        )
    return image


@cache
def _render_victory(tile_set: str, tile_count: int) -> bytes:
    """Return a trophy in a ring of tiles."""
    atlas = get_atlas(tile_set)
    image = atlas.create_image(420, 240, SURFACE_COLOR)
    atlas.paste_centered(image, "trophy", 210, 120)
    for index in range(tile_count):
        offset = rect(1, tau * ((index + tile_count % 2 / 2 + 0.5) / tile_count - 0.25))
        atlas.paste_centered(
            image, index + 1, round(210 + 170 * offset.real), round(120 + 90 * offset.imag)
        )
    return encode_png(image)
