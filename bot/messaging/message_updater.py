"""Delivers the newest frame of each game message, as the answer to a press or as a push."""

import asyncio
from collections.abc import Callable
from functools import partial

from bot.discord_adapter.interaction_context import InteractionContext, Transport
from bot.errors import TransientRequestError
from bot.messaging.frame_source import FrameSource
from bot.messaging.handle_registry import HandleRegistry
from bot.messaging.player_caller import CALL_MESSAGE, PlayerCaller, is_call_due
from bot.messaging.pusher import Pusher
from bot.messaging.screen_loader import ScreenLoader
from bot.messaging.task_set import TaskSet
from bot.messaging.update_queue import MessageRef, UpdateQueue
from bot.models import PUBLIC_MESSAGE
from bot.services.change_feed import ChangeFeed
from bot.services.delivery_service import DeliveryService
from bot.services.session import Session
from bot.services.session_cache import SessionCache


class MessageUpdater:
    """The only writer of game messages, and this package's interface to handlers and jobs."""

    def __init__(
        self,
        *,
        transport: Transport,
        cache: SessionCache,
        feed: ChangeFeed,
        delivery: DeliveryService,
        screens: ScreenLoader,
        request_wakeup: Callable[[int], None],
    ) -> None:
        self._rest = transport.rest
        self._cache = cache
        self._feed = feed
        self._delivery = delivery
        self._tasks = tasks = TaskSet()
        self.queue = queue = UpdateQueue(
            transport.clock, transport.rest, lambda ref: pusher.start_push(ref), request_wakeup
        )
        self._handles = handles = HandleRegistry(
            transport.clock, transport.rest, delivery, queue, tasks
        )
        self._frames = frames = FrameSource(
            cache=cache,
            delivery=delivery,
            screens=screens,
            render_queue=transport.render_queue,
            queue=queue,
            handles=handles,
        )
        pusher = Pusher(
            transport=transport,
            cache=cache,
            queue=queue,
            handles=handles,
            frames=frames,
            caller=PlayerCaller(transport, screens, delivery),
            tasks=tasks,
        )

    async def answer_interaction(
        self, context: InteractionContext, session_id: int, message_key: int, *, in_place: bool
    ) -> None:
        """Answer with one of a session's messages, in place of the source message or as new."""
        ref = MessageRef(session_id, message_key)
        source_id = context.interaction.source_message_id if in_place else None
        if source_id:
            ref = self._handles.claim_message(source_id, ref)
        with self.queue.hold_for_answer(ref):
            self.publish_changes()
            try:
                await self._send_answer(context, ref, in_place=source_id is not None)
            except TransientRequestError:
                raise
            except Exception:
                if source_id:
                    self._handles.release_message(source_id, ref)
                await self._delivery.discard_if_unseen(session_id)
                raise

    def publish_changes(self) -> None:
        """Queue every message that the commits since the last call have outdated."""
        for session, previous in self._feed.take_changes():
            if session.message_handles:
                self._frames.queue_outdated_messages(session, previous, _get_message_keys(session))
            self._queue_call_if_due(session)
        if (unsettled_ids := self._feed.take_recovery()) is not None:
            self.queue.expedite_updates(self._rest.rate_limited_until)
            self._tasks.spawn_task(self._queue_all_messages(unsettled_ids))

    def delete_messages(self, session: Session) -> None:
        """Delete, in the background, the messages of a session that another has replaced."""
        for handle in session.message_handles.values():
            self._handles.delete_message(handle)

    async def drain_updates(self, timeout_seconds: float) -> None:
        """Attempt every pending update, and wait for the results."""
        self.publish_changes()
        self.queue.expedite_updates(0)
        await self._tasks.drain_tasks(timeout_seconds)

    async def _send_answer(
        self, context: InteractionContext, ref: MessageRef, *, in_place: bool
    ) -> None:
        render = partial(
            self._frames.render_frame, ref, context.translate, context.channel.scope_id
        )
        if in_place and (handle := await context.edit_source_message(render)):
            session = await self._cache.get_session(ref.session_id)
            self._handles.adopt_handle(session, ref.message_key, handle, is_new=False)
            return
        frame = await render()
        handle = await context.send_payload(
            frame.payload, is_private=ref.message_key != PUBLIC_MESSAGE
        )
        session = await self._cache.get_session(ref.session_id)
        if (
            self._handles.adopt_handle(session, ref.message_key, handle, is_new=True)
            and frame.on_delivered
        ):
            await frame.on_delivered()

    async def _queue_all_messages(self, session_ids: list[int]) -> None:
        for session in await asyncio.gather(
            *map(self._cache.get_session, session_ids), return_exceptions=True
        ):
            if isinstance(session, Session):
                for message_key in _get_message_keys(session):
                    self.queue.add_update(MessageRef(session.id, message_key))
                self._queue_call_if_due(session)

    def _queue_call_if_due(self, session: Session) -> None:
        if is_call_due(session):
            self.queue.add_update(MessageRef(session.id, CALL_MESSAGE))


def _get_message_keys(session: Session) -> set[int]:
    """Return the keys that have a message. A race has a public one even before it is posted."""
    return {
        *session.message_handles,
        *([PUBLIC_MESSAGE] if session.config.has_public_standings else []),
    }
