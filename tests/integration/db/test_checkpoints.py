import os

import pytest
from sqlalchemy import update

from bot.db import checkpoints, tables
from bot.services import session_transaction
from engine.match.config import MatchConfig
from engine.registry import GAMES
from tests.support.database import StandaloneServices, run_sql
from tests.support.match_driver import SOLVERS, MatchDriver
from tests.support.stored_games import ANN, CHANNEL, play_move


@pytest.fixture(autouse=True)
def use_short_interval(monkeypatch):
    monkeypatch.setattr(session_transaction, "CHECKPOINT_INTERVAL", 5)


async def play_session(services, game_name):
    game = GAMES[game_name]
    config = MatchConfig(
        game_name=game_name, variant=game.tournament_variant or game.default_variant
    )
    session = await services.sessions.open_session(config, CHANNEL, ANN)
    for action_text in SOLVERS[game_name](session.match.board)[:10]:
        await play_move(services, session, ANN, action_text)
    return session


async def load_match(services, session):
    return (
        await StandaloneServices(services.database, services.clock).cache.get_session(session.id)
    ).match


@pytest.mark.parametrize("game_name", GAMES)
async def test_load_needs_only_the_events_after_the_checkpoint(services, database_url, game_name):
    session = await play_session(services, game_name)
    await run_sql(database_url, "DELETE FROM match_events WHERE sequence_number < 10")
    assert await load_match(services, session) == session.match


async def test_checkpoint_of_another_engine_is_ignored(services, monkeypatch):
    session = await play_session(services, "link")
    content = checkpoints.encode_checkpoint(session.match._replace(host_seat=7))
    await services.database.execute_all(update(tables.checkpoints).values(content=content))
    monkeypatch.setattr(checkpoints, "_get_engine_digest", lambda: b"next")
    assert await load_match(services, session) == session.match


def test_damaged_checkpoint_is_ignored():
    content = checkpoints.encode_checkpoint(MatchDriver().match)
    assert checkpoints.decode_checkpoint(content.replace(b"host_seat", b"host_seal")) is None


@pytest.mark.parametrize("foreign", [os.getpid, MatchDriver, GAMES["link"]])
def test_checkpoint_holds_nothing_but_records_of_the_engine(foreign):
    content = checkpoints.encode_checkpoint(MatchDriver().match._replace(states=(foreign,)))
    assert checkpoints.decode_checkpoint(content) is None


def test_state_that_is_nested_too_deeply_gets_no_checkpoint():
    driver = MatchDriver(mode="solo")
    for _ in range(2000):
        driver.submit_action("ann", f"shuffle {driver.match.get_state(0).move_count}")
    assert checkpoints.encode_checkpoint(driver.match) == b""
