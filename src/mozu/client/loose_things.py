"""Draws props and barrels. Neighbours are one model with a joint each, and so one draw call and one light."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mozu.client.frame import Frame, Layer
from mozu.client.render.instances import Instance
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


@dataclass(slots=True)
class _Cluster:
    instance: Instance
    middle: F64
    skin: F64  # (members, 4, 4); nothing but zeros for one that has left


class LooseLayer(Layer):
    def __init__(self, models: Models, has_bumps: bool, sim: Simulation) -> None:
        self._models, self._has_bumps = models, has_bumps
        self._looks: list[_Look | None] = []
        self._alone: dict[int, Instance] = {}
        self._members: dict[int, tuple[_Cluster, int]] = {}  # and each one's joint
        self._before = self._now = self._shown = np.zeros((0, 8))
        self._gliding: I64 = np.zeros(0, np.int64)
        self._is_up_to_date = False
        self._add_new(sim)

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        if len(self._now):
            self._before, self._now = self._now, _poses(viewer.sim)[: len(self._now)]
            self._gliding = (self._before != self._now).any(axis=1).nonzero()[0]
            self._is_up_to_date &= not len(self._gliding)

    def update(self, frame: Frame) -> None:
        sim, loose = frame.sim, frame.sim.state.loose
        if len(loose) > len(self._looks):
            self._add_new(sim)
        if self._is_up_to_date and not (loose["is_gone"] != self._shown[:, 7]).any():
            return
        poses, rows = _poses(sim), self._gliding
        poses[rows, :7] -= (self._now[rows, :7] - self._before[rows, :7]) * (1 - frame.between_ticks)
        self._is_up_to_date = not len(rows)
        self._show((poses != self._shown).any(axis=1).nonzero()[0], poses)

    def _add_new(self, sim: Simulation) -> None:
        first, poses = len(self._looks), _poses(sim)
        looks: dict[object, _Look | None] = {}
        for form, pose in zip(sim.loose.forms[first:], poses[first:], strict=True):
            key = form and (form.figure and form.figure.file, form.scale)
            if key not in looks:
                looks[key] = self._look_of(form) if form else None
            self._looks.append(None if pose[7] else looks[key])
        plain = [row for row, look in enumerate(self._looks[first:], first) if look and look.is_plain]
        for rows in _neighbourhoods(sim, np.array(plain, np.int64), poses[:, :3]):
            self._gather(rows, poses[rows[0], :3])
        self._before, self._now, self._shown = (
            np.concatenate([each, poses[first:]]) for each in (self._before, self._now, self._shown)
        )
        self._show(np.arange(first, len(poses)), poses)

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

    def _show(self, rows: I64, poses: F64) -> None:
        self._shown[rows], changed, instances, placements, made = poses[rows], {}, [], [], 0
        for row, matrix, is_gone in zip(rows.tolist(), _matrices(poses[rows]), poses[rows, 7], strict=True):
            if member := self._members.get(row):
                cluster, joint = member
                changed[id(cluster)], offset = cluster, matrix[:3, 3] - cluster.middle
                if not is_gone and (offset @ offset < _STRAYED**2 or made == _MADE_IN_A_FRAME):
                    cluster.skin[joint], cluster.skin[joint, :3, 3] = matrix, offset
                    continue
                cluster.skin[joint], made = 0.0, made + (not is_gone)
                del self._members[row]
            if is_gone:
                if row in self._alone:
                    self._models.remove(self._alone.pop(row))
            elif (look := self._looks[row]) and (
                instance := self._alone.get(row) or self._models.add(look.shape)
            ):
                self._alone[row] = instance
                instances.append(instance)
                placements.append(matrix @ look.to_body)
        if instances:
            self._models.place_all(instances, np.array(placements))
        for cluster in changed.values():
            cluster.instance.pose(cluster.skin)
            cluster.instance.show(bool(cluster.skin.any()))


def _poses(sim: Simulation) -> F64:
    """(things, 8): centre, turn, and 1 if it is gone."""
    loose = sim.state.loose
    return np.concatenate([loose["position"], loose["turn"], loose["is_gone"][:, None]], axis=1)


def _matrices(poses: F64) -> F64:
    x, y, z, w = (poses[:, 3:7] / np.linalg.norm(poses[:, 3:7], axis=1, keepdims=True)).T
    cross = np.stack([0 * x, -z, y, z, 0 * x, -x, -y, x, 0 * x], axis=1).reshape(-1, 3, 3)
    matrices = np.tile(np.eye(4), (len(poses), 1, 1))
    matrices[:, :3, :3] += 2 * w[:, None, None] * cross + 2 * cross @ cross
    matrices[:, :3, 3] = poses[:, :3]
    return matrices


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
