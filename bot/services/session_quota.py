"""The limits on open games, and on the bytes that one user's new boards add to the database."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.db import sessions
from bot.db.database import Database
from bot.models import Clock
from bot.token_bucket import TokenBuckets
from engine.errors import ActionRejectedError

MAX_OPEN_FOR_USER = 25
MAX_OPEN_FOR_SERVER = 2000
BOARD_BYTES_PER_ACTION = 20
BOARD_BURST_SECONDS = 5000


class _OpenGameLimit:
    """Keeps an upper bound on each count, and queries the database only at the limit."""

    def __init__(
        self,
        fetch_count: Callable[[int], Awaitable[int]],
        limit: int,
        create_error: Callable[[], Exception],
        *,
        is_cached: bool,
    ) -> None:
        self._fetch_count = fetch_count
        self._limit = limit
        self._create_error = create_error
        self._is_cached = is_cached
        self._upper_bounds: LRUCache[int, int] = LRUCache(50_000)
        self._uncommitted_counts: Counter[int] = Counter()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def reserve_slot(self, key: int) -> AsyncIterator[None]:
        async with self._locks.setdefault(key, asyncio.Lock()):
            count = self._upper_bounds.get(key, self._limit)
            if count >= self._limit:
                # Read before the query, so that a game committed during it is not missed.
                count = self._uncommitted_counts[key] + await self._fetch_count(key)
            if count >= self._limit:
                raise self._create_error()
            if self._is_cached:
                self._upper_bounds[key] = count + 1
            self._uncommitted_counts[key] += 1
        try:
            yield
        finally:
            self._uncommitted_counts[key] -= 1
            if not self._uncommitted_counts[key]:
                del self._uncommitted_counts[key]


class SessionQuota:
    """A reservation is a context that must last until the session or the seat is committed."""

    def __init__(self, database: Database, clock: Clock, actions_per_second: float) -> None:
        # A user can open games through other processes too, but a server has only one.
        self._user_limit = _OpenGameLimit(
            partial(sessions.count_open_for_user, database),
            MAX_OPEN_FOR_USER,
            lambda: ActionRejectedError("too_many_mine", limit=MAX_OPEN_FOR_USER),
            is_cached=not database.is_multi_process,
        )
        self._server_limit = _OpenGameLimit(
            partial(sessions.count_open_for_scope, database),
            MAX_OPEN_FOR_SERVER,
            lambda: ActionRejectedError("too_many_here", limit=MAX_OPEN_FOR_SERVER),
            is_cached=True,
        )
        bytes_per_second = BOARD_BYTES_PER_ACTION * actions_per_second
        self._board_budgets = TokenBuckets(
            bytes_per_second, bytes_per_second * BOARD_BURST_SECONDS, clock
        )

    @asynccontextmanager
    async def reserve_seat(self, user_id: int) -> AsyncIterator[None]:
        """Count one more open game for `user_id`, or raise `ActionRejectedError`."""
        async with self._user_limit.reserve_slot(user_id):
            yield

    @asynccontextmanager
    async def reserve_game(self, user_id: int, scope_id: int) -> AsyncIterator[None]:
        """Count one more open game for `user_id` and `scope_id`, or raise `ActionRejectedError`."""
        async with self.reserve_seat(user_id), self._server_limit.reserve_slot(scope_id):
            yield

    def check_board_budget(self, user_id: int) -> None:
        """Raise `ActionRejectedError` if the recent boards of `user_id` are too large in total."""
        if not self._board_budgets.has_tokens(user_id):
            raise ActionRejectedError("too_many_deals")

    def consume_board_budget(self, user_id: int, byte_count: int) -> None:
        """Charge `user_id` for a board that they have dealt."""
        self._board_budgets.consume_tokens(user_id, byte_count)
