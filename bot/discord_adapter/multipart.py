"""Sends a message with files in one write.

aiohttp builds a form from several objects for each part, and writes each of them to the socket
apart. That costs more than drawing the image.
"""

import secrets
from contextlib import AbstractAsyncContextManager
from io import BytesIO
from typing import Any

import aiohttp
import discord
import orjson

from bot.discord_adapter.interaction import JsonObject
from bot.discord_adapter.message_builder import MessagePayload

# Never sent to a user, so nothing that a user types can contain it.
_BOUNDARY = secrets.token_hex(16)
_HEADERS = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"}
_PART_START = f"--{_BOUNDARY}\r\nContent-Disposition: form-data; ".encode()
_BODY_END = f"--{_BOUNDARY}--\r\n".encode()


class MultipartRequest:
    """Stands in for the session of discord.py's webhook adapter, and replaces its form."""

    def __init__(
        self, session: aiohttp.ClientSession, body: JsonObject | None, message: MessagePayload
    ) -> None:
        self._session = session
        self._json = orjson.dumps(body)
        self._files = message.files

    def get_adapter_arguments(self) -> dict[str, Any]:
        """Return the same content as the adapter takes it, which is what SimCord reads."""
        return {
            "session": self,
            "multipart": [{"name": "payload_json", "value": self._json.decode()}],
            "files": [discord.File(BytesIO(file.content), file.name) for file in self._files],
        }

    def request(
        self, method: str, url: str, *, params: dict[str, str] | None, **_: object
    ) -> AbstractAsyncContextManager[aiohttp.ClientResponse]:
        """Do as `ClientSession.request` does, with the encoded body."""
        return self._session.request(
            method, url, params=params, data=self._encode_body(), headers=_HEADERS
        )

    def _encode_body(self) -> bytes:
        parts = [(b'name="payload_json"\r\nContent-Type: application/json', self._json)]
        parts += [
            (
                b'name="files[%d]"; filename="%b"\r\nContent-Type: application/octet-stream'
                % (index, file.name.encode()),
                file.content,
            )
            for index, file in enumerate(self._files)
        ]
        chunks = (b"%b%b\r\n\r\n%b\r\n" % (_PART_START, *part) for part in parts)
        return b"".join([*chunks, _BODY_END])
