"""The thing on show, and its parts: each with a name, a material and an oriented box to be picked by."""

import itertools
import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from mozu.anim.pose_batch import pose_at
from mozu.anim.rig import Rig
from mozu.anim.skeleton import Skeleton
from mozu.client.faces.rig import POSES, FaceRig
from mozu.client.render.model_geometry import ModelGeometry, skinned
from mozu.client.render.scene import Scene
from mozu.core.arrays import F64, Vec
from mozu.formats.model import Clip, Mesh, Model, MorphTrack
from mozu.formats.model_loader import load_model
from mozu.formats.morphs import rest_weights, weights_at
from mozu.geometry.oriented_boxes import fit_box, ray_enters_box
from mozu.level.level import Level

_COMFORTABLE = 0.5, 6.0  # metres; a larger or smaller model is scaled to suit the studio


@dataclass(frozen=True, slots=True)
class Part:
    name: str
    material: str
    triangles: int
    box: F64


class Subject(ABC):
    bounds: F64
    triangles: int
    clips: list[Clip]

    @abstractmethod
    def parts(self) -> list[Part]: ...

    def pose(self, clip: Clip | None, seconds: float) -> None:  # noqa: B027
        """Only a model has joints and morph targets."""

    def pick(self, start: Vec, way: Vec) -> Part | None:
        """The part whose box a ray enters first. A box that the eye is in comes last."""
        entered = [(ray_enters_box(part.box, start, way), part) for part in self.parts()]
        met = [(distance or 1e9, part) for distance, part in entered if distance < math.inf]
        return min(met, key=lambda each: each[0])[1] if met else None


class ModelSubject(Subject):
    def __init__(self, scene: Scene, shape: ModelGeometry, clips: list[Clip]) -> None:
        model, size = shape.model, max(math.dist(*shape.bounds), 1e-9)
        scale = min(max(size, _COMFORTABLE[0]), _COMFORTABLE[1]) / size
        self._placement = np.diag([scale, scale, scale, 1.0])
        self._placement[:3, 3] = -scale * np.array([*shape.bounds.mean(axis=0)[:2], shape.bounds[0, 2]])
        self.bounds, self.triangles = self._placed(shape.bounds), model.triangle_count
        self.clips = [clip for clip in clips if model.joints or clip.morph_tracks] + _morph_trials(model)
        self._rig = Rig(Skeleton(model.joints), self.clips) if model.joints else None
        self._skin: F64 | None = None
        instance = scene.models.add(shape, is_posed=bool(model.joints))
        assert instance
        self._instance = instance
        instance.place(self._placement)

    def pose(self, clip: Clip | None, seconds: float) -> None:
        self._instance.morph(weights_at(clip, seconds) if clip else {})
        if self._rig:
            skeleton = self._rig.skeleton
            self._skin = skeleton.skin_matrices(
                pose_at(self._rig, clip.name, seconds) if clip else skeleton.rest
            )
            self._instance.pose(self._skin)

    def parts(self) -> list[Part]:
        return [
            part
            for mesh in self._instance.model.meshes
            if len(mesh.triangles)
            for part in self._parts_of(mesh)
        ]

    def _parts_of(self, mesh: Mesh) -> list[Part]:
        """A skinned mesh has a part for each bone, as that is where it comes apart."""
        material = mesh.pbr.name or "unnamed"
        if mesh.joints is None or mesh.weights is None or self._skin is None:
            return [Part(mesh.name, material, len(mesh.triangles), fit_box(self._placed(mesh.positions)))]
        points, joints = self._placed(skinned(mesh, self._skin)[0]), self._instance.model.joints
        bones = mesh.joints[np.arange(len(points)), mesh.weights.argmax(axis=1)][mesh.triangles[:, 0]]
        by_bone = {joints[bone].name: mesh.triangles[bones == bone] for bone in np.unique(bones)}
        return [
            Part(f"{mesh.name} / {bone}", material, len(own), fit_box(points[np.unique(own)]))
            for bone, own in by_bone.items()
        ]

    def _placed(self, points: Any) -> F64:
        return points.astype(np.float64) * self._placement[0, 0] + self._placement[:3, 3]


def _morph_trials(model: Model) -> list[Clip]:
    """A clip for each pose of its face and for each morph target, which goes there and comes back."""
    rest, rig = rest_weights(model.meshes), FaceRig.of(model)
    goals = {f"face:{pose}": rig.weights({pose: 1.0}) for pose in POSES if pose in rig.poses} if rig else {}
    goals |= {f"morph:{name}": {name: float(weight < 1)} for name, weight in rest.items()}
    times = np.array([0, 0.5, 1.5, 2], np.float32)

    def there_and_back(name: str, goal: float) -> MorphTrack:
        return MorphTrack(name, times, np.array([rest[name], goal, goal, rest[name]], np.float32))

    return [
        Clip(title, 2.0, [], morph_tracks=[there_and_back(*each) for each in goal.items()])
        for title, goal in goals.items()
    ]


class LevelSubject(Subject):
    def __init__(self, scene: Scene) -> None:
        self._level = level = scene.level
        places = np.array(
            [level.start, *(each.position for each in level.entities[1:] if "origin" in each.keys)]
        )
        near = np.percentile(places, [10, 90], axis=0) + np.array(
            [[-8], [8]]
        )  # the playground, not its skyline
        self.bounds, self.clips = np.clip(near, *level.bounds) if len(places) > 2 else level.bounds, []
        self.triangles = sum(len(batch.mesh.triangles) for batch in scene.scenery.batches)
        self._parts: list[Part] = []

    def parts(self) -> list[Part]:
        self._parts = self._parts or [*_brush_parts(self._level), *_prop_parts(self._level)]
        return self._parts


def _brush_parts(level: Level) -> list[Part]:
    work, parts = level.brush_surfaces, []
    polygons = work.polygons
    ends = np.searchsorted(work.brushes.owners[polygons.faces], np.arange(len(work.brush_entities) + 1))
    for brush, (first, last) in enumerate(itertools.pairwise(ends)):
        seen = [
            face
            for face in polygons.faces[first:last]
            if work.surfaces[work.face_surfaces[face]].role in ("drawn", "liquid")
        ]
        if seen:
            entity = level.entities[work.brush_entities[brush]]
            name = f"{entity.name or entity.keys.get('_tb_name') or entity.classname}, brush {brush}"
            material = ", ".join(
                dict.fromkeys(level.collision.material_names[work.face_materials[face]] for face in seen)
            )
            points = polygons.points[polygons.starts[first] : polygons.starts[last]]
            parts.append(Part(name, material, len(points) - 2 * int(last - first), fit_box(points)))
    return parts


def _prop_parts(level: Level) -> list[Part]:
    models = {file: load_model(file) for file in {prop.model for prop in level.props}}
    return [
        Part(
            f"{prop.model.stem} / {mesh.name}",
            mesh.pbr.name,
            len(mesh.triangles),
            fit_box(prop.placed(mesh.positions.astype(np.float64))),
        )
        for prop in level.props
        for mesh in models[prop.model].meshes
        if len(mesh.triangles)
    ]
