"""Maze as a `Game`."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from random import Random

from engine.errors import ActionRejectedError, StaleActionError
from engine.game import BotLevel, Game, MatchMode, MoveContext, PlayerOutcome, Progress, TimeLimits
from engine.games.maze.bots import choose_direction
from engine.games.maze.grid import (
    DIRECTIONS_BY_MASK,
    STAIRS_MASK,
    MazeBoard,
    get_offsets,
    is_valid_board,
)
from engine.games.maze.movement import create_racer, list_visible_cells, move_racer
from engine.games.maze.moves import MazeAction, MazeMove, MoveKind, parse_action, parse_move
from engine.games.maze.state import VISITED_FLAG, MazeSolutionView, MazeView, RacerState
from engine.games.maze.variants import (
    ALL_VARIANTS,
    CORRIDOR,
    CORRIDOR_PRESET_NAMES,
    GENERATORS,
    PRESET_NAMES,
    PRESETS,
    SIGHT_RADII,
    format_variant,
    parse_variant,
)
from engine.ladders import (
    Aggregation,
    Ladder,
    LadderKind,
    LeaderboardKind,
    LeaderboardSpec,
    create_daily_leaderboards,
    create_ladder,
    create_time_leaderboards,
)
from engine.time_units import HOUR_MS, MINUTE_MS, SECOND_MS

WINS_LADDER = create_ladder(LadderKind.WINS, "maze")
RATING_LADDER = create_ladder(LadderKind.RATING, "maze")
TIME_LADDERS = {
    variant: Ladder(LadderKind.TIME, "maze", name, f"maze:time:{name}:lantern")
    for variant, name in PRESET_NAMES.items()
}
CORRIDOR_TIME_LADDERS = {
    variant: Ladder(LadderKind.TIME, "maze", f"{name}_corridor", f"maze:time:{name}")
    for variant, name in CORRIDOR_PRESET_NAMES.items()
}
"""No new match is ranked on these. They keep the times of release 0.1 and of its open games."""
_MAX_INLINE_CELL_COUNT = 700
_ALL_TIME_LADDERS = TIME_LADDERS | CORRIDOR_TIME_LADDERS


class MazeGame(Game[MazeBoard, RacerState, MazeAction, MazeMove, MazeView, MazeSolutionView]):
    """Race through several floors to the exit."""

    name = "maze"
    variants = ALL_VARIANTS
    default_variant = format_variant(PRESETS["quick"])
    daily_variants = (format_variant(PRESETS["quick"]._replace(sight=CORRIDOR)), default_variant)
    leaderboards = (
        LeaderboardSpec(LeaderboardKind.WINS, WINS_LADDER, Aggregation.TOTAL),
        LeaderboardSpec(LeaderboardKind.RATING, RATING_LADDER, Aggregation.LATEST),
        *create_time_leaderboards(TIME_LADDERS.values()),
        *create_daily_leaderboards(name),
        *create_time_leaderboards(CORRIDOR_TIME_LADDERS.values()),
    )
    practice_mode = MatchMode.RACE

    create_initial_state = staticmethod(create_racer)
    parse_action = staticmethod(parse_action)
    parse_move = staticmethod(parse_move)

    def generate_board(self, variant: str, seed: int) -> MazeBoard:
        """Return a maze in the size and style of `variant`."""
        size, floor_count, style, sight = parse_variant(variant)
        return GENERATORS[style](size, floor_count, Random(seed))._replace(
            sight_radius=SIGHT_RADII[sight]
        )

    def is_slow_to_generate(self, variant: str) -> bool:
        """Return True for a maze that is larger than every preset."""
        size, floor_count, *_ = parse_variant(variant)
        return size**2 * floor_count > _MAX_INLINE_CELL_COUNT

    def serialize_board(self, board: MazeBoard) -> str:
        """Return `SIZE FLOORS MASKS SIGHT_RADIUS`, with the masks in hexadecimal."""
        return f"{board.size} {board.floor_count} {board.cell_masks.hex()} {board.sight_radius}"

    def deserialize_board(self, text: str) -> MazeBoard:
        """Return the maze in `text`, checked to be consistent and solvable."""
        size, floor_count, masks_hex, sight_radius = text.split(" ")
        board = MazeBoard(int(size), int(floor_count), bytes.fromhex(masks_hex), int(sight_radius))
        if not is_valid_board(board) or board.sight_radius < 0:
            raise ValueError(f"the cell masks do not form a maze with {size=} and {floor_count=}")
        return board

    def is_rankable(self, variant: str) -> bool:
        """Return True for an unaltered preset."""
        return variant in TIME_LADDERS

    def get_time_limits(self, board: MazeBoard, mode: MatchMode) -> TimeLimits | None:
        """Return six hours for a race, and a grace period that grows with the maze."""
        grace_ms = min(MINUTE_MS + len(board.cell_masks) * SECOND_MS // 3, 10 * MINUTE_MS)
        return TimeLimits(6 * HOUR_MS, grace_ms) if mode is MatchMode.RACE else None

    def resolve_action(
        self,
        board: MazeBoard,
        state: RacerState,
        action: MazeAction,
        context: MoveContext,
        rng: Random,
    ) -> MazeMove:
        """Return the move of `action`, unless the racer has moved since or a wall is in the way."""
        if action.move_count != state.move_count:
            raise StaleActionError
        is_turn = action.move.kind is MoveKind.FACE
        allowed_mask = ~STAIRS_MASK if is_turn else board.cell_masks[state.cell]
        if not action.move.direction & allowed_mask:
            raise ActionRejectedError("maze.wall")
        return action.move

    def apply_move(
        self, board: MazeBoard, state: RacerState, move: MazeMove, context: MoveContext
    ) -> RacerState:
        """Return the racer after `move`."""
        return move_racer(board, state, move, context.elapsed_ms)

    def get_progress(self, board: MazeBoard, state: RacerState) -> Progress:
        """Return the share of cells seen, and whether the racer is at the exit."""
        is_at_exit = state.cell == board.exit_cell
        percent = 100 * state.seen_cell_count // len(board.cell_masks)
        return Progress(is_done=is_at_exit, is_solved=is_at_exit, percent=percent)

    def get_player_view(
        self, board: MazeBoard, state: RacerState, rivals: Mapping[int, RacerState]
    ) -> MazeView:
        """Return what the racer has seen of their floor, and the rivals who are in sight."""
        area, masks, offsets = board.size**2, state.seen_cell_masks, get_offsets(board.size)
        floor, cell = divmod(state.cell, area)
        visible_cells = set(list_visible_cells(board, state.cell)) if rivals else ()
        return MazeView(
            size=board.size,
            floor_count=board.floor_count,
            floor=floor,
            seen_cell_masks=masks[floor * area : (floor + 1) * area],
            cell=cell,
            facing=state.facing,
            unvisited_mask=sum(
                direction
                for direction in DIRECTIONS_BY_MASK[masks[state.cell]]
                if not masks[state.cell + offsets[direction]] & VISITED_FLAG
            ),
            rival_cells={
                seat: rival.cell % area
                for seat, rival in rivals.items()
                if rival.cell in visible_cells
            },
            move_count=state.move_count,
        )

    def get_solution_view(
        self, board: MazeBoard, states: Mapping[int, RacerState]
    ) -> MazeSolutionView:
        """Return the whole maze with every trail."""
        return MazeSolutionView(board, states)

    def get_spectator_view(
        self, board: MazeBoard, states: Mapping[int, RacerState]
    ) -> MazeSolutionView:
        """Return the racers, on a board that holds only the cells that one of them has seen."""
        merged = reduce(
            or_, (int.from_bytes(state.seen_cell_masks) for state in states.values()), 0
        )
        return MazeSolutionView(
            board._replace(cell_masks=merged.to_bytes(len(board.cell_masks))), states
        )

    def calculate_scores(
        self, variant: str, state: RacerState, outcome: PlayerOutcome
    ) -> dict[Ladder, int]:
        """Return, for a preset, the win or loss of a contested race and the time of a finisher."""
        scores = {}
        if variant in _ALL_TIME_LADDERS and outcome.is_contested:
            scores[WINS_LADDER] = int(outcome.is_winner)
        if variant in _ALL_TIME_LADDERS and outcome.is_solved:
            scores[_ALL_TIME_LADDERS[variant]] = outcome.duration_ms
        return scores

    def get_rating_ladder(self, variant: str) -> Ladder | None:
        """Return the one ladder that rates every preset."""
        return RATING_LADDER if variant in _ALL_TIME_LADDERS else None

    def choose_bot_move(
        self, board: MazeBoard, state: RacerState, level: BotLevel, rng: Random
    ) -> MazeMove:
        """Return a run in the direction that the bot's search prefers."""
        return MazeMove(MoveKind.RUN, choose_direction(board.size, state, level, rng))
