"""Ratings through the services, on both databases."""

import pytest

from bot.models import Period, User
from engine.match.actions import Join
from engine.registry import GAMES
from engine.time_units import DAY_MS
from tests.support.stored_games import CHANNEL, create_race_config, solve_board

ANN, BOB, CAT, DEV, EVE, FAY = USERS = [User(n, name) for n, name in enumerate("abcdef", 1)]


async def run_race(services, *users):
    config = create_race_config("link", "mini/none", auto_start_count=len(users))
    session = await services.sessions.open_session(config, CHANNEL, users[0])
    for user in users[1:]:
        await services.sessions.submit_action(session.id, user, CHANNEL, Join())
    services.clock.now_ms += 3000
    for user in users:
        await solve_board(services, session, user)


async def list_ratings(services):
    spec = next(spec for spec in GAMES["link"].leaderboards if spec.kind == "rating")
    page = await services.leaderboards.get_page(spec, CHANNEL.scope_id, Period.ALL)
    return {entry.name: (entry.value, entry.is_provisional) for entry in page.entries}


@pytest.mark.parametrize(("gap_ms", "expected"), [(0, 1579), (DAY_MS, 1687)])
async def test_same_opponent_counts_once_a_day(services, gap_ms, expected):
    for _ in range(3):
        await run_race(services, ANN, BOB)
        services.clock.now_ms += gap_ms
    assert (await list_ratings(services))["a"] == (expected, True)


async def test_newcomer_does_not_make_a_repeated_opponent_count_again(services):
    await run_race(services, ANN, BOB)
    await run_race(services, DEV, EVE)
    await run_race(services, ANN, BOB, CAT)
    await run_race(services, DEV, FAY)
    ratings = await list_ratings(services)
    assert ratings["a"] == ratings["d"]


async def test_provisional_rating_is_listed_below_every_established_one(services):
    await run_race(services, ANN, BOB)
    await run_race(services, CAT, DEV, EVE, FAY)
    assert list(await list_ratings(services)) == list("cdefab")


async def test_third_different_opponent_establishes_a_rating(services):
    states = []
    for opponent in (BOB, CAT, BOB, DEV, BOB):
        await run_race(services, ANN, opponent)
        services.clock.now_ms += DAY_MS
        states.append((await list_ratings(services))["a"][1])
    assert states == [True, True, True, False, False]
