"""The connection to Discord's gateway.

discord.py's own `Interaction` rebuilds the whole source message, which costs more than a move.
This is the only module that replaces one of its private event parsers, to get the payload instead.
"""

import logging
from collections.abc import Collection
from functools import partial
from typing import Protocol

import discord

from bot.discord_adapter.interaction import (
    Interaction,
    InteractionType,
    JsonObject,
    parse_interaction,
)
from bot.discord_adapter.server_cache import INVITE_PERMISSIONS
from bot.models import ShardSet

_HANDLED_TYPES = frozenset(InteractionType)

logger = logging.getLogger(__name__)

# There is no voice here, so the absence of its libraries needs no warning.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class GatewayListener(Protocol):
    """What the gateway's events are passed to."""

    async def prepare_serving(self) -> None:
        """Run after logging in, and before connecting."""

    async def handle_interaction(self, interaction: Interaction) -> None:
        """Answer a command, a press or a modal."""

    def on_shard_state_changed(self, shard_id: int, *, is_connected: bool) -> None:
        """Record that a shard has identified, resumed or lost its connection."""

    async def on_servers_listed(self, server_ids: Collection[int]) -> None:
        """Record every server that has a bot member."""

    async def on_membership_changed(self, server_id: int, *, is_member: bool) -> None:
        """Record that the bot has joined or left a server."""


class GatewayClient(discord.AutoShardedClient):
    """Subscribes to the least that interactions and channel permissions need."""

    def __init__(self, shards: ShardSet, listener: GatewayListener) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            shard_count=shards.total_count,
            shard_ids=list(shards.ids),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            allowed_mentions=discord.AllowedMentions.none(),
        )
        self._listener = listener
        self._connection.parsers["INTERACTION_CREATE"] = partial(self.dispatch, "raw_interaction")

    async def setup_hook(self) -> None:
        """Let the listener prepare."""
        await self._listener.prepare_serving()

    async def on_raw_interaction(self, payload: JsonObject) -> None:
        """Pass on an interaction of a type that the bot handles."""
        if payload["type"] in _HANDLED_TYPES:
            await self._listener.handle_interaction(parse_interaction(payload))

    async def on_shard_connect(self, shard_id: int) -> None:
        """Report that a shard is up."""
        self._listener.on_shard_state_changed(shard_id, is_connected=True)

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        """Report that a shard is down."""
        self._listener.on_shard_state_changed(shard_id, is_connected=False)

    async def on_ready(self) -> None:
        """Report the servers, and log the invitation link."""
        await self._listener.on_servers_listed({guild.id for guild in self.guilds})
        invite_url = discord.utils.oauth_url(
            self.application_id or 0, permissions=INVITE_PERMISSIONS
        )
        logger.info("Ready as %s. Invite the bot with %s", self.user, invite_url)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Report a new server."""
        await self._listener.on_membership_changed(guild.id, is_member=True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Report the bot's removal from a server."""
        await self._listener.on_membership_changed(guild.id, is_member=False)
