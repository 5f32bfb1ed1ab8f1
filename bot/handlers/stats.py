"""`/stats`."""

from bot.discord_adapter.commands import Arguments, Command, Option, OptionType
from bot.discord_adapter.interaction_context import InteractionContext
from bot.discord_adapter.router import Router
from bot.handlers.checks import is_channel_allowed
from bot.models import GLOBAL_SCOPE_ID
from bot.services.leaderboard_service import LeaderboardService
from bot.ui.presenter import Presenters
from bot.ui.stats_screen import render_stats


class StatsHandler:
    """Alone with the bot, a player sees all their games; elsewhere, only those played there."""

    def __init__(self, presenters: Presenters, leaderboards: LeaderboardService) -> None:
        self._presenters = presenters
        self._leaderboards = leaderboards

    def add_routes(self, router: Router) -> None:
        """Add the command."""
        router.add_command(Command("stats", self._run_command, [Option("player", OptionType.USER)]))

    async def _run_command(self, context: InteractionContext, arguments: Arguments) -> None:
        player = arguments.get_user("player") or context.user
        is_global = context.interaction.is_in_bot_dm and player.id == context.user.id
        scope_id = GLOBAL_SCOPE_ID if is_global else context.channel.scope_id
        stats = await self._leaderboards.get_player_stats(scope_id, player.id)
        is_private = not is_channel_allowed(context)
        screen = render_stats(
            context.translate if is_private else context.translate_shared,
            self._presenters,
            player.name,
            stats,
            is_global=is_global,
        )
        await context.send_screen(screen, is_private=is_private)
