import pytest

from bot.ui.duration_parser import parse_duration
from tests.support.rejections import get_rejection


@pytest.mark.parametrize(
    ("minutes", "texts"),
    [
        (
            90,
            [
                "90m",
                "90 min",
                "1.5h",
                "1,5 H",
                "1h30",
                "1h 30m",
                "in 1 hour and 30 minutes.",
                "９０ｍ",
            ],
        ),
        (90, ["90м", "через 1 час 30 минут", "1小时30分钟后", "1 hr, 30 mins", "5400s"]),
        (30, [".5h", "0.5 hours"]),
        (27 * 60, ["1d 3h", "1d3h", "3h 1d", "1 day, 3 hours", "1д 3ч", "1天3个小时"]),
        (7 * 24 * 60, ["7d", "1 week", "1 неделю", "1周"]),
    ],
)
def test_duration_is_read_as_people_type_it(minutes, texts):
    assert {text: parse_duration(text) for text in texts} == dict.fromkeys(texts, minutes * 60_000)


@pytest.mark.parametrize(
    "text", ["", "soon", "8pm", "20:00", "-2h", "2h 3h", "1 month", "1,500m", "9" * 70 + "m"]
)
def test_text_that_is_no_duration_is_refused(text):
    assert get_rejection(parse_duration, text)[0].startswith("duration.")


@pytest.mark.parametrize("text", ["90", "1d 3", "1 30m"])
def test_number_without_a_unit_is_named_as_the_cause(text):
    assert get_rejection(parse_duration, text)[0] == "duration.no_unit"
