"""Copies of a long match's state, so that loading it replays only the latest events.

A checkpoint is only a cache. One that another version of the engine wrote, or that is damaged, is
ignored, and the whole log is replayed.
"""

import hashlib
import pickle
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from isal import isal_zlib

import engine
from engine.match.state import AnyMatch

CHECKPOINT_INTERVAL = 500
"""In events."""

Checkpoint = dict[str, Any]
"""The fields of a `Match` that events change."""

_CONSTANT_FIELDS = {"game", "config", "seed", "board"}


def encode_checkpoint(match: AnyMatch) -> bytes:
    """Return the stored form. It is empty for a state nested too deeply, such as by Link's undo."""
    fields = {
        name: value for name, value in match._asdict().items() if name not in _CONSTANT_FIELDS
    }
    with suppress(RecursionError):
        content = pickle.dumps(fields)
        return _calculate_digest(content) + content
    return b""


def decode_checkpoint(stored: bytes) -> Checkpoint | None:
    """Return what this version of the engine encoded as `stored`, or else None."""
    digest, content = stored[:8], stored[8:]
    with suppress(pickle.UnpicklingError):
        if digest == _calculate_digest(content):
            checkpoint: Checkpoint = _RecordUnpickler(BytesIO(content)).load()
            return checkpoint
    return None


class _RecordUnpickler(pickle.Unpickler):
    """Constructs only the engine's records, so that a restored backup cannot run code."""

    def find_class(self, module: str, name: str) -> type:
        if module.startswith("engine.") and name.isidentifier():
            found = super().find_class(module, name)
            is_own_class = isinstance(found, type) and found.__module__ == module
            if is_own_class and (is_dataclass(found) or issubclass(found, tuple | Enum)):
                return found  # type: ignore[no-any-return]
        raise pickle.UnpicklingError(f"{module}.{name} is not a record of the engine")


def _calculate_digest(content: bytes) -> bytes:
    return _get_engine_digest() + isal_zlib.crc32(content).to_bytes(4)


@cache
def _get_engine_digest() -> bytes:
    sources = sorted(Path(engine.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).digest()[:4]
