"""Finding image files and decoding them."""

import io
import posixpath
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, UnidentifiedImageError

from mozu.core.arrays import F64, U8
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.formats.colors import to_bytes
from mozu.formats.model import Picture

IMAGE_SUFFIXES = (".dds", ".png", ".jpg", ".jpeg", ".tga", ".bmp", ".webp", ".tif", ".tiff", ".rgb", ".rgba")
"""The best first."""

MAX_SIDE_PIXELS = 16384
MAX_PIXELS = 8192 * 8192

_DECODERS = ("DDS", "PNG", "JPEG", "BMP", "WEBP", "TIFF", "SGI", "TGA")  # TGA has no signature, so it is last
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, NotImplementedError, struct.error)

warnings.filterwarnings(
    "ignore", module=r"PIL\."
)  # what matters of them is raised below, with the file's name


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


def find_texture(owner: File, name: str) -> Picture | None:
    """The image that a model names. Its path is often the author's own, so the usual places are tried."""
    path = name.replace("\\", "/")
    bare = posixpath.basename(path)
    for guess in dict.fromkeys((path, bare, f"textures/{bare}", f"../textures/{bare}")):
        if file := find_image(owner.folder, guess):
            return Picture(file)
    return None


def image_size(picture: Picture) -> tuple[int, int]:
    """Width and height, without decoding the pixels. Raises ContentError."""
    with opened(picture) as image:
        return image.size


def read_image(picture: Picture) -> U8:
    """(height, width, 4): RGBA, the top row first. Raises ContentError."""
    with opened(picture) as image:
        pixels = np.array(as_rgba(image))
        if getattr(image, "pixel_format", "") == "BC5":
            _restore_normal_z(pixels)
        return pixels


def as_rgba(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it
        image = Image.fromarray(to_bytes(np.asarray(image) / 65535))
    return image.convert("RGBA")


def read_grey(picture: Picture) -> F64:
    """(height, width) from 0 to 1, with all of 16 bits if it has them. Raises ContentError."""
    with opened(picture) as image:
        if image.mode.startswith("I"):
            return np.asarray(image) / 65535
        return np.asarray(image.convert("L")) / 255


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
def opened(picture: Picture) -> Iterator[Image.Image]:
    """Its pixels are decoded when they are first asked for. Raises ContentError, then too."""

    def fault(cause: str) -> ContentError:
        return ContentError(picture.file, None, f"{'an embedded' if picture.data else 'this'} image {cause}")

    too_large = (
        f"is larger than the limit of {MAX_SIDE_PIXELS} pixels a side and {MAX_PIXELS >> 20} million in all"
    )
    data = picture.data or picture.file.read()
    try:
        image = Image.open(io.BytesIO(data), formats=_DECODERS)
        if max(image.size) > MAX_SIDE_PIXELS or image.width * image.height > MAX_PIXELS:
            raise fault(too_large)
        yield image
    except Image.DecompressionBombError:
        raise fault(too_large) from None
    except UnidentifiedImageError:
        raise fault("is damaged, or in an unknown format; save it as PNG") from None
    except _DAMAGE as error:
        raise fault(f"is cut short or damaged: {error}") from None
