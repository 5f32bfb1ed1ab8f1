"""What a racer sees ahead.

In one-point perspective each cell's sides fill their own upright strip of the picture, so any
view can be put together from strips of a few scenes that were painted once.
"""

from collections.abc import Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

from PIL import Image

from bot.games.maze.images.corridor_sprites import (
    HEIGHT,
    MAX_DEPTH,
    SKINS,
    WIDTH,
    CorridorRenderer,
    get_half_width,
)
from bot.games.maze.images.overlays import TILE_COLORS, draw_overlays, render_overlay_sprites
from bot.rendering.canvas import PositionedSprite
from bot.rendering.colors import (
    MARKER_COLORS,
    get_marker_color,
)
from bot.rendering.encoders import encode_png
from bot.rendering.sprite_atlas import SpriteAtlas
from engine.games.maze.grid import DOWN, UP, rotate_direction
from engine.games.maze.movement import iter_corridor
from engine.games.maze.state import MazeView

_CENTER_X = WIDTH // 2
_ATLAS_EXECUTOR = ThreadPoolExecutor(1, "sprites")

Corners = dict[Hashable, tuple[int, int]]


def render_first_person(view: MazeView, skin: str) -> bytes:
    """Return a PNG of what the racer faces."""
    atlas, corners = request_atlas(skin).result()
    image = atlas.create_image(WIDTH, HEIGHT, SKINS[skin].dark_color)
    corridor = [view.cell, *iter_corridor(view.size, view.seen_cell_masks, view.cell, view.facing)]
    cells_ahead = [cell for cell in corridor if view.seen_cell_masks[cell]]
    # The corridor ends in a wall, or goes on into cells that the racer has not seen.
    is_dark = len(cells_ahead) < len(corridor) or len(corridor) > MAX_DEPTH
    sprite_keys: list[Hashable] = [] if is_dark else [("end", len(corridor) - 1)]
    nearest_last = list(enumerate(cells_ahead[:MAX_DEPTH]))[::-1]
    for depth, cell in nearest_last:
        for side in (-1, 1):
            direction = rotate_direction(view.facing, side)
            # Torches belong to their walls, so they come closer as the racer walks.
            has_torch = (cell * 5 + view.floor + direction) % 3 == 0
            sprite_keys.append(
                (
                    "open"
                    if view.seen_cell_masks[cell] & direction
                    else "lit"
                    if has_torch
                    else "wall",
                    depth,
                    side,
                )
            )
    rivals = {cell: get_marker_color(seat) for seat, cell in view.rival_cells.items()}
    for depth, cell in nearest_last:
        if cell == view.exit_cell:
            sprite_keys.append(("exit", depth))
        sprite_keys += [
            ("ladder", depth, direction)
            for direction in (UP, DOWN)
            if view.seen_cell_masks[cell] & direction
        ]
        if cell in rivals:
            sprite_keys.append(("rival", depth, rivals[cell]))
    for key in sprite_keys:
        atlas.paste_sprite(image, key, *corners[key])
    draw_overlays(atlas, image, view)
    return encode_png(image)


@cache
def request_atlas(skin: str) -> Future[tuple[SpriteAtlas, Corners]]:
    """Start to render the sprites of `skin` in the background, unless that has been done."""
    return _ATLAS_EXECUTOR.submit(_render_atlas, skin)


def _render_atlas(skin: str) -> tuple[SpriteAtlas, Corners]:
    renderer, dark_color = CorridorRenderer(SKINS[skin]), SKINS[skin].dark_color
    sprites: dict[Hashable, Image.Image] = dict(render_overlay_sprites())
    corners: Corners = {}

    def add_strip(key: Hashable, scene: Image.Image, left: int, right: int) -> None:
        sprites[key], corners[key] = scene.crop((left, 0, right, HEIGHT)), (left, 0)

    sides = {
        "wall": renderer.render_walls(has_torches=False),
        "lit": renderer.render_walls(has_torches=True),
        "open": renderer.render_openings(),
    }
    for depth in range(MAX_DEPTH):
        inner = get_half_width(depth)
        add_strip(
            ("end", depth), renderer.render_dead_end(depth), _CENTER_X - inner, _CENTER_X + inner
        )
        for kind, scene in sides.items():
            for side in (-1, 1):
                left, right = sorted(
                    _CENTER_X + side * get_half_width(edge) for edge in (depth - 1, depth)
                )
                add_strip((kind, depth, side), scene, left, right)
        objects: dict[Hashable, PositionedSprite] = {("exit", depth): renderer.render_exit(depth)}
        objects |= {
            ("ladder", depth, direction): renderer.render_ladder(depth, direction)
            for direction in (UP, DOWN)
        }
        objects |= {
            ("rival", depth, color): renderer.render_rival(depth, color) for color in MARKER_COLORS
        }
        for key, positioned in objects.items():
            sprites[key], corners[key] = positioned
    return SpriteAtlas(
        sprites, [dark_color, *TILE_COLORS.values()], matte_color=dark_color
    ), corners
