"""Commits session transactions, with optimistic concurrency control."""

import asyncio
from collections.abc import Iterable, Sequence
from functools import partial
from random import Random

from bot.db import sessions
from bot.db.batch_writer import BatchWriter
from bot.db.database import Database
from bot.db.write_set import Commit, WriteSet
from bot.errors import WriteConflictError
from bot.models import Clock
from bot.services.change_feed import ChangeFeed
from bot.services.deadline_schedule import HEARTBEAT_INTERVAL_MS, DeadlineSchedule
from bot.services.match_clock import MatchClock
from bot.services.session import Session
from bot.services.session_cache import SessionCache
from bot.services.session_transaction import SessionTransaction

MAX_ATTEMPTS = 20
"""How often an action is resolved again after a write conflict."""


class SessionCommitter:
    """The only path from a transaction to the database and to `Session.match`."""

    def __init__(
        self,
        database: Database,
        clock: Clock,
        cache: SessionCache,
        feed: ChangeFeed,
        schedule: DeadlineSchedule,
    ) -> None:
        self._database = database
        self._clock = clock
        self._cache = cache
        self._feed = feed
        self._schedule = schedule
        self._writer = BatchWriter(database)
        self._rng = Random()

    def begin_transaction(
        self, session: Session, write_set: WriteSet | None = None
    ) -> SessionTransaction:
        """Begin a change to `session`, in a new write set or as part of `write_set`."""
        return SessionTransaction(session, self._clock(), self._rng, write_set or WriteSet())

    async def commit_transaction(self, transaction: SessionTransaction) -> None:
        """Return once `transaction` is durable. Raise `WriteConflictError` if it was outdated."""
        session, event_count = transaction.session, transaction.session.pending_match.event_count
        successors = [transaction.successor] if transaction.successor else []
        self.enqueue_transactions(transaction.write_set, [*successors, transaction])
        # Even an answer that writes nothing must not rest on an event that may yet fail.
        if commit := session.pending_commit:
            if commit.done():
                # `_on_commit_done` is scheduled, and has not yet updated `session.match`.
                await asyncio.sleep(0)
            await commit
        # With no event to conflict on, only a query shows whether another process has moved on.
        if self._database.is_multi_process and await self._is_outdated(session, event_count):
            self._cache.evict_session(session)
            raise WriteConflictError(f"another process has changed {session.id=}")

    def enqueue_transactions(
        self, write_set: WriteSet, transactions: Sequence[SessionTransaction]
    ) -> Commit | None:
        """Queue `write_set`, which all of `transactions` wrote to. Return None if it is empty."""
        for transaction in transactions:
            transaction.finalize_writes()
        if write_set.is_empty:
            return None
        commit = self._writer.enqueue_writes(write_set)
        for transaction in transactions:
            transaction.session.pending_commit = commit
        commit.add_done_callback(partial(self._on_commit_done, transactions))
        return commit

    def enqueue_background_writes(self, write_set: WriteSet) -> Commit:
        """Queue writes that touch no event log, and whose failure nobody need handle."""
        commit = self._writer.enqueue_writes(write_set)
        commit.add_done_callback(asyncio.Future.exception)
        return commit

    def shift_clocks(self, shifts: Iterable[tuple[int, int, int]]) -> None:
        """Give cached sessions, by id, the downtime and deadline that compensation has stored."""
        self._cache.restart_loads()
        for session_id, downtime_ms, deadline_at in shifts:
            if session := self._cache.get_cached(session_id):
                self._feed.add_change(session, session.snapshot)
                session.clock, session.stored_deadline_at = MatchClock(downtime_ms), deadline_at

    async def drain_writes(self) -> None:
        """Wait until every queued write has been committed or has failed."""
        await self._writer.drain_queue()

    async def _is_outdated(self, session: Session, event_count: int) -> bool:
        def has_queued_nothing() -> bool:
            return session.pending_match.event_count == event_count

        return (
            has_queued_nothing()
            and await sessions.has_event(self._database, session.id, event_count)
            and has_queued_nothing()
        )

    def _on_commit_done(self, transactions: Sequence[SessionTransaction], commit: Commit) -> None:
        for transaction in transactions:
            session = transaction.session
            if commit.cancelled() or commit.exception():
                self._cache.evict_session(session)
                continue
            if session.pending_commit is commit:
                session.pending_commit = None
            if not session.match.event_count or self._cache.get_cached(session.id) is session:
                self._cache.store_session(session)
            self._feed.add_change(session, session.snapshot)
            session.match = transaction.match
            session.score_changes = commit.result().get(session.id, session.score_changes)
            if session.stored_deadline_at is not None:
                heartbeat_at = self._clock() + HEARTBEAT_INTERVAL_MS
                self._schedule.request_check(min(session.stored_deadline_at, heartbeat_at))
