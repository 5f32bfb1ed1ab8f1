"""What a daily adds to a game's screens: the streak, the card and the recap."""

from collections.abc import Mapping, Sequence

from bot.locales import Translator
from bot.models import (
    Champion,
    DailyAttempt,
    DailyCard,
    DailyStanding,
    DailySummary,
    LeaderboardPage,
    RoleProblem,
)
from bot.ui.components import Block, Button, ButtonStyle, Screen
from bot.ui.custom_ids import DailyId
from bot.ui.formatting import (
    escape_name,
    format_date,
    format_rank,
    format_relative_time,
    format_result,
    format_subtext,
    join_lines,
    join_with_dots,
    truncate_list,
)
from bot.ui.presenter import AnyScreenContext, Presenters
from bot.ui.settings_screen import format_role_problem
from engine.time_units import DAY_MS


def format_daily_summary(context: AnyScreenContext) -> str:
    """Return the streak and the ranking under a finished daily, or "" for any other match."""
    translate, standing, day = (
        context.translate,
        context.daily_standing,
        context.view.config.daily_day,
    )
    if standing is None or day is None:
        return ""
    global_streak = translate("daily.global_streak", n=standing.global_streak)
    next_daily = translate("daily.tomorrow", when=format_relative_time((day + 1) * DAY_MS))
    return join_lines(
        _format_streak_and_rank(translate, standing),
        format_subtext(global_streak) if standing.global_streak > standing.streak else "",
        _format_top_three(translate, standing.page),
        "" if context.view.board_code else format_subtext(next_daily),
        standing.next_game_name and format_subtext(translate("daily.one_try")),
        standing.previous_code
        and format_subtext(translate("daily.previous", code=standing.previous_code)),
    )


def render_daily_card(
    translate: Translator, presenters: Presenters, card: DailyCard, week: LeaderboardPage
) -> Screen:
    """Return a line for each game, the streak, the week's rank and a button for the next daily."""
    rows = [
        _format_attempt(
            translate,
            f"{presenter.icon} {translate(f'game.{name}')}",
            card.attempts.get(name),
            card.scope_id,
        )
        for name, presenter in presenters.items()
    ]
    entry = week.requester_entry
    week_rank = translate("season.invite")
    if entry:
        week_rank = translate(
            "season.rank",
            rank=entry.rank,
            of=week.entry_count,
            points=translate("match.points", n=entry.value),
        )
    next_name = card.next_game_name
    footnote = (
        translate("daily.one_try")
        if next_name
        else translate("daily.all_done", when=format_relative_time((card.day + 1) * DAY_MS))
    )
    return Screen(
        [
            f"### {translate('daily.recap', date=format_date(card.day))}",
            join_lines(*rows),
            join_lines(
                translate("daily.streak", n=card.streak), week_rank, format_subtext(footnote)
            ),
            [build_daily_button(translate, next_name)] if next_name else [],
        ]
    )


def format_crowning(
    translate: Translator, champions: Sequence[Champion], problem: RoleProblem | None
) -> str:
    """Return the lines with which the first recap of a week crowns the last, or "" for nobody."""
    if not champions:
        return ""
    names = truncate_list(
        translate,
        [escape_name(champion.name, 16) for champion in champions],
        200,
        translate("comma"),
        20,
    )
    return join_lines(
        translate(
            "season.crowned", names=names, points=translate("match.points", n=champions[0].points)
        ),
        problem and format_subtext(format_role_problem(translate, problem)),
    )


def render_recap(
    translate: Translator,
    presenters: Presenters,
    day: int,
    summaries: Mapping[str, DailySummary],
    crowning: str,
) -> Screen:
    """Return the top three of each daily of `day`, and buttons for the new ones."""
    blocks: list[Block] = [f"### {translate('daily.recap', date=format_date(day))}", crowning]
    for game_name, (page, code) in summaries.items():
        title = f"{presenters[game_name].icon} **{translate(f'game.{game_name}')}**"
        blocks.append(
            join_lines(
                join_with_dots(title, code and f"`{code}`"),
                _format_top_three(translate, page) or translate("daily.nobody"),
            )
        )
    blocks.append(join_lines(translate("daily.invite"), format_subtext(translate("daily.one_try"))))
    blocks.append(
        [build_daily_button(translate, name, format_recap_marker(day)) for name in summaries]
    )
    return Screen(blocks)


def format_recap_marker(day: int) -> str:
    """Return the end of the custom ids by which a recap can be found again in its channel."""
    return f"recap-{day}"


def build_daily_button(translate: Translator, game_name: str, marker: str = "") -> Button:
    """Return the button that opens today's daily of a game."""
    label = translate("button.daily", game=translate(f"game.{game_name}"))
    return Button(label, DailyId(game_name, marker), ButtonStyle.PRIMARY)


def _format_attempt(
    translate: Translator, title: str, attempt: DailyAttempt | None, scope_id: int
) -> str:
    if attempt is None:
        return f"⬜ {title}"
    if not attempt.is_over:
        return f"⏳ {title} · {translate('daily.running')}"
    if not attempt.value:
        return f"❌ {title}"
    return join_with_dots(
        f"✅ {title}",
        f"**{format_result(translate, attempt.value)}**",
        translate("daily.elsewhere") if attempt.scope_id != scope_id else "",
    )


def _format_streak_and_rank(translate: Translator, standing: DailyStanding) -> str:
    entry, entry_count = standing.page.requester_entry, standing.page.entry_count
    return join_lines(
        translate("daily.streak", n=standing.streak),
        entry
        and translate(
            "daily.rank",
            rank=entry.rank,
            of=entry_count,
            time=format_result(translate, entry.value),
        ),
    )


def _format_top_three(translate: Translator, page: LeaderboardPage) -> str:
    return "\n".join(
        f"{format_rank(rank or 0)} {escape_name(name)} **{format_result(translate, value)}**"
        for rank, name, value, *_ in page.entries[:3]
    )
