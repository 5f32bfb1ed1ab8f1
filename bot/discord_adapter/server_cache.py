"""Answers from discord.py's cache, which holds only the servers that have a bot member."""

from collections.abc import Sequence

import discord

from bot.locales import resolve_language

POSTING_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, read_message_history=True
)
"""What the bot needs in a channel to post there without an interaction."""
INVITE_PERMISSIONS = POSTING_PERMISSIONS | discord.Permissions(attach_files=True)


class ServerCache:
    """A server's channels and locale."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    def filter_existing_channels(
        self, server_id: int | None, channel_ids: Sequence[int]
    ) -> list[int]:
        """Return `channel_ids` without those that are known to have been deleted."""
        guild = self._client.get_guild(server_id or 0)
        if guild is None or guild.unavailable:
            return list(channel_ids)
        return [channel_id for channel_id in channel_ids if guild.get_channel(channel_id)]

    def has_bot_member(self, server_id: int | None) -> bool:
        """Return whether the bot is a member of the server, and not only installed in it."""
        return self._client.get_guild(server_id or 0) is not None

    def can_post(self, server_id: int, channel_id: int) -> bool:
        """Return whether the bot member has `POSTING_PERMISSIONS` in a channel."""
        guild = self._client.get_guild(server_id)
        channel = guild and guild.get_channel(channel_id)
        return bool(
            guild and channel and channel.permissions_for(guild.me).is_superset(POSTING_PERMISSIONS)
        )

    def get_language(self, server_id: int) -> str | None:
        """Return the supported language of a server's locale, or None."""
        guild = self._client.get_guild(server_id)
        return resolve_language(guild.preferred_locale.value) if guild else None
