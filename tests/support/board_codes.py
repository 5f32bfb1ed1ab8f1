from engine.board_codes import BoardCode, encode_board_code
from engine.registry import GAMES


def create_board_code(game_name, variant, seed):
    return encode_board_code(GAMES[game_name], BoardCode(variant, seed))
