"""Pillars as a `Game`."""

from collections.abc import Mapping
from random import Random

from engine.errors import ActionRejectedError, StaleActionError
from engine.game import Game, MatchMode, MoveContext, PlayerOutcome, Progress, TimeLimits
from engine.games.pillars.board import (
    FIVE_ROWS,
    SPRINT,
    PillarsBoard,
    deserialize_board,
    serialize_board,
)
from engine.games.pillars.generator import generate_heights, generate_row, should_keep_row
from engine.games.pillars.moves import (
    Advance,
    Drop,
    Pick,
    PillarsAction,
    PillarsMove,
    Submit,
    parse_action,
    parse_move,
)
from engine.games.pillars.rules import (
    DIFFICULTIES,
    Pair,
    calculate_area,
    calculate_best_area,
    find_best_pair,
)
from engine.games.pillars.state import Answer, PillarsSolutionView, PillarsState, PillarsView
from engine.ladders import (
    Aggregation,
    Ladder,
    LadderKind,
    LeaderboardKind,
    LeaderboardSpec,
    create_daily_leaderboards,
)
from engine.time_units import SECOND_MS

ROUND_MS = 45 * SECOND_MS
SPRINT_MS = 90 * SECOND_MS
SPRINT_MISS_PENALTY_MS = 10 * SECOND_MS
WIN_LADDERS = {
    difficulty: Ladder(LadderKind.WINS, "pillars", difficulty, f"pillars:{difficulty}")
    for difficulty in ("normal", "easy", "hard")
}
SPRINT_LADDER = Ladder(LadderKind.POINTS, "pillars", "", "pillars:sprint")

_FULL_SPRINT_SCORE = 25
"""The score that counts as 100 percent of a sprint."""


