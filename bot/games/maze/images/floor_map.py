"""A racer's floor from above, as far as they have seen it."""

from collections.abc import Hashable
from functools import cache

from PIL import Image

from bot.games.maze.images import symbols
from bot.rendering.canvas import SupersampledCanvas
from bot.rendering.colors import (
    AMBER,
    BACKGROUND_COLOR,
    BORDER_COLOR,
    MARKER_COLORS,
    MUTED_TEXT_COLOR,
    SURFACE_COLOR,
    TEXT_COLOR,
    blend_colors,
    get_marker_color,
)
from bot.rendering.encoders import encode_png
from bot.rendering.sprite_atlas import SpriteAtlas
from engine.games.maze.grid import COMPASS, DOWN, EAST, NORTH, SOUTH, STAIRS_MASK, UP, WEST
from engine.games.maze.state import VISITED_FLAG, MazeView

CELL_SIZE, MARGIN, _WALL_MARGIN = 48, 12, 3
VIEWPORT_SIZE = 9
"""Cells across."""

_WALL_COLOR = blend_colors(MUTED_TEXT_COLOR, TEXT_COLOR, 0.6)
_SIDES = {
    NORTH: (0, 0, CELL_SIZE, 0),
    EAST: (CELL_SIZE, 0, CELL_SIZE, CELL_SIZE),
    SOUTH: (0, CELL_SIZE, CELL_SIZE, CELL_SIZE),
    WEST: (0, 0, 0, CELL_SIZE),
}


def get_viewport(view: MazeView) -> tuple[range, range]:
    """Return the columns and rows in view: all of a small floor, or those around the racer."""
    span = min(view.size, VIEWPORT_SIZE)
    top, left = (
        min(max(position - span // 2, 0), view.size - span)
        for position in divmod(view.cell, view.size)
    )
    return range(left, left + span), range(top, top + span)


def render_floor_map(view: MazeView) -> bytes:
    """Return a PNG of the cells in the viewport."""
    atlas, (columns, rows) = get_atlas(), get_viewport(view)
    side = len(rows) * CELL_SIZE + 2 * MARGIN
    image = atlas.create_image(side, side, BACKGROUND_COLOR)
    corners = {
        row * view.size + column: (MARGIN + across * CELL_SIZE, MARGIN + down * CELL_SIZE)
        for down, row in enumerate(rows)
        for across, column in enumerate(columns)
    }
    for cell, (x, y) in corners.items():
        mask = view.seen_cell_masks[cell]
        atlas.paste_sprite(
            image, ("floor", mask & (STAIRS_MASK | VISITED_FLAG)) if mask else "fog", x, y
        )
    for cell, (x, y) in corners.items():
        if mask := view.seen_cell_masks[cell]:
            for direction, (left, top, right, bottom) in _SIDES.items():
                if not mask & direction:
                    atlas.fill_rectangle(
                        image,
                        _WALL_COLOR,
                        (
                            x + left - _WALL_MARGIN,
                            y + top - _WALL_MARGIN,
                            x + right + _WALL_MARGIN,
                            y + bottom + _WALL_MARGIN,
                        ),
                    )
    marks: list[tuple[int | None, Hashable]] = [(view.exit_cell, "exit")]
    marks += [(cell, ("rival", get_marker_color(seat))) for seat, cell in view.rival_cells.items()]
    for marked, key in [*marks, (view.cell, ("you", view.facing))]:
        if marked is not None and marked in corners:
            atlas.paste_sprite(image, key, *corners[marked])
    return encode_png(image)


@cache
def get_atlas() -> SpriteAtlas:
    """Return the map's sprites."""
    middle = CELL_SIZE / 2
    center = (middle, middle)
    canvases: dict[Hashable, SupersampledCanvas] = {
        "fog": SupersampledCanvas(CELL_SIZE, CELL_SIZE, BACKGROUND_COLOR),
        "exit": SupersampledCanvas(CELL_SIZE, CELL_SIZE),
    }
    canvases["fog"].draw_rectangle(
        (4, 4, CELL_SIZE - 4, CELL_SIZE - 4), blend_colors(BACKGROUND_COLOR, SURFACE_COLOR, 0.7), 10
    )
    symbols.draw_exit(canvases["exit"], center, 28)
    for visited in (0, VISITED_FLAG):
        for stairs_mask in (0, UP, DOWN, STAIRS_MASK):
            floor = canvases["floor", visited | stairs_mask] = SupersampledCanvas(
                CELL_SIZE, CELL_SIZE, BORDER_COLOR
            )
            symbols.draw_stairs(floor, center, 30, stairs_mask)
            if visited and not stairs_mask:
                floor.draw_circle(center, 4, MUTED_TEXT_COLOR)
    for color in MARKER_COLORS:
        symbols.draw_rival(
            canvases.setdefault(("rival", color), SupersampledCanvas(CELL_SIZE, CELL_SIZE)),
            (middle, CELL_SIZE - 8),
            32,
            color,
        )
    for quarter, direction in enumerate(COMPASS):
        racer = canvases["you", direction] = SupersampledCanvas(CELL_SIZE, CELL_SIZE)
        racer.draw_circle(center, 17, AMBER, TEXT_COLOR, 2.5)
        arrow = (complex(x, y) * 1j**quarter for x, y in ((0, -10), (8, 8), (0, 4), (-8, 8)))
        racer.draw_polygon(
            [(middle + point.real, middle + point.imag) for point in arrow], BACKGROUND_COLOR
        )
    sprites: dict[Hashable, Image.Image] = {
        key: canvas.downsample() for key, canvas in canvases.items()
    }
    return SpriteAtlas(
        sprites, [BACKGROUND_COLOR, _WALL_COLOR], color_count=128, matte_color=BORDER_COLOR
    )
