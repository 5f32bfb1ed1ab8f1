"""Reads a duration as people type it, in any of the bot's languages."""

import re
import unicodedata

from engine.errors import ActionRejectedError
from engine.time_units import DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS

_MAX_INPUT_LENGTH = 60
_UNIT_PATTERNS = {
    7 * DAY_MS: r"w|wks?|weeks?|н|нед\w*|个?(周|星期)",
    DAY_MS: r"d|days?|д|дн\w*|день|сут\w*|天|日",
    HOUR_MS: r"h|hrs?|hours?|ч|час\w*|个?小?[时時]",
    MINUTE_MS: r"m|mins?|minutes?|м|мин\w*|分[钟鐘]?",
    SECOND_MS: r"s|secs?|seconds?|с|сек\w*|秒钟?",
}
_FILLER = re.compile(r"\b(in|and|через|и)\b|[后後]$|(?<=[^\W\d])[.,]")
_TERM = re.compile(r"\s*(\d*[.,]\d{1,2}|\d+)(?![\d.,])\s*([^\W\d]*)\s*")


def parse_duration(text: str) -> int:
    """Return the ms in text such as `90m` or `1d 3.5h`, or raise `ActionRejectedError`."""
    cleaned = _FILLER.sub(" ", unicodedata.normalize("NFKC", text).casefold().strip())
    terms = _TERM.findall(cleaned)
    if len(text) > _MAX_INPUT_LENGTH or not terms or _TERM.sub("", cleaned):
        raise ActionRejectedError("duration.unreadable")
    amounts_by_unit: dict[int, float] = {}
    for number, word in terms:
        unit_ms = _find_unit(word, list(amounts_by_unit))
        if unit_ms in amounts_by_unit:
            raise ActionRejectedError("duration.unreadable")
        amounts_by_unit[unit_ms] = float(number.replace(",", "."))
    return round(sum(unit_ms * amount for unit_ms, amount in amounts_by_unit.items()))


def _find_unit(word: str, earlier_units: list[int]) -> int:
    if not word and earlier_units[-1:] == [HOUR_MS]:
        return MINUTE_MS  # As in `1h30`.
    for unit_ms, pattern in _UNIT_PATTERNS.items():
        if re.fullmatch(pattern, word):
            return unit_ms
    raise ActionRejectedError("duration.unreadable" if word else "duration.no_unit")
