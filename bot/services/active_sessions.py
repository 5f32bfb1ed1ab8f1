"""Which session each user was last shown, for each channel and game."""

from cachetools import LRUCache

from bot.models import User
from bot.services.id_generator import IdGenerator
from bot.services.session_transaction import SessionTransaction


class ActiveSessionIndex:
    """A cache of `seats.activation_sequence`, which spares most moves a write to that table."""

    def __init__(self, ids: IdGenerator) -> None:
        self._ids = ids
        self._session_ids: LRUCache[tuple[int, int, str], int] = LRUCache(50_000)

    def get_session_id(self, user_id: int, channel_id: int, game_name: str) -> int | None:
        """Return the session last shown to a user, which may have ended, or None if unknown."""
        return self._session_ids.get((user_id, channel_id, game_name))

    def activate_seat(
        self, transaction: SessionTransaction, seat: int, user: User, channel_id: int
    ) -> None:
        """Make the session the target of the user's typed moves, unless they have left it."""
        session, key = (
            transaction.session,
            (user.id, channel_id, transaction.match.config.game_name),
        )
        match = transaction.match
        # A tournament counts among its host's open games even if they do not play.
        if match.seats[seat].has_left and not (
            match.config.is_tournament and seat == match.host_seat
        ):
            self._session_ids.pop(key, None)
            transaction.set_seat(seat, user, channel_id, None)
        elif self._session_ids.get(key) != session.id or session.users_by_seat.get(seat) != user:
            self._session_ids[key] = session.id
            transaction.set_seat(seat, user, channel_id, self._ids.generate_id())

    def clear_index(self) -> None:
        """Forget everything, because a write that this cache assumed has failed."""
        self._session_ids.clear()
