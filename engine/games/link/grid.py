"""The shape of a board, and how its tiles fall.

A layout has one byte for each cell, row by row: a tile's kind, or 0 for empty. It includes the
ring just outside the board, so that a path needs no special case for going round a side.
"""

from functools import cache
from string import ascii_uppercase
from typing import NamedTuple, Self

GRAVITIES = ("none", "down", "up", "left", "right", "centre")
MAX_KIND_COUNT = 25

CellPair = tuple[int, int]


class Coordinate(NamedTuple):
    """A column and a row, counted from 1. It need not be on any board."""

    column: int
    row: int

    @classmethod
    def parse_name(cls, name: str) -> Self:
        """Return the coordinate that `str` wrote as `name`, or raise `ValueError`."""
        return cls(ascii_uppercase.index(name[:1] or "?") + 1, int(name[1:]))

    def __str__(self) -> str:
        return f"{ascii_uppercase[self.column - 1]}{self.row}"


CoordinatePair = tuple[Coordinate, Coordinate]


class Grid(NamedTuple):
    """Converts between coordinates and cells, which are indexes into a layout."""

    column_count: int
    row_count: int

    @property
    def stride(self) -> int:
        """The difference between a cell and the one below it."""
        return self.column_count + 2

    @property
    def layout_length(self) -> int:
        """The number of cells, the ring included."""
        return self.stride * (self.row_count + 2)

    def get_cell(self, coordinate: tuple[int, int]) -> int:
        """Return the cell at a column and a row. Column 0 and row 0 are on the ring."""
        return coordinate[1] * self.stride + coordinate[0]

    def get_cells(self, pair: CoordinatePair) -> CellPair:
        """Return the cells at both coordinates of `pair`."""
        return self.get_cell(pair[0]), self.get_cell(pair[1])

    def get_coordinate(self, cell: int) -> Coordinate:
        """Return the column and row of `cell`."""
        row, column = divmod(cell, self.stride)
        return Coordinate(column, row)

    def get_coordinates(self, pair: CellPair) -> CoordinatePair:
        """Return the coordinates of both cells of `pair`."""
        return self.get_coordinate(pair[0]), self.get_coordinate(pair[1])

    def contains_coordinate(self, coordinate: Coordinate) -> bool:
        """Return whether `coordinate` is inside the ring."""
        return 1 <= coordinate.column <= self.column_count and 1 <= coordinate.row <= self.row_count


GRIDS = {"mini": Grid(5, 4), "small": Grid(6, 5), "classic": Grid(7, 9), "large": Grid(10, 10)}


@cache
def get_rows(grid: Grid) -> tuple[range, ...]:
    """Return the cells of each row, without the ring."""
    return tuple(
        range(grid.get_cell((1, row)), grid.get_cell((grid.column_count, row)) + 1)
        for row in range(1, grid.row_count + 1)
    )


def list_reflected_cells(grid: Grid, *, flips_columns: bool, flips_rows: bool) -> list[int]:
    """Return the mirror image of each cell, the ring included. The mapping is its own inverse."""
    columns, rows = range(grid.column_count + 2), range(grid.row_count + 2)
    return [
        grid.get_cell((column, row))
        for row in (rows[::-1] if flips_rows else rows)
        for column in (columns[::-1] if flips_columns else columns)
    ]


def count_pairs(layout: bytes) -> int:
    """Return the number of pairs that are left in `layout`."""
    return (len(layout) - layout.count(0)) // 2


def find_cells(layout: bytes, kind: int) -> list[int]:
    """Return the cells of `layout` that hold `kind`, in reading order."""
    return [cell for cell, other_kind in enumerate(layout) if other_kind == kind]


def remove_pair(layout: bytes, pair: CellPair) -> bytes:
    """Return `layout` with both cells of `pair` empty."""
    remaining = bytearray(layout)
    remaining[pair[0]] = remaining[pair[1]] = 0
    return bytes(remaining)


def apply_gravity(grid: Grid, gravity: str, layout: bytes) -> bytes:
    """Return `layout` once every tile has fallen as far as it can."""
    fallen = bytearray(layout)
    for lane in _get_lanes(grid, gravity):
        cells = layout[lane]
        fallen[lane] = cells.replace(b"\0", b"").ljust(len(cells), b"\0")
    return bytes(fallen)


@cache
def _get_lanes(grid: Grid, gravity: str) -> tuple[slice, ...]:
    """Return the lines that tiles slide along, each starting at the end they fall towards."""
    rows = get_rows(grid)
    columns = [range(top, rows[-1].stop, grid.stride) for top in rows[0]]
    middle = (grid.column_count + 1) // 2
    lanes = {
        "none": [],
        "up": columns,
        "down": [column[::-1] for column in columns],
        "left": list(rows),
        "right": [row[::-1] for row in rows],
        "centre": [side for row in rows for side in (row[:middle][::-1], row[middle:])],
    }[gravity]
    # A lane ends on the ring or inside the board, so no stop is ever negative.
    return tuple(slice(lane[0], lane[-1] + lane.step, lane.step) for lane in lanes)
