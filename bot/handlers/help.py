"""`/help`."""

from bot.discord_adapter.commands import Arguments, Command, Option
from bot.discord_adapter.interaction_context import InteractionContext
from bot.discord_adapter.router import Router
from bot.ui.custom_ids import HelpId
from bot.ui.help_screen import render_game_help, render_overview
from bot.ui.presenter import Presenters


class HelpHandler:
    """Answers privately, in the user's own language."""

    def __init__(self, presenters: Presenters) -> None:
        self._presenters = presenters

    def add_routes(self, router: Router) -> None:
        """Add the command and its buttons."""
        game_option = Option("game", choices=self._presenters, choice_section="game")
        router.add_command(Command("help", self._run_command, [game_option]))
        router.add_component(HelpId, self._show_help)

    async def _run_command(self, context: InteractionContext, arguments: Arguments) -> None:
        await self._show_help(context, HelpId(arguments.get_string("game") or ""))

    async def _show_help(self, context: InteractionContext, button: HelpId) -> None:
        if presenter := self._presenters.get(button.game_name):
            await context.reply_ephemeral(render_game_help(context.translate, presenter))
        else:
            await context.reply_ephemeral(render_overview(context.translate, self._presenters))
