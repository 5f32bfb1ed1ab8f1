"""The events that one action adds to one session, gathered before any of them is queued."""

from collections.abc import Iterable
from random import Random

from bot.db.checkpoints import CHECKPOINT_INTERVAL
from bot.db.score_writer import MatchOutcome
from bot.db.write_set import WriteSet
from bot.models import User
from bot.services.session import Session
from engine.match.events import (
    SYSTEM_SEAT,
    DowntimeRecorded,
    EventPayload,
    MatchEvent,
    SeatQuit,
    SuccessorCreated,
)
from engine.match.ranking import calculate_results, get_rating_ladder
from engine.match.reducer import apply_event
from engine.match.timers import get_due_event, get_next_deadline, get_scheduled_start, is_open


class SessionTransaction:
    """Nothing here awaits, so one action's events are resolved and queued atomically."""

    def __init__(
        self, session: Session, wall_time_ms: int, rng: Random, write_set: WriteSet
    ) -> None:
        self.session = session
        self.match = session.pending_match
        self.match_time_ms = max(
            session.clock.to_match_time(wall_time_ms), self.match.last_event_at
        )
        self._deadline = session.pending_deadline
        self.rng = rng
        self.write_set = write_set
        self.successor: SessionTransaction | None = None
        self._wall_time_ms = wall_time_ms
        self._new_users_by_seat: dict[int, User] = {}
        self._erased_seat: int | None = None
        if session.pending_commit:
            write_set.dependencies.append(session.pending_commit)

    def apply_events(self, events: Iterable[MatchEvent]) -> None:
        """Apply and record `events`, preceded by any downtime that the log does not have yet."""
        downtime_ms = self.session.clock.downtime_ms
        for event in events:
            if downtime_ms != self.match.downtime_ms and not self.match.is_over:
                downtime = DowntimeRecorded(downtime_ms)
                self._append_event(MatchEvent(SYSTEM_SEAT, downtime, self.match.last_event_at))
            self._append_event(event)
        self._deadline = get_next_deadline(self.match)

    def apply_payload(self, seat: int, payload: EventPayload) -> None:
        """Apply and record one event, dated now."""
        self.apply_events([MatchEvent(seat, payload, self.match_time_ms)])

    def apply_due_events(self) -> None:
        """Apply every timer event that is due."""
        while self._deadline is not None and self._deadline <= self.match_time_ms:
            if (event := get_due_event(self.match, self.match_time_ms, self.rng)) is None:
                return
            self.apply_events([event])

    def set_seat(
        self, seat: int, user: User, channel_id: int, activation_sequence: int | None
    ) -> None:
        """Link `user` to `seat`."""
        self._new_users_by_seat[seat] = user
        self.write_set.set_seat(self.session.id, seat, user, channel_id, activation_sequence)

    def erase_user(self, user_id: int) -> None:
        """Take `user_id` out of the match, and leave no result or name for them."""
        self.apply_due_events()
        self._erased_seat = self.session.get_seat(user_id)
        if self._erased_seat is not None and is_open(self.match):
            # Even if they had left: the event makes any other process load the session again.
            self.apply_payload(self._erased_seat, SeatQuit())
            self.apply_due_events()

    def set_successor(self, successor: "SessionTransaction") -> None:
        """Follow this match with another, which was created in the same write set."""
        self.successor = successor
        self.apply_payload(SYSTEM_SEAT, SuccessorCreated(successor.session.id))

    def finalize_writes(self) -> None:
        """Complete the write set, and make its events the ones that the next action builds on."""
        session, match = self.session, self.match
        session.users_by_seat.update(self._new_users_by_seat)
        if self._erased_seat is not None:
            del session.users_by_seat[self._erased_seat]
            session.message_handles.pop(self._erased_seat, None)
        has_just_ended = match.is_over and not session.pending_match.is_over
        self._update_schedule(has_just_ended=has_just_ended)
        if has_just_ended:
            self._record_outcome()
        if (
            match.event_count // CHECKPOINT_INTERVAL
            > session.pending_match.event_count // CHECKPOINT_INTERVAL
        ):
            self.write_set.set_checkpoint(session.id, match)
        session.pending_match, session.pending_deadline = match, self._deadline

    def _update_schedule(self, *, has_just_ended: bool) -> None:
        session, match, stored_at = self.session, self.match, self.session.stored_deadline_at
        deadline_at = None if self._deadline is None else session.clock.to_wall_time(self._deadline)
        # Most moves only postpone a deadline. It is rewritten when it is reached, not each time.
        is_early_enough = (
            stored_at and deadline_at and self._wall_time_ms < stored_at <= deadline_at
        )
        if has_just_ended or (deadline_at != stored_at and not is_early_enough):
            ended_at = session.clock.to_wall_time(match.phase_started_at) if match.is_over else None
            is_fixed = get_scheduled_start(match) is not None
            self.write_set.set_schedule(session.id, deadline_at, ended_at, is_fixed=is_fixed)
            session.stored_deadline_at = deadline_at

    def _record_outcome(self) -> None:
        users = self.session.users_by_seat
        results = [
            (users[result.seat], result)
            for result in calculate_results(self.match)
            if result.seat in users
        ]
        if results:
            outcome = MatchOutcome(
                session_id=self.session.id,
                scope_id=self.session.channel.scope_id,
                config=self.match.config,
                finished_at=self._wall_time_ms,
                results=results,
                rating_ladder=get_rating_ladder(self.match),
            )
            self.write_set.outcomes.append(outcome)

    def _append_event(self, event: MatchEvent) -> None:
        self.write_set.add_event(self.session.id, self.match.event_count, event)
        self.match = apply_event(self.match, event)
