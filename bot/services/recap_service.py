"""Which servers are due a recap, and the claim that makes each post happen once."""

from bot.db import servers
from bot.db.database import Database
from bot.models import Clock, PendingRecap, ServerUpdate, ShardSet


class RecapService:
    """A claim is a lease, so the recap of a process that died is taken over."""

    def __init__(self, database: Database, clock: Clock, shards: ShardSet) -> None:
        self._database = database
        self._clock = clock
        self._shards = shards

    async def list_pending(self) -> list[PendingRecap]:
        """Return this process's servers whose recap is due."""
        return await servers.list_pending_recaps(self._database, self._shards, self._clock())

    async def claim_recap(self, recap: PendingRecap) -> bool:
        """Return whether this process, and no other, is to post `recap`."""
        return await servers.claim_recap(self._database, recap, self._clock())

    async def complete_recap(self, recap: PendingRecap, day: int) -> None:
        """Record that the recap of `day` needs no further attempt."""
        values = ServerUpdate(last_recap_day=day, recap_claimed_at=None)
        await servers.update_server(self._database, recap.server_id, values)
