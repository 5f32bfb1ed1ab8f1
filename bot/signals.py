"""Stopping on SIGINT or SIGTERM."""

import asyncio
import signal


def listen_for_stop_signals() -> asyncio.Event:
    """Return an event that either signal sets.

    Both handlers are set explicitly, because a shell's background job starts with SIGINT ignored.
    """
    loop, stop_requested = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop_requested.set))
    return stop_requested
