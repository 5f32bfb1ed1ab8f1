import gc
import time
import weakref

import pytest

from bot.garbage_collection import IdleCollector, tune_collector


class Node:
    pass


@pytest.fixture
def tuned_collector():
    thresholds = gc.get_threshold()
    tune_collector()
    yield IdleCollector()
    gc.unfreeze()
    gc.set_threshold(*thresholds)


@pytest.mark.parametrize(("idle_seconds", "is_collected"), [(29, False), (31, True)])
async def test_old_cycle_is_collected_once_play_has_paused(
    tuned_collector, monkeypatch, idle_seconds, is_collected
):
    node = Node()
    node.cycle, reference = node, weakref.ref(node)
    gc.collect(1)
    del node
    tuned_collector.record_activity()
    later = time.monotonic() + idle_seconds
    with monkeypatch.context() as patches:
        patches.setattr(time, "monotonic", lambda: later)
        await tuned_collector.collect_if_idle()
    assert (reference() is None) == is_collected
