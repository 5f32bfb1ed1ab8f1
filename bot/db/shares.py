"""The daily results that players have shared in a channel, and the message that lists them."""

from sqlalchemy import delete, select

from bot.db.database import Database
from bot.db.periods import get_period_keys
from bot.db.tables import daily_shares, share_messages, standings
from bot.models import Period, SharedResult, ShareKey
from engine.registry import GAMES


async def add_result(database: Database, key: ShareKey, result: SharedResult) -> bool:
    """Store `result`. Return False if that player has already shared that game there."""
    insert = database.build_insert(daily_shares).values(**key._asdict(), **result._asdict())
    returning = insert.on_conflict_do_nothing().returning(daily_shares.c.user_id)
    return await database.run_transaction(
        lambda connection: bool(connection.execute(returning).all())
    )


async def remove_result(database: Database, key: ShareKey, result: SharedResult) -> None:
    """Undo `add_result`."""
    deletion = delete(daily_shares).filter_by(
        **key._asdict(), user_id=result.user_id, game=result.game
    )
    await database.execute_all(deletion)


async def list_results(database: Database, key: ShareKey) -> list[SharedResult]:
    """Return what has been shared, the best first and the unsolved last."""
    query = (
        select(*daily_shares.c[SharedResult._fields])
        .filter_by(**key._asdict())
        .order_by(daily_shares.c.value == 0, daily_shares.c.value, daily_shares.c.user_id)
    )
    return [SharedResult(*row) for row in await database.fetch_all(query)]


async def count_players(database: Database, scope_id: int, day: int) -> int:
    """Return how many players have played any daily of `day` in `scope_id`."""
    ladder_keys = [game.daily_leaderboard.ladder.key for game in GAMES.values()]
    query = (
        select(standings.c.user_id)
        .filter_by(scope_id=scope_id, period_key=get_period_keys(day)[Period.TODAY])
        .where(standings.c.ladder_key.in_(ladder_keys))
    )
    # Not COUNT(DISTINCT), for which SQLite scans every server's rows in the order of their users.
    return len(set(await database.fetch_scalars(query)))


async def find_message_id(database: Database, key: ShareKey) -> int | None:
    """Return the message that lists the results, or None."""
    query = select(share_messages.c.message_id).filter_by(**key._asdict())
    message_id: int | None = await database.fetch_scalar(query)
    return message_id


async def set_message_id(database: Database, key: ShareKey, message_id: int) -> None:
    """Store the message that lists the results."""
    upsert = database.build_upsert(share_messages)
    await database.execute_all(upsert.values(**key._asdict(), message_id=message_id))


async def prune_shares(database: Database, first_kept_day: int) -> None:
    """Delete what was shared of earlier days."""
    await database.execute_all(
        *(
            delete(table).where(table.c.day < first_kept_day)
            for table in (daily_shares, share_messages)
        )
    )
