"""Watch: a private map with every racer's position."""

from bot.discord_adapter.interaction_context import InteractionContext
from bot.discord_adapter.router import Router
from bot.messaging.screen_loader import ScreenLoader
from bot.services.session_service import SessionService
from bot.ui.custom_ids import WatchId
from bot.ui.match_screens import render_spectator_screen
from engine.errors import ActionRejectedError
from engine.match.actions import Watch
from engine.match.views import build_spectator_view


class SpectatorHandler:
    """The match decides who may watch, and records those who give up joining for it."""

    def __init__(self, sessions: SessionService, screens: ScreenLoader) -> None:
        self._sessions = sessions
        self._screens = screens

    def add_routes(self, router: Router) -> None:
        """Add the Watch button, and the controls of the map."""
        router.add_component(WatchId, self._show_map)

    async def _show_map(self, context: InteractionContext, button: WatchId) -> None:
        session = await self._sessions.get_session(button.session_id, context.user, context.channel)
        if not session.config.is_race or not self._screens.get_presenter(session).can_be_watched:
            raise ActionRejectedError("unknown_action")
        session = await self._sessions.submit_action(
            session.id, context.user, context.channel, Watch()
        )
        if session.match.play_started_at is None:
            raise ActionRejectedError("unknown_action")
        screen_context = await self._screens.load_context(session, None, context.translate)
        screen = render_spectator_screen(
            screen_context, build_spectator_view(session.match), button.page_index or 0
        )
        if button.page_index is None:
            await context.send_screen(screen, is_private=True)
        else:
            await context.reply_ephemeral(screen)
