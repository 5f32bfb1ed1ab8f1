"""Maze's moves, views and limits."""

import pytest

from engine.errors import StaleActionError
from engine.games.maze.grid import (
    EAST,
    NORTH,
    SOUTH,
    UP,
    WEST,
    MazeBoard,
    find_shortest_path,
    get_coordinates,
    rotate_direction,
)
from engine.games.maze.variants import MazeVariant, format_variant
from engine.registry import GAMES
from tests.support.game_driver import GameDriver
from tests.support.rejections import get_rejection

MAZE = GAMES["maze"]
# Open along the top row and down the east side; the rest hangs off the bottom right corner.
HOOK = MazeBoard(3, 1, bytes([2, 10, 12, 6, 8, 5, 3, 10, 9]))
# The same, with stairs from the second cell to a floor that is one long corridor.
TWO_FLOORS = MazeBoard(3, 2, bytes([2, 26, 12, 6, 8, 5, 3, 10, 9, 2, 42, 12, 6, 10, 9, 3, 10, 8]))


@pytest.mark.parametrize(
    ("variant", "shortest", "longest"),
    [("7x2/stairs", 30, 34), ("9x3/stairs", 66, 74), ("13x4/stairs", 138, 152)],
)
def test_preset_routes_have_the_documented_lengths(variant, shortest, longest):
    lengths = {
        len(find_shortest_path(MAZE.generate_board(variant, seed))) - 1 for seed in range(150)
    }
    assert (min(lengths), max(lengths)) == (shortest, longest)


def test_maze_may_have_up_to_12000_cells():
    assert format_variant(MazeVariant(20, 30)) in MAZE.variants
    assert get_rejection(format_variant, MazeVariant(21, 28)) == (
        "maze.too_big",
        {"cells": 12_348, "limit": 12_000},
    )


def test_run_records_each_cell_with_its_time_and_faces_the_last_direction():
    driver = GameDriver("maze", board=HOOK)
    driver.now_ms = 700
    driver.submit_action("run east 0")
    assert driver.state.get_trail() == [(0, 0), (1, 700), (2, 700), (5, 700), (8, 700)]
    assert (driver.state.step_count, driver.view.facing, driver.view.move_count) == (4, SOUTH, 1)
    assert driver.progress[:4] == (True, True, 77, 0)


def test_face_turns_without_moving_even_towards_a_wall():
    driver = GameDriver("maze", board=HOOK)
    driver.submit_action("face north 0")
    assert (driver.view.cell, driver.view.facing, driver.view.move_count) == (0, NORTH, 1)


def test_racer_starts_facing_an_opening():
    south_only = MazeBoard(3, 1, bytes([4, 6, 12, 3, 9, 5, 2, 10, 9]))
    assert [GameDriver("maze", board=board).view.facing for board in (HOOK, south_only)] == [
        EAST,
        SOUTH,
    ]


@pytest.mark.parametrize(
    ("action", "reason"),
    [("run south 0", "maze.wall"), ("face up 0", "maze.wall"), ("run left 0", "unknown_action")],
)
def test_impossible_action_is_rejected(action, reason):
    assert get_rejection(GameDriver("maze", board=HOOK).submit_action, action) == (reason, {})


def test_double_press_is_stale():
    driver = GameDriver("maze", board=HOOK)
    driver.submit_action("step east 0")
    with pytest.raises(StaleActionError):
        driver.submit_action("step east 0")


def test_stored_move_through_a_wall_is_an_error():
    with pytest.raises(ValueError, match="wall"):
        GameDriver("maze", board=HOOK).replay_move("step south")


def test_view_holds_only_the_current_floor_and_marks_untried_directions():
    driver = GameDriver("maze", board=TWO_FLOORS)
    driver.submit_action("run east 0")
    view = driver.view
    assert (view.cell, view.unvisited_mask, view.exit_cell, view.exit_offset) == (
        1,
        EAST | UP,
        8,
        (1, 2),
    )
    driver.submit_action("run up 1")
    view = driver.view
    assert (view.size, view.floor_count, view.floor, view.cell, view.facing) == (3, 2, 1, 1, EAST)
    assert ([bool(mask) for mask in view.seen_cell_masks], view.exit_cell, view.unvisited_mask) == (
        [True] * 3 + [False] * 6,
        None,
        EAST | WEST,
    )


def test_view_shows_only_rivals_in_sight():
    viewer, near, upstairs = (GameDriver("maze", board=TWO_FLOORS) for _ in range(3))
    for driver in (near, upstairs):
        driver.submit_action("run east 0")
    upstairs.submit_action("step up 1")
    rivals = {4: near.state, 5: upstairs.state}
    assert MAZE.get_player_view(TWO_FLOORS, viewer.state, rivals).rival_cells == {4: 1}
    assert MAZE.get_player_view(TWO_FLOORS, upstairs.state, rivals).rival_cells == {5: 1}


def test_rotate_direction_goes_clockwise_and_get_coordinates_counts_from_the_north_west():
    assert (
        [rotate_direction(NORTH, quarters) for quarters in (1, 2, -1)],
        get_coordinates(3, 16),
    ) == (
        [EAST, SOUTH, WEST],
        (1, 2, 1),
    )


@pytest.mark.parametrize(
    "cells",
    [
        [2, 10, 14, 14, 8, 5, 3, 10, 9],
        [3, 10, 12, 6, 8, 5, 3, 10, 9],
        [2, 10, 12, 6, 8, 5, 3, 10, 13],
        [2, 8, 12, 6, 8, 5, 3, 10, 9],
        [2, 8, 4, 6, 8, 5, 3, 10, 9],
        [66, 10, 12, 6, 8, 5, 3, 10, 9],
        [2, 10, 12, 6, 8, 5, 3, 10],
    ],
    ids=["wraps", "north edge", "south edge", "one way", "no route", "unknown bit", "short"],
)
def test_deserialize_board_rejects_a_malformed_maze(cells):
    with pytest.raises(ValueError, match="maze"):
        MAZE.deserialize_board(f"3 1 {bytes(cells).hex()} 0")
