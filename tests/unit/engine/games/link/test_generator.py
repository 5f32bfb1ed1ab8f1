import os
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from engine.games.link.generator import reshuffle_layout
from engine.games.link.grid import GRAVITIES, Grid, apply_gravity, get_rows
from engine.games.link.pathfinding import find_path
from engine.registry import GAMES
from tests.support.game_driver import GameDriver
from tests.support.match_driver import format_pairs_action
from tests.support.oracles import find_best_path, simulate_gravity

LINK = GAMES["link"]
BOARD_COUNT = int(os.environ.get("LINK_DEALS", "12"))


def map_tiles(grid, layout):
    return {grid.get_coordinate(cell): kind for cell, kind in enumerate(layout) if kind}


def create_random_layout(rng):
    grid, density = Grid(rng.randint(2, 10), rng.randint(2, 10)), rng.choice([0.3, 0.6, 0.9])
    layout = bytearray(grid.layout_length)
    for cell in (cell for row in get_rows(grid) for cell in row):
        layout[cell] = rng.randint(1, 9) * (rng.random() < density)
    return grid, bytes(layout)


def replay_with_oracle(board, layout, solution):
    grid = board.grid
    tiles = map_tiles(grid, layout)
    for pair in solution:
        start, end = map(grid.get_coordinate, pair)
        assert find_best_path(tiles, *grid, start, end)
        assert tiles.pop(start) == tiles.pop(end)
        tiles = simulate_gravity(tiles, *grid, board.gravity)
    assert not tiles


def test_find_path_agrees_with_a_search_and_uses_all_four_outer_sides():
    rng, sides = Random(2), Counter()
    for _ in range(6000):
        grid, layout = create_random_layout(rng)
        tiles = map_tiles(grid, layout)
        if len(tiles) < 2:
            continue
        start, end = rng.sample(sorted(tiles), 2)
        path = find_path(grid, layout, grid.get_cells((start, end)))
        corners = [grid.get_coordinate(cell) for cell in path or ()]
        segments = [
            {
                (x, y)
                for x in range(min(a[0], b[0]), max(a[0], b[0]) + 1)
                for y in range(min(a[1], b[1]), max(a[1], b[1]) + 1)
            }
            for a, b in pairwise(corners)
        ]
        found = path and (len(path) - 2, sum(len(segment) - 1 for segment in segments))
        assert found == find_best_path(tiles, *grid, start, end)
        assert set().union(*segments) & set(tiles) == ({start, end} if path else set())
        for x, y in corners:
            sides.update(
                left=x == 0, top=y == 0, is_correct=x > grid.column_count, bottom=y > grid.row_count
            )
    assert min(sides.values()) > 50


@pytest.mark.parametrize("gravity", GRAVITIES)
def test_apply_gravity_equals_falling_one_cell_at_a_time(gravity):
    rng = Random(3)
    for _ in range(200):
        grid, layout = create_random_layout(rng)
        assert map_tiles(grid, apply_gravity(grid, gravity, layout)) == simulate_gravity(
            map_tiles(grid, layout), *grid, gravity
        )


@pytest.mark.parametrize("variant", LINK.variants)
def test_generated_and_reshuffled_layouts_are_cleared_by_their_solutions(variant):
    for seed in range(BOARD_COUNT):
        driver, rng = GameDriver("link", variant, seed=seed), Random(seed)
        board = driver.board
        replay_with_oracle(board, board.layout, board.solution)
        shuffle_index = rng.randrange(len(board.solution))
        for index, pair in enumerate(board.solution):
            if index == shuffle_index:
                old_layout = driver.state.layout
                layout, solution = reshuffle_layout(board.grid, board.gravity, old_layout, rng)
                assert sorted(layout) == sorted(old_layout)
                assert (
                    map_tiles(board.grid, layout).keys() == map_tiles(board.grid, old_layout).keys()
                )
                replay_with_oracle(board, layout, solution)
            driver.submit_action(format_pairs_action(board, pair))
        assert driver.progress.is_solved
