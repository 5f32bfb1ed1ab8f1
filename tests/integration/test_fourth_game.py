"""A game that the rest of the code has never heard of, and whose initial is also Maze's."""

from unittest.mock import patch

import pytest

from bot.games.registry import PLUGINS
from bot.locales import LANGUAGES, get_translator
from engine.registry import GAMES
from tests.support.mastermind import MASTERMIND_PLUGIN, STRINGS


@pytest.fixture(autouse=True)
def register_game(monkeypatch):
    """The two registry lines, and the strings."""
    monkeypatch.setitem(GAMES, "mastermind", MASTERMIND_PLUGIN.presenter.game)
    for language in LANGUAGES:
        monkeypatch.setattr(
            get_translator(language), "templates", get_translator(language).templates | STRINGS
        )
    with patch("bot.application.PLUGINS", [*PLUGINS, MASTERMIND_PLUGIN]):
        yield


def read_secret(harness, board):
    session_id = int(board.get_custom_id("1").split(":")[1])
    return harness.run_sql("SELECT serialized_board FROM sessions WHERE id = ?", session_id)[0][0]


async def guess_secret(harness, user, board, miss_count=0):
    secret = read_secret(harness, board)
    for label in [*"12345".replace(secret, "")[:miss_count], secret]:
        await user.click_button(board, label)
    return board


async def test_solo_game_survives_a_restart_and_ranks_its_best_score(harness):
    for miss_count in (1, 3):
        board = await harness.ann.run_command("mastermind")
        await harness.restart_bot()
        await guess_secret(harness, harness.ann, board, miss_count)
    assert "Guesses: 4" in board.text
    assert "🥇 ann **4**" in (await harness.bob.run_command("leaderboard", game="mastermind")).text
    assert "Mastermind" in (await harness.ann.run_command("stats")).text


async def test_solo_game_can_have_a_time_limit(harness):
    board = await harness.ann.run_command("mastermind")
    await harness.advance_time(61)
    assert "Time is up" in board.text


async def test_coop_game_credits_everyone(harness):
    await guess_secret(
        harness, harness.bob, await harness.ann.run_command("mastermind", mode="coop")
    )
    assert "bob **5**" in (await harness.bob.run_command("leaderboard", game="mastermind")).text


async def test_race_is_ranked_by_the_games_own_key_and_not_by_finishing_order(harness):
    public_message, (ann, bob) = await harness.start_race(
        "mastermind", harness.ann, harness.bob, mode="versus"
    )
    await guess_secret(harness, harness.ann, ann, miss_count=2)
    await guess_secret(harness, harness.bob, bob)
    assert "**bob** wins" in public_message.text


async def test_code_deals_the_same_board_and_is_not_taken_for_a_maze(harness):
    board = await harness.ann.run_command("mastermind")
    secret = read_secret(harness, board)
    await guess_secret(harness, harness.ann, board)
    replay = await harness.bob.run_command("mastermind", code=board.board_code)
    assert "Unranked" in replay.text
    assert read_secret(harness, replay) == secret
    assert "`/mastermind`" in (await harness.bob.run_command("maze", code=board.board_code)).text


async def test_help_and_daily_include_the_game(harness):
    assert (
        "Press numbers"
        in (
            await harness.ann.click_button(await harness.ann.run_command("help"), "Mastermind")
        ).text
    )
    board = await guess_secret(
        harness, harness.ann, await harness.ann.run_command("daily", game="mastermind")
    )
    assert "Daily streak: 1 day" in board.text
