"""Doors, lifts and buttons. Each is closed, opening, open or closing; a lift is open when it is up.
A door that has been eased part of the way is ajar.

A mover carries the bodies that stand on it, and pushes those in its way.
"""

import math

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.geometry.bvh import BVH, only_part, without_part
from mozu.geometry.capsules import CapsuleHit, capsule_overlap, sweep_capsule
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, towards
from mozu.sim.clock import TICK, ticks
from mozu.sim.entities.collision_parts import GONE, place_of
from mozu.sim.entities.targets import fire_targets, show_message
from mozu.sim.events import Travel
from mozu.sim.layout.mover_tracks import STARTS_OPEN, TOGGLES, MoverTrack
from mozu.sim.movement.slide_move import SKIN
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT
from mozu.sim.state.entities import EntityState
from mozu.sim.state.game import Creature, entity_id

_SOLID = int(CollisionMask.CREATURES)
_UNDERFOOT = 0.03  # metres
_SQUEEZE = 0.002  # metres of overlap that are let be
_TRIES = 6

_LONGEST_STEP = 0.15  # metres; any more and a body might be stepped over
_MOST_STEPS = 64
_GRINDING = ticks(0.25)  # between two hurts from a mover that does not turn back

_EASING = 0.3  # of a door's speed
_QUICKEST_EASING = 2.5  # seconds from shut to open
_LEFT_AJAR = ticks(20.0)  # before a door that returns by itself does


def advance_mover(sim: Simulation, track: MoverTrack, reach: F64, start: float, end: float) -> bool:
    """False, with nothing changed, if anyone would be left without room. `reach` is `track.reach()`."""
    bvh, bodies = sim.level.collision.bvh, sim.state.bodies
    own, places = only_part(bvh, track.part), bodies["position"]
    is_near = (places > reach[0] - STANDING_HEIGHT) & (places < reach[1] + 2 * RADIUS)
    near = np.flatnonzero(is_near.all(axis=1) & ~bodies["is_flying"]).tolist()
    feet = {number: sim.position(sim.state.creatures[number]) for number in near}
    riders = [number for number in near if bodies["on_ground"][number] and stands_on(own, feet[number])]

    bvh.placements[track.part] = track.placement(end)
    moved: dict[int, Vec | None] = {}
    for number, place in feet.items():
        height = float(bodies["height"][number])
        if number in riders:
            place = _as_far_as(without_part(bvh, track.part), place, track.carried(place, start, end), height)
        free = _shoved(bvh, own, place, height, 3 * abs(end - start) * track.length + 0.02)
        if free is None and bodies["is_solid"][number]:
            bvh.placements[track.part] = track.placement(start)
            _crush(sim, track, sim.state.creatures[number])
            return False
        moved[number] = free
    for number, free in moved.items():
        if free is None:  # a corpse stays where it lies, and the mover passes through it
            bodies["is_flying"][number], bodies["wish"][number] = True, 0.0
            continue
        bodies["floor"][number] += free[2] - feet[number][2]
        bodies["position"][number] = free
    return True


def _is_relentless(track: MoverTrack) -> bool:
    """A door that stays open would be shut for good if it turned back."""
    return track.mover == "train" or bool(track.crush and (track.wait is None or track.path))


def _crush(sim: Simulation, track: MoverTrack, victim: Creature) -> None:
    if track.crush and (not _is_relentless(track) or sim.state.tick % _GRINDING == 0):
        sim.actor_damage.append(ActorDamage(victim, None, track.crush, sim.position(victim)))


def stands_on(bvh: BVH, feet: Vec) -> bool:
    touch = _sweep(bvh, feet, 2 * RADIUS, (0.0, 0.0, -_UNDERFOOT))
    return touch is not None and touch.normal[2] > 0.3


def _ends(feet: Vec, height: float) -> tuple[Vec, Vec]:
    return (feet[0], feet[1], feet[2] + RADIUS), (feet[0], feet[1], feet[2] + height - RADIUS)


def _sweep(bvh: BVH, feet: Vec, height: float, motion: Vec) -> CapsuleHit | None:
    return sweep_capsule(bvh, *_ends(feet, height), RADIUS, motion, _SOLID)


