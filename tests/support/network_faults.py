"""An unreliable network between the bot and the loopback Discord."""

import asyncio
from collections import Counter

from tests.support.fake_discord_server import (
    build_rate_limit_response,
    build_response,
    reset_connection,
)


class NetworkFaults:
    """Delays each round trip by 50 to 400 ms, which reorders requests, and fails some of them."""

    def __init__(self, discord, rng, failure_rate=0.15):
        self._discord, self._rng, self._failure_rate = discord, rng, failure_rate
        self.counts = Counter()

    def __enter__(self):
        self._discord.before_request = self._disturb_request
        self._discord.after_request = self._disturb_response
        self._discord.delay_event = self._delay_packet
        self._gateway_task = asyncio.create_task(self._reset_gateway_periodically())
        return self

    def __exit__(self, *_):
        self._discord.before_request = self._discord.after_request = self._discord.delay_event = (
            None
        )
        self._gateway_task.cancel()

    async def _delay_packet(self):
        await asyncio.sleep(self._rng.uniform(0.025, 0.2))

    async def _disturb_request(self, request):
        await self._delay_packet()
        return self._choose_failure(request, "before", ["reset", 429, 500, 503])

    async def _disturb_response(self, request, response):
        followup = self._discord.get_created_followup(request)
        await self._delay_packet()
        failure = self._choose_failure(request, "after", ["reset", 502])
        if failure is not None and followup:
            followup.is_orphan = True
        return failure

    def _choose_failure(self, request, moment, kinds):
        if self._rng.random() >= self._failure_rate / 2:
            return None
        kind = self._rng.choice(kinds)
        self.counts[f"{kind} {moment} applying"] += 1
        if kind == "reset":
            return reset_connection(request)
        return (
            build_rate_limit_response(self._rng.choice([1, 2]))
            if kind == 429
            else build_response({}, kind)
        )

    async def _reset_gateway_periodically(self):
        while True:
            await asyncio.sleep(self._rng.uniform(8, 16))
            self.counts["gateway reconnect"] += 1
            await self._discord.sockets[0].send_json({"op": 7, "d": None})
