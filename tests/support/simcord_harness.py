"""The real bot, on a real database, in SimCord's Discord."""

import sqlite3
from contextlib import asynccontextmanager, closing
from unittest.mock import patch

from simcord import Env, actors, interactions
from simcord.backend import serializers

from bot.application import Application
from bot.settings import Settings
from tests.support.message_parser import ParsedMessage
from tests.support.player import Player

_EPHEMERAL_FLAG, _COMPONENTS_V2_FLAG = 1 << 6, 1 << 15

# SimCord polls for the bot to become idle, and the default 50 ms would be most of a test's time.
Env._settle_internal.__kwdefaults__["idle"] = 0.001


class LiveMessage(ParsedMessage):
    """A message, always as it is now."""

    def __init__(self, env, channel_id, message_id):
        self._env, self.channel_id, self.id = env, channel_id, message_id

    @property
    def record(self):
        return self._env.backend.get_message(self.channel_id, self.id)

    @property
    def exists(self):
        return self.id in self._env.backend.messages[self.channel_id]

    @property
    def components(self):
        return self.record.components

    @property
    def content(self):
        return self.record.content

    @property
    def is_private(self):
        return bool(self.record.flags & _EPHEMERAL_FLAG)

    @property
    def file(self):
        (attachment,) = self.record.attachments
        return self._env.backend.cdn.get(attachment["url"])


class SimulatedUser(Player):
    def __init__(self, harness, actor, channel):
        self._env, self.actor, self.channel, self.id = harness.env, actor, channel, actor.id
        self.payload_overrides = harness.payload_overrides.setdefault(actor.id, {})
        self.followup = None

    async def run_command(self, name, **options):
        channels = (self.channel,) if self.channel.guild else ()
        return self._read_response(await self.actor.slash(*channels, name, **options))

    async def click_button(self, message, label):
        assert not message.buttons[label].get("disabled"), f"{label} is disabled"
        return await self.click_custom_id(message, message.get_custom_id(label))

    async def click_custom_id(self, message, custom_id, **data):
        """Press a control that the message may no longer have, as a slow phone does."""
        result = await actors._dispatch_actor_interaction(
            self.actor,
            3,
            self.channel,
            {"custom_id": custom_id, "component_type": 2} | data,
            extra={"message": dict(serializers.message_payload(self._env.backend, message.record))},
            source_message_id=message.id,
        )
        return result if result.modal else self._read_response(result)

    async def select_values(self, message, custom_id_part, *values):
        custom_id = message.find_select(custom_id_part)["custom_id"]
        source = next(
            other for other in self.channel.history(viewer=self.actor) if other.id == message.id
        )
        return self._read_response(await self.actor.select(source, values, custom_id=custom_id))

    async def submit_modal(self, modal, text):
        return self._read_response(await self.actor.submit_modal(modal, {"text": text}))

    def _read_response(self, result):
        assert result.acknowledged, "an interaction got no response"
        followups = [
            LiveMessage(self._env, self.channel.id, message.id) for message in result.followups
        ]
        self.followup = next(iter(followups), None)
        return LiveMessage(self._env, self.channel.id, result.response.id)


class BotHarness:
    """A server with one channel and three members: ann, bob and cat."""

    def __init__(self, database_file, database_url=None):
        self.database_file, self.payload_overrides = database_file, {}
        self._database_url = database_url or f"sqlite:///{database_file}"
        self.env = Env(self._create_client(), settle_timeout=60)

    async def start_bot(self):
        await self.env.start()
        self.guild = self.env.create_guild("Home")
        self.channel = self.guild.create_text_channel("games")
        self.ann, self.bob, self.cat = map(self.add_user, ("ann", "bob", "cat"))
        await self.env.settle()

    async def stop_bot(self):
        await self.env.settle()
        with self.env._bot_scope():
            await self.application.shut_down()

    async def restart_bot(self, downtime_seconds=0, **settings):
        await self.stop_bot()
        self.env.backend.advance_clock(downtime_seconds)
        await self.env.restart_bot(self._create_client(**settings))

    async def advance_time(self, seconds):
        await self.env.advance_time(seconds)

    def add_user(self, name, **member_options):
        return SimulatedUser(
            self, self.guild.add_member(self.env.create_user(name), **member_options), self.channel
        )

    def add_user_with_permissions(self, name, permissions):
        return self.add_user(name, roles=[self.guild.create_role(name, permissions=permissions)])

    def add_users_to_second_guild(self, *users):
        guild = self.env.create_guild("Away")
        channel = guild.create_text_channel("general")
        return [SimulatedUser(self, guild.add_member(user.actor.user), channel) for user in users]

    def open_dm(self, user):
        return SimulatedUser(self, user.actor.user, user.actor.user.dm_channel)

    def list_public_messages(self, channel=None):
        channel_id = (channel or self.channel).id
        messages = (
            LiveMessage(self.env, channel_id, message_id)
            for message_id in self.env.backend.messages[channel_id]
        )
        return [message for message in messages if not message.is_private]

    def get_registered_commands(self):
        payloads = [
            request.json
            for request in self.env.http_requests
            if request.path.endswith("/commands") and request.method == "PUT"
        ]
        return {command["name"]: command for command in payloads[-1]}

    async def start_race(self, command, host, *others, **options):
        """Return the public message of a race in play, and each racer's private view."""
        public_message = await host.run_command(command, **options)
        views = [
            host.followup,
            *[await user.click_button(public_message, "Join") for user in others],
        ]
        if "Start" in views[0].buttons:
            await host.click_button(views[0], "Start")
        await self.advance_time(3.1)
        return public_message, views

    async def run_maze_race(self, *users):
        """Play a rated race, which `users` finish in order."""
        _, views = await self.start_race("maze", *users)
        for user, view in zip(users, views, strict=True):
            await user.walk_maze(view)

    def run_sql(self, statement, *values):
        with closing(sqlite3.connect(self.database_file)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    def _create_client(self, **settings):
        settings = {
            "actions_per_second": 10_000,
            "database_url": self._database_url,
        } | settings
        self.application = Application(Settings(_env_file=None, **settings), is_simulated=True)
        return self.application.client


@asynccontextmanager
async def open_harness(database_file, database_url=None):
    """Yield a running bot. Afterwards, hold every message that it sent to Discord's limits."""
    harness, build_payload = BotHarness(database_file, database_url), interactions.base_payload

    def build_payload_with_overrides(backend, **fields):
        # SimCord has no setting for a locale or a user install.
        record, payload = build_payload(backend, **fields)
        return record, payload | harness.payload_overrides.get(fields["user_id"], {})

    with patch.object(interactions, "base_payload", build_payload_with_overrides):
        await harness.start_bot()
        yield harness
        await harness.stop_bot()
    await harness.env.shutdown()
    harness.env.raise_errors()
    for request in harness.env.http_requests:
        body = request.json.get("data", request.json) if isinstance(request.json, dict) else {}
        if body.get("flags", 0) & _COMPONENTS_V2_FLAG:
            ParsedMessage(body["components"]).check_limits()
            assert body["allowed_mentions"]["parse"] == []
