"""Generates boards before the transactions that store them, the large ones off the event loop."""

import asyncio
from random import SystemRandom
from typing import NamedTuple

from engine.match.config import MatchConfig
from engine.match.state import AnyMatch, Match
from engine.registry import GAMES


class Deal(NamedTuple):
    """A match with no events yet."""

    match: AnyMatch
    serialized_board: str


async def deal_board(
    config: MatchConfig, seed: int | None = None, player_key: int | None = None
) -> Deal:
    """Return the board of `seed`, or a fresh one. With `player_key` it is that player's copy."""
    game = GAMES[config.game_name]

    def generate_deal() -> Deal:
        chosen_seed = game.choose_seed(config.variant, SystemRandom()) if seed is None else seed
        board = game.generate_board(config.variant, chosen_seed)
        if player_key is not None:
            board = game.personalize_board(board, player_key)
        return Deal(Match(game, config, chosen_seed, board), game.serialize_board(board))

    if game.is_slow_to_generate(config.variant):
        return await asyncio.to_thread(generate_deal)
    return generate_deal()
