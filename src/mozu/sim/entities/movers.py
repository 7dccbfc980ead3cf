"""Doors, lifts and buttons. Each is closed, opening, open or closing; a lift is open when it is up.
A door that has been eased part of the way is ajar.
"""

import math

import numpy as np

from mozu.core.arrays import F64
from mozu.sim.clock import TICK, ticks
from mozu.sim.entities.collision_parts import GONE, place_of
from mozu.sim.entities.pushing import push_bodies
from mozu.sim.entities.targets import fire_targets, show_message
from mozu.sim.events import Travel
from mozu.sim.hierarchy.nodes import EntityNode
from mozu.sim.hierarchy.parents import box_round_parts, carry, solid_parts
from mozu.sim.layout.mover_tracks import STARTS_OPEN, TOGGLES, MoverTrack
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.entities import EntityState
from mozu.sim.state.game import Creature, entity_id

_LONGEST_STEP = 0.15  # metres; any more and a body might be stepped over
_MOST_STEPS = 64
_GRINDING = ticks(0.25)  # between two hurts from a mover that does not turn back

_EASING = 0.3  # of a door's speed
_QUICKEST_EASING = 2.5  # seconds from shut to open
_LEFT_AJAR = ticks(20.0)  # before a door that returns by itself does


def advance_mover(sim: Simulation, number: int, reach: F64, start: float, end: float) -> bool:
    """With its children. False, with nothing changed, if anyone would be left without room."""
    track, parts = sim.layout.tracks[number], solid_parts(sim, [entity_id(number)])
    furthest = 3 * abs(end - start) * track.length + 0.02
    if len(parts) > 1:
        box = box_round_parts(sim, parts)
        corners = [(x, y, box[0, 2]) for x in box[:, 0] for y in box[:, 1]]
        furthest = max(furthest, *(3 * math.dist(each, track.carried(each, start, end)) for each in corners))
        reach = np.add(box, [[-furthest], [furthest]])

    def go_to(travel: float) -> None:
        sim.level.collision.bvh.placements[track.part] = track.placement(travel)
        if entity_id(number) in sim.hierarchy.children:
            carry(sim, EntityNode(sim, number))

    squeezed = push_bodies(
        sim, parts, reach, lambda: go_to(end), lambda at: track.carried(at, start, end), furthest
    )
    if squeezed:
        go_to(start)
        _crush(sim, track, sim.state.creatures[squeezed[0]])
    return not squeezed


def _is_relentless(track: MoverTrack) -> bool:
    """A door that stays open would be shut for good if it turned back."""
    return track.mover == "train" or bool(track.crush and (track.wait is None or track.path))


def _crush(sim: Simulation, track: MoverTrack, victim: Creature) -> None:
    if track.crush and (not _is_relentless(track) or sim.state.tick % _GRINDING == 0):
        sim.actor_damage.append(ActorDamage(victim, None, track.crush, sim.position(victim)))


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
        if entity_state.due is None:
            continue
        is_due = entity_state.due <= sim.state.tick and sim.layout.tracks[number].mover != "train"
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
        if not advance_mover(sim, number, sim.layout.reaches[row], entity_state.travel, travel):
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
