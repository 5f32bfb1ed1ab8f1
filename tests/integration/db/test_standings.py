import asyncio

import pytest

from bot.db import servers
from bot.models import Period, ShardSet, User
from engine.match.actions import Quit
from engine.registry import GAMES
from engine.time_units import DAY_MS
from tests.support.database import (
    run_sql,
)
from tests.support.standings_oracle import SELECT_SCORES, SELECT_STANDINGS, recompute_standings
from tests.support.stored_games import (
    ANN,
    CHANNEL,
    solve_board,
    win_pillars,
)

USERS = [User(2**62 + n, f"Robert'); DROP TABLE moves; -- 🙂 {n}") for n in range(20)]


async def test_concurrent_wins_lose_no_update_to_a_streak(services, database_url):
    await asyncio.gather(*(win_pillars(services, USERS[index % 2]) for index in range(20)))
    page = await services.leaderboards.get_page(
        GAMES["pillars"].leaderboards[3], CHANNEL.scope_id, Period.WEEK
    )
    assert [entry[:3] for entry in page.entries] == [(1, user.name, 10) for user in USERS[:2]]
    standings = await run_sql(database_url, SELECT_STANDINGS)
    assert set(standings) == recompute_standings(await run_sql(database_url, SELECT_SCORES))


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        ("++", 2),
        ("+.+", 2),
        ("+x+", 2),
        ("+..+", 1),
        ("+.x+", 1),
        ("+.+++++.+", 1),
        ("+.++++++.+", 8),
        ("+.+.+.+", 2),
        ("x.+.+", 2),
        ("++..", 2),
        ("++...", 0),
        ("+.++..", 0),
    ],
)
async def test_streak_forgives_one_missed_or_failed_day_in_seven(services, history, expected):
    """Each character is a day: solved, failed or missed. The last day is not over."""
    game = GAMES["pillars"]
    for mark in history:
        services.clock.now_ms += DAY_MS
        await services.cleanup.run_cleanup()
        if mark != ".":
            session = await services.dailies.open_daily(game, ANN, CHANNEL)
        if mark == "+":
            await solve_board(services, session, ANN)
        elif mark == "x":
            await services.sessions.submit_action(session.id, ANN, CHANNEL, Quit())
    assert (await services.dailies.get_card(ANN.id, CHANNEL.scope_id)).streak == expected


async def test_purge_deletes_a_server_only_from_its_own_shard(services, database_url):
    await win_pillars(services, ANN)
    own_shard, other_shard = ShardSet(2, (1,)), ShardSet(2, (0,))
    await servers.reconcile_membership(services.database, own_shard, {CHANNEL.scope_id}, 1)
    await servers.reconcile_membership(services.database, own_shard, set(), 2)
    assert await servers.purge_servers(services.database, other_shard, 3) == []
    assert await servers.purge_servers(services.database, own_shard, 3) == [CHANNEL.scope_id]
    assert await run_sql(database_url, "SELECT DISTINCT scope_id FROM standings") == [(0,)]
    assert await run_sql(database_url, "SELECT * FROM match_events") == []
