"""`/pillars`."""

from bot.discord_adapter.commands import Arguments, Command, Option
from bot.discord_adapter.interaction_context import InteractionContext
from bot.games.pillars.presenter import PillarsPresenter
from bot.games.plugin import CommandDependencies, GamePlugin
from bot.handlers.new_game import build_game_request, get_board_code
from engine.errors import ActionRejectedError
from engine.game import MatchMode
from engine.games.pillars.board import SPRINT
from engine.games.pillars.game import PillarsGame
from engine.games.pillars.rules import DIFFICULTIES
from engine.match.config import MatchConfig

_MODES = {"solo": MatchMode.SOLO, "channel": MatchMode.RACE, SPRINT: MatchMode.SOLO}
_OPTIONS = [
    Option("difficulty", choices=DIFFICULTIES),
    Option("mode", choices=_MODES),
    Option("code"),
]


def create_command(dependencies: CommandDependencies) -> Command:
    """Return the command."""

    async def start_game(context: InteractionContext, arguments: Arguments) -> None:
        mode = arguments.get_string("mode") or "solo"
        if mode == SPRINT and arguments.list_given("difficulty"):
            raise ActionRejectedError("pillars.sprint_difficulty")
        config = MatchConfig(
            game_name=PillarsGame.name,
            variant=SPRINT
            if mode == SPRINT
            else arguments.get_string("difficulty") or PillarsGame.default_variant,
            mode=_MODES[mode],
        )
        request = build_game_request(context, config, get_board_code(arguments, ["difficulty"]))
        if mode == SPRINT and request.config.variant != SPRINT:
            raise ActionRejectedError("code.fixes_board", option="mode")
        await dependencies.new_games.start_game(context, request)

    return Command(PillarsGame.name, start_game, _OPTIONS)


PILLARS_PLUGIN = GamePlugin(PillarsPresenter(), create_command)
