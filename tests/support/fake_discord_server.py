"""A Discord on 127.0.0.1: enough gateway and REST for real processes, load and faults."""

import asyncio
import itertools
import re
import time
from collections import Counter, defaultdict

import orjson
from aiohttp import WSMsgType, web

from tests.support.message_parser import ParsedMessage

TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAw.loopback.not-a-real-token"
APPLICATION_ID = "1000000000000000"
BOT_USER = {
    "id": APPLICATION_ID,
    "username": "Puzzlehall",
    "discriminator": "0",
    "avatar": None,
    "bot": True,
}
JOINED_AT = "2026-01-01T00:00:00+00:00"
EPHEMERAL_FLAG = 64

_counter = itertools.count()


def generate_snowflake(age_seconds=0.0):
    return (int((time.time() - age_seconds) * 1000) - 1_420_070_400_000) << 22 | next(_counter) % (
        1 << 22
    )


def build_response(body, status=200, **headers):
    return web.Response(
        body=orjson.dumps(body),
        status=status,
        headers={"Content-Type": "application/json", **headers},
    )


class FakeMessage(ParsedMessage):
    def __init__(self, channel_id, flags, user_id=None):
        self.user_id = user_id
        self.id, self.channel_id, self.flags = generate_snowflake(), channel_id, flags
        self.components, self.file_size, self.is_deleted, self.edit_count = [], 0, False, 0
        self.content, self.is_orphan = "", False

    @property
    def is_private(self):
        return bool(self.flags & EPHEMERAL_FLAG)

    def apply_edit(self, body, file_size):
        self.components, self.file_size = body.get("components", self.components), file_size
        self.content = body.get("content", self.content)
        self.edit_count += 1

    def to_json(self):
        return {
            "id": str(self.id), "channel_id": str(self.channel_id), "author": BOT_USER, "type": 20,
            "content": "", "timestamp": JOINED_AT, "edited_timestamp": None, "tts": False,
            "mention_everyone": False, "mentions": [], "mention_roles": [], "attachments": [],
            "embeds": [], "pinned": False, "flags": self.flags, "components": self.components,
        }  # fmt: skip


class FakeInteraction:
    def __init__(self, channel_id, user_id, source, age_seconds):
        self.user_id = user_id
        self.id, self.channel_id, self.source = generate_snowflake(age_seconds), channel_id, source
        self.token = f"aW50ZXJhY3Rpb24{self.id}{'x' * 150}"
        self.original = self.followup = self.modal = self.latency = None
        self.is_acknowledged = False
        self.is_deferred, self.sent_at = False, time.perf_counter() - age_seconds
        self.response = asyncio.get_running_loop().create_future()

    def set_response(self, message):
        if not self.response.done():
            self.latency = time.perf_counter() - self.sent_at
            self.response.set_result(message)


