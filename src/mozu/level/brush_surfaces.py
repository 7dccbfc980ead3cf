"""A .map's brushes with the meaning of every face: how it is drawn, and what its brush stops."""

from dataclasses import dataclass, replace

import numpy as np

from mozu.core.arrays import F64, I32, I64, U8, Bools
from mozu.core.content.files import File
from mozu.core.errors import located
from mozu.core.linalg import norm
from mozu.formats.map import Brush, Face, MapEntity
from mozu.level.brushes import WORLD_LIMIT, Brushes, shape_brushes
from mozu.level.collision import CollisionMask, Solid
from mozu.level.entities import UNITS_PER_METRE
from mozu.level.polygons import Polygons
from mozu.level.surfaces import STAND_IN_TEXELS_PER_METRE, Facing, Surface, Surfaces

_INTANGIBLE = ("func_illusionary", "func_detail_illusionary", "func_illusionary_visblocker", "func_ladder")
_UNDRAWN = Surface("nothing")


@dataclass(slots=True)
class BrushSurfaces:
    brushes: Brushes
    polygons: Polygons  # every face, whole
    surfaces: list[Surface]
    face_surfaces: I32  # (faces,)
    face_materials: I32  # (faces,)
    face_uvs: F64  # (faces, 2, 4): a point in metres, with a fourth 1, to u and v
    brush_entities: I32  # (brushes,)
    brush_stops: U8  # (brushes,)
    brush_is_opaque: Bools  # (brushes,)
    liquids: I64  # the brushes that can be swum in

    def solid(self) -> Solid:
        triangles, owners = self.polygons.fans()
        faces = self.polygons.faces[owners]
        brushes = self.brushes.owners[faces].astype(np.int32)
        stops, entities = self.brush_stops[brushes], self.brush_entities[brushes]
        return Solid(self.polygons.points[triangles], stops, self.face_materials[faces], entities, brushes)


def build_brush_surfaces(
    file: File, entities: list[MapEntity], surfaces: Surfaces, material_names: list[str], warnings: list[str]
) -> BrushSurfaces:
    """Adds to `warnings`."""
    owned = [(index, brush) for index, entity in enumerate(entities) for brush in entity.brushes]
    faces = [face for _, brush in owned for face in brush.faces]
    planes = np.array([face.plane for face in faces]).reshape(-1, 4) / (1, 1, 1, UNITS_PER_METRE)
    brushes, polygons = _shaped(file, [brush for _, brush in owned], planes, warnings)
    warnings += _unread(file, entities)

    numbered: dict[Surface, int] = {}
    face_surfaces, face_materials, stops, is_opaque, is_liquid = [], [], [], [], []
    for index, brush in owned:
        keys = entities[index].keys
        looks = _looks(brush, keys.get("classname", "").lower(), surfaces)
        face_surfaces += [numbered.setdefault(look, len(numbered)) for look in looks]
        otherwise = keys.get("material") or (entities[0].keys.get("material", "") if _is_world(keys) else "")
        face_materials += [
            material_names.index(surfaces.material(face.texture, otherwise)) for face in brush.faces
        ]
        stops.append(
            CollisionMask.NOTHING if keys.get("classname", "").lower() in _INTANGIBLE else _stops(looks)
        )
        is_opaque.append(_is_opaque(looks))
        is_liquid.append(any(look.role == "liquid" for look in looks))
        for face in brush.faces:
            if cause := surfaces.faults.pop(face.texture, ""):
                warnings.append(located(file, brush.line, f"texture '{face.texture}' {cause}"))
    kinds = list(numbered)
    return BrushSurfaces(
        brushes,
        polygons,
        kinds,
        np.array(face_surfaces, np.int32),
        np.array(face_materials, np.int32),
        _uv_rows(faces, planes, [kinds[number] for number in face_surfaces]),
        np.array([index for index, _ in owned], np.int32),
        np.array(stops, np.uint8),
        np.array(is_opaque, np.bool_),
        np.flatnonzero(np.array(is_liquid, np.bool_) & brushes.has_volume),
    )


def _is_world(keys: dict[str, str]) -> bool:
    """Layers, groups and detail are only ways to sort the world's own brushes."""
    return keys.get("classname", "").lower().startswith(("func_group", "func_detail"))


