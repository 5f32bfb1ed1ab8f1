"""A fourth game, which shows that a game needs only its rules, its presenter and its strings."""

from dataclasses import dataclass
from random import Random

from bot.discord_adapter.commands import Command, Option
from bot.games.plugin import GamePlugin
from bot.handlers.new_game import build_game_request, get_board_code
from bot.rendering.colors import PINK
from bot.ui.components import Button
from bot.ui.presenter import ActiveBoard, GamePresenter
from engine.game import Game, MatchMode, Progress, TimeLimits
from engine.ladders import (
    Aggregation,
    LadderKind,
    LeaderboardKind,
    LeaderboardSpec,
    create_daily_leaderboards,
    create_ladder,
)
from engine.match.config import MatchConfig

POINTS_LADDER = create_ladder(LadderKind.POINTS, "mastermind")
MODES = {"solo": MatchMode.SOLO, "coop": MatchMode.COOP, "versus": MatchMode.RACE}
STRINGS = {
    "game.mastermind": "Mastermind",
    "name.mastermind": "mastermind",
    "command.mastermind": "Guess the number",
    "summary.mastermind": "Guess the number.",
    "goal.mastermind": "Guess the number in the fewest tries.",
    "help.mastermind": "Press numbers until one is right.",
}


@dataclass(frozen=True)
class Guess:
    number: int

    def serialize(self):
        return str(self.number)


class MastermindGame(Game):
    """The board is a number from 1 to 5, and the state is the guesses so far."""

    name = "mastermind"
    variants = ("easy",)
    default_variant = "easy"
    leaderboards = (
        LeaderboardSpec(LeaderboardKind.POINTS, POINTS_LADDER, Aggregation.MAX),
        *create_daily_leaderboards(name),
    )

    serialize_board = staticmethod(str)
    deserialize_board = staticmethod(int)

    def generate_board(self, variant, seed):
        return Random(seed).randint(1, 5)

    def get_time_limits(self, board, mode):
        return TimeLimits(limit_ms=60_000, grace_ms=60_000)

    def create_initial_state(self, board):
        return ()

    def parse_move(self, text):
        return Guess(int(text))

    parse_action = parse_move

    def resolve_action(self, board, state, action, context, rng):
        return action

    def apply_move(self, board, state, move, context):
        return (*state, move.number)

    def get_progress(self, board, state):
        is_solved = board in state
        return Progress(is_solved, is_solved, 100 * is_solved, rank_key=(not is_solved, len(state)))

    def get_player_view(self, board, state, rivals):
        return state

    def get_solution_view(self, board, states):
        return board

    def calculate_scores(self, variant, state, outcome):
        return {POINTS_LADDER: max(0, 6 - len(state)) * outcome.is_solved}


class MastermindPresenter(GamePresenter):
    game = MastermindGame()
    icon = "🔢"
    accent_color = PINK

    def describe_variant(self, translate, config):
        return ""

    def render_active_board(self, context, view):
        numbers = [number for number in range(1, 6) if number not in view]
        return ActiveBoard(
            [[Button(str(number), context.create_move_id(Guess(number))) for number in numbers]], []
        )

    def render_finished_board(self, context, view, standing):
        return [f"Guesses: {len(view)}"]


def create_command(dependencies):
    async def start_game(context, arguments):
        config = MatchConfig(
            game_name="mastermind",
            variant="easy",
            mode=MODES[arguments.get_string("mode") or "solo"],
        )
        request = build_game_request(context, config, get_board_code(arguments, []))
        await dependencies.new_games.start_game(context, request)

    return Command("mastermind", start_game, [Option("mode", choices=MODES), Option("code")])


MASTERMIND_PLUGIN = GamePlugin(MastermindPresenter(), create_command)
