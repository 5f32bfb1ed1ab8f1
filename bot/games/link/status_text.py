"""The text above and below a Link board."""

from bot.games.link.controls import LinkContext, get_selected_kind, get_tile_set
from bot.games.link.tile_sets import TILES_BY_KIND
from bot.ui.formatting import (
    format_duration,
    format_list,
    format_subtext,
    join_lines,
    join_with_dots,
    truncate_list,
)
from engine.games.link.moves import (
    LinkPairs,
    MissPair,
    Shuffle,
    Undo,
    UndoToLatestPairs,
)
from engine.games.link.state import LinkView, PlayerScore

_MAX_LISTED_PAIRS = 4


def format_last_move(context: LinkContext, view: LinkView) -> str:
    """Return the open choice, else what the latest move did, else how to play."""
    translate, grid = context.translate, view.grid
    if kind := get_selected_kind(context, view):
        word, emoji = TILES_BY_KIND[get_tile_set(context)][kind]
        lines = [translate("link.choose", tile=f"{emoji} {translate(f'tile.{word}')}")]
    else:
        lines = _describe_move(context, view)
    if view.hint:
        first, second = grid.get_coordinates(view.hint)
        lines.append(translate("link.hint", first=first, second=second))
    if lines:
        return join_lines(*lines)
    keys = [
        "goal.link",
        "link.how",
        *(["link.how_coop"] if context.view.config.has_shared_state else []),
    ]
    return " ".join(map(translate, keys))


def format_scores(context: LinkContext, view: LinkView) -> str:
    """Return the pairs that are left, the points and the time."""
    translate, pair_count = context.translate, view.remaining_pair_count
    remaining = translate("link.left", n=pair_count) if pair_count else ""
    elapsed = format_duration(context.view.elapsed_ms, has_tenths=False) if pair_count else ""
    if not context.view.config.has_shared_state:
        points = sum(score.points for score in view.scores.values())
        return format_subtext(
            join_with_dots(remaining, translate("match.points", n=points), elapsed)
        )
    scores = [(row, view.scores.get(row.seat, PlayerScore())) for row in context.view.standings]
    lines = [
        f"**{context.format_name(row.seat, 16)}** "
        + join_with_dots(
            translate("link.pairs", n=score.pair_count),
            translate("match.points", n=score.points),
            translate("match.left") if row.has_left else "",
        )
        for row, score in sorted(scores, key=lambda item: (-item[1].points, item[0].seat))
        if score.pair_count or not row.has_left
    ]
    return join_lines(
        truncate_list(translate, lines, 1500), format_subtext(join_with_dots(remaining, elapsed))
    )


def _describe_move(context: LinkContext, view: LinkView) -> list[str]:
    translate, summary, lines = context.translate, view.last_move, []
    move = summary.move
    if isinstance(move, LinkPairs):
        key = "link.linked_by" if context.view.config.has_shared_state else "link.linked"
        pairs = format_list(translate, (f"{first}–{second}" for first, second in move.pairs))
        if len(move.pairs) > _MAX_LISTED_PAIRS:
            pairs = translate("link.pairs", n=len(move.pairs))
        line = translate(
            key, name=context.format_name(summary.seat), pairs=pairs, gained=summary.points_gained
        )
        if (combo := view.scores[summary.seat].combo) > 1:
            line += " " + translate("link.combo", n=combo).replace(" ", "\u00a0")
        lines = [line, *([translate("link.jammed")] if move.reshuffled_layout else [])]
    if isinstance(move, LinkPairs) and (rejected := move.rejected_pair):
        cells = {"first": rejected.first, "second": rejected.second}
        reason = translate(f"refusal.link.stop.{rejected.fault}", **cells)
        lines.append(f"{translate('link.stopped', **cells)} {reason}")
    if isinstance(move, MissPair):
        lines.append(translate("link.missed", first=move.pair[0], second=move.pair[1]))
    if isinstance(move, Shuffle):
        lines.append(translate("link.shuffle"))
    if isinstance(move, Undo | UndoToLatestPairs):
        lines.append(translate("link.unshuffle" if summary.is_shuffle_undone else "link.undo"))
    return lines
