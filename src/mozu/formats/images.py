"""Finding image files and decoding them, into arrays or straight into a texture's layout."""

import io
import posixpath
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from panda3d.core import PNMImage, StringStream, Texture
from PIL import Image, UnidentifiedImageError

from mozu.core.arrays import F64, U8
from mozu.core.content.files import File, cached_listings
from mozu.core.errors import ContentError
from mozu.formats.colors import to_bytes
from mozu.formats.model import TextureImage

IMAGE_SUFFIXES = (".dds", ".png", ".jpg", ".jpeg", ".tga", ".bmp", ".webp", ".tif", ".tiff", ".rgb", ".rgba")
"""The best first."""

MAX_SIDE_PIXELS = 16384
MAX_PIXELS = 8192 * 8192

_DECODERS = ("DDS", "PNG", "JPEG", "BMP", "WEBP", "TIFF", "SGI", "TGA")  # TGA has no signature, so it is last
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, NotImplementedError, struct.error)

warnings.filterwarnings(
    "ignore", module=r"PIL\."
)  # what matters of them is raised below, with the file's name

_BITS_PER_SAMPLE, _PHOTOMETRIC, _SAMPLE_FORMAT = 258, 262, 339  # TIFF's tags
_LUMA = np.array([299, 587, 114])  # thousandths, as Pillow weighs them
_TGA_FOOTER = b"TRUEVISION-XFILE.\0"

_SMALL = 256  # pixels along a side; one that is no larger is never halved


class ImageTooLargeError(ContentError):
    """It is past a limit, and not merely damaged."""


@cached_listings()
def find_image(folder: File, name: str) -> File | None:
    """The image `name`, given with or without its suffix, in whichever format is best.

    A mod's image beats the game's, whatever their formats. Among neighbours, a .dds is preferred, then
    the suffix that was asked for.
    """
    stem, suffix = posixpath.splitext(name)
    if suffix.lower() not in IMAGE_SUFFIXES:
        stem, suffix = name, ""
    suffixes = dict.fromkeys((".dds", suffix.lower() or ".png", *IMAGE_SUFFIXES))
    found = [file for ending in suffixes if (file := folder.find(stem + ending))]
    return max(found, key=lambda file: file.layer, default=None)


@cached_listings()
def find_texture(owner: File, name: str) -> TextureImage | None:
    """The image that a model names. Its path is often the author's own, so the usual places are tried."""
    path = name.replace("\\", "/")
    # A model that is in no mod is the user's own, and its pictures may lie anywhere.
    if owner.is_loose and (file := find_image(File("/"), posixpath.join(owner.folder.path, path))):
        return TextureImage(file)
    bare = posixpath.basename(path)
    for guess in dict.fromkeys((path, bare, f"textures/{bare}", f"../textures/{bare}")):
        if file := find_image(owner.folder, guess):
            return TextureImage(file)
    return None


def image_size(picture: TextureImage) -> tuple[int, int]:
    """Width and height, without decoding the pixels. Raises ContentError."""
    with opened(picture) as image:
        return image.size


def read_image(picture: TextureImage) -> U8:
    """(height, width, 4): RGBA, the top row first. Raises ContentError."""
    with opened(picture) as image:
        pixels = np.array(as_rgba(image))
        if getattr(image, "pixel_format", "") == "BC5":
            _restore_normal_z(pixels)
        return pixels


def as_rgba(image: Image.Image) -> Image.Image:
    """`image` is from `opened`."""
    if image.mode.startswith(("I", "F")):  # Pillow would clip deep grey, not scale it
        alpha = 255 * (np.asarray(image) != image.info.get("transparency", np.nan)).astype(np.uint8)
        return Image.fromarray(np.dstack([*[to_bytes(_deep_grey(image))] * 3, alpha]))
    rgba = image.convert("RGBA")
    alpha_is = image.info.get("alpha_is")
    if alpha_is == "padding" or (alpha_is == "doubtful" and not rgba.getchannel("A").getbbox()):
        rgba.putalpha(255)
    return rgba


def read_grey(picture: TextureImage) -> F64:
    """(height, width) from 0 to 1, with all of 16 bits if it has them. Raises ContentError."""
    with opened(picture) as image:
        if image.mode.startswith(("I", "F")):
            grey = _deep_grey(image)
            if not (grey.min() >= 0.0 and grey.max() <= 1.0):
                cause = "this image has values below black or above white; save it as a 16-bit PNG"
                raise ContentError(picture.file, None, cause)
            return grey
        shallow = np.asarray(image.convert("L")) / 255  # which also finds any damage
        return _sixteen_bit_grey(picture) if image.info["has_16_bits"] else shallow


