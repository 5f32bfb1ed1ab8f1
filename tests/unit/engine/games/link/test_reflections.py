import pytest

from engine.games.link.grid import get_rows
from engine.registry import GAMES
from tests.support.match_driver import MatchDriver

GAME = GAMES["link"]


def read_rows(board):
    return [[board.layout[cell] for cell in row] for row in get_rows(board.grid)]


@pytest.mark.parametrize(
    ("key", "column_step", "row_step"), [(4, 1, 1), (5, -1, 1), (6, 1, -1), (7, -1, -1)]
)
def test_players_copy_is_a_reflection_that_its_solution_clears(key, column_step, row_step):
    driver = MatchDriver(mode="solo", variant="classic/none")
    board = GAME.personalize_board(driver.match.board, key)
    assert read_rows(board) == [
        row[::column_step] for row in read_rows(driver.match.board)[::row_step]
    ]
    driver.match = driver.match._replace(board=board, states=(GAME.create_initial_state(board),))
    driver.play_moves("ann")
    assert driver.get_results()["ann"].is_solved
