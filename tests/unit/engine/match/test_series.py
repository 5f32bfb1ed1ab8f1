import pytest

from tests.support.match_driver import MatchDriver


def play_round(driver, *finishers):
    if driver.match.phase == "over":
        driver.start_next_round()
        driver.advance_time(3000)
    for user in finishers:
        driver.play_moves(user)


def get_table(driver):
    return [
        (row.rank, driver.get_user(row.seat), row.points)
        for row in driver.get_view().series.standings
    ]


def get_champion_names(driver):
    return [driver.get_user(row.seat) for row in driver.get_view().series.champions]


def test_series_of_release_0_1_keeps_its_table_of_points():
    driver = MatchDriver.start_race(*"abcdefgh", round_count=2, round_points=(10, 7, 5, 3, 2, 1))
    play_round(driver, *"abcdefg")
    driver.advance_time(60_000)
    assert [points for *_, points in get_table(driver)] == [10, 7, 5, 3, 2, 1, 1, 0]


def test_final_table_is_sorted_by_total():
    driver = MatchDriver.start_race("ann", "bob", round_count=3)
    for order in (("ann", "bob"), ("ann", "bob"), ("bob", "ann")):
        assert get_champion_names(driver) == []
        play_round(driver, *order)
    assert get_table(driver) == [(1, "ann", 20), (2, "bob", 19)]
    assert get_champion_names(driver) == ["ann"]


def test_equal_totals_share_the_title():
    driver = MatchDriver.start_race("ann", "bob", round_count=2)
    play_round(driver, "ann", "bob")
    play_round(driver, "bob", "ann")
    assert sorted(get_champion_names(driver)) == ["ann", "bob"]


def test_leader_who_quits_is_not_champion():
    driver = MatchDriver.start_race("ann", "bob", round_count=2)
    play_round(driver, "ann", "bob")
    play_round(driver)
    driver.submit_action("ann", "quit")
    driver.play_moves("bob", 1)
    driver.advance_time(1_800_000)
    assert get_table(driver) == [(1, "bob", 7), (2, "ann", 7)]
    assert get_champion_names(driver) == ["bob"]


def test_leader_who_quits_after_finishing_the_last_round_is_champion():
    driver = MatchDriver.start_race("ann", "bob", round_count=2)
    play_round(driver, "ann", "bob")
    play_round(driver, "ann")
    driver.submit_action("ann", "quit")
    driver.play_moves("bob")
    assert get_champion_names(driver) == ["ann"]


def test_player_who_quits_in_the_break_and_rejoins_later_keeps_their_points():
    driver = MatchDriver.start_race("ann", "bob", round_count=3)
    play_round(driver, "ann", "bob")
    driver.submit_action("ann", "quit")
    assert driver.get_ranks() == {"ann": 1, "bob": 2}
    play_round(driver, "bob")
    driver.submit_action("ann", "join")
    play_round(driver, "ann", "bob")
    assert get_table(driver) == [(1, "bob", 18), (2, "ann", 14)]


def test_newcomer_in_the_break_plays_from_the_next_round():
    driver = MatchDriver.start_race("ann", round_count=2)
    play_round(driver, "ann")
    driver.submit_action("bob", "join")
    assert (driver.get_ranks(), driver.get_view("bob").player_view) == ({"ann": 1}, None)
    play_round(driver, "bob", "ann")
    assert get_table(driver) == [(1, "ann", 12), (2, "bob", 7)]


def test_series_that_everyone_leaves_ends_early_and_crowns_the_last_to_leave():
    driver = MatchDriver.start_race("ann", "bob", round_count=3)
    play_round(driver, "ann", "bob")
    driver.submit_action("ann", "quit")
    driver.submit_action("bob", "quit")
    view = driver.get_view()
    assert (view.series.is_over, view.deadline_at, get_champion_names(driver)) == (
        True,
        None,
        ["bob"],
    )


def test_series_whose_lobby_expires_did_not_end_early():
    driver = MatchDriver(round_count=3)
    driver.advance_time(840_000)
    assert not driver.get_view().series.is_over


