"""Maze's moves and actions, and their text."""

from dataclasses import dataclass
from enum import StrEnum

from engine.errors import ActionRejectedError
from engine.games.maze.grid import DIRECTION_NAMES, Direction

_DIRECTIONS_BY_NAME = {name: direction for direction, name in DIRECTION_NAMES.items()}


class MoveKind(StrEnum):
    """How far a move goes. The values are stored and public."""

    RUN = "run"
    STEP = "step"
    FACE = "face"


@dataclass(frozen=True, slots=True)
class MazeMove:
    """Run to the next junction, step one cell or turn on the spot."""

    kind: MoveKind
    direction: Direction

    def serialize(self) -> str:
        """Return text such as `run north`."""
        return f"{self.kind} {DIRECTION_NAMES[self.direction]}"


@dataclass(frozen=True, slots=True)
class MazeAction:
    """A move with the racer's own move count, so that a double press moves once."""

    move: MazeMove
    move_count: int

    def serialize(self) -> str:
        """Return text such as `run north 12`."""
        return f"{self.move.serialize()} {self.move_count}"


def parse_move(text: str) -> MazeMove:
    """Return the move in `text`, or raise `ValueError`."""
    kind, _, name = text.partition(" ")
    if name not in _DIRECTIONS_BY_NAME:
        raise ValueError(f"unknown Maze move: {text!r}")
    return MazeMove(MoveKind(kind), _DIRECTIONS_BY_NAME[name])


def parse_action(text: str) -> MazeAction:
    """Return the action in `text`, or raise `ActionRejectedError`."""
    move_text, _, move_count = text.rpartition(" ")
    try:
        return MazeAction(parse_move(move_text), int(move_count))
    except ValueError:
        raise ActionRejectedError("unknown_action") from None
