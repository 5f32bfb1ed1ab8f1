"""Leaderboards and stats, read from the standings and never from the whole history."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    bindparam,
    delete,
    false,
    literal_column,
    select,
    update,
)

from bot.db.database import Database
from bot.db.periods import ALL_TIME_KEY, get_period_key
from bot.db.ranked_pages import AnySelect, build_page_query, fetch_ranked_page
from bot.db.score_writer import LOCK_STANDINGS
from bot.db.standing_writer import ESTABLISHED_RANK_OFFSET
from bot.db.streaks import read_streak_window
from bot.db.tables import champions, display_names, match_results, score_events, standings
from bot.models import (
    GLOBAL_SCOPE_ID,
    MAX_GLOBAL_RANK,
    LadderStats,
    LeaderboardEntry,
    LeaderboardPage,
    Period,
    PlayerStats,
    User,
)
from engine.ladders import Aggregation, Ladder, LadderKind, LeaderboardKind, LeaderboardSpec

RATING_HISTORY_LENGTH = 40

_CLEAR_BATCH_SIZE = 50
_VALUE_COLUMNS = {
    Aggregation.TOTAL: standings.c.total_value,
    Aggregation.MIN: standings.c.min_value,
    Aggregation.MAX: standings.c.max_value,
    Aggregation.BEST_STREAK: standings.c.best_streak,
    Aggregation.LATEST: standings.c.latest_value,
}
_HAS_NAME = (display_names.c.scope_id == standings.c.scope_id) & (
    display_names.c.user_id == standings.c.user_id
)


async def fetch_page(
    database: Database,
    spec: LeaderboardSpec,
    scope_id: int,
    period_key: str,
    requester_id: int,
    page_index: int,
) -> LeaderboardPage:
    """Return the page at `page_index`, or the first page if there are fewer."""
    is_global = scope_id == GLOBAL_SCOPE_ID
    values = {
        "scope_id": scope_id,
        "ladder_key": spec.ladder.key,
        "period_key": period_key,
        "requester_id": requester_id,
    }
    page = await fetch_ranked_page(
        database, _build_page_query(spec.aggregation, is_global=is_global), page_index, **values
    )
    if is_global and page.entry_count == MAX_GLOBAL_RANK and page.requester_entry is None:
        for row in await database.fetch_all(_build_requester_query(spec.aggregation), **values):
            entry = LeaderboardEntry(None, row.display_name, row.value, True, row.is_provisional)
            return page._replace(requester_entry=entry)
    return page


async def find_populated_index(
    database: Database, specs: tuple[LeaderboardSpec, ...], scope_id: int, period: Period, day: int
) -> int | None:
    """Return the index of the first of `specs` that lists anyone, or None."""
    (flags,) = await database.fetch_all(
        _build_populated_query(specs),
        scope_id=scope_id,
        period_key=get_period_key(period, day),
        day_key="" if period is Period.LAST_WEEK else get_period_key(Period.TODAY, day),
    )
    return next((index for index, is_populated in enumerate(flags) if is_populated), None)


async def list_players(database: Database, scope_id: int) -> list[User]:
    """Return everyone who has a name on the leaderboards of `scope_id`."""
    rows = await database.fetch_all(select(display_names).filter_by(scope_id=scope_id))
    return [User(row.user_id, row.display_name) for row in rows]


async def fetch_player_stats(
    database: Database, ladders: Iterable[Ladder], scope_id: int, user_id: int, day: int
) -> PlayerStats:
    """Return a user's all-time figures on those of `ladders` that they have played."""
    ladders_by_key = {ladder.key: ladder for ladder in ladders}

    def read_stats(connection: Connection) -> PlayerStats:
        stats, rating_histories, window = {}, {}, read_streak_window(connection, day)
        query = select(standings).filter_by(
            period_key=ALL_TIME_KEY, scope_id=scope_id, user_id=user_id
        )
        for row in connection.execute(query).all():
            if (ladder := ladders_by_key.get(row.ladder_key)) is None:
                continue
            has_lapsed = ladder.kind is LadderKind.DAILY and not window.is_streak_alive(
                row.latest_at, row.forgiven_at
            )
            stats[ladder.key] = LadderStats(
                game_count=row.game_count,
                total_value=row.total_value,
                min_value=row.min_value,
                max_value=row.max_value,
                current_streak=0 if has_lapsed else row.current_streak,
                best_streak=row.best_streak,
                latest_value=row.latest_value,
                is_provisional=ladder.kind is LadderKind.RATING
                and row.rank_value < ESTABLISHED_RANK_OFFSET,
            )
            if ladder.kind is LadderKind.RATING:
                rating_histories[ladder.key] = _read_rating_history(
                    connection, ladder, scope_id, user_id
                )
        return PlayerStats(stats, rating_histories)

    async with database.open_connection() as connection:
        return await connection.run_sync(read_stats)


