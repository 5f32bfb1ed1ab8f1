"""The events that make up a match's log, and their stored form.

Every change of phase is an event, so tuning a timer never alters a stored match.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from engine.game import AnyGame, Serializable

SYSTEM_SEAT = -1
"""The seat of an event that a timer or a moderator caused."""


class EndReason(StrEnum):
    """Why a match ended. The values are stored."""

    FINISHED = "finished"
    TIME_UP = "time_up"
    QUIT = "quit"
    EXPIRED = "expired"
    STOPPED = "stopped"


@dataclass(frozen=True, slots=True)
class SeatReserved:
    """A seat exists, with points from earlier rounds, but its user has not joined."""

    points: int


@dataclass(frozen=True, slots=True)
class BotAdded:
    """A bot took a seat, with points from earlier rounds."""

    points: int


@dataclass(frozen=True, slots=True)
class SeatJoined:
    """A user joined. In a solo match this is recorded when the board is delivered."""


@dataclass(frozen=True, slots=True)
class SeatQuit:
    """A user left."""


@dataclass(frozen=True, slots=True)
class SeatTimedOut:
    """A seat's own time limit ended its attempt."""


@dataclass(frozen=True, slots=True)
class SpectatorAdded:
    """A user who is not racing began to watch, and so can no longer join this match."""


@dataclass(frozen=True, slots=True)
class SeatExempted:
    """A seat did nothing in the round before, so this round waits for it only once it moves."""


@dataclass(frozen=True, slots=True)
class PlayersCalled:
    """Play is about to go on after so long that the players must be mentioned."""

    delay_ms: int
    """How long they have: the length of the countdown, or the rest of the break."""


@dataclass(frozen=True, slots=True)
class CallSettled:
    """That mention was posted, or cannot be."""


@dataclass(frozen=True, slots=True)
class SeriesPaused:
    """The next round was held back."""


@dataclass(frozen=True, slots=True)
class SeriesResumed:
    """Any pause ended. In a break, the next round starts after `delay_ms`."""

    delay_ms: int


@dataclass(frozen=True, slots=True)
class SeriesStopped:
    """The series was ended in a break."""


@dataclass(frozen=True, slots=True)
class CountdownStarted:
    """The lobby closed."""


@dataclass(frozen=True, slots=True)
class PlayStarted:
    """The board became visible, and the clock started."""


@dataclass(frozen=True, slots=True)
class BoardDelivered:
    """Discord confirmed that a race's board reached the seat."""


@dataclass(frozen=True, slots=True)
class MovePlayed:
    """A seat made a move of the game itself."""

    move: Serializable


@dataclass(frozen=True, slots=True)
class DowntimeRecorded:
    """The total downtime so far, which match time leaves out, changed."""

    total_ms: int


@dataclass(frozen=True, slots=True)
class MatchEnded:
    """Play stopped for every seat."""

    reason: EndReason


@dataclass(frozen=True, slots=True)
class SuccessorCreated:
    """The next round, or a rematch, was created."""

    session_id: int


EventPayload = (
    SeatReserved
    | BotAdded
    | SeatJoined
    | SeatQuit
    | SeatTimedOut
    | SpectatorAdded
    | SeatExempted
    | PlayersCalled
    | CallSettled
    | SeriesPaused
    | SeriesResumed
    | SeriesStopped
    | CountdownStarted
    | PlayStarted
    | BoardDelivered
    | MovePlayed
    | DowntimeRecorded
    | MatchEnded
    | SuccessorCreated
)


class MatchEvent(NamedTuple):
    """One entry of the log."""

    seat: int
    payload: EventPayload
    match_time_ms: int


_TEXTS_BY_PAYLOAD: dict[EventPayload, str] = {
    SeatJoined(): "join",
    SeatQuit(): "quit",
    SeatTimedOut(): "timeout",
    SeatExempted(): "exempt",
    SpectatorAdded(): "watch",
    CallSettled(): "called",
    SeriesPaused(): "pause",
    SeriesStopped(): "stop",
    CountdownStarted(): "start",
    PlayStarted(): "go",
    BoardDelivered(): "seen",
}
"""The payloads that have no fields."""
_PAYLOADS_BY_TEXT = {text: payload for payload, text in _TEXTS_BY_PAYLOAD.items()}


def serialize_payload(payload: EventPayload) -> str:
    """Return the stored text of `payload`."""
    match payload:
        case MovePlayed(move):
            return f"play {move.serialize()}"
        case SeatReserved(points):
            return f"carry {points}"
        case BotAdded(points):
            return f"bot {points}"
        case PlayersCalled(delay_ms):
            return f"call {delay_ms}"
        case SeriesResumed(delay_ms):
            return f"resume {delay_ms}"
        case DowntimeRecorded(total_ms):
            return f"downtime {total_ms}"
        case MatchEnded(reason):
            return f"end {reason}"
        case SuccessorCreated(session_id):
            return f"next {session_id}"
    return _TEXTS_BY_PAYLOAD[payload]


def parse_payload(game: AnyGame, text: str) -> EventPayload:
    """Return the payload in stored `text`, or raise `ValueError`."""
    match text.split(" ", 1):
        case ["play", move]:
            return MovePlayed(game.parse_move(move))
        case ["carry", points]:
            return SeatReserved(int(points))
        case ["bot", points]:
            return BotAdded(int(points))
        case ["call", delay_ms]:
            return PlayersCalled(int(delay_ms))
        case ["resume", delay_ms]:
            return SeriesResumed(int(delay_ms))
        case ["downtime", total_ms]:
            return DowntimeRecorded(int(total_ms))
        case ["end", reason]:
            return MatchEnded(EndReason(reason))
        case ["next", session_id]:
            return SuccessorCreated(int(session_id))
        case [name] if name in _PAYLOADS_BY_TEXT:
            return _PAYLOADS_BY_TEXT[name]
    raise ValueError(f"unknown event payload: {text!r}")
