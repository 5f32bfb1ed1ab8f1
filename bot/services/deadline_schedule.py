"""When the deadline processor must next run."""

from collections.abc import Callable

from engine.time_units import SECOND_MS

HEARTBEAT_INTERVAL_MS = 5 * SECOND_MS


class DeadlineSchedule:
    """A time that requests only move earlier, and that a completed query moves later."""

    def __init__(self, request_wakeup: Callable[[int], None]) -> None:
        self._request_wakeup = request_wakeup
        self._earliest_request_at = 0
        self.next_check_at = 0
        """Missing this by much means that the process has stalled."""

    def request_check(self, due_at: int) -> None:
        """Make the processor run no later than `due_at`."""
        self._earliest_request_at = min(self._earliest_request_at, due_at)
        if due_at < self.next_check_at:
            self.next_check_at = due_at
            self._request_wakeup(due_at)

    def begin_query(self, latest_at: int) -> None:
        """Start to collect requests. `next_check_at` stays, so a stall here is still detected."""
        self._earliest_request_at = latest_at

    def finish_query(self, *due_times: int) -> None:
        """Set `next_check_at` from `due_times` and the requests made since `begin_query`."""
        self.next_check_at = min([self._earliest_request_at, *due_times])
