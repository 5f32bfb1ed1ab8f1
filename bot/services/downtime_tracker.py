"""Detects when players could not reach the bot, and stops their games' clocks for that time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.db import dailies, heartbeats
from bot.db.database import Database
from bot.models import Clock, ShardSet
from bot.services.change_feed import ChangeFeed
from bot.services.deadline_schedule import HEARTBEAT_INTERVAL_MS, DeadlineSchedule
from bot.services.session_committer import SessionCommitter
from engine.time_units import DAY_MS, SECOND_MS

_STALL_THRESHOLD_MS = 5 * SECOND_MS
_BEFORE_PROCESS_START = 0

ConnectivityProbe = Callable[[int, bool], Awaitable[bool]]
"""Given a shard id and whether to insist on a REST round trip, says if Discord is reachable."""

logger = logging.getLogger(__name__)


class DowntimeTracker:
    """A shard is online while it is connected and its last probe succeeded.

    Heartbeats are stored only for online shards, so the gap since the last one is the downtime,
    whether the process died, stalled or lost Discord.
    """

    def __init__(
        self,
        *,
        database: Database,
        clock: Clock,
        committer: SessionCommitter,
        feed: ChangeFeed,
        schedule: DeadlineSchedule,
        shards: ShardSet,
        probe: ConnectivityProbe,
    ) -> None:
        self._database = database
        self._clock = clock
        self._committer = committer
        self._feed = feed
        self._schedule = schedule
        self._shards = shards
        self._probe = probe
        self._connected_ids: set[int] = set()
        self._offline_since = dict.fromkeys(shards.ids, _BEFORE_PROCESS_START)
        self._uncompensated_since: dict[int, int] = {}
        self._verified_at: dict[int, int] = {}
        self._verifications: dict[int, asyncio.Task[bool]] = {}
        self._compensation: asyncio.Task[None] | None = None
        self.heartbeat_at = 0

    @property
    def online_shards(self) -> ShardSet:
        """The shards whose players can reach the bot. Time passes only for their games."""
        return self._shards._replace(
            ids=tuple(shard for shard in self._shards.ids if shard not in self._offline_since)
        )

    @property
    def has_unreachable_shard(self) -> bool:
        """Whether a shard that discord.py takes to be connected has failed its probe."""
        return not self._connected_ids.isdisjoint(self._offline_since)

    def on_shard_connected(self, shard_id: int) -> None:
        """Record that the gateway has identified or resumed `shard_id`."""
        self._connected_ids.add(shard_id)
        self._mark_online(shard_id)
        self._schedule.request_check(self._clock())

    def on_shard_disconnected(self, shard_id: int) -> None:
        """Record that the gateway connection of `shard_id` has closed."""
        self._connected_ids.discard(shard_id)
        self._mark_offline(shard_id)

    async def confirm_online(self, shard_key: int) -> bool:
        """Return whether a press can be answered. It may be the first sign that a shard is back."""
        shard_id = shard_key % self._shards.total_count
        return shard_id not in self._offline_since or await self._verify_shard(shard_id)

    async def confirm_reachable_since(self, shard_key: int, since_ms: int) -> bool:
        """Return whether Discord has answered on the gateway and on REST since `since_ms`."""
        shard_id = shard_key % self._shards.total_count
        while shard_id not in self._offline_since:
            if self._verified_at.get(shard_id, -1) >= since_ms:
                return True
            await self._verify_shard(shard_id)
        return False

    async def probe_shards(self) -> None:
        """Probe every connected shard, and mark it online or offline."""

        async def probe_shard(shard_id: int) -> None:
            if shard_id in self._offline_since:
                await self._verify_shard(shard_id)
            elif not await self._probe(shard_id, False):
                self._mark_unreachable(shard_id)

        await asyncio.gather(*map(probe_shard, self._connected_ids))

    async def write_heartbeat(self) -> None:
        """Store that the online shards are up now."""
        await self.compensate_downtime()
        now_ms = self._clock()
        await heartbeats.write_heartbeats(self._database, self.online_shards, now_ms)
        self.heartbeat_at = now_ms

    async def compensate_downtime(self) -> None:
        """Call before touching any game. It costs nothing unless there has been downtime."""
        if (
            self._clock()
            > max(self._schedule.next_check_at, self.heartbeat_at) + _STALL_THRESHOLD_MS
        ):
            for shard_id in self.online_shards.ids:
                self._uncompensated_since.setdefault(shard_id, self.heartbeat_at)
        while self._uncompensated_since:
            self._compensation = self._compensation or asyncio.create_task(self._run_compensation())
            await self._compensation

    def _verify_shard(self, shard_id: int) -> asyncio.Task[bool]:
        """Start or join a full probe. Presses that share one resume in the order that they came."""

        async def run_probe() -> bool:
            started_at = self._clock()
            try:
                is_reachable = await self._probe(shard_id, True)
            finally:
                del self._verifications[shard_id]
            if is_reachable:
                self._verified_at[shard_id] = started_at
                self._mark_online(shard_id)
            else:
                self._mark_unreachable(shard_id)
            return is_reachable

        if shard_id not in self._verifications:
            self._verifications[shard_id] = asyncio.create_task(run_probe())
        return self._verifications[shard_id]

    def _mark_unreachable(self, shard_id: int) -> None:
        if shard_id not in self._offline_since:
            logger.warning(
                "Shard %d cannot reach Discord. Its games' clocks are stopped.", shard_id
            )
        self._mark_offline(shard_id)

    def _mark_offline(self, shard_id: int) -> None:
        # An idle process writes no heartbeats, so an old one does not date the outage.
        since_ms = max(self.heartbeat_at, self._clock() - 2 * HEARTBEAT_INTERVAL_MS)
        self._offline_since.setdefault(shard_id, since_ms)

    def _mark_online(self, shard_id: int) -> None:
        if (since_ms := self._offline_since.pop(shard_id, None)) is not None:
            self._uncompensated_since.setdefault(shard_id, since_ms)

    async def _run_compensation(self) -> None:
        try:
            now_ms, unsettled_ids = self._clock(), []
            await self._committer.drain_writes()
            await dailies.ensure_secret_seed(self._database, now_ms // DAY_MS)
            for shard_id, since_ms in sorted(self._uncompensated_since.items()):
                shard = self._shards._replace(ids=(shard_id,))
                if since_ms == _BEFORE_PROCESS_START:
                    unsettled_ids += await heartbeats.list_unsettled_session_ids(
                        self._database, shard, now_ms
                    )
                self._committer.shift_clocks(
                    await heartbeats.compensate_downtime(self._database, shard, since_ms, now_ms)
                )
                del self._uncompensated_since[shard_id]
            self.heartbeat_at = now_ms
            self._feed.add_recovery(unsettled_ids)
            self._schedule.request_check(now_ms)
        finally:
            self._compensation = None
