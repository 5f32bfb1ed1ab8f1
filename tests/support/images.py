"""Reads the pixels of rendered files."""

from io import BytesIO

from PIL import Image, ImageChops, ImageSequence


def decode_image(content):
    """Return a still, or the last frame of an animation."""
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(BytesIO(content)))][
        -1
    ]


def is_close(pixel, color):
    return max(abs(a - b) for a, b in zip(pixel, color, strict=True)) < 30


def is_bright(pixel):
    return min(pixel) > 140


def find_changed_box(first, second):
    return ImageChops.difference(decode_image(first), decode_image(second)).getbbox()
