"""Games written straight through the services, and operations for a child process to run."""

from bot import maintenance
from bot.models import ChannelContext, User
from bot.settings import Settings
from engine.game import MatchMode
from engine.match.actions import Join, Play
from engine.match.config import MatchConfig
from tests.support.database import (
    START_MS,
    FakeClock,
    StandaloneServices,
    open_database,
    open_services,
)
from tests.support.match_driver import SOLVERS

CHANNEL = ChannelContext(scope_id=5 << 22, channel_id=6, shard_key=5, language="en")
ANN, BOB = User(101, "Annabelle-Q"), User(102, "Bob")
PILLARS = MatchConfig(game_name="pillars", variant="normal")


def create_race_config(game_name, variant, **options):
    return MatchConfig(game_name=game_name, variant=variant, mode=MatchMode.RACE, **options)


async def play_move(services, session, user, action_text):
    action = Play(session.match.game.parse_action(action_text))
    return await services.sessions.submit_action(session.id, user, session.channel, action)


async def solve_board(services, session, user):
    for action_text in SOLVERS[session.config.game_name](session.match.board):
        await play_move(services, session, user, action_text)


async def win_pillars(services, user):
    await solve_board(services, await services.sessions.open_session(PILLARS, CHANNEL, user), user)


async def start_round(services, host, other):
    config = create_race_config("pillars", "normal", auto_start_count=2)
    session = await services.sessions.open_session(config, CHANNEL, host)
    await services.sessions.submit_action(session.id, other, CHANNEL, Join())
    services.clock.now_ms += 3000
    return await services.sessions.process_timers(session.id)


async def store_games(url, host=ANN):
    """Store a result, a lobby and a round for `host`. Only they have yet to answer the round."""
    async with open_services(url) as services:
        await win_pillars(services, host)
        lobby = await services.sessions.open_session(
            create_race_config("maze", "3x1/stairs"), CHANNEL, host
        )
        await services.sessions.submit_action(lobby.id, BOB, CHANNEL, Join())
        await solve_board(services, await start_round(services, host, BOB), BOB)


async def create_backup(url, file):
    await maintenance.back_up_database(
        Settings(_env_file=None, database_url=url), file, overwrite=False
    )


async def restore_backup(url, file):
    await maintenance.restore_database(
        Settings(_env_file=None, database_url=url), file, overwrite=True
    )


async def erase_ann(url):
    async with open_database(url) as database:
        await StandaloneServices(database, FakeClock(START_MS + 5000)).privacy.erase_user(ANN.id)
