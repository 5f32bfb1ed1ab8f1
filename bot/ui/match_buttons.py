"""The buttons that the screens of every game share."""

from bot.ui import dialogs
from bot.ui.components import Button, ButtonRow, ButtonStyle
from bot.ui.custom_ids import MatchControl, PlayerControlId, PublicControlId, ShareId, WatchId
from bot.ui.daily_screens import build_daily_button
from bot.ui.presenter import AnyScreenContext
from engine.match.config import MatchConfig
from engine.match.state import MatchPhase

_CONTROL_STYLES = {
    MatchControl.JOIN: ButtonStyle.PRIMARY,
    MatchControl.START: ButtonStyle.SUCCESS,
    MatchControl.RESUME: ButtonStyle.SUCCESS,
    MatchControl.REMATCH: ButtonStyle.PRIMARY,
}


def build_controls(context: AnyScreenContext, *controls: MatchControl) -> ButtonRow:
    """Return a button for each of `controls`."""
    id_type = PublicControlId if context.view.viewer_standing is None else PlayerControlId
    return [
        Button(
            context.translate(f"button.{control}"),
            id_type(context.session_id, control),
            _CONTROL_STYLES.get(control, ButtonStyle.SECONDARY),
        )
        for control in controls
    ]


def build_watch_button(context: AnyScreenContext) -> ButtonRow:
    """Return Watch, if the game has it."""
    button = Button(context.translate("button.watch"), WatchId(context.session_id))
    return [button] if context.presenter.can_be_watched else []


def build_host_buttons(context: AnyScreenContext) -> ButtonRow:
    """Return the controls of a running series, for the channel and for its host's own view."""
    view, viewer = context.view, context.view.viewer_standing
    is_over = view.phase is MatchPhase.OVER
    if view.series is None or (is_over and not view.deadline_at):
        return []
    if viewer is not None and viewer.seat != view.host_seat:
        return []
    controls = []
    if view.series.is_paused:
        controls = [MatchControl.RESUME]
    elif view.phase is not MatchPhase.LOBBY and not view.config.is_last_round:
        can_skip = is_over and not view.series.has_called_players
        controls = [MatchControl.SKIP, MatchControl.PAUSE] if can_skip else [MatchControl.PAUSE]
    return build_controls(context, *controls, *[MatchControl.END] * view.config.is_tournament)


def build_result_buttons(context: AnyScreenContext) -> ButtonRow:
    """Return what can be done once a match has ended."""
    view, standing = context.view, context.view.viewer_standing
    has_details = view.solution_view is not None and not view.config.is_tournament
    details = context.presenter.build_detail_buttons(context) if has_details else []
    if view.config.is_daily:
        return _build_daily_buttons(context) + details
    if not view.has_next_round:
        return build_controls(context, MatchControl.REMATCH) + details
    if standing is None:
        return build_controls(context, MatchControl.JOIN, MatchControl.QUIT) + details
    if standing.has_left:
        return build_controls(context, MatchControl.JOIN) + details
    return build_controls(context, MatchControl.REFRESH, MatchControl.QUIT) + details


def _build_daily_buttons(context: AnyScreenContext) -> ButtonRow:
    translate, standing = context.translate, context.daily_standing
    share = Button(translate("button.share"), ShareId(context.session_id), ButtonStyle.PRIMARY)
    practice = dialogs.build_practice_button(
        translate, MatchConfig.for_practice(context.presenter.game)
    )
    next_name = standing and standing.next_game_name
    return [
        share,
        *([build_daily_button(translate, next_name)] if next_name else []),
        Button(translate("button.again"), practice.custom_id),
    ]
