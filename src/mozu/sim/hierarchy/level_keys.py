"""The keys `parent`, `parent_bone` and `clip`, as a level begins or an entity is spawned."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mozu.core.caching.memory_cache import cached_in_memory
from mozu.core.errors import CommandError, MozuError, did_you_mean
from mozu.formats.model_loader import load_model
from mozu.geometry.rigid import Transform
from mozu.level.entities import Entity
from mozu.level.level import Level
from mozu.level.props import clip_named
from mozu.sim.angles import ahead
from mozu.sim.entities.collision_parts import model_of
from mozu.sim.hierarchy.by_name import nodes_named, the_nodes
from mozu.sim.hierarchy.nodes import CreatureNode, EntityNode, Node, ObjectNode, node_with
from mozu.sim.hierarchy.parents import attach, follow_parents, refit_prop
from mozu.sim.hierarchy.props import MODEL_CLASSES, begin_clip
from mozu.sim.movement.placement import floor_beneath
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import entity_id
from mozu.sim.state.player import FIRST_PLAYER
from mozu.sim.story.lookup import LEFT_BEHIND

PARENT_KEYS = {
    "parent": "The name of what it moves with.",
    "parent_bone": "The bone of that which it moves with.",
}


def parent_name(entity: Entity) -> str:
    return entity.keys.get("parent", "").strip()


def parent_for(sim: Simulation, entity: Entity) -> Node:
    """The nearest of that name, so that a group can be copied in the editor. Raises MozuError."""
    nodes = the_nodes(sim, parent_name(entity))
    parent = min(reversed(nodes), key=lambda each: math.dist(each.pose.place, entity.position))
    parent.frame(_bone_of(entity))
    return parent


def adopt(sim: Simulation, entity: Entity, id_: int, parent: Node) -> None:
    """One that has just been made from this entity. Raises MozuError."""
    child, bone, is_built = node_with(sim, id_), _bone_of(entity), entity.line is not None
    assert child
    pose = child.pose
    if isinstance(child, ObjectNode):  # it would have dropped to the floor
        pose = Transform(ahead(entity.position, (0.0, 0.0, 1.0), child.lift(pose)), pose.turn)
    elif is_built and isinstance(child, CreatureNode) and not child.creature.flight:
        pose = Transform(floor_beneath(sim.built_level.collision, entity.position), pose.turn)
    # The editor shows a door shut, though it may begin open.
    is_as_built = is_built and isinstance(parent, EntityNode) and parent.number in sim.layout.tracks
    attach(sim, child, parent, bone, (parent.pose if is_as_built else parent.frame(bone)).inverse * pose)


def obey_keys(sim: Simulation, made: list[tuple[Entity, int]]) -> None:
    """A level's own entities, each with its id, once all have been made. A fault is a warning."""
    for entity, id_ in made:
        if (
            entity.keys.get("clip")
            and entity.classname in MODEL_CLASSES
            and entity_id(id_) in sim.state.entity_states
        ):
            with _warning(sim, entity, "clip", "stands still"):
                begin_clip(sim, entity_id(id_))
                refit_prop(sim, entity_id(id_))
    for entity, id_ in made:
        is_made = id_ > 0 or not entity.classname.startswith(LEFT_BEHIND)
        # `parent_warnings` tells of a wrong name, and a mode may have left out a right one.
        if parent_name(entity) and is_made and nodes_named(sim, parent_name(entity)):
            with _warning(sim, entity, "parent", "has no parent"):
                adopt(sim, entity, id_, parent_for(sim, entity))
    follow_parents(sim)


def spawn_with_keys(sim: Simulation, entity: Entity, make: Callable[[Simulation, Entity], None]) -> None:
    """Raises MozuError, and then nothing has been made."""
    parent = parent_for(sim, entity).id if parent_name(entity) else None
    clip = entity.keys.get("clip", "").strip() if entity.classname in MODEL_CLASSES else ""
    if clip and model_of(entity).exists:
        clip_named(cached_in_memory(load_model, model_of(entity)), clip)
    last_id, number = sim.state.last_id, len(sim.level.entities)
    make(sim, entity)
    if clip:
        begin_clip(sim, number)
        refit_prop(sim, number)
    if parent is not None and (holder := node_with(sim, parent)):
        if sim.state.last_id == last_id and len(sim.level.entities) == number:
            raise CommandError(f"a {entity.classname} that is spawned cannot have a parent")
        adopt(sim, entity, sim.state.last_id if sim.state.last_id != last_id else entity_id(number), holder)


@contextmanager
def _warning(sim: Simulation, entity: Entity, key: str, upshot: str) -> Iterator[None]:
    try:
        yield
    except MozuError as error:
        sim.hierarchy.faults.append(entity.remark(f"this {entity.classname} {upshot}: {error}", key))


def parent_warnings(level: Level) -> Iterator[str]:
    """What can be told without a game."""
    names = {entity.name for entity in level.entities if entity.name} | {FIRST_PLAYER}
    for entity in level.entities:
        if (name := parent_name(entity)) and name not in names:
            yield entity.remark(f"nothing is called '{name}'{did_you_mean(name, sorted(names))}", "parent")
        elif _bone_of(entity) and not name:
            yield entity.remark("parent_bone is not used without a parent", "parent_bone")


def _bone_of(entity: Entity) -> str:
    return entity.keys.get("parent_bone", "").strip()
