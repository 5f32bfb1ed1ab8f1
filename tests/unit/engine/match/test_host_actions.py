import pytest

from engine.errors import StaleActionError
from engine.match.timers import get_next_deadline, get_next_round_time
from tests.support.match_driver import START_MS, MatchDriver
from tests.support.rejections import get_rejection

MINUTE_MS = 60_000


@pytest.fixture
def lobby():
    driver = MatchDriver.open_tournament("link", "maze", "pillars")
    driver.submit_action("ann", "join")
    driver.submit_action("bob", "join")
    return driver


@pytest.fixture
def playing(lobby):
    lobby.submit_action("host", "start")
    lobby.advance_time(3000)
    return lobby


@pytest.fixture
def in_break(playing):
    playing.play_moves("ann")
    playing.play_moves("bob")
    return playing


def get_break_length(driver):
    return get_next_round_time(driver.match) - driver.now_ms


def test_host_is_neither_listed_nor_waited_for(in_break):
    assert (in_break.match.is_over, in_break.get_ranks()) == (True, {"ann": 1, "bob": 2})


def test_rounds_cycle_through_the_games_with_the_same_host(in_break):
    for game_name in ("maze", "pillars"):
        in_break.start_next_round()
        in_break.advance_time(3000)
        in_break.play_moves("ann")
        in_break.advance_time(3 * MINUTE_MS)
        assert in_break.match.game.name == in_break.match.config.game_name == game_name
        assert in_break.get_user(in_break.match.host_seat) == "host"
    assert in_break.get_view().series.is_over


def test_host_who_plays_and_quits_is_still_the_host(lobby):
    for action in ("join", "quit", "start"):
        lobby.submit_action("host", action)
    assert lobby.match.phase == "countdown"


@pytest.mark.parametrize("user", ["ann", "stranger"])
@pytest.mark.parametrize("action", ["start", "pause", "resume", "end"])
def test_only_the_host_controls_a_tournament(in_break, user, action):
    assert get_rejection(in_break.submit_action, user, action)[0] == "hosts_only"


def test_empty_lobby_stays_open_but_cannot_start():
    driver = MatchDriver.open_tournament("link")
    driver.advance_time(119 * MINUTE_MS)
    assert get_rejection(driver.submit_action, "host", "start")[0] == "empty_lobby"
    driver.advance_time(MINUTE_MS)
    assert driver.match.end_reason == "expired"


def test_start_in_a_break_skips_it(in_break):
    assert get_break_length(in_break) == 15_000
    in_break.submit_action("host", "start")
    assert get_break_length(in_break) == 0


def test_pause_during_a_round_holds_back_the_next_for_an_hour(playing):
    playing.submit_action("host", "pause")
    playing.play_moves("ann")
    playing.play_moves("bob")
    assert get_break_length(playing) == 60 * MINUTE_MS
    with pytest.raises(StaleActionError):
        playing.submit_action("host", "pause")


def test_pause_that_is_undone_during_the_round_leaves_a_whole_break(playing):
    playing.submit_action("host", "pause")
    playing.submit_action("host", "resume")
    playing.advance_time(20_000)
    playing.play_moves("ann")
    playing.play_moves("bob")
    assert get_break_length(playing) == 15_000


@pytest.mark.parametrize(
    ("minutes", "is_called", "delay_ms"), [(10, False, 15_000), (11, True, 60_000)]
)
def test_players_are_called_back_after_a_long_pause(in_break, minutes, is_called, delay_ms):
    in_break.submit_action("host", "pause")
    in_break.advance_time(minutes * MINUTE_MS)
    in_break.submit_action("host", "resume")
    assert (in_break.match.control.is_call_pending, get_break_length(in_break)) == (
        is_called,
        delay_ms,
    )


@pytest.mark.parametrize(("minutes", "countdown_ms"), [(10, 3000), (11, 60_000)])
def test_players_are_called_back_to_an_old_lobby(lobby, minutes, countdown_ms):
    lobby.advance_time(minutes * MINUTE_MS)
    lobby.submit_action("host", "start")
    assert get_next_deadline(lobby.match) == lobby.now_ms + countdown_ms


def test_scheduled_start_that_is_reached_late_still_gives_a_minute():
    driver = MatchDriver.open_tournament("link", starts_at=START_MS + 600 * MINUTE_MS)
    driver.submit_action("ann", "join")
    driver.advance_time(599 * MINUTE_MS)
    assert driver.match.phase == "lobby"
    driver.advance_time(30 * MINUTE_MS)
    assert get_next_deadline(driver.match) == driver.now_ms + MINUTE_MS


def test_scheduled_tournament_that_nobody_joins_expires():
    driver = MatchDriver.open_tournament("link", starts_at=START_MS + 1)
    for duration_ms in (1, MINUTE_MS):
        driver.advance_time(duration_ms)
    assert driver.match.end_reason == "expired"


def test_end_in_a_break_crowns_the_leader(in_break):
    in_break.submit_action("host", "end")
    series = in_break.get_view().series
    assert (series.was_stopped, [in_break.get_user(row.seat) for row in series.champions]) == (
        True,
        ["ann"],
    )


@pytest.mark.parametrize(("move_count", "duration_ms"), [(1, 3 * MINUTE_MS), (15, MINUTE_MS)])
def test_round_lasts_three_minutes_or_one_after_its_first_finisher(
    playing, move_count, duration_ms
):
    playing.play_moves("ann", move_count)
    assert get_next_deadline(playing.match) == playing.now_ms + duration_ms


def test_end_during_a_round_counts_it_as_it_stands(playing):
    playing.play_moves("bob", 3)
    playing.submit_action("host", "end")
    series = playing.get_view().series
    assert (
        series.was_stopped,
        [(playing.get_user(row.seat), row.points) for row in series.champions],
    ) == (True, [("bob", 2)])


def test_host_of_an_ordinary_race_cannot_end_it():
    driver = MatchDriver.start_race("ann", "bob")
    assert get_rejection(driver.submit_action, "ann", "end")[0] == "moderators_only"
