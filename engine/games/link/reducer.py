"""What each Link move does to the state."""

from engine.game import MatchMode, MoveContext
from engine.games.link.board import LinkBoard, LinkScoring
from engine.games.link.grid import apply_gravity, remove_pair
from engine.games.link.moves import (
    ClearSelection,
    LinkMove,
    LinkPairs,
    MissPair,
    PairFault,
    SelectTile,
    ShowHint,
    Shuffle,
    Undo,
    UndoToLatestPairs,
)
from engine.games.link.pathfinding import find_path
from engine.games.link.state import (
    LinkState,
    MoveSummary,
    PlayerScore,
    RemovedPair,
    ShuffleRecord,
    UndoRecord,
)
from engine.time_units import SECOND_MS

RACE_FREEZE_MS = 5 * SECOND_MS
"""The first to clear wins a race, so there an aid must cost real time."""


def apply_move(
    board: LinkBoard, state: LinkState, move: LinkMove, context: MoveContext
) -> LinkState:
    """Return the state after `move`, or raise `ValueError` if it is impossible."""
    seat, points = context.seat, state.get_score(context.seat).points
    updated = state._replace(move_count=state.move_count + 1, last_move=MoveSummary(move, seat))
    match move:
        case LinkPairs(rejected_pair=rejected_pair):
            updated = _record_undo(state, _link_pairs(board, updated, move, context), context)
            has_missed = rejected_pair is not None and rejected_pair.fault is PairFault.NO_PATH
            return _charge_miss(board, updated, context) if has_missed else updated
        case MissPair():
            return _charge_miss(board, _clear_selection(updated, seat), context)
        case SelectTile(coordinate):
            selected_cells = {**state.selected_cells, seat: board.grid.get_cell(coordinate)}
            return updated._replace(selected_cells=selected_cells, last_move=state.last_move)
        case ClearSelection():
            return _clear_selection(updated, seat)._replace(last_move=state.last_move)
        case ShowHint(pair):
            updated = _clear_selection(updated, seat)._replace(hint=board.grid.get_cells(pair))
        case Shuffle(layout):
            updated = _record_undo(state, _replace_layout(updated, layout, context), context)
        case Undo() if record := state.undo_record:
            updated = _restore_record(updated, record, points - record.points_gained, seat)
        case UndoToLatestPairs() if record := _find_latest_pairs(state.undo_record):
            updated = _restore_record(updated, record, min(record.score.points, points), seat)
        case _:
            raise ValueError(f"no move to take back with {move.serialize()!r}")
    return _charge_aid(board, updated, context)


def _link_pairs(
    board: LinkBoard, state: LinkState, move: LinkPairs, context: MoveContext
) -> LinkState:
    grid, layout, removed_pairs, layout_before_fall = board.grid, state.layout, [], None
    for coordinates in move.pairs:
        pair = grid.get_cells(coordinates)
        path = find_path(grid, layout, pair)
        if path is None:
            raise ValueError(f"no path joins a pair of {move.serialize()!r}")
        removed_pairs.append(RemovedPair(layout[pair[0]], path))
        remaining = remove_pair(layout, pair)
        fallen = apply_gravity(grid, board.gravity, remaining)
        layout, layout_before_fall = fallen, None if fallen == remaining else layout
    score, have_tiles_fallen = state.get_score(context.seat), layout_before_fall is not None
    multipliers = _list_multipliers(board.scoring, score, len(move.pairs), context.elapsed_ms)
    points_gained = board.scoring.pair_points * sum(multipliers)
    score = PlayerScore(
        pair_count=score.pair_count + len(move.pairs),
        points=score.points + points_gained,
        combo=multipliers[-1],
        last_link_ms=context.elapsed_ms,
    )
    state = state._replace(
        layout=layout,
        scores={**state.scores, context.seat: score},
        selected_cells={
            seat: cell
            for seat, cell in state.selected_cells.items()
            if seat != context.seat and layout[cell] and not have_tiles_fallen
        },
        last_move=state.last_move._replace(
            removed_pairs=tuple(removed_pairs),
            points_gained=points_gained,
            layout_before_fall=layout_before_fall,
        ),
        hint=None,
        layout_version=state.layout_version + have_tiles_fallen,
    )
    if move.reshuffled_layout:
        return _replace_layout(state, move.reshuffled_layout, context)
    return state


def _list_multipliers(
    scoring: LinkScoring, score: PlayerScore, pair_count: int, elapsed_ms: int
) -> list[int]:
    """Return the combo of each pair of a move."""
    if not scoring.combo_window_ms:
        return [min(score.combo + 1 + index, scoring.max_combo) for index in range(pair_count)]
    is_in_window = elapsed_ms - score.last_link_ms <= scoring.combo_window_ms
    return [min(score.combo + 1, scoring.max_combo) if is_in_window else 1] * pair_count


def _clear_selection(state: LinkState, seat: int) -> LinkState:
    return state._replace(
        selected_cells={
            other: cell for other, cell in state.selected_cells.items() if other != seat
        }
    )


def _replace_layout(state: LinkState, layout: bytes, context: MoveContext) -> LinkState:
    return state._replace(
        layout=layout,
        selected_cells={},
        hint=None,
        layout_version=state.layout_version + 1,
        last_shuffle=ShuffleRecord(context.seat, context.elapsed_ms, state.layout),
    )


def _record_undo(before: LinkState, after: LinkState, context: MoveContext) -> LinkState:
    if context.mode is not MatchMode.SOLO:
        return after
    record = UndoRecord(
        layout=before.layout,
        score=before.get_score(context.seat),
        points_gained=after.last_move.points_gained,
        is_shuffle=not after.last_move.removed_pairs,
        previous=before.undo_record,
    )
    return after._replace(undo_record=record)


def _find_latest_pairs(record: UndoRecord | None) -> UndoRecord | None:
    while record and record.is_shuffle:
        record = record.previous
    return record


def _restore_record(state: LinkState, record: UndoRecord, points: int, seat: int) -> LinkState:
    return state._replace(
        layout=record.layout,
        scores={seat: record.score._replace(points=points)},
        selected_cells={},
        last_move=state.last_move._replace(is_shuffle_undone=record.is_shuffle),
        hint=None,
        layout_version=state.layout_version + 1,
        undo_record=record.previous,
    )


def _charge_aid(board: LinkBoard, state: LinkState, context: MoveContext) -> LinkState:
    score = state.get_score(context.seat)
    points = max(0, score.points - board.scoring.aid_cost_in_pairs * board.scoring.pair_points)
    return state._replace(
        scores={**state.scores, context.seat: score._replace(points=points, combo=0)},
        aid_count=state.aid_count + 1,
        frozen_until_ms=context.elapsed_ms + RACE_FREEZE_MS,
    )


def _charge_miss(board: LinkBoard, state: LinkState, context: MoveContext) -> LinkState:
    if not board.scoring.miss_penalty_ms:
        return state
    return state._replace(
        scores={**state.scores, context.seat: state.get_score(context.seat)._replace(combo=0)},
        miss_count=state.miss_count + 1,
        frozen_until_ms=context.elapsed_ms + board.scoring.miss_penalty_ms,
    )
