"""The results that a channel's players have shared on one day. Nothing in it helps a player."""

from bot.locales import Translator
from bot.models import SharedResult, ShareList, User
from bot.ui.components import Block, Button, ButtonStyle, Screen
from bot.ui.custom_ids import DailyId
from bot.ui.formatting import (
    escape_name,
    format_date,
    format_result,
    format_subtext,
    join_lines,
    truncate_list,
)
from bot.ui.presenter import AnyScreenContext, Presenters
from engine.ladders import decode_daily_value, encode_daily_value

_MAX_STRIP_COUNT = 24
"""Shared among the games, because clients render only about 200 emoji in a message."""
_MAX_LIST_LENGTH = 3300


def build_shared_result(context: AnyScreenContext, user: User) -> SharedResult:
    """Return what may be shown of the viewer's ended daily."""
    standing = context.view.viewer_standing
    assert standing is not None
    is_ranked = standing.is_solved and not standing.is_too_fast
    return SharedResult(
        game=context.view.config.game_name,
        user_id=user.id,
        display_name=user.name,
        strip=context.presenter.format_share_strip(
            context.view.player_view, standing._replace(is_solved=is_ranked)
        ),
        value=encode_daily_value(standing.miss_count, standing.duration_ms or 0)
        if is_ranked
        else 0,
    )


def render_share_list(
    translate: Translator, presenters: Presenters, share_list: ShareList
) -> Screen:
    """Return each game's results, the best first, with the turnout and a button to play."""
    game_names = [
        name for name in presenters if any(result.game == name for result in share_list.results)
    ]
    lines: list[str] = []
    for game_name in game_names:
        results = [result for result in share_list.results if result.game == game_name]
        lines.append(f"{presenters[game_name].icon} **{translate(f'game.{game_name}')}**")
        rows = [
            _format_result_row(
                translate, result, has_strip=index < _MAX_STRIP_COUNT // len(game_names)
            )
            for index, result in enumerate(results)
        ]
        lines.append(
            truncate_list(
                translate,
                rows,
                _MAX_LIST_LENGTH // len(game_names),
                max_elements=75 // len(game_names),
            )
        )
    turnout = (
        translate("share.turnout", n=share_list.player_count) if share_list.player_count else ""
    )
    blocks: list[Block] = [
        join_lines(
            f"### {translate('daily.recap', date=format_date(share_list.day))}",
            format_subtext(turnout),
        ),
        join_lines(*lines),
        [Button(translate("share.play"), DailyId(""), ButtonStyle.PRIMARY)],
    ]
    return Screen(blocks)


def _format_result_row(translate: Translator, result: SharedResult, *, has_strip: bool) -> str:
    # A strip already shows the wrong answers.
    value = decode_daily_value(result.value)[1] if has_strip else result.value
    parts = (
        result.strip if has_strip else "",
        escape_name(result.display_name, 16),
        f"· {format_result(translate, value)}" if value else "",
    )
    return " ".join(filter(None, parts))
