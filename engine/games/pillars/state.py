"""One player's answers, and the views of them."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.games.pillars.rules import Heights, Pair


class Answer(NamedTuple):
    """One answered row."""

    heights: Heights
    pair: Pair
    is_correct: bool


class PillarsState(NamedTuple):
    """The current row, and the answers so far."""

    heights: Heights
    picks: tuple[int, ...] = ()
    """The older first."""
    answers: tuple[Answer, ...] = ()
    correct_count: int = 0
    last_correct_ms: int = 0

    @property
    def miss_count(self) -> int:
        """The number of wrong answers."""
        return len(self.answers) - self.correct_count

    @property
    def last_pair(self) -> Pair | None:
        """The latest answer, once there is one."""
        return self.answers[-1].pair if self.answers else None


class PillarsView(NamedTuple):
    """What a player sees."""

    row_count: int
    """0 for a sprint."""
    state: PillarsState


class PillarsSolutionView(NamedTuple):
    """The first row with a best pair, and every seat's answers."""

    heights: Heights
    best_pair: Pair
    states: Mapping[int, PillarsState]
