"""Which of a session's messages a change outdates, and how urgently."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto

from bot.models import PUBLIC_MESSAGE
from bot.services.session import Snapshot
from engine.match.ranking import get_winner_seat
from engine.match.state import AnyMatch, MatchPhase
from engine.match.views import get_displayed_deadline


class Staleness(Enum):
    """How a message differs from the stored state."""

    PROGRESS = auto()
    """Only the standings may have changed. Such updates are coalesced."""
    URGENT = auto()


def compare_snapshots(
    old: Snapshot, new: Snapshot, message_keys: Iterable[int]
) -> Iterator[tuple[int, Staleness]]:
    """Yield each of `message_keys` whose message is outdated if it shows `old`.

    A rival's position does not outdate a racer's own view, which shows it as of their last press.
    """
    before, after = old.match, new.match
    if before is after and old.clock == new.clock:
        return
    is_ordinary_move = (
        before.phase is after.phase is MatchPhase.PLAYING
        and before.solver_seats == after.solver_seats
        and old.clock == new.clock
    )
    is_shared_part_stale = not is_ordinary_move and _get_shared_part(old) != _get_shared_part(new)
    for key in message_keys:
        if is_shared_part_stale or _get_own_part(before, key) != _get_own_part(after, key):
            yield key, Staleness.URGENT
        elif _shows_others_progress(after, key) and (
            after.config.is_race or _list_progress(before) != _list_progress(after)
        ):
            yield key, Staleness.PROGRESS


def has_progress_changed(old: Snapshot, new: Snapshot) -> bool:
    """Return whether the standings of `new` read differently from those of `old`."""
    return _list_progress(old.match) != _list_progress(new.match)


def _get_shared_part(snapshot: Snapshot) -> object:
    match, clock = snapshot
    deadline_at = get_displayed_deadline(match)
    return (
        match.phase,
        match.host_seat if match.phase is MatchPhase.LOBBY else None,
        get_winner_seat(match),
        match.control.is_stopped,
        deadline_at and clock.to_wall_time(deadline_at),
    )


def _shows_others_progress(match: AnyMatch, message_key: int) -> bool:
    if match.config.has_shared_state:
        return message_key != PUBLIC_MESSAGE
    return match.config.is_race and (
        message_key == PUBLIC_MESSAGE or match.is_over or match.seats[message_key].is_done
    )


def _get_own_part(match: AnyMatch, message_key: int) -> object:
    config = match.config
    if config.is_solo:
        return match.states
    if message_key == PUBLIC_MESSAGE and config.has_shared_state:
        return _list_progress(match)
    if message_key == PUBLIC_MESSAGE:
        seats = (seat for seat in match.seats if not seat.is_spectator)
        return match.control.paused_at, [(seat.has_left, seat.finished_at) for seat in seats]
    if message_key >= len(match.seats):
        return None
    seat = match.seats[message_key]
    # In co-op, a partner's move reaches the private views with the next standings.
    own_moves = seat.move_count if config.has_shared_state else match.states[message_key]
    return own_moves, seat.has_left, seat.is_participant, seat.finished_at


def _list_progress(match: AnyMatch) -> object:
    if match.config.has_shared_state:
        return [
            match.game.get_shared_part(state) for state in match.states
        ], match.get_member_seats()
    return [
        (
            seat.is_participant,
            seat.has_left,
            seat.has_moved,
            seat.finished_at,
            match.get_progress(index),
        )
        for index, seat in enumerate(match.seats)
    ]
