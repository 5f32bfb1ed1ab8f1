"""How a racer moves, and what they see on the way."""

from array import array
from collections.abc import Iterator

from engine.games.maze.grid import (
    COMPASS,
    DIRECTIONS_BY_MASK,
    EAST,
    OPPOSITE,
    SOUTH,
    STAIRS_MASK,
    START_CELL,
    Direction,
    MazeBoard,
    get_coordinates,
    get_offsets,
)
from engine.games.maze.moves import MazeMove, MoveKind
from engine.games.maze.state import SEEN_FLAG, TRAIL_TYPECODE, VISITED_FLAG, RacerState


def create_racer(board: MazeBoard) -> RacerState:
    """Return a racer at the start, facing an opening."""
    facing = EAST if board.cell_masks[START_CELL] & (EAST | SOUTH) != SOUTH else SOUTH
    unplaced = RacerState(START_CELL, facing, bytes(len(board.cell_masks)), 0, b"")
    return _visit_cells(board, unplaced, [START_CELL], facing, 0)._replace(move_count=0)


def move_racer(board: MazeBoard, racer: RacerState, move: MazeMove, elapsed_ms: int) -> RacerState:
    """Return `racer` after `move`. A run ends at a junction, a dead end, a stair or the exit."""
    direction, offsets = move.direction, get_offsets(board.size)
    if move.kind is MoveKind.FACE:
        return racer._replace(facing=direction, move_count=racer.move_count + 1)
    if not board.cell_masks[racer.cell] & direction:
        raise ValueError(f"{move.serialize()!r} from cell {racer.cell} goes through a wall")
    cells = [racer.cell + offsets[direction]]
    while move.kind is MoveKind.RUN and cells[-1] != board.exit_cell:
        mask = board.cell_masks[cells[-1]]
        if mask & STAIRS_MASK or len(DIRECTIONS_BY_MASK[mask]) != 2:
            break
        (direction,) = DIRECTIONS_BY_MASK[mask ^ OPPOSITE[direction]]
        cells.append(cells[-1] + offsets[direction])
    facing = racer.facing if direction & STAIRS_MASK else direction
    return _visit_cells(board, racer, cells, facing, elapsed_ms)


def iter_corridor(size: int, cell_masks: bytes, cell: int, direction: Direction) -> Iterator[int]:
    """Yield the cells in a straight line from `cell`, up to the first wall."""
    offset = get_offsets(size)[direction]
    while cell_masks[cell] & direction:
        cell += offset
        yield cell


def list_visible_cells(board: MazeBoard, cell: int) -> list[int]:
    """Return the cells that a racer at `cell` sees: a square around it, or its corridors."""
    size, radius = board.size, board.sight_radius
    if not radius:
        corridors = (
            iter_corridor(size, board.cell_masks, cell, direction) for direction in COMPASS
        )
        return [cell, *(visible for corridor in corridors for visible in corridor)]
    column, row, _ = get_coordinates(size, cell)
    column_offsets = range(-min(radius, column), min(radius, size - 1 - column) + 1)
    row_offsets = range(-min(radius, row), min(radius, size - 1 - row) + 1)
    return [
        cell + row_offset * size + column_offset
        for row_offset in row_offsets
        for column_offset in column_offsets
    ]


def _visit_cells(
    board: MazeBoard, racer: RacerState, cells: list[int], facing: Direction, elapsed_ms: int
) -> RacerState:
    seen_masks, seen_count = bytearray(racer.seen_cell_masks), racer.seen_cell_count
    for cell in cells:
        if seen_masks[cell] & VISITED_FLAG:
            continue
        for visible_cell in list_visible_cells(board, cell):
            if not seen_masks[visible_cell]:
                seen_masks[visible_cell] = board.cell_masks[visible_cell] | SEEN_FLAG
                seen_count += 1
        seen_masks[cell] |= VISITED_FLAG
    trail = array(TRAIL_TYPECODE, [number for cell in cells for number in (cell, elapsed_ms)])
    return RacerState(
        cell=cells[-1],
        facing=facing,
        seen_cell_masks=bytes(seen_masks),
        seen_cell_count=seen_count,
        packed_trail=racer.packed_trail + trail.tobytes(),
        move_count=racer.move_count + 1,
    )
