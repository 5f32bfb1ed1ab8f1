"""Seeded simulations: the taps that each game takes, and how far skill decides it."""

from collections import Counter
from itertools import combinations
from random import Random
from statistics import mean, median

from engine.game import BotLevel
from engine.games.link.grid import GRIDS
from engine.games.link.pathfinding import find_linkable_pair
from engine.games.maze.variants import CORRIDOR_PRESET_NAMES, PRESET_NAMES
from engine.games.pillars.generator import generate_row
from engine.registry import GAMES
from tests.support.game_driver import GameDriver
from tests.support.oracles import calculate_pillar_areas

SECONDS_PER_TAP = 1
SECONDS_PER_LOOK = 3
"""What a careful Link player is taken to spend on finding each pair."""


def find_outermost_pair(heights, min_height):
    numbers = [number for number, height in enumerate(heights, 1) if height >= min_height]
    return (numbers[0], numbers[-1]) if len(numbers) > 1 else (1, 9)


BLIND_RULES = {
    "1 and 9": lambda heights: (1, 9),
    "the two tallest": lambda heights: find_outermost_pair(heights, sorted(heights)[-2]),
    "the outermost of 6 or more": lambda heights: find_outermost_pair(heights, 6),
}


def get_blind_win_rates(row_count):
    """Return, for each kind of row, the share that each blind rule wins."""
    game, rng, rates = GAMES["pillars"], Random(0), {}
    row_sources = {
        "normal": lambda: game.generate_board("normal", game.choose_seed("normal", rng)).heights,
        "hard": lambda: game.generate_board("hard", game.choose_seed("hard", rng)).heights,
        "late sprint": lambda: generate_row(game.generate_board("sprint", rng.getrandbits(35)), 9),
    }
    for name, create_row in row_sources.items():
        rule_wins, pair_wins, threshold_wins = Counter(), Counter(), Counter()
        for _ in range(row_count):
            areas = calculate_pillar_areas(heights := create_row())
            best_area = max(areas.values())
            pair_wins.update(pair for pair in areas if areas[pair] == best_area)
            rule_wins.update(
                rule for rule, choose in BLIND_RULES.items() if areas[choose(heights)] == best_area
            )
            threshold_wins.update(
                height
                for height in range(2, 11)
                if areas[find_outermost_pair(heights, height)] == best_area
            )
        wins = {rule: rule_wins[rule] for rule in BLIND_RULES}
        wins |= {
            "the best fixed pair": max(pair_wins.values()),
            "the best height threshold": max(threshold_wins.values()),
        }
        rates[name] = {rule: count / row_count for rule, count in wins.items()}
    return rates


def simulate_link(size, seed, *, is_blind):
    """Return the taps and the seconds of a clear, by looking or by tapping pairs at random."""
    driver, rng, tap_count, failed_pairs = (
        GameDriver("link", f"{size}/none", seed=seed),
        Random(seed),
        0,
        set(),
    )
    while not driver.progress.is_done:
        view = driver.view
        pair = find_linkable_pair(view.grid, view.layout)
        if is_blind:
            pairs = (
                pair
                for kind in range(1, view.kind_count + 1)
                for pair in combinations(view.list_cells(kind), 2)
            )
            pair = rng.choice([pair for pair in pairs if pair not in failed_pairs])
        tap_count += 1 if view.layout.count(view.layout[pair[0]]) == 2 else 2
        first, second = view.grid.get_coordinates(pair)
        is_miss = driver.submit_action(f"pair {view.layout_version} {first} {second}").startswith(
            "miss"
        )
        failed_pairs = failed_pairs | {pair} if is_miss else set()
    look_seconds = 0 if is_blind else SECONDS_PER_LOOK * driver.view.scores[0].pair_count
    return tap_count, tap_count * SECONDS_PER_TAP + look_seconds + driver.progress.penalty_ms / 1000


def simulate_races(variant, maze_count):
    """Return, for each level of bot, its presses to the exit of each maze."""
    rng, counts = Random(0), {level: [] for level in BotLevel}
    for seed in range(maze_count):
        for level in BotLevel:
            driver = GameDriver("maze", variant, seed=seed)
            while not driver.progress.is_done and driver.state.move_count < 5000:
                driver.play_bot_move(level, rng)
            counts[level].append(driver.state.move_count)
    return counts


def get_win_rate(counts, other_counts):
    return mean(
        (own < other) + (own == other) / 2 for own, other in zip(counts, other_counts, strict=True)
    )


async def report_results(runner):
    row_count, board_count = runner.choose_size((5000, 300), (20, 2))
    rates = get_blind_win_rates(row_count)
    rows = [
        (name, *(f"{rate:.0%}" for rate in by_rule.values())) for name, by_rule in rates.items()
    ]
    runner.print_table(
        f"Pillars (3 taps, or 2 in a sprint): blind wins in {row_count} rows",
        ("rows", *rates["hard"]),
        rows,
    )
    rows = []
    for size in GRIDS:
        results = [
            [simulate_link(size, seed, is_blind=is_blind) for seed in range(board_count)]
            for is_blind in (False, True)
        ]
        rows.append(
            (
                size,
                *(
                    f"{median(column):.0f}"
                    for runs in results
                    for column in zip(*runs, strict=True)
                ),
            )
        )
    runner.print_table(
        f"Link: medians of {board_count} boards",
        ("size", "taps", "seconds", "blind taps", "blind seconds"),
        rows,
    )
    rows = []
    for variant in (next(iter(CORRIDOR_PRESET_NAMES)), *PRESET_NAMES):
        easy, normal, hard = counts = list(simulate_races(variant, board_count).values())
        win_rates = (f"{get_win_rate(hard, other):.0%}" for other in (easy, normal))
        rows.append((variant, *(f"{median(column):.0f}" for column in counts), *win_rates))
    headings = (
        "variant",
        "careless (easy)",
        "middling (normal)",
        "reader (hard)",
        "reader beats careless",
        "reader beats middling",
    )
    runner.print_table(f"Maze: median presses and win rates in {board_count} mazes", headings, rows)
