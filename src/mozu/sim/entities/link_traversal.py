"""How those who follow a route work doors, buttons and lifts, and climb. A bot must press `+use` for it."""

import math

from mozu.core.arrays import Vec
from mozu.geometry.capsules import sweep_capsule
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, angles_towards, direction, towards, turned_towards, wrapped
from mozu.sim.clock import TICK, ticks
from mozu.sim.command import Command, Control
from mozu.sim.entities.collision_parts import GONE, place_of
from mozu.sim.entities.movers import is_locked, is_opening_or_open, send
from mozu.sim.entities.use import use_target
from mozu.sim.events import Use
from mozu.sim.layout.buttons import is_free_to_press
from mozu.sim.layout.off_mesh_links import PRESSED_FROM
from mozu.sim.movement.ledges import find_ledge
from mozu.sim.routes.move_input import TURN_SPEED, face_travel, set_move_input
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT, STEP_HEIGHT
from mozu.sim.state.game import Creature, entity_id

_PATIENCE = ticks(0.5)  # for whoever a door has turned back from to get out of its way

_HANDLE = 1.0  # metres ahead at which a door is opened, and more by the circle that it sweeps
_AJAR = 0.8  # the share of its travel at which a door is walked through
_HEADROOM = STANDING_HEIGHT + 0.1  # he ducks under a door that rises less
_THERE = 0.3  # metres
_TAKE_OFF = RADIUS + 0.3  # metres from a ledge
_SWERVES = (0.0, 35.0, -35.0, 70.0, -70.0, 95.0, -95.0)  # degrees
_EDGING = 0.6  # of full speed, so as not to overshoot the landing
_TURN = 14.0  # degrees a tick
_SOLID = int(CollisionMask.CREATURES)


def operate_mover(sim: Simulation, creature: Creature, number: int, opens: bool) -> None:
    """May be called on every tick, until it goes."""
    entity_state, is_door = sim.state.entity_states[number], sim.layout.tracks[number].is_door
    is_needed = is_opening_or_open(entity_state) != opens
    if is_door and entity_state.state == "closing" and sim.state.tick - entity_state.since < _PATIENCE:
        return
    if not (player := sim.player_of(creature)):
        if is_needed and sim.layout.tracks[number].mover != "lift":
            name = sim.level.entities[number].name or None
            sim.emit(Use(name, creature.name, place_of(sim, number), entity_id(number), creature.id))
        send(sim, number, opens, creature)
    elif is_needed and (
        not sim.layout.tracks[number].is_touched or sim.layout.tracks[number].mover == "button"
    ):
        _reach_for(sim, creature, number, Command(*player.view))


def _reach_for(sim: Simulation, player: Creature, number: int, before: Command) -> None:
    command, eye, track = player.command, sim.eye(player), sim.layout.tracks[number]
    x, y, z = place_of(sim, number)
    is_aboard = all(track.low[axis] < eye[axis] < track.high[axis] for axis in (0, 1))
    heading, pitch = angles_towards(eye, (x, y, min(max(z, eye[2] - 1.0), eye[2])))
    if track.mover == "lift" and is_aboard:  # at its deck, and so away from any switch beside it
        heading, pitch = before.heading, -70.0
    stick = command.stick
    command.heading = turned_towards(before.heading, heading, TURN_SPEED * TICK)
    command.pitch = turned_towards(before.pitch, pitch, TURN_SPEED * TICK)
    command.held &= ~Control.ATTACK
    set_move_input(player, *stick)
    if (offer := use_target(sim, player)) and offer.mover in sim.layout.groups[number]:
        command.pressed |= Control.USE


def open_doors_ahead(sim: Simulation) -> None:
    """Whoever's route leads through a door opens it, waits for it, and holds it open until he is through."""
    if not sim.layout.movers:
        return
    for row, numbers in sim.layout.movers_near_each(sim.state.bodies["position"], _HANDLE + RADIUS).items():
        creature = sim.state.creatures[row]
        is_walking = creature.route.status == "walking"
        if not creature.is_alive or creature.route.is_crossing or (creature.is_player and not is_walking):
            continue
        for number in numbers:
            track, entity_state = sim.layout.tracks[number], sim.state.entity_states[number]
            if not track.is_door or entity_state.state in GONE:
                continue
            if is_walking and _leads_through(sim, creature, number) and not is_locked(sim, number):
                operate_mover(sim, creature, number, True)
                if (
                    track.shift[2] > 0.0
                    and track.low[2] + track.shift[2] < sim.position(creature)[2] + _HEADROOM
                ):
                    creature.command.held |= Control.CROUCH
                if entity_state.travel < _AJAR and is_opening_or_open(entity_state):
                    set_move_input(creature, 0.0, 0.0)
                    creature.route.reviewed_at = sim.state.tick
        for number in numbers:
            if _has_turned_back(sim, number):
                _keep_out_of_the_swing(sim, creature, number)


