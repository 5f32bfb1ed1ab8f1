"""The turn of the week: stores each server's champions, and moves its champion role."""

import logging

from bot.discord_adapter.role_client import UNKNOWN_MEMBER, RoleClient
from bot.errors import RequestRejectedError, TransientRequestError
from bot.models import RoleHolder, RoleProblem, ServerUpdate
from bot.services.season_service import SeasonService
from bot.services.settings_service import SettingsService

logger = logging.getLogger(__name__)


class WeeklyCrowningJob:
    """Every step can be repeated, so one that is interrupted simply runs again."""

    def __init__(
        self, seasons: SeasonService, settings: SettingsService, roles: RoleClient
    ) -> None:
        self._seasons = seasons
        self._settings = settings
        self._roles = roles

    async def finish_due_weeks(self) -> None:
        """Finish last week in every server whose recap hour has come."""
        for server_id in await self._seasons.list_unfinished_server_ids():
            try:
                await self._finish_week(server_id)
            except TransientRequestError as error:
                logger.warning(
                    "The champion role in server %s will be moved later: %s", server_id, error
                )

    async def _finish_week(self, server_id: int) -> None:
        """Crown last week's champions and give them the role, unless that must wait."""
        week_start = self._seasons.week_start
        role_id = (await self._settings.get_server_settings(server_id)).champion_role_id
        if role_id and not await self._roles.confirm_cached(server_id):
            return
        if not await self._seasons.is_last_week_settled(server_id):
            return
        champions = await self._seasons.crown_last_week(server_id)
        values = ServerUpdate(role_moved_week=week_start)
        # After a week that nobody played, the last champion keeps the role.
        if champions:
            values["role_problem"] = await self._move_role(
                server_id, role_id, [champion.user_id for champion in champions]
            )
        await self._settings.update_server(server_id, values)

    async def _move_role(
        self, server_id: int, role_id: int | None, user_ids: list[int]
    ) -> RoleProblem | None:
        if problem := self._roles.find_problem(server_id, role_id) if role_id else None:
            return problem
        new_holders = [RoleHolder(server_id, user_id, role_id) for user_id in user_ids if role_id]
        old_holders = await self._seasons.list_role_holders(scope_id=server_id)
        for holder in (
            *(holder for holder in old_holders if holder not in new_holders),
            *new_holders,
        ):
            try:
                await self._update_holder(holder, is_champion=holder in new_holders)
            except RequestRejectedError as error:
                logger.warning(
                    "Could not move the champion role in server %s: %s", server_id, error
                )
                problem = (
                    RoleProblem.MEMBER_LEFT
                    if error.code == UNKNOWN_MEMBER
                    else RoleProblem.REJECTED
                )
        return problem

    async def _update_holder(self, holder: RoleHolder, *, is_champion: bool) -> None:
        # In this order, so that a crash never leaves a role that no row records.
        if is_champion:
            await self._seasons.add_role_holder(holder)
            await self._roles.give_role(holder)
        else:
            await self._roles.take_role(holder)
            await self._seasons.remove_role_holder(holder)
