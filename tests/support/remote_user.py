"""A user who reaches a bot process through the fake Discord server."""

import asyncio

from tests.support.fake_discord_server import APPLICATION_ID, JOINED_AT
from tests.support.player import Player
from tests.support.waiting import wait_until

SERVER_ID = 1000 << 22

_COMMAND, _COMPONENT, _MODAL_SUBMIT = 2, 3, 5
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


async def wait_for_response(interaction, timeout_seconds=15):
    async with asyncio.timeout(timeout_seconds):
        return await interaction.response


async def start_race(command, host, *others, **options):
    """Return the public message of a race in play, and each racer's private view."""
    public_message, interaction = await host.run_command(command, **options), host.last_interaction
    views = [await wait_until(lambda: interaction.followup)]
    views += [await user.click_button(public_message, "Join") for user in others]
    if "Start" in views[0].buttons:
        await host.click_button(views[0], "Start")
    await wait_until(lambda: all("Refresh" not in view.buttons for view in views))
    return public_message, views


class RemoteUser(Player):
    """The `send_` methods return the interaction without waiting for its response."""

    def __init__(self, discord, number, server_id=SERVER_ID, shard=None):
        self.discord, self.id, self.server_id = discord, 5000 + number, server_id
        self.channel_id, self.shard, self.last_interaction = server_id + 1, shard, None
        self._user = {
            "id": str(self.id),
            "username": f"p{number}",
            "discriminator": "0",
            "avatar": None,
        }
        self._common_fields = {
            "application_id": APPLICATION_ID, "version": 1, "guild_id": str(server_id),
            "context": 0, "locale": "en-US", "guild_locale": "en-US",
            "attachment_size_limit": 10 << 20, "app_permissions": "117760",
            "channel": {"id": str(self.channel_id), "type": 0, "name": "games", "position": 0},
            "member": {"user": self._user, "roles": [], "joined_at": JOINED_AT, "flags": 0,
                       "permissions": "32"},
            "authorizing_integration_owners": {"0": str(server_id)},
        }  # fmt: skip

    async def send_interaction(self, kind, data, source=None, *, age_seconds=0.0, delivery_count=1):
        discord = self.discord
        interaction = self.last_interaction = discord.create_interaction(
            self.channel_id, self.id, source, age_seconds
        )
        payload = self._common_fields | {
            "id": str(interaction.id),
            "token": interaction.token,
            "type": kind,
            "data": data,
        }
        if source:
            payload["message"] = source.to_json()
        shard = (self.server_id >> 22) % discord.shard_count if self.shard is None else self.shard
        await discord.announce_server(shard, self.server_id, payload["channel"])
        for _ in range(delivery_count):
            await discord.deliver_interaction(shard, payload)
        return interaction

    async def send_click(self, message, custom_id, **delivery):
        return await self.send_interaction(
            _COMPONENT, {"custom_id": custom_id, "component_type": 2}, message, **delivery
        )

    async def send_command(self, name, **options):
        arguments = [
            {"name": key, "type": _OPTION_TYPES[type(value)], "value": value}
            for key, value in options.items()
        ]
        return await self.send_interaction(
            _COMMAND, {"id": "1", "name": name, "type": 1, "options": arguments}
        )

    async def run_command(self, name, **options):
        return await wait_for_response(await self.send_command(name, **options))

    async def click_button(self, message, label):
        return await self.click_custom_id(message, message.get_custom_id(label))

    async def click_custom_id(self, message, custom_id):
        return await wait_for_response(await self.send_click(message, custom_id))

    async def select_values(self, message, custom_id_part, *values):
        select = message.find_select(custom_id_part)
        data = {
            "custom_id": select["custom_id"],
            "component_type": select["type"],
            "values": values,
        }
        return await wait_for_response(await self.send_interaction(_COMPONENT, data, message))

    async def submit_modal(self, modal, text):
        field = {
            "type": 18,
            "id": 2,
            "component": {"type": 4, "id": 3, "custom_id": "text", "value": text},
        }
        data = {"custom_id": modal.modal["custom_id"], "components": [{"type": 10, "id": 1}, field]}
        return await wait_for_response(
            await self.send_interaction(_MODAL_SUBMIT, data, modal.source)
        )

    async def wait_for_edit(self, message, old_text):
        await wait_until(lambda: message.text != old_text)
