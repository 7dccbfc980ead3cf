"""Image files as textures. While a level loads they are read or decoded on the other cores."""

import logging
import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from panda3d.core import GraphicsStateGuardian, SamplerState, StringStream, Texture

from mozu.client.render.texture_compression import LoadedTexture, TextureCompression, fill_compressed
from mozu.client.render.textures import byte_texture
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.caching.resource_cache import Lease
from mozu.core.content.files import File
from mozu.core.content.mounts import CONTENT, content
from mozu.core.errors import ContentError
from mozu.core.gc_control import gc_disabled
from mozu.formats.compressed_textures import CompressedTexture, Recipe, Use, read_compressed
from mozu.formats.images import Texels, find_image, read_image
from mozu.formats.model import TextureImage
from mozu.formats.panda.writer import apply_sampler

_PLAIN, _FLAT = Texels(1, 1, b"\xa0\xa0\xa0\xff"), Texels(1, 1, b"\x80\x80")
_HAS_FOUR_CC = 4  # among the flags of a .dds file's pixel format
_MOST_UNSENT = 12 << 20  # bytes
log = logging.getLogger(__name__)


class _Pixels(NamedTuple):
    content: CompressedTexture | Texels
    may_shrink: bool = False  # it is plain only because the cache does not have it yet


class _Order(NamedTuple):
    loaded: LoadedTexture
    compression: TextureCompression | None
    read: Callable[[], _Pixels]

    def fill(self, pixels: _Pixels) -> None:
        texture, content = self.loaded.texture, pixels.content
        if isinstance(content, CompressedTexture):
            fill_compressed(texture, content)
            return
        layout = Texture.F_rg if self.loaded.recipe.is_normal_map else Texture.F_rgba8
        size = content.width, content.height, texture.z_size
        texture.setup_texture(texture.texture_type, *size, Texture.T_unsigned_byte, layout)
        texture.set_ram_image(content.data)
        texture.keep_ram_image = False  # the driver has its own copy
        if self.compression and pixels.may_shrink:
            self.compression.want(self.loaded)


