import pytest

from bot.ui.formatting import escape_name


@pytest.mark.parametrize(
    "name",
    [
        "علی\u200cرضا",
        "👩\u200d🚀",
        "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    ],
)
def test_name_keeps_the_invisible_characters_that_spell_it(name):
    assert name in escape_name(name)
