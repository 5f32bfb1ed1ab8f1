"""What every game must satisfy. A new game adds a solver to `SOLVERS` and inherits the rest."""

import subprocess
import sys
from contextlib import suppress
from functools import reduce
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import ActionRejectedError, StaleActionError
from engine.match.reducer import apply_event
from engine.match.state import Match
from engine.registry import GAMES
from tests.support.match_driver import MatchDriver

ACTION_WORDS = [
    "pick",
    "kind",
    "pair",
    "close",
    "pairs",
    "tap",
    "untap",
    "run",
    "face",
    "undo",
    "shuffle",
    "up",
    "east",
    "A1",
    "B1",
    "0",
    "1",
    "-",
    "٣",
    "²",
]

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
action_texts = st.text(max_size=40) | st.lists(
    st.sampled_from([*ACTION_WORDS, ""]), max_size=4
).map(" ".join)


@every_game
def test_solved_match_replays_from_storage_to_the_same_state(game):
    for seed in range(12):
        driver = MatchDriver(
            game.name, "solo", variant=Random(seed).choice(game.variants[:150]), seed=seed
        )
        driver.play_moves("ann")
        driver.advance_time(90_000)
        assert driver.get_results()["ann"].is_solved
        board = game.deserialize_board(game.serialize_board(driver.match.board))
        assert (
            reduce(apply_event, driver.events, Match(game, driver.match.config, seed, board))
            == driver.match
        )


@every_game
@given(action_text=action_texts)
def test_any_action_text_is_played_or_rejected(game, action_text):
    driver = MatchDriver(game.name, "solo")
    with suppress(ActionRejectedError, StaleActionError):
        driver.submit_action("ann", f"play {action_text}")
        assert driver.match.seats[0].has_moved


@every_game
@given(data=st.data())
def test_deserialize_board_rejects_damage_or_returns_a_playable_board(game, data):
    text = game.serialize_board(game.generate_board(game.variants[1], 1))
    start = data.draw(st.integers(0, len(text)))
    inserted, end = (
        data.draw(st.text("0123456789af -/x", max_size=4)),
        start + data.draw(st.integers(0, 4)),
    )
    with suppress(ValueError):
        board = game.deserialize_board(text[:start] + inserted + text[end:])
        assert not game.get_progress(board, game.create_initial_state(board)).is_done


def test_engine_imports_with_only_the_standard_library(repository):
    program = (
        "import pkgutil, importlib, engine;"
        "[importlib.import_module(m.name) for m in pkgutil.walk_packages(['engine'], 'engine.')]"
    )
    # -S leaves every installed package out of reach.
    assert subprocess.run([sys.executable, "-S", "-c", program], cwd=repository).returncode == 0
