import asyncio
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import event

from bot.db import alembic_runner, migration_runner
from bot.db.tables import metadata
from bot.errors import ConfigurationError
from bot.models import Period
from engine.registry import GAMES
from tests.support.database import (
    open_database,
    open_services,
    run_sql,
)
from tests.support.stored_games import (
    ANN,
    win_pillars,
)


async def test_migrate_builds_exactly_the_declared_tables(services):
    async with services.database.open_connection() as connection:
        assert (
            await connection.run_sync(
                lambda c: compare_metadata(MigrationContext.configure(c), metadata)
            )
            == []
        )


async def test_new_database_is_at_the_declared_head_revision(services):
    assert await migration_runner.is_up_to_date(services.database)


@pytest.mark.parametrize("fails", [False, True])
async def test_migrate_copies_sqlite_first_and_is_atomic(tmp_path, repository, monkeypatch, fails):
    file = tmp_path / "games.db"
    async with open_services(file) as services:
        database = services.database
        await win_pillars(services, ANN)
        (head,) = (await run_sql(f"sqlite:///{file}", "SELECT * FROM alembic_version"))[0]
        scripts = shutil.copytree(repository / "migrations", tmp_path / "scripts")
        (scripts / "versions" / "next.py").write_text(
            f"from alembic import op\nrevision, down_revision = 'next', '{head}'\n"
            f"def upgrade():\n op.execute('DROP TABLE match_results')\n"
            f" op.execute('{'nonsense' if fails else 'SELECT 1'}')"
        )
        monkeypatch.setattr(alembic_runner, "SCRIPT_LOCATION", str(scripts))
        monkeypatch.setattr(migration_runner, "HEAD_REVISION", "next")
        if fails:
            with pytest.raises(ConfigurationError):
                await migration_runner.migrate_database(database)
        else:
            await migration_runner.migrate_database(database)
        assert await migration_runner.is_up_to_date(database) != fails
    for kept in [f"{file}.before-upgrade-from-{head}"] + [file] * fails:
        with closing(sqlite3.connect(kept)) as connection:
            assert connection.execute("SELECT count(*) FROM match_results").fetchall() == [(1,)]


async def test_migrate_refuses_the_database_of_another_program(database_url):
    await run_sql(database_url, "CREATE TABLE recipes (name TEXT)")
    async with open_database(database_url) as database:
        with pytest.raises(ConfigurationError, match="another program"):
            await migration_runner.migrate_database(database)


async def test_migrate_check_accepts_tables_that_another_process_is_creating(postgres_url):
    async def migrate():
        async with open_database(postgres_url) as other:
            await migration_runner.migrate_database(other)

    def migrate_meanwhile(*_):
        with ThreadPoolExecutor() as thread:
            thread.submit(asyncio.run, migrate()).result()

    async with open_database(postgres_url) as database:
        event.listen(
            database.engine.sync_engine, "after_cursor_execute", migrate_meanwhile, once=True
        )
        assert await migration_runner.is_up_to_date(database)


async def test_migrated_standings_keep_their_order_and_mark_provisional_ratings(database_url):
    async with open_database(database_url) as database:
        await migration_runner.migrate_database(database, "0004")
    # Users 1 to 4 have raced together, and 5 and 6 only each other.
    for user_id in range(1, 7):
        value = 1500 + user_id
        await run_sql(database_url, f"INSERT INTO display_names VALUES (9, {user_id}, '{user_id}')")
        await run_sql(
            database_url,
            "INSERT INTO score_events"
            " (session_id, user_id, scope_id, ladder_key, value, recorded_at, streak_cutoff_at)"
            f" VALUES ({user_id // 5}, {user_id}, 9, 'link:rating', {value}, 0, 0)",
        )
        for key in ("link:rating", "link:points", "link:time:classic", "daily:link"):
            await run_sql(
                database_url,
                f"INSERT INTO standings VALUES (9, '{key}', 'all', {user_id}, 1, {value}, {value},"
                f" 1, 1, {value}, 0, NULL)",
            )
    orders = {}
    async with open_services(database_url) as services:
        for spec in GAMES["link"].leaderboards:
            if entries := (await services.leaderboards.get_page(spec, 9, Period.ALL)).entries:
                orders[spec.kind] = "".join(
                    entry.name + "?" * entry.is_provisional for entry in entries
                )
    assert orders == {
        "points": "654321",
        "time": "123456",
        "rating": "43216?5?",
        "daily": "123456",
        "daily_streak": "123456",
    }
