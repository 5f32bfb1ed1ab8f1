"""What servers and users have chosen, cached because every interaction needs it."""

from collections.abc import Collection
from functools import partial

from async_lru import alru_cache

from bot.db import servers, users
from bot.db.database import Database
from bot.models import Clock, ServerSettings, ServerUpdate, ShardSet
from engine.registry import GAMES

_CACHE_SIZE = 50_000
_CACHE_TTL_SECONDS = 300
"""Another process may have changed a value in the meantime."""


class SettingsService:
    """Concurrent callers share one read, so presses stay in the order that they came."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        create_cache = partial(alru_cache, maxsize=_CACHE_SIZE, ttl=_CACHE_TTL_SECONDS)
        self._fetch_settings = create_cache()(partial(servers.fetch_settings, database))
        self._fetch_view_mode = create_cache()(partial(users.fetch_view_mode, database))

    async def get_server_settings(self, server_id: int) -> ServerSettings:
        """Return the settings of `server_id`."""
        return await self._fetch_settings(server_id)

    async def update_server(self, server_id: int, values: ServerUpdate) -> None:
        """Change some of a server's settings."""
        await servers.update_server(self._database, server_id, values)
        self._fetch_settings.cache_invalidate(server_id)

    async def record_membership(self, server_id: int, *, is_member: bool) -> None:
        """Record that the bot has just joined or left a server."""
        removed_at = None if is_member else self._clock()
        await servers.record_membership(self._database, [server_id], removed_at=removed_at)

    async def reconcile_membership(self, shards: ShardSet, server_ids: Collection[int]) -> None:
        """Record that, within `shards`, the bot is a member of exactly `server_ids`."""
        await servers.reconcile_membership(self._database, shards, server_ids, self._clock())

    async def get_view_mode(self, user_id: int, game_name: str) -> str:
        """Return how a user has chosen to see a game, or "" for its default."""
        return await self._fetch_view_mode(user_id, game_name)

    async def set_view_mode(self, user_id: int, game_name: str, view_mode: str) -> None:
        """Store how a user has chosen to see a game."""
        await users.set_view_mode(self._database, user_id, game_name, view_mode)
        self._fetch_view_mode.cache_invalidate(user_id, game_name)

    def invalidate_user(self, user_id: int) -> None:
        """Drop the cached preferences of an erased user."""
        for game_name in GAMES:
            self._fetch_view_mode.cache_invalidate(user_id, game_name)
