"""Every command and button, at its smallest and largest, warm and just after a restart."""

import asyncio

from engine.registry import GAMES
from tests.benchmarks import loop_lag_monitor
from tests.benchmarks.action_timer import ActionTimer
from tests.benchmarks.history import fill_global_leaderboard, fill_history
from tests.benchmarks.load_generator import (
    ProcessMeter,
    create_users,
    find_any_pair,
    measure_actions,
    move_on_floor,
    open_idle_games,
    start_races,
)
from tests.support.remote_user import RemoteUser, start_race
from tests.support.solvers import find_link_pairs, rank_pillar_pairs
from tests.support.waiting import wait_until


async def report_results(runner):
    async with runner.start_process(loop_lag_monitor.ENTRY_POINT) as process:
        timer = ActionTimer(process)
        users = [RemoteUser(process.discord, number) for number in range(runner.choose_size(50, 3))]
        await _time_pillars(timer, users)
        await _time_link(timer, users[0], size="small")
        await _time_link(timer, users[0], size="large", gravity="centre")
        await _time_link_together(timer, *users[:2])
        await _time_maze(timer, users[:1], 2, size=3, floors=2)
        await _time_maze(timer, users, runner.choose_size(200, 2), size=50, floors=4)
        await timer.time_command(users[0], "maze", size=20, floors=30, style="labyrus", rounds=10)
        await _time_tournament(timer, users)
        await process.kill()
        await fill_history(process, users[2:3], runner.choose_size(10_000, 50))
        await fill_global_leaderboard(process, runner.choose_size(100_000, 20))
        await timer.restart_process()
        await _time_dailies(timer, users[2])
        await _time_leaderboards(timer, users[2])
        await _time_settings_and_privacy(timer, users[2])
        await _time_cold_racers(timer, runner.choose_size(200, 4), runner.choose_size(60, 2))
        await _time_expiry(timer, runner.choose_size(10_000, 40))
    rows = [(name, *map("{:.0f}".format, figures)) for name, *figures in timer.rows]
    runner.print_table(
        f"{len(rows)} actions, one at a time, on first use",
        ("action", "wait ms", "CPU ms", "loop lag ms"),
        rows,
    )


async def _time_pillars(timer, users):
    ann = users[0]
    board = await timer.time_command(ann, "pillars", difficulty="hard")
    first, second = rank_pillar_pairs(board)[0]
    await timer.time_click("Pillars", ann, board, first)
    await timer.restart_process()
    await timer.time_click("Pillars, cold", ann, board, second)
    for label in ("Submit", "Show all pairs", "Play again"):
        await timer.time_click("Pillars", ann, board, label)
    await timer.time_quit("Pillars", ann, board)
    sprint = await timer.time_command(ann, "pillars", mode="sprint")
    await timer.time_action("Sprint: an answer", ann, ann.answer_row(sprint, is_correct=False))
    await timer.time_quit("Sprint", ann, sprint)
    _, views = await start_race("pillars", *users, mode="channel")
    await asyncio.gather(
        *(user.answer_pillars(view) for user, view in zip(users[1:], views[1:], strict=True))
    )
    await timer.time_quit(f"Pillars round of {len(users)}", ann, views[0])


async def _time_link(timer, ann, **options):
    name = f"Link {options['size']}"
    board = await timer.time_command(ann, "link", **options)
    await timer.time_action(
        f"{name}: a pair by taps", ann, ann.tap_pair(board, find_any_pair(board))
    )
    modal = await timer.time_click(name, ann, board, "Enter pairs")
    await timer.time_action(f"{name}: a pair", ann, ann.submit_modal(modal, find_any_pair(board)))
    for label in ("Hint", "Shuffle", "Undo"):
        await timer.time_click(name, ann, board, label)
    await timer.restart_process()
    await timer.time_action(
        f"{name}, cold: a pair by command", ann, ann.run_command("link", pairs=find_any_pair(board))
    )
    for label in ("Keep playing", "Deal a new board"):
        board = await timer.time_click(
            name, ann, await ann.run_command("link", size="small"), label
        )
    await timer.time_quit(name, ann, board)


async def _time_link_together(timer, ann, bob):
    board = await timer.time_command(ann, "link", size="large", mode="coop")
    pairs = " ".join(find_link_pairs(board, 50))
    await timer.time_action(
        "Link co-op: up to 50 pairs at once", bob, bob.run_command("link", pairs=pairs)
    )
    name, public_message = (
        "Link versus",
        await timer.time_command(ann, "link", size="large", mode="versus"),
    )
    host_view = await wait_until(lambda: ann.last_interaction.followup)
    view = await timer.time_click(name, bob, public_message, "Join")
    await timer.time_click(name, bob, view, "Refresh")
    await timer.time_click(name, ann, host_view, "Start")
    await wait_until(lambda: "Hint" in view.buttons and "Hint" in host_view.buttons)
    await ann.type_pairs(host_view, find_any_pair(host_view))
    await bob.clear_link(view)
    await timer.time_quit(f"{name}, rated", ann, host_view)


