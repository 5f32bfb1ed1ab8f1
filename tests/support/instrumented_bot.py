"""The real program, with a wall clock that a test can step and shorter rounds."""

import os
import time
from datetime import UTC, datetime
from pathlib import Path

import discord

ENTRY_POINT = "tests.support.instrumented_bot:main"
CLOCK_OFFSET_FILE = "clock-offset"


def step_wall_clock(process, seconds):
    """Make the wall clock of `process` differ from the true time by `seconds`."""
    partial_file = process.directory / f"{CLOCK_OFFSET_FILE}.partial"
    partial_file.write_text(str(seconds))
    partial_file.replace(process.directory / CLOCK_OFFSET_FILE)


def main():
    from bot import cli
    from engine.games.pillars import game as pillars
    from engine.match import config

    get_true_time, offset_file = time.time, Path(CLOCK_OFFSET_FILE)

    def get_skewed_time():
        return get_true_time() + (float(offset_file.read_text()) if offset_file.exists() else 0)

    time.time = get_skewed_time
    discord.utils.utcnow = lambda: datetime.fromtimestamp(get_skewed_time(), UTC)
    if round_ms := int(os.environ.get("ROUND_SECONDS", "0")) * 1000:
        pillars.ROUND_MS = pillars.SPRINT_MS = config.TOURNAMENT_ROUND_LIMIT_MS = round_ms
    cli.app()
