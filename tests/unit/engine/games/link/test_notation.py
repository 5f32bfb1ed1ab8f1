from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import ActionRejectedError
from engine.games.link.notation import parse_pairs


@pytest.mark.parametrize(
    "typed",
    [
        "A1 B3 C2 E10",
        "a1-b3 c2-e10",
        "a1b3c2e10",
        "1a 3b 2c 10e",
        "A1,B3; C2,E10",
        "A1 B3\r\nC2 E10\n",
        "  a 1   b 3 ,c2 – e10. ",
        "A1\nB3\nC2\nE10",
        "Ａ１　Ｂ３，Ｃ２、Ｅ１０",
        "А1 в3 с2 Е10",
        "A1\u200b B3\u00a0C2 E10",
        "a1 to b3 and c2 -> e10",
        "(A1,B3) (C2,E10)",
        "A١ B٣ C٢ E١٠",
        "A01 3B, C2和E10",
        "`A1 B3` `C2 E10`",
    ],
)
def test_parse_pairs_reads_what_people_type(typed):
    assert parse_pairs(typed) == [((1, 1), (2, 3)), ((3, 2), (5, 10))]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("3,4 5,6", "numbers_only"),
        ("A1", "unpaired"),
        ("A1 B3 C2; D4 E5 F1", "unpaired"),
        ("A1 B", "half_a_cell"),
        ("a13b", "half_a_cell"),
        ("hello", "half_a_cell"),
        ("Б1 В2", "foreign_letter"),
        (" ,; ", "no_pairs"),
        ("A1 B" + "9" * 500, "half_a_cell"),
        ("A1 B2".ljust(601), "too_long"),
        ("A1".ljust(600), "unpaired"),
    ],
)
def test_parse_pairs_rejects_unclear_text_with_its_cause(typed, reason):
    with pytest.raises(ActionRejectedError, match=reason):
        parse_pairs(typed)


@given(
    st.lists(
        st.tuples(*[st.tuples(st.integers(1, 10), st.integers(1, 10))] * 2), min_size=1, max_size=40
    ),
    st.randoms(),
)
def test_parse_pairs_reads_any_mix_of_spellings(pairs, rng):
    def spell_cell(cell):
        letter = rng.choice([chr(64 + cell[0]), chr(96 + cell[0])])
        return rng.choice([f"{letter}{cell[1]}", f"{cell[1]}{letter}"])

    typed = "".join(
        f"{spell_cell(a)}{rng.choice(' -,')}{spell_cell(b)}{rng.choice([' ', ';', chr(10), ', '])}"
        for a, b in pairs
    )
    assert parse_pairs(typed) == pairs


@given(st.text(max_size=30) | st.text("aB1 0;,-²½٣Ｃвß\n", max_size=12))
def test_parse_pairs_returns_whole_pairs_or_rejects(typed):
    with suppress(ActionRejectedError):
        assert all(1 <= column <= 26 for pair in parse_pairs(typed) for column, _ in pair)
