"""Parses pairs of coordinates as people type them."""

import re
from string import ascii_uppercase

from engine.errors import ActionRejectedError
from engine.games.link.grid import Coordinate, CoordinatePair
from engine.text_normalization import normalize_to_latin

MAX_INPUT_LENGTH = 600

_CONJUNCTIONS = re.compile(r"(?<![^\W\d_])(?:TO|AND|WITH)(?![^\W\d_])|(?<=\s)И(?=\s)|[和与到]")
_GROUP_SEPARATOR = re.compile(r"[;\n]")
_TOKEN = re.compile(r"\d+|[^\W\d_]")
_MAX_ROW_DIGITS = 3


def parse_pairs(text: str) -> list[CoordinatePair]:
    """Return the pairs in `text`, unchecked against any board, or raise `ActionRejectedError`."""
    if len(text) > MAX_INPUT_LENGTH:
        raise ActionRejectedError("link.too_long", limit=MAX_INPUT_LENGTH)
    normalized = _CONJUNCTIONS.sub(" ", normalize_to_latin(text))
    groups = [
        _parse_coordinates(_TOKEN.findall(group)) for group in _GROUP_SEPARATOR.split(normalized)
    ]
    coordinates = [coordinate for group in groups for coordinate in group]
    if not coordinates:
        raise ActionRejectedError("link.no_pairs")
    # One cell to a line is fine, but a stray cell among whole pairs would shift all that follow.
    has_one_per_group = all(len(group) <= 1 for group in groups)
    for group in [coordinates] if has_one_per_group else groups:
        if len(group) % 2:
            raise ActionRejectedError("link.unpaired", cell=str(group[-1]))
    return list(zip(coordinates[::2], coordinates[1::2], strict=True))


def _parse_coordinates(tokens: list[str]) -> list[Coordinate]:
    for token in tokens:
        if not token.isdecimal() and token not in ascii_uppercase:
            raise ActionRejectedError("link.foreign_letter", letter=token)
    if tokens and all(token.isdecimal() for token in tokens):
        raise ActionRejectedError("link.numbers_only")
    coordinates = []
    for index in range(0, len(tokens), 2):
        parts = tokens[index : index + 2]
        letters = [part for part in parts if not part.isdecimal()]
        numbers = [part for part in parts if part.isdecimal() and len(part) <= _MAX_ROW_DIGITS]
        if len(letters) != 1 or len(numbers) != 1:
            raise ActionRejectedError("link.half_a_cell", part=parts[0][: _MAX_ROW_DIGITS + 1])
        coordinates.append(Coordinate(ascii_uppercase.index(letters[0]) + 1, int(numbers[0])))
    return coordinates
