"""Lying down, crawling and getting up. The body turns with the view, as far as there is room for it."""

from typing import Any

from mozu.anim.mixer import smoothstep
from mozu.core.arrays import Vec
from mozu.geometry.vectors import UP
from mozu.sim.angles import ahead, direction, turned_towards
from mozu.sim.clock import TICK
from mozu.sim.command import MAX_PITCH, Control
from mozu.sim.movement.lying_room import ARMS, LEGS, Bed, find_bed, settle
from mozu.sim.movement.swimming import PADDLING_DEPTH
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import CROUCHED_HEIGHT, RADIUS
from mozu.sim.state.game import Creature
from mozu.sim.state.moves import PRONE_HEIGHT, Prone
from mozu.sim.state.player import ViewLimits

CRAWLING_SPEED = 0.8  # m/s
SIDLING = 0.65  # of that, sideways and backward
SECONDS = 0.5  # from his knees to flat, and back
LOWEST_LOOK, HIGHEST_LOOK = -25.0, 40.0  # degrees from the ground's own slope
NECK = 30.0  # degrees that he can look aside where his body cannot turn

_NOT_POSSIBLE = Control.JUMP | Control.SPRINT | Control.LEAN_LEFT | Control.LEAN_RIGHT
_KNEELING_ROOM = 0.3  # metres behind and ahead, which is within the body's own radius
_SHUFFLE = 0.1  # metres that a wall pushes him in a tick
_SLOW_TURN = 3.0  # degrees a tick, for one who has to shuffle to make room
_PARTS = (
    (0.3, 0.27),
    (0.0, 0.42),
    (1.0, 0.13),
)  # his chest, head and legs: metres behind, and above the ground


def wish_to_lie(sim: Simulation, creature: Creature) -> None:
    """Before it wishes to walk. Where there is no room to lie, he kneels."""
    command, body, collision = creature.command, sim.state.bodies[creature.number], sim.level.collision
    feet, is_asked = sim.position(creature), command.held & Control.PRONE
    is_borne = body["on_ladder"] or body["is_swimming"] or body["is_flying"] or body["is_launched"]
    wants = is_asked and not (is_borne or body["depth"] > PADDLING_DEPTH or creature.gesture)
    if creature.prone is None and not is_borne:
        command.held |= Control.CROUCH
        if (
            wants
            and body["on_ground"]
            and find_bed(collision, feet, command.heading, LEGS, ARMS, LEGS, CROUCHED_HEIGHT)
        ):
            creature.prone = Prone(command.heading)
    if (prone := creature.prone) is None:
        return
    command.held, command.pressed = command.held & ~_NOT_POSSIBLE, command.pressed & ~_NOT_POSSIBLE
    prone.is_rising = (prone.is_rising or not wants) and bool(
        body["is_flying"] or collision.has_room(feet, RADIUS, CROUCHED_HEIGHT, 0.01)
    )
    if prone.is_rising or body["height"] <= CROUCHED_HEIGHT:
        prone.share = min(max(prone.share + (-TICK if prone.is_rising else TICK) / SECONDS, 0.0), 1.0)
    if prone.is_rising and prone.share == 0.0:
        creature.prone = None
    command.heading, command.pitch = view_limits(prone).nearest(command.heading, command.pitch)


def wished_height(prone: Prone) -> float:
    return PRONE_HEIGHT + (CROUCHED_HEIGHT - PRONE_HEIGHT) * (1.0 - smoothstep(prone.share))


def crawling_speed(creature: Creature) -> float:
    return CRAWLING_SPEED * (1.0 if creature.command.forward > abs(creature.command.right) else SIDLING)


def lie(sim: Simulation, creature: Creature, prone: Prone, before: Any) -> None:
    """After its body has moved from where the row `before` has it. A move that leaves no room is undone."""
    body, here, wanted = sim.state.bodies[creature.number], sim.position(creature), creature.command.heading
    legs, arms = (_KNEELING_ROOM + (full - _KNEELING_ROOM) * smoothstep(prone.share) for full in (LEGS, ARMS))

    def bed_at(feet: Vec, heading: float) -> Bed | None:
        return find_bed(sim.level.collision, feet, heading, legs, arms, _SHUFFLE, float(body["height"]))

    headings = dict.fromkeys((wanted, turned_towards(prone.heading, wanted, _SLOW_TURN), prone.heading))
    bed = next(filter(None, (bed_at(here, heading) for heading in headings)), None)
    if (
        bed is None
        and before["on_ground"]
        and (bed := bed_at(tuple(before["position"].tolist()), prone.heading))
    ):
        for column in ("floor", "eye_lag", "on_ground"):
            body[column] = before[column]
        body["velocity"] = 0.0
    prone.is_hemmed_in = bed is not None and bed.heading != wanted
    if bed is None:
        prone.is_rising = True
    else:
        body["position"] = bed.feet
        settle(prone, bed)


def view_limits(prone: Prone) -> ViewLimits:
    """They close in as he goes down."""
    lowest, highest = (
        upright + (prone.pitch + flat - upright) * prone.share
        for upright, flat in ((-MAX_PITCH, LOWEST_LOOK), (MAX_PITCH, HIGHEST_LOOK))
    )
    return ViewLimits(lowest, highest, prone.heading, NECK if prone.is_hemmed_in else 180.0)


def lying_points(feet: Vec, prone: Prone) -> list[Vec]:
    """The chest, head and legs of one who lies flat with his position at `feet`."""
    ground, way = ahead(feet, UP, prone.ground), direction(prone.heading, prone.pitch)
    return [ahead(ahead(ground, way, -behind), UP, above) for behind, above in _PARTS]
