"""The real bot in SimCord's browser preview, with no token and no Discord.

This is the only module that uses the preview's private `_action` and `_get_page`.
"""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import simcord
from pydantic import SecretStr
from simcord.preview import Preview

from bot.application import Application
from bot.errors import ConfigurationError
from bot.settings import Settings
from bot.signals import listen_for_stop_signals

PLAYER_NAMES = ("Ada", "Bo", "Cleo", "Dev")

_TICK_SECONDS = 0.25


async def run_demo(port: int | None, announce_url: Callable[[str], None]) -> None:
    """Serve the demo on 127.0.0.1 until its page is closed or a signal comes."""
    stop_requested = listen_for_stop_signals()
    with TemporaryDirectory(prefix="puzzlehall-demo-") as directory:
        # Built without reading the environment, so that a real database is never touched.
        settings = Settings.model_construct(
            database_url=SecretStr(f"sqlite:///{quote(directory)}/demo.db")
        )
        application = Application(settings, is_simulated=True)
        async with simcord.run(application.client, settle_timeout=30, check_errors=False) as env:
            try:
                env.backend.bot_user.name = "Puzzlehall"
                users = [env.create_user(name) for name in PLAYER_NAMES]
                guild = env.create_guild("Puzzlehall demo", owner=users[0])
                channel = guild.create_text_channel("games")
                members = [guild.add_member(user) for user in users]
                await env.settle()
                await members[0].slash(channel, "help")
                async with env.preview(
                    channel, viewers=members, layout="channel", port=port
                ) as preview:
                    announce_url(preview.url)
                    await _run_clock(env, preview, stop_requested)
            except OSError as error:
                raise ConfigurationError(
                    f"Cannot open the demo's port: {error.strerror}."
                ) from None
            finally:
                await application.shut_down()


async def _run_clock(env: simcord.Env, preview: Preview, stop_requested: asyncio.Event) -> None:
    """Advance the simulated clock with the real one."""
    env_lock = asyncio.Lock()
    _serialize_clicks(preview, env_lock)
    closed_task, advanced_until = asyncio.create_task(preview.wait_closed()), time.monotonic()
    while (
        not stop_requested.is_set()
        and not (await asyncio.wait([closed_task], timeout=_TICK_SECONDS))[0]
    ):
        async with env_lock:
            # SimCord refuses while the page takes a capture. The next tick makes up the time.
            with suppress(simcord.SetupError):
                now, request_count = time.monotonic(), len(env.http_requests)
                await env.advance_time(now - advanced_until)
                # The page counts "in 3 seconds" from this moment.
                advanced_until, preview.capture_time = now, env.now()
                if len(env.http_requests) != request_count:
                    await preview.refresh()


def _serialize_clicks(preview: Preview, env_lock: asyncio.Lock) -> None:
    """Lose no click to the running clock. SimCord has no public hook for this.

    It fails a click that arrives during a tick, and rejects one made just before a refresh. The
    bot handles late presses itself, as it must on Discord.
    """
    run_action = preview._action

    async def run_action_with_lock(
        context_id: str | None, body: Mapping[str, Any]
    ) -> dict[str, Any]:
        async with env_lock:
            page = preview._get_page(context_id)
            if page.publication_reason == "refresh" and "published_revision" in body:
                body = {**body, "published_revision": page.revision}
            return await run_action(context_id, body)

    preview._action = run_action_with_lock  # type: ignore[method-assign]
