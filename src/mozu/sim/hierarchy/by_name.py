"""Nodes by the names that scripts and levels know them by, and what can be asked of one."""

from typing import TypedDict

from mozu.core.arrays import Vec
from mozu.core.errors import CommandError, did_you_mean
from mozu.geometry.quaternions import from_angles
from mozu.geometry.rigid import Transform
from mozu.sim.angles import ahead
from mozu.sim.entities.dispatch import named
from mozu.sim.hierarchy.nodes import CreatureNode, Node, node_with
from mozu.sim.hierarchy.parents import put
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import entity_id, id_name
from mozu.sim.story.lookup import LEFT_BEHIND, creature_named


class Bearing(TypedDict, total=False):
    """How a thing is turned, what it hangs from, and the clip of its own that it shows."""

    heading: float
    pitch: float
    roll: float
    parent: str
    bone: str
    clip: str
    playing: bool


def nodes_named(sim: Simulation, name: str) -> list[Node]:
    """All that have the name and are in the game. The last is the one that `game.find` gives."""
    state = sim.state
    entities = sim.level.entities
    ids = [
        entity_id(each) for each in named(sim, name) if not entities[each].classname.startswith(LEFT_BEHIND)
    ]
    ids += [volume.id] if (volume := state.story.volumes.get(name)) else []
    ids += [obj.id for obj in state.physics_objects if name in (obj.name, id_name(obj.id))]
    if creature := creature_named(sim, name):
        ids += [each.id for each in sim.living() if each.name == name and each is not creature] + [
            creature.id
        ]
    return [node for id_ in ids if name and (node := node_with(sim, id_)) and node.is_there]


def the_nodes(sim: Simulation, name: str) -> list[Node]:
    """Raises CommandError."""
    if nodes := nodes_named(sim, name):
        return nodes
    known = {each.name for each in sim.state.creatures} | {each.name for each in sim.level.entities}
    known |= {each.name for each in sim.state.physics_objects}
    if name and name in known:
        raise CommandError(f"{name} is gone")
    raise CommandError(f"nothing is called '{name}'{did_you_mean(name, sorted(known))}")


def place_named(
    sim: Simulation, name: str, point: Vec | None, angles: tuple[float | None, float | None, float | None]
) -> None:
    """What is None stays as it is. Raises MozuError."""
    for node in the_nodes(sim, name):
        pose = node.pose
        if angles != (None, None, None):
            wanted = (own if each is None else each for own, each in zip(pose.angles, angles, strict=True))
            pose = Transform(pose.place, from_angles(*wanted))
        if point:
            pose = Transform(ahead(point, (0.0, 0.0, 1.0), node.lift(pose)), pose.turn)
        put(sim, node, pose)


def bearing_of(sim: Simulation, id_: int) -> Bearing:
    """A creature's heading is told with the rest of it."""
    bearing, node = Bearing(), node_with(sim, id_)
    if node and not isinstance(node, CreatureNode):
        heading, pitch, roll = (round(each, 9) + 0.0 for each in node.frame().angles)
        bearing = Bearing(heading=heading, pitch=pitch, roll=roll)
    if (link := sim.state.parents.get(id_)) and (parent := node_with(sim, link.parent)):
        bearing["parent"] = parent.name or id_name(parent.id)
        if link.bone:
            bearing["bone"] = link.bone
    if playing := sim.state.prop_clips.get(entity_id(id_)):
        bearing["clip"], bearing["playing"] = playing.clip, playing.is_running(sim.state.tick)
    return bearing
