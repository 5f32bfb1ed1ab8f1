"""Link with one thumb."""

import pytest

from engine.games.link.grid import GRAVITIES, GRIDS
from tests.support.solvers import count_tiles, find_kind_emoji, find_link_pairs, format_pair_label

MAX_TAP_COUNTS = {"mini": 15, "small": 22, "classic": 46, "large": 75}


def count_responses(harness):
    return sum("/interactions/" in request.path for request in harness.env.http_requests)


def list_kind_emoji(board):
    return [label for label, button in board.buttons.items() if "label" not in button]


def count_rows(board):
    return sum(component["type"] == 1 for component in board.components)


@pytest.mark.parametrize("size", GRIDS)
@pytest.mark.parametrize(
    ("mode", "gravity"),
    [("coop", "none"), *((mode, gravity) for mode in ("solo", "versus") for gravity in GRAVITIES)],
)
async def test_board_is_cleared_by_taps_alone(harness, size, mode, gravity):
    if mode == "versus":
        _, (board,) = await harness.start_race(
            "link", harness.ann, size=size, mode=mode, gravity=gravity
        )
    else:
        board = await harness.ann.run_command("link", size=size, mode=mode, gravity=gravity)
    response_count = count_responses(harness)
    assert "Board cleared" in (await harness.ann.clear_link_by_taps(board)).text
    assert count_responses(harness) - response_count <= MAX_TAP_COUNTS[size]


async def test_kind_offers_all_six_pairs_and_moves_no_button(harness):
    board = await harness.ann.run_command("link", size="large")
    kinds, row_count, image = list_kind_emoji(board), count_rows(board), board.file
    await harness.ann.click_button(board, kinds[7])
    assert (list_kind_emoji(board), count_rows(board)) == (kinds, row_count)
    assert (sum("–" in label for label in board.buttons), board.file != image) == (6, True)
    await harness.ann.click_button(board, kinds[7])
    assert ("Quit" in board.buttons, board.file) == (True, image)


async def test_cleared_kind_keeps_its_place_disabled(harness):
    board = await harness.ann.run_command("link", size="mini")
    kinds = list_kind_emoji(board)
    while not any(board.buttons[kind].get("disabled") for kind in kinds):
        await harness.ann.tap_pair(board, find_link_pairs(board)[0])
    assert list_kind_emoji(board) == kinds


async def test_tapped_pair_with_no_line_says_so_and_adds_3_seconds(harness):
    board = await harness.ann.run_command("link")
    await harness.ann.tap_pair(board, find_link_pairs(board, has_path=False)[0])
    assert ("No line joins" in board.text, count_tiles(board)) == (True, 62)
    assert "includes 0:03" in (await harness.ann.clear_link(board)).text


async def test_coop_choice_is_private_and_changes_no_other_message(harness):
    public_board = await harness.ann.run_command("link", mode="coop")
    first_pair, second_pair = find_link_pairs(public_board, 2)
    bob = await harness.bob.click_button(
        public_board, find_kind_emoji(public_board, first_pair[:2])
    )
    await harness.advance_time(4)
    components, request_count = (
        (public_board.components, bob.components),
        len(harness.env.http_requests),
    )
    ann = await harness.ann.click_button(
        public_board, find_kind_emoji(public_board, second_pair[:2])
    )
    await harness.advance_time(4)
    assert (ann.is_private, bob.is_private) == (True, True)
    assert (public_board.components, bob.components) == components
    assert len(harness.env.http_requests) - request_count == 1
    await harness.bob.click_button(bob, format_pair_label(first_pair))
    assert count_tiles(bob) == count_tiles(public_board) == 60
    await harness.advance_time(4)
    assert count_tiles(ann) == 60


async def test_play_again_from_a_private_coop_view_posts_a_shared_board(harness):
    public_board = await harness.ann.run_command("link", mode="coop", size="mini")
    view = await harness.ann.clear_link_by_taps(public_board)
    assert (view.is_private, "Board cleared" in public_board.text) == (True, True)
    assert not (await harness.ann.click_button(view, "Play again")).is_private


async def test_selection_in_coop_does_not_reorder_partners_with_equal_points(harness):
    board = await harness.ann.run_command("link", mode="coop", size="mini")
    view = await harness.bob.click_button(board, find_kind_emoji(board, "A1"))
    assert view.text.index("**ann**") < view.text.index("**bob**")
