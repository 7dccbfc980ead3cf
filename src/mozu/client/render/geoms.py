"""Plain arrays as Panda3D geometry, with no loop over vertices."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    BoundingVolume,
    Geom,
    GeomEnums,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    InternalName,
    LMatrix4f,
    RenderState,
)

from mozu.core.arrays import F64, I32, I64, U8
from mozu.formats.model import Mesh
from mozu.formats.normals import tangents_of

_CONTENTS = {
    "vertex": GeomEnums.C_point,
    "normal": GeomEnums.C_normal,
    "texcoord": GeomEnums.C_texcoord,
    **dict.fromkeys(("color", "weights", "tangent"), GeomEnums.C_color),  # only these are scaled to 1
}
# Columns that need less than a float for each number: their type, and what 1 is stored as.
_NARROW = {"joints": (np.uint8, 1), "weights": (np.uint16, 0xFFFF), "tangent": (np.int8, 127)}
_NUMBER_TYPES = {
    "float32": GeomEnums.NT_float32,
    "uint8": GeomEnums.NT_uint8,
    "uint16": GeomEnums.NT_uint16,
    "int8": GeomEnums.NT_int8,
}
_Column = tuple[str, int, str]  # its name, its width, and NumPy's letter for its numbers
_Arrays = list[NDArray[np.uint32]]


class PackedGeom(NamedTuple):
    """A Geom's content, laid out as Panda3D keeps it."""

    columns: tuple[_Column, ...]
    arrays: _Arrays  # one for all the columns, or one for each
    indices: NDArray[Any]  # of 16 or 32 bits


def vertex_data(columns: dict[str, Any], usage: int = GeomEnums.UH_static) -> GeomVertexData:
    """Each column is (vertices, width). Colours may be four bytes; the rest are given as floats.

    Static columns share one array, which is quicker to draw. Any others get one each, to be rewritten.
    """
    return _unpacked_vertices(*_packed_vertices(columns, usage), usage)


def _packed_vertices(columns: dict[str, Any], usage: int) -> tuple[tuple[_Column, ...], _Arrays]:
    stored = {name: _as_stored(name, values) for name, values in columns.items()}
    kinds = tuple((name, values.shape[1], values.dtype.char) for name, values in stored.items())
    arrays = [values.view(np.uint32) for values in stored.values()]
    return kinds, [np.hstack(arrays)] if usage == GeomEnums.UH_static else arrays


def _unpacked_vertices(columns: tuple[_Column, ...], arrays: _Arrays, usage: int) -> GeomVertexData:
    data = GeomVertexData("", _layout(len(arrays) == 1, *columns), usage)
    for index, values in enumerate(arrays):
        data.modify_array_handle(index).copy_data_from(values)
    return data


def _as_stored(name: str, values: Any) -> Any:
    if name in _NARROW:
        kind, one = _NARROW[name]
        return np.ascontiguousarray(values if one == 1 else np.rint(values * np.float32(one)), kind)
    return np.ascontiguousarray(
        values, np.uint8 if name == "color" and values.dtype == np.uint8 else np.float32
    )


@cache
def _layout(is_one: bool, *columns: _Column) -> GeomVertexFormat:
    layout = GeomVertexFormat()
    for together in [columns] if is_one else zip(columns):
        array = GeomVertexArrayFormat()
        for name, width, number_type in together:
            kind = _NUMBER_TYPES[np.dtype(number_type).name]
            array.add_column(
                InternalName.make(name), width, kind, _CONTENTS.get(name, GeomEnums.C_other), -1, 4
            )
        layout.add_array(array)
    return GeomVertexFormat.register_format(layout)


def make_geom(columns: dict[str, Any], triangles: I32, usage: int = GeomEnums.UH_static) -> Geom:
    return unpacked_geom(_packed(columns, triangles, usage), usage)


def _packed(columns: dict[str, Any], triangles: I32, usage: int = GeomEnums.UH_static) -> PackedGeom:
    kinds, arrays = _packed_vertices(columns, usage)
    indices = np.ascontiguousarray(triangles, np.uint16 if len(arrays[0]) < 0xFFFF else np.uint32)
    return PackedGeom(kinds, arrays, indices)


def unpacked_geom(packed: PackedGeom, usage: int = GeomEnums.UH_static) -> Geom:
    primitive = GeomTriangles(GeomEnums.UH_static)
    primitive.set_index_type(GeomEnums.NT_uint16 if packed.indices.itemsize == 2 else GeomEnums.NT_uint32)
    primitive.modify_vertices().modify_handle().copy_data_from(packed.indices)
    geom = Geom(_unpacked_vertices(packed.columns, packed.arrays, usage))
    geom.add_primitive(primitive)
    return geom


def boxed_node(name: str, geom: Geom, state: RenderState) -> GeomNode:
    geom.set_bounds_type(BoundingVolume.BT_box)
    geom.set_bounds(geom.get_bounds())  # for good, whichever of its triangles are drawn
    node = GeomNode(name)
    node.set_bounds_type(BoundingVolume.BT_box)
    node.add_geom(geom, state)
    return node


def mesh_geom(mesh: Mesh, has_bumps: bool = True, **more: Any) -> Geom:
    return unpacked_geom(packed_mesh(mesh, has_bumps, **more))


def packed_mesh(mesh: Mesh, has_bumps: bool = True, **more: Any) -> PackedGeom:
    """With tangents if a normal map is used. `more` are further columns, or take the place of its own."""
    columns = {"vertex": mesh.positions, "normal": mesh.normals, "texcoord": mesh.uvs, "color": mesh.colors}
    columns |= {"joints": mesh.joints, "weights": mesh.weights, **more}
    present, triangles = (
        {name: values for name, values in columns.items() if values is not None},
        mesh.triangles,
    )
    if has_bumps and mesh.pbr.normal_map:
        used, triangles, tangents = tangents_of(mesh.positions, mesh.normals, mesh.uvs, triangles)
        present = {name: values.take(used, axis=0) for name, values in present.items()} | {
            "tangent": tangents
        }
    return _packed(present, triangles)


def vertex_order(mesh: Mesh, has_bumps: bool) -> I64 | slice:
    """Which of the mesh's vertices each of `mesh_geom`'s is."""
    if has_bumps and mesh.pbr.normal_map:
        return tangents_of(mesh.positions, mesh.normals, mesh.uvs, mesh.triangles)[0]
    return slice(None)


def column_of(data: GeomVertexData, name: str) -> U8:
    """(vertices, bytes), to be written to at once."""
    layout, index = data.format, data.format.get_array_with(name)
    column, rows = layout.get_column(name), memoryview(data.modify_array(index)).cast("B")
    whole = np.frombuffer(rows, np.uint8).reshape(-1, layout.get_array(index).stride)
    return whole[:, column.get_start() :][:, : column.get_total_bytes()]


def set_triangles(node: GeomNode, triangles: Any) -> None:
    """Has its one Geom draw others, over the same vertices."""
    indices = node.modify_geom(0).modify_primitive(0).modify_vertices()
    kind = np.uint16 if indices.array_format.stride == 2 else np.uint32
    indices.modify_handle().copy_data_from(triangles.astype(kind, copy=False).ravel())


def panda_matrix(matrix: F64) -> LMatrix4f:
    """Ours act on columns, and Panda3D's on rows."""
    return LMatrix4f(*matrix.T.ravel().tolist())


def shared_floats(array: Any) -> Any:
    """A numpy view of a Panda3D array. Writing to it changes a shader's input without making a new state."""
    return np.asarray(memoryview(array))
