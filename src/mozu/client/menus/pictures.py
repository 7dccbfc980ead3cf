"""The menus' pictures: the emblem, the levels' postcards, and washes made from them."""

import logging

import numpy as np
from panda3d.core import SamplerState, Texture
from PIL import Image, ImageFilter

from mozu.client.render.textures import byte_texture, clamped
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.core.errors import ContentError
from mozu.formats.images import read_image
from mozu.formats.model import TextureImage

_LARGEST, _BLURRED = (1280, 1280), (160, 160)
log = logging.getLogger(__name__)


class MenuImages:
    def __init__(self) -> None:
        self._read: dict[tuple[File, bool], Texture | None] = {}
        across = np.linspace(1.0, 0.0, 256)
        ramp = np.full((1, 256, 4), 255, np.uint8)
        ramp[..., 3] = 255 * across * across * (3 - 2 * across)
        self.ramp = clamped(byte_texture(ramp))  # solid on the left, clear on the right

    def art(self, name: str) -> Texture | None:
        return self.of(content(f"textures/menu/{name}.png"))

    def of(self, file: File | None, is_blurred: bool = False) -> Texture | None:
        """None for one that cannot be read, which is reported once."""
        if file and (file, is_blurred) not in self._read:
            self._read[file, is_blurred] = _texture(file, is_blurred)
        return self._read[file, is_blurred] if file else None

    def forget(self) -> None:
        self._read.clear()


def _texture(file: File, is_blurred: bool) -> Texture | None:
    try:
        image = Image.fromarray(read_image(TextureImage(file)))
    except ContentError as error:
        log.warning("%s", error)
        return None
    image.thumbnail(_BLURRED if is_blurred else _LARGEST)
    texture = clamped(byte_texture(np.array(image.filter(ImageFilter.GaussianBlur(3 * is_blurred)))))
    sampler = SamplerState(texture.default_sampler)
    sampler.minfilter, sampler.lod_bias = SamplerState.FT_linear_mipmap_linear, -0.6
    texture.default_sampler = sampler
    return texture
