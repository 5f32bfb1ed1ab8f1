"""Finds the path, with at most two turns, between two tiles."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise

from engine.games.link.grid import CellPair, Grid, remove_pair

ConnectionPath = tuple[int, ...]
"""The two end cells, with the cells where the path turns between them."""


def find_path(grid: Grid, layout: bytes, pair: CellPair) -> ConnectionPath | None:
    """Return the path with the fewest turns, and of those the shortest, or None."""
    # A straight or one-turn path repeats a corner, which `dict.fromkeys` removes.
    paths = (tuple(dict.fromkeys(path)) for path in _iter_paths(grid, layout, pair))
    return min(paths, key=lambda path: (len(path), _measure_length(grid, path)), default=None)


def has_path(grid: Grid, layout: bytes, pair: CellPair) -> bool:
    """Return whether any path joins the cells of `pair`."""
    return any(_iter_paths(grid, layout, pair))


def find_linkable_pair(grid: Grid, layout: bytes) -> CellPair | None:
    """Return some pair that can be removed now, or None if the board is jammed."""
    cells_by_kind = defaultdict(list)
    for cell, kind in enumerate(layout):
        if kind:
            cells_by_kind[kind].append(cell)
    pairs = (pair for cells in cells_by_kind.values() for pair in combinations(cells, 2))
    return next((pair for pair in pairs if has_path(grid, layout, pair)), None)


def _iter_paths(grid: Grid, layout: bytes, pair: CellPair) -> Iterator[ConnectionPath]:
    """Yield every path, as two parallel segments, one from each end, and one between them."""
    obstacles, (start, end), stride = remove_pair(layout, pair), pair, grid.stride
    for step, cross_step, extent in ((1, stride, stride), (stride, 1, grid.row_count + 2)):
        start_index, end_index = start // step % extent, end // step % extent
        start_low, start_high = _find_free_span(obstacles, start, start_index, step, extent)
        end_low, end_high = _find_free_span(obstacles, end, end_index, step, extent)
        for index in range(max(start_low, end_low), min(start_high, end_high) + 1):
            first = start + (index - start_index) * step
            second = end + (index - end_index) * step
            low, high = sorted((first, second))
            if low != high and not any(obstacles[low:high:cross_step]):
                yield start, first, second, end


def _find_free_span(obstacles: bytes, cell: int, index: int, step: int, extent: int) -> CellPair:
    """Return the lowest and highest index along one axis that a segment from `cell` reaches."""
    origin = cell - index * step
    low = high = index
    while low > 0 and not obstacles[origin + (low - 1) * step]:
        low -= 1
    while high < extent - 1 and not obstacles[origin + (high + 1) * step]:
        high += 1
    return low, high


def _measure_length(grid: Grid, path: ConnectionPath) -> int:
    spans = [abs(end - start) for start, end in pairwise(path)]
    return sum(span // grid.stride if span >= grid.stride else span for span in spans)
