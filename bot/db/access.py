"""File permissions and locks: who may use a database, and alongside whom."""

import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import func, select

from bot.db.database import Database
from bot.errors import ConfigurationError

SQLITE_SUFFIXES = ("", "-wal", "-shm")

_SERVING_LOCK_KEY = 0x70757A7B
"""A PostgreSQL advisory lock, shared by running bots and taken exclusively by a restore."""


@asynccontextmanager
async def lock_for_serving(database: Database) -> AsyncIterator[None]:
    """Keep a restore away, and from a SQLite file every other process too."""
    if database.file:
        with _lock_file(database.file):
            yield
    else:
        # On every connection, because the server may close any one of them.
        database.add_connection_hook(_prepare_serving_connection)
        yield


@asynccontextmanager
async def lock_exclusively(database: Database) -> AsyncIterator[None]:
    """Keep every other Puzzlehall process away. Close `database` afterwards to release it."""
    if database.file:
        with _lock_file(database.file):
            yield
        return
    async with database.open_connection() as connection:
        if not await connection.scalar(select(func.pg_try_advisory_lock(_SERVING_LOCK_KEY))):
            raise ConfigurationError(f"Puzzlehall is already running on {database}. Stop it first.")
        await connection.commit()
        yield


def check_file_access(file: Path) -> bool:
    """Return whether `file` exists. Raise `ConfigurationError` unless SQLite could write it.

    Checked before opening, because SQLite would give new side files the same read-only mode.
    """
    directory = next(parent for parent in file.parents if os.path.exists(parent))  # noqa: PTH110
    if not directory.is_dir() or not os.access(directory, os.R_OK | os.W_OK | os.X_OK):
        raise ConfigurationError(
            f"Cannot write the database {file}: {directory} is not a writable folder."
        )
    for part in (Path(f"{file}{suffix}") for suffix in SQLITE_SUFFIXES):
        if part.exists() and not os.access(part, os.R_OK | os.W_OK):
            raise ConfigurationError(f"Cannot write the database: this user may not write {part}.")
    return file.exists()


def copy_owner(source: Path, target: Path) -> None:
    """Give `target` the owner of `source`, so that root's commands lock no service user out."""
    expected, actual = source.stat(), target.stat()
    if (expected.st_uid, expected.st_gid) != (actual.st_uid, actual.st_gid):
        # Only root may give a file away, and anyone else can go on using it as it is.
        with suppress(PermissionError):
            os.chown(target, expected.st_uid, expected.st_gid)


@contextmanager
def _lock_file(file: Path) -> Iterator[None]:
    exists = check_file_access(file)
    lock = FileLock(f"{file}.lock", timeout=0)
    try:
        file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock.acquire()
        if not exists:
            # It holds names and live tokens. SQLite gives its side files the same mode.
            file.touch(mode=0o600)
            copy_owner(file.parent, file)
        copy_owner(file, Path(lock.lock_file))
    except Timeout:
        raise ConfigurationError(
            f"Puzzlehall is already running on {file}. Stop it first."
        ) from None
    except OSError as error:
        raise ConfigurationError(
            f"Cannot write {error.filename or file}: {error.strerror}."
        ) from None
    try:
        yield
    finally:
        lock.release()


def _prepare_serving_connection(connection: Any, _: object) -> None:  # noqa: ANN401
    cursor = connection.cursor()
    # First, so that it also bounds the wait for a restore that holds the lock.
    cursor.execute("SET statement_timeout = '10s'")
    cursor.execute(f"SELECT pg_advisory_lock_shared({_SERVING_LOCK_KEY})")
    connection.commit()
