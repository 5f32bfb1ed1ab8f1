"""`/leaderboard`."""

from collections.abc import Iterable
from dataclasses import replace

from bot.discord_adapter.commands import Arguments, Command, Option
from bot.discord_adapter.interaction_context import InteractionContext
from bot.discord_adapter.router import Router
from bot.handlers.checks import is_channel_allowed
from bot.locales import Translator
from bot.models import GLOBAL_SCOPE_ID, LeaderboardScope, Period
from bot.services.leaderboard_service import LeaderboardService
from bot.services.season_service import SeasonService
from bot.ui.components import Screen
from bot.ui.custom_id_parser import parse_number
from bot.ui.custom_ids import (
    LeaderboardGameId,
    LeaderboardPageId,
    LeaderboardSelectId,
    SeasonId,
    SeasonPage,
)
from bot.ui.formatting import format_list
from bot.ui.leaderboard_screen import render_leaderboard
from bot.ui.presenter import Presenters
from bot.ui.season_screens import render_champions, render_season
from engine.errors import ActionRejectedError
from engine.ladders import LeaderboardKind, LeaderboardSpec

_MAX_PAGE_INDEX = 10**6
_SEASON_BOARDS = ("season", "champions")
_SEASON_PAGES = {
    None: SeasonPage.WEEK,
    Period.WEEK: SeasonPage.WEEK,
    Period.LAST_WEEK: SeasonPage.LAST_WEEK,
}


