"""The sessions that are in memory. Any of them can be evicted and loaded again at any time."""

import asyncio

from cachetools import LRUCache

from bot.db.database import Database
from bot.db.session_loader import BatchSessionLoader
from bot.services.loop_throttle import EventLoopThrottle
from bot.services.session import Session, replay_session
from engine.errors import ActionRejectedError

_MAX_OPEN_SESSIONS = 20_000
_MAX_ENDED_SESSIONS = 500
_MAX_INLINE_EVENT_COUNT = 300
_MAX_INLINE_BOARD_LENGTH = 4000


class SessionCache:
    """An identity map: each cached session has one object, which commits update in place."""

    def __init__(self, database: Database) -> None:
        self._loader = BatchSessionLoader(database)
        self._throttle = EventLoopThrottle()
        # Apart, so that a stream of short games never evicts a long one.
        self._open_sessions: LRUCache[int, Session] = LRUCache(_MAX_OPEN_SESSIONS)
        self._ended_sessions: LRUCache[int, Session] = LRUCache(_MAX_ENDED_SESSIONS)
        self._load_tasks: dict[int, asyncio.Task[Session]] = {}
        self._generation = 0

    async def get_session(self, session_id: int) -> Session:
        """Return a session, loading it if need be. Callers resume in the order that they came."""
        load_task = self._load_tasks.get(session_id)
        if load_task is None:
            if session := self.get_cached(session_id):
                return session
            load_task = self._load_tasks[session_id] = asyncio.create_task(
                self._load_session(session_id)
            )
            load_task.add_done_callback(lambda _: self._load_tasks.pop(session_id))
        return await load_task

    def get_cached(self, session_id: int) -> Session | None:
        """Return a session if it is in memory."""
        return self._open_sessions.get(session_id) or self._ended_sessions.get(session_id)

    def store_session(self, session: Session) -> None:
        """Cache `session`, among the open or the ended ones."""
        if session.stored_deadline_at is None:
            self._open_sessions.pop(session.id, None)
            self._ended_sessions[session.id] = session
        else:
            self._open_sessions[session.id] = session

    def evict_session(self, session: Session) -> None:
        """Remove `session`, unless a newer object has already replaced it."""
        for cache in (self._open_sessions, self._ended_sessions):
            if cache.get(session.id) is session:
                del cache[session.id]

    def remove_user(self, user_id: int) -> None:
        """Remove an erased user's name and message handle from every cached session."""
        self.restart_loads()
        for session in [*self._open_sessions.values(), *self._ended_sessions.values()]:
            if (seat := session.get_seat(user_id)) is not None:
                del session.users_by_seat[seat]
                session.message_handles.pop(seat, None)

    def restart_loads(self) -> None:
        """Make loads in progress read again, because their rows may have changed."""
        self._generation += 1

    def evict_all(self) -> None:
        """Empty the cache."""
        self.restart_loads()
        self._open_sessions.clear()
        self._ended_sessions.clear()

    async def _load_session(self, session_id: int) -> Session:
        generation = self._generation
        stored = await self._loader.load_session(session_id)
        if stored is None:
            raise ActionRejectedError("gone")
        if (
            len(stored.event_rows) > _MAX_INLINE_EVENT_COUNT
            or len(stored.serialized_board) > _MAX_INLINE_BOARD_LENGTH
        ):
            session = await asyncio.to_thread(replay_session, session_id, stored)
        else:
            await self._throttle.wait_for_slot()
            session = replay_session(session_id, stored)
        if generation != self._generation:
            return await self._load_session(session_id)
        self.store_session(session)
        return session
