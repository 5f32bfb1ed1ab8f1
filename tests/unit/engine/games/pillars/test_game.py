from random import Random

import pytest

from engine.errors import StaleActionError
from engine.games.pillars.board import PillarsBoard
from engine.games.pillars.rules import (
    DIFFICULTIES,
    calculate_area,
    classify_difficulty,
    find_best_pair,
)
from engine.registry import GAMES
from tests.benchmarks.skill import get_blind_win_rates
from tests.support.game_driver import GameDriver
from tests.support.match_driver import MatchDriver
from tests.support.oracles import calculate_pillar_areas
from tests.support.rejections import get_rejection

PILLARS = GAMES["pillars"]


@pytest.mark.parametrize(
    ("text", "expected_area"),
    [("1 8 6 2 5 4 8 3 7", 49), ("1 1", 1), ("1 2 4 3", 4), ("2 3 4 5 18 17 6", 17)],
)
def test_find_best_pair_gives_the_known_area(text, expected_area):
    heights = tuple(map(int, text.split()))
    assert calculate_area(heights, find_best_pair(heights)) == expected_area


def test_submit_wins_exactly_when_the_oracle_says_so():
    rng = Random(1)
    for _ in range(500):
        heights = tuple(rng.randint(1, 10) for _ in range(9))
        areas = calculate_pillar_areas(heights)
        for (left, right), area in areas.items():
            driver = GameDriver("pillars", board=PillarsBoard(heights))
            for action in (f"pick {right}", f"pick {left}", "submit"):
                driver.submit_action(action)
            assert driver.progress.is_solved == (area == max(areas.values()))


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_generate_board_gives_the_requested_difficulty(difficulty):
    for seed in range(300):
        heights = PILLARS.generate_board(difficulty, seed).heights
        ranked = sorted(calculate_pillar_areas(heights).items(), key=lambda item: -item[1])
        (best_pair, best_area), (_, second_area) = ranked[:2]
        lead = round(best_area / second_area, 9)
        other_heights = [
            height for number, height in enumerate(heights, 1) if number not in best_pair
        ]
        is_tallest = min(heights[number - 1] for number in best_pair) >= max(other_heights)
        assert (lead >= 1.2) == (difficulty == "easy")
        assert (1 < lead <= 1.1 and best_pair != (1, 9) and not is_tallest) == (
            difficulty == "hard"
        )


def test_third_pick_replaces_the_older_and_drop_removes_one():
    driver, picks = GameDriver("pillars"), []
    for action in ("pick 7", "pick 2", "pick 9", "drop 2"):
        driver.submit_action(action)
        picks.append(driver.view.state.picks)
    assert picks == [(6,), (6, 1), (1, 8), (8,)]
    assert driver.progress[:3] == (False, False, 0)


@pytest.mark.parametrize("action", ["pick 1", "drop 2"])
def test_double_press_is_stale(action):
    driver = GameDriver("pillars")
    driver.submit_action("pick 1")
    with pytest.raises(StaleActionError):
        driver.submit_action(action)


def test_submit_needs_two_picks():
    driver = GameDriver("pillars")
    assert get_rejection(driver.submit_action, "submit") == ("pillars.pick_two", {})
    driver.submit_action("pick 1")
    assert get_rejection(driver.submit_action, "submit") == ("pillars.one_more", {})
    assert get_rejection(driver.submit_action, "pick 10") == ("unknown_action", {})


@pytest.mark.parametrize("text", ["1 2 3", "0 1 1 1 1 1 1 1 1", "11 1 1 1 1 1 1 1 1"])
def test_deserialize_board_rejects_a_wrong_count_or_height(text):
    with pytest.raises(ValueError, match="heights"):
        PILLARS.deserialize_board(text)


def answer_row(driver, *, is_correct):
    areas, row_index = calculate_pillar_areas(driver.state.heights), len(driver.state.answers)
    for number in (max if is_correct else min)(areas, key=areas.get):
        driver.submit_action(f"pick {number}@{row_index}")
    if driver.board.row_count:
        driver.submit_action(f"submit@{row_index}")


def test_sprint_answers_on_the_second_pick_and_its_rows_get_harder():
    driver = GameDriver("pillars", "sprint")
    for _ in range(10):
        answer_row(driver, is_correct=True)
    difficulties = [classify_difficulty(answer.heights) for answer in driver.state.answers]
    assert difficulties == ["easy"] * 3 + ["normal"] * 4 + ["hard"] * 3
    assert (driver.progress.score, driver.progress.percent, driver.progress.is_done) == (
        10,
        40,
        False,
    )


def test_sprint_rows_depend_on_the_seed_and_not_on_the_answers():
    drivers = [GameDriver("pillars", "sprint", seed=seed) for seed in (1, 1, 2)]
    for driver, is_correct in zip(drivers, (True, False, True), strict=True):
        for _ in range(4):
            answer_row(driver, is_correct=is_correct)
    assert drivers[0].state.heights == drivers[1].state.heights != drivers[2].state.heights


def test_late_press_for_an_earlier_row_is_stale():
    driver = GameDriver("pillars", "sprint")
    answer_row(driver, is_correct=True)
    with pytest.raises(StaleActionError):
        driver.submit_action("pick 1")


def test_action_cannot_choose_the_next_row():
    assert get_rejection(PILLARS.parse_action, "answer 1 2 1 1 1 1 1 1 1 1 1") == (
        "unknown_action",
        {},
    )


def test_five_rows_end_after_the_fifth_answer_and_rank_by_right_answers_then_time():
    driver = GameDriver("pillars", "five")
    for driver.now_ms, is_correct in enumerate([True, False, True, True, False], 1):
        assert not driver.progress.is_done
        answer_row(driver, is_correct=is_correct)
    assert driver.progress == (True, True, 60, 0, (-3, 2, 4), 3, 2)
    assert [classify_difficulty(answer.heights) for answer in driver.state.answers] == [
        "easy",
        "normal",
        "normal",
        "hard",
        "hard",
    ]


def test_sprint_miss_takes_10_seconds_from_only_that_players_90():
    driver = MatchDriver.start_race("ann", "bob", game="pillars", variant="sprint")
    areas = calculate_pillar_areas(driver.match.board.heights)
    for number in min(areas, key=areas.get):
        driver.submit_action("ann", f"play pick {number}")
    driver.play_moves("bob", 4)
    assert [driver.get_view(user).remaining_ms for user in ("ann", "bob")] == [80_000, 90_000]
    done_flags = []
    for duration_ms in (79_999, 1, 9999, 1):
        driver.advance_time(duration_ms)
        done_flags.append([seat.is_done for seat in driver.match.seats])
    assert done_flags == [[False, False], [True, False], [True, False], [True, True]]
    scores = {user: result.scores for user, result in driver.get_results().items()}
    assert (driver.match.end_reason, scores) == (
        "finished",
        {"bob": {"pillars:sprint": 2}, "ann": {}},
    )


def test_sprint_that_is_quit_scores_nothing():
    driver = MatchDriver("pillars", "solo", variant="sprint")
    driver.play_moves("ann", 4)
    driver.submit_action("ann", "quit")
    assert driver.get_results()["ann"].scores == {}


def test_blind_rules_win_at_most_a_fifth_of_normal_and_under_a_third_of_hard_rows():
    rates = get_blind_win_rates(1500)
    assert (
        max(rates["normal"][rule] for rule in ("1 and 9", "the two tallest", "the best fixed pair"))
        <= 1 / 5
    )
    assert (
        max(rates[name]["the outermost of 6 or more"] for name in ("hard", "late sprint")) < 1 / 3
    )
