"""The morning recap: posted once a day, even if the process dies while posting it."""

import asyncio
import logging
from functools import partial

from bot.discord_adapter.interaction_context import Transport
from bot.discord_adapter.message_builder import build_message
from bot.errors import RequestRejectedError, TransientRequestError
from bot.jobs.weekly_crowning import WeeklyCrowningJob
from bot.locales import DEFAULT_LANGUAGE, get_translator
from bot.models import PendingRecap
from bot.services.daily_service import DailyService
from bot.services.recap_service import RecapService
from bot.services.season_service import SeasonService
from bot.services.settings_service import SettingsService
from bot.ui.daily_screens import format_crowning, format_recap_marker, render_recap
from bot.ui.presenter import Presenters
from engine.time_units import DAY_MS

_MAX_CONCURRENT_POSTS = 5

logger = logging.getLogger(__name__)


class DailyRecapJob:
    """After an interrupted attempt, the channel's history says whether to post again."""

    def __init__(
        self,
        *,
        presenters: Presenters,
        transport: Transport,
        recaps: RecapService,
        dailies: DailyService,
        settings: SettingsService,
        seasons: SeasonService,
        crowning: WeeklyCrowningJob,
    ) -> None:
        self._presenters = presenters
        self._transport = transport
        self._channels = transport.channels
        self._seasons = seasons
        self._crowning = crowning
        self._recaps = recaps
        self._dailies = dailies
        self._settings = settings
        self._semaphore = asyncio.Semaphore(_MAX_CONCURRENT_POSTS)

    async def post_due_recaps(self) -> None:
        """Post in every server whose recap hour has come, after any crowning that is due."""
        await self._crowning.finish_due_weeks()
        await asyncio.gather(*map(self._claim_and_post, await self._recaps.list_pending()))

    async def _claim_and_post(self, recap: PendingRecap) -> None:
        async with self._semaphore:
            today = self._transport.clock() // DAY_MS
            if not await self._seasons.is_last_week_settled(
                recap.server_id
            ) or not await self._recaps.claim_recap(recap):
                return
            try:
                await self._post_recap(recap, today - 1)
            except RequestRejectedError as error:
                logger.warning("No recap today in server %s: %s", recap.server_id, error)
            except TransientRequestError as error:
                logger.warning(
                    "The recap in server %s will be tried again: %s", recap.server_id, error
                )
                return
            await self._recaps.complete_recap(recap, today)

    async def _post_recap(self, recap: PendingRecap, day: int) -> None:
        server_id, channel_id, last_recap_day, was_interrupted = recap
        if was_interrupted and await self._channels.has_posted(
            channel_id, format_recap_marker(day), (day + 1) * DAY_MS
        ):
            return
        settings = await self._settings.get_server_settings(server_id)
        language = (
            settings.language or self._transport.servers.get_language(server_id) or DEFAULT_LANGUAGE
        )
        summaries = {
            name: await self._dailies.get_summary(day, presenter.game, server_id)
            for name, presenter in self._presenters.items()
        }
        is_first_of_week = last_recap_day < self._seasons.week_start
        champions = await self._seasons.crown_last_week(server_id) if is_first_of_week else []
        translate = get_translator(language)
        crowning = format_crowning(translate, champions, settings.role_problem)
        screen = render_recap(translate, self._presenters, day, summaries, crowning)
        payload = await build_message(
            screen, partial(self._transport.render_queue.render_for_scope, server_id)
        )
        await self._channels.post_message(channel_id, payload, nonce=f"{server_id:x}-{day}")
