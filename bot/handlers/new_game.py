"""Starts a game, for a game's command or for a button that offers one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.discord_adapter.commands import Arguments
from bot.discord_adapter.interaction_context import InteractionContext
from bot.discord_adapter.router import Router
from bot.handlers.checks import apply_channel_rules
from bot.handlers.match_responder import MatchResponder
from bot.services.session_service import SessionService
from bot.ui.custom_ids import NewGameId
from engine.board_codes import decode_board_code
from engine.errors import ActionRejectedError
from engine.match.config import MatchConfig
from engine.registry import GAMES


class GameRequest(NamedTuple):
    """A game that may start here."""

    config: MatchConfig
    seed: int | None = None
    """Set if a board code gave one."""


def get_board_code(arguments: Arguments, board_option_names: Sequence[str]) -> str | None:
    """Return the `code` option. Raise `ActionRejectedError` if others also choose the board."""
    code = arguments.get_string("code")
    if code is not None and (conflicting_names := arguments.list_given(*board_option_names)):
        raise ActionRejectedError("code.fixes_board", option=conflicting_names[0])
    return code


def build_game_request(
    context: InteractionContext, config: MatchConfig, board_code: str | None
) -> GameRequest:
    """Return `config` as a code changes it, or raise `ActionRejectedError` if it cannot start."""
    config = apply_channel_rules(context, config)
    seed = None
    if board_code is not None:
        variant, seed, theme = decode_board_code(
            GAMES[config.game_name], board_code, GAMES.values()
        )
        config = replace(config, variant=variant, is_ranked=False, theme=config.theme or theme)
    if not GAMES[config.game_name].is_rankable(config.variant):
        config = replace(config, is_ranked=False)
    if config.auto_start_count == 1:
        config = replace(config, is_locked=True)
    elif not config.is_solo and context.interaction.are_replies_private:
        raise ActionRejectedError("private_only")
    return GameRequest(config, seed)


class NewGameHandler:
    """Each game's command ends in `start_game`."""

    def __init__(self, sessions: SessionService, responder: MatchResponder) -> None:
        self._sessions = sessions
        self._responder = responder

    def add_routes(self, router: Router) -> None:
        """Add the button that offers a game."""
        router.add_component(NewGameId, self._accept_offer)

    async def start_game(self, context: InteractionContext, request: GameRequest) -> None:
        """Create the session, and answer with its first messages."""
        session = await self._sessions.open_session(
            request.config, context.channel, context.user, request.seed
        )
        if session.config.has_public_standings:
            await self._responder.send_public_view(context, session, in_place=False)
        await self._responder.send_player_view(context, session, in_place=False)

    async def _accept_offer(self, context: InteractionContext, offer: NewGameId) -> None:
        game = GAMES.get(offer.game_name)
        if (
            game is None
            or offer.variant not in game.variants
            or offer.theme not in {"", *game.themes}
        ):
            raise ActionRejectedError("unknown_action")
        config = MatchConfig.for_practice(game, offer.variant, offer.theme)
        request = build_game_request(context, config, offer.board_code or None)
        if offer.replaced_id:
            await self._replace_game(context, offer.replaced_id, request)
        else:
            await self.start_game(context, request)

    async def _replace_game(
        self, context: InteractionContext, old_id: int, request: GameRequest
    ) -> None:
        user, channel = context.user, context.channel
        old_session = await self._sessions.get_session(old_id, user, channel)
        if old_session.get_seat(user.id) is None or not old_session.config.is_solo:
            await self.start_game(context, request)
            return
        session = await self._sessions.replace_session(old_id, user, channel, *request)
        is_on_old_board = not (
            context.interaction.is_on_private_message or session.config.is_private
        )
        await self._responder.send_player_view(context, session, in_place=is_on_old_board)
        if not is_on_old_board:
            self._responder.delete_messages(old_session)
