"""The text that the screens of a match share: its heading, timers, verdict and standings."""

from bot.locales import Translator
from bot.ui.formatting import (
    MEDALS,
    format_date,
    format_rank,
    format_relative_time,
    format_subtext,
    join_lines,
    join_with_dots,
    truncate_list,
)
from bot.ui.presenter import AnyPresenter, AnyScreenContext
from engine.match.config import MatchConfig
from engine.match.events import EndReason
from engine.match.ranking import SeatStanding
from engine.match.state import MatchPhase

MAX_TABLE_LENGTH = 2800

_MAX_STYLED_ROWS = 20
"""A longer table has no markup, because clients render only about 100 markdown elements."""


def format_heading(context: AnyScreenContext) -> str:
    """Return the first lines of every screen of a match."""
    config, presenter = context.view.config, context.presenter
    if config.is_tournament and _is_between_games(context):
        return f"### 🏆 {context.translate('tournament.title')}"
    title = f"### {presenter.icon} {format_title(context.translate, presenter, config)}"
    # A solo game that everyone can see says whose it is.
    is_owner_named = config.is_solo and not config.has_private_views
    return join_lines(title, format_subtext(context.format_name(0)) if is_owner_named else "")


def format_title(translate: Translator, presenter: AnyPresenter, config: MatchConfig) -> str:
    """Return the words by which a player tells one of their games from another."""
    variant = "" if config.is_tournament else presenter.describe_variant(translate, config)
    return join_with_dots(
        translate(f"game.{config.game_name}"),
        variant
        if config.daily_day is None
        else translate("match.daily", date=format_date(config.daily_day)),
        translate("match.round", round=config.round_number, rounds=config.round_count)
        if config.is_series
        else "",
        "" if config.is_ranked else translate("match.unranked"),
    )


def format_deadline(context: AnyScreenContext, key: str, **values: str) -> str:
    """Return the message `key` with the time of the next deadline, or "" if none is shown."""
    if deadline_at := context.view.deadline_at:
        when = format_relative_time(context.to_wall_time(deadline_at))
        return context.translate(key, when=when, **values)
    return ""


def format_race_status(context: AnyScreenContext) -> str:
    """Return who has finished first and when play ends, as far as either is known."""
    seat = context.view.winner_seat
    leader = (
        "" if seat is None else context.translate("match.leads", name=context.format_name(seat))
    )
    return f"{leader} {format_deadline(context, 'match.closes')}".strip()


def format_verdict(context: AnyScreenContext) -> str:
    """Return why an ended match ended, and who won it."""
    translate, view, config = context.translate, context.view, context.view.config
    if view.end_reason is EndReason.QUIT and config.is_solo:
        return translate("ending.quit_solo")
    if view.series and view.series.is_over and view.series.was_stopped:
        return ""
    if view.end_reason is EndReason.EXPIRED and config.is_tournament and not view.standings:
        return translate("tournament.empty")
    if view.end_reason is EndReason.STOPPED and config.is_tournament:
        return translate("series.stopped")
    reason = "" if view.end_reason is EndReason.FINISHED else translate(f"ending.{view.end_reason}")
    if view.winner_seat is None or not config.is_race or len(view.standings) < 2:
        return reason
    name = context.format_name(view.winner_seat)
    if not any(row.is_solved for row in view.standings):
        return translate("match.wins_by_forfeit", name=name)
    return join_lines(
        reason, translate("match.wins_round" if config.is_series else "match.wins", name=name)
    )


def format_standings(context: AnyScreenContext) -> str:
    """Return a line for each seat, as far as they fit."""
    view = context.view
    if view.end_reason is not None and not view.has_play_started:
        return ""
    return truncate_list(
        context.translate, [_format_row(context, row) for row in view.standings], MAX_TABLE_LENGTH
    )


def format_board_code(context: AnyScreenContext) -> str:
    """Return the line with the board's code, once it may be shown."""
    code = context.view.board_code
    return format_subtext(context.translate("match.code", code=code)) if code else ""


def format_rating_change(context: AnyScreenContext, seat: int) -> str:
    """Return the new rating of `seat` and its change, or "" if the match did not rate it."""
    ladder = context.presenter.game.get_rating_ladder(context.view.config.variant)
    if change := context.get_score_change(seat, ladder):
        return context.translate(
            "match.rating", rating=change.value, change=f"{change.rating_delta:+}"
        )
    return ""


def _is_between_games(context: AnyScreenContext) -> bool:
    """Return whether a screen is about a tournament as a whole: its lobby or its end."""
    view = context.view
    return view.phase is MatchPhase.LOBBY or (
        view.phase is MatchPhase.OVER and not view.has_next_round
    )


def _format_row(context: AnyScreenContext, row: SeatStanding) -> str:
    view = context.view
    has_progress = view.has_play_started and (row.is_done or not row.has_left)
    details = join_with_dots(
        context.presenter.format_progress(context, row) if has_progress else "",
        context.translate("match.left") if row.has_left and not row.is_done else "",
        format_rating_change(context, row.seat),
    )
    if len(view.standings) <= _MAX_STYLED_ROWS:
        rank = format_rank(row.rank, has_medal=row.is_solved)
        return f"{rank} **{context.format_name(row.seat)}** {details}"
    rank = (row.is_solved and MEDALS.get(row.rank)) or f"#{row.rank}"
    return f"{rank} {join_with_dots(context.format_name(row.seat, 16), details)}"
