"""What a user can ask of a match."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Join:
    """Take a seat, or take one back."""


@dataclass(frozen=True, slots=True)
class Start:
    """Begin the countdown, or skip a break. Outside a tournament a non-member joins instead."""

    is_moderator: bool = False


@dataclass(frozen=True, slots=True)
class Pause:
    """Hold back the next round of a series."""

    is_moderator: bool = False


@dataclass(frozen=True, slots=True)
class Resume:
    """Undo `Pause`."""

    is_moderator: bool = False


@dataclass(frozen=True, slots=True)
class Quit:
    """Leave the match, and its series."""


@dataclass(frozen=True, slots=True)
class Stop:
    """End the match for everyone, and its series. The host of a tournament may do so too."""

    is_moderator: bool = False


@dataclass(frozen=True, slots=True)
class Watch:
    """Ask to see every racer's position."""


@dataclass(frozen=True, slots=True)
class Play:
    """Make a move."""

    game_action: object
    """A value from the game's `parse_action`."""


MatchAction = Join | Start | Pause | Resume | Quit | Stop | Watch | Play
