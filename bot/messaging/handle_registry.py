"""Keeps exactly one Discord message for each of a session's message keys."""

from contextlib import suppress
from functools import partial

from cachetools import LRUCache

from bot.discord_adapter.rest_client import RestClient, get_message_target
from bot.discord_adapter.retries import retry_request
from bot.errors import RequestError
from bot.messaging.task_set import TaskSet
from bot.messaging.update_queue import MessageRef, UpdateQueue
from bot.models import PUBLIC_MESSAGE, Clock, MessageHandle
from bot.services.delivery_service import DeliveryService
from bot.services.session import Session


class HandleRegistry:
    """A message passes from a session to the next round or rematch, and never back."""

    def __init__(
        self,
        clock: Clock,
        rest: RestClient,
        delivery: DeliveryService,
        queue: UpdateQueue,
        tasks: TaskSet,
    ) -> None:
        self._clock = clock
        self._rest = rest
        self._delivery = delivery
        self._queue = queue
        self._tasks = tasks
        self._owners: LRUCache[int, MessageRef] = LRUCache(10_000)
        self._deleted_ids: LRUCache[int, None] = LRUCache(10_000)

    def claim_message(self, message_id: int, ref: MessageRef) -> MessageRef:
        """Give `message_id` to `ref`, unless a later session has it. Return its owner."""
        owner = self._owners[message_id] = max(ref, self._owners.get(message_id, ref))
        return owner

    def release_message(self, message_id: int, ref: MessageRef) -> None:
        """Undo a claim by `ref`, whose first frame Discord has rejected."""
        if self._owners.get(message_id) == ref:
            del self._owners[message_id]

    def adopt_handle(
        self, session: Session, message_key: int, handle: MessageHandle, *, is_new: bool
    ) -> bool:
        """Keep one message for `message_key` and delete the other. Return True for `handle`."""
        ref, current = MessageRef(session.id, message_key), session.message_handles.get(message_key)
        if current and current.message_id != handle.message_id:
            # Of two crossing answers, keep the message that is lower in the channel.
            if is_new and current.message_id > handle.message_id:
                self.delete_message(handle)
            if handle.message_id in self._deleted_ids and current.expires_at > self._clock():
                self._queue.add_update(ref)
                return False
            if self.claim_message(current.message_id, ref) == ref:
                self.delete_message(current)
        self._delivery.save_message_handle(session, message_key, handle)
        if session.config.has_public_standings:
            public = session.message_handles.get(PUBLIC_MESSAGE)
            if public is None or (public.expires_at < self._clock() and not session.match.is_over):
                self._queue.add_update(MessageRef(session.id, PUBLIC_MESSAGE))
        return True

    def expire_handle(self, session: Session, message_key: int, handle: MessageHandle) -> None:
        """Record that Discord no longer accepts `handle`, unless a newer one has replaced it."""
        if session.message_handles.get(message_key) is handle:
            self._delivery.save_message_handle(session, message_key, handle._replace(expires_at=0))

    def delete_message(self, handle: MessageHandle) -> None:
        """Delete, in the background, a message that a newer one has replaced."""
        self._deleted_ids[handle.message_id] = None
        if handle.expires_at > self._clock():
            self._tasks.spawn_task(self._request_deletion(handle))

    async def _request_deletion(self, handle: MessageHandle) -> None:
        with suppress(RequestError):
            await retry_request(
                partial(self._rest.delete_message, handle.token, get_message_target(handle))
            )
