"""Spreads work that falls due all at once over event loop iterations."""

import asyncio


class EventLoopThrottle:
    """Resume at most `batch_size` tasks per event loop iteration, to bound interaction latency."""

    def __init__(self, batch_size: int = 8) -> None:
        self._semaphore = asyncio.Semaphore(batch_size)

    async def wait_for_slot(self) -> None:
        """Return on an iteration that has resumed fewer than `batch_size` callers."""
        async with self._semaphore:
            await asyncio.sleep(0)
