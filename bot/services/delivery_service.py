"""Records what has, and has not, reached the players."""

from contextlib import suppress

from bot.db.write_set import WriteSet
from bot.errors import DatabaseError
from bot.models import PUBLIC_MESSAGE, MessageHandle
from bot.services.active_sessions import ActiveSessionIndex
from bot.services.session import Session
from bot.services.session_committer import SessionCommitter
from bot.services.session_service import SessionService
from bot.services.session_transaction import SessionTransaction
from engine.match.events import SYSTEM_SEAT, CallSettled, EndReason, MatchEnded, SeatQuit
from engine.match.resolver import resolve_delivery
from engine.match.state import AnyMatch
from engine.time_units import MINUTE_MS

_TOKEN_REFRESH_INTERVAL_MS = 2 * MINUTE_MS
"""Each press brings a newer token for its message. Storing every one would double the writes."""


class DeliveryService:
    """Its writes are in the background, because no answer depends on them."""

    def __init__(
        self,
        committer: SessionCommitter,
        active_sessions: ActiveSessionIndex,
        session_service: SessionService,
    ) -> None:
        self._committer = committer
        self._active_sessions = active_sessions
        self._session_service = session_service

    def save_message_handle(
        self, session: Session, message_key: int, handle: MessageHandle
    ) -> None:
        """Keep the token that can edit one of a session's messages."""
        if message_key != PUBLIC_MESSAGE and message_key not in session.users_by_seat:
            return  # The user was erased while the answer was in flight.
        previous = session.message_handles.get(message_key)
        session.message_handles[message_key] = handle
        is_new_message = previous is None or previous.message_id != handle.message_id
        gained_ms = handle.expires_at - session.persisted_expiries.get(message_key, 0)
        if is_new_message or gained_ms > _TOKEN_REFRESH_INTERVAL_MS:
            session.persisted_expiries[message_key] = handle.expires_at
            write_set = WriteSet()
            write_set.set_message_handle(session.id, message_key, handle)
            self._committer.enqueue_background_writes(write_set)

    def record_delivery(self, session: Session, message_key: int, shown: AnyMatch) -> None:
        """Store that a frame of `shown` was delivered, if it was a seat's first board.

        No timers run here: a frame can arrive during an outage that is not yet compensated.
        """
        seat = 0 if session.config.is_solo else message_key
        if seat == PUBLIC_MESSAGE or shown.seats[seat].has_seen_board:
            return
        transaction = self._committer.begin_transaction(session)
        if events := resolve_delivery(transaction.match, shown, seat, transaction.match_time_ms):
            transaction.apply_events(events)
            if session.config.is_race and (user := session.users_by_seat.get(seat)):
                self._active_sessions.activate_seat(
                    transaction, seat, user, session.channel.channel_id
                )
            self._committer.enqueue_transactions(transaction.write_set, [transaction])

    async def settle_call(self, session_id: int) -> None:
        """Store that a session's players need not be mentioned again."""
        await self._session_service.update_session(
            session_id, lambda transaction: transaction.apply_payload(SYSTEM_SEAT, CallSettled())
        )

    async def discard_if_unseen(self, session_id: int) -> None:
        """End a session whose first message was rejected, so that it costs its host nothing."""

        def quit_unseen_host(transaction: SessionTransaction) -> None:
            match = transaction.match
            if transaction.session.message_handles or match.is_over:
                return
            if match.config.is_tournament and len(match.seats) == 1:
                transaction.apply_payload(SYSTEM_SEAT, MatchEnded(EndReason.STOPPED))
            elif match.get_member_seats() == [0] and not match.seats[0].has_seen_board:
                transaction.apply_payload(0, SeatQuit())
                transaction.write_set.delete_daily_attempt(session_id)

        with suppress(DatabaseError):
            await self._session_service.update_session(session_id, quit_unseen_host)
