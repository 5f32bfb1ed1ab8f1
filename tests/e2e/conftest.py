import pytest

from tests.support.bot_process import BotProcess
from tests.support.fake_discord_server import FakeDiscordServer
from tests.support.remote_user import RemoteUser


@pytest.fixture
async def discord():
    async with FakeDiscordServer() as server:
        yield server


@pytest.fixture
async def process(discord, tmp_path):
    """Not started yet."""
    process = BotProcess(discord, tmp_path)
    yield process
    await process.kill()


@pytest.fixture
async def bot(process):
    await process.start()
    yield process
    assert "Traceback" not in process.log


@pytest.fixture
def ann(discord):
    return RemoteUser(discord, 1)


@pytest.fixture
def bob(discord):
    return RemoteUser(discord, 2)
