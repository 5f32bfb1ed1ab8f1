"""Pillars against an evening sky, and the water between two of them."""

from collections.abc import Hashable
from functools import cache
from itertools import product
from math import sin, tau

from PIL import Image

from bot.rendering.canvas import SupersampledCanvas
from bot.rendering.colors import (
    AMBER,
    BACKGROUND_COLOR,
    BORDER_COLOR,
    MINT,
    MUTED_TEXT_COLOR,
    SKY,
    SURFACE_COLOR,
    TEXT_COLOR,
    TILE_EDGE_COLOR,
    Color,
    blend_colors,
)
from bot.rendering.encoders import encode_gif, encode_png
from bot.rendering.sprite_atlas import SpriteAtlas
from engine.games.pillars.rules import (
    MAX_HEIGHT,
    PILLAR_COUNT,
    Heights,
    Pair,
    calculate_all_areas,
    calculate_area,
)

COLUMN_WIDTH, SHAFT_WIDTH, UNIT_HEIGHT = 58, 34, 26
GROUND_Y = 42 + MAX_HEIGHT * UNIT_HEIGHT
WIDTH, HEIGHT = PILLAR_COUNT * COLUMN_WIDTH, GROUND_Y + 46

_GAP = (COLUMN_WIDTH - SHAFT_WIDTH) // 2
_HORIZON_COLOR = (104, 70, 138)
_SHALLOW_COLOR, _DEEP_COLOR = (46, 200, 240), (18, 84, 196)
_FOAM_COLOR = (214, 247, 255)
_STAR_POSITIONS = (
    (30, 22),
    (97, 58),
    (151, 14),
    (226, 44),
    (289, 20),
    (352, 66),
    (405, 12),
    (468, 40),
)


def render_pillars(
    heights: Heights,
    picks: tuple[int, ...],
    water_pair: Pair | None = None,
    best_pair: Pair | None = None,
) -> bytes:
    """Return a PNG, with water in `water_pair` and a dashed outline around `best_pair`."""
    image = _compose_pillars(heights, picks)
    _draw_result(image, heights, water_pair, best_pair)
    return encode_png(image)


def render_filling_animation(heights: Heights, pair: Pair) -> bytes:
    """Return a GIF in which the water fills `pair`."""
    base_image, depth = (
        _compose_pillars(heights, pair),
        _get_water_level(heights, pair) * UNIT_HEIGHT,
    )
    frames = [base_image.copy() for _ in range(9)]
    for index, frame in enumerate(frames[:-1]):
        _draw_water(
            frame,
            heights,
            pair,
            max(12, round(depth * sin(tau / 4 * index / 8))),
            wave_offset=index * 7,
        )
    _draw_result(frames[-1], heights, pair, None)
    return encode_gif(frames, 90, is_looped=False)


def render_area_table(heights: Heights, own_pair: Pair | None) -> bytes:
    """Return a PNG of every pair's area. The best are circles, and `own_pair` is framed."""
    areas, cell_size = calculate_all_areas(heights), 54
    best_area = max(areas.values())
    canvas = SupersampledCanvas(
        cell_size * PILLAR_COUNT + 12, cell_size * PILLAR_COUNT + 12, BACKGROUND_COLOR, scale=2
    )
    for index in range(1, PILLAR_COUNT):
        offset = 6 + cell_size * index + cell_size / 2
        _draw_number(canvas, (offset, 6 + cell_size / 2), index + 1, is_picked=False)
        _draw_number(canvas, (offset - cell_size, offset), index, is_picked=False)
    for (left, right), area in areas.items():
        x, y = 6 + cell_size * right, 6 + cell_size * (left + 1)
        fill = (
            MINT
            if area == best_area
            else blend_colors(SURFACE_COLOR, _DEEP_COLOR, area / best_area)
        )
        canvas.draw_rectangle(
            (x + 2, y + 2, x + cell_size - 2, y + cell_size - 2),
            fill,
            cell_size / 2 if area == best_area else 9,
        )
        if (left, right) == own_pair:
            canvas.draw_rectangle((x, y, x + cell_size, y + cell_size), None, 11, AMBER, 5)
        canvas.draw_text(
            (x + cell_size / 2, y + cell_size / 2),
            str(area),
            24,
            BACKGROUND_COLOR if area == best_area else TEXT_COLOR,
        )
    return encode_png(canvas.downsample())


