"""The real process, with presses at one instant and with Discord or the database misbehaving."""

import asyncio
import os
import resource
import signal
import sqlite3
from contextlib import closing

import aiohttp
import pytest

from engine.registry import GAMES
from tests.support.board_codes import create_board_code
from tests.support.bot_process import find_free_port
from tests.support.database import run_sql
from tests.support.fake_discord_server import build_response
from tests.support.match_driver import list_maze_actions
from tests.support.remote_user import RemoteUser, start_race, wait_for_response
from tests.support.solvers import find_link_pairs, rank_pillar_pairs, read_link_tiles
from tests.support.waiting import wait_until


async def click_concurrently(*presses):
    sent = [await user.send_click(message, custom_id) for user, message, custom_id in presses]
    return await asyncio.gather(*map(wait_for_response, sent))


async def test_burst_of_double_clicks_on_a_cold_session_gives_one_win(bot, ann):
    board = await ann.run_command("pillars")
    await bot.kill()
    await bot.start()
    taps = [
        (ann, board, board.get_custom_id(label))
        for label in (*rank_pillar_pairs(board)[0], "Submit")
        for _ in range(2)
    ]
    await click_concurrently(*taps)
    assert await bot.run_sql("SELECT is_solved FROM match_results") == [(1,)]


async def test_two_racers_at_the_exit_at_once_give_one_winner(bot, ann, bob):
    board = GAMES["maze"].generate_board("3x1/stairs", 1)
    public_message, views = await start_race(
        "maze", ann, bob, code=create_board_code("maze", "3x1/stairs", 1)
    )
    prefix = views[0].get_custom_id("Quit").removesuffix("quit")
    for action_text in list_maze_actions(board):
        await click_concurrently(
            *(
                (user, view, f"{prefix}play {action_text}")
                for user, view in zip((ann, bob), views, strict=True)
            )
        )
    await wait_until(lambda: "wins" in public_message.text)
    assert await bot.run_sql("SELECT final_rank FROM match_results ORDER BY final_rank") == [
        (1,),
        (2,),
    ]


async def test_two_partners_taking_one_pair_remove_it_once(bot, ann, bob):
    board = await ann.run_command("link", mode="coop")
    modals = [await each.click_button(board, "Enter pairs") for each in (ann, bob)]
    pair = find_link_pairs(board)[0]
    answers = await asyncio.gather(
        ann.submit_modal(modals[0], pair), bob.submit_modal(modals[1], pair)
    )
    assert sorted("is empty" in answer.text for answer in answers) == [False, True]
    assert len(read_link_tiles(board)[0]) == 60


async def test_interaction_delivered_twice_acts_once(bot, ann):
    await wait_for_response(
        await ann.send_interaction(2, {"id": "1", "name": "pillars", "type": 1}, delivery_count=2)
    )
    await ann.run_command("help")
    assert await bot.run_sql("SELECT count(*) FROM sessions") == [(1,)]


@pytest.mark.parametrize("status", [429, 502])
async def test_failed_response_is_retried(discord, bot, ann, status):
    board = await ann.run_command("pillars")

    async def fail_once(_):
        discord.before_request = None
        return build_response({"message": "no", "retry_after": 0.2}, status, Via="1.1 google")

    discord.before_request = fail_once
    assert "Picked: 2." in (await ann.click_button(board, "2")).alt_text


async def test_blocked_request_delays_nobody_else_in_the_race(discord, bot, ann, bob):
    public_message, (ann_view, bob_view) = await start_race("maze", ann, bob, size=3, floors=1)
    release = asyncio.Event()

    async def block_request(request):
        if request.method == "PATCH" or ann.last_interaction.token in request.path:
            await release.wait()

    discord.before_request = block_request
    blocked_click = await ann.send_click(ann_view, ann_view.get_custom_id("View"))
    assert "found the exit" in (await bob.walk_maze(bob_view)).text
    assert not blocked_click.response.done()
    release.set()
    await wait_until(lambda: "finished first" in public_message.text)


