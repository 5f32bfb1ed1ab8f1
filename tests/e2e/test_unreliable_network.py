"""Every mode, played on the real process through jitter, reordering, resets, 429s and 5xx."""

import asyncio
import os
import re
import time
from collections import Counter
from itertools import chain
from random import Random

import pytest

from bot.discord_adapter.message_builder import build_message
from bot.games.registry import PLUGINS
from bot.locales import get_translator
from bot.messaging.screen_loader import ScreenLoader
from bot.models import PUBLIC_MESSAGE
from tests.support import instrumented_bot
from tests.support.database import open_services
from tests.support.message_parser import ParsedMessage
from tests.support.network_faults import NetworkFaults
from tests.support.remote_user import SERVER_ID, RemoteUser
from tests.support.solvers import find_link_pairs, rank_pillar_pairs

GAME_COUNT = int(os.environ.get("NETWORK_GAMES", "24"))
BATCH_SIZE = 48
ROUND_SECONDS = 12
ENDING_LABELS = {"Quit", "End", "Pause"}
MODES = [
    ("pillars", {}, 1),
    ("pillars", {"mode": "channel"}, 3),
    ("pillars", {"mode": "sprint"}, 1),
    ("link", {"size": "small"}, 1),
    ("link", {"size": "mini", "gravity": "down"}, 1),
    ("link", {"size": "small", "mode": "coop"}, 3),
    ("link", {"size": "mini", "mode": "coop"}, 2),
    ("link", {"size": "small", "mode": "versus"}, 2),
    ("maze", {"size": 3, "floors": 1, "players": 3}, 3),
    ("maze", {"size": 3, "floors": 1, "players": 1, "rounds": 2}, 1),
    ("tournament", {"rounds": 3}, 4),
    ("daily", {"game": "pillars"}, 1),
    ("daily", {"game": "link"}, 1),
    ("daily", {"game": "maze"}, 1),
]


def list_game_messages(discord, channel_id):
    return [
        message
        for message in discord.messages.values()
        if message.channel_id == channel_id and not message.is_deleted and get_session_id(message)
    ]


def get_session_id(message):
    custom_ids = " ".join(button["custom_id"] for button in message.buttons.values())
    found = re.search(r"(?:board|hall|share):(\d+)", custom_ids)
    return found and int(found[1])


async def play_impatiently(player, rng, command, options, is_host):
    """Press what the screen offers without waiting for answers, and stop at a random moment."""
    for _ in range(rng.randint(4, 36) + 70 * (command == "tournament")):
        visible = [
            message
            for message in list_game_messages(player.discord, player.channel_id)
            if not message.is_private or message.user_id == player.id
        ]
        if visible and is_host and command == "tournament":
            await start_tournament(player, visible[-1])
        elif visible:
            await press_next_button(player, rng, max(visible, key=lambda m: (m.is_private, m.id)))
        elif is_host:
            await player.send_command(command, **options)
            await asyncio.sleep(3)
        await asyncio.sleep(rng.choice([0.05, 0.3, 0.6, 1.2]))


async def start_tournament(host, message):
    """Start once somebody has joined, and skip every break, without playing."""
    for label in {"Start", "Next round"} & message.buttons.keys():
        await host.send_click(message, message.get_custom_id(label))


async def press_next_button(player, rng, message):
    enabled = [label for label, button in message.buttons.items() if not button.get("disabled")]
    labels = [rng.choice([label for label in enabled if label not in ENDING_LABELS] or enabled)]
    if rng.random() < 0.02 and "Quit" in enabled:
        await player.send_click(message, message.get_custom_id("Quit"))
        await asyncio.sleep(1)
        if (question := player.last_interaction.original) and "Cancel" in question.buttons:
            await player.send_click(question, question.get_custom_id("Quit"))
        return
    if "Submit" in enabled and rng.random() < 0.5:
        labels = [*rank_pillar_pairs(message)[0], "Submit"]
    elif "Enter pairs" in enabled and rng.random() < 0.4:
        await player.send_command("link", pairs=" ".join(find_link_pairs(message, 5)))
        return
    for custom_id in map(message.get_custom_id, labels):
        await player.send_click(message, custom_id)


