"""A Link board in play, and the view of it."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.games.link.grid import GRIDS, CellPair, Grid, count_pairs, find_cells
from engine.games.link.moves import LinkMove
from engine.games.link.pathfinding import ConnectionPath


class RemovedPair(NamedTuple):
    """Two tiles that a move linked."""

    kind: int
    path: ConnectionPath


class MoveSummary(NamedTuple):
    """What the latest move did, for the image and the text beside it."""

    move: LinkMove | None = None
    seat: int = 0
    removed_pairs: tuple[RemovedPair, ...] = ()
    points_gained: int = 0
    layout_before_fall: bytes | None = None
    """If tiles fell after the last pair, the layout in which its path was found."""
    is_shuffle_undone: bool = False


class PlayerScore(NamedTuple):
    """One seat's contribution."""

    pair_count: int = 0
    points: int = 0
    combo: int = 0
    last_link_ms: int = 0


class ShuffleRecord(NamedTuple):
    """The latest shuffle, for partners who were typing when it happened."""

    seat: int
    elapsed_ms: int
    previous_layout: bytes


class UndoRecord(NamedTuple):
    """The state before a move that Undo can take back."""

    layout: bytes
    score: PlayerScore
    points_gained: int
    is_shuffle: bool
    previous: "UndoRecord | None"


class LinkState(NamedTuple):
    """The tiles that are left, and the scores so far."""

    layout: bytes
    scores: Mapping[int, PlayerScore]
    selected_cells: Mapping[int, int]
    """By seat, a tile of the kind whose pairs it is being offered."""
    last_move: MoveSummary = MoveSummary()
    hint: CellPair | None = None
    move_count: int = 0
    layout_version: int = 0
    """Grows whenever tiles change cells, which is when older coordinates lose their meaning."""
    aid_count: int = 0
    """The number of hints, shuffles and undos."""
    miss_count: int = 0
    frozen_until_ms: int = 0
    """In a race, when the time that an aid or a miss cost is over."""
    last_shuffle: ShuffleRecord | None = None
    undo_record: UndoRecord | None = None

    def get_score(self, seat: int) -> PlayerScore:
        """Return the score of `seat`, which is zero before its first move."""
        return self.scores.get(seat, PlayerScore())


class LinkView(NamedTuple):
    """What a player sees."""

    size: str
    gravity: str
    layout: bytes
    kind_count: int
    last_move: MoveSummary
    scores: Mapping[int, PlayerScore]
    selected_cells: Mapping[int, int]
    hint: CellPair | None
    move_count: int
    layout_version: int
    aid_count: int
    miss_count: int
    can_undo: bool

    @property
    def grid(self) -> Grid:
        """The shape of `layout`."""
        return GRIDS[self.size]

    @property
    def remaining_pair_count(self) -> int:
        """The number of pairs on the board."""
        return count_pairs(self.layout)

    def list_cells(self, kind: int) -> list[int]:
        """Return the cells that hold `kind`, in reading order."""
        return find_cells(self.layout, kind)
