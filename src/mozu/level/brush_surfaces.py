"""A .map's brushes with the meaning of every face: how it is drawn, and what its brush stops.

Patches come after all the brushes. Each counts as one that has no volume, with a face for each triangle.
"""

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
from mozu.level.patches import Facets, tessellated
from mozu.level.polygons import Polygons
from mozu.level.surfaces import STAND_IN_TEXELS_PER_METRE, Facing, Surface, Surfaces

_INTANGIBLE = ("func_illusionary", "func_detail_illusionary", "func_illusionary_visblocker", "func_ladder")
_UNDRAWN = Surface("nothing")
_HARMLESS_CONTENTS = 0x8000001  # Quake II's flags for solid and detail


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
    liquid_kinds: list[str]  # for each of those: water, slime or lava
    ladders: I64  # the brushes that are climbed, whatever their entity
    curves: F64  # (faces of patches, 3, 4): a point, with a fourth 1, to the normal there
    wad_textures: list[str]  # the names of those that were taken from WADs

    @property
    def first_curved(self) -> int:
        """The first face of a patch."""
        return len(self.face_surfaces) - len(self.curves)

    def normals_at(self, faces: I64, points: F64) -> F64:
        normals, curved = self.brushes.planes[faces, :3], np.flatnonzero(faces >= self.first_curved)
        rows = self.curves[faces[curved] - self.first_curved]
        smooth = (rows[..., :3] * points[curved, None]).sum(axis=2) + rows[..., 3]
        normals[curved] = smooth / norm(smooth, axis=1, keepdims=True)
        return normals

    def bounds_of(self, count: int) -> F64:
        """(entities, 2, 3): round each one's brushes and patches; inside out if it has none."""
        boxes, kept = np.tile([[np.inf], [-np.inf]], (count, 1, 3)), self.brushes.has_volume
        curved = self.polygons.where(self.polygons.faces >= self.first_curved)
        of_points = self.brush_entities[np.repeat(self.brushes.owners[curved.faces], curved.sizes)]
        for side, extreme in enumerate((np.minimum, np.maximum)):
            extreme.at(boxes[:, side], self.brush_entities[kept], self.brushes.boxes[kept, side])
            extreme.at(boxes[:, side], of_points, curved.points)
        return boxes

    def solid(self) -> Solid:
        triangles, owners = self.polygons.fans()
        faces = self.polygons.faces[owners]
        brushes = self.brushes.owners[faces].astype(np.int32)
        stops, entities = self.brush_stops[brushes], self.brush_entities[brushes]
        brushes[faces >= self.first_curved] = -1  # a patch has no inside, as a model has none
        return Solid(self.polygons.points[triangles], stops, self.face_materials[faces], entities, brushes)


def build_brush_surfaces(
    file: File, entities: list[MapEntity], surfaces: Surfaces, material_names: list[str], warnings: list[str]
) -> BrushSurfaces:
    """Adds to `warnings`."""
    owned = [(index, brush) for index, entity in enumerate(entities) for brush in entity.brushes]
    faces = [face for _, brush in owned for face in brush.faces]
    planes = np.array([face.plane for face in faces]).reshape(-1, 4) / (1, 1, 1, UNITS_PER_METRE)
    brushes, polygons = _shaped(file, [brush for _, brush in owned], planes, warnings)
    warnings += [located(file, *fault) for entity in entities for fault in entity.faults]
    warnings += _unread_flags(file, entities) if surfaces.rules == "mozu" else []
    patches = _patches(entities)
    owned += [(index, brush) for index, brush, _ in patches]

    numbered: dict[Surface, int] = {}
    face_surfaces, face_materials, stops, is_opaque, liquids, is_ladder = [], [], [], [], [], []
    for index, brush in owned:
        keys = entities[index].keys
        looks = _looks(brush, keys, surfaces)
        face_surfaces += [numbered.setdefault(look, len(numbered)) for look in looks]
        otherwise = keys.get("material") or (entities[0].keys.get("material", "") if _is_world(keys) else "")
        face_materials += [
            material_names.index(surfaces.material(face.texture, look, otherwise))
            for face, look in zip(brush.faces, looks, strict=True)
        ]
        stops.append(
            CollisionMask.NOTHING if keys.get("classname", "").lower() in _INTANGIBLE else _stops(looks)
        )
        # In Quake III, caulk may well lie flush with a face that is drawn.
        is_whole = surfaces.rules != "quake3" or all(look.role in ("drawn", "sky") for look in looks)
        is_opaque.append(is_whole and _is_opaque(looks))
        liquids.append(next((look.liquid for look in looks if look.liquid), ""))
        is_ladder.append(any(look.is_ladder for look in looks))
        for face in brush.faces:
            if cause := surfaces.faults.pop(face.texture, ""):
                warnings.append(located(file, brush.line, f"texture '{face.texture}' {cause}"))
    kinds = list(numbered)
    warnings += _wad_warnings(file, entities[0], surfaces, kinds)

    looks, facets = [kinds[number] for number in face_surfaces], [each for _, _, each in patches]
    uvs = [_uv_rows(faces, planes, looks[: len(faces)]), *map(_patch_uv_rows, facets, looks[len(faces) :])]
    repeats = [1] * len(faces) + [len(each.corners) for each in facets]
    brushes, polygons = _with_patches(brushes, polygons, facets)
    wet = np.flatnonzero(np.array(list(map(bool, liquids)), np.bool_) & brushes.has_volume)
    return BrushSurfaces(
        brushes,
        polygons,
        kinds,
        np.repeat(np.array(face_surfaces, np.int32), repeats),
        np.repeat(np.array(face_materials, np.int32), repeats),
        np.concatenate(uvs),
        np.array([index for index, _ in owned], np.int32),
        np.array(stops, np.uint8),
        np.array(is_opaque, np.bool_),
        wet,
        [liquids[brush] for brush in wet.tolist()],
        np.flatnonzero(np.array(is_ladder, np.bool_) & brushes.has_volume),
        np.concatenate([np.empty((0, 3, 4)), *(each.rows_for(each.normals) for each in facets)]),
        sorted(surfaces.wads.used),
    )


