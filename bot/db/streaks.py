"""Which days a daily streak must include. One missed day in seven is forgiven."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from bot.db.tables import daily_seeds
from engine.time_units import DAY_MS

GRACE_INTERVAL_MS = 7 * DAY_MS

_SELECT_REQUIRED_DAYS = (
    select(daily_seeds.c.day)
    .where(daily_seeds.c.day < bindparam("day"), ~daily_seeds.c.is_streak_exempt)
    .order_by(daily_seeds.c.day.desc())
    .limit(2)
)


class StreakWindow(NamedTuple):
    """The starts of the last two days that a streak has to include. The default never lapses."""

    cutoff_at: int = 0
    grace_cutoff_at: int = 0

    def is_streak_alive(self, latest_at: int, forgiven_at: int | None) -> bool:
        """Return whether a streak whose last day began at `latest_at` can still be continued."""
        can_forgive = (forgiven_at or 0) <= self.cutoff_at - GRACE_INTERVAL_MS
        return latest_at >= (self.grace_cutoff_at if can_forgive else self.cutoff_at)


def read_streak_window(connection: Connection, day: int) -> StreakWindow:
    """Return the window for a daily of `day`. Days on which the bot was down are left out."""
    days = connection.scalars(_SELECT_REQUIRED_DAYS, {"day": day})
    return StreakWindow(*(required_day * DAY_MS for required_day in days))
