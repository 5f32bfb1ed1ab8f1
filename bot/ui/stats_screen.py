"""A player's bests, streaks and ratings."""

from functools import partial

from bot.locales import Translator
from bot.models import LadderStats, PlayerStats
from bot.rendering.rating_chart import RatingSeries, render_rating_chart
from bot.ui.components import Block, ImageAttachment, Screen
from bot.ui.formatting import escape_name, format_duration, format_list, format_subtext, join_lines
from bot.ui.leaderboard_screen import format_leaderboard_name
from bot.ui.presenter import Presenters
from engine.ladders import Aggregation, LeaderboardKind, LeaderboardSpec

_DESCRIBED_RATING_COUNT = 10


def render_stats(
    translate: Translator, presenters: Presenters, name: str, stats: PlayerStats, *, is_global: bool
) -> Screen:
    """Return each figure in words, and a chart of any ratings."""
    scope = format_subtext(translate("stats.everywhere" if is_global else "stats.here"))
    sections: list[Block] = []
    series, descriptions = [], []
    for game_name, presenter in presenters.items():
        game_title, lines = translate(f"game.{game_name}"), []
        for spec in presenter.game.leaderboards:
            if spec.ladder.key in stats.ladders and spec.kind is not LeaderboardKind.DAILY:
                lines.append(_format_figure(translate, spec, stats.ladders[spec.ladder.key]))
            if history := stats.rating_histories.get(spec.ladder.key):
                series.append(RatingSeries(presenter.icon, presenter.accent_color, history))
                ratings = format_list(translate, history[-_DESCRIBED_RATING_COUNT:])
                descriptions.append(translate("stats.alt", game=game_title, ratings=ratings))
        if lines:
            sections.append(join_lines(f"{presenter.icon} **{game_title}**", *lines))
    if series:
        sections.append(
            ImageAttachment(
                partial(render_rating_chart, series), " ".join(descriptions), is_slow=True
            )
        )
    title = join_lines(f"### {translate('stats.title', name=escape_name(name))}", scope)
    return Screen([title, *(sections or [translate("stats.none")])])


def _format_figure(translate: Translator, spec: LeaderboardSpec, stats: LadderStats) -> str:
    label = format_leaderboard_name(translate, spec)
    match spec.aggregation:
        case Aggregation.TOTAL if spec.kind is LeaderboardKind.WINS:
            return "🏆 " + translate(
                "stats.wins", label=label, wins=stats.total_value, games=stats.game_count
            )
        case Aggregation.BEST_STREAK:
            emoji = "🔥 " if spec.kind is LeaderboardKind.STREAK else "☀️ "
            return emoji + translate(
                "stats.streak", label=label, best=stats.best_streak, streak=stats.current_streak
            )
        case Aggregation.LATEST:
            emoji, value = "📈 ", str(stats.latest_value)
            value = translate("stats.provisional", rating=value) if stats.is_provisional else value
        case Aggregation.MIN:
            emoji, value = "⏱️ ", format_duration(stats.min_value or 0)
        case Aggregation.MAX:
            emoji, value = "⚡ ", str(stats.max_value)
        case Aggregation.TOTAL:
            emoji, value = "⭐ ", str(stats.total_value)
    return emoji + translate("stats.figure", label=label, value=value)
