"""A picture as a texture holds it, decoded with as few copies as may be."""

from typing import NamedTuple

from PIL import Image

from mozu.formats.images import as_rgba, opened
from mozu.formats.model import TextureImage

_SMALL = 256  # pixels along a side; one that is no larger is never halved


class Texels(NamedTuple):
    width: int
    height: int
    data: bytes  # the bottom row first: blue, green, red and alpha, or only red and green for a normal map


def read_texels(picture: TextureImage, is_normal_map: bool = False, is_halved: bool = False) -> Texels:
    """Most of the work is done without the GIL. Raises ContentError."""
    with opened(picture) as image:
        whole, is_halved = image.size, is_halved and min(image.size) > _SMALL
        if is_halved:
            image.draft(None, (whole[0] // 2, whole[1] // 2))  # a JPEG is decoded at that size outright
        image.decodermaxblock = 1 << 20  # type: ignore[attr-defined]  # each block must wait for the GIL
        if is_normal_map:
            bands = [(image if image.mode == "RGB" else as_rgba(image)).getchannel(band) for band in "RG"]
            image = Image.merge("LA", bands)
        else:
            image = as_rgba(image)
        if is_halved and image.size == whole:
            # Band by band, or Pillow would blacken the colour under transparent pixels.
            image = Image.merge(image.mode, [band.reduce(2) for band in image.split()])
        return Texels(*image.size, image.tobytes("raw", "LA" if is_normal_map else "BGRA", 0, -1))
