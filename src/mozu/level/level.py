"""A level as the simulation needs it, built from a .map or from a bare model, and cached."""

import hashlib
from dataclasses import dataclass, field, replace

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.content.files import EVERY, File, recording_reads
from mozu.core.content.mounts import CONTENT, content_files
from mozu.core.errors import ContentError, did_you_mean
from mozu.core.progress import stage
from mozu.formats.map import MapEntity, read_map, without_omitted_layers
from mozu.formats.model_loader import MODEL_SUFFIXES, load_model
from mozu.level.barrels import with_barrels
from mozu.level.brush_surfaces import BrushSurfaces, build_brush_surfaces
from mozu.level.collision import CollisionMask, CollisionWorld, Solid, build_collision
from mozu.level.entities import Entity
from mozu.level.fallback_start import largest_floor
from mozu.level.fittings import Fitting, find_fittings
from mozu.level.foliage import Foliage, level_foliage, prop_foliage
from mozu.level.foreign import translated
from mozu.level.foreign_surfaces import ForeignSurfaces
from mozu.level.lighting import Lamp, Sky, lamps_of, sky_of
from mozu.level.materials import SKY_MATERIAL, load_materials
from mozu.level.origin_brushes import with_origins
from mozu.level.props import (
    Prop,
    can_move,
    find_loose_models,
    find_props,
    material_of,
    mesh_solid,
    prop_solids,
)
from mozu.level.quake_sky import foreign_sky
from mozu.level.rules import NOT_IN_DEATHMATCH, NOT_IN_MISSIONS, Rules, rules_fault, rules_of
from mozu.level.surface_lights import surface_lamps
from mozu.level.surfaces import Surfaces
from mozu.level.terrain.landscape import Landscape, build_landscape

# These are parts even without a name.
_CHANGING = (
    *("func_breakable", "func_button", "func_plat", "func_train"),
    *("func_door", "func_door_rotating", "func_door_secret"),
)
_STARTS = ("info_player_start", "info_player_deathmatch")


@dataclass(slots=True)
class Level:
    file: File
    digest: str  # of the file's content
    entities: list[Entity]  # worldspawn first
    brush_surfaces: BrushSurfaces
    props: list[Prop]
    loose_models: dict[str, File]  # of its prop_physics, by their `model`
    landscape: Landscape
    collision: CollisionWorld
    bounds: F64  # (2, 3)
    start: Vec
    start_heading: float
    sky: Sky
    lamps: list[Lamp]
    fittings: list[Fitting]  # of those that can go out
    foliage: list[Foliage]
    warnings: list[str]
    rules: Rules
    sources: list[File] = field(default_factory=list)  # every file that went into it


def level_names() -> list[str]:
    return [file.stem for file in content_files("maps", ".map")]


def find_level(name: str) -> File:
    """What the user typed: the name of a level in maps/, or a path. Raises ContentError."""
    for file in content_files("maps", ".map"):
        if file.stem == name:  # first, as the menus and the campaign pass on names that a mod chose
            return file
    path = File.on_disk(name)
    if (
        found := path.folder.find(path.name)
        or CONTENT.find(f"maps/{name}.map")
        or CONTENT.find(f"maps/{name}")
        or CONTENT.find(name)
    ):
        return path if path.exists else found
    raise ContentError(name, None, f"there is no such level or file{did_you_mean(name, level_names())}")


def load_level(file: File) -> Level:
    """Raises ContentError."""
    if file.suffix not in (".map", *MODEL_SUFFIXES):
        raise ContentError(file, None, f"a level is a .map or a model ({', '.join(MODEL_SUFFIXES)})")
    return cached_on_disk(Level, file, _build)


def _build(file: File) -> Level:
    with recording_reads() as evidence:
        level = _assemble(file)
    paths = {
        found if name else path for (path, name), found in evidence.items() if not name.startswith(EVERY)
    }
    return replace(level, sources=[File(path) for path in sorted(paths) if path])


