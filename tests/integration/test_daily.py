from itertools import product

import pytest

from tests.support.solvers import rank_pillar_pairs, read_link_tiles

HOUR_SECONDS, DAY_SECONDS = 3600, 86_400


async def solve_daily(player):
    return await player.answer_pillars(await player.run_command("daily", game="pillars"))


@pytest.mark.parametrize(
    ("game", "play"), [("pillars", "answer_pillars"), ("link", "clear_link"), ("maze", "walk_maze")]
)
async def test_daily_is_private_timed_and_ranked_without_its_code(harness, game, play):
    board = await harness.ann.run_command("daily", game=game)
    assert board.is_private
    await harness.advance_time(22)
    await harness.restart_bot()
    await getattr(harness.ann, play)(board)
    assert "Daily streak: 1 day" in board.text
    assert "Rank here: **1** of 1" in board.text
    assert "Code" not in board.text
    assert (
        "ann **0:22"
        in (await harness.cat.run_command("leaderboard", game=game, board="daily")).text
    )


@pytest.mark.parametrize("game", ["pillars", "maze"])
async def test_daily_is_the_same_board_in_every_server(harness, game):
    (visitor,) = harness.add_users_to_second_guild(harness.bob)
    ann, bob = [await player.run_command("daily", game=game) for player in (harness.ann, visitor)]
    assert (ann.text, ann.alt_text) == (bob.text, bob.alt_text)


async def test_players_get_the_four_reflections_of_one_link_board(harness):
    harness.run_sql("UPDATE daily_seeds SET secret_seed = 1")
    players = [harness.add_user(f"player{n}") for n in range(16)]
    layouts = [
        read_link_tiles(await player.run_command("daily", game="link"))[0] for player in players
    ]
    reflections = [
        {
            (8 - x if flips_x else x, 10 - y if flips_y else y): word
            for (x, y), word in layouts[0].items()
        }
        for flips_x, flips_y in product((False, True), repeat=2)
    ]
    assert {reflections.index(layout) for layout in layouts} == {0, 1, 2, 3}


async def test_link_daily_that_is_pasted_in_three_seconds_is_not_ranked(harness):
    board = await harness.ann.run_command("daily", game="link")
    await harness.advance_time(3)
    await harness.ann.clear_link(board)
    assert "this time is not ranked" in board.text
    assert (
        "ann" not in (await harness.bob.run_command("leaderboard", game="link", board="daily")).text
    )


async def test_card_ticks_off_the_games_and_offers_the_next(harness):
    card = await harness.ann.run_command("daily")
    assert (card.is_private, card.text.count("⬜"), list(card.buttons)) == (
        True,
        3,
        ["Daily Pillars"],
    )
    pillars = await harness.ann.answer_pillars(
        await harness.ann.click_button(card, "Daily Pillars")
    )
    await harness.ann.quit_game(await harness.ann.click_button(pillars, "Daily Link"))
    maze = await harness.ann.run_command("daily", game="maze")
    card = await harness.ann.run_command("daily")
    assert [line[0] for line in card.text.splitlines()[1:4]] == ["✅", "❌", "⏳"]
    assert "streak: 1 day" in card.text
    assert "This week: **1** of 1, with 10 points" in card.text
    await harness.ann.walk_maze(await harness.ann.click_button(card, "Daily Maze"))
    assert not maze.exists
    assert not (await harness.ann.run_command("daily")).buttons


async def test_lost_daily_hides_its_solution_until_the_next_day(harness):
    board = await harness.ann.run_command("daily", game="pillars")
    heights, submit = board.alt_text, board.get_custom_id("Submit")
    await harness.ann.answer_pillars(board, is_correct=False)
    assert "but" not in board.text
    page = submit.replace("board", "page")
    assert "once nobody" in (await harness.ann.click_custom_id(board, page)).text
    await harness.advance_time(DAY_SECONDS)
    await harness.ann.click_custom_id(board, submit)
    assert "Board 5:" in board.text
    assert (await harness.bob.run_command("pillars", code=board.board_code)).alt_text == heights
    assert (await harness.bob.run_command("daily", game="pillars")).alt_text != heights


async def test_daily_gives_no_second_attempt_in_another_server(harness):
    (visitor,) = harness.add_users_to_second_guild(harness.ann)
    board = await harness.ann.run_command("daily", game="pillars")
    await harness.ann.click_button(board, "3")
    resumed = await visitor.run_command("daily", game="pillars")
    assert "Picked: 3" in resumed.alt_text
    await solve_daily(harness.bob)
    assert "bob" not in (await visitor.quit_game(resumed)).text, "he solved it in another server"
    for player in (harness.ann, visitor):
        assert "Submit" not in (await player.run_command("daily", game="pillars")).buttons


