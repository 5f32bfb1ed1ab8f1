"""What groups see when people quit, rejoin and play again."""

import pytest

from tests.support.board_codes import create_board_code
from tests.support.solvers import count_tiles, find_link_pairs

TINY_MAZE = {"size": 3, "floors": 1}


async def finish_round(*players_and_views):
    for player, view in players_and_views:
        await player.walk_maze(view)


async def test_last_one_left_in_a_duel_is_named_and_rated_the_winner(harness):
    public_message, (ann, bob) = await harness.start_race("maze", harness.ann, harness.bob)
    for player, view in ((harness.ann, ann), (harness.bob, bob)):
        await player.walk_maze(view, 1)
    await harness.ann.quit_game(ann)
    await harness.bob.quit_game(bob)
    assert "**bob** wins, as the last one left" in public_message.text
    assert "**bob** (quit) · rating 1579" in public_message.text


async def test_quit_in_a_break_is_shown_and_rejoining_keeps_the_points(harness):
    public_message, (ann, bob) = await harness.start_race(
        "maze", harness.ann, harness.bob, rounds=2, **TINY_MAZE
    )
    await finish_round((harness.ann, ann), (harness.bob, bob))
    assert "Only the host" in (await harness.bob.click_button(public_message, "Next round")).text
    join_id = public_message.get_custom_id("Join")
    await harness.ann.quit_game(public_message)
    assert "(quit)" in public_message.text
    assert "You left this series" in ann.text
    await harness.advance_time(19)
    ann = await harness.ann.click_button(public_message, "Join")
    await finish_round((harness.ann, ann), (harness.bob, bob))
    assert "Champion: **ann**, with 14 points" in bob.text
    assert "series is over" in (await harness.cat.click_custom_id(public_message, join_id)).text


async def test_newcomer_who_joins_in_a_break_does_not_cut_it_short(harness):
    public_message, (ann,) = await harness.start_race("maze", harness.ann, rounds=2, **TINY_MAZE)
    await harness.ann.walk_maze(ann)
    cat = await harness.cat.click_button(public_message, "Join")
    assert "in from the next round" in cat.text
    await harness.advance_time(14)
    assert "Round 1 of 2" in ann.text
    await harness.advance_time(5)
    assert "North" in cat.buttons


async def test_series_that_stops_early_gives_the_reason_and_a_champion(harness):
    _, (ann, bob) = await harness.start_race(
        "maze", harness.ann, harness.bob, rounds=3, **TINY_MAZE
    )
    await finish_round((harness.ann, ann), (harness.bob, bob))
    await harness.advance_time(19)
    await harness.ann.walk_maze(ann)
    await harness.advance_time(64)
    await harness.ann.quit_game(ann)
    assert "nobody who played this round is still in it" in bob.text
    assert "Champion: **bob**, with 6 points" in harness.list_public_messages()[-1].text


async def test_play_again_lists_and_waits_for_only_those_who_join(harness):
    public_message, (ann, bob) = await harness.start_race(
        "maze", harness.ann, harness.bob, **TINY_MAZE
    )
    await finish_round((harness.ann, ann), (harness.bob, bob))
    result = ann.text
    bob = await harness.bob.click_button(public_message, "Play again")
    lobby = harness.list_public_messages()[-1]
    assert "**Playing (1):** bob\n" in lobby.text
    await harness.bob.click_button(bob, "Start")
    await harness.advance_time(4)
    await harness.bob.walk_maze(bob)
    assert ("Play again" in lobby.buttons, ann.text) == (True, result)


async def test_play_again_on_an_old_result_joins_the_new_lobby(harness):
    _, (ann, bob) = await harness.start_race("maze", harness.ann, harness.bob, **TINY_MAZE)
    await finish_round((harness.ann, ann), (harness.bob, bob))
    for player, view in ((harness.bob, bob), (harness.ann, ann)):
        await player.click_button(view, "Play again")
    assert "**Playing (2):** bob, ann" in harness.list_public_messages()[-1].text
    assert "You're in" in ann.text


async def test_start_before_join_joins(harness):
    public_message = await harness.ann.run_command("maze")
    assert "You're in" in (await harness.bob.click_button(public_message, "Start")).text
    assert "**Playing (2):**" in public_message.text


async def test_second_right_answer_in_a_round_is_not_told_that_it_won(harness):
    _, (ann, bob) = await harness.start_race("pillars", harness.ann, harness.bob, mode="channel")
    await harness.ann.answer_pillars(ann)
    await harness.bob.answer_pillars(bob)
    assert ("You win!" in ann.text, "You win!" in bob.text) == (True, False)
    assert "Right, but not first" in bob.text


async def test_trailing_racer_is_told_of_the_closing_timer_and_of_its_end(harness):
    public_message, (ann, bob) = await harness.start_race(
        "maze", harness.ann, harness.bob, **TINY_MAZE
    )
    await harness.ann.walk_maze(ann)
    assert "**ann** finished first! Ends <t:" in bob.text
    await harness.advance_time(64)
    assert all("Time is up" in message.text for message in (public_message, bob))


