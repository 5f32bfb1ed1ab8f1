"""`/link`, which deals a board, shows the open one or plays pairs on it."""

from bot.discord_adapter.commands import Arguments, Command, Option
from bot.discord_adapter.interaction_context import InteractionContext
from bot.games.link.presenter import LinkPresenter
from bot.games.plugin import CommandDependencies, GamePlugin
from bot.handlers.new_game import GameRequest, build_game_request, get_board_code
from bot.ui import dialogs
from bot.ui.components import Button, ButtonStyle
from bot.ui.custom_ids import NewGameId, ResumeId
from bot.ui.match_text import format_title
from engine.board_codes import BoardCode, encode_board_code
from engine.errors import ActionRejectedError
from engine.game import MatchMode
from engine.games.link.actions import EnterPairs
from engine.games.link.game import format_variant, parse_variant
from engine.games.link.grid import GRAVITIES, GRIDS
from engine.match.config import MatchConfig

_PRESENTER = LinkPresenter()
_GAME = _PRESENTER.game
_MODES = {"solo": MatchMode.SOLO, "coop": MatchMode.COOP, "versus": MatchMode.RACE}
_DEAL_OPTIONS = [
    Option("size", choices=GRIDS),
    Option("mode", choices=_MODES),
    Option("gravity", choices=GRAVITIES),
    Option("tiles", choices=_GAME.themes),
    Option("code"),
]


def create_command(dependencies: CommandDependencies) -> Command:
    """Return the command."""
    return Command(
        _GAME.name, _LinkCommand(dependencies).run_command, [Option("pairs"), *_DEAL_OPTIONS]
    )


class _LinkCommand:
    def __init__(self, dependencies: CommandDependencies) -> None:
        self._new_games, self._responder, self._finder = dependencies

    async def run_command(self, context: InteractionContext, arguments: Arguments) -> None:
        typed_pairs = arguments.get_string("pairs")
        is_dealing = bool(arguments.list_given(*(option.name for option in _DEAL_OPTIONS)))
        if typed_pairs is not None and is_dealing:
            raise ActionRejectedError("link.pairs_and_deal")
        if typed_pairs is not None:
            await self._play_pairs(context, typed_pairs)
        elif is_dealing:
            await self._deal_or_ask(context, _build_request(context, arguments))
        elif session := await self._finder.find_active_session(
            context.user, context.channel, _GAME.name
        ):
            await self._responder.send_player_view(context, session, in_place=False)
        else:
            await self._new_games.start_game(context, _build_request(context, arguments))

    async def _deal_or_ask(self, context: InteractionContext, request: GameRequest) -> None:
        """Deal, but ask first if that would replace an unfinished solo board."""
        (config, seed), translate, unfinished = request, context.translate, None
        if config.is_solo:
            unfinished = await self._finder.find_open_session(
                context.user,
                _GAME.name,
                context.channel.channel_id,
                lambda other: other.is_solo and not other.is_daily,
            )
        if unfinished is None:
            await self._new_games.start_game(context, request)
            return
        board_code = (
            "" if seed is None else encode_board_code(_GAME, BoardCode(config.variant, seed))
        )
        replace_id = NewGameId(_GAME.name, config.variant, config.theme, unfinished.id, board_code)
        question = dialogs.render_notice(
            translate("link.replace"),
            Button(translate("button.replace"), replace_id, ButtonStyle.PRIMARY),
            Button(translate("button.keep"), ResumeId(unfinished.id)),
        )
        await context.send_screen(question, is_private=True)

    async def _play_pairs(self, context: InteractionContext, typed_pairs: str) -> None:
        translate = context.translate
        target = await self._finder.find_move_target(context.user, context.channel, _GAME.name)
        if target is None:
            offer = dialogs.build_practice_button(translate, MatchConfig.for_practice(_GAME))
            await context.send_screen(
                dialogs.render_notice(translate("link.none_open"), offer), is_private=True
            )
            return
        try:
            if target.match.is_over and not target.config.has_private_views:
                raise ActionRejectedError("link.just_ended")
            action_text = f"{EnterPairs(layout_version=None).serialize()} {typed_pairs}"
            session = await self._responder.submit_typed_move(context, target.id, action_text)
        except ActionRejectedError as error:
            footnote = translate(
                "link.target", title=format_title(translate, _PRESENTER, target.config)
            )
            await context.send_screen(
                dialogs.render_rejection(translate, error, footnote=footnote), is_private=True
            )
            return
        if session:
            await self._responder.send_player_view(context, session, in_place=False)


def _build_request(context: InteractionContext, arguments: Arguments) -> GameRequest:
    default_size, default_gravity = parse_variant(_GAME.default_variant)
    config = MatchConfig(
        game_name=_GAME.name,
        variant=format_variant(
            arguments.get_string("size") or default_size,
            arguments.get_string("gravity") or default_gravity,
        ),
        mode=_MODES[arguments.get_string("mode") or "solo"],
        theme=arguments.get_string("tiles") or "",
    )
    request = build_game_request(context, config, get_board_code(arguments, ["size", "gravity"]))
    if config.has_shared_state and parse_variant(request.config.variant)[1] != "none":
        raise ActionRejectedError(
            "link.coop_gravity" if request.seed is None else "link.coop_gravity_code"
        )
    return request


LINK_PLUGIN = GamePlugin(_PRESENTER, create_command)
