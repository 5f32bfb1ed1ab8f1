"""Ladders, which collect the values that games score, and the leaderboards that rank them."""

from collections.abc import Iterable
from enum import Enum, StrEnum, auto
from typing import NamedTuple

_DAILY_MISS_WEIGHT = 10**10


class LadderKind(StrEnum):
    """What the values on a ladder mean. On every ladder, 0 is a loss."""

    WINS = "wins"
    POINTS = "points"
    TIME = "time"
    RATING = "rating"
    DAILY = "daily"


class Ladder(NamedTuple):
    """A series of values for each player."""

    kind: LadderKind
    game_name: str
    variant: str
    key: str
    """The stored identifier. It is never parsed."""


def create_ladder(kind: LadderKind, game_name: str, variant: str = "") -> Ladder:
    """Return a ladder whose key is `game:kind` or `game:kind:variant`."""
    return Ladder(kind, game_name, variant, ":".join(filter(None, (game_name, kind, variant))))


class Aggregation(Enum):
    """How one player's values on a ladder become the number that is ranked."""

    TOTAL = auto()
    MIN = auto()
    MAX = auto()
    BEST_STREAK = auto()
    LATEST = auto()


class LeaderboardKind(StrEnum):
    """The choices of the `board` option of `/leaderboard`. The values are public."""

    WINS = "wins"
    STREAK = "streak"
    DAILY = "daily"
    DAILY_STREAK = "daily_streak"
    POINTS = "points"
    TIME = "time"
    RATING = "rating"
    SPRINT = "sprint"


class LeaderboardSpec(NamedTuple):
    """One way to rank the players of a ladder."""

    kind: LeaderboardKind
    ladder: Ladder
    aggregation: Aggregation


def create_time_leaderboards(ladders: Iterable[Ladder]) -> list[LeaderboardSpec]:
    """Return a ranking by best time for each of `ladders`."""
    return [LeaderboardSpec(LeaderboardKind.TIME, ladder, Aggregation.MIN) for ladder in ladders]


def create_daily_leaderboards(game_name: str) -> tuple[LeaderboardSpec, LeaderboardSpec]:
    """Return the ranking of one day's daily, and that of its streaks."""
    ladder = Ladder(LadderKind.DAILY, game_name, "", f"daily:{game_name}")
    return (
        LeaderboardSpec(LeaderboardKind.DAILY, ladder, Aggregation.MIN),
        LeaderboardSpec(LeaderboardKind.DAILY_STREAK, ladder, Aggregation.BEST_STREAK),
    )


def encode_daily_value(miss_count: int, duration_ms: int) -> int:
    """Return the value of a solved daily, which orders by wrong answers and then by time."""
    return miss_count * _DAILY_MISS_WEIGHT + duration_ms


def decode_daily_value(value: int) -> tuple[int, int]:
    """Return the number of wrong answers and the duration in ms. A plain time has none."""
    return divmod(value, _DAILY_MISS_WEIGHT)
