"""Renders slow images off the event loop, and shares the threads fairly."""

import asyncio
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from weakref import WeakValueDictionary

from bot.models import Clock
from bot.token_bucket import TokenBuckets
from bot.ui.components import ImageAttachment
from engine.errors import ActionRejectedError
from engine.time_units import SECOND_MS

_RENDER_MS_PER_SECOND = 100
_RENDER_BURST_MS = 10 * SECOND_MS


class RenderQueue:
    """One thread for stills and one for animations, which take up to 30 times as long.

    Each server has at most one job queued for a thread, so servers take turns.
    """

    def __init__(self, clock: Clock) -> None:
        self._executors = {
            is_animated: ThreadPoolExecutor(1, "render") for is_animated in (False, True)
        }
        self._scope_locks: WeakValueDictionary[tuple[int, bool], asyncio.Lock] = (
            WeakValueDictionary()
        )
        self._budgets = TokenBuckets(_RENDER_MS_PER_SECOND, _RENDER_BURST_MS, clock)
        self._waiting_user_ids: set[int] = set()

    async def render_for_scope(self, scope_id: int, image: ImageAttachment) -> bytes:
        """Render an image that a game needs, such as its result. This is never refused."""
        return (await self._run_render(scope_id, image))[0]

    async def render_for_user(self, scope_id: int, user_id: int, image: ImageAttachment) -> bytes:
        """Render an image that `user_id` asked for, unless they have exceeded their budget."""
        with self._reserve_slot(user_id):
            content, cpu_ms = await self._run_render(scope_id, image)
        self._budgets.consume_tokens(user_id, cpu_ms)
        return content

    @contextmanager
    def _reserve_slot(self, user_id: int) -> Iterator[None]:
        if user_id in self._waiting_user_ids:
            raise ActionRejectedError("still_rendering")
        if not self._budgets.has_tokens(user_id):
            raise ActionRejectedError("too_many_pictures")
        self._waiting_user_ids.add(user_id)
        try:
            yield
        finally:
            self._waiting_user_ids.remove(user_id)

    async def _run_render(self, scope_id: int, image: ImageAttachment) -> tuple[bytes, float]:
        async with self._scope_locks.setdefault((scope_id, image.is_animated), asyncio.Lock()):
            return await asyncio.get_running_loop().run_in_executor(
                self._executors[image.is_animated], _render_timed, image
            )


def _render_timed(image: ImageAttachment) -> tuple[bytes, float]:
    started_at = time.thread_time()
    return image.render(), (time.thread_time() - started_at) * SECOND_MS
