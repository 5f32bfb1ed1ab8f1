import json

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord.http import Route
from discord.webhook.async_ import AsyncWebhookAdapter

from bot.discord_adapter.message_builder import MessagePayload, UploadedFile
from bot.discord_adapter.multipart import MultipartRequest


async def test_real_parser_reads_back_the_json_and_every_file():
    files = [UploadedFile("a.png", b"\r\n--\x00\xff"), UploadedFile("b.gif", b"GIF")]
    body, received = {"content": 'имя "\r\n--'}, {}

    async def read_form(request):
        async for part in await request.multipart():
            received[part.name] = (part.filename, bytes(await part.read()))
        return web.Response(text=request.query["with_response"])

    application, route = web.Application(), Route("POST", "/")
    application.router.add_post("/", read_form)
    async with TestServer(application) as server, aiohttp.ClientSession() as session:
        route.url = str(server.make_url("/"))
        arguments = MultipartRequest(
            session, body, MessagePayload([], files)
        ).get_adapter_arguments()
        assert (
            await AsyncWebhookAdapter().request(route, params={"with_response": "1"}, **arguments)
            == "1"
        )
    assert json.loads(received.pop("payload_json")[1]) == body
    assert received == {f"files[{index}]": file[:2] for index, file in enumerate(files)}
