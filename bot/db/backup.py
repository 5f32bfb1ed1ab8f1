"""Copies between databases. A backup is always a SQLite file."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import delete, func, select

from bot.db import migration_runner
from bot.db.database import Database
from bot.db.tables import match_results, metadata, score_events, servers, sessions
from bot.errors import ConfigurationError

_PARTITION_SIZE = 2000


async def has_data(database: Database) -> bool:
    """Return whether `database` holds anything that a restore would destroy."""
    tables = (sessions, match_results, servers)
    return any([await database.fetch_all(select(table).limit(1)) for table in tables])


def copy_sqlite_file(source: Path, target: Path) -> None:
    """Copy a consistent snapshot of `source`, even while it is being written, and verify it."""
    try:
        with (
            closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as reader,
            closing(sqlite3.connect(target)) as writer,
        ):
            reader.backup(writer)
            writer.execute("PRAGMA journal_mode = DELETE")
            (report,) = writer.execute("PRAGMA integrity_check").fetchone()
    except sqlite3.Error as error:
        raise ConfigurationError(f"Cannot copy {source}: {error}.") from None
    if report != "ok":
        raise ConfigurationError(f"{source} is damaged: {report}")


def merge_wal(file: Path) -> None:
    """Move the write-ahead log of `file` into it, unless the file is too damaged to open."""
    try:
        with closing(sqlite3.connect(file)) as connection:
            (is_blocked, *_) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF in {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}:
            return
        raise ConfigurationError(f"Cannot use the database {file}: {error}.") from None
    if is_blocked:
        raise ConfigurationError(f"Another program has {file} open. Close it first.")


async def write_backup(database: Database, target: Path) -> None:
    """Write a consistent snapshot of either kind of database to the empty file `target`."""
    if database.file is not None:
        copy_sqlite_file(database.file, target)
        return
    if not await migration_runner.is_up_to_date(database):
        raise ConfigurationError("Run `puzzlehall migrate` first, or back up with pg_dump.")
    backup = Database(target)
    try:
        await migration_runner.migrate_database(backup)
        await replace_contents(database, backup)
    finally:
        await backup.close()
    merge_wal(target)


async def replace_contents(source: Database, target: Database) -> None:
    """Make `target` hold exactly what `source` holds, in one transaction on each."""
    with migration_runner.translate_database_errors(target):
        async with source.open_connection() as reader, target.open_connection() as writer:
            if source.is_multi_process:
                await reader.execution_options(isolation_level="REPEATABLE READ")
            for table in metadata.sorted_tables:
                await writer.execute(delete(table))
                # RETURNING makes it a multi-row insert. psycopg's `executemany` can fail an
                # assertion when Ctrl+C cancels it.
                insert = table.insert().returning(*table.primary_key)
                rows = (await reader.stream(select(table))).mappings()
                async for partition in rows.partitions(_PARTITION_SIZE):
                    await writer.execute(insert, [dict(row) for row in partition])
            if target.is_multi_process:
                sequence = func.pg_get_serial_sequence(score_events.name, "id")
                # Never lowered, because a rollback would not restore it.
                highest_id = func.greatest(func.max(score_events.c.id), func.nextval(sequence))
                await writer.execute(select(func.setval(sequence, highest_id)))
            await writer.commit()