def _shaped(file: File, written: list[Brush], planes: F64, warnings: list[str]) -> tuple[Brushes, Polygons]:
    """Moves a plane that lies wholly outside the world to its edge.

    What becomes of a brush is told with the fault that led to it, so one bad value is one warning.
    """
    edges = WORLD_LIMIT * np.abs(planes[:, :3]).sum(axis=1)
    is_far = np.abs(planes[:, 3]) > edges
    planes[:, 3] = planes[:, 3].clip(-edges, edges)
    brushes, polygons, is_open = shape_brushes(planes, [len(brush.faces) for brush in written])
    cut, limit = set(brushes.owners[is_far].tolist()), f"{WORLD_LIMIT / 1000:.0f} km from the origin"
    for index, (brush, has_volume) in enumerate(zip(written, brushes.has_volume.tolist(), strict=True)):
        if has_volume:
            outcome = f"is cut off {limit}" if index in cut else ""
        elif len(brush.faces) < 4:
            outcome = f"has {len(brush.faces)} faces and needs at least 4, and is left out"
        elif is_open[index] or index in cut:
            outcome = f"is open on one side, or lies more than {limit}, and is left out"
        else:
            outcome = "has no volume, and is left out"
        faults = list(brush.faults)
        if outcome and faults:
            faults[-1] = faults[-1][0], f"{faults[-1][1]}; so its brush {outcome}"
        elif outcome:
            faults = [(brush.line, f"this brush {outcome}")]
        warnings += [located(file, line, cause) for line, cause in faults]
    return brushes, polygons


def _unread(file: File, entities: list[MapEntity]) -> list[str]:
    """One warning for each thing of a later Quake's that would change the picture."""
    patches = [line for entity in entities for line in entity.patches]
    flagged = [b.line for each in entities for b in each.brushes if any(face.has_flags for face in b.faces)]
    causes = (
        (patches, "Quake III's patches are not read, and are left out"),
        (flagged, "Quake II's flags are not read: only its texture's name says what a face is"),
    )
    return [located(file, min(lines), f"{cause} ({len(lines)} in all)") for lines, cause in causes if lines]


def _facing(face: Face) -> Facing:
    return "floor" if face.plane[2] > 0.7 else "ceiling" if face.plane[2] < -0.7 else "wall"


def _looks(brush: Brush, classname: str, surfaces: Surfaces) -> list[Surface]:
    if classname.startswith("trigger_"):
        return [_UNDRAWN] * len(brush.faces)
    looks = [surfaces.named(face.texture, _facing(face)) for face in brush.faces]
    if any(look.role == "sky" for look in looks):  # the sun comes in, whatever is on the other sides
        return [replace(look, casts_shadow=False) for look in looks]
    return looks


def _is_opaque(looks: list[Surface]) -> bool:
    seen = [look for look in looks if look.role in ("drawn", "liquid", "sky")]
    return bool(seen) and all(look.is_opaque or look.role == "sky" for look in seen)


def _stops(looks: list[Surface]) -> CollisionMask:
    roles = {look.role for look in looks}
    if "liquid" in roles:
        return CollisionMask.NOTHING
    if "sky" in roles or any(look.is_opaque for look in looks):
        return CollisionMask.ALL
    if "drawn" in roles:
        is_glass = any(look.pbr.alpha == "blend" for look in looks)
        return CollisionMask.CREATURES | CollisionMask.BULLETS if is_glass else CollisionMask.CREATURES
    if "clip" in roles:
        return CollisionMask.CREATURES
    return CollisionMask.NOTHING if "nothing" in roles else CollisionMask.ALL


def _uv_rows(faces: list[Face], planes: F64, looks: list[Surface]) -> F64:
    rows = np.array([(face.u, face.v) for face in faces]).reshape(-1, 2, 4)
    rows[..., :3] *= UNITS_PER_METRE
    # A stand-in's mapper aligned some other picture, so it is laid level on the face at its own size.
    stand_ins = np.array([look.is_stand_in for look in looks], np.bool_)
    normals = planes[stand_ins, :3]
    across = np.where(np.abs(normals[:, 2:]) > 0.999, (1.0, 0.0, 0.0), np.cross((0, 0, 1), normals))
    across /= norm(across, axis=1, keepdims=True)
    rows[stand_ins, :, :3] = np.stack([across, np.cross(across, normals)], axis=1) * STAND_IN_TEXELS_PER_METRE
    rows[stand_ins, :, 3] = 0
    sizes = np.array([look.size for look in looks]).reshape(-1, 2, 1)
    return rows / (sizes * np.array([[1], [-1]]))  # a .map counts texels downward, and v runs up
