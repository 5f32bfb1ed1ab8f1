"""The messages that do not show the stored state, and when each is to be pushed."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from bot.discord_adapter.rest_client import RestClient
from bot.models import Clock
from bot.services.session import Snapshot
from engine.time_units import SECOND_MS

STANDINGS_INTERVAL_MS = 3 * SECOND_MS
RATE_LIMIT_PAUSE_MS = 10 * SECOND_MS
"""How long standings stay paused after the wait that a 429 asked for."""


class MessageRef(NamedTuple):
    """One of a session's messages. Later sessions compare as greater."""

    session_id: int
    message_key: int


@dataclass(slots=True)
class PendingUpdate:
    """An entry of the queue."""

    due_at: int
    baseline: Snapshot | None = None
    """What the message shows, if only the racers' progress may have changed since."""
    failure_count: int = 0


class UpdateQueue:
    """A message stays pending until Discord has confirmed a frame that no commit has outdated."""

    def __init__(
        self,
        clock: Clock,
        rest: RestClient,
        start_push: Callable[[MessageRef], None],
        request_wakeup: Callable[[int], None],
    ) -> None:
        self._clock = clock
        self._rest = rest
        self._start_push = start_push
        self._request_wakeup = request_wakeup
        self._updates: dict[MessageRef, PendingUpdate] = {}
        self._answer_counts: Counter[MessageRef] = Counter()
        self.next_due_at: int | None = None
        """When `start_due_pushes` must next be called."""

    def get_pushable_update(self, ref: MessageRef) -> PendingUpdate | None:
        """Return the update of `ref`, unless there is none or an answer is about to deliver it."""
        return None if ref in self._answer_counts else self._updates.get(ref)

    def add_update(self, ref: MessageRef, baseline: Snapshot | None = None) -> None:
        """Push `ref` at once, or with the next standings if it shows `baseline`."""
        update, now_ms = self._updates.get(ref), self._clock()
        if update and (baseline or not update.baseline):
            return
        if baseline:
            # Aligned, so that one wake-up serves every race.
            due_at = (now_ms // STANDINGS_INTERVAL_MS + 1) * STANDINGS_INTERVAL_MS
            self._updates[ref] = PendingUpdate(due_at, baseline)
            self._schedule_wakeup(due_at)
        else:
            self._updates[ref] = PendingUpdate(now_ms)
            if ref not in self._answer_counts:
                # On the next iteration, by when other presses of the same commit hold theirs.
                asyncio.get_running_loop().call_soon(self.start_push_if_due, ref)

    def remove_update(self, ref: MessageRef) -> None:
        """Record that `ref` is up to date, or can no longer be edited."""
        self._updates.pop(ref, None)

    @contextmanager
    def hold_for_answer(self, ref: MessageRef) -> Iterator[None]:
        """Mark `ref` as pending, and start no push for it until the block ends."""
        self._updates[ref] = PendingUpdate(self._clock())
        self._answer_counts[ref] += 1
        try:
            yield
        except Exception:
            # An earlier frame may have been confirmed meanwhile, without this press's effect.
            self._updates[ref] = PendingUpdate(self._clock())
            raise
        finally:
            self._answer_counts[ref] -= 1
            if not self._answer_counts[ref]:
                del self._answer_counts[ref]
                self.start_push_if_due(ref)

    def expedite_updates(self, latest_at: int) -> None:
        """Make every update due by `latest_at`, whatever its backoff."""
        for update in self._updates.values():
            update.due_at = min(update.due_at, latest_at)
        self.start_due_pushes()

    def start_due_pushes(self) -> None:
        """Start a push for each update that is due."""
        self.next_due_at = None
        for ref in list(self._updates):
            self.start_push_if_due(ref)

    def start_push_if_due(self, ref: MessageRef) -> None:
        """Start the push of `ref`, or schedule the wake-up for it."""
        if (update := self.get_pushable_update(ref)) is None:
            return
        if update.baseline and (limited_until := self._rest.rate_limited_until):
            update.due_at = max(update.due_at, limited_until + RATE_LIMIT_PAUSE_MS)
        if update.due_at <= self._clock():
            self._start_push(ref)
        else:
            self._schedule_wakeup(update.due_at)

    def _schedule_wakeup(self, due_at: int) -> None:
        if self.next_due_at is None or due_at < self.next_due_at:
            self.next_due_at = due_at
            self._request_wakeup(due_at)
