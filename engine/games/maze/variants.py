"""Maze variants, whose text is `SIZExFLOORS/style`, followed by `/lantern` for that sight."""

from typing import NamedTuple

from engine.errors import ActionRejectedError
from engine.games.maze.generator import generate_labyrus_maze, generate_stairs_maze
from engine.games.maze.grid import MAX_CELLS, MAX_FLOORS, MAX_SIZE, MIN_SIZE

GENERATORS = {"stairs": generate_stairs_maze, "labyrus": generate_labyrus_maze}
"""By style."""
LANTERN, CORRIDOR = "lantern", "corridor"
SIGHT_RADII = {LANTERN: 2, CORRIDOR: 0}


class MazeVariant(NamedTuple):
    """The options that determine a board, with its seed."""

    size: int
    floor_count: int
    style: str = "stairs"
    sight: str = LANTERN


def format_variant(variant: MazeVariant) -> str:
    """Return the text of `variant`, or raise `ActionRejectedError` if it is too large."""
    cell_count = variant.size**2 * variant.floor_count
    if cell_count > MAX_CELLS:
        raise ActionRejectedError("maze.too_big", cells=cell_count, limit=MAX_CELLS)
    suffix = "" if variant.sight == CORRIDOR else f"/{variant.sight}"
    return f"{variant.size}x{variant.floor_count}/{variant.style}{suffix}"


def parse_variant(text: str) -> MazeVariant:
    """Return the variant that `format_variant` wrote."""
    shape, style, *sight = text.split("/")
    size, floor_count = shape.split("x")
    return MazeVariant(int(size), int(floor_count), style, sight[0] if sight else CORRIDOR)


PRESETS = {"quick": MazeVariant(7, 2), "classic": MazeVariant(9, 3), "epic": MazeVariant(13, 4)}
PRESET_NAMES = {format_variant(variant): name for name, variant in PRESETS.items()}
CORRIDOR_PRESET_NAMES = {
    format_variant(variant._replace(sight=CORRIDOR)): name for name, variant in PRESETS.items()
}
ALL_VARIANTS = tuple(
    format_variant(MazeVariant(size, floor_count, style, sight))
    for sight in (CORRIDOR, LANTERN)
    for style in GENERATORS
    for floor_count in range(1, MAX_FLOORS + 1)
    for size in range(MIN_SIZE, MAX_SIZE + 1)
    if size * size * floor_count <= MAX_CELLS
)