def _as_far_as(bvh: BVH, feet: Vec, goal: Vec, height: float) -> Vec:
    touch = _sweep(bvh, feet, height, ahead(goal, feet, -1.0))
    return ahead(feet, towards(feet, goal), max(touch.distance - SKIN, 0.0)) if touch else goal


def _shoved(bvh: BVH, own: BVH, feet: Vec, height: float, furthest: float) -> Vec | None:
    """The place near by that is clear of the mover and of all else, if there is one."""
    depth, way_out = capsule_overlap(own, *_ends(feet, height), RADIUS, _SOLID)
    place = feet
    for _ in range(_TRIES):
        if depth <= (0.0 if place is feet else _SQUEEZE):
            return place if math.dist(place, feet) <= furthest else None
        place = ahead(place, way_out, depth + SKIN)
        depth, way_out = capsule_overlap(bvh, *_ends(place, height), RADIUS, _SOLID)
    return None


def init_mover(sim: Simulation, number: int) -> EntityState:
    track, key = sim.layout.tracks[number], sim.level.entities[number].keys.get("key", "").strip()
    is_locked = bool(key or sim.level.entities[number].number("locked", 0.0))
    is_locked |= track.is_door and bool(track.shot or track.path)
    if track.mover == "lift" and sim.level.entities[number].number("held", 0.0):
        sim.level.collision.bvh.placements[track.part] = track.placement(1.0)
        return EntityState("open", travel=1.0, is_locked=True)
    if not track.flags & STARTS_OPEN:
        return EntityState("closed", is_locked=is_locked and track.mover != "lift", key=key)
    sim.level.collision.bvh.placements[track.part] = track.placement(1.0)
    return EntityState("open", travel=1.0, is_locked=is_locked, key=key)


def is_locked(sim: Simulation, number: int) -> bool:
    return any(sim.state.entity_states[leaf].is_locked for leaf in sim.layout.groups[number])


def is_opening_or_open(entity_state: EntityState) -> bool:
    return entity_state.state in ("opening", "open")


def send(sim: Simulation, number: int, opens: bool, by: Creature | None = None) -> None:
    """With all its group, locked or not. One that is there already begins its wait again."""
    for leaf in sim.layout.groups[number]:
        entity_state = sim.state.entity_states[leaf]
        if entity_state.state in GONE:
            continue
        if is_opening_or_open(entity_state) == opens and entity_state.state != "ajar":
            _begin_wait(sim, leaf)
            continue
        _unlatch(sim, leaf, opens, by)
        _become(sim, leaf, "opening" if opens else "closing")


def ease(sim: Simulation, number: int, opens: bool, by: Creature) -> None:
    """A tick's slow and silent travel of a door and its group. One that meets somebody stops."""
    for leaf in sim.layout.groups[number]:
        entity_state, track = sim.state.entity_states[leaf], sim.layout.tracks[leaf]
        if entity_state.state in (*GONE, "open" if opens else "closed"):
            continue
        if entity_state.state != "ajar":
            _unlatch(sim, leaf, opens, by)
            _become(sim, leaf, "ajar", is_silent=True)
        step = min(track.step * _EASING, TICK / _QUICKEST_EASING)
        if _travel(sim, leaf, step if opens else -step) and entity_state.travel == opens:
            _become(sim, leaf, "open" if opens else "closed", is_silent=True)
            _begin_wait(sim, leaf)
        elif track.wait is not None and not track.flags & TOGGLES:
            entity_state.due = sim.state.tick + max(track.wait, _LEFT_AJAR)


def _unlatch(sim: Simulation, number: int, opens: bool, by: Creature | None) -> None:
    entity_state = sim.state.entity_states[number]
    if opens and entity_state.state == "closed":
        entity_state.by = by.number if by else None
        fire_targets(sim, number, by)


