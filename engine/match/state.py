"""The immutable state of a match."""

from enum import StrEnum, auto
from typing import Any, Generic, NamedTuple

from engine.game import BoardT, Game, MoveContext, Progress, StateT
from engine.match.config import MatchConfig
from engine.match.events import EndReason


class MatchPhase(StrEnum):
    """The phases of a match, in order. Only a race has the first two."""

    LOBBY = auto()
    COUNTDOWN = auto()
    PLAYING = auto()
    OVER = auto()


class Seat(NamedTuple):
    """One human or bot in a match. The engine never knows which user it is."""

    last_move_at: int
    """Until play begins, when the seat was created."""
    is_bot: bool = False
    is_participant: bool = True
    """Whether the match counts for the seat: it joined, and did not leave before play began."""
    has_seen_board: bool = False
    """Without this the seat gets no result, so a board that never arrived costs nothing."""
    move_count: int = 0
    has_left: bool = False
    leave_order: int = 0
    """Higher for a seat that left later."""
    forfeit_order: int = 0
    """The `leave_order` of leaving during play, which coming back does not undo."""
    has_joined_after_end: bool = False
    """Joined in the break of a series, and so is not ranked in this round."""
    is_spectator: bool = False
    is_exempt: bool = False
    """Did nothing in the round before."""
    finished_at: int | None = None
    is_solved: bool = False
    downtime_ms: int = 0
    """The downtime between the start of play and `finished_at`."""
    carried_points: int = 0

    @property
    def has_moved(self) -> bool:
        """Whether the seat has made any move."""
        return self.move_count > 0

    @property
    def is_awaited(self) -> bool:
        """Whether the round waits for the seat to finish."""
        return self.has_moved or not self.is_exempt

    @property
    def is_done(self) -> bool:
        """Whether the seat has no more moves to make."""
        return self.finished_at is not None

    @property
    def is_ranked(self) -> bool:
        """Whether the seat has a rank in this match."""
        return self.is_participant and not self.has_joined_after_end


class SeriesControl(NamedTuple):
    """What the host of a series has ordered during one round and its break."""

    paused_at: int | None = None
    break_ends_at: int | None = None
    """Set if the break was skipped or resumed."""
    is_stopped: bool = False
    call_ends_at: int | None = None
    """Until when the players, who have been called since play last began, have to come back."""
    is_call_pending: bool = False
    """Whether the mention has yet to be posted."""


class Match(NamedTuple, Generic[BoardT, StateT]):
    """A board and the result of applying a log of events to it. Times are match times."""

    game: Game[BoardT, StateT, Any, Any, Any, Any]
    config: MatchConfig
    seed: int
    board: BoardT
    event_count: int = 0
    phase: MatchPhase = MatchPhase.LOBBY
    seats: tuple[Seat, ...] = ()
    states: tuple[StateT, ...] = ()
    """One for each seat, or just one if `config.has_shared_state`."""
    host_seat: int = 0
    solver_seats: tuple[int, ...] = ()
    """In finishing order, which decides between two in one millisecond."""
    phase_started_at: int = 0
    play_started_at: int | None = None
    last_activity_at: int = 0
    """The time of the latest event that was not a bot's."""
    last_event_at: int = 0
    end_reason: EndReason | None = None
    successor_id: int | None = None
    downtime_ms: int = 0
    downtime_before_play_ms: int = 0
    control: SeriesControl = SeriesControl()

    @property
    def is_over(self) -> bool:
        """Whether play has stopped for every seat."""
        return self.phase is MatchPhase.OVER

    @property
    def downtime_in_play_ms(self) -> int:
        """The downtime since play began, during which the board stayed on screen."""
        return max(0, self.downtime_ms - self.downtime_before_play_ms)

    def get_state_index(self, seat: int) -> int:
        """Return the index into `states` of the state that `seat` moves on."""
        return 0 if self.config.has_shared_state else seat

    def get_state(self, seat: int) -> StateT:
        """Return the state that `seat` moves on."""
        return self.states[self.get_state_index(seat)]

    def get_progress(self, seat: int) -> Progress:
        """Return how far `seat` has come."""
        return self.game.get_progress(self.board, self.get_state(seat))

    def get_move_context(self, seat: int, match_time_ms: int) -> MoveContext:
        """Return the context of a move by `seat` at `match_time_ms`."""
        return MoveContext(seat, match_time_ms - (self.play_started_at or 0), self.config.mode)

    def get_member_seats(self) -> list[int]:
        """Return the seats of the humans who have joined and not left."""
        is_solo = self.config.is_solo
        return [
            index
            for index, seat in enumerate(self.seats)
            if (seat.is_participant or is_solo) and not seat.is_bot and not seat.has_left
        ]


AnyMatch = Match[Any, Any]
