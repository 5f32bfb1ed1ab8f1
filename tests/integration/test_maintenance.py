"""Backups and restores, on SQLite and on PostgreSQL."""

import itertools
import os
import resource
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from bot.errors import ConfigurationError
from bot.models import User
from tests.support.database import (
    dump_tables,
)
from tests.support.interruption import run_interrupted
from tests.support.stored_games import (
    create_backup,
    restore_backup,
    store_games,
)


@pytest.fixture
async def backup(tmp_path, database_url, monkeypatch):
    """A backup whose games differ from those in `database_url`."""
    monkeypatch.chdir(tmp_path)
    await store_games(database_url)
    await store_games(f"sqlite:///{tmp_path / 'backup.db'}", User(103, "Cat"))
    return tmp_path / "backup.db"


@pytest.mark.parametrize("signal_number", [signal.SIGKILL, signal.SIGINT], ids=["kill", "ctrl-c"])
async def test_restore_interrupted_at_each_step_leaves_the_old_or_the_new_state(
    tmp_path, database_url, backup, signal_number
):
    old_state, new_state = await dump_tables(database_url), await dump_tables(backup)
    await create_backup(database_url, tmp_path / "old.db")
    for step_number in itertools.count(1):
        was_interrupted = await run_interrupted(
            step_number, signal_number, tmp_path, restore_backup, database_url, backup
        )
        state = await dump_tables(database_url)
        assert state in (old_state, new_state), step_number
        if not was_interrupted:
            break
        if state == new_state:
            await restore_backup(database_url, tmp_path / "old.db")
    assert (state, step_number > 10) == (new_state, True)
    assert not list(tmp_path.glob("*.restoring-*"))


async def test_restore_keeps_a_copy_of_what_it_replaces(tmp_path, database_url, backup):
    old_state = await dump_tables(database_url)
    await restore_backup(database_url, backup)
    (kept_file,) = tmp_path.glob("puzzlehall.db.replaced-*")
    assert await dump_tables(kept_file) == old_state


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
class TestSqliteFile:
    async def test_restore_on_a_full_disk_leaves_the_database(self, tmp_path, database_url, backup):
        with closing(sqlite3.connect(tmp_path / "puzzlehall.db")) as connection:
            connection.execute("CREATE TABLE padding AS SELECT zeroblob(2000000)")
        old_state, limits = (
            await dump_tables(database_url),
            resource.getrlimit(resource.RLIMIT_FSIZE),
        )
        for max_size in (50_000, 1_000_000):
            resource.setrlimit(resource.RLIMIT_FSIZE, (max_size, limits[1]))
            try:
                with pytest.raises(ConfigurationError):
                    await restore_backup(database_url, backup)
            finally:
                resource.setrlimit(resource.RLIMIT_FSIZE, limits)
            assert await dump_tables(database_url) == old_state

    async def test_restore_ignores_the_log_of_a_killed_bot(self, tmp_path, database_url, backup):
        wal_file = tmp_path / "puzzlehall.db-wal"
        with closing(sqlite3.connect(tmp_path / "puzzlehall.db")) as connection:
            connection.executescript("UPDATE seats SET display_name = 'from the log'")
            log_content = wal_file.read_bytes()
        wal_file.write_bytes(log_content)
        await restore_backup(database_url, backup)
        assert await dump_tables(database_url) == await dump_tables(backup)

    async def test_restore_replaces_a_damaged_file(self, tmp_path, database_url, backup):
        (tmp_path / "puzzlehall.db").write_bytes(b"damaged" * 1000)
        await restore_backup(database_url, backup)
        assert await dump_tables(database_url) == await dump_tables(backup)
        assert next(tmp_path.glob("*.replaced-*")).read_bytes() == b"damaged" * 1000

    @pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
    @pytest.mark.parametrize("file_exists", [True, False])
    async def test_restore_by_root_keeps_the_owner(
        self, tmp_path, database_url, backup, file_exists
    ):
        directory = tmp_path / "service"
        directory.mkdir()
        if file_exists:
            shutil.copy(tmp_path / "puzzlehall.db", directory / "games.db")
        os.chown(directory / "games.db" if file_exists else directory, 10001, 10001)
        await restore_backup(f"sqlite:///{directory / 'games.db'}", backup)
        assert {(each.stat().st_uid, each.stat().st_gid) for each in directory.iterdir()} == {
            (10001, 10001)
        }


async def test_backup_into_a_directory_with_url_syntax_is_complete(tmp_path, database_url, backup):
    target = tmp_path / "what?%41#" / "copy.db"
    target.parent.mkdir()
    await create_backup(database_url, target)
    copy = shutil.copy(target, tmp_path / "copy.db")
    assert await dump_tables(copy) == await dump_tables(database_url)
