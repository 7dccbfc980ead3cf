"""Volumes that feel who is in them: to fire a target, mark a checkpoint, hurt, push or teleport."""

import math
from collections import defaultdict
from collections.abc import Callable

import numpy as np

from mozu.core.arrays import Vec
from mozu.level.entities import UNITS_PER_METRE, Entity
from mozu.level.volumes import touching
from mozu.sim.angles import ahead, direction
from mozu.sim.checkpoints import ask_for_checkpoint
from mozu.sim.clock import ticks
from mozu.sim.columns import Columns
from mozu.sim.entities.progress import find_secret, take_exit
from mozu.sim.entities.targets import fire_targets, show_message
from mozu.sim.events import Enter, Launch, Leave, Teleport
from mozu.sim.layout.moved import MovedEntity
from mozu.sim.layout.mover_tracks import move_direction, spawnflags
from mozu.sim.movement.body_rows import boxes_round
from mozu.sim.movement.placement import place
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.bodies import BODY, QUAKE_GRAVITY, QUAKE_HALF_WIDTH, RADIUS
from mozu.sim.state.game import Creature, entity_id

NO_TOUCH = PUSHES_ONCE = PLAYER_ONLY = 1  # spawnflags, as in Quake
HURT_EVERY = ticks(1.0)
PUSH_PER_SPEED = 10.0 / UNITS_PER_METRE  # m/s; Quake multiplies the key by ten
FASTEST_PUSH = 2000.0 / UNITS_PER_METRE  # along each axis
GATE_OPEN = ticks(0.2)  # after a teleporter that has a name is fired
EXIT_SPEED = 2.0  # m/s, at most
POINT_REACH = 2.0  # metres round a trigger that has an origin and no brushes
_PRESENCE = Columns(BODY, "is_solid", "is_flying")


def touch_triggers(sim: Simulation) -> None:
    if not sim.layout.triggers:
        return
    visitors = _visitors(sim)
    for number in sim.layout.triggers:
        entity_state = sim.state.entity_states[number]
        if entity_state.inside or number in visitors:
            felt = [each for each in visitors[number] if _is_felt(sim, number, each)]
            if felt or entity_state.inside:
                _keep_count(sim, number, felt)
            for each in entity_state.inside:
                if entity_state.state == "ready":
                    _ON_TOUCH[sim.level.entities[number].classname](sim, number, sim.state.creatures[each])


def _visitors(sim: Simulation) -> defaultdict[int, list[int]]:
    """By trigger. Each creature is an upright box."""
    layout, bodies, visitors = sim.layout, sim.state.bodies, defaultdict[int, list[int]](list)
    half_width = RADIUS if sim.level.rules == "mozu" else QUAKE_HALF_WIDTH
    lows, highs = boxes_round(bodies, half_width)
    rows, numbers = touching(sim.level.brush_surfaces.brushes, layout.trigger_brushes, lows, highs).nonzero()
    for trigger, number in zip(layout.trigger_owners[rows].tolist(), numbers.tolist(), strict=True):
        visitors[trigger].append(number)
    for trigger in sim.state.entity_poses:
        if isinstance(entity := sim.level.entities[trigger], MovedEntity) and trigger in layout.triggers:
            shifts = entity.motion.inverse.move_points(bodies["position"]) - bodies["position"]
            own = layout.trigger_brushes[layout.trigger_owners == trigger]
            meets = touching(sim.level.brush_surfaces.brushes, own, lows + shifts, highs + shifts)
            visitors[trigger] = np.flatnonzero(meets.any(axis=0)).tolist()
    for trigger in layout.point_triggers:
        position = sim.level.entities[trigger].position
        for player in sim.living_players():
            if math.dist(position, ahead(sim.position(player), (0.0, 0.0, 1.0), 0.75)) <= POINT_REACH:
                visitors[trigger].append(player.number)
    return visitors


def _is_felt(sim: Simulation, number: int, visitor: int) -> bool:
    entity, entity_state = sim.level.entities[number], sim.state.entity_states[number]
    is_solid, is_flying = _PRESENCE.of(sim.state.bodies, visitor)
    if is_flying or not is_solid or (entity_state.state != "ready" and visitor not in entity_state.inside):
        return False
    is_player = sim.state.creatures[visitor].is_player
    if entity.classname in ("trigger_hurt", "trigger_push"):
        return is_player or not entity.number("only_players", 0.0)
    if entity.classname == "trigger_teleport":
        return is_player or not spawnflags(entity) & PLAYER_ONLY
    return is_player and not spawnflags(entity) & NO_TOUCH


def _keep_count(sim: Simulation, number: int, visitors: list[int]) -> None:
    entity_state, name, creatures = (
        sim.state.entity_states[number],
        sim.level.entities[number].name,
        sim.state.creatures,
    )
    before, entity_state.inside = (
        entity_state.inside,
        {each: entity_state.inside.get(each, sim.state.tick) for each in visitors},
    )
    for each in sorted(before.keys() ^ entity_state.inside.keys()) if name else ():
        sim.emit(
            (Leave if each in before else Enter)(
                name, creatures[each].name, entity_id(number), creatures[each].id
            )
        )


