"""The collision world's parts follow from the entities' state, and so need no saving."""

from dataclasses import replace

from mozu.core.arrays import Vec
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.core.errors import CommandError
from mozu.formats.model_loader import load_model
from mozu.geometry.bvh import as_built
from mozu.level.barrels import is_barrel, set_down, with_barrel
from mozu.level.entities import Entity
from mozu.level.fittings import bare_fitting
from mozu.level.foliage import prop_foliage
from mozu.level.lighting import lamps_of
from mozu.level.props import prop_of, prop_solids, with_part
from mozu.sim.angles import ahead
from mozu.sim.layout.loose import with_loose
from mozu.sim.physics.loose.things import add_missing_rows, resting_point
from mozu.sim.simulation import Simulation
from mozu.sim.state.entities import GONE as GONE
from mozu.sim.state.entities import MAX_SPAWNED as MAX_SPAWNED
from mozu.sim.state.entities import EntityState


def arrange_parts(sim: Simulation, before: Simulation | None) -> None:
    """Gives a game that is new or restored a copy of the level, with parts of its own to move."""
    additions = sim.state.spawned_keys
    is_added_already = before and before.state.spawned_keys == additions[: len(before.state.spawned_keys)]
    if sim.state.entity_poses or (before and (before.state.entity_poses or before.hierarchy.shapes)):
        is_added_already = False  # what has been moved is in its copy of the level
    level = before.level if before and is_added_already else sim.built_level
    sim.level = replace(level, collision=replace(level.collision, bvh=as_built(level.collision.bvh)))
    if before and is_added_already:
        sim.loose = before.loose
    else:
        _add_loose(sim, range(len(level.entities)))
    add_spawned(sim)
    bvh = sim.level.collision.bvh
    for each in sim.layout.tracks.values():
        bvh.placements[each.part] = each.placement(0.0)
    for number in sim.state.entity_states:
        arrange_part(sim, number)
    add_missing_rows(sim)
    for number in sim.layout.movable_props:
        sim.state.entity_states.setdefault(number, EntityState("intact"))


def add_spawned(sim: Simulation) -> None:
    """Those that the state has, and this world's copy of the level lacks. Raises ContentError."""
    for keys in sim.state.spawned_keys[len(sim.level.entities) - len(sim.built_level.entities) :]:
        _add_to_level(sim, Entity(keys, "spawn"))


def arrange_part(sim: Simulation, number: int) -> None:
    """Of one entity, if it has one."""
    bvh, entity_state = sim.level.collision.bvh, sim.state.entity_states[number]
    if part := sim.level.entities[number].part:
        bvh.roots[part] = -1 if entity_state.state in GONE else part
        if entity_state.state in GONE:
            bvh.placements[part] = 0.0, 0.0, 0.0, 1.0, 0.0
        elif track := sim.layout.tracks.get(number):
            bvh.placements[part] = track.placement(entity_state.travel)


def _add_loose(sim: Simulation, numbers: range) -> None:
    built = len(sim.built_level.entities)
    sim.loose, sim.level = with_loose(sim.loose, sim.level, sim.catalog.materials, numbers, built)


def add_in_play(sim: Simulation, entity: Entity) -> int:
    """Gives its place in the level. Raises MozuError."""
    if len(sim.state.spawned_keys) >= MAX_SPAWNED:
        raise CommandError(f"at most {MAX_SPAWNED} entities can be added to a level")
    if is_barrel(entity):
        set_down(sim.level.collision, entity)
    _add_to_level(sim, entity)
    sim.state.spawned_keys.append(entity.keys)
    add_missing_rows(sim)
    return len(sim.level.entities) - 1


def _add_to_level(sim: Simulation, entity: Entity) -> None:
    """This game goes on in a copy of the level that has one more point entity. Raises ContentError."""
    entities, collision = sim.level.entities, sim.level.collision
    if is_barrel(entity):
        collision = with_barrel(collision, entity, len(entities))
    elif entity.classname == "misc_model":
        prop, names = prop_of(entity, model_of(entity), len(entities)), collision.material_names
        if solids := prop_solids(prop, load_model(prop.model), entity, sim.catalog.materials, names):
            entity.part, collision = len(collision.bvh.roots), with_part(collision, solids)
        leaves = prop_foliage([*entities, entity], prop, load_model(prop.model))
        sim.level = replace(sim.level, foliage=[*sim.level.foliage, *leaves])
    elif lamps := lamps_of([entity]):
        fittings = [*sim.level.fittings, bare_fitting(entity, len(entities), len(sim.level.lamps))]
        sim.level = replace(sim.level, lamps=[*sim.level.lamps, *lamps], fittings=fittings)
    sim.level = replace(sim.level, entities=[*entities, entity], collision=collision)
    _add_loose(sim, range(len(entities), len(entities) + 1))


def model_of(entity: Entity) -> File:
    """Only the game's and the mods' can be named in play, so that a script reaches no other file."""
    return content(entity.keys.get("model", ""))


def take_away(sim: Simulation, part: int) -> None:
    bvh = sim.level.collision.bvh
    bvh.roots[part], bvh.placements[part] = -1, (0.0, 0.0, 0.0, 1.0, 0.0)  # as a loaded game has it
    sim.state.nav_revision += 1


def place_of(sim: Simulation, number: int) -> Vec:
    """Where an entity is now."""
    if (row := sim.loose.rows.get(number)) is not None:
        return resting_point(sim, row)
    position, track = sim.level.entities[number].position, sim.layout.tracks.get(number)
    if track is None:
        return position
    return track.carried(ahead(position, track.offset, 1.0), 0.0, sim.state.entity_states[number].travel)
