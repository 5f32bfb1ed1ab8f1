"""The event loop under a mixed load, and the bot under twice what it can carry."""

import asyncio
import time
from itertools import cycle

from tests.benchmarks import loop_lag_monitor
from tests.benchmarks.load_generator import (
    create_users,
    find_any_pair,
    measure_actions,
    move_on_floor,
    open_idle_games,
    rng,
    start_games,
    start_races,
    wait_until_idle,
)
from tests.support.remote_user import start_race, wait_for_response


async def report_results(runner):
    rows = [
        await _measure_mixed_load(runner, is_baseline)
        for is_baseline in {False, runner.has_baseline}
    ]
    headings = (
        "revision",
        "actions a second",
        "median wait ms",
        "99th percentile ms",
        "worst loop lag ms",
    )
    runner.print_table("Races with bots, Link, and the heaviest images and deals", headings, rows)
    await _report_overload(runner)


async def _measure_mixed_load(runner, is_baseline):
    async with runner.start_process(
        loop_lag_monitor.ENTRY_POINT, is_baseline=is_baseline
    ) as process:
        await open_idle_games(process.discord, runner.choose_size(10_000, 20))
        users = create_users(process.discord, runner.choose_size(200, 8))
        racers, others = users[: len(users) // 2], users[len(users) // 2 :]
        await start_races(racers, preset="epic", bots=2)
        results = cycle(
            await asyncio.gather(*map(_quit_large_maze, others[: runner.choose_size(40, 1)]))
        )
        await start_games(others, "link")
        heavy_actions = (
            lambda user: user.click_button(next(results), "Replay"),
            lambda user: user.click_button(next(results), "Floors and trails"),
            lambda user: user.run_command("maze", size=20, floors=30, style="labyrus"),
            lambda user: user.run_command("leaderboard"),
            lambda user: user.run_command("help", game="link"),
        )

        def perform_action(user):
            if user is others[0]:
                return rng.choice(heavy_actions)(user)
            return (
                move_on_floor(user)
                if user in racers
                else user.type_pairs(user.board, find_any_pair(user.board))
            )

        monitor = loop_lag_monitor.LoopLagMonitor(process.directory)
        await wait_until_idle(process)
        monitor.take_worst_ms()
        round_count, interval_seconds = runner.choose_size((30, 0.75), (2, 0.05))
        meter = await measure_actions(
            process,
            users,
            perform_action,
            round_count=round_count,
            interval_seconds=interval_seconds,
        )
        worst_lag_ms = monitor.take_worst_ms()
    slow_latency_ms = 1000 * sorted(meter.latencies)[len(meter.latencies) * 99 // 100]
    figures = (
        meter.action_count / meter.wall_seconds,
        meter.median_latency_ms,
        slow_latency_ms,
        worst_lag_ms,
    )
    return ("baseline" if is_baseline else "this one", *map("{:.0f}".format, figures))


async def _quit_large_maze(user):
    _, (view,) = await start_race("maze", user, size=50, floors=4, players=1)
    return await user.quit_game(view)


async def _report_overload(runner):
    async def count_stored_moves():
        return (
            await process.run_sql("SELECT count(*) FROM match_events WHERE payload LIKE 'play%'")
        )[0][0]

    def send_pick(user):
        """Pick each pillar in turn. With this many users none repeats, so each is a move."""
        return user.send_click(user.board, next(user.pick_ids))

    async def pick_and_wait(user):
        return await wait_for_response(await send_pick(user))

    async with runner.start_process() as process:
        all_users = create_users(process.discord, runner.choose_size(5200, 204))
        regulars, users = all_users[:200], all_users[200:]
        for start in range(0, len(all_users), 200):
            await start_games(all_users[start : start + 200], "pillars")
        for user in all_users:
            user.pick_ids = cycle([user.board.get_custom_id(label) for label in "123456789"])
        meter = await measure_actions(
            process, regulars, pick_and_wait, round_count=runner.choose_size(15, 2)
        )
        capacity, move_count = 1000 / meter.cpu_ms_per_action, await count_stored_moves()
        initial_bytes = peak_bytes = process.get_resident_bytes()
        seconds, started_at, interactions = runner.choose_size(15, 0.5), time.perf_counter(), []
        while (elapsed := time.perf_counter() - started_at) < seconds:
            while (
                len(interactions) < 2 * capacity * elapsed
                and time.perf_counter() - started_at < elapsed + 0.005
            ):
                interactions.append(await send_pick(users[len(interactions) % len(users)]))
            peak_bytes = max(peak_bytes, process.get_resident_bytes())
            await asyncio.sleep(0.002)
        await asyncio.sleep(runner.choose_size(3, 1))  # Until every interaction has expired.
        await wait_until_idle(process)
        move_count = await count_stored_moves() - move_count
        meter = await measure_actions(process, regulars[:1], pick_and_wait, round_count=5)
    answers = [
        interaction.response.result() for interaction in interactions if interaction.response.done()
    ]
    busy_count = sum(answer.is_private for answer in answers)
    figures = {
        "capacity a second": f"{capacity:,.0f}",
        "offered": f"{len(interactions):,}",
        "played and shown": f"{len(answers) - busy_count:,}",
        "moves stored": f"{move_count:,}",
        "told busy": f"{busy_count:,}",
        "not answered": f"{len(interactions) - len(answers):,}",
        "memory MB": f"{initial_bytes >> 20} → {peak_bytes >> 20}",
        "wait afterwards ms": f"{meter.median_latency_ms:.0f}",
    }
    runner.print_table(
        f"Pillars picks at twice the capacity for {seconds} s", figures, [figures.values()]
    )
