"""The one conversion between wall time and match time."""

from typing import NamedTuple


class MatchClock(NamedTuple):
    """Match time stands still while players cannot reach the bot, which extends every deadline."""

    downtime_ms: int = 0

    def to_match_time(self, wall_time_ms: int) -> int:
        """Return the match time at `wall_time_ms`."""
        return wall_time_ms - self.downtime_ms

    def to_wall_time(self, match_time_ms: int) -> int:
        """Return when `match_time_ms` is reached, if there is no further downtime."""
        return match_time_ms + self.downtime_ms
