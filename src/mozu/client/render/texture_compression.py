"""Block-compressed textures: whether to use them, and having those that the cache lacks made behind play.

They are made by another process of the lowest priority, as compiling the encoder would hold the GIL.
"""

import os
import pickle
import subprocess
import sys
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO
from weakref import ref

from panda3d.core import CPTA_uchar, GraphicsStateGuardian, Texture

from mozu.core.errors import ContentError
from mozu.core.gc_control import return_free_memory
from mozu.core.processes import start_module
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.formats.compressed_textures import COMPRESSOR, CompressedTexture, Recipe, read_compressed

_FORMATS = {
    "BC1": (Texture.F_rgb, Texture.CM_dxt1),
    "BC3": (Texture.F_rgba, Texture.CM_dxt5),
    "BC5": (Texture.F_rg, Texture.CM_rgtc),
}
_SHARE_OF_A_FRAME = 0.001  # seconds, after which nothing more is begun
_BATCH = 1024  # textures for one process: it says a byte for each, and nobody empties the pipe


@dataclass(eq=False)
class LoadedTexture:
    """As the resource cache holds it. Unlike a Texture, it can be referred to weakly."""

    texture: Texture
    recipe: Recipe


class TextureCompression:
    def __init__(self, gsg: GraphicsStateGuardian, settings: Settings) -> None:
        self._gsg, self._settings = gsg, settings
        self.is_supported = all(
            gsg.get_supports_compressed_texture_format(mode) for _, mode in _FORMATS.values()
        )
        self._wanted: deque[ref[LoadedTexture]] = deque()
        self._ordered: deque[tuple[ref[LoadedTexture], Path]] = deque()
        self._orders: IO[bytes] | None = None  # while they are being written
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def mode(self) -> str:
        """`r_compression`, as far as it holds here."""
        return self._settings[options.COMPRESSION] if self.is_supported else "off"

    @property
    def is_busy(self) -> bool:
        return bool(self._wanted or self._ordered or self._process)

    def want(self, loaded: LoadedTexture) -> None:
        """One that is plain for now. It is changed in place, unless it is unloaded first."""
        self._wanted.append(ref(loaded))

    def work(self) -> None:
        """A little, between two frames. Nothing is done but in these calls."""
        try:
            if self._process:
                self._take_one(self._process)
            elif self._wanted:
                self._order_some()
        except OSError:  # no room for the orders, or no process to be had: they stay plain
            self.close()

    def close(self) -> None:
        self._wanted.clear()
        self._end_batch()

    def _order_some(self) -> None:
        self._orders = orders = self._orders or TemporaryFile()  # noqa: SIM115
        until = time.perf_counter() + _SHARE_OF_A_FRAME
        while self._wanted and len(self._ordered) < _BATCH:
            if time.perf_counter() > until:
                return
            if loaded := self._wanted.popleft()():
                with suppress(ContentError):
                    pickle.dump(recipe := loaded.recipe.embedded(), orders)
                    self._ordered.append((ref(loaded), recipe.cache_path()))
        if self._ordered:
            orders.seek(0)
            self._process = _start(orders)
        orders.close()
        self._orders = None

    def _take_one(self, process: "subprocess.Popen[bytes]") -> None:
        has_ended = process.poll() is not None  # asked first, so that all it wrote is there
        if not self._ordered:
            if has_ended:
                self._end_batch()
                return_free_memory()
        elif compressed := read_compressed(self._ordered[0][1]):
            if (loaded := self._ordered.popleft()[0]()) and compressed.kind != "plain":
                loaded.texture.release_all()
                fill_compressed(loaded.texture, compressed)
                loaded.texture.prepare(self._gsg.prepared_objects)
        elif has_ended:
            self._ordered.popleft()

    def _end_batch(self) -> None:
        if self._process:
            with self._process:
                self._process.kill()
        if self._orders:
            with suppress(OSError):
                self._orders.close()
        self._ordered.clear()
        self._process = self._orders = None


def fill_compressed(texture: Texture, compressed: CompressedTexture) -> None:
    layout, mode = _FORMATS[compressed.kind]
    size, pages = (compressed.width, compressed.height), texture.z_size
    texture.setup_texture(texture.texture_type, *size, pages, Texture.T_unsigned_byte, layout)
    largest, *others = compressed.mipmaps
    texture.set_ram_image(largest, mode, len(largest) // pages)
    for level, blocks in enumerate(others, 1):
        texture.set_ram_mipmap_image(level, CPTA_uchar(blocks), len(blocks) // pages)
    texture.keep_ram_image = False  # the driver has its own copy


def _start(orders: IO[bytes]) -> "subprocess.Popen[bytes]":
    process = start_module(
        COMPRESSOR,
        stdin=orders,
        stdout=subprocess.PIPE,
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    )
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, 19)
    return process
