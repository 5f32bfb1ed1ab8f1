"""A player's ratings over time."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rendering.canvas import SupersampledCanvas
from bot.rendering.colors import BACKGROUND_COLOR, BORDER_COLOR, MUTED_TEXT_COLOR, Color
from bot.rendering.encoders import encode_png

_WIDTH, _HEIGHT, _MARGIN = 560, 200, 28
_LEFT, _RIGHT = 80, _WIDTH - 54


class RatingSeries(NamedTuple):
    """One game's line, with at least two ratings, the oldest first."""

    icon: str
    color: Color
    ratings: Sequence[int]


def render_rating_chart(all_series: Sequence[RatingSeries]) -> bytes:
    """Return the chart as a PNG. Each line ends in its game's icon."""
    canvas = SupersampledCanvas(_WIDTH, _HEIGHT, BACKGROUND_COLOR, scale=2)
    lowest = min(min(series.ratings) for series in all_series) // 20 * 20
    highest = max(max(series.ratings) for series in all_series) // 20 * 20 + 20

    def get_y(rating: float) -> float:
        return _HEIGHT - _MARGIN - (_HEIGHT - 2 * _MARGIN) * (rating - lowest) / (highest - lowest)

    for rating in (lowest, (lowest + highest) // 2, highest):
        canvas.draw_line([(_LEFT, get_y(rating)), (_RIGHT, get_y(rating))], BORDER_COLOR, 1.5)
        canvas.draw_text((_LEFT - 12, get_y(rating)), str(rating), 20, MUTED_TEXT_COLOR, "rm")
    for icon, color, ratings in all_series:
        step = (_RIGHT - _LEFT) / (len(ratings) - 1)
        points = [(_LEFT + index * step, get_y(rating)) for index, rating in enumerate(ratings)]
        canvas.draw_line(points, color, 4)
        canvas.draw_circle(points[-1], 7, color, BACKGROUND_COLOR, 2)
        canvas.draw_emoji((_RIGHT + 28, points[-1][1]), icon, 26)
    return encode_png(canvas.downsample())
