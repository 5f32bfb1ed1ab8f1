"""The text and the review of a board that has several rows: a sprint, or the daily's five."""

from bot.games.pillars.row_image import build_row_image, describe_pair
from bot.locales import Translator
from bot.ui.components import Block, Button
from bot.ui.custom_id_parser import parse_number
from bot.ui.custom_ids import SwitchDetailId
from bot.ui.formatting import format_duration, format_subtext, join_lines, join_with_dots
from bot.ui.presenter import ScreenContext
from engine.errors import ActionRejectedError
from engine.games.pillars.game import SPRINT_LADDER
from engine.games.pillars.rules import find_best_pair
from engine.games.pillars.state import Answer, PillarsSolutionView, PillarsState, PillarsView
from engine.match.ranking import SeatStanding

PillarsContext = ScreenContext[PillarsView, PillarsSolutionView]

MISSES_PAGE = "misses"


def format_row_status(context: PillarsContext, view: PillarsView) -> str:
    """Return the score and the last verdict, always in two lines so that no button moves."""
    translate, state = context.translate, view.state
    if view.row_count:
        position = translate("pillars.row", row=len(state.answers) + 1, rows=view.row_count)
        score, first_text = (
            join_with_dots(position, format_marks(state)),
            translate("goal.pillars"),
        )
    else:
        remaining = f"⏱️ {format_duration(context.view.remaining_ms or 0, has_tenths=False)}"
        score = join_with_dots(translate("pillars.score", n=state.correct_count), remaining)
        first_text = translate("pillars.sprint_how")
    if not state.answers:
        return join_lines(score, first_text)
    heights, pair, is_correct = state.answers[-1]
    key = (
        "pillars.verdict_right"
        if is_correct
        else "pillars.verdict_wrong"
        if view.row_count
        else "pillars.verdict_miss"
    )
    return join_lines(score, translate(key, **describe_pair(heights, pair)))


def render_summary(
    context: PillarsContext, view: PillarsView, standing: SeatStanding
) -> list[Block]:
    """Return the score and the personal best, and the misses once they may be shown."""
    translate, state = context.translate, view.state
    if view.row_count:
        lines = [
            translate("pillars.rows_result", n=state.correct_count, rows=view.row_count),
            format_marks(state),
        ]
    else:
        lines = [translate("pillars.sprint_result", n=state.correct_count, misses=state.miss_count)]
    if change := context.get_score_change(standing.seat, SPRINT_LADDER):
        lines.append(translate("pillars.sprint_best", n=change.max_value))
    misses = list_misses(state) if context.view.solution_view else []
    if not misses:
        return [join_lines(*lines)]
    review = join_lines(*(format_subtext(_describe_miss(translate, *miss)) for miss in misses))
    heights, pair, _ = misses[-1][1]
    return [
        join_lines(*lines),
        review,
        build_row_image(translate, heights, pair, pair, find_best_pair(heights)),
    ]


def render_miss_page(context: PillarsContext, page: str) -> list[Block]:
    """Return the viewer's miss that the page `misses INDEX` names."""
    translate, view = context.translate, context.view.player_view
    misses = list_misses(view.state) if view else []
    if not misses:
        raise ActionRejectedError("pillars.no_misses")
    index = parse_number(page.removeprefix(f"{MISSES_PAGE} ")) % len(misses)
    row_number, answer = misses[index]
    next_button = Button(
        translate("button.next"), SwitchDetailId(context.session_id, f"{MISSES_PAGE} {index + 1}")
    )
    return [
        _describe_miss(translate, row_number, answer),
        build_row_image(
            translate, answer.heights, answer.pair, answer.pair, find_best_pair(answer.heights)
        ),
        [next_button] if len(misses) > 1 else [],
    ]


def list_misses(state: PillarsState) -> list[tuple[int, Answer]]:
    """Return each wrong answer with its row's number."""
    return [
        (number, answer) for number, answer in enumerate(state.answers, 1) if not answer.is_correct
    ]


def format_marks(state: PillarsState) -> str:
    """Return a tick or a cross for each answer."""
    return "".join("✅" if answer.is_correct else "❌" for answer in state.answers)


def _describe_miss(translate: Translator, row_number: int, answer: Answer) -> str:
    own, best = (
        describe_pair(answer.heights, pair)
        for pair in (answer.pair, find_best_pair(answer.heights))
    )
    return translate(
        "pillars.miss",
        row=row_number,
        **own,
        **{f"best_{name}": value for name, value in best.items()},
    )
