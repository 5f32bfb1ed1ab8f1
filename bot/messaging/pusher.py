"""Edits a message that no press is about to answer, with a stored interaction token."""

import asyncio
import logging
from functools import partial

from cachetools import LRUCache

from bot.discord_adapter.interaction_context import Transport
from bot.discord_adapter.rest_client import get_message_target
from bot.discord_adapter.retries import get_retry_delay
from bot.errors import (
    CorruptSessionError,
    DatabaseError,
    RequestRejectedError,
    TransientRequestError,
)
from bot.locales import get_translator
from bot.messaging.frame_source import FrameSource
from bot.messaging.handle_registry import HandleRegistry
from bot.messaging.player_caller import CALL_MESSAGE, PlayerCaller
from bot.messaging.staleness import has_progress_changed
from bot.messaging.task_set import TaskSet
from bot.messaging.update_queue import MessageRef, UpdateQueue
from bot.models import PUBLIC_MESSAGE, MessageHandle
from bot.services.loop_throttle import EventLoopThrottle
from bot.services.session import Session
from bot.services.session_cache import SessionCache
from engine.errors import ActionRejectedError
from engine.match.state import MatchPhase
from engine.time_units import MINUTE_MS

_PRIVATE_HEAD_START_SECONDS = 1
_BUSY_RETRY_MS = 200
_MAX_REJECTED_POSTS = 3
_HANDOVER_MS = MINUTE_MS
"""A public message is replaced this long before its token expires, while it can be deleted."""

logger = logging.getLogger(__name__)


class Pusher:
    """Makes one attempt at a time for each message. A failed one stays in the queue."""

    def __init__(
        self,
        *,
        transport: Transport,
        cache: SessionCache,
        queue: UpdateQueue,
        handles: HandleRegistry,
        frames: FrameSource,
        caller: PlayerCaller,
        tasks: TaskSet,
    ) -> None:
        self._transport = transport
        self._clock = transport.clock
        self._cache = cache
        self._queue = queue
        self._handles = handles
        self._frames = frames
        self._caller = caller
        self._tasks = tasks
        self._push_tasks: dict[MessageRef, asyncio.Task[None]] = {}
        self._throttle = EventLoopThrottle()
        self._rejected_post_counts: LRUCache[int, int] = LRUCache(10_000)

    def start_push(self, ref: MessageRef) -> None:
        """Push `ref` in the background, unless that is already happening."""
        if ref not in self._push_tasks:
            self._push_tasks[ref] = self._tasks.spawn_task(self._run_push(ref))

    async def _run_push(self, ref: MessageRef) -> None:
        try:
            await self._throttle.wait_for_slot()
            session = await self._cache.get_session(ref.session_id)
            if ref.message_key == PUBLIC_MESSAGE:
                await self._wait_for_private_pushes(session)
            if ref.message_key == CALL_MESSAGE:
                await self._caller.call_players(session)
                self._queue.remove_update(ref)
            else:
                await self._push_frame(await self._cache.get_session(ref.session_id), ref)
        except (TransientRequestError, DatabaseError) as error:
            logger.warning("Could not update a message, and will try again: %s", error)
            if update := self._queue.get_pushable_update(ref):
                update.failure_count += 1
                update.due_at = self._clock() + get_retry_delay(update.failure_count, error)
        except (ActionRejectedError, CorruptSessionError):
            self._queue.remove_update(ref)
        except Exception:
            logger.exception("Could not update a message")
            self._queue.remove_update(ref)
        del self._push_tasks[ref]
        self._queue.start_push_if_due(ref)

    async def _wait_for_private_pushes(self, session: Session) -> None:
        """Let the racers' boards go out before the standings, but not delay those for long."""
        refs = (
            MessageRef(session.id, key) for key in session.message_handles if key != PUBLIC_MESSAGE
        )
        if tasks := [self._push_tasks[ref] for ref in refs if ref in self._push_tasks]:
            await asyncio.wait(tasks, timeout=_PRIVATE_HEAD_START_SECONDS)

    async def _push_frame(self, session: Session, ref: MessageRef) -> None:
        update, handle = (
            self._queue.get_pushable_update(ref),
            session.message_handles.get(ref.message_key),
        )
        if update is None:
            return
        if update.baseline and not has_progress_changed(update.baseline, session.snapshot):
            self._queue.remove_update(ref)
            return
        update.baseline = None
        lifetime_ms = handle.expires_at - self._clock() if handle else 0
        # A tournament may push nothing for a whole round.
        handover_ms = _HANDOVER_MS + session.config.round_limit_ms
        is_expiring = lifetime_ms < handover_ms and ref.message_key == PUBLIC_MESSAGE
        if is_expiring and await self._repost_public_message(session, handover_ms):
            return
        if handle and self._transport.tracker.is_writing(handle.message_id):
            update.due_at = self._clock() + _BUSY_RETRY_MS
        elif (
            handle
            and lifetime_ms > 0
            and self._handles.claim_message(handle.message_id, ref) == ref
        ):
            await self._edit_message(session, ref, handle)
        else:
            self._queue.remove_update(ref)

    async def _edit_message(self, session: Session, ref: MessageRef, handle: MessageHandle) -> None:
        try:
            await self._transport.tracker.edit_message(
                handle.message_id,
                partial(
                    self._frames.render_frame, ref, get_translator(handle.language), handle.scope_id
                ),
                partial(
                    self._transport.rest.edit_message, handle.token, get_message_target(handle)
                ),
                retry=lambda attempt: attempt(),
            )
        except RequestRejectedError as error:
            logger.warning("Discord rejected an update: %s", error)
            self._handles.expire_handle(session, ref.message_key, handle)

    async def _repost_public_message(self, session: Session, handover_ms: int) -> bool:
        """Continue a public message in a new one, through the newest token of any player."""
        newest = max(
            session.message_handles.values(), key=lambda handle: handle.expires_at, default=None
        )
        rejection_count = self._rejected_post_counts.get(session.id, 0)
        if (
            session.config.is_solo
            # Such a lobby may be pinned for days. Each press on it renews its token.
            or (session.config.is_tournament and session.match.phase is MatchPhase.LOBBY)
            or newest is None
            or newest.expires_at < self._clock() + handover_ms + _HANDOVER_MS
            or rejection_count >= _MAX_REJECTED_POSTS
        ):
            return False
        ref = MessageRef(session.id, PUBLIC_MESSAGE)
        frame = await self._frames.render_frame(ref, get_translator(newest.language), None)
        try:
            message_id = await self._transport.rest.create_followup(
                newest.token, frame.payload, is_private=False
            )
        except RequestRejectedError as error:
            logger.warning("Discord rejected a new public message: %s", error)
            self._rejected_post_counts[session.id] = rejection_count + 1
            return False
        handle = newest._replace(message_id=message_id, is_original_response=False)
        session = await self._cache.get_session(session.id)
        if (
            self._handles.adopt_handle(session, PUBLIC_MESSAGE, handle, is_new=True)
            and frame.on_delivered
        ):
            await frame.on_delivered()
        return True
