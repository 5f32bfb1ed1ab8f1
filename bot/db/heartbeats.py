"""Heartbeats, and the compensation of the downtime between them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, case, delete, func, select, update

from bot.db.database import Database
from bot.db.sessions import HAS_DEADLINE, build_mode_filter
from bot.db.shard_filter import build_shard_filter
from bot.db.tables import daily_seeds, key_values, match_events, message_handles, sessions
from bot.models import ShardSet
from engine.game import MatchMode
from engine.time_units import DAY_MS, HOUR_MS, SECOND_MS

STREAK_EXEMPTION_DOWNTIME_MS = HOUR_MS

_UNSETTLED_WINDOW_MS = 10 * SECOND_MS
_MAX_CLOCK_SKEW_MS = 5 * SECOND_MS
_LAST_EVENT_AT: ColumnElement[Any] = sessions.c.downtime_ms + (
    select(match_events.c.match_time_ms)
    .where(match_events.c.session_id == sessions.c.id)
    .order_by(match_events.c.sequence_number.desc())
    .limit(1)
    .scalar_subquery()
)


async def write_heartbeats(database: Database, shards: ShardSet, now_ms: int) -> None:
    """Store that each of `shards` is up at `now_ms`."""
    await database.execute_all(*_build_heartbeats(database, shards, now_ms))


async def list_unsettled_session_ids(database: Database, shard: ShardSet, now_ms: int) -> list[int]:
    """Return the sessions whose messages may be outdated after a restart of `shard`.

    Those are open races, whose deadlines move, and whatever changed just before the process ended.
    """
    changed_since = await _fetch_last_heartbeat(database, shard) - _UNSETTLED_WINDOW_MS
    editable_ids = select(message_handles.c.session_id).where(message_handles.c.expires_at > now_ms)
    query = select(sessions.c.id).where(
        build_shard_filter(shard, sessions.c.shard_key),
        (HAS_DEADLINE & build_mode_filter(MatchMode.RACE))
        | (sessions.c.id.in_(editable_ids) & (changed_since <= _LAST_EVENT_AT)),
    )
    return await database.fetch_scalars(query)


async def compensate_downtime(
    database: Database, shard: ShardSet, not_before_ms: int, now_ms: int
) -> Sequence[tuple[int, int, int]]:
    """Stop the clocks of one shard's open sessions from its last heartbeat, or `not_before_ms`.

    Return the id, the total downtime and the deadline of each session that changed.
    """
    alive_at = max(await _fetch_last_heartbeat(database, shard), not_before_ms)
    lost_ms = now_ms - case((alive_at < _LAST_EVENT_AT, _LAST_EVENT_AT), else_=alive_at)
    # A negative gap means stored times from a clock that was ahead, which would freeze the match.
    shift_clocks = (
        update(sessions)
        .where(HAS_DEADLINE, build_shard_filter(shard, sessions.c.shard_key))
        .where(sessions.c.is_deadline_fixed.is_not(True))
        .where(~lost_ms.between(-_MAX_CLOCK_SKEW_MS, 0))
        .values(
            downtime_ms=sessions.c.downtime_ms + lost_ms,
            deadline_at=sessions.c.deadline_at + lost_ms,
        )
        .returning(sessions.c.id, sessions.c.downtime_ms, sessions.c.deadline_at)
    )
    statements = _build_daily_totals(database, shard.ids[0], alive_at or now_ms, now_ms)
    statements += _build_heartbeats(database, shard, now_ms)

    def write_compensation(connection: Connection) -> Sequence[tuple[int, int, int]]:
        shifts = connection.execute(shift_clocks).all()
        for statement in statements:
            connection.execute(statement)
        return shifts

    return await database.run_transaction(write_compensation)


def _build_daily_totals(
    database: Database, shard_id: int, since_ms: int, now_ms: int
) -> list[Executable]:
    """Add an outage to the downtime of its first and last day, and exempt those with an hour."""
    first_day, last_day = since_ms // DAY_MS, now_ms // DAY_MS
    exempt_days = update(daily_seeds).values(is_streak_exempt=True)
    statements: list[Executable] = [
        exempt_days.where(daily_seeds.c.day.between(first_day + 1, last_day - 1))
    ]
    for day in sorted({first_day, last_day}):
        key = f"downtime:{day}:{shard_id}"
        duration_ms = max(0, min(now_ms, (day + 1) * DAY_MS) - max(since_ms, day * DAY_MS))
        total_ms = select(key_values.c.value).filter_by(key=key).scalar_subquery()
        statements += [
            database.build_insert(key_values)
            .values(key=key, value=duration_ms)
            .on_conflict_do_update(
                index_elements=["key"], set_={"value": key_values.c.value + duration_ms}
            ),
            exempt_days.where(daily_seeds.c.day == day, total_ms >= STREAK_EXEMPTION_DOWNTIME_MS),
        ]
    is_past_total = key_values.c.key.like(f"downtime:%:{shard_id}") & (key_values.c.key != key)
    return [*statements, delete(key_values).where(is_past_total)]


def _build_heartbeats(database: Database, shards: ShardSet, now_ms: int) -> list[Executable]:
    upsert = database.build_upsert(key_values)
    return [
        upsert.values(key=_format_key(shard_id, shards), value=now_ms) for shard_id in shards.ids
    ]


async def _fetch_last_heartbeat(database: Database, shard: ShardSet) -> int:
    key = key_values.c.key
    # A shard that is new takes over from those of another SHARD_COUNT.
    is_predecessor = key.startswith("alive:") & ~key.endswith(f"/{shard.total_count}")
    query = select(func.max(key_values.c.value)).where(
        is_predecessor | (key == _format_key(shard.ids[0], shard))
    )
    return await database.fetch_scalar(query) or 0


def _format_key(shard_id: int, shards: ShardSet) -> str:
    return f"alive:{shard_id}/{shards.total_count}"