def activate_mover(sim: Simulation, number: int, by: Creature | None) -> None:
    """What being fired does. A lift that would stay up for ever comes down when it is fired again."""
    track, entity_state = sim.layout.tracks[number], sim.state.entity_states[number]
    if track.mover == "button":
        if entity_state.state == "closed":
            show_message(sim, number)
            send(sim, number, True, by)
    elif track.mover == "lift" and entity_state.is_locked:  # it has been held at the top
        send(sim, number, False, by)
        entity_state.is_locked = False
    elif track.mover == "lift" and sim.level.entities[number].number("held", 0.0):
        return
    elif track.flags & TOGGLES or (
        track.mover == "lift" and track.wait is None and entity_state.state == "open"
    ):
        if entity_state.since != sim.state.tick:  # or the second leaf of a pair would undo the first
            send(sim, number, not is_opening_or_open(entity_state), by)
    else:
        send(sim, number, not track.flags & STARTS_OPEN, by)


def move_movers(sim: Simulation) -> None:
    entity_states = sim.state.entity_states
    for number in sim.layout.movers:
        entity_state = entity_states[number]
        is_due = entity_state.due is not None and entity_state.due <= sim.state.tick
        is_due = is_due and sim.layout.tracks[number].mover != "train"
        if is_due and all(
            entity_states[leaf].state not in ("opening", "closing") for leaf in sim.layout.groups[number]
        ):
            is_ajar = entity_state.state == "ajar"
            send(
                sim,
                number,
                (_far_end(sim.layout.tracks[number]) if is_ajar else entity_state.state) == "closed",
            )
    for number in sim.layout.movers:
        if entity_states[number].state in ("opening", "closing"):
            _move(sim, number)


def _move(sim: Simulation, number: int) -> None:
    track, entity_state = sim.layout.tracks[number], sim.state.entity_states[number]
    opens = entity_state.state == "opening"
    if not _travel(sim, number, track.step if opens else -track.step):
        if not _is_relentless(track):
            send(sim, number, not opens)
    elif entity_state.travel == float(opens):
        _become(sim, number, "open" if opens else "closed")
        _begin_wait(sim, number)


def _travel(sim: Simulation, number: int, step: float) -> bool:
    goal = sim.state.entity_states[number].travel + step
    return travel_to(sim, number, 1.0 if goal > 1.0 - 1e-9 else 0.0 if goal < 1e-9 else goal)


def travel_to(sim: Simulation, number: int, goal: float) -> bool:
    """False if somebody is in its way."""
    track, entity_state = sim.layout.tracks[number], sim.state.entity_states[number]
    start, row = entity_state.travel, sim.layout.movers.index(number)
    steps = min(math.ceil(abs(goal - start) * track.length / _LONGEST_STEP), _MOST_STEPS) if track.part else 0
    for left in reversed(range(steps)):
        travel = goal - (goal - start) * left / steps
        if not advance_mover(sim, track, sim.layout.reaches[row], entity_state.travel, travel):
            return False
        entity_state.travel = travel
    entity_state.travel = goal
    return True


def _become(sim: Simulation, number: int, state: str, is_silent: bool = False) -> None:
    entity_state = sim.state.entity_states[number]
    may_be_floor = sim.level.rules != "mozu" and state == "closed"
    if ("open" in (state, entity_state.state) or may_be_floor) and is_locked(sim, number):
        sim.state.nav_revision += 1
    entity_state.state, entity_state.due = state, None
    if state in ("opening", "closing", "ajar"):
        entity_state.since = sim.state.tick
    announce(sim, number, state, is_silent)


def announce(sim: Simulation, number: int, state: str, is_silent: bool = False) -> None:
    name, mover = sim.level.entities[number].name, sim.layout.tracks[number].mover
    sim.emit(Travel(name or None, place_of(sim, number), mover, state, entity_id(number), is_silent))


def _begin_wait(sim: Simulation, number: int) -> None:
    track, entity_state = sim.layout.tracks[number], sim.state.entity_states[number]
    if entity_state.state == _far_end(track) and track.wait is not None and not track.flags & TOGGLES:
        entity_state.due = sim.state.tick + track.wait


def _far_end(track: MoverTrack) -> str:
    return "closed" if track.flags & STARTS_OPEN else "open"
