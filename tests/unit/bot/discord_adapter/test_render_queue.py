import asyncio
import threading
import time

import pytest

from bot.discord_adapter import render_queue
from bot.discord_adapter.render_queue import RenderQueue
from bot.ui.components import ImageAttachment
from engine.errors import ActionRejectedError
from engine.time_units import MINUTE_MS


@pytest.fixture
def is_released():
    event = threading.Event()
    yield event
    event.set()


def create_image(render, *, is_animated=False):
    return ImageAttachment(render, "", is_slow=True, is_animated=is_animated)


async def test_still_is_rendered_while_an_animation_is_in_progress(is_released):
    queue = RenderQueue(int)
    replay = asyncio.create_task(
        queue.render_for_user(1, 1, create_image(is_released.wait, is_animated=True))
    )
    await asyncio.sleep(0)
    assert await asyncio.wait_for(queue.render_for_user(2, 2, create_image(bytes)), 5) == b""
    assert not replay.done()


async def test_servers_take_turns():
    queue, order = RenderQueue(int), []
    await asyncio.gather(
        *(
            queue.render_for_user(
                scope_id, user_id, create_image(lambda s=scope_id: order.append(s))
            )
            for user_id, scope_id in enumerate([1, 1, 1, 1, 2])
        )
    )
    assert order == [1, 2, 1, 1, 1]


async def test_second_request_of_a_user_is_refused_until_the_first_is_done(is_released):
    queue, image = RenderQueue(int), create_image(is_released.wait)
    first = asyncio.create_task(queue.render_for_user(1, 1, image))
    await asyncio.sleep(0)
    with pytest.raises(ActionRejectedError, match="still_rendering"):
        await queue.render_for_user(2, 1, image)
    is_released.set()
    await first
    assert await queue.render_for_user(2, 1, image)


async def test_user_who_used_up_their_render_time_is_refused_for_a_while(monkeypatch):
    def use_cpu():
        ends_at = time.thread_time() + 0.03
        while time.thread_time() < ends_at:
            pass

    monkeypatch.setattr(render_queue, "_RENDER_BURST_MS", 20)
    now_ms = 0
    queue = RenderQueue(lambda: now_ms)
    await queue.render_for_user(1, 1, create_image(use_cpu))
    with pytest.raises(ActionRejectedError, match="too_many_pictures"):
        await queue.render_for_user(1, 1, create_image(bytes))
    assert await queue.render_for_user(1, 2, create_image(bytes)) == b""
    now_ms = MINUTE_MS
    assert await queue.render_for_user(1, 1, create_image(bytes)) == b""
