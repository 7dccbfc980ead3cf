"""Attaching, detaching and placing, and the tick task that brings every child along with its parent."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from mozu.core.arrays import F64
from mozu.core.errors import CommandError, MozuError
from mozu.geometry.rigid import Transform
from mozu.sim.entities.pushing import push_bodies
from mozu.sim.hierarchy.displacement import fit_kinds, fit_part, show_pose
from mozu.sim.hierarchy.nodes import CreatureNode, Node, node_with
from mozu.sim.hierarchy.props import pause
from mozu.sim.movement.placement import unstick_bodies
from mozu.sim.physics.loose.things import update_hulls
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature, entity_id
from mozu.sim.state.hierarchy import MAX_DEPTH, ParentLink

_LONGEST_PUSH = 0.5  # metres in one tick; what goes further has been put there, and takes no riders along


def attach(
    sim: Simulation, child: Node, parent: Node, bone: str = "", offset: Transform | None = None
) -> None:
    """With no `offset` from the parent, it stays as it is in the world. Raises MozuError."""
    child.require_movable()
    if not parent.is_there:
        raise CommandError(f"{parent.title} is gone")
    line = [parent.id, *ancestors(sim, parent.id)]
    if child.id in line:
        why = "itself" if child.id == parent.id else f"{parent.title}, which hangs from it"
        raise CommandError(f"{child.title} cannot be the child of {why}")
    if len(line) + _height(sim, child.id) > MAX_DEPTH:
        raise CommandError(f"a chain of parents is at most {MAX_DEPTH} long")
    frame, pose = parent.frame(bone), child.pose
    link = ParentLink(parent.id, bone, offset or frame.inverse * pose, pose, sim.state.tick)
    sim.state.parents[child.id] = link
    _note_change(sim, child.id)
    child.put(pose, pose)


def detach(sim: Simulation, id_: int) -> None:
    """It stays where it is, or falls from there. Its own children go with it."""
    if sim.state.parents.pop(id_, None):
        _note_change(sim, id_)
        if child := node_with(sim, id_):
            child.release()


def put(sim: Simulation, node: Node, pose: Transform) -> None:
    """With its children. One that has a parent goes on from there with it. Raises MozuError."""
    node.require_movable()
    before, link = node.pose, sim.state.parents.get(node.id)

    def move() -> None:
        node.put(pose, before)
        carry(sim, node)

    _push_with(sim, [node.id], pose * before.inverse, move)
    _move_objective(sim, [node])
    if link:
        rebase(sim, node)
    else:
        node.release()


def rebase(sim: Simulation, node: Node) -> None:
    """After it has been put elsewhere: that is now its place on its parent, and its children come too."""
    if (link := sim.state.parents.get(node.id)) and (parent := node_with(sim, link.parent)):
        with suppress(MozuError):  # the next tick lets go of it
            link.offset, link.at = parent.frame(link.bone).inverse * node.pose, node.pose
    carry(sim, node)


def ancestors(sim: Simulation, id_: int) -> Iterator[int]:
    while link := sim.state.parents.get(id_):
        yield (id_ := link.parent)


def descendants(sim: Simulation, id_: int) -> Iterator[int]:
    for child in sim.hierarchy.children.get(id_, ()):
        yield child
        yield from descendants(sim, child)


def solid_parts(sim: Simulation, ids: list[int]) -> list[int]:
    """Of these and all that hangs from them, those that can push people about."""
    family = [each for id_ in ids for each in (id_, *descendants(sim, id_))]
    numbers = [entity_id(each) for each in family if each < 0 and each not in sim.hierarchy.carriers]
    return [
        part for each in numbers if each not in sim.loose.rows and (part := sim.level.entities[each].part)
    ]


def box_round_parts(sim: Simulation, parts: list[int]) -> F64:
    """(2, 3), as they now stand."""
    bvh, boxes = sim.level.collision.bvh, [((math.inf,) * 3, (-math.inf,) * 3)]
    for part in parts:
        if (lanes := bvh.children[part] != -1).any():
            sides = bvh.boxes[part][:, lanes]
            placement = Transform.of_placement(tuple(bvh.placements[part].tolist()))
            boxes.append(placement.box_round(sides[:3].min(axis=1).tolist(), sides[3:].max(axis=1).tolist()))
    corners = np.array(boxes)
    return np.array([corners[:, 0].min(axis=0), corners[:, 1].max(axis=0)])


def follow_parents(sim: Simulation) -> None:
    """Once all that moves by itself has. Movers bring their own children along as they go."""
    now = sim.state.tick
    for number, playing in sim.state.prop_clips.items():
        if playing.is_running(now - 1) and not playing.is_running(now):
            refit_prop(sim, number)
    for number in [number for number, due in sim.state.unsettled.items() if due <= now]:
        del sim.state.unsettled[number]
        sim.state.nav_revision += 1
    if not sim.state.parents:
        return
    nodes = {id_: node_with(sim, id_) for id_ in (*sim.state.parents, *sim.hierarchy.roots)}
    for id_, link in sorted(sim.state.parents.items()):
        if not _holds(link, nodes[id_], nodes[link.parent]):
            detach(sim, id_)
    for id_ in sim.hierarchy.roots:
        if root := nodes[id_]:
            carry(sim, root, pushes=True)
    _move_objective(sim, [node for node in nodes.values() if node and node.id in sim.state.parents])


def carry(sim: Simulation, parent: Node, pushes: bool = False) -> None:
    """Puts all that hangs from it where it now belongs."""
    by_bone: dict[str, list[int]] = {}
    for id_ in sim.hierarchy.children.get(parent.id, ()):
        by_bone.setdefault(sim.state.parents[id_].bone, []).append(id_)
    for bone, ids in by_bone.items():
        try:
            frame = parent.frame(bone)
        except MozuError:  # its model has been changed under it
            for id_ in ids:
                detach(sim, id_)
            continue
        link, move = sim.state.parents[ids[0]], partial(_put_children, sim, frame, ids)
        if pushes and (pose := frame * link.offset) != link.at:
            _push_with(sim, ids, pose * link.at.inverse, move)
        else:
            move(pushes)


def refit_prop(sim: Simulation, number: int) -> None:
    """After its clip has begun or stopped. A loop is solid as it rests, and any other as it last stood."""
    playing, now = sim.state.prop_clips.get(number), sim.state.tick
    if playing and sim.level.entities[number].part:
        solid_at = None if playing.loops and playing.is_running(now) else playing.seconds_at(now)
        sim.state.prop_clips[number] = replace(playing, solid_at=solid_at)
        sim.state.nav_revision += 1
        fit_part(sim, number)
        unstick_bodies(sim)


def switch_clip(sim: Simulation, number: int, _by: Creature | None) -> None:
    """What being fired does: a loop stops or goes on, and any other clip plays again."""
    if playing := sim.state.prop_clips.get(number):
        if playing.loops:
            pause(sim, number, not playing.is_paused)
        else:
            start = playing.duration if playing.speed < 0.0 else 0.0
            sim.state.prop_clips[number] = replace(
                playing, since=sim.state.tick, start=start, is_paused=False
            )
        refit_prop(sim, number)


def arrange_hierarchy(sim: Simulation) -> None:
    """Of a game that has been restored."""
    state = sim.state
    for number in sorted(state.entity_poses):
        show_pose(sim, number)
    for number in state.prop_clips:
        if sim.level.entities[number].part:
            fit_part(sim, number)
    if state.parents:
        _work_out(sim, list(state.parents))


def _put_children(sim: Simulation, frame: Transform, ids: list[int], pushes: bool = False) -> None:
    for id_ in ids:
        if (child := node_with(sim, id_)) and child.is_there:
            link = sim.state.parents[id_]
            link.at, before = frame * link.offset, link.at
            child.put(link.at, before)
            carry(sim, child, pushes)


def _push_with(sim: Simulation, ids: list[int], motion: Transform, move: Callable[[], None]) -> None:
    """Nothing stops it: whoever has no room is put somewhere near."""
    parts = solid_parts(sim, ids)
    if not parts or not np.isfinite(box := box_round_parts(sim, parts)).all():
        move()
        return
    step = float(np.abs(np.array(motion.box_round(*box.tolist())) - box).max())
    if step > _LONGEST_PUSH:
        move()
        unstick_bodies(sim)
    elif push_bodies(sim, parts, np.add(box, [[-step], [step]]), move, motion, 3 * step + 0.02):
        unstick_bodies(sim)


def _move_objective(sim: Simulation, moved: list[Node]) -> None:
    state = sim.state
    for node in moved:
        if entity_id(node.id) == state.objective_entity or (node.name and node.name == state.objective_name):
            state.objective_place = node.pose.place


def _holds(link: ParentLink, child: Node | None, parent: Node | None) -> bool:
    """A death parts a creature from its parent, and from the creatures and loose things that it carries."""
    if not (child and parent and child.is_there and parent.is_there):
        return False
    deaths = (each.creature.died_at for each in (child, parent) if isinstance(each, CreatureNode))
    return not (child.is_tossed and any(tick is not None and tick > link.since for tick in deaths))


def _height(sim: Simulation, id_: int) -> int:
    return max((1 + _height(sim, each) for each in sim.hierarchy.children.get(id_, ())), default=0)


def _note_change(sim: Simulation, id_: int) -> None:
    _work_out(sim, family := [id_, *descendants(sim, id_)])
    if any(each < 0 and sim.level.entities[entity_id(each)].part for each in family):
        sim.state.nav_revision += 1


def _work_out(sim: Simulation, changed: list[int]) -> None:
    hierarchy, links, rows = sim.hierarchy, sim.state.parents, sim.loose.rows
    hierarchy.children = {}
    for id_ in sorted(links):
        hierarchy.children.setdefault(links[id_].parent, []).append(id_)
    hierarchy.roots = sorted(hierarchy.children.keys() - links.keys())
    for id_ in changed:
        hierarchy.carriers.pop(id_, None)
        if carriers := [each for each in ancestors(sim, id_) if each >= 0 or entity_id(each) in rows]:
            hierarchy.carriers[id_] = carriers
        if id_ < 0 and entity_id(id_) not in rows and sim.level.entities[entity_id(id_)].part:
            fit_kinds(sim, entity_id(id_))
    carried = [entity_id(each) for each in sorted(hierarchy.carriers) if each < 0]
    hierarchy.carried_rows = [rows[each] for each in carried if each in rows]
    parts = [part for each in carried if each not in rows and (part := sim.level.entities[each].part)]
    hierarchy.carried_parts = np.array(parts, np.int32)
    update_hulls(sim)
