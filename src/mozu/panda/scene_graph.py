"""The triangles of a scene graph, as Panda3D's own collisions see it: hidden or not, but not stashed."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import (
    BitMask32,
    Character,
    CollisionNode,
    CollisionPlane,
    Geom,
    GeomNode,
    GeomVertexFormat,
    LODNode,
    NodePath,
    RenderState,
    SequenceNode,
    SwitchNode,
    Thread,
)

from mozu.core.arrays import F64, I64
from mozu.panda.arguments import MOST_TRIANGLES, InputError, as_node, finite, refusal
from mozu.panda.solids import plane_sample, plane_triangles, solid_triangles
from mozu.panda.transparency import are_clear

IGNORED = "mozu-ignore"  # the tag of a node that is left out, with all below it
_MOST_NODES = 500_000  # with each instance counted
_NO_TRIANGLES = np.empty((0, 3, 3))
_INDEX_TYPES = {Geom.NT_uint8: np.uint8, Geom.NT_uint16: np.uint16, Geom.NT_uint32: np.uint32}


class SceneTriangles(NamedTuple):
    corners: F64  # (triangles, 3, 3)
    nodes: list[NodePath]
    ends: I64  # (nodes,): how many triangles it and those before it have

    def node_of(self, triangle: int) -> NodePath | None:
        return self.nodes[self.ends.searchsorted(triangle, "right")] if self.nodes and triangle >= 0 else None


def without_nodes(corners: F64) -> SceneTriangles:
    return SceneTriangles(corners, [], np.empty(0, np.int64))


def scene_triangles(
    scene: Any,
    relative_to: Any = None,
    mask: Any = None,
    skip: Iterable[NodePath] | NodePath = (),
    clear: bool = True,
) -> SceneTriangles:
    """In the world's coordinates, or `relative_to`'s. Raises InputError, and for no triangles too.

    clear: whether triangles count on which a texture is wholly transparent.
    """
    scene, pieces, nodes, planes, count = as_node("the scene", scene), [], [], [], 0
    if mask is not None and not isinstance(mask, BitMask32):
        raise refusal("mask", "a BitMask32", mask)
    shapes: dict[Any, F64] = {}  # so that instances are read once
    for path, matrix in _descend(scene, _placement(scene, relative_to), _skipped(skip)):
        node = path.node()
        if not isinstance(node, GeomNode | CollisionNode) or not _is_wanted(node, mask):
            continue
        if node not in shapes:
            shapes[node] = _shape(path, clear)
        if (count := count + len(shapes[node])) > MOST_TRIANGLES:
            raise InputError(f"'{scene.name}' has more than {MOST_TRIANGLES:,} triangles, which is the most")
        pieces.append((shapes[node], matrix))
        nodes.append(path)
        planes += [(path, each, matrix) for each in _solids(node) if isinstance(each, CollisionPlane)]
    placed = [_placed(path, *piece) for path, piece in zip(nodes, pieces, strict=True)]
    others = np.concatenate([_NO_TRIANGLES, *placed]) if planes else _NO_TRIANGLES
    for path, plane, matrix in planes:
        placed.append(plane_triangles(_placed(path, plane_sample(plane), matrix), others))
        nodes.append(path)
    if not any(map(len, placed)):
        raise InputError(f"'{scene.name}' has no triangles; lines, points and stashed nodes do not count")
    return SceneTriangles(np.concatenate(placed), nodes, np.cumsum([len(each) for each in placed]))


def _skipped(skip: Any) -> set[NodePath]:
    if not isinstance(skip, NodePath) and not hasattr(skip, "__getitem__") and not hasattr(skip, "__iter__"):
        raise refusal("skip", "a NodePath, or several", skip)
    return {
        NodePath(as_node("each of skip", each)) for each in ([skip] if isinstance(skip, NodePath) else skip)
    }


def _matrix(path: NodePath) -> F64:
    """Its own transform, for rows."""
    if (transform := path.get_transform()).is_invalid():
        raise InputError(f"'{path}' has a transform that is not valid")
    return np.array(transform.get_mat(), np.float64)


def _net_matrix(path: NodePath) -> F64:
    """Panda3D's own is composed in single precision."""
    matrix = np.identity(4)
    for each in path.ancestors:
        matrix = matrix @ _matrix(each)
    return matrix


