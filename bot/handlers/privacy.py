"""`/privacy`."""

import asyncio
from contextlib import suppress

from isal import igzip

from bot.discord_adapter.commands import Arguments, Command
from bot.discord_adapter.interaction_context import InteractionContext
from bot.discord_adapter.role_client import RoleClient
from bot.discord_adapter.router import Router
from bot.errors import RequestError
from bot.models import User
from bot.services.privacy_service import PrivacyService
from bot.services.season_service import SeasonService
from bot.ui.components import FileAttachment, Screen
from bot.ui.custom_ids import PrivacyAction, PrivacyId
from bot.ui.dialogs import render_confirmation, render_notice
from bot.ui.privacy_screen import render_privacy

_MAX_UNCOMPRESSED_BYTES = 4 * 2**20


class PrivacyHandler:
    """Every control acts on the user who presses it, so none holds a user id."""

    def __init__(self, privacy: PrivacyService, seasons: SeasonService, roles: RoleClient) -> None:
        self._seasons = seasons
        self._roles = roles
        self._privacy = privacy

    def add_routes(self, router: Router) -> None:
        """Add the command and its buttons."""
        router.add_command(Command("privacy", self._run_command))
        router.add_component(PrivacyId, self._handle_button)

    async def _run_command(self, context: InteractionContext, _: Arguments) -> None:
        await self._handle_button(context, PrivacyId(PrivacyAction.SHOW))

    async def _handle_button(self, context: InteractionContext, button: PrivacyId) -> None:
        translate, user_id = context.translate, context.user.id
        match button.action:
            case PrivacyAction.EXPORT:
                screen = Screen([translate("privacy.exported"), await self._export_data(user_id)])
                await context.send_screen(screen, is_private=True)
                return
            case PrivacyAction.ASK_DELETE:
                screen = render_confirmation(
                    translate,
                    translate("privacy.confirm"),
                    translate("privacy.do_delete"),
                    PrivacyId(PrivacyAction.DELETE),
                    PrivacyId(PrivacyAction.SHOW),
                )
            case PrivacyAction.DELETE:
                await self._erase_user(user_id)
                screen = render_notice(translate("privacy.deleted"))
            case PrivacyAction.OPT_IN | PrivacyAction.OPT_OUT:
                is_listed = button.action is PrivacyAction.OPT_IN
                await self._privacy.set_listed(
                    User(user_id, context.interaction.account_name), is_listed=is_listed
                )
                screen = render_privacy(translate, is_listed=is_listed)
            case PrivacyAction.SHOW:
                screen = render_privacy(translate, is_listed=await self._privacy.is_listed(user_id))
        await context.reply_ephemeral(screen)

    async def _erase_user(self, user_id: int) -> None:
        holders = await self._seasons.list_role_holders(user_id=user_id)
        await self._privacy.erase_user(user_id)
        # No row is left by which a later week could take these roles back.
        for holder in holders:
            with suppress(RequestError):
                await self._roles.take_role(holder)

    async def _export_data(self, user_id: int) -> FileAttachment:
        content = await self._privacy.export_data(user_id)
        if len(content) > _MAX_UNCOMPRESSED_BYTES:
            return FileAttachment(
                "puzzlehall.json.gz", await asyncio.to_thread(igzip.compress, content)
            )
        return FileAttachment("puzzlehall.json", content)
