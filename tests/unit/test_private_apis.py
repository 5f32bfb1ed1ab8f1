"""The private parts of libraries that the bot relies on. Check these first after an upgrade."""

import inspect

import discord
from discord.gateway import KeepAliveHandler
from discord.webhook.async_ import async_context
from simcord.preview import Preview


def test_gateway_client_can_replace_the_interaction_parser():
    client = discord.AutoShardedClient(intents=discord.Intents.none())
    assert "INTERACTION_CREATE" in client._connection.parsers


def test_rest_client_can_send_a_prebuilt_body_through_the_webhook_adapter():
    parameters = inspect.signature(async_context.get().request).parameters
    assert {"route", "session", "payload", "multipart", "files", "params"} <= parameters.keys()


def test_connectivity_can_read_when_the_gateway_last_sent_a_frame():
    assert "self._last_recv = time.perf_counter()" in inspect.getsource(KeepAliveHandler.tick)
    assert "_parent" in discord.ShardInfo.__slots__


def test_demo_can_wrap_the_actions_of_the_preview():
    assert list(inspect.signature(Preview._action).parameters) == ["self", "context_id", "body"]
    assert callable(Preview._get_page)
