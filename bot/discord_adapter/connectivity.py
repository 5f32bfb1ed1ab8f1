"""Checks that Discord is reachable, and calibrates the clock against it.

discord.py notices a silent gateway only after a minute, which is longer than a Pillars round.
This is the only module that uses its private keep-alive handler.
"""

import asyncio
import time
from contextlib import suppress

import discord

from bot.discord_adapter.clock import DiscordClock
from bot.discord_adapter.rest_client import RestClient
from bot.discord_adapter.retries import retry_request
from bot.errors import TransientRequestError
from engine.time_units import MINUTE_MS, SECOND_MS

_PROBE_TIMEOUT_SECONDS = 2
_POLL_SECONDS = 0.05
_MIN_HEARTBEAT_GAP_SECONDS = 1
"""The gateway accepts 120 frames a minute."""
_CALIBRATION_INTERVAL_MS = 10 * MINUTE_MS


class ConnectivityChecker:
    """Probes the gateway with an extra heartbeat, and REST with a request that changes nothing."""

    def __init__(
        self, client: discord.AutoShardedClient, rest: RestClient, clock: DiscordClock
    ) -> None:
        self._client = client
        self._rest = rest
        self._clock = clock
        self._calibrated_at = 0
        self._heartbeat_sent_at: dict[int, float] = {}

    async def set_clock(self) -> None:
        """Set the clock to Discord's time. Call this before any game is touched."""
        self._calibrated_at = await self._rest.fetch_server_time()
        self._clock.set_time(self._calibrated_at)

    async def probe_shard(self, shard_id: int, requires_rest: bool) -> bool:
        """Return whether Discord answers within 2 seconds. REST is skipped unless in doubt."""
        is_calibration_due = self._clock() - self._calibrated_at > _CALIBRATION_INTERVAL_MS
        try:
            async with asyncio.timeout(_PROBE_TIMEOUT_SECONDS), asyncio.TaskGroup() as probes:
                probes.create_task(self._wait_for_gateway_frame(shard_id))
                if requires_rest or is_calibration_due or self._rest.is_awaiting_response:
                    probes.create_task(retry_request(self._calibrate_clock))
        except* (TimeoutError, TransientRequestError):
            is_reachable = False
        else:
            is_reachable = True
        return is_reachable

    async def _calibrate_clock(self) -> None:
        started_at = time.monotonic()
        self._calibrated_at = await self._rest.fetch_server_time()
        round_trip_ms = round((time.monotonic() - started_at) * SECOND_MS)
        self._clock.apply_lower_bound(self._calibrated_at)
        self._clock.apply_upper_bound(self._calibrated_at + SECOND_MS + round_trip_ms)

    async def _wait_for_gateway_frame(self, shard_id: int) -> None:
        started_at = time.perf_counter()
        while True:
            # Looked up each time, because a reconnection replaces the socket.
            shard = self._client.get_shard(shard_id)
            if shard and (keep_alive := shard._parent.ws._keep_alive):
                if keep_alive._last_recv >= started_at:
                    return
                sent_at = self._heartbeat_sent_at.get(shard_id, 0)
                if time.perf_counter() - sent_at >= _MIN_HEARTBEAT_GAP_SECONDS:
                    self._heartbeat_sent_at[shard_id] = time.perf_counter()
                    with suppress(discord.ConnectionClosed, OSError):
                        await shard._parent.ws.send_heartbeat(keep_alive.beat())
            await asyncio.sleep(_POLL_SECONDS)