async def _time_maze(timer, racers, round_count, **options):
    ann, name = (
        racers[0],
        f"Maze {options['size']}×{options['size']}×{options['floors']}, {len(racers)} racing",
    )
    await timer.time_quit(name, ann, await timer.time_command(ann, "maze", **options, bots=5))
    public_message, views = await start_race("maze", *racers, **options)
    for racer, view in zip(racers, views, strict=True):
        racer.board = view
    await measure_actions(timer.process, racers, move_on_floor, round_count=round_count)
    await timer.restart_process()
    await timer.time_action(
        f"{name}, cold after {round_count * len(racers):,} moves", ann, move_on_floor(ann)
    )
    await timer.time_action(f"{name}: a move", ann, move_on_floor(ann))
    ann.board = await timer.time_click(name, ann, public_message, "Join")
    await timer.time_click(name, RemoteUser(ann.discord, 98), public_message, "Watch")
    for view_name, label in (
        ("map", "View"),
        ("first person", "View"),
        ("a skin", "Walls"),
        ("text", "View"),
    ):
        await timer.time_click(f"{name}, to {view_name}", ann, ann.board, label)
    await asyncio.gather(*(racer.quit_game(racer.board) for racer in racers[1:]))
    await timer.time_quit(name, ann, ann.board)
    await wait_until(lambda: "Replay" in public_message.buttons)
    page = await timer.time_click(name, ann, public_message, "Floors and trails")
    for label in sorted({"Next", "Previous", "Next trail"} & page.buttons.keys()):
        await timer.time_click(name, ann, page, label)
    for label in ("Replay", "Play again"):
        await timer.time_click(name, ann, public_message, label)


async def _time_tournament(timer, users):
    host, name = RemoteUser(timer.process.discord, 99), f"Tournament of {len(users)}"
    await timer.time_command(host, "tournament", starts_in="1d 3h")
    lobby = await timer.time_command(host, "tournament", games="link", rounds=3)
    views = [await user.click_button(lobby, "Join") for user in users[1:]]
    views.insert(0, await timer.time_click(name, users[0], lobby, "Join"))
    for label in ("Start", "Next round"):
        await timer.time_click(name, host, lobby, label)
        await wait_until(lambda: all("Hint" in view.buttons for view in views))
        await timer.restart_process()
        await timer.time_action(
            f"{name}, cold: a tap", users[0], users[0].tap_pair(views[0], find_any_pair(views[0]))
        )
        await asyncio.gather(
            *(user.clear_link(view) for user, view in zip(users[1:], views[1:], strict=True))
        )
        await timer.time_action(
            f"{name}: the move that ends a round", users[0], users[0].clear_link(views[0])
        )
        await wait_until(lambda: "Next round" in lobby.buttons)
    for label in ("Pause", "Resume"):
        await timer.time_click(name, host, lobby, label)
    await timer.time_click(
        f"{name}, confirming", host, await timer.time_click(name, host, lobby, "End"), "End"
    )


async def _time_dailies(timer, user):
    for game_name in GAMES:
        board = await timer.time_command(user, "daily", game=game_name)
        await timer.time_quit(f"Daily {game_name}", user, board)
        await wait_until(lambda board=board: "Share" in board.buttons)
        await timer.time_click(f"Daily {game_name}", user, board, "Share")
    await timer.time_command(user, "daily")


async def _time_leaderboards(timer, user):
    for command in ("leaderboard", "stats", "help"):
        await timer.time_command(user, command)
    for board in ("season", "champions"):
        await timer.time_command(user, "leaderboard", board=board)
    for game_name in GAMES:
        await timer.time_command(user, "help", game=game_name)
    page = await timer.time_command(user, "leaderboard", game="pillars", scope="global")
    await timer.time_click("The largest global leaderboard", user, page, "Next")


async def _time_settings_and_privacy(timer, user):
    name, settings = "A long history", await timer.time_command(user, "settings")
    await timer.time_select("Settings", user, settings, "language", "en")
    question = await timer.time_select("Settings", user, settings, "ask_reset", "maze:rating")
    privacy = await timer.time_command(user, "privacy")
    await timer.time_click("Privacy", user, privacy, "Show me globally")
    await timer.time_click(name, user, privacy, "Export my data")
    await timer.time_click(name, user, question, "Reset board")
    await timer.time_click("Privacy", user, privacy, "Delete my data")
    await timer.time_click(name, user, privacy, "Delete everything")


async def _time_cold_racers(timer, racer_count, round_count):
    """Everyone who was racing presses at once after a restart."""
    racers = create_users(timer.process.discord, racer_count, first_number=200)
    await start_races(racers, preset="classic")
    await measure_actions(timer.process, racers, move_on_floor, round_count=round_count)
    await timer.restart_process()
    timer.lag_monitor.take_worst_ms()
    meter = await measure_actions(timer.process, racers, move_on_floor, round_count=1)
    timer.add_row(
        f"{racer_count} cold racers at once", max(meter.latencies), 1000 * meter.cpu_seconds
    )


async def _time_expiry(timer, game_count):
    """Start with many games open, all of which then expire at once."""
    process, condition = (
        timer.process,
        "game = 'pillars' AND ended_at IS NULL AND NOT is_deadline_fixed",
    )
    await open_idle_games(process.discord, game_count)
    await process.kill()
    await process.run_sql(
        f"UPDATE sessions SET downtime_ms = -3600000, deadline_at = 1 WHERE {condition}"
    )
    timer.add_row(
        f"Start-up with {game_count:,} games open",
        await timer.restart_process(),
        1000 * process.get_cpu_seconds(),
    )
    meter = ProcessMeter(action_count=1)
    async with meter.measure_process(process):
        while await process.run_sql(f"SELECT 1 FROM sessions WHERE {condition} LIMIT 1"):
            await asyncio.sleep(0.2)
    timer.add_row("Expiring them all", meter.wall_seconds, meter.cpu_ms_per_action)
