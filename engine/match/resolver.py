"""Turns a user's action into events, or rejects it."""

from random import Random
from typing import assert_never

from engine.errors import ActionRejectedError, StaleActionError
from engine.game import PlayerOutcome
from engine.match.actions import Join, MatchAction, Pause, Play, Quit, Resume, Start, Stop, Watch
from engine.match.config import MAX_SEATS, MAX_SPECTATORS
from engine.match.events import (
    SYSTEM_SEAT,
    BoardDelivered,
    MatchEvent,
    MovePlayed,
    SeatJoined,
    SeatQuit,
    SpectatorAdded,
)
from engine.match.host_actions import resolve_host_action
from engine.match.ranking import can_anyone_watch
from engine.match.state import AnyMatch, MatchPhase
from engine.match.timers import get_next_round_time, is_open


def resolve_action(
    match: AnyMatch, seat: int | None, action: MatchAction, time_ms: int, rng: Random
) -> list[MatchEvent]:
    """Return the events that carry out `action`. `seat` is None for a user who has none.

    Raise `ActionRejectedError` or `StaleActionError` if there are none.
    """
    if match.is_over and (isinstance(action, Play | Watch) or not is_open(match)):
        raise StaleActionError
    match action:
        case Play(game_action):
            return _resolve_play(match, seat, game_action, time_ms, rng)
        case Join():
            return [_resolve_join(match, seat, time_ms)]
        case Start() if _is_start_a_join(match, seat):
            return [_resolve_join(match, seat, time_ms)]
        case Start() | Pause() | Resume() | Stop():
            payloads = resolve_host_action(match, seat, action, time_ms)
            return [MatchEvent(SYSTEM_SEAT, payload, time_ms) for payload in payloads]
        case Quit():
            return _resolve_quit(match, seat, time_ms)
        case Watch():
            return [_resolve_watch(match, seat, time_ms)]
        case _:
            assert_never(action)


def resolve_delivery(match: AnyMatch, shown: AnyMatch, seat: int, time_ms: int) -> list[MatchEvent]:
    """Return the events that record the delivery of `shown`, if it was the seat's first board."""
    if not shown.phase is match.phase is MatchPhase.PLAYING:
        return []
    if match.seats[seat].has_seen_board or match.seats[seat].has_left:
        return []
    if match.config.is_solo:
        return [MatchEvent(seat, SeatJoined(), time_ms)]
    # Not dated `time_ms`, which during an outage may be past a deadline that will be extended.
    delivery = MatchEvent(seat, BoardDelivered(), match.last_event_at)
    return [delivery] if shown.seats[seat].is_participant else []


def is_joining_action(match: AnyMatch, seat: int | None, action: MatchAction) -> bool:
    """Return whether `action` would add the match to the open games of the user at `seat`."""
    can_join = (
        isinstance(action, Join)
        or (isinstance(action, Start) and _is_start_a_join(match, seat))
        or (isinstance(action, Play) and match.config.has_shared_state)
    )
    is_joinable = can_join and not match.config.is_solo and is_open(match)
    return is_joinable and seat not in match.get_member_seats()


def is_quit_costly(match: AnyMatch, seat: int | None) -> bool:
    """Return whether quitting would lose something that joining again cannot bring back."""
    config, member_seats = match.config, match.get_member_seats()
    if seat is None or seat not in member_seats:
        return False
    if match.is_over:
        return get_next_round_time(match) is not None
    if match.phase is not MatchPhase.PLAYING:
        return config.round_number > 1
    if match.seats[seat].is_done:
        return not config.is_last_round
    is_alone = member_seats == [seat]
    if config.has_shared_state:
        return is_alone and any(other.has_moved for other in match.seats)
    if match.seats[seat].has_moved or config.is_daily or config.round_number > 1 or not is_alone:
        return True
    loss = PlayerOutcome(seat, config.mode)
    scores = match.game.calculate_scores(config.variant, match.get_state(seat), loss)
    return config.is_ranked and bool(scores)


def _resolve_play(
    match: AnyMatch, seat: int | None, game_action: object, time_ms: int, rng: Random
) -> list[MatchEvent]:
    events = []
    if seat is None or match.seats[seat].has_left:
        if not match.config.has_shared_state:
            raise ActionRejectedError("bystander" if seat is None else "left")
        events.append(_resolve_join(match, seat, time_ms))
        seat = events[0].seat
    elif not (match.seats[seat].is_participant or match.config.is_solo):
        raise ActionRejectedError("bystander")
    elif match.phase is not MatchPhase.PLAYING:
        raise ActionRejectedError("not_started")
    elif match.seats[seat].is_done:
        raise StaleActionError
    context = match.get_move_context(seat, time_ms)
    move = match.game.resolve_action(match.board, match.get_state(seat), game_action, context, rng)
    return [*events, MatchEvent(seat, MovePlayed(move), time_ms)]


def _resolve_join(match: AnyMatch, seat: int | None, time_ms: int) -> MatchEvent:
    config = match.config
    if seat in match.get_member_seats():
        raise StaleActionError
    if config.is_solo:
        raise ActionRejectedError("bystander")
    if seat is not None and match.seats[seat].is_spectator and not match.is_over:
        raise ActionRejectedError("watching")
    was_participant = seat is not None and match.seats[seat].is_participant
    if was_participant and config.is_race and match.phase is MatchPhase.PLAYING:
        raise ActionRejectedError("left" if config.is_last_round else "left_round")
    is_returning = was_participant or (seat is not None and match.seats[seat].carried_points > 0)
    if config.is_locked and match.phase is not MatchPhase.LOBBY and not is_returning:
        raise ActionRejectedError("locked")
    if not was_participant and sum(other.is_participant for other in match.seats) >= MAX_SEATS:
        raise ActionRejectedError("full", limit=MAX_SEATS)
    return MatchEvent(len(match.seats) if seat is None else seat, SeatJoined(), time_ms)


def _is_start_a_join(match: AnyMatch, seat: int | None) -> bool:
    is_ordinary_lobby = not match.config.is_tournament and not match.is_over
    return is_ordinary_lobby and seat not in match.get_member_seats()


def _resolve_watch(match: AnyMatch, seat: int | None, time_ms: int) -> MatchEvent:
    if match.phase is not MatchPhase.PLAYING or not match.config.is_race:
        raise ActionRejectedError("unknown_action")
    if seat is not None and (match.seats[seat].is_done or match.seats[seat].is_spectator):
        raise StaleActionError
    if seat in match.get_member_seats():
        raise ActionRejectedError("still_racing")
    if not can_anyone_watch(match):
        raise ActionRejectedError("watch_rated")
    if seat is None and sum(other.is_spectator for other in match.seats) >= MAX_SPECTATORS:
        raise ActionRejectedError("watch_full", limit=MAX_SPECTATORS)
    return MatchEvent(len(match.seats) if seat is None else seat, SpectatorAdded(), time_ms)


def _resolve_quit(match: AnyMatch, seat: int | None, time_ms: int) -> list[MatchEvent]:
    if seat is None or match.seats[seat].has_left:
        raise ActionRejectedError(
            "bystander" if seat is None or match.config.is_tournament else "left"
        )
    # The Quit button of a solo match is on its board, so the press proves the delivery.
    delivery = resolve_delivery(match, match, seat, time_ms) if match.config.is_solo else []
    return [*delivery, MatchEvent(seat, SeatQuit(), time_ms)]
