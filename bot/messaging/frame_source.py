"""Renders the newest frame of a message, and checks it against the state once it is delivered."""

from collections.abc import Iterable
from functools import partial

from bot.discord_adapter.message_builder import build_message
from bot.discord_adapter.message_tracker import Frame
from bot.discord_adapter.render_queue import RenderQueue
from bot.locales import Translator, get_translator
from bot.messaging.handle_registry import HandleRegistry
from bot.messaging.screen_loader import ScreenLoader
from bot.messaging.staleness import Staleness, compare_snapshots
from bot.messaging.update_queue import MessageRef, UpdateQueue
from bot.models import PUBLIC_MESSAGE
from bot.services.delivery_service import DeliveryService
from bot.services.session import Session, Snapshot
from bot.services.session_cache import SessionCache


class FrameSource:
    """Answers and pushes both send its frames."""

    def __init__(
        self,
        *,
        cache: SessionCache,
        delivery: DeliveryService,
        screens: ScreenLoader,
        render_queue: RenderQueue,
        queue: UpdateQueue,
        handles: HandleRegistry,
    ) -> None:
        self._cache = cache
        self._delivery = delivery
        self._screens = screens
        self._render_queue = render_queue
        self._queue = queue
        self._handles = handles

    async def render_frame(
        self, ref: MessageRef, translate: Translator, scope_id: int | None
    ) -> Frame:
        """Return what the message should show now."""
        session = await self._cache.get_session(ref.session_id)
        if ref.message_key == PUBLIC_MESSAGE:
            # A shared message keeps the language that it began in.
            translate = get_translator(session.channel.language)
        screen = await self._screens.load_screen(session, ref.message_key, translate, scope_id)
        on_delivered = partial(self._confirm_delivery, ref, session.snapshot)
        render_slow = partial(self._render_queue.render_for_scope, session.channel.scope_id)
        return Frame(await build_message(screen, render_slow), on_delivered)

    def queue_outdated_messages(
        self, session: Session, shown: Snapshot, message_keys: Iterable[int]
    ) -> None:
        """Queue those of `message_keys` that are outdated if they show `shown`."""
        for message_key, staleness in compare_snapshots(shown, session.snapshot, message_keys):
            ref = MessageRef(session.id, message_key)
            if staleness is Staleness.PROGRESS:
                self._queue.add_update(ref, shown)
                continue
            if handle := session.message_handles.get(message_key):
                self._handles.claim_message(handle.message_id, ref)
            self._queue.add_update(ref)

    async def _confirm_delivery(self, ref: MessageRef, shown: Snapshot) -> None:
        session = await self._cache.get_session(ref.session_id)
        self._queue.remove_update(ref)
        self.queue_outdated_messages(session, shown, [ref.message_key])
        self._delivery.record_delivery(session, ref.message_key, shown.match)
