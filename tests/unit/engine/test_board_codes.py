import hashlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.board_codes import BoardCode, decode_board_code, encode_board_code
from engine.errors import ActionRejectedError
from engine.game import SEED_BITS
from engine.registry import GAMES
from tests.support.board_codes import create_board_code
from tests.support.rejections import get_rejection

RELEASED_CODES = Path(__file__).parents[2] / "fixtures" / "board-codes.txt"
"""A line for each variant of release 0.1.1: the game, the variant, a code and the board's hash."""
BOARD_CONTENTS = {
    "pillars": lambda board: bytes(board.heights),
    "link": lambda board: board.layout,
    "maze": lambda board: board.cell_masks,
}

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def decode_code(game_name, text):
    return decode_board_code(GAMES[game_name], text, GAMES.values())


def draw_code(data, game):
    return BoardCode(
        data.draw(st.sampled_from(game.variants)), data.draw(st.integers(0, 2**SEED_BITS - 1))
    )


@pytest.mark.parametrize("game_name", BOARD_CONTENTS)
def test_released_code_of_each_variant_deals_the_same_board(game_name):
    rows = [
        line.split()
        for line in RELEASED_CODES.read_text().splitlines()
        if line.startswith(game_name)
    ]
    assert rows
    for _, variant, text, expected_hash in rows:
        code = decode_code(game_name, text)
        content = BOARD_CONTENTS[game_name](
            GAMES[game_name].generate_board(code.variant, code.seed)
        )
        assert (code.variant, hashlib.sha256(content).hexdigest()[:8]) == (variant, expected_hash)
        assert encode_board_code(GAMES[game_name], code) == text


@every_game
@given(data=st.data())
def test_decode_reads_a_code_as_people_retype_it(game, data):
    code = draw_code(data, game)
    text = encode_board_code(game, code)
    lookalikes = text.replace("0", "o").replace("1", "l").replace("C", "С")
    for typed_text in (text, text.lower(), f" `{text.replace('-', ' ')}` ", lookalikes):
        assert decode_code(game.name, typed_text) == code


@every_game
@given(data=st.data())
def test_decode_rejects_one_wrong_character(game, data):
    text = encode_board_code(game, draw_code(data, game))
    index = data.draw(st.sampled_from([index for index, char in enumerate(text) if char != "-"]))
    wrong_char = data.draw(
        st.sampled_from("23456789ABCDEFGHJKMNPQRSTVWXYZ".replace(text[index], ""))
    )
    with pytest.raises(ActionRejectedError, match="code"):
        decode_code(game.name, text[:index] + wrong_char + text[index + 1 :])


def test_decode_accepts_up_to_40_characters():
    text = create_board_code("maze", "7x2/stairs", 5)
    assert decode_code("maze", text.ljust(40)).seed == 5
    assert get_rejection(decode_code, "maze", text.ljust(41)) == ("code.mistyped", {})


def test_decode_names_the_game_of_another_games_code():
    text = create_board_code("link", "mini/up", 5)
    assert get_rejection(decode_code, "maze", text) == ("code.other_game", {"command": "link"})


@given(st.text(max_size=60))
def test_decode_rejects_any_other_text(text):
    assert get_rejection(decode_code, "maze", text) == ("code.mistyped", {})