def _has_turned_back(sim: Simulation, number: int) -> bool:
    """A hinged door that met somebody as it opened, a moment ago."""
    track, entity_state = sim.layout.tracks[number], sim.state.entity_states[number]
    lapse = sim.state.tick - entity_state.since
    is_closing = bool(track.swing) and entity_state.state == "closing" and lapse < _PATIENCE
    return is_closing and entity_state.travel + (lapse + 2) * track.step < 1.0


def _keep_out_of_the_swing(sim: Simulation, creature: Creature, number: int) -> None:
    """Or it would pin him against the wall again, each time that he opened it."""
    track, here = sim.layout.tracks[number], sim.position(creature)
    leaf = towards(track.hinge, track.carried(track.middle, 0.0, sim.state.entity_states[number].travel))
    x, y = here[0] - track.hinge[0], here[1] - track.hinge[1]
    gap, is_before_it = math.hypot(x, y), (leaf[0] * y - leaf[1] * x) * track.swing > 0.0
    is_level = track.low[2] - STANDING_HEIGHT < here[2] < track.high[2]
    if is_before_it and is_level and gap < track.radius + RADIUS + _HANDLE:  # those behind him make room
        set_move_input(creature, x / gap, y / gap)
        creature.route.reviewed_at = sim.state.tick


def _leads_through(sim: Simulation, creature: Creature, number: int) -> bool:
    """Whether the next steps of its route meet the door as it is when closed."""
    sweep, route = sim.layout.closed_doors[number], creature.route
    (x, y, z), left = sim.position(creature), _HANDLE + sim.layout.tracks[number].radius
    for point in route.points[route.next : route.next + 3]:
        length = min(math.dist((x, y, z), point), left)
        motion = ahead((0.0, 0.0, 0.0), towards((x, y, z), point), length)
        knee, head = (x, y, z + STEP_HEIGHT + RADIUS), (x, y, z + STANDING_HEIGHT - RADIUS)
        if sweep(knee, head, RADIUS * 0.8, motion, _SOLID)[1] >= 0:
            return True
        (x, y, z), left = point, left - length
        if left <= 0.0:
            break
    return False


def climb_ladder(sim: Simulation, creature: Creature, start: Vec, end: Vec) -> bool:
    here, body, command = sim.position(creature), sim.state.bodies[creature.number], creature.command
    low, high = sorted((start, end), key=lambda point: point[2])
    ladder = min(
        sim.layout.ladders,
        key=lambda each: math.dist(each.at(0.0, each.top), high) + math.dist(each.middle, low[:2]),
    )
    (x, y), sign = ladder.inward, 1.0 if end is high else -1.0
    if body["on_ground"] and abs(here[2] - end[2]) < STEP_HEIGHT:
        return _walk_to(creature, here, end, 2 * _THERE)
    command.pitch = 0.0
    if body["on_ladder"]:
        command.heading = turned_towards(
            command.heading, angles_towards((0.0, 0.0, 0.0), (x, y, 0.0))[0], _TURN
        )
    aside = 0.0 if body["on_ladder"] else min(max(-2.0 * ladder.offset_of(here)[1], -0.6), 0.6)
    set_move_input(creature, x * sign * 0.6 + y * aside, y * sign * 0.6 - x * aside)
    return False


def climb_ledge(sim: Simulation, creature: Creature, start: Vec, end: Vec) -> bool:
    """As a player does, by holding `+jump` as he walks into it. Beyond a thin wall he steps down again."""
    here, body, command = sim.position(creature), sim.state.bodies[creature.number], creature.command
    if creature.maneuver:
        return False
    x, y, _ = towards(start, (*end[:2], start[2]))
    left, aside = (
        (end[0] - here[0]) * x + (end[1] - here[1]) * y,
        (end[0] - here[0]) * y - (end[1] - here[1]) * x,
    )
    if body["on_ground"] and abs(here[2] - end[2]) < STEP_HEIGHT and left < _THERE:
        return True
    facing = angles_towards((0.0, 0.0, 0.0), (x, y, 0.0))[0]
    command.heading, command.pitch = turned_towards(command.heading, facing, _TURN), 0.0
    command.held &= ~(Control.JUMP | Control.CROUCH | Control.SPRINT | Control.AIM)
    if abs(wrapped(facing - command.heading)) < _TURN:
        ahead_by, sideways = math.copysign(_EDGING, left), min(max(aside, -0.3), 0.3)
        set_move_input(creature, x * ahead_by + y * sideways, y * ahead_by - x * sideways)
        knee = ahead(here, (0.0, 0.0, 1.0), STEP_HEIGHT + 0.02)
        face = sim.level.collision.trace(knee, ahead(knee, (x, y, 0.0), _TAKE_OFF), CollisionMask.CREATURES)
        # From a kerb, that line may pass between the bars of a railing.
        if body["on_ground"] and left > _THERE and (face or find_ledge(sim.level.collision, here, facing)):
            command.held |= Control.JUMP
    return False


