"""Dragging a body. It is towed as any body walks, so it takes steps and stops at walls; its legs trail."""

import math
from dataclasses import replace

from mozu.core.arrays import Vec
from mozu.core.linalg import matmul
from mozu.geometry.vectors import UP
from mozu.kinematics.slide_move import SKIN
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, angles_towards, direction, towards, turned_towards, wrapped
from mozu.sim.characters.poses import placement, pose_all
from mozu.sim.clock import ticks
from mozu.sim.movement import maneuvers
from mozu.sim.movement.ledges import sweep_body
from mozu.sim.movement.lying_room import find_bed, settle
from mozu.sim.proximity import near_line
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import STEP_HEIGHT
from mozu.sim.state.game import Creature
from mozu.sim.state.moves import PRONE_HEIGHT, Maneuver, Prone

DRAGGING_SPEED = 1.4  # m/s
REACH = 2.3  # metres from the eye to the body
LEASH = 0.55  # metres from the dragger's feet to its shoulders
TAKING_HOLD = 0.6  # seconds, or as long as it takes him to step up to it
STOOPED_HEIGHT = 1.3

_LOOKED_AT = 0.5  # metres by which the look may miss its chest, hips, knees or feet
_SPRAWL = 2.2  # metres from its position within which those lie
_LOST = 1.6  # metres between the two, at which it is pulled from his hands
_LEGS = 1.3  # metres behind its shoulders
_TOWING = 3.0  # m/s, so that it catches up
_SWINGS = (0.0, 4.0, -4.0, 10.0, -10.0, 20.0, -20.0, 40.0, -40.0, 70.0, -70.0)  # degrees, to clear a corner
_FASTEST_SWING = 5.0  # degrees a tick
_HAULING_ROUND = 1.5  # degrees a tick, for one that is pulled from the side or the feet
_ASKEW = 25.0  # degrees by which its head may point past him


def body_in_reach(sim: Simulation, creature: Creature) -> Creature | None:
    """The dead man that he looks at, and could take hold of. In a contest the dead do not stay."""
    if sim.state.rules.contest:
        return None
    eye, look = sim.eye(creature), direction(creature.command.heading, creature.command.pitch)
    near = (
        sim.state.creatures[each]
        for each in near_line(sim.state.bodies["position"], eye, look, REACH, _SPRAWL)
    )
    dead = [each for each in near if each.anim.is_at_rest and not (each.flight or each.beast)]
    if not dead or not (sim.state.bodies["on_ground"][creature.number] and maneuvers.is_free(sim, creature)):
        return None
    misses = []
    for corpse in dead:
        for point in _joints(sim, corpse, "neck", "hips", "shin_l", "foot_l"):
            distance = math.dist(eye, point)
            miss = math.dist(ahead(eye, look, distance), point)
            if distance < REACH and miss < _LOOKED_AT and not _is_parted(sim, eye, ahead(point, UP, 0.15)):
                misses.append((miss, point, corpse.number))
    return sim.state.creatures[min(misses)[2]] if misses else None


def take_hold(sim: Simulation, creature: Creature, corpse: Creature) -> None:
    """The corpse's position goes from where he died to where his shoulders lie."""
    body, now, here = sim.state.bodies[corpse.number], sim.state.tick, sim.position(creature)
    (chest, hips), feet = _joints(sim, corpse, "chest", "hips"), sim.position(corpse)
    for motion in ((0.0, 0.0, 0.2), (chest[0] - feet[0], chest[1] - feet[1], 0.0), (0.0, 0.0, -1.5)):
        goal = ahead(feet, motion, 1.0)
        touch = sweep_body(sim.level.collision, feet, PRONE_HEIGHT, goal)
        feet = ahead(feet, towards(feet, goal), max(touch.distance - SKIN, 0.0)) if touch else goal
    body["position"], body["floor"], body["is_flying"] = feet, feet[2], False
    body["height"] = body["wished_height"] = PRONE_HEIGHT
    walk = math.dist(here[:2], feet[:2]) - LEASH
    heading, until = angles_towards(hips, chest)[0], now + ticks(max(TAKING_HOLD, walk / DRAGGING_SPEED))
    corpse.prone, corpse.anim.is_at_rest = Prone(heading, 1.0), False
    corpse.maneuver = Maneuver("dragged", now, until, heading, corpse.anim.place, feet, creature.number)
    maneuvers.begin(
        sim, creature, Maneuver("drag", now, until, creature.anim.heading, here, feet, corpse.number)
    )


