"""What Puzzlehall is measured against: bare discord.py, and the `discord-games` package."""

import os
from types import SimpleNamespace

import discord
import uvloop


def run_floor():
    """Answer every press with twelve buttons, with no game and no storage."""

    async def on_interaction(interaction):
        view = discord.ui.LayoutView()
        view.add_item(discord.ui.TextDisplay("Your move."))
        for first in range(0, 12, 4):
            buttons = (
                discord.ui.Button(label=str(number), custom_id=f"floor:{number}")
                for number in range(first, first + 4)
            )
            view.add_item(discord.ui.ActionRow(*buttons))
        view.stop()
        if interaction.message:
            await interaction.response.edit_message(view=view)
        else:
            await interaction.response.send_message(view=view)

    _run_client(on_interaction)


def run_peer():
    """Play 2048 with images, which stores nothing."""
    from discord_games.button_games import BetaTwenty48

    async def on_interaction(interaction):
        async def send_message(**message):
            return (await interaction.response.send_message(**message)).resource

        if interaction.type is discord.InteractionType.application_command:
            await BetaTwenty48(render_image=True).start(
                SimpleNamespace(author=interaction.user, send=send_message)
            )

    _run_client(on_interaction)


def _run_client(on_interaction):
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    client.event(on_interaction)
    uvloop.run(client.start(os.environ["DISCORD_TOKEN"]))
