"""Image files as textures. While a level loads they are decoded on the other cores."""

import logging
import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from panda3d.core import GraphicsStateGuardian, SamplerState, StringStream, Texture

from mozu.client.render.textures import byte_texture
from mozu.core.caching.resource_cache import Lease
from mozu.core.content.mounts import CONTENT, content
from mozu.core.errors import ContentError
from mozu.core.gc_control import gc_disabled
from mozu.formats.images import Texels, find_image, read_image, read_texels
from mozu.formats.model import TextureImage
from mozu.formats.panda.writer import apply_sampler

_PLAIN, _FLAT = Texels(1, 1, b"\xa0\xa0\xa0\xff"), Texels(1, 1, b"\x80\x80")
_HAS_FOUR_CC = 4  # among the flags of a .dds file's pixel format
_MOST_UNSENT = 24 << 20  # bytes
log = logging.getLogger(__name__)


class _Order(NamedTuple):
    picture: TextureImage
    is_normal_map: bool
    is_halved: bool


class _Decoders:
    """Only the pixels are worked out on other threads. Textures are filled on this one, between frames."""

    def __init__(self, gsg: GraphicsStateGuardian, draw: Callable[[], None]) -> None:
        self._gsg, self._draw = gsg, draw
        self._pool = ThreadPoolExecutor(max((os.cpu_count() or 1) - 1, 1))
        self._waiting: deque[tuple[Texture, _Order, Future[Texels]]] = deque()
        self._unsent: list[Texture] = []

    def add(self, texture: Texture, order: _Order) -> None:
        self._waiting.append((texture, order, self._pool.submit(read_texels, *order)))
        while self._waiting and self._waiting[0][2].done():
            self._deliver_one()
            self._send_if_many()

    def finish(self, may_draw: bool) -> None:
        with self._pool:
            while self._waiting:
                self._deliver_one()
                if may_draw:
                    self._send_if_many()

    def _deliver_one(self) -> None:
        """Rather than wait for the first in the queue, this thread takes on the last."""
        texture, order, work = self._waiting.popleft() if self._waiting[0][2].done() else self._waiting.pop()
        _fill(texture, order, None if work.cancel() else work)
        texture.prepare(self._gsg.prepared_objects)  # with the next frame, not when it first comes into view
        self._unsent.append(texture)

    def _send_if_many(self) -> None:
        """Only a frame hands textures to the driver, and until then each takes its memory twice over."""
        if sum(texture.get_ram_image_size() for texture in self._unsent) > _MOST_UNSENT:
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


def load_texture(
    lease: Lease, picture: TextureImage | None, is_normal_map: bool = False, is_halved: bool = False
) -> Texture | None:
    """Mipmapped. One that cannot be read is reported, and is plain grey or None."""
    if picture is None:
        return None
    if not picture.data:  # a model names its .jpg, but a .dds or a mod's image beside that is preferred
        picture = replace(picture, file=find_image(picture.file.folder, picture.file.name) or picture.file)
    order = _Order(picture, is_normal_map, is_halved and not picture.sampler.is_nearest)
    return lease.take("textures", order, lambda _: _read(order))


def game_picture(name: str) -> TextureImage:
    """One of textures/, such as `sky/clouds`."""
    return TextureImage(find_image(CONTENT, f"textures/{name}") or content(f"textures/{name}"))


def game_texture(lease: Lease, name: str) -> Texture:
    return load_texture(lease, game_picture(name)) or byte_texture(np.full((1, 1, 4), 128, np.uint8))


def _read(order: _Order) -> Texture:
    texture = Texture(order.picture.file.name)
    # First, for a texture that has been sent keeps no pixels to make mipmaps from.
    texture.minfilter = SamplerState.FT_linear_mipmap_linear
    if not _read_compressed(texture, order.picture):
        if decoders := _decoders.get():
            decoders.add(texture, order)
        else:
            _fill(texture, order)
    apply_sampler(texture, order.picture.sampler)
    return texture


def _read_compressed(texture: Texture, picture: TextureImage) -> bool:
    if picture.data or picture.file.suffix != ".dds":
        return False
    data = picture.file.read()
    if not int.from_bytes(data[80:84], "little") & _HAS_FOUR_CC:
        return False  # uncompressed: Panda3D would take its own view of a fourth channel
    read_image(picture)  # this is what finds damage: Panda3D would crash on some
    return bool(texture.read_dds(StringStream(data), picture.file.name))


def _fill(texture: Texture, order: _Order, work: Future[Texels] | None = None) -> None:
    try:
        texels = work.result() if work else read_texels(*order)
    except ContentError as error:
        log.warning("%s", error)
        texels = _FLAT if order.is_normal_map else _PLAIN
    layout = Texture.F_rg if order.is_normal_map else Texture.F_rgba8
    texture.setup_2d_texture(texels.width, texels.height, Texture.T_unsigned_byte, layout)
    texture.set_ram_image(texels.data)
    texture.keep_ram_image = False  # the driver has its own copy