class FakeDiscordServer:
    def __init__(self):
        self.request_counts = Counter()
        self.messages, self.interactions = {}, {}
        self.sockets, self.shard_count = {}, 1
        self.before_request = None
        """Given each request, it may return a response to send instead, or take its time."""
        self.after_request = None
        """Like `before_request`, but with the response too, once the request has been applied."""
        self.delay_event = self.on_message_changed = None
        self._deliveries = set()
        self.is_responsive = asyncio.Event()
        """While this is cleared, the gateway and REST stay connected and say nothing."""
        self.is_responsive.set()
        self.commands, self.application = [], {}
        self.session_start_limit = {
            "total": 1000, "remaining": 1000, "reset_after": 86_400_000, "max_concurrency": 1,
        }  # fmt: skip
        self._missed_frames, self._sequence = defaultdict(list), itertools.count(1)
        self._announced_server_ids = defaultdict(set)

    async def __aenter__(self):
        self._runner = web.ServerRunner(
            web.Server(self._serve_request, access_log=None), shutdown_timeout=0.1
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def create_interaction(self, channel_id, user_id, source=None, age_seconds=0.0):
        interaction = FakeInteraction(channel_id, user_id, source, age_seconds)
        self.interactions[interaction.token] = interaction
        return interaction

    def prune_history(self):
        """Keep a long benchmark's memory bounded."""
        for records in (self.messages, self.interactions):
            for key in list(itertools.islice(records, max(0, len(records) - 100_000))):
                del records[key]

    def get_created_followup(self, request):
        """Return the follow-up message that `request` has just created, if it is such a request."""
        interaction = self.interactions.get(request.path.rsplit("/", 1)[1])
        return interaction.followup if interaction and request.method == "POST" else None

    async def deliver_interaction(self, shard, payload):
        async def dispatch_later(delay):
            await delay
            await self.dispatch_event(shard, "INTERACTION_CREATE", payload)

        if self.delay_event is None:
            await self.dispatch_event(shard, "INTERACTION_CREATE", payload)
            return
        delivery = asyncio.create_task(dispatch_later(self.delay_event()))
        self._deliveries.add(delivery)
        delivery.add_done_callback(self._deliveries.discard)

    async def announce_server(self, shard, server_id, channel):
        """Send GUILD_CREATE once a session, as Discord does. Otherwise the cache stays empty."""
        if server_id not in self._announced_server_ids[shard]:
            self._announced_server_ids[shard].add(server_id)
            guild = {"id": str(server_id), "unavailable": False, "channels": [channel]}
            await self.dispatch_event(shard, "GUILD_CREATE", guild)

    async def dispatch_event(self, shard, event, data):
        frame = orjson.dumps({"op": 0, "t": event, "s": next(self._sequence), "d": data})
        await self.is_responsive.wait()
        socket = self.sockets.get(shard)
        if socket is None or socket.closed:
            self._missed_frames[shard].append(frame)
            return
        try:
            await socket.send_frame(frame, WSMsgType.TEXT)
        except ConnectionError:
            self._missed_frames[shard].append(frame)

    async def _serve_gateway(self, request):
        socket = web.WebSocketResponse(compress=False, timeout=0.1)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            await self.is_responsive.wait()
            match orjson.loads(frame.data):
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 2, "d": {"shard": [shard, count]}}:
                    self.shard_count = count
                    await self._handle_identify(socket, shard, [shard, count])
                case {"op": 2}:
                    await self._handle_identify(socket, 0, [0, 1])
                case {"op": 6, "d": {"session_id": shard}}:
                    self.sockets[int(shard)] = socket
                    self.request_counts["resume"] += 1
                    for missed in self._missed_frames.pop(int(shard), ()):
                        await socket.send_frame(missed, WSMsgType.TEXT)
                    await self.dispatch_event(int(shard), "RESUMED", {})
        return socket

    async def _handle_identify(self, socket, shard, shards):
        self.sockets[shard] = socket
        self._missed_frames.pop(shard, None)
        self._announced_server_ids.pop(shard, None)
        gateway = self.url.replace("http", "ws") + "/gateway"
        ready = {
            "user": BOT_USER,
            "session_id": str(shard),
            "resume_gateway_url": gateway,
            "shard": shards,
        }
        await self.dispatch_event(
            shard,
            "READY",
            ready | {"guilds": [], "application": {"id": APPLICATION_ID, "flags": 0}},
        )
        self.request_counts["identify"] += 1

    async def _serve_request(self, request):
        if request.path.startswith("/gateway"):
            return await self._serve_gateway(request)
        body, file_size = _parse_body(await request.read(), request.content_type)
        parts = request.path.split("/")[3:]
        self.request_counts[request.method, parts[0]] += 1
        await self.is_responsive.wait()
        if self.before_request and (response := await self.before_request(request)) is not None:
            return response
        response = self._apply_request(request, parts, body, file_size)
        if self.after_request:
            replacement = await self.after_request(request, response)
            return response if replacement is None else replacement
        return response

    def _apply_request(self, request, parts, body, file_size):
        match request.method, parts:
            case "POST", ["interactions", _, token, "callback"] if token in self.interactions:
                return self._handle_callback(
                    self.interactions[token], body, file_size, "with_response" in request.query
                )
            case _, ["webhooks", _, token, *rest] if token in self.interactions:
                if not self.interactions[token].is_acknowledged:
                    return build_response({"code": 10015, "message": "Unknown Webhook"}, 404)
                return self._handle_webhook(
                    request.method, self.interactions[token], rest, body, file_size
                )
            case _, ["interactions" | "webhooks", *_]:
                return build_response({"code": 50027, "message": "Invalid Webhook Token"}, 401)
            case "GET", ["gateway"]:
                return build_response({"url": self.url})
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return build_response({"code": 0, "message": "401: Unauthorized"}, 401)
        match request.method, parts:
            case "GET", ["users", "@me"]:
                return build_response(BOT_USER)
            case "GET", ["oauth2", "applications", "@me"]:
                details = {"name": "Puzzlehall", "description": "", "icon": None, "verify_key": ""}
                return build_response(
                    details
                    | {
                        "id": APPLICATION_ID,
                        "owner": BOT_USER,
                        "bot_public": True,
                        "bot_require_code_grant": False,
                    }
                    | self.application
                )
            case "GET", ["gateway", "bot"]:
                limit = self.session_start_limit
                return build_response({"url": self.url, "shards": 1, "session_start_limit": limit})
            case "GET", ["applications", _, "commands"]:
                return build_response(self.commands)
            case "PUT", ["applications", _, "commands"]:
                return self._overwrite_commands(body)
            case "PATCH", ["channels", _, "messages", message_id]:
                self._edit_message(self.messages[int(message_id)], body, file_size)
                return build_response(self.messages[int(message_id)].to_json())
            case "POST", ["channels", channel_id, "messages"]:
                return build_response(
                    self._create_message(int(channel_id), body, file_size).to_json()
                )
        return build_response({"code": 0, "message": "404: Not Found"}, 404)

    def _overwrite_commands(self, commands):
        def get_entry_points(commands):
            return [command["name"] for command in commands if command["type"] == 4]

        enabled_types = set(map(int, self.application.get("integration_types_config", "01")))
        if get_entry_points(self.commands) != get_entry_points(commands):
            return build_response({"code": 50240, "message": "Cannot remove the Entry Point"}, 400)
        if any(set(command["integration_types"]) - enabled_types for command in commands):
            return build_response({"code": 50035, "message": "Invalid Form Body"}, 400)
        added_fields = {"id": "1", "application_id": APPLICATION_ID, "version": "1"}
        self.commands = [_omit_defaults(command) | added_fields for command in reversed(commands)]
        return build_response(self.commands)

    def _handle_callback(self, interaction, body, file_size, has_result):
        if time.perf_counter() - interaction.sent_at > 3:
            return build_response({"code": 10062, "message": "Unknown interaction"}, 404)
        if interaction.is_acknowledged:
            return build_response({"code": 40060, "message": "Already acknowledged"}, 400)
        kind, data = body["type"], body.get("data") or {}
        if kind == 9:
            interaction.modal = data
            interaction.set_response(interaction)
        elif kind in (4, 5):
            interaction.original = self._create_message(
                interaction.channel_id, data, file_size, interaction.user_id
            )
        else:
            interaction.original = interaction.source
        if kind == 7:
            if interaction.source.is_deleted:
                return build_response({"code": 10008, "message": "Unknown Message"}, 404)
            self._edit_message(interaction.source, data, file_size)
        interaction.is_acknowledged = True
        interaction.is_deferred = kind in (5, 6)
        if kind in (4, 7):
            interaction.set_response(interaction.original)
        if not has_result:
            return web.Response(status=204, headers={"Content-Type": "text/plain"})
        if kind not in (4, 7):
            return build_response({"interaction": {"id": str(interaction.id)}})
        header = {"id": str(interaction.id), "response_message_id": str(interaction.original.id)}
        return build_response(
            {
                "interaction": header,
                "resource": {"type": kind, "message": interaction.original.to_json()},
            }
        )

    def _handle_webhook(self, method, interaction, rest, body, file_size):
        if method == "POST":
            message = interaction.followup = self._create_message(
                interaction.channel_id, body, file_size, interaction.user_id
            )
        else:
            message = (
                interaction.original if rest[1] == "@original" else self.messages.get(int(rest[1]))
            )
            if message is None or message.is_deleted:
                return build_response({"code": 10008, "message": "Unknown Message"}, 404)
            if method == "DELETE":
                message.is_deleted = True
                return web.Response(status=204, headers={"Content-Type": "text/plain"})
            if method == "PATCH":
                self._edit_message(message, body, file_size)
        if message.components or (method == "POST" and message.content):
            interaction.set_response(message)
        return build_response(message.to_json())

    def _edit_message(self, message, body, file_size):
        message.apply_edit(body, file_size)
        if self.on_message_changed:
            self.on_message_changed(message)

    def _create_message(self, channel_id, body, file_size, user_id=None):
        message = FakeMessage(channel_id, body.get("flags") or 0, user_id)
        self._edit_message(message, body, file_size)
        self.messages[message.id] = message
        return message


def _omit_defaults(command):
    """Return a command as Discord does: without false or empty fields, and permissions as text."""
    stored = {name: value for name, value in command.items() if value is not False and value != []}
    if "options" in stored:
        stored["options"] = [_omit_defaults(option) for option in stored["options"]]
    if permissions := stored.get("default_member_permissions"):
        stored["default_member_permissions"] = str(permissions)
    return stored


def reset_connection(request):
    """Drop the connection of `request` without a response."""
    if request.transport:
        request.transport.abort()
    return web.Response()


def build_rate_limit_response(seconds):
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": False}
    return build_response(body, 429, **{"Retry-After": str(seconds), "Via": "1.1 google"})


def _parse_body(raw, content_type):
    """Return the JSON part and the first file's size. A full parser would slow the benchmark."""
    if not content_type.startswith("multipart"):
        return (orjson.loads(raw) if raw else {}), 0
    parts = raw.split(re.match(rb"--\S+", raw)[0])[1:-1]
    contents = [part[part.index(b"\r\n\r\n") + 4 : -2] for part in parts]
    return orjson.loads(contents[0]), len(contents[1])
