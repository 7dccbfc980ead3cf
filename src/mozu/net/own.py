"""A player's own body and weapon to the last bit, which his client needs in order to predict them."""

import math
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, msgpack

from mozu.core.arrays import F64, Vec
from mozu.geometry.capsules import sweep_capsule
from mozu.geometry.rigid import Transform
from mozu.level.collision import CollisionMask
from mozu.sim.save_validation import validate_part, validate_rows
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import BODY, RADIUS
from mozu.sim.state.game import SideLean
from mozu.sim.state.gun import Gun
from mozu.sim.state.moves import Maneuver, Prone
from mozu.sim.state.player import Angles, Player, ViewLimits

_DEEPEST_DECK = 2.5  # metres under his feet, so that he is still on a lift when he jumps
_Metres = Annotated[float, Meta(ge=-1e6, le=1e6)]
Placement = tuple[_Metres, _Metres, _Metres, _Metres, _Metres]
_OF_CREATURE = (
    "guns", "drawn", "drawn_before", "throwable", "pace", "stamina", "tired_at", "is_exhausted",
    "is_sprinting", "is_aiming", "is_flashlight_on", "lean", "prone", "maneuver",
)  # fmt: skip


class Own(msgspec.Struct, array_like=True):
    number: Annotated[int, Meta(ge=0)]
    is_free: bool  # only his commands move him
    deck: tuple[int, Placement] | None  # the part of the level that he is on, and where it is
    body: Annotated[bytes, Meta(min_length=BODY.itemsize, max_length=BODY.itemsize)]
    delta_angles: Angles
    view_limits: ViewLimits | None
    guns: Annotated[list[Gun], Meta(max_length=1024)]
    drawn: Annotated[int, Meta(ge=0)]
    drawn_before: Annotated[int, Meta(ge=0)]
    throwable: str
    pace: Annotated[float, Meta(ge=0.0, le=100.0)]
    stamina: Annotated[float, Meta(ge=0.0, le=1.0)]
    tired_at: Annotated[int, Meta(ge=-(1 << 40), le=1 << 40)]
    is_exhausted: bool
    is_sprinting: bool
    is_aiming: bool
    is_flashlight_on: bool
    lean: SideLean | None
    prone: Prone | None
    maneuver: Maneuver | None


_DECODER = msgpack.Decoder(Own)


def write_own(sim: Simulation, player: Player) -> bytes:
    state, me = sim.state, sim.creature_of(player)
    is_held = me.id in state.parents or (
        me.maneuver is not None and me.maneuver.kind in ("takedown", "seized")
    )
    part = deck_under(sim, sim.position(me), _DEEPEST_DECK)
    return msgpack.encode(
        Own(
            me.number,
            me.is_alive and not (is_held or state.story.scene),
            (part, tuple(sim.level.collision.bvh.placements[part].tolist())) if part else None,
            state.bodies[me.number].tobytes(),
            player.delta_angles,
            player.view_limits,
            *(getattr(me, name) for name in _OF_CREATURE),
        )
    )


def read_own(data: bytes) -> Own:
    """Raises ValueError."""
    try:
        return _DECODER.decode(data)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"a player's own state is damaged: {error}") from None


def put_own(sim: Simulation, player: Player, own: Own) -> None:
    """Its ticks are still the server's. Raises ValueError."""
    state, me, body = sim.state, sim.creature_of(player), np.frombuffer(own.body, BODY)
    validate_rows(body)
    validate_part(
        (own.guns, own.lean, own.prone, own.maneuver), len(state.creatures), len(sim.level.entities)
    )
    kinds = {each.kind for each in own.guns} | {own.throwable, *(each.lobbed for each in own.guns)} - {""}
    if not kinds <= sim.catalog.weapons.keys() or own.drawn >= max(len(own.guns), 1):
        raise ValueError("a player's own state has a gun that there is not")
    state.bodies[me.number] = body[0]
    for name in _OF_CREATURE:
        setattr(me, name, getattr(own, name))


def put_view(sim: Simulation, player: Player, own: Own) -> None:
    """Raises ValueError."""
    validate_part(own.view_limits, len(sim.state.creatures), len(sim.level.entities))
    if not all(abs(each) <= 1e4 for each in own.delta_angles):
        raise ValueError("a player's own state has him turned absurdly")
    player.delta_angles, player.view_limits = own.delta_angles, own.view_limits


def deck_under(sim: Simulation, feet: Vec, depth: float) -> int:
    """The part of the collision world that is under the middle or the rim of his body; 0 is the fixed one."""
    collision, (x, y, z) = sim.level.collision, feet
    ball = x, y, z + RADIUS
    touch = sweep_capsule(
        collision.bvh, ball, ball, RADIUS - 0.02, (0.0, 0.0, -depth), int(CollisionMask.CREATURES)
    )
    return sim.level.entities[collision.entities[touch.triangle]].part if touch else 0


def ride(sim: Simulation, number: int, start: F64 | Placement, end: F64 | Placement) -> None:
    """Moves a body with a part, from one placement to another."""
    if math.dist(start, end) > 0.0:
        body, (was, now) = (
            sim.state.bodies[number],
            (Transform.of_placement(tuple(each)) for each in (start, end)),
        )
        feet = (now * was.inverse)(tuple(body["position"].tolist()))
        body["floor"] += feet[2] - body["position"][2]
        body["position"] = feet
