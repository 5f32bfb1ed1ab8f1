"""Reads Latin letters and digits that were typed on other keyboards."""

import unicodedata

# Cyrillic, then Greek, capitals that are drawn exactly like Latin ones.
_HOMOGLYPHS = str.maketrans("АВСЕНІЈКМОРТХУΑΒΕΗΙΚΜΝΟΡΤΧΥΖ", "ABCEHIJKMOPTXYABEHIKMNOPTXYZ")


def normalize_to_latin(text: str) -> str:
    """Return `text` in capitals, without full-width forms, homoglyphs or invisible characters."""
    normalized = unicodedata.normalize("NFKC", text).upper().translate(_HOMOGLYPHS)
    if normalized.isascii():
        return normalized
    return "".join(char for char in normalized if unicodedata.category(char) != "Cf")
