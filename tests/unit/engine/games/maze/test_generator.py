from random import Random

import pytest

from engine.games.maze import generator
from engine.games.maze.grid import EAST, SOUTH, UP, find_shortest_path
from engine.games.maze.variants import PRESET_NAMES
from engine.registry import GAMES
from tests.support.oracles import generate_maze_slowly

MAZE = GAMES["maze"]


def find_openings(board):
    offsets = {EAST: 1, SOUTH: board.size, UP: board.size**2}
    return {
        (cell, cell + offset)
        for cell, mask in enumerate(board.cell_masks)
        for direction, offset in offsets.items()
        if mask & direction
    }


def assert_is_tree(board):
    assert MAZE.deserialize_board(MAZE.serialize_board(board)) == board
    assert len(find_openings(board)) == len(board.cell_masks) - 1
    components = {cell: {cell} for cell in range(len(board.cell_masks))}
    for first, second in find_openings(board):
        smaller, larger = sorted((components[first], components[second]), key=len)
        assert smaller is not larger, "the maze has a cycle"
        larger |= smaller
        components.update(dict.fromkeys(smaller, larger))


def test_generate_labyrus_maze_equals_keeping_each_wall_that_leaves_it_connected():
    for seed in range(1000):
        size, floor_count = 3 + seed % 3, 1 + seed // 3 % 3
        walls = [wall[:2] for wall in generator.shuffle_walls(size, floor_count, Random(seed))]
        assert len(set(walls)) == 2 * size * (size - 1) * floor_count + size * size * (
            floor_count - 1
        )
        expected = generate_maze_slowly(size * size * floor_count, walls[::-1])
        assert (
            find_openings(generator.generate_labyrus_maze(size, floor_count, Random(seed)))
            == expected
        )


@pytest.mark.parametrize("variant", PRESET_NAMES)
def test_preset_path_visits_every_floor_by_few_stairs(variant):
    for seed in range(200):
        board = MAZE.generate_board(variant, seed)
        assert_is_tree(board)
        assert {cell // board.size**2 for cell in find_shortest_path(board)} == set(
            range(board.floor_count)
        )
        assert sum(bool(mask & UP) for mask in board.cell_masks) <= 3 * (board.floor_count - 1)
        assert find_shortest_path(board)[-1] == board.size**2 - 1


def test_sizes_up_to_the_limits_are_trees():
    extremes = [
        f"{shape}/{style}"
        for shape in ("3x1", "3x2", "3x30", "50x4", "20x30")
        for style in ("stairs", "labyrus")
    ]
    for seed, variant in enumerate(
        [*extremes, *["3x3/stairs"] * 200, *Random(4).sample(MAZE.variants, 30)]
    ):
        assert_is_tree(MAZE.generate_board(variant, seed))
