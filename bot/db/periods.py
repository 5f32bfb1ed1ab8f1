"""The stored keys of calendar periods, in UTC. Weeks start on Monday."""

from datetime import date, timedelta
from functools import lru_cache

from bot.models import Period
from engine.season import WEEK_LENGTH

ALL_TIME_KEY = "all"


@lru_cache(maxsize=32)
def get_period_keys(day: int) -> dict[Period, str]:
    """Return the key of each period that contains `day`."""
    calendar_date = date(1970, 1, 1) + timedelta(days=day)
    return {
        Period.TODAY: calendar_date.isoformat(),
        Period.WEEK: calendar_date.strftime("%G-W%V"),
        Period.MONTH: calendar_date.strftime("%Y-%m"),
        Period.ALL: ALL_TIME_KEY,
    }


def get_period_key(period: Period, today: int) -> str:
    """Return the key of `period` as of the day `today`."""
    if period is Period.LAST_WEEK:
        return get_period_keys(today - WEEK_LENGTH)[Period.WEEK]
    return get_period_keys(today)[period]
