"""A straight corridor in one-point perspective.

The corridor is one unit wide and each cell one unit deep. `x` runs right, `y` down, `z` away.
"""

from collections.abc import Callable
from math import exp, hypot
from random import Random
from typing import NamedTuple

from PIL import Image

from bot.games.maze.images import symbols
from bot.rendering.canvas import Point, PositionedSprite, SupersampledCanvas
from bot.rendering.colors import BACKGROUND_COLOR, MINT, TEXT_COLOR, VIOLET, Color, blend_colors
from engine.games.maze.grid import DOWN, UP

WIDTH, HEIGHT = 480, 320
MAX_DEPTH = 7
"""How many cells ahead are drawn."""

_FOCAL_LENGTH = 380
_WALL_X, _FLOOR_Y = 0.5, 0.36

Point3D = tuple[float, float, float]
Surface = Callable[[float, float], Point3D]


class Skin(NamedTuple):
    """The colors and masonry of one style of wall."""

    stone_color: Color
    vein_color: Color
    joint_color: Color
    floor_color: Color
    dark_color: Color
    lamp_color: Color
    course_count: int


SKINS = {
    "dungeon": Skin(
        stone_color=(186, 142, 104),
        vein_color=(140, 104, 92),
        joint_color=(58, 40, 42),
        floor_color=(128, 112, 112),
        dark_color=(14, 10, 22),
        lamp_color=(255, 196, 84),
        course_count=6,
    ),
    "glacier": Skin(
        stone_color=(176, 224, 248),
        vein_color=(110, 170, 226),
        joint_color=(236, 250, 255),
        floor_color=(96, 140, 196),
        dark_color=(10, 22, 54),
        lamp_color=(214, 255, 246),
        course_count=4,
    ),
    "neon": Skin(
        stone_color=(54, 30, 104),
        vein_color=(30, 22, 74),
        joint_color=(255, 84, 200),
        floor_color=(22, 50, 88),
        dark_color=(8, 4, 24),
        lamp_color=(96, 240, 255),
        course_count=3,
    ),
}


def get_far_edge(depth: int) -> float:
    """Return the `z` at which the cell that is `depth` steps ahead ends."""
    return depth + 1.25


def get_half_width(depth: int) -> int:
    """Return the pixels from the middle of the image to the far corners of the cell at `depth`."""
    return WIDTH // 2 if depth < 0 else round(_FOCAL_LENGTH * _WALL_X / get_far_edge(depth))


def project_point(x: float, y: float, z: float) -> Point:
    """Return the pixel that shows a point of the scene."""
    return WIDTH / 2 + _FOCAL_LENGTH * x / z, HEIGHT / 2 + _FOCAL_LENGTH * y / z