def _assemble(file: File) -> Level:
    warnings: list[str] = []
    materials = load_materials()
    names = sorted({*materials, SKY_MATERIAL, "concrete"})
    with stage("loading.reading", 0.0, 0.3):
        model = None if file.suffix == ".map" else load_model(file)
        written = _world_first([] if model else without_omitted_layers(read_map(file)))
        rules: Rules = "mozu" if model else rules_of(file.text(), written)
        written = translated(written if rules == "mozu" else with_origins(written), rules)
    with stage("loading.shaping", 0.3, 0.7):
        surfaces = (Surfaces if rules == "mozu" else ForeignSurfaces)(file, materials, written[0].keys, rules)
        brush_surfaces = build_brush_surfaces(file, written, surfaces, names, warnings)
        entities = _entities(file, written, brush_surfaces, rules)
        props, models = find_props(file, entities, warnings)
        loose_models = find_loose_models(file, entities, warnings)
        landscape = build_landscape(file, entities, materials, warnings)

    solids: list[Solid] = [brush_surfaces.solid(), *landscape.solids(materials, names)]
    last_part = max(entity.part for entity in entities)
    for prop in props:
        solids += (own := prop_solids(prop, models[prop.model], entities[prop.entity], materials, names))
        if own and can_move(entities[prop.entity]):
            entities[prop.entity].part = last_part = last_part + 1
    for mesh in model.meshes if model else ():
        solids.append(
            mesh_solid(mesh, mesh.positions.astype(np.float64), names.index(material_of(mesh, materials)), 0)
        )
    with stage("loading.collision", 0.7, 1.0):
        parts = np.array([entity.part for entity in entities], np.int32)
        collision = with_barrels(build_collision(solids, parts, names, brush_surfaces.brushes), entities)

    sky = sky_of(entities[0]) if rules == "mozu" else foreign_sky(entities, brush_surfaces.surfaces)
    sky = landscape.misted(sky, entities[0])
    lamps = lamps_of(entities) + surface_lamps(entities, brush_surfaces, collision)
    fittings = find_fittings(entities, brush_surfaces, props, models)
    fitted = {number for fitting in fittings for number in fitting.props}  # each must go dark by itself
    props = [replace(prop, is_merged=False) if prop.entity in fitted else prop for prop in props]
    movable = [prop for prop in props if can_move(entities[prop.entity])]
    still = [prop for prop in props if not can_move(entities[prop.entity])]
    foliage = level_foliage(entities, brush_surfaces, still, models, landscape, model)
    foliage += [each for prop in movable for each in prop_foliage(entities, prop, models[prop.model])]
    warnings += [warning for entity in entities for warning in entity.warnings()]
    bounds = _bounds(file, solids, warnings)
    start, heading = _start(entities, collision, bounds)
    if model:  # it can have no lamps, so its rooms must do without
        sky, warnings = replace(sky, gloom=(0.24, 0.235, 0.23)), warnings + model.warnings
    return Level(
        file,
        hashlib.sha256(file.read()).hexdigest(),
        entities,
        brush_surfaces,
        props,
        loose_models,
        landscape,
        collision,
        bounds,
        start,
        heading,
        sky,
        lamps,
        fittings,
        foliage,
        warnings,
        rules,
    )


def _world_first(entities: list[MapEntity]) -> list[MapEntity]:
    world = next((each for each in entities if each.keys.get("classname", "").lower() == "worldspawn"), None)
    return [
        world or MapEntity(1, {"classname": "worldspawn"}),
        *(each for each in entities if each is not world),
    ]


def _entities(
    file: File, written: list[MapEntity], brush_surfaces: BrushSurfaces, rules: Rules
) -> list[Entity]:
    """Brushes that have a name can be told to move or vanish, so each such entity is a part of its own."""
    entities = [Entity(each.keys, str(file), each.line, each.key_lines, rules=rules) for each in written]
    if fault := rules_fault(written[0]):
        entities[0].overrule("rules", None, fault)
    solid, parts = set(brush_surfaces.brush_entities[brush_surfaces.brush_stops > 0].tolist()), 0
    for number, (low, high) in enumerate(brush_surfaces.bounds_of(len(entities)).tolist()):
        entity = entities[number]
        if low[0] <= high[0]:
            entity.bounds = tuple(low), tuple(high)
        entity.mend()
        can_change = can_move(entity) or entity.classname in _CHANGING or _may_be_left_out(entity)
        is_illusion = entity.classname == "func_illusionary" and entity.bounds and can_move(entity)
        if can_change and entity is not entities[0] and (number in solid or is_illusion):
            entity.part = parts = parts + 1
    return entities


def _may_be_left_out(entity: Entity) -> bool:
    flags = int(entity.number("spawnflags", 0.0)) if entity.rules != "mozu" else 0
    is_world = entity.classname.startswith(("func_detail", "func_group"))
    return bool(flags & (NOT_IN_MISSIONS | NOT_IN_DEATHMATCH)) and not is_world


def _bounds(file: File, solids: list[Solid], warnings: list[str]) -> F64:
    corners = [solid.corners.reshape(-1, 3) for solid in solids if len(solid.corners)]
    if not corners:
        raise ContentError(file, 1, "\n  ".join(["this level has nothing in it to stand on", *warnings[:5]]))
    ends = np.array([end(points, axis=0) for points in corners for end in (np.min, np.max)])
    return np.array([ends.min(axis=0), ends.max(axis=0)])


def _is_astray(start: Entity, collision: CollisionWorld) -> bool:
    """Whether a bad origin has left it over nothing."""
    x, y, z = start.position
    return "origin" in start.faults and not collision.trace(
        (x, y, z + 1.0), (x, y, z - 20.0), CollisionMask.CREATURES
    )


def _start(entities: list[Entity], collision: CollisionWorld, bounds: F64) -> tuple[Vec, float]:
    for classname in _STARTS:
        for entity in entities:
            if entity.classname == classname and not _is_astray(entity, collision):
                return entity.position, entity.heading
    x, y, _ = bounds.mean(axis=0).tolist()
    return largest_floor(collision) or (x, y, float(bounds[1, 2])), 0.0
