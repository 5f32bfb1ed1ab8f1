"""The symbols that every image of a maze uses."""

from bot.rendering.canvas import Point, SupersampledCanvas
from bot.rendering.colors import BACKGROUND_COLOR, MINT, TEXT_COLOR, VIOLET, Color
from engine.games.maze.grid import DOWN, STAIRS_MASK, UP


def draw_stairs(canvas: SupersampledCanvas, center: Point, size: float, mask: int) -> None:
    """Draw a triangle that points up, one that points down, or both, as `mask` says."""
    x, y = center
    has_both = mask & STAIRS_MASK == STAIRS_MASK
    for direction, sign, color in ((UP, -1, MINT), (DOWN, 1, VIOLET)):
        if mask & direction:
            base, tip = (0.07, 0.55) if has_both else (-0.36, 0.46)
            half_width = size * (0.38 if has_both else 0.48)
            corners = [
                (x - half_width, y + sign * base * size),
                (x + half_width, y + sign * base * size),
            ]
            canvas.draw_polygon([*corners, (x, y + sign * tip * size)], color)


def draw_exit(canvas: SupersampledCanvas, center: Point, size: float) -> None:
    """Draw a checkered square."""
    left, top, square_size = center[0] - size / 2, center[1] - size / 2, size / 4
    canvas.draw_rectangle((left - 1, top - 1, left + size + 1, top + size + 1), TEXT_COLOR)
    for index in range(16):
        row, column = divmod(index, 4)
        if (row + column) % 2:
            x, y = left + column * square_size, top + row * square_size
            canvas.draw_rectangle((x, y, x + square_size, y + square_size), BACKGROUND_COLOR)


def draw_rival(
    canvas: SupersampledCanvas, bottom_center: Point, height: float, color: Color
) -> None:
    """Draw a small ghost."""
    x, y = bottom_center
    radius = height * 0.38
    canvas.draw_circle((x, y - height + radius), radius, color)
    canvas.draw_rectangle((x - radius, y - height + radius, x + radius, y - radius / 3), color)
    for offset in (-2, 0, 2):
        canvas.draw_circle((x + offset * radius / 3, y - radius / 3), radius / 3, color)
    for side in (-1, 1):
        eye_x, eye_y = x + side * radius * 0.4, y - height * 0.6
        canvas.draw_circle((eye_x, eye_y), radius * 0.28, TEXT_COLOR)
        canvas.draw_circle((eye_x, eye_y + radius * 0.04), radius * 0.14, BACKGROUND_COLOR)
