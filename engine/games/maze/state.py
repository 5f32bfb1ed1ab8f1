"""One racer's position and knowledge, and the views of them."""

from array import array
from collections.abc import Mapping
from typing import NamedTuple

from engine.games.maze.grid import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    Direction,
    MazeBoard,
    get_coordinates,
    get_exit_cell,
)

SEEN_FLAG = 64
VISITED_FLAG = 128
TRAIL_TYPECODE = "I"


class RacerState(NamedTuple):
    """Where a racer is, and all that they have seen."""

    cell: int
    facing: Direction
    seen_cell_masks: bytes
    """For each cell, 0 if unseen; else its mask with `SEEN_FLAG` and perhaps `VISITED_FLAG`."""
    seen_cell_count: int
    packed_trail: bytes
    """Each cell entered and when. It is packed because every move copies it."""
    move_count: int = 0

    @property
    def step_count(self) -> int:
        """The number of cells moved."""
        return len(self.packed_trail) // (2 * array(TRAIL_TYPECODE).itemsize) - 1

    def get_trail(self) -> list[tuple[int, int]]:
        """Return each cell entered, with the elapsed time in ms."""
        numbers = array(TRAIL_TYPECODE, self.packed_trail)
        return list(zip(numbers[::2], numbers[1::2], strict=True))


class MazeView(NamedTuple):
    """A racer's current floor. Cells count from that floor's north-west corner."""

    size: int
    floor_count: int
    floor: int
    seen_cell_masks: bytes
    cell: int
    facing: Direction
    unvisited_mask: int
    """The open directions that lead to a cell the racer has not stood in."""
    rival_cells: Mapping[int, int]
    """The cell of each seat that is in sight."""
    move_count: int

    @property
    def exit_cell(self) -> int | None:
        """The exit, if it is on this floor."""
        return get_exit_cell(self.size) if self.floor == 0 else None

    @property
    def exit_offset(self) -> tuple[int, int]:
        """How many cells east and south the exit's corner is, which is no secret."""
        column, row, _ = get_coordinates(self.size, self.cell)
        return self.size - 1 - column, self.size - 1 - row

    @property
    def relative_exit_offset(self) -> tuple[int, int]:
        """How many cells ahead and to the right that corner is. Either may be negative."""
        east, south = self.exit_offset
        return {
            NORTH: (-south, east),
            EAST: (east, south),
            SOUTH: (south, -east),
            WEST: (-east, -south),
        }[self.facing]


class MazeSolutionView(NamedTuple):
    """The whole maze, and every seat's trail."""

    board: MazeBoard
    states: Mapping[int, RacerState]