def _placement(scene: NodePath, relative_to: Any) -> F64:
    if relative_to is None:
        return _net_matrix(scene)
    try:
        return _net_matrix(scene) @ np.linalg.inv(_net_matrix(as_node("relative_to", relative_to)))
    except np.linalg.LinAlgError:
        raise InputError(f"nothing can be relative to '{relative_to}', whose scale is zero") from None


def _descend(scene: NodePath, matrix: F64, skipped: set[NodePath]) -> Iterator[tuple[NodePath, F64]]:
    waiting = [(scene, matrix)]
    for _ in range(_MOST_NODES):
        if not waiting:
            return
        path, matrix = waiting.pop()
        if isinstance(path.node(), Character):
            path.node().force_update()  # an Actor is posed only when it is drawn
        yield path, matrix
        for child in reversed(_children(path)):
            if not child.has_tag(IGNORED) and child not in skipped:
                waiting.append(
                    (child, matrix if child.get_transform().is_identity() else _matrix(child) @ matrix)
                )
    raise InputError(f"'{scene.name}' has more than {_MOST_NODES:,} nodes, which is the most")


def _children(path: NodePath) -> list[NodePath]:
    """Of those that take turns, the finest or the one that is shown."""
    node, children = path.node(), list(path.children)
    if isinstance(node, LODNode) and node.get_num_switches():
        return children[node.highest_switch : node.highest_switch + 1]
    if isinstance(node, SwitchNode):
        return children[node.visible_child : node.visible_child + 1]
    return children[node.frame : node.frame + 1] if isinstance(node, SequenceNode) else children


def _is_wanted(node: Any, mask: BitMask32 | None) -> bool:
    if mask is None:
        return isinstance(node, GeomNode) or not node.into_collide_mask.is_zero()
    return node.into_collide_mask.has_bits_in_common(mask)


def _solids(node: Any) -> list[Any]:
    return [each for each in node.solids if each.tangible] if isinstance(node, CollisionNode) else []


def _shape(path: NodePath, clear: bool) -> F64:
    node = path.node()
    pieces = [solid_triangles(each) for each in _solids(node)]
    for number, geom in enumerate(node.get_geoms() if isinstance(node, GeomNode) else ()):
        if geom.primitive_type == Geom.PT_polygons and geom.get_vertex_data().has_column("vertex"):
            state = None if clear else path.get_net_state().compose(node.get_geom_state(number))
            pieces += _geom_triangles(path, geom, state)
    return np.concatenate([_NO_TRIANGLES, *pieces])


def _geom_triangles(path: NodePath, geom: Geom, state: RenderState | None) -> Iterator[F64]:
    """With a state, only those that it does not make invisible."""
    posed = geom.get_vertex_data().animate_vertices(True, Thread.get_current_thread())
    packed = posed.convert_to(GeomVertexFormat.get_v3())
    vertices = np.frombuffer(packed.get_array(0).get_handle().get_data(), np.float32).reshape(-1, 3)
    for primitive in (each.decompose() for each in geom.get_primitives()):
        count, each_has = primitive.get_num_vertices(), primitive.get_num_vertices_per_primitive()
        if count > MOST_TRIANGLES * each_has:
            raise InputError(f"'{path}' has more than {MOST_TRIANGLES:,} triangles, which is the most")
        if primitive.is_indexed():
            data = primitive.get_vertices().get_handle().get_data()
            indices: Any = np.frombuffer(data, _INDEX_TYPES[primitive.index_type])
        else:
            indices = primitive.get_first_vertex() + np.arange(count)
        indices = indices[: count - count % each_has : each_has // 3]  # with adjacency, there are six
        if len(indices) and indices.max() >= len(vertices):
            raise InputError(f"'{path}' uses vertex {indices.max()}, but has only {len(vertices)}")
        triangles = indices.reshape(-1, 3)
        yield vertices[triangles[~are_clear(posed, triangles, state)] if state else triangles]


def _placed(path: NodePath, corners: F64, matrix: F64) -> F64:
    with np.errstate(all="ignore"):
        placed = corners @ matrix[:3, :3] + matrix[3, :3]
    return finite(f"'{path.name}'", placed)
