"""The results that players share in a channel."""

from bot.db import shares
from bot.db.database import Database
from bot.models import Clock, SharedResult, ShareKey, ShareList
from engine.errors import ActionRejectedError
from engine.time_units import DAY_MS

SHARE_RETENTION_DAYS = 2


class ShareService:
    """A player's result of one game is stored once for each channel and day."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def add_result(self, key: ShareKey, result: SharedResult) -> bool:
        """Return whether `result` is new there. Raise `ActionRejectedError` if it is too old."""
        if key.day <= self._clock() // DAY_MS - SHARE_RETENTION_DAYS:
            raise ActionRejectedError("share_too_old")
        return await shares.add_result(self._database, key, result)

    async def remove_result(self, key: ShareKey, result: SharedResult) -> None:
        """Forget a result that could not be shown, so that it can be shared again."""
        await shares.remove_result(self._database, key, result)

    async def get_list(self, key: ShareKey) -> ShareList:
        """Return all that the channel's message shows."""
        return ShareList(
            day=key.day,
            results=await shares.list_results(self._database, key),
            player_count=await shares.count_players(self._database, key.scope_id, key.day),
            message_id=await shares.find_message_id(self._database, key),
        )

    async def set_message_id(self, key: ShareKey, message_id: int) -> None:
        """Record the message that later results are added to."""
        await shares.set_message_id(self._database, key, message_id)
