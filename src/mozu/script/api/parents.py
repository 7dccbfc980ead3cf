"""Calls that hang one thing from another, place things, and play props' own clips."""

from typing import Annotated, TypedDict

import msgspec

from mozu.core.arrays import Vec
from mozu.core.content.tables import Record
from mozu.core.errors import CommandError
from mozu.geometry.quaternions import from_angles
from mozu.geometry.rigid import Transform
from mozu.script.api.call import DEAR, Degrees, Place, Point, call
from mozu.script.api.names import Name, about
from mozu.sim.hierarchy import parents, props
from mozu.sim.hierarchy.by_name import nodes_named, place_named, the_nodes
from mozu.sim.hierarchy.nodes import EntityNode
from mozu.sim.simulation import Simulation
from mozu.sim.state.hierarchy import FASTEST_CLIP
from mozu.sim.story.lookup import point_of


class Turn(Record, frozen=True):
    """Degrees. One that is left out stays as it is."""

    heading: Annotated[Degrees | None, about("To the left of +Y.")] = None
    pitch: Annotated[Degrees | None, about("Nose up.")] = None
    roll: Annotated[Degrees | None, about("Right side down.")] = None


class Offset(Record, frozen=True):
    """A place and a turn in a parent's own space."""

    pos: Annotated[Point, about("Metres to its right, ahead of it and above it.")] = (0.0, 0.0, 0.0)
    heading: Degrees = 0.0
    pitch: Degrees = 0.0
    roll: Degrees = 0.0


class Playing(Record, frozen=True):
    """How a prop plays its clip."""

    loop: Annotated[bool, about("False plays it once, and holds its last frame.")] = True
    speed: Annotated[
        float, msgspec.Meta(ge=-FASTEST_CLIP, le=FASTEST_CLIP), about("Below 0 it runs backwards.")
    ] = 1.0


class BonePose(TypedDict):
    """Where a bone is in the world. At rest it is turned as its model is."""

    pos: Vec
    heading: float
    pitch: float
    roll: float


@call(DEAR)
def attach(
    sim: Simulation, child: Name, parent: Name, bone: str | Offset = "", offset: Offset | None = None
) -> None:
    """Has a thing move with another, or with its bone; it stays where it is unless `offset` says where."""
    if isinstance(bone, Offset):
        if offset:
            raise CommandError("a bone is a name, such as 'head'")
        offset = bone
        bone = ""
    holder = the_nodes(sim, parent)[-1]
    at = Transform(offset.pos, from_angles(offset.heading, offset.pitch, offset.roll)) if offset else None
    for node in the_nodes(sim, child):
        parents.attach(sim, node, holder, bone, at)
        if at:
            parents.put(sim, node, holder.frame(bone) * at)


@call(DEAR)
def detach(sim: Simulation, child: Name) -> None:
    """Parts a thing from its parent. It stays where it is, or falls from there."""
    if not (nodes := nodes_named(sim, child)):
        point_of(sim, child)  # one that is gone has no parent, but a wrong name is a fault
    for node in nodes:
        parents.detach(sim, node.id)


@call(DEAR)
def put(sim: Simulation, name: Name, place: Place | None = None, turn: Turn | None = None) -> None:
    """Puts any entity or creature just there and turns it, with its children. Either may be left out."""
    turn = turn or Turn()
    place_named(
        sim, name, None if place is None else point_of(sim, place), (turn.heading, turn.pitch, turn.roll)
    )


@call(DEAR, only_asks=True)
def bone(sim: Simulation, name: Name, bone: str) -> BonePose:
    """Gives where a bone of a creature or a prop now is."""
    frame = the_nodes(sim, name)[-1].frame(bone)
    heading, pitch, roll = frame.angles
    return {"pos": frame.place, "heading": heading, "pitch": pitch, "roll": roll}


@call(DEAR)
def animate(sim: Simulation, name: Name, clip: str = "", how: Playing | None = None) -> float:
    """Plays one of a prop's own clips and gives its seconds. With no clip the prop stops where it is."""
    how, seconds = how or Playing(), 0.0
    for node in the_nodes(sim, name):
        if not isinstance(node, EntityNode) or node.classname not in props.MODEL_CLASSES:
            raise CommandError(
                f"{name} is a {node.classname}; only {', '.join(props.MODEL_CLASSES)} are animated"
            )
        if clip:
            playing = props.play(sim, node.number, clip, how.speed, how.loop)
            seconds = playing.duration / abs(how.speed) if how.speed else 0.0
        else:
            props.pause(sim, node.number)
        parents.refit_prop(sim, node.number)
    return seconds
