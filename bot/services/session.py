"""A match in memory, with the users and messages that belong to it."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.db.session_loader import StoredSession
from bot.db.write_set import Commit
from bot.errors import CorruptSessionError
from bot.models import PUBLIC_MESSAGE, ChannelContext, MessageHandle, ScoreChangesByUser, User
from bot.services.match_clock import MatchClock
from engine.match.config import MatchConfig
from engine.match.events import MatchEvent, parse_payload
from engine.match.reducer import apply_event
from engine.match.state import AnyMatch, Match
from engine.match.timers import get_next_deadline, is_open
from engine.registry import GAMES


class Snapshot(NamedTuple):
    """The committed state of a session at one moment."""

    match: AnyMatch
    clock: MatchClock


@dataclass(eq=False, slots=True, kw_only=True)
class Session:
    """The mutable, cached counterpart of a row in `sessions`."""

    id: int
    channel: ChannelContext
    match: AnyMatch
    """With every committed event. Only this is ever shown."""
    pending_match: AnyMatch
    """With every queued event too. New actions are resolved against this."""
    pending_deadline: int | None = None
    """The match time of the next timer of `pending_match`, kept because every press needs it."""
    clock: MatchClock = field(default_factory=MatchClock)
    stored_deadline_at: int | None = None
    pending_commit: Commit | None = None
    users_by_seat: dict[int, User] = field(default_factory=dict)
    score_changes: ScoreChangesByUser = field(default_factory=dict)
    message_handles: dict[int, MessageHandle] = field(default_factory=dict)
    """By message key."""
    persisted_expiries: dict[int, int] = field(default_factory=dict)
    """By message key, when the stored copy of its handle expires."""

    @property
    def config(self) -> MatchConfig:
        """The options of the match."""
        return self.match.config

    @property
    def snapshot(self) -> Snapshot:
        """The committed state now."""
        return Snapshot(self.match, self.clock)

    def get_seat(self, user_id: int) -> int | None:
        """Return the seat of `user_id`, or None."""
        return next((seat for seat, user in self.users_by_seat.items() if user.id == user_id), None)

    def get_message_key(self, user_id: int, *, prefers_private: bool = False) -> int:
        """Return the key of the message on which `user_id` plays. A co-op player can have two."""
        is_private = self.config.has_private_views or (
            prefers_private and self.config.has_shared_state
        )
        seat = self.get_seat(user_id) if is_private else None
        return PUBLIC_MESSAGE if seat is None else seat

    def is_member(self, user_id: int) -> bool:
        """Return whether `user_id` is in this match or, during a break, in its series."""
        return is_open(self.match) and self.get_seat(user_id) in self.match.get_member_seats()

    def is_playing(self, user_id: int) -> bool:
        """Return whether `user_id` is in this match, and it has not ended."""
        return not self.match.is_over and self.is_member(user_id)


def replay_session(session_id: int, stored: StoredSession) -> Session:
    """Return the session that `stored` describes, or raise `CorruptSessionError`."""
    try:
        config = MatchConfig.from_json(json.loads(stored.config_json))
        game = GAMES[config.game_name]
        match = Match(game, config, stored.seed, game.deserialize_board(stored.serialized_board))
        match = match._replace(**stored.checkpoint or {})
        for seat, payload, match_time_ms in stored.event_rows:
            match = apply_event(
                match, MatchEvent(seat, parse_payload(game, payload), match_time_ms)
            )
        deadline = get_next_deadline(match)
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise CorruptSessionError(f"cannot replay {session_id=}: {error!r}") from error
    return Session(
        id=session_id,
        channel=stored.channel,
        match=match,
        pending_match=match,
        pending_deadline=deadline,
        clock=MatchClock(stored.downtime_ms),
        stored_deadline_at=stored.deadline_at,
        users_by_seat={
            seat: user for seat, user in stored.users_by_seat.items() if seat < len(match.seats)
        },
        score_changes=stored.score_changes,
        message_handles=stored.message_handles,
        persisted_expiries={
            key: handle.expires_at for key, handle in stored.message_handles.items()
        },
    )
