"""Counters, and the `/health` and `/metrics` endpoints that show them."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from enum import StrEnum

from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler

from bot.errors import ConfigurationError, DatabaseError
from bot.settings import Settings

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3)
_LAG_PROBE_SECONDS = 0.1


class InteractionOutcome(StrEnum):
    """The values of the public `outcome` label."""

    ANSWERED = "answered"
    REFUSED = "refused"
    BUSY = "busy"
    DROPPED = "dropped"
    UNDELIVERED = "undelivered"
    ERROR = "error"


class Metrics:
    """The Prometheus metrics. Their names are public."""

    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        counter = Counter(
            "puzzlehall_presses", "Commands, presses and forms", ["outcome"], registry=registry
        )
        self._counters = {outcome: counter.labels(outcome) for outcome in InteractionOutcome}
        self._latency = Histogram(
            "puzzlehall_press_seconds",
            "From arrival to answer",
            buckets=_BUCKETS,
            registry=registry,
        )
        self.loop_lag = Histogram(
            "puzzlehall_loop_lag_seconds",
            "How late the event loop wakes",
            buckets=_BUCKETS,
            registry=registry,
        )
        self.open_games = Gauge(
            "puzzlehall_open_games", "Games that have not ended", registry=registry
        )
        self.connected = Gauge(
            "puzzlehall_gateway_connected", "1 while every shard is connected", registry=registry
        )

    def record_interaction(self, outcome: InteractionOutcome, seconds: float | None = None) -> None:
        """Count one interaction, and its latency unless it was dropped."""
        self._counters[outcome].inc()
        if seconds is not None:
            self._latency.observe(seconds)


@asynccontextmanager
async def serve_endpoints(
    metrics: Metrics,
    settings: Settings,
    *,
    is_healthy: Callable[[], bool],
    is_connected: Callable[[], bool],
    count_open_games: Callable[[], Awaitable[int]],
) -> AsyncIterator[None]:
    """Serve `/health` and `/metrics` during the block, if `METRICS_PORT` is set."""
    if settings.metrics_port is None:
        yield
        return
    metrics.connected.set_function(is_connected)
    export_metrics = make_aiohttp_handler(metrics.registry)

    async def handle_health(_: web.Request) -> web.Response:
        return (
            web.Response(text="ok") if is_healthy() else web.Response(status=503, text="unhealthy")
        )

    async def handle_scrape(request: web.Request) -> web.StreamResponse:
        with suppress(DatabaseError):
            metrics.open_games.set(await count_open_games())
        return await export_metrics(request)

    application = web.Application()
    application.add_routes([web.get("/health", handle_health), web.get("/metrics", handle_scrape)])
    runner = web.AppRunner(application, access_log=None)
    await runner.setup()
    lag_task = asyncio.create_task(_measure_lag(metrics))
    try:
        try:
            await web.TCPSite(runner, settings.metrics_host, settings.metrics_port).start()
        except OSError as error:
            raise ConfigurationError(
                f"Cannot listen on METRICS_PORT {settings.metrics_port}: {error.strerror}."
            ) from None
        yield
    finally:
        lag_task.cancel()
        await runner.cleanup()


async def _measure_lag(metrics: Metrics) -> None:
    while True:
        started_at = time.perf_counter()
        await asyncio.sleep(_LAG_PROBE_SECONDS)
        metrics.loop_lag.observe(max(0, time.perf_counter() - started_at - _LAG_PROBE_SECONDS))
