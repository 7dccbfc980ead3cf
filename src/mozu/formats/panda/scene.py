"""A scene graph that Panda3D has loaded, as a model."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np
import panda3d.core as p3d

from mozu.core.arrays import F32, F64, I32, Vec
from mozu.core.linalg import matmul
from mozu.formats.colors import to_bytes
from mozu.formats.model import Clip, Joint, Marker, Mesh, Model, Morph, MorphTrack, PbrMaterial, Track
from mozu.formats.morphs import sparse_morph
from mozu.formats.panda import morphs
from mozu.formats.panda.materials import color_uv_set, losses_in, material_of_state
from mozu.formats.panda.visitor import NodeVisitor
from mozu.formats.panda.writer import CLIP_TAG, FINISH_TAG, FINISH_TAG_FIELDS
from mozu.formats.skinning import MAX_JOINTS, distinct, skinned_to_joint, strongest_four
from mozu.formats.transforms import decompose, moved_mesh, moved_track
from mozu.geometry.quaternions import from_angles

_MARKER_TYPES = (p3d.PandaNode, p3d.ModelNode)
_UNREAD_NODES = {
    p3d.Light: "lights",
    p3d.TextNode: "texts",
    p3d.ParametricCurve: "curves",
    p3d.RopeNode: "curves",
    p3d.SheetNode: "curved surfaces",
    p3d.UvScrollNode: "scrolling UVs",
    p3d.SequenceNode: "the later frames of a sequence",
}


class _FinishTag(msgspec.Struct):
    color: tuple[float, float, float, float]
    roughness: float
    metallic: float
    glow: Vec
    emission: Vec = (0.0, 0.0, 0.0)
    cutoff: float | None = None


def model_of(root: p3d.PandaNode) -> Model:
    """Missing normals are zeros; warnings name no file. Raises ValueError for what a model cannot hold."""
    top = p3d.NodePath(root)
    skeleton, losses = _Skeleton(top), _Losses()
    reader = _ModelReader(skeleton)
    reader.walk_shown(top)
    losses.walk_shown(top)
    model = reader.model
    for clip, name in zip(model.clips, distinct(clip.name for clip in model.clips), strict=True):
        clip.name = name
    if len(model.joints) > MAX_JOINTS:
        raise ValueError(f"this model has more than the limit of {MAX_JOINTS} joints")
    model.warnings = [f"{what} are not read" for what in sorted(losses.found)]
    return model


class _ModelReader(NodeVisitor):
    def __init__(self, skeleton: "_Skeleton") -> None:
        self.model, self._skeleton = Model(joints=skeleton.joints), skeleton

    def visit_GeomNode(self, _node: p3d.GeomNode, path: p3d.NodePath) -> None:
        patches = list(_meshes(path, self._skeleton))
        is_one = patches and all(origins is not None for _, origins in patches)
        for mesh in [morphs.joined(patches)] if is_one else [mesh for mesh, _ in patches]:
            mesh = moved_mesh(mesh, _matrix(path.get_net_transform().get_mat()))
            self.model.meshes.append(
                skinned_to_joint(mesh, self._skeleton.joint_over(path)) if mesh.joints is None else mesh
            )

    def visit_AnimBundleNode(self, node: p3d.AnimBundleNode, _path: p3d.NodePath) -> None:
        self.model.clips.append(_clip(node, self._skeleton))

    def visit_PandaNode(self, node: p3d.PandaNode, path: p3d.NodePath) -> None:
        if type(node) in _MARKER_TYPES and node.name and not node.get_num_children():
            position, turn, _ = decompose(_matrix(path.get_net_transform().get_mat()))
            self.model.markers.append(Marker(node.name, position, turn, self._skeleton.joint_over(path)))


class _Losses(NodeVisitor):
    """Names what a model cannot hold."""

    def __init__(self) -> None:
        self.found: set[str] = set()

    def visit_PandaNode(self, node: p3d.PandaNode, path: p3d.NodePath) -> None:
        self.found.update(what for kind, what in _UNREAD_NODES.items() if isinstance(node, kind))
        if path.has_billboard():
            self.found.add("billboards")

    def visit_GeomNode(self, node: p3d.GeomNode, path: p3d.NodePath) -> None:
        for geom, own_state in zip(node.get_geoms(), node.get_geom_states(), strict=True):
            if geom.primitive_type in (p3d.Geom.PT_lines, p3d.Geom.PT_points):
                self.found.add("lines and points")
                continue
            self.found.update(losses_in(path.get_net_state().compose(own_state)))
            layout = geom.get_vertex_data().format
            if any(base.name not in ("vertex", "normal") for base in layout.get_morph_bases()):
                self.found.add("morphs of UVs and colours")


def _matrix(matrix: p3d.LMatrix4) -> F64:
    return np.array(matrix, np.float64).T


class _Skeleton(NodeVisitor):
    """The joints of every character in a scene, with each character's own place folded into its roots."""

    def __init__(self, top: p3d.NodePath) -> None:
        self.joints: list[Joint] = []
        self.indices: dict[int, int] = {}  # by the address of a joint, or of a node that it moves
        self.folded: dict[str, F64] = {}
        self.rest_weights: dict[str, float] = {}  # from which sliders count
        self.walk_all(top)
        for joint, name in zip(self.joints, distinct(joint.name for joint in self.joints), strict=True):
            joint.name = name

    def visit_Character(self, character: p3d.Character, path: p3d.NodePath) -> None:
        character.force_update()
        if tag := character.get_tag(morphs.REST_TAG):
            self.rest_weights |= msgspec.json.decode(tag, type=dict[str, float])
        for bundle in character.get_bundles():
            self._add(bundle, -1, _matrix(bundle.get_root_xform() * path.get_net_transform().get_mat()))

    def joint_over(self, path: p3d.NodePath) -> int:
        """The one that a node follows, or -1."""
        return next((self.indices[node.this] for node in path.nodes if node.this in self.indices), -1)

    def adopt(self, tracks: list[Track], parent: str) -> None:
        """Adds a joint that only a clip knows of. It rests as the clip begins."""
        names = [joint.name for joint in self.joints]
        if tracks[0].bone not in names:
            first_keys = (tuple(track.values[0].tolist()) for track in tracks)
            self.joints.append(
                Joint(tracks[0].bone, names.index(parent) if parent in names else -1, *first_keys)
            )

    def _add(self, part: p3d.PartGroup, parent: int, above: F64) -> None:
        if isinstance(part, p3d.CharacterJoint):
            self.folded[part.name] = above
            self.joints.append(
                Joint(part.name, parent, *decompose(matmul(above, _matrix(part.get_default_value()))))
            )
            parent, above = len(self.joints) - 1, np.eye(4)
            moved = [path.node() for path in (*part.get_net_transforms(), *part.get_local_transforms())]
            self.indices |= {thing.this: parent for thing in (part, *moved)}
        for child in part.children:
            self._add(child, parent, above)


