"""Each board image is decoded from its pixels, and compared with the state that it should show."""

from random import Random
from unittest.mock import patch

import pytest

from bot.games.maze.emoji_map import render_emoji_map
from bot.games.maze.images import first_person, floor_map
from bot.games.maze.images.corridor_sprites import SKINS
from bot.games.maze.images.replay import render_replay
from bot.games.maze.images.solution import render_positions, render_solution
from bot.rendering.colors import AMBER, MARKER_COLORS
from engine.game import BotLevel
from engine.games.maze.grid import COMPASS, DOWN, EAST, NORTH, SOUTH, UP, WEST
from engine.games.maze.state import MazeView
from tests.support.game_driver import GameDriver
from tests.support.images import decode_image, find_changed_box, is_bright, is_close

OFFSETS = {NORTH: (0, -1), EAST: (1, 0), SOUTH: (0, 1), WEST: (-1, 0)}


def explore_maze(variant, move_count):
    driver, rng = GameDriver("maze", variant, seed=3), Random(0)
    for _ in range(move_count):
        if not driver.progress.is_done:
            driver.play_bot_move(BotLevel.EASY, rng)
    return driver


def read_open_directions(image, center, cell_size):
    x, y = center
    return sum(
        direction
        for direction, (dx, dy) in OFFSETS.items()
        if not is_bright(
            image.getpixel((round(x + dx * cell_size / 2), round(y + dy * cell_size / 2)))
        )
    )


def test_map_shows_the_walls_of_seen_cells_the_racer_and_fog():
    view = explore_maze("7x1/stairs", 5).view
    image = decode_image(floor_map.render_floor_map(view))
    assert 5 < sum(map(bool, view.seen_cell_masks)) < 49
    for cell, mask in enumerate(view.seen_cell_masks):
        x, y = (
            floor_map.MARGIN + (index + 0.5) * floor_map.CELL_SIZE
            for index in divmod(cell, 7)[::-1]
        )
        assert is_close(image.getpixel((x + 12, y)), AMBER) == (cell == view.cell)
        assert (image.getpixel((x - 17, y - 17))[2] > 90) == bool(mask)
        assert not mask or read_open_directions(image, (x, y), floor_map.CELL_SIZE) == mask & 15


