"""Single attempts at Discord's message endpoints.

discord.py retries inside a request and resends the same body, which can overwrite a newer edit.
Here a failure is raised at once, so that the caller can retry with the newest content.

This is the only module that uses discord.py's private webhook adapter.
"""

from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Any

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.discord_adapter.interaction import JsonObject
from bot.discord_adapter.message_builder import MessagePayload
from bot.discord_adapter.multipart import MultipartRequest
from bot.errors import RequestRejectedError, TransientRequestError
from bot.models import Clock, MessageHandle
from engine.time_units import SECOND_MS

ORIGINAL_RESPONSE = "@original"

_REQUEST_TIMEOUT = aiohttp.ClientTimeout(total=10)
_TOO_MANY_REQUESTS = 429
_WEBHOOK_PATH = "/webhooks/{webhook_id}/{webhook_token}"


def get_message_target(handle: MessageHandle) -> int | str:
    """Return what names the message of `handle` in a request with its token."""
    return ORIGINAL_RESPONSE if handle.is_original_response else handle.message_id


class RestClient:
    """Sends prebuilt payloads. A failure raises a `RequestError`."""

    def __init__(self, client: discord.Client, clock: Clock) -> None:
        self._client = client
        self._clock = clock
        self.rate_limited_until = 0
        """The latest time that any 429 told a request to wait for."""
        self.is_awaiting_response = False
        """Whether a request has started since Discord last answered one."""

    async def create_response(
        self,
        interaction_id: int,
        token: str,
        body: JsonObject,
        message: MessagePayload | None,
        *,
        needs_result: bool,
    ) -> JsonObject:
        """Send an interaction's initial response, with the files of `message`."""
        route = Route(
            "POST",
            "/interactions/{webhook_id}/{webhook_token}/callback",
            webhook_id=interaction_id,
            webhook_token=token,
        )
        return (
            await self._request(
                route, body, message, {"with_response": "1"} if needs_result else None
            )
            or {}
        )

    async def create_followup(
        self, token: str, message: MessagePayload, *, is_private: bool
    ) -> int:
        """Post a follow-up message, and return its id."""
        body = message.to_json(is_private=is_private)
        response = await self._request(self._build_route("POST", token), body, message)
        return int(response["id"])

    async def fetch_original_id(self, token: str) -> int:
        """Return the id of the message that is the original response of `token`."""
        response = await self._request(self._build_route("GET", token, ORIGINAL_RESPONSE))
        return int(response["id"])

    async def edit_message(self, token: str, target: int | str, message: MessagePayload) -> int:
        """Replace the content of `target`, a message id or `ORIGINAL_RESPONSE`. Return its id."""
        route = self._build_route("PATCH", token, target)
        return int((await self._request(route, message.to_json(), message))["id"])

    async def delete_message(self, token: str, target: int | str) -> None:
        """Delete `target`, a message id or `ORIGINAL_RESPONSE`."""
        await self._request(self._build_route("DELETE", token, target))

    async def fetch_server_time(self) -> int:
        """Return Discord's time in ms, rounded down to a second, from the `Date` header."""
        try:
            async with self._session.get(Route("GET", "/gateway").url) as response:
                await response.read()
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            raise TransientRequestError(error) from None
        self.is_awaiting_response = False
        return round(parsedate_to_datetime(response.headers["Date"]).timestamp() * SECOND_MS)

    async def close(self) -> None:
        """Close the connection pool."""
        await self._session.close()

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": self._client.http.user_agent},
            timeout=_REQUEST_TIMEOUT,
            raise_for_status=_raise_for_retryable_status,
        )

    def _build_route(self, method: str, token: str, target: int | str | None = None) -> Route:
        path = _WEBHOOK_PATH if target is None else f"{_WEBHOOK_PATH}/messages/{target}"
        return Route(method, path, webhook_id=self._client.application_id, webhook_token=token)

    async def _request(
        self,
        route: Route,
        body: JsonObject | None = None,
        message: MessagePayload | None = None,
        query: dict[str, str] | None = None,
    ) -> JsonObject:
        arguments: dict[str, Any] = {"session": self._session, "payload": body}
        if message and message.files:
            arguments = MultipartRequest(self._session, body, message).get_adapter_arguments()
        self.is_awaiting_response = True
        try:
            response: JsonObject = await async_context.get().request(
                route, params=query, **arguments
            )
        except discord.HTTPException as error:
            if error.status == _TOO_MANY_REQUESTS:
                retry_after_ms = round(
                    float(error.response.headers.get("Retry-After", 1)) * SECOND_MS
                )
                retry_at = self._clock() + retry_after_ms
                self.rate_limited_until = max(self.rate_limited_until, retry_at)
                raise TransientRequestError(error, retry_after_ms) from None
            if _is_retryable(error.status):
                raise TransientRequestError(error) from None
            self.is_awaiting_response = False
            raise RequestRejectedError(str(error), error.code) from None
        except (aiohttp.ClientError, OSError) as error:
            raise TransientRequestError(error) from None
        self.is_awaiting_response = False
        return response


def _is_retryable(status: int) -> bool:
    return status == _TOO_MANY_REQUESTS or status >= 500


async def _raise_for_retryable_status(response: aiohttp.ClientResponse) -> None:
    """Raise before the adapter sees the status, which would start its own retry loop."""
    if _is_retryable(response.status):
        await response.read()
        raise discord.HTTPException(response, None)
