"""Link's moves, and their form in the event log."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from engine.games.link.grid import Coordinate, CoordinatePair


class PairFault(StrEnum):
    """Why a pair was not linked. The values are stored, and name messages."""

    FIRST_OFF_BOARD = "first_off_board"
    SECOND_OFF_BOARD = "second_off_board"
    SAME_CELL = "same_cell"
    FIRST_EMPTY = "first_empty"
    SECOND_EMPTY = "second_empty"
    DIFFERENT_KINDS = "different"
    NO_PATH = "no_line"
    TILES_FELL = "fell"
    TILES_SHUFFLED = "shuffled"


class RejectedPair(NamedTuple):
    """The pair at which a move stopped."""

    fault: PairFault
    first: Coordinate
    second: Coordinate


@dataclass(frozen=True, slots=True)
class LinkPairs:
    """Remove pairs, in order."""

    pairs: tuple[CoordinatePair, ...]
    reshuffled_layout: bytes | None = None
    """The new layout, if the pairs left the board jammed."""
    rejected_pair: RejectedPair | None = None

    def serialize(self) -> str:
        """Return `link A1-B3 C2-C5`, then `;jam LAYOUT` and `;stop FAULT C1 D4` if they apply."""
        names = " ".join(f"{first}-{second}" for first, second in self.pairs)
        jam = f";jam {self.reshuffled_layout.hex()}" if self.reshuffled_layout else ""
        stop = f";stop {' '.join(map(str, self.rejected_pair))}" if self.rejected_pair else ""
        return f"link {names}{jam}{stop}"


@dataclass(frozen=True, slots=True)
class MissPair:
    """Try two equal tiles that no path joins."""

    pair: CoordinatePair

    def serialize(self) -> str:
        """Return `miss A1 B3`."""
        return f"miss {self.pair[0]} {self.pair[1]}"


@dataclass(frozen=True, slots=True)
class SelectTile:
    """Make a tile the seat's selection, which offers the pairs of its kind."""

    coordinate: Coordinate

    def serialize(self) -> str:
        """Return `hold A1`."""
        return f"hold {self.coordinate}"


@dataclass(frozen=True, slots=True)
class ClearSelection:
    """Deselect the seat's tile."""

    def serialize(self) -> str:
        """Return `release`."""
        return "release"


@dataclass(frozen=True, slots=True)
class ShowHint:
    """Mark a pair that can be linked."""

    pair: CoordinatePair

    def serialize(self) -> str:
        """Return `hint A1 B3`."""
        return f"hint {self.pair[0]} {self.pair[1]}"


@dataclass(frozen=True, slots=True)
class Shuffle:
    """Replace the layout."""

    layout: bytes

    def serialize(self) -> str:
        """Return `shuffle LAYOUT`."""
        return f"shuffle {self.layout.hex()}"


@dataclass(frozen=True, slots=True)
class Undo:
    """Take back the latest pairs or shuffle."""

    def serialize(self) -> str:
        """Return `revert`."""
        return "revert"


@dataclass(frozen=True, slots=True)
class UndoToLatestPairs:
    """Take back the latest pairs and any shuffle since. Only logs of release 0.1 hold it."""

    def serialize(self) -> str:
        """Return `undo`."""
        return "undo"


LinkMove = (
    LinkPairs
    | MissPair
    | SelectTile
    | ClearSelection
    | ShowHint
    | Shuffle
    | Undo
    | UndoToLatestPairs
)


def parse_move(text: str) -> LinkMove:
    """Return the move in `text`, or raise `ValueError`."""
    head, _, rejection_text = text.partition(";stop ")
    head, _, layout_hex = head.partition(";jam ")
    rejected_pair = None
    if rejection_text:
        fault, first, second = rejection_text.split(" ")
        rejected_pair = RejectedPair(PairFault(fault), *_parse_pair(first, second))
    match head.split(" "):
        case ["link", *names] if names:
            pairs = tuple(_parse_pair(*name.partition("-")[::2]) for name in names)
            return LinkPairs(pairs, bytes.fromhex(layout_hex) or None, rejected_pair)
        case ["hold", name]:
            return SelectTile(Coordinate.parse_name(name))
        case ["miss", first, second]:
            return MissPair(_parse_pair(first, second))
        case ["release"]:
            return ClearSelection()
        case ["hint", first, second]:
            return ShowHint(_parse_pair(first, second))
        case ["shuffle", layout_hex]:
            return Shuffle(bytes.fromhex(layout_hex))
        case ["revert"]:
            return Undo()
        case ["undo"]:
            return UndoToLatestPairs()
    raise ValueError(f"unknown Link move: {text!r}")


def _parse_pair(first: str, second: str) -> CoordinatePair:
    return Coordinate.parse_name(first), Coordinate.parse_name(second)
