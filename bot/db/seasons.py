"""A server's weekly table, which is derived from its dailies, and the champions of past weeks."""

from sqlalchemy import BigInteger, Connection, bindparam, case, cast, false, func, select

from bot.db.database import Database
from bot.db.periods import get_period_keys
from bot.db.ranked_pages import AnySelect, build_page_query, fetch_ranked_page
from bot.db.score_writer import LOCK_STANDINGS
from bot.db.tables import champions, display_names, servers, standings
from bot.models import Champion, LeaderboardPage, Period
from engine.registry import GAMES
from engine.season import COUNTED_DAY_COUNT, FIRST_PLACE_POINTS, WEEK_LENGTH


def _build_totals_query() -> AnySelect:
    places = (
        select(
            *standings.c["user_id", "period_key"],
            func.rank()
            .over(
                partition_by=list(standings.c["ladder_key", "period_key"]),
                order_by=standings.c.min_value,
            )
            .label("place"),
        )
        .where(
            standings.c.scope_id == bindparam("scope_id"),
            standings.c.ladder_key.in_(bindparam("ladder_keys", expanding=True)),
            standings.c.period_key.in_(bindparam("day_keys", expanding=True)),
            standings.c.min_value > 0,
        )
        .subquery()
    )
    points = func.sum(
        case(
            (places.c.place < FIRST_PLACE_POINTS, FIRST_PLACE_POINTS + 1 - places.c.place), else_=1
        )
    )
    days = (
        select(
            places.c.user_id,
            points.label("points"),
            func.row_number()
            .over(partition_by=places.c.user_id, order_by=points.desc())
            .label("day_rank"),
        )
        .group_by(places.c.user_id, places.c.period_key)
        .subquery()
    )
    total = cast(func.sum(days.c.points), BigInteger)
    return (
        select(
            days.c.user_id,
            display_names.c.display_name,
            total.label("value"),
            total.label("rank_value"),
            false().label("is_provisional"),
        )
        .join(
            display_names,
            (display_names.c.scope_id == bindparam("scope_id"))
            & (display_names.c.user_id == days.c.user_id),
        )
        .where(days.c.day_rank <= COUNTED_DAY_COUNT)
        .group_by(days.c.user_id, display_names.c.display_name)
    )


_SELECT_TOTALS = _build_totals_query()
_SELECT_PAGE = build_page_query(_SELECT_TOTALS)


async def fetch_page(
    database: Database, scope_id: int, week_start: int, requester_id: int, page_index: int
) -> LeaderboardPage:
    """Return a page of the table of the week that begins on the day `week_start`."""
    values = _get_week_parameters(scope_id, week_start)
    return await fetch_ranked_page(
        database, _SELECT_PAGE, page_index, requester_id=requester_id, **values
    )


async def crown_champions(database: Database, server_id: int, last_week_start: int) -> None:
    """Store the leaders of each week up to `last_week_start` that has not been judged yet."""

    def write_champions(connection: Connection) -> None:
        connection.execute(LOCK_STANDINGS)
        judged_week = connection.scalar(select(servers.c.last_crowned_week).filter_by(id=server_id))
        first_week = last_week_start if judged_week is None else judged_week + WEEK_LENGTH
        for week_start in range(first_week, last_week_start + 1, WEEK_LENGTH):
            totals = connection.execute(
                _SELECT_TOTALS, _get_week_parameters(server_id, week_start)
            ).all()
            points = max((row.value for row in totals), default=0)
            week = {"scope_id": server_id, "week_start_day": week_start, "points": points}
            if rows := [week | {"user_id": row.user_id} for row in totals if row.value == points]:
                connection.execute(champions.insert(), rows)
            upsert = database.build_upsert(servers, "last_crowned_week")
            connection.execute(upsert.values(id=server_id, last_crowned_week=week_start))

    await database.run_transaction(write_champions)


async def list_champions(
    database: Database, server_id: int, limit: int, week_start: int | None = None
) -> list[Champion]:
    """Return up to `limit` champions, of one week or else the latest first."""
    query = (
        select(
            *champions.c["week_start_day", "user_id"],
            display_names.c.display_name,
            champions.c.points,
        )
        .join(
            display_names,
            (display_names.c.scope_id == champions.c.scope_id)
            & (display_names.c.user_id == champions.c.user_id),
        )
        .where(champions.c.scope_id == server_id)
        .order_by(champions.c.week_start_day.desc(), champions.c.user_id)
        .limit(limit)
    )
    if week_start is not None:
        query = query.where(champions.c.week_start_day == week_start)
    return [Champion(*row) for row in await database.fetch_all(query)]


def _get_week_parameters(scope_id: int, week_start: int) -> dict[str, object]:
    days = range(week_start, week_start + WEEK_LENGTH)
    return {
        "scope_id": scope_id,
        "ladder_keys": [game.daily_leaderboard.ladder.key for game in GAMES.values()],
        "day_keys": [get_period_keys(day)[Period.TODAY] for day in days],
    }
