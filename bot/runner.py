"""Runs the bot on Discord until it is told to stop."""

import asyncio
import logging
import sys
from functools import partial

from bot.application import Application
from bot.db import access, migration_runner, sessions
from bot.discord_adapter import login
from bot.garbage_collection import tune_collector
from bot.metrics import serve_endpoints
from bot.settings import Settings
from bot.signals import listen_for_stop_signals

logger = logging.getLogger(__name__)


async def run_bot(settings: Settings) -> None:
    """Serve until SIGINT or SIGTERM, or raise `ConfigurationError`."""
    token = settings.get_token()
    application, stop_requested = Application(settings), listen_for_stop_signals()
    database = application.database
    endpoints = serve_endpoints(
        application.metrics,
        settings,
        is_healthy=lambda: application.is_healthy,
        is_connected=lambda: application.is_connected,
        count_open_games=partial(
            sessions.count_open_for_shards, database, application.services.shards
        ),
    )
    with login.translate_connection_errors(), migration_runner.translate_database_errors(database):
        async with access.lock_for_serving(database), application.client, endpoints:
            try:
                # Before logging in, so that a database that cannot be used is named first.
                is_new = await migration_runner.fetch_revision(database) is None
                await login.log_in(application.client, token)
                logger.info("%s the database %s", "Created" if is_new else "Opened", database)
                _tune_interpreter()
                connection_task = asyncio.create_task(_connect_gateway(application))
                stop_task = asyncio.create_task(stop_requested.wait())
                await asyncio.wait(
                    (connection_task, stop_task), return_when=asyncio.FIRST_COMPLETED
                )
                if connection_task.done():
                    connection_task.result()
            finally:
                await application.shut_down()


async def check_discord(settings: Settings) -> str:
    """Check the token and the registered commands. Return the line to print."""
    with login.translate_connection_errors():
        return await login.describe_application(
            settings.get_token(), Application(settings).router.commands.values()
        )


async def _connect_gateway(application: Application) -> None:
    await login.wait_for_identify_budget(application.client, len(application.services.shards.ids))
    await application.connectivity.set_clock()
    await application.client.connect()


def _tune_interpreter() -> None:
    tune_collector()
    # Pillow releases the GIL at each paste, and a busy thread then keeps it for this long.
    sys.setswitchinterval(0.0002)
