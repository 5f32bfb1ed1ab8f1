"""Standings during a match, and the results that an ended one records."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.game import PlayerOutcome
from engine.ladders import Ladder, LadderKind, encode_daily_value
from engine.match.events import EndReason
from engine.match.state import AnyMatch

RankKey = tuple[int | tuple[int, ...], ...]

_ACTIVE_TIER, _IDLE_TIER, _FORFEIT_TIER = range(3)
_TIMED_KINDS = {LadderKind.TIME, LadderKind.DAILY}


class SeatStanding(NamedTuple):
    """One row of the standings."""

    seat: int
    rank: int
    """0 where it has not been calculated."""
    is_bot: bool
    has_left: bool
    is_ranked: bool
    """False for a member of a series who was not in this round."""
    is_done: bool
    is_solved: bool
    duration_ms: int | None
    percent: int
    is_too_fast: bool
    """Whether it was solved in a time that no person could make."""
    score: int | None
    miss_count: int


class SeatResult(NamedTuple):
    """What an ended match records for one human."""

    seat: int
    rank: int
    is_solved: bool
    duration_ms: int | None
    scores: dict[Ladder, int]


def calculate_standing(match: AnyMatch, index: int, rank: int = 0) -> SeatStanding:
    """Return the row of the seat at `index`, given its `rank`."""
    seat, progress = match.seats[index], match.get_progress(index)
    duration_ms, is_too_fast = None, False
    if seat.finished_at is not None:
        # At least 1, because 0 on a ladder is a loss.
        elapsed_ms = max(1, match.get_move_context(index, seat.finished_at).elapsed_ms)
        penalty_ms = 0 if match.config.is_race else progress.penalty_ms
        duration_ms = elapsed_ms + seat.downtime_ms + penalty_ms
        is_too_fast = elapsed_ms + seat.downtime_ms < match.game.get_min_duration(match.board)
    is_solved = seat.is_solved and not _are_results_hidden(match)
    return SeatStanding(
        seat=index,
        rank=rank,
        is_bot=seat.is_bot,
        has_left=seat.has_left,
        is_ranked=seat.is_ranked,
        is_done=seat.is_done,
        is_solved=is_solved,
        duration_ms=duration_ms,
        percent=progress.percent,
        is_too_fast=is_too_fast,
        score=progress.score,
        miss_count=progress.miss_count,
    )


def calculate_standings(match: AnyMatch) -> list[SeatStanding]:
    """Return those who moved, then the idle, then those who quit, from the last to the first."""
    keys = {
        index: _get_rank_key(match, index)
        for index, seat in enumerate(match.seats)
        if seat.is_ranked
    }
    return [calculate_standing(match, index, rank) for index, rank in assign_ranks(keys)]


def assign_ranks(keys: Mapping[int, RankKey]) -> list[tuple[int, int]]:
    """Return each seat with its rank, lowest key first. Equal keys share the better rank."""
    ranks: dict[RankKey, int] = {}
    return [
        (seat, ranks.setdefault(keys[seat], position))
        for position, seat in enumerate(sorted(keys, key=keys.__getitem__), 1)
    ]


def get_winner_seat(match: AnyMatch) -> int | None:
    """Return the best solver, or else the last one left in an ended race, once it is known."""
    if _are_results_hidden(match):
        return None
    if match.solver_seats:
        rank_keys = {seat: match.get_progress(seat).rank_key for seat in match.solver_seats}
        # Where a key decides, someone who is still playing may yet do better.
        is_decided = match.is_over or not any(rank_keys.values())
        return min(rank_keys, key=rank_keys.__getitem__) if is_decided else None
    if not match.is_over or match.game.hides_results(match.board) or not _is_contested(match):
        return None
    leader, *others = (row.seat for row in calculate_standings(match))
    return leader if all(match.seats[seat].forfeit_order for seat in others) else None


def get_rating_ladder(match: AnyMatch) -> Ladder | None:
    """Return the ladder whose ratings the results of `match` change, or None."""
    is_rated = match.config.is_ranked and _is_contested(match)
    return match.game.get_rating_ladder(match.config.variant) if is_rated else None


def can_anyone_watch(match: AnyMatch) -> bool:
    """Return whether `match` cannot become rated, so that watching it can harm no rating."""
    return not (match.config.is_ranked and match.game.get_rating_ladder(match.config.variant))


def calculate_results(match: AnyMatch) -> list[SeatResult]:
    """Return a result for each human whom the board reached, and whom the round waited for."""
    config, game = match.config, match.game
    # A moderator's stop costs those still playing nothing, and undoes nothing already settled.
    is_stopped = match.end_reason is EndReason.STOPPED
    is_settled = [seat.is_participant and (seat.has_left or seat.is_done) for seat in match.seats]
    if is_stopped and not any(is_settled):
        return []
    is_contested, winner_seat, results = _is_contested(match), get_winner_seat(match), []
    for row in calculate_standings(match):
        seat = match.seats[row.seat]
        if row.is_bot or not seat.has_seen_board or not seat.is_awaited:
            continue
        duration_ms = row.duration_ms if row.is_solved else None
        outcome = PlayerOutcome(
            seat=row.seat,
            mode=config.mode,
            is_solved=row.is_solved,
            duration_ms=duration_ms or 0,
            is_winner=row.seat == winner_seat,
            is_contested=is_contested,
        )
        if not config.is_ranked or (is_stopped and not is_settled[row.seat]):
            scores = {}
        elif config.is_daily:
            scores = {
                game.daily_leaderboard.ladder: encode_daily_value(row.miss_count, duration_ms)
                if duration_ms
                else 0
            }
        else:
            scores = game.calculate_scores(config.variant, match.get_state(row.seat), outcome)
        if row.is_too_fast:
            scores = {
                ladder: value for ladder, value in scores.items() if ladder.kind not in _TIMED_KINDS
            }
        results.append(SeatResult(row.seat, row.rank, row.is_solved, duration_ms, scores))
    return results


def _get_rank_key(match: AnyMatch, index: int) -> RankKey:
    seat = match.seats[index]
    if seat.forfeit_order and not seat.is_done:
        return _FORFEIT_TIER, -seat.forfeit_order
    if not seat.has_moved and not seat.is_solved:
        return (_IDLE_TIER,)
    progress = match.get_progress(index)
    if _are_results_hidden(match):
        return _ACTIVE_TIER, -progress.percent
    if not seat.is_solved:
        return _ACTIVE_TIER, progress.rank_key, len(match.seats), -progress.percent
    finishing_order = 0 if match.config.has_shared_state else match.solver_seats.index(index)
    return _ACTIVE_TIER, progress.rank_key, finishing_order


def _is_contested(match: AnyMatch) -> bool:
    mover_count = sum(seat.has_moved and not seat.is_bot for seat in match.seats)
    return match.config.is_race and mover_count >= 2


def _are_results_hidden(match: AnyMatch) -> bool:
    return not match.is_over and match.game.hides_results(match.board)
