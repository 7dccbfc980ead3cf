"""Models placed in a level by `misc_model`, and models as things to collide with."""

import math
from dataclasses import dataclass, replace

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.core.content.files import File
from mozu.core.content.mounts import CONTENT
from mozu.core.errors import CommandError, ContentError, did_you_mean
from mozu.core.linalg import matmul
from mozu.core.strictmath import cos, sin
from mozu.formats.model import Clip, Mesh, Model
from mozu.formats.model_loader import load_model
from mozu.formats.transforms import compose
from mozu.geometry.bvh import with_added_part
from mozu.geometry.quaternions import from_angles
from mozu.level.collision import CollisionMask, CollisionWorld, Solid
from mozu.level.entities import Entity
from mozu.level.materials import Materials

LOOSE_CLASSES = ("prop_physics", "misc_barrel")
MAX_LOOSE = 2048
_STOPS = {
    "opaque": CollisionMask.ALL,
    "cutout": CollisionMask.CREATURES,
    "blend": CollisionMask.CREATURES | CollisionMask.BULLETS,
}


@dataclass(frozen=True, slots=True)
class Prop:
    model: File
    position: Vec
    heading: float
    scale: float
    entity: int
    is_merged: bool = False  # drawn as part of the level, not as a model of its own
    tilt: tuple[float, float] = (0.0, 0.0)  # pitch and roll, as in `from_angles`

    @property
    def matrix(self) -> F64:
        cosine, sine = (self.scale * part(math.radians(self.heading)) for part in (cos, sin))
        x, y, z = self.position
        upright = np.array([[cosine, -sine, 0, x], [sine, cosine, 0, y], [0, 0, self.scale, z], [0, 0, 0, 1]])
        return (
            matmul(upright, compose((0, 0, 0), from_angles(0.0, *self.tilt))) if any(self.tilt) else upright
        )

    def placed(self, points: F64) -> F64:
        return matmul(points, self.matrix[:3, :3].T) + self.position


def prop_of(entity: Entity, model: File, number: int) -> Prop:
    """`number` is the entity's place in the level. Raises ContentError."""
    is_merged = bool(entity.number("merge", 0.0)) and not can_move(entity)
    return Prop(model, entity.position, entity.heading, scale_of(entity), number, is_merged, entity.tilt)


def can_move(entity: Entity) -> bool:
    """Whether it may come to be anywhere or any shape but as it was built."""
    return bool(entity.name or entity.keys.get("parent", "").strip() or entity.keys.get("clip", "").strip())


def clip_named(model: Model, name: str) -> Clip:
    """In any letter case. Raises CommandError."""
    clips = {clip.name.lower(): clip for clip in model.clips} | {clip.name: clip for clip in model.clips}
    if clip := clips.get(name) or clips.get(name.lower()):
        return clip
    own = f"; it has {', '.join(clip.name for clip in model.clips[:24]) or 'none'}"
    raise CommandError(f"its model has no clip '{name}'{did_you_mean(name, clips) or own}")


def scale_of(entity: Entity) -> float:
    return entity.number("scale", 1.0)


def find_props(
    level: File, entities: list[Entity], warnings: list[str]
) -> tuple[list[Prop], dict[File, Model]]:
    files, models = _find_models(level, entities, "misc_model", warnings)
    props = [
        prop_of(entity, file, index)
        for index, entity in enumerate(entities)
        if entity.classname == "misc_model" and (file := files.get(entity.keys.get("model", "")))
    ]
    return props, models


def find_loose_models(level: File, entities: list[Entity], warnings: list[str]) -> dict[str, File]:
    """By the names that the level gives them. Raises ContentError if it has too many loose things."""
    loose = [entity for entity in entities if entity.classname in LOOSE_CLASSES]
    if len(loose) > MAX_LOOSE:
        cause = f"a level holds at most {MAX_LOOSE} of {' and '.join(LOOSE_CLASSES)}, but has {len(loose)}"
        raise ContentError(level, loose[MAX_LOOSE].line, cause)
    return _find_models(level, entities, "prop_physics", warnings)[0]


def _find_models(
    level: File, entities: list[Entity], classname: str, warnings: list[str]
) -> tuple[dict[str, File], dict[File, Model]]:
    """A model that cannot be loaded is one warning, and is left out."""
    files, models, tried = {}, {}, set()
    for entity in entities:
        name = entity.keys.get("model", "")
        if entity.classname != classname or name in tried:
            continue
        tried.add(name)
        try:
            file = level.folder.find(name) or CONTENT.find(name) or CONTENT.find(f"models/{name}")
            if file is None:
                raise ContentError(f"'{name}'", None, "there is no such model")
            if file not in models:
                models[file] = load_model(file)
                warnings += models[file].warnings
            files[name] = file
        except ContentError as error:
            warnings.append(entity.remark(f"this {classname} is left out: {error}", "model"))
    return files, models


def placed_meshes(props: list[Prop]) -> list[Mesh]:
    """The meshes of each prop's model, once for each time that it is placed, and not moved."""
    models = {file: load_model(file) for file in {prop.model for prop in props}}
    return [mesh for prop in props for mesh in models[prop.model].meshes]


def material_of(mesh: Mesh, materials: Materials, otherwise: str = "") -> str:
    """By its texture's name, as for a brush; failing that by the name of its PBR material."""
    picture = mesh.pbr.color_map
    otherwise = otherwise or materials.name_for_model(mesh.pbr.name)
    by_material_name = materials.name_for(mesh.pbr.name, otherwise, has_image=True)
    if picture and not picture.data:
        return materials.name_for(picture.file.name, by_material_name, has_image=True)
    return by_material_name


def mesh_solid(mesh: Mesh, positions: F64, material: int, entity: int) -> Solid:
    return uniform_solid(positions[mesh.triangles], _STOPS[mesh.pbr.alpha], material, entity)


def uniform_solid(corners: F64, stops: CollisionMask, material: int, entity: int) -> Solid:
    materials, entities, brushes = (np.full(len(corners), each, np.int32) for each in (material, entity, -1))
    return Solid(corners, np.full(len(corners), stops, np.uint8), materials, entities, brushes)


def prop_solids(
    prop: Prop, model: Model, entity: Entity, materials: Materials, names: list[str]
) -> list[Solid]:
    """`names` are the collision world's materials."""
    solids = []
    for mesh in model.meshes if entity.number("solid", 1.0) else ():
        material = names.index(material_of(mesh, materials, entity.keys.get("material", "")))
        solids.append(mesh_solid(mesh, prop.placed(mesh.positions.astype(np.float64)), material, prop.entity))
    return solids


def with_part(collision: CollisionWorld, solids: list[Solid]) -> CollisionWorld:
    """A copy that has these as its last part."""
    part = Solid(*map(np.concatenate, zip(*solids, strict=True)))
    return replace(
        collision,
        bvh=with_added_part(collision.bvh, part.corners, part.stops),
        materials=np.append(collision.materials, part.materials),
        entities=np.append(collision.entities, part.entities),
        brush_of=np.append(collision.brush_of, part.brushes),
    )
