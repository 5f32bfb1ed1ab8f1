"""Plays one board on a game's own rules, without a match around it."""

from random import Random

from engine.game import MatchMode, MoveContext, PlayerOutcome
from engine.registry import GAMES


class GameDriver:
    """Actions and moves are given as the text that custom ids and the event log hold."""

    def __init__(self, game_name, variant=None, *, seed=1, mode="solo", board=None):
        self.game, self.mode = GAMES[game_name], MatchMode(mode)
        self.variant = variant or self.game.default_variant
        self.board = board or self.game.generate_board(self.variant, seed)
        self.state, self.now_ms = self.game.create_initial_state(self.board), 0

    @property
    def view(self):
        return self.game.get_player_view(self.board, self.state, {})

    @property
    def progress(self):
        return self.game.get_progress(self.board, self.state)

    def submit_action(self, action_text, seat=0):
        """Resolve and apply an action. Return the stored move."""
        action, context = (
            self.game.parse_action(action_text),
            MoveContext(seat, self.now_ms, self.mode),
        )
        move = self.game.resolve_action(self.board, self.state, action, context, Random(0))
        assert self.game.parse_move(move.serialize()) == move
        self.replay_move(move.serialize(), seat)
        return move.serialize()

    def replay_move(self, move_text, seat=0):
        context = MoveContext(seat, self.now_ms, self.mode)
        self.state = self.game.apply_move(
            self.board, self.state, self.game.parse_move(move_text), context
        )

    def play_bot_move(self, level, rng):
        self.replay_move(self.game.choose_bot_move(self.board, self.state, level, rng).serialize())

    def get_scores(self, **outcome):
        """Return the values by ladder key, for a player who took 1234 ms."""
        outcome = PlayerOutcome(0, self.mode, duration_ms=1234, **outcome)
        scores = self.game.calculate_scores(self.variant, self.state, outcome)
        return {ladder.key: value for ladder, value in scores.items()}
