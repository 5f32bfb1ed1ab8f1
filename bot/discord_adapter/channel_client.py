"""Requests that the bot makes as a member of a server, without an interaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

import aiohttp
import discord
from discord.http import Route

from bot.discord_adapter.message_builder import MessagePayload
from bot.errors import RequestRejectedError, TransientRequestError
from engine.time_units import SECOND_MS

_MAX_SEARCHED_MESSAGES = 2000
_REJECTION_STATUSES = {400, 403, 404}


class ChannelClient:
    """discord.py retries these requests and keeps their rate limits."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def post_message(self, channel_id: int, message: MessagePayload, nonce: str) -> int:
        """Post a message without files, and return its id. Discord ignores a repeat of `nonce`."""
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel_id)
        with translate_errors():
            response = await self._client.http.request(
                route, json=message.to_json() | {"nonce": nonce, "enforce_nonce": True}
            )
        return int(response["id"])

    async def edit_message(self, channel_id: int, message_id: int, message: MessagePayload) -> None:
        """Replace the content of a message that `post_message` posted."""
        path = "/channels/{channel_id}/messages/{message_id}"
        route = Route("PATCH", path, channel_id=channel_id, message_id=message_id)
        with translate_errors():
            await self._client.http.request(route, json=message.to_json())

    async def has_posted(self, channel_id: int, custom_id_suffix: str, since_ms: int) -> bool:
        """Return whether the bot has posted a control whose id has that suffix since `since_ms`."""
        after = datetime.fromtimestamp(since_ms / SECOND_MS - 1, UTC)
        channel = self._client.get_partial_messageable(channel_id)
        with translate_errors():
            async for message in channel.history(
                limit=_MAX_SEARCHED_MESSAGES, after=after, oldest_first=False
            ):
                if message.author == self._client.user:
                    items = discord.ui.LayoutView.from_message(message).walk_children()
                    if any(
                        str(getattr(item, "custom_id", "")).endswith(custom_id_suffix)
                        for item in items
                    ):
                        return True
        return False


@contextmanager
def translate_errors() -> Iterator[None]:
    """Raise a `RequestError` in place of what discord.py raises."""
    try:
        yield
    except discord.HTTPException as error:
        if error.status in _REJECTION_STATUSES:
            raise RequestRejectedError(str(error), error.code) from None
        raise TransientRequestError(error) from None
    except (aiohttp.ClientError, OSError) as error:
        raise TransientRequestError(error) from None
