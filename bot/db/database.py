"""Connections and transactions, on SQLite or PostgreSQL."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Executable, NullPool, Row, Table, create_engine, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError, OperationalError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.db.database_url import parse_database_url
from bot.db.writer_thread import WriterThread
from bot.errors import DatabaseError, DatabaseUnavailableError, WriteConflictError

ResultT = TypeVar("ResultT")
Insert = sqlite.Insert | postgresql.Insert

# An interaction must be answered in 3 seconds, so a failure is better than a long wait.
_SQLITE_OPTIONS: dict[str, object] = {"timeout": 1.5}
_POSTGRES_DEFAULTS = {
    "connect_timeout": 5,
    "tcp_user_timeout": 10_000,
    "client_encoding": "utf8",
    "fallback_application_name": "puzzlehall",
}
_RETRYABLE_SQLSTATES = {"40001", "40P01"}
"""A serialization failure and a deadlock."""


class Database:
    """A pool of readers and one writer, whose errors are all `DatabaseError`."""

    def __init__(self, address: str | Path) -> None:
        """`address` is a URL, or the path of a SQLite file."""
        target = address if isinstance(address, Path) else parse_database_url(address)
        self.file = target.resolve() if isinstance(target, Path) else None
        if isinstance(target, Path):
            self._name = str(self.file)
            url, options = URL.create("sqlite+aiosqlite", database=self._name), _SQLITE_OPTIONS
            writer_url = url.set(drivername="sqlite")
        else:
            self._name = f"{target.get('dbname', '')} on {target.get('host', 'localhost')}"
            url, options = URL.create("postgresql+psycopg"), _POSTGRES_DEFAULTS | target
            writer_url = url
        self.engine = create_async_engine(
            url,
            connect_args=options,
            hide_parameters=True,
            max_overflow=0,
            # Hosted servers close idle connections, which only a round trip reveals.
            pool_pre_ping=self.is_multi_process,
        )
        self.writer = WriterThread(
            create_engine(
                writer_url, connect_args=options, hide_parameters=True, poolclass=NullPool
            )
        )
        if self.file:
            self.add_connection_hook(_set_pragmas)

    def __str__(self) -> str:
        return self._name

    @property
    def is_multi_process(self) -> bool:
        """Whether other processes may be writing too."""
        return self.file is None

    def add_connection_hook(self, hook: Callable[[Any, object], None]) -> None:
        """Call `hook` with each new connection of the driver, for reading or for writing."""
        for engine in (self.engine.sync_engine, self.writer.engine):
            event.listen(engine, "connect", hook)

    @asynccontextmanager
    async def open_connection(self) -> AsyncIterator[AsyncConnection]:
        """Yield a pooled connection."""
        try:
            async with self.engine.connect() as connection:
                yield connection
        except (SQLAlchemyError, OSError) as error:
            raise _translate_error(error) from error

    async def run_transaction(self, write: Callable[[Connection], ResultT]) -> ResultT:
        """Commit `write` as one transaction. Writers queue here, not in SQLite's busy loop."""
        try:
            return await self.writer.submit_transaction(write)
        except (SQLAlchemyError, OSError) as error:
            raise _translate_error(error) from error

    async def execute_all(self, *statements: Executable) -> int:
        """Commit `statements` as one transaction, and return the number of rows changed."""
        return await self.run_transaction(
            lambda connection: sum(
                connection.execute(statement).rowcount for statement in statements
            )
        )

    async def fetch_all(
        self, query: Executable, **values: object
    ) -> Sequence[Row[*tuple[Any, ...]]]:
        """Return every row of `query`, with `values` bound."""
        async with self.open_connection() as connection:
            return (await connection.execute(query, values)).all()

    async def fetch_scalars(self, query: Executable, **values: object) -> list[Any]:
        """Return the first column of every row."""
        return [row[0] for row in await self.fetch_all(query, **values)]

    async def fetch_scalar(self, query: Executable, **values: object) -> Any:  # noqa: ANN401
        """Return the first column of the first row, or None."""
        return next(iter(await self.fetch_scalars(query, **values)), None)

    def build_insert(self, table: Table) -> Insert:
        """Return an insert that supports `ON CONFLICT`."""
        return sqlite.insert(table) if self.file else postgresql.insert(table)

    def build_upsert(self, table: Table, *column_names: str) -> Insert:
        """Return an insert that overwrites `column_names`, or all, in a row with the same key."""
        insert = self.build_insert(table)
        names = column_names or [column.name for column in table.c if not column.primary_key]
        return insert.on_conflict_do_update(
            index_elements=list(table.primary_key),
            set_={name: insert.excluded[name] for name in names},
        )

    async def truncate_wal(self) -> None:
        """Empty SQLite's write-ahead log, which keeps deleted rows. A reader can prevent it."""
        if self.file:
            await self.run_transaction(
                lambda connection: connection.exec_driver_sql(
                    "PRAGMA wal_checkpoint(TRUNCATE)"
                ).all()
            )

    async def close(self) -> None:
        """Close every connection."""
        await self.writer.close()
        await self.engine.dispose()


def _set_pragmas(connection: Any, _: object) -> None:  # noqa: ANN401
    connection.execute("PRAGMA synchronous = FULL")
    # What a user deletes must not remain in free pages.
    connection.execute("PRAGMA secure_delete = ON")


def _translate_error(error: Exception) -> DatabaseError:
    driver_error = getattr(error, "orig", None) or error
    description = str(driver_error).partition("\n")[0] or type(error).__name__
    sqlstate = getattr(driver_error, "sqlstate", None)
    if isinstance(error, IntegrityError) or sqlstate in _RETRYABLE_SQLSTATES:
        return WriteConflictError(description)
    is_disconnected = isinstance(error, DBAPIError) and error.connection_invalidated
    if is_disconnected or isinstance(error, OperationalError | OSError):
        return DatabaseUnavailableError(description)
    return DatabaseError(description)
