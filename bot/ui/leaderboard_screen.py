"""A page of a leaderboard, with the controls that lead to the others."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.locales import Translator
from bot.models import MAX_GLOBAL_RANK, LeaderboardEntry, LeaderboardPage, LeaderboardScope, Period
from bot.ui.components import Block, Button, ButtonRow, Screen, StringSelect
from bot.ui.custom_ids import (
    CustomId,
    LeaderboardGameId,
    LeaderboardPageId,
    LeaderboardSelectId,
    SeasonId,
)
from bot.ui.formatting import (
    escape_name,
    format_rank,
    format_result,
    format_subtext,
    join_lines,
    join_with_dots,
)
from bot.ui.presenter import Presenters
from engine.ladders import Aggregation, LeaderboardSpec


def format_leaderboard_name(translate: Translator, spec: LeaderboardSpec) -> str:
    """Return words such as "Best time · Classic"."""
    variant = spec.ladder.variant
    return join_with_dots(
        translate(f"choice.{spec.kind}"), variant and translate(f"choice.{variant}")
    )


def render_leaderboard(
    translate: Translator,
    presenters: Presenters,
    query: LeaderboardPageId,
    page: LeaderboardPage,
    period: Period,
) -> Screen:
    """Return `page`. `period` is the one that it covers, which for a daily is not the query's."""
    presenter = presenters[query.game_name]
    specs = presenter.game.leaderboards
    spec = specs[query.leaderboard_index]
    title = join_with_dots(
        translate(f"game.{query.game_name}"), format_leaderboard_name(translate, spec)
    )
    position = translate("board.page", page=page.page_index + 1, pages=page.last_page_index + 1)
    subtitle = join_with_dots(
        translate(f"choice.{query.scope}"),
        translate(f"choice.{period}"),
        position if page.last_page_index else "",
    )
    opt_in = translate("board.opt_in") if query.scope is LeaderboardScope.GLOBAL else ""
    format_value: Callable[[int], str] = (
        partial(format_result, translate) if spec.aggregation is Aggregation.MIN else str
    )
    other_presenters = {name: other for name, other in presenters.items() if other is not presenter}
    blocks: list[Block] = [
        join_lines(f"### {presenter.icon} {title}", format_subtext(subtitle)),
        join_lines(*format_entries(translate, page, format_value), format_subtext(opt_in)),
        StringSelect(
            LeaderboardSelectId(
                query.requester_id,
                query.game_name,
                query.leaderboard_index,
                query.period,
                query.scope,
            ),
            translate("board.choose"),
            {
                str(index): format_leaderboard_name(translate, other)
                for index, other in enumerate(specs)
            },
            str(query.leaderboard_index),
        ),
        [
            *build_game_buttons(
                translate, other_presenters, query.requester_id, query.period, query.scope
            ),
            Button(translate("choice.season"), SeasonId(query.requester_id), emoji="☀️"),
        ],
        build_paging_buttons(translate, page, lambda index: replace(query, page_index=index)),
    ]
    return Screen(blocks, presenter.accent_color)


def format_entries(
    translate: Translator, page: LeaderboardPage, format_value: Callable[[int], str]
) -> list[str]:
    """Return a line for each entry of `page`, and one about the requester if they are not on it."""

    def format_entry(entry: LeaderboardEntry) -> str:
        rank = (
            format_rank(entry.rank, has_medal=not entry.is_provisional)
            if entry.rank
            else f"`{MAX_GLOBAL_RANK}+`"
        )
        value = format_value(entry.value) + "?" * entry.is_provisional
        pointer = f" ← {translate('board.you')}" if entry.is_requester else ""
        return f"{rank} {escape_name(entry.name)} **{value}**{pointer}"

    lines = [format_entry(entry) for entry in page.entries] or [translate("board.empty")]
    if page.requester_entry and page.requester_entry not in page.entries:
        lines += ["…", format_entry(page.requester_entry)]
    elif page.entries and not page.requester_entry:
        lines.append(format_subtext(translate("board.unranked")))
    if any(entry and entry.is_provisional for entry in (*page.entries, page.requester_entry)):
        lines.append(format_subtext(translate("board.provisional")))
    return lines


def build_game_buttons(
    translate: Translator,
    presenters: Presenters,
    requester_id: int,
    period: Period,
    scope: LeaderboardScope,
) -> ButtonRow:
    """Return a button for the leaderboards of each of `presenters`."""
    return [
        Button(
            translate(f"game.{game_name}"),
            LeaderboardGameId(requester_id, game_name, period, scope),
            emoji=presenter.icon,
        )
        for game_name, presenter in presenters.items()
    ]


def build_paging_buttons(
    translate: Translator, page: LeaderboardPage, create_id: Callable[[int], CustomId]
) -> ButtonRow:
    """Return Previous and Next, if there is more than one page."""
    targets = {"button.previous": page.page_index - 1, "button.next": page.page_index + 1}
    return [
        Button(translate(key), create_id(index), is_disabled=not 0 <= index <= page.last_page_index)
        for key, index in targets.items()
        if page.last_page_index
    ]
