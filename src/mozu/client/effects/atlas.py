"""All of textures/effects/ in one texture, so that particles of every kind sort and draw together."""

from itertools import accumulate, product

import numpy as np
from panda3d.core import SamplerState, Texture
from PIL import Image

from mozu.client.render.texture_loading import sent_once
from mozu.client.render.textures import byte_texture
from mozu.core.arrays import F32, U8
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.caching.resource_cache import Lease
from mozu.core.content.files import File
from mozu.core.content.mounts import CONTENT, content
from mozu.formats.images import find_image, read_image
from mozu.formats.model import TextureImage

# How many cells each picture has along a side.
_SIDES = {
    "flash_front": 2, "flash_side": 2, "tracer": 1, "spark": 1, "glow": 1, "fireball": 4,
    "smoke": 2, "billow": 2, "chip": 2, "blood": 2, "marks": 2, "scorch": 1, "cloud": 2,
}  # fmt: skip
_ENDS = accumulate(side**2 for side in _SIDES.values())
_ACROSS = 8
_CELL_PIXELS = 128

CELLS = {name: range(end - side**2, end) for (name, side), end in zip(_SIDES.items(), _ENDS, strict=True)}
CORNERS = np.array([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])  # of a quad: right, up
_MIDDLES = np.array(
    [(column + 0.5, _ACROSS - row - 0.5) for row, column in product(range(_ACROSS), repeat=2)]
)
UVS: F32 = ((_MIDDLES[:, None] + 0.495 * CORNERS) / _ACROSS).astype(np.float32)  # (cells, 4, 2)


def load_atlas(lease: Lease) -> Texture:
    """If one of its pictures is broken, that is reported and effects are invisible."""
    return lease.take("textures", "effects", _texture) or byte_texture(np.zeros((1, 1, 4), np.uint8))


def _texture(_needs: Lease) -> Texture:
    texture = byte_texture(cached_on_disk(U8, CONTENT, _assembled), "effects")
    texture.minfilter = SamplerState.FT_linear_mipmap_nearest
    return sent_once(texture)


def _assembled(_key: File) -> U8:
    cells = np.zeros((_ACROSS**2, _CELL_PIXELS, _CELL_PIXELS, 4), np.uint8)
    for name, side in _SIDES.items():
        path = f"textures/effects/{name}"
        sheet = Image.fromarray(read_image(TextureImage(find_image(CONTENT, path) or content(path))))
        # Band by band: Pillow would otherwise blacken what is clear, and mipmaps would show that.
        pixels = np.dstack([np.asarray(band.resize((side * _CELL_PIXELS,) * 2)) for band in sheet.split()])
        for cell, (row, column) in zip(CELLS[name], product(range(side), repeat=2), strict=True):
            cells[cell] = pixels[row * _CELL_PIXELS :, column * _CELL_PIXELS :][:_CELL_PIXELS, :_CELL_PIXELS]
    return np.vstack([np.hstack(list(row)) for row in np.split(cells, _ACROSS)])
