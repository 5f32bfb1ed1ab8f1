"""A set-up either works, or gets one line that names the cause before the bot comes online."""

import asyncio
import os
import signal
import subprocess
import sys
from importlib.metadata import version

import discord as discord_py
import pytest
from typer.testing import CliRunner

from bot import cli
from bot.discord_adapter.login import get_identify_delay
from tests.support.database import run_sql
from tests.support.waiting import wait_until

ENTRY_POINT_COMMAND = {"type": 4, "name": "launch", "handler": 2, "integration_types": [0]}


async def assert_refused(process, cause, commands=("run", "check")):
    for command in commands:
        exit_code, output = await process.run_cli(command)
        problems = [
            line
            for line in output.splitlines()
            if not line.startswith(("The database", "Discord knows")) and " INFO " not in line
        ]
        assert (exit_code, len(problems)) == (1, 1), output
        assert cause in problems[0]
    assert process.discord.request_counts["identify"] == 0


async def terminate_connections(postgres_url):
    name = postgres_url.rsplit("/", 1)[1]
    await run_sql(
        os.environ["TEST_POSTGRES_URL"],
        f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'",
    )


async def test_postgres_url_with_libpq_options_works(process, postgres_url, ann):
    options = "sslmode=prefer&channel_binding=prefer&connect_timeout=9&options=-c%20jit%3Doff"
    process.environment["DATABASE_URL"] = f"{postgres_url}?{options}"
    await process.start()
    assert "Submit" in (await ann.run_command("pillars")).buttons


async def test_unescaped_password_is_never_printed(process):
    process.environment["DATABASE_URL"] = "postgres://me:one@two/three@127.0.0.1:1/games"
    await assert_refused(process, "Cannot use the database games on 127.0.0.1")
    assert not {"one", "two", "three"} & set(process.log.replace("/", " ").split())


async def test_first_command_works_after_idle_connections_are_dropped(process, postgres_url, ann):
    process.environment["DATABASE_URL"] = postgres_url
    await process.start()
    await ann.run_command("leaderboard")
    await terminate_connections(postgres_url)
    assert "Submit" in (await ann.run_command("pillars")).buttons


async def test_restore_is_refused_beside_a_running_bot_on_postgres(process, postgres_url, ann):
    process.environment["DATABASE_URL"] = postgres_url
    host = type(process)(process.discord, process.directory, DATABASE_URL=postgres_url)
    await process.start()
    await terminate_connections(postgres_url)
    await ann.run_command("pillars")
    await host.run_cli("backup", "copy.db")
    assert "already running" in (await host.run_cli("restore", "--force", "copy.db"))[1]


async def test_commands_cleared_on_discord_are_reported_and_registered_again(discord, bot):
    await bot.kill()
    assert "commands are up to date" in (await bot.run_cli("check"))[1]
    discord.commands = []
    assert "missing or outdated" in (await bot.run_cli("check"))[1]
    await bot.start()
    assert (len(discord.commands), discord.request_counts["PUT", "applications"]) == (10, 2)


@pytest.mark.parametrize("enabled_types", [[0], [1], [0, 1]])
async def test_commands_mirror_the_install_types_and_keep_an_entry_point(
    discord, process, enabled_types
):
    discord.application["integration_types_config"] = {str(each): {} for each in enabled_types}
    discord.commands = [ENTRY_POINT_COMMAND | {"integration_types": enabled_types}]
    await process.start()
    commands = {command["name"]: command for command in discord.commands}
    assert commands["maze"]["integration_types"] == enabled_types
    assert ("settings" in commands) == (0 in enabled_types)
    assert commands["launch"]["handler"] == 2


async def test_interactions_endpoint_url_is_refused(discord, process):
    discord.application["interactions_endpoint_url"] = "https://example.com/interactions"
    await assert_refused(process, "Interactions Endpoint URL")


@pytest.mark.parametrize(("name", "mode"), [("data/games.db", 0o400), ("data", 0o500), ("data", 0)])
async def test_database_without_write_permission_is_refused(process, name, mode):
    process.environment["DATABASE_URL"] = "sqlite:///data/games.db"
    await process.run_cli("migrate")
    (process.directory / name).chmod(mode)
    process.obeys_permissions = True
    try:
        await assert_refused(process, str(process.directory / name))
    finally:
        (process.directory / name).chmod(0o700)


async def test_read_only_postgres_is_refused(process, postgres_url):
    process.environment["DATABASE_URL"] = postgres_url
    await process.run_cli("migrate")
    process.environment["DATABASE_URL"] += "?options=-c%20default_transaction_read_only%3Don"
    await assert_refused(process, "read-only")


@pytest.mark.parametrize("shard_count", [1, 16])
def test_get_identify_delay_keeps_a_crash_loop_within_the_daily_limit(shard_count):
    elapsed_seconds, remaining = 0, 1000
    while True:
        limits = discord_py.SessionStartLimits(
            total=1000,
            remaining=remaining,
            reset_after=(86_400 - elapsed_seconds) * 1000,
            max_concurrency=1,
        )
        delay_seconds = get_identify_delay(limits, shard_count)
        assert (delay_seconds == 0) == (remaining >= 500)
        elapsed_seconds += delay_seconds + 1
        if elapsed_seconds >= 86_400:
            break
        remaining -= shard_count
    assert 0 < remaining < 200


async def test_run_waits_when_few_identifies_are_left_and_still_stops_on_sigterm(discord, process):
    discord.session_start_limit["remaining"] = 60
    await process.spawn_child("run")
    await wait_until(lambda: "restarting in a loop" in process.log, 60)
    process.child.terminate()
    assert await process.child.wait() == 0
    assert discord.request_counts["identify"] == 0


def test_python_m_bot_prints_the_version(repository):
    command = [sys.executable, "-m", "bot", "--version"]
    output = subprocess.check_output(command, cwd=repository, text=True)
    assert output == f"Puzzlehall {version('puzzlehall')}\n"


async def test_demo_started_with_sigint_ignored_stops_on_sigterm(repository):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo", "--no-browser"),
        cwd=repository,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN),
    )
    try:
        assert b"Play at" in await process.stdout.readline()
        process.terminate()
        assert await asyncio.wait_for(process.wait(), 20) == 0
    finally:
        if process.returncode is None:
            process.kill()


def test_demo_without_its_extra_prints_the_line_of_the_readme(repository, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    result = CliRunner().invoke(cli.app, ["demo"])
    assert result.exit_code == 1
    assert f"\n{result.output.splitlines()[-1]}\n" in (repository / "README.md").read_text()