@pytest.mark.parametrize("is_replay", [False, True])
def test_solution_shows_every_wall_and_exactly_the_cells_that_were_walked(is_replay):
    driver = explore_maze("7x1/stairs", 6)
    render = render_replay if is_replay else render_solution
    image = decode_image(render(driver.board, range(1), (driver.state,)))
    walked = {cell for cell, _ in driver.state.get_trail()}
    for cell, mask in enumerate(driver.board.cell_masks):
        center = (10 + (cell % 7 + 0.5) * 48, 34 + (cell // 7 + 0.5) * 48)
        assert read_open_directions(image, center, 48) == mask
        if cell not in {driver.state.cell, 48}:
            assert is_close(image.getpixel(center), MARKER_COLORS[0]) == (cell in walked)


def render_corridor(facing, masks, skin="dungeon", rivals=None):
    """Render from the middle of a 5 by 5 floor, given the mask of each cell ahead, unoverlaid."""
    seen_masks, (dx, dy) = bytearray(25), OFFSETS[facing]
    for distance, mask in enumerate(masks):
        seen_masks[12 + distance * (dx + 5 * dy)] = mask | 64
    with patch.object(first_person, "draw_overlays"):
        return first_person.render_first_person(
            MazeView(5, 2, 1, bytes(seen_masks), 12, facing, 0, rivals or {}, 0), skin
        )


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize("facing", COMPASS)
def test_first_person_puts_each_opening_on_its_own_side(facing, skin):
    on_left = {NORTH: WEST, WEST: SOUTH, SOUTH: EAST, EAST: NORTH}
    on_right = {left: direction for direction, left in on_left.items()}
    closed = render_corridor(facing, [0], skin)
    assert find_changed_box(closed, render_corridor(facing, [on_left[facing]], skin))[2] < 240
    assert find_changed_box(closed, render_corridor(facing, [on_right[facing]], skin))[0] > 240


def test_first_person_draws_a_farther_opening_nearer_the_middle():
    closed = render_corridor(NORTH, [NORTH, NORTH, 0])
    near, far = (
        find_changed_box(closed, render_corridor(NORTH, masks))
        for masks in ([NORTH, NORTH | WEST, 0], [NORTH, NORTH, WEST])
    )
    assert near[2] <= far[0] < 240


def test_first_person_shows_stairs_up_above_stairs_down_and_a_rival_ahead():
    empty = render_corridor(NORTH, [NORTH, 0])
    up, down = (
        find_changed_box(empty, render_corridor(NORTH, [NORTH | stairs, 0]))
        for stairs in (UP, DOWN)
    )
    left, _, right, _ = find_changed_box(empty, render_corridor(NORTH, [NORTH, 0], rivals={1: 7}))
    assert (up[1] < 60, down[1] > 100, left < 240 < right) == (True, True, True)


def test_first_person_shows_darkness_where_a_corridor_leaves_the_seen_cells():
    dark, wall = (
        decode_image(render_corridor(NORTH, [NORTH, mask])).getpixel((240, 150))
        for mask in (NORTH, 0)
    )
    assert (is_close(dark, SKINS["dungeon"].dark_color), is_close(wall, dark)) == (True, False)


@pytest.mark.parametrize("facing", COMPASS)
def test_first_person_inset_puts_ahead_at_the_top_and_left_on_the_left(facing):
    on_left = {NORTH: WEST, WEST: SOUTH, SOUTH: EAST, EAST: NORTH}[facing]
    seen_masks = bytes((64 | facing | on_left) * (cell == 24) for cell in range(49))
    image = decode_image(
        first_person.render_first_person(
            MazeView(7, 2, 1, seen_masks, 24, facing, 0, {}, 0), "neon"
        )
    )
    is_open = [
        is_bright(image.getpixel((73 + 13 * dx, 73 + 13 * dy))) for dx, dy in OFFSETS.values()
    ]
    assert is_open == [True, False, False, True]


@pytest.mark.parametrize(
    ("facing", "expected"), [(NORTH, (-1, 5)), (EAST, (5, 1)), (SOUTH, (1, -5)), (WEST, (-5, -1))]
)
def test_first_person_dial_points_where_the_words_say(facing, expected):
    view = MazeView(7, 2, 1, bytes(64 * (cell == 36) for cell in range(49)), 36, facing, 0, {}, 0)
    ahead, right = view.relative_exit_offset
    dial = decode_image(first_person.render_first_person(view, "neon")).crop((406, 6, 474, 74))
    flag_x, flag_y = (round(34 + 25 * offset / 26**0.5) for offset in (right, -ahead))
    flag_pixels = dial.crop((flag_x - 6, flag_y - 6, flag_x + 6, flag_y + 6)).getcolors()
    assert (ahead, right) == expected
    assert sum(count for count, pixel in flag_pixels if min(pixel) > 220) > 25


def test_spectators_map_shows_the_walls_of_only_the_seen_cells():
    driver = explore_maze("7x1/stairs", 3)
    known_board = driver.game.get_spectator_view(driver.board, {0: driver.state}).board
    image = decode_image(render_positions(known_board, range(1), [driver.state.cell]))
    assert 0 in known_board.cell_masks
    for cell, mask in enumerate(driver.state.seen_cell_masks):
        x, y = (10 + (cell % 7 + 0.5) * 48, 34 + (cell // 7 + 0.5) * 48)
        if cell != driver.view.exit_cell:
            assert (image.getpixel((x - 18, y - 18))[2] > 62) == bool(mask)
        assert not mask or read_open_directions(image, (x, y), 48) == mask & 15


@pytest.mark.parametrize("variant", ["3x2/stairs/lantern", "7x2/stairs", "20x2/labyrus/lantern"])
def test_emoji_map_keeps_one_size_and_agrees_with_the_seen_cells(variant):
    for move_count in range(0, 40, 3):
        view = explore_maze(variant, move_count).view
        rows = render_emoji_map(view).splitlines()
        width, height = (min(limit, 2 * view.size + 1) for limit in (11, 15))
        assert [len(row) for row in rows] == [width] * height
        ((racer_y, racer_x),) = [(y, row.index("🔵")) for y, row in enumerate(rows) if "🔵" in row]
        for cell, mask in enumerate(view.seen_cell_masks):
            x = racer_x + 2 * (cell % view.size - view.cell % view.size)
            y = racer_y + 2 * (cell // view.size - view.cell // view.size)
            if cell in (view.cell, view.exit_cell) or not (
                0 < x < width - 1 and 0 < y < height - 1
            ):
                continue
            floor = {0: "🟨" if mask & 128 else "⬜", 16: "🔼", 32: "🔽", 48: "🔃"}[mask & 48]
            assert rows[y][x] == (floor if mask else "⬛")
            for direction, (dx, dy) in OFFSETS.items() if mask else ():
                assert (rows[y + dy][x + dx] in "⬜🟨") == bool(mask & direction)
