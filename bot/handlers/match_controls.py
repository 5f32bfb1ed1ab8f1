"""The controls that every game has: those of its players, and those of a host or moderator."""

from typing import assert_never

from bot.discord_adapter.interaction_context import InteractionContext
from bot.discord_adapter.router import Router
from bot.handlers.checks import apply_channel_rules
from bot.handlers.match_responder import MatchResponder
from bot.models import PUBLIC_MESSAGE
from bot.services.session import Session
from bot.services.session_service import SessionService
from bot.ui.custom_ids import (
    CancelQuitId,
    ConfirmQuitId,
    MatchControl,
    PlayerControlId,
    PublicControlId,
    ResumeId,
    StopId,
)
from bot.ui.dialogs import render_confirmation, render_notice
from bot.ui.match_screens import render_quit_confirmation
from bot.ui.presenter import Presenters
from engine.errors import ActionRejectedError
from engine.match.actions import Join, MatchAction, Pause, Quit, Resume, Start, Stop
from engine.match.host_actions import check_authority
from engine.match.resolver import is_quit_costly
from engine.match.series import get_rematch_config
from engine.match.timers import is_open
from engine.time_units import MINUTE_MS

_RENEWAL_MARGIN_MS = 5 * MINUTE_MS
"""Longer than the time before its expiry at which a public message is replaced."""


