"""The text view: a grid of emoji squares."""

from bot.games.maze.tile_map import Tile, build_tile_rows
from engine.games.maze.state import MazeView

TILE_EMOJI = {
    Tile.FOG: "⬛",
    Tile.WALL: "🟫",
    Tile.FLOOR: "⬜",
    Tile.TRAIL: "🟨",
    Tile.STAIRS_UP: "🔼",
    Tile.STAIRS_DOWN: "🔽",
    Tile.STAIRS_BOTH: "🔃",
    Tile.EXIT: "🏁",
    Tile.RIVAL: "👾",
    Tile.RACER: "🔵",
}

_MAX_WIDTH, _MAX_HEIGHT = 11, 15
"""A wider row wraps on a 330 px screen, and clients render only about 200 emoji in a message."""
_LINE_BREAK = 255
_TRANSLATION = {int(tile): emoji for tile, emoji in TILE_EMOJI.items()} | {_LINE_BREAK: "\n"}


def render_emoji_map(view: MazeView) -> str:
    """Return a line for each row of tiles."""
    rows = build_tile_rows(view, _MAX_WIDTH, _MAX_HEIGHT)
    return bytes([_LINE_BREAK]).join(rows).decode("latin-1").translate(_TRANSLATION)
