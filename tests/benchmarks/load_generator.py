"""Many users at once, and a meter on the process that serves them."""

import asyncio
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from random import Random
from statistics import median

from engine.games.link.grid import Grid
from engine.games.link.pathfinding import find_linkable_pair
from tests.support.remote_user import SERVER_ID, RemoteUser, start_race
from tests.support.solvers import read_link_tiles

COMPASS_LABELS = ("North", "East", "South", "West")

rng = Random()


@dataclass
class ProcessMeter:
    cpu_seconds: float = 0
    wall_seconds: float = 0
    action_count: int = 0
    request_count: int = 0
    file_sizes: list = field(default_factory=list)
    latencies: list = field(default_factory=list)

    @property
    def cpu_ms_per_action(self):
        return 1000 * self.cpu_seconds / self.action_count

    @property
    def median_latency_ms(self):
        return 1000 * median(self.latencies)

    @asynccontextmanager
    async def measure_process(self, process):
        def count_requests():
            return sum(
                count
                for key, count in process.discord.request_counts.items()
                if isinstance(key, tuple)
            )

        cpu_seconds, started_at, request_count = (
            process.get_cpu_seconds(),
            time.perf_counter(),
            count_requests(),
        )
        yield
        self.wall_seconds += time.perf_counter() - started_at
        await wait_until_idle(process)
        self.cpu_seconds += process.get_cpu_seconds() - cpu_seconds
        self.request_count += count_requests() - request_count
        process.discord.prune_history()


async def wait_until_idle(process):
    """Wait for the work that follows the answers, so that it is counted too."""
    while True:
        cpu_seconds = process.get_cpu_seconds()
        await asyncio.sleep(0.01)
        if process.get_cpu_seconds() - cpu_seconds < 0.0005:
            return


def create_users(discord, count, first_number=0):
    """Return users, twenty to a server."""
    numbers = range(first_number, first_number + count)
    return [RemoteUser(discord, number, SERVER_ID + (number // 20 << 22)) for number in numbers]


async def open_idle_games(discord, count):
    async def open_twenty_games(user):
        for _ in range(20):
            await user.run_command("pillars")

    users = create_users(discord, count // 20, first_number=1000)
    for start in range(0, len(users), 200):
        await asyncio.gather(*map(open_twenty_games, users[start : start + 200]))


async def start_games(users, command, **options):
    """Give each user a `board`."""
    boards = await asyncio.gather(*(user.run_command(command, **options) for user in users))
    for user, board in zip(users, boards, strict=True):
        user.board = board


async def start_races(users, racer_count=4, view_click_count=0, **options):
    """Give each user a `board` in a maze race."""
    groups = [users[start : start + racer_count] for start in range(0, len(users), racer_count)]
    races = await asyncio.gather(*(start_race("maze", *group, **options) for group in groups))
    for group, (_, views) in zip(groups, races, strict=True):
        for user, view in zip(group, views, strict=True):
            user.board = view
    for _ in range(view_click_count):
        await asyncio.gather(*(user.click_button(user.board, "View") for user in users))


async def measure_actions(
    process, users, perform_action, *, round_count, interval_seconds=0.0, prepare=None
):
    """Let every user act `round_count` times, at a mean interval or as fast as they are answered.

    `prepare` runs for each user before each round, and is not measured.
    """
    meter = ProcessMeter()

    async def repeat_action(user, count):
        for _ in range(count):
            if interval_seconds:
                await asyncio.sleep(rng.uniform(0, 2 * interval_seconds))
            message = await perform_action(user)
            meter.action_count += 1
            meter.file_sizes.append(message.file_size)
            meter.latencies.append(user.last_interaction.latency)

    for count in [1] * round_count if prepare else [round_count]:
        if prepare:
            await asyncio.gather(*map(prepare, users))
            await wait_until_idle(process)
        async with meter.measure_process(process):
            await asyncio.gather(*(repeat_action(user, count) for user in users))
    return meter


def find_any_pair(board):
    """Return a pair as typed. This uses the engine, because the driver must outrun the bot."""
    tiles, column_count, row_count = read_link_tiles(board)
    grid, words = Grid(column_count, row_count), sorted(set(tiles.values()))
    layout = bytearray(grid.layout_length)
    for coordinate, word in tiles.items():
        layout[grid.get_cell(coordinate)] = 1 + words.index(word)
    return " ".join(
        str(grid.get_coordinate(cell)) for cell in find_linkable_pair(grid, bytes(layout))
    )


async def move_on_floor(user):
    """Run in a random direction. Without stairs, nobody reaches the exit and runs out of moves."""
    buttons = user.board.buttons
    return await user.click_button(
        user.board,
        rng.choice([label for label in COMPASS_LABELS if not buttons[label].get("disabled")]),
    )
