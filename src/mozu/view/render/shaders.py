"""The GLSL in shaders/, compiled once for each set of definitions that is asked for."""

import re
from collections.abc import Iterable

from panda3d.core import GraphicsStateGuardian, Shader

from mozu.core.content.mounts import content
from mozu.core.errors import ContentError
from mozu.view.render.relay import relayed

_INCLUDE = re.compile(r'^[ \t]*#pragma include "(.+)".*$', re.MULTILINE)
_VERSION = re.compile(r"^[ \t]*#version.*$", re.MULTILINE)


class ShaderError(ContentError):
    """The game goes on in fixed function."""


class Shaders:
    def __init__(self, gsg: GraphicsStateGuardian) -> None:
        self._gsg, self._is_llvmpipe = gsg, "llvmpipe" in gsg.driver_renderer
        self._compiled: dict[tuple[str, str], Shader] = {}
        self._sources: dict[str, str] = {}

    def forget_sources(self) -> None:
        """Files are read again; a shader whose text has not changed is not compiled again."""
        self._sources.clear()

    def get(self, name: str, defines: Iterable[str] = (), fragment: str = "") -> Shader:
        """shaders/NAME.vert with NAME.frag. A define is `WORD` or `WORD VALUE`. Raises ShaderError."""
        header = "".join(
            f"\n#define {define}" for define in sorted([*defines, *["LLVMPIPE"] * self._is_llvmpipe])
        )
        files = f"{name}.vert", f"{fragment or name}.frag"
        vertex, pixel = (_VERSION.sub(lambda line: line[0] + header, self._source(file), 1) for file in files)
        if (vertex, pixel) not in self._compiled:
            sources = relayed(vertex, pixel) if self._is_llvmpipe else (vertex, pixel)
            shader = Shader.make(Shader.SL_GLSL, *sources) if self._gsg.supports_glsl else None
            # The context is None when the driver refused it, and says why on standard error.
            if (
                not shader
                or not shader.prepare_now(self._gsg.prepared_objects, self._gsg)
                or shader.get_error_flag()
            ):
                raise ShaderError(
                    f"shaders/{files[1]}", None, f"this shader, or {files[0]}, does not compile"
                )
            self._compiled[vertex, pixel] = shader
        return self._compiled[vertex, pixel]

    def _source(self, name: str) -> str:
        if name not in self._sources:
            try:
                self._sources[name] = _with_includes(name, set())
            except ContentError as error:
                raise ShaderError(f"shaders/{name}", None, f"this shader cannot be read: {error}") from None
        return self._sources[name]


def _with_includes(name: str, included: set[str]) -> str:
    """Each file is included once, however many ask for it."""
    if name in included:
        return ""
    included.add(name)
    return _INCLUDE.sub(lambda line: _with_includes(line[1], included), content(f"shaders/{name}").text())
