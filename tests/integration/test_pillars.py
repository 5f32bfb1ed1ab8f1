from io import BytesIO

import pytest
from PIL import Image

from engine.registry import GAMES
from tests.support.board_codes import create_board_code
from tests.support.oracles import calculate_pillar_areas
from tests.support.solvers import rank_pillar_pairs, read_pillar_heights


def list_picked_labels(board):
    return [label for label, button in board.buttons.items() if button["style"] == 3]


async def test_submit_of_the_best_pair_fills_the_water_and_reaches_the_leaderboard(harness):
    board = await harness.ann.run_command("pillars")
    assert list(board.buttons) == [*"123456789", "Submit", "Quit"]
    assert not board.is_private
    before = board.file
    await harness.ann.answer_pillars(board)
    assert "You win!" in board.text
    assert "Water between" in board.alt_text
    assert board.file != before
    assert "🥇 ann **1**" in (await harness.bob.run_command("leaderboard", game="pillars")).text


async def test_submit_of_a_worse_pair_shows_both_areas(harness):
    board = await harness.ann.run_command("pillars")
    heights = read_pillar_heights(board)
    areas = calculate_pillar_areas(heights).values()
    await harness.ann.answer_pillars(board, is_correct=False)
    assert "You lose." in board.text
    assert f"hold **{min(areas)}**" in board.text
    assert f"The best is **{max(areas)}**" in board.text
    assert "Nobody" in (await harness.ann.run_command("leaderboard")).text


@pytest.mark.parametrize(("picks", "advice"), [(0, "Pick two"), (1, "one more")])
async def test_submit_with_fewer_than_two_picks_changes_nothing(harness, picks, advice):
    board = await harness.ann.run_command("pillars")
    best = rank_pillar_pairs(board)[0]
    for label in best[:picks]:
        await harness.ann.click_button(board, label)
    refusal = await harness.ann.click_button(board, "Submit")
    assert refusal.is_private
    assert advice in refusal.text
    assert list_picked_labels(board) == list(best[:picks])
    for label in (*best[picks:], "Submit"):
        await harness.ann.click_button(board, label)
    assert "You win!" in board.text


async def test_third_pick_replaces_the_older_and_a_second_press_drops(harness):
    board = await harness.ann.run_command("pillars")
    for label in "729":
        await harness.ann.click_button(board, label)
    assert list_picked_labels(board) == ["2", "9"]
    assert "Picked: 2, 9" in board.alt_text
    await harness.ann.click_button(board, "9")
    assert list_picked_labels(board) == ["2"]


@pytest.mark.parametrize("pair_index", [0, 1])
async def test_either_pair_of_a_tie_wins(harness, pair_index):
    def is_tied(seed):
        areas = sorted(
            calculate_pillar_areas(GAMES["pillars"].generate_board("normal", seed).heights).values()
        )
        return areas[-1] == areas[-2]

    board = await harness.ann.run_command(
        "pillars", code=create_board_code("pillars", "normal", next(filter(is_tied, range(999))))
    )
    for label in (*rank_pillar_pairs(board)[pair_index], "Submit"):
        await harness.ann.click_button(board, label)
    assert "You win!" in board.text


async def test_quick_taps_all_count_and_double_presses_act_once(harness):
    board = await harness.ann.run_command("pillars")
    taps = [board.get_custom_id(label) for label in (*rank_pillar_pairs(board)[0], "Submit")]
    for tap in taps:
        for _ in range(2):
            assert (await harness.ann.click_custom_id(board, tap)).id == board.id
    assert "You win!" in board.text
    assert harness.run_sql("SELECT count(*) FROM match_results") == [(1,)]


async def test_picks_survive_a_restart(harness):
    board = await harness.ann.run_command("pillars", difficulty="hard")
    first, second = rank_pillar_pairs(board)[0]
    await harness.ann.click_button(board, first)
    await harness.restart_bot()
    await harness.ann.click_button(board, second)
    await harness.ann.click_button(board, "Submit")
    assert "You win!" in board.text


async def test_all_pairs_lists_the_36_areas_privately(harness):
    board = await harness.ann.answer_pillars(await harness.ann.run_command("pillars"))
    table = await harness.bob.click_button(board, "Show all pairs")
    assert table.is_private
    assert table.alt_text.count(":") == 36


async def test_streak_grows_with_play_again_and_an_expired_round_resets_it(harness):
    board = await harness.ann.answer_pillars(await harness.ann.run_command("pillars"))
    again = board.get_custom_id("Play again")
    await harness.ann.click_custom_id(board, again)
    dealt = board.alt_text
    await harness.ann.click_custom_id(board, again)
    assert board.alt_text == dealt
    await harness.ann.answer_pillars(board)
    assert "2 wins in a row" in board.text
    await harness.ann.click_button(board, "Play again")
    await harness.advance_time(31 * 60)
    assert "Best streak · Normal: 2 (now 0)" in (await harness.ann.run_command("stats")).text


async def test_code_deals_the_board_again_unranked(harness):
    board = await harness.ann.run_command("pillars", difficulty="easy")
    alt_text = board.alt_text
    assert "Code" not in board.text
    await harness.ann.answer_pillars(board)
    again = await harness.bob.run_command(
        "pillars", code=f" {board.board_code.lower().replace('-', ' ')} "
    )
    assert again.alt_text == alt_text
    assert "Unranked" in (await harness.bob.answer_pillars(again)).text
    assert "No ranked games" in (await harness.bob.run_command("stats")).text
    assert "mistake" in (await harness.bob.run_command("pillars", code=board.board_code[:-1])).text
    assert "`/pillars`" in (await harness.bob.run_command("maze", code=board.board_code)).text
    assert (
        "leave out `difficulty`"
        in (await harness.bob.run_command("pillars", code=board.board_code, difficulty="hard")).text
    )


async def test_channel_round_hides_answers_until_the_end_and_ranks_by_time(harness):
    dev = harness.add_user("dev")
    players = (harness.ann, harness.bob, harness.cat, dev)
    public_message, (ann, bob, cat, _) = await harness.start_race(
        "pillars", *players, mode="channel"
    )
    assert ann.is_private
    assert ann.alt_text == bob.alt_text
    await harness.cat.answer_pillars(cat, is_correct=False)
    await harness.advance_time(2)
    await harness.bob.answer_pillars(bob)
    await harness.restart_bot(downtime_seconds=600)
    await harness.advance_time(2)
    await harness.ann.answer_pillars(ann)
    for message in (public_message, ann, cat):
        assert not {"win", "lose", "🥇", "Code"} & set(
            message.text.replace("*", " ").replace(".", " ").split()
        )
    await harness.advance_time(45)
    assert "**bob** wins" in public_message.text
    rows = [line for line in public_message.text.splitlines() if "**" in line][1:5]
    assert [row.split("**")[1] for row in rows] == ["bob", "ann", "cat", "dev"]
    assert "no answer" in rows[3]
    assert "You lose" in cat.text
    assert Image.open(BytesIO(public_message.file)).n_frames > 3
    assert len(public_message.file) < 150_000


async def test_undelivered_board_does_not_reset_the_streak(harness):
    await harness.ann.answer_pillars(await harness.ann.run_command("pillars"))
    harness.env.inject_error("POST", "/interactions/*", status=403, code=50013)
    await harness.ann.run_command("pillars")
    await harness.advance_time(31 * 60)
    assert "Best streak · Normal: 1 (now 1)" in (await harness.ann.run_command("stats")).text