async def test_daily_past_midnight_counts_for_its_own_day(harness):
    early = await harness.bob.run_command("daily", game="pillars")
    submit_id = early.get_custom_id("Submit")
    await harness.bob.answer_pillars(early)
    await harness.advance_time(DAY_SECONDS - 60)
    board = await harness.ann.run_command("daily", game="pillars")
    heights = board.alt_text
    await harness.advance_time(120)
    assert "Code" not in (await harness.bob.click_custom_id(early, submit_id)).text, (
        "ann can still play it ranked"
    )
    board = await harness.ann.run_command("daily", game="pillars")
    assert board.alt_text == heights
    await harness.ann.answer_pillars(board)
    assert "Daily 2026-01-01" in board.text
    assert "Daily streak: 2 days" in (await solve_daily(harness.ann)).text


async def test_streak_counts_calendar_days_and_two_missed_days_reset_it(harness):
    await harness.advance_time(23 * HOUR_SECONDS)
    await solve_daily(harness.ann)
    await harness.advance_time(2 * HOUR_SECONDS)
    assert "2 days" in (await solve_daily(harness.ann)).text
    await harness.advance_time(2 * DAY_SECONDS)
    assert "Daily streak: 2 (now 2)" in (await harness.ann.run_command("stats")).text
    await harness.advance_time(DAY_SECONDS)
    assert "Daily streak: 2 (now 0)" in (await harness.ann.run_command("stats")).text
    assert "streak: 1 day" in (await solve_daily(harness.ann)).text


async def test_streak_survives_days_of_downtime(harness):
    await solve_daily(harness.ann)
    await harness.advance_time(DAY_SECONDS + HOUR_SECONDS)
    await harness.restart_bot(downtime_seconds=2 * DAY_SECONDS)
    assert "2 days" in (await solve_daily(harness.ann)).text


@pytest.mark.parametrize(("outage_minutes", "streak"), [(55, "2 days"), (25, "1 day")])
async def test_two_outages_exempt_a_day_if_they_add_up_to_an_hour(harness, outage_minutes, streak):
    await solve_daily(harness.ann)
    await harness.advance_time(DAY_SECONDS + HOUR_SECONDS)
    for _ in range(2):
        await harness.restart_bot(downtime_seconds=outage_minutes * 60)
        await harness.advance_time(HOUR_SECONDS)
    await harness.advance_time(2 * DAY_SECONDS)
    assert f"streak: {streak}" in (await solve_daily(harness.ann)).text


async def test_daily_board_depends_on_the_secret_and_not_the_date(harness):
    first = (await harness.ann.run_command("daily", game="link")).alt_text
    harness.run_sql("DELETE FROM daily_seeds")
    assert (await harness.bob.run_command("daily", game="link")).alt_text != first


async def test_daily_card_shows_the_same_streak_as_stats_in_that_server(harness):
    (visitor,) = harness.add_users_to_second_guild(harness.ann)
    for _ in range(2):
        await solve_daily(visitor)
        await harness.restart_bot(downtime_seconds=DAY_SECONDS)
    card = await solve_daily(harness.ann)
    assert "Daily streak: 1 day" in card.text
    assert "everywhere you play: 3 days" in card.text
    assert "Daily streak: 1 (now 1)" in (await harness.ann.run_command("stats")).text
    assert "3 days" not in (await harness.ann.click_button(card, "Share")).text


async def test_daily_card_shows_the_players_own_time_below_the_podium(harness):
    for player in (harness.ann, harness.bob, harness.cat):
        await solve_daily(player)
    dev = harness.add_user("dev")
    board = await dev.run_command("daily", game="pillars")
    await harness.advance_time(9)
    assert "**4** of 4, with **0:09.0**" in (await dev.answer_pillars(board)).text


async def test_daily_with_no_game_offers_all_three(harness):
    menu = await harness.ann.run_command("daily")
    assert rank_pillar_pairs(await harness.ann.click_button(menu, "Daily Pillars"))


async def test_pillars_daily_ranks_five_rows_by_right_answers_and_then_time(harness):
    for user, seconds, miss_count in (
        (harness.ann, 5, 1),
        (harness.bob, 30, 0),
        (harness.cat, 2, 1),
    ):
        board = await user.run_command("daily", game="pillars")
        await harness.advance_time(seconds)
        for row_index in range(5):
            assert f"Board {row_index + 1} of 5" in board.text
            await user.answer_row(board, is_correct=row_index >= miss_count)
    assert "**4 of 5** right" in board.text
    assert (
        "🥇 bob **0:30.0**\n🥈 cat **1 wrong · 0:02.0**\n🥉 ann **1 wrong · 0:05.0**" in board.text
    )


async def test_day_that_began_before_an_upgrade_keeps_its_dailies(harness):
    harness.run_sql("UPDATE daily_seeds SET edition = 0")
    assert "Board 1 of" not in (await harness.ann.run_command("daily", game="pillars")).text
    await harness.ann.run_command("daily", game="maze")
    assert harness.run_sql("SELECT config->>'variant' FROM sessions") == [
        ("normal",),
        ("7x2/stairs",),
    ]


async def test_card_says_when_a_daily_counts_in_another_server(harness):
    (visitor,) = harness.add_users_to_second_guild(harness.ann)
    await solve_daily(visitor)
    cards = [await player.run_command("daily") for player in (harness.ann, visitor)]
    assert ["counts where you played it" in card.text for card in cards] == [True, False]
