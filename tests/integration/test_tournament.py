import re
from collections import Counter

import discord
import pytest

from tests.support.solvers import count_tiles

HOUR_SECONDS, DAY_SECONDS = 3600, 86_400


def read_total(view):
    found = re.search(r"overall: \*\*\d+\*\* of \d+, with (\d+) point", view.text)
    return int(found[1])


async def open_lobby(harness, *players, **options):
    lobby = await harness.cat.run_command("tournament", **options)
    return lobby, [await player.click_button(lobby, "Join") for player in players]


async def start_tournament(harness, *players, **options):
    lobby, views = await open_lobby(harness, *players, **options)
    await harness.cat.click_button(lobby, "Start")
    await harness.advance_time(3.1)
    return lobby, views


async def play_measured_round(player, view, effort):
    """Play, and return the percentage of the board that the player's own screen shows done."""
    is_maze, is_link = "View" in view.buttons, "Hint" in view.buttons
    await player.play_round(view, effort)
    if is_maze:
        return int(re.search(r"(\d+)% explored", view.text)[1])
    return (30 - count_tiles(view)) * 100 // 30 if is_link else effort * 4


async def test_twenty_players_end_with_the_totals_of_a_recount(harness):
    """Nobody finishes a board, so each round ranks by the progress that the screens showed."""
    players = [harness.add_user(f"player{n}") for n in range(20)]
    *_, quitter, idler, latecomer = players
    lobby, views = await open_lobby(harness, *players[:-1], rounds=3)
    views_by_player, expected = dict(zip(players, views, strict=False)), Counter()
    await harness.restart_bot(downtime_seconds=20)
    await harness.cat.click_button(lobby, "Start")
    for round_index, game_name in enumerate(("Pillars", "Link", "Maze")):
        assert "Get ready" in lobby.text
        await harness.restart_bot(downtime_seconds=20)
        await harness.advance_time(3.1)
        if round_index == 1:
            views_by_player[latecomer] = await latecomer.click_button(lobby, "Join")
            await quitter.quit_game(views_by_player.pop(quitter))
        assert all(f"{game_name} ·" in view.text for view in (lobby, *views_by_player.values()))
        keys = {}
        for index, (player, view) in enumerate(views_by_player.items()):
            if player is not idler:
                percent = await play_measured_round(player, view, 1 + (index + round_index) % 3)
                # In a sprint, the earlier of two equal scores ranks higher.
                keys[player] = (percent, -index if game_name == "Pillars" else 0)
                await harness.advance_time(0.01)
            if index == 9:
                await harness.restart_bot(downtime_seconds=20)
        for player, key in keys.items():
            expected[player] += sum(other <= key for other in keys.values()) + key[0] // 20
        await harness.advance_time(90 if game_name == "Pillars" else 180)
        if round_index == 1:
            views_by_player[quitter] = await quitter.click_button(lobby, "Join")
        await harness.restart_bot(downtime_seconds=20)
        await harness.advance_time(15)
    assert {player.id: read_total(view) for player, view in views_by_player.items()} == {
        player.id: expected[player] for player in players
    }
    champion, points = expected.most_common(1)[0]
    (lobby,) = harness.list_public_messages()
    assert re.search(
        rf"Champion: .*player{players.index(champion)}\b.* {points} points", lobby.text
    )
    assert lobby.alt_text.startswith("Place 1:")
    assert lobby.file.startswith(b"\x89PNG")


async def test_public_message_shows_the_top_ten_and_who_is_climbing(harness):
    players = [harness.add_user(f"player{n}") for n in range(12)]
    lobby, views = await start_tournament(harness, *players, games="link")
    for index, (player, view) in enumerate(zip(players, views, strict=True)):
        await player.play_round(view, 12 - index)
    await harness.advance_time(180)
    assert (
        len(re.findall(r"\*\*player\d+\*\* \d+ point", lobby.text)),
        "player11" in lobby.text,
    ) == (10, False)
    assert "overall: **12** of 12" in views[-1].text
    await harness.advance_time(19)
    assert "overall: **12** of 12" in views[-1].text
    await players[-1].clear_link(views[-1])
    await harness.advance_time(3)
    assert "Round 2 of 6" in lobby.text
    assert "📈 **player11** climbs 4 places" in lobby.text


