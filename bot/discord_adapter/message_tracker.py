"""Orders the edits of each message, so that the last one to land has the newest content."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.discord_adapter.message_builder import MessagePayload

_MAX_WAIT_SECONDS = 0.8
"""How long an edit waits for earlier ones. A press must be answered within 3 seconds."""


class Frame(NamedTuple):
    """The content of a message at one moment."""

    payload: MessagePayload
    on_delivered: Callable[[], Awaitable[None]] | None = None
    """Called once the message is known to show `payload`."""


FrameRenderer = Callable[[], Awaitable[Frame]]
PayloadSender = Callable[[MessagePayload], Awaitable[object]]
Retrier = Callable[[Callable[[], Awaitable[bool]]], Awaitable[bool]]


@dataclass(slots=True)
class _MessageState:
    render: FrameRenderer
    """The renderer of the newest edit. Every writer uses it, so no retry sends older content."""
    writer_count: int = 0
    in_flight_count: int = 0
    sent_payloads: list[MessagePayload] = field(default_factory=list)
    """Everything sent since `in_flight_count` was last 0."""
    idle: asyncio.Event | None = None


class MessageTracker:
    """Lets one frame at a time be in flight for each message.

    Edits that waited for the same frame go out together, with the same content. If an edit cannot
    wait, Discord may apply the two in either order, so the writer that ends last sends again.
    """

    def __init__(self) -> None:
        self._states: dict[int, _MessageState] = {}

    def is_writing(self, message_id: int) -> bool:
        """Return whether an edit of `message_id` has begun and not ended."""
        return message_id in self._states

    async def edit_message(
        self, message_id: int, render: FrameRenderer, send: PayloadSender, retry: Retrier
    ) -> None:
        """Make `send` deliver the newest frame. `retry` runs each attempt, and may repeat it."""
        state = self._states.setdefault(message_id, _MessageState(render))
        state.render = render
        state.writer_count += 1
        try:
            while await retry(lambda: _send_newest_frame(state, send)):
                pass
        finally:
            state.writer_count -= 1
            if not state.writer_count:
                del self._states[message_id]


async def _send_newest_frame(state: _MessageState, send: PayloadSender) -> bool:
    """Make one attempt. Return True if overlapping edits have left the content unknown."""
    if state.in_flight_count:
        state.idle = state.idle or asyncio.Event()
        with suppress(TimeoutError):
            await asyncio.wait_for(state.idle.wait(), _MAX_WAIT_SECONDS)
    state.in_flight_count += 1
    sent_payloads = state.sent_payloads
    try:
        frame = await state.render()
        sent_payloads.append(frame.payload)
        await send(frame.payload)
    finally:
        state.in_flight_count -= 1
        if not state.in_flight_count:
            if state.idle:
                state.idle.set()
            state.sent_payloads, state.idle = [], None
    if state.in_flight_count:
        return False
    if sent_payloads.count(frame.payload) < len(sent_payloads):
        return True
    if frame.on_delivered:
        await frame.on_delivered()
    return False