def test_bots_carry_their_points_and_stay_bots():
    driver = MatchDriver.start_race(
        "ann", game="maze", bot_count=1, round_count=2, bot_level="hard"
    )
    driver.submit_action("bob", "join")
    driver.advance_time(30_000)
    play_round(driver, "ann", "bob")
    driver.start_next_round()
    seats = [(seat.is_bot, seat.carried_points) for seat in driver.match.seats]
    assert seats == [(False, 7), (False, 6), (True, 8)]


def test_rematch_seats_only_the_player_who_asked_and_is_ranked():
    driver = MatchDriver.start_race("ann", "bob", round_count=2, is_ranked=False)
    for _ in range(2):
        play_round(driver, "ann", "bob")
    driver.start_rematch("bob")
    assert (driver.match.config.round_number, driver.match.config.is_ranked) == (1, True)
    assert get_table(driver) == [(1, "bob", 0)]


def test_points_scale_with_the_field_and_progress_earns_some():
    driver = MatchDriver.start_race(*"abcdef", round_count=2)
    for user, move_count in {"a": 10, "b": 9, "c": 2, "d": 2, "e": 1}.items():
        driver.play_moves(user, move_count)
    driver.advance_time(60_000)
    assert [points for *_, points in get_table(driver)] == [5 + 5, 4 + 4, 3 + 1, 3 + 1, 1, 0]


def test_round_waits_for_a_player_who_was_idle_only_once_they_move():
    driver = MatchDriver.start_race("ann", "bob", round_count=3)
    play_round(driver, "ann")
    driver.advance_time(60_000)
    play_round(driver, "ann")
    assert driver.match.is_over
    driver.deliver_boards()
    play_round(driver)
    driver.play_moves("bob", 1)
    driver.play_moves("ann")
    assert not driver.match.is_over


def test_player_whom_a_round_did_not_wait_for_gets_no_result():
    driver = MatchDriver.start_race("ann", "bob", round_count=2)
    play_round(driver, "ann")
    driver.advance_time(60_000)
    play_round(driver)
    driver.deliver_boards()
    driver.play_moves("ann")
    assert list(driver.get_results()) == ["ann"]


def test_climb_is_the_change_of_rank_in_this_round():
    driver = MatchDriver.start_race(*"abcd", round_count=3)
    play_round(driver, *"abcd")
    play_round(driver, *"dcb")
    rows = driver.get_view().series.standings
    assert {driver.get_user(row.seat): (row.gained_points, row.climb) for row in rows} == {
        "a": (0, -3),
        "b": (6, 1),
        "c": (7, 2),
        "d": (8, 3),
    }


def test_racers_own_view_leaves_out_the_round_that_they_are_playing():
    driver = MatchDriver.start_race("ann", "bob", round_count=2)
    play_round(driver, "ann")
    assert [row.points for row in driver.get_view("bob").series.standings] == [0, 0]
    assert [row.points for row in driver.get_view("ann").series.standings] == [6, 0]


def test_table_of_a_round_in_play_ranks_the_earlier_rounds_and_the_first_has_no_climb():
    driver = MatchDriver.start_race("ann", "bob", round_count=2)
    play_round(driver, "bob", "ann")
    assert [row.climb for row in driver.get_view().series.standings] == [0, 0]
    play_round(driver)
    assert driver.get_view("ann").series.standings == [(1, 1, 7, 0, 0, True), (0, 2, 6, 0, 0, True)]


@pytest.mark.parametrize(
    ("game", "variant", "move_count", "expected"),
    [("maze", "13x4/stairs/lantern", 1000, 1 + 5), ("pillars", "sprint", 20, 1 + 2)],
)
def test_exit_is_a_whole_board_and_five_right_answers_are_a_fifth(
    game, variant, move_count, expected
):
    driver = MatchDriver.start_race("ann", game=game, variant=variant, round_count=2)
    driver.play_moves("ann", move_count)
    driver.advance_time(90_000)
    assert get_table(driver) == [(1, "ann", expected)]
