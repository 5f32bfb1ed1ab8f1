"""Link's moves, help and scoring."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import StaleActionError
from engine.games.link.board import LinkBoard, LinkScoring
from engine.games.link.grid import GRIDS
from engine.registry import GAMES
from tests.support.game_driver import GameDriver
from tests.support.match_driver import format_pairs_action
from tests.support.rejections import get_rejection

ADJACENT_PAIRS = ("11223", "44553", "66778", "99118")
BLOCKED_TWINS = ("12345", "67896", "38794", "512..")
JAMS_AFTER_ONE_PAIR = ("12.33", "21...", ".....", ".....")


def create_driver(rows, gravity="none", **options):
    """Return a driver on a mini board, in which a digit is a kind of tile and a dot is empty."""
    ring = "." * 7
    cells = "".join([ring, *(f".{row}." for row in rows), ring]).replace(".", "0")
    board = LinkBoard("mini", gravity, bytes(map(int, cells)), (), LinkScoring(2))
    return GameDriver("link", f"mini/{gravity}", board=board, **options)


def link_solution(driver, start, stop, seat=0):
    cells = (cell for pair in driver.board.solution[start:stop] for cell in pair)
    driver.submit_action(format_pairs_action(driver.board, cells), seat)


def get_points(driver, seat=0):
    return driver.view.scores[seat].points


def test_sizes_are_as_documented():
    assert GRIDS == {"mini": (5, 4), "small": (6, 5), "classic": (7, 9), "large": (10, 10)}


@pytest.mark.parametrize(
    ("size", "points"), [("mini", 2), ("small", 5), ("classic", 10), ("large", 12)]
)
def test_pair_earns_points_by_size(size, points):
    driver = GameDriver("link", f"{size}/none")
    link_solution(driver, 0, 1)
    assert (get_points(driver), driver.view.last_move.points_gained) == (points, points)


@pytest.mark.parametrize("action", ["hint", "shuffle 0"])
def test_help_costs_two_pairs_the_combo_and_15_seconds(action):
    driver = GameDriver("link")
    link_solution(driver, 0, 3)
    points = get_points(driver)
    driver.submit_action(action)
    assert (get_points(driver), driver.view.scores[0].combo, driver.progress.penalty_ms) == (
        points - 20,
        0,
        15_000,
    )


def test_points_never_go_below_zero():
    driver = GameDriver("link")
    driver.submit_action("hint")
    assert get_points(driver) == 0


def create_release_0_1_driver():
    return GameDriver(
        "link",
        board=GameDriver("link").board._replace(scoring=LinkScoring(10, 12_000, miss_penalty_ms=0)),
    )


def score_100_points_ending_with_20():
    driver = create_release_0_1_driver()
    for index in range(9):
        driver.now_ms += 20_000 if index < 8 else 0
        link_solution(driver, index, index + 1)
    assert (get_points(driver), driver.view.last_move.points_gained) == (100, 20)
    return driver


def test_undo_does_not_refund_an_earlier_hint():
    driver = score_100_points_ending_with_20()
    driver.submit_action("hint")
    driver.submit_action(f"undo {driver.view.move_count}")
    assert (get_points(driver), driver.view.remaining_pair_count, driver.view.hint) == (
        40,
        23,
        None,
    )
    assert (driver.view.scores[0].pair_count, driver.progress.penalty_ms) == (8, 30_000)


def test_undo_stored_by_release_0_1_replays_with_its_own_points():
    driver = score_100_points_ending_with_20()
    driver.submit_action("shuffle 0")
    driver.replay_move("undo")
    assert (get_points(driver), driver.view.remaining_pair_count) == (60, 23)


def test_undo_takes_back_one_move_at_a_time_down_to_the_deal():
    driver = GameDriver("link")
    link_solution(driver, 0, 2)
    linked = driver.view.layout
    driver.submit_action("shuffle 0")
    driver.submit_action("undo 2")
    assert (
        driver.view.layout,
        driver.view.last_move.is_shuffle_undone,
        driver.view.layout_version,
    ) == (linked, True, 2)
    driver.submit_action("undo 3")
    assert (driver.view.layout, driver.view.can_undo) == (driver.board.layout, False)


@pytest.mark.parametrize(
    "action",
    [
        "undo 1",
        "undo 3",
        "hint",
        "shuffle 0",
        "tap 0 A1",
        "pair 0 A1 B1",
        "close",
        "kind 0 4",
        "kind 99 4",
    ],
)
def test_repeated_or_outdated_press_is_stale(action):
    driver = GameDriver("link", mode="solo")
    driver.replay_move(f"shuffle {driver.board.layout.hex()}")
    driver.submit_action("hint")
    with pytest.raises(StaleActionError):
        driver.submit_action(action)


def test_undo_exists_only_in_solo():
    driver = GameDriver("link", mode="coop")
    link_solution(driver, 0, 1)
    assert not driver.view.can_undo
    with pytest.raises(StaleActionError):
        driver.submit_action("undo 1")


def test_hint_names_a_pair_that_can_be_linked_and_lasts_until_the_next_pair():
    driver = GameDriver("link")
    driver.submit_action("hint")
    driver.submit_action(format_pairs_action(driver.board, driver.view.hint))
    assert (driver.view.remaining_pair_count, driver.view.hint) == (30, None)


def test_help_freezes_a_racer_for_5_seconds():
    driver = GameDriver("link", mode="race")
    driver.now_ms = 1000
    driver.submit_action("hint")
    for driver.now_ms, seconds_left in ((1000, 5), (5999, 1)):
        assert get_rejection(link_solution, driver, 0, 1) == ("link.frozen", {"n": seconds_left})
    driver.now_ms = 6000
    link_solution(driver, 0, 1)


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("F1", "A1", "first_off_board"),
        ("A1", "A5", "second_off_board"),
        ("A0", "A1", "first_off_board"),
        ("A1", "A1", "same_cell"),
        ("E4", "A1", "first_empty"),
        ("A1", "E4", "second_empty"),
        ("A1", "B1", "different"),
    ],
)
def test_illegal_pair_is_rejected_with_its_cause(first, second, reason):
    rejection = get_rejection(
        create_driver(BLOCKED_TWINS).submit_action, f"pairs - {first} {second}"
    )
    assert rejection == (f"link.stop.{reason}", {"first": first, "second": second})


def test_illegal_pair_stops_the_rest_of_a_message():
    driver = create_driver(ADJACENT_PAIRS)
    assert driver.submit_action("pairs 0 A1 B1 C1 A2 A3 B3") == "link A1-B1;stop different C1 A2"
    last_move = driver.view.last_move
    assert (
        last_move.move.rejected_pair,
        [pair.kind for pair in last_move.removed_pairs],
        last_move.layout_before_fall,
    ) == (
        ("different", (3, 1), (1, 2)),
        [1],
        None,
    )


def test_falling_tiles_stop_the_rest_and_outdate_open_forms():
    driver = create_driver(ADJACENT_PAIRS, "down")
    assert driver.submit_action("pairs 0 A1 B1 A4 B4 C1 D1") == "link A1-B1 A4-B4;stop fell C1 D1"
    assert (bool(driver.view.last_move.layout_before_fall), driver.view.layout_version) == (True, 1)
    assert get_rejection(driver.submit_action, "pairs 0 C1 D1") == ("link.outdated", {})


def test_jam_reshuffles_for_free_and_stops_the_rest():
    driver = create_driver(JAMS_AFTER_ONE_PAIR)
    driver.submit_action("pairs - D1 E1 A1 B2")
    view = driver.view
    assert (
        bool(view.last_move.move.reshuffled_layout),
        view.last_move.move.rejected_pair.fault,
        view.layout_version,
    ) == (
        True,
        "shuffled",
        1,
    )
    assert (get_points(driver), driver.progress.penalty_ms, view.remaining_pair_count) == (2, 0, 2)


def test_pairs_after_the_last_one_are_ignored():
    driver = create_driver(("11...", ".....", ".....", "....."))
    assert driver.submit_action("pairs - A1 B1 A2 B2") == "link A1-B1"
    assert driver.progress[:4] == (True, True, 100, 0)


@pytest.mark.parametrize(
    ("seat", "elapsed_ms", "is_rejected"), [(1, 30_000, True), (1, 30_001, False), (0, 0, False)]
)
def test_partner_typing_during_a_shuffle_is_protected_for_30_seconds(seat, elapsed_ms, is_rejected):
    driver = create_driver(ADJACENT_PAIRS, mode="coop")
    driver.now_ms = 5000
    driver.replay_move(f"shuffle {create_driver(BLOCKED_TWINS).board.layout.hex()}")
    driver.now_ms += elapsed_ms
    expected = "link.just_shuffled" if is_rejected else "link.stop.different"
    assert get_rejection(driver.submit_action, "pairs - A1 B1", seat)[0] == expected


def test_partner_who_has_linked_since_a_shuffle_has_seen_it():
    driver = create_driver(ADJACENT_PAIRS, mode="coop")
    driver.replay_move(f"shuffle {driver.board.layout.hex()}")
    driver.now_ms = 1
    driver.submit_action("pairs 1 A1 B1", 1)
    assert driver.submit_action("pairs - C1 D1", 1) == "link C1-D1"


@pytest.mark.parametrize(
    ("variant", "mode", "uses_hint", "outcome", "expected"),
    [
        (
            "large/none",
            "solo",
            False,
            {"is_solved": True},
            {"link:points": 12, "link:time:large": 1234},
        ),
        ("large/none", "solo", True, {"is_solved": True}, {"link:points": 12}),
        ("large/up", "solo", False, {"is_solved": True}, {"link:points": 12}),
        ("large/none", "coop", False, {"is_solved": True}, {"link:points": 12}),
        ("large/none", "solo", False, {"is_solved": False}, {}),
        ("large/none", "race", False, {"is_solved": False}, {}),
        (
            "large/none",
            "race",
            False,
            {"is_solved": False, "is_contested": True},
            {"link:points": 12},
        ),
    ],
)
def test_scores(variant, mode, uses_hint, outcome, expected):
    driver = GameDriver("link", variant, mode=mode)
    if uses_hint:
        driver.submit_action("hint")
    link_solution(driver, 0, 1)
    assert driver.get_scores(**outcome) == expected


def test_every_variant_is_rated_and_no_pair_scores_nothing():
    assert all(map(GAMES["link"].get_rating_ladder, GAMES["link"].variants))
    assert GameDriver("link", mode="coop").get_scores(is_solved=True) == {}


@pytest.mark.parametrize(
    "rows",
    [
        ("1....", ".....", ".....", "....."),
        (".....",) * 4,
        ("11...", ".....", "....."),
        ("....11", "....", ".....", "....."),
    ],
)
def test_deserialize_board_rejects_an_odd_empty_short_or_overflowing_layout(rows):
    driver = create_driver(rows)
    with pytest.raises(ValueError, match="layout"):
        driver.game.deserialize_board(driver.game.serialize_board(driver.board))


@pytest.mark.parametrize("stored_move", ["link B2-C3", "undo", "revert", "jump"])
def test_impossible_stored_move_is_an_error(stored_move):
    with pytest.raises(ValueError, match=r"move|pair"):
        create_driver(BLOCKED_TWINS).replay_move(stored_move)


def test_replay_uses_the_scoring_stored_with_the_board():
    board = GameDriver("link").board._replace(scoring=LinkScoring(7, combo_window_ms=100))
    driver = GameDriver(
        "link", board=GAMES["link"].deserialize_board(GAMES["link"].serialize_board(board))
    )
    for index in range(2):
        driver.now_ms += 101
        link_solution(driver, index, index + 1)
    assert get_points(driver) == 14


def test_combo_of_a_board_of_release_0_1_counts_messages_within_12_seconds():
    driver, gains = create_release_0_1_driver(), []
    for index, pause_ms in enumerate([0, 12_000, 1, 1, 1, 1, 12_001]):
        driver.now_ms += pause_ms
        link_solution(driver, 2 * index, 2 * index + 2)
        gains.append(driver.view.last_move.points_gained)
    assert gains == [20, 40, 60, 80, 100, 100, 20]


@given(st.lists(st.tuples(st.integers(1, 31), st.integers(0, 60_000)), min_size=31, max_size=31))
def test_clear_scores_1450_however_it_is_timed_and_split_into_messages(messages):
    driver, start = GameDriver("link"), 0
    for pair_count, pause_ms in messages:
        if start < 31:
            driver.now_ms += pause_ms
            link_solution(driver, start, start + pair_count)
            start += pair_count
    assert (get_points(driver), driver.view.scores[0].pair_count) == (1450, 31)


def test_kind_offers_its_pairs_and_links_its_last_two_at_once():
    driver = create_driver(ADJACENT_PAIRS)
    actions = ("kind 1 4", "close", "kind 1 4", "pair 0 A1 B1", "kind 1 2")
    assert list(map(driver.submit_action, actions)) == [
        "hold A1",
        "release",
        "hold A1",
        "link A1-B1",
        "link C4-D4",
    ]
    assert driver.view.selected_cells == {}


def test_kind_whose_button_showed_four_tiles_is_not_tried_unasked():
    driver = create_driver(ADJACENT_PAIRS, mode="coop")
    driver.submit_action("pair 0 A1 B1", seat=1)
    assert driver.submit_action("kind 1 4") == "hold C4"


@pytest.mark.parametrize("action", ["kind 7 2", "pair 0 B2 C3", "pairs - B2 C3"])
def test_pair_with_no_path_costs_3_seconds_and_the_combo_tapped_or_typed(action):
    driver = create_driver(("11345", "67896", "38794", "5...."))
    driver.submit_action("pair 0 A1 B1")
    assert driver.submit_action(action) == "miss B2 C3"
    assert (driver.progress.penalty_ms, driver.view.scores[0].combo, get_points(driver)) == (
        3000,
        0,
        2,
    )


def test_pair_with_no_path_later_in_a_message_costs_the_same():
    driver = create_driver(("11345", "67896", "38794", "5...."))
    driver.submit_action("pairs - A1 B1 B2 C3")
    assert (driver.progress.penalty_ms, driver.view.scores[0].combo) == (3000, 0)


@pytest.mark.parametrize("action", ["kind 7 2", "pair 0 B2 C3", "kind 1 4"])
def test_double_tap_acts_once(action):
    driver = create_driver(BLOCKED_TWINS)
    driver.submit_action(action)
    with pytest.raises(StaleActionError):
        driver.submit_action(action)


def test_miss_freezes_a_racer_for_3_seconds_but_lets_them_look():
    driver = create_driver(BLOCKED_TWINS, mode="race")
    driver.submit_action("kind 7 2")
    driver.now_ms = 2999
    assert driver.submit_action("kind 1 4") == "hold A1"
    assert get_rejection(driver.submit_action, "hint") == ("link.frozen", {"n": 1})
    driver.now_ms = 3000
    driver.submit_action("hint")


def test_miss_on_a_board_of_release_0_1_costs_nothing():
    board = create_driver(BLOCKED_TWINS).board._replace(
        scoring=LinkScoring(2, 12_000, miss_penalty_ms=0)
    )
    driver = GameDriver("link", "mini/none", board=board)
    assert get_rejection(driver.submit_action, "pairs - B2 C3")[0] == "link.stop.no_line"
    driver.submit_action("kind 7 2")
    assert driver.progress.penalty_ms == 0


def test_tile_buttons_of_release_0_1_still_select_and_link():
    driver = create_driver(ADJACENT_PAIRS)
    actions = ("tap 0 C1", "tap 0 A1", "untap 0 A1", "tap 0 B1", "tap 0 A1")
    assert list(map(driver.submit_action, actions)) == [
        "hold C1",
        "hold A1",
        "release",
        "hold B1",
        "link B1-A1",
    ]


def test_each_partner_keeps_their_own_selection_when_another_links():
    driver = create_driver(ADJACENT_PAIRS, mode="coop")
    for seat, action in enumerate(("kind 1 4", "kind 2 4", "kind 4 4")):
        driver.submit_action(action, seat)
    driver.submit_action("pair 0 A1 B1", 0)
    assert {
        seat: driver.view.layout[cell] for seat, cell in driver.view.selected_cells.items()
    } == {1: 2, 2: 4}
