"""Generates layouts that can always be cleared.

Blank tiles are removed in a random legal order, falling as they would in play. Giving both tiles
of each removed pair one kind then makes that order a solution.
"""

from collections.abc import Sequence
from random import Random

from engine.games.link.grid import CellPair, Grid, apply_gravity, get_rows, remove_pair
from engine.games.link.pathfinding import has_path

Solution = tuple[CellPair, ...]

_ADJACENT_PAIR_REJECTION_RATE = 0.9
"""Left to chance, most pairs would be adjacent, which are too easy to find."""


def generate_layout(grid: Grid, gravity: str, rng: Random) -> tuple[bytes, Solution]:
    """Return a full layout with four tiles of each kind, and an order that clears it."""
    cells = [cell for row in get_rows(grid) for cell in row]
    if len(cells) % 2:
        del cells[len(cells) // 2]
    shape = bytearray(grid.layout_length)
    for cell in cells:
        shape[cell] = 1
    kinds = [1 + pair_index // 2 for pair_index in range(len(cells) // 2)]
    return _assign_kinds(grid, gravity, apply_gravity(grid, gravity, bytes(shape)), kinds, rng)


def reshuffle_layout(
    grid: Grid, gravity: str, layout: bytes, rng: Random
) -> tuple[bytes, Solution]:
    """Return the same tiles on the same cells in a new arrangement, and an order that clears it."""
    return _assign_kinds(grid, gravity, layout, sorted(filter(None, layout))[::2], rng)


def _assign_kinds(
    grid: Grid, gravity: str, shape: bytes, kinds: Sequence[int], rng: Random
) -> tuple[bytes, Solution]:
    # Each blank is labeled with the cell it started on, which it keeps as it falls.
    blanks = bytes(cell if tile else 0 for cell, tile in enumerate(shape))
    layout = bytearray(len(shape))
    solution = []
    for kind in rng.sample(kinds, len(kinds)):
        pair = _choose_linkable_pair(grid, blanks, rng)
        layout[blanks[pair[0]]] = layout[blanks[pair[1]]] = kind
        solution.append(pair)
        blanks = apply_gravity(grid, gravity, remove_pair(blanks, pair))
    return bytes(layout), tuple(solution)


def _choose_linkable_pair(grid: Grid, blanks: bytes, rng: Random) -> CellPair:
    """Return two exposed tiles that a path joins.

    There always are two: the top tiles of any two columns meet through the ring, and the tiles
    of a single column meet beside it.
    """
    stride = grid.stride
    exposed_cells = [
        cell
        for cell, tile in enumerate(blanks)
        if tile
        and not (
            blanks[cell - 1]
            and blanks[cell + 1]
            and blanks[cell - stride]
            and blanks[cell + stride]
        )
    ]
    while True:
        start, end = rng.choice(exposed_cells), rng.choice(exposed_cells)
        is_adjacent = abs(start - end) in (1, stride)
        is_rejected = is_adjacent and rng.random() < _ADJACENT_PAIR_REJECTION_RATE
        if start != end and not is_rejected and has_path(grid, blanks, (start, end)):
            return start, end
