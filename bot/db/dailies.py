"""Each day's secret seed, and who has spent their attempt."""

import secrets
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select

from bot.db.database import Database
from bot.db.tables import daily_attempts, daily_seeds, sessions
from engine.registry import GAMES

CURRENT_EDITION = 1

_SELECT_ATTEMPTS = (
    select(*daily_attempts.c["game", "session_id"])
    .filter_by(day=bindparam("day"), user_id_hash=bindparam("user_id_hash"))
    .where(daily_attempts.c.game.in_(bindparam("game_names", expanding=True)))
)


class DailySeed(NamedTuple):
    """What determines every daily of one day."""

    secret: int
    edition: int


async def fetch_secret_seed(database: Database, day: int) -> DailySeed | None:
    """Return the secret of `day`, or None if the bot did not run on it."""
    rows = await database.fetch_all(
        select(*daily_seeds.c["secret_seed", "edition"]).filter_by(day=day)
    )
    return DailySeed(*rows[0]) if rows else None


async def ensure_secret_seed(database: Database, day: int) -> DailySeed:
    """Return the secret of `day`. The first process to ask draws it, and drops older attempts."""
    while (seed := await fetch_secret_seed(database, day)) is None:
        await database.execute_all(
            database.build_insert(daily_seeds)
            .values(
                day=day,
                secret_seed=secrets.randbits(63),
                is_streak_exempt=False,
                edition=CURRENT_EDITION,
            )
            .on_conflict_do_nothing(),
            delete(daily_attempts).where(daily_attempts.c.day < day),
        )
    return seed


async def list_attempts(database: Database, day: int, user_id_hash: str) -> dict[str, int]:
    """Return, by game name, the sessions in which a user's attempts of `day` were spent."""
    rows = await database.fetch_all(
        _SELECT_ATTEMPTS, day=day, game_names=list(GAMES), user_id_hash=user_id_hash
    )
    return {row.game: row.session_id for row in rows}


async def has_open_attempt(database: Database, day: int, game_name: str) -> bool:
    """Return whether anyone is still playing the daily of `day`."""
    query = select(sessions.c.id).filter_by(ended_at=None, daily_day=day, game=game_name).limit(1)
    return bool(await database.fetch_all(query))


async def has_earlier_attempt(database: Database, scope_id: int, day: int) -> bool:
    """Return whether anyone in `scope_id` is still playing a daily from before `day`."""
    query = (
        select(sessions.c.id)
        .filter_by(scope_id=scope_id, ended_at=None)
        .where(sessions.c.daily_day < day)
    )
    return bool(await database.fetch_all(query.limit(1)))