async def test_click_during_a_reconnection_is_answered_after_the_resume(discord, bot, ann):
    board = await ann.run_command("pillars")
    await discord.sockets[0].send_json({"op": 7, "d": None})
    await wait_until(lambda: discord.sockets[0].closed or discord.request_counts["resume"])
    assert "Picked: 7" in (await ann.click_button(board, "7")).alt_text
    assert (discord.request_counts["resume"], discord.request_counts["identify"]) == (1, 1)
    await start_race("maze", ann, players=1)


async def test_expired_token_is_tried_once_and_play_continues(discord, bot, ann):
    _, (view,) = await start_race("maze", ann, players=1, size=3, floors=1)

    async def reject_token(request):
        return (
            build_response({"code": 50027, "message": "Invalid Webhook Token"}, 401)
            if "/webhooks/" in request.path
            else None
        )

    discord.before_request, before = reject_token, discord.request_counts["PATCH", "webhooks"]
    assert "found the exit" in (await ann.walk_maze(view)).text
    await wait_until(lambda: "rejected an update" in bot.log)
    bot.child.terminate()  # A shutdown attempts every update that is still pending.
    await bot.child.wait()
    assert discord.request_counts["PATCH", "webhooks"] - before == 1
    assert "aW50" not in bot.log


async def test_click_on_a_deleted_message_gets_a_new_one(bot, ann):
    board = await ann.run_command("link")
    modal = await ann.click_button(board, "Enter pairs")
    board.is_deleted = True
    assert len(read_link_tiles(await ann.submit_modal(modal, find_link_pairs(board)[0]))[0]) == 60


async def test_clicks_that_are_too_old_are_not_played(bot, ann):
    board = await ann.run_command("pillars")
    late_click = await ann.send_click(board, board.get_custom_id("1"), age_seconds=3.5)
    assert (
        "very busy"
        in (
            await wait_for_response(
                await ann.send_click(board, board.get_custom_id("2"), age_seconds=2.2)
            )
        ).text
    )
    assert "Picked: 3." in (await ann.click_button(board, "3")).alt_text
    assert not late_click.response.done()


