"""A Pillars board, which is one row of pillars or the first of several, and its stored form."""

from typing import NamedTuple

from engine.games.pillars.rules import MAX_HEIGHT, PILLAR_COUNT, Heights

SPRINT, FIVE_ROWS = "sprint", "five"
"""The variants that have several rows. The others are difficulties."""


class PillarsBoard(NamedTuple):
    """Each later row is generated when it is reached, and stored in the move that reaches it."""

    heights: Heights
    row_count: int = 1
    """0 for a sprint, which ends by time."""
    seed: int = 0
    time_limit_ms: int = 0
    miss_penalty_ms: int = 0

    @property
    def is_sprint(self) -> bool:
        """Whether the second pick answers, and rows follow until the time is up."""
        return self.row_count == 0


def serialize_board(board: PillarsBoard) -> str:
    """Return the heights and then, for several rows, `;` and the other fields."""
    text = " ".join(map(str, board.heights))
    return text if board.row_count == 1 else f"{text};{' '.join(map(str, board[1:]))}"


def deserialize_board(text: str) -> PillarsBoard:
    """Return the board that `serialize_board` wrote, or raise `ValueError`."""
    heights_text, _, fields_text = text.partition(";")
    if not fields_text:
        return PillarsBoard(parse_heights(heights_text))
    row_count, seed, time_limit_ms, miss_penalty_ms = map(int, fields_text.split())
    return PillarsBoard(
        parse_heights(heights_text), row_count, seed, time_limit_ms, miss_penalty_ms
    )


def parse_heights(text: str) -> Heights:
    """Return the heights that spaces separate, or raise `ValueError`."""
    heights = tuple(map(int, text.split()))
    if len(heights) != PILLAR_COUNT:
        raise ValueError(f"expected {PILLAR_COUNT} heights, got {len(heights)}: {heights}")
    if not all(1 <= height <= MAX_HEIGHT for height in heights):
        raise ValueError(f"heights must be in 1..{MAX_HEIGHT}, got {heights}")
    return heights
