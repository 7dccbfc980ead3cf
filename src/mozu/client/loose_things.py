"""Draws props and barrels. Neighbours are one model with a joint each, and so one draw call and one light."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mozu.client.frame import Frame, Layer
from mozu.client.loose_poses import LoosePoses
from mozu.client.render.instance_table import InstanceRow
from mozu.client.render.instances import Instance
from mozu.client.render.joined_shadows import Caster
from mozu.client.render.model_geometry import ModelGeometry
from mozu.client.render.models import Models
from mozu.client.viewer import Viewer
from mozu.core.arrays import F64, I64
from mozu.core.content.mounts import content
from mozu.formats.model import Joint, Mesh, Model
from mozu.geometry.raycast import cast_rays
from mozu.level import barrels
from mozu.level.collision import CollisionMask
from mozu.level.simplify import LodLevel, LodModel
from mozu.sim.events import Event
from mozu.sim.layout.loose_forms import Form
from mozu.sim.simulation import Simulation

BARREL_MODEL = "models/props/barrel_rusty.bam"
_NEIGHBOURS = 2.5  # metres from a cluster's middle, within which things are lit alike
_STRAYED = 3.0  # and beyond which one is drawn by itself
_MOST_MEMBERS = 52  # whose joints fit in a shader's uniforms
_PLAIN = 1500  # triangles; a finer model is worth its own levels of detail
_MADE_IN_A_FRAME = 4
_AT_REST = 0.002  # metres and radians by which a thing may settle, and keep its shadow where it was


@dataclass
class _Look:
    """A model as one thing wears it."""

    shape: ModelGeometry
    scale: float
    centre: F64  # of its body, in the model's space

    @cached_property
    def to_body(self) -> F64:
        matrix = np.diag([self.scale, self.scale, self.scale, 1.0])
        matrix[:3, 3] = -self.scale * self.centre
        return matrix

    @cached_property
    def is_plain(self) -> bool:
        meshes = self.shape.model.meshes
        is_sorted = any(mesh.pbr.alpha == "blend" for mesh in meshes)
        return not is_sorted and sum(len(mesh.triangles) for mesh in meshes) <= _PLAIN


@dataclass(slots=True, eq=False)
class _Cluster:
    instance: Instance
    middle: F64
    skin: F64  # (members, 4, 4); nothing but zeros for one that has left


class LooseLayer(Layer):
    def __init__(self, models: Models, has_bumps: bool, sim: Simulation) -> None:
        self._models, self._has_bumps = models, has_bumps
        self._looks: list[_Look | None] = []
        self._alone: dict[int, InstanceRow] = {}
        self._members: dict[int, tuple[_Cluster, int]] = {}  # and each one's joint
        self._poses = LoosePoses(sim.state.loose[:0])
        self._add_new(sim)
        clusters = self._show(sim, 1.0)
        self._shadows = models.join_shadows(self._casters())  # of those that nothing has disturbed
        self._resting = {each: each.skin.copy() for each in clusters if each in self._shadows}
        for cluster in self._resting:
            models.cast_own_shadow(cluster.instance, False)

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        self._poses.note(viewer.sim.state.loose)

    def update(self, frame: Frame) -> None:
        if len(frame.sim.state.loose) > len(self._looks):
            self._add_new(frame.sim)
        changed = self._show(frame.sim, frame.between_ticks)
        if disturbed := [each for each in changed if self._is_disturbed(each)]:
            self._shadows.leave_out(disturbed)
            for cluster in disturbed:
                del self._resting[cluster]
                self._models.cast_own_shadow(cluster.instance, True)

    def _is_disturbed(self, cluster: _Cluster) -> bool:
        return cluster in self._resting and np.abs(cluster.skin - self._resting[cluster]).max() > _AT_REST

    def _casters(self) -> Iterator[Caster]:
        for row, (cluster, joint) in self._members.items():
            if look := self._looks[row]:
                matrix = cluster.skin[joint] @ look.to_body
                matrix[:3, 3] += cluster.middle
                yield Caster(cluster, look.shape.model, matrix)

    def _add_new(self, sim: Simulation) -> None:
        first, loose = len(self._looks), sim.state.loose
        looks: dict[object, _Look | None] = {}
        for form, is_gone in zip(sim.loose.forms[first:], loose["is_gone"][first:], strict=True):
            key = form and (form.figure and form.figure.file, form.scale)
            if key not in looks:
                looks[key] = self._look_of(form) if form else None
            self._looks.append(None if is_gone else looks[key])
        plain = [row for row, look in enumerate(self._looks[first:], first) if look and look.is_plain]
        for rows in _neighbourhoods(sim, np.array(plain, np.int64), loose["position"]):
            self._gather(rows, loose["position"][rows[0]])
        self._poses.add_new(loose)

    def _look_of(self, form: Form) -> _Look | None:
        shape = self._models.shape(form.figure.file if form.figure else content(BARREL_MODEL))
        centre = form.figure.centre if form.figure else (0.0, 0.0, barrels.HEIGHT / 2)
        return _Look(shape, form.scale, np.array(centre)) if shape else None

    def _gather(self, rows: list[int], middle: F64) -> None:
        looks = [look for row in rows if (look := self._looks[row])]
        speck = max(np.ptp(look.shape.bounds, axis=0).max() * look.scale for look in looks) / 2
        shape = ModelGeometry.of(LodModel(_jointed(looks), [LodLevel([], speck)]), self._has_bumps)
        if instance := self._models.add(replace(shape, bounds=np.zeros((2, 3))), is_posed=True):
            instance.put(tuple(middle.tolist()), 0.0, 0.0)
            cluster = _Cluster(instance, middle.copy(), np.zeros((len(rows), 4, 4)))
            self._members |= {row: (cluster, joint) for joint, row in enumerate(rows)}

    def _show(self, sim: Simulation, between_ticks: float) -> list[_Cluster]:
        """Gives the clusters that have changed."""
        rows, matrices = self._poses.changes(sim.state.loose, between_ticks)
        changed, made = dict[_Cluster, None](), 0
        for row, matrix in zip(rows.tolist(), matrices, strict=True):
            is_gone = bool(sim.state.loose["is_gone"][row])
            if member := self._members.get(row):
                cluster, joint = member
                changed[cluster], offset = None, matrix[:3, 3] - cluster.middle
                if not is_gone and (offset @ offset < _STRAYED**2 or made == _MADE_IN_A_FRAME):
                    cluster.skin[joint], cluster.skin[joint, :3, 3] = matrix, offset
                    continue
                cluster.skin[joint], made = 0.0, made + (not is_gone)
                del self._members[row]
            if is_gone:
                if row in self._alone:
                    self._models.remove(self._alone.pop(row))
            elif (look := self._looks[row]) and (
                instance := self._alone.get(row) or self._models.add_batched(look.shape)
            ):
                self._alone[row] = instance
                instance.place(matrix @ look.to_body)
        for cluster in changed:
            cluster.instance.pose(cluster.skin)
            cluster.instance.show(bool(cluster.skin.any()))
        return list(changed)


def _neighbourhoods(sim: Simulation, rows: I64, places: F64) -> list[list[int]]:
    """Of two or more, with no wall between any and the first, which is the one that has most round it."""
    bvh, found = sim.built_level.collision.bvh, []
    distances = np.sqrt(sum(np.subtract.outer(each, each) ** 2 for each in places[rows].T))
    are_near, is_free = distances < _NEIGHBOURS, np.ones(len(rows), np.bool_)
    for seed in np.argsort(-are_near.sum(axis=1), kind="stable").tolist():
        if is_free[seed]:
            near = (are_near[seed] & is_free).nonzero()[0]
            near = near[np.argsort(distances[seed, near], kind="stable")]
            ends = places[rows[near]]
            hits = cast_rays(bvh, np.tile(ends[0], (len(ends), 1)), ends, int(CollisionMask.SIGHT))
            is_wall = (hits.triangles >= 0) & (sim.built_level.collision.brush_of[hits.triangles] >= 0)
            is_free[near := near[~is_wall][:_MOST_MEMBERS]] = False
            found += [rows[near].tolist()] * (len(near) > 1)
    return found


def _jointed(looks: list[_Look]) -> Model:
    """Each about its body's centre and on a joint of its own, with a mesh to a material."""
    alike: dict[object, list[tuple[int, _Look, Mesh]]] = {}
    for joint, look in enumerate(looks):
        for mesh in look.shape.model.meshes:
            alike.setdefault((replace(mesh.pbr, name=""), mesh.colors is None), []).append(
                (joint, look, mesh)
            )
    meshes = []
    for parts in alike.values():
        own, counts = [mesh for _, _, mesh in parts], [len(mesh.positions) for _, _, mesh in parts]
        joints, weights = np.zeros((sum(counts), 4), np.uint8), np.zeros((sum(counts), 4), np.float32)
        joints[:, 0], weights[:, 0] = np.repeat([joint for joint, _, _ in parts], counts), 1.0
        firsts, colors = np.cumsum([0, *counts]), [mesh.colors for mesh in own if mesh.colors is not None]
        meshes.append(
            Mesh(
                "loose",
                own[0].pbr,
                np.concatenate(
                    [(mesh.positions - look.centre) * look.scale for _, look, mesh in parts]
                ).astype(np.float32),
                np.concatenate([mesh.normals for mesh in own]),
                np.concatenate([mesh.uvs for mesh in own]),
                np.concatenate(
                    [mesh.triangles + first for mesh, first in zip(own, firsts, strict=False)]
                ).astype(np.int32),
                np.concatenate(colors) if colors else None,
                joints,
                weights,
            )
        )
    return Model(meshes=meshes, joints=[Joint(str(joint), -1) for joint in range(len(looks))])
