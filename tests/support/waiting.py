import asyncio
import inspect


async def wait_until(condition, timeout_seconds=20):
    """Poll `condition`, which may be async, and return its first true result."""
    async with asyncio.timeout(timeout_seconds):
        while True:
            result = condition()
            if result := await result if inspect.isawaitable(result) else result:
                return result
            await asyncio.sleep(0.01)
