import pytest

from engine.errors import StaleActionError
from engine.match.actions import Join
from engine.match.resolver import is_joining_action, is_quit_costly
from tests.support.match_driver import MatchDriver
from tests.support.rejections import get_rejection


def test_join_twice_is_stale():
    with pytest.raises(StaleActionError):
        MatchDriver().submit_action("ann", "join")


@pytest.mark.parametrize("action", ["join", "quit", "start", "play hint"])
def test_outsider_cannot_act_in_a_solo_match(action):
    assert get_rejection(MatchDriver(mode="solo").submit_action, "bob", action) == ("bystander", {})


def test_join_is_rejected_at_50_seats_counting_bots():
    driver = MatchDriver("maze", bot_count=5)
    for number in range(44):
        driver.submit_action(number, "join")
    assert get_rejection(driver.submit_action, "late", "join") == ("full", {"limit": 50})


def test_seat_left_in_the_lobby_is_free_again():
    driver = MatchDriver()
    for number in range(49):
        driver.submit_action(number, "join")
    driver.submit_action(0, "quit")
    driver.submit_action("late", "join")
    assert get_rejection(driver.submit_action, 0, "join")[0] == "full"


def test_coop_partner_can_return_to_a_full_board():
    driver = MatchDriver(mode="coop")
    for number in range(49):
        driver.submit_action(number, "join")
    driver.submit_action(0, "quit")
    driver.submit_action(0, "join")
    assert len(driver.match.get_member_seats()) == 50


def test_locked_race_admits_nobody_after_the_lobby():
    driver = MatchDriver.start_race("ann", "bob", is_locked=True)
    assert get_rejection(driver.submit_action, "cat", "join") == ("locked", {})


def test_locked_series_readmits_a_member():
    driver = MatchDriver.start_race("ann", "bob", is_locked=True, round_count=3)
    driver.play_moves("bob")
    driver.submit_action("bob", "quit")
    driver.play_moves("ann")
    driver.start_next_round()
    driver.submit_action("bob", "join")
    assert len(driver.match.get_member_seats()) == 2


@pytest.mark.parametrize(("round_count", "reason"), [(1, "left"), (2, "left_round")])
def test_racer_who_quit_cannot_rejoin_that_race(round_count, reason):
    driver = MatchDriver.start_race("ann", "bob", round_count=round_count)
    driver.submit_action("bob", "quit")
    assert get_rejection(driver.submit_action, "bob", "join") == (reason, {})


@pytest.mark.parametrize("action", ["quit", "play hint"])
def test_racer_who_quit_cannot_act(action):
    driver = MatchDriver.start_race("ann", "bob")
    driver.submit_action("bob", "quit")
    assert get_rejection(driver.submit_action, "bob", action) == ("left", {})


def test_start_by_an_outsider_joins_and_does_not_start():
    driver = MatchDriver()
    driver.submit_action("bob", "start")
    assert (driver.match.phase, driver.match.get_member_seats()) == ("lobby", [0, 1])


def test_start_needs_the_host():
    driver = MatchDriver()
    driver.submit_action("bob", "join")
    assert get_rejection(driver.submit_action, "bob", "start") == ("not_host", {})


def test_start_twice_is_stale():
    driver = MatchDriver()
    driver.submit_action("ann", "start")
    with pytest.raises(StaleActionError):
        driver.submit_action("ann", "start")


def test_host_passes_to_the_earliest_remaining_seat():
    driver = MatchDriver()
    for user, action in (("bob", "join"), ("cat", "join"), ("dev", "join"), ("bob", "quit")):
        driver.submit_action(user, action)
    assert driver.match.host_seat == 0
    driver.submit_action("ann", "quit")
    assert driver.match.host_seat == 2


def test_move_in_the_lobby_is_rejected_with_a_reason():
    assert get_rejection(MatchDriver().submit_action, "ann", "play pairs - A1 B1") == (
        "not_started",
        {},
    )


def test_move_after_finishing_is_stale():
    driver = MatchDriver.start_race("ann", "bob")
    driver.play_moves("ann")
    with pytest.raises(StaleActionError):
        driver.submit_action("ann", "play hint")


@pytest.mark.parametrize("action", ["join", "quit", "start", "stop", "play hint"])
def test_action_on_an_ended_match_is_stale(action):
    driver = MatchDriver.start_race("ann")
    driver.play_moves("ann")
    with pytest.raises(StaleActionError):
        driver.submit_action("ann", action)


