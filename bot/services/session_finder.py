"""Finds a user's sessions for commands, which unlike buttons carry no session id."""

from collections.abc import Callable

from bot.db import sessions
from bot.db.database import Database
from bot.models import ChannelContext, Clock, User
from bot.services.active_sessions import ActiveSessionIndex
from bot.services.session import Session
from bot.services.session_cache import SessionCache
from bot.services.session_service import SessionService
from engine.game import TYPING_WINDOW_MS
from engine.match.config import MatchConfig
from engine.match.timers import get_scheduled_start


class SessionFinder:
    """Asks the in-memory index first, and the database when that does not know."""

    def __init__(
        self,
        database: Database,
        clock: Clock,
        cache: SessionCache,
        active_sessions: ActiveSessionIndex,
        session_service: SessionService,
    ) -> None:
        self._database = database
        self._clock = clock
        self._cache = cache
        self._active_sessions = active_sessions
        self._session_service = session_service

    async def find_open_session(
        self,
        user: User,
        game_name: str,
        channel_id: int | None,
        predicate: Callable[[MatchConfig], bool],
    ) -> Session | None:
        """Return the open session last shown to `user` whose config satisfies `predicate`."""
        for session_id in await sessions.list_open_session_ids(
            self._database, user.id, game_name, channel_id
        ):
            session = await self._session_service.process_timers(session_id)
            if _is_under_way(session, user) and predicate(session.config):
                return session
        return None

    async def find_active_session(
        self, user: User, channel: ChannelContext, game_name: str
    ) -> Session | None:
        """Return the open session last shown to `user` in `channel`."""
        session = self._get_last_shown(user, channel, game_name)
        if session and _is_under_way(session, user):
            return session
        return await self.find_open_session(user, game_name, channel.channel_id, lambda _: True)

    async def find_move_target(
        self, user: User, channel: ChannelContext, game_name: str
    ) -> Session | None:
        """Return the session that a typed move is for: the one last shown, else a co-op one.

        That can be a shared session that ended while the user was typing.
        """
        session = self._get_last_shown(user, channel, game_name)
        if session and session.match.is_over and not session.config.is_solo:
            if session.config.has_shared_state:
                # "Play again" puts the next board in the message that every partner is watching.
                session = await self._session_service.get_latest_successor(
                    session.id, user, channel
                )
            ended_at = session.clock.to_wall_time(session.match.phase_started_at)
            if not session.match.is_over or self._clock() - ended_at < TYPING_WINDOW_MS:
                return session
        if session := await self.find_active_session(user, channel, game_name):
            return session
        coop_id = await sessions.find_newest_coop_id(self._database, game_name, channel)
        return await self._cache.get_session(coop_id) if coop_id else None

    def _get_last_shown(
        self, user: User, channel: ChannelContext, game_name: str
    ) -> Session | None:
        session_id = self._active_sessions.get_session_id(user.id, channel.channel_id, game_name)
        return self._cache.get_cached(session_id) if session_id else None


def _is_under_way(session: Session, user: User) -> bool:
    """Return False also for a sign-up, which must not hide the user's other games for days."""
    return session.is_playing(user.id) and get_scheduled_start(session.match) is None
