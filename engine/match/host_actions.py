"""What a host or a moderator can do to a whole match or series."""

from engine.errors import ActionRejectedError, StaleActionError
from engine.match.actions import Pause, Resume, Start, Stop
from engine.match.events import (
    CountdownStarted,
    EndReason,
    EventPayload,
    MatchEnded,
    PlayersCalled,
    SeriesPaused,
    SeriesResumed,
    SeriesStopped,
)
from engine.match.state import AnyMatch, MatchPhase
from engine.match.timers import BREAK_MS, CALL_COUNTDOWN_MS
from engine.time_units import MINUTE_MS

CALL_THRESHOLD_MS = 10 * MINUTE_MS
"""After this long a wait, players have looked away and their private views are about to expire."""

HostAction = Start | Pause | Resume | Stop


def resolve_host_action(
    match: AnyMatch, seat: int | None, action: HostAction, time_ms: int
) -> list[EventPayload]:
    """Return what `action` does, or raise `ActionRejectedError` or `StaleActionError`."""
    if isinstance(action, Start) and match.phase not in {MatchPhase.LOBBY, MatchPhase.OVER}:
        raise StaleActionError
    check_authority(match, seat, action)
    paused_at = match.control.paused_at
    match action:
        case Start() if match.phase is MatchPhase.LOBBY:
            return [_close_lobby(match, time_ms)]
        case Start() if match.control.call_ends_at is None:
            return [SeriesResumed(0)]
        case Stop():
            return [SeriesStopped() if match.is_over else MatchEnded(EndReason.STOPPED)]
        case Pause() if paused_at is None and not match.config.is_last_round:
            return [SeriesPaused()]
        case Resume() if paused_at is not None:
            if match.is_over and time_ms - match.phase_started_at > CALL_THRESHOLD_MS:
                return [PlayersCalled(CALL_COUNTDOWN_MS)]
            return [SeriesResumed(BREAK_MS)]
    raise StaleActionError


def check_authority(match: AnyMatch, seat: int | None, action: HostAction) -> None:
    """Raise `ActionRejectedError` unless the user at `seat` may carry out `action`."""
    config, is_host = match.config, seat == match.host_seat
    if action.is_moderator or (is_host and config.is_tournament):
        return
    if config.is_tournament:
        raise ActionRejectedError("hosts_only")
    if isinstance(action, Stop):
        raise ActionRejectedError("moderators_only")
    if not is_host and match.host_seat in match.get_member_seats():
        raise ActionRejectedError("hosts_only" if config.is_series else "not_host")


def _close_lobby(match: AnyMatch, time_ms: int) -> EventPayload:
    if not match.get_member_seats():
        raise ActionRejectedError("empty_lobby")
    age_ms = time_ms - match.seats[0].last_move_at
    is_call_needed = match.config.is_tournament and age_ms > CALL_THRESHOLD_MS
    return PlayersCalled(CALL_COUNTDOWN_MS) if is_call_needed else CountdownStarted()
