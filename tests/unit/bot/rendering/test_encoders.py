from io import BytesIO
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from bot.rendering.encoders import encode_gif, encode_png


def create_noise(size, color_count, rng):
    image = Image.frombytes("P", size, bytes(rng.choices(range(color_count), k=size[0] * size[1])))
    image.putpalette(Random(color_count).randbytes(3 * color_count))
    return image


def get_pixels(image):
    return image.size, image.convert("RGB").tobytes()


@given(st.tuples(st.integers(1, 300), st.integers(1, 40)), st.integers(1, 256))
def test_encode_png_keeps_every_pixel(size, color_count):
    image = create_noise(size, color_count, Random(0))
    file = encode_png(image)
    Image.open(BytesIO(file)).verify()
    assert get_pixels(Image.open(BytesIO(file))) == get_pixels(image)


@pytest.mark.parametrize("color_count", [5, 96, 256])
def test_encode_gif_plays_back_whole_frames(color_count):
    rng = Random(0)
    frames = [create_noise((600, 500), color_count, rng)]
    for _ in range(3):
        frames.append(frames[-1].copy())
        for corner in ((5, 5), (570, 470)):
            frames[-1].paste(create_noise((20, 20), color_count, rng), corner)
    played = ImageSequence.Iterator(Image.open(BytesIO(encode_gif(frames, 100, is_looped=True))))
    assert [get_pixels(frame) for frame in played] == [get_pixels(frame) for frame in frames]
