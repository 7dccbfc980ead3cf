"""Texture archives: Quake's WAD2, and Half-Life's WAD3, in which each texture has its own palette."""

import io
import struct
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import Image

from mozu.core.arrays import U8
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.formats.model import Sampler, TextureImage
from mozu.formats.quake_palette import FIRST_FULLBRIGHT

MAX_LUMPS = 65536
MAX_SIDE_TEXELS = 4096
PALETTE_BYTES = 768

_HEADER = struct.Struct("<4sII")  # its kind, the count of its lumps, and where they are listed
_ENTRY = struct.Struct("<IIIBB2x16s")  # a lump's start, its size twice, its type, compression and name
_MIPTEX = struct.Struct("<16x6I")  # width, height, and where each of four mipmaps starts
_PALETTE, _TEXTURES = 0x40, {b"WAD2": 0x44, b"WAD3": 0x43}  # types of lump
_CLEAR = 255  # in a texture whose name begins with {
_CRISP = Sampler(is_nearest=True)


class Lump(NamedTuple):
    type: int
    compression: int
    start: int
    size: int


class WadTexture(NamedTuple):
    picture: TextureImage
    size: tuple[int, int]
    has_holes: bool
    fullbright: TextureImage | None  # black, but for the colours that need no light


@dataclass(frozen=True, slots=True)
class Wad:
    file: File
    data: bytes
    lumps: dict[str, Lump]  # its textures and its palette, by their names in lower case

    @property
    def has_own_palettes(self) -> bool:
        return self.data.startswith(b"WAD3")

    @property
    def names(self) -> list[str]:
        return [name for name in self.lumps if name in self]

    def __contains__(self, name: str) -> bool:
        return name in self.lumps and self.lumps[name].type != _PALETTE

    def palette(self) -> bytes | None:
        palettes = (self._content(lump) for lump in self.lumps.values() if lump.type == _PALETTE)
        return next((each for each in palettes if len(each) == PALETTE_BYTES), None)

    def texture(self, name: str, palette: bytes) -> WadTexture:
        """`palette` is for a WAD2. Raises ContentError."""
        try:
            texels, own = self._texels(self.lumps[name])
        except ValueError as error:
            raise ContentError(self.file, None, f"the texture '{name}' in {self.file.name} {error}") from None
        colors = np.frombuffer(own or palette, np.uint8).reshape(256, 3).copy()
        is_hole = (texels == _CLEAR) & name.startswith("{")
        if has_holes := bool(is_hole.any()):  # mipmaps would smear its own colour into the edges
            solid = colors[texels[~is_hole]]
            colors[_CLEAR] = solid.sum(axis=0) // max(len(solid), 1)  # integers
        glowing = np.where(is_hole | (texels < FIRST_FULLBRIGHT), 0, texels).astype(np.uint8)
        fullbright = None
        if not own and glowing.any():
            fullbright = _picture(self.file, glowing, colors * (np.arange(256) > 0)[:, None])
        size = texels.shape[1], texels.shape[0]
        return WadTexture(_picture(self.file, texels, colors, has_holes), size, has_holes, fullbright)

    def trimmed(self, names: Iterable[str]) -> bytes:
        """A WAD with only those of these textures that it has, and its palette."""
        wanted, body, entries = set(names), bytearray(), []
        for name, lump in self.lumps.items():
            if name in wanted or lump.type == _PALETTE:
                content, start = self._content(lump), _HEADER.size + len(body)
                sizes, label = (len(content),) * 2, name.encode("latin-1")
                entries.append(_ENTRY.pack(start, *sizes, lump.type, lump.compression, label))
                body += content
        return b"".join([_HEADER.pack(self.data[:4], len(entries), _HEADER.size + len(body)), body, *entries])

    def _content(self, lump: Lump) -> bytes:
        return self.data[lump.start : lump.start + min(lump.size, 2 * MAX_SIDE_TEXELS * MAX_SIDE_TEXELS)]

    def _texels(self, lump: Lump) -> tuple[U8, bytes]:
        """(height, width), and in a WAD3 its palette. Raises ValueError."""
        content = self._content(lump)
        if lump.compression:
            raise ValueError("is compressed, which cannot be read")
        if len(content) < _MIPTEX.size:
            raise ValueError("is cut short")
        width, height, first, _, _, last = _MIPTEX.unpack_from(content)
        if not (0 < width <= MAX_SIDE_TEXELS and 0 < height <= MAX_SIDE_TEXELS):
            raise ValueError(f"is {width} by {height}, and a side is from 1 to {MAX_SIDE_TEXELS}")
        if first < _MIPTEX.size:
            raise ValueError("has no pixels")
        colors = last + (width // 8) * (height // 8) + 2  # after their count
        count = min(int.from_bytes(content[colors - 2 : colors], "little"), 256)
        own = content[colors : colors + 3 * count] if self.has_own_palettes else b""
        if first + width * height > len(content) or (self.has_own_palettes and len(own) < max(3 * count, 1)):
            raise ValueError("is cut short")
        texels = np.frombuffer(content, np.uint8, width * height, first).reshape(height, width)
        return texels, own and own.ljust(PALETTE_BYTES, b"\0")


def black(file: File) -> TextureImage:
    return _picture(file, np.zeros((1, 1), np.uint8), np.zeros((256, 3), np.uint8))


def _picture(file: File, texels: U8, colors: U8, has_holes: bool = False) -> TextureImage:
    image, stream = Image.fromarray(texels), io.BytesIO()
    image.putpalette(colors.tobytes())
    image.save(stream, "PNG", transparency=_CLEAR if has_holes else None)
    return TextureImage(file, stream.getvalue(), _CRISP)


def read_wad(file: File) -> Wad:
    """Its list of lumps; a texture is decoded when it is asked for. Raises ContentError."""
    return wad_in(file, file.read())


def wad_in(file: File, data: bytes) -> Wad:
    """Raises ContentError."""
    kind, count, start = _HEADER.unpack(data[: _HEADER.size].ljust(_HEADER.size, b"\xff"))
    if kind in (b"IWAD", b"PWAD"):
        raise ContentError(file, None, "this is one of Doom's WADs; Quake's and Half-Life's can be read")
    if kind not in _TEXTURES:
        raise ContentError(file, None, "this is no WAD: it does not begin with WAD2 or WAD3")
    if start + count * _ENTRY.size > len(data):
        raise ContentError(file, None, "this WAD is cut short or damaged: its list of textures is not in it")
    if count > MAX_LUMPS:
        raise ContentError(file, None, f"this WAD has {count:,} lumps and may have at most {MAX_LUMPS:,}")
    lumps: dict[str, Lump] = {}
    for at, size, _, type_, compression, label in _ENTRY.iter_unpack(data[start:][: count * _ENTRY.size]):
        name = label.partition(b"\0")[0].lower().decode("latin-1")
        # Some tools give a palette any type, and a texture in a WAD3 that of one in a WAD2.
        type_ = _PALETTE if name == "palette" and size == PALETTE_BYTES else type_
        if type_ in (_TEXTURES[kind], _TEXTURES[b"WAD2"]) or (type_, size) == (_PALETTE, PALETTE_BYTES):
            lumps.setdefault(name, Lump(type_, compression, at, size))
    return Wad(file, data, lumps)
