"""A user's export, global listing and erasure."""

import asyncio

from bot.db import users
from bot.db.database import Database
from bot.db.user_export import export_user_data
from bot.db.write_set import Erasure, WriteSet
from bot.errors import CorruptSessionError, WriteConflictError
from bot.models import User
from bot.services.session import Session
from bot.services.session_cache import SessionCache
from bot.services.session_committer import MAX_ATTEMPTS, SessionCommitter
from bot.services.settings_service import SettingsService


class PrivacyService:
    """What `/privacy` does."""

    def __init__(
        self,
        database: Database,
        cache: SessionCache,
        committer: SessionCommitter,
        settings: SettingsService,
    ) -> None:
        self._database = database
        self._cache = cache
        self._committer = committer
        self._settings = settings

    async def export_data(self, user_id: int) -> bytes:
        """Return everything stored about a user, as JSON."""
        return await export_user_data(self._database, user_id)

    async def is_listed(self, user_id: int) -> bool:
        """Return whether a user appears on the global leaderboards."""
        return await users.is_listed_globally(self._database, user_id)

    async def set_listed(self, user: User, *, is_listed: bool) -> None:
        """Opt `user` in to the global leaderboards under their name, or out."""
        await users.set_listed_globally(self._database, user, is_listed=is_listed)

    async def erase_user(self, user_id: int) -> None:
        """Delete a user's data and take them out of their games, in one transaction."""
        for _ in range(MAX_ATTEMPTS):
            try:
                await self._commit_erasure(user_id)
            except WriteConflictError:
                continue
            self._cache.remove_user(user_id)
            self._settings.invalidate_user(user_id)
            await self._database.truncate_wal()
            return
        raise WriteConflictError(f"erasure failed after {MAX_ATTEMPTS} attempts")

    async def _commit_erasure(self, user_id: int) -> None:
        session_ids = await users.list_unfinished_session_ids(self._database, user_id)
        loads = await asyncio.gather(
            *map(self._cache.get_session, session_ids), return_exceptions=True
        )
        write_set, transactions = WriteSet(), []
        write_set.erasure = Erasure(user_id, frozenset(session_ids))
        for session_or_error in loads:
            # A corrupt session must not block the deletion. It is closed at its deadline.
            if isinstance(session_or_error, Session):
                transactions.append(self._committer.begin_transaction(session_or_error, write_set))
                transactions[-1].erase_user(user_id)
            elif not isinstance(session_or_error, CorruptSessionError):
                raise session_or_error
        if commit := self._committer.enqueue_transactions(write_set, transactions):
            await commit
