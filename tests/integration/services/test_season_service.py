import asyncio

from bot.models import Champion, User
from engine.registry import GAMES
from engine.season import get_week_start
from engine.time_units import DAY_MS, HOUR_MS
from tests.support.database import START_MS, open_services, run_sql
from tests.support.stored_games import ANN, BOB, CHANNEL, solve_board

MONDAY = get_week_start(START_MS // DAY_MS) + 7


async def solve_daily(services, user, duration_ms, game_name="pillars"):
    session = await services.dailies.open_daily(GAMES[game_name], user, CHANNEL)
    services.clock.now_ms += duration_ms
    await solve_board(services, session, user)


async def read_table(services):
    pages = [await services.seasons.get_page(CHANNEL.scope_id, 0, page_index=n) for n in range(2)]
    return {entry.name: entry.value for page in pages for entry in page.entries}


async def test_places_earn_ten_down_to_one_and_ties_share_the_better(services):
    for number, duration_ms in enumerate([1, 1, *range(2, 12)]):
        await solve_daily(services, User(number + 1, str(number)), duration_ms)
    assert list((await read_table(services)).values()) == [10, 10, 8, 7, 6, 5, 4, 3, 2, 1, 1, 1]


async def test_best_five_days_count_with_every_game_of_each(services):
    for day in range(7):
        services.clock.now_ms = (MONDAY + day) * DAY_MS
        await solve_daily(services, ANN, 1)
        if day in {0, 6}:
            await solve_daily(services, ANN, 1, "maze")
    assert await read_table(services) == {ANN.name: 20 + 20 + 10 + 10 + 10}


async def test_two_processes_crown_each_week_once(postgres_url):
    async with (
        open_services(postgres_url) as first,
        open_services(postgres_url, first.clock) as second,
    ):
        for week, users in enumerate(((ANN, BOB), (BOB, ANN))):
            first.clock.now_ms = (MONDAY + 7 * week) * DAY_MS + HOUR_MS
            for duration_ms, (services, user) in enumerate(
                zip((first, second), users, strict=True), 1
            ):
                await solve_daily(services, user, duration_ms)
            first.clock.now_ms += 7 * DAY_MS
            crownings = await asyncio.gather(
                *(
                    services.seasons.crown_last_week(CHANNEL.scope_id)
                    for services in (first, second) * 4
                )
            )
            assert crownings == [[Champion(MONDAY + 7 * week, *users[0], 10)]] * 8
    assert await run_sql(postgres_url, "SELECT count(*) FROM champions") == [(2,)]


async def test_weeks_that_pass_during_an_outage_are_all_judged(services):
    await services.seasons.crown_last_week(CHANNEL.scope_id)
    await solve_daily(services, ANN, 1)
    services.clock.now_ms += 21 * DAY_MS
    assert [
        champion.name for champion in await services.seasons.list_champions(CHANNEL.scope_id)
    ] == [ANN.name]
