"""Each message ends up showing the newest state, whatever happens to the requests for it."""

import asyncio
import time

import pytest

from tests.support.fake_discord_server import (
    build_rate_limit_response,
    build_response,
    reset_connection,
)
from tests.support.remote_user import RemoteUser, start_race, wait_for_response
from tests.support.solvers import MazeSolver, find_link_pairs, rank_pillar_pairs, read_link_tiles
from tests.support.waiting import wait_until


def fail_next_request(discord, create_response, *, method="POST", after_applying=False):
    """Replace the response to the next `method` request. Return a future for when it is sent."""
    hook_name = "after_request" if after_applying else "before_request"
    has_failed = asyncio.get_running_loop().create_future()

    async def fail_request(request, *_):
        if request.method != method:
            return None
        setattr(discord, hook_name, None)
        has_failed.set_result(time.monotonic())
        return create_response(request)

    setattr(discord, hook_name, fail_request)
    return has_failed


async def open_lobby(host, command, **options):
    public_message = await host.run_command(command, **options)
    opening = host.last_interaction
    return public_message, await wait_until(lambda: opening.followup)


async def test_starting_board_is_retried_after_connections_drop(discord, bot, ann):
    _, view = await open_lobby(ann, "pillars", mode="channel")
    await ann.click_button(view, "Start")
    ends_at = time.monotonic() + 4

    async def drop_connection(request):
        return reset_connection(request) if time.monotonic() < ends_at else None

    discord.before_request = drop_connection
    await wait_until(lambda: "Submit" in view.buttons, 10)


async def test_rate_limited_push_does_not_roll_back_a_later_move(discord, bot, ann):
    _, view = await open_lobby(ann, "maze", players=1)
    await fail_next_request(discord, lambda _: build_rate_limit_response(1), method="PATCH")
    await ann.click_button(view, "Refresh")
    await ann.click_button(view, MazeSolver().choose_label(view))
    shown_turns = []
    discord.on_message_changed = lambda _: shown_turns.append(view.get_custom_id("North")[-1])
    bot.child.terminate()  # A shutdown waits for any repetition of the rejected request.
    await bot.child.wait()
    assert {*shown_turns, view.get_custom_id("North")[-1]} == {"1"}


@pytest.mark.parametrize("delay_seconds", [0.5, 2])
async def test_slow_refresh_does_not_overwrite_the_starting_board(discord, bot, ann, delay_seconds):
    _, view = await open_lobby(ann, "maze", players=1)
    await asyncio.sleep(2.6)  # Late in the countdown.

    async def delay_callback(request):
        await asyncio.sleep(delay_seconds if "callback" in request.path else 0)

    discord.before_request = delay_callback
    await ann.click_button(view, "Refresh")
    await wait_until(lambda: "North" in view.buttons, 3)


async def test_quick_taps_with_reversed_latencies_end_on_the_result(discord, bot, ann):
    board, delays = await ann.run_command("pillars"), [0.6, 0.3, 0]

    async def delay_request(_):
        await asyncio.sleep(delays.pop(0) if delays else 0)

    discord.before_request, presses = delay_request, []
    for custom_id in map(board.get_custom_id, (*rank_pillar_pairs(board)[0], "Submit")):
        presses.append(await ann.send_click(board, custom_id))
        await asyncio.sleep(0.05)  # The interval between the taps.
    await asyncio.gather(*map(wait_for_response, presses))
    assert "You win" in board.text
    assert discord.request_counts["PATCH", "webhooks"] == 0, (
        "each press needs only its own response"
    )


async def test_move_whose_answer_never_arrives_is_pushed_with_an_older_token(discord, bot, ann):
    board = await ann.run_command("pillars")
    fail_next_request(discord, lambda _: build_response({"code": 10062, "message": "Unknown"}, 404))
    await ann.send_click(board, board.get_custom_id("4"))
    await wait_until(lambda: "Picked: 4" in board.alt_text, 3)


async def test_move_committed_just_before_a_kill_is_shown_after_the_restart(discord, bot, ann):
    board = await ann.run_command("pillars")
    await ann.click_button(board, "1")
    has_failed = fail_next_request(discord, lambda _: build_rate_limit_response(30))
    await ann.send_click(board, board.get_custom_id("2"))
    await has_failed
    await bot.kill()
    await bot.start()
    await wait_until(lambda: "Picked: 1, 2" in board.alt_text, 5)


