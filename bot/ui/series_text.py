"""What a series adds to the screens of its rounds: the table of totals, and the podium."""

from functools import partial

from bot.rendering.podium import render_podium
from bot.ui.components import Block, ImageAttachment
from bot.ui.formatting import (
    format_absolute_time,
    format_list,
    format_rank,
    format_relative_time,
    format_subtext,
    join_lines,
    join_with_dots,
    truncate_list,
)
from bot.ui.match_text import MAX_TABLE_LENGTH, format_deadline, format_rating_change
from bot.ui.presenter import AnyScreenContext
from engine.match.events import EndReason
from engine.match.ranking import SeatStanding
from engine.match.series import SeriesStanding
from engine.match.state import MatchPhase
from engine.match.views import SeriesView

_TABLE_ROW_COUNT = 10
_PODIUM_SIZE = 3
_MAX_TABLE_ELEMENTS = 70
_MAX_CHAMPIONS_LENGTH, _MAX_CHAMPIONS_ELEMENTS = 100, 16


def format_tournament_terms(context: AnyScreenContext) -> str:
    """Return what a lobby says of its rounds and points."""
    translate, config = context.translate, context.view.config
    names = [translate(f"game.{name}") for name, _ in config.lineup[: config.round_count]]
    return join_lines(
        translate("tournament.rounds", n=config.round_count, games=format_list(translate, names)),
        format_subtext(translate("tournament.points")),
    )


def format_scheduled_start(context: AnyScreenContext) -> str:
    """Return when a lobby closes by itself, in each reader's time zone, or "" if it does not."""
    if context.view.phase is not MatchPhase.LOBBY or not (starts_at := context.view.deadline_at):
        return ""
    return context.translate(
        "tournament.scheduled",
        time=format_absolute_time(starts_at),
        when=format_relative_time(starts_at),
    )


def format_series_table(context: AnyScreenContext, series: SeriesView) -> str:
    """Return the top ten by total, the viewer's row if it is lower, and the highest climber."""
    translate, rows = context.translate, series.standings
    lines = [_format_row(context, row) for row in rows[:_TABLE_ROW_COUNT]]
    if hidden_count := len(rows[_TABLE_ROW_COUNT:]):
        lines.append(format_subtext(translate("more", n=hidden_count)))
    if (own_row := _find_own_row(context, series)) in rows[_TABLE_ROW_COUNT:] and own_row:
        lines.append(_format_row(context, own_row))
    climber = max(rows, key=lambda row: row.climb, default=None)
    if climber and climber.climb > 0 and not series.is_over:
        name = context.format_name(climber.seat, 16)
        lines.append(translate("series.climbing", name=name, n=climber.climb))
    return truncate_list(translate, lines, MAX_TABLE_LENGTH, max_elements=_MAX_TABLE_ELEMENTS)


def format_own_rank(context: AnyScreenContext, series: SeriesView) -> str:
    """Return the viewer's rank and total, or "" while nobody has points."""
    row = _find_own_row(context, series)
    if row is None or not any(other.points for other in series.standings):
        return ""
    points = context.translate("match.points", n=row.points)
    return context.translate(
        "series.own_rank", place=row.rank, of=len(series.standings), points=points
    )


def format_break(context: AnyScreenContext, series: SeriesView) -> str:
    """Return what comes next and when, or why a series has ended before its last round."""
    translate, view, config = context.translate, context.view, context.view.config
    if series.is_over and series.was_stopped:
        return translate("series.stopped")
    if series.champions and view.end_reason in {EndReason.EXPIRED, EndReason.QUIT}:
        return translate(f"ending.{view.end_reason}")
    if series.is_over and not config.is_last_round:
        is_explained = view.end_reason not in {EndReason.FINISHED, EndReason.TIME_UP}
        return translate("match.series_ended" if is_explained else "match.series_deserted")
    if not view.has_next_round:
        return ""
    game_name, _ = config.get_round_board(config.round_number + 1)
    key = "series.paused" if series.is_paused else "series.next_round"
    return format_deadline(context, key, game=translate(f"game.{game_name}"))


def render_champions(context: AnyScreenContext, series: SeriesView) -> list[Block]:
    """Return the line that names the champion and the podium, or nothing before the end."""
    if not series.champions:
        return []
    translate = context.translate
    names = [context.format_name(row.seat, 16) for row in series.champions]
    rows = [row for row in series.standings[:_PODIUM_SIZE] if row.points and row.is_contender]
    alt_text = " ".join(
        translate(
            "series.podium_alt",
            place=row.rank,
            name=context.get_plain_name(row.seat),
            points=translate("match.points", n=row.points),
        )
        for row in rows
    )
    render = partial(render_podium, tuple((row.rank, row.points) for row in rows))
    return [
        translate(
            "match.champion",
            names=truncate_list(
                translate, names, _MAX_CHAMPIONS_LENGTH, translate("comma"), _MAX_CHAMPIONS_ELEMENTS
            ),
            points=translate("match.points", n=series.champions[0].points),
        ),
        ImageAttachment(render, alt_text),
    ]


def _find_own_row(context: AnyScreenContext, series: SeriesView) -> SeriesStanding | None:
    viewer = context.view.viewer_standing
    return next((row for row in series.standings if viewer and row.seat == viewer.seat), None)


def _format_row(context: AnyScreenContext, row: SeriesStanding) -> str:
    translate, view = context.translate, context.view
    standing = next((other for other in view.standings if other.seat == row.seat), None)
    is_playing = view.phase is MatchPhase.PLAYING and standing and not standing.has_left
    is_in_break = view.phase is MatchPhase.OVER and view.has_next_round
    total = translate("match.points", n=row.points)
    details = join_with_dots(
        f"{total} (+{row.gained_points})" if is_in_break and row.gained_points else total,
        _format_progress(context, standing) if is_playing and standing else "",
        "" if row.is_contender else translate("match.left"),
        "" if view.config.is_tournament else format_rating_change(context, row.seat),
    )
    rank = format_rank(row.rank, has_medal=bool(row.points) and row.is_contender)
    climb = f" ▲{row.climb}" if row.climb > 0 and (is_in_break or is_playing) else ""
    return f"{rank} **{context.format_name(row.seat, 16)}**{climb} {details}"


def _format_progress(context: AnyScreenContext, standing: SeatStanding) -> str:
    """Return it without a bar, so that a row fits on one line of a phone."""
    if standing.is_done or standing.score is not None:
        return context.presenter.format_progress(context, standing)
    return f"{standing.percent}%"
