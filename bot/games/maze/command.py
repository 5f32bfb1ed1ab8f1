"""`/maze`."""

from bot.discord_adapter.commands import Arguments, Command, Option, OptionType
from bot.discord_adapter.interaction_context import InteractionContext
from bot.games.maze.presenter import MazePresenter
from bot.games.plugin import CommandDependencies, GamePlugin
from bot.handlers.new_game import build_game_request, get_board_code
from engine.errors import ActionRejectedError
from engine.game import BotLevel, MatchMode
from engine.games.maze.game import MazeGame
from engine.games.maze.grid import MAX_FLOORS, MAX_SIZE, MIN_SIZE
from engine.games.maze.variants import GENERATORS, PRESETS, SIGHT_RADII, MazeVariant, format_variant
from engine.match.config import MAX_BOTS, MAX_ROUNDS, MAX_SEATS, MatchConfig

_BOARD_OPTION_NAMES = ("preset", "size", "floors", "style", "sight")
_OPTIONS = [
    Option("preset", choices=PRESETS),
    Option("size", OptionType.INTEGER, allowed_range=range(MIN_SIZE, MAX_SIZE + 1)),
    Option("floors", OptionType.INTEGER, allowed_range=range(1, MAX_FLOORS + 1)),
    Option("players", OptionType.INTEGER, allowed_range=range(1, MAX_SEATS + 1)),
    Option("locked", OptionType.BOOLEAN),
    Option("bots", OptionType.INTEGER, allowed_range=range(MAX_BOTS + 1)),
    Option("bot_level", choices=list(BotLevel)),
    Option("rounds", OptionType.INTEGER, allowed_range=range(1, MAX_ROUNDS + 1)),
    Option("style", choices=GENERATORS),
    Option("code"),
    Option("sight", choices=SIGHT_RADII),
]


def create_command(dependencies: CommandDependencies) -> Command:
    """Return the command."""

    async def start_game(context: InteractionContext, arguments: Arguments) -> None:
        board_code = get_board_code(arguments, _BOARD_OPTION_NAMES)
        request = build_game_request(context, _build_config(arguments), board_code)
        await dependencies.new_games.start_game(context, request)

    return Command(MazeGame.name, start_game, _OPTIONS)


def _build_config(arguments: Arguments) -> MatchConfig:
    preset = PRESETS[arguments.get_string("preset") or "quick"]
    variant = MazeVariant(
        size=arguments.get_integer("size") or preset.size,
        floor_count=arguments.get_integer("floors") or preset.floor_count,
        style=arguments.get_string("style") or preset.style,
        sight=arguments.get_string("sight") or preset.sight,
    )
    player_count, bot_count = arguments.get_integer("players") or 0, arguments.get_integer("bots")
    if bot_count is None:
        bot_count = len(arguments.list_given("bot_level"))  # Choosing a level asks for a bot.
    if player_count + bot_count > MAX_SEATS:
        raise ActionRejectedError("maze.too_many", limit=MAX_SEATS)
    return MatchConfig(
        game_name=MazeGame.name,
        variant=format_variant(variant),
        mode=MatchMode.RACE,
        auto_start_count=player_count,
        is_locked=bool(arguments.get_integer("locked")),
        bot_count=bot_count,
        bot_level=BotLevel(arguments.get_string("bot_level") or BotLevel.NORMAL),
        round_count=arguments.get_integer("rounds") or 1,
    )


MAZE_PLUGIN = GamePlugin(MazePresenter(), create_command)