def ride_lift(sim: Simulation, creature: Creature, start: Vec, end: Vec) -> bool:
    """He calls it, boards it when it has come, sends it on once he is well inside, and steps off."""
    here, number = sim.position(creature), _lift_between(sim, start, end)
    track, entity_state = sim.layout.tracks[number], sim.state.entity_states[number]
    deck = track.high[2] + track.shift[2] * entity_state.travel
    goes_out = (end[2] > start[2]) == (track.shift[2] > 0.0)
    is_here, is_there = (
        entity_state.state == state for state in (("closed", "open") if goes_out else ("open", "closed"))
    )
    inset = min(min(here[axis] - track.low[axis], track.high[axis] - here[axis]) for axis in (0, 1))
    is_aboard = inset > 0.0 and abs(here[2] - deck) < STEP_HEIGHT
    if abs(here[2] - end[2]) < STEP_HEIGHT and (is_there or not is_aboard):
        if is_aboard:
            operate_mover(sim, creature, number, goes_out)
        return _walk_to(creature, here, _round_cargo(sim, here, end), _THERE) or inset < -RADIUS
    if is_aboard or is_here:
        is_in_place = inset > RADIUS + 0.25
        goal = track.middle if is_in_place else _round_cargo(sim, here, track.middle)
        is_in_place |= _walk_to(creature, here, goal, _THERE)
        if is_here:
            operate_mover(sim, creature, number, goes_out == is_in_place)
    else:
        _walk_to(creature, here, start, _THERE)
        if is_there and sim.state.tick - entity_state.since > 1.0 / track.step + ticks(
            1.5
        ):  # others may be leaving it
            _call_lift(sim, creature, number, not goes_out)
    return False


def _round_cargo(sim: Simulation, here: Vec, goal: Vec) -> Vec:
    """The goal; or if a barrel or a spawned thing stands before it on the deck, a point to one side."""
    collision, heading = sim.level.collision, angles_towards(here, goal)[0]
    knee, head = (ahead(here, (0.0, 0.0, 1.0), up) for up in (STEP_HEIGHT, STANDING_HEIGHT - RADIUS))
    for swerve in _SWERVES:
        way = direction(heading + swerve)
        step = ahead((0.0, 0.0, 0.0), way, RADIUS)
        touch = sweep_capsule(collision.bvh, knee, head, RADIUS, step, int(CollisionMask.CREATURES))
        thing = sim.level.entities[collision.entities[touch.triangle]] if touch else None
        if thing is None or not (swerve or (thing.part and thing.classname.startswith("misc_"))):
            return ahead(here, way, 1.0) if swerve else goal
    return goal


def _call_lift(sim: Simulation, creature: Creature, lift: int, opens: bool) -> None:
    """By its button, if one is at hand that would bring it."""
    for number, wiring in sim.layout.buttons.items():
        is_at_hand = math.dist(sim.eye(creature), place_of(sim, number)) < PRESSED_FROM
        would_come = opens or sim.layout.tracks[lift].wait is None
        if wiring.movers == [lift] and is_at_hand and would_come and is_free_to_press(wiring, sim.state):
            _press(sim, creature, number)
            return
    operate_mover(sim, creature, lift, opens)


def press_button(sim: Simulation, creature: Creature, start: Vec, end: Vec) -> bool:
    """He presses it and waits. Once its door is open he asks for a route again, which then leads through."""
    tracks, states = sim.layout.tracks, sim.state.entity_states
    _, number, door = min(
        (math.dist(tracks[number].middle, start) + math.dist(tracks[door].middle, end), number, door)
        for number, wiring in sim.layout.buttons.items()
        for door in wiring.locked_doors
    )
    is_shut = states[door].state not in ("open", *GONE) and is_locked(sim, door)
    if not (is_shut and is_free_to_press(sim.layout.buttons[number], sim.state)):
        creature.route.status = "waiting"
        creature.route.ask_again(sim.state.tick)
        return True
    _walk_to(creature, sim.position(creature), start, _THERE)
    if not is_opening_or_open(states[door]):
        _press(sim, creature, number)
    return False


def _press(sim: Simulation, creature: Creature, number: int) -> None:
    if not creature.is_player:
        x, y, _ = towards(sim.position(creature), place_of(sim, number))
        face_travel(creature, x, y)
    is_on_its_way = any(signal.name in sim.layout.buttons[number].names for signal in sim.state.signals)
    if sim.state.entity_states[number].state == "closed" and not is_on_its_way:
        operate_mover(sim, creature, number, True)


def _lift_between(sim: Simulation, start: Vec, end: Vec) -> int:
    def distance(number: int) -> float:
        track = sim.layout.tracks[number]
        stops = [(*track.middle[:2], track.high[2] + track.shift[2] * travel) for travel in (0.0, 1.0)]
        return math.fsum(min(math.dist(stop, point) for stop in stops) for point in (start, end))

    return min((number for number, track in sim.layout.tracks.items() if track.mover == "lift"), key=distance)


def _walk_to(creature: Creature, here: Vec, goal: Vec, within: float) -> bool:
    x, y = goal[0] - here[0], goal[1] - here[1]
    distance = math.hypot(x, y)
    scale = 0.0 if distance <= within else 0.7 / distance
    set_move_input(creature, x * scale, y * scale)
    return distance <= within
