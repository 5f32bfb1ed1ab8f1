"""The interface that a game implements.

A game describes one player's attempt at one board. `engine.match` adds seats, timers and ranking.

`resolve_action` validates a player's action and makes every random choice, giving a move. Only
moves are stored, and `apply_move` is deterministic, so a stored game replays to the same state
after a generator, a solver or a bot has changed.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from engine.errors import ActionRejectedError
from engine.ladders import (
    Ladder,
    LeaderboardSpec,
    create_daily_leaderboards,
)
from engine.time_units import SECOND_MS

SEED_BITS = 35
TYPING_WINDOW_MS = 30 * SECOND_MS
"""How long after a shared board changes a typed command may still refer to it as it was."""


class MatchMode(StrEnum):
    """How the seats of a match relate. The values are stored and public."""

    SOLO = "solo"
    COOP = "coop"
    RACE = "race"


class BotLevel(StrEnum):
    """How well a bot plays. The values are stored and public."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class MoveContext(NamedTuple):
    """Who makes a move, and how long after play began."""

    seat: int
    elapsed_ms: int
    mode: MatchMode


class TimeLimits(NamedTuple):
    """How long play may last, and how long it goes on after the first player has solved it."""

    limit_ms: int
    grace_ms: int
    is_per_seat: bool = False
    """Whether the limit is how every attempt ends, sooner by that attempt's `penalty_ms`."""


class Progress(NamedTuple):
    """How far one attempt has come."""

    is_done: bool
    is_solved: bool
    percent: int
    penalty_ms: int = 0
    """Taken off a limit that is per seat, and otherwise added to the duration outside a race."""
    rank_key: tuple[int, ...] = ()
    """A lower key ranks higher. Finishing order and then `percent` decide between equal keys."""
    score: int | None = None
    """Set if the attempt is judged by a count and not by its time."""
    miss_count: int = 0
    """The wrong answers, by which a daily ranks before time."""


class PlayerOutcome(NamedTuple):
    """How a match ended for one player."""

    seat: int
    mode: MatchMode
    is_solved: bool = False
    duration_ms: int = 0
    is_winner: bool = False
    is_contested: bool = False
    """Whether it was a race in which two or more humans moved."""


class Serializable(Protocol):
    """An action, as a custom id holds it, or a move, as the event log does."""

    def serialize(self) -> str:
        """Return the text that the game's `parse_action` or `parse_move` reads."""


BoardT = TypeVar("BoardT")
StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
MoveT = TypeVar("MoveT", bound=Serializable)
ViewT = TypeVar("ViewT")
SolutionViewT = TypeVar("SolutionViewT")


