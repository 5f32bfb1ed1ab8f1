"""Background tasks that a shutdown waits for."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress


class TaskSet:
    """Holds each task until it is done, because the event loop keeps only a weak reference."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_drained = False

    def spawn_task(self, coroutine: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """Run `coroutine` in the background."""
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        if self._is_drained:
            task.cancel()
        return task

    async def drain_tasks(self, timeout_seconds: float) -> None:
        """Wait for every task and those that they spawn. Cancel the rest, and any later one."""
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout_seconds):
                while self._tasks:
                    await asyncio.wait(self._tasks)
        self._is_drained = True
        for task in self._tasks:
            task.cancel()
