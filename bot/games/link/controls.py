"""The buttons under a Link board: one for each kind, and two rows of pairs or of other controls."""

from itertools import combinations

from bot.games.link.tile_sets import DEFAULT_TILE_SET, TILES_BY_KIND
from bot.ui.components import Button, ButtonRow, ButtonStyle
from bot.ui.custom_ids import OpenModalId, PrivateMoveId
from bot.ui.presenter import ScreenContext
from engine.games.link.actions import (
    CloseKind,
    RequestHint,
    RequestShuffle,
    RequestUndo,
    TapKind,
    TapPair,
)
from engine.games.link.state import LinkView

LinkContext = ScreenContext[LinkView, None]


def get_tile_set(context: LinkContext) -> str:
    """Return the name of the match's tile set."""
    return context.view.config.theme or DEFAULT_TILE_SET


def get_selected_kind(context: LinkContext, view: LinkView) -> int:
    """Return the kind whose pairs this message offers, or 0. A shared message offers none."""
    standing = context.view.viewer_standing
    if standing is None or (context.view.config.has_shared_state and not context.is_private):
        return 0
    return view.layout[view.selected_cells.get(standing.seat, 0)]


def build_kind_rows(context: LinkContext, view: LinkView) -> list[ButtonRow]:
    """Return a button for each kind. One that has been cleared keeps its position, disabled."""
    tiles, selected_kind = TILES_BY_KIND[get_tile_set(context)], get_selected_kind(context, view)
    hinted_kind, buttons = view.layout[view.hint[0]] if view.hint else 0, []
    for kind in range(1, view.kind_count + 1):
        tile_count = view.layout.count(kind)
        action = CloseKind() if kind == selected_kind else TapKind(kind, tile_count)
        style = {hinted_kind: ButtonStyle.PRIMARY, selected_kind: ButtonStyle.SUCCESS}.get(
            kind, ButtonStyle.SECONDARY
        )
        # In co-op the offer opens in the player's own view, so that it changes nobody's buttons.
        is_private = context.view.config.has_shared_state and tile_count > 2
        custom_id = (
            PrivateMoveId(context.session_id, action.serialize())
            if is_private
            else context.create_move_id(action)
        )
        buttons.append(
            Button("", custom_id, style, is_disabled=not tile_count, emoji=tiles[kind][1])
        )
    row_length = 4 if view.kind_count % 4 == 0 else 5
    return [buttons[start : start + row_length] for start in range(0, len(buttons), row_length)]


def build_pair_rows(context: LinkContext, view: LinkView, kind: int) -> list[ButtonRow]:
    """Return a button for every pair of `kind`, whether or not a path joins it."""
    buttons = []
    for cells in combinations(view.list_cells(kind), 2):
        first, second = pair = view.grid.get_coordinates(cells)
        buttons.append(
            Button(
                f"{first}–{second}",
                context.create_move_id(TapPair(view.layout_version, pair)),
                ButtonStyle.PRIMARY,
            )
        )
    return [buttons[:3], buttons[3:]]


def build_aid_rows(context: LinkContext, view: LinkView) -> list[ButtonRow]:
    """Return two rows, as the pairs take, so that the message keeps its height."""
    translate = context.translate
    aids = [
        Button(translate("button.hint"), context.create_move_id(RequestHint())),
        Button(
            translate("button.shuffle"), context.create_move_id(RequestShuffle(view.layout_version))
        ),
    ]
    if context.view.config.is_solo:
        aids.append(
            Button(
                translate("button.undo"),
                context.create_move_id(RequestUndo(view.move_count)),
                is_disabled=not view.can_undo,
            )
        )
    return [aids, [Button(translate("button.enter_pairs"), OpenModalId(context.session_id))]]
