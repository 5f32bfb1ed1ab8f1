"""An outbox of committed changes, so that no service calls up into the messaging layer."""

from typing import NamedTuple

from bot.services.session import Session, Snapshot


class SessionChange(NamedTuple):
    """A session whose committed state is no longer `previous`."""

    session: Session
    previous: Snapshot


class ChangeFeed:
    """Services append to it. The message updater empties it after each interaction and job."""

    def __init__(self) -> None:
        self._changes: list[SessionChange] = []
        self._unsettled_ids: list[int] | None = None

    def add_change(self, session: Session, previous: Snapshot) -> None:
        """Record that `session` has changed from `previous`."""
        self._changes.append(SessionChange(session, previous))

    def add_recovery(self, unsettled_session_ids: list[int]) -> None:
        """Record the end of downtime, with the sessions whose last frames may have been lost."""
        self._unsettled_ids = [*(self._unsettled_ids or ()), *unsettled_session_ids]

    def take_changes(self) -> list[SessionChange]:
        """Return the changes since the last call, in commit order."""
        changes, self._changes = self._changes, []
        return changes

    def take_recovery(self) -> list[int] | None:
        """Return the unsettled sessions if downtime has ended since the last call, else None."""
        session_ids, self._unsettled_ids = self._unsettled_ids, None
        return session_ids
