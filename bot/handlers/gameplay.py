"""Moves, and the controls that change how a game is shown."""

from bot.discord_adapter.interaction_context import InteractionContext
from bot.discord_adapter.router import Router
from bot.handlers.match_responder import MatchResponder
from bot.messaging.screen_loader import ScreenLoader
from bot.services.session_service import SessionService
from bot.services.settings_service import SettingsService
from bot.ui.custom_ids import (
    MoveId,
    OpenDetailId,
    OpenModalId,
    PrivateMoveId,
    SwitchDetailId,
    TypedMoveId,
    ViewModeId,
)
from bot.ui.match_screens import render_detail_screen
from bot.ui.presenter import Presenters
from engine.errors import ActionRejectedError


class GameplayHandler:
    """It knows no game: each one parses its own actions and pages."""

    def __init__(
        self,
        *,
        presenters: Presenters,
        sessions: SessionService,
        settings: SettingsService,
        screens: ScreenLoader,
        responder: MatchResponder,
    ) -> None:
        self._presenters = presenters
        self._sessions = sessions
        self._settings = settings
        self._screens = screens
        self._responder = responder

    def add_routes(self, router: Router) -> None:
        """Add the controls that presenters build."""
        router.add_component(MoveId, self._play_move)
        router.add_component(PrivateMoveId, self._play_move)
        router.add_component(OpenModalId, self._open_modal)
        router.add_component(TypedMoveId, self._play_typed_move)
        router.add_component(ViewModeId, self._set_view_mode)
        router.add_component(OpenDetailId, self._show_detail_page)
        router.add_component(SwitchDetailId, self._show_detail_page)

    async def _play_move(self, context: InteractionContext, button: MoveId | PrivateMoveId) -> None:
        if session := await self._responder.submit_move(
            context, button.session_id, button.action_text
        ):
            await self._responder.send_player_view(
                context, session, in_place=True, is_private=isinstance(button, PrivateMoveId)
            )

    async def _open_modal(self, context: InteractionContext, button: OpenModalId) -> None:
        session = await self._sessions.get_session(button.session_id, context.user, context.channel)
        seat = session.get_seat(context.user.id)
        if seat is None and not session.config.has_shared_state and not session.match.is_over:
            await self._responder.reject_nonplayer(context, session)
            return
        screen_context = await self._screens.load_context(session, seat or 0, context.translate)
        if session.match.is_over or (view := screen_context.view.player_view) is None:
            await self._responder.send_player_view(context, session, in_place=True)
        else:
            await context.send_modal(screen_context.presenter.build_modal(screen_context, view))

    async def _play_typed_move(self, context: InteractionContext, modal: TypedMoveId) -> None:
        action_text = f"{modal.action_text} {context.interaction.typed_text}"
        if session := await self._responder.submit_typed_move(
            context, modal.session_id, action_text
        ):
            # A partner's command may have replaced the message while the modal was open.
            is_private = context.interaction.is_on_private_message
            handle = session.message_handles.get(
                session.get_message_key(context.user.id, prefers_private=is_private)
            )
            is_source_current = handle is None or handle.message_id <= (
                context.interaction.source_message_id or 0
            )
            await self._responder.send_player_view(
                context, session, in_place=is_source_current, is_private=is_private
            )

    async def _set_view_mode(self, context: InteractionContext, button: ViewModeId) -> None:
        session = await self._sessions.get_session(button.session_id, context.user, context.channel)
        game_name = session.config.game_name
        if button.view_mode not in self._presenters[game_name].view_modes:
            raise ActionRejectedError("unknown_action")
        await self._settings.set_view_mode(context.user.id, game_name, button.view_mode)
        await self._responder.send_player_view(context, session, in_place=True)

    async def _show_detail_page(
        self, context: InteractionContext, button: OpenDetailId | SwitchDetailId
    ) -> None:
        """Pages are private, so that nobody changes the page that someone else is reading."""
        session = await self._sessions.get_session(button.session_id, context.user, context.channel)
        screen_context = await self._screens.load_context(
            session, session.get_seat(context.user.id), context.translate
        )
        if screen_context.view.solution_view is None:
            raise ActionRejectedError("not_revealed")
        screen = render_detail_screen(screen_context, button.page)
        if isinstance(button, SwitchDetailId):
            await context.reply_ephemeral(screen)
        else:
            await context.send_screen(screen, is_private=True)
