"""Neither an outage nor the host's wall clock costs a game or earns a record."""

import asyncio

import pytest

from tests.support import instrumented_bot
from tests.support.fake_discord_server import build_response
from tests.support.instrumented_bot import step_wall_clock
from tests.support.remote_user import start_race
from tests.support.waiting import wait_until

ROUND_SECONDS = 8
DAY_SECONDS = 86_400


@pytest.fixture
def process(process):
    process.entry_point = instrumented_bot.ENTRY_POINT
    process.environment["ROUND_SECONDS"] = str(ROUND_SECONDS)
    return process


@pytest.mark.parametrize("played_seconds", [0, ROUND_SECONDS - 1])
async def test_round_survives_silence_across_its_deadline(discord, bot, ann, played_seconds):
    _, (view,) = await start_race("pillars", ann, mode="channel")
    await asyncio.sleep(played_seconds)
    deadline_text = view.text
    discord.is_responsive.clear()
    await asyncio.sleep(ROUND_SECONDS - played_seconds + 4)
    assert await bot.run_sql("SELECT * FROM match_results") == []
    discord.is_responsive.set()
    await wait_until(lambda: view.text != deadline_text, 5)
    assert "You win" in (await ann.answer_pillars(view)).text


async def test_round_survives_a_rest_outage_while_the_gateway_works(discord, bot, ann):
    _, (view,) = await start_race("pillars", ann, mode="channel")

    async def fail_request(_):
        return build_response({}, 503)

    discord.before_request = fail_request
    await asyncio.sleep(ROUND_SECONDS + 3)
    await ann.send_click(view, view.get_custom_id("Quit").replace("quit", "refresh"))
    await asyncio.sleep(2.5)  # The press must not run the clock either.
    assert await bot.run_sql("SELECT * FROM match_results") == []
    discord.before_request = None
    assert "You win" in (await ann.answer_pillars(view)).text


async def test_timeout_is_a_loss_only_for_players_who_had_the_board(discord, bot, ann, bob):
    public_message = await ann.run_command("pillars", mode="channel")
    view = await wait_until(lambda: ann.last_interaction.followup)
    await bob.click_button(public_message, "Join")

    async def fail_bobs_requests(request):
        return build_response({}, 503) if bob.last_interaction.token in request.path else None

    discord.before_request = fail_bobs_requests
    await ann.click_button(view, "Start")
    await wait_until(lambda: "Time is up" in public_message.text)
    assert await bot.run_sql("SELECT user_id, is_solved FROM match_results") == [(ann.id, 0)]


async def test_backward_step_of_the_wall_clock_shortens_no_time_and_stops_no_race(bot, ann):
    board = await ann.run_command("link", size="small")
    await asyncio.sleep(2)
    step_wall_clock(bot, -30)
    await ann.clear_link(board)
    ((duration_ms,),) = await bot.run_sql("SELECT duration_ms FROM match_results")
    assert 2000 <= duration_ms < 10_000
    await asyncio.wait_for(start_race("maze", ann, players=1), 6)


@pytest.mark.parametrize("restarts", [False, True])
async def test_wall_clock_far_ahead_purges_nothing_and_opens_no_second_daily(bot, ann, restarts):
    await ann.answer_pillars(await ann.run_command("daily", game="pillars"))
    step_wall_clock(bot, 40 * DAY_SECONDS)
    if restarts:
        await bot.kill()
        await bot.start()
    assert "Submit" not in (await ann.run_command("daily", game="pillars")).buttons
    step_wall_clock(bot, 0)
    assert "Submit" not in (await ann.run_command("daily", game="pillars")).buttons
    assert await bot.run_sql("SELECT count(*) FROM sessions") == [(1,)]


async def test_game_stored_by_a_clock_that_was_ahead_is_not_frozen(bot, ann):
    await ann.run_command("maze", players=1)
    view = await wait_until(lambda: ann.last_interaction.followup)
    await wait_until(lambda: bot.run_sql("SELECT 1 FROM message_handles WHERE message_key = 0"))
    await bot.kill()
    await bot.run_sql("UPDATE match_events SET match_time_ms = match_time_ms + 3600000")
    await bot.run_sql("UPDATE sessions SET deadline_at = deadline_at + 3600000")
    await bot.start()
    await wait_until(lambda: "North" in view.buttons, 8)
