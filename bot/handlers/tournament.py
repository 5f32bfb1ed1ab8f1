"""`/tournament`."""

from bot.discord_adapter.commands import Arguments, Command, Option, OptionType
from bot.discord_adapter.interaction_context import InteractionContext
from bot.discord_adapter.router import Router
from bot.handlers.match_responder import MatchResponder
from bot.handlers.new_game import build_game_request
from bot.services.session_service import SessionService
from bot.ui.duration_parser import parse_duration
from bot.ui.presenter import Presenters
from engine.errors import ActionRejectedError
from engine.match.config import MAX_ROUNDS, MAX_START_DELAY_MS, MatchConfig

_MIXED_GAMES = "mix"
_DEFAULT_ROUND_COUNT = 6


class TournamentHandler:
    """Opens the lobby. From then on a tournament is a series like any other."""

    def __init__(
        self, presenters: Presenters, sessions: SessionService, responder: MatchResponder
    ) -> None:
        self._presenters = presenters
        self._sessions = sessions
        self._responder = responder

    def add_routes(self, router: Router) -> None:
        """Add the command."""
        options = [
            Option("games", choices=[_MIXED_GAMES, *self._presenters], choice_section="game"),
            Option("rounds", OptionType.INTEGER, allowed_range=range(1, MAX_ROUNDS + 1)),
            Option("starts_in"),
        ]
        router.add_command(Command("tournament", self._run_command, options))

    async def _run_command(self, context: InteractionContext, arguments: Arguments) -> None:
        choice = arguments.get_string("games") or _MIXED_GAMES
        config = MatchConfig.for_tournament(
            [
                presenter.game
                for name, presenter in self._presenters.items()
                if choice in {name, _MIXED_GAMES}
            ],
            arguments.get_integer("rounds") or _DEFAULT_ROUND_COUNT,
            _parse_start_time(context, arguments.get_string("starts_in")),
        )
        request = build_game_request(context, config, None)
        session = await self._sessions.open_session(request.config, context.channel, context.user)
        await self._responder.send_public_view(context, session, in_place=False)


def _parse_start_time(context: InteractionContext, text: str | None) -> int | None:
    if text is None or not (delay_ms := parse_duration(text)):
        return None
    if delay_ms > MAX_START_DELAY_MS:
        raise ActionRejectedError("duration.too_long")
    if not context.can_post_later:
        raise ActionRejectedError("cannot_schedule")
    return context.interaction.created_at + delay_ms
