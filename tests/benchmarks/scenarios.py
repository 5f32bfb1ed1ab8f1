"""One kind of press each. A scenario sets its users up, and returns the meter of their presses."""

from functools import partial

from tests.benchmarks.load_generator import (
    find_any_pair,
    measure_actions,
    move_on_floor,
    rng,
    start_games,
    start_races,
)
from tests.support.solvers import find_kind_emoji, format_pair_label, rank_pillar_pairs


async def measure_floor(process, users, **pace):
    await start_games(users, "floor")
    return await measure_actions(
        process, users, lambda user: user.click_button(user.board, "5"), **pace
    )


async def measure_peer(process, users, **pace):
    def slide_tiles(user):
        return user.click_custom_id(
            user.board, rng.choice(user.board.components[0]["components"])["custom_id"]
        )

    await start_games(users, "2048")
    return await measure_actions(process, users, slide_tiles, **pace)


async def measure_pillars_pick(process, users, **pace):
    await start_games(users, "pillars")
    return await measure_actions(
        process, users, lambda user: user.click_button(user.board, rng.choice("123456789")), **pace
    )


async def measure_pillars_submit(process, users, **pace):
    async def pick_two(user):
        user.board = await user.run_command("pillars")
        for label in rank_pillar_pairs(user.board)[rng.randrange(2)]:
            await user.click_button(user.board, label)

    return await measure_actions(
        process,
        users,
        lambda user: user.click_button(user.board, "Submit"),
        prepare=pick_two,
        **pace,
    )


async def measure_sprint_answer(process, users, **pace):
    async def pick_first(user):
        user.best_pair = rank_pillar_pairs(user.board)[0]
        await user.click_button(user.board, user.best_pair[0])

    await start_games(users, "pillars", mode="sprint")
    return await measure_actions(
        process,
        users,
        lambda user: user.click_button(user.board, user.best_pair[1]),
        prepare=pick_first,
        **pace,
    )


async def measure_link_tap(process, users, **pace):
    def tap_kind_or_pair(user):
        if "Hint" in user.board.buttons:
            user.pair = find_any_pair(user.board)
            return user.click_button(user.board, find_kind_emoji(user.board, user.pair.split()[0]))
        return user.click_button(user.board, format_pair_label(user.pair))

    await start_games(users, "link")
    return await measure_actions(process, users, tap_kind_or_pair, **pace)


async def measure_link_modal(process, users, **pace):
    async def open_modal(user):
        user.submit_pair = partial(
            user.submit_modal,
            await user.click_button(user.board, "Enter pairs"),
            find_any_pair(user.board),
        )

    await start_games(users, "link")
    return await measure_actions(
        process, users, lambda user: user.submit_pair(), prepare=open_modal, **pace
    )


async def measure_link_command(process, users, **pace):
    async def send_pair(user):
        user.board = await user.run_command("link", pairs=find_any_pair(user.board))
        return user.board

    await start_games(users, "link")
    return await measure_actions(process, users, send_pair, **pace)


async def measure_maze_text(process, users, *, round_count, interval_seconds=0.0):
    await start_races(users, preset="classic")
    # Fast presses need more rounds, to take in their share of standings updates.
    round_count *= 1 if interval_seconds >= 1 else 4
    return await measure_actions(
        process, users, move_on_floor, round_count=round_count, interval_seconds=interval_seconds
    )


async def measure_first_person(process, users, **pace):
    def run_on_floor(user):
        buttons = user.board.buttons
        labels = [
            label
            for label in ("Forward", "Left", "Right", "Back")
            if not buttons[label].get("disabled")
        ]
        return user.click_button(user.board, rng.choice(labels))

    await start_races(users, view_click_count=2, preset="classic")
    return await measure_actions(process, users, run_on_floor, **pace)
