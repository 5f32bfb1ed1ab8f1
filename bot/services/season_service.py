"""A server's weekly table, its champions and the holders of its champion role."""

from bot.db import dailies, role_holders, seasons, servers
from bot.db.database import Database
from bot.models import Champion, Clock, LeaderboardPage, RoleHolder, ShardSet
from engine.season import WEEK_LENGTH, get_week_start
from engine.time_units import DAY_MS, HOUR_MS

MAX_LISTED_CHAMPIONS = 20

_MAX_SETTLING_MS = HOUR_MS
"""How long into Monday an unfinished daily of the week before can delay the crowning."""


class SeasonService:
    """A week's champions are stored once, and no later change to its table replaces them."""

    def __init__(self, database: Database, clock: Clock, shards: ShardSet) -> None:
        self._database = database
        self._clock = clock
        self._shards = shards

    @property
    def week_start(self) -> int:
        """The Monday of the current week."""
        return get_week_start(self._clock() // DAY_MS)

    async def get_page(
        self, scope_id: int, requester_id: int, *, is_last_week: bool = False, page_index: int = 0
    ) -> LeaderboardPage:
        """Return a page of this week's table, or of last week's."""
        week_start = self.week_start - WEEK_LENGTH * is_last_week
        return await seasons.fetch_page(
            self._database, scope_id, week_start, requester_id, page_index
        )

    async def is_last_week_settled(self, server_id: int) -> bool:
        """Return whether no daily that is still being played can change last week's table."""
        week_start = self.week_start
        is_overdue = self._clock() >= week_start * DAY_MS + _MAX_SETTLING_MS
        return is_overdue or not await dailies.has_earlier_attempt(
            self._database, server_id, week_start
        )

    async def crown_last_week(self, server_id: int) -> list[Champion]:
        """Return last week's champions, storing them first if the week is settled."""
        last_week_start = self.week_start - WEEK_LENGTH
        if await self.is_last_week_settled(server_id):
            await seasons.crown_champions(self._database, server_id, last_week_start)
        return await seasons.list_champions(
            self._database, server_id, MAX_LISTED_CHAMPIONS, last_week_start
        )

    async def list_champions(self, server_id: int) -> list[Champion]:
        """Return the most recent champions, the latest first."""
        await self.crown_last_week(server_id)
        return await seasons.list_champions(self._database, server_id, MAX_LISTED_CHAMPIONS)

    async def list_unfinished_server_ids(self) -> list[int]:
        """Return this process's servers that are due to crown last week and move their role."""
        return await servers.list_unfinished_weeks(
            self._database, self._shards, self.week_start, self._clock()
        )

    async def list_role_holders(self, **filters: int) -> list[RoleHolder]:
        """Return the holders of champion roles that have a `scope_id` or a `user_id`."""
        return await role_holders.list_holders(self._database, **filters)

    async def add_role_holder(self, holder: RoleHolder) -> None:
        """Record a role that is about to be given."""
        await role_holders.add_holder(self._database, holder)

    async def remove_role_holder(self, holder: RoleHolder) -> None:
        """Record that a role has been taken back."""
        await role_holders.remove_holder(self._database, holder)
