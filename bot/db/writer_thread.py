"""The one connection that writes, on a thread of its own.

An async driver crosses to its thread and back for every statement. Here a whole transaction
crosses once, which halves the cost of committing a single move.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

ResultT = TypeVar("ResultT")


class WriterThread:
    """Runs transactions in the order that they were submitted."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._executor = ThreadPoolExecutor(1, "database-writer")
        self._connection: Connection | None = None

    def submit_transaction(self, write: Callable[[Connection], ResultT]) -> asyncio.Future[ResultT]:
        """Commit `write`, which may be called twice and so must only execute statements."""
        return asyncio.get_running_loop().run_in_executor(
            self._executor, self._commit_writes, write
        )

    async def close(self) -> None:
        """Close the connection once every submitted transaction is done."""
        await asyncio.get_running_loop().run_in_executor(self._executor, self._close_connection)

    def _commit_writes(self, write: Callable[[Connection], ResultT]) -> ResultT:
        was_connected = self._connection is not None
        connection = self._connection = self._connection or self.engine.connect()
        is_committing = False
        try:
            result = write(connection)
            is_committing = True
            connection.commit()
        except BaseException as error:
            is_disconnected = isinstance(error, DBAPIError) and error.connection_invalidated
            if is_disconnected or is_committing:
                self._close_connection()
            else:
                connection.rollback()
            # Hosted servers close idle connections, which only a statement reveals.
            if is_disconnected and was_connected and not is_committing:
                return self._commit_writes(write)
            raise
        return result

    def _close_connection(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()
