"""One board for each game and day: the same for everyone, with one ranked attempt."""

import hmac
from collections.abc import Mapping
from contextlib import suppress

from bot.db import dailies
from bot.db.database import Database
from bot.errors import CorruptSessionError, WriteConflictError
from bot.models import (
    GLOBAL_SCOPE_ID,
    ChannelContext,
    Clock,
    DailyAttempt,
    DailyCard,
    DailyStanding,
    DailySummary,
    Period,
    User,
)
from bot.services.leaderboard_service import LeaderboardService
from bot.services.session import Session
from bot.services.session_cache import SessionCache
from bot.services.session_finder import SessionFinder
from bot.services.session_service import SessionService
from engine.board_codes import BoardCode, encode_board_code
from engine.errors import ActionRejectedError
from engine.game import SEED_BITS, AnyGame
from engine.match.actions import Join
from engine.match.config import MatchConfig
from engine.registry import GAMES
from engine.time_units import DAY_MS

_USER_ID_HASH_LENGTH = 24


class DailyService:
    """Derives each daily from a secret seed, so that nobody can foresee it."""

    def __init__(
        self,
        *,
        database: Database,
        clock: Clock,
        cache: SessionCache,
        session_service: SessionService,
        finder: SessionFinder,
        leaderboards: LeaderboardService,
    ) -> None:
        self._database = database
        self._clock = clock
        self._cache = cache
        self._session_service = session_service
        self._finder = finder
        self._leaderboards = leaderboards

    async def open_daily(
        self,
        game: AnyGame,
        user: User,
        channel: ChannelContext,
    ) -> Session:
        """Return the user's unfinished daily, else today's: as they left it, or newly created."""
        unfinished = await self._finder.find_open_session(
            user, game.name, None, lambda config: config.is_daily
        )
        if unfinished:
            return await self._session_service.submit_action(unfinished.id, user, channel, Join())
        day = self._clock() // DAY_MS
        daily_seed = await dailies.ensure_secret_seed(self._database, day)
        user_id_hash = _hash_user_id(daily_seed, user.id)
        session_id = (await dailies.list_attempts(self._database, day, user_id_hash)).get(game.name)
        if session_id is None:
            code = _derive_board(daily_seed, game)
            config = MatchConfig(game_name=game.name, variant=code.variant, daily_day=day)
            try:
                return await self._session_service.open_session(
                    config, channel, user, code.seed, user_id_hash
                )
            except WriteConflictError:
                session_id = (await dailies.list_attempts(self._database, day, user_id_hash)).get(
                    game.name
                )
        try:
            return await self._session_service.get_session(session_id or 0, user, channel)
        except ActionRejectedError:
            raise ActionRejectedError("daily_spent") from None

    async def get_card(self, user_id: int, scope_id: int) -> DailyCard:
        """Return how a user stands with today's dailies, and their streak in `scope_id`."""
        day = self._clock() // DAY_MS
        attempts = await self._list_attempts(day, user_id)
        ladders = [game.daily_leaderboard.ladder for game in GAMES.values()]
        streak = await self._leaderboards.get_current_streak(ladders, scope_id, user_id)
        return DailyCard(day, scope_id, attempts, streak, _get_next_game_name(attempts))

    async def is_embargoed(self, day: int, game: AnyGame) -> bool:
        """Return whether anyone can still play that day's board ranked."""
        is_current = day >= self._clock() // DAY_MS
        return is_current or await dailies.has_open_attempt(self._database, day, game.name)

    async def get_standing(
        self, day: int, game: AnyGame, user_id: int, scope_id: int
    ) -> DailyStanding:
        """Return a user's streaks, and their rank on `day` in `scope_id`."""
        spec, leaderboards = game.daily_leaderboard, self._leaderboards
        return DailyStanding(
            streak=await leaderboards.get_current_streak([spec.ladder], scope_id, user_id),
            global_streak=await leaderboards.get_current_streak(
                [spec.ladder], GLOBAL_SCOPE_ID, user_id
            ),
            page=await leaderboards.get_page(
                spec, scope_id, Period.TODAY, requester_id=user_id, day=day
            ),
            previous_code=await self._get_board_code(day - 1, game),
            next_game_name=_get_next_game_name(
                await self._list_attempts(self._clock() // DAY_MS, user_id)
            ),
        )

    async def get_summary(self, day: int, game: AnyGame, scope_id: int) -> DailySummary:
        """Return the top of a past day's ranking in `scope_id`, with its board's code."""
        page = await self._leaderboards.get_page(
            game.daily_leaderboard, scope_id, Period.TODAY, day=day
        )
        return DailySummary(page, await self._get_board_code(day, game))

    async def _list_attempts(self, day: int, user_id: int) -> dict[str, DailyAttempt]:
        daily_seed = await dailies.ensure_secret_seed(self._database, day)
        session_ids = await dailies.list_attempts(
            self._database, day, _hash_user_id(daily_seed, user_id)
        )
        attempts = dict.fromkeys(session_ids, DailyAttempt(is_over=True, value=0))
        for game_name, session_id in session_ids.items():
            # An attempt stays spent when its session is purged or unreadable, or its user erased.
            with suppress(ActionRejectedError, CorruptSessionError):
                session = await self._cache.get_session(session_id)
                changes = session.score_changes.get(user_id, {}).values()
                attempts[game_name] = DailyAttempt(
                    session.match.is_over,
                    sum(change.value for change in changes),
                    session.channel.scope_id,
                )
        return attempts

    async def _get_board_code(self, day: int, game: AnyGame) -> str | None:
        daily_seed = await dailies.fetch_secret_seed(self._database, day)
        if daily_seed is None or await self.is_embargoed(day, game):
            return None
        return encode_board_code(game, _derive_board(daily_seed, game))


def _get_next_game_name(attempts: Mapping[str, DailyAttempt]) -> str | None:
    """Return a daily whose clock is running, or else the first that has not been opened."""
    unfinished_names = (name for name, attempt in attempts.items() if not attempt.is_over)
    return next(unfinished_names, None) or next(
        (name for name in GAMES if name not in attempts), None
    )


def _hash_user_id(daily_seed: dailies.DailySeed, user_id: int) -> str:
    return _derive_bytes(daily_seed.secret, f"player {user_id}").hex()[:_USER_ID_HASH_LENGTH]


def _derive_bytes(secret: int, label: str) -> bytes:
    """Return an HMAC. The labels determine today's boards and attempts, and must not change."""
    return hmac.digest(secret.to_bytes(8), label.encode(), "sha256")


def _derive_board(daily_seed: dailies.DailySeed, game: AnyGame) -> BoardCode:
    seed = int.from_bytes(_derive_bytes(daily_seed.secret, f"board {game.name}")) % (1 << SEED_BITS)
    variants = game.daily_variants or (game.default_variant,)
    return BoardCode(variants[min(daily_seed.edition, len(variants) - 1)], seed)
