"""The sprites of one tile set."""

from collections.abc import Hashable
from functools import cache
from string import ascii_uppercase

from PIL import Image

from bot.games.link.tile_sets import TILES_BY_KIND
from bot.rendering.canvas import SupersampledCanvas
from bot.rendering.colors import (
    AMBER,
    BACKGROUND_COLOR,
    BORDER_COLOR,
    CORAL,
    MINT,
    MUTED_TEXT_COLOR,
    SKY,
    SURFACE_COLOR,
    TEXT_COLOR,
    TILE_EDGE_COLOR,
    Color,
    blend_colors,
)
from bot.rendering.sprite_atlas import SpriteAtlas

TILE_SIZE, LABEL_SIZE = 50, 26
PATH_WIDTH = 8
FAINT_PATH_COLOR = blend_colors(SURFACE_COLOR, MUTED_TEXT_COLOR, 0.28)

_GRAVITY_ARROWS = {"down": [1], "left": [2], "up": [3], "right": [0], "centre": [0, 2]}
"""In quarter turns clockwise from the right."""


@cache
def get_atlas(tile_set: str) -> SpriteAtlas:
    """Return the atlas. A tile's key is its kind, and that of an empty cell is 0."""
    empty = SupersampledCanvas(TILE_SIZE, TILE_SIZE, SURFACE_COLOR)
    empty.draw_circle((TILE_SIZE / 2, TILE_SIZE / 2), 2.5, BORDER_COLOR)
    trophy = SupersampledCanvas(96, 96, SURFACE_COLOR, scale=2)
    trophy.draw_emoji((48, 48), "🏆", 92)
    sprites: dict[Hashable, Image.Image] = {0: empty.downsample(), "trophy": trophy.downsample()}
    for kind, (_, emoji) in list(enumerate(TILES_BY_KIND[tile_set]))[1:]:
        sprites[kind] = _render_tile(emoji)
    for text in (*ascii_uppercase[:10], *map(str, range(1, 11))):
        label = SupersampledCanvas(LABEL_SIZE, LABEL_SIZE, BACKGROUND_COLOR)
        label.draw_text(
            (LABEL_SIZE / 2, LABEL_SIZE / 2), text, 21 if len(text) < 2 else 19, TEXT_COLOR
        )
        sprites["label", text] = label.downsample()
    for turn_count in range(4):
        badge = SupersampledCanvas(44, 44)
        badge.draw_badge(
            (22, 22), 21.5, *((str(turn_count), MINT) if turn_count < 3 else ("3✗", CORAL))
        )
        sprites["turns", turn_count] = badge.downsample()
    for color in (AMBER, MINT, CORAL):
        sprites["joint", color] = _render_dot(PATH_WIDTH + 6, color, color)
    sprites["end"] = _render_dot(26, SURFACE_COLOR, AMBER)
    sprites |= {("frame", color): _render_frame(color) for color in (AMBER, SKY)}
    sprites |= {
        ("gravity", gravity): _render_arrows(turns) for gravity, turns in _GRAVITY_ARROWS.items()
    }
    fill_colors = [
        BACKGROUND_COLOR,
        SURFACE_COLOR,
        FAINT_PATH_COLOR,
        MUTED_TEXT_COLOR,
        AMBER,
        MINT,
        CORAL,
    ]
    return SpriteAtlas(sprites, fill_colors, color_count=128)


def _render_tile(emoji: str) -> Image.Image:
    canvas = SupersampledCanvas(TILE_SIZE, TILE_SIZE, SURFACE_COLOR)
    canvas.draw_rectangle((2, 4, TILE_SIZE - 2, TILE_SIZE - 1), TILE_EDGE_COLOR, 8)
    canvas.draw_rectangle((2, 1, TILE_SIZE - 2, TILE_SIZE - 5), TEXT_COLOR, 8)
    canvas.draw_emoji((TILE_SIZE / 2, TILE_SIZE / 2 - 2), emoji, 36)
    return canvas.downsample()


def _render_dot(size: int, center_color: Color, color: Color) -> Image.Image:
    canvas, center = SupersampledCanvas(size, size), (size / 2, size / 2)
    canvas.draw_circle(center, size / 2 - 0.5, color, BACKGROUND_COLOR, 2)
    canvas.draw_circle(center, max(0, size / 2 - 7.5), center_color)
    return canvas.downsample()


def _render_frame(color: Color) -> Image.Image:
    size = TILE_SIZE + 8
    canvas = SupersampledCanvas(size, size)
    canvas.draw_rectangle((0, 0, size, size), None, 13, BACKGROUND_COLOR, 9)
    canvas.draw_rectangle((1, 1, size - 1, size - 1), None, 12, color, 6.5)
    return canvas.downsample()


def _render_arrows(quarter_turns: list[int]) -> Image.Image:
    canvas = SupersampledCanvas(28 * len(quarter_turns), 28, BACKGROUND_COLOR)
    outline = (-12 - 4j, -4j, -11j, 12, 11j, 4j, -12 + 4j)
    for index, turns in enumerate(quarter_turns):
        points = (complex(14 + 28 * index, 14) + point * 1j**turns for point in outline)
        canvas.draw_polygon([(point.real, point.imag) for point in points], MUTED_TEXT_COLOR)
    return canvas.downsample()
