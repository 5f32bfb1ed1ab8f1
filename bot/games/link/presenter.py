"""Link on screen."""

from collections.abc import Sequence
from functools import cache, partial

from typing_extensions import override

from bot.games.link.controls import (
    LinkContext,
    build_aid_rows,
    build_kind_rows,
    build_pair_rows,
    get_selected_kind,
    get_tile_set,
)
from bot.games.link.images.board import render_board
from bot.games.link.images.examples import render_examples
from bot.games.link.images.sprites import get_atlas
from bot.games.link.status_text import format_last_move, format_scores
from bot.games.link.tile_sets import TILE_SETS, TILES_BY_KIND
from bot.locales import Translator
from bot.rendering.colors import AMBER
from bot.ui.components import Block, ImageAttachment, Modal
from bot.ui.custom_ids import TypedMoveId
from bot.ui.formatting import format_duration, format_list, join_lines, join_with_dots
from bot.ui.presenter import MAX_STRIP_LENGTH, ActiveBoard, GamePresenter
from engine.game import MatchMode
from engine.games.link.actions import EnterPairs
from engine.games.link.game import LinkGame, parse_variant
from engine.games.link.grid import get_rows
from engine.games.link.notation import MAX_INPUT_LENGTH
from engine.games.link.state import LinkView
from engine.match.config import MatchConfig
from engine.match.ranking import SeatStanding

_MODE_KEYS = {MatchMode.COOP: "choice.coop", MatchMode.RACE: "choice.versus"}
_ROW_EMOJI = (*(f"{digit}\ufe0f\u20e3" for digit in range(1, 10)), "🔟")


class LinkPresenter(GamePresenter[LinkView, None]):
    """An image of the tiles, with the paths of the latest move."""

    game = LinkGame()
    icon = "🔗"
    accent_color = AMBER

    @override
    def describe_variant(self, translate: Translator, config: MatchConfig) -> str:
        (size, gravity), mode_key = parse_variant(config.variant), _MODE_KEYS.get(config.mode)
        return join_with_dots(
            translate(f"choice.{size}"),
            mode_key and translate(mode_key),
            translate("link.gravity", way=translate(f"choice.{gravity}"))
            if gravity != "none"
            else "",
        )

    @override
    def render_active_board(self, context: LinkContext, view: LinkView) -> ActiveBoard:
        kind = get_selected_kind(context, view)
        blocks: list[Block] = [
            format_scores(context, view),
            format_last_move(context, view),
            _build_image(context, view, view.list_cells(kind) if kind else ()),
            *build_kind_rows(context, view),
        ]
        if kind:
            return ActiveBoard(
                [*blocks, *build_pair_rows(context, view, kind)], None, has_container=False
            )
        aids, last_row = build_aid_rows(context, view)
        return ActiveBoard([*blocks, aids], last_row, has_container=False)

    @override
    def render_finished_board(
        self, context: LinkContext, view: LinkView, standing: SeatStanding
    ) -> list[Block]:
        translate, duration_ms, sentences = context.translate, standing.duration_ms, []
        if duration_ms:
            sentences.append(translate("link.cleared", time=format_duration(duration_ms)))
            if not context.view.config.is_race and duration_ms > max(context.view.elapsed_ms, 1):
                penalty = format_duration(duration_ms - context.view.elapsed_ms, has_tenths=False)
                sentences.append(translate("link.penalty", time=penalty))
        return [" ".join(sentences), _build_image(context, view), format_scores(context, view)]

    @override
    def format_share_strip(self, view: LinkView, standing: SeatStanding) -> str:
        """Return the verdict, then a mark for each aid and miss, or a star if there was none."""
        marks = "💡" * view.aid_count + "💥" * view.miss_count or "⭐" * standing.is_solved
        return (super().format_share_strip(view, standing) + marks)[:MAX_STRIP_LENGTH]

    @override
    def build_modal(self, context: LinkContext, view: LinkView) -> Modal:
        # On a phone the modal covers the image, so it repeats the board in emoji of one width.
        tiles, grid = TILES_BY_KIND[get_tile_set(context)], view.grid
        # Without a separator, two of these letters would turn into a flag.
        letters = "\u200b".join(chr(ord("🇦") + column) for column in range(grid.column_count))
        rows = (
            number + "".join(tiles[view.layout[cell]][1] for cell in cells)
            for number, cells in zip(_ROW_EMOJI, get_rows(grid), strict=False)
        )
        return Modal(
            custom_id=TypedMoveId(context.session_id, EnterPairs(view.layout_version).serialize()),
            title=context.translate("link.form_title"),
            text=join_lines(tiles[0][1] + letters, *rows),
            label=context.translate("link.form_label"),
            placeholder="A1 B3, C2 C5",
            max_length=MAX_INPUT_LENGTH,
        )

    @override
    def render_help_image(self, translate: Translator) -> ImageAttachment:
        return ImageAttachment(render_examples, translate("link.help_alt"))

    @override
    def preload_sprites(self) -> None:
        for tile_set in TILE_SETS:
            get_atlas(tile_set)


@cache
def _list_tile_names(translate: Translator, tile_set: str) -> list[str]:
    return [translate(f"tile.{word}") for word, _ in TILES_BY_KIND[tile_set]]


def _build_image(
    context: LinkContext, view: LinkView, marked_cells: Sequence[int] = ()
) -> ImageAttachment:
    translate, tile_set = context.translate, get_tile_set(context)
    names = _list_tile_names(translate, tile_set)
    alt_text = "; ".join(
        translate(
            "link.alt_row",
            row=row,
            tiles=format_list(translate, [names[view.layout[cell]] for cell in cells]),
        )
        for row, cells in enumerate(get_rows(view.grid), 1)
    )
    return ImageAttachment(partial(render_board, view, tile_set, marked_cells), alt_text)
