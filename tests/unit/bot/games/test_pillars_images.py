"""Each image is decoded from its pixels, and compared with the state that it should show."""

import pytest

from bot.games.pillars import images as pillars
from bot.rendering.colors import AMBER, MINT
from tests.support.images import decode_image, find_changed_box, is_close

HEIGHTS = (1, 8, 6, 2, 5, 4, 10, 3, 7)


def test_pillars_have_their_heights_from_left_to_right_and_picks_are_marked():
    image, heights, picks = decode_image(pillars.render_pillars(HEIGHTS, (2, 7))), [], []
    for index in range(9):
        x = index * pillars.COLUMN_WIDTH + 21
        blocks = [
            image.getpixel((x, pillars.GROUND_Y - block * pillars.UNIT_HEIGHT - 4))
            for block in range(10)
        ]
        heights.append(sum(pixel[0] > 200 for pixel in blocks))
        picks += [index] * is_close(blocks[0], AMBER)
    assert (tuple(heights), picks) == (HEIGHTS, [2, 7])


@pytest.mark.parametrize("is_animated", [False, True])
def test_water_fills_the_pair_up_to_its_shorter_pillar(is_animated):
    pair = (1, 4)
    content = (
        pillars.render_filling_animation(HEIGHTS, pair)
        if is_animated
        else pillars.render_pillars(HEIGHTS, pair, pair)
    )
    left, top, right, bottom = find_changed_box(pillars.render_pillars(HEIGHTS, pair), content)
    assert (left // pillars.COLUMN_WIDTH, right // pillars.COLUMN_WIDTH) == pair
    assert (bottom, round((bottom - top) / pillars.UNIT_HEIGHT)) == (pillars.GROUND_Y, 5)


def test_best_pair_is_outlined_after_a_loss():
    left, _, right, _ = find_changed_box(
        pillars.render_pillars(HEIGHTS, ()), pillars.render_pillars(HEIGHTS, (), None, (1, 8))
    )
    assert (left // pillars.COLUMN_WIDTH, right // pillars.COLUMN_WIDTH) == (1, 8)


def test_table_fills_the_best_pair_and_frames_the_chosen_one():
    image = decode_image(pillars.render_area_table(HEIGHTS, (2, 4)))

    def find_pairs(offset, color):
        corners = {(a, b): (6 + 54 * b, 6 + 54 * (a + 1)) for b in range(9) for a in range(b)}
        return [
            pair
            for pair, (x, y) in corners.items()
            if is_close(image.getpixel((x + 27, y + offset)), color)
        ]

    assert (find_pairs(8, MINT), find_pairs(2, AMBER)) == ([(1, 8)], [(2, 4)])