def _meshes(path: p3d.NodePath, skeleton: _Skeleton) -> Iterator[tuple[Mesh, Any]]:
    """Each with its vertices' numbers in a whole, if it is a patch of one."""
    node = path.node()
    for geom, own_state in zip(node.get_geoms(), node.get_geom_states(), strict=True):
        triangles = _triangles(geom)
        if not len(triangles):
            continue
        state, vertices = path.get_net_state().compose(own_state), geom.get_vertex_data()
        if triangles.min() < 0 or triangles.max() >= vertices.get_num_rows():
            raise ValueError(f"the mesh '{node.name}' uses a vertex that it does not have")
        used, renumbered = np.unique(triangles, return_inverse=True)  # meshes may share one pool of vertices
        posed = p3d.GeomVertexData(vertices)
        posed.clear_transform_blend_table()
        posed = posed.animate_vertices(True, p3d.Thread.get_current_thread())  # its morphs
        uv_name, uv_matrix = color_uv_set(state)
        uvs = matmul(_column(posed, uv_name, 2)[used], uv_matrix[:2, :2]) + uv_matrix[2, :2]
        positions, normals = _column(posed, "vertex", 3)[used], _column(posed, "normal", 3)[used]
        pbr = _as_tagged(material_of_state(state), node.get_tag(FINISH_TAG))
        mesh = Mesh(node.name, pbr, positions, normals, uvs, renumbered.reshape(-1, 3).astype(np.int32))
        mesh.morphs = _morphs(vertices, used, skeleton.rest_weights)
        if vertices.has_column("color"):
            mesh.colors = to_bytes(_column(vertices, "color", 4)[used])
        if (
            skeleton.joints
            and vertices.get_transform_blend_table()
            and vertices.has_column("transform_blend")
        ):
            blends = _column(vertices, "transform_blend", 1)[used, 0].astype(np.int64)
            joints, weights, matrices = _influences(vertices.get_transform_blend_table(), skeleton)
            mesh = moved_mesh(mesh, matrices[blends])
            mesh.joints, mesh.weights = (each[blends] for each in strongest_four(joints, weights))
        yield (
            mesh,
            _column(vertices, morphs.ORIGIN, 1)[used, 0] if vertices.has_column(morphs.ORIGIN) else None,
        )


def _morphs(vertices: p3d.GeomVertexData, used: I32, rest: dict[str, float]) -> list[Morph]:
    table, found = vertices.get_slider_table(), {}
    for slider in table.get_sliders() if table else ():
        name = slider.get_name().get_name()
        shifts, turns = (morphs.column_name(base, name) for base in ("vertex", "normal"))
        if vertices.has_column(shifts) or vertices.has_column(turns):
            normals = _column(vertices, turns, 3)[used] if vertices.has_column(turns) else None
            weight = slider.get_slider() + rest.get(name, 0.0)
            found[name] = sparse_morph(name, _column(vertices, shifts, 3)[used], normals, weight)
    return list(found.values())


