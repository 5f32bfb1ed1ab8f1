"""Which roles are safe to give a champion, and the requests that give and take them."""

import asyncio
from collections.abc import Collection
from contextlib import suppress

import discord

from bot.discord_adapter.channel_client import translate_errors
from bot.discord_adapter.interaction import Interaction
from bot.discord_adapter.server_cache import INVITE_PERMISSIONS
from bot.errors import RequestRejectedError
from bot.models import RoleHolder, RoleProblem

UNKNOWN_MEMBER = 10007

_READY_TIMEOUT_SECONDS = 5
_UNKNOWN_ROLE = 10011
_AUDIT_LOG_REASON = "Puzzlehall's weekly champion"


class RoleClient:
    """Reads roles from discord.py's cache, which the guilds intent keeps current."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    def list_assignable_roles(self, interaction: Interaction) -> dict[int, str]:
        """Return, by id, the names of the roles that both the bot and the user rank above."""
        guild = self._client.get_guild(interaction.server_id or 0)
        if guild is None or not interaction.can_manage_roles:
            return {}
        user_roles = filter(None, map(guild.get_role, interaction.role_ids))
        top_role, privileged_ids = (
            max(user_roles, default=guild.default_role),
            _list_overwrite_ids(guild),
        )
        return {
            role.id: role.name
            for role in reversed(guild.roles)
            if _check_role(role, privileged_ids) in {None, RoleProblem.NO_PERMISSION}
            and (role < top_role or guild.owner_id == interaction.user.id)
        }

    def find_problem(self, server_id: int, role_id: int) -> RoleProblem | None:
        """Return why the bot cannot or must not give the role now, or None."""
        guild = self._client.get_guild(server_id)
        role = guild and guild.get_role(role_id)
        return _check_role(role, _list_overwrite_ids(role.guild)) if role else RoleProblem.DELETED

    async def confirm_cached(self, server_id: int) -> bool:
        """Wait for the cache to fill after a start. Return False during the server's outage."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._client.wait_until_ready(), _READY_TIMEOUT_SECONDS)
        guild = self._client.get_guild(server_id)
        return not guild.unavailable if guild else self._client.is_ready()

    def build_invite_url(self, server_id: int) -> str:
        """Return the link with which an admin grants Manage Roles too."""
        return discord.utils.oauth_url(
            self._client.application_id or 0,
            permissions=INVITE_PERMISSIONS | discord.Permissions(manage_roles=True),
            guild=discord.Object(server_id),
        )

    async def give_role(self, holder: RoleHolder) -> None:
        """Give a member a role, or raise a `RequestError`."""
        with translate_errors():
            await self._client.http.add_role(*holder, reason=_AUDIT_LOG_REASON)

    async def take_role(self, holder: RoleHolder) -> None:
        """Make sure that a user lacks a role, or raise a `RequestError`."""
        try:
            with translate_errors():
                await self._client.http.remove_role(*holder, reason=_AUDIT_LOG_REASON)
        except RequestRejectedError as error:
            if error.code not in {UNKNOWN_MEMBER, _UNKNOWN_ROLE}:
                raise


def _check_role(role: discord.Role, privileged_ids: Collection[int]) -> RoleProblem | None:
    guild = role.guild
    if role.id in privileged_ids or not role.permissions.is_subset(guild.default_role.permissions):
        return RoleProblem.PRIVILEGED
    if role.is_default() or role.managed or role >= guild.me.top_role:
        return RoleProblem.TOO_HIGH
    return None if guild.me.guild_permissions.manage_roles else RoleProblem.NO_PERMISSION


def _list_overwrite_ids(guild: discord.Guild) -> set[int]:
    """Return the roles and members that some channel grants a permission."""
    return {
        target.id
        for channel in guild.channels
        for target, overwrite in channel.overwrites.items()
        if overwrite.pair()[0].value
    }
