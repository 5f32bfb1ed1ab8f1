"""Upgrades a database to this release, in one transaction and after copying a SQLite file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from bot.db.database import Database
from bot.db.score_writer import LOCK_STANDINGS
from bot.errors import ConfigurationError, DatabaseError

HEAD_REVISION = "0006"
"""The newest script in `migrations`."""


@contextmanager
def translate_database_errors(database: Database) -> Iterator[None]:
    """Turn a `DatabaseError` into a `ConfigurationError` that names `database`."""
    try:
        yield
    except DatabaseError as error:
        raise ConfigurationError(f"Cannot use the database {database}: {error}") from None


async def fetch_revision(database: Database) -> str | None:
    """Return the database's revision, or None if it is empty. Refuse a foreign or newer one."""
    with translate_database_errors(database):
        async with database.open_connection() as connection:
            return await connection.run_sync(_read_revision)


async def is_up_to_date(database: Database) -> bool:
    """Return whether `database` needs no migration."""
    return await fetch_revision(database) == HEAD_REVISION


async def check_integrity(database: Database) -> None:
    """Raise unless `database` passes SQLite's quick check and accepts a write."""
    if (
        database.file
        and (report := await database.fetch_scalar(text("PRAGMA quick_check"))) != "ok"
    ):
        raise ConfigurationError(
            f"The database {database} is damaged. Restore a backup. ({report})"
        )
    await check_writable(database)


async def check_writable(database: Database) -> None:
    """Raise `DatabaseError` unless a write commits."""
    await database.execute_all(LOCK_STANDINGS)


async def migrate_database(database: Database, target_revision: str = "head") -> None:
    """Create or upgrade `database`."""
    with translate_database_errors(database):
        async with database.open_connection() as connection:
            await connection.run_sync(_run_migrations, database.file, target_revision)


def _is_at_head(connection: Connection) -> bool:
    has_revision = inspect(connection).has_table("alembic_version")
    return (
        has_revision
        and connection.scalar(text("SELECT version_num FROM alembic_version")) == HEAD_REVISION
    )


def _read_revision(connection: Connection) -> str | None:
    if _is_at_head(connection):
        return HEAD_REVISION
    from bot.db.alembic_runner import read_revision

    return read_revision(connection)


def _run_migrations(connection: Connection, file: Path | None, target_revision: str) -> None:
    if _is_at_head(connection):
        if file is not None:
            # A restored backup is in another mode.
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        return
    from bot.db.alembic_runner import run_migrations

    run_migrations(connection, file, target_revision)
