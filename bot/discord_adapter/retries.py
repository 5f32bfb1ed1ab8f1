"""Exponential backoff for requests that may succeed later."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.errors import TransientRequestError
from engine.time_units import MINUTE_MS, SECOND_MS

ResultT = TypeVar("ResultT")

_FIRST_DELAY_MS = 100
_MAX_DELAY_MS = 8 * SECOND_MS
_RETRY_BUDGET_MS = 2 * MINUTE_MS


def get_retry_delay(failure_count: int, error: Exception) -> int:
    """Return the wait in ms after `failure_count` consecutive failures, the last with `error`."""
    backoff_ms = min(_FIRST_DELAY_MS << min(failure_count - 1, 10), _MAX_DELAY_MS)
    retry_after_ms = error.retry_after_ms if isinstance(error, TransientRequestError) else None
    return max(backoff_ms, retry_after_ms or 0)


async def retry_request(attempt: Callable[[], Awaitable[ResultT]]) -> ResultT:
    """Call `attempt` until it raises no `TransientRequestError`, for about two minutes."""
    failure_count = waited_ms = 0
    while True:
        try:
            return await attempt()
        except TransientRequestError as error:
            failure_count += 1
            delay_ms = get_retry_delay(failure_count, error)
            waited_ms += delay_ms
            if waited_ms > _RETRY_BUDGET_MS:
                raise
        await asyncio.sleep(delay_ms / SECOND_MS)
