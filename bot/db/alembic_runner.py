"""The steps of a migration that need Alembic, which a database at the head revision never loads."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, inspect, select

from bot.errors import ConfigurationError

SCRIPT_LOCATION = "migrations:."
_MIGRATION_LOCK_KEY = 0x70757A7A


def run_migrations(connection: Connection, file: Path | None, target_revision: str) -> None:
    """Upgrade in one transaction, after copying `file` if it holds an older revision."""
    if file is None:
        connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK_KEY)))
    revision = read_revision(connection)
    if file is not None:
        if revision not in {None, _load_scripts().get_current_head()}:
            copy = file.with_name(f"{file.name}.before-upgrade-from-{revision}")
            copy.write_bytes(b"")
            copy.chmod(0o600)
            connection.exec_driver_sql("VACUUM INTO ?", (str(copy),))
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        # Python's driver would otherwise commit each schema change on its own.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    config = _create_config()
    config.attributes["connection"] = connection
    command.upgrade(config, target_revision)
    connection.commit()


def read_revision(connection: Connection) -> str | None:
    """Return the revision, or None for an empty database. Refuse a foreign or a newer one."""
    # Tables first: if another process creates ours between the two reads, the revision shows it.
    table_names = set(inspect(connection).get_table_names()) - {"alembic_version"}
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is None and table_names:
        raise ConfigurationError(
            "This database belongs to another program. Give Puzzlehall its own."
        )
    if revision and revision not in {
        script.revision for script in _load_scripts().walk_revisions()
    }:
        raise ConfigurationError(
            f"This database was written by a newer Puzzlehall (format {revision}), and was left "
            "untouched. Upgrade Puzzlehall, or restore an older backup."
        )
    return revision


def _create_config() -> Config:
    config = Config()
    config.set_main_option("script_location", SCRIPT_LOCATION)
    return config


def _load_scripts() -> ScriptDirectory:
    return ScriptDirectory.from_config(_create_config())
