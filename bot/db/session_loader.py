"""Reads whole sessions. Those requested during a read share the next one."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import BigInteger, Text, bindparam, cast, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.checkpoints import Checkpoint, decode_checkpoint
from bot.db.database import Database
from bot.db.score_writer import read_score_changes
from bot.db.tables import checkpoints, match_events, message_handles, seats, sessions
from bot.errors import DatabaseError
from bot.models import ChannelContext, MessageHandle, ScoreChangesByUser, User

_EVENT_PARTITION_SIZE = 1000

_SESSION_IDS = bindparam("session_ids", type_=BigInteger, expanding=True)
_SELECT_SESSIONS = (
    select(
        # As text, so that a corrupt config fails its own session and not the whole read.
        cast(sessions.c.config, Text).label("config_json"),
        *(column for column in sessions.c if column is not sessions.c.config),
        checkpoints.c.content,
    )
    .outerjoin(checkpoints, checkpoints.c.session_id == sessions.c.id)
    .where(sessions.c.id.in_(_SESSION_IDS))
)
_SELECT_EVENTS = (
    select(*match_events.c["session_id", "seat", "payload", "match_time_ms"])
    .where(
        match_events.c.session_id.in_(_SESSION_IDS),
        match_events.c.sequence_number >= bindparam("first_number"),
    )
    .order_by(match_events.c.session_id, match_events.c.sequence_number)
)
_SELECT_SEATS = select(seats).where(
    seats.c.session_id.in_(_SESSION_IDS), seats.c.user_id.is_not(None)
)
_SELECT_HANDLES = select(message_handles).where(message_handles.c.session_id.in_(_SESSION_IDS))


class StoredSession(NamedTuple):
    """The rows of one session, not yet parsed."""

    config_json: str
    seed: int
    serialized_board: str
    channel: ChannelContext
    downtime_ms: int
    deadline_at: int | None
    checkpoint: Checkpoint | None
    event_rows: list[tuple[int, str, int]]
    """The seat, payload and match time of each event after the checkpoint."""
    users_by_seat: dict[int, User]
    message_handles: dict[int, MessageHandle]
    score_changes: ScoreChangesByUser


class BatchSessionLoader:
    """Batches reads, so that many cold sessions after a restart cost few queries."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._pending_ids: list[int] = []
        self._next_read: asyncio.Task[Mapping[int, StoredSession]] | None = None
        self._read_lock = asyncio.Lock()

    async def load_session(self, session_id: int) -> StoredSession | None:
        """Return the rows of `session_id`, or None if it does not exist."""
        self._pending_ids.append(session_id)
        self._next_read = self._next_read or asyncio.create_task(self._read_pending_sessions())
        try:
            stored_sessions = await asyncio.shield(self._next_read)
        except DatabaseError:
            # The cause may be in another session's rows.
            stored_sessions = await _read_sessions(self._database, [session_id])
        return stored_sessions.get(session_id)

    async def _read_pending_sessions(self) -> Mapping[int, StoredSession]:
        async with self._read_lock:
            # Any request from here on waits for the read after this one.
            session_ids, self._pending_ids, self._next_read = self._pending_ids, [], None
            return await _read_sessions(self._database, session_ids)


async def _read_sessions(database: Database, session_ids: list[int]) -> dict[int, StoredSession]:
    async with database.open_connection() as connection:
        rows = (await connection.execute(_SELECT_SESSIONS, {"session_ids": session_ids})).all()
        ended_ids = [row.id for row in rows if row.ended_at]
        score_changes = (
            await connection.run_sync(read_score_changes, ended_ids) if ended_ids else {}
        )
        stored_sessions = {
            row.id: StoredSession(
                config_json=row.config_json,
                seed=row.seed,
                serialized_board=row.serialized_board,
                channel=ChannelContext(row.scope_id, row.channel_id, row.shard_key, row.language),
                downtime_ms=row.downtime_ms,
                deadline_at=row.deadline_at,
                checkpoint=decode_checkpoint(row.content) if row.content else None,
                event_rows=[],
                users_by_seat={},
                message_handles={},
                score_changes=score_changes.get(row.id, {}),
            )
            for row in rows
        }
        parameters = {"session_ids": list(stored_sessions)}
        # Events before seats: whatever is committed between the reads, each event has its user.
        await _read_events(connection, stored_sessions)
        for row in await connection.execute(_SELECT_SEATS, parameters):
            stored_sessions[row.session_id].users_by_seat[row.seat] = User(
                row.user_id, row.display_name
            )
        for row in await connection.execute(_SELECT_HANDLES, parameters):
            stored_sessions[row.session_id].message_handles[row.message_key] = MessageHandle(
                token=row.interaction_token,
                expires_at=row.expires_at,
                message_id=row.message_id,
                is_original_response=row.is_original_response,
                language=row.language,
                scope_id=row.scope_id,
            )
    return stored_sessions


async def _read_events(
    connection: AsyncConnection, stored_sessions: Mapping[int, StoredSession]
) -> None:
    ids_by_first_number = defaultdict(list)
    for session_id, stored in stored_sessions.items():
        ids_by_first_number[stored.checkpoint["event_count"] if stored.checkpoint else 0].append(
            session_id
        )
    for first_number, session_ids in ids_by_first_number.items():
        events = await connection.stream(
            _SELECT_EVENTS, {"session_ids": session_ids, "first_number": first_number}
        )
        async for partition in events.partitions(_EVENT_PARTITION_SIZE):
            for session_id, seat, payload, match_time_ms in partition:
                stored_sessions[session_id].event_rows.append((seat, payload, match_time_ms))
