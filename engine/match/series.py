"""Rounds that add up to a champion, and the match that follows an ended one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from engine.match.config import PROGRESS_POINTS, MatchConfig
from engine.match.events import EndReason
from engine.match.opening import RosterEntry
from engine.match.ranking import (
    SeatStanding,
    assign_ranks,
    calculate_standings,
)
from engine.match.state import AnyMatch, Seat


class SeriesStanding(NamedTuple):
    """One row of a series' table. During a round it counts that round as it stands."""

    seat: int
    rank: int
    points: int
    gained_points: int
    """The part of `points` that is from this round."""
    climb: int
    """How many ranks this round has gained, or below 0 lost."""
    is_contender: bool
    """False for a player who has left, and so cannot be champion."""


def has_next_round(match: AnyMatch) -> bool:
    """Return whether `match` is an ended round that another round follows or will follow."""
    members = (match.seats[index] for index in match.get_member_seats())
    return (
        not match.config.is_last_round
        and match.end_reason in {EndReason.FINISHED, EndReason.TIME_UP}
        and not match.control.is_stopped
        and any(seat.has_moved or seat.has_joined_after_end for seat in members)
    )


def is_series_over(match: AnyMatch) -> bool:
    """Return whether `match` ended a series, as its last round or early."""
    has_begun = match.play_started_at is not None or match.config.round_number > 1
    return match.config.is_series and match.is_over and has_begun and not has_next_round(match)


def calculate_series_standings(match: AnyMatch) -> list[SeriesStanding]:
    """Return everyone in the series by total points, with those who have left last. Ties share."""
    mover_count = sum(seat.has_moved for seat in match.seats)
    gains = {
        row.seat: _calculate_gain(match, row, mover_count) for row in calculate_standings(match)
    }
    old_points, contender_seats = _list_carried_points(match)
    old_ranks = dict(_rank_by_points(old_points, contender_seats))
    points = {seat: value + gains.get(seat, 0) for seat, value in old_points.items()}
    return [
        SeriesStanding(
            seat=seat,
            rank=rank,
            points=points[seat],
            gained_points=gains.get(seat, 0),
            climb=old_ranks[seat] - rank if match.config.round_number > 1 else 0,
            is_contender=seat in contender_seats,
        )
        for seat, rank in _rank_by_points(points, contender_seats)
    ]


def calculate_opening_standings(match: AnyMatch) -> list[SeriesStanding]:
    """Return the table without this round's points, which no move changes."""
    points, contender_seats = _list_carried_points(match)
    return [
        SeriesStanding(seat, rank, points[seat], 0, 0, seat in contender_seats)
        for seat, rank in _rank_by_points(points, contender_seats)
    ]


def get_next_round(match: AnyMatch) -> tuple[MatchConfig, list[RosterEntry]]:
    """Return the next round's config and roster: the host, those playing, the rest, the bots."""
    points = {match.host_seat: 0} if match.config.is_tournament else {}
    points |= {
        row.seat: row.points
        for row in calculate_series_standings(match)
        if row.points or not match.seats[row.seat].has_left
    }
    roster = [
        RosterEntry(
            previous_seat=index,
            points=points[index],
            is_bot=seat.is_bot,
            has_left=seat.has_left,
            was_idle=seat.is_ranked and not (seat.has_moved or seat.is_bot or seat.has_left),
        )
        for index, seat in enumerate(match.seats)
        if index in points
    ]
    roster.sort(
        key=lambda entry: (entry.previous_seat != match.host_seat, entry.is_bot, entry.has_left)
    )
    return _get_config_for_new_board(match, match.config.round_number + 1), roster


def get_rematch_config(match: AnyMatch) -> MatchConfig:
    """Return the config of "Play again", which seats only the player who asks."""
    return replace(
        _get_config_for_new_board(match, 1), round_points=(), progress_points=PROGRESS_POINTS
    )


def _calculate_gain(match: AnyMatch, row: SeatStanding, mover_count: int) -> int:
    """Return a point for taking part and for each mover outranked, plus those for progress."""
    seat, config = match.seats[row.seat], match.config
    if table := config.round_points:
        return table[min(row.rank, len(table)) - 1] if row.is_solved else 0
    if not seat.has_moved or (seat.forfeit_order and not seat.is_done):
        return 0
    percent = 100 if row.is_solved and row.score is None else row.percent
    return mover_count - row.rank + 1 + config.progress_points * percent // 100


def _list_carried_points(match: AnyMatch) -> tuple[dict[int, int], set[int]]:
    """Return the points from earlier rounds of each seat in the series, and the contenders."""
    points = {
        index: seat.carried_points
        for index, seat in enumerate(match.seats)
        if seat.is_participant or seat.carried_points
    }
    return points, set(_get_contender_seats(match, list(points)))


def _rank_by_points(points: Mapping[int, int], contender_seats: set[int]) -> list[tuple[int, int]]:
    return assign_ranks(
        {seat: (seat not in contender_seats, -value) for seat, value in points.items()}
    )


def _get_config_for_new_board(match: AnyMatch, round_number: int) -> MatchConfig:
    game_name, variant = match.config.get_round_board(round_number)
    # The next board is a fresh one, so it can be ranked even after a replayed code.
    return replace(
        match.config,
        game_name=game_name,
        variant=variant,
        round_number=round_number,
        is_ranked=match.config.is_tournament or match.game.is_rankable(variant),
        starts_at=None,
    )


def _get_contender_seats(match: AnyMatch, seats: list[int]) -> list[int]:
    """Return the seats that can be champion: those still in, or else the last to leave."""

    def is_still_in(seat: Seat) -> bool:
        return not seat.has_left or (match.config.is_last_round and seat.is_done)

    remaining_seats = [index for index in seats if is_still_in(match.seats[index])]
    return remaining_seats or sorted(seats, key=lambda index: match.seats[index].leave_order)[-1:]
