"""The first events of a match."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.match.config import MatchConfig
from engine.match.events import (
    SYSTEM_SEAT,
    BotAdded,
    CountdownStarted,
    MatchEvent,
    PlayStarted,
    SeatExempted,
    SeatJoined,
    SeatQuit,
    SeatReserved,
)


class RosterEntry(NamedTuple):
    """A seat that a round inherits from the round before."""

    previous_seat: int
    points: int
    is_bot: bool
    has_left: bool
    was_idle: bool


def create_opening_events(config: MatchConfig, time_ms: int) -> list[MatchEvent]:
    """Return the events that seat the bots, and the host, who joins all but a tournament."""
    if config.is_tournament:
        return [MatchEvent(0, SeatReserved(0), time_ms), MatchEvent(0, SeatQuit(), time_ms)]
    # A solo player joins once the board has reached them, so one never shown costs them nothing.
    events = [MatchEvent(0, SeatReserved(0) if config.is_solo else SeatJoined(), time_ms)]
    events += [MatchEvent(1 + index, BotAdded(0), time_ms) for index in range(config.bot_count)]
    return events if config.is_race else [*events, MatchEvent(SYSTEM_SEAT, PlayStarted(), time_ms)]


def create_roster_events(roster: Sequence[RosterEntry], time_ms: int) -> list[MatchEvent]:
    """Return the events that seat `roster` in order, and start the countdown."""
    events = []
    for seat, entry in enumerate(roster):
        if entry.is_bot:
            events.append(MatchEvent(seat, BotAdded(entry.points), time_ms))
        else:
            events.append(MatchEvent(seat, SeatReserved(entry.points), time_ms))
            events.append(MatchEvent(seat, SeatQuit() if entry.has_left else SeatJoined(), time_ms))
        if entry.was_idle:
            events.append(MatchEvent(seat, SeatExempted(), time_ms))
    return [*events, MatchEvent(SYSTEM_SEAT, CountdownStarted(), time_ms)]
