"""The options that a match was created with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from engine.game import AnyGame, BotLevel, MatchMode
from engine.time_units import DAY_MS, MINUTE_MS

MAX_SEATS = 50
MAX_SPECTATORS = 50
MAX_BOTS = 5
MAX_ROUNDS = 10
PROGRESS_POINTS = 5
TOURNAMENT_ROUND_LIMIT_MS = 3 * MINUTE_MS
MAX_START_DELAY_MS = 7 * DAY_MS

_JSON_KEYS = {
    "game_name": "game",
    "variant": "variant",
    "mode": "format",
    "is_ranked": "ranked",
    "auto_start_count": "players",
    "is_locked": "locked",
    "bot_count": "bots",
    "bot_level": "bot_level",
    "round_count": "rounds",
    "round_number": "round",
    "round_points": "round_points",
    "daily_day": "day",
    "theme": "theme",
    "progress_points": "progress_points",
    "lineup": "lineup",
    "round_limit_ms": "round_limit",
    "starts_at": "starts_at",
    "is_private": "private",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchConfig:
    """Everything about a match that is fixed at its creation and is not secret."""

    game_name: str
    variant: str
    mode: MatchMode = MatchMode.SOLO
    is_ranked: bool = True
    auto_start_count: int = 0
    """A lobby starts by itself at this many humans. With 0 it waits for the host."""
    is_locked: bool = False
    bot_count: int = 0
    bot_level: BotLevel = BotLevel.NORMAL
    round_count: int = 1
    round_number: int = 1
    round_points: tuple[int, ...] = ()
    """What each finisher earns in a series of release 0.1. Without it, points follow the field."""
    progress_points: int = PROGRESS_POINTS
    """What a whole board earns in a series, besides the points for rank."""
    daily_day: int | None = None
    """For a daily, its UTC day counted from 1970."""
    theme: str = ""
    lineup: tuple[tuple[str, str], ...] = ()
    """For a tournament, the game names and variants that its rounds cycle through."""
    round_limit_ms: int = 0
    """If not 0, it caps the game's own time limit."""
    starts_at: int | None = None
    """When the lobby closes by itself."""
    is_private: bool = False
    """Whether a game for one player is hidden from the channel."""

    @classmethod
    def for_practice(cls, game: AnyGame, variant: str | None = None, theme: str = "") -> Self:
        """Return the config of a match for one player, which starts by itself."""
        is_race = game.practice_mode is MatchMode.RACE
        return cls(
            game_name=game.name,
            variant=variant or game.default_variant,
            mode=game.practice_mode,
            auto_start_count=int(is_race),
            theme=theme,
        )

    @classmethod
    def for_tournament(
        cls, games: Sequence[AnyGame], round_count: int, starts_at: int | None = None
    ) -> Self:
        """Return the config of the first round of a tournament that cycles through `games`."""
        lineup = tuple(
            (game.name, game.tournament_variant or game.default_variant) for game in games
        )
        return cls(
            game_name=lineup[0][0],
            variant=lineup[0][1],
            mode=MatchMode.RACE,
            round_count=round_count,
            lineup=lineup,
            round_limit_ms=TOURNAMENT_ROUND_LIMIT_MS,
            starts_at=starts_at,
        )

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        """Return the config that `to_json` wrote."""
        values = {field: stored[key] for field, key in _JSON_KEYS.items()}
        values["mode"] = MatchMode(values["mode"])
        values["bot_level"] = BotLevel(values["bot_level"])
        values["round_points"] = tuple(values["round_points"])
        values["lineup"] = tuple(map(tuple, values["lineup"]))
        return cls(**values)

    def to_json(self) -> dict[str, object]:
        """Return the stored form, whose keys are independent of the field names."""
        return {key: getattr(self, field) for field, key in _JSON_KEYS.items()}

    @property
    def is_solo(self) -> bool:
        """Whether the match has exactly one seat."""
        return self.mode is MatchMode.SOLO

    @property
    def has_shared_state(self) -> bool:
        """Whether every seat moves on one state, which anyone may join by moving."""
        return self.mode is MatchMode.COOP

    @property
    def is_race(self) -> bool:
        """Whether the match has a lobby, a state for each seat and public standings."""
        return self.mode is MatchMode.RACE

    @property
    def is_daily(self) -> bool:
        """Whether this is a player's one attempt at a day's board."""
        return self.daily_day is not None

    @property
    def has_private_views(self) -> bool:
        """Whether each player has a message that only they see."""
        return self.is_race or self.is_daily or self.is_private

    @property
    def has_public_standings(self) -> bool:
        """Whether the channel has a message about the race, apart from the private views."""
        return self.is_race and not self.is_private

    @property
    def is_for_one_player(self) -> bool:
        """Whether no other human can join."""
        return self.is_solo or self.auto_start_count == 1

    @property
    def is_tournament(self) -> bool:
        """Whether the match is a round of a series whose host need not play."""
        return bool(self.lineup)

    @property
    def is_series(self) -> bool:
        """Whether the match is one of several rounds."""
        return self.round_count > 1 or self.is_tournament

    @property
    def is_last_round(self) -> bool:
        """Whether no round is planned after this match."""
        return self.round_number == self.round_count

    def get_round_board(self, round_number: int) -> tuple[str, str]:
        """Return the game name and the variant of a round of this series."""
        lineup = self.lineup or ((self.game_name, self.variant),)
        return lineup[(round_number - 1) % len(lineup)]
