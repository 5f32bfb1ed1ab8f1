"""The rules of a server's weekly season. Days are counted from 1970, and weeks begin on Monday."""

WEEK_LENGTH = 7
COUNTED_DAY_COUNT = 5
"""Only a player's best days of a week count."""
FIRST_PLACE_POINTS = 10
"""What a daily earns its best solver. Each later place earns one less, and at least 1."""

_FIRST_MONDAY = 4


def get_week_start(day: int) -> int:
    """Return the Monday of the week that contains `day`."""
    return day - (day - _FIRST_MONDAY) % WEEK_LENGTH
