import asyncio
import os
import re
import signal
from random import Random

import pytest

from tests.support.database import run_sql
from tests.support.remote_user import RemoteUser, start_race, wait_for_response
from tests.support.solvers import MazeSolver, find_link_pairs, rank_pillar_pairs, read_link_tiles
from tests.support.standings_oracle import SELECT_SCORES, SELECT_STANDINGS, recompute_standings

KILL_COUNT = int(os.environ.get("KILLS", "3"))


class GameLoop:
    """Plays game after game, and after a crash compares the board with the last answer it got."""

    def __init__(self, discord, number):
        self.user, self.board = RemoteUser(discord, number), None
        self.is_in_flight, self.endings, self.move_count = False, set(), 0

    @property
    def session_id(self):
        return int(next(iter(self.board.buttons.values()))["custom_id"].split(":")[1])

    async def play_forever(self):
        while True:
            self.is_in_flight = True
            if self.board is None or "Play again" in self.board.buttons:
                await self.start_game()
            else:
                await self.play_move()
            self.is_in_flight, self.move_count = False, self.move_count + 1
            self.record_ending()

    def record_ending(self):
        if "Play again" in self.board.buttons:
            self.endings.add((self.user.id, self.session_id))

    async def check_progress(self):
        if self.board is not None:
            shown_progress = self.get_progress()
            await wait_for_response(
                await self.user.send_click(self.board, f"board:{self.session_id}:refresh")
            )
            assert shown_progress <= self.get_progress() <= shown_progress + self.is_in_flight
            self.record_ending()


class PillarsLoop(GameLoop):
    async def start_game(self):
        self.board = await self.user.run_command("pillars")
        assert "Submit" in self.board.buttons

    def get_progress(self):
        return (
            3
            if "You win" in self.board.text
            else sum(b["style"] == 3 for b in self.board.buttons.values())
        )

    async def play_move(self):
        await self.user.click_button(
            self.board, (*rank_pillar_pairs(self.board)[0], "Submit")[self.get_progress()]
        )


class LinkLoop(GameLoop):
    async def start_game(self):
        self.board = await self.user.run_command("link")

    def get_progress(self):
        return -len(read_link_tiles(self.board)[0]) // 2

    async def play_move(self):
        await self.user.type_pairs(self.board, find_link_pairs(self.board)[0])


class MazeLoop(GameLoop):
    async def start_game(self):
        self.board = None
        _, (self.board,) = await start_race("maze", self.user, players=1)
        self.solver, self.shown_move_count = MazeSolver(), 0

    def get_progress(self):
        if "North" in self.board.buttons:
            self.shown_move_count = int(re.search(r"\d+$", self.board.get_custom_id("North"))[0])
            return self.shown_move_count
        return self.shown_move_count + 1

    async def play_move(self):
        self.get_progress()
        await self.user.click_button(self.board, self.solver.choose_label(self.board))


@pytest.mark.timeout(120 + 30 * KILL_COUNT)
async def test_sigkill_under_load_loses_no_answered_move_and_no_result(
    discord, process, database_url
):
    process.environment["DATABASE_URL"] = database_url
    rng = Random(KILL_COUNT)
    loops = [(PillarsLoop, LinkLoop, MazeLoop)[n % 3](discord, n) for n in range(24)]
    await process.start()
    await asyncio.gather(*(loop.start_game() for loop in loops))
    for _ in range(KILL_COUNT):
        tasks = [asyncio.create_task(loop.play_forever()) for loop in loops]
        await asyncio.sleep(rng.uniform(0.1, 1.0))
        await process.kill()
        await asyncio.sleep(0.1)  # Let the fake server read what the dead process had sent.
        for task in tasks:
            assert not task.done(), task.exception()
            task.cancel()
        if database_url.startswith("sqlite"):
            assert await run_sql(database_url, "PRAGMA integrity_check") == [("ok",)]
        # Games whose deal was never answered are no player's, and must not pile up to the limit.
        known_ids = ", ".join(str(loop.session_id) for loop in loops if loop.board)
        await run_sql(
            database_url,
            f"UPDATE seats SET activation_sequence = NULL WHERE session_id NOT IN ({known_ids})",
        )
        await process.start()
        await asyncio.gather(*(loop.check_progress() for loop in loops))
        for loop in loops:
            if isinstance(loop, MazeLoop):
                loop.solver.previous_move = None
    recorded = await run_sql(database_url, "SELECT user_id, session_id FROM match_results")
    assert sorted(recorded) == sorted(ending for loop in loops for ending in loop.endings)
    assert recorded
    assert set(await run_sql(database_url, SELECT_STANDINGS)) == recompute_standings(
        await run_sql(database_url, SELECT_SCORES)
    )
    print(
        f"{KILL_COUNT} kills, {sum(g.move_count for g in loops)} actions, {len(recorded)} results"
    )


async def test_sigterm_answers_what_is_under_way_and_exits_cleanly(discord, bot, ann):
    board, arrived = await ann.run_command("pillars"), asyncio.Event()

    async def delay_request(_):
        arrived.set()
        await asyncio.sleep(1)

    discord.before_request = delay_request
    press = await ann.send_click(board, board.get_custom_id("4"))
    await arrived.wait()
    bot.child.send_signal(signal.SIGTERM)
    assert await bot.child.wait() == 0
    assert "Picked: 4" in press.response.result().alt_text
    assert "WARNING" not in bot.log
    assert not (bot.directory / "puzzlehall.db-wal").exists()
