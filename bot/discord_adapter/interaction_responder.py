"""Discord's response protocol for one interaction: acknowledge once, then edit or follow up."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from functools import partial

import discord

from bot.discord_adapter.interaction import Interaction, JsonObject
from bot.discord_adapter.message_builder import MessagePayload
from bot.discord_adapter.rest_client import ORIGINAL_RESPONSE, RestClient
from bot.discord_adapter.retries import retry_request
from bot.errors import RequestError, RequestRejectedError, TransientRequestError
from bot.models import Clock
from engine.time_units import SECOND_MS

_DEFER_AGE_MS = 2000
_UPLOAD_DEFER_AGE_MS = 1500
"""An upload that starts later than this may miss the 3 seconds, so a deferral goes first."""
_UNKNOWN_INTERACTION = 10062
_ALREADY_ACKNOWLEDGED = 40060
_PLACEHOLDER = MessagePayload([], plain_text="…")


class _CallbackType(IntEnum):
    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    MODAL = 9


class InteractionResponder:
    """Sends the responses of one interaction, and defers it if none has begun after 2 seconds."""

    def __init__(
        self,
        interaction: Interaction,
        rest: RestClient,
        clock: Clock,
        on_response_started: Callable[[], None],
    ) -> None:
        self._interaction_id = interaction.id
        self._created_at = interaction.created_at
        self._token = interaction.token
        self._has_source_message = interaction.source_message_id is not None
        self._rest = rest
        self._clock = clock
        self._on_response_started: Callable[[], None] | None = on_response_started
        self._is_acknowledged = False
        self._may_be_acknowledged = False
        self._has_loading_message = False
        self._deferral: asyncio.Task[None] | None = None
        self._defer_timer = asyncio.get_running_loop().call_later(
            (_DEFER_AGE_MS - self._get_age()) / SECOND_MS, self._start_deferral
        )

    async def send_message(self, message: MessagePayload, *, is_private: bool) -> tuple[int, bool]:
        """Create a message. Return its id, and whether it is the original response."""
        await self._prepare_response(message)
        if not self._is_acknowledged:
            data = message.to_json(is_private=is_private)
            response = await retry_request(
                partial(self._send_callback, _CallbackType.MESSAGE, data, message)
            )
            if response is None:
                return await retry_request(partial(self._rest.fetch_original_id, self._token)), True
            return int(response["interaction"]["response_message_id"]), True
        is_loading = self._has_loading_message
        if is_loading:
            # The loading message is private, and a follow-up would only replace its content.
            content = message if is_private else _PLACEHOLDER
            message_id = await retry_request(partial(self._edit_original, content))
            self._has_loading_message = False
            if is_private:
                return message_id, True
        message_id = await retry_request(
            partial(self._rest.create_followup, self._token, message, is_private=is_private)
        )
        if is_loading:
            with suppress(RequestError):
                await self._rest.delete_message(self._token, ORIGINAL_RESPONSE)
        return message_id, False

    async def edit_source_message(self, message: MessagePayload) -> None:
        """Make one attempt to replace the message that was pressed."""
        await self._prepare_response(message)
        if (
            self._is_acknowledged
            or await self._send_callback(_CallbackType.UPDATE, message.to_json(), message) is None
        ):
            await self._edit_original(message)

    async def send_modal(self, modal: JsonObject) -> bool:
        """Open a modal. Return False if it is too late: only an initial response can be one."""
        await self._prepare_response(None)
        if self._is_acknowledged:
            return False
        await retry_request(partial(self._send_callback, _CallbackType.MODAL, modal))
        return True

    def close(self) -> None:
        """Cancel the automatic deferral."""
        self._defer_timer.cancel()
        if self._on_response_started is not None:
            self._on_response_started()
            self._on_response_started = None

    async def _prepare_response(self, message: MessagePayload | None) -> None:
        self.close()
        # After an attempt that may have applied, only the same callback type leaves no doubt.
        is_first_attempt = not (self._is_acknowledged or self._may_be_acknowledged)
        is_late_upload = message and message.files and self._get_age() > _UPLOAD_DEFER_AGE_MS
        if is_first_attempt and is_late_upload and self._deferral is None:
            self._start_deferral()
        if self._deferral is not None:
            await self._deferral

    def _start_deferral(self) -> None:
        self._deferral = asyncio.create_task(self._send_deferral())

    async def _send_deferral(self) -> None:
        if self._has_source_message:
            await retry_request(partial(self._send_callback, _CallbackType.DEFERRED_UPDATE, None))
        else:
            data = {"flags": discord.MessageFlags(ephemeral=True).value}
            await retry_request(partial(self._send_callback, _CallbackType.DEFERRED_MESSAGE, data))
            self._has_loading_message = True

    async def _send_callback(
        self, kind: _CallbackType, data: JsonObject | None, message: MessagePayload | None = None
    ) -> JsonObject | None:
        """Attempt the initial response. Return None if an earlier attempt may be what counted."""
        body = {"type": kind.value} | ({"data": data} if data else {})
        response = None
        try:
            response = await self._rest.create_response(
                self._interaction_id,
                self._token,
                body,
                message,
                needs_result=kind is _CallbackType.MESSAGE,
            )
        except TransientRequestError as error:
            self._may_be_acknowledged |= error.may_have_applied
            raise
        except RequestRejectedError as error:
            is_too_late = error.code in {_ALREADY_ACKNOWLEDGED, _UNKNOWN_INTERACTION}
            if not (is_too_late and self._may_be_acknowledged):
                raise
        self._is_acknowledged = True
        return response

    async def _edit_original(self, message: MessagePayload) -> int:
        return await self._rest.edit_message(self._token, ORIGINAL_RESPONSE, message)

    def _get_age(self) -> int:
        return self._clock() - self._created_at
