"""Formats the names, times and lists that many screens share."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import lru_cache

from bot.locales import Translator
from engine.ladders import decode_daily_value
from engine.time_units import DAY_MS, SECOND_MS

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_MARKUP = re.compile(r"[\\*_~|`<>#\[\]():./@-]")
_MARKDOWN_ELEMENT = re.compile(r"\\.|\*\*(?=\S)|`(?=..`)")
_MAX_LIST_ELEMENTS = 80
"""Clients cut a message off after about 100 markdown elements, escapes perhaps included."""
_HIDDEN_CATEGORIES = {"Cc", "Cf", "Zl", "Zp"}
_SPELLING_CONTROLS = re.compile("[\u180e\u200c\u200d\U000e0020-\U000e007f]")
"""Invisible characters that Mongolian, Persian, Indic scripts and emoji are spelled with."""
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


@lru_cache(maxsize=4096)
def clean_name(name: str) -> str:
    """Return `name` without controls and blank letters, or "" if nothing of it would be visible."""
    kept = "".join(
        " " if char in _BLANK_LETTERS else char
        for char in name
        if unicodedata.category(char) not in _HIDDEN_CATEGORIES or _SPELLING_CONTROLS.match(char)
    )
    is_visible = any(
        unicodedata.category(char)[0] not in "MZ" and not _SPELLING_CONTROLS.match(char)
        for char in kept
    )
    return kept.strip() if is_visible else ""


@lru_cache(maxsize=4096)
def escape_name(name: str, max_length: int = 32) -> str:
    """Return `name` as text that cannot format, link, mention or reorder what is around it."""
    name = clean_name(name) or "?"
    if len(name) > max_length:
        name = name[: max_length - 1] + "…"
    name = _MARKUP.sub(r"\\\g<0>", name).replace("@", "@\u200b")
    is_right_to_left = any(unicodedata.bidirectional(char) in {"R", "AL"} for char in name)
    return f"\u2068{name}\u2069" if is_right_to_left else name


def join_lines(*parts: str | None) -> str:
    """Return the non-empty `parts`, one to a line."""
    return "\n".join(filter(None, parts))


def join_with_dots(*parts: str | None) -> str:
    """Return the non-empty `parts` on one line."""
    return " · ".join(filter(None, parts))


def format_subtext(text: str) -> str:
    """Return `text` as a small gray line, or "" if it is empty."""
    return text and f"-# {text}"


def format_rank(rank: int, *, has_medal: bool = True) -> str:
    """Return a medal for the first three, else the number in a fixed width."""
    return (has_medal and MEDALS.get(rank)) or f"`{rank:>2}`"


def format_duration(duration_ms: int, *, has_tenths: bool = True) -> str:
    """Return text such as `1:05.3`."""
    minutes, seconds = divmod(duration_ms // SECOND_MS, 60)
    return f"{minutes}:{seconds:02}" + (f".{duration_ms % SECOND_MS // 100}" if has_tenths else "")


def format_result(translate: Translator, value: int) -> str:
    """Return a best time, or a daily's value, which may also count wrong answers."""
    miss_count, duration_ms = decode_daily_value(value)
    return join_with_dots(
        translate("daily.misses", n=miss_count) if miss_count else "", format_duration(duration_ms)
    )


def format_relative_time(wall_time_ms: int) -> str:
    """Return the markup that clients show as "in 3 seconds"."""
    return f"<t:{-(-wall_time_ms // SECOND_MS)}:R>"


def format_absolute_time(wall_time_ms: int) -> str:
    """Return the markup that clients show as a weekday, date and time in the reader's zone."""
    return f"<t:{-(-wall_time_ms // SECOND_MS)}:F>"


def format_date(day: int) -> str:
    """Return the ISO date of a day that is counted from 1970."""
    return datetime.fromtimestamp(day * DAY_MS // SECOND_MS, UTC).date().isoformat()


def format_progress_bar(percent: int) -> str:
    """Return five blocks, filled in proportion to `percent`."""
    filled_count = round(percent / 20)
    return "▰" * filled_count + "▱" * (5 - filled_count)


def format_list(translate: Translator, items: Iterable[object]) -> str:
    """Return `items`, separated by the language's comma."""
    return translate("comma").join(map(str, items))


def truncate_list(
    translate: Translator,
    items: Sequence[str],
    max_length: int,
    separator: str = "\n",
    max_elements: int = _MAX_LIST_ELEMENTS,
) -> str:
    """Return as many of `items` as fit in `max_length` UTF-16 units, then a count of the rest."""
    element_budget, length_budget = max_elements, max_length
    for index, item in enumerate(items):
        element_budget -= len(_MARKDOWN_ELEMENT.findall(item))
        length_budget -= len((item + separator).encode("utf-16-le")) // 2
        if length_budget < 0 or element_budget < 0:
            return separator.join([*items[:index], translate("more", n=len(items) - index)])
    return separator.join(items)
