"""A .glb or .gltf file opened: its checked JSON, and the numbers and images that the JSON points to."""

import base64
import json
import struct
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar
from urllib.parse import unquote

import msgspec
import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F32, I64
from mozu.core.content.files import File
from mozu.core.content.text import decode
from mozu.core.errors import ContentError, located
from mozu.formats.gltf.schema import COMPONENT_TYPES, NEAREST, WIDTHS, WRAPS, Root, Run, TextureUse
from mozu.formats.images import find_texture
from mozu.formats.model import Sampler, TextureImage

T = TypeVar("T")

MAX_UNSTORED_ROWS = 1_000_000  # zeros, which a few bytes can ask for
_UNDERSTOOD = {
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    *("VRM", "VRMC_vrm", "VRMC_materials_mtoon"),
}
_ONLY_LOOKS = ("KHR_materials_", "KHR_lights_", "VRMC_")
# Unless a file requires one of these, it holds the same picture without it.
_ALTERNATIVES = (
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "KHR_materials_variants",
    "KHR_texture_basisu",
    "KHR_xmp",
    "MSFT_lod",
    "MSFT_texture_dds",
)
_MOST_NAMED = 8  # extensions in a warning


class Document:
    def __init__(self, file: File) -> None:
        self.file = file
        self.warnings: list[str] = []
        self._unstored_rows = 0
        self._buffers: dict[int, bytes] = {}
        self._pictures: dict[int, TextureImage | None] = {}
        self._extensions: set[str] = set()  # a file need not be truthful in `extensionsUsed`
        data = file.read()
        binary = data.startswith(b"glTF")
        if not binary and file.suffix != ".gltf" and not data.lstrip().startswith(b"{"):
            raise self.fault("this is no binary glTF file: it does not begin with 'glTF'")
        text, self._binary_chunk = self._chunks(data) if binary else (data, b"")
        self.root = self._parse(decode(text), has_lines=not binary)
        for extension in self.root.extensions_required:
            if extension not in _UNDERSTOOD and not extension.startswith(_ONLY_LOOKS):
                raise self.fault(f"this file needs the extension {extension}; export it without")
        self._warn_of_extensions()

    def fault(self, cause: str, line: int | None = None) -> ContentError:
        return ContentError(self.file, line, cause)

    def warn(self, cause: str) -> None:
        if (warning := located(self.file, None, cause)) not in self.warnings:
            self.warnings.append(warning)

    def pick(self, items: Sequence[T], index: int, kind: str) -> T:
        if index >= len(items):
            raise self.fault(f"{kind} {index} is used, but the file has only {len(items)}")
        return items[index]

    def floats(self, index: int, *widths: int) -> F32:
        """An accessor's rows, which must be one of `widths` wide."""
        rows = self._accessor(index, widths)
        if self.root.accessors[index].normalized and rows.dtype.kind != "f":
            return np.maximum(rows / np.iinfo(rows.dtype).max, -1).astype(np.float32)
        if not np.isfinite(rows).all():
            raise self.fault(f"accessor {index} holds a number that is NaN or infinite")
        return rows.astype(np.float32)

    def shifts(self, index: int, width: int, vertices: int, what: str) -> F32:
        """A morph target's rows. The mesh's size bounds them, so they need not be stored."""
        accessor = self.pick(self.root.accessors, index, "accessor")
        if accessor.count != vertices:
            raise self.fault(f"a mesh has {vertices} vertices, but {accessor.count} of {what}")
        self._unstored_rows -= vertices * (accessor.buffer_view is None)
        return self.floats(index, width)

    def indices(self, index: int, width: int, limit: int, of: str) -> I64:
        """An accessor's rows, each number of which must be below `limit`."""
        return self._below(self._accessor(index, (width,)), limit, f"accessor {index}", of)

    def picture(self, use: TextureUse) -> TextureImage | None:
        if use.index is None:
            return None
        texture = self.pick(self.root.textures, use.index, "texture")
        source = texture.extensions.webp.source if texture.source is None else texture.source
        if source is None:
            self.warn(f"texture {use.index} has no image that can be read; use PNG, JPEG or WebP")
            return None
        if source not in self._pictures:
            self._pictures[source] = self._image(source)
        picture = self._pictures[source]
        if picture is None or texture.sampler is None:
            return picture
        return replace(picture, sampler=self._sampler(texture.sampler))

    def _sampler(self, index: int) -> Sampler:
        if index >= len(self.root.samplers):
            self.warn(f"sampler {index} is used, but the file has only {len(self.root.samplers)}")
            return Sampler()
        given = self.root.samplers[index]
        if not {given.wrap_s, given.wrap_t} <= WRAPS.keys():
            self.warn(f"sampler {index} has an unknown wrap mode, so it repeats")
        is_nearest = (given.mag_filter or given.min_filter) == NEAREST
        return Sampler(WRAPS.get(given.wrap_s, "repeat"), WRAPS.get(given.wrap_t, "repeat"), is_nearest)

    def _warn_of_extensions(self) -> None:
        used = self._extensions.union(self.root.extensions_used, self.root.extensions_required)
        if "KHR_lights_punctual" in used:
            self.warn("its lights (KHR_lights_punctual) are not read; place lights in the level")
        unread = used - _UNDERSTOOD - {"KHR_lights_punctual"}
        if names := sorted(name[:60] for name in unread if not name.startswith(_ALTERNATIVES)):
            self.warn(f"it is drawn without these extensions: {', '.join(names[:_MOST_NAMED])}")

    def _note_extensions(self, part: dict[str, Any]) -> dict[str, Any]:
        if isinstance(part.get("extensions"), dict):
            self._extensions.update(part["extensions"])
        return part

    def _image(self, source: int) -> TextureImage | None:
        image = self.pick(self.root.images, source, "image")
        if image.buffer_view is not None:
            return TextureImage(self.file, bytes(self._view(image.buffer_view)))
        uri = image.uri or ""
        if uri.startswith("data:"):
            return TextureImage(self.file, self._inline(uri))
        picture = find_texture(self.file, unquote(uri))
        if picture is None:
            self.warn(f"the texture '{unquote(uri)}' is missing")
        return picture

    def _chunks(self, data: bytes) -> tuple[bytes, bytes]:
        version, size = struct.unpack_from("<II", data.ljust(12, b"\xff"), 4)
        if size > len(data):
            raise self.fault(f"this file is cut short after {len(data)} bytes")
        if version != 2:
            raise self.fault(f"this is glTF {version}; export it as glTF 2")
        chunks: dict[bytes, bytes] = {}
        start = 20
        while start <= size and len(chunks) < 2:
            length, kind = struct.unpack_from("<I4s", data, start - 8)
            if start + length > size:
                raise self.fault("this file is damaged: a chunk runs past its end")
            chunks[kind] = data[start : start + length]
            start += length + 8
        return chunks.get(b"JSON", b"").rstrip(b"\0"), chunks.get(b"BIN\0", b"")

    def _parse(self, text: str, has_lines: bool) -> Root:
        try:
            tree = json.loads(text, parse_float=_whole_if_it_can_be, object_hook=self._note_extensions)
            if not isinstance(tree, dict) or "asset" not in tree:
                raise self.fault("this JSON is no glTF: it has no 'asset'")
            msgspec.json.encode(tree)  # refuses the halves of characters that `json` lets through
            return msgspec.convert(tree, Root)
        except json.JSONDecodeError as error:
            raise self.fault(
                f"the JSON is damaged: {error.msg}", error.lineno if has_lines else None
            ) from None
        except (msgspec.ValidationError, ValueError, RecursionError, OverflowError) as error:
            raise self.fault(f"this is not valid glTF 2: {error}") from None

    def _accessor(self, index: int, widths: tuple[int, ...]) -> NDArray[Any]:
        accessor = self.pick(self.root.accessors, index, "accessor")
        width = WIDTHS.get(accessor.type, 0)
        if width not in widths:
            raise self.fault(f"accessor {index} is a {accessor.type}, where {widths[0]} numbers are needed")
        dtype = np.dtype(COMPONENT_TYPES[accessor.component_type])
        rows = self._rows(accessor, accessor.count, width, dtype)
        if sparse := accessor.sparse:
            index_type = np.dtype(COMPONENT_TYPES[sparse.indices.component_type])
            changed = self._rows(sparse.indices, sparse.count, 1, index_type)[:, 0]
            changed = self._below(changed, len(rows), f"the sparse accessor {index}", "row")
            rows = rows.copy()
            rows[changed] = self._rows(sparse.values, sparse.count, width, dtype)
        return rows

    def _below(self, numbers: NDArray[Any], limit: int, owner: str, of: str) -> I64:
        if numbers.dtype.kind != "u":
            raise self.fault(f"{owner} must hold unsigned whole numbers")
        if numbers.size and numbers.max() >= limit:
            raise self.fault(f"{owner} uses {of} {numbers.max()}, but there are only {limit}")
        return numbers.astype(np.int64)

    def _rows(self, run: Run, count: int, width: int, dtype: np.dtype[Any]) -> NDArray[Any]:
        if run.buffer_view is None or not count:
            self._unstored_rows += count
            if self._unstored_rows > MAX_UNSTORED_ROWS:
                raise self.fault(
                    f"its accessors have more than {MAX_UNSTORED_ROWS:,} rows with no buffer view"
                )
            return np.zeros((count, width), dtype)
        view = self._view(run.buffer_view)
        row_bytes = width * dtype.itemsize
        stride = self.root.buffer_views[run.buffer_view].byte_stride or row_bytes
        if run.byte_offset + (count - 1) * stride + row_bytes > len(view):
            raise self.fault(f"buffer view {run.buffer_view} is too short for an accessor of {count} rows")
        return np.ndarray((count, width), dtype, view, run.byte_offset, (stride, dtype.itemsize))

    def _view(self, index: int) -> memoryview:
        view = self.pick(self.root.buffer_views, index, "buffer view")
        if view.buffer not in self._buffers:
            self._buffers[view.buffer] = self._buffer(self.pick(self.root.buffers, view.buffer, "buffer").uri)
        buffer, end = self._buffers[view.buffer], view.byte_offset + view.byte_length
        if end > len(buffer):
            raise self.fault(f"buffer {view.buffer} is cut short: it has {len(buffer)} bytes and needs {end}")
        return memoryview(buffer)[view.byte_offset : end]

    def _buffer(self, uri: str | None) -> bytes:
        if uri is None:
            return self._binary_chunk
        if uri.startswith("data:"):
            return self._inline(uri)
        file = self.file.folder.find(unquote(uri))
        if file is None:
            raise self.fault(f"the buffer '{unquote(uri)}' is missing; keep it beside this file")
        return file.read()

    def _inline(self, uri: str) -> bytes:
        try:
            return base64.b64decode(uri.partition(",")[2])
        except ValueError:
            raise self.fault("a data: URI is not valid base64") from None


def _whole_if_it_can_be(text: str) -> float:
    """glTF lets an index be written as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
