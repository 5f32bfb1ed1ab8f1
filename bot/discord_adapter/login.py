"""Logging in and connecting, with each failure as one line that names its cause."""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.discord_adapter.command_sync import build_required_update
from bot.discord_adapter.commands import Command
from bot.errors import ConfigurationError, TransientRequestError
from engine.time_units import SECOND_MS

_SHARDING_REQUIRED = 4011
_RESERVED_IDENTIFY_COUNT = 50
"""Left unused by restarts, for the reconnections of a process that stays up."""

logger = logging.getLogger(__name__)

# `log_in` says the same, with the remedy.
logging.getLogger("discord.client").addFilter(lambda record: "endpoint URL" not in record.msg)


async def log_in(client: discord.Client, token: str) -> None:
    """Log in, and raise `ConfigurationError` if interactions would not reach the gateway."""
    await client.login(token)
    if client.application and client.application.interactions_endpoint_url:
        raise ConfigurationError(
            "The application has an Interactions Endpoint URL, so Discord sends presses "
            "there instead of to the bot. Clear it in the developer portal."
        )


async def describe_application(token: str, commands: Iterable[Command]) -> str:
    """Log in without connecting. Return whose the token is, and the state of `commands`."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await log_in(client, token)
        are_current = await build_required_update(client, commands) is None
        state = "up to date" if are_current else "missing or outdated: `run` registers them"
        return f"Discord knows the token as {client.user}. Its commands are {state}."


def get_identify_delay(limits: discord.SessionStartLimits, shard_count: int) -> float:
    """Return the seconds to wait before connecting `shard_count` shards.

    Discord resets a token that uses up its daily identifies. Once half are gone, the rest are
    spread over the time until they are replenished, so that no crash loop can exhaust them.
    """
    if limits.remaining >= limits.total / 2:
        return 0
    start_count = (limits.remaining - _RESERVED_IDENTIFY_COUNT) // shard_count
    return limits.reset_after / SECOND_MS / max(1, start_count)


async def wait_for_identify_budget(client: discord.AutoShardedClient, shard_count: int) -> None:
    """Sleep for the delay that `get_identify_delay` gives."""
    limits = await client.fetch_session_start_limits()
    if delay_seconds := get_identify_delay(limits, shard_count):
        logger.warning(
            "Only %d of today's %d connections to Discord are left. Is the bot restarting in a "
            "loop? Waiting %d seconds, so that Discord does not reset the token.",
            *(limits.remaining, limits.total, delay_seconds),
        )
        await asyncio.sleep(delay_seconds)


@contextmanager
def translate_connection_errors() -> Iterator[None]:
    """Turn each way in which Discord can refuse or be unreachable into a `ConfigurationError`."""
    try:
        yield
    except discord.LoginFailure:
        raise ConfigurationError(
            "Discord rejected DISCORD_TOKEN. Copy a new one from the developer portal's Bot page."
        ) from None
    except discord.ConnectionClosed as error:
        advice = (
            " The bot is in too many servers: raise SHARD_COUNT."
            if error.code == _SHARDING_REQUIRED
            else ""
        )
        raise ConfigurationError(
            f"Discord closed the connection with code {error.code}.{advice}"
        ) from None
    except discord.HTTPException as error:
        raise ConfigurationError(f"Discord refused a request: {error}") from None
    except (
        aiohttp.ClientError,
        TimeoutError,
        TransientRequestError,
        discord.GatewayNotFound,
    ) as error:
        raise ConfigurationError(f"Cannot reach Discord: {error}") from None
