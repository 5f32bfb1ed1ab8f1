"""Whether costs stay flat as games, history and uptime grow."""

from bot.db.checkpoints import CHECKPOINT_INTERVAL
from tests.benchmarks import scenarios
from tests.benchmarks.history import fill_global_leaderboard, fill_history, fill_moves
from tests.benchmarks.load_generator import (
    create_users,
    measure_actions,
    move_on_floor,
    open_idle_games,
    start_races,
    wait_until_idle,
)
from tests.support.remote_user import RemoteUser


async def report_results(runner):
    rows = []

    def add_row(name, small, large, target, unit="ms"):
        rows.append(
            (
                name,
                f"{small:.2f} {unit}",
                f"{large:.2f} {unit}",
                f"{large / small:.2f}",
                str(target),
            )
        )

    costs = await _measure_race(runner, 4), await _measure_race(runner, 50, size=20, floors=30)
    add_row("A move: 4 racers in 98 cells, then 50 in 12,000", *costs, 2)
    game_count = runner.choose_size(10_000, 200)
    costs = [await _measure_open_games(runner, count) for count in (0, game_count)]
    add_row(f"A move: few games open, then {game_count:,}", *costs, 2)
    sizes = runner.choose_size((10_000, 1_000_000), (100, 1000))
    small, large = [await _measure_history(runner, size) for size in sizes]
    for name in small:
        add_row(f"{name}: {sizes[0]:,} results, then {sizes[1]:,}", small[name], large[name], 2)
    sizes = runner.choose_size((10_000, 100_000), (40, 80))
    costs = [await _measure_global_page(runner, size) for size in sizes]
    add_row(f"A global page: {sizes[0]:,} players, then {sizes[1]:,}", *costs, 2)
    move_counts = runner.choose_size((1000, 100_000), (10, 1000))
    costs = [await _measure_cold_press(runner, count) for count in move_counts]
    add_row(
        f"A press after a restart: {move_counts[0]:,} moves, then {move_counts[1]:,}", *costs, 3
    )
    add_row(
        f"Memory: after {sizes[0]:,} games, then {sizes[1]:,}",
        *await _measure_memory(runner, sizes),
        1.1,
        "MB",
    )
    runner.print_table("Growth", ("what", "small", "large", "ratio", "target"), rows)


async def _measure_race(runner, racer_count, **options):
    async with runner.start_process() as process:
        users = [
            RemoteUser(process.discord, number)
            for number in range(runner.choose_size(200, racer_count))
        ]
        await start_races(users, racer_count, **options)
        meter = await measure_actions(
            process, users, move_on_floor, round_count=runner.choose_size(25, 2)
        )
        return meter.cpu_ms_per_action


async def _measure_open_games(runner, game_count):
    async with runner.start_process() as process:
        await open_idle_games(process.discord, game_count)
        users = create_users(process.discord, runner.choose_size(200, 4))
        return (
            await scenarios.measure_pillars_pick(
                process, users, round_count=runner.choose_size(25, 2)
            )
        ).cpu_ms_per_action


async def _measure_history(runner, result_count):
    async with runner.start_process() as process:
        users, round_count = (
            create_users(process.discord, runner.choose_size(200, 4)),
            runner.choose_size(5, 1),
        )
        await process.kill()
        await fill_history(process, users, result_count)
        await process.start()
        meters = {
            "A leaderboard page": await measure_actions(
                process,
                users,
                lambda user: user.run_command("leaderboard", game="pillars"),
                round_count=round_count,
            ),
            "/stats": await measure_actions(
                process, users[:40], lambda user: user.run_command("stats"), round_count=round_count
            ),
            "Ending a game": await scenarios.measure_pillars_submit(
                process, users, round_count=round_count
            ),
        }
        return {name: meter.cpu_ms_per_action for name, meter in meters.items()}


async def _measure_global_page(runner, player_count):
    async with runner.start_process() as process:
        await fill_global_leaderboard(process, player_count)
        meter = await measure_actions(
            process,
            create_users(process.discord, 1),
            lambda user: user.run_command("leaderboard", game="pillars", scope="global"),
            round_count=runner.choose_size(40, 2),
        )
        return meter.cpu_ms_per_action


async def _measure_cold_press(runner, move_count):
    """The game is as far past its checkpoint as it can be, and the process is otherwise warm."""
    async with runner.start_process() as process:
        users = create_users(process.discord, 2)
        await start_races(users, 1, size=50, floors=4, players=1)
        await process.kill()
        tail_count = min(move_count // 2, CHECKPOINT_INTERVAL - 20)
        for count in (move_count, tail_count):
            await fill_moves(process, users[0], count)
        # A new process would load the race to update its messages, before the press.
        await process.run_sql("UPDATE sessions SET deadline_at = NULL")
        await process.run_sql("DELETE FROM message_handles")
        await process.start()
        meters = [
            await measure_actions(process, [user], move_on_floor, round_count=1)
            for user in users[::-1]
        ]
        return meters[1].cpu_ms_per_action


async def _measure_memory(runner, game_counts):
    async def open_and_quit(user):
        board = await user.run_command("pillars" if user.id % 5 else "link")
        return await user.click_custom_id(
            board, f"quit:{board.get_custom_id('Quit').split(':')[1]}"
        )

    async with runner.start_process() as process:
        users, played_count, sizes_mb = (
            create_users(process.discord, runner.choose_size(200, 4)),
            0,
            [],
        )
        for game_count in game_counts:
            while played_count < game_count:
                played_count += (
                    await measure_actions(process, users, open_and_quit, round_count=10)
                ).action_count
            await wait_until_idle(process)
            sizes_mb.append(process.get_resident_bytes() / 2**20)
        return sizes_mb
