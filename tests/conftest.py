import logging
import os
from pathlib import Path

import discord
import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")

from tests.support.database import create_postgres_database, open_services  # noqa: E402
from tests.support.simcord_harness import open_harness  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
async def harness(tmp_path, caplog):
    """The real bot in SimCord. The test also fails if the bot logs an error."""
    async with open_harness(tmp_path / "puzzlehall.db") as harness:
        yield harness
    records = caplog.get_records("call")
    assert not [record.getMessage() for record in records if record.levelno >= logging.ERROR]


@pytest.fixture
def admin(harness):
    return harness.add_user_with_permissions("admin", discord.Permissions(manage_guild=True))


@pytest.fixture
def moderator(harness):
    return harness.add_user_with_permissions("mod", discord.Permissions(manage_messages=True))


@pytest.fixture
async def postgres_url():
    """An empty database on the server that TEST_POSTGRES_URL names."""
    server_url = os.environ.get("TEST_POSTGRES_URL") or pytest.skip("TEST_POSTGRES_URL is not set")
    async with create_postgres_database(server_url) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path / 'puzzlehall.db'}"


@pytest.fixture
async def services(database_url):
    async with open_services(database_url) as services:
        yield services


@pytest.fixture
def repository():
    return Path(__file__).parent.parent
