"""Short codes that identify a board: the game's initial, then theme, variant, seed and checksum."""

from binascii import crc_hqx
from collections.abc import Iterable
from typing import NamedTuple

from engine.errors import ActionRejectedError
from engine.game import SEED_BITS, AnyGame
from engine.text_normalization import normalize_to_latin

MAX_INPUT_LENGTH = 40

# Crockford's base 32, which has no two characters that look alike.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREAD_CHARACTERS = str.maketrans("OIL", "011")
_CHECKSUM_BITS = 15
_VARIANT_BITS = 12
_MIN_DIGIT_COUNT, _MAX_DIGIT_COUNT = 11, 13


class BoardCode(NamedTuple):
    """What a code holds."""

    variant: str
    seed: int
    theme: str = ""
    """Empty for the game's default."""


def encode_board_code(game: AnyGame, code: BoardCode) -> str:
    """Return `code` in three groups, such as `PF3K-9Q2M-X7AB`."""
    theme_index = game.themes.index(code.theme) if code.theme else 0
    index = theme_index << _VARIANT_BITS | game.variants.index(code.variant)
    payload = index << SEED_BITS | code.seed
    number = payload << _CHECKSUM_BITS | _calculate_checksum(game, payload)
    digits = ""
    while number or len(digits) < _MIN_DIGIT_COUNT:
        number, digit = divmod(number, len(_ALPHABET))
        digits = _ALPHABET[digit] + digits
    text = game.name[0].upper() + digits
    return f"{text[:4]}-{text[4:8]}-{text[8:]}"


def decode_board_code(game: AnyGame, text: str, all_games: Iterable[AnyGame]) -> BoardCode:
    """Return the code in `text`, whatever its case, spacing and dashes.

    Raise `ActionRejectedError` if it is mistyped, or belongs to another of `all_games`.
    """
    if code := _try_decode(game, text):
        return code
    for other_game in all_games:
        if _try_decode(other_game, text):
            raise ActionRejectedError("code.other_game", command=other_game.name)
    raise ActionRejectedError("code.mistyped")


def _try_decode(game: AnyGame, text: str) -> BoardCode | None:
    if len(text) > MAX_INPUT_LENGTH:
        return None
    characters = "".join(filter(str.isalnum, normalize_to_latin(text)))
    digits = characters[1:].translate(_MISREAD_CHARACTERS)
    if (
        characters[:1] != game.name[0].upper()
        or not _MIN_DIGIT_COUNT <= len(digits) <= _MAX_DIGIT_COUNT
        or not set(digits) <= set(_ALPHABET)
    ):
        return None
    number = 0
    for digit in digits:
        number = number * len(_ALPHABET) + _ALPHABET.index(digit)
    payload, checksum = divmod(number, 1 << _CHECKSUM_BITS)
    index, seed = divmod(payload, 1 << SEED_BITS)
    theme_index, variant_index = divmod(index, 1 << _VARIANT_BITS)
    is_known = variant_index < len(game.variants) and theme_index < len(game.themes)
    if not is_known or checksum != _calculate_checksum(game, payload):
        return None
    theme = game.themes[theme_index] if theme_index else ""
    return BoardCode(game.variants[variant_index], seed, theme)


def _calculate_checksum(game: AnyGame, payload: int) -> int:
    """Return a CRC that covers the game's name, so games with one initial share no codes."""
    return crc_hqx(game.name.encode() + payload.to_bytes(8), 0) % (1 << _CHECKSUM_BITS)
