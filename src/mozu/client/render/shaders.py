"""The GLSL in shaders/, compiled once for each set of definitions that is asked for.

Mesa's llvmpipe fetches each number of a uniform anew for each pixel, which was half of a surface's cost. A
flat input costs it nothing, so there the vertex shader reads those uniforms and passes them on. Each
is set up for each triangle, though, so that is not done where triangles are tiny.
"""

import hashlib
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from panda3d.core import (
    ConfigVariableBool,
    ConfigVariableFilename,
    GraphicsStateGuardian,
    Notify,
    Shader,
    StringStream,
)

from mozu.client.render.shader_includes import Source, read_source
from mozu.core.errors import ContentError, legible
from mozu.core.folders import cache_folder

_UNIFORM = re.compile(r"^uniform (float|int|vec[234]|mat[234]) (\w+);", re.MULTILINE)
_CONDITION = re.compile(r"[ \t]*#(if|elif|else|endif)")
_LINE = re.compile(r".*^#line (\d+)\n", re.DOTALL | re.MULTILINE)
_MAIN = re.compile(r"void\s+main\s*\(\s*\)\s*\{")

# Panda3D's preprocessor would include any file on the disk. A value that is set so outranks every .prc.
ConfigVariableBool("glsl-preprocess").value = False

# A driver's first error as Panda3D repeats it, in the ways of Mesa, NVIDIA and the rest.
_FIRST_ERROR = re.compile(
    r"compiling GLSL (?P<stage>vertex|fragment).*?^(?=ERROR|[^\n]*\berror\b)(?:ERROR: )?"
    r"[\w-]+[:(](?P<line>\d+)(?:\(\d+\)|\) )?: (?P<cause>[^\n]*)",
    re.DOTALL | re.MULTILINE,
)


def uniforms_to_varyings(vertex: str, fragment: str) -> tuple[str, str]:
    """The two sources, changed so that they draw the same."""
    if not (main := _MAIN.search(vertex)):
        return vertex, fragment
    known, declarations, copies = {name for _, name in _UNIFORM.findall(vertex)}, [], []
    for line in fragment.splitlines():
        if _CONDITION.match(line):
            declarations.append(line)
            copies.append(line)
        elif uniform := _UNIFORM.match(line):
            kind, name = uniform.groups()
            declarations += [uniform[0]] * (name not in known)
            declarations.append(f"out Relayed_{name} {{ flat {kind} {name}; }} relayed_{name};")
            copies.append(f"relayed_{name}.{name} = {name};")
    before, after = vertex[: main.start()], vertex[main.end() :]
    return (
        "\n".join([before, *declarations, main[0], *copies, _line_after(vertex[: main.end()]), after]),
        _UNIFORM.sub(r"in Relayed_\2 { flat \1 \2; };", fragment),
    )


def _line_after(text: str) -> str:
    """The directive that has errors numbered as if nothing had been put in at the end of this text."""
    last = _LINE.match(text)
    below = text[last.end() :].count("\n") if last else 0
    return f"#line {int(last[1]) + below}" if last else ""


def _has_tiny_triangles(defines: list[str]) -> bool:
    """A model at the low preset's resolution has more of them than pixels."""
    return "BAKED" in defines and ("PROBE" in defines or "MERGED" in defines)


class ShaderError(ContentError):
    """The game goes on in fixed function."""


class Shaders:
    def __init__(self, gsg: GraphicsStateGuardian, is_llvmpipe: bool) -> None:
        self._gsg, self._is_llvmpipe = gsg, is_llvmpipe
        self._compiled: dict[tuple[str, str], Shader] = {}
        self._refused: dict[tuple[str, str], str] = {}  # with the driver's log, which it gives only once
        self._sources: dict[str, Source] = {}

    def forget_sources(self) -> None:
        """Files are read again; a shader whose text has not changed is not compiled again."""
        self._sources.clear()

    def release_all(self) -> None:
        """For another level, which has few of the same. The driver keeps megabytes for each."""
        while self._compiled:
            self._compiled.popitem()[1].release_all()

    def get(self, name: str, defines: Iterable[str] = (), fragment: str = "") -> Shader:
        """shaders/NAME.vert with NAME.frag. A define is `WORD` or `WORD VALUE`. Raises ShaderError."""
        defined = sorted([*defines, *["LLVMPIPE"] * self._is_llvmpipe])
        vertex, pixel = self._source(f"{name}.vert"), self._source(f"{fragment or name}.frag")
        texts = vertex.text(defined), pixel.text(defined)
        if texts not in self._compiled and texts not in self._refused:
            self._compile(texts, self._is_llvmpipe and not _has_tiny_triangles(defined))
        if texts in self._refused:
            raise _refusal(vertex, pixel, self._refused[texts])
        return self._compiled[texts]

    def asks_for(self, name: str, define: str) -> bool:
        """Whether that file of shaders/ has any use for a definition. Raises ShaderError."""
        return f"#ifdef {define}" in self._source(name).text([])

    def _compile(self, texts: tuple[str, str], is_relayed: bool) -> None:
        gsg, sources = self._gsg, uniforms_to_varyings(*texts) if is_relayed else texts
        # llvmpipe keeps 3 MB for each, and leaves most of its work for the first draw in any case.
        if (proof := self._proof(sources) if self._is_llvmpipe else None) and os.path.exists(proof):
            self._compiled[texts] = Shader.make(Shader.SL_GLSL, *sources)
            return
        with _panda_log() as log:
            shader = Shader.make(Shader.SL_GLSL, *sources) if gsg.supports_glsl else None
            is_good = shader and shader.prepare_now(gsg.prepared_objects, gsg) and not shader.get_error_flag()
        said = log.data.decode(errors="replace")
        if is_good:
            self._compiled[texts] = shader
        else:
            self._refused[texts] = said
        if said and (is_good or not _FIRST_ERROR.search(said)):
            print(legible(said), end="", file=sys.stderr)
        elif is_good and proof:
            with suppress(OSError):
                proof.touch()

    def _proof(self, sources: tuple[str, str]) -> Path:
        """An empty file, which is there if this driver has compiled these without a word."""
        key = repr((self._gsg.driver_renderer, self._gsg.driver_version, sources))
        return cache_folder() / "built" / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.shader"

    def _source(self, name: str) -> Source:
        if name not in self._sources:
            try:
                self._sources[name] = read_source(name)
            except ContentError as error:
                raise ShaderError(f"shaders/{name}", None, f"this shader cannot be read: {error}") from None
        return self._sources[name]


@contextmanager
def _panda_log() -> Iterator[StringStream]:
    """What Panda3D says meanwhile; nothing if it writes to a file, which it would close for good."""
    log, notify = StringStream(), Notify.ptr()
    if not ConfigVariableFilename("notify-output").empty():
        yield log
        return
    notify.set_ostream_ptr(log, False)
    try:
        yield log
    finally:
        notify.set_ostream_ptr(None, False)


def _refusal(vertex: Source, pixel: Source, log: str) -> ShaderError:
    if error := _FIRST_ERROR.search(log):
        source = vertex if error["stage"] == "vertex" else pixel
        if place := source.locate(int(error["line"])):
            return ShaderError(*place, f"this shader does not compile: {error['cause']}")
    first, second = (next(iter(source.files)) for source in (pixel, vertex))
    return ShaderError(first, None, f"this shader, or {second.name}, does not compile")
