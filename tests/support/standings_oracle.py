"""Recomputes the standings from the stored score events, the slow way. It forgives no day."""

from collections import defaultdict
from datetime import UTC, datetime

SELECT_SCORES = (
    "SELECT scope_id, ladder_key, user_id, value, recorded_at, streak_cutoff_at "
    "FROM score_events ORDER BY id"
)
SELECT_STANDINGS = (
    "SELECT scope_id, ladder_key, period_key, user_id, game_count, total_value, min_value, "
    "max_value, current_streak, best_streak, latest_value FROM standings"
)


def recompute_standings(score_rows):
    histories = defaultdict(list)
    for scope_id, ladder_key, user_id, value, recorded_at, cutoff_at in score_rows:
        moment = datetime.fromtimestamp(recorded_at / 1000, UTC)
        year, week, _ = moment.isocalendar()
        for period_key in (f"{moment:%Y-%m-%d}", f"{year}-W{week:02}", f"{moment:%Y-%m}", "all"):
            histories[scope_id, ladder_key, period_key, user_id].append(
                (value, recorded_at, cutoff_at)
            )
    standings = set()
    for key, history in histories.items():
        streaks, previous_at = [0], 0
        for value, recorded_at, cutoff_at in history:
            streaks.append(0 if not value else streaks[-1] + 1 if previous_at >= cutoff_at else 1)
            previous_at = recorded_at
        values = [value for value, _, _ in history]
        extremes = (min(filter(None, values), default=None), max(values))
        standings.add(
            (*key, len(values), sum(values), *extremes, streaks[-1], max(streaks), values[-1])
        )
    return standings
