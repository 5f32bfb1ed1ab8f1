"""Share, which adds a daily's result to the channel's message of that day."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

from bot.discord_adapter.channel_client import ChannelClient
from bot.discord_adapter.interaction_context import InteractionContext
from bot.discord_adapter.router import Router
from bot.errors import RequestRejectedError, TransientRequestError
from bot.handlers.checks import check_channel_allowed
from bot.messaging.screen_loader import ScreenLoader
from bot.models import SharedResult, ShareKey
from bot.services.session_service import SessionService
from bot.services.share_service import ShareService
from bot.ui.custom_ids import ShareId
from bot.ui.dialogs import render_notice
from bot.ui.presenter import Presenters
from bot.ui.share_screen import build_shared_result, render_share_list
from engine.errors import ActionRejectedError


class ShareHandler:
    """Without a bot member that may post, each result is a reply of its own, and only once."""

    def __init__(
        self,
        *,
        presenters: Presenters,
        sessions: SessionService,
        shares: ShareService,
        screens: ScreenLoader,
        channels: ChannelClient,
    ) -> None:
        self._presenters = presenters
        self._sessions = sessions
        self._shares = shares
        self._screens = screens
        self._channels = channels
        self._locks: WeakValueDictionary[ShareKey, asyncio.Lock] = WeakValueDictionary()

    def add_routes(self, router: Router) -> None:
        """Add the button."""
        router.add_component(ShareId, self._share_result)

    async def _share_result(self, context: InteractionContext, button: ShareId) -> None:
        channel = context.channel
        session = await self._sessions.get_session(button.session_id, context.user, channel)
        if session.config.daily_day is None or not session.match.is_over:
            raise ActionRejectedError("unknown_action")
        check_channel_allowed(context, "share_channel")
        key = ShareKey(channel.channel_id, session.config.daily_day, channel.scope_id)
        result = build_shared_result(
            await self._screens.load_context(session, 0, context.translate), context.user
        )
        async with self._locks.setdefault(key, asyncio.Lock()):
            is_new = await self._shares.add_result(key, result)
            try:
                is_listed = context.can_post_later and await self._publish_list(
                    context, key, can_post=is_new
                )
                if is_new and not is_listed:
                    await self._reply_publicly(context, key, result)
                    return
            except Exception as error:
                if is_new:
                    await self._shares.remove_result(key, result)
                if isinstance(error, TransientRequestError):
                    raise ActionRejectedError("share_failed") from error
                raise
        notice = render_notice(context.translate("share.added" if is_new else "share.repeated"))
        await context.send_screen(notice, is_private=True)

    async def _publish_list(
        self, context: InteractionContext, key: ShareKey, *, can_post: bool
    ) -> bool:
        """Edit the channel's message, or post one if there is none. Return whether that worked."""
        share_list = await self._shares.get_list(key)
        payload = await context.build_payload(
            render_share_list(context.translate_shared, self._presenters, share_list)
        )
        with suppress(RequestRejectedError):
            if share_list.message_id:
                await self._channels.edit_message(key.channel_id, share_list.message_id, payload)
                return True
        with suppress(RequestRejectedError):
            if can_post:
                message_id = await self._channels.post_message(
                    key.channel_id, payload, nonce=str(context.interaction.id)
                )
                await self._shares.set_message_id(key, message_id)
                return True
        return False

    async def _reply_publicly(
        self, context: InteractionContext, key: ShareKey, result: SharedResult
    ) -> None:
        share_list = (await self._shares.get_list(key))._replace(results=[result])
        await context.send_screen(
            render_share_list(context.translate_shared, self._presenters, share_list),
            is_private=False,
        )
