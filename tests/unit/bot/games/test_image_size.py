"""A still of a default or preset board is at most 40 kB."""

from random import Random

import pytest

from bot.games.link.images.board import render_board
from bot.games.link.tile_sets import TILE_SETS
from bot.games.maze.images import solution
from bot.games.maze.images.corridor_sprites import SKINS
from bot.games.maze.images.first_person import render_first_person
from bot.games.maze.images.floor_map import render_floor_map
from bot.games.pillars.images import render_area_table, render_pillars
from engine.game import BotLevel
from engine.games.maze.variants import PRESET_NAMES
from engine.games.pillars.rules import find_best_pair
from tests.support.game_driver import GameDriver
from tests.support.match_driver import format_pairs_action

MAX_SIZE = 40_000


@pytest.mark.parametrize("tile_set", TILE_SETS)
@pytest.mark.parametrize("pair_count", [1, 4, 12, 31])
def test_link_board_stays_small_however_many_paths_it_shows(tile_set, pair_count):
    for seed in range(10):
        driver = GameDriver("link", seed=seed)
        cells = [cell for pair in driver.board.solution[:pair_count] for cell in pair]
        driver.submit_action(format_pairs_action(driver.board, cells))
        assert len(render_board(driver.view, tile_set)) <= MAX_SIZE


def test_pillars_images_stay_small():
    for seed in range(20):
        heights = GameDriver("pillars", seed=seed).view.state.heights
        assert len(render_pillars(heights, (0, 8), (0, 8), find_best_pair(heights))) <= MAX_SIZE
        assert len(render_area_table(heights, (0, 8))) <= MAX_SIZE


@pytest.mark.parametrize("variant", PRESET_NAMES)
def test_every_view_of_a_preset_maze_stays_small(variant):
    rng, racers = Random(0), []
    for _ in range(1 if variant.startswith("13") else solution.MAX_TRAIL_COUNT):
        driver = GameDriver("maze", variant, seed=0)
        while not driver.progress.is_done:
            driver.play_bot_move(BotLevel.EASY, rng)
            view = driver.view._replace(rival_cells={1: driver.view.cell})
            stills = [render_floor_map(view), *(render_first_person(view, skin) for skin in SKINS)]
            assert max(map(len, stills)) <= MAX_SIZE
        racers.append(driver.state)
    assert (
        len(solution.render_solution(driver.board, solution.list_pages(driver.board)[0], racers))
        <= MAX_SIZE
    )
