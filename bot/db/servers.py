"""A server's settings, its recap, and its purge after the bot has been removed."""

from collections.abc import Collection

from sqlalchemy import delete, func, select, update

from bot.db import leaderboards, sessions
from bot.db.database import Database
from bot.db.shard_filter import build_shard_filter
from bot.db.tables import daily_shares, role_holders, servers, share_messages
from bot.models import PendingRecap, RoleProblem, ServerSettings, ServerUpdate, ShardSet
from engine.time_units import DAY_MS, HOUR_MS, MINUTE_MS

_SHARD_KEY = servers.c.id // (1 << 22)
_RECAP_LEASE_MS = 5 * MINUTE_MS
_DEFAULTS = ServerSettings()
_RECAP_HOUR = func.coalesce(servers.c.recap_hour_utc, _DEFAULTS.recap_hour_utc)


async def fetch_settings(database: Database, server_id: int) -> ServerSettings:
    """Return the settings of `server_id`, with defaults for what it has not chosen."""
    for row in await database.fetch_all(select(servers).filter_by(id=server_id)):
        return ServerSettings(
            allowed_channel_ids=tuple(row.allowed_channel_ids or ()),
            language=row.language,
            recap_channel_id=row.recap_channel_id,
            recap_hour_utc=_DEFAULTS.recap_hour_utc
            if row.recap_hour_utc is None
            else row.recap_hour_utc,
            removed_at=row.removed_at,
            are_solo_games_private=bool(row.are_solo_games_private),
            champion_role_id=row.champion_role_id,
            role_problem=RoleProblem(row.role_problem) if row.role_problem else None,
        )
    return _DEFAULTS


async def update_server(database: Database, server_id: int, values: ServerUpdate) -> None:
    """Change only the columns in `values`, creating the row if there is none."""
    await database.execute_all(
        database.build_upsert(servers, *values).values(id=server_id, **values)
    )


async def reconcile_membership(
    database: Database, shards: ShardSet, present_ids: Collection[int], now_ms: int
) -> None:
    """Record the servers that added or removed the bot while it was down."""
    query = select(servers.c.id).where(
        servers.c.has_bot_member, build_shard_filter(shards, _SHARD_KEY)
    )
    known_ids = set(await database.fetch_scalars(query))
    await record_membership(database, set(present_ids) - known_ids, removed_at=None)
    await record_membership(database, known_ids - set(present_ids), removed_at=now_ms)


async def record_membership(
    database: Database, server_ids: Collection[int], *, removed_at: int | None
) -> None:
    """Record that the bot member left `server_ids` at `removed_at`, or with None that it joined."""
    values = {"removed_at": removed_at, "has_bot_member": removed_at is None}
    if rows := [{"id": server_id, **values} for server_id in server_ids]:
        upsert = database.build_upsert(servers, *values)
        await database.run_transaction(lambda connection: connection.execute(upsert, rows))


async def purge_servers(database: Database, shards: ShardSet, removed_before: int) -> list[int]:
    """Delete the data of servers that removed the bot before `removed_before`. Return their ids."""
    query = select(servers.c.id).where(
        servers.c.removed_at < removed_before, build_shard_filter(shards, _SHARD_KEY)
    )
    server_ids = await database.fetch_scalars(query)
    for server_id in server_ids:
        await sessions.delete_scope_sessions(database, server_id)
        await leaderboards.clear_standings(database, server_id)
        await database.execute_all(
            *(
                delete(table).filter_by(scope_id=server_id)
                for table in (role_holders, daily_shares, share_messages)
            ),
            delete(servers).filter_by(id=server_id),
        )
    return server_ids


async def list_pending_recaps(
    database: Database, shards: ShardSet, now_ms: int
) -> list[PendingRecap]:
    """Return the servers whose recap hour has come and whose recap is not yet posted today."""
    query = select(servers).where(
        servers.c.recap_channel_id.is_not(None),
        servers.c.removed_at.is_(None),
        func.coalesce(servers.c.last_recap_day, 0) < now_ms // DAY_MS,
        now_ms % DAY_MS // HOUR_MS >= _RECAP_HOUR,
        build_shard_filter(shards, _SHARD_KEY),
    )
    return [
        PendingRecap(
            row.id,
            row.recap_channel_id,
            row.last_recap_day or 0,
            was_interrupted=row.recap_claimed_at is not None,
        )
        for row in await database.fetch_all(query)
    ]


async def list_unfinished_weeks(
    database: Database, shards: ShardSet, week_start: int, now_ms: int
) -> list[int]:
    """Return the servers whose recap hour on the day `week_start` is past, but not its crowning."""
    query = select(servers.c.id).where(
        servers.c.removed_at.is_(None),
        func.coalesce(servers.c.role_moved_week, 0) < week_start,
        (now_ms - week_start * DAY_MS) // HOUR_MS >= _RECAP_HOUR,
        build_shard_filter(shards, _SHARD_KEY),
    )
    return await database.fetch_scalars(query)


async def claim_recap(database: Database, recap: PendingRecap, now_ms: int) -> bool:
    """Return whether this process, and no other, is to post today's recap."""
    claimed_at = servers.c.recap_claimed_at
    claim = update(servers).where(
        servers.c.id == recap.server_id,
        func.coalesce(servers.c.last_recap_day, 0) < now_ms // DAY_MS,
        claimed_at < now_ms - _RECAP_LEASE_MS if recap.was_interrupted else claimed_at.is_(None),
    )
    return bool(await database.execute_all(claim.values(recap_claimed_at=now_ms)))