def normalize_message(message):
    """Mask what a message shows as of its last press: clock, rank, rivals and next daily."""
    text = re.sub(
        r"(?<![\d*])\d+:\d\d(?![.\d])| In sight: .*|-# Your place overall.*", "", message.text
    )
    text = re.sub("[👾⬜🟨🔼🔽🔃🏁]|\n-# A daily is one timed try.*", "", text)
    buttons = {label: button for label, button in message.buttons.items() if "Daily" not in label}
    return text, message.alt_text, buttons


class ShownViewMode:
    """A view mode belongs to the player, and a press in their other maze may have changed it."""

    def __init__(self, message):
        self._message = message

    async def get_view_mode(self, user_id, game_name):
        if "View" not in self._message.buttons:
            return ""
        next_projection, skin = self._message.get_custom_id("View").split(":")[-1].split("/")
        return {"map": "text/", "3d": "map/", "text": "3d/"}[next_projection] + skin


async def find_stale_messages(discord, database_url, channel_ids):
    """Compare each message with what a new process would render from the database."""

    def get_time():
        return round(time.time() * 1000)

    async def skip_image(_):
        return b""

    stale = []
    presenters = {plugin.presenter.game.name: plugin.presenter for plugin in PLUGINS}
    async with open_services(database_url, get_time) as services:
        for message in chain(
            *(list_game_messages(discord, channel_id) for channel_id in channel_ids)
        ):
            session = await services.cache.get_session(get_session_id(message))
            message_key = (
                session.get_seat(message.user_id) if message.is_private else PUBLIC_MESSAGE
            )
            screens = ScreenLoader(presenters, ShownViewMode(message), services.dailies, get_time)
            screen = await screens.load_screen(session, message_key, get_translator("en"), None)
            expected = ParsedMessage((await build_message(screen, skip_image)).components)
            if normalize_message(message) != normalize_message(expected) and not message.is_orphan:
                stale.append(f"{normalize_message(message)}\n{normalize_message(expected)}")
    return stale


@pytest.mark.timeout(300 + 3 * GAME_COUNT)
async def test_messages_converge_and_nobody_loses_by_an_unseen_board(discord, process):
    process.entry_point = instrumented_bot.ENTRY_POINT
    process.environment["ROUND_SECONDS"] = str(ROUND_SECONDS)
    await process.start()
    rng, fault_counts, seen_boards = Random(GAME_COUNT), Counter(), set()

    def record_board(message):
        if {"9", "Hint", "View"} & message.buttons.keys():
            seen_boards.add(
                (get_session_id(message), message.user_id if message.is_private else None)
            )

    discord.on_message_changed = record_board
    for first in range(0, GAME_COUNT, BATCH_SIZE):
        games, channel_ids = [], []
        for number in range(first, min(first + BATCH_SIZE, GAME_COUNT)):
            command, options, player_count = MODES[number % len(MODES)]
            for index in range(player_count):
                player = RemoteUser(discord, 10 * number + index, SERVER_ID + (number << 22))
                games.append(
                    play_impatiently(player, Random(rng.random()), command, options, index == 0)
                )
            channel_ids.append(player.channel_id)
        with NetworkFaults(discord, rng) as faults:
            await asyncio.gather(*games)
        fault_counts += faults.counts
        # Long enough for the pause after a 429, a series' break and an abandoned round.
        deadline = time.monotonic() + 45
        url = process.environment["DATABASE_URL"]
        while stale := await find_stale_messages(discord, url, channel_ids):
            assert time.monotonic() < deadline, "\n\n".join(stale)
            await asyncio.sleep(1)
    losses = await process.run_sql(
        "SELECT session_id, user_id FROM match_results WHERE NOT is_solved"
    )
    assert not [loss for loss in losses if not {loss, (loss[0], None)} & seen_boards]
    assert "Traceback" not in process.log
    assert len(fault_counts) == 7, "every kind of fault must have been injected"
    modes = await process.run_sql(
        "SELECT DISTINCT game, daily_day IS NULL, config->>'format' FROM sessions"
    )
    assert len(modes) == 9
    assert await process.run_sql("SELECT id FROM sessions WHERE config->>'round' = 3")
    ((session_count,),) = await process.run_sql("SELECT count(*) FROM sessions")
    orphan_count = sum(m.is_orphan and bool(get_session_id(m)) for m in discord.messages.values())
    print(
        f"{session_count} sessions, {len(discord.interactions)} interactions, {len(losses)} losses,"
        f" {len(discord.messages)} messages, {orphan_count} orphans, faults: {dict(fault_counts)}"
    )