class Game(ABC, Generic[BoardT, StateT, ActionT, MoveT, ViewT, SolutionViewT]):
    """The rules of one game. Boards, states, actions, moves and views are all immutable."""

    name: ClassVar[str]
    variants: ClassVar[tuple[str, ...]]
    """Every kind of board. Board codes hold indexes into it, so it may only grow at its end."""
    default_variant: ClassVar[str]
    daily_variants: ClassVar[tuple[str, ...]] = ()
    """By the edition that is stored with each day. The last, or else the default, is current."""
    tournament_variant: ClassVar[str] = ""
    """A board that takes a minute or two, if the default does not."""
    themes: ClassVar[tuple[str, ...]] = ("",)
    """Styles that change no rule, the default first. Board codes hold indexes into it too."""
    leaderboards: ClassVar[tuple[LeaderboardSpec, ...]]
    """With `create_daily_leaderboards`. Custom ids hold indexes into it."""
    practice_mode: ClassVar[MatchMode] = MatchMode.SOLO
    """The mode in which one player plays outside the daily."""

    @cached_property
    def daily_leaderboard(self) -> LeaderboardSpec:
        """The ranking of one day's daily."""
        return create_daily_leaderboards(self.name)[0]

    @abstractmethod
    def generate_board(self, variant: str, seed: int) -> BoardT:
        """Return the board of `seed`. Board codes require that this never changes."""

    @abstractmethod
    def serialize_board(self, board: BoardT) -> str:
        """Return `board` as text, with every constant that a replay depends on."""

    @abstractmethod
    def deserialize_board(self, text: str) -> BoardT:
        """Return the board that `serialize_board` wrote, or raise `ValueError`."""

    @abstractmethod
    def get_time_limits(self, board: BoardT, mode: MatchMode) -> TimeLimits | None:
        """Return the limits of play in `mode`, or None if it is untimed."""

    @abstractmethod
    def create_initial_state(self, board: BoardT) -> StateT:
        """Return the state before any move."""

    @abstractmethod
    def parse_action(self, text: str) -> ActionT:
        """Return the action in untrusted `text`, or raise `ActionRejectedError`."""

    @abstractmethod
    def parse_move(self, text: str) -> MoveT:
        """Return the move in stored `text`, or raise `ValueError`."""

    @abstractmethod
    def resolve_action(
        self, board: BoardT, state: StateT, action: ActionT, context: MoveContext, rng: Random
    ) -> MoveT:
        """Return a legal move, or raise `ActionRejectedError` or `StaleActionError`."""

    @abstractmethod
    def apply_move(self, board: BoardT, state: StateT, move: MoveT, context: MoveContext) -> StateT:
        """Return the state after `move`, or raise `ValueError` if it is impossible."""

    @abstractmethod
    def get_progress(self, board: BoardT, state: StateT) -> Progress:
        """Return how far `state` has come."""

    @abstractmethod
    def get_player_view(self, board: BoardT, state: StateT, rivals: Mapping[int, StateT]) -> ViewT:
        """Return all that the player may know, and nothing else."""

    @abstractmethod
    def get_solution_view(self, board: BoardT, states: Mapping[int, StateT]) -> SolutionViewT:
        """Return what may be shown once nobody can still play `board` ranked."""

    @abstractmethod
    def calculate_scores(
        self, variant: str, state: StateT, outcome: PlayerOutcome
    ) -> dict[Ladder, int]:
        """Return the value that a ranked match adds to each ladder."""

    def choose_seed(self, variant: str, rng: Random) -> int:
        """Return the seed of a new board. A game may avoid boards that are no fun."""
        return rng.getrandbits(SEED_BITS)

    def is_slow_to_generate(self, variant: str) -> bool:
        """Return whether `generate_board` takes more than a few ms for `variant`."""
        return False

    def personalize_board(self, board: BoardT, player_key: int) -> BoardT:
        """Return one player's copy of a daily: as hard as `board`, but with other coordinates."""
        return board

    def get_min_duration(self, board: BoardT) -> int:
        """Return the time in ms below which no person solves `board`. It is never ranked."""
        return 0

    def is_rankable(self, variant: str) -> bool:
        """Return whether a new match on `variant` is ranked."""
        return True

    def hides_results(self, board: BoardT) -> bool:
        """Return whether nobody learns who has solved `board` before the match ends."""
        return False

    def get_shared_part(self, state: StateT) -> object:
        """Return what every partner sees of a co-op state, without what is one seat's own."""
        return state

    def get_move_error(self, state: StateT, seat: int) -> ActionRejectedError | None:
        """Return why the latest move failed, if `seat` made it and it was stored for its cost."""
        return None

    def get_spectator_view(
        self, board: BoardT, states: Mapping[int, StateT]
    ) -> SolutionViewT | None:
        """Return what the racers know between them, or None if the game cannot be watched."""
        return None

    def get_rating_ladder(self, variant: str) -> Ladder | None:
        """Return the ladder that a contested race on `variant` rates, or None."""
        return None

    def choose_bot_move(self, board: BoardT, state: StateT, level: BotLevel, rng: Random) -> MoveT:
        """Return a bot's next move. Only a game whose command offers bots implements this."""
        raise NotImplementedError(f"game {self.name!r} has no bots")


AnyGame = Game[Any, Any, Any, Any, Any, Any]
