"""The screens of a match in each phase: the public one of a race, and a player's own."""

from collections.abc import Sequence

from bot.locales import Translator
from bot.ui import dialogs
from bot.ui.components import Block, Screen
from bot.ui.custom_ids import (
    CancelQuitId,
    ConfirmQuitId,
    MatchControl,
)
from bot.ui.daily_screens import format_daily_summary
from bot.ui.formatting import format_duration, format_subtext, join_lines, truncate_list
from bot.ui.match_buttons import (
    build_controls,
    build_host_buttons,
    build_result_buttons,
    build_watch_button,
)
from bot.ui.match_text import (
    MAX_TABLE_LENGTH,
    format_board_code,
    format_deadline,
    format_heading,
    format_race_status,
    format_standings,
    format_title,
    format_verdict,
)
from bot.ui.presenter import AnyPresenter, AnyScreenContext
from bot.ui.series_text import (
    format_break,
    format_own_rank,
    format_scheduled_start,
    format_series_table,
    format_tournament_terms,
    render_champions,
)
from engine.ladders import Aggregation, LeaderboardKind
from engine.match.config import MatchConfig
from engine.match.ranking import SeatStanding
from engine.match.state import MatchPhase
from engine.match.views import SeriesView


def render_public_screen(context: AnyScreenContext) -> Screen:
    """Return the message that the whole channel sees of a race."""
    if context.view.phase is MatchPhase.OVER:
        blocks = _render_public_results(context)
    elif context.view.phase is MatchPhase.PLAYING:
        blocks = _render_public_race(context)
    else:
        blocks = _render_lobby(context)
    return Screen(
        [format_heading(context), *blocks, build_host_buttons(context)],
        context.presenter.accent_color,
    )


def render_player_call(context: AnyScreenContext, user_ids: Sequence[int]) -> Screen:
    """Return the message that mentions `user_ids`, and gives them their private views back."""
    text = join_lines(
        format_deadline(context, "series.call"), " ".join(f"<@{user_id}>" for user_id in user_ids)
    )
    return Screen([text, build_controls(context, MatchControl.JOIN)], mentioned_user_ids=user_ids)


def render_player_screen(context: AnyScreenContext) -> Screen:
    """Return a player's own message: private in a race or a daily, else the match's only one."""
    translate, view, presenter = context.translate, context.view, context.presenter
    standing, has_container = view.viewer_standing, True
    assert standing is not None
    blocks: list[Block]
    heading = format_heading(context)
    if view.series and view.phase is not MatchPhase.OVER:
        heading = join_lines(heading, format_subtext(format_own_rank(context, view.series)))
    if view.phase is MatchPhase.OVER:
        blocks = [
            *_render_results(context, standing),
            build_result_buttons(context),
            build_host_buttons(context),
        ]
    elif view.config.is_race and (standing.has_left or view.player_view is None):
        blocks = _render_waiting(context, standing)
    elif standing.is_done:
        blocks = [
            *presenter.render_finished_board(context, view.player_view, standing),
            translate("match.you_finished", time=format_duration(standing.duration_ms or 0))
            if standing.score is None
            else translate("match.others_playing"),
            format_race_status(context),
            _format_table(context),
            build_watch_button(context)
            + build_controls(context, MatchControl.REFRESH, MatchControl.QUIT),
        ]
    else:
        board, last_row, has_container = presenter.render_active_board(context, view.player_view)
        # A game that is judged by its score shows its own clock.
        blocks = [format_race_status(context) if standing.score is None else "", *board]
        blocks.append(
            [] if last_row is None else last_row + build_controls(context, MatchControl.QUIT)
        )
    return Screen([heading, *blocks], presenter.accent_color, has_container)


def render_detail_screen(context: AnyScreenContext, page: str) -> Screen:
    """Return one of the presenter's pages about the solution."""
    blocks = context.presenter.render_detail_page(context, context.view.solution_view, page)
    return Screen([format_heading(context), *blocks], context.presenter.accent_color)


def render_spectator_screen(context: AnyScreenContext, view: object, page_index: int) -> Screen:
    """Return one page of the spectators' map."""
    status = (
        format_verdict(context)
        if context.view.phase is MatchPhase.OVER
        else format_race_status(context)
    )
    blocks = context.presenter.render_spectator_page(context, view, page_index)
    return Screen(
        [join_lines(format_heading(context), status), *blocks], context.presenter.accent_color
    )


def render_quit_confirmation(
    translate: Translator, presenter: AnyPresenter, session_id: int, config: MatchConfig
) -> Screen:
    """Return the private question that comes before a quit that would lose something."""
    key = "quit.daily" if config.is_daily else "quit.series" if config.is_series else "quit.game"
    question = join_lines(
        translate(key), format_subtext(format_title(translate, presenter, config))
    )
    return dialogs.render_confirmation(
        translate, question, translate("button.quit"), ConfirmQuitId(session_id), CancelQuitId()
    )


def _render_lobby(context: AnyScreenContext) -> list[Block]:
    translate, view = context.translate, context.view
    names = [context.format_name(row.seat, 20) for row in view.standings]
    roster = truncate_list(translate, names, MAX_TABLE_LENGTH, translate("comma"))
    seated = translate("match.seated", n=len(names), names=roster) if names else ""
    start = [MatchControl.START] if view.phase is MatchPhase.LOBBY else []
    return [
        _format_goal(context),
        _format_table(context) if view.config.round_number > 1 else seated,
        _format_countdown(context)
        or format_scheduled_start(context)
        or _format_invitation(context),
        build_controls(context, MatchControl.JOIN, *start, MatchControl.QUIT),
    ]


