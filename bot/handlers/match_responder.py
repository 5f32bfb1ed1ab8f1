"""Answers an interaction with a session's message, or with the reason why the user has none."""

from bot.discord_adapter.interaction_context import InteractionContext
from bot.messaging.message_updater import MessageUpdater
from bot.models import PUBLIC_MESSAGE
from bot.services.session import Session
from bot.services.session_service import SessionService
from bot.ui import dialogs
from bot.ui.components import Button, ButtonStyle
from bot.ui.custom_ids import StopId
from engine.errors import ActionRejectedError
from engine.match.actions import MatchAction, Play, Quit

_NONPLAYER_REASONS = {"bystander", "left", "locked", "full"}


class MatchResponder:
    """What every handler that touches a session shares."""

    def __init__(self, sessions: SessionService, updater: MessageUpdater) -> None:
        self._sessions = sessions
        self._updater = updater

    async def submit_action(
        self, context: InteractionContext, session_id: int, action: MatchAction
    ) -> Session | None:
        """Return the session after `action`, or None if the user is not in it and has been told."""
        try:
            return await self._sessions.submit_action(
                session_id, context.user, context.channel, action
            )
        except ActionRejectedError as error:
            if error.reason not in _NONPLAYER_REASONS:
                raise
            session = await self._sessions.get_session(session_id, context.user, context.channel)
            if isinstance(action, Quit) and context.interaction.is_moderator:
                stop = Button(
                    context.translate("button.stop"), StopId(session_id), ButtonStyle.DANGER
                )
                notice = dialogs.render_notice(context.translate("match.confirm_stop"), stop)
                await context.send_screen(notice, is_private=True)
            else:
                await self.reject_nonplayer(context, session, error.reason, **error.details)
            return None

    async def submit_move(
        self, context: InteractionContext, session_id: int, action_text: str
    ) -> Session | None:
        """Submit the game's action in `action_text`, as `submit_action` does."""
        game = await self._sessions.get_game(session_id)
        session = await self.submit_action(
            context, session_id, Play(game.parse_action(action_text))
        )
        if session and session.match.successor_id:
            # A view whose token had expired may still show an earlier round.
            return await self._sessions.get_current_round(session_id, context.user, context.channel)
        return session

    async def submit_typed_move(
        self, context: InteractionContext, session_id: int, action_text: str
    ) -> Session | None:
        """Submit a move as `submit_move` does, and raise its error if it was stored as a miss."""
        session = await self.submit_move(context, session_id, action_text)
        seat = session.get_seat(context.user.id) if session else None
        if session is None or seat is None or session.match.is_over:
            return session
        if error := session.match.game.get_move_error(session.match.get_state(seat), seat):
            raise error
        return session

    async def send_player_view(
        self,
        context: InteractionContext,
        session: Session,
        *,
        in_place: bool,
        is_private: bool = False,
    ) -> None:
        """Answer with the message on which the user plays. `is_private` chooses in co-op."""
        is_on_private_message = in_place and context.interaction.is_on_private_message
        message_key = session.get_message_key(
            context.user.id, prefers_private=is_private or is_on_private_message
        )
        if session.config.has_private_views and message_key == PUBLIC_MESSAGE:
            await self.reject_nonplayer(context, session)
            return
        # A private view must never replace a message that others can see.
        in_place = in_place if message_key == PUBLIC_MESSAGE else is_on_private_message
        await self._updater.answer_interaction(context, session.id, message_key, in_place=in_place)

    async def send_public_view(
        self, context: InteractionContext, session: Session, *, in_place: bool
    ) -> None:
        """Answer with the public message of a race."""
        if not session.config.has_public_standings:
            raise ActionRejectedError("unknown_action")
        await self._updater.answer_interaction(
            context, session.id, PUBLIC_MESSAGE, in_place=in_place
        )

    async def reject_nonplayer(
        self,
        context: InteractionContext,
        session: Session,
        reason: str = "bystander",
        **details: str | int,
    ) -> None:
        """Say why the user cannot play in `session`, and offer them a game of their own."""
        offer = dialogs.build_practice_button(context.translate, session.config)
        screen = dialogs.render_rejection(
            context.translate, ActionRejectedError(reason, **details), offer
        )
        await context.send_screen(screen, is_private=True)

    def delete_messages(self, session: Session) -> None:
        """Delete the messages of a session that another has replaced."""
        self._updater.delete_messages(session)
