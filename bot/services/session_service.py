"""Opens sessions and submits actions. No method returns before its events are durable."""

from collections.abc import Callable
from contextlib import nullcontext

from cachetools import LRUCache

from bot.errors import DatabaseError, WriteConflictError
from bot.models import ChannelContext, User
from bot.services.active_sessions import ActiveSessionIndex
from bot.services.board_dealer import deal_board
from bot.services.session import Session
from bot.services.session_cache import SessionCache
from bot.services.session_committer import MAX_ATTEMPTS, SessionCommitter
from bot.services.session_factory import SessionFactory
from bot.services.session_quota import SessionQuota
from bot.services.session_transaction import SessionTransaction
from engine.errors import ActionRejectedError, StaleActionError
from engine.game import AnyGame
from engine.match.actions import MatchAction
from engine.match.config import MatchConfig
from engine.match.events import SYSTEM_SEAT, SeatQuit
from engine.match.resolver import is_joining_action, resolve_action
from engine.match.series import get_next_round, has_next_round
from engine.match.timers import get_next_round_time, is_open


class SessionService:
    """Every change first applies the timers that are due, and is retried after a conflict."""

    def __init__(
        self,
        cache: SessionCache,
        committer: SessionCommitter,
        factory: SessionFactory,
        active_sessions: ActiveSessionIndex,
        quota: SessionQuota,
    ) -> None:
        self._cache = cache
        self._committer = committer
        self._factory = factory
        self._active_sessions = active_sessions
        self._quota = quota
        self._joined_keys: LRUCache[tuple[int, int], None] = LRUCache(50_000)
        """The session and user ids of each join, so that an erasure frees no second seat."""

    async def open_session(
        self,
        config: MatchConfig,
        channel: ChannelContext,
        host: User,
        seed: int | None = None,
        user_id_hash: str = "",
    ) -> Session:
        """Create a session. A daily spends the attempt of `user_id_hash`, and is their own copy."""
        async with self._quota.reserve_game(host.id, channel.scope_id):
            player_key = int(user_id_hash, 16) if user_id_hash else None
            deal = await self._factory.deal_for_user(config, host, seed, player_key)
            transaction = self._factory.create_session(deal, channel, host)
            if config.daily_day is not None:
                transaction.write_set.add_daily_attempt(
                    transaction.session.id, config.daily_day, config.game_name, user_id_hash
                )
            await self._committer.commit_transaction(transaction)
        return transaction.session

    async def get_session(self, session_id: int, user: User, channel: ChannelContext) -> Session:
        """Return the current state of a session that `user` may see from `channel`."""
        return await self.update_session(
            session_id, lambda transaction: _check_access(transaction.session, user, channel)
        )

    async def get_game(self, session_id: int) -> AnyGame:
        """Return the game that a session plays, with which its actions are parsed."""
        return (await self._cache.get_session(session_id)).match.game

    async def submit_action(
        self, session_id: int, user: User, channel: ChannelContext, action: MatchAction
    ) -> Session:
        """Carry out `action`, or raise `ActionRejectedError`. A stale one changes nothing."""

        def apply_action(transaction: SessionTransaction) -> None:
            _check_access(transaction.session, user, channel)
            seat, time_ms = transaction.session.get_seat(user.id), transaction.match_time_ms
            try:
                events = resolve_action(transaction.match, seat, action, time_ms, transaction.rng)
            except StaleActionError:
                events = []
            if seat is None and events and events[0].seat != SYSTEM_SEAT:
                if (session_id, user.id) in self._joined_keys:
                    raise ActionRejectedError("left")
                seat = events[0].seat
            transaction.apply_events(events)
            if seat is not None and not transaction.match.is_over:
                self._active_sessions.activate_seat(transaction, seat, user, channel.channel_id)
            elif seat is not None and events:
                transaction.set_seat(seat, user, channel.channel_id, None)

        session = await self._cache.get_session(session_id)
        is_joining = is_joining_action(session.pending_match, session.get_seat(user.id), action)
        async with self._quota.reserve_seat(user.id) if is_joining else nullcontext():
            session = await self.update_session(session_id, apply_action)
        if is_joining:
            self._joined_keys[session_id, user.id] = None
        return session

    async def get_current_round(
        self, session_id: int, user: User, channel: ChannelContext
    ) -> Session:
        """Return the latest round of the series that `session_id` is in, or else that session."""
        session = await self.get_session(session_id, user, channel)
        while session.match.successor_id and has_next_round(session.match):
            session = await self.get_session(session.match.successor_id, user, channel)
        return session

    async def get_latest_successor(
        self, session_id: int, user: User, channel: ChannelContext
    ) -> Session:
        """Return the latest of the rounds and rematches that began with `session_id`."""
        session = await self.get_session(session_id, user, channel)
        while session.match.successor_id:
            session = await self.get_session(session.match.successor_id, user, channel)
        return session

    async def create_rematch(
        self, session_id: int, user: User, channel: ChannelContext, config: MatchConfig
    ) -> Session:
        """Return the successor of an ended session, creating it unless someone already has."""

        def add_rematch(transaction: SessionTransaction) -> None:
            match = transaction.match
            if match.successor_id or is_open(match):
                return
            transaction.set_successor(
                self._factory.create_session(deal, channel, user, transaction.write_set)
            )

        async with self._quota.reserve_game(user.id, channel.scope_id):
            deal = await self._factory.deal_for_user(config, user)
            return await self._get_successor(await self.update_session(session_id, add_rematch))

    async def replace_session(
        self,
        session_id: int,
        user: User,
        channel: ChannelContext,
        config: MatchConfig,
        seed: int | None,
    ) -> Session:
        """Quit a user's solo session and create another, once however often it is asked."""

        def add_replacement(transaction: SessionTransaction) -> None:
            if transaction.match.successor_id:
                return
            successor = self._factory.create_session(deal, channel, user, transaction.write_set)
            if not transaction.match.is_over:
                transaction.apply_payload(0, SeatQuit())
                transaction.apply_due_events()
            transaction.set_successor(successor)

        deal = await self._factory.deal_for_user(config, user, seed)
        return await self._get_successor(await self.update_session(session_id, add_replacement))

    async def process_timers(self, session_id: int) -> Session:
        """Apply the timers of a session that are due."""
        return await self.update_session(session_id, lambda _: None)

    async def update_session(
        self, session_id: int, modify: Callable[[SessionTransaction], None]
    ) -> Session:
        """Commit `modify`. If it rejects the action, the timers that were due still commit."""
        deal = None
        for _ in range(MAX_ATTEMPTS):
            transaction = self._committer.begin_transaction(
                await self._cache.get_session(session_id)
            )
            transaction.apply_due_events()
            next_round_at = get_next_round_time(transaction.match)
            if next_round_at is not None and next_round_at <= transaction.match_time_ms:
                if deal is None:
                    # A transaction must not span an await, so this one is dropped.
                    deal = await deal_board(get_next_round(transaction.match)[0])
                    continue
                self._factory.create_next_round(transaction, deal)
            try:
                modify(transaction)
            except ActionRejectedError:
                if await self._try_commit(transaction):
                    raise
            else:
                if await self._try_commit(transaction):
                    return transaction.session
        raise WriteConflictError(f"commit failed after {MAX_ATTEMPTS} attempts: {session_id=}")

    async def _try_commit(self, transaction: SessionTransaction) -> bool:
        """Commit `transaction`. Return False on a write conflict, so that the caller can retry."""
        transaction.apply_due_events()
        try:
            await self._committer.commit_transaction(transaction)
        except DatabaseError as error:
            self._active_sessions.clear_index()
            if isinstance(error, WriteConflictError):
                return False
            raise
        return True

    async def _get_successor(self, session: Session) -> Session:
        return await self._cache.get_session(session.match.successor_id or session.id)


def _check_access(session: Session, user: User, channel: ChannelContext) -> None:
    """Reject a session outside its own channel, except that a daily follows its player."""
    if session.config.is_daily:
        is_allowed = session.get_seat(user.id) is not None
    else:
        is_allowed = session.channel.channel_id == channel.channel_id
    if not is_allowed:
        raise ActionRejectedError("gone")
