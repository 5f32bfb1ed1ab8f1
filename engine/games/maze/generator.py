"""Generates mazes. Every maze is a spanning tree: exactly one path joins any two cells."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from random import Random

from engine.games.maze.grid import (
    DIRECTIONS_BY_MASK,
    DOWN,
    EAST,
    OPPOSITE,
    SOUTH,
    START_CELL,
    UP,
    MazeBoard,
    find_parents,
    find_path,
    get_exit_cell,
    get_offsets,
)

PATH_LENGTHS = {(7, 2): range(30, 35), (9, 3): range(66, 75), (13, 4): range(138, 153)}
"""Steps from start to exit for the size and floors of each preset, kept close so times compare."""

Wall = tuple[int, int, int, int]
"""Two adjacent cells, and the direction from each to the other."""

_TOP_FLOOR_ATTEMPTS = 12
_FALSE_STAIR_ATTEMPTS = 4
_MIN_POCKET_SIZE = 3


def generate_labyrus_maze(size: int, floor_count: int, rng: Random) -> MazeBoard:
    """Return a random tree over all floors at once, which has stairs in about half its cells."""
    return MazeBoard(size, floor_count, bytes(_generate_tree(size, floor_count, rng)))


def generate_stairs_maze(size: int, floor_count: int, rng: Random) -> MazeBoard:
    """Return a maze with few stairs, whose solution climbs to the top floor and comes back."""
    if floor_count == 1:
        return generate_labyrus_maze(size, floor_count, rng)
    lengths = PATH_LENGTHS.get((size, floor_count))
    leg_length = (
        lengths[len(lengths) // 2] // (2 * floor_count - 1) - 1 if lengths else size * 3 // 2
    )
    while True:
        floors, stair_cells, step_count = _generate_lower_floors(
            size, floor_count - 1, leg_length, rng
        )
        # The stairs fix every leg but the one across the top floor, so only that floor is redrawn.
        for _ in range(_TOP_FLOOR_ATTEMPTS):
            top_floor = _generate_tree(size, 1, rng)
            crossing = find_path(size, top_floor, *stair_cells)
            if lengths is None or step_count + len(crossing) - 1 in lengths:
                _add_stairs(floors[-1], top_floor, stair_cells)
                _add_false_stair(size, floors[-1], top_floor, crossing, rng)
                return MazeBoard(size, floor_count, b"".join([*floors, top_floor]))


def shuffle_walls(size: int, floor_count: int, rng: Random) -> Iterable[Wall]:
    """Return the inner walls in 256 random buckets, which is ten times faster than `shuffle`."""
    walls = _list_inner_walls(size, floor_count)
    buckets: list[list[Wall]] = [[] for _ in range(256)]
    for wall, bucket_index in zip(walls, rng.randbytes(len(walls)), strict=True):
        buckets[bucket_index].append(wall)
    return chain.from_iterable(buckets)


def _generate_tree(size: int, floor_count: int, rng: Random) -> bytearray:
    """Run Kruskal's algorithm: remove each wall that separates two components."""
    masks = [0] * (size * size * floor_count)
    components = [[cell] for cell in range(len(masks))]
    for cell, neighbor, direction, opposite in shuffle_walls(size, floor_count, rng):
        larger, smaller = components[cell], components[neighbor]
        if larger is not smaller:
            if len(larger) < len(smaller):
                larger, smaller = smaller, larger
            larger += smaller
            for member in smaller:
                components[member] = larger
            masks[cell] += direction
            masks[neighbor] += opposite
    return bytearray(masks)


@lru_cache(maxsize=8)
def _list_inner_walls(size: int, floor_count: int) -> tuple[Wall, ...]:
    area, offsets = size * size, get_offsets(size)
    return tuple(
        (cell, cell + offsets[direction], int(direction), int(OPPOSITE[direction]))
        for cell in range(area * floor_count)
        for direction, is_inner in (
            (EAST, cell % size < size - 1),
            (SOUTH, cell % area < area - size),
            (UP, cell < area * (floor_count - 1)),
        )
        if is_inner
    )


def _generate_lower_floors(
    size: int, floor_count: int, leg_length: int, rng: Random
) -> tuple[list[bytearray], tuple[int, int], int]:
    """Return floors that are each split in two: one part on the way up, one on the way back.

    Also return the two cells from which the last floor is left, and the solution's steps so far.
    """
    floors: list[bytearray] = []
    stair_cells, step_count = (START_CELL, get_exit_cell(size)), 0
    for _ in range(floor_count):
        floor = _generate_tree(size, 1, rng)
        path = find_path(size, floor, *stair_cells)
        middle = len(path) // 2
        _add_wall(size, floor, path[middle - 1], path[middle])
        outbound, inbound = (
            _choose_path(size, floor, cell, leg_length, rng) for cell in stair_cells
        )
        if floors:
            _add_stairs(floors[-1], floor, stair_cells)
            _add_false_stair(size, floors[-1], floor, outbound + inbound, rng)
        floors.append(floor)
        stair_cells = (outbound[-1], inbound[-1])
        step_count += len(outbound) + len(inbound)
    return floors, stair_cells, step_count


def _choose_path(
    size: int, floor: bytearray, origin: int, step_count: int, rng: Random
) -> list[int]:
    """Return a random path of `step_count` steps from `origin`, or one of the longest."""
    offsets, paths = get_offsets(size), [[-1, origin]]
    for _ in range(step_count):
        longer_paths = [
            [*path, cell]
            for path in paths
            for direction in DIRECTIONS_BY_MASK[floor[path[-1]]]
            if (cell := path[-1] + offsets[direction]) != path[-2]
        ]
        if not longer_paths:
            break
        paths = longer_paths
    return rng.choice(paths)[1:]


def _add_false_stair(
    size: int, floor_below: bytearray, floor: bytearray, solution_cells: list[int], rng: Random
) -> None:
    """Cut a side branch off the solution and reach it from below, so not every stair is right."""
    offsets = get_offsets(size)
    branches = [
        (cell, cell + offsets[direction])
        for cell in solution_cells
        for direction in DIRECTIONS_BY_MASK[floor[cell] & ~DOWN]
        if cell + offsets[direction] not in solution_cells
    ]
    rng.shuffle(branches)
    for solution_cell, branch_cell in branches[:_FALSE_STAIR_ATTEMPTS]:
        candidate = bytearray(floor)
        _add_wall(size, candidate, solution_cell, branch_cell)
        pocket_cells = list(find_parents(size, candidate, branch_cell))
        stair_cell = rng.choice(pocket_cells)
        is_corner = stair_cell in {START_CELL, get_exit_cell(size)}
        is_free = not is_corner and not floor_below[stair_cell] & DOWN
        if is_free and _MIN_POCKET_SIZE <= len(pocket_cells) <= size * size // 4:
            floor[:] = candidate
            _add_stairs(floor_below, floor, [stair_cell])
            return


def _add_wall(size: int, floor: bytearray, cell: int, neighbor: int) -> None:
    offsets = get_offsets(size)
    direction = next(direction for direction in offsets if offsets[direction] == neighbor - cell)
    floor[cell] &= ~direction
    floor[neighbor] &= ~OPPOSITE[direction]


def _add_stairs(floor_below: bytearray, floor_above: bytearray, cells: Iterable[int]) -> None:
    for cell in cells:
        floor_below[cell] |= UP
        floor_above[cell] |= DOWN
