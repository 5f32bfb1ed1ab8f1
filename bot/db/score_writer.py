"""Records results, and updates standings and ratings in the same transaction."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select, update

from bot.db.database import Database
from bot.db.periods import ALL_TIME_KEY
from bot.db.rating_scores import calculate_rating_scores
from bot.db.standing_writer import Score, build_standing_rows, build_standing_upsert
from bot.db.streaks import StreakWindow, read_streak_window
from bot.db.tables import display_names, key_values, match_results, score_events, standings
from bot.models import GLOBAL_SCOPE_ID, ScoreChange, ScoreChangesByUser, User
from engine.ladders import Ladder
from engine.match.config import MatchConfig
from engine.match.ranking import SeatResult
from engine.time_units import DAY_MS

LOCK_STANDINGS = update(key_values).filter_by(key="standings").values(value=0)
"""Holding this row lets one process at a time change standings, so none uses stale values."""

_INSERT_RESULT, _INSERT_SCORE = match_results.insert(), score_events.insert()
_SELECT_SCORE_CHANGES = (
    select(
        *score_events.c["session_id", "user_id", "ladder_key", "value", "rating_delta"],
        *standings.c["current_streak", "min_value", "max_value"],
    )
    .join(
        standings,
        (standings.c.scope_id == score_events.c.scope_id)
        & (standings.c.ladder_key == score_events.c.ladder_key)
        & (standings.c.period_key == ALL_TIME_KEY)
        & (standings.c.user_id == score_events.c.user_id),
    )
    .where(
        score_events.c.session_id.in_(bindparam("session_ids", expanding=True)),
        score_events.c.scope_id != GLOBAL_SCOPE_ID,
    )
)

_Row = dict[str, Any]


class MatchOutcome(NamedTuple):
    """What a match leaves on record when it ends."""

    session_id: int
    scope_id: int
    config: MatchConfig
    finished_at: int
    results: list[tuple[User, SeatResult]]
    rating_ladder: Ladder | None


class ScoreWriter:
    """Writes the outcomes of one commit together."""

    def __init__(self, database: Database) -> None:
        self._insert_name = database.build_insert(display_names).on_conflict_do_nothing()
        self._upsert_standing = build_standing_upsert(database)

    def record_outcomes(
        self, connection: Connection, outcomes: Sequence[MatchOutcome]
    ) -> dict[int, ScoreChangesByUser]:
        """Store `outcomes`, and return the score changes of each, by session id."""
        results = [
            (outcome, user, result) for outcome in outcomes for user, result in outcome.results
        ]
        connection.execute(_INSERT_RESULT, [_build_result_row(*result) for result in results])
        scores = [
            score for outcome in outcomes for score in _list_ladder_scores(connection, outcome)
        ]
        self._write_scores(connection, scores)
        # One race at a time, because each depends on the ratings that the one before has left.
        for outcome in outcomes:
            rating_scores = _list_rating_scores(connection, outcome)
            self._write_scores(connection, rating_scores)
            scores += rating_scores
        if not scores:
            return {}
        name_rows = [
            {"scope_id": outcome.scope_id, "user_id": user.id, "display_name": user.name}
            for outcome, user, _ in results
        ]
        connection.execute(self._insert_name, name_rows)
        return read_score_changes(connection, [outcome.session_id for outcome in outcomes])

    def _write_scores(self, connection: Connection, scores: Sequence[Score]) -> None:
        if scores:
            connection.execute(_INSERT_SCORE, list(map(_build_score_row, scores)))
            connection.execute(
                self._upsert_standing,
                [row for score in scores for row in build_standing_rows(score)],
            )


def read_score_changes(
    connection: Connection, session_ids: list[int]
) -> dict[int, ScoreChangesByUser]:
    """Return what each of `session_ids` added to the ladders of its own scope."""
    changes: dict[int, dict[int, dict[str, ScoreChange]]] = {}
    for row in connection.execute(_SELECT_SCORE_CHANGES, {"session_ids": session_ids}):
        changes.setdefault(row.session_id, {}).setdefault(row.user_id, {})[row.ladder_key] = (
            ScoreChange(
                value=row.value,
                rating_delta=row.rating_delta,
                current_streak=row.current_streak,
                min_value=row.min_value,
                max_value=row.max_value,
            )
        )
    return dict(changes)


def _build_result_row(outcome: MatchOutcome, user: User, result: SeatResult) -> _Row:
    config = outcome.config
    return {
        "user_id": user.id,
        "session_id": outcome.session_id,
        "scope_id": outcome.scope_id,
        "game": config.game_name,
        "variant": config.variant,
        "mode": "daily" if config.is_daily else config.mode.value,
        "is_ranked": config.is_ranked,
        "final_rank": result.rank,
        "is_solved": result.is_solved,
        "duration_ms": result.duration_ms,
        "finished_at": outcome.finished_at,
    }


def _build_score_row(score: Score) -> _Row:
    return {
        "session_id": score.session_id,
        "user_id": score.user_id,
        "scope_id": score.scope_id,
        "ladder_key": score.ladder.key,
        "value": score.value,
        "recorded_at": score.recorded_at,
        "streak_cutoff_at": score.streak_window.cutoff_at,
        "rating_delta": score.rating_delta,
        "mu": score.mu,
        "sigma": score.sigma,
    }


def _list_ladder_scores(connection: Connection, outcome: MatchOutcome) -> list[Score]:
    recorded_at, window = outcome.finished_at, StreakWindow()
    if (day := outcome.config.daily_day) is not None:
        # A daily counts for the day that it was dealt, even if it ends after midnight.
        recorded_at, window = day * DAY_MS, read_streak_window(connection, day)
    return [
        Score(
            session_id=outcome.session_id,
            user_id=user.id,
            scope_id=scope_id,
            ladder=ladder,
            value=value,
            recorded_at=recorded_at,
            streak_window=window,
        )
        for user, result in outcome.results
        for ladder, value in result.scores.items()
        for scope_id in (outcome.scope_id, GLOBAL_SCOPE_ID)
    ]


def _list_rating_scores(connection: Connection, outcome: MatchOutcome) -> list[Score]:
    if outcome.rating_ladder is None:
        return []
    ranks_by_user = {user.id: result.rank for user, result in outcome.results}
    template = Score(
        session_id=outcome.session_id,
        user_id=0,
        scope_id=outcome.scope_id,
        ladder=outcome.rating_ladder,
        value=0,
        recorded_at=outcome.finished_at,
    )
    return [
        *calculate_rating_scores(connection, template, ranks_by_user),
        *calculate_rating_scores(
            connection, template._replace(scope_id=GLOBAL_SCOPE_ID), ranks_by_user
        ),
    ]
