"""Real databases, and the services on them without Discord."""

import uuid
from contextlib import asynccontextmanager

import psycopg
from sqlalchemy import select, text

from bot.db.database import Database
from bot.db.migration_runner import migrate_database
from bot.db.tables import metadata
from bot.services.container import Services
from bot.settings import Settings
from engine.time_units import DAY_MS

START_MS = 20_000 * DAY_MS


class FakeClock:
    def __init__(self, now_ms=START_MS):
        self.now_ms = now_ms

    def __call__(self):
        return self.now_ms


class StandaloneServices(Services):
    """Services on a clock that the test moves, with a Discord that is always reachable."""

    def __init__(self, database, clock, **settings):
        async def probe_shard(shard_id, requires_rest):
            return True

        super().__init__(
            database, clock, Settings(_env_file=None, **settings), probe_shard, lambda _: None
        )
        self.database, self.clock = database, clock


@asynccontextmanager
async def create_postgres_database(server_url):
    """Yield the URL of an empty database, and drop it afterwards."""
    name = f"test_{uuid.uuid4().hex}"
    async with await psycopg.AsyncConnection.connect(server_url, autocommit=True) as connection:
        await connection.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{server_url.rsplit('/', 1)[0]}/{name}"
        finally:
            await connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@asynccontextmanager
async def open_database(url):
    database = Database(url)
    try:
        yield database
    finally:
        await database.close()


@asynccontextmanager
async def open_services(url, clock=None, **settings):
    async with open_database(url) as database:
        await migrate_database(database)
        yield StandaloneServices(database, clock or FakeClock(), **settings)


async def run_sql(url, statement):
    def execute_statement(connection):
        result = connection.execute(text(statement))
        return [tuple(row) for row in result] if result.returns_rows else None

    async with open_database(url) as database:
        return await database.run_transaction(execute_statement)


async def dump_tables(url):
    async with open_database(url) as database:
        return {
            table.name: sorted(map(repr, await database.fetch_all(select(table))))
            for table in metadata.sorted_tables
        }