class _Decoders:
    """Only the pixels are worked out on other threads. Textures are filled on this one, between frames."""

    def __init__(self, gsg: GraphicsStateGuardian, draw: Callable[[], None]) -> None:
        self._gsg, self._draw = gsg, draw
        self._pool = ThreadPoolExecutor(max((os.cpu_count() or 1) - 1, 1))
        self._waiting: deque[tuple[_Order, Future[_Pixels]]] = deque()
        self._unsent: list[Texture] = []

    def add(self, order: _Order) -> None:
        self._waiting.append((order, self._pool.submit(order.read)))
        while self._waiting and self._waiting[0][1].done():
            self._deliver_one()
            self._send_if_many()

    def finish(self, may_draw: bool) -> None:
        with self._pool:
            while self._waiting:
                self._deliver_one()
                if may_draw:
                    self._send_if_many()
        if may_draw:
            self._send_if_many(_MOST_UNSENT // 8)  # a scene's first frame is when memory is at its peak

    def send(self, texture: Texture) -> None:
        """With the next frame, not when it first comes into view."""
        texture.prepare(self._gsg.prepared_objects)
        self._unsent.append(texture)

    def _deliver_one(self) -> None:
        """Rather than wait for the first in the queue, this thread takes on the last."""
        order, work = self._waiting.popleft() if self._waiting[0][1].done() else self._waiting.pop()
        order.fill(order.read() if work.cancel() else work.result())
        self.send(order.loaded.texture)

    def _send_if_many(self, most: int = _MOST_UNSENT) -> None:
        """Only a frame hands textures to the driver, and until then each takes its memory twice over."""
        if sum(texture.get_ram_image_size() for texture in self._unsent) > most:
            self._draw()
            for texture in self._unsent:
                if not texture.was_image_modified(self._gsg.prepared_objects):
                    texture.clear_ram_image()
            self._unsent.clear()


_decoders: ContextVar[_Decoders | None] = ContextVar("decoders", default=None)


@contextmanager
def background_decoding(gsg: GraphicsStateGuardian, draw: Callable[[], None]) -> Iterator[None]:
    """A texture that is loaded within this may have no pixels until its end. `draw` draws any frame."""
    token = _decoders.set(decoders := _Decoders(gsg, draw))
    with gc_disabled():  # a decoder's thread could free Panda3D's objects in the middle of a frame
        try:
            yield
            decoders.finish(may_draw=True)
        finally:
            _decoders.reset(token)
            decoders.finish(may_draw=False)  # after an error, the resource cache still has them


def sent_once(texture: Texture) -> Texture:
    """For one whose pixels and filters never change again. Only the driver keeps it then."""
    texture.keep_ram_image = False
    if decoders := _decoders.get():
        decoders.send(texture)
    return texture


def load_texture(
    lease: Lease,
    picture: TextureImage | None,
    use: Use = "color",
    is_halved: bool = False,
    compression: TextureCompression | None = None,
) -> Texture | None:
    """Mipmapped. One that cannot be read is reported, and is plain grey or None."""
    if picture is None:
        return None
    if not picture.data:  # a model names its .jpg, but a .dds or a mod's image beside that is preferred
        picture = replace(picture, file=find_image(picture.file.folder, picture.file.name) or picture.file)
    return _take(lease, Recipe((picture,), use, is_halved and not picture.sampler.is_nearest), compression)


def load_texture_array(lease: Lease, recipe: Recipe, compression: TextureCompression) -> Texture:
    """Mipmapped. A layer that cannot be read is reported, and is blank."""
    texture = _take(lease, recipe, compression)
    assert texture
    return texture


def game_picture(name: str) -> TextureImage:
    """One of textures/, such as `sky/clouds`."""
    return TextureImage(find_image(CONTENT, f"textures/{name}") or content(f"textures/{name}"))


def game_texture(lease: Lease, name: str, use: Use = "color") -> Texture:
    """It is never compressed: the sky and ripples are smooth and seen large, so blocks would show."""
    return load_texture(lease, game_picture(name), use) or byte_texture(np.full((1, 1, 4), 128, np.uint8))


def _take(lease: Lease, recipe: Recipe, compression: TextureCompression | None) -> Texture | None:
    is_pixel_art = any(picture and picture.sampler.is_nearest for picture in recipe.pictures)
    mode = compression.mode if compression and not is_pixel_art else "off"
    loaded = lease.take("textures", (recipe, mode), lambda _: _load(recipe, compression, mode))
    return loaded and loaded.texture


def _load(recipe: Recipe, compression: TextureCompression | None, mode: str) -> LoadedTexture:
    single = None if recipe.side else recipe.pictures[0]
    loaded = LoadedTexture(texture := Texture(single.file.name if single else "layers"), recipe)
    if not single:
        texture.setup_2d_texture_array(len(recipe.pictures))
    # First, for a texture that has been sent keeps no pixels to make mipmaps from.
    texture.minfilter = SamplerState.FT_linear_mipmap_linear
    if not (single and (not compression or compression.is_supported) and _read_dds(texture, single)):
        order = _Order(loaded, compression, partial(_read_pixels, recipe, mode))
        decoders.add(order) if (decoders := _decoders.get()) else order.fill(order.read())
    if single:
        apply_sampler(texture, single.sampler)
    return loaded


def _read_dds(texture: Texture, picture: TextureImage) -> bool:
    if picture.data or picture.file.suffix != ".dds":
        return False
    data = picture.file.read()
    if not int.from_bytes(data[80:84], "little") & _HAS_FOUR_CC:
        return False  # uncompressed: Panda3D would take its own view of a fourth channel
    cached_on_disk(bool, picture.file, _check_dds)
    return bool(texture.read_dds(StringStream(data), picture.file.name))


def _check_dds(file: File) -> bool:
    """Panda3D would crash on some damage. The cache remembers a sound file's digest. Raises ContentError."""
    read_image(TextureImage(file))
    return True


def _read_pixels(recipe: Recipe, mode: str) -> _Pixels:
    """On any thread."""
    may_shrink = False
    if mode != "off":
        with suppress(ContentError):  # it is reported below
            embedded = recipe.embedded()
            compressed = read_compressed(embedded.cache_path()) or (
                mode == "wait" and _compress_now(embedded)
            )
            if compressed and compressed.kind != "plain":
                return _Pixels(compressed)
            may_shrink = not compressed
    layers = [_read_layer(recipe, picture) for picture in recipe.pictures]
    return _Pixels(layers[0]._replace(data=b"".join(layer.data for layer in layers)), may_shrink)


def _compress_now(recipe: Recipe) -> CompressedTexture:
    from mozu.formats.texture_compressor import compressed, store

    texture = compressed(recipe)
    with suppress(OSError):
        store(recipe, texture)
    return texture


def _read_layer(recipe: Recipe, picture: TextureImage | None) -> Texels:
    try:
        return recipe.layer(picture)
    except ContentError as error:
        log.warning("%s", error)
        return recipe.layer(None) if recipe.side else _FLAT if recipe.is_normal_map else _PLAIN
