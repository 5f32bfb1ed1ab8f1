"""Discord's time, independent of the host's wall clock."""

import time

import discord

from engine.time_units import SECOND_MS


def get_snowflake_time(snowflake: int) -> int:
    """Return the time in ms since 1970 at which Discord created `snowflake`."""
    return (snowflake >> 22) + discord.utils.DISCORD_EPOCH


class DiscordClock:
    """The monotonic clock plus an offset that is calibrated against Discord's timestamps.

    The host's wall clock can be stepped by any amount, so it only supplies the first estimate.
    """

    def __init__(self) -> None:
        self._offset_ms = 0.0
        self._latest_ms = 0

    def __call__(self) -> int:
        """Return the time in ms since 1970. It never decreases."""
        estimate_ms = round(time.monotonic() * SECOND_MS + self._offset_ms)
        self._latest_ms = max(self._latest_ms, estimate_ms)
        return self._latest_ms

    def set_from_wall_clock(self) -> None:
        """Take the first estimate from the host, or from SimCord, which patches this function."""
        self.set_time(round(discord.utils.utcnow().timestamp() * SECOND_MS))

    def set_time(self, now_ms: int) -> None:
        """Discard the calibration. Call this only before the clock has timed anything."""
        self._offset_ms = now_ms - time.monotonic() * SECOND_MS
        self._latest_ms = now_ms

    def apply_lower_bound(self, earliest_ms: int) -> None:
        """Move forward if the clock reads less than `earliest_ms`, a time that has passed."""
        self._offset_ms = max(self._offset_ms, earliest_ms - time.monotonic() * SECOND_MS)

    def apply_upper_bound(self, latest_ms: int) -> None:
        """Cancel drift past `latest_ms`. The reading holds still until real time catches up."""
        self._offset_ms = min(self._offset_ms, latest_ms - time.monotonic() * SECOND_MS)