async def clear_standings(
    database: Database, scope_id: int, *, ladder_key: str | None = None, user_id: int | None = None
) -> None:
    """Take one ladder, one player or everything off a server's leaderboards.

    Players keep their own results and their global standing, which are not a server's to delete.
    """
    assert scope_id != GLOBAL_SCOPE_ID
    user_ids = (
        [user_id] if user_id else [user.id for user in await list_players(database, scope_id)]
    )
    for start in range(0, len(user_ids), _CLEAR_BATCH_SIZE):
        batch = user_ids[start : start + _CLEAR_BATCH_SIZE]
        deletions = [
            delete(table).filter_by(scope_id=scope_id).where(table.c.user_id.in_(batch))
            for table in (
                score_events,
                standings,
                *([] if ladder_key else [display_names, champions]),
            )
        ]
        if ladder_key:
            await database.execute_all(
                LOCK_STANDINGS,
                *(deletion.filter_by(ladder_key=ladder_key) for deletion in deletions),
            )
        else:
            results = (
                update(match_results)
                .filter_by(scope_id=scope_id)
                .where(match_results.c.user_id.in_(batch))
            )
            await database.execute_all(LOCK_STANDINGS, *deletions, results.values(scope_id=None))


def _read_rating_history(
    connection: Connection, ladder: Ladder, scope_id: int, user_id: int
) -> list[int]:
    query = (
        select(score_events.c.value, score_events.c.rating_delta)
        .filter_by(ladder_key=ladder.key, scope_id=scope_id, user_id=user_id)
        .order_by(score_events.c.id.desc())
        .limit(RATING_HISTORY_LENGTH)
    )
    rows = connection.execute(query).all()[::-1]
    return [rows[0].value - rows[0].rating_delta, *(row.value for row in rows)]


@cache
def _build_populated_query(specs: tuple[LeaderboardSpec, ...]) -> Executable:
    listed_users = select(standings.c.user_id).join(display_names, _HAS_NAME)
    return select(
        *(
            listed_users.where(
                standings.c.scope_id == bindparam("scope_id"),
                standings.c.ladder_key == spec.ladder.key,
                standings.c.period_key
                == bindparam("day_key" if spec.kind is LeaderboardKind.DAILY else "period_key"),
                _get_rank_column(spec.aggregation) > 0,
            ).exists()
            for spec in specs
        )
    )


@cache
def _build_page_query(aggregation: Aggregation, *, is_global: bool) -> Executable:
    if not is_global:
        return build_page_query(_select_players(aggregation, bindparam("scope_id")))
    # A literal, so that the partial index applies and only the listed rows are read.
    players = _select_players(aggregation, literal_column(str(GLOBAL_SCOPE_ID)))
    return build_page_query(
        players.order_by(_get_rank_column(aggregation).desc()).limit(MAX_GLOBAL_RANK)
    )


@cache
def _build_requester_query(aggregation: Aggregation) -> Executable:
    players = _select_players(aggregation, bindparam("scope_id"))
    return players.where(standings.c.user_id == bindparam("requester_id"))


def _select_players(aggregation: Aggregation, scope_id: ColumnElement[Any]) -> AnySelect:
    rank_value = _get_rank_column(aggregation)
    is_provisional = (
        rank_value < ESTABLISHED_RANK_OFFSET if aggregation is Aggregation.LATEST else false()
    )
    return (
        select(
            standings.c.user_id,
            display_names.c.display_name,
            _VALUE_COLUMNS[aggregation].label("value"),
            rank_value.label("rank_value"),
            is_provisional.label("is_provisional"),
        )
        .join(display_names, _HAS_NAME)
        .where(
            standings.c.scope_id == scope_id,
            standings.c.ladder_key == bindparam("ladder_key"),
            standings.c.period_key == bindparam("period_key"),
            rank_value > 0,
        )
    )


def _get_rank_column(aggregation: Aggregation) -> ColumnElement[int]:
    return (
        standings.c.best_streak
        if aggregation is Aggregation.BEST_STREAK
        else standings.c.rank_value
    )