async def test_host_and_moderator_control_it_and_players_do_not(harness, moderator):
    lobby, (view,) = await open_lobby(harness, harness.ann, games="link")
    assert "cat" not in lobby.text.split("Playing")[1].splitlines()[0]
    for label in ("Start", "End"):
        assert "Only the host" in (await harness.ann.click_button(lobby, label)).text
    await moderator.click_button(lobby, "Start")
    await harness.advance_time(3.1)
    await harness.cat.click_button(lobby, "Pause")
    await harness.ann.clear_link(view)
    await harness.advance_time(300)
    assert "Paused" in lobby.text
    assert "Paused" in view.text
    await moderator.click_button(lobby, "Resume")
    await harness.cat.click_button(lobby, "Next round")
    assert "Round 2 of 6" in view.text
    await harness.cat.click_button(await harness.cat.click_button(lobby, "End"), "End")
    assert "Champion: **ann**" in view.text
    assert "ended it here" in lobby.text


async def test_tournament_outlasts_every_token(harness):
    _, (view, _) = await start_tournament(harness, harness.ann, harness.bob, games="link")
    for _ in range(6):
        await harness.ann.play_round(view, 1)
        await harness.advance_time(198)
    (public_message,) = harness.list_public_messages()
    assert "Champion: **ann**" in view.text
    assert "Champion: **ann**" in public_message.text


async def test_scheduled_start_mentions_only_those_who_signed_up_despite_downtime(harness):
    lobby, _ = await open_lobby(harness, harness.ann, starts_in="1d 3h")
    starts_at = round(harness.env.now().timestamp()) + 27 * HOUR_SECONDS
    assert abs(int(re.search(r"<t:(\d+):F>", lobby.text)[1]) - starts_at) <= 1
    await harness.restart_bot(downtime_seconds=26.9 * HOUR_SECONDS)
    for player in (harness.bob, harness.cat):
        await player.click_button(lobby, "Join")
    await harness.cat.click_button(lobby, "Quit")
    assert "Playing (2):** ann, bob" in lobby.text
    assert len(harness.list_public_messages()) == 1
    await harness.advance_time(0.1 * HOUR_SECONDS + 2)
    await harness.restart_bot()
    _, call = harness.list_public_messages()
    (request,) = (
        request for request in harness.env.http_requests if request.path.endswith("/messages")
    )
    assert request.json["allowed_mentions"] == {
        "parse": [],
        "users": [str(harness.ann.id), str(harness.bob.id)],
    }
    await harness.ann.click_button(call, "Join")
    view = harness.ann.followup
    await harness.advance_time(60)
    assert "9" in view.buttons
    assert [message.id for message in harness.list_public_messages()] == [call.id]
    assert "Round 1 of 6" in call.text


async def test_start_that_falls_in_an_outage_happens_when_the_bot_is_back(harness):
    await open_lobby(harness, harness.ann, starts_in="2h")
    await harness.restart_bot(downtime_seconds=3 * HOUR_SECONDS)
    await harness.advance_time(1)
    assert "Time to play" in harness.list_public_messages()[-1].text


async def test_mention_is_retried_after_a_server_error(harness):
    await open_lobby(harness, harness.ann, starts_in="1m")
    harness.env.inject_error("POST", "/channels/*/messages", status=503)
    await harness.advance_time(70)
    assert ["Time to play" in message.text for message in harness.list_public_messages()] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("text", "expected"), [("8d", "7 days"), ("90", "no unit"), ("8pm", "like `90m`")]
)
async def test_bad_start_time_is_refused(harness, text, expected):
    assert expected in (await harness.ann.run_command("tournament", starts_in=text)).text


async def test_schedule_is_refused_where_the_bot_cannot_post_later(harness):
    harness.ann.payload_overrides["app_permissions"] = str(
        discord.Permissions(view_channel=True).value
    )
    assert "could not mention" in (await harness.ann.run_command("tournament", starts_in="1h")).text


async def test_stale_board_of_an_earlier_round_leads_to_the_current_one(harness):
    _, (ann, bob) = await start_tournament(harness, harness.ann, harness.bob)
    stale_id = bob.get_custom_id("1")
    await harness.ann.play_round(ann, 1)
    await harness.advance_time(109)
    await harness.restart_bot()
    assert "Hint" in (await harness.bob.click_custom_id(bob, stale_id)).buttons


async def test_fifty_players_stay_within_the_limits_of_messages_and_edits(harness):
    players = [harness.add_user(f"player{n}", nick="_*" * 15 + f"{n:02}") for n in range(50)]
    lobby, views = await start_tournament(harness, *players, games="link", rounds=2)
    assert "full (50 players)" in (await harness.ann.click_button(lobby, "Join")).text
    first_index = len(harness.env.http_requests)
    for _ in range(2):
        for player, view in zip(players, views, strict=True):
            await player.play_round(view, 1)
            await harness.advance_time(0.5)
        await harness.advance_time(174)
    assert all("Champion" in message.text for message in (lobby, *views))
    edit_counts = Counter(
        request.path
        for request in harness.env.http_requests[first_index:]
        if request.method == "PATCH"
    )
    (_, public_count), (_, private_count) = edit_counts.most_common(2)
    assert public_count <= 2 * (25 / 3 + 4)
    assert private_count <= 3


