"""`/settings`."""

import unicodedata

from bot.discord_adapter.commands import Arguments, Command
from bot.discord_adapter.interaction_context import InteractionContext
from bot.discord_adapter.role_client import RoleClient
from bot.discord_adapter.router import Router
from bot.discord_adapter.server_cache import ServerCache
from bot.locales import LANGUAGES
from bot.models import ServerUpdate, User
from bot.services.leaderboard_service import LeaderboardService
from bot.services.settings_service import SettingsService
from bot.ui import settings_screen
from bot.ui.components import Screen
from bot.ui.custom_id_parser import parse_number
from bot.ui.custom_ids import SettingsAction, SettingsId
from bot.ui.dialogs import render_confirmation
from bot.ui.formatting import escape_name
from bot.ui.presenter import Presenters
from engine.errors import ActionRejectedError
from engine.time_units import DAY_MS


class ServerSettingsHandler:
    """Checks the permission at every press: a server can open the command to others."""

    def __init__(
        self,
        presenters: Presenters,
        settings: SettingsService,
        leaderboards: LeaderboardService,
        servers: ServerCache,
        roles: RoleClient,
    ) -> None:
        self._presenters = presenters
        self._settings = settings
        self._leaderboards = leaderboards
        self._servers = servers
        self._roles = roles

    def add_routes(self, router: Router) -> None:
        """Add the command and its controls."""
        router.add_command(Command("settings", self._run_command, is_for_managers=True))
        router.add_component(SettingsId, self._handle_control)

    async def _run_command(self, context: InteractionContext, _: Arguments) -> None:
        await self._handle_control(context, SettingsId(SettingsAction.SHOW))

    async def _handle_control(self, context: InteractionContext, control: SettingsId) -> None:
        translate, interaction, server_id = (
            context.translate,
            context.interaction,
            context.interaction.server_id,
        )
        if server_id is None or not interaction.is_manager:
            raise ActionRejectedError("managers_only")
        ladder_names, cancel_id = (
            settings_screen.get_ladder_names(translate, self._presenters),
            SettingsId(SettingsAction.SHOW),
        )
        match control.action, interaction.selected_values:
            case SettingsAction.ASK_NAME, _:
                await context.send_modal(settings_screen.build_name_modal(translate))
                return
            case SettingsAction.FIND_PLAYER, _:
                players = _search_players(
                    await self._leaderboards.list_players(server_id), interaction.typed_text
                )
                screen = settings_screen.render_player_matches(translate, players)
            case SettingsAction.ASK_REMOVE, [user_id]:
                name = dict(await self._leaderboards.list_players(server_id)).get(
                    parse_number(user_id)
                )
                if name is None:
                    raise ActionRejectedError("not_on_boards")
                question = translate("settings.confirm_remove", name=escape_name(name))
                confirm_id = SettingsId(SettingsAction.REMOVE_PLAYER, user_id)
                screen = render_confirmation(
                    translate, question, translate("settings.do_remove"), confirm_id, cancel_id
                )
            case SettingsAction.ASK_RESET, [ladder_key] if ladder_key in ladder_names:
                question = translate("settings.confirm_reset", board=ladder_names[ladder_key])
                confirm_id = SettingsId(SettingsAction.RESET_LADDER, ladder_key)
                screen = render_confirmation(
                    translate, question, translate("settings.do_reset"), confirm_id, cancel_id
                )
            case SettingsAction.SHOW, _:
                screen = await self._load_screen(context, server_id, was_saved=False)
            case SettingsAction.REMOVE_PLAYER, _:
                await self._leaderboards.remove_player(server_id, parse_number(control.target))
                screen = await self._load_screen(context, server_id, was_saved=True)
            case SettingsAction.RESET_LADDER, _ if control.target in ladder_names:
                await self._leaderboards.reset_ladder(server_id, control.target)
                screen = await self._load_screen(context, server_id, was_saved=True)
            case _:
                await self._settings.update_server(
                    server_id, self._parse_update(context, server_id, control.action)
                )
                screen = await self._load_screen(context, server_id, was_saved=True)
        await context.reply_ephemeral(screen)

    def _parse_update(
        self, context: InteractionContext, server_id: int, action: SettingsAction
    ) -> ServerUpdate:
        match action, context.interaction.selected_values:
            case SettingsAction.SET_CHANNELS, channel_ids:
                return ServerUpdate(allowed_channel_ids=list(map(parse_number, channel_ids)))
            case SettingsAction.SET_LANGUAGE, [language]:
                return ServerUpdate(language=language if language in LANGUAGES else None)
            case SettingsAction.SET_RECAP_CHANNEL, []:
                return ServerUpdate(recap_channel_id=None)
            case SettingsAction.SET_RECAP_CHANNEL, [channel_id]:
                if not self._servers.can_post(server_id, parse_number(channel_id)):
                    raise ActionRejectedError("recap_permission", channel=f"<#{channel_id}>")
                # The first recap is tomorrow's.
                today = context.interaction.created_at // DAY_MS
                return ServerUpdate(recap_channel_id=int(channel_id), last_recap_day=today)
            case SettingsAction.SET_RECAP_HOUR, [hour]:
                return ServerUpdate(recap_hour_utc=parse_number(hour) % 24)
            case SettingsAction.SET_SOLO_VISIBILITY, [choice]:
                return ServerUpdate(are_solo_games_private=choice == settings_screen.PRIVATE_CHOICE)
            case SettingsAction.SET_CHAMPION_ROLE, [settings_screen.NO_ROLE_CHOICE]:
                return ServerUpdate(champion_role_id=None, role_problem=None)
            case SettingsAction.SET_CHAMPION_ROLE, [role_id]:
                self._check_role(context, server_id, parse_number(role_id))
                return ServerUpdate(champion_role_id=int(role_id), role_problem=None)
        raise ActionRejectedError("unknown_action")

    def _check_role(self, context: InteractionContext, server_id: int, role_id: int) -> None:
        if role_id not in self._roles.list_assignable_roles(context.interaction):
            raise ActionRejectedError("role_unsafe")
        if self._roles.find_problem(server_id, role_id):
            raise ActionRejectedError(
                "role_permission", url=self._roles.build_invite_url(server_id)
            )

    async def _load_screen(
        self, context: InteractionContext, server_id: int, *, was_saved: bool
    ) -> Screen:
        stored = await self._settings.get_server_settings(server_id)
        recap_ids = [stored.recap_channel_id] if stored.recap_channel_id else []
        effective = stored._replace(
            allowed_channel_ids=tuple(
                self._servers.filter_existing_channels(server_id, stored.allowed_channel_ids)
            ),
            recap_channel_id=next(
                iter(self._servers.filter_existing_channels(server_id, recap_ids)), None
            ),
        )
        role_id = stored.champion_role_id
        role_problem = self._roles.find_problem(server_id, role_id) if role_id else None
        return settings_screen.render_settings(
            context.translate,
            effective._replace(role_problem=role_problem or stored.role_problem),
            settings_screen.get_ladder_names(context.translate, self._presenters),
            self._roles.list_assignable_roles(context.interaction),
            was_saved=was_saved,
            has_deleted_channel=effective != stored,
        )


def _search_players(players: list[User], typed_text: str) -> list[User]:
    """Return those whose id is `typed_text`, or whose name contains it in any case and width."""

    def fold_text(text: str) -> str:
        return unicodedata.normalize("NFKC", text).casefold()

    query = fold_text(typed_text).strip().strip("<@!>")
    matches = [user for user in players if query == str(user.id) or query in fold_text(user.name)]
    return sorted(matches, key=lambda user: len(user.name))
