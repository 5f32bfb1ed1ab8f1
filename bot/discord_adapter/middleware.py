"""What surrounds every handler: load shedding, rate limits and the reply to any failure."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable

from cachetools import FIFOCache

from bot.discord_adapter.interaction import Interaction
from bot.discord_adapter.interaction_context import InteractionContext, Transport
from bot.discord_adapter.message_builder import MessagePayload
from bot.errors import DatabaseError, RequestError, RequestRejectedError
from bot.metrics import InteractionOutcome, Metrics
from bot.models import ServerUpdate
from bot.services.downtime_tracker import DowntimeTracker
from bot.services.name_sync import NameSync
from bot.services.settings_service import SettingsService
from bot.token_bucket import TokenBuckets
from bot.ui.dialogs import render_rejection
from bot.ui.formatting import format_list
from engine.errors import ActionRejectedError

_BUSY_AGE_MS = 2000
_DROP_AGE_MS = 2800
_MAX_ACTIVE_COUNT = 500
_MAX_REJECTING_COUNT = 50
_BURST_SECONDS = 4
_AUTOMOD_BLOCK = 200000
_PERMISSION_ERROR_CODES = {50001, 50013}
_INVALID_TOKEN_CODES = {10015, 10062, 40060, 50027}

logger = logging.getLogger(__name__)


class InteractionMiddleware:
    """The only way in for a command, a press or a modal."""

    def __init__(
        self,
        *,
        handle: Callable[[InteractionContext], Awaitable[None]],
        transport: Transport,
        settings: SettingsService,
        downtime: DowntimeTracker,
        name_sync: NameSync,
        metrics: Metrics,
        actions_per_second: float,
    ) -> None:
        self._handle = handle
        self._transport = transport
        self._settings = settings
        self._downtime = downtime
        self._name_sync = name_sync
        self._metrics = metrics
        self._rate_limiter = TokenBuckets(
            actions_per_second, actions_per_second * _BURST_SECONDS, transport.clock
        )
        self._seen_ids: FIFOCache[int, None] = FIFOCache(10_000)
        self._tasks: set[asyncio.Task[object] | None] = set()
        self._active_count = 0
        self._rejecting_count = 0
        self._is_closing = False

    async def handle_interaction(self, interaction: Interaction) -> None:
        """Answer `interaction` once, or drop it if no answer could arrive in time."""
        if interaction.id in self._seen_ids:
            return
        self._seen_ids[interaction.id] = None
        clock, started_at = self._transport.clock, time.perf_counter()
        clock.apply_lower_bound(interaction.created_at)
        is_online = await self._downtime.confirm_online(interaction.shard_key)
        age_ms = clock() - interaction.created_at
        is_busy = (
            self._is_closing or age_ms > _BUSY_AGE_MS or self._active_count >= _MAX_ACTIVE_COUNT
        )
        if (
            not is_online
            or age_ms > _DROP_AGE_MS
            or (is_busy and self._rejecting_count >= _MAX_REJECTING_COUNT)
        ):
            self._metrics.record_interaction(InteractionOutcome.DROPPED)
            return
        task = asyncio.current_task()
        self._tasks.add(task)
        self._active_count += 1
        self._rejecting_count += is_busy
        context = InteractionContext(interaction, self._transport, self._on_response_started)
        try:
            if is_busy:
                await _send_rejection(context, ActionRejectedError("busy"))
                outcome = InteractionOutcome.BUSY
            else:
                outcome = await self._run_handler(context)
        finally:
            context.close()
            self._rejecting_count -= is_busy
            self._tasks.discard(task)
        self._metrics.record_interaction(outcome, time.perf_counter() - started_at)

    async def drain_interactions(self, timeout_seconds: float) -> None:
        """Reject new interactions, and wait for those in progress."""
        self._is_closing = True
        if tasks := [task for task in self._tasks if task]:
            await asyncio.wait(tasks, timeout=timeout_seconds)

    async def _run_handler(self, context: InteractionContext) -> InteractionOutcome:
        try:
            if not self._rate_limiter.try_consume_token(context.user.id):
                raise ActionRejectedError("too_fast")
            await self._downtime.compensate_downtime()
            await self._load_settings(context)
            self._name_sync.update_names(
                context.user, context.channel.scope_id, context.interaction.account_name
            )
            await self._handle(context)
        except ActionRejectedError as error:
            await _send_rejection(context, error)
            return InteractionOutcome.REFUSED
        except RequestError as error:
            await _report_undelivered(context, error)
            return InteractionOutcome.UNDELIVERED
        except Exception as error:
            error_id, is_unsaved = secrets.token_hex(4), isinstance(error, DatabaseError)
            logger.error("Error %s: %r", error_id, error, exc_info=not is_unsaved)
            await _send_rejection(
                context, ActionRejectedError("not_saved" if is_unsaved else "error", id=error_id)
            )
            return InteractionOutcome.ERROR
        return InteractionOutcome.ANSWERED

    async def _load_settings(self, context: InteractionContext) -> None:
        interaction = context.interaction
        if interaction.server_id is None:
            return
        context.settings = await self._settings.get_server_settings(interaction.server_id)
        removed_at = context.settings.removed_at
        if (
            removed_at
            and removed_at < interaction.created_at
            and interaction.is_installed_in_server
        ):
            # Its commands are still installed, though it may have no bot member.
            await self._settings.update_server(interaction.server_id, ServerUpdate(removed_at=None))

    def _on_response_started(self) -> None:
        """Stop counting an interaction as load, so that a slow Discord makes the bot no busier."""
        self._active_count -= 1


async def _send_rejection(context: InteractionContext, rejection: ActionRejectedError) -> None:
    try:
        await context.send_screen(render_rejection(context.translate, rejection), is_private=True)
    except RequestError as error:
        await _report_undelivered(context, error)


async def _report_undelivered(context: InteractionContext, error: RequestError) -> None:
    """Log a failed answer. If its token still works, explain in plain text, without components."""
    error_id, translate = secrets.token_hex(4), context.translate
    logger.warning("Error %s: Discord did not accept an answer: %s", error_id, error)
    if not isinstance(error, RequestRejectedError) or error.code in _INVALID_TOKEN_CODES:
        return
    missing_permissions = context.interaction.list_missing_permissions()
    if error.code == _AUTOMOD_BLOCK:
        text = translate("refusal.blocked")
    elif error.code in _PERMISSION_ERROR_CODES and missing_permissions:
        names = format_list(
            translate, (f"**{translate(f'permission.{name}')}**" for name in missing_permissions)
        )
        text = translate("refusal.no_permission", permissions=names)
    else:
        text = translate("refusal.rejected", id=error_id)
    try:
        await context.send_payload(MessagePayload([], plain_text=text), is_private=True)
    except RequestError as second_error:
        logger.warning(
            "Error %s: Discord did not accept the explanation: %s", error_id, second_error
        )
