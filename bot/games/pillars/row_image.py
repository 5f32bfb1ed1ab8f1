"""A row of pillars as an attachment whose alt text is enough to play by."""

from functools import partial

from bot.games.pillars.images import render_pillars
from bot.locales import Translator
from bot.ui.components import ImageAttachment
from bot.ui.formatting import format_list
from engine.games.pillars.rules import Heights, Pair, calculate_area


def build_row_image(
    translate: Translator,
    heights: Heights,
    picks: tuple[int, ...],
    water_pair: Pair | None = None,
    best_pair: Pair | None = None,
) -> ImageAttachment:
    """Return the image, with water in `water_pair` and an outline around `best_pair`."""
    sentences = [translate("pillars.alt", heights=format_list(translate, heights))]
    if picks:
        sentences.append(
            translate(
                "pillars.alt_picked", picks=format_list(translate, (pick + 1 for pick in picks))
            )
        )
    if water_pair:
        sentences.append(translate("pillars.alt_water", **describe_pair(heights, water_pair)))
    return ImageAttachment(
        partial(render_pillars, heights, picks, water_pair, best_pair), " ".join(sentences)
    )


def describe_pair(heights: Heights, pair: Pair) -> dict[str, int]:
    """Return the values of the placeholders `left`, `right` and `area`."""
    return {"left": pair[0] + 1, "right": pair[1] + 1, "area": calculate_area(heights, pair)}
