"""Giving a creature manipulators and taking them away, as the console and scripts do."""

from typing import Any

from mozu.core.errors import CommandError
from mozu.sim.characters.poses import posed_body
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.manipulators import LookAt, Reach, ScaleBone, TurnBone, add_manipulator, make_manipulator
from mozu.sim.story.lookup import point_of


def add(sim: Simulation, creature: Creature, kind: str, keys: dict[str, Any]) -> None:
    """`keys` are its own, and `before`. Raises CommandError."""
    new = make_manipulator(kind, {key: each for key, each in keys.items() if key != "before"})
    if creature.flight or (creature.beast and isinstance(new, Reach)):
        raise CommandError(f"{creature.name} has no {'bones' if creature.flight else 'hands'}")
    if isinstance(new, LookAt | Reach):
        point_of(sim, new.target)  # refuses a name that nothing has
    if isinstance(new, TurnBone | ScaleBone):
        new.bone = _own_name(sim, creature, new.bone)
    for old in creature.manipulators:  # the head or hand goes on from where it is
        if isinstance(old, LookAt) and isinstance(new, LookAt) and "turned" not in keys:
            new.turned = old.turned
        elif isinstance(old, Reach) and isinstance(new, Reach) and old.hand == new.hand:
            new.point, new.share = old.point, old.share
    add_manipulator(creature, new, keys.get("before", ""))


def remove(sim: Simulation, creature: Creature, kind: str, part: str) -> None:
    """Raises CommandError."""
    if part and kind in ("turn_bone", "scale_bone"):
        part = _own_name(sim, creature, part)
    elif part and (kind != "reach" or part not in ("left", "right")):
        raise CommandError(f"{kind} has no part '{part}'{'; it has left and right' * (kind == 'reach')}")
    kept = (each for each in creature.manipulators if each.kind() != kind or part not in ("", each.part))
    creature.manipulators = tuple(kept)


def _own_name(sim: Simulation, creature: Creature, bone: str) -> str:
    posed = posed_body(sim, creature)
    return posed.body.skeleton.names[posed.joint_named(bone, creature.name)]