def _as_tagged(pbr: PbrMaterial, tag: str) -> PbrMaterial:
    if not tag:
        return pbr
    tagged = msgspec.json.decode(tag, type=_FinishTag)
    return replace(pbr, **{name: getattr(tagged, name) for name in FINISH_TAG_FIELDS})


def _triangles(geom: p3d.Geom) -> I32:
    batches = [np.empty(0, np.int32)]
    for primitive in geom.get_primitives() if geom.primitive_type == p3d.Geom.PT_polygons else ():
        triangles = primitive.decompose().make_copy()
        triangles.make_indexed()
        batches.append(np.array(memoryview(triangles.get_vertices()), np.int32))
    return np.concatenate(batches)


def _column(vertices: p3d.GeomVertexData, name: str | p3d.InternalName, width: int) -> F32:
    """However it is stored. Zeros, if it is absent."""
    if not vertices.has_column(name):
        return np.zeros((vertices.get_num_rows(), width), np.float32)
    contents = vertices.format.get_column(name).get_contents()
    layout = p3d.GeomVertexArrayFormat(name, width, p3d.Geom.NT_float32, contents)
    data = (
        vertices.convert_to(p3d.GeomVertexFormat.register_format(layout)).get_array(0).get_handle().get_data()
    )
    return np.frombuffer(data, np.float32).reshape(-1, width)


def _influences(table: p3d.TransformBlendTable, skeleton: _Skeleton) -> tuple[I32, F64, F64]:
    """Each blend's joints, weights and matrix. Panda3D's own sum goes by address, so its bits vary."""
    blends = table.get_blends()
    shape = (len(blends), max(4, table.get_max_simultaneous_transforms()))
    joints, weights = np.zeros(shape, np.int32), np.zeros(shape)
    skins = np.zeros((len(skeleton.joints), 4, 4))
    for row, blend in enumerate(blends):
        bones = [(skeleton.indices[bone.get_joint().this], bone) for bone in blend.transforms]
        for slot, (joint, bone) in enumerate(sorted(bones, key=lambda each: each[0])):
            joints[row, slot], weights[row, slot] = joint, blend.get_weight(bone)
            if not skins[joint, 3, 3]:
                bone.get_matrix(skin := p3d.LMatrix4())
                skins[joint] = _matrix(skin)
    matrices = matmul(weights[:, None], skins.reshape(-1, 16)[joints]).reshape(-1, 4, 4)
    matrices[~weights.any(axis=1)] = np.eye(4)
    return joints, weights, matrices


def _clip(node: p3d.AnimBundleNode, skeleton: _Skeleton) -> Clip:
    bundle = node.get_bundle()
    frames = np.arange(max(bundle.get_num_frames(), 1))
    times = (frames / (bundle.get_base_frame_rate() or 24)).astype(np.float32)
    clip = Clip(node.name or bundle.name, float(times[-1]), [])
    for slider, _ in _channels(bundle, p3d.AnimChannelScalarTable):
        weights = np.array(list(slider.get_table())[: len(times)] or [0.0], np.float32)
        weights += skeleton.rest_weights.get(slider.name, 0.0)
        clip.morph_tracks.append(MorphTrack(slider.name, times[: len(weights)], weights))
    for channel, parent in _channels(bundle, p3d.AnimChannelMatrixXfmTable):
        tracks = list(_tracks(channel, times))
        skeleton.adopt(tracks, parent)
        clip.tracks += [moved_track(track, skeleton.folded.get(track.bone, np.eye(4))) for track in tracks]
    if node.has_tag(CLIP_TAG):
        kinds = tuple[list[tuple[float, str]], dict[str, float]]
        clip.events, clip.notes = msgspec.json.decode(node.get_tag(CLIP_TAG), type=kinds)
    return clip


def _channels(group: p3d.AnimGroup, kind: type) -> Iterator[tuple[Any, str]]:
    """Each with its parent's name."""
    for child in group.children:
        if isinstance(child, kind):
            yield child, group.name
        yield from _channels(child, kind)


def _tracks(channel: p3d.AnimChannelMatrixXfmTable, times: F32) -> Iterator[Track]:
    name: Any
    for name, letters, default in (("translation", "xyz", 0), ("rotation", "hpr", 0), ("scale", "ijk", 1)):
        tables = [list(channel.get_table(letter.encode())) or [default] for letter in letters]
        count = min(max(map(len, tables)), len(times))
        values = np.column_stack([np.resize(table, count) for table in tables])
        if name == "rotation":
            values = np.array([from_angles(*angles) for angles in values.tolist()])
        yield Track(channel.name, name, times[:count], values.astype(np.float32))
