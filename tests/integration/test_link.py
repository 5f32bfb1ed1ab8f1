from io import BytesIO

import pytest
from PIL import Image

from engine.games.link.grid import GRAVITIES
from engine.registry import GAMES
from tests.support.board_codes import create_board_code
from tests.support.solvers import count_tiles, find_link_pairs, format_cell, read_link_tiles


async def test_classic_board_is_cleared_across_a_restart_and_ranked(harness):
    board = await harness.ann.run_command("link")
    tiles, columns, rows = read_link_tiles(board)
    assert (len(tiles), columns, rows, (4, 5) in tiles) == (62, 7, 9, False)
    assert len(board.file) <= 40_000
    await harness.advance_time(20)
    await harness.ann.type_pairs(board, find_link_pairs(board)[0])
    await harness.restart_bot(downtime_seconds=3600)
    await harness.ann.clear_link(board)
    assert "**Board cleared** in **60:20" in board.text
    assert "personal best" in board.text
    assert (
        "ann **60:20"
        in (await harness.ann.run_command("leaderboard", game="link", board="time")).text
    )
    assert (
        "🥇 ann" in (await harness.ann.run_command("leaderboard", game="link", board="points")).text
    )


async def test_pairs_by_command_post_the_path_and_delete_the_older_message(harness):
    first = await harness.ann.run_command("link", size="small", tiles="treasures")
    one, two = find_link_pairs(first, 2)
    await harness.restart_bot()
    board = await harness.ann.run_command("link", pairs=f"{one.lower().replace(' ', '')},{two}")
    assert count_tiles(board) == 26
    assert one.replace(" ", "–") in board.text
    assert [message.id for message in harness.list_public_messages()] == [board.id]
    shown_again = await harness.ann.run_command("link")
    assert count_tiles(shown_again) == 26
    assert [message.id for message in harness.list_public_messages()] == [shown_again.id]


async def test_each_refusal_is_private_names_its_cause_and_changes_nothing(harness):
    board = await harness.ann.run_command("link")
    tiles = read_link_tiles(board)[0]
    other = format_cell(next(cell for cell in tiles if tiles[cell] != tiles[1, 1]))
    for typed, cause in {
        f"A1 {other}": "different tiles",
        "A1 D5": "D5 is empty",
        "A1 A1": "same cell",
        "A1 H1": "H1 is off the board",
        "A0 A1": "A0 is off the board",
        find_link_pairs(board, has_path=False)[0]: "No line within two turns",
        "3,4 5,6": "which is the column",
        "A1 B2 C3": "C3 has no partner",
        "A1 " * 300: "600 characters",
    }.items():
        refusal = await harness.ann.run_command("link", pairs=typed)
        assert refusal.is_private
        assert cause in refusal.text
    assert count_tiles(await harness.ann.run_command("link")) == 62


async def test_first_illegal_pair_stops_the_rest(harness):
    board = await harness.ann.run_command("link")
    one, two = find_link_pairs(board, 2)
    await harness.ann.type_pairs(board, f"{one}\nA1 Z9\n{two}")
    assert count_tiles(board) == 60
    assert "Stopped at A1–Z9. Z9 is off the board" in board.text


async def test_modal_shows_the_board_as_text(harness):
    form = await harness.ann.click_button(
        await harness.ann.run_command("link", size="large"), "Enter pairs"
    )
    assert len(form.modal["components"][0]["content"].splitlines()) == 11


async def test_pairs_with_no_game_offer_a_deal(harness):
    offer = await harness.ann.run_command("link", pairs="A1 B1")
    assert offer.is_private
    assert count_tiles(await harness.ann.click_button(offer, "Play Link")) == 62


async def test_new_deal_asks_before_replacing(harness):
    old = await harness.ann.run_command("link")
    question = await harness.ann.run_command("link", size="small")
    kept = await harness.ann.click_button(question, "Keep playing")
    assert question.is_private
    assert (count_tiles(kept), old.exists) == (62, False)
    for _ in range(2):
        board = await harness.ann.click_button(question, "Deal a new board")
    assert count_tiles(board) == 30
    assert [message.id for message in harness.list_public_messages()] == [board.id]
    assert harness.run_sql("SELECT count(*) FROM sessions WHERE ended_at IS NULL") == [(1,)]


async def test_aids_can_be_repeated_and_cost_the_best_time(harness):
    board = await harness.ann.run_command("link", size="small")
    dealt = board.alt_text
    for _ in range(5):
        await harness.ann.click_button(board, "Hint")
    await harness.ann.type_pairs(board, " ".join(board.text.split("Try ")[1].split("**")[1:4:2]))
    assert count_tiles(board) == 28
    undo = board.get_custom_id("Undo")
    for _ in range(2):
        await harness.ann.click_custom_id(board, undo)
    assert board.alt_text == dealt
    await harness.ann.click_button(board, "Shuffle")
    assert board.alt_text != dealt
    await harness.ann.clear_link(board)
    assert "includes 0:45 for help" in board.text
    assert [
        ladder for (ladder,) in harness.run_sql("SELECT DISTINCT ladder_key FROM score_events")
    ] == ["link:points"]


