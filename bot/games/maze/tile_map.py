"""The surroundings of a racer as square tiles, which the text view and the inset both show.

A floor of n cells across is 2n + 1 tiles across: odd tiles are cells, and even ones are the walls
or openings between them.
"""

from enum import IntEnum
from functools import lru_cache

from engine.games.maze.grid import DOWN, EAST, NORTH, SOUTH, STAIRS_MASK, UP, WEST
from engine.games.maze.state import VISITED_FLAG, MazeView


class Tile(IntEnum):
    """What one tile shows."""

    FOG = 0
    WALL = 1
    FLOOR = 2
    TRAIL = 3
    STAIRS_UP = 4
    STAIRS_DOWN = 5
    STAIRS_BOTH = 6
    EXIT = 7
    RIVAL = 8
    RACER = 9


_STAIR_TILES = {int(UP): Tile.STAIRS_UP, int(DOWN): Tile.STAIRS_DOWN, STAIRS_MASK: Tile.STAIRS_BOTH}


def build_tile_rows(view: MazeView, max_width: int, max_height: int) -> list[bytes]:
    """Return a rectangle of tiles, centered on the racer as far as the floor allows."""
    size, masks = view.size, view.seen_cell_masks
    span = 2 * size + 1
    width, height = min(span, max_width), min(span, max_height)
    left = min(max(2 * (view.cell % size) + 1 - width // 2, 0), span - width)
    top = min(max(2 * (view.cell // size) + 1 - height // 2, 0), span - height)
    rows = []
    for tile_row in range(top, top + height):
        start = tile_row // 2 * size
        if tile_row % 2:
            tiles = _build_cell_row(masks[start : start + size])
        else:
            tiles = _build_edge_row(
                masks[max(0, start - size) : start], masks[start : start + size]
            )
        rows.append(tiles[left : left + width])
    markers = {} if view.exit_cell is None else {view.exit_cell: Tile.EXIT}
    markers |= dict.fromkeys(view.rival_cells.values(), Tile.RIVAL) | {view.cell: Tile.RACER}
    for cell, tile in markers.items():
        y, x = 2 * (cell // size) + 1 - top, 2 * (cell % size) + 1 - left
        if 0 <= x < width and 0 <= y < height:
            rows[y] = rows[y][:x] + bytes([tile]) + rows[y][x + 1 :]
    return rows


# A move changes few rows, so nearly every row has been built before.
@lru_cache(maxsize=8192)
def _build_cell_row(masks: bytes) -> bytes:
    tiles = [Tile.WALL]
    for mask, east_mask in zip(masks, masks[1:] + b"\0", strict=True):
        floor = Tile.TRAIL if mask & VISITED_FLAG else Tile.FLOOR
        tiles += [
            _STAIR_TILES.get(mask & STAIRS_MASK, floor) if mask else Tile.FOG,
            _get_edge_tile(mask, EAST, east_mask, WEST),
        ]
    return bytes([*tiles[:-1], Tile.WALL])


@lru_cache(maxsize=8192)
def _build_edge_row(north_masks: bytes, south_masks: bytes) -> bytes:
    if not north_masks or not south_masks:
        # The outer wall is no secret, and it gives the fog a shape.
        return bytes([Tile.WALL]) * (2 * len(north_masks or south_masks) + 1)
    edges = [
        _get_edge_tile(north, SOUTH, south, NORTH)
        for north, south in zip(north_masks, south_masks, strict=True)
    ]
    tiles = [Tile.WALL]
    for edge, east_edge in zip(edges, [*edges[1:], Tile.WALL], strict=True):
        tiles += [edge, Tile.FOG if edge == east_edge == Tile.FOG else Tile.WALL]
    return bytes(tiles)


def _get_edge_tile(mask: int, direction: int, other_mask: int, opposite: int) -> Tile:
    if not mask and not other_mask:
        return Tile.FOG
    if not (mask & direction or other_mask & opposite):
        return Tile.WALL
    return Tile.TRAIL if mask & other_mask & VISITED_FLAG else Tile.FLOOR