class MatchControlHandler:
    """A press on an earlier round of a series applies to its current round."""

    def __init__(
        self, presenters: Presenters, sessions: SessionService, responder: MatchResponder
    ) -> None:
        self._presenters = presenters
        self._sessions = sessions
        self._responder = responder

    def add_routes(self, router: Router) -> None:
        """Add the controls that every game has."""
        router.add_component(PlayerControlId, self._handle_player_control)
        router.add_component(PublicControlId, self._handle_public_control)
        router.add_component(ResumeId, self._resume_session)
        router.add_component(ConfirmQuitId, self._confirm_quit)
        router.add_component(CancelQuitId, self._cancel_quit)
        router.add_component(StopId, self._stop_match)

    async def _handle_player_control(
        self, context: InteractionContext, button: PlayerControlId
    ) -> None:
        if session := await self._apply_control(context, button.session_id, button.control):
            # A new co-op board must be posted where its partners can see it.
            is_new_shared_board = (
                session.id != button.session_id and session.config.has_shared_state
            )
            in_place = not (is_new_shared_board and context.interaction.is_on_private_message)
            await self._responder.send_player_view(context, session, in_place=in_place)

    async def _handle_public_control(
        self, context: InteractionContext, button: PublicControlId
    ) -> None:
        control = button.control
        if control is MatchControl.REFRESH:
            raise ActionRejectedError("unknown_action")
        if control in {MatchControl.END, MatchControl.QUIT}:
            # The confirmation is private, so only this press can give the channel its outcome.
            await self._renew_public_message(context, button.session_id)
        if (session := await self._apply_control(context, button.session_id, control)) is None:
            return
        is_entering = control in {MatchControl.JOIN, MatchControl.REMATCH} or (
            control is MatchControl.START and not session.config.is_tournament
        )
        if is_entering and session.is_member(context.user.id):
            if control is MatchControl.JOIN:
                await self._renew_public_message(context, session.id)
            await self._responder.send_player_view(context, session, in_place=False)
        elif control is MatchControl.REMATCH:
            await self._responder.send_public_view(context, session, in_place=False)
        elif (
            session.id == button.session_id
            or is_open(session.match)
            or _should_renew_public_message(context, session)
        ):
            await self._responder.send_public_view(context, session, in_place=True)
        else:
            raise ActionRejectedError("series_over")

    async def _renew_public_message(self, context: InteractionContext, session_id: int) -> None:
        session = await self._sessions.get_current_round(session_id, context.user, context.channel)
        if _should_renew_public_message(context, session):
            await self._responder.send_public_view(context, session, in_place=True)

    async def _resume_session(self, context: InteractionContext, button: ResumeId) -> None:
        if session := await self._apply_control(context, button.session_id, MatchControl.REFRESH):
            await self._responder.send_player_view(context, session, in_place=False)

    async def _apply_control(
        self, context: InteractionContext, session_id: int, control: MatchControl
    ) -> Session | None:
        """Return the session to show, or None if the interaction has been answered otherwise."""
        user, channel, responder = context.user, context.channel, self._responder
        is_moderator = context.interaction.is_moderator
        match control:
            case MatchControl.START | MatchControl.SKIP:
                return await responder.submit_action(context, session_id, Start(is_moderator))
            case MatchControl.JOIN | MatchControl.PAUSE | MatchControl.RESUME:
                session = await self._sessions.get_current_round(session_id, user, channel)
                actions: dict[MatchControl, MatchAction] = {
                    MatchControl.JOIN: Join(),
                    MatchControl.PAUSE: Pause(is_moderator),
                    MatchControl.RESUME: Resume(is_moderator),
                }
                return await responder.submit_action(context, session.id, actions[control])
            case MatchControl.REFRESH:
                return await self._refresh_session(context, session_id)
            case MatchControl.END:
                await self._request_stop(context, session_id)
                return None
            case MatchControl.QUIT:
                return await self._request_quit(context, session_id)
            case MatchControl.REMATCH:
                return await self._join_rematch(context, session_id)
            case _:
                assert_never(control)

    async def _refresh_session(
        self, context: InteractionContext, session_id: int
    ) -> Session | None:
        session = await self._sessions.get_current_round(session_id, context.user, context.channel)
        if not session.is_playing(context.user.id):
            return session
        # Joining again changes only which session the user's typed moves go to.
        return await self._responder.submit_action(context, session.id, Join())

    async def _request_stop(self, context: InteractionContext, session_id: int) -> None:
        session = await self._sessions.get_current_round(session_id, context.user, context.channel)
        if not is_open(session.match):
            raise ActionRejectedError("series_over")
        check_authority(
            session.match, session.get_seat(context.user.id), Stop(context.interaction.is_moderator)
        )
        translate = context.translate
        question = render_confirmation(
            translate,
            translate("tournament.confirm_end"),
            translate("button.end"),
            StopId(session.id),
            CancelQuitId(),
        )
        await context.send_screen(question, is_private=True)

    async def _request_quit(self, context: InteractionContext, session_id: int) -> Session | None:
        session = await self._sessions.get_current_round(session_id, context.user, context.channel)
        if not is_quit_costly(session.pending_match, session.get_seat(context.user.id)):
            return await self._responder.submit_action(context, session.id, Quit())
        presenter = self._presenters[session.config.game_name]
        question = render_quit_confirmation(
            context.translate, presenter, session.id, session.config
        )
        await context.send_screen(question, is_private=True)
        return None

    async def _join_rematch(self, context: InteractionContext, session_id: int) -> Session | None:
        session = await self._sessions.get_latest_successor(
            session_id, context.user, context.channel
        )
        if not is_open(session.match):
            config = apply_channel_rules(context, get_rematch_config(session.match))
            seat = session.get_seat(context.user.id)
            if seat is None or session.config.is_daily:
                await self._responder.reject_nonplayer(context, session)
                return None
            is_only_host = config.is_tournament and seat not in session.match.get_member_seats()
            session = await self._sessions.create_rematch(
                session.id, context.user, context.channel, config
            )
            if is_only_host and not context.interaction.is_on_private_message:
                return session
        return await self._responder.submit_action(context, session.id, Join())

    async def _confirm_quit(self, context: InteractionContext, button: ConfirmQuitId) -> None:
        """Quit. The game's own message is then pushed, or sent anew if its token has expired."""
        user, channel = context.user, context.channel
        session = await self._sessions.get_current_round(button.session_id, user, channel)
        if not session.is_member(user.id):
            await context.reply_ephemeral(render_notice(context.translate("quit.too_late")))
            return
        session = await self._sessions.submit_action(session.id, user, channel, Quit())
        handle = session.message_handles.get(session.get_message_key(user.id))
        if handle is None or handle.expires_at < context.interaction.created_at:
            await self._responder.send_player_view(
                context, session, in_place=session.config.has_private_views
            )
        else:
            await context.reply_ephemeral(render_notice(context.translate("match.you_left")))

    async def _cancel_quit(self, context: InteractionContext, _: CancelQuitId) -> None:
        await context.reply_ephemeral(render_notice(context.translate("quit.cancelled")))

    async def _stop_match(self, context: InteractionContext, button: StopId) -> None:
        user, channel = context.user, context.channel
        session = await self._sessions.get_current_round(button.session_id, user, channel)
        action = Stop(context.interaction.is_moderator)
        check_authority(session.match, session.get_seat(user.id), action)
        await self._sessions.submit_action(session.id, user, channel, action)
        await context.edit_screen(render_notice(context.translate("match.stopped")))


def _should_renew_public_message(context: InteractionContext, session: Session) -> bool:
    """Return whether the pressed message should become the public one, with this press's token.

    A series outlasts any one token, and its call is posted below its lobby.
    """
    handle, interaction = session.message_handles.get(PUBLIC_MESSAGE), context.interaction
    return (
        session.config.is_series
        and session.config.has_public_standings
        and (
            handle is None
            or handle.expires_at < interaction.created_at + _RENEWAL_MARGIN_MS
            or handle.message_id < (interaction.source_message_id or 0)
        )
    )
