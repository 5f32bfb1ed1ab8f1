"""What each audience may know of a match. Screens receive these, never the match itself."""

from typing import Any, Generic, NamedTuple

from engine.board_codes import BoardCode, encode_board_code
from engine.game import SolutionViewT, ViewT
from engine.match.config import MatchConfig
from engine.match.events import EndReason
from engine.match.ranking import (
    SeatStanding,
    calculate_standing,
    calculate_standings,
    can_anyone_watch,
    get_winner_seat,
)
from engine.match.series import (
    SeriesStanding,
    calculate_opening_standings,
    calculate_series_standings,
    has_next_round,
    is_series_over,
)
from engine.match.state import AnyMatch, MatchPhase
from engine.match.timers import (
    get_countdown_end,
    get_next_round_time,
    get_scheduled_start,
    get_time_limit_deadline,
)
from engine.time_units import MINUTE_MS

_MAX_DISPLAYED_LIMIT_MS = 10 * MINUTE_MS
"""A longer time limit is only a safeguard, and is not shown until someone has finished."""


class SeriesView(NamedTuple):
    """The series that a match is a round of."""

    standings: list[SeriesStanding]
    """In a racer's own view they leave out the round that the racer is still playing."""
    is_over: bool
    is_paused: bool
    was_stopped: bool
    has_called_players: bool

    @property
    def champions(self) -> list[SeriesStanding]:
        """Those who share the most points at the end, or nobody before that."""
        return [row for row in self.standings if self.is_over and row.rank == 1 and row.points]


class MatchView(NamedTuple, Generic[ViewT, SolutionViewT]):
    """A match as one seat, or the channel, may see it."""

    config: MatchConfig
    phase: MatchPhase
    end_reason: EndReason | None
    host_seat: int
    bot_seats: list[int]
    has_play_started: bool
    elapsed_ms: int
    deadline_at: int | None
    """The match time at which the countdown ends, time runs out or the next round starts."""
    remaining_ms: int | None
    """The time until `deadline_at`."""
    has_next_round: bool
    series: SeriesView | None
    winner_seat: int | None
    can_anyone_watch: bool
    standings: list[SeatStanding]
    """Empty in a racer's own view until they finish, to keep a move cheap in a large race."""
    viewer_standing: SeatStanding | None
    player_view: ViewT | None
    solution_view: SolutionViewT | None
    board_code: str | None


def build_match_view(
    match: AnyMatch,
    seat: int | None,
    wall_time_ms: int,
    match_time_ms: int,
    *,
    is_embargoed: bool = False,
) -> MatchView[Any, Any]:
    """Return the view from `seat`, or from the channel if it is None.

    `is_embargoed` says that others can still play this board ranked, as with a daily.
    """
    config, game = match.config, match.game
    standings = _get_visible_standings(match, seat)
    viewer_standing = player_view = solution_view = board_code = None
    if seat is not None:
        own_rows = (row for row in standings if row.seat == seat)
        viewer_standing = next(own_rows, None) or calculate_standing(match, seat)
        if match.play_started_at is not None and (viewer_standing.is_ranked or not config.is_race):
            rivals = _get_rival_states(match, seat)
            player_view = game.get_player_view(match.board, match.get_state(seat), rivals)
    if match.is_over and match.play_started_at is not None and not is_embargoed:
        states = {row.seat: match.get_state(row.seat) for row in standings if row.is_ranked}
        solution_view = game.get_solution_view(match.board, states)
        board_code = encode_board_code(game, BoardCode(config.variant, match.seed, config.theme))
    deadline_at = get_displayed_deadline(match, seat)
    return MatchView(
        config=config,
        phase=match.phase,
        end_reason=match.end_reason,
        host_seat=match.host_seat,
        bot_seats=[index for index, other in enumerate(match.seats) if other.is_bot],
        has_play_started=match.play_started_at is not None,
        elapsed_ms=_get_elapsed_time(match, wall_time_ms),
        deadline_at=deadline_at,
        remaining_ms=deadline_at and max(0, deadline_at - match_time_ms),
        has_next_round=has_next_round(match),
        series=_build_series_view(match, seat) if config.is_series else None,
        winner_seat=get_winner_seat(match),
        can_anyone_watch=can_anyone_watch(match),
        standings=standings,
        viewer_standing=viewer_standing,
        player_view=player_view,
        solution_view=solution_view,
        board_code=board_code,
    )


def build_spectator_view(match: AnyMatch) -> Any:  # noqa: ANN401
    """Return the game's view for spectators. The caller checks that the user may watch."""
    states = {
        index: match.get_state(index) for index, seat in enumerate(match.seats) if seat.is_ranked
    }
    return match.game.get_spectator_view(match.board, states)


def get_displayed_deadline(match: AnyMatch, seat: int | None = None) -> int | None:
    """Return the match time at which a lobby, a countdown, a time limit or a break ends."""
    if match.phase is MatchPhase.COUNTDOWN:
        return get_countdown_end(match)
    if match.phase is MatchPhase.LOBBY:
        return get_scheduled_start(match)
    if match.is_over:
        return get_next_round_time(match)
    deadline = get_time_limit_deadline(match, seat)
    is_near = deadline is not None and deadline - match.phase_started_at <= _MAX_DISPLAYED_LIMIT_MS
    return deadline if is_near or match.solver_seats else None


def _get_visible_standings(match: AnyMatch, seat: int | None) -> list[SeatStanding]:
    is_hidden = _is_playing(match, seat) and not match.config.has_shared_state
    return [] if is_hidden else calculate_standings(match)


def _build_series_view(match: AnyMatch, seat: int | None) -> SeriesView:
    calculate = (
        calculate_opening_standings if _is_playing(match, seat) else calculate_series_standings
    )
    return SeriesView(
        standings=calculate(match),
        is_over=is_series_over(match),
        is_paused=match.control.paused_at is not None,
        has_called_players=match.control.call_ends_at is not None,
        was_stopped=match.control.is_stopped or match.end_reason is EndReason.STOPPED,
    )


def _is_playing(match: AnyMatch, seat: int | None) -> bool:
    return seat is not None and not match.is_over and not match.seats[seat].is_done


def _get_elapsed_time(match: AnyMatch, wall_time_ms: int) -> int:
    """Return the real time played, downtime included, as a ranked duration counts it."""
    if match.play_started_at is None:
        return 0
    if match.is_over:
        return match.phase_started_at - match.play_started_at + match.downtime_in_play_ms
    return max(0, wall_time_ms - match.play_started_at - match.downtime_before_play_ms)


def _get_rival_states(match: AnyMatch, seat: int) -> dict[int, object]:
    if not match.config.is_race:
        return {}
    return {
        index: match.states[index]
        for index, rival in enumerate(match.seats)
        if index != seat and rival.is_participant and not rival.has_left and not rival.is_done
    }
