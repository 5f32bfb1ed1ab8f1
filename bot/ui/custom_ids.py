"""The custom id of each control. It holds all that a press needs, so no view stays in memory.

An id is a prefix and its fields, joined by colons. Ids stay in posted messages, so the prefixes,
the order of the fields and the enum values are public.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, dataclass_transform

from bot.models import LeaderboardScope, Period

MOVE_PREFIX = "play "


class MatchControl(StrEnum):
    """The buttons that every game has."""

    JOIN = "join"
    START = "start"
    QUIT = "quit"
    REMATCH = "again"
    REFRESH = "refresh"
    SKIP = "skip"
    PAUSE = "pause"
    RESUME = "resume"
    END = "end"


class SettingsAction(StrEnum):
    """The controls of `/settings`."""

    SHOW = "show"
    SET_CHANNELS = "channels"
    SET_LANGUAGE = "language"
    SET_RECAP_CHANNEL = "recap"
    SET_RECAP_HOUR = "hour"
    SET_SOLO_VISIBILITY = "solo"
    SET_CHAMPION_ROLE = "role"
    ASK_NAME = "ask_name"
    FIND_PLAYER = "find"
    ASK_REMOVE = "ask_remove"
    REMOVE_PLAYER = "remove"
    ASK_RESET = "ask_reset"
    RESET_LADDER = "reset"


class SeasonPage(StrEnum):
    """The pages about a server's season."""

    WEEK = "week"
    LAST_WEEK = "last_week"
    CHAMPIONS = "champions"


class PrivacyAction(StrEnum):
    """The controls of `/privacy`."""

    SHOW = "show"
    OPT_IN = "list"
    OPT_OUT = "unlist"
    EXPORT = "export"
    ASK_DELETE = "ask_delete"
    DELETE = "delete"


@dataclass_transform(frozen_default=True)
class CustomId:
    """Each subclass is a frozen dataclass."""

    _prefix: ClassVar[str]

    def __init_subclass__(cls, prefix: str = "") -> None:
        cls._prefix = prefix
        dataclass(frozen=True)(cls)

    def serialize(self) -> str:
        """Return the text that `parse_custom_id` reads."""
        return ":".join([self._prefix, *map(str, vars(self).values())])


class MoveId(CustomId, prefix="board"):
    """A button that plays. The game of the session parses `action_text`."""

    session_id: int
    action_text: str

    def serialize(self) -> str:
        """Return text such as `board:1:play pick 3`."""
        return f"{self._prefix}:{self.session_id}:{MOVE_PREFIX}{self.action_text}"


class PrivateMoveId(CustomId, prefix="own"):
    """A button that plays on a shared board, and is answered in the player's private view of it."""

    session_id: int
    action_text: str


class WatchId(CustomId, prefix="watch"):
    """A button that opens the spectators' map, or with `page_index` replaces it by that page."""

    session_id: int
    page_index: int | None = None

    def serialize(self) -> str:
        """Return `watch:1`, or `watch:1:0`."""
        return super().serialize().removesuffix(":None")


class PlayerControlId(CustomId, prefix="board"):
    """A control on the message that shows a board."""

    session_id: int
    control: MatchControl


class PublicControlId(CustomId, prefix="hall"):
    """A control on the public message of a race."""

    session_id: int
    control: MatchControl


class OpenModalId(CustomId, prefix="form"):
    """The button that opens a game's modal for typed moves."""

    session_id: int


class TypedMoveId(CustomId, prefix="typed"):
    """That modal. The typed text completes `action_text`."""

    session_id: int
    action_text: str


class ViewModeId(CustomId, prefix="look"):
    """A button that changes how the player sees a game."""

    session_id: int
    view_mode: str


class OpenDetailId(CustomId, prefix="page"):
    """A button that opens a page about a solution. The game's presenter parses `page`."""

    session_id: int
    page: str


class SwitchDetailId(CustomId, prefix="turn"):
    """A button that replaces such a page with another."""

    session_id: int
    page: str


class ShareId(CustomId, prefix="share"):
    """The button that shares a daily's result."""

    session_id: int


class StopId(CustomId, prefix="stop"):
    """The button with which a moderator, or a tournament's host, ends a game."""

    session_id: int


class ConfirmQuitId(CustomId, prefix="quit"):
    """The Quit button of the confirmation."""

    session_id: int


class CancelQuitId(CustomId, prefix="cancel"):
    """The Cancel button of that confirmation, and of a tournament's End."""


class ResumeId(CustomId, prefix="resume"):
    """A button that posts an open game again."""

    session_id: int


class NewGameId(CustomId, prefix="deal"):
    """A button that starts a game for one, perhaps in place of the session `replaced_id`."""

    game_name: str
    variant: str
    theme: str = ""
    replaced_id: int = 0
    board_code: str = ""

    def serialize(self) -> str:
        """Return text such as `deal:link:mini/none:solo::0:`."""
        fields = (
            self.game_name,
            self.variant,
            "solo",
            self.theme,
            self.replaced_id,
            self.board_code,
        )
        return ":".join([self._prefix, *map(str, fields)])


class DailyId(CustomId, prefix="daily"):
    """A button that opens a daily, or with no game the card. `marker` identifies its message."""

    game_name: str
    marker: str = ""


class LeaderboardPageId(CustomId, prefix="ranks"):
    """A button that shows a page of the leaderboard at `leaderboard_index` of a game."""

    requester_id: int
    game_name: str
    leaderboard_index: int
    period: Period
    scope: LeaderboardScope
    page_index: int = 0


class LeaderboardSelectId(CustomId, prefix="boards"):
    """The select of a game's leaderboards. Its value replaces `leaderboard_index`."""

    requester_id: int
    game_name: str
    leaderboard_index: int
    period: Period
    scope: LeaderboardScope
    page_index: int = 0


class LeaderboardGameId(CustomId, prefix="game_ranks"):
    """A button that shows the leaderboards of another game."""

    requester_id: int
    game_name: str
    period: Period
    scope: LeaderboardScope


class SeasonId(CustomId, prefix="season"):
    """A button that shows a server's weekly table, or its champions."""

    requester_id: int
    page: SeasonPage = SeasonPage.WEEK
    page_index: int = 0


class HelpId(CustomId, prefix="help"):
    """A button that explains a game, or lists them all if `game_name` is empty."""

    game_name: str = ""


class SettingsId(CustomId, prefix="settings"):
    """A control of `/settings`. `target` is the user id or the ladder key that it confirms."""

    action: SettingsAction
    target: str = ""


class PrivacyId(CustomId, prefix="privacy"):
    """A control of `/privacy`."""

    action: PrivacyAction
