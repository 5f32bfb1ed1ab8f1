"""Adds scores to the standings, which are the only rows that a leaderboard reads."""

from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Boolean, Executable, bindparam, case, func, null

from bot.db.database import Database
from bot.db.periods import get_period_keys
from bot.db.streaks import GRACE_INTERVAL_MS, StreakWindow
from bot.db.tables import standings
from engine.ladders import Aggregation, Ladder, LadderKind
from engine.registry import GAMES
from engine.time_units import DAY_MS

ESTABLISHED_RANK_OFFSET = 10**6
"""Added to the `rank_value` of a rating that is not provisional."""

_LOWEST_FIRST_BASE = 10**15


class Score(NamedTuple):
    """One value for one user on one ladder in one scope."""

    session_id: int
    user_id: int
    scope_id: int
    ladder: Ladder
    value: int
    recorded_at: int
    streak_window: StreakWindow = StreakWindow()
    rating_delta: int | None = None
    mu: float | None = None
    sigma: float | None = None
    is_established: bool = False


def build_standing_rows(score: Score) -> list[dict[str, Any]]:
    """Return the parameters of `build_standing_upsert`, for each period that `score` is in."""
    ladder, value = score.ladder, score.value
    aggregation = next(
        spec.aggregation
        for spec in GAMES[ladder.game_name].leaderboards
        if spec.ladder == ladder and spec.aggregation is not Aggregation.BEST_STREAK
    )
    rank_value = value + ESTABLISHED_RANK_OFFSET * score.is_established
    row = {
        "scope_id": score.scope_id,
        "ladder_key": ladder.key,
        "user_id": score.user_id,
        "recorded_at": score.recorded_at,
        "value": value,
        "positive_value": value or None,
        "win_count": min(value, 1),
        "rank_term": _LOWEST_FIRST_BASE - value
        if value and aggregation is Aggregation.MIN
        else rank_value,
        "is_summed": aggregation is Aggregation.TOTAL,
        "is_replaced": aggregation is Aggregation.LATEST,
        # A failed daily counts as a missed one, so trying is never worse than staying away.
        "keeps_streak": ladder.kind is LadderKind.DAILY and not value,
        **score.streak_window._asdict(),
    }
    period_keys = get_period_keys(score.recorded_at // DAY_MS).values()
    return [row | {"period_key": period_key} for period_key in period_keys]


def build_standing_upsert(database: Database) -> Executable:
    """Return one statement that adds a score to a standing, whether or not there is one yet."""
    insert = database.build_insert(standings).values(
        game_count=1,
        total_value=bindparam("value"),
        min_value=bindparam("positive_value"),
        max_value=bindparam("value"),
        rank_value=bindparam("rank_term"),
        current_streak=bindparam("win_count"),
        best_streak=bindparam("win_count"),
        latest_value=bindparam("value"),
        latest_at=bindparam("recorded_at"),
    )
    old, new = standings.c, insert.excluded
    keeps_streak, cutoff_at = (
        bindparam("keeps_streak", type_=Boolean),
        bindparam("cutoff_at", type_=BigInteger),
    )
    is_unbroken = old.latest_at >= cutoff_at
    is_forgiven = (
        (old.current_streak > 0)
        & (old.latest_at >= bindparam("grace_cutoff_at"))
        & (func.coalesce(old.forgiven_at, 0) <= cutoff_at - GRACE_INTERVAL_MS)
    )
    streak = case(
        (keeps_streak, old.current_streak),
        (is_unbroken | is_forgiven, (old.current_streak + 1) * new.current_streak),
        else_=new.current_streak,
    )
    return insert.on_conflict_do_update(
        index_elements=list(standings.primary_key),
        set_={
            "game_count": old.game_count + 1,
            "total_value": old.total_value + new.total_value,
            "min_value": case(
                (new.min_value < old.min_value, new.min_value),
                else_=func.coalesce(old.min_value, new.min_value),
            ),
            "max_value": case((old.max_value > new.max_value, old.max_value), else_=new.max_value),
            "rank_value": case(
                (bindparam("is_summed", type_=Boolean), old.rank_value + new.rank_value),
                (
                    bindparam("is_replaced", type_=Boolean) | (new.rank_value > old.rank_value),
                    new.rank_value,
                ),
                else_=old.rank_value,
            ),
            "current_streak": streak,
            "best_streak": case((streak > old.best_streak, streak), else_=old.best_streak),
            "forgiven_at": case(
                (keeps_streak | is_unbroken, old.forgiven_at),
                (is_forgiven, cutoff_at),
                else_=null(),
            ),
            "latest_value": new.latest_value,
            "latest_at": case((keeps_streak, old.latest_at), else_=new.latest_at),
        },
    )
