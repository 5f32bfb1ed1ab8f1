"""What a host pays before anyone plays."""

import asyncio
from statistics import median

from tests.benchmarks.load_generator import wait_until_idle


async def report_results(runner):
    rows = []
    for is_baseline in {False, runner.has_baseline}:
        cpu_seconds, sizes_mb = [], []
        async with runner.start_process(is_baseline=is_baseline) as process:
            # Restarts, because only the first start creates the database and compiles bytecode.
            for _ in range(runner.choose_size(5, 1)):
                await process.kill()
                await process.start()
                await asyncio.sleep(runner.choose_size(3, 0))  # For the jobs that follow a start.
                await wait_until_idle(process)
                cpu_seconds.append(process.get_cpu_seconds())
                sizes_mb.append(process.get_resident_bytes() / 2**20)
        name = "baseline" if is_baseline else "this one"
        rows.append((name, f"{median(cpu_seconds):.2f}", f"{median(sizes_mb):.0f}"))
    runner.print_table("Start-up", ("revision", "CPU s to ready", "idle MB"), rows)
