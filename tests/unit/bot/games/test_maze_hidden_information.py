"""Nothing outside a racer's sight reaches a message."""

from functools import reduce
from random import Random

import pytest

from bot.discord_adapter.message_builder import build_message
from bot.games.maze.presenter import MazePresenter
from bot.locales import get_translator
from bot.ui.match_screens import render_player_screen, render_public_screen
from bot.ui.presenter import ScreenContext
from engine.game import BotLevel
from engine.match.reducer import apply_event
from engine.match.state import Match
from engine.match.views import build_match_view, build_spectator_view
from tests.support.match_driver import MatchDriver

PRESENTER = MazePresenter()


async def build_payload(match, seat, view_mode):
    view = build_match_view(match, seat, 0, 0)
    context = ScreenContext(get_translator("en"), 1, PRESENTER, view, {}, {}, int, view_mode)
    return await build_message(
        render_public_screen(context) if seat is None else render_player_screen(context), None
    )


@pytest.mark.parametrize("view_mode", PRESENTER.view_modes[::3])
@pytest.mark.parametrize("variant", ["7x2/stairs", "13x4/stairs/lantern", "8x3/labyrus/lantern"])
async def test_mazes_that_differ_only_in_unseen_cells_give_the_same_messages(variant, view_mode):
    for seed in range(12):
        driver, rng = (
            MatchDriver.start_race("ann", "bob", game="maze", variant=variant, seed=seed),
            Random(seed),
        )
        game, board = driver.match.game, driver.match.board
        for index in range(seed):
            move = game.choose_bot_move(board, driver.match.states[0], BotLevel.HARD, rng)
            driver.submit_action("ann", f"play {move.serialize().replace('run', 'step')} {index}")
        match, other_masks = driver.match, game.generate_board(variant, seed + 100).cell_masks
        cell_masks = bytes(
            mask if is_seen else other_mask
            for mask, other_mask, is_seen in zip(
                board.cell_masks, other_masks, match.states[0].seen_cell_masks, strict=True
            )
        )
        assert cell_masks != board.cell_masks
        twin = reduce(
            apply_event,
            driver.events,
            Match(game, match.config, seed + 100, board._replace(cell_masks=cell_masks)),
        )
        for seat in (0, None):
            assert await build_payload(match, seat, view_mode) == await build_payload(
                twin, seat, view_mode
            )
        assert build_spectator_view(match) == build_spectator_view(twin)
        assert not seed or await build_payload(match, 0, view_mode) != await build_payload(
            match, 1, view_mode
        )
