"""What a Link player can ask for, and its form in custom ids.

An action names the layout version or move count that its player saw, which makes a late or
repeated press stale.
"""

from dataclasses import dataclass

from engine.errors import ActionRejectedError
from engine.games.link.grid import Coordinate, CoordinatePair
from engine.games.link.notation import parse_pairs


@dataclass(frozen=True, slots=True)
class EnterPairs:
    """Link typed pairs. `layout_version` is None for a command, which cannot say what it saw."""

    layout_version: int | None
    pairs: tuple[CoordinatePair, ...] = ()

    def serialize(self) -> str:
        """Return `pairs VERSION`, which the typed text follows."""
        return f"pairs {'-' if self.layout_version is None else self.layout_version}"


@dataclass(frozen=True, slots=True)
class TapKind:
    """Offer the pairs of `kind`, or link its last two tiles if the button showed only those."""

    kind: int
    tile_count: int

    def serialize(self) -> str:
        """Return `kind KIND COUNT`."""
        return f"kind {self.kind} {self.tile_count}"


@dataclass(frozen=True, slots=True)
class CloseKind:
    """Withdraw the offer of a kind's pairs."""

    def serialize(self) -> str:
        """Return `close`."""
        return "close"


@dataclass(frozen=True, slots=True)
class TapPair:
    """Link one of the offered pairs."""

    layout_version: int
    pair: CoordinatePair

    def serialize(self) -> str:
        """Return `pair VERSION A1 C5`."""
        return f"pair {self.layout_version} {self.pair[0]} {self.pair[1]}"


@dataclass(frozen=True, slots=True)
class TapTile:
    """Select a tile, or link it with the selected one. Only release 0.1 posted such buttons."""

    layout_version: int
    coordinate: Coordinate


@dataclass(frozen=True, slots=True)
class RequestHint:
    """Show a pair that can be linked."""

    def serialize(self) -> str:
        """Return `hint`."""
        return "hint"


@dataclass(frozen=True, slots=True)
class RequestShuffle:
    """Rearrange the remaining tiles."""

    layout_version: int

    def serialize(self) -> str:
        """Return `shuffle VERSION`."""
        return f"shuffle {self.layout_version}"


@dataclass(frozen=True, slots=True)
class RequestUndo:
    """Take back the latest pairs or shuffle."""

    move_count: int

    def serialize(self) -> str:
        """Return `undo COUNT`."""
        return f"undo {self.move_count}"


LinkAction = (
    EnterPairs
    | TapKind
    | CloseKind
    | TapPair
    | TapTile
    | RequestHint
    | RequestShuffle
    | RequestUndo
)


def parse_action(text: str) -> LinkAction:
    """Return the action in `text`, or raise `ActionRejectedError`."""
    try:
        match text.split(" ", 2):
            case ["pairs", version, typed_text]:
                layout_version = None if version == "-" else int(version)
                return EnterPairs(layout_version, tuple(parse_pairs(typed_text)))
            case ["kind", kind, tile_count]:
                return TapKind(int(kind), int(tile_count))
            case ["close"] | ["untap", _, _]:
                return CloseKind()
            case ["pair", version, names]:
                first, second = map(Coordinate.parse_name, names.split(" "))
                return TapPair(int(version), (first, second))
            case ["tap", version, name]:
                return TapTile(int(version), Coordinate.parse_name(name))
            case ["hint"]:
                return RequestHint()
            case ["shuffle", version]:
                return RequestShuffle(int(version))
            case ["undo", move_count]:
                return RequestUndo(int(move_count))
    except ValueError:
        pass
    raise ActionRejectedError("unknown_action")
