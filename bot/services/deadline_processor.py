"""Applies the timers of sessions that nobody is pressing."""

import asyncio
import logging
from collections.abc import Callable

from bot.db import sessions
from bot.db.database import Database
from bot.db.write_set import WriteSet
from bot.errors import CorruptSessionError
from bot.models import Clock
from bot.services.deadline_schedule import HEARTBEAT_INTERVAL_MS, DeadlineSchedule
from bot.services.downtime_tracker import DowntimeTracker
from bot.services.session import Session
from bot.services.session_cache import SessionCache
from bot.services.session_committer import SessionCommitter
from bot.services.session_service import SessionService
from engine.match.timers import get_timeout_time
from engine.time_units import MINUTE_MS, SECOND_MS

IDLE_INTERVAL_MS = 15 * MINUTE_MS
"""How often anything runs when no session is open."""

_BATCH_SIZE = 100
_REPROBE_INTERVAL_MS = SECOND_MS

logger = logging.getLogger(__name__)


class DeadlineProcessor:
    """Reads the earliest deadlines from the database, so sessions need not be in memory."""

    def __init__(
        self,
        *,
        database: Database,
        clock: Clock,
        cache: SessionCache,
        committer: SessionCommitter,
        session_service: SessionService,
        downtime: DowntimeTracker,
        schedule: DeadlineSchedule,
    ) -> None:
        self._database = database
        self._clock = clock
        self._cache = cache
        self._committer = committer
        self._session_service = session_service
        self._downtime = downtime
        self._schedule = schedule

    async def process_due_deadlines(self, on_processed: Callable[[], None]) -> None:
        """Write a heartbeat if one is due, process one batch of deadlines, and reschedule.

        `on_processed` follows each session, so that one that waits for a probe delays no other.
        """
        downtime = self._downtime
        await downtime.compensate_downtime()
        is_heartbeat_due = self._clock() - downtime.heartbeat_at >= HEARTBEAT_INTERVAL_MS
        if is_heartbeat_due or downtime.has_unreachable_shard:
            await downtime.probe_shards()
            await downtime.write_heartbeat()
        now_ms = self._clock()
        deadlines = await self._fetch_deadlines(now_ms)
        if due_ids := [
            session_id for session_id, deadline_at in deadlines if deadline_at <= now_ms
        ]:
            await asyncio.gather(
                *(self._process_session(session_id, on_processed) for session_id in due_ids)
            )
            await self._fetch_deadlines(now_ms)

    async def _fetch_deadlines(self, now_ms: int) -> list[tuple[int, int]]:
        downtime, due_times = self._downtime, []
        self._schedule.begin_query((now_ms // IDLE_INTERVAL_MS + 1) * IDLE_INTERVAL_MS)
        deadlines = await sessions.list_next_deadlines(
            self._database, downtime.online_shards, _BATCH_SIZE
        )
        if deadlines:
            due_times += [
                max(deadlines[0][1], now_ms),
                downtime.heartbeat_at + HEARTBEAT_INTERVAL_MS,
            ]
        if downtime.has_unreachable_shard:
            due_times.append(now_ms + _REPROBE_INTERVAL_MS)
        self._schedule.finish_query(*due_times)
        return deadlines

    async def _process_session(self, session_id: int, on_processed: Callable[[], None]) -> None:
        try:
            session = await self._cache.get_session(session_id)
            if await self._can_process(session):
                # The stored deadline has been reached, whatever another process left in this copy.
                session.stored_deadline_at = 0
                await self._session_service.process_timers(session_id)
                on_processed()
        except CorruptSessionError:
            logger.exception("Closing a session that cannot be replayed")
            write_set = WriteSet()
            write_set.set_schedule(session_id, None, self._clock())
            await self._committer.enqueue_background_writes(write_set)

    async def _can_process(self, session: Session) -> bool:
        """Return False if the match would time out while its players cannot reach the bot."""
        match_time_ms = get_timeout_time(session.pending_match)
        if match_time_ms is None or session.clock.to_wall_time(match_time_ms) > self._clock():
            return True
        is_reachable = await self._downtime.confirm_reachable_since(
            session.channel.shard_key, session.clock.to_wall_time(match_time_ms)
        )
        await self._downtime.compensate_downtime()
        return is_reachable
