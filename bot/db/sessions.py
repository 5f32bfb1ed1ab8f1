"""Finds, counts and deletes sessions."""

from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, delete, func, select

from bot.db.database import Database
from bot.db.shard_filter import build_shard_filter
from bot.db.tables import checkpoints, match_events, message_handles, seats, sessions
from bot.models import ChannelContext, ShardSet
from engine.game import MatchMode

# Comparisons rather than IS NOT NULL, because these use the indexes.
HAS_DEADLINE = sessions.c.deadline_at >= 0
_IS_ACTIVE_SEAT = seats.c.activation_sequence >= 0
_USER_SESSION_COUNT = select(func.count()).where(
    seats.c.user_id == bindparam("user_id"), _IS_ACTIVE_SEAT
)
_SCOPE_SESSION_COUNT = select(func.count()).where(
    sessions.c.scope_id == bindparam("scope_id"), sessions.c.ended_at.is_(None)
)
_DELETE_BATCH_SIZE = 200


def build_mode_filter(mode: MatchMode) -> ColumnElement[bool]:
    """Return a condition that holds for sessions in `mode`."""
    stored_mode: ColumnElement[str] = sessions.c.config["format"].as_string()
    return stored_mode == mode.value


async def has_event(database: Database, session_id: int, sequence_number: int) -> bool:
    """Return whether the log of `session_id` has an event at `sequence_number`."""
    query = select(match_events.c.seat).filter_by(
        session_id=session_id, sequence_number=sequence_number
    )
    return bool(await database.fetch_all(query))


async def count_open_for_user(database: Database, user_id: int) -> int:
    """Return the number of open sessions in which `user_id` is playing."""
    return int(await database.fetch_scalar(_USER_SESSION_COUNT, user_id=user_id))


async def count_open_for_scope(database: Database, scope_id: int) -> int:
    """Return the number of open sessions in a server or DM."""
    return int(await database.fetch_scalar(_SCOPE_SESSION_COUNT, scope_id=scope_id))


async def count_open_for_shards(database: Database, shards: ShardSet) -> int:
    """Return the number of open sessions that `shards` serve."""
    is_served = build_shard_filter(shards, sessions.c.shard_key)
    return int(
        await database.fetch_scalar(
            select(func.count()).where(sessions.c.ended_at.is_(None), is_served)
        )
    )


async def list_open_session_ids(
    database: Database, user_id: int, game_name: str, channel_id: int | None
) -> list[int]:
    """Return a user's open sessions in a channel or anywhere, the one last shown to them first."""
    query = (
        select(seats.c.session_id)
        .join(sessions, sessions.c.id == seats.c.session_id)
        .where(seats.c.user_id == user_id, _IS_ACTIVE_SEAT, sessions.c.game == game_name)
        .order_by(seats.c.activation_sequence.desc())
    )
    if channel_id is not None:
        query = query.where(seats.c.channel_id == channel_id)
    return await database.fetch_scalars(query)


async def find_newest_coop_id(
    database: Database, game_name: str, channel: ChannelContext
) -> int | None:
    """Return the newest open co-op session of `game_name` in `channel`, or None."""
    session_id: int | None = await database.fetch_scalar(
        select(func.max(sessions.c.id)).where(
            sessions.c.scope_id == channel.scope_id,
            sessions.c.ended_at.is_(None),
            sessions.c.channel_id == channel.channel_id,
            sessions.c.game == game_name,
            build_mode_filter(MatchMode.COOP),
        )
    )
    return session_id


async def list_next_deadlines(
    database: Database, shards: ShardSet, limit: int
) -> list[tuple[int, int]]:
    """Return up to `limit` session ids with their deadlines, the earliest first."""
    query = (
        select(sessions.c.id, sessions.c.deadline_at)
        .where(HAS_DEADLINE, build_shard_filter(shards, sessions.c.shard_key))
        .order_by(sessions.c.deadline_at)
        .limit(limit)
    )
    return [(row.id, row.deadline_at) for row in await database.fetch_all(query)]


async def prune_sessions(database: Database, ended_before: int, now_ms: int) -> None:
    """Delete old sessions and expired message handles. Results and standings stay."""
    await database.execute_all(delete(message_handles).where(message_handles.c.expires_at < now_ms))
    await _delete_sessions(
        database, select(sessions.c.id).where(sessions.c.ended_at < ended_before)
    )


async def delete_scope_sessions(database: Database, scope_id: int) -> None:
    """Delete every session of a server."""
    await _delete_sessions(database, select(sessions.c.id).filter_by(scope_id=scope_id))


async def _delete_sessions(database: Database, id_query: Select[Any]) -> None:
    """Delete in small transactions, so that moves never wait long for the write lock."""
    while session_ids := await database.fetch_scalars(id_query.limit(_DELETE_BATCH_SIZE)):
        await database.execute_all(
            *(
                delete(table).where(table.c.session_id.in_(session_ids))
                for table in (match_events, checkpoints, seats, message_handles)
            ),
            delete(sessions).where(sessions.c.id.in_(session_ids)),
        )
