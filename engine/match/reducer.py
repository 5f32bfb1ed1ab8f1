"""What each event does to a match."""

from collections.abc import Sequence
from typing import TypeVar, assert_never

from engine.game import BoardT, Serializable, StateT
from engine.match.events import (
    SYSTEM_SEAT,
    BoardDelivered,
    BotAdded,
    CallSettled,
    CountdownStarted,
    DowntimeRecorded,
    MatchEnded,
    MatchEvent,
    MovePlayed,
    PlayersCalled,
    PlayStarted,
    SeatExempted,
    SeatJoined,
    SeatQuit,
    SeatReserved,
    SeatTimedOut,
    SeriesPaused,
    SeriesResumed,
    SeriesStopped,
    SpectatorAdded,
    SuccessorCreated,
)
from engine.match.state import AnyMatch, Match, MatchPhase, Seat, SeriesControl

ItemT = TypeVar("ItemT")


def apply_event(match: Match[BoardT, StateT], event: MatchEvent) -> Match[BoardT, StateT]:
    """Return the match after `event`. An impossible one raises `ValueError` or `LookupError`."""
    updated = _apply_payload(match, event)
    is_activity = not isinstance(
        event.payload, BoardDelivered | DowntimeRecorded | SpectatorAdded
    ) and (event.seat == SYSTEM_SEAT or not updated.seats[event.seat].is_bot)
    return updated._replace(
        event_count=match.event_count + 1,
        last_event_at=event.match_time_ms,
        last_activity_at=event.match_time_ms if is_activity else match.last_activity_at,
    )


def _apply_payload(match: AnyMatch, event: MatchEvent) -> AnyMatch:
    index, payload, time_ms = event
    match payload:
        case MovePlayed(move):
            return _play_move(match, index, move, time_ms)
        case SeatReserved(points):
            return _set_seat(
                match, index, Seat(time_ms, is_participant=False, carried_points=points)
            )
        case BotAdded(points):
            return _set_seat(match, index, Seat(time_ms, is_bot=True, carried_points=points))
        case SeatJoined():
            return _join_seat(match, index, time_ms)
        case SeatQuit():
            return _quit_seat(match, index)
        case SeatTimedOut():
            return _finish_seats(match, [index], match.get_progress(index).is_solved, time_ms)
        case SpectatorAdded():
            seat = _get_or_create_seat(match, index, time_ms)
            return _set_seat(match, index, seat._replace(has_left=True, is_spectator=True))
        case SeatExempted():
            return _set_seat(match, index, match.seats[index]._replace(is_exempt=True))
        case PlayersCalled(delay_ms):
            return match._replace(
                control=SeriesControl(call_ends_at=time_ms + delay_ms, is_call_pending=True)
            )
        case CallSettled():
            return match._replace(control=match.control._replace(is_call_pending=False))
        case SeriesPaused():
            return match._replace(control=match.control._replace(paused_at=time_ms))
        case SeriesResumed(delay_ms):
            break_ends_at = time_ms + delay_ms if match.is_over else None
            return match._replace(
                control=match.control._replace(paused_at=None, break_ends_at=break_ends_at)
            )
        case SeriesStopped():
            return match._replace(control=match.control._replace(is_stopped=True))
        case CountdownStarted():
            return match._replace(phase=MatchPhase.COUNTDOWN, phase_started_at=time_ms)
        case PlayStarted():
            return match._replace(
                phase=MatchPhase.PLAYING,
                phase_started_at=time_ms,
                play_started_at=time_ms,
                seats=tuple(seat._replace(last_move_at=time_ms) for seat in match.seats),
                downtime_before_play_ms=match.downtime_ms,
                control=match.control._replace(call_ends_at=None),
            )
        case BoardDelivered():
            return _set_seat(match, index, match.seats[index]._replace(has_seen_board=True))
        case DowntimeRecorded(total_ms):
            return match._replace(downtime_ms=total_ms)
        case MatchEnded(reason):
            return match._replace(
                phase=MatchPhase.OVER, phase_started_at=time_ms, end_reason=reason
            )
        case SuccessorCreated(session_id):
            return match._replace(successor_id=session_id)
        case _:
            assert_never(payload)


def _play_move(match: AnyMatch, index: int, move: Serializable, time_ms: int) -> AnyMatch:
    game, state_index = match.game, match.get_state_index(index)
    context = match.get_move_context(index, time_ms)
    state = game.apply_move(match.board, match.states[state_index], move, context)
    seat = match.seats[index]._replace(
        last_move_at=time_ms,
        move_count=match.seats[index].move_count + 1,
        is_participant=True,
        has_seen_board=True,
    )
    match = match._replace(
        seats=_replace_item(match.seats, index, seat),
        states=_replace_item(match.states, state_index, state),
    )
    progress = game.get_progress(match.board, state)
    if not progress.is_done:
        return match
    finisher_seats = [index]
    if match.config.has_shared_state:
        # A partner who has left keeps the credit for their moves.
        finisher_seats = [
            index for index, seat in enumerate(match.seats) if seat.has_moved or not seat.has_left
        ]
    return _finish_seats(match, finisher_seats, progress.is_solved, time_ms)


def _finish_seats(
    match: AnyMatch, finisher_seats: list[int], is_solved: bool, time_ms: int
) -> AnyMatch:
    for finisher in finisher_seats:
        finished_seat = match.seats[finisher]._replace(
            finished_at=time_ms, is_solved=is_solved, downtime_ms=match.downtime_in_play_ms
        )
        match = _set_seat(match, finisher, finished_seat)
    new_solver_seats = finisher_seats if is_solved else []
    return match._replace(solver_seats=(*match.solver_seats, *new_solver_seats))


def _join_seat(match: AnyMatch, index: int, time_ms: int) -> AnyMatch:
    seat = _get_or_create_seat(match, index, time_ms)
    joined_seat = seat._replace(
        is_participant=True,
        has_left=False,
        has_seen_board=seat.has_seen_board or match.config.is_solo,
        has_joined_after_end=match.is_over and not seat.is_ranked,
    )
    return _set_seat(match, index, joined_seat)


def _quit_seat(match: AnyMatch, index: int) -> AnyMatch:
    seat = match.seats[index]
    if seat.has_left:
        return match
    order = 1 + max(other.leave_order for other in match.seats)
    vacated_seat = seat._replace(
        has_left=True,
        is_participant=seat.is_ranked and match.play_started_at is not None,
        leave_order=order,
        forfeit_order=order if match.phase is MatchPhase.PLAYING else seat.forfeit_order,
    )
    match = _set_seat(match, index, vacated_seat)
    if match.host_seat != index or match.config.is_tournament:
        return match
    return match._replace(host_seat=next(iter(match.get_member_seats()), index))


def _get_or_create_seat(match: AnyMatch, index: int, time_ms: int) -> Seat:
    return match.seats[index] if index < len(match.seats) else Seat(time_ms, is_participant=False)


def _set_seat(match: AnyMatch, index: int, seat: Seat) -> AnyMatch:
    """Replace a seat, or add one, with an initial state unless it shares the existing one."""
    states = match.states
    if match.get_state_index(index) == len(states):
        states += (match.game.create_initial_state(match.board),)
    return match._replace(seats=_replace_item(match.seats, index, seat), states=states)


def _replace_item(items: Sequence[ItemT], index: int, item: ItemT) -> tuple[ItemT, ...]:
    """Return a copy with one item changed, or appended if `index` is `len(items)`."""
    return (*items[:index], item, *items[index + 1 :])
