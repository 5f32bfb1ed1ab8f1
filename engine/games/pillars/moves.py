"""The moves and actions of Pillars, and their text."""

from dataclasses import dataclass

from engine.errors import ActionRejectedError
from engine.games.pillars.board import parse_heights
from engine.games.pillars.rules import PILLAR_COUNT, Heights, Pair

_INDEXES_BY_NUMBER = {str(index + 1): index for index in range(PILLAR_COUNT)}


@dataclass(frozen=True, slots=True)
class Pick:
    """Select the pillar at `index`."""

    index: int

    def serialize(self) -> str:
        """Return `pick N`, with N counted from 1."""
        return f"pick {self.index + 1}"


@dataclass(frozen=True, slots=True)
class Drop:
    """Deselect the pillar at `index`."""

    index: int

    def serialize(self) -> str:
        """Return `drop N`, with N counted from 1."""
        return f"drop {self.index + 1}"


@dataclass(frozen=True, slots=True)
class Submit:
    """Answer the last row with the two selected pillars."""

    def serialize(self) -> str:
        """Return `submit`."""
        return "submit"


@dataclass(frozen=True, slots=True)
class Advance:
    """Answer a row with `pair`, and go on to the row `next_heights`."""

    pair: Pair
    next_heights: Heights

    def serialize(self) -> str:
        """Return `answer LEFT RIGHT HEIGHTS`."""
        return (
            f"answer {self.pair[0] + 1} {self.pair[1] + 1} {' '.join(map(str, self.next_heights))}"
        )


PillarsMove = Pick | Drop | Submit | Advance


@dataclass(frozen=True, slots=True)
class PillarsAction:
    """A button, with the row that it was under, so that a late press cannot play the next one."""

    move: Pick | Drop | Submit
    row_index: int = 0

    def serialize(self) -> str:
        """Return text such as `pick 3`, or `pick 3@2` after the first row."""
        return (
            f"{self.move.serialize()}@{self.row_index}" if self.row_index else self.move.serialize()
        )


def parse_move(text: str) -> PillarsMove:
    """Return the move in `text`, or raise `ValueError`."""
    match text.split(" ", 3):
        case ["pick", number] if number in _INDEXES_BY_NUMBER:
            return Pick(_INDEXES_BY_NUMBER[number])
        case ["drop", number] if number in _INDEXES_BY_NUMBER:
            return Drop(_INDEXES_BY_NUMBER[number])
        case ["submit"]:
            return Submit()
        case ["answer", left, right, heights] if {left, right} <= _INDEXES_BY_NUMBER.keys():
            return Advance(
                (_INDEXES_BY_NUMBER[left], _INDEXES_BY_NUMBER[right]), parse_heights(heights)
            )
    raise ValueError(f"unknown Pillars move: {text!r}")


def parse_action(text: str) -> PillarsAction:
    """Return the action in `text`, or raise `ActionRejectedError`."""
    move_text, _, row_index = text.partition("@")
    try:
        if not isinstance(move := parse_move(move_text), Advance):
            return PillarsAction(move, int(row_index or 0))
    except ValueError:
        pass
    raise ActionRejectedError("unknown_action")
