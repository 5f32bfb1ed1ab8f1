"""Group commit: write sets that arrive during a commit share the next one."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import assert_never

from sqlalchemy import BigInteger, Connection, Executable, bindparam, delete, update

from bot.db import tables, users
from bot.db.database import Database
from bot.db.score_writer import LOCK_STANDINGS, ScoreWriter
from bot.db.write_set import Commit, WriteKind, WriteSet
from bot.errors import DatabaseUnavailableError
from bot.models import ScoreChangesByUser

_MAX_BATCH_SIZE = 256

_QueuedWrite = tuple[WriteSet, Commit]


class BatchWriter:
    """Commits write sets in the order that they were queued."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._score_writer = ScoreWriter(database)
        self._statements = {kind: _build_statement(database, kind) for kind in WriteKind}
        self._queue: list[_QueuedWrite] = []
        self._writer_task: asyncio.Task[None] | None = None

    def enqueue_writes(self, write_set: WriteSet) -> Commit:
        """Queue `write_set`. The returned future is done once it is durable."""
        commit: Commit = asyncio.get_running_loop().create_future()
        self._queue.append((write_set, commit))
        if self._writer_task is None or self._writer_task.done():
            self._writer_task = asyncio.create_task(self._write_queue())
        return commit

    async def drain_queue(self) -> None:
        """Wait until everything that is queued has been committed or has failed."""
        if self._writer_task is not None and not self._writer_task.done():
            await self._writer_task

    async def _write_queue(self) -> None:
        while self._queue:
            batch, self._queue = self._queue[:_MAX_BATCH_SIZE], self._queue[_MAX_BATCH_SIZE:]
            await self._write_batch(batch)

    async def _write_batch(self, queued_writes: Sequence[_QueuedWrite]) -> None:
        batch = []
        for write_set, commit in queued_writes:
            failures = (other.exception() for other in write_set.dependencies if other.done())
            if failure := next(filter(None, failures), None):
                commit.set_exception(failure)
            else:
                batch.append((write_set, commit))
        if not batch:
            return
        try:
            score_changes = await self._database.run_transaction(
                partial(self._execute_writes, [write_set for write_set, _ in batch])
            )
        except Exception as error:
            if len(batch) == 1 or isinstance(error, DatabaseUnavailableError):
                for _, commit in batch:
                    commit.set_exception(error)
            else:
                # Bisect, so that only the write set at fault fails.
                await self._write_batch(batch[: len(batch) // 2])
                await self._write_batch(batch[len(batch) // 2 :])
        else:
            for _, commit in batch:
                commit.set_result(score_changes)

    def _execute_writes(
        self, write_sets: Sequence[WriteSet], connection: Connection
    ) -> dict[int, ScoreChangesByUser]:
        outcomes = [outcome for write_set in write_sets for outcome in write_set.outcomes]
        erasures = [write_set.erasure for write_set in write_sets if write_set.erasure]
        # Before any row lock, so that two processes take their locks in the same order.
        if self._database.is_multi_process and (outcomes or erasures):
            connection.execute(LOCK_STANDINGS)
        for kind in sorted({kind for write_set in write_sets for kind in write_set.rows}):
            rows = [row for write_set in write_sets for row in write_set.rows.get(kind, ())]
            connection.execute(self._statements[kind], rows)
        score_changes = self._score_writer.record_outcomes(connection, outcomes) if outcomes else {}
        for erasure in erasures:
            users.erase_user(connection, erasure.user_id, erasure.session_ids)
        return score_changes


def _build_statement(database: Database, kind: WriteKind) -> Executable:
    target_id = bindparam("target_id", type_=BigInteger)
    match kind:
        case WriteKind.INSERT_SESSION:
            return tables.sessions.insert()
        case WriteKind.INSERT_DAILY_ATTEMPT:
            return tables.daily_attempts.insert()
        case WriteKind.DELETE_DAILY_ATTEMPT:
            return delete(tables.daily_attempts).filter_by(session_id=target_id)
        case WriteKind.INSERT_EVENT:
            return tables.match_events.insert()
        case WriteKind.UPSERT_CHECKPOINT:
            return database.build_upsert(tables.checkpoints)
        case WriteKind.UPSERT_SEAT:
            return database.build_upsert(
                tables.seats, "display_name", "channel_id", "activation_sequence"
            )
        case WriteKind.RENAME_USER:
            return (
                update(tables.display_names)
                .filter_by(user_id=target_id, scope_id=bindparam("target_scope_id"))
                .where(tables.display_names.c.display_name != bindparam("new_name"))
                .values(display_name=bindparam("new_name"))
            )
        case WriteKind.UPDATE_SCHEDULE:
            return update(tables.sessions).filter_by(id=target_id)
        case WriteKind.RELEASE_SEATS:
            return (
                update(tables.seats)
                .filter_by(session_id=target_id)
                .values(activation_sequence=None)
            )
        case WriteKind.UPSERT_MESSAGE_HANDLE:
            return database.build_upsert(tables.message_handles)
        case _:
            assert_never(kind)
