"""Runs deadlines, pushes and periodic jobs when they are due."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping

from bot.discord_adapter.alarm import Alarm
from bot.errors import DatabaseError, RequestError
from bot.messaging.message_updater import MessageUpdater
from bot.models import Clock
from bot.services.deadline_processor import IDLE_INTERVAL_MS, DeadlineProcessor
from bot.services.deadline_schedule import DeadlineSchedule
from engine.time_units import SECOND_MS

Job = Callable[[], Awaitable[object]]

_DEADLINE_JOB = "deadline check"
_RETRY_DELAY_MS = 2 * SECOND_MS

logger = logging.getLogger(__name__)


class Scheduler:
    """Jobs run beside each other, and at most one of each name at a time."""

    def __init__(
        self,
        *,
        alarm: Alarm,
        clock: Clock,
        schedule: DeadlineSchedule,
        deadlines: DeadlineProcessor,
        updater: MessageUpdater,
        periodic_jobs: Mapping[str, Job],
    ) -> None:
        self._alarm = alarm
        self._clock = clock
        self._schedule = schedule
        self._deadlines = deadlines
        self._updater = updater
        self._periodic_jobs = periodic_jobs
        self._loop_task: asyncio.Task[None] | None = None
        self._job_tasks: dict[str, asyncio.Task[None]] = {}
        self._periodic_due_at = 0
        self._retry_at = 0
        self.is_failing = False
        """Whether the last check of the deadlines failed."""

    def start_loop(self) -> None:
        """Begin, unless already running."""
        self._loop_task = self._loop_task or asyncio.create_task(self._run_loop())

    async def stop_loop(self) -> None:
        """Start no more jobs, and wait for those that are running."""
        if self._loop_task:
            self._loop_task.cancel()
        await asyncio.gather(*self._job_tasks.values())

    async def _run_loop(self) -> None:
        while True:
            self._start_due_jobs()
            await self._alarm.sleep_until(self._get_next_due_time())

    def _start_due_jobs(self) -> None:
        now_ms, queue = self._clock(), self._updater.queue
        if queue.next_due_at is not None and now_ms >= queue.next_due_at:
            queue.start_due_pushes()
        if now_ms >= max(self._schedule.next_check_at, self._retry_at):
            self._start_job(_DEADLINE_JOB, self._check_deadlines)
        if now_ms >= self._periodic_due_at:
            self._periodic_due_at = (now_ms // IDLE_INTERVAL_MS + 1) * IDLE_INTERVAL_MS
            for name, job in self._periodic_jobs.items():
                self._start_job(name, job)

    def _get_next_due_time(self) -> int:
        due_at = min(
            self._periodic_due_at, self._updater.queue.next_due_at or self._periodic_due_at
        )
        if _DEADLINE_JOB in self._job_tasks:
            return due_at
        return min(due_at, max(self._schedule.next_check_at, self._retry_at))

    def _start_job(self, name: str, job: Job) -> None:
        async def run_job() -> None:
            try:
                await job()
            except Exception as error:
                is_expected = isinstance(error, DatabaseError | RequestError | OSError)
                logger.error("The %s failed: %r", name, error, exc_info=not is_expected)
            finally:
                del self._job_tasks[name]
                self._updater.publish_changes()
                self._alarm.request_wakeup(self._get_next_due_time())

        if name not in self._job_tasks:
            self._job_tasks[name] = asyncio.create_task(run_job())

    async def _check_deadlines(self) -> None:
        self._retry_at = self._clock() + _RETRY_DELAY_MS
        try:
            await self._deadlines.process_due_deadlines(self._updater.publish_changes)
        except Exception:
            self.is_failing = True
            raise
        self.is_failing, self._retry_at = False, 0