class PillarsGame(
    Game[PillarsBoard, PillarsState, PillarsAction, PillarsMove, PillarsView, PillarsSolutionView]
):
    """Select the two pillars that hold the most water."""

    name = "pillars"
    variants = (*DIFFICULTIES, SPRINT, FIVE_ROWS)
    default_variant = "normal"
    tournament_variant = SPRINT
    daily_variants = ("normal", FIVE_ROWS)
    leaderboards = (
        *(
            LeaderboardSpec(kind, ladder, aggregation)
            for kind, aggregation in (
                (LeaderboardKind.WINS, Aggregation.TOTAL),
                (LeaderboardKind.STREAK, Aggregation.BEST_STREAK),
            )
            for ladder in WIN_LADDERS.values()
        ),
        *create_daily_leaderboards(name),
        LeaderboardSpec(LeaderboardKind.SPRINT, SPRINT_LADDER, Aggregation.MAX),
    )

    serialize_board = staticmethod(serialize_board)
    deserialize_board = staticmethod(deserialize_board)
    parse_action = staticmethod(parse_action)
    parse_move = staticmethod(parse_move)

    def choose_seed(self, variant: str, rng: Random) -> int:
        """Return a seed whose normal or hard row a blind rule is unlikely to win."""
        while True:
            seed = super().choose_seed(variant, rng)
            if variant not in {"normal", "hard"} or should_keep_row(
                generate_heights(variant, Random(seed)), rng
            ):
                return seed

    def generate_board(self, variant: str, seed: int) -> PillarsBoard:
        """Return one row whose difficulty is `variant`, or the first of several."""
        if variant in DIFFICULTIES:
            return PillarsBoard(generate_heights(variant, Random(seed)))
        board = PillarsBoard((), row_count=5, seed=seed)
        if variant == SPRINT:
            board = board._replace(
                row_count=0, time_limit_ms=SPRINT_MS, miss_penalty_ms=SPRINT_MISS_PENALTY_MS
            )
        return board._replace(heights=generate_row(board, 0))

    def is_rankable(self, variant: str) -> bool:
        """Return False for five rows, which only the daily ranks."""
        return variant != FIVE_ROWS

    def hides_results(self, board: PillarsBoard) -> bool:
        """Return True for one row, where a rival's verdict would give the answer away."""
        return board.row_count == 1

    def get_time_limits(self, board: PillarsBoard, mode: MatchMode) -> TimeLimits | None:
        """Return a sprint's limit, or 45 seconds a row in a race. A finisher shortens neither."""
        if board.is_sprint:
            return TimeLimits(board.time_limit_ms, board.time_limit_ms, is_per_seat=True)
        limit_ms = ROUND_MS * board.row_count
        return TimeLimits(limit_ms, limit_ms) if mode is MatchMode.RACE else None

    def create_initial_state(self, board: PillarsBoard) -> PillarsState:
        """Return the first row, with no pillar selected."""
        return PillarsState(board.heights)

    def resolve_action(
        self,
        board: PillarsBoard,
        state: PillarsState,
        action: PillarsAction,
        context: MoveContext,
        rng: Random,
    ) -> PillarsMove:
        """Return the move. An action names its intent, so a double tap counts once."""
        next_index = len(state.answers) + 1
        match action.move:
            case _ if action.row_index != len(state.answers):
                raise StaleActionError
            case Pick(index) if index in state.picks:
                raise StaleActionError
            case Drop(index) if index not in state.picks:
                raise StaleActionError
            case Pick(index) if board.is_sprint and state.picks:
                return Advance(_sort_pair(state.picks[0], index), generate_row(board, next_index))
            case Submit() if len(state.picks) < 2:
                raise ActionRejectedError("pillars.one_more" if state.picks else "pillars.pick_two")
            case Submit() if next_index < board.row_count:
                return Advance(_sort_pair(*state.picks), generate_row(board, next_index))
        return action.move

    def apply_move(
        self, board: PillarsBoard, state: PillarsState, move: PillarsMove, context: MoveContext
    ) -> PillarsState:
        """Return the state after `move`. A third pick replaces the older one."""
        match move:
            case Pick(index):
                return state._replace(picks=(*state.picks[-1:], index))
            case Drop(index):
                return state._replace(picks=tuple(pick for pick in state.picks if pick != index))
            case Submit():
                return _record_answer(state, _sort_pair(*state.picks), context)
            case Advance(pair, next_heights):
                return _record_answer(state, pair, context)._replace(heights=next_heights, picks=())

    def get_progress(self, board: PillarsBoard, state: PillarsState) -> Progress:
        """Return solved after any right answer. Several rows rank by those, misses, then time."""
        is_done, is_solved = 0 < board.row_count == len(state.answers), state.correct_count > 0
        if board.row_count == 1:
            return Progress(is_done, is_solved, percent=100 * is_done)
        return Progress(
            is_done=is_done,
            is_solved=is_solved,
            percent=min(100, 100 * state.correct_count // (board.row_count or _FULL_SPRINT_SCORE)),
            penalty_ms=state.miss_count * board.miss_penalty_ms,
            rank_key=(-state.correct_count, state.miss_count, state.last_correct_ms),
            score=state.correct_count,
            miss_count=state.miss_count,
        )

    def get_player_view(
        self, board: PillarsBoard, state: PillarsState, rivals: Mapping[int, PillarsState]
    ) -> PillarsView:
        """Return the player's own state, without the seed of the later rows."""
        return PillarsView(board.row_count, state)

    def get_solution_view(
        self, board: PillarsBoard, states: Mapping[int, PillarsState]
    ) -> PillarsSolutionView:
        """Return a best pair with every answer."""
        return PillarsSolutionView(board.heights, find_best_pair(board.heights), states)

    def calculate_scores(
        self, variant: str, state: PillarsState, outcome: PlayerOutcome
    ) -> dict[Ladder, int]:
        """Return a win or a loss at a difficulty, or the score of a sprint that was played out."""
        if variant in WIN_LADDERS:
            return {WIN_LADDERS[variant]: int(outcome.is_solved)}
        return (
            {SPRINT_LADDER: state.correct_count} if variant == SPRINT and outcome.is_solved else {}
        )


def _sort_pair(first: int, second: int) -> Pair:
    return min(first, second), max(first, second)


def _record_answer(state: PillarsState, pair: Pair, context: MoveContext) -> PillarsState:
    heights = state.heights
    is_correct = calculate_area(heights, pair) == calculate_best_area(heights)
    return state._replace(
        answers=(*state.answers, Answer(heights, pair, is_correct)),
        correct_count=state.correct_count + is_correct,
        last_correct_ms=context.elapsed_ms if is_correct else state.last_correct_ms,
    )
