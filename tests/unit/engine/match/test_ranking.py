import pytest

from engine.match.events import DowntimeRecorded
from engine.match.ranking import get_rating_ladder
from tests.support.match_driver import MatchDriver

QUICK_MAZE = {"game": "maze", "variant": "7x2/stairs/lantern"}


def test_standings_order_solvers_then_progress_then_the_idle_then_quitters():
    users = ["first_quit", "idle", "last_quit", "slow", "quick", "second", "first", "also_slow"]
    driver = MatchDriver.start_race(*users)
    for user, move_count in {
        "first_quit": 9,
        "slow": 2,
        "also_slow": 2,
        "quick": 3,
        "first": 10,
        "second": 10,
    }.items():
        driver.play_moves(user, move_count)
    driver.submit_action("first_quit", "quit")
    driver.submit_action("last_quit", "quit")
    assert driver.get_ranks() == {
        "first": 1, "second": 2, "quick": 3, "slow": 4, "also_slow": 4, "idle": 6,
        "last_quit": 7, "first_quit": 8,
    }  # fmt: skip


def test_last_one_left_wins_a_duel():
    driver = MatchDriver.start_race("ann", "bob", **QUICK_MAZE)
    driver.play_moves("ann", 1)
    driver.play_moves("bob", 9)
    driver.submit_action("ann", "quit")
    assert driver.get_view().winner_seat is None
    driver.submit_action("bob", "quit")
    outcomes = {user: (result.rank, result.scores) for user, result in driver.get_results().items()}
    assert outcomes == {"bob": (1, {"maze:wins": 1}), "ann": (2, {"maze:wins": 0})}
    assert get_rating_ladder(driver.match).key == "maze:rating"


@pytest.mark.parametrize(("game", "bobs_move_count"), [("link", 0), ("pillars", 1)])
def test_nobody_wins_by_forfeit_against_an_idle_player_or_without_an_answer(game, bobs_move_count):
    driver = MatchDriver.start_race("ann", "bob", game=game)
    driver.play_moves("ann", 1)
    driver.play_moves("bob", bobs_move_count)
    driver.submit_action("bob", "quit")
    driver.submit_action("ann", "quit")
    assert driver.get_view().winner_seat is None


def test_nobody_wins_a_race_that_expires_with_two_still_in():
    driver = MatchDriver.start_race("ann", "bob")
    driver.play_moves("ann", 2)
    driver.play_moves("bob", 1)
    driver.advance_time(1_800_000)
    assert (driver.match.end_reason, driver.get_view().winner_seat) == ("expired", None)


def test_results_of_a_finished_race():
    driver = MatchDriver.start_race("ann", "bob", "cat", **QUICK_MAZE)
    driver.advance_time(5000)
    driver.play_moves("bob")
    driver.advance_time(2000)
    driver.play_moves("ann")
    driver.submit_action("cat", "quit")
    assert [tuple(result) for result in driver.get_results().values()] == [
        (1, 1, True, 5000, {"maze:wins": 1, "maze:time:quick:lantern": 5000}),
        (0, 2, True, 7000, {"maze:wins": 0, "maze:time:quick:lantern": 7000}),
        (2, 3, False, None, {"maze:wins": 0}),
    ]


@pytest.mark.parametrize("options", [{"is_ranked": False, **QUICK_MAZE}, {"game": "maze"}])
def test_unranked_race_and_custom_maze_score_nothing(options):
    driver = MatchDriver.start_race("ann", "bob", **options)
    for user in ("ann", "bob"):
        driver.play_moves(user)
    assert [result.scores for result in driver.get_results().values()] == [{}, {}]
    assert get_rating_ladder(driver.match) is None


def test_bots_get_no_result_and_make_no_race_contested():
    driver = MatchDriver.start_race("ann", bot_count=1, **QUICK_MAZE)
    driver.advance_time(4000)
    driver.play_moves("ann")
    ((user, result),) = driver.get_results().items()
    assert (user, result.scores, get_rating_ladder(driver.match)) == (
        "ann",
        {"maze:time:quick:lantern": 4000},
        None,
    )


def test_player_whose_board_never_arrived_gets_no_result():
    driver = MatchDriver.start_race("ann", game="pillars")
    driver.submit_action("bob", "join")
    driver.advance_time(45_000)
    assert list(driver.get_results()) == ["ann"]


