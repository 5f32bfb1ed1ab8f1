"""Times actions one at a time."""

import time

from tests.benchmarks.load_generator import ProcessMeter, wait_until_idle
from tests.benchmarks.loop_lag_monitor import LoopLagMonitor


class ActionTimer:
    def __init__(self, process):
        self.process, self.rows = process, []
        self.lag_monitor = LoopLagMonitor(process.directory)

    def add_row(self, name, wait_seconds, cpu_ms):
        self.rows.append((name, 1000 * wait_seconds, cpu_ms, self.lag_monitor.take_worst_ms()))

    async def time_action(self, name, user, action):
        await wait_until_idle(self.process)
        meter = ProcessMeter(action_count=1)
        self.lag_monitor.take_worst_ms()
        async with meter.measure_process(self.process):
            answer = await action
        self.add_row(name, user.last_interaction.latency, meter.cpu_ms_per_action)
        return answer

    async def time_click(self, name, user, message, label):
        return await self.time_action(f"{name}: {label}", user, user.click_button(message, label))

    async def time_select(self, name, user, message, custom_id_part, value):
        return await self.time_action(
            f"{name}: {custom_id_part}", user, user.select_values(message, custom_id_part, value)
        )

    async def time_command(self, user, command, **options):
        name = " ".join([f"/{command}", *(f"{key}:{value}" for key, value in options.items())])
        return await self.time_action(name, user, user.run_command(command, **options))

    async def time_quit(self, name, user, message):
        answer = await self.time_click(name, user, message, "Quit")
        if "Cancel" in answer.buttons:
            await self.time_click(f"{name}, confirming", user, answer, "Quit")

    async def restart_process(self):
        """Return the seconds that the start took."""
        await self.process.kill()
        self.lag_monitor.take_worst_ms()
        started_at = time.perf_counter()
        await self.process.start()
        return time.perf_counter() - started_at