def _render_public_race(context: AnyScreenContext) -> list[Block]:
    translate, view = context.translate, context.view
    status = format_race_status(context) or translate(
        "match.running_locked" if view.config.is_locked else "match.running"
    )
    buttons = build_controls(context, MatchControl.JOIN, MatchControl.QUIT)
    if view.can_anyone_watch or view.winner_seat is not None:
        buttons[1:1] = build_watch_button(context)
    pause = translate("series.pausing") if view.series and view.series.is_paused else ""
    return [join_lines(status, pause), _format_table(context), buttons]


def _render_public_results(context: AnyScreenContext) -> list[Block]:
    view, series = context.view, context.view.series
    if series and series.champions:
        return [*_render_series_end(context, series), build_result_buttons(context)]
    blocks: list[Block] = [format_verdict(context), _format_table(context)]
    if view.solution_view is not None and not view.config.is_tournament:
        blocks += context.presenter.render_solution(context, view.solution_view)
    return [*blocks, _format_footer(context), build_result_buttons(context)]


def _render_series_end(context: AnyScreenContext, series: SeriesView) -> list[Block]:
    return [
        *render_champions(context, series),
        join_lines(format_own_rank(context, series), format_series_table(context, series)),
        _format_footer(context),
    ]


def _render_waiting(context: AnyScreenContext, standing: SeatStanding) -> list[Block]:
    """Return the private view of a racer who has no board to play."""
    translate, view = context.translate, context.view
    if standing.has_left and not standing.is_ranked:
        return [translate("match.you_left"), build_controls(context, MatchControl.JOIN)]
    if standing.has_left and not view.config.is_last_round:
        return [translate("refusal.left_round"), build_controls(context, MatchControl.REFRESH)]
    if standing.has_left:
        return [
            translate("match.you_left"),
            [dialogs.build_practice_button(translate, view.config)],
        ]
    if not standing.is_ranked:
        return [
            translate("match.invited"),
            build_controls(context, MatchControl.JOIN, MatchControl.QUIT),
        ]
    can_start = view.host_seat == standing.seat and view.phase is MatchPhase.LOBBY
    start = [MatchControl.START] if can_start else []
    return [
        _format_goal(context),
        _format_countdown(context)
        or (
            format_scheduled_start(context)
            and join_lines(translate("tournament.signed_up"), format_scheduled_start(context))
        )
        or translate("match.waiting_host" if can_start else "match.waiting"),
        build_controls(context, *start, MatchControl.REFRESH, MatchControl.QUIT),
    ]


def _render_results(context: AnyScreenContext, standing: SeatStanding) -> list[Block]:
    translate, view, presenter, series = (
        context.translate,
        context.view,
        context.presenter,
        context.view.series,
    )
    if series and series.champions:
        return _render_series_end(context, series)
    blocks: list[Block] = [format_verdict(context)]
    if view.has_next_round and (standing.has_left or not standing.is_ranked):
        blocks.append(
            translate("match.you_left_series" if standing.has_left else "match.in_next_round")
        )
    if view.player_view is not None:
        blocks += presenter.render_finished_board(context, view.player_view, standing)
    if series:
        blocks.append(join_lines(format_own_rank(context, series), _format_table(context)))
    elif view.config.is_race and standing.rank and view.player_view is not None:
        rank = translate("match.your_place", place=standing.rank, of=len(view.standings))
        blocks.append(
            join_lines(rank if len(view.standings) > 1 else "", format_standings(context))
        )
    if view.solution_view is not None and not view.config.has_public_standings:
        blocks += presenter.render_solution(context, view.solution_view)
    if standing.is_too_fast and view.config.is_solo and view.config.is_ranked:
        blocks.append(translate("match.too_fast"))
    if _is_personal_best(context, standing.seat):
        blocks.append(translate("match.record"))
    return [*blocks, format_daily_summary(context), _format_footer(context)]


def _format_goal(context: AnyScreenContext) -> str:
    view = context.view
    if view.config.is_tournament and view.phase is MatchPhase.LOBBY:
        return format_tournament_terms(context)
    return context.presenter.describe_goal(context.translate, view.config)


def _format_footer(context: AnyScreenContext) -> str:
    view = context.view
    return join_lines(
        view.series and format_break(context, view.series),
        "" if view.config.is_tournament else format_board_code(context),
    )


def _is_personal_best(context: AnyScreenContext, seat: int) -> bool:
    for spec in context.presenter.game.leaderboards:
        change = context.get_score_change(seat, spec.ladder)
        if change and spec.kind is not LeaderboardKind.DAILY:
            best_value = {Aggregation.MIN: change.min_value, Aggregation.MAX: change.max_value}
            if change.value and change.value == best_value.get(spec.aggregation):
                return True
    return False


def _format_invitation(context: AnyScreenContext) -> str:
    translate, config = context.translate, context.view.config
    terms = (
        [translate("match.starts_with", n=config.auto_start_count)]
        if config.auto_start_count
        else []
    )
    terms += [translate("match.locked")] if config.is_locked else []
    host_name = context.format_name(context.view.host_seat)
    return join_lines(translate("match.lobby", host=host_name), format_subtext(" ".join(terms)))


def _format_countdown(context: AnyScreenContext) -> str:
    is_counting_down = context.view.phase is MatchPhase.COUNTDOWN
    return format_deadline(context, "match.countdown") if is_counting_down else ""


def _format_table(context: AnyScreenContext) -> str:
    series = context.view.series
    return format_series_table(context, series) if series else format_standings(context)