def hold_on(sim: Simulation, creature: Creature, drag: Maneuver) -> None:
    """Each tick, for both. It ends for one as soon as it has for the other."""
    assert drag.other is not None
    other, bodies = sim.state.creatures[drag.other], sim.state.bodies
    is_mutual = other.maneuver is not None and other.maneuver.other == creature.number
    if drag.kind == "dragged":
        if not is_mutual:
            _drop(sim, creature)
        return
    here, there, body = sim.position(creature), sim.position(other), bodies[creature.number]
    is_lost = sim.state.tick > drag.until and (
        math.dist(here, there) > _LOST
        or _is_parted(sim, *(ahead(each, UP, STEP_HEIGHT + 0.05) for each in (here, there)))
    )
    if (
        is_lost
        or not is_mutual
        or not creature.is_alive
        or creature.gesture
        or body["on_ladder"]
        or body["is_swimming"]
    ):
        let_go(sim, creature)
    elif math.dist(here[:2], there[:2]) > 0.2:
        heading = turned_towards(drag.heading, angles_towards(here, there)[0], 2 * _FASTEST_SWING)
        creature.maneuver = replace(drag, heading=heading)


def let_go(sim: Simulation, creature: Creature) -> None:
    if (drag := creature.maneuver) and drag.other is not None:
        maneuvers.end(sim, creature)
        corpse = sim.state.creatures[drag.other]
        if corpse.maneuver and corpse.maneuver.other == creature.number:
            _drop(sim, corpse)


def steer(sim: Simulation, creature: Creature, drag: Maneuver) -> None:
    """He steps up to it, and from then on it follows him."""
    assert drag.other is not None
    body, other = sim.state.bodies[creature.number], sim.state.creatures[drag.other]
    here, there, has_hold = sim.position(creature), sim.position(other), sim.state.tick > drag.until
    if drag.kind == "dragged":
        lead = 0.1 * math.hypot(*sim.state.bodies["velocity"][other.number].tolist())  # it lags by as much
        body["wish"] = maneuvers.wish_towards(here, there, LEASH - lead, _TOWING * has_hold)
        return
    x, y = creature.command.stick
    pull = x * DRAGGING_SPEED, y * DRAGGING_SPEED, 0.0
    body["wish"] = pull if has_hold else maneuvers.wish_towards(here, there, LEASH, DRAGGING_SPEED)
    body["wished_height"] = STOOPED_HEIGHT


def trail(sim: Simulation, corpse: Creature, prone: Prone, was_at: Vec) -> None:
    """After it has moved: its heels go the way of its shoulders, and round whatever is in between.

    It is swung round until its head is to him, so that he never stands in it.
    """
    here, drag = sim.position(corpse), corpse.maneuver
    heels = ahead(was_at, direction(prone.heading), -0.5 * _LEGS)
    trailing = angles_towards(heels, here)[0] if here != was_at else prone.heading
    if drag and drag.other is not None:
        hands = sim.position(sim.state.creatures[drag.other])
        pull = angles_towards(here, hands)[0]
        if math.dist(here[:2], hands[:2]) > 0.3 and (askew := abs(wrapped(pull - trailing)) - _ASKEW) > 0.0:
            trailing = turned_towards(trailing, pull, min(askew, _HAULING_ROUND))
    beds = (find_bed(sim.level.collision, here, wrapped(trailing + each), _LEGS, 0.0) for each in _SWINGS)
    if bed := next(filter(None, beds), None):
        settle(prone, bed._replace(heading=turned_towards(prone.heading, bed.heading, 2 * _FASTEST_SWING)))
    else:
        prone.heading = trailing


def _drop(sim: Simulation, corpse: Creature) -> None:
    corpse.maneuver, sim.state.bodies["wish"][corpse.number] = None, 0.0


def _is_parted(sim: Simulation, one: Vec, other: Vec) -> bool:
    return sim.level.collision.trace(one, other, CollisionMask.CREATURES) is not None


def _joints(sim: Simulation, corpse: Creature, *names: str) -> list[Vec]:
    assets = sim.catalog.characters
    index, (pose,) = assets.person(corpse.model).build.skeleton.index, pose_all(assets, [corpse])
    joints = matmul(placement(corpse.anim), pose[[index[name] for name in names]])
    return [(x, y, z) for x, y, z in joints[:, :3, 3].tolist()]
