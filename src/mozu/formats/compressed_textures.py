"""Images as block-compressed textures, kept in the cache under the digest of what they were made from."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image

from mozu.core.caching.serialization import unpack
from mozu.core.caching.source_digest import source_digest
from mozu.core.content.files import File
from mozu.core.folders import cache_folder, copies_of
from mozu.formats.images import Texels, read_texels
from mozu.formats.model import TextureImage

COMPRESSOR = "mozu.formats.texture_compressor"  # only named here, as most runs never need it
Use = Literal["color", "normal", "orm"]
_BLANK = bytes((255, 128, 128, 255))  # as a normal, it is flat


class Recipe(NamedTuple):
    """All that a texture's pixels follow from."""

    pictures: tuple[TextureImage | None, ...]  # one, or the layers of an array, where None is blank
    use: Use = "color"
    is_halved: bool = False
    side: int = 0  # pixels that each layer of an array is stretched to

    @property
    def is_normal_map(self) -> bool:
        return self.use == "normal"

    def layer(self, picture: TextureImage | None) -> Texels:
        """Raises ContentError."""
        if picture is None:
            return Texels(
                self.side, self.side, (_BLANK[1:3] if self.is_normal_map else _BLANK) * self.side * self.side
            )
        texels = read_texels(picture, self.is_normal_map, self.is_halved)
        return _stretched(texels, self.side) if self.side else texels

    def embedded(self) -> "Recipe":
        """With its files' bytes in it, so that it stays the same and needs no mount. Raises ContentError."""
        pictures = (each and TextureImage(File(""), each.data or each.file.read()) for each in self.pictures)
        return self._replace(pictures=tuple(pictures))

    def cache_path(self) -> Path:
        """Of one that is embedded."""
        images = [picture and hashlib.sha256(picture.data).digest() for picture in self.pictures]
        key = hashlib.sha256(repr((source_digest(COMPRESSOR), images, self[1:])).encode())
        return cache_folder() / "built" / f"{key.hexdigest()[:32]}.texture"


class CompressedTexture(NamedTuple):
    kind: Literal["BC1", "BC3", "BC5", "plain"]  # one that is better left plain has nothing more
    width: int = 0
    height: int = 0
    mipmaps: tuple[memoryview, ...] = ()  # the largest first, each with all layers, the bottom row first


def read_compressed(path: Path) -> CompressedTexture | None:
    """None if it is missing or damaged. Its checksum vouches for it, so nothing is decoded."""
    for copy in copies_of(path):
        with suppress(OSError, ValueError):
            return unpack(copy.read_bytes(), CompressedTexture)
    return None


def _stretched(texels: Texels, side: int) -> Texels:
    mode = "RGBA" if len(texels.data) == 4 * texels.width * texels.height else "LA"
    bands = Image.frombytes(mode, texels[:2], texels.data).split()
    return Texels(side, side, Image.merge(mode, [band.resize((side, side)) for band in bands]).tobytes())
