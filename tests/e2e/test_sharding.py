"""Two processes on one PostgreSQL database."""

import asyncio
import time

import pytest

from tests.support.bot_process import BotProcess
from tests.support.database import run_sql
from tests.support.remote_user import SERVER_ID, RemoteUser, start_race, wait_for_response
from tests.support.solvers import find_link_pairs, rank_pillar_pairs, read_link_tiles
from tests.support.standings_oracle import SELECT_SCORES, SELECT_STANDINGS, recompute_standings
from tests.support.waiting import wait_until


@pytest.fixture
async def processes(discord, tmp_path, postgres_url):
    """Both start at once on an empty database, so they race to migrate it."""
    processes = [
        BotProcess(discord, tmp_path, DATABASE_URL=postgres_url, SHARD_COUNT="2", SHARD_IDS=str(n))
        for n in range(2)
    ]
    try:
        await asyncio.gather(*(process.start() for process in processes))
        await wait_until(lambda: discord.request_counts["identify"] == 2, 60)
        yield processes
        assert not [process.log for process in processes if "ERROR" in process.log]
    finally:
        await asyncio.gather(*(process.kill() for process in processes))


def create_user_on_each_shard(discord, number):
    """One person in one channel, whose presses reach either process."""
    return [RemoteUser(discord, number, shard=shard) for shard in range(2)]


async def test_two_processes_on_one_game_and_one_standing_stay_right(
    discord, processes, postgres_url
):
    assert discord.request_counts["PUT", "applications"] == 1
    first_user, second_user = create_user_on_each_shard(discord, 1)
    board = await first_user.run_command("pillars")
    first, second = rank_pillar_pairs(board)[0]
    await second_user.click_button(board, first)
    await first_user.click_button(board, second)
    submits = [
        await each.send_click(board, board.get_custom_id("Submit"))
        for each in (second_user, first_user)
    ]
    assert all(["You win" in (await wait_for_response(each)).text for each in submits])

    coop = await first_user.run_command("link", mode="coop")
    partners = [RemoteUser(discord, 10 + n, shard=n % 2) for n in range(8)]
    pairs = find_link_pairs(coop, 8)
    answers = await asyncio.gather(
        *(
            user.run_command("link", pairs=pair)
            for user, pair in zip(partners * 2, pairs * 2, strict=True)
        )
    )
    played = sum(not answer.is_private for answer in answers)
    assert len(read_link_tiles(await second_user.run_command("link"))[0]) == 62 - 2 * played < 62

    async def win_ten(user):
        for _ in range(10):
            await user.answer_pillars(await user.run_command("pillars"))

    await asyncio.gather(
        win_ten(first_user),
        win_ten(second_user),
        win_ten(RemoteUser(discord, 1, SERVER_ID + (1 << 22))),
    )
    assert "p1 **21**" in (await first_user.run_command("leaderboard", board="streak")).text
    assert set(await run_sql(postgres_url, SELECT_STANDINGS)) == recompute_standings(
        await run_sql(postgres_url, SELECT_SCORES)
    )
    dailies = await asyncio.gather(
        *(each.run_command("daily", game="link") for each in (first_user, second_user))
    )
    assert dailies[0].get_custom_id("Quit") == dailies[1].get_custom_id("Quit")


async def test_each_deadline_and_each_recap_happens_once(discord, processes, postgres_url):
    hosts = [RemoteUser(discord, n, SERVER_ID + (n << 22)) for n in range(2)]
    await asyncio.gather(*(start_race("maze", host, players=1) for host in hosts))
    assert await run_sql(
        postgres_url, "SELECT count(*) FROM match_events WHERE payload = 'go'"
    ) == [(2,)]
    await asyncio.gather(*(process.kill() for process in processes))
    await run_sql(postgres_url, "DELETE FROM servers")
    await run_sql(
        postgres_url,
        f"INSERT INTO servers (id, recap_channel_id, recap_hour_utc) VALUES ({SERVER_ID}, 77, 0)",
    )
    for process in processes:
        process.environment["SHARD_IDS"] = "0"  # As in a rolling upgrade, where two overlap.
    await asyncio.gather(*(process.start() for process in processes))
    await wait_until(
        lambda: (
            discord.request_counts["identify"] == 4 and discord.request_counts["POST", "channels"]
        ),
        60,
    )
    for process in processes:
        process.child.terminate()  # A shutdown waits for the jobs in progress.
        await process.child.wait()
    assert discord.request_counts["POST", "channels"] == 1
    assert await run_sql(postgres_url, "SELECT last_recap_day FROM servers") == [
        (time.time() // 86_400,)
    ]


async def test_user_erased_through_one_process_gets_no_result_from_the_other(
    discord, processes, postgres_url
):
    (ann, ann_elsewhere), bob = (
        create_user_on_each_shard(discord, 1),
        RemoteUser(discord, 2, shard=0),
    )
    _, (_, view) = await start_race("maze", ann, bob, size=3, floors=1)
    question = await ann_elsewhere.click_button(
        await ann_elsewhere.run_command("privacy"), "Delete my data"
    )
    await ann_elsewhere.click_button(question, "Delete everything")
    assert "A former player" in (await bob.walk_maze(view)).text
    assert await run_sql(postgres_url, "SELECT user_id FROM match_results") == [(bob.id,)]
