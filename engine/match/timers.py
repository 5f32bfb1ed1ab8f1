"""The events that time alone causes. Every time here is a match time."""

from random import Random

from engine.game import BotLevel, TimeLimits
from engine.match.events import (
    SYSTEM_SEAT,
    CountdownStarted,
    EndReason,
    EventPayload,
    MatchEnded,
    MatchEvent,
    MovePlayed,
    PlayersCalled,
    PlayStarted,
    SeatTimedOut,
)
from engine.match.series import has_next_round
from engine.match.state import AnyMatch, MatchPhase
from engine.time_units import DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS

COUNTDOWN_MS = 3 * SECOND_MS
LOBBY_IDLE_TIMEOUT_MS = 14 * MINUTE_MS
IDLE_TIMEOUT_MS = 30 * MINUTE_MS
TOURNAMENT_LOBBY_TIMEOUT_MS = 2 * HOUR_MS
BREAK_MS = 15 * SECOND_MS
CALL_COUNTDOWN_MS = MINUTE_MS
"""How long players who have been mentioned have to come back."""
MAX_PAUSE_MS = HOUR_MS
BOT_MOVE_INTERVALS_MS = {BotLevel.EASY: 2600, BotLevel.NORMAL: 2000, BotLevel.HARD: 1500}

_BOT_JITTER_MS = 300


def is_open(match: AnyMatch) -> bool:
    """Return whether `match` will still change: it has not ended, or is in a break."""
    return not match.is_over or get_next_round_time(match) is not None


def get_next_deadline(match: AnyMatch) -> int | None:
    """Return the time of the next timer event or round, or None if none is pending."""
    if match.is_over:
        return _get_pause_end(match) or get_next_round_time(match)
    phase_change_at = _get_next_phase_change(match).match_time_ms
    return min([phase_change_at, *(move_at for move_at, _ in _get_bot_move_times(match))])


def get_due_event(match: AnyMatch, now_ms: int, rng: Random) -> MatchEvent | None:
    """Return the earliest event that is due at `now_ms`, dated when it fell due, or None."""
    if match.is_over:
        is_due = (pause_end := _get_pause_end(match)) is not None and pause_end <= now_ms
        return _create_event(PlayersCalled(CALL_COUNTDOWN_MS), now_ms) if is_due else None
    event = _get_next_phase_change(match)
    move_at, seat = min(_get_bot_move_times(match), default=(event.match_time_ms, SYSTEM_SEAT))
    if move_at < event.match_time_ms and move_at <= now_ms:
        state, level = match.get_state(seat), match.config.bot_level
        move = match.game.choose_bot_move(match.board, state, level, rng)
        event = MatchEvent(seat, MovePlayed(move), move_at)
    if event.match_time_ms > now_ms:
        return None
    if isinstance(event.payload, PlayersCalled):
        # An outage does not postpone a scheduled start, so the players may be called late.
        return event._replace(match_time_ms=now_ms)
    return event._replace(match_time_ms=max(event.match_time_ms, match.last_event_at))


def get_time_limit_deadline(match: AnyMatch, seat: int | None = None) -> int | None:
    """Return when a match in play, or `seat` in it, runs out of time. None means untimed."""
    limits = _get_time_limits(match)
    if limits is None or match.phase is not MatchPhase.PLAYING:
        return None
    deadline = match.phase_started_at + limits.limit_ms
    if limits.is_per_seat:
        return next(
            (timeout_at for timeout_at, index in _get_seat_timeouts(match) if index == seat),
            deadline,
        )
    solved_at = match.seats[match.solver_seats[0]].finished_at if match.solver_seats else None
    return deadline if solved_at is None else min(deadline, solved_at + limits.grace_ms)


def get_timeout_time(match: AnyMatch) -> int | None:
    """Return when the match ends unfinished if nobody acts, or None if it cannot now."""
    is_waiting = match.phase in {MatchPhase.LOBBY, MatchPhase.PLAYING}
    return _get_timeout_event(match).match_time_ms if is_waiting else None


def get_next_round_time(match: AnyMatch) -> int | None:
    """Return when the break after `match` ends, or None if it is not in one."""
    if match.successor_id is not None or not has_next_round(match):
        return None
    if match.control.paused_at is not None:
        return match.control.paused_at + MAX_PAUSE_MS
    control = match.control
    return control.break_ends_at or control.call_ends_at or match.phase_started_at + BREAK_MS


def get_countdown_end(match: AnyMatch) -> int:
    """Return when play begins, for a match in its countdown."""
    return match.control.call_ends_at or match.phase_started_at + COUNTDOWN_MS


def get_scheduled_start(match: AnyMatch) -> int | None:
    """Return when the lobby closes by itself, or None if it is closed or waits for its host."""
    return match.config.starts_at if match.phase is MatchPhase.LOBBY else None


