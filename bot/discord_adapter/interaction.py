"""An interaction as a plain record, parsed from the gateway's payload."""

from enum import IntEnum
from typing import Any, NamedTuple

from discord import Permissions

from bot.discord_adapter.clock import get_snowflake_time
from bot.models import User
from bot.ui.formatting import clean_name

JsonObject = dict[str, Any]

_EPHEMERAL_FLAG = 1 << 6
_THREAD_TYPES = {10, 11, 12}
_BOT_DM_CONTEXT = 1
_GUILD_INSTALL, _USER_INSTALL = "0", "1"


class InteractionType(IntEnum):
    """The kinds of interaction that the bot handles. The values are Discord's."""

    COMMAND = 2
    COMPONENT = 3
    MODAL_SUBMIT = 5


class Interaction(NamedTuple):
    """What every interaction needs is a field. The rest is read from `payload` on demand."""

    id: int
    token: str
    user: User
    server_id: int | None
    channel_id: int
    source_message_id: int | None
    """The message whose control was used."""
    payload: JsonObject

    @property
    def created_at(self) -> int:
        """When Discord received it."""
        return get_snowflake_time(self.id)

    @property
    def shard_key(self) -> int:
        """Modulo the shard count, this is the shard that delivered it."""
        return (self.server_id or 0) >> 22

    @property
    def account_name(self) -> str:
        """The name for global leaderboards. A nickname belongs to the server it was set in."""
        return parse_user(self.payload.get("user") or self.payload["member"]["user"], {}).name

    @property
    def is_on_private_message(self) -> bool:
        """Whether the source message is ephemeral."""
        return bool(self.payload.get("message", {}).get("flags", 0) & _EPHEMERAL_FLAG)

    @property
    def is_in_bot_dm(self) -> bool:
        """Whether the user is alone with the bot."""
        return self.payload.get("context") == _BOT_DM_CONTEXT

    @property
    def parent_channel_id(self) -> int | None:
        """The channel that a thread is in, or the category that a channel is in."""
        parent_id = self.payload.get("channel", {}).get("parent_id")
        return int(parent_id) if parent_id else None

    @property
    def selected_values(self) -> list[str]:
        """What was chosen in a select."""
        return list(self.payload["data"].get("values", ()))

    @property
    def typed_text(self) -> str:
        """What was typed into a modal."""
        parts = self.payload["data"].get("components", ())
        return "".join(part["component"]["value"] for part in parts if "component" in part)

    @property
    def is_manager(self) -> bool:
        """Whether the user may change the server's settings."""
        permissions = self._get_user_permissions()
        return permissions.manage_guild or permissions.administrator

    @property
    def is_moderator(self) -> bool:
        """Whether the user may end other people's games."""
        return self.is_manager or self._get_user_permissions().manage_messages

    @property
    def can_manage_roles(self) -> bool:
        """Whether the user may give roles that are below their own."""
        permissions = self._get_user_permissions()
        return permissions.manage_roles or permissions.administrator

    @property
    def role_ids(self) -> list[int]:
        """The roles that the user has in the server."""
        return list(map(int, self.payload.get("member", {}).get("roles", ())))

    @property
    def is_installed_in_server(self) -> bool:
        """Whether the server has the commands, with or without a bot member."""
        owners = self.payload.get("authorizing_integration_owners", {})
        return self.server_id is not None and owners.get(_GUILD_INSTALL) == str(self.server_id)

    @property
    def are_replies_private(self) -> bool:
        """Whether Discord makes every reply ephemeral, as it may for an app that a user brought."""
        return (
            self.server_id is not None
            and _USER_INSTALL in self.payload.get("authorizing_integration_owners", {})
            and not self.is_installed_in_server
            and not self._get_user_permissions().use_external_apps
        )

    def list_missing_permissions(self) -> list[str]:
        """Return the names of the permissions that the bot needs to answer here, and lacks."""
        is_in_thread = self.payload.get("channel", {}).get("type") in _THREAD_TYPES
        names = (
            "view_channel",
            "send_messages_in_threads" if is_in_thread else "send_messages",
            "attach_files",
        )
        permissions = Permissions(int(self.payload.get("app_permissions", 0)))
        return [name for name in names if not getattr(permissions, name)]

    def _get_user_permissions(self) -> Permissions:
        return Permissions(int(self.payload.get("member", {}).get("permissions", 0)))


def parse_interaction(payload: JsonObject) -> Interaction:
    """Return the interaction of an `INTERACTION_CREATE` event."""
    member = payload.get("member", {})
    return Interaction(
        id=int(payload["id"]),
        token=payload["token"],
        user=parse_user(member.get("user") or payload["user"], member),
        server_id=int(payload["guild_id"]) if "guild_id" in payload else None,
        channel_id=int(payload.get("channel", {}).get("id", 0)),
        source_message_id=int(payload["message"]["id"]) if "message" in payload else None,
        payload=payload,
    )


def parse_user(user: JsonObject, member: JsonObject) -> User:
    """Return a user under the first visible one of their nickname, display name and username."""
    name = clean_name(member.get("nick") or "") or clean_name(user.get("global_name") or "")
    return User(int(user["id"]), name or user["username"])