class CorridorRenderer:
    """Renders the scenes and sprites of one skin."""

    def __init__(self, skin: Skin) -> None:
        self._skin = skin
        self._background = self._draw_floor_and_ceiling()

    def render_walls(self, *, has_torches: bool) -> Image.Image:
        """Return the corridor with a wall on both sides of every cell."""
        canvas = self._copy_background()
        for depth in reversed(range(MAX_DEPTH)):
            near = get_far_edge(depth) - 1
            for side in (-_WALL_X, _WALL_X):
                lamp = (side, -0.12, near + 0.76) if has_torches else None
                self._draw_masonry(canvas, lambda u, v, x=side, z=near: (x, v, z + u), 0.82, lamp)  # type: ignore[misc]
                if lamp:
                    self._draw_torch(canvas, lamp)
        return canvas.downsample()

    def render_openings(self) -> Image.Image:
        """Return the corridor with every cell open on both sides."""
        canvas = self._copy_background()
        for depth in reversed(range(MAX_DEPTH)):
            for side in (-1, 1):
                z = get_far_edge(depth)
                self._draw_masonry(canvas, lambda u, v, s=side, z=z: (s * (_WALL_X + u), v, z), 0.5)  # type: ignore[misc]
        return canvas.downsample()

    def render_dead_end(self, depth: int) -> Image.Image:
        """Return the corridor with a wall behind the cell at `depth`."""
        canvas = self._copy_background()
        self._draw_masonry(canvas, lambda u, v: (u - _WALL_X, v, get_far_edge(depth)), 1.0)
        return canvas.downsample()

    def render_ladder(self, depth: int, direction: int) -> PositionedSprite:
        """Return a ladder: up through the ceiling on the left, or down on the right."""
        canvas, z = SupersampledCanvas(WIDTH, HEIGHT), get_far_edge(depth) - 0.1
        x, y, top = (-0.2, -_FLOOR_Y, -_FLOOR_Y - 0.06) if direction == UP else (0.2, _FLOOR_Y, 0.1)
        bottom = _FLOOR_Y if direction == UP else _FLOOR_Y + 0.055
        glow = self._shade_color(MINT if direction == UP else VIOLET, z * 0.6)
        for margin, color in (
            (0.02, glow),
            (0, blend_colors(glow, TEXT_COLOR, 0.6) if direction == UP else (0, 0, 0)),
        ):
            reach, front, back = 0.17 + margin, z - 0.2 - margin, z + 0.03 + margin
            corners = ((-reach, front), (reach, front), (reach, back), (-reach, back))
            canvas.draw_polygon(
                [project_point(x + dx, y, corner_z) for dx, corner_z in corners], color
            )
        bars = [((dx, top), (dx, bottom)) for dx in (-0.09, 0.09)]
        rungs = (top + 0.05 + 0.09 * rung for rung in range(int((bottom - top) / 0.09)))
        bars += [((-0.09, rung), (0.09, rung)) for rung in rungs]
        for color, width in (
            (self._skin.dark_color, 10),
            (self._shade_color((226, 170, 100), z * 0.7), 6),
        ):
            for bar in bars:
                canvas.draw_line(
                    [project_point(x + dx, bar_y, z) for dx, bar_y in bar], color, width / z
                )
        sign = project_point(x, -0.02, z)
        canvas.draw_circle(sign, 26 / z, BACKGROUND_COLOR, glow, 3 / z)
        symbols.draw_stairs(
            canvas, (sign[0], sign[1] + (2 if direction == DOWN else -2) / z), 26 / z, direction
        )
        return canvas.crop_sprite()

    def render_exit(self, depth: int) -> PositionedSprite:
        """Return a lit doorway behind the cell at `depth`."""
        canvas, z = SupersampledCanvas(WIDTH, HEIGHT), get_far_edge(depth) - 0.02
        for ring in range(8):
            half = 0.27 - 0.025 * ring
            color = (
                blend_colors((255, 176, 48), (255, 255, 240), ring / 7)
                if ring
                else BACKGROUND_COLOR
            )
            (left, top), (right, bottom) = (
                project_point(-half, -0.03 - half, z),
                project_point(half, _FLOOR_Y, z),
            )
            canvas.draw_circle(
                ((left + right) / 2, top + (right - left) / 2), (right - left) / 2, color
            )
            canvas.draw_rectangle((left, top + (right - left) / 2, right, bottom), color)
        for index in range(24):
            row, column = divmod(index, 8)
            x, near = column * 0.06 - 0.24, z - 0.08 * (row + 1)
            corners = ((x, near), (x + 0.06, near), (x + 0.06, near + 0.08), (x, near + 0.08))
            canvas.draw_polygon(
                [project_point(a, _FLOOR_Y, b) for a, b in corners],
                TEXT_COLOR if (row + column) % 2 else BACKGROUND_COLOR,
            )
        return canvas.crop_sprite()

    def render_rival(self, depth: int, color: Color) -> PositionedSprite:
        """Return a ghost in the cell at `depth`."""
        canvas, z = SupersampledCanvas(WIDTH, HEIGHT, scale=2), get_far_edge(depth) - 0.2
        x = 0.0 if depth else -0.42
        symbols.draw_rival(
            canvas,
            project_point(x, _FLOOR_Y - 0.03, z),
            (150 if depth else 100) / z,
            self._shade_color(color, z * 0.5),
        )
        return canvas.crop_sprite()

    def _copy_background(self) -> SupersampledCanvas:
        canvas = SupersampledCanvas(WIDTH, HEIGHT, self._skin.dark_color)
        canvas.image.paste(self._background.image)
        return canvas

    def _draw_floor_and_ceiling(self) -> SupersampledCanvas:
        skin, rng = self._skin, Random(1)
        canvas = SupersampledCanvas(WIDTH, HEIGHT, skin.dark_color)
        for y, brightness in ((_FLOOR_Y, 1.0), (-_FLOOR_Y, 0.5)):
            for index in range(3 * MAX_DEPTH * 12):
                row, column = divmod(index, 12)
                x, z = column / 4 - 1.5, 0.25 + (row + 1) / 3
                slab = blend_colors(skin.floor_color, skin.vein_color, rng.random() * 0.3)
                for inset, color in (
                    (0, blend_colors(skin.joint_color, skin.floor_color, 0.3)),
                    (0.006, slab),
                ):
                    left, right, front, back = (
                        x + inset,
                        x + 0.25 - inset,
                        z + inset * 2,
                        z + 1 / 3 - inset * 2,
                    )
                    corners = ((left, front), (right, front), (right, back), (left, back))
                    shade = self._shade_color(color, z, brightness * _get_side_light(x + 0.125))
                    canvas.draw_polygon([project_point(a, y, b) for a, b in corners], shade)
        return canvas

    def _draw_masonry(
        self,
        canvas: SupersampledCanvas,
        surface: Surface,
        brightness: float,
        lamp: Point3D | None = None,
    ) -> None:
        """Draw one wall, from `surface(0, y)` to `surface(1, y)`."""
        skin, rng = self._skin, Random(2)
        height, length = 2 * _FLOOR_Y / skin.course_count, 2 / (skin.course_count + 2)
        for course in range(skin.course_count):
            top = course * height - _FLOOR_Y
            start = -length / 2 * (course % 2)
            while start < 0.999:
                left, right = max(start, 0), min(start + length, 1)
                x, _y, z = middle = surface((left + right) / 2, top + height / 2)
                stone = self._shade_color(
                    blend_colors(skin.stone_color, skin.vein_color, rng.random()),
                    z,
                    brightness * _get_side_light(x),
                )
                if lamp:
                    warmth = exp(-7 * hypot(*(a - b for a, b in zip(middle, lamp, strict=True))))
                    stone = blend_colors(
                        stone, self._shade_color(skin.lamp_color, z * 0.6), warmth * 1.1
                    )
                joint = self._shade_color(skin.joint_color, z, _get_side_light(x))
                # The joint, then the lit upper edge, then the face.
                for gap, drop, color in (
                    (0, 0, joint),
                    (0.005, 0, blend_colors(stone, TEXT_COLOR, 0.16 / z)),
                    (0.005, 0.01, stone),
                ):
                    a, b, up, down = left + gap, right - gap, top + gap + drop, top + height - gap
                    corners = ((a, up), (b, up), (b, down), (a, down))
                    canvas.draw_polygon(
                        [project_point(*surface(*corner)) for corner in corners], color
                    )
                start += length

    def _draw_torch(self, canvas: SupersampledCanvas, position: Point3D) -> None:
        x, y, z = position
        flame_x, flame_y = project_point(x * 0.94, y, z)
        canvas.draw_line(
            [project_point(x, y + 0.14, z), (flame_x, flame_y + 12 / z)],
            self._skin.dark_color,
            8 / z,
        )
        for size, color in (
            (1.0, blend_colors(self._skin.lamp_color, self._skin.vein_color, 0.25)),
            (0.55, blend_colors(self._skin.lamp_color, TEXT_COLOR, 0.8)),
        ):
            radius, shade = 11 * size / z, self._shade_color(color, z * 0.4)
            canvas.draw_circle((flame_x, flame_y + 2 / z), radius, shade)
            canvas.draw_polygon(
                [
                    (flame_x - radius * 0.95, flame_y),
                    (flame_x + radius * 0.95, flame_y),
                    (flame_x, flame_y - 2.4 * radius),
                ],
                shade,
            )

    def _shade_color(self, color: Color, z: float, brightness: float = 1.0) -> Color:
        return blend_colors(
            self._skin.dark_color, color, brightness * min(1, exp(-0.36 * (z - 1.1)))
        )


def _get_side_light(x: float) -> float:
    """Return a brightness factor that falls off inside side passages."""
    return max(0.12, 1 - 1.9 * max(0, abs(x) - _WALL_X))
