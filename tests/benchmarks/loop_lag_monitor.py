"""The real program, with a timer that records how long anything blocks its event loop."""

import asyncio
import mmap
import time
from pathlib import Path

import discord

ENTRY_POINT = "tests.benchmarks.loop_lag_monitor:run_monitored_bot"

_PROBE_INTERVAL_SECONDS = 0.004


class LoopLagMonitor:
    """One number that the program and the benchmark share through a file."""

    def __init__(self, directory):
        with (directory / "lag").open("a+b") as file:
            file.truncate(8)
            self._seconds = memoryview(mmap.mmap(file.fileno(), 8)).cast("d")

    def record_lag(self, seconds):
        self._seconds[0] = max(self._seconds[0], seconds)

    def take_worst_ms(self):
        """Return the worst lag since the last call."""
        worst_seconds, self._seconds[0] = self._seconds[0], 0
        return 1000 * worst_seconds


def run_monitored_bot():
    from bot import cli

    monitor, log_in = LoopLagMonitor(Path()), discord.Client.login

    def probe_loop(due_at):
        now = time.perf_counter()
        monitor.record_lag(now - due_at)
        asyncio.get_running_loop().call_later(
            _PROBE_INTERVAL_SECONDS, probe_loop, now + _PROBE_INTERVAL_SECONDS
        )

    async def start_probe_and_log_in(client, token):
        probe_loop(time.perf_counter())
        await log_in(client, token)

    discord.Client.login = start_probe_and_log_in
    cli.app()
