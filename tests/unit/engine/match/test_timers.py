from itertools import pairwise

import pytest

from engine.match.events import SuccessorCreated
from engine.match.timers import get_next_deadline, get_timeout_time
from tests.support.match_driver import START_MS, MatchDriver

MINUTE_MS = 60_000


def assert_ends_after(driver, duration_ms, reason):
    assert (
        get_timeout_time(driver.match)
        == get_next_deadline(driver.match)
        == driver.now_ms + duration_ms
    )
    driver.advance_time(duration_ms - 1)
    assert driver.match.end_reason is None
    driver.advance_time(1)
    assert driver.match.end_reason == reason
    assert get_timeout_time(driver.match) is get_next_deadline(driver.match) is None


def test_lobby_expires_14_minutes_after_the_last_join():
    driver = MatchDriver()
    driver.advance_time(MINUTE_MS)
    driver.submit_action("bob", "join")
    assert_ends_after(driver, 14 * MINUTE_MS, "expired")


@pytest.mark.parametrize("mode", ["solo", "coop"])
def test_game_expires_30_minutes_after_the_last_move(mode):
    driver = MatchDriver(mode=mode)
    driver.advance_time(MINUTE_MS)
    driver.play_moves("ann", 1)
    assert_ends_after(driver, 30 * MINUTE_MS, "expired")


def test_daily_expires_at_the_end_of_its_day_only_if_it_never_arrived():
    assert_ends_after(MatchDriver(mode="solo", daily_day=2), 3 * 86_400_000 - START_MS, "expired")
    driver = MatchDriver(mode="solo", daily_day=2)
    driver.deliver_boards()
    assert_ends_after(driver, 30 * MINUTE_MS, "expired")


def test_pillars_round_lasts_45_seconds_whoever_answers():
    driver = MatchDriver.start_race("ann", "bob", game="pillars")
    driver.advance_time(1000)
    driver.play_moves("ann")
    assert_ends_after(driver, 44_000, "time_up")


@pytest.mark.parametrize(
    ("game", "variant", "grace_ms"),
    [
        ("link", "mini/none", MINUTE_MS),
        ("link", "small/none", 2 * MINUTE_MS),
        ("maze", "3x1/stairs", MINUTE_MS + 3000),
        ("maze", "9x3/stairs", MINUTE_MS + 81_000),
        ("maze", "50x1/stairs", 10 * MINUTE_MS),
    ],
)
def test_race_closes_a_grace_period_after_the_first_finisher(game, variant, grace_ms):
    driver = MatchDriver.start_race("ann", "bob", "cat", game=game, variant=variant)
    assert driver.get_view().deadline_at is None
    driver.play_moves("ann")
    driver.advance_time(1000)
    driver.play_moves("bob")
    assert driver.get_view("cat").deadline_at == driver.now_ms + grace_ms - 1000
    assert_ends_after(driver, grace_ms - 1000, "time_up")


@pytest.mark.parametrize(("game", "limit_minutes"), [("link", 60), ("maze", 360)])
def test_race_has_a_time_limit(game, limit_minutes):
    driver = MatchDriver.start_race("ann", game=game)
    for number in range(limit_minutes // 20 - 1):
        driver.advance_time(20 * MINUTE_MS)
        driver.submit_action(number, "join")
    assert_ends_after(driver, 20 * MINUTE_MS, "time_up")


def test_countdown_begins_at_the_chosen_player_count_and_lasts_3_seconds():
    driver = MatchDriver("maze", auto_start_count=2, bot_count=1)
    assert driver.match.phase == "lobby"
    driver.submit_action("bob", "join")
    assert (driver.get_view().deadline_at, get_timeout_time(driver.match)) == (
        driver.now_ms + 3000,
        None,
    )
    driver.advance_time(2999)
    assert driver.match.phase == "countdown"
    driver.advance_time(501)
    assert (driver.match.phase, driver.get_view().elapsed_ms) == ("playing", 500)


def test_break_lasts_15_seconds_and_ends_once_the_next_round_exists():
    driver = MatchDriver.start_race("ann", round_count=2)
    driver.play_moves("ann")
    assert (
        get_next_deadline(driver.match) == driver.get_view().deadline_at == driver.now_ms + 15_000
    )
    driver.apply_system_event(SuccessorCreated(77))
    assert (get_next_deadline(driver.match), driver.match.successor_id) == (None, 77)


@pytest.mark.parametrize(
    ("level", "interval_ms"), [("easy", 2600), ("normal", 2000), ("hard", 1500)]
)
def test_bots_move_at_the_pace_of_their_level_and_out_of_step(level, interval_ms):
    driver = MatchDriver.start_race(
        "ann", game="maze", variant="20x2/stairs", bot_count=2, bot_level=level
    )
    began_at = driver.now_ms
    driver.advance_time(2 * MINUTE_MS)
    first, second = (
        [
            began_at,
            *(
                event.match_time_ms
                for event in driver.events
                if event.seat == seat and event.match_time_ms > began_at
            ),
        ]
        for seat in (1, 2)
    )
    intervals = [later - earlier for earlier, later in pairwise(first)]
    assert all(abs(actual_ms - interval_ms) <= 300 for actual_ms in intervals)
    assert sum(intervals) / len(intervals) == pytest.approx(interval_ms, abs=80)
    assert first[1] != second[1]


def test_bots_neither_keep_a_race_alive_nor_are_waited_for():
    idle = MatchDriver.start_race(
        "ann", game="maze", variant="50x4/stairs", bot_count=1, bot_level="easy"
    )
    idle.advance_time(10_000)
    assert get_timeout_time(idle.match) == idle.now_ms - 10_000 + 30 * MINUTE_MS
    finished = MatchDriver.start_race("ann", game="maze", bot_count=1)
    finished.play_moves("ann")
    assert finished.match.end_reason == "finished"


def test_match_that_everyone_quits_ends_as_quit():
    driver = MatchDriver.start_race("ann")
    driver.submit_action("ann", "quit")
    assert driver.match.end_reason == "quit"
