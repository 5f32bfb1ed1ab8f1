import asyncio

from bot.messaging.task_set import TaskSet


async def test_drain_waits_for_a_task_that_another_spawns():
    tasks, results = TaskSet(), []

    async def record_result():
        await asyncio.sleep(0.01)
        results.append("done")

    async def spawn_successor():
        tasks.spawn_task(record_result())

    tasks.spawn_task(spawn_successor())
    await tasks.drain_tasks(5)
    assert results == ["done"]


async def test_drain_cancels_tasks_that_outlast_it_or_come_later():
    tasks = TaskSet()
    slow_task = tasks.spawn_task(asyncio.sleep(60))
    await tasks.drain_tasks(0)
    late_task = tasks.spawn_task(asyncio.sleep(0))
    await asyncio.wait([slow_task, late_task])
    assert slow_task.cancelled()
    assert late_task.cancelled()
