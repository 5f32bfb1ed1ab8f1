"""A sleep that can be cut short."""

from contextlib import suppress

import discord

from bot.models import Clock
from engine.time_units import SECOND_MS

_MIN_SLEEP_MS = 50
_WAKE_EVENT = "puzzlehall_wake"


class Alarm:
    """Built on `Client.wait_for`, whose timeout SimCord runs on simulated time."""

    def __init__(self, client: discord.Client, clock: Clock) -> None:
        self._client = client
        self._clock = clock
        self._wakes_at = 0

    async def sleep_until(self, due_at: int) -> None:
        """Return at `due_at`, or earlier if `request_wakeup` asks for that."""
        sleep_ms = max(due_at - self._clock(), _MIN_SLEEP_MS)
        self._wakes_at = self._clock() + sleep_ms
        with suppress(TimeoutError):
            await self._client.wait_for(_WAKE_EVENT, timeout=sleep_ms / SECOND_MS)
        self._wakes_at = 0
        # discord.py removes a listener that timed out only when its event is dispatched.
        self._client.dispatch(_WAKE_EVENT)

    def request_wakeup(self, due_at: int) -> None:
        """End the current sleep if it would last beyond `due_at`."""
        if due_at < self._wakes_at - _MIN_SLEEP_MS:
            self._wakes_at = 0
            self._client.dispatch(_WAKE_EVENT)
