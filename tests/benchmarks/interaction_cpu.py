"""CPU for each press, against the floor and the peer."""

from collections import defaultdict
from typing import NamedTuple

from tests.benchmarks import scenarios
from tests.benchmarks.load_generator import create_users

FLOOR, PEER = "floor", "peer"


class Case(NamedTuple):
    scenario: object
    reference: str = ""
    human_target: float = 0
    saturated_target: float = 0
    entry_point: str = "bot.cli:app"
    is_new: bool = False
    """Whether release 0.1 lacks it."""


CASES = {
    FLOOR: Case(scenarios.measure_floor, entry_point="tests.benchmarks.baselines:run_floor"),
    PEER: Case(scenarios.measure_peer, entry_point="tests.benchmarks.baselines:run_peer"),
    "Pillars pick": Case(scenarios.measure_pillars_pick, PEER, 0.5, 1 / 3),
    "Sprint answer": Case(scenarios.measure_sprint_answer, PEER, 0.5, 1 / 3, is_new=True),
    "Link tap": Case(scenarios.measure_link_tap, PEER, 0.5, 1 / 3, is_new=True),
    "First-person step": Case(scenarios.measure_first_person, PEER, 0.5, 1 / 3, is_new=True),
    "Link pair by form": Case(scenarios.measure_link_modal, PEER, 0.66, 1 / 3),
    "Link pair by command": Case(scenarios.measure_link_command, PEER, 0.66, 0.5),
    "A press that ends a game": Case(scenarios.measure_pillars_submit, PEER, 0.66, 1 / 3),
    "Maze text move": Case(scenarios.measure_maze_text, FLOOR, 1.5, 1.5),
}


async def report_results(runner):
    if not runner.is_quick:
        await _compare_cases(
            runner, "a press every 2 s", CASES, 100, round_count=4, interval_seconds=2.0
        )
        text_cases = {name: CASES[name] for name in (FLOOR, "Maze text move")}
        await _compare_cases(
            runner, "5 presses a second", text_cases, 20, round_count=10, interval_seconds=0.2
        )
    user_count, round_count = runner.choose_size((200, 15), (8, 2))
    await _compare_cases(
        runner, "pressing as fast as they are answered", CASES, user_count, round_count=round_count
    )


async def _compare_cases(runner, title, cases, user_count, **pace):
    """Run the cases in turn, and keep the median pass of each, to even out a noisy machine."""
    pass_count, meters = runner.choose_size(3, 1), defaultdict(list)
    for name, case in [*cases.items()] * pass_count:
        for is_baseline in {
            False,
            runner.has_baseline and bool(case.reference) and not case.is_new,
        }:
            async with runner.start_process(case.entry_point, is_baseline=is_baseline) as process:
                if not runner.is_quick:
                    await case.scenario(
                        process, create_users(process.discord, 4, first_number=1000), round_count=2
                    )
                meters[name, is_baseline].append(
                    await case.scenario(process, create_users(process.discord, user_count), **pace)
                )
    medians = {
        key: sorted(runs, key=lambda run: run.cpu_ms_per_action)[pass_count // 2]
        for key, runs in meters.items()
    }
    rows = []
    for name, case in cases.items():
        meter, ratios = medians[name, False], ["", "", ""]
        if case.reference:
            reference_ms = medians[case.reference, False].cpu_ms_per_action
            baseline = medians.get((name, True))
            target = case.human_target if pace.get("interval_seconds") else case.saturated_target
            ratios = [
                f"{meter.cpu_ms_per_action / reference_ms:.2f} of {case.reference}",
                f"{target:.2f}",
                f"{baseline.cpu_ms_per_action / reference_ms:.2f}" if baseline else "",
            ]
        request_rate = meter.request_count / meter.action_count
        rows.append(
            (
                name,
                f"{meter.cpu_ms_per_action:.2f}",
                *ratios,
                f"{meter.median_latency_ms:.0f}",
                f"{request_rate:.2f}",
            )
        )
    headings = ("press", "CPU ms", "ratio", "target", "baseline's ratio", "median wait ms", "calls")
    runner.print_table(f"{user_count} players, {title}", headings, rows)
