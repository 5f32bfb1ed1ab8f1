"""Link as a `Game`. A variant is `size/gravity`."""

from collections.abc import Mapping
from math import ceil
from random import Random

from engine.errors import ActionRejectedError
from engine.game import Game, MatchMode, PlayerOutcome, Progress, TimeLimits
from engine.games.link.actions import LinkAction, parse_action
from engine.games.link.board import (
    PAIR_POINTS,
    LinkBoard,
    LinkScoring,
    deserialize_board,
    serialize_board,
)
from engine.games.link.generator import generate_layout
from engine.games.link.grid import GRAVITIES, GRIDS, count_pairs, list_reflected_cells
from engine.games.link.moves import LinkMove, MissPair, parse_move
from engine.games.link.reducer import apply_move
from engine.games.link.resolver import resolve_action
from engine.games.link.state import LinkState, LinkView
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
from engine.time_units import HOUR_MS, MINUTE_MS

MIN_PAIR_DURATION_MS = 600
POINTS_LADDER = create_ladder(LadderKind.POINTS, "link")
RATING_LADDER = create_ladder(LadderKind.RATING, "link")
TIME_LADDERS = {
    size: create_ladder(LadderKind.TIME, "link", size)
    for size in ("classic", "mini", "small", "large")
}


def format_variant(size: str, gravity: str) -> str:
    """Return the variant with `size` and `gravity`."""
    return f"{size}/{gravity}"


def parse_variant(variant: str) -> tuple[str, str]:
    """Return the size and the gravity of `variant`."""
    size, gravity = variant.split("/")
    return size, gravity


class LinkGame(Game[LinkBoard, LinkState, LinkAction, LinkMove, LinkView, None]):
    """Remove pairs of equal tiles that a path with at most two turns joins."""

    name = "link"
    variants = tuple(format_variant(size, gravity) for size in GRIDS for gravity in GRAVITIES)
    default_variant = format_variant("classic", "none")
    tournament_variant = format_variant("small", "none")
    themes = ("nature", "treasures")
    leaderboards = (
        LeaderboardSpec(LeaderboardKind.POINTS, POINTS_LADDER, Aggregation.TOTAL),
        *create_time_leaderboards(TIME_LADDERS.values()),
        LeaderboardSpec(LeaderboardKind.RATING, RATING_LADDER, Aggregation.LATEST),
        *create_daily_leaderboards(name),
    )

    serialize_board = staticmethod(serialize_board)
    deserialize_board = staticmethod(deserialize_board)
    parse_action = staticmethod(parse_action)
    parse_move = staticmethod(parse_move)
    resolve_action = staticmethod(resolve_action)
    apply_move = staticmethod(apply_move)

    def generate_board(self, variant: str, seed: int) -> LinkBoard:
        """Return a board that can be cleared, with the current scoring."""
        size, gravity = parse_variant(variant)
        layout, solution = generate_layout(GRIDS[size], gravity, Random(seed))
        return LinkBoard(size, gravity, layout, solution, LinkScoring(PAIR_POINTS[size]))

    def personalize_board(self, board: LinkBoard, player_key: int) -> LinkBoard:
        """Return one of the four reflections of a board without gravity."""
        cells = list_reflected_cells(
            board.grid, flips_columns=bool(player_key & 1), flips_rows=bool(player_key & 2)
        )
        return board._replace(
            layout=bytes(board.layout[cell] for cell in cells),
            solution=tuple((cells[first], cells[second]) for first, second in board.solution),
        )

    def get_min_duration(self, board: LinkBoard) -> int:
        """Return the time that it takes only to tap the pairs, without looking for any."""
        return count_pairs(board.layout) * MIN_PAIR_DURATION_MS

    def get_time_limits(self, board: LinkBoard, mode: MatchMode) -> TimeLimits | None:
        """Return an hour for a race, and one or two minutes after its first finisher."""
        grace_ms = MINUTE_MS if board.size == "mini" else 2 * MINUTE_MS
        return TimeLimits(limit_ms=HOUR_MS, grace_ms=grace_ms) if mode is MatchMode.RACE else None

    def create_initial_state(self, board: LinkBoard) -> LinkState:
        """Return the full layout, with no scores."""
        return LinkState(board.layout, scores={}, selected_cells={})

    def get_progress(self, board: LinkBoard, state: LinkState) -> Progress:
        """Return the share of pairs removed, rounded down, and the time that penalties add."""
        pair_count = count_pairs(state.layout)
        return Progress(
            is_done=not pair_count,
            is_solved=not pair_count,
            percent=100 - ceil(100 * pair_count / count_pairs(board.layout)),
            penalty_ms=state.aid_count * board.scoring.aid_penalty_ms
            + state.miss_count * board.scoring.miss_penalty_ms,
        )

    def get_player_view(
        self, board: LinkBoard, state: LinkState, rivals: Mapping[int, LinkState]
    ) -> LinkView:
        """Return the current layout, without the solution."""
        return LinkView(
            size=board.size,
            gravity=board.gravity,
            layout=state.layout,
            kind_count=max(board.layout),
            last_move=state.last_move,
            scores=state.scores,
            selected_cells=state.selected_cells,
            hint=state.hint,
            move_count=state.move_count,
            layout_version=state.layout_version,
            aid_count=state.aid_count,
            miss_count=state.miss_count,
            can_undo=state.undo_record is not None,
        )

    def get_shared_part(self, state: LinkState) -> object:
        """Return all but the selections."""
        return state.layout, state.hint, state.scores, state.last_move

    def get_move_error(self, state: LinkState, seat: int) -> ActionRejectedError | None:
        """Return the error of a pair that no path joins."""
        move = state.last_move.move
        if isinstance(move, MissPair) and state.last_move.seat == seat:
            return ActionRejectedError(
                "link.missed", first=str(move.pair[0]), second=str(move.pair[1])
            )
        return None

    def get_solution_view(self, board: LinkBoard, states: Mapping[int, LinkState]) -> None:
        """Return None: a cleared board has nothing more to show."""

    def calculate_scores(
        self, variant: str, state: LinkState, outcome: PlayerOutcome
    ) -> dict[Ladder, int]:
        """Return the points, and the time of an unaided solo board without gravity."""
        size, gravity = parse_variant(variant)
        scores, points = {}, state.get_score(outcome.seat).points
        # Leaving after the easy first pairs of board upon board must not pay.
        if points and (outcome.is_solved or outcome.is_contested):
            scores[POINTS_LADDER] = points
        is_comparable = outcome.mode is MatchMode.SOLO and gravity == "none" and not state.aid_count
        if outcome.is_solved and is_comparable:
            scores[TIME_LADDERS[size]] = outcome.duration_ms
        return scores

    def get_rating_ladder(self, variant: str) -> Ladder:
        """Return the one ladder that rates every variant."""
        return RATING_LADDER
