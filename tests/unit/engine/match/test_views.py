import pytest

from engine.board_codes import decode_board_code
from engine.registry import GAMES
from tests.support.match_driver import MatchDriver


def test_board_is_hidden_until_play_begins_and_from_the_channel():
    driver = MatchDriver()
    driver.submit_action("ann", "start")
    assert (driver.get_view("ann").player_view, driver.get_view().has_play_started) == (None, False)
    driver.advance_time(3000)
    assert (
        driver.get_view().player_view,
        driver.get_view().viewer_standing,
        driver.get_view().has_play_started,
    ) == (
        None,
        None,
        True,
    )
    assert driver.get_view("ann").player_view.remaining_pair_count == 10


def test_racer_gets_the_table_only_after_finishing():
    driver = MatchDriver.start_race("ann", "bob")
    driver.play_moves("ann", 3)
    assert (driver.get_view("ann").standings, driver.get_view("ann").viewer_standing.percent) == (
        [],
        30,
    )
    driver.play_moves("ann")
    assert (len(driver.get_view("ann").standings), driver.get_view("ann").viewer_standing.rank) == (
        2,
        1,
    )


def test_coop_partner_always_gets_the_table():
    assert len(MatchDriver(mode="coop").get_view("ann").standings) == 1


def test_rivals_are_those_still_racing():
    driver = MatchDriver.start_race("ann", "bob", "cat", "dev", game="maze", bot_count=1)
    driver.submit_action("bob", "quit")
    driver.play_moves("cat")
    view = driver.get_view("ann")
    assert (list(view.player_view.rival_cells), view.bot_seats) == ([1, driver.seats["dev"]], [1])


def test_code_and_solution_are_disclosed_only_after_the_end():
    driver = MatchDriver.start_race("ann", "bob", game="pillars", seed=9)
    driver.play_moves("ann")
    assert (driver.get_view().board_code, driver.get_view().solution_view) == (None, None)
    driver.play_moves("bob")
    assert decode_board_code(GAMES["pillars"], driver.get_view().board_code, [])[:2] == (
        "normal",
        9,
    )
    assert list(driver.get_view().solution_view.states) == [0, 1]


@pytest.mark.parametrize("mode", ["solo", "race"])
def test_code_is_withheld_under_embargo_and_for_a_board_that_was_never_played(mode):
    driver = MatchDriver("pillars", mode)
    driver.submit_action("ann", "quit")
    view = driver.get_view(is_embargoed=mode == "solo")
    assert (view.board_code, view.solution_view) == (None, None)


def test_code_keeps_the_theme():
    driver = MatchDriver(mode="solo", theme="treasures")
    driver.submit_action("ann", "quit")
    assert decode_board_code(GAMES["link"], driver.get_view().board_code, []) == (
        "mini/none",
        1,
        "treasures",
    )


def test_elapsed_time_stops_at_the_end():
    driver = MatchDriver(mode="solo")
    driver.advance_time(700)
    driver.play_moves("ann")
    driver.advance_time(5000)
    assert (driver.get_view().elapsed_ms, MatchDriver().get_view().elapsed_ms) == (700, 0)
