"""What every part of the benchmark is given."""

import gc
import os
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.bot_process import BotProcess
from tests.support.database import create_postgres_database
from tests.support.fake_discord_server import FakeDiscordServer


class BenchmarkRunner:
    def __init__(self, is_quick, baseline_directory, postgres_url):
        self.is_quick, self._baseline_directory, self._postgres_url = (
            is_quick,
            baseline_directory,
            postgres_url,
        )

    @property
    def has_baseline(self):
        return self._baseline_directory is not None

    def choose_size(self, full_size, quick_size):
        return quick_size if self.is_quick else full_size

    @asynccontextmanager
    async def start_process(self, entry_point="bot.cli:app", *, is_baseline=False):
        """Yield a new process on a new database, which for SQLite is on the project's own disk."""
        async with AsyncExitStack() as stack:
            directory = Path(stack.enter_context(TemporaryDirectory(prefix=".bench-", dir=".")))
            process = BotProcess(
                await stack.enter_async_context(FakeDiscordServer()),
                directory.resolve(),
                entry_point,
            )
            if is_baseline:
                process.environment["PYTHONPATH"] = (
                    f"{self._baseline_directory}{os.pathsep}{Path.cwd()}"
                )
            if self._postgres_url:
                process.environment["DATABASE_URL"] = await stack.enter_async_context(
                    create_postgres_database(self._postgres_url)
                )
            yield await stack.enter_async_context(process.keep_running())
            assert "ERROR" not in process.log, process.log
        gc.collect()

    def print_table(self, title, headings, rows):
        lines = [f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows)]
        print(f"### {title}\n", *lines, "", sep="\n", flush=True)