def test_move_by_an_outsider_joins_a_coop_match():
    driver = MatchDriver(mode="coop")
    driver.play_moves("bob", 1)
    assert driver.match.get_member_seats() == [0, 1]


@pytest.mark.parametrize(
    ("mode", "seat", "action", "expected"),
    [
        ("race", None, "join", True),
        ("race", None, "start", True),
        ("race", None, "quit", False),
        ("race", None, "play hint", False),
        ("race", 0, "join", False),
        ("coop", None, "play hint", True),
        ("coop", 0, "play hint", False),
        ("solo", None, "join", False),
    ],
)
def test_is_joining_action(mode, seat, action, expected):
    driver = MatchDriver(mode=mode)
    assert is_joining_action(driver.match, seat, driver.parse_action(action)) is expected


def test_is_joining_action_is_false_after_the_end():
    driver = MatchDriver()
    driver.submit_action("ann", "quit")
    assert not is_joining_action(driver.match, None, Join())


@pytest.mark.parametrize(
    ("options", "move_count", "expected"),
    [
        ({"mode": "solo"}, 0, False),
        ({"mode": "solo"}, 1, True),
        ({"mode": "solo", "daily_day": 1}, 0, True),
        ({"mode": "solo", "game": "pillars"}, 0, True),
        ({"mode": "solo", "game": "pillars", "is_ranked": False}, 0, False),
        ({"mode": "coop"}, 0, False),
        ({"mode": "coop"}, 1, True),
        ({"mode": "race"}, 0, False),
        ({"mode": "solo"}, 10, False),
    ],
)
def test_is_quit_costly_for_a_lone_player(options, move_count, expected):
    driver = MatchDriver(**options)
    driver.play_moves("ann", move_count)
    assert is_quit_costly(driver.match, 0) is expected


def test_is_quit_costly_is_false_while_a_coop_partner_remains():
    driver = MatchDriver(mode="coop")
    driver.play_moves("bob", 1)
    assert not is_quit_costly(driver.match, 1)


@pytest.mark.parametrize(("users", "expected"), [(["ann"], False), (["ann", "bob"], True)])
def test_is_quit_costly_before_the_first_move_of_a_race(users, expected):
    driver = MatchDriver.start_race(*users)
    assert (is_quit_costly(driver.match, 0), is_quit_costly(driver.match, None)) == (
        expected,
        False,
    )


def test_is_quit_costly_in_a_series_until_the_last_round_is_finished():
    driver, answers = MatchDriver.start_race("ann", "bob", round_count=2), []
    for advance in (
        lambda: driver.play_moves("ann"),
        lambda: driver.play_moves("bob"),
        driver.start_next_round,
        lambda: driver.advance_time(3000),
        lambda: driver.play_moves("ann"),
    ):
        advance()
        answers.append(is_quit_costly(driver.match, 0))
    assert answers == [True, True, True, True, False]


@pytest.mark.parametrize(("user", "reason"), [("bob", "still_racing"), ("cat", "watch_rated")])
def test_rated_race_can_be_watched_only_by_a_finisher(user, reason):
    driver = MatchDriver.start_race("ann", "bob", game="maze", variant="7x2/stairs/lantern")
    driver.play_moves("ann")
    assert get_rejection(driver.submit_action, user, "watch") == (reason, {})
    with pytest.raises(StaleActionError):
        driver.submit_action("ann", "watch")


def test_spectator_is_not_ranked_or_waited_for_and_can_join_only_the_next_round():
    driver = MatchDriver.start_race("ann", game="maze", round_count=2)
    driver.submit_action("bob", "watch")
    assert get_rejection(driver.submit_action, "bob", "join") == ("watching", {})
    driver.play_moves("ann")
    assert driver.get_ranks() == {"ann": 1}
    driver.submit_action("bob", "join")
    driver.start_next_round()
    assert len(driver.match.get_member_seats()) == 2


def test_race_has_at_most_50_spectators():
    driver = MatchDriver.start_race("ann", game="maze")
    for number in range(50):
        driver.submit_action(number, "watch")
    assert get_rejection(driver.submit_action, "late", "watch") == ("watch_full", {"limit": 50})
