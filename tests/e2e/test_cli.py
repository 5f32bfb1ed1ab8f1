"""`puzzlehall` as a host meets it."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.support.bot_process import find_free_port
from tests.support.database import run_sql
from tests.support.fake_discord_server import TOKEN
from tests.support.remote_user import start_race
from tests.support.solvers import find_link_pairs
from tests.support.waiting import wait_until


async def test_run_needs_only_a_token_and_logs_an_invite_with_few_permissions(process, ann):
    process.environment = {"HOME": str(process.directory), "DISCORD_TOKEN": None}
    (process.directory / ".env").write_bytes(f'\ufeffDISCORD_TOKEN = "Bot {TOKEN}"\r\n'.encode())
    await process.start()
    assert "Submit" in (await ann.run_command("pillars")).buttons
    await wait_until(lambda: "permissions=101376" in process.log)
    (database,) = process.directory.rglob("puzzlehall.db")
    assert database.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("environment", "message"),
    [
        ({"DISCORD_TOKEN": None}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "hunter2.wrong"}, "rejected DISCORD_TOKEN"),
        ({"ACTIONS_PER_SECOND": "hunter2"}, "ACTIONS_PER_SECOND"),
        ({"DATABASE_URL": "mysql://me:hunter2@localhost/x"}, "DATABASE_URL must look like"),
        ({"DATABASE_URL": "sqlite:////dev/null/x.db"}, "/dev/null/x.db"),
        (
            {"DATABASE_URL": f"postgres://me:hunter2@127.0.0.1:{find_free_port()}/x"},
            "Cannot use the database",
        ),
    ],
    ids=["no token", "wrong token", "bad setting", "bad url", "unwritable", "no server"],
)
async def test_bad_setup_gets_one_plain_message(process, environment, message):
    process.environment |= environment
    for command in ("run", "check"):
        code, output = await process.run_cli(command)
        problems = [
            line
            for line in output.splitlines()
            if not line.startswith(("The database", "Discord knows"))
        ]
        assert (code, len(problems)) == (1, 1), output
        assert message in problems[0]
        assert "hunter2" not in output


async def test_check_passes_a_good_set_up_and_a_second_process_is_refused(discord, bot):
    second = type(bot)(discord, bot.directory)
    code, output = await second.run_cli("check")
    assert (code, "sound and writable" in output) == (0, True)
    for command in (["run"], ["restore", "--force", "puzzlehall.db"]):
        assert "already running" in (await second.run_cli(*command))[1]


async def test_backup_during_play_restores_and_overwrites_nothing_without_force(
    discord, process, database_url, ann, bob
):
    process.environment["DATABASE_URL"] = database_url
    host = type(process)(discord, process.directory, DATABASE_URL=database_url)
    await process.start()
    board = await ann.run_command("pillars")
    await ann.click_button(board, "5")
    backing_up = asyncio.create_task(host.run_cli("backup", "copy.db"))
    while not backing_up.done():
        await bob.answer_pillars(await bob.run_command("pillars"))
    assert backing_up.result()[0] == 0, host.log
    assert "already exists" in (await host.run_cli("backup", "copy.db"))[1]
    await ann.click_button(board, "6")
    await process.kill()
    assert "already holds games" in (await host.run_cli("restore", "copy.db"))[1]
    (process.directory / "junk.db").write_text("not a database")
    (process.directory / "empty.db").touch()
    for file in ("junk.db", "empty.db"):
        assert (await host.run_cli("restore", "--force", file))[0] == 1
    assert (await host.run_cli("restore", "--force", "copy.db"))[0] == 0, host.log
    await process.start()
    assert "Picked: 5, 7." in (await ann.click_button(board, "7")).alt_text
    assert "You win" in (await bob.answer_pillars(await bob.run_command("pillars"))).text


async def test_restore_moves_sqlite_to_postgres_whole(bot, postgres_url, ann, bob):
    await ann.answer_pillars(await ann.run_command("daily", game="pillars"))
    link = await ann.run_command("link", size="small")
    await ann.type_pairs(link, find_link_pairs(link)[0])
    _, views = await start_race("maze", ann, bob)
    await ann.walk_maze(views[0])
    await ann.select_values(await ann.run_command("settings"), ":channels", str(ann.channel_id))
    await bot.kill()
    sqlite_url, bot.environment["DATABASE_URL"] = bot.environment["DATABASE_URL"], postgres_url
    assert (await bot.run_cli("restore", "puzzlehall.db"))[0] == 0, bot.log
    assert (await bot.run_cli("backup", "back.db"))[0] == 0, bot.log
    for (table,) in await run_sql(
        sqlite_url, "SELECT name FROM sqlite_master WHERE type = 'table'"
    ):
        there, back = [
            await run_sql(url, f"SELECT * FROM {table}")
            for url in (sqlite_url, f"sqlite:///{bot.directory}/back.db")
        ]
        assert set(there) == set(back), table
    await bot.start()
    assert "Board cleared" in (await ann.clear_link(link)).text
    assert "rating 1579" in (await bob.walk_maze(views[1])).text
    assert "Daily streak: 1" in (await ann.run_command("stats")).text
    assert (
        await ann.click_button(await ann.run_command("privacy"), "Export my data")
    ).file_size > 1000


async def test_database_of_a_newer_release_is_refused_untouched(process):
    for command in (["migrate"], ["backup", "rehearsal.db"], ["restore", "rehearsal.db"]):
        assert (await process.run_cli(*command))[0] == 0
    file = process.directory / "puzzlehall.db"
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    before = file.read_bytes()
    code, output = await process.run_cli("run")
    assert (code, "newer Puzzlehall" in output) == (1, True)
    assert file.read_bytes() == before
