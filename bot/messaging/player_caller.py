"""Mentions the players of a series that is about to go on after a long wait."""

import logging
from functools import partial

from bot.discord_adapter.interaction_context import Transport
from bot.discord_adapter.message_builder import build_message
from bot.errors import RequestRejectedError
from bot.locales import get_translator
from bot.messaging.screen_loader import ScreenLoader
from bot.services.delivery_service import DeliveryService
from bot.services.session import Session
from bot.ui.match_screens import render_player_call
from engine.match.timers import is_open

CALL_MESSAGE = -2
"""The key under which the mention waits in the update queue. It never has a handle."""

logger = logging.getLogger(__name__)


def is_call_due(session: Session) -> bool:
    """Return whether the players of `session` have yet to be mentioned."""
    return session.match.control.is_call_pending and is_open(session.match)


class PlayerCaller:
    """Posts as the bot member, because by then no interaction token may be left."""

    def __init__(
        self, transport: Transport, screens: ScreenLoader, delivery: DeliveryService
    ) -> None:
        self._transport = transport
        self._screens = screens
        self._delivery = delivery

    async def call_players(self, session: Session) -> None:
        """Post the mention if it is due, or raise `TransientRequestError`."""
        if not is_call_due(session):
            return
        channel, users = session.channel, session.users_by_seat
        context = await self._screens.load_context(session, None, get_translator(channel.language))
        user_ids = [users[seat].id for seat in session.match.get_member_seats() if seat in users]
        payload = await build_message(
            render_player_call(context, user_ids),
            partial(self._transport.render_queue.render_for_scope, channel.scope_id),
        )
        try:
            await self._transport.channels.post_message(
                channel.channel_id, payload, nonce=f"call-{session.id:x}"
            )
        except RequestRejectedError as error:
            logger.warning(
                "Could not mention the players in channel %s: %s", channel.channel_id, error
            )
        await self._delivery.settle_call(session.id)
