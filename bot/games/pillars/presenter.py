"""Pillars on screen."""

from functools import partial

from typing_extensions import override

from bot.games.pillars import images, row_series
from bot.games.pillars.row_image import build_row_image, describe_pair
from bot.games.pillars.row_series import MISSES_PAGE, PillarsContext
from bot.locales import Translator
from bot.rendering.colors import SKY
from bot.ui.components import Block, Button, ButtonRow, ButtonStyle, ImageAttachment
from bot.ui.custom_ids import NewGameId, OpenDetailId
from bot.ui.formatting import format_duration, format_list
from bot.ui.presenter import ActiveBoard, GamePresenter
from engine.games.pillars.board import SPRINT
from engine.games.pillars.game import WIN_LADDERS, PillarsGame
from engine.games.pillars.moves import Drop, Pick, PillarsAction, Submit
from engine.games.pillars.rules import (
    DIFFICULTIES,
    PILLAR_COUNT,
    calculate_all_areas,
    calculate_area,
)
from engine.games.pillars.state import PillarsSolutionView, PillarsView
from engine.match.config import MatchConfig
from engine.match.ranking import SeatStanding
from engine.match.state import MatchPhase


class PillarsPresenter(GamePresenter[PillarsView, PillarsSolutionView]):
    """An image of the pillars, with a button for each."""

    game = PillarsGame()
    icon = "🌊"
    accent_color = SKY

    @override
    def describe_variant(self, translate: Translator, config: MatchConfig) -> str:
        return translate(f"choice.{config.variant}")

    @override
    def describe_goal(self, translate: Translator, config: MatchConfig) -> str:
        return translate("pillars.sprint_goal" if config.variant == SPRINT else "goal.pillars")

    @override
    def render_active_board(self, context: PillarsContext, view: PillarsView) -> ActiveBoard:
        translate, state = context.translate, view.state

        def build_button(label: str, move: Pick | Drop | Submit, style: ButtonStyle) -> Button:
            custom_id = context.create_move_id(PillarsAction(move, len(state.answers)))
            return Button(label, custom_id, style, emoji="📍" if isinstance(move, Drop) else None)

        buttons = [
            build_button(str(index + 1), Drop(index), ButtonStyle.SUCCESS)
            if index in state.picks
            else build_button(str(index + 1), Pick(index), ButtonStyle.SECONDARY)
            for index in range(PILLAR_COUNT)
        ]
        # Never disabled: quick taps on two pillars and Submit arrive before any edit does.
        submit = build_button(translate("button.submit"), Submit(), ButtonStyle.PRIMARY)
        status = (
            translate("goal.pillars")
            if view.row_count == 1
            else row_series.format_row_status(context, view)
        )
        image = build_row_image(translate, state.heights, state.picks)
        return ActiveBoard(
            [status, image, buttons[:3], buttons[3:6], buttons[6:]],
            [submit] if view.row_count else [],
        )

    @override
    def render_finished_board(
        self, context: PillarsContext, view: PillarsView, standing: SeatStanding
    ) -> list[Block]:
        if view.row_count != 1:
            return row_series.render_summary(context, view, standing)
        translate, solution = context.translate, context.view.solution_view
        heights, picks, pair = view.state.heights, view.state.picks, view.state.last_pair
        if pair and context.view.phase is not MatchPhase.OVER:
            return [
                translate("pillars.sealed", **describe_pair(heights, pair)),
                build_row_image(translate, heights, picks),
            ]
        best_pair = solution.best_pair if solution and not standing.is_solved else None
        key = (
            "pillars.lose"
            if not standing.is_solved
            else "pillars.win"
            if standing.rank == 1
            else "pillars.correct"
        )
        sentences = [translate(key, **describe_pair(heights, pair))] if pair else []
        sentences += (
            [translate("pillars.best", **describe_pair(heights, best_pair))] if best_pair else []
        )
        change = context.get_score_change(standing.seat, WIN_LADDERS[context.view.config.variant])
        streak = change.current_streak if change and standing.is_solved else 0
        return [
            " ".join(sentences),
            build_row_image(translate, heights, picks, pair, best_pair),
            translate("pillars.streak", n=streak) if streak > 1 else "",
        ]

    @override
    def render_solution(
        self, context: PillarsContext, solution: PillarsSolutionView
    ) -> list[Block]:
        if not context.view.config.is_race or context.view.config.variant not in DIFFICULTIES:
            return []
        heights, pair = solution.heights, solution.best_pair
        alt_text = build_row_image(context.translate, heights, pair, pair).alt_text
        render = partial(images.render_filling_animation, heights, pair)
        return [
            context.translate("pillars.best", **describe_pair(heights, pair)),
            ImageAttachment(render, alt_text, is_slow=True, is_animated=True),
        ]

    @override
    def format_progress(self, context: PillarsContext, standing: SeatStanding) -> str:
        translate, solution = context.translate, context.view.solution_view
        if standing.score is not None:
            return translate("pillars.right_count", n=standing.score)
        if solution is None:
            return translate("pillars.answered" if standing.is_done else "pillars.thinking")
        if standing.is_solved:
            return format_duration(standing.duration_ms or 0)
        if pair := solution.states[standing.seat].last_pair:
            return translate("pillars.wrong", area=calculate_area(solution.heights, pair))
        return translate("pillars.no_answer")

    @override
    def format_share_strip(self, view: PillarsView, standing: SeatStanding) -> str:
        return row_series.format_marks(view.state) + "⬜" * (
            view.row_count - len(view.state.answers)
        )

    @override
    def build_detail_buttons(self, context: PillarsContext) -> ButtonRow:
        translate, view, session_id = (
            context.translate,
            context.view.player_view,
            context.session_id,
        )
        if context.view.config.variant in DIFFICULTIES:
            return [
                Button(translate("choice.sprint"), NewGameId(self.game.name, SPRINT), emoji="⚡"),
                Button(translate("button.all_pairs"), OpenDetailId(session_id, "pairs")),
            ]
        review = Button(translate("button.review"), OpenDetailId(session_id, f"{MISSES_PAGE} 0"))
        return [review] if view and view.state.miss_count > 1 else []

    @override
    def render_detail_page(
        self, context: PillarsContext, solution: PillarsSolutionView, page: str
    ) -> list[Block]:
        if page.startswith(MISSES_PAGE):
            return row_series.render_miss_page(context, page)
        view, areas = context.view.player_view, calculate_all_areas(solution.heights).items()
        alt_text = format_list(
            context.translate, (f"{left + 1}–{right + 1}: {area}" for (left, right), area in areas)
        )
        render = partial(
            images.render_area_table, solution.heights, view.state.last_pair if view else None
        )
        return [context.translate("pillars.table"), ImageAttachment(render, alt_text, is_slow=True)]

    @override
    def render_help_image(self, translate: Translator) -> ImageAttachment:
        return build_row_image(translate, (1, 8, 6, 2, 5, 4, 8, 3, 7), (1, 8), (1, 8))

    @override
    def preload_sprites(self) -> None:
        images.get_atlas()