@pytest.mark.parametrize("gravity", GRAVITIES[1:])
async def test_each_gravity_plays_to_the_end_and_a_fall_stops_a_message(harness, gravity):
    board = await harness.ann.run_command(
        "link", code=create_board_code("link", f"classic/{gravity}", 1)
    )
    await harness.ann.type_pairs(board, " ".join(find_link_pairs(board, 20)))
    assert "Tiles fell, so the rest was not played" in board.text
    await harness.restart_bot()
    assert "Board cleared" in (await harness.ann.clear_link(board)).text


async def test_jammed_board_reshuffles_itself_and_says_so(harness):
    for seed in range(200):
        board = await harness.add_user(f"p{seed}").run_command(
            "link", code=create_board_code("link", "small/none", seed)
        )
        if len(pairs := find_link_pairs(board, 15)) < 15:
            break
    player = harness.add_user("jammer")
    board = await player.run_command("link", code=create_board_code("link", "small/none", seed))
    await player.type_pairs(board, " ".join([*pairs, "A1 A2"]))
    assert "reshuffled" in board.text
    assert "the rest was not played" in board.text
    assert find_link_pairs(board)


async def test_coop_credits_each_finder_and_outlives_its_host(harness):
    board = await harness.ann.run_command("link", mode="coop", size="small")
    await harness.ann.type_pairs(board, find_link_pairs(board)[0])
    board = await harness.bob.run_command("link", pairs=" ".join(find_link_pairs(board, 2)))
    assert "**bob** 2 pairs" in board.text
    assert "**ann** 1 pair " in board.text
    await harness.restart_bot()
    await harness.cat.type_pairs(board, find_link_pairs(board)[0])
    await harness.ann.quit_game(board)
    await harness.bob.clear_link(board)
    assert "Board cleared" in board.text
    points = (await harness.bob.run_command("leaderboard", game="link")).text
    assert points.index("bob") < points.index("cat")
    assert "no gravity" in (await harness.ann.run_command("link", mode="coop", gravity="up")).text


async def test_pairs_meant_for_the_board_before_a_partners_shuffle_are_not_played(harness):
    board = await harness.ann.run_command("link", mode="coop")
    pair, form = find_link_pairs(board)[0], await harness.bob.click_button(board, "Enter pairs")
    await harness.ann.click_button(board, "Shuffle")
    assert "moved while you were typing" in (await harness.bob.submit_modal(form, pair)).text
    assert "just shuffled" in (await harness.cat.run_command("link", pairs=pair)).text
    assert count_tiles(board) == 62


async def test_versus_gives_each_the_same_private_deal_and_rates_the_result(harness):
    public_message, (ann, bob) = await harness.start_race(
        "link", harness.ann, harness.bob, mode="versus", size="small"
    )
    assert ann.alt_text == bob.alt_text
    bob = await harness.bob.run_command("link", pairs=find_link_pairs(bob)[0])
    assert bob.is_private
    await harness.advance_time(4)
    assert "6%" in public_message.text
    assert not public_message.alt_text
    await harness.bob.click_button(bob, "Hint")
    assert (
        "Wait 5 more seconds" in (await harness.bob.type_pairs(bob, find_link_pairs(bob)[0])).text
    )
    await harness.restart_bot()
    await harness.ann.clear_link(ann)
    assert "**ann** finished first" in public_message.text
    assert "Code" not in ann.text
    await harness.advance_time(121)
    assert "**ann** wins" in bob.text
    assert "rating 1579 (+79)" in public_message.text
    assert "rating 1421 (-79)" in public_message.text


@pytest.mark.parametrize("variant", GAMES["link"].variants[::6])
async def test_each_size_stays_legible_on_a_phone(harness, variant):
    board = await harness.ann.run_command("link", size=variant.split("/")[0])
    assert Image.open(BytesIO(board.file)).width <= 660


async def test_typed_pairs_never_go_to_a_game_that_their_player_did_not_mean(harness):
    coop = await harness.cat.run_command("link", mode="coop")
    _, (ann, bob) = await harness.start_race(
        "link", harness.ann, harness.bob, mode="versus", size="small"
    )
    await harness.bob.type_pairs(bob, find_link_pairs(bob)[0])
    await harness.ann.clear_link(ann)
    await harness.advance_time(121)
    assert (
        "**ann** wins"
        in (await harness.bob.run_command("link", pairs=find_link_pairs(coop)[0])).text
    )
    solo = await harness.bob.run_command("link")
    await harness.ann.click_button(ann, "Play again")
    assert count_tiles(await harness.bob.run_command("link", pairs=find_link_pairs(solo)[0])) == 60
    assert count_tiles(coop) == 62