class LeaderboardHandler:
    """The requester changes the pages of their own message. Anyone else gets a private copy."""

    def __init__(
        self, presenters: Presenters, leaderboards: LeaderboardService, seasons: SeasonService
    ) -> None:
        self._seasons = seasons
        self._presenters = presenters
        self._leaderboards = leaderboards

    def add_routes(self, router: Router) -> None:
        """Add the command and its controls."""
        options = [
            Option("game", choices=self._presenters, choice_section="game"),
            Option("board", choices=[*_list_kinds(self._list_specs(None)), *_SEASON_BOARDS]),
            Option("period", choices=list(Period)),
            Option("scope", choices=list(LeaderboardScope)),
        ]
        router.add_command(Command("leaderboard", self._run_command, options))
        router.add_component(LeaderboardPageId, self._show_page)
        router.add_component(LeaderboardSelectId, self._select_leaderboard)
        router.add_component(LeaderboardGameId, self._select_game)
        router.add_component(SeasonId, self._show_season)

    async def _run_command(self, context: InteractionContext, arguments: Arguments) -> None:
        game_name, kind = arguments.get_string("game"), arguments.get_string("board")
        if page := await self._choose_season_page(context, arguments):
            await self._show_season(context, SeasonId(context.user.id, page))
            return
        specs = self._list_specs(game_name)
        candidates = [spec for spec in specs if kind in {None, spec.kind}]
        if not candidates:
            translate = context.translate
            names = format_list(
                translate, (translate(f"choice.{kind}") for kind in _list_kinds(specs))
            )
            raise ActionRejectedError(
                "no_such_board", game=translate(f"game.{game_name}"), boards=names
            )
        period = Period(arguments.get_string("period") or Period.ALL)
        scope = LeaderboardScope(arguments.get_string("scope") or LeaderboardScope.SERVER)
        await self._show_first_populated(
            context, candidates, LeaderboardGameId(context.user.id, "", period, scope)
        )

    async def _choose_season_page(
        self, context: InteractionContext, arguments: Arguments
    ) -> SeasonPage | None:
        """Return the page that was asked for. By default this week's, if it lists somebody."""
        kind, period = arguments.get_string("board"), arguments.get_string("period")
        page = _SEASON_PAGES.get(Period(period) if period else None)
        if arguments.list_given("game") or arguments.get_string("scope") == LeaderboardScope.GLOBAL:
            page = None
        if kind in _SEASON_BOARDS and page is None:
            raise ActionRejectedError("season_options")
        if kind is not None or page is None:
            return {"season": page, "champions": SeasonPage.CHAMPIONS}.get(kind or "")
        if page is SeasonPage.LAST_WEEK:
            return page
        return page if (await self._seasons.get_page(context.channel.scope_id, 0)).entries else None

    async def _show_season(self, context: InteractionContext, query: SeasonId) -> None:
        translate, server_id = (
            _get_translator(context, query.requester_id),
            context.interaction.server_id,
        )
        own_query = replace(query, requester_id=context.user.id)
        if query.page is SeasonPage.CHAMPIONS:
            champions = await self._seasons.list_champions(server_id) if server_id else []
            screen = render_champions(translate, self._presenters, own_query, champions)
        else:
            page = await self._seasons.get_page(
                context.channel.scope_id,
                context.user.id,
                is_last_week=query.page is SeasonPage.LAST_WEEK,
                page_index=min(query.page_index, _MAX_PAGE_INDEX),
            )
            screen = render_season(
                translate, self._presenters, own_query, page, self._seasons.week_start
            )
        await _send_board(context, query.requester_id, screen)

    async def _select_game(self, context: InteractionContext, button: LeaderboardGameId) -> None:
        await self._show_first_populated(context, self._list_specs(button.game_name), button)

    async def _select_leaderboard(
        self, context: InteractionContext, select: LeaderboardSelectId
    ) -> None:
        index = parse_number("".join(context.interaction.selected_values))
        query = LeaderboardPageId(
            select.requester_id, select.game_name, index, select.period, select.scope
        )
        await self._show_page(context, query)

    async def _show_first_populated(
        self, context: InteractionContext, specs: list[LeaderboardSpec], query: LeaderboardGameId
    ) -> None:
        spec = await self._leaderboards.choose_populated(
            tuple(specs), _get_scope_id(context, query.scope), query.period
        )
        game_name = spec.ladder.game_name
        index = self._list_specs(game_name).index(spec)
        await self._show_page(
            context,
            LeaderboardPageId(query.requester_id, game_name, index, query.period, query.scope),
        )

    async def _show_page(self, context: InteractionContext, query: LeaderboardPageId) -> None:
        specs = self._list_specs(query.game_name)
        if query.leaderboard_index >= len(specs):
            raise ActionRejectedError("unknown_action")
        spec = specs[query.leaderboard_index]
        # Times on different days' boards do not compare.
        period = Period.TODAY if spec.kind is LeaderboardKind.DAILY else query.period
        page = await self._leaderboards.get_page(
            spec,
            _get_scope_id(context, query.scope),
            period,
            requester_id=context.user.id,
            page_index=min(query.page_index, _MAX_PAGE_INDEX),
        )
        translate, own_query = (
            _get_translator(context, query.requester_id),
            replace(query, requester_id=context.user.id),
        )
        await _send_board(
            context,
            query.requester_id,
            render_leaderboard(translate, self._presenters, own_query, page, period),
        )

    def _list_specs(self, game_name: str | None) -> list[LeaderboardSpec]:
        """Return the leaderboards of one game, or of all if `game_name` is None."""
        specs = [
            spec
            for name, presenter in self._presenters.items()
            if game_name in {None, name}
            for spec in presenter.game.leaderboards
        ]
        if not specs:
            raise ActionRejectedError("unknown_action")
        return specs


def _is_private(context: InteractionContext, requester_id: int) -> bool:
    if requester_id != context.user.id:
        return True
    interaction = context.interaction
    return (
        interaction.is_on_private_message
        if interaction.source_message_id
        else not is_channel_allowed(context)
    )


def _get_translator(context: InteractionContext, requester_id: int) -> Translator:
    return context.translate if _is_private(context, requester_id) else context.translate_shared


async def _send_board(context: InteractionContext, requester_id: int, screen: Screen) -> None:
    if requester_id == context.user.id and context.interaction.source_message_id:
        await context.edit_screen(screen)
    else:
        await context.send_screen(screen, is_private=_is_private(context, requester_id))


def _list_kinds(specs: Iterable[LeaderboardSpec]) -> list[LeaderboardKind]:
    return list(dict.fromkeys(spec.kind for spec in specs))


def _get_scope_id(context: InteractionContext, scope: LeaderboardScope) -> int:
    return GLOBAL_SCOPE_ID if scope is LeaderboardScope.GLOBAL else context.channel.scope_id
