"""The interface through which a game supplies its part of the screens."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, NamedTuple

from bot.locales import Translator
from bot.models import DailyStanding, ScoreChange, ScoreChangesByUser, User
from bot.rendering.colors import Color
from bot.ui.components import Block, ButtonRow, ImageAttachment, Modal
from bot.ui.custom_ids import MoveId
from bot.ui.formatting import escape_name, format_duration, format_progress_bar
from engine.errors import ActionRejectedError
from engine.game import AnyGame, Serializable, SolutionViewT, ViewT
from engine.ladders import Ladder
from engine.match.config import MatchConfig
from engine.match.ranking import SeatStanding
from engine.match.views import MatchView

MAX_STRIP_LENGTH = 5


class ScreenContext(NamedTuple, Generic[ViewT, SolutionViewT]):
    """All that a screen of a match is given."""

    translate: Translator
    session_id: int
    presenter: "GamePresenter[ViewT, SolutionViewT]"
    view: MatchView[ViewT, SolutionViewT]
    users_by_seat: Mapping[int, User]
    score_changes: ScoreChangesByUser
    to_wall_time: Callable[[int], int]
    view_mode: str = ""
    daily_standing: DailyStanding | None = None
    is_private: bool = False

    def format_name(self, seat: int, max_length: int = 32) -> str:
        """Return the escaped name of the user or bot at `seat`."""
        if user := self.users_by_seat.get(seat):
            return escape_name(user.name, max_length)
        if seat in self.view.bot_seats:
            return "🤖 " + self.translate("bot", n=self.view.bot_seats.index(seat) + 1)
        return self.translate("someone")

    def get_plain_name(self, seat: int) -> str:
        """Return the name at `seat` for alt text, which has no markup to escape."""
        user = self.users_by_seat.get(seat)
        return user.name if user else self.format_name(seat)

    def get_score_change(self, seat: int, ladder: Ladder | None) -> ScoreChange | None:
        """Return what the ended match added to `ladder` for `seat`, if anything."""
        user = self.users_by_seat.get(seat)
        return self.score_changes.get(user.id, {}).get(ladder.key) if user and ladder else None

    def create_move_id(self, action: Serializable) -> MoveId:
        """Return the custom id of a button that plays `action`."""
        return MoveId(self.session_id, action.serialize())


AnyScreenContext = ScreenContext[Any, Any]


class ActiveBoard(NamedTuple):
    """A board on which the viewer can move."""

    blocks: list[Block]
    last_row: ButtonRow | None
    """The buttons that share a row with Quit. None leaves Quit out, while a choice is open."""
    has_container: bool = True


class GamePresenter(ABC, Generic[ViewT, SolutionViewT]):
    """Turns the views of one game into blocks."""

    game: ClassVar[AnyGame]
    icon: ClassVar[str]
    accent_color: ClassVar[Color]
    view_modes: ClassVar[tuple[str, ...]] = ()
    """The ways in which a player can choose to see the game. The values are stored."""
    can_be_watched: ClassVar[bool] = False

    @abstractmethod
    def describe_variant(self, translate: Translator, config: MatchConfig) -> str:
        """Return the words for the variant in a heading."""

    @abstractmethod
    def render_active_board(
        self, context: ScreenContext[ViewT, SolutionViewT], view: ViewT
    ) -> ActiveBoard:
        """Return the board with its controls."""

    @abstractmethod
    def render_finished_board(
        self, context: ScreenContext[ViewT, SolutionViewT], view: ViewT, standing: SeatStanding
    ) -> list[Block]:
        """Return a player's own board once they can no longer move."""

    def describe_goal(self, translate: Translator, config: MatchConfig) -> str:
        """Return how to win, for a lobby."""
        return translate(f"goal.{config.game_name}")

    def render_help_image(self, translate: Translator) -> ImageAttachment | None:
        """Return the image for `/help`, if the game has one."""
        return None

    def preload_sprites(self) -> None:
        """Render the sprites, so that no press waits for them. This runs in a thread."""

    def prefetch_sprites(self, view_mode: str) -> None:
        """Start to render, in the background, sprites that a viewer in `view_mode` may need."""

    def render_solution(
        self, context: ScreenContext[ViewT, SolutionViewT], solution: SolutionViewT
    ) -> list[Block]:
        """Return what the channel sees when a match ends."""
        return []

    def format_progress(
        self, context: ScreenContext[ViewT, SolutionViewT], standing: SeatStanding
    ) -> str:
        """Return how far a racer has come, in a way that helps no rival."""
        if standing.duration_ms:
            return format_duration(standing.duration_ms)
        return f"{format_progress_bar(standing.percent)} {standing.percent}%"

    def format_share_strip(self, view: ViewT, standing: SeatStanding) -> str:
        """Return up to `MAX_STRIP_LENGTH` emoji that tell how a daily went, and spoil nothing."""
        return "✅" if standing.is_solved else "❌"

    def build_detail_buttons(self, context: ScreenContext[ViewT, SolutionViewT]) -> ButtonRow:
        """Return the buttons that open pages about the solution."""
        return []

    def render_detail_page(
        self, context: ScreenContext[ViewT, SolutionViewT], solution: SolutionViewT, page: str
    ) -> list[Block]:
        """Return the page that one of those buttons names."""
        raise ActionRejectedError("unknown_action")

    def render_spectator_page(
        self, context: ScreenContext[ViewT, SolutionViewT], view: SolutionViewT, page_index: int
    ) -> list[Block]:
        """Return one page of the game's `get_spectator_view`, if `can_be_watched`."""
        raise ActionRejectedError("unknown_action")

    def build_modal(self, context: ScreenContext[ViewT, SolutionViewT], view: ViewT) -> Modal:
        """Return the modal for typed moves."""
        raise ActionRejectedError("unknown_action")


AnyPresenter = GamePresenter[Any, Any]
Presenters = Mapping[str, AnyPresenter]
"""By game name."""
