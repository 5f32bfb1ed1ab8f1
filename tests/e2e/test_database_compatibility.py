"""Databases that release 0.1.1 wrote. Every later release must migrate them whole and play on."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import MetaData, func, select

from bot.db.migration_runner import migrate_database
from tests.support.database import open_database
from tests.support.fake_discord_server import EPHEMERAL_FLAG, FakeMessage
from tests.support.remote_user import RemoteUser
from tests.support.solvers import rank_pillar_pairs
from tests.support.waiting import wait_until

FIXTURES = Path(__file__).parent.parent / "fixtures"
POSTED_MESSAGES = json.loads((FIXTURES / "format-0001-with-messages.json").read_text())


async def load_dump(process, database_url, file_name):
    """Load a SQLite dump in format 0001. PostgreSQL gets that schema, and then the same rows."""
    file = process.directory / "puzzlehall.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((FIXTURES / file_name).read_text())
    process.environment |= {"DATABASE_URL": database_url, "KEEP_DAYS": "36500"}
    if database_url.startswith("sqlite"):
        return
    source_schema, target_schema = MetaData(), MetaData()
    async with open_database(file) as source, open_database(database_url) as target:
        await migrate_database(target, "0001")
        await source.run_transaction(source_schema.reflect)
        await target.run_transaction(target_schema.reflect)
        for name, table in target_schema.tables.items():
            await target.execute_all(table.delete())
            if rows := [
                row._asdict() for row in await source.fetch_all(select(source_schema.tables[name]))
            ]:
                await target.execute_all(table.insert().values(rows))
        await target.fetch_all(select(func.setval("scores_id_seq", 1000)))


def restore_message(discord, posted):
    user = RemoteUser(discord, posted["user_id"] - 5000)
    message = FakeMessage(user.channel_id, posted["flags"], user.id)
    message.id, message.components = int(posted["id"]), posted["components"]
    discord.messages[message.id] = message
    return user, message


async def finish_game(user, board):
    if "Start" in board.buttons:
        await user.click_button(board, "Start")
        await wait_until(lambda: "View" in board.buttons)
    while "Submit" in board.buttons:
        for label in rank_pillar_pairs(board)[0]:
            if board.buttons[label]["style"] != 3:
                await user.click_button(board, label)
        await user.click_button(board, "Submit")
    for label in [
        label for label, button in board.buttons.items() if "close" in button["custom_id"]
    ]:
        await user.click_button(board, label)
    await user.walk_maze(await user.clear_link(board))


async def test_every_open_game_can_be_finished(discord, process, database_url, ann):
    await load_dump(process, database_url, "format-0001.sql")
    await process.start()
    seats = await process.run_sql(
        "SELECT session_id, user_id FROM seats WHERE activation_sequence > 0 ORDER BY 1 DESC"
    )
    assert len(dict(seats)) == 11
    assert "p1 **1**" in (await ann.run_command("leaderboard")).text
    for session_id, user_id in seats:
        user = RemoteUser(discord, user_id - 5000)
        old_message = FakeMessage(user.channel_id, EPHEMERAL_FLAG)
        await finish_game(
            user, await user.click_custom_id(old_message, f"board:{session_id}:refresh")
        )
    assert set(seats) <= set(
        await process.run_sql("SELECT session_id, user_id FROM match_results WHERE is_solved")
    )


async def test_open_games_keep_their_boards_and_points_and_their_posted_buttons_play(
    discord, process, database_url
):
    await load_dump(process, database_url, "format-0001-with-messages.sql")
    await process.start()

    def read_state(message):
        return message.alt_text.partition(" Open")[0], re.findall(
            r"(?<=· )\d+ points|\d+% explored", message.text
        )

    for posted in reversed(POSTED_MESSAGES["open_games"]):
        user, message = restore_message(discord, posted)
        old_state, quit_id = read_state(message), message.get_custom_id("Quit")
        old_ids = [
            button["custom_id"] for button in message.buttons.values() if not button.get("disabled")
        ]
        await user.click_custom_id(message, quit_id.replace("quit", "refresh"))
        assert read_state(message) == old_state, posted["name"]
        move_ids = [custom_id for custom_id in old_ids if re.search(":play|:start", custom_id)]
        count_query = (
            f"SELECT count(*) FROM match_events WHERE session_id = {quit_id.split(':')[1]}"
        )
        event_count = await process.run_sql(count_query)
        for custom_id in move_ids[:2]:
            await user.click_custom_id(message, custom_id)
        assert await process.run_sql(count_query) > event_count, posted["name"]
    assert "ERROR" not in process.log


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_every_other_posted_button_still_works(discord, process, database_url):
    await load_dump(process, database_url, "format-0001-with-messages.sql")
    await process.start()
    for posted in POSTED_MESSAGES["other_messages"]:
        user, message = restore_message(discord, posted)
        for button in message.buttons.values():
            answer = await user.click_custom_id(message, button["custom_id"])
            assert not re.search("no longer works|went wrong|cleared away", answer.text), button
    assert "ERROR" not in process.log
