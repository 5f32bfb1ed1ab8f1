"""Encodes images as PNG and GIF files."""

import struct
from collections.abc import Sequence
from io import BytesIO

from isal import isal_zlib
from PIL import Image
from PIL.PngImagePlugin import putchunk

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _INDEXED_COLOR_TYPE = 8, 3
_LAST_FRAME_MS = 3000


def encode_png(image: Image.Image) -> bytes:
    """Return an indexed PNG. ISA-L is four times faster than `Image.save` for a similar size."""
    if image.mode != "P":
        image = image.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    # Each row must begin with a zero, for "no filter". The padding of the row before supplies it.
    rows = b"\0" + image.tobytes("raw", "P", image.width + 1)[:-1]
    file = BytesIO()
    file.write(_PNG_SIGNATURE)
    putchunk(file, b"IHDR", struct.pack(">IIBB3x", *image.size, _BIT_DEPTH, _INDEXED_COLOR_TYPE))
    putchunk(file, b"PLTE", bytes(image.getpalette() or ()))
    putchunk(file, b"IDAT", isal_zlib.compress(rows, 2))
    putchunk(file, b"IEND")
    return file.getvalue()


def encode_gif(frames: Sequence[Image.Image], frame_ms: int, *, is_looped: bool) -> bytes:
    """Return an animation of `frames`, which share a palette. It pauses on the last one."""
    file = BytesIO()
    frames[0].save(
        file,
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=[frame_ms] * (len(frames) - 1) + [_LAST_FRAME_MS],
        optimize=True,
        **({"loop": 0} if is_looped else {}),
    )
    return file.getvalue()
