"""The podium that ends a series."""

from functools import cache, lru_cache
from random import Random

from PIL import Image

from bot.rendering.canvas import SupersampledCanvas
from bot.rendering.colors import (
    AMBER,
    BACKGROUND_COLOR,
    MARKER_COLORS,
    SURFACE_COLOR,
    TEXT_COLOR,
    blend_colors,
)
from bot.rendering.encoders import encode_png

_WIDTH, _HEIGHT, _FLOOR_Y = 540, 320, 304
_STEP_WIDTH = 150
_STEP_CENTERS = (270, 112, 428)
_STEP_HEIGHTS = {1: 150, 2: 112, 3: 84}
_STEP_COLORS = {1: AMBER, 2: (200, 208, 232), 3: (222, 148, 96)}
_EMOJI = {1: "🏆", 2: "🥈", 3: "🥉"}
_CONFETTI_COUNT = 70


@lru_cache(maxsize=32)
def render_podium(steps: tuple[tuple[int, int], ...]) -> bytes:
    """Return a PNG of up to three steps, each a rank and its points. Every player's is the same."""
    canvas = SupersampledCanvas(_WIDTH, _HEIGHT, scale=2, background=BACKGROUND_COLOR)
    canvas.image.paste(_render_backdrop())
    for x, (rank, points) in zip(_STEP_CENTERS, steps, strict=False):
        top, color = _FLOOR_Y - _STEP_HEIGHTS[rank], _STEP_COLORS[rank]
        left, right = x - _STEP_WIDTH / 2, x + _STEP_WIDTH / 2
        canvas.draw_rectangle(
            (left, top, right, _FLOOR_Y), blend_colors(color, BACKGROUND_COLOR, 0.25), 10
        )
        canvas.draw_rectangle((left, top, right, _FLOOR_Y - 10), color, 10)
        canvas.draw_text((x, (top + _FLOOR_Y - 10) / 2), str(rank), 60, BACKGROUND_COLOR)
        canvas.draw_rectangle((x - 46, top - 46, x + 46, top - 6), SURFACE_COLOR, 20)
        canvas.draw_text((x, top - 26), str(points), 30, TEXT_COLOR)
        size = 84 if rank == 1 else 64
        canvas.draw_emoji((x, top - 54 - size / 2), _EMOJI[rank], size)
    return encode_png(canvas.downsample())


@cache
def _render_backdrop() -> Image.Image:
    canvas, rng = SupersampledCanvas(_WIDTH, _HEIGHT, BACKGROUND_COLOR, scale=2), Random(0)
    for index in range(_CONFETTI_COUNT):
        x, y = rng.uniform(10, _WIDTH - 10), rng.triangular(8, _FLOOR_Y, 8)
        color = blend_colors(MARKER_COLORS[index % len(MARKER_COLORS)], BACKGROUND_COLOR, 0.4)
        canvas.draw_line([(x, y), (x + rng.uniform(-6, 6), y + rng.uniform(2, 7))], color, 4)
    return canvas.image
