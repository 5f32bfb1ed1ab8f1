"""The real program, as a process of its own that talks to the fake Discord server."""

import asyncio
import os
import socket
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

from tests.support import database
from tests.support.fake_discord_server import TOKEN
from tests.support.waiting import wait_until

_REPOSITORY = Path(__file__).parents[2]
_WITHOUT_ROOT_ACCESS = ("setpriv", "--bounding-set=-dac_override,-dac_read_search")


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class BotProcess:
    def __init__(self, discord, directory, entry_point="bot.cli:app", **environment):
        self.discord, self.directory, self.entry_point = discord, directory, entry_point
        self.environment = {
            "DISCORD_TOKEN": TOKEN,
            "DATABASE_URL": f"sqlite:///{directory / 'puzzlehall.db'}",
            "ACTIONS_PER_SECOND": "100000",
        } | environment
        self.child, self.obeys_permissions = None, False
        self._log_file = directory / f"{id(self)}.log"

    @property
    def log(self):
        return self._log_file.read_text()

    async def spawn_child(self, *arguments):
        inherited = {
            name: os.environ[name] for name in ("PATH", "HOME", "SYSTEMROOT") if name in os.environ
        }
        overrides = {name: value for name, value in self.environment.items() if value is not None}
        with self._log_file.open("w") as log:
            self.child = await asyncio.create_subprocess_exec(
                *(_WITHOUT_ROOT_ACCESS if self.obeys_permissions and os.geteuid() == 0 else ()),
                *(
                    sys.executable,
                    "-m",
                    "tests.support.launcher",
                    self.discord.url,
                    self.entry_point,
                ),
                *map(str, arguments),
                env=inherited | {"PYTHONPATH": str(_REPOSITORY)} | overrides,
                cwd=self.directory,
                stdout=log,
                stderr=log,
            )

    async def run_cli(self, *arguments):
        """Run a command to its end. Return the exit code and all that was printed."""
        await self.spawn_child(*arguments)
        return await self.child.wait(), self.log

    async def start(self):
        counts = self.discord.request_counts
        identify_count = counts["identify"]
        await self.spawn_child("run")
        await wait_until(
            lambda: counts["identify"] > identify_count or self.child.returncode is not None, 60
        )
        assert self.child.returncode is None, self.log

    async def kill(self):
        if self.child and self.child.returncode is None:
            self.child.kill()
            await self.child.wait()

    @asynccontextmanager
    async def keep_running(self):
        try:
            await self.start()
            yield self
        finally:
            await self.kill()

    async def run_sql(self, statement):
        return await database.run_sql(self.environment["DATABASE_URL"], statement)

    def get_cpu_seconds(self):
        """Return the CPU time of all the process's threads, from Linux's clock for it."""
        return time.clock_gettime(~self.child.pid << 3 | 2)

    def get_resident_bytes(self):
        page_count = int(Path(f"/proc/{self.child.pid}/statm").read_text().split()[1])
        return page_count * os.sysconf("SC_PAGE_SIZE")
