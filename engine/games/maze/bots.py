"""Bot racers. They are given what they have seen, never the board."""

from random import Random

from engine.game import BotLevel
from engine.games.maze.grid import (
    DIRECTIONS_BY_MASK,
    STAIRS_MASK,
    Direction,
    get_coordinates,
    get_exit_cell,
    get_offsets,
)
from engine.games.maze.state import VISITED_FLAG, RacerState

_CARELESS_RATES = {BotLevel.EASY: 1.0, BotLevel.NORMAL: 0.3, BotLevel.HARD: 0.0}
"""How often a bot ignores the map, and knows only the cells that it has stood in."""
_KEEP_VISITED = bytes(mask if mask & VISITED_FLAG else 0 for mask in range(256))
_STAIR_BONUS_STEPS = 8
_EXIT_DISTANCE_WEIGHT = 0.6


def choose_direction(size: int, racer: RacerState, level: BotLevel, rng: Random) -> Direction:
    """Return the first step of a breadth-first search for the exit or the cheapest unknown cell."""
    masks, offsets, exit_cell = racer.seen_cell_masks, get_offsets(size), get_exit_cell(size)
    open_directions = DIRECTIONS_BY_MASK[masks[racer.cell]]
    if rng.random() < _CARELESS_RATES[level]:
        masks = masks.translate(_KEEP_VISITED)
    best_cost, best_direction = float("inf"), open_directions[0]
    shuffled = rng.sample(open_directions, len(open_directions))
    queue = [(racer.cell, direction, direction, 1) for direction in shuffled]
    reached_cells = {racer.cell}
    for origin, direction, first_direction, distance in queue:
        if distance >= best_cost and not masks[exit_cell]:
            break
        cell = origin + offsets[direction]
        if cell == exit_cell:
            return first_direction
        if cell in reached_cells:
            continue
        reached_cells.add(cell)
        if masks[cell]:
            onward = DIRECTIONS_BY_MASK[masks[cell]]
            queue += [(cell, direction, first_direction, distance + 1) for direction in onward]
            continue
        cost = distance + (_estimate_cost(size, cell, direction) if level is BotLevel.HARD else 0)
        if cost < best_cost:
            best_cost, best_direction = cost, first_direction
    return best_direction


def _estimate_cost(size: int, cell: int, direction: Direction) -> float:
    """Return how many steps a good player would walk to try another unseen cell first."""
    column, row, floor = get_coordinates(size, cell)
    exit_distance = 2 * (size - 1) - column - row if floor == 0 else size
    stair_cost = 0 if direction & STAIRS_MASK else _STAIR_BONUS_STEPS
    return _EXIT_DISTANCE_WEIGHT * exit_distance + stair_cost
