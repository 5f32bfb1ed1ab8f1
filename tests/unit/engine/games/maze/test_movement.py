from random import Random

from engine.game import BotLevel
from engine.games.maze.grid import DIRECTION_NAMES, DIRECTIONS_BY_MASK, STAIRS_MASK, MazeBoard
from tests.support.game_driver import GameDriver

# Open along the top row and down the east side; the rest hangs off the bottom right corner.
HOOK = MazeBoard(3, 1, bytes([2, 10, 12, 6, 8, 5, 3, 10, 9]))


def list_seen_cells(driver):
    return [cell for cell, mask in enumerate(driver.state.seen_cell_masks) if mask]


def test_run_follows_corners_and_stops_at_a_junction_a_stair_or_the_exit():
    rng = Random(5)
    for seed in range(100):
        driver = GameDriver("maze", seed=seed)
        masks, exit_cell = driver.board.cell_masks, driver.board.exit_cell
        while not driver.progress.is_done and driver.state.move_count < 100:
            step_count = driver.state.step_count
            driver.replay_move(
                f"run {DIRECTION_NAMES[rng.choice(DIRECTIONS_BY_MASK[masks[driver.state.cell]])]}"
            )
            cells = [cell for cell, _ in driver.state.get_trail()][step_count + 1 :]
            is_corridor = [
                masks[cell].bit_count() == 2 and not masks[cell] & STAIRS_MASK and cell != exit_cell
                for cell in cells
            ]
            assert is_corridor == [True] * (len(cells) - 1) + [False]


def test_corridor_sight_follows_open_directions_and_no_further():
    driver = GameDriver("maze", board=HOOK)
    assert list_seen_cells(driver) == [0, 1, 2]
    for _ in range(2):
        driver.replay_move("step east")
    assert list_seen_cells(driver) == [0, 1, 2, 5, 8]


def test_lantern_shows_exactly_the_cells_within_two_of_the_path_on_its_floor():
    rng = Random(6)
    for seed in range(30):
        driver = GameDriver("maze", "9x3/stairs/lantern", seed=seed)
        for _ in range(seed):
            driver.play_bot_move(BotLevel.EASY, rng)
        path = {(cell % 9, cell // 9 % 9, cell // 81) for cell, _ in driver.state.get_trail()}
        expected = [
            cell
            for cell in range(243)
            if any(
                abs(cell % 9 - x) <= 2 and abs(cell // 9 % 9 - y) <= 2 and cell // 81 == floor
                for x, y, floor in path
            )
        ]
        assert list_seen_cells(driver) == expected


def test_both_sights_have_the_same_maze_for_a_seed():
    assert GameDriver("maze", "7x2/stairs").board.cell_masks == GameDriver("maze").board.cell_masks
