"""Slow, obvious answers that share no code with the engine."""

from collections import deque
from itertools import combinations

STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def calculate_pillar_areas(heights):
    """Return the area of each pair of pillar numbers, counted from 1."""
    numbered = list(enumerate(heights, 1))
    return {(i, j): (j - i) * min(a, b) for (i, a), (j, b) in combinations(numbered, 2)}


def find_best_path(tiles, column_count, row_count, start, end):
    """Return the fewest turns and then the shortest length, by breadth-first search."""
    candidates, seen = [], set()
    queue = deque((start, step, 0, 0) for step in STEPS)
    while queue:
        (x, y), step, turns, length = queue.popleft()
        cell = (x + step[0], y + step[1])
        if cell == end:
            candidates.append((turns, length + 1))
        is_inside = 0 <= cell[0] <= column_count + 1 and 0 <= cell[1] <= row_count + 1
        if is_inside and cell not in tiles and (cell, step, turns) not in seen:
            seen.add((cell, step, turns))
            for onward in STEPS:
                if onward != (-step[0], -step[1]) and turns + (onward != step) <= 2:
                    queue.append((cell, onward, turns + (onward != step), length + 1))
    return min(candidates, default=None)


def simulate_gravity(tiles, column_count, row_count, gravity):
    """Move tiles one cell at a time until none can move."""
    tiles, middle, is_moving = dict(tiles), (column_count + 1) // 2, gravity != "none"
    while is_moving:
        is_moving = False
        for x, y in list(tiles):
            inward = (x < middle) - (x > middle + 1)
            dx, dy = {
                "down": (0, 1),
                "up": (0, -1),
                "left": (-1, 0),
                "right": (1, 0),
                "centre": (inward, 0),
            }[gravity]
            target = (x + dx, y + dy)
            if (
                1 <= target[0] <= column_count
                and 1 <= target[1] <= row_count
                and target not in tiles
            ):
                tiles[target], is_moving = tiles.pop((x, y)), True
    return tiles


def generate_maze_slowly(cell_count, walls):
    """Add each wall in turn, and keep it if the maze stays connected. Return the openings."""
    neighbors = {cell: set() for cell in range(cell_count)}
    for a, b in walls:
        neighbors[a].add(b)
        neighbors[b].add(a)
    for a, b in walls:
        neighbors[a].remove(b)
        neighbors[b].remove(a)
        reached, queue = {0}, [0]
        for cell in queue:
            queue += (new := neighbors[cell] - reached)
            reached |= new
        if len(reached) < cell_count:
            neighbors[a].add(b)
            neighbors[b].add(a)
    return {(a, b) for a in neighbors for b in neighbors[a] if a < b}
