"""A server's weekly table, and its past champions."""

from collections.abc import Sequence
from dataclasses import replace

from bot.locales import Translator
from bot.models import Champion, LeaderboardPage, LeaderboardScope, Period
from bot.ui.components import Button, Screen
from bot.ui.custom_ids import SeasonId, SeasonPage
from bot.ui.formatting import (
    escape_name,
    format_date,
    format_relative_time,
    format_subtext,
    join_lines,
    join_with_dots,
    truncate_list,
)
from bot.ui.leaderboard_screen import build_game_buttons, build_paging_buttons, format_entries
from bot.ui.presenter import Presenters
from engine.season import WEEK_LENGTH
from engine.time_units import DAY_MS

_MAX_LIST_LENGTH = 3000


def render_season(
    translate: Translator,
    presenters: Presenters,
    query: SeasonId,
    page: LeaderboardPage,
    week_start: int,
) -> Screen:
    """Return a page of this week's table or last week's. `week_start` is this week's Monday."""
    ends_at = (week_start + WEEK_LENGTH) * DAY_MS
    closing = (
        translate("season.ends", when=format_relative_time(ends_at))
        if query.page is SeasonPage.WEEK
        else ""
    )
    text = join_lines(
        *format_entries(translate, page, str),
        format_subtext(translate("season.rules")),
        format_subtext(closing),
    )
    screen = _render_frame(translate, presenters, query, text)
    paging = build_paging_buttons(translate, page, lambda index: replace(query, page_index=index))
    return screen._replace(blocks=[*screen.blocks, paging])


def render_champions(
    translate: Translator, presenters: Presenters, query: SeasonId, champions: Sequence[Champion]
) -> Screen:
    """Return a line for each champion, with the Monday on which their week began."""
    lines = [
        join_with_dots(
            f"👑 **{escape_name(champion.name)}** {format_date(champion.week_start_day)}",
            translate("match.points", n=champion.points),
        )
        for champion in champions
    ]
    return _render_frame(
        translate,
        presenters,
        query,
        truncate_list(translate, lines, _MAX_LIST_LENGTH) or translate("season.no_champions"),
    )


def _render_frame(
    translate: Translator, presenters: Presenters, query: SeasonId, text: str
) -> Screen:
    other_pages = [
        Button(translate(f"choice.{page}"), SeasonId(query.requester_id, page))
        for page in SeasonPage
        if page is not query.page
    ]
    games = build_game_buttons(
        translate, presenters, query.requester_id, Period.ALL, LeaderboardScope.SERVER
    )
    title = f"### ☀️ {translate('choice.season')} · {translate(f'choice.{query.page}')}"
    return Screen([title, text, other_pages, games])
