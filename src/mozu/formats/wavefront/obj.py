"""Wavefront .obj models: metres, Y up."""

import re
from dataclasses import dataclass, field

import numpy as np

from mozu.core.arrays import F32, I32, U8
from mozu.core.content.files import File
from mozu.core.errors import ContentError, located
from mozu.formats.colors import to_bytes
from mozu.formats.model import Mesh, Model, PbrMaterial
from mozu.formats.normals import BY_ANGLE, FLAT, unless_given, weld
from mozu.formats.transforms import from_y_up
from mozu.formats.triangulation import MAX_CONCAVE_CORNERS, triangulate
from mozu.formats.wavefront.mtl import Material, read_materials, split_statement
from mozu.formats.wavefront.scanner import Scan, scan

_HARMLESS = {"vp", "mg", "lod", "bevel", "c_interp", "d_interp", "maplib", "shadow_obj", "trace_obj"}
_UNDRAWN = {"l": "lines", "p": "points", "curv": "curves", "curv2": "curves", "surf": "curved surfaces"}
_MAX_UNKNOWN_WARNINGS = 5


def read_obj(file: File) -> Model:
    """One mesh for each group and material. Raises ContentError."""
    scanned = scan(file)
    if not len(scanned.faces):
        raise ContentError(
            file, None, "this file has no faces ('f' lines); is it cut short, or no .obj at all?"
        )
    layout = _Layout(file, scanned)
    positions = from_y_up(scanned.points[:, :3])
    ends = np.ascontiguousarray(scanned.faces[:, 0])
    triangles = triangulate(positions, np.ascontiguousarray(scanned.corners[:, 0]), ends)
    for offset in scanned.faces[np.diff(ends, prepend=0) > MAX_CONCAVE_CORNERS, 1][:1].tolist():
        cause = f"a face of over {MAX_CONCAVE_CORNERS:,} corners is taken to be convex; triangulate it"
        layout.warnings.append(located(file, scanned.line_at(offset), cause))
    parts, groups = layout.of_triangles(ends)
    order = np.argsort(parts, kind="stable")
    corners = scanned.corners.take(triangles[order].ravel(), axis=0)
    points = np.ascontiguousarray(corners[:, 0])

    given = _looked_up(from_y_up(scanned.normals), corners[:, 2])
    attributes = np.empty((len(corners), 6), np.float32)  # normal, uv, part
    attributes[:, :3] = unless_given(given, positions, points.reshape(-1, 3), groups[order])
    attributes[:, 3:5] = _looked_up(scanned.uvs, corners[:, 1])
    attributes[:, 5] = np.repeat(parts[order], 3)
    firsts, vertices = weld(points, attributes)

    meshes, start, colors = [], 0, _colors(scanned.points[:, 3:])
    for (name, material_name), count in zip(layout.parts, np.bincount(parts), strict=True):
        own = vertices[start : start + 3 * count]  # a part's vertices are consecutive
        kept = firsts[own[0] : own.max() + 1]
        material = layout.material(material_name)
        normals, uvs = attributes[kept, :3], material.placed(attributes[kept, 3:5])
        mesh = Mesh(
            name,
            material.pbr,
            positions[points[kept]],
            normals,
            uvs,
            (own - own[0]).reshape(-1, 3),
        )
        mesh.colors = None if colors is None else colors[points[kept]]
        meshes.append(mesh)
        start += 3 * count
    return Model(meshes, warnings=layout.warnings)


def _looked_up(table: F32, indices: I32) -> F32:
    """Zeros where the index is -1."""
    return np.vstack([table, np.zeros((1, table.shape[1]), np.float32)]).take(indices, axis=0)


def _colors(given: F32) -> U8 | None:
    """They run from 0 to 1, or in scanners' files to 255. A vertex without one is white."""
    colored = given[:, 2] >= 0
    if not colored.any():
        return None
    colors = np.full((len(given), 4), 255, np.uint8)
    colors[colored, :3] = to_bytes(given[colored] / (255 if given[colored].max() > 2 else 1))
    return colors


