"""Deletes what is no longer kept."""

from bot.db import dailies, servers, sessions, shares
from bot.db.database import Database
from bot.models import Clock, ShardSet
from bot.services.session_cache import SessionCache
from bot.services.share_service import SHARE_RETENTION_DAYS
from engine.time_units import DAY_MS

SERVER_RETENTION_DAYS = 30
"""How long a server's data outlives the bot's removal from it."""


class CleanupService:
    """Applies the retention periods of the privacy policy."""

    def __init__(
        self,
        database: Database,
        clock: Clock,
        cache: SessionCache,
        shards: ShardSet,
        keep_days: int,
    ) -> None:
        self._database = database
        self._clock = clock
        self._cache = cache
        self._shards = shards
        self._keep_days = keep_days

    async def run_cleanup(self) -> None:
        """Delete old attempts, shares, sessions, tokens and servers, also from SQLite's log."""
        now_ms = self._clock()
        await dailies.ensure_secret_seed(self._database, now_ms // DAY_MS)
        await shares.prune_shares(self._database, now_ms // DAY_MS - SHARE_RETENTION_DAYS + 1)
        await sessions.prune_sessions(self._database, now_ms - self._keep_days * DAY_MS, now_ms)
        if await servers.purge_servers(
            self._database, self._shards, now_ms - SERVER_RETENTION_DAYS * DAY_MS
        ):
            self._cache.evict_all()
        await self._database.truncate_wal()