def _patches(entities: list[MapEntity]) -> list[tuple[int, Brush, Facets]]:
    """Each that has any area: its entity, a brush of one face that has its look, and its triangles."""
    owned = [(index, patch) for index, entity in enumerate(entities) for patch in entity.patches]
    found = []
    for (index, patch), facets in zip(owned, tessellated([patch for _, patch in owned]), strict=True):
        if len(facets.corners):
            plane = 0.0, 0.0, float(facets.normals[..., 2].mean()), 0.0
            found.append((index, Brush(patch.line, [Face(plane, patch.texture, plane, plane)]), facets))
    return found


def _with_patches(brushes: Brushes, polygons: Polygons, patches: list[Facets]) -> tuple[Brushes, Polygons]:
    ends = np.cumsum([len(each.corners) for each in patches], dtype=np.int64)
    added = np.arange(ends[-1] if patches else 0)
    return Brushes(
        np.concatenate([brushes.planes, *(each.planes() for each in patches)]),
        np.append(brushes.starts, len(brushes.planes) + ends),
        np.concatenate([brushes.boxes, np.tile([[np.inf], [-np.inf]], (len(patches), 1, 3))]),
    ), polygons.joined(
        Polygons(
            np.concatenate([np.empty((0, 3, 3)), *(each.corners for each in patches)]).reshape(-1, 3),
            3 * np.arange(len(added) + 1),
            len(brushes.planes) + added,
        )
    )


def _wad_warnings(file: File, world: MapEntity, surfaces: Surfaces, looks: list[Surface]) -> list[str]:
    """A WAD that is not there matters only if a texture is not."""
    causes = surfaces.wads.faults + surfaces.wads.lack(any(look.is_stand_in for look in looks))
    return [located(file, world.key_lines.get("wad", world.line), cause) for cause in causes]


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


def _unread_flags(file: File, entities: list[MapEntity]) -> list[str]:
    lines = [
        brush.line
        for entity in entities
        for brush in entity.brushes
        if any(face.contents & ~_HARMLESS_CONTENTS or face.flags for face in brush.faces)
    ]
    cause = f"Quake II's flags are read only if worldspawn's `rules` is quake ({len(lines)} in all)"
    return [located(file, min(lines), cause)] if lines else []


def _facing(face: Face) -> Facing:
    return "floor" if face.plane[2] > 0.7 else "ceiling" if face.plane[2] < -0.7 else "wall"


def _looks(brush: Brush, keys: dict[str, str], surfaces: Surfaces) -> list[Surface]:
    if keys.get("classname", "").lower().startswith("trigger_"):
        return [_UNDRAWN] * len(brush.faces)
    looks = surfaces.of_entity([surfaces.of_face(face, _facing(face)) for face in brush.faces], keys)
    if any(look.role == "sky" for look in looks):  # the sun comes in, whatever is on the other sides
        return [replace(look, casts_shadow=False) for look in looks]
    return looks


def _is_opaque(looks: list[Surface]) -> bool:
    seen = [look for look in looks if look.role in ("drawn", "liquid", "sky")]
    return bool(seen) and all(look.is_opaque or look.role == "sky" for look in seen)


def _stops(looks: list[Surface]) -> CollisionMask:
    roles = {look.role for look in looks}
    if any(look.liquid or look.is_mist for look in looks):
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
    sizes[np.array([face.is_in_repeats for face in faces], np.bool_) & ~stand_ins] = 1
    return rows / (sizes * np.array([[1], [-1]]))  # a .map counts texels downward, and v runs up


def _patch_uv_rows(facets: Facets, look: Surface) -> F64:
    uvs = facets.spans * STAND_IN_TEXELS_PER_METRE / look.size if look.is_stand_in else facets.uvs
    return facets.rows_for(uvs * (1, -1))
