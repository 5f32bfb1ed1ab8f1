"""Keeps the pauses of Python's cycle collector short.

A press leaves no reference cycles, so nearly everything is freed without the collector. A full
collection visits every open game, and is therefore kept for moments when nobody is playing.
"""

import gc
import sys
import time

_IDLE_SECONDS = 30
_NEVER = 2**30


def pause_collector() -> None:
    """Call before the imports, which leave no garbage but would start many collections."""
    gc.disable()


def tune_collector() -> None:
    """Call once everything permanent has been built. Only young objects are collected from here."""
    gc.freeze()
    gc.set_threshold(5000, 1, _NEVER)
    gc.enable()


class IdleCollector:
    """Runs the full collection that `tune_collector` has turned off."""

    def __init__(self) -> None:
        self._active_at = self._collected_at = time.monotonic()
        self._block_count = sys.getallocatedblocks()

    def record_activity(self) -> None:
        """Note that somebody is playing."""
        self._active_at = time.monotonic()

    async def collect_if_idle(self) -> None:
        """Collect if there has been play that has since paused, or memory use has doubled."""
        now = time.monotonic()
        has_paused = self._collected_at < self._active_at < now - _IDLE_SECONDS
        has_doubled = sys.getallocatedblocks() > 2 * self._block_count
        if gc.get_freeze_count() and (has_paused or has_doubled):
            gc.collect()
            self._collected_at, self._block_count = now, sys.getallocatedblocks()