def _get_pause_end(match: AnyMatch) -> int | None:
    """Return when a paused break calls its players back by itself, or None if there is none."""
    next_round_at = get_next_round_time(match)
    is_paused = match.control.paused_at is not None
    return next_round_at - CALL_COUNTDOWN_MS if next_round_at and is_paused else None


def _get_next_phase_change(match: AnyMatch) -> MatchEvent:
    member_seats, is_lobby = match.get_member_seats(), match.phase is MatchPhase.LOBBY
    is_gathering = match.config.is_tournament and match.phase is not MatchPhase.PLAYING
    if not is_gathering and _is_everyone_done(match, member_seats):
        has_finisher = any(seat.is_done and not seat.is_bot for seat in match.seats)
        reason = EndReason.FINISHED if has_finisher else EndReason.QUIT
        return _create_event(MatchEnded(reason), match.last_event_at)
    if match.phase is MatchPhase.COUNTDOWN:
        payload = PlayStarted() if member_seats else MatchEnded(EndReason.EXPIRED)
        return _create_event(payload, get_countdown_end(match))
    if is_lobby and (
        match.control.call_ends_at or 0 < match.config.auto_start_count <= len(member_seats)
    ):
        return _create_event(CountdownStarted(), match.last_event_at)
    return _get_timeout_event(match)


def _is_everyone_done(match: AnyMatch, member_seats: list[int]) -> bool:
    members = [match.seats[index] for index in member_seats]
    awaited = [seat for seat in members if seat.is_awaited]
    return all(seat.is_done for seat in awaited or members)


def _get_time_limits(match: AnyMatch) -> TimeLimits | None:
    limits = match.game.get_time_limits(match.board, match.config.mode)
    cap_ms = match.config.round_limit_ms
    if limits is None or not 0 < cap_ms < limits.limit_ms:
        return limits
    return limits._replace(limit_ms=cap_ms, grace_ms=min(limits.grace_ms, cap_ms // 3))


def _get_timeout_event(match: AnyMatch) -> MatchEvent:
    if (starts_at := get_scheduled_start(match)) is not None:
        return _create_event(PlayersCalled(CALL_COUNTDOWN_MS), starts_at)
    timeout_ms = IDLE_TIMEOUT_MS
    if match.phase is MatchPhase.LOBBY:
        timeout_ms = (
            TOURNAMENT_LOBBY_TIMEOUT_MS if match.config.is_tournament else LOBBY_IDLE_TIMEOUT_MS
        )
    expires_at = match.last_activity_at + timeout_ms
    if match.config.daily_day is not None and not match.seats[0].has_seen_board:
        # The attempt is spent, so a daily that never arrived must stay open until its day ends.
        expires_at = max(expires_at, (match.config.daily_day + 1) * DAY_MS)
    if seat_timeouts := _get_seat_timeouts(match):
        timeout_at, seat = min(seat_timeouts)
        return MatchEvent(seat, SeatTimedOut(), timeout_at)
    deadline = get_time_limit_deadline(match)
    if deadline is not None and deadline < expires_at:
        return _create_event(MatchEnded(EndReason.TIME_UP), deadline)
    return _create_event(MatchEnded(EndReason.EXPIRED), expires_at)


def _get_seat_timeouts(match: AnyMatch) -> list[tuple[int, int]]:
    """Return the deadline and the seat of each attempt that its own time limit will end."""
    limits = _get_time_limits(match)
    if limits is None or not limits.is_per_seat or match.phase is not MatchPhase.PLAYING:
        return []
    deadline = match.phase_started_at + limits.limit_ms
    seats = (seat for seat in match.get_member_seats() if not match.seats[seat].is_done)
    return [(deadline - match.get_progress(seat).penalty_ms, seat) for seat in seats]


def _get_bot_move_times(match: AnyMatch) -> list[tuple[int, int]]:
    """Return the time of the next move and the seat of each bot that is still playing."""
    if not match.config.bot_count or match.phase is not MatchPhase.PLAYING:
        return []
    earliest_ms = BOT_MOVE_INTERVALS_MS[match.config.bot_level] - _BOT_JITTER_MS
    return [
        (seat.last_move_at + earliest_ms + _get_jitter(seat.last_move_at, index), index)
        for index, seat in enumerate(match.seats)
        if seat.is_bot and not seat.is_done
    ]


def _get_jitter(last_move_at: int, seat: int) -> int:
    """Return a delay that keeps bots out of step, and is the same each time that it is asked."""
    return (last_move_at * 7 + seat * 263) % (2 * _BOT_JITTER_MS + 1)


def _create_event(payload: EventPayload, time_ms: int) -> MatchEvent:
    return MatchEvent(SYSTEM_SEAT, payload, time_ms)
