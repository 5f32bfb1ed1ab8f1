"""One member cannot take more than their share of seats, games or storage."""

import asyncio

import pytest

from bot.models import User
from engine.errors import ActionRejectedError
from engine.game import MatchMode
from engine.games.link.actions import RequestHint
from engine.match.actions import Join, Play, Quit
from engine.match.config import MatchConfig
from engine.time_units import HOUR_MS
from tests.support.database import (
    START_MS,
    run_sql,
)
from tests.support.stored_games import (
    ANN,
    BOB,
    CHANNEL,
    PILLARS,
    create_race_config,
    start_round,
)


async def count_successes(*actions):
    results = await asyncio.gather(*actions, return_exceptions=True)
    refusals = [result for result in results if isinstance(result, Exception)]
    assert {refusal.reason for refusal in refusals} <= {"too_many_mine", "too_many_here"}
    return len(results) - len(refusals)


async def test_open_concurrently_stops_at_25_games(services):
    assert (
        await count_successes(
            *(services.sessions.open_session(PILLARS, CHANNEL, ANN) for _ in range(40))
        )
        == 25
    )


@pytest.mark.parametrize(
    ("config", "action"),
    [
        (create_race_config("maze", "3x1/stairs"), Join()),
        (
            MatchConfig(game_name="link", variant="mini/none", mode=MatchMode.COOP),
            Play(RequestHint()),
        ),
    ],
)
async def test_joining_counts_towards_the_25_games(services, config, action):
    sessions = [
        await services.sessions.open_session(config, CHANNEL, User(number, "host"))
        for number in range(30)
    ]
    await services.sessions.open_session(PILLARS, CHANNEL, ANN)
    assert (
        await count_successes(
            *(services.sessions.submit_action(s.id, ANN, CHANNEL, action) for s in sessions)
        )
        == 24
    )


async def test_joining_again_after_erasure_takes_no_second_seat(services):
    session, cat = await start_round(services, ANN, BOB), User(103, "Cat")
    await services.sessions.submit_action(session.id, cat, CHANNEL, Join())
    await services.privacy.erase_user(cat.id)
    with pytest.raises(ActionRejectedError, match="left"):
        await services.sessions.submit_action(session.id, cat, CHANNEL, Join())
    assert len((await services.sessions.process_timers(session.id)).match.seats) == 3


async def test_dealing_the_largest_maze_in_a_loop_stores_under_a_megabyte_an_hour(
    services, database_url
):
    refusal_reasons = set()
    for now_ms in range(START_MS, START_MS + HOUR_MS, 10_000):
        services.clock.now_ms = now_ms
        try:
            session = await services.sessions.open_session(
                create_race_config("maze", "20x30/labyrus"), CHANNEL, ANN
            )
            await services.sessions.submit_action(session.id, ANN, CHANNEL, Quit())
        except ActionRejectedError as refusal:
            refusal_reasons.add(refusal.reason)
    ((stored_bytes,),) = await run_sql(
        database_url, "SELECT sum(length(serialized_board)) FROM sessions"
    )
    assert (refusal_reasons, 800_000 < stored_bytes < 1_000_000) == ({"too_many_deals"}, True)
    await services.sessions.open_session(PILLARS, CHANNEL, BOB)


async def test_server_stops_at_2000_open_games(services):
    users = [User(number, "player") for number in range(101)]
    openings = (
        services.sessions.open_session(PILLARS, CHANNEL, user) for user in users for _ in range(20)
    )
    assert await count_successes(*openings) == 2000