def trip(sim: Simulation, number: int, by: Creature | None) -> None:
    """A trigger_once, a trigger_multiple or a trigger_checkpoint has been touched or fired."""
    entity, entity_state = sim.level.entities[number], sim.state.entity_states[number]
    wait = entity.number("wait", 0.2) if entity.classname == "trigger_multiple" else -1.0
    if entity_state.state != "ready" or sim.state.tick - entity_state.since < ticks(wait):
        return
    entity_state.state, entity_state.since = "spent" if wait < 0.0 else "ready", sim.state.tick
    relay(sim, number, by)
    if entity.classname == "trigger_checkpoint":
        ask_for_checkpoint(sim, entity.name)


def relay(sim: Simulation, number: int, by: Creature | None) -> None:
    show_message(sim, number)
    fire_targets(sim, number, by)


def open_gate(sim: Simulation, number: int, _by: Creature | None) -> None:
    sim.state.entity_states[number].since = sim.state.tick


def _hurt(sim: Simulation, number: int, creature: Creature) -> None:
    damage = sim.level.entities[number].number("dmg", 0.0) or 5.0
    if (
        damage > 0.0
        and (sim.state.tick - sim.state.entity_states[number].inside[creature.number]) % HURT_EVERY == 0
    ):
        sim.actor_damage.append(ActorDamage(creature, None, damage, sim.position(creature)))


def push_velocity(sim: Simulation, pad: Entity) -> Vec:
    name = pad.keys.get("apex")
    apex = next((each.position for each in sim.level.entities if name and each.name == name), None)
    if apex and (way := ahead(apex, pad.position, -1.0))[2] > 0.0:
        seconds = math.sqrt(2 * way[2] / QUAKE_GRAVITY)
        velocity = way[0] / seconds, way[1] / seconds, seconds * QUAKE_GRAVITY
    else:
        speed = (pad.number("speed", 0.0) or 1000.0) * PUSH_PER_SPEED
        velocity = np.multiply(move_direction(pad), speed).tolist()
    x, y, z = (min(max(each, -FASTEST_PUSH), FASTEST_PUSH) for each in velocity)
    return x, y, z


def _push(sim: Simulation, number: int, creature: Creature) -> None:
    entity, entity_state, body = (
        sim.level.entities[number],
        sim.state.entity_states[number],
        sim.state.bodies[creature.number],
    )
    body["velocity"] = push_velocity(sim, entity)
    body["is_launched"], body["on_ladder"], body["grips_from"] = True, False, sim.state.tick + 2
    if entity_state.inside[creature.number] == sim.state.tick:
        sim.emit(Launch(creature.number, sim.position(creature)))
    if spawnflags(entity) & PUSHES_ONCE:
        entity_state.state = "spent"


def open_teleporters(sim: Simulation, creature: Creature) -> list[tuple[Vec, Vec]]:
    """Where it would enter and leave each that it has only to walk into."""
    found = []
    for number in sim.layout.triggers:
        entity = sim.level.entities[number]
        if entity.classname != "trigger_teleport" or entity.name or not entity.bounds:
            continue
        is_barred = not creature.is_player and spawnflags(entity) & PLAYER_ONLY
        is_there = sim.state.entity_states[number].state == "ready"
        if is_there and not is_barred and (end := destination_of(sim, entity)):
            (x, y, z), (far_x, far_y, _) = entity.bounds
            found.append((((x + far_x) / 2, (y + far_y) / 2, z), end.position))
    return found


def destination_of(sim: Simulation, teleporter: Entity) -> Entity | None:
    target = teleporter.keys.get("target")
    ends = [each for each in sim.level.entities if target and each.name == target and not each.bounds]
    return min(ends, key=lambda each: each.classname != "info_teleport_destination", default=None)


def _teleport(sim: Simulation, number: int, creature: Creature) -> None:
    entity, body, start = (
        sim.level.entities[number],
        sim.state.bodies[creature.number],
        sim.position(creature),
    )
    is_shut = entity.name and sim.state.tick - sim.state.entity_states[number].since > GATE_OPEN
    if is_shut or not (end := destination_of(sim, entity)):
        return
    speed = min(math.hypot(*body["velocity"][:2]), EXIT_SPEED)
    place(sim, creature, end.position)
    body["velocity"], creature.command.heading = np.multiply(direction(end.heading), speed), end.heading
    if player := sim.player_of(creature):
        player.face(end.heading, 0.0)
    elif creature.mind and entity.name and entity.rules != "mozu":  # out of the cell that he has waited in
        creature.mind.post = sim.position(creature)
    sim.emit(Teleport(creature.name, creature.number, start, sim.position(creature), creature.id))
    fire_targets(sim, number, creature)


_ON_TOUCH: dict[str, Callable[[Simulation, int, Creature], None]] = {
    "trigger_once": trip,
    "trigger_multiple": trip,
    "trigger_checkpoint": trip,
    "trigger_secret": find_secret,
    "trigger_changelevel": take_exit,
    "trigger_hurt": _hurt,
    "trigger_push": _push,
    "trigger_teleport": _teleport,
}
