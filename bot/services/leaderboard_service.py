"""Leaderboards and stats, for the current day."""

from bot.db import leaderboards
from bot.db.database import Database
from bot.db.periods import get_period_key
from bot.models import Clock, LeaderboardPage, Period, PlayerStats, User
from engine.ladders import Ladder, LeaderboardSpec
from engine.registry import GAMES
from engine.time_units import DAY_MS


class LeaderboardService:
    """Reads standings, and lets a server clear its own."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def get_page(
        self,
        spec: LeaderboardSpec,
        scope_id: int,
        period: Period,
        *,
        requester_id: int = 0,
        page_index: int = 0,
        day: int | None = None,
    ) -> LeaderboardPage:
        """Return a page for the `period` that contains `day`, which is today by default."""
        period_key = get_period_key(period, self._get_today() if day is None else day)
        return await leaderboards.fetch_page(
            self._database, spec, scope_id, period_key, requester_id, page_index
        )

    async def choose_populated(
        self, specs: tuple[LeaderboardSpec, ...], scope_id: int, period: Period
    ) -> LeaderboardSpec:
        """Return the first of `specs` that lists anyone, or else the first."""
        index = await leaderboards.find_populated_index(
            self._database, specs, scope_id, period, self._get_today()
        )
        return specs[index or 0]

    async def get_player_stats(self, scope_id: int, user_id: int) -> PlayerStats:
        """Return a user's figures on every ladder in `scope_id`."""
        ladders = (spec.ladder for game in GAMES.values() for spec in game.leaderboards)
        return await leaderboards.fetch_player_stats(
            self._database, ladders, scope_id, user_id, self._get_today()
        )

    async def get_current_streak(self, ladders: list[Ladder], scope_id: int, user_id: int) -> int:
        """Return a user's longest streak on any of `ladders` that has not lapsed, or 0."""
        stats = await leaderboards.fetch_player_stats(
            self._database, ladders, scope_id, user_id, self._get_today()
        )
        return max(
            (ladder_stats.current_streak for ladder_stats in stats.ladders.values()), default=0
        )

    async def list_players(self, server_id: int) -> list[User]:
        """Return everyone on a server's leaderboards, members or not."""
        return await leaderboards.list_players(self._database, server_id)

    async def remove_player(self, server_id: int, user_id: int) -> None:
        """Take a user off all of a server's leaderboards."""
        await leaderboards.clear_standings(self._database, server_id, user_id=user_id)

    async def reset_ladder(self, server_id: int, ladder_key: str) -> None:
        """Empty a server's leaderboards on one ladder."""
        await leaderboards.clear_standings(self._database, server_id, ladder_key=ladder_key)

    def _get_today(self) -> int:
        return self._clock() // DAY_MS
