"""What a handler is given: one interaction, its languages, and the ways to answer it."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple

from bot.discord_adapter.channel_client import ChannelClient
from bot.discord_adapter.clock import DiscordClock
from bot.discord_adapter.interaction import Interaction
from bot.discord_adapter.interaction_responder import InteractionResponder
from bot.discord_adapter.message_builder import MessagePayload, build_message, build_modal
from bot.discord_adapter.message_tracker import Frame, FrameRenderer, MessageTracker
from bot.discord_adapter.render_queue import RenderQueue
from bot.discord_adapter.rest_client import RestClient
from bot.discord_adapter.retries import retry_request
from bot.discord_adapter.server_cache import ServerCache
from bot.errors import RequestRejectedError
from bot.locales import DEFAULT_LANGUAGE, Translator, get_translator, resolve_language
from bot.models import ChannelContext, MessageHandle, ServerSettings
from bot.ui.components import Modal, Screen
from engine.errors import ActionRejectedError
from engine.time_units import MINUTE_MS, SECOND_MS

TOKEN_LIFETIME_MS = 15 * MINUTE_MS - 10 * SECOND_MS

_UNKNOWN_MESSAGE = 10008


class Transport(NamedTuple):
    """What every message passes through on its way to Discord."""

    clock: DiscordClock
    rest: RestClient
    tracker: MessageTracker
    render_queue: RenderQueue
    servers: ServerCache
    channels: ChannelClient


class InteractionContext:
    """The middleware sets `settings` before a handler runs."""

    def __init__(
        self,
        interaction: Interaction,
        transport: Transport,
        on_response_started: Callable[[], None],
    ) -> None:
        self.interaction = interaction
        self.user = interaction.user
        self.settings = ServerSettings()
        self._transport = transport
        self._responder = InteractionResponder(
            interaction, transport.rest, transport.clock, on_response_started
        )

    @cached_property
    def channel(self) -> ChannelContext:
        """Where the interaction happened."""
        interaction = self.interaction
        language = (
            self.settings.language or self._get_server_language() or self._get_user_language()
        )
        return ChannelContext(
            scope_id=interaction.server_id or interaction.channel_id,
            channel_id=interaction.channel_id,
            shard_key=interaction.shard_key,
            language=language or DEFAULT_LANGUAGE,
        )

    @cached_property
    def translate(self) -> Translator:
        """The translator for private messages."""
        return get_translator(self._get_user_language() or self.channel.language)

    @property
    def translate_shared(self) -> Translator:
        """The translator for messages that the channel sees."""
        return get_translator(self.channel.language)

    @property
    def can_post_later(self) -> bool:
        """Whether the bot has a member that may post in this channel without an interaction."""
        missing_permissions = set(self.interaction.list_missing_permissions()) - {"attach_files"}
        return (
            self._transport.servers.has_bot_member(self.interaction.server_id)
            and not missing_permissions
        )

    def get_allowed_channel_ids(self) -> list[int]:
        """Return the channels where games may start, without deleted ones. Empty means any."""
        server_id, channel_ids = self.interaction.server_id, self.settings.allowed_channel_ids
        return self._transport.servers.filter_existing_channels(server_id, channel_ids)

    async def reply_ephemeral(self, screen: Screen) -> None:
        """Answer privately, in place if the source message is private."""
        if self.interaction.is_on_private_message:
            await self.edit_screen(screen)
        else:
            await self.send_screen(screen, is_private=True)

    async def send_screen(self, screen: Screen, *, is_private: bool) -> None:
        """Answer with a new message, or follow an answer with one."""
        await self.send_payload(await self.build_payload(screen), is_private=is_private)

    async def edit_screen(self, screen: Screen) -> None:
        """Answer by editing the source message, or with a new one if that has been deleted."""
        payload = await self.build_payload(screen)

        async def get_frame() -> Frame:
            return Frame(payload)

        if not await self.edit_source_message(get_frame):
            await self.send_payload(payload, is_private=self.interaction.is_on_private_message)

    async def send_payload(self, payload: MessagePayload, *, is_private: bool) -> MessageHandle:
        """Create a message, and return the handle through which it can be edited."""
        message_id, is_original = await self._responder.send_message(payload, is_private=is_private)
        return self._create_handle(message_id, is_original_response=is_original)

    async def edit_source_message(self, render: FrameRenderer) -> MessageHandle | None:
        """Edit the source message, and return its handle. Return None if it has been deleted."""
        message_id = self.interaction.source_message_id
        assert message_id is not None
        try:
            await self._transport.tracker.edit_message(
                message_id, render, self._responder.edit_source_message, retry_request
            )
        except RequestRejectedError as error:
            if error.code != _UNKNOWN_MESSAGE:
                raise
            return None
        return self._create_handle(message_id, is_original_response=True)

    async def send_modal(self, modal: Modal) -> None:
        """Open `modal`, or raise `ActionRejectedError` if the interaction was already deferred."""
        if not await self._responder.send_modal(build_modal(modal, self.interaction.id)):
            raise ActionRejectedError("busy")

    async def build_payload(self, screen: Screen) -> MessagePayload:
        """Return the payload of `screen`. Slow images count against the user's budget."""
        render_slow = partial(
            self._transport.render_queue.render_for_user, self.channel.scope_id, self.user.id
        )
        return await build_message(screen, render_slow)

    def close(self) -> None:
        """Cancel the automatic deferral."""
        self._responder.close()

    def _get_user_language(self) -> str | None:
        return resolve_language(self.interaction.payload.get("locale", ""))

    def _get_server_language(self) -> str | None:
        payload = self.interaction.payload
        locale = payload.get("guild_locale", "")
        # Only a Community can choose its locale. Discord reports en-US for every other server.
        is_chosen = locale != "en-US" or "COMMUNITY" in payload.get("guild", {}).get("features", ())
        return resolve_language(locale) if is_chosen else None

    def _create_handle(self, message_id: int, *, is_original_response: bool) -> MessageHandle:
        return MessageHandle(
            token=self.interaction.token,
            expires_at=self.interaction.created_at + TOKEN_LIFETIME_MS,
            message_id=message_id,
            is_original_response=is_original_response,
            language=self.translate.language,
            scope_id=self.channel.scope_id,
        )
