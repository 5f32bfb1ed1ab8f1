"""Keeps the names on leaderboards current."""

from cachetools import LRUCache

from bot.db.write_set import Commit, WriteSet
from bot.models import GLOBAL_SCOPE_ID, User
from bot.services.session_committer import SessionCommitter


class NameSync:
    """Corrects a user's stored names on their first interaction with a new one."""

    def __init__(self, committer: SessionCommitter) -> None:
        self._committer = committer
        self._synced_names: LRUCache[tuple[int, int], tuple[str, str]] = LRUCache(50_000)

    def update_names(self, user: User, scope_id: int, account_name: str) -> None:
        """Queue the correction. Nobody waits for it, and it adds nobody to a leaderboard."""
        key, names = (user.id, scope_id), (user.name, account_name)
        if self._synced_names.get(key) == names:
            return
        self._synced_names[key] = names

        def retry_after_failure(commit: Commit) -> None:
            if commit.exception():
                self._synced_names.pop(key, None)

        write_set = WriteSet()
        write_set.rename_user(user.id, scope_id, user.name)
        write_set.rename_user(user.id, GLOBAL_SCOPE_ID, account_name)
        self._committer.enqueue_background_writes(write_set).add_done_callback(retry_after_failure)
