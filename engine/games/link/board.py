"""A Link board with its scoring, and their stored form."""

from collections import Counter
from typing import NamedTuple

from engine.games.link.generator import Solution
from engine.games.link.grid import GRAVITIES, GRIDS, MAX_KIND_COUNT, Grid, get_rows
from engine.time_units import SECOND_MS

PAIR_POINTS = {"mini": 2, "small": 5, "classic": 10, "large": 12}


class LinkScoring(NamedTuple):
    """The constants that a replay depends on. Each board stores its own, in this order."""

    pair_points: int
    combo_window_ms: int = 0
    """With 0 each pair raises the combo. Release 0.1 counted messages within this window."""
    max_combo: int = 5
    aid_cost_in_pairs: int = 2
    aid_penalty_ms: int = 15 * SECOND_MS
    miss_penalty_ms: int = 3 * SECOND_MS
    """What equal tiles with no path cost, besides the combo. With 0 they cost nothing."""


class LinkBoard(NamedTuple):
    """The tiles as dealt."""

    size: str
    gravity: str
    layout: bytes
    solution: Solution
    scoring: LinkScoring

    @property
    def grid(self) -> Grid:
        """The shape of `layout`."""
        return GRIDS[self.size]


def serialize_board(board: LinkBoard) -> str:
    """Return `SIZE/GRAVITY LAYOUT SOLUTION SCORING`, with the middle two in hexadecimal."""
    solution = bytes(cell for pair in board.solution for cell in pair)
    scoring = ",".join(map(str, board.scoring))
    return f"{board.size}/{board.gravity} {board.layout.hex()} {solution.hex()} {scoring}"


def deserialize_board(text: str) -> LinkBoard:
    """Return the board that `serialize_board` wrote, or raise `ValueError`."""
    variant, layout_hex, solution_hex, scoring_text = text.split(" ")
    size, gravity = variant.split("/")
    if size not in GRIDS or gravity not in GRAVITIES:
        raise ValueError(f"unknown Link variant: {variant!r}")
    layout, cells = bytes.fromhex(layout_hex), bytes.fromhex(solution_hex)
    if not _is_valid_layout(GRIDS[size], layout):
        raise ValueError(f"invalid layout for size {size!r}: {layout_hex}")
    constants = [int(value) for value in scoring_text.split(",")]
    if len(constants) != len(LinkScoring._fields):
        raise ValueError(f"expected {len(LinkScoring._fields)} scoring values, got {constants}")
    solution = tuple(zip(cells[::2], cells[1::2], strict=True))
    return LinkBoard(size, gravity, layout, solution, LinkScoring(*constants))


def _is_valid_layout(grid: Grid, layout: bytes) -> bool:
    inner_cells = {cell for row in get_rows(grid) for cell in row}
    return (
        len(layout) == grid.layout_length
        and 1 <= max(layout) <= MAX_KIND_COUNT
        and not any(count % 2 for count in Counter(filter(None, layout)).values())
        and all(cell in inner_cells for cell, kind in enumerate(layout) if kind)
    )