@dataclass(slots=True)
class _Run:
    """Faces in a row that share a part and a smoothing group."""

    face_count: int
    part: int
    group: int


@dataclass
class _Layout:
    """What the statements between the faces say."""

    file: File
    scanned: Scan
    parts: dict[tuple[str, str], int] = field(default_factory=dict)  # by name and material
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._runs: list[_Run] = []
        self._materials: dict[str, Material] = {}
        self._first_uses: dict[str, int] = {}  # of each material, as an offset in the text
        self._seen: set[str] = set()
        self._unknowns, self._lacks_library = 0, False
        self._name, self._material, self._group = self.file.stem, "", BY_ANGLE
        done = 0
        for start, end, face_count in self.scanned.others.tolist():
            self._close_run(face_count - done)
            done = face_count
            self._obey(*split_statement(self.scanned.text[start:end].decode()), start)
        self._close_run(len(self.scanned.faces) - done)

    def of_triangles(self, ends: I32) -> tuple[I32, I32]:
        """Each triangle's part and smoothing group."""
        last_faces = np.cumsum([run.face_count for run in self._runs])
        counts = np.diff(ends[last_faces - 1] - 2 * last_faces, prepend=0)
        parts, groups = np.array([(run.part, run.group) for run in self._runs], np.int32).T
        return np.repeat(parts, counts), np.repeat(groups, counts)

    def material(self, name: str) -> Material:
        material = self._materials.get(name) or self._materials.get(name.lower())
        if name and material is None and not self._lacks_library and name in self._first_uses:
            self._warn(self._first_uses.pop(name), f"no .mtl file defines the material '{name}'")
        return material or Material(PbrMaterial(name))

    def _close_run(self, face_count: int) -> None:
        if face_count:
            part = self.parts.setdefault((self._name, self._material), len(self.parts))
            self._runs.append(_Run(face_count, part, self._group))

    def _obey(self, keyword: str, rest: str, offset: int) -> None:
        if keyword in ("o", "g"):
            self._name = rest or self._name
        elif keyword == "usemtl":
            self._material = rest
            self._first_uses.setdefault(rest, offset)
        elif keyword == "s":
            self._group = (
                int(rest) if re.fullmatch("[0-9]{1,9}", rest) else FLAT if rest == "off" else BY_ANGLE
            )
        elif keyword == "mtllib":
            self._read_libraries(rest, offset)
        elif keyword in _HARMLESS or keyword in self._seen or (keyword, rest) == ("usemap", "off"):
            return
        elif keyword in _UNDRAWN:
            self._seen.add(keyword)
            self._warn(offset, f"{_UNDRAWN[keyword]} ({keyword!r}) are not drawn")
        elif self._unknowns < _MAX_UNKNOWN_WARNINGS:
            self._seen.add(keyword)
            self._unknowns += 1
            self._warn(offset, f"{keyword[:20]!r} lines are not understood, and are skipped")

    def _read_libraries(self, names: str, offset: int) -> None:
        """Spaces may part several names, or be in one: bare, quoted or escaped."""
        if names in self._seen:
            return
        self._seen.add(names)
        words = [
            quoted or bare.replace("\\ ", " ")
            for quoted, bare in re.findall(r'"([^"]*)"|((?:\\ |\S)+)', names)
        ]
        several = not self._find(names) and all(word.lower().endswith(".mtl") for word in words)
        for name in words if several else [names]:
            if library := self._find(name):
                materials, warnings = read_materials(library)
                self._materials |= {key.lower(): each for key, each in materials.items()} | materials
                self.warnings += warnings
            else:
                self._lacks_library = True
                self._warn(offset, f"the material file '{name}' is missing")

    def _find(self, name: str) -> File | None:
        folder = self.file.folder
        return folder.find(name) or folder.find(name.replace("\\", "/").rpartition("/")[2] or ".")

    def _warn(self, offset: int, cause: str) -> None:
        self.warnings.append(located(self.file, self.scanned.line_at(offset), cause))