async def test_slow_commit_is_deferred_and_then_answered(bot, ann, bob):
    board = await ann.run_command("pillars")
    with closing(sqlite3.connect(bot.directory / "puzzlehall.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        press = await ann.send_click(board, board.get_custom_id("1"), age_seconds=1.7)
        command = await bob.send_interaction(
            2, {"id": "1", "name": "pillars", "type": 1}, age_seconds=1.7
        )
        await wait_until(lambda: press.is_deferred and command.is_deferred)
    assert "Picked: 1" in (await wait_for_response(press)).alt_text
    assert not (await wait_for_response(command)).is_private
    await wait_until(lambda: command.original.is_deleted)


async def test_locked_database_reports_the_move_as_unsaved_and_play_resumes(process, ann):
    await process.start()
    board = await ann.run_command("pillars")
    await ann.click_button(board, "1")
    with closing(sqlite3.connect(process.directory / "puzzlehall.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        refusals = await click_concurrently(
            (ann, board, board.get_custom_id("2")), (ann, board, board.get_custom_id("Submit"))
        )
    for refusal in refusals:
        assert "did not count" in refusal.text
        assert refusal.text.split("`")[1] in process.log
    assert "Picked: 1, 3." in (await ann.click_button(board, "3")).alt_text


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_full_disk_loses_nothing_and_play_resumes(process, ann):
    await process.start()
    board = await ann.run_command("pillars")
    await ann.click_button(board, "1")
    wal_size = (process.directory / "puzzlehall.db-wal").stat().st_size
    limits = resource.prlimit(process.child.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.child.pid, resource.RLIMIT_FSIZE, (wal_size, limits[1]))
    assert "did not count" in (await ann.click_button(board, "2")).text
    resource.prlimit(process.child.pid, resource.RLIMIT_FSIZE, limits)
    assert "Picked: 1, 3." in (await ann.click_button(board, "3")).alt_text


async def test_postgres_outage_loses_nothing_and_play_resumes(process, postgres_url, ann):
    process.environment["DATABASE_URL"] = postgres_url
    await process.start()
    board = await ann.run_command("pillars")
    await ann.click_button(board, "1")
    server, name = os.environ["TEST_POSTGRES_URL"], postgres_url.rsplit("/", 1)[1]
    await run_sql(server, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    await run_sql(
        server, f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"
    )
    for _ in range(2):
        assert "did not count" in (await ann.click_button(board, "2")).text
    await run_sql(server, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert "Picked: 1, 3." in (await ann.click_button(board, "3")).alt_text


async def test_corrupt_session_gives_an_error_id_and_affects_no_other(process, ann, bob):
    await process.start()
    damaged, healthy = await ann.run_command("link"), await bob.run_command("pillars")
    await process.kill()
    await process.run_sql(
        "UPDATE sessions SET serialized_board = 'x', deadline_at = 1 WHERE game = 'link'"
    )
    await process.start()
    assert (await ann.click_button(damaged, "Hint")).text.split("`")[1] in process.log
    assert "You win" in (await bob.answer_pillars(healthy)).text
    assert await process.run_sql("SELECT id FROM sessions WHERE deadline_at IS NOT NULL") == []


async def test_stalled_process_extends_a_timed_round(bot, ann):
    _, (view,) = await start_race("pillars", ann, mode="channel")
    closes = view.text.split("<t:")[1][:10]
    bot.child.send_signal(signal.SIGSTOP)
    await asyncio.sleep(11)  # The length of the stall.
    bot.child.send_signal(signal.SIGCONT)
    assert int((await ann.click_button(view, "1")).text.split("<t:")[1][:10]) >= int(closes) + 11


async def test_health_and_metrics_follow_the_gateway_and_the_presses(discord, process):
    port = process.environment["METRICS_PORT"] = str(find_free_port())

    async def fetch_path(path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/{path}") as response:
            return response.status, await response.text()

    await process.start()
    user = RemoteUser(discord, 1)
    await user.click_button(await user.run_command("pillars"), "Submit")
    assert await fetch_path("health") == (200, "ok")

    async def fetch_metrics():
        text = (await fetch_path("metrics"))[1]
        return text if "press_seconds_count 2" in text else None

    async def is_unhealthy():
        return (await fetch_path("health"))[0] == 503

    metrics = await wait_until(fetch_metrics)
    for line in (
        'presses_total{outcome="refused"} 1',
        "open_games 1",
        "gateway_connected 1",
        "press_seconds_count 2",
        "loop_lag",
    ):
        assert f"puzzlehall_{line}" in metrics
    await discord.__aexit__()
    assert await wait_until(is_unhealthy)


async def test_edit_that_applies_late_is_overwritten_with_the_newest_frame(discord, bot, ann):
    board, arrived, overtaken = await ann.run_command("pillars"), asyncio.Event(), asyncio.Event()

    async def delay_request(_):
        discord.before_request = None
        arrived.set()
        await overtaken.wait()

    discord.before_request = delay_request
    slow = await ann.send_click(board, board.get_custom_id("1"))
    await arrived.wait()
    await ann.click_button(board, "2")
    overtaken.set()
    await wait_for_response(slow)
    await wait_until(lambda: "Picked: 1, 2" in board.alt_text, 3)


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (400, 50083)])
async def test_lost_permission_or_archived_thread_loses_no_move(discord, bot, ann, status, code):
    board = await ann.run_command("pillars")

    async def refuse_once(_):
        discord.before_request = None
        return build_response({"code": code, "message": "no"}, status)

    discord.before_request = refuse_once
    await ann.send_click(board, board.get_custom_id("2"))
    await wait_until(lambda: str(code) in bot.log)
    assert "Picked: 2, 3." in (await ann.click_button(board, "3")).alt_text


async def test_presses_past_500_in_progress_are_told_busy(discord, process):
    await process.start()
    players = [RemoteUser(discord, number) for number in range(505)]
    await players[0].run_command("help")
    with closing(sqlite3.connect(process.directory / "puzzlehall.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        commands = [await player.send_command("pillars") for player in players]
        refusals = await asyncio.gather(*map(wait_for_response, commands[500:]))
    assert all("very busy" in refusal.text for refusal in refusals)
    assert not any(
        "very busy" in (each.original.text if each.original else "") for each in commands[:100]
    )