def test_quit_from_a_solo_board_counts_even_if_its_delivery_was_not_confirmed():
    driver = MatchDriver("pillars", "solo")
    driver.submit_action("ann", "quit")
    assert driver.get_results()["ann"].scores == {"pillars:normal": 0}


def test_lobby_that_expires_has_no_results():
    driver = MatchDriver()
    driver.advance_time(840_000)
    assert (driver.match.phase, driver.get_results()) == ("over", {})


def test_stop_records_nothing_if_nothing_was_settled():
    driver = MatchDriver.start_race("ann", "bob", game="pillars")
    driver.submit_action("moderator", "stop")
    assert (driver.match.end_reason, driver.get_results()) == ("stopped", {})


def test_stop_scores_only_those_who_had_finished_or_quit():
    driver = MatchDriver.start_race("ann", "bob", "cat", game="pillars")
    driver.play_moves("ann")
    driver.submit_action("bob", "quit")
    driver.submit_action("moderator", "stop")
    scores = {user: result.scores for user, result in driver.get_results().items()}
    assert scores == {"ann": {"pillars:normal": 1}, "bob": {"pillars:normal": 0}, "cat": {}}


@pytest.mark.parametrize(("move_count", "expected"), [(10, 6000), (1, 0)])
def test_daily_scores_only_its_time(move_count, expected):
    driver = MatchDriver(mode="solo", daily_day=5)
    driver.advance_time(6000)
    driver.play_moves("ann", move_count)
    driver.advance_time(1_800_000)
    assert driver.get_results()["ann"].scores == {"daily:link": expected}


def test_instant_solve_takes_one_millisecond_because_zero_means_a_loss():
    driver = MatchDriver(mode="solo")
    driver.play_moves("ann")
    assert driver.get_results()["ann"].duration_ms == 1


def test_time_includes_downtime_during_play_only():
    driver = MatchDriver()
    driver.apply_system_event(DowntimeRecorded(500))
    driver.submit_action("bob", "join")
    driver.submit_action("ann", "start")
    driver.advance_time(3000 + 2000)
    driver.apply_system_event(DowntimeRecorded(20500))
    driver.play_moves("ann")
    driver.apply_system_event(DowntimeRecorded(30500))
    driver.play_moves("bob")
    assert [result.duration_ms for result in driver.get_results().values()] == [22_000, 32_000]
    assert driver.get_view().elapsed_ms == 32_000


@pytest.mark.parametrize(("mode", "expected_ms"), [("solo", 21_000), ("race", 6000)])
def test_hint_adds_15_seconds_except_in_a_race(mode, expected_ms):
    driver = MatchDriver.start_race("ann") if mode == "race" else MatchDriver(mode=mode)
    driver.submit_action("ann", "play hint")
    driver.advance_time(6000)
    driver.play_moves("ann")
    assert driver.get_results()["ann"].duration_ms == expected_ms


def test_coop_partner_who_quit_keeps_their_points():
    driver = MatchDriver(mode="coop")
    driver.submit_action("idle", "join")
    driver.play_moves("bob", 1)
    driver.submit_action("bob", "quit")
    driver.play_moves("ann")
    results = driver.get_results()
    assert (results["bob"].rank, results["bob"].scores) == (1, {"link:points": 2})
    assert "idle" not in results


def test_sealed_answers_are_hidden_until_the_end():
    driver = MatchDriver.start_race("ann", "bob", game="pillars")
    driver.play_moves("ann")
    view = driver.get_view()
    assert (view.winner_seat, [(row.is_done, row.is_solved) for row in view.standings]) == (
        None,
        [(True, False), (False, False)],
    )
    driver.advance_time(45_000)
    assert driver.get_view().winner_seat == 0


def test_corridor_race_that_was_open_at_the_upgrade_scores_on_its_own_ladder():
    driver = MatchDriver.start_race("ann", game="maze", variant="7x2/stairs")
    driver.play_moves("ann")
    assert driver.get_results()["ann"].scores == {"maze:time:quick": 1}
    driver.start_rematch("ann")
    assert not driver.match.config.is_ranked


@pytest.mark.parametrize(("daily_day", "expected"), [(None, ["link:points"]), (5, [])])
def test_time_that_no_person_could_make_is_not_ranked(daily_day, expected):
    driver = MatchDriver(mode="solo", daily_day=daily_day)
    driver.advance_time(5999)
    driver.play_moves("ann")
    assert list(driver.get_results()["ann"].scores) == expected
