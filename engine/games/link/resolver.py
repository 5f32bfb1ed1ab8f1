"""Turns a Link action into a move, or rejects it."""

from collections.abc import Sequence
from math import ceil
from random import Random

from engine.errors import ActionRejectedError, StaleActionError
from engine.game import TYPING_WINDOW_MS, MatchMode, MoveContext
from engine.games.link.actions import (
    CloseKind,
    EnterPairs,
    LinkAction,
    RequestHint,
    RequestShuffle,
    RequestUndo,
    TapKind,
    TapPair,
    TapTile,
)
from engine.games.link.board import LinkBoard
from engine.games.link.generator import reshuffle_layout
from engine.games.link.grid import (
    Coordinate,
    CoordinatePair,
    Grid,
    apply_gravity,
    find_cells,
    remove_pair,
)
from engine.games.link.moves import (
    ClearSelection,
    LinkMove,
    LinkPairs,
    MissPair,
    PairFault,
    RejectedPair,
    SelectTile,
    ShowHint,
    Shuffle,
    Undo,
)
from engine.games.link.pathfinding import find_linkable_pair, has_path
from engine.games.link.state import LinkState
from engine.time_units import SECOND_MS


def resolve_action(
    board: LinkBoard, state: LinkState, action: LinkAction, context: MoveContext, rng: Random
) -> LinkMove:
    """Return a legal move, or raise `ActionRejectedError` or `StaleActionError`."""
    move = _choose_move(board, state, action, context, rng)
    frozen_ms = state.frozen_until_ms - context.elapsed_ms
    if (
        context.mode is MatchMode.RACE
        and frozen_ms > 0
        and not isinstance(move, SelectTile | ClearSelection)
    ):
        raise ActionRejectedError("link.frozen", n=ceil(frozen_ms / SECOND_MS))
    return move


def _choose_move(
    board: LinkBoard, state: LinkState, action: LinkAction, context: MoveContext, rng: Random
) -> LinkMove:
    grid = board.grid
    match action:
        case EnterPairs(layout_version, pairs):
            if layout_version not in {None, state.layout_version}:
                raise ActionRejectedError("link.outdated")
            if layout_version is None and _is_meant_for_old_layout(grid, state, pairs[0], context):
                raise ActionRejectedError("link.just_shuffled")
            if (
                board.scoring.miss_penalty_ms
                and _find_fault(grid, state.layout, pairs[0]) is PairFault.NO_PATH
            ):
                return MissPair(pairs[0])
            return _resolve_pairs(board, state.layout, pairs, rng)
        case TapKind(kind, tile_count) if kind and (cells := find_cells(state.layout, kind)):
            if tile_count == len(cells) == 2:
                return _resolve_tapped_pair(
                    board, state, grid.get_coordinates((cells[0], cells[1])), context.seat, rng
                )
            if state.selected_cells.get(context.seat) not in cells:
                return SelectTile(grid.get_coordinate(cells[0]))
        case CloseKind() if context.seat in state.selected_cells:
            return ClearSelection()
        case TapPair(layout_version=state.layout_version, pair=pair):
            return _resolve_tapped_pair(board, state, pair, context.seat, rng)
        case TapTile(layout_version=state.layout_version):
            return _resolve_tapped_tile(board, state, action.coordinate, context.seat, rng)
        case RequestHint() if not state.hint and (hint := find_linkable_pair(grid, state.layout)):
            return ShowHint(grid.get_coordinates(hint))
        case RequestShuffle(layout_version=state.layout_version):
            return Shuffle(reshuffle_layout(grid, board.gravity, state.layout, rng)[0])
        case RequestUndo(move_count=state.move_count) if state.undo_record:
            return Undo()
    raise StaleActionError


def _resolve_pairs(
    board: LinkBoard, layout: bytes, pairs: Sequence[CoordinatePair], rng: Random
) -> LinkPairs:
    """Link pairs until one is illegal, or until the layout is no longer the one the player saw."""
    grid = board.grid
    linked_pairs: list[CoordinatePair] = []
    reshuffled_layout = layout_fault = None
    for pair in pairs:
        if fault := layout_fault or _find_fault(grid, layout, pair):
            if not linked_pairs:
                raise ActionRejectedError(
                    f"link.stop.{fault}", first=str(pair[0]), second=str(pair[1])
                )
            return LinkPairs(tuple(linked_pairs), reshuffled_layout, RejectedPair(fault, *pair))
        linked_pairs.append(pair)
        remaining = remove_pair(layout, grid.get_cells(pair))
        layout = apply_gravity(grid, board.gravity, remaining)
        if not any(layout):
            break
        if find_linkable_pair(grid, layout) is None:
            reshuffled_layout, _ = reshuffle_layout(grid, board.gravity, layout, rng)
            layout_fault = PairFault.TILES_SHUFFLED
        elif layout != remaining:
            layout_fault = PairFault.TILES_FELL
    return LinkPairs(tuple(linked_pairs), reshuffled_layout)


def _find_fault(grid: Grid, layout: bytes, pair: CoordinatePair) -> PairFault | None:
    if not grid.contains_coordinate(pair[0]):
        return PairFault.FIRST_OFF_BOARD
    if not grid.contains_coordinate(pair[1]):
        return PairFault.SECOND_OFF_BOARD
    first, second = cells = grid.get_cells(pair)
    if first == second:
        return PairFault.SAME_CELL
    if not layout[first] or not layout[second]:
        return PairFault.SECOND_EMPTY if layout[first] else PairFault.FIRST_EMPTY
    if layout[first] != layout[second]:
        return PairFault.DIFFERENT_KINDS
    return None if has_path(grid, layout, cells) else PairFault.NO_PATH


def _resolve_tapped_pair(
    board: LinkBoard, state: LinkState, pair: CoordinatePair, seat: int, rng: Random
) -> LinkMove:
    fault = _find_fault(board.grid, state.layout, pair)
    if fault is None:
        return _resolve_pairs(board, state.layout, [pair], rng)
    # A double tap costs once, and a tap on tiles that a partner has just taken costs nothing.
    is_repeated = state.last_move[:2] == (MissPair(pair), seat) and seat not in state.selected_cells
    if fault is not PairFault.NO_PATH or is_repeated:
        raise StaleActionError
    return MissPair(pair)


def _resolve_tapped_tile(
    board: LinkBoard, state: LinkState, coordinate: Coordinate, seat: int, rng: Random
) -> LinkMove:
    grid, selected_cell = board.grid, state.selected_cells.get(seat)
    if not grid.contains_coordinate(coordinate) or not (
        kind := state.layout[grid.get_cell(coordinate)]
    ):
        raise StaleActionError
    if selected_cell is None or state.layout[selected_cell] != kind:
        return SelectTile(coordinate)
    return _resolve_tapped_pair(
        board, state, (grid.get_coordinate(selected_cell), coordinate), seat, rng
    )


def _is_meant_for_old_layout(
    grid: Grid, state: LinkState, pair: CoordinatePair, context: MoveContext
) -> bool:
    """Return whether `pair` was probably typed before a partner's shuffle was visible."""
    shuffle = state.last_shuffle
    return (
        shuffle is not None
        and shuffle.seat != context.seat
        and context.elapsed_ms - shuffle.elapsed_ms <= TYPING_WINDOW_MS
        and state.get_score(context.seat).last_link_ms <= shuffle.elapsed_ms
        and _find_fault(grid, shuffle.previous_layout, pair) in {None, PairFault.NO_PATH}
    )