def _compose_pillars(heights: Heights, picks: tuple[int, ...]) -> Image.Image:
    atlas = get_atlas()
    image = atlas.create_image(WIDTH, HEIGHT, BACKGROUND_COLOR)
    for index, height in enumerate(heights):
        atlas.paste_sprite(image, ("pillar", height, index in picks), index * COLUMN_WIDTH, 0)
        atlas.paste_sprite(image, ("base", index, index in picks), index * COLUMN_WIDTH, GROUND_Y)
    for x, y in _STAR_POSITIONS:
        if y < GROUND_Y - heights[x // COLUMN_WIDTH] * UNIT_HEIGHT - 34:
            atlas.paste_centered(image, "star", x, y)
    return image


def _draw_result(
    image: Image.Image, heights: Heights, water: Pair | None, best_pair: Pair | None
) -> None:
    atlas = get_atlas()
    if water:
        _draw_water(image, heights, water, _get_water_level(heights, water) * UNIT_HEIGHT)
    if best_pair:
        left, right = (index * COLUMN_WIDTH + COLUMN_WIDTH // 2 for index in best_pair)
        top = GROUND_Y - _get_water_level(heights, best_pair) * UNIT_HEIGHT
        for x in range(left, right - 8, 18):
            atlas.paste_sprite(image, "dash", x, top - 3)
        for y in range(top, GROUND_Y - 10, 18):
            atlas.paste_sprite(image, "drop", left + SHAFT_WIDTH // 2 - 1, y)
            atlas.paste_sprite(image, "drop", right - SHAFT_WIDTH // 2 - 6, y)
        atlas.paste_centered(
            image,
            ("area", calculate_area(heights, best_pair), MINT),
            _get_label_x(best_pair, -1),
            top - 16,
        )
    if water:
        y = GROUND_Y - max(14, _get_water_level(heights, water) * UNIT_HEIGHT // 3)
        atlas.paste_centered(
            image, ("area", calculate_area(heights, water), TEXT_COLOR), _get_label_x(water, 1), y
        )


def _draw_water(
    image: Image.Image, heights: Heights, pair: Pair, depth: int, wave_offset: int = 0
) -> None:
    atlas, top = get_atlas(), GROUND_Y - depth
    left, right = pair[0] * COLUMN_WIDTH + _GAP + SHAFT_WIDTH, pair[1] * COLUMN_WIDTH + _GAP
    water = atlas.create_image(WIDTH, GROUND_Y, BACKGROUND_COLOR)
    for index in range(pair[0], pair[1] + 1):
        atlas.paste_sprite(water, ("wet", heights[index]), index * COLUMN_WIDTH, 0)
        if depth > 2 * UNIT_HEIGHT:
            rise = (index * 67 + wave_offset * 3) % (depth - 48)
            atlas.paste_centered(water, "bubbles", index * COLUMN_WIDTH, GROUND_Y - 18 - rise)
    water.paste(image.crop((0, top, WIDTH, top + 6)), (0, top))
    atlas.paste_sprite(water, "surface", -wave_offset, top)
    image.paste(water.crop((left, top, right, GROUND_Y)), (left, top))


def _get_water_level(heights: Heights, pair: Pair) -> int:
    return min(heights[pair[0]], heights[pair[1]])


def _get_label_x(pair: Pair, bias: int) -> int:
    """Return the x of the gap nearest the middle, where a label hides no height."""
    return (pair[0] + pair[1] + 1 + (bias > 0)) // 2 * COLUMN_WIDTH


@cache
def get_atlas() -> SpriteAtlas:
    """Return the sprites."""
    sprites: dict[Hashable, Image.Image] = {
        "surface": _render_surface(),
        "bubbles": _render_bubbles(),
        "star": _render_pill(4, 4, MUTED_TEXT_COLOR),
        "dash": _render_pill(13, 7, MINT),
        "drop": _render_pill(7, 13, MINT),
    }
    for height in range(1, MAX_HEIGHT + 1):
        sprites["wet", height] = _tint_submerged(_render_pillar(height, is_picked=False))
        for is_picked in (False, True):
            sprites["pillar", height, is_picked] = _render_pillar(height, is_picked=is_picked)
    areas = {
        height * span for height in range(1, MAX_HEIGHT + 1) for span in range(1, PILLAR_COUNT)
    }
    for area, color in product(sorted(areas), (MINT, TEXT_COLOR)):
        sprites["area", area, color] = _render_pill(50, 30, color, str(area))
    for index in range(PILLAR_COUNT):
        for is_picked in (False, True):
            base = SupersampledCanvas(COLUMN_WIDTH, HEIGHT - GROUND_Y, BACKGROUND_COLOR)
            base.draw_rectangle((0, 0, COLUMN_WIDTH, 4), BORDER_COLOR)
            _draw_number(base, (COLUMN_WIDTH / 2, 25), index + 1, is_picked=is_picked)
            sprites["base", index, is_picked] = base.downsample()
    return SpriteAtlas(
        sprites,
        [BACKGROUND_COLOR],
        matte_color=blend_colors(SURFACE_COLOR, _DEEP_COLOR, 0.5),
        has_gradients=True,
    )


@cache
def _render_sky() -> Image.Image:
    canvas = SupersampledCanvas(COLUMN_WIDTH, GROUND_Y, BACKGROUND_COLOR)
    canvas.draw_gradient((0, 0, COLUMN_WIDTH, GROUND_Y), BACKGROUND_COLOR, _HORIZON_COLOR, 36)
    return canvas.image


def _render_pillar(height: int, *, is_picked: bool) -> Image.Image:
    canvas = SupersampledCanvas(COLUMN_WIDTH, GROUND_Y, BACKGROUND_COLOR)
    canvas.image.paste(_render_sky())
    stone = AMBER if is_picked else blend_colors(TEXT_COLOR, TILE_EDGE_COLOR, 0.5)
    shade, top = blend_colors(stone, (120, 70, 70), 0.36), GROUND_Y - height * UNIT_HEIGHT
    canvas.draw_rectangle((_GAP, top, _GAP + SHAFT_WIDTH, GROUND_Y + 9), shade, 5)
    for block in range(height):
        y = top + block * UNIT_HEIGHT
        canvas.draw_rectangle((_GAP, y, _GAP + SHAFT_WIDTH - 6, y + UNIT_HEIGHT - 2), stone, 4)
        canvas.draw_rectangle(
            (_GAP + 3, y + 3, _GAP + 6, y + UNIT_HEIGHT - 5),
            blend_colors(stone, (255, 255, 255), 0.6),
            1.5,
        )
    canvas.draw_text((COLUMN_WIDTH / 2 - 1, top + 12), str(height), 20, BACKGROUND_COLOR)
    if is_picked:
        canvas.draw_polygon(
            [
                (COLUMN_WIDTH / 2 - 11, top - 22),
                (COLUMN_WIDTH / 2 + 11, top - 22),
                (COLUMN_WIDTH / 2, top - 7),
            ],
            AMBER,
        )
    return canvas.downsample()


def _tint_submerged(pillar: Image.Image) -> Image.Image:
    water = SupersampledCanvas(COLUMN_WIDTH, GROUND_Y, _DEEP_COLOR, scale=1)
    water.draw_gradient((0, 0, COLUMN_WIDTH, GROUND_Y), _SHALLOW_COLOR, _DEEP_COLOR, 36)
    return Image.blend(pillar, water.downsample(), 0.7)


def _render_surface() -> Image.Image:
    width = WIDTH + 64
    canvas = SupersampledCanvas(width, 16)
    for offset, phase, color in (
        (0, 0.0, _FOAM_COLOR),
        (3, 0.2, blend_colors(SKY, _FOAM_COLOR, 0.35)),
    ):
        crest = [(x, 3 + offset + 2.2 * sin(x / 7 + phase)) for x in range(width + 1)]
        trough = [(x, 11 + 2.5 * sin(x / 11 + 2)) for x in range(width, -1, -1)]
        canvas.draw_polygon(crest + trough, color)
    return canvas.downsample()


def _render_bubbles() -> Image.Image:
    canvas = SupersampledCanvas(20, 30)
    for center, radius in (((8, 24), 2.5), ((13, 15), 3.2), ((7, 5), 4.2)):
        canvas.draw_circle(center, radius, SKY, _FOAM_COLOR, 1.2)
    return canvas.downsample()


def _render_pill(width: int, height: int, color: Color, text: str = "") -> Image.Image:
    canvas = SupersampledCanvas(width, height)
    canvas.draw_rectangle(
        (0, 0, width, height), color, min(width, height) / 2, BACKGROUND_COLOR, 2 if text else 0
    )
    if text:
        canvas.draw_text((width / 2, height / 2), text, 22, BACKGROUND_COLOR)
    return canvas.downsample()


def _draw_number(
    canvas: SupersampledCanvas, center: tuple[float, float], number: int, *, is_picked: bool
) -> None:
    """Draw a pillar's number, shaped like its button."""
    x, y = center
    canvas.draw_rectangle((x - 20, y - 15, x + 20, y + 15), AMBER if is_picked else BORDER_COLOR, 8)
    canvas.draw_text(center, str(number), 21, BACKGROUND_COLOR if is_picked else TEXT_COLOR)