async def test_late_press_of_the_previous_game_does_not_replace_the_next_one(bot, ann):
    board = await ann.run_command("pillars")
    submit = board.get_custom_id("Submit")
    await ann.click_button(await ann.answer_pillars(board), "Play again")
    await wait_for_response(await ann.send_click(board, submit))
    assert "Submit" in board.buttons


async def test_press_on_a_replaced_board_does_not_delete_its_replacement(discord, bot, ann, bob):
    old_board, is_released = await ann.run_command("link", mode="coop"), asyncio.Event()

    async def hold_deletion(request):
        if request.method == "DELETE":
            await is_released.wait()

    discord.before_request = hold_deletion
    new_board = await bob.run_command("link", pairs=find_link_pairs(old_board)[0])
    await wait_until(lambda: discord.request_counts["DELETE", "webhooks"])
    await ann.click_button(old_board, "Hint")
    is_released.set()
    await wait_until(lambda: old_board.is_deleted and "Try" in new_board.text, 3)
    assert (new_board.is_deleted, len(read_link_tiles(new_board)[0])) == (False, 60)


async def test_lobby_whose_response_is_lost_still_gets_a_private_view(discord, bot, ann):
    fail_next_request(discord, lambda _: build_response({}, 502), after_applying=True)
    public_message, view = await open_lobby(ann, "maze")
    await ann.click_button(view, "Start")
    await wait_until(lambda: "Get ready" in public_message.text, 3)
    assert len(discord.messages) == 2


async def test_press_replayed_after_a_quiet_spell_is_not_played(bot, ann):
    board = await ann.run_command("pillars")
    await bot.kill()
    await bot.start()
    await ann.send_click(board, board.get_custom_id("1"), age_seconds=15)
    assert "Picked: 2." in (await ann.click_button(board, "2")).alt_text


async def test_late_image_is_deferred_before_its_upload(discord, bot, ann):
    board = await ann.run_command("pillars")

    async def delay_upload(request):
        await asyncio.sleep(1.5 if request.content_type.startswith("multipart") else 0)

    discord.before_request = delay_upload
    press = await ann.send_click(board, board.get_custom_id("1"), age_seconds=1.75)
    assert "Picked: 1" in (await wait_for_response(press, 5)).alt_text
    assert press.is_deferred


async def test_starting_boards_are_sent_before_the_standings(discord, bot):
    host, *others = (RemoteUser(discord, number) for number in range(12))
    running_order = []

    def record_start(message):
        if "North" in message.buttons or "explored" in message.text or "▱" in message.text:
            running_order.append(message.is_private)

    discord.on_message_changed = record_start
    await start_race("maze", host, *others)
    await wait_until(lambda: len(running_order) > 12)
    assert running_order[:13] == [True] * 12 + [False]


async def test_standings_pause_after_a_rate_limit_and_then_catch_up(discord, bot, ann):
    public_message, (view,) = await start_race("maze", ann, players=1)
    await wait_until(lambda: "▱" in public_message.text)
    standings, solver = public_message.text, MazeSolver()
    limited_at = fail_next_request(discord, lambda _: build_rate_limit_response(1))
    for _ in range(6):
        await ann.click_button(view, solver.choose_label(view))
    await wait_until(lambda: public_message.text != standings)
    assert time.monotonic() - await limited_at > 10


async def test_view_change_whose_answer_fails_behind_another_answer_is_pushed(discord, bot, ann):
    _, (view,) = await start_race("maze", ann, players=1)
    move = await ann.send_click(view, view.get_custom_id(MazeSolver().choose_label(view)))

    async def delay_move_and_reject_other_presses(request):
        if move.token in request.path:
            await asyncio.sleep(0.5)
        elif "callback" in request.path:
            return build_response({"code": 10062, "message": "Unknown interaction"}, 404)
        return None

    discord.before_request = delay_move_and_reject_other_presses
    await wait_until(lambda: discord.request_counts["POST", "interactions"] > 1)
    await ann.send_click(view, view.get_custom_id("View"))
    await wait_until(lambda: view.alt_text, 5)