@pytest.mark.parametrize(("command", "options"), [("pillars", {}), ("daily", {"game": "link"})])
async def test_quit_asks_first_when_something_would_be_lost(harness, command, options):
    board = await harness.ann.run_command(command, **options)
    question = await harness.ann.click_button(board, "Quit")
    assert (question.is_private, list(question.buttons)) == (True, ["Quit", "Cancel"])
    await harness.ann.click_button(question, "Cancel")
    assert harness.run_sql("SELECT * FROM match_results") == []
    await harness.ann.click_button(await harness.ann.click_button(board, "Quit"), "Quit")
    assert "You quit" in board.text


async def test_quit_does_not_ask_when_nothing_would_be_lost(harness):
    assert (
        "You quit"
        in (await harness.ann.click_button(await harness.ann.run_command("link"), "Quit")).text
    )


async def test_confirmed_quit_shows_the_result_anew_if_the_boards_token_has_expired(harness):
    board = await harness.ann.run_command("pillars")
    await harness.advance_time(16 * 60)
    assert (
        "You quit"
        in (
            await harness.ann.click_button(await harness.ann.click_button(board, "Quit"), "Quit")
        ).text
    )


async def test_every_way_into_a_daily_says_that_it_is_one_timed_try(harness):
    result = await harness.ann.answer_pillars(
        await harness.ann.run_command("daily", game="pillars")
    )
    await harness.ann.click_button(result, "Share")
    shared = harness.list_public_messages()[-1]
    texts = [result.text, (await harness.bob.click_button(shared, "Play the dailies")).text]
    texts.append(harness.get_registered_commands()["daily"]["description"])
    assert all("one timed try" in text for text in texts)


async def test_coop_partner_who_quit_is_credited_on_the_board_and_the_leaderboard(harness):
    board = await harness.ann.run_command("link", mode="coop", size="small")
    await harness.bob.type_pairs(board, " ".join(find_link_pairs(board, 3)))
    await harness.bob.quit_game(board)
    await harness.ann.clear_link(board)
    assert "**bob** 3 pairs" in board.text
    assert "bob **" in (await harness.ann.run_command("leaderboard", game="link")).text


async def test_partners_typed_pairs_go_to_the_board_that_play_again_dealt(harness):
    board = await harness.ann.run_command("link", mode="coop", size="small")
    await harness.bob.type_pairs(board, find_link_pairs(board)[0])
    await harness.ann.clear_link(board)
    refusal = await harness.bob.run_command("link", pairs="A1 B1")
    assert (
        refusal.is_private,
        "just ended" in refusal.text,
        len(harness.list_public_messages()),
    ) == (True, True, 1)
    await harness.ann.click_button(board, "Play again")
    assert count_tiles(await harness.bob.run_command("link", pairs=find_link_pairs(board)[0])) == 28


async def test_typed_pairs_go_to_the_board_that_keep_playing_showed(harness):
    await harness.ann.run_command("link")
    coop = await harness.ann.run_command("link", mode="coop", size="small")
    solo = await harness.ann.click_button(
        await harness.ann.run_command("link", size="large"), "Keep playing"
    )
    assert "go to: Link · Classic" in (await harness.ann.run_command("link", pairs="A1 A1")).text
    assert count_tiles(await harness.ann.run_command("link", pairs=find_link_pairs(solo)[0])) == 60
    assert count_tiles(coop) == 30


async def test_typed_pairs_go_to_a_versus_board_once_it_appears(harness):
    await harness.ann.run_command("link", mode="versus", size="small")
    view = harness.ann.followup
    assert "has not started" in (await harness.ann.run_command("link", pairs="A1 B1")).text
    await harness.ann.click_button(view, "Start")
    await harness.ann.run_command("link", size="large")
    await harness.advance_time(4)
    assert count_tiles(await harness.ann.run_command("link", pairs=find_link_pairs(view)[0])) == 28


async def test_undo_after_shuffle_takes_back_only_the_shuffle(harness):
    board = await harness.ann.run_command("link")
    await harness.ann.type_pairs(board, find_link_pairs(board)[0])
    before_shuffle = board.alt_text
    await harness.ann.click_button(board, "Shuffle")
    await harness.ann.click_button(board, "Undo")
    assert (board.alt_text, "shuffle was taken back" in board.text) == (before_shuffle, True)


async def test_code_keeps_its_tile_set(harness):
    board = await harness.ann.run_command("link", size="small", tiles="treasures")
    dealt = board.alt_text
    await harness.ann.quit_game(board)
    assert (await harness.bob.run_command("link", code=board.board_code)).alt_text == dealt


async def test_gravity_code_in_coop_blames_the_code(harness):
    refusal = await harness.ann.run_command(
        "link", mode="coop", code=create_board_code("link", "small/up", 1)
    )
    assert ("code's board has gravity" in refusal.text, "`gravity`" in refusal.text) == (
        True,
        False,
    )


async def test_next_trail_numbers_racers_as_the_reveal_does(harness):
    public_message, (ann, bob) = await harness.start_race(
        "maze", harness.ann, harness.bob, **TINY_MAZE
    )
    await finish_round((harness.ann, ann), (harness.bob, bob))
    assert "🟡 1 ann · 🔵 2 bob" in public_message.text
    page = await harness.cat.click_button(public_message, "Floors and trails")
    assert "🔵 2 bob" in (await harness.cat.click_button(page, "Next trail")).text
