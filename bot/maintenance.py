"""A host's commands on the database: migrate, check, back up and restore."""

import glob
import os
import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.db import access, backup, migration_runner
from bot.db.database import Database
from bot.errors import ConfigurationError
from bot.settings import Settings


@asynccontextmanager
async def _open_database(database: Database) -> AsyncIterator[Database]:
    try:
        with (
            migration_runner.translate_database_errors(database),
            _translate_file_errors("use", Path(str(database))),
        ):
            yield database
    finally:
        await database.close()


def _create_database(settings: Settings) -> Database:
    return Database(settings.database_url.get_secret_value())


async def migrate_database(settings: Settings) -> str:
    """Create or upgrade the database. Return the line to print."""
    async with (
        _open_database(_create_database(settings)) as database,
        access.lock_for_serving(database),
    ):
        is_new = await migration_runner.fetch_revision(database) is None
        await migration_runner.migrate_database(database)
    return f"The database {database} {'was created' if is_new else 'is up to date'}."


async def check_database(settings: Settings) -> str:
    """Check, without changing it, that the database is usable. Return the line to print."""
    async with _open_database(_create_database(settings)) as database:
        if database.file and not access.check_file_access(database.file):
            return f"The database {database} will be created at the first start."
        if not await migration_runner.is_up_to_date(database):
            return f"The database {database} will be migrated at the next start."
        await migration_runner.check_integrity(database)
    return f"The database {database} is sound and writable."


async def back_up_database(settings: Settings, target: Path, *, overwrite: bool) -> str:
    """Copy the database to the SQLite file `target`. Return the line to print."""
    with _translate_file_errors("write", target):
        if target.is_dir():
            raise ConfigurationError(
                f"{target} is a folder. Name a file, such as {target / 'backup.db'}."
            )
        if target.exists() and not overwrite:
            raise ConfigurationError(
                f"{target} already exists. Choose another name, or add --force."
            )
    async with _open_database(_create_database(settings)) as database:
        if database.file and not database.file.exists():
            raise ConfigurationError(f"There is no database at {database} yet.")
        if database.file == target.resolve():
            raise ConfigurationError("That is the database itself. Choose another file.")
        await _write_backup(database, target)
    return f"Backed up {database} to {target}."


async def restore_database(settings: Settings, source: Path, *, overwrite: bool) -> str:
    """Load a backup, or any Puzzlehall SQLite file, into the configured database.

    The replacement is complete before one atomic step puts it in place, so an interruption at any
    moment leaves the old database or the new one.
    """
    with _translate_file_errors("read", source):
        if not source.is_file():
            raise ConfigurationError(f"There is no file at {source}.")
    async with (
        _open_database(_create_database(settings)) as database,
        access.lock_exclusively(database),
    ):
        if not overwrite:
            await migration_runner.migrate_database(database)
            if await backup.has_data(database):
                raise ConfigurationError(
                    f"The database {database} already holds games. Add --force to replace them."
                )
        live_file = database.file or Path("puzzlehall.db").resolve()
        kept_file = Path(f"{live_file}.replaced-{datetime.now(UTC):%Y%m%d-%H%M%S}")
        with (
            _translate_file_errors("write", live_file),
            _create_work_directory(database) as work_directory,
        ):
            replacement = await _build_replacement(source, work_directory / "restore.db")
            if database.file:
                await database.close()
                _swap_file(replacement, database.file, kept_file if overwrite else None)
            else:
                await _swap_contents(replacement, database, kept_file)
    note = f" What it held is in {kept_file}." if kept_file.exists() else ""
    return f"Restored {source} to {database}.{note}"


@contextmanager
def _create_work_directory(database: Database) -> Iterator[Path]:
    """Yield a directory that is beside a SQLite file, since only there is a rename atomic."""
    parent, prefix = None, "puzzlehall.restoring-"
    if database.file:
        parent, prefix = database.file.parent, f"{database.file.name}.restoring-"
        for leftover in parent.glob(f"{glob.escape(prefix)}*"):
            shutil.rmtree(leftover)
    with TemporaryDirectory(prefix=prefix, dir=parent, ignore_cleanup_errors=True) as directory:
        yield Path(directory)


async def _build_replacement(source: Path, replacement: Path) -> Path:
    """Copy `source` and migrate the copy, because the backup itself must stay as it is."""
    replacement.touch(mode=0o600)
    backup.copy_sqlite_file(source, replacement)
    async with _open_database(Database(replacement)) as copy:
        if await migration_runner.fetch_revision(copy) is None:
            raise ConfigurationError(f"{source} holds nothing of Puzzlehall's.")
        await migration_runner.migrate_database(copy)
    backup.merge_wal(replacement)
    return replacement


def _swap_file(replacement: Path, live_file: Path, kept_file: Path | None) -> None:
    # First, so that removing the log loses nothing. It must not meet the new file.
    backup.merge_wal(live_file)
    for suffix in access.SQLITE_SUFFIXES if kept_file else ():
        # Copied rather than read, because damage is the usual reason to restore.
        if (part := Path(f"{live_file}{suffix}")).exists() and part.stat().st_size:
            partial_file = replacement.with_name("kept")
            shutil.copy(part, partial_file)
            _move_durably(partial_file, Path(f"{kept_file}{suffix}"), owner_source=live_file)
    for suffix in access.SQLITE_SUFFIXES[1:]:
        Path(f"{live_file}{suffix}").unlink(missing_ok=True)
    shutil.copymode(live_file, replacement)
    _move_durably(replacement, live_file, owner_source=live_file)


def _move_durably(source: Path, target: Path, *, owner_source: Path) -> None:
    access.copy_owner(owner_source, source)
    with source.open("rb+") as file:
        os.fsync(file.fileno())
    source.replace(target)


async def _swap_contents(replacement: Path, database: Database, kept_file: Path) -> None:
    await migration_runner.migrate_database(database)
    if await backup.has_data(database):
        await _write_backup(database, kept_file)
    async with _open_database(Database(replacement)) as source:
        await backup.replace_contents(source, database)


async def _write_backup(database: Database, target: Path) -> None:
    """Write `target` atomically."""
    with (
        _translate_file_errors("write", target),
        TemporaryDirectory(dir=target.parent) as directory,
    ):
        partial_file = Path(directory, "backup.db")
        partial_file.touch(mode=0o600)
        await backup.write_backup(database, partial_file)
        partial_file.replace(target)


@contextmanager
def _translate_file_errors(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ConfigurationError(f"Cannot {verb} {path}: {error.strerror}.") from None
