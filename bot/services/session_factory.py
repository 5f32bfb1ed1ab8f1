"""Creates sessions: a new game for a host, or the next round for a roster."""

from bot.db.write_set import WriteSet
from bot.models import PUBLIC_MESSAGE, ChannelContext, User
from bot.services.active_sessions import ActiveSessionIndex
from bot.services.board_dealer import Deal, deal_board
from bot.services.id_generator import IdGenerator
from bot.services.session import Session
from bot.services.session_committer import SessionCommitter
from bot.services.session_quota import SessionQuota
from bot.services.session_transaction import SessionTransaction
from engine.match.config import MatchConfig
from engine.match.opening import create_opening_events, create_roster_events
from engine.match.series import get_next_round


class SessionFactory:
    """Returns uncommitted transactions, so that a session can be created with another change."""

    def __init__(
        self,
        committer: SessionCommitter,
        ids: IdGenerator,
        active_sessions: ActiveSessionIndex,
        quota: SessionQuota,
    ) -> None:
        self._committer = committer
        self._ids = ids
        self._active_sessions = active_sessions
        self._quota = quota

    async def deal_for_user(
        self,
        config: MatchConfig,
        user: User,
        seed: int | None = None,
        player_key: int | None = None,
    ) -> Deal:
        """Deal a board, or raise `ActionRejectedError` if `user` has dealt too much."""
        self._quota.check_board_budget(user.id)
        deal = await deal_board(config, seed, player_key)
        self._quota.consume_board_budget(user.id, len(deal.serialized_board) * config.round_count)
        return deal

    def create_session(
        self, deal: Deal, channel: ChannelContext, host: User, write_set: WriteSet | None = None
    ) -> SessionTransaction:
        """Seat `host` at the board of `deal`."""
        transaction = self._create_empty_session(deal, channel, write_set)
        transaction.apply_events(
            create_opening_events(deal.match.config, transaction.match_time_ms)
        )
        self._active_sessions.activate_seat(transaction, 0, host, channel.channel_id)
        transaction.apply_due_events()
        return transaction

    def create_next_round(self, previous: SessionTransaction, deal: Deal) -> None:
        """Create the round after `previous`, in its write set, and make that its successor."""
        session = previous.session
        _, roster = get_next_round(previous.match)
        transaction = self._create_empty_session(deal, session.channel, previous.write_set)
        transaction.apply_events(create_roster_events(roster, transaction.match_time_ms))
        for seat, entry in enumerate(roster):
            if user := session.users_by_seat.get(entry.previous_seat):
                activation_sequence = None if entry.has_left else self._ids.generate_id()
                transaction.set_seat(seat, user, session.channel.channel_id, activation_sequence)
        # The public message and the racers' private views carry on, showing the new round.
        old_keys = {PUBLIC_MESSAGE: PUBLIC_MESSAGE} | {
            seat: entry.previous_seat for seat, entry in enumerate(roster) if not entry.has_left
        }
        for message_key, old_key in old_keys.items():
            if handle := session.message_handles.get(old_key):
                transaction.session.message_handles[message_key] = handle
                transaction.write_set.set_message_handle(
                    transaction.session.id, message_key, handle
                )
        previous.set_successor(transaction)

    def _create_empty_session(
        self, deal: Deal, channel: ChannelContext, write_set: WriteSet | None
    ) -> SessionTransaction:
        match, serialized_board = deal
        session = Session(
            id=self._ids.generate_id(), channel=channel, match=match, pending_match=match
        )
        transaction = self._committer.begin_transaction(session, write_set)
        transaction.write_set.add_session(session.id, match, serialized_board, channel)
        return transaction
