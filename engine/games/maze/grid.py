"""A maze as one byte for each cell, holding a mask of its open directions.

Cells run west to east, north to south, then floor by floor from the bottom.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

START_CELL = 0
MIN_SIZE, MAX_SIZE = 3, 50
MAX_FLOORS = 30
MAX_CELLS = 12_000


class Direction(IntEnum):
    """One bit of a cell's mask. The values are stored."""

    NORTH = 1
    EAST = 2
    SOUTH = 4
    WEST = 8
    UP = 16
    DOWN = 32


NORTH, EAST, SOUTH, WEST, UP, DOWN = Direction
COMPASS = (NORTH, EAST, SOUTH, WEST)
STAIRS_MASK = UP | DOWN
DIRECTIONS_MASK = sum(Direction)
OPPOSITE = {NORTH: SOUTH, SOUTH: NORTH, EAST: WEST, WEST: EAST, UP: DOWN, DOWN: UP}
DIRECTION_NAMES = dict(
    zip(Direction, ("north", "east", "south", "west", "up", "down"), strict=True)
)
DIRECTIONS_BY_MASK = tuple(
    tuple(direction for direction in Direction if mask & direction) for mask in range(256)
)


class MazeBoard(NamedTuple):
    """A maze of `floor_count` floors, each `size` cells square."""

    size: int
    floor_count: int
    cell_masks: bytes
    sight_radius: int = 0
    """How many cells a racer sees through walls. With 0 they see along corridors instead."""

    @property
    def exit_cell(self) -> int:
        """The corner opposite the start, on the bottom floor."""
        return get_exit_cell(self.size)


def get_exit_cell(size: int) -> int:
    """Return the exit of a maze whose floors are `size` cells square."""
    return size * size - 1


@cache
def get_offsets(size: int) -> dict[Direction, int]:
    """Return what a step in each direction adds to a cell."""
    return dict(zip(Direction, (-size, 1, size, -1, size * size, -size * size), strict=True))


def rotate_direction(direction: Direction, quarter_turns: int) -> Direction:
    """Return a compass direction after turning clockwise."""
    return COMPASS[(COMPASS.index(direction) + quarter_turns) % 4]


def get_coordinates(size: int, cell: int) -> tuple[int, int, int]:
    """Return the column, row and floor of `cell`, counted from 0."""
    floor, cell_on_floor = divmod(cell, size * size)
    return cell_on_floor % size, cell_on_floor // size, floor


def find_parents(size: int, cell_masks: Sequence[int], root: int) -> dict[int, int]:
    """Return each cell that `root` reaches, nearest first, with its parent (-1 for `root`)."""
    offsets, parents, queue = get_offsets(size), {root: -1}, [root]
    for cell in queue:
        for direction in DIRECTIONS_BY_MASK[cell_masks[cell]]:
            if (neighbor := cell + offsets[direction]) not in parents:
                parents[neighbor] = cell
                queue.append(neighbor)
    return parents


def find_path(size: int, cell_masks: Sequence[int], start: int, end: int) -> list[int]:
    """Return the cells from `start` to `end`, both included."""
    parents, path = find_parents(size, cell_masks, start), [end]
    while path[-1] != start:
        path.append(parents[path[-1]])
    return path[::-1]


@lru_cache(maxsize=16)
def find_shortest_path(board: MazeBoard) -> tuple[int, ...]:
    """Return the only path from the start to the exit, both included."""
    return tuple(find_path(board.size, board.cell_masks, START_CELL, board.exit_cell))


def is_valid_board(board: MazeBoard) -> bool:
    """Return whether every opening leads to a cell that leads back, and the exit is reachable."""
    size, floor_count, cell_masks, _ = board
    if size < MIN_SIZE or floor_count < 1 or len(cell_masks) != size * size * floor_count:
        return False
    offsets = get_offsets(size)
    for cell, mask in enumerate(cell_masks):
        column, row, _ = get_coordinates(size, cell)
        leaves_floor = (mask & EAST and column == size - 1) or (mask & SOUTH and row == size - 1)
        if mask > DIRECTIONS_MASK or leaves_floor:
            return False
        for direction in DIRECTIONS_BY_MASK[mask]:
            neighbor = cell + offsets[direction]
            if (
                not 0 <= neighbor < len(cell_masks)
                or not cell_masks[neighbor] & OPPOSITE[direction]
            ):
                return False
    return board.exit_cell in find_parents(size, cell_masks, START_CELL)
