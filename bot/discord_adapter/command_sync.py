"""Keeps the commands that Discord has registered equal to those of this release."""

import logging
from collections.abc import Iterable

import discord
from discord.http import Route

from bot.discord_adapter.channel_client import translate_errors
from bot.discord_adapter.commands import Command, Option
from bot.discord_adapter.interaction import JsonObject
from bot.errors import TransientRequestError
from bot.locales import DEFAULT_LANGUAGE, get_translator, resolve_language

_CHAT_INPUT_TYPE, _ENTRY_POINT_TYPE = 1, 4
_GUILD_INSTALL, _USER_INSTALL = 0, 1
_GUILD_CONTEXT, _ALL_CONTEXTS = [0], [0, 1, 2]
_COMPARED_FIELDS = frozenset(
    {
        *("type", "name", "description", "name_localizations", "description_localizations"),
        *("options", "choices", "value", "required", "min_value", "max_value"),
        *("default_member_permissions", "contexts", "integration_types"),
    }
)

logger = logging.getLogger(__name__)


async def sync_commands(client: discord.Client, commands: Iterable[Command]) -> None:
    """Register `commands` if Discord's differ, as after another program has used the token."""
    if (payloads := await build_required_update(client, commands)) is not None:
        await client.http.request(_build_route(client, "PUT"), json=payloads)
        logger.info("Registered %d commands", len(payloads))


async def resync_commands(client: discord.Client, commands: Iterable[Command]) -> None:
    """Do as `sync_commands`, but leave a passing failure to the next time."""
    try:
        with translate_errors():
            await sync_commands(client, commands)
    except TransientRequestError as error:
        logger.warning("Could not compare the registered commands: %s", error)


async def build_required_update(
    client: discord.Client, commands: Iterable[Command]
) -> list[JsonObject] | None:
    """Return the payloads to register, or None if Discord already has them."""
    registered: list[JsonObject] = await client.http.request(
        _build_route(client, "GET"), params={"with_localizations": "true"}
    )
    install_types = _get_install_types(client)
    payloads = (_build_command(command, install_types) for command in commands)
    expected = [payload for payload in payloads if payload["integration_types"]]
    # An app with Activities has an Entry Point command, which an overwrite may not drop.
    expected += [payload for payload in registered if payload["type"] == _ENTRY_POINT_TYPE]
    return None if _index_commands(expected) == _index_commands(registered) else expected


def _get_install_types(client: discord.Client) -> list[int]:
    """Return the install types that the developer portal has on. Discord rejects any other."""
    application = client.application
    assert application is not None
    configs = {
        _GUILD_INSTALL: application.guild_integration_config,
        _USER_INSTALL: application.user_integration_config,
    }
    return [install_type for install_type, config in configs.items() if config] or list(configs)


def _build_command(command: Command, install_types: list[int]) -> JsonObject:
    payload = {
        "type": _CHAT_INPUT_TYPE,
        **_localize_field("name", f"name.{command.name}"),
        **_localize_field("description", f"command.{command.name}"),
        "options": [_build_option(option) for option in command.options],
        "contexts": _ALL_CONTEXTS,
        "integration_types": install_types,
    }
    if command.is_for_managers:
        payload["contexts"] = _GUILD_CONTEXT
        payload["integration_types"] = [_GUILD_INSTALL] if _GUILD_INSTALL in install_types else []
        payload["default_member_permissions"] = discord.Permissions(manage_guild=True).value
    return payload


def _build_option(option: Option) -> JsonObject:
    payload = {
        "type": option.type.value,
        **_localize_field("name", f"name.{option.name}"),
        **_localize_field("description", f"option.{option.name}"),
    }
    if option.choices:
        payload["choices"] = [
            _localize_field("name", f"{option.choice_section}.{value}") | {"value": str(value)}
            for value in option.choices
        ]
    if option.allowed_range:
        payload |= {"min_value": option.allowed_range[0], "max_value": option.allowed_range[-1]}
    return payload


def _localize_field(field: str, key: str) -> JsonObject:
    languages = {locale.value: resolve_language(locale.value) for locale in discord.Locale}
    localizations = {
        locale: get_translator(language)(key)
        for locale, language in languages.items()
        if language and language != DEFAULT_LANGUAGE
    }
    return {field: get_translator(DEFAULT_LANGUAGE)(key), f"{field}_localizations": localizations}


def _build_route(client: discord.Client, method: str) -> Route:
    return Route(
        method, "/applications/{application_id}/commands", application_id=client.application_id
    )


def _index_commands(payloads: list[JsonObject]) -> dict[object, object]:
    return {(payload["type"], payload["name"]): _normalize_payload(payload) for payload in payloads}


def _normalize_payload(payload: JsonObject) -> JsonObject:
    """Drop what Discord adds to a command, an option or a choice, and the defaults it omits."""
    normalized: JsonObject = {}
    for name, value in payload.items():
        if name not in _COMPARED_FIELDS or value is None or value is False or value in ([], {}):
            continue
        if name in {"options", "choices"}:
            normalized[name] = [_normalize_payload(child) for child in value]
        elif name == "default_member_permissions":
            normalized[name] = int(value)
        else:
            normalized[name] = sorted(value) if isinstance(value, list) else value
    return normalized
