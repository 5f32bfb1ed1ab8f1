"""`/daily`."""

from bot.discord_adapter.commands import Arguments, Command, Option
from bot.discord_adapter.interaction_context import InteractionContext
from bot.discord_adapter.router import Router
from bot.handlers.match_responder import MatchResponder
from bot.services.daily_service import DailyService
from bot.services.season_service import SeasonService
from bot.ui.custom_ids import DailyId
from bot.ui.daily_screens import render_daily_card
from bot.ui.presenter import Presenters


class DailyHandler:
    """A daily is played in a private message, wherever its player is."""

    def __init__(
        self,
        *,
        presenters: Presenters,
        dailies: DailyService,
        seasons: SeasonService,
        responder: MatchResponder,
    ) -> None:
        self._presenters = presenters
        self._dailies = dailies
        self._seasons = seasons
        self._responder = responder

    def add_routes(self, router: Router) -> None:
        """Add the command and its buttons."""
        game_option = Option("game", choices=self._presenters, choice_section="game")
        router.add_command(Command("daily", self._run_command, [game_option]))
        router.add_component(DailyId, self._open_daily)

    async def _run_command(self, context: InteractionContext, arguments: Arguments) -> None:
        await self._open_daily(context, DailyId(arguments.get_string("game") or ""))

    async def _open_daily(self, context: InteractionContext, button: DailyId) -> None:
        presenter = self._presenters.get(button.game_name)
        if presenter is None:
            user_id, scope_id = context.user.id, context.channel.scope_id
            card = await self._dailies.get_card(user_id, scope_id)
            week = await self._seasons.get_page(scope_id, user_id)
            await context.send_screen(
                render_daily_card(context.translate, self._presenters, card, week), is_private=True
            )
            return
        session = await self._dailies.open_daily(presenter.game, context.user, context.channel)
        await self._responder.send_player_view(context, session, in_place=False)
