"""Saves a database in this release's format, with open games of every kind.

Run `python -m tests.tools.generate_database_fixture` once for each released format.
"""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.bot_process import BotProcess
from tests.support.fake_discord_server import FakeDiscordServer
from tests.support.remote_user import RemoteUser, start_race
from tests.support.solvers import find_link_pairs, rank_pillar_pairs

FIXTURES = Path(__file__).parent.parent / "fixtures"


async def start_games(discord):
    ann, bob, cat = (RemoteUser(discord, number) for number in (1, 2, 3))
    await ann.win_pillars()
    board = await ann.run_command("pillars", difficulty="hard")
    await ann.click_button(board, rank_pillar_pairs(board)[0][0])
    for user, options in ((ann, {"gravity": "down"}), (bob, {"mode": "coop"})):
        board = await user.run_command("link", size="small", **options)
        for label in ("Hint", "Shuffle"):
            await user.type_pairs(board, find_link_pairs(board)[0])
            await user.click_button(board, label)
    for game_name in ("pillars", "link", "maze"):
        await cat.run_command("daily", game=game_name)
    await ann.run_command("maze", size=4)
    _, (view, _) = await start_race("link", ann, bob, mode="versus", size="small")
    await ann.type_pairs(view, find_link_pairs(view)[0])
    _, (view, _) = await start_race("maze", ann, bob, bots=1, rounds=2)
    await ann.walk_maze(view, 5)
    _, (view, _) = await start_race("pillars", ann, bob, mode="channel")
    await ann.answer_pillars(view)


async def save_fixture():
    with TemporaryDirectory() as directory:
        async with (
            FakeDiscordServer() as discord,
            BotProcess(discord, Path(directory)).keep_running(),
        ):
            await start_games(discord)
        with closing(sqlite3.connect(Path(directory, "puzzlehall.db"))) as connection:
            (revision,) = connection.execute("SELECT * FROM alembic_version").fetchone()
            connection.execute("DELETE FROM message_handles")
            with (FIXTURES / f"format-{revision}.sql").open("x") as file:
                file.writelines(f"{line}\n" for line in connection.iterdump())


if __name__ == "__main__":
    asyncio.run(save_fixture())