def _deep_grey(image: Image.Image) -> F64:
    values, tags = np.asarray(image), getattr(image, "tag_v2", {})
    bits, is_signed = tags.get(_BITS_PER_SAMPLE, (16,))[0], tags.get(_SAMPLE_FORMAT, (1,))[0] == 2
    if image.mode != "F":
        values = (values if is_signed else values.astype(np.uint32)) / ((1 << bits - is_signed) - 1)
    return np.asarray(1.0 - values if tags.get(_PHOTOMETRIC) == 0 else values, np.float64)


def _sixteen_bit_grey(picture: TextureImage) -> F64:
    """Pillow keeps only the top 8 bits of an image that has several channels. Panda3D keeps them all."""
    image, texture = PNMImage(), Texture()
    if not image.read(StringStream(picture.data or picture.file.read())) or not texture.load(image):
        raise ValueError("its 16 bits cannot be read")
    shape = texture.y_size, texture.x_size, texture.num_components
    values = np.frombuffer(texture.get_ram_image(), np.uint16).reshape(shape)[::-1]
    return ((values[..., 2::-1] * _LUMA).sum(-1) / 1000 if shape[2] > 2 else values[..., 0]) / 65535


def _has_16_bits(image: Image.Image, data: bytes) -> bool:
    if image.format == "TIFF":
        return bool(getattr(image, "tag_v2", {}).get(_BITS_PER_SAMPLE, (1,))[0] == 16)
    return (image.format, data[24:25]) == ("PNG", b"\x10") or (image.format, data[3:4]) == ("SGI", b"\2")


def _alpha_is(image: Image.Image, data: bytes) -> str:
    """Pillow takes any fourth channel for alpha. One that is `doubtful` is alpha unless it is all zero."""
    if image.format == "TGA":
        extension = int.from_bytes(data[-26:-22], "little") if data.endswith(_TGA_FOOTER) else 0
        is_disowned = extension and data[extension + 494 : extension + 495] in (b"\0", b"\1", b"\2")
        if data[17] & 15 and not is_disowned:  # it declares alpha bits
            return "alpha"
        return "doubtful" if image.mode == "P" and data[7] == 32 and not is_disowned else "padding"
    if image.format == "DDS" and data[84:88] == b"DX10" and data[144] & 7 == 3:  # DDS_ALPHA_MODE_OPAQUE
        return "padding"
    return "doubtful" if image.format == "BMP" else "alpha"


def encode_png(pixels: U8) -> bytes:
    """The reverse of `read_image`; quick rather than small."""
    stream = io.BytesIO()
    Image.fromarray(pixels).save(stream, "PNG", compress_level=1)
    return stream.getvalue()


def _restore_normal_z(pixels: U8) -> None:
    """BC5 keeps only a normal's x and y."""
    across = pixels[..., :2].astype(np.float32) / 127.5 - 1
    pixels[..., 2] = to_bytes(0.5 + 0.5 * np.sqrt(np.maximum(1 - (across * across).sum(2), 0)))


@contextmanager
def opened(picture: TextureImage) -> Iterator[Image.Image]:
    """Its pixels are decoded when they are first asked for. Raises ContentError, then too."""

    def fault(cause: str, kind: type[ContentError] = ContentError) -> ContentError:
        return kind(picture.file, None, f"{'an embedded' if picture.data else 'this'} image {cause}")

    too_large = (
        f"is larger than the limit of {MAX_SIDE_PIXELS} pixels a side and {MAX_PIXELS >> 20} million in all"
    )
    data = picture.data or picture.file.read()
    try:
        image = Image.open(io.BytesIO(data), formats=_DECODERS)
        if max(image.size) > MAX_SIDE_PIXELS or image.width * image.height > MAX_PIXELS:
            raise fault(too_large, ImageTooLargeError)
        image.info |= {"alpha_is": _alpha_is(image, data), "has_16_bits": _has_16_bits(image, data)}
        yield image
    except Image.DecompressionBombError:
        raise fault(too_large, ImageTooLargeError) from None
    except UnidentifiedImageError:
        raise fault("is damaged, or in an unknown format; save it as PNG") from None
    except _DAMAGE as error:
        raise fault(f"is cut short or damaged: {error}") from None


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
