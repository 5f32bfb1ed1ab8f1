"""Generates rows of pillars, and thins out those that can be won without looking."""

from collections.abc import Iterator
from random import Random

from engine.games.pillars.board import PillarsBoard
from engine.games.pillars.rules import (
    MAX_HEIGHT,
    PILLAR_COUNT,
    Heights,
    Pair,
    calculate_area,
    calculate_best_area,
    classify_difficulty,
)

_SPRINT_DIFFICULTIES = ("easy",) * 3 + ("normal",) * 4 + ("hard",)
_FIVE_ROW_DIFFICULTIES = ("easy", "normal", "normal", "hard", "hard")
_THRESHOLD_KEEP_RATES = {6: 0.2, 7: 0.6, 5: 0.6, 4: 0.5, 8: 0.7}
"""For the rule "the outermost pillars of at least this height"."""
_FIXED_PAIR_KEEP_RATES = {(0, 8): 0.19, (0, 7): 0.42, (1, 8): 0.42}
_TALLEST_KEEP_RATE = 0.16


def generate_heights(target_difficulty: str, rng: Random) -> Heights:
    """Return the first random row that has `target_difficulty`. Board codes depend on this."""
    while True:
        if classify_difficulty(heights := _draw_heights(rng)) == target_difficulty:
            return heights


def generate_row(board: PillarsBoard, row_index: int) -> Heights:
    """Return one row of a board that has several. Later rows are harder."""
    difficulties = _SPRINT_DIFFICULTIES if board.is_sprint else _FIVE_ROW_DIFFICULTIES
    difficulty, rng = (
        difficulties[min(row_index, len(difficulties) - 1)],
        Random(board.seed << 16 | row_index),
    )
    while True:
        heights = _draw_heights(rng)
        if should_keep_row(heights, rng) and classify_difficulty(heights) == difficulty:
            return heights


def should_keep_row(heights: Heights, rng: Random) -> bool:
    """Return True less often for each blind rule that wins `heights`.

    Such rows are not all dropped, because never choosing by a rule would then be a rule itself.
    """
    best_area, keep_rate, draw = calculate_best_area(heights), 1.0, rng.random()
    for pair, rate in _iter_blind_answers(heights):
        if calculate_area(heights, pair) == best_area:
            keep_rate *= rate
            if keep_rate <= draw:
                return False
    return True


def _iter_blind_answers(heights: Heights) -> Iterator[tuple[Pair, float]]:
    for min_height, rate in _THRESHOLD_KEEP_RATES.items():
        yield _find_outermost_pair(heights, min_height), rate
    yield from _FIXED_PAIR_KEEP_RATES.items()
    yield _find_outermost_pair(heights, sorted(heights)[-2]), _TALLEST_KEEP_RATE


def _draw_heights(rng: Random) -> Heights:
    return tuple([1 + int(rng.random() * MAX_HEIGHT) for _ in range(PILLAR_COUNT)])


def _find_outermost_pair(heights: Heights, min_height: int) -> Pair:
    """Return the outermost pillars of at least `min_height`. With under two it holds nothing."""
    indexes = [index for index, height in enumerate(heights) if height >= min_height] or [0]
    return indexes[0], indexes[-1]