async def test_erased_player_leaves_no_name_in_later_rounds(harness):
    lobby, (ann, bob) = await start_tournament(
        harness, harness.ann, harness.bob, games="link", rounds=2
    )
    await harness.bob.clear_link(bob)
    await harness.ann.clear_link(ann)
    await harness.bob.erase_data()
    await harness.advance_time(19)
    await harness.ann.clear_link(ann)
    assert "bob" not in lobby.text + lobby.alt_text
    assert not harness.run_sql("SELECT * FROM seats WHERE user_id = ?", harness.bob.id)


async def test_sign_up_does_not_stand_in_for_a_players_own_link_game(harness):
    await open_lobby(harness, harness.ann, games="link", starts_in="2d")
    assert "Hint" in (await harness.ann.run_command("link")).buttons


@pytest.mark.parametrize("interval_seconds", [660, 1200])
async def test_scheduled_lobby_stays_one_message_whatever_is_pressed(harness, interval_seconds):
    lobby, (view,) = await open_lobby(harness, harness.ann, starts_in="2d")
    await harness.advance_time(interval_seconds)
    await harness.ann.click_button(view, "Quit")
    for index in range(3):
        await harness.advance_time(interval_seconds)
        await harness.add_user(f"player{index}").click_button(lobby, "Join")
    assert [message.id for message in harness.list_public_messages()] == [lobby.id]
    assert "Playing (3)" in lobby.text


async def test_end_after_the_token_has_expired_is_shown_in_the_channel(harness):
    lobby, _ = await open_lobby(harness, harness.ann, starts_in="2d")
    await harness.advance_time(1200)
    await harness.cat.click_button(lobby, "End")
    await harness.cat.click_button(harness.cat.followup, "End")
    assert "ended it here" in lobby.text


@pytest.fixture
async def paused_lobby(harness):
    lobby, (view,) = await start_tournament(harness, harness.ann, games="link", rounds=3)
    await harness.ann.clear_link(view)
    await harness.cat.click_button(lobby, "Pause")
    return lobby


async def test_pause_that_runs_out_calls_the_players_back(harness, paused_lobby):
    await harness.advance_time(HOUR_SECONDS - 59)
    call = harness.list_public_messages()[-1]
    assert f"<@{harness.ann.id}>" in call.text
    await harness.ann.click_button(call, "Join")
    view = harness.ann.followup
    await harness.advance_time(63)
    assert "Hint" in view.buttons


async def test_outdated_message_of_a_tournament_that_ended_unseen_shows_the_champion(
    harness, paused_lobby
):
    await harness.advance_time(2 * HOUR_SECONDS)
    assert "Champion: **ann**" in (await harness.cat.click_button(paused_lobby, "Resume")).text


async def test_minute_that_a_call_promises_cannot_be_skipped(harness, paused_lobby):
    await harness.advance_time(1200)
    skip_id = paused_lobby.get_custom_id("Resume").replace("resume", "skip")
    await harness.cat.click_button(paused_lobby, "Resume")
    assert "Next round" not in paused_lobby.buttons
    assert "Round 1 of 3" in (await harness.cat.click_custom_id(paused_lobby, skip_id)).text


async def test_players_who_joined_in_the_break_go_on_when_the_last_mover_quits(
    harness, paused_lobby
):
    view = await harness.bob.click_button(paused_lobby, "Join")
    await harness.ann.quit_game(paused_lobby)
    await harness.cat.click_button(paused_lobby, "Resume")
    await harness.advance_time(19)
    assert "Hint" in view.buttons


async def test_play_again_does_not_enter_a_host_who_did_not_play(harness):
    lobby, (view,) = await start_tournament(harness, harness.ann, games="link", rounds=1)
    await harness.ann.clear_link(view)
    new_lobby = await harness.cat.click_button(lobby, "Play again")
    assert (new_lobby.is_private, "Playing" in new_lobby.text, "Champion" in lobby.text) == (
        False,
        False,
        True,
    )


async def test_tournament_that_nobody_joined_says_so(harness):
    lobby, _ = await open_lobby(harness, starts_in="1m")
    await harness.advance_time(125)
    assert "nobody joined" in lobby.text
