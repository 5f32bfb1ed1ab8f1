"""The fast path: sprites are drawn once and share one palette, so an image is only pasted."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache

from PIL import Image

from bot.rendering.colors import BACKGROUND_COLOR, Color

PixelBox = tuple[int, int, int, int]

_SHEET_WIDTH = 1024
_SWATCH_SIZE = (48, 48)
_ALPHA_THRESHOLD = 48


class SpriteAtlas:
    """Sprites quantized to one palette, and the operations that compose an image from them."""

    def __init__(
        self,
        sprites: Mapping[Hashable, Image.Image],
        fill_colors: Iterable[Color] = (),
        *,
        color_count: int = 256,
        matte_color: Color = BACKGROUND_COLOR,
        has_gradients: bool = False,
    ) -> None:
        """Quantize `sprites`, blending their soft edges into `matte_color`.

        `has_gradients` spends the palette on large smooth areas rather than on rare colors.
        """
        sources = dict(sprites)
        sources.update((color, Image.new("RGB", _SWATCH_SIZE, color)) for color in fill_colors)
        boxes = _pack_sprites(sources)
        sheet = Image.new("RGB", (_SHEET_WIDTH, max(box[3] for box in boxes.values())), matte_color)
        self._masks: dict[Hashable, Image.Image] = {}
        for key, source in sources.items():
            alpha = source.getchannel("A") if source.mode == "RGBA" else None
            sheet.paste(source, boxes[key], alpha)
            if alpha:
                self._masks[key] = alpha.point(lambda value: 255 * (value > _ALPHA_THRESHOLD), "1")
        method = Image.Quantize.MEDIANCUT if has_gradients else Image.Quantize.MAXCOVERAGE
        indexed = sheet.quantize(color_count, method, kmeans=2000, dither=Image.Dither.NONE)
        self._palette = bytes(indexed.getpalette() or ())
        self._sprites = {key: indexed.crop(box) for key, box in boxes.items()}
        self._get_pixels = cache(lambda key: self._sprites[key].tobytes())

    def create_image(self, width: int, height: int, fill_color: Color) -> Image.Image:
        """Return an image that has this atlas's palette."""
        image = Image.new("P", (width, height), self.get_palette_index(fill_color))
        image.putpalette(self._palette)
        return image

    def paste_sprite(self, image: Image.Image, key: Hashable, x: int, y: int) -> None:
        """Paste a sprite with its top left corner at `x`, `y`."""
        image.paste(self._sprites[key], (x, y), self._masks.get(key))

    def paste_centered(self, image: Image.Image, key: Hashable, x: int, y: int) -> None:
        """Paste a sprite with its center at `x`, `y`."""
        width, height = self._sprites[key].size
        self.paste_sprite(image, key, x - width // 2, y - height // 2)

    def paste_column(self, image: Image.Image, keys: Sequence[Hashable], x: int, y: int) -> None:
        """Paste opaque sprites of one size, each below the one before, in a single operation."""
        width, height = self._sprites[keys[0]].size
        pixels = b"".join([self._get_pixels(key) for key in keys])
        image.paste(Image.frombytes("P", (width, height * len(keys)), pixels), (x, y))

    def fill_rectangle(self, image: Image.Image, fill_color: Color, box: PixelBox) -> None:
        """Fill `box` with one of the atlas's `fill_colors`."""
        image.paste(self.get_palette_index(fill_color), box)

    def get_palette_index(self, fill_color: Color) -> int:
        """Return the index of one of the atlas's `fill_colors`."""
        return self._get_pixels(fill_color)[0]


def _pack_sprites(sprites: Mapping[Hashable, Image.Image]) -> dict[Hashable, PixelBox]:
    """Return a box on the sheet for each sprite, by shelf packing."""
    boxes = {}
    x = y = row_height = 0
    for key, sprite in sorted(sprites.items(), key=lambda item: -item[1].height):
        if x + sprite.width > _SHEET_WIDTH:
            x, y, row_height = 0, y + row_height, 0
        boxes[key] = (x, y, x + sprite.width, y + sprite.height)
        x, row_height = x + sprite.width, max(row_height, sprite.height)
    return boxes
