"""The `puzzlehall` program. Each command imports what it needs, so that it starts sooner."""

import asyncio
import sys
import webbrowser
from collections.abc import Callable, Coroutine
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.errors import ConfigurationError
from bot.garbage_collection import pause_collector
from bot.logging_config import configure_logging
from bot.settings import Settings, load_settings

if sys.platform == "win32":
    # psycopg cannot use the default event loop of Windows.
    from asyncio import SelectorEventLoop as new_event_loop  # noqa: N813
else:
    from uvloop import new_event_loop

Job = Callable[[Settings], Coroutine[Any, Any, str | None]]

_DEMO_INSTALL_LINE = (
    "python3 -m venv .venv && .venv/bin/pip install -q -c constraints.txt '.[demo]'"
    " && .venv/bin/puzzlehall demo"
)

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _print_version(is_requested: bool) -> None:
    if is_requested:
        typer.echo(f"Puzzlehall {version('puzzlehall')}")
        raise typer.Exit


@app.callback()
def accept_options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version and exit.")
    ] = False,
) -> None:
    """Puzzlehall, a Discord bot with three puzzle games."""


@app.command("run")
def run_bot() -> None:
    """Run the bot on Discord. Needs DISCORD_TOKEN."""
    pause_collector()
    from bot import runner

    _run_jobs(runner.run_bot)


@app.command("demo")
def start_demo(
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65_535, help="A port on 127.0.0.1; any free one by default."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
) -> None:
    """Play in your browser, with no token or account."""
    if find_spec("simcord") is None:
        typer.echo(f"The demo is not installed. In a clone, run:\n{_DEMO_INSTALL_LINE}", err=True)
        raise typer.Exit(1)
    from bot.demo import run_demo

    def announce_url(url: str) -> None:
        typer.echo(f"Play at {url}\nType / in the message box. Ctrl+C ends the demo and its games.")
        if browser:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, url)

    try:
        asyncio.run(run_demo(port, announce_url))
    except ConfigurationError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None


@app.command("migrate")
def migrate_database() -> None:
    """Create or upgrade the database. `run` does this too."""
    from bot import maintenance

    _run_jobs(maintenance.migrate_database)


@app.command("check")
def check_setup() -> None:
    """Say what is wrong with the settings, the database or the token."""
    from bot import maintenance, runner

    _run_jobs(maintenance.check_database, runner.check_discord)


@app.command("backup")
def back_up_database(
    file: Path, force: Annotated[bool, typer.Option("--force", help="Overwrite the file.")] = False
) -> None:
    """Copy the database to a SQLite file. Games can go on meanwhile."""
    from bot import maintenance

    _run_jobs(lambda settings: maintenance.back_up_database(settings, file, overwrite=force))


@app.command("restore")
def restore_database(
    file: Path,
    force: Annotated[
        bool, typer.Option("--force", help="Replace what the database holds.")
    ] = False,
) -> None:
    """Load a backup, or any Puzzlehall SQLite file, into DATABASE_URL. Stop the bot first."""
    from bot import maintenance

    _run_jobs(lambda settings: maintenance.restore_database(settings, file, overwrite=force))


def _run_jobs(*jobs: Job) -> None:
    """Run every job, and end with a failure if any had a problem."""
    problems: list[str] = []
    for job in jobs:
        try:
            settings = load_settings()
            configure_logging(settings)
            with asyncio.Runner(loop_factory=new_event_loop) as loop_runner:
                if report := loop_runner.run(job(settings)):
                    typer.echo(report)
        except ConfigurationError as error:
            problems.append(str(error))
    if problems:
        typer.echo("\n".join(dict.fromkeys(problems)), err=True)
        raise typer.Exit(1)
