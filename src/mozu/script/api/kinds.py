"""Calls for the scripts of weapons and enemies: which things are their own, and working projectiles."""

from typing import Annotated, Any, Protocol

import msgspec

from mozu.core.arrays import Vec
from mozu.core.errors import CommandError
from mozu.script.api.blame import culprit
from mozu.script.api.call import DEAR, VERY_DEAR, Place, PreludeCalls, call
from mozu.script.api.events import check_class
from mozu.script.api.names import Name, Weapon
from mozu.sim.physics import projectiles
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import id_name
from mozu.sim.state.story import ANY_OF
from mozu.sim.story.lookup import creature_named, entity_named, point_of, sight_point

MOST_PROJECTILES = 500  # at which a script may add no more
FASTEST = 1000.0  # metres a second
_Speed = Annotated[float, msgspec.Meta(ge=-FASTEST, le=FASTEST)]
Velocity = tuple[_Speed, _Speed, _Speed]


@PreludeCalls
class Kinds(Protocol):
    def memory(self, name: Name) -> dict[Any, Any]:
        """A table of this script's own for one creature or thing, which lasts as long as it does."""


@call(only_asks=True)
def own(sim: Simulation) -> str:
    """In a weapon's or an enemy's script, the name that stands for all of its kind, such as `@npc_medic`."""
    if not sim.script.current.startswith(ANY_OF):
        raise CommandError("game.own is for a script that a weapon's or an enemy's file names")
    return sim.script.current


@call(VERY_DEAR)
def launch(sim: Simulation, weapon: Weapon, start: Place, velocity: Velocity, by: Name | None = None) -> str:
    """Puts a live grenade or missile into the air, at a velocity in m/s, and gives its name."""
    kind = sim.catalog.weapon(weapon)
    if kind.action != "throw" and not kind.missile:
        raise CommandError(f"'{weapon}' is not thrown, and has no [missile]")
    if sum(each.state != "lying" for each in sim.state.physics_objects) >= MOST_PROJECTILES:  # integers
        raise CommandError(f"there are {MOST_PROJECTILES} projectiles already")
    projectiles.set_loose(sim, culprit(sim, by), weapon, sight_point(sim, start), velocity)
    return id_name(sim.state.physics_objects[-1].id)


@call(DEAR)
def steer(sim: Simulation, projectile: Name, velocity: Velocity | None = None) -> Vec | None:
    """Gives a projectile's velocity, having set it if one is given; or nil once it is gone."""
    if not projectile.startswith("#") or creature_named(sim, projectile):
        raise CommandError(f"'{projectile}' is no projectile's name, as events and game.launch give it")
    for obj, sphere in zip(sim.state.physics_objects, sim.state.spheres, strict=True):
        if id_name(obj.id) == projectile and not obj.is_gone:
            if velocity:
                sphere["velocity"], sphere["is_asleep"], sphere["still_ticks"] = velocity, False, 0
            x, y, z = sphere["velocity"].tolist()
            return x, y, z
    return None


@call(only_asks=True, is_private=True)
def id_of(sim: Simulation, name: str) -> int:
    point_of(sim, name)  # which says so if there is no such thing
    found = creature_named(sim, name) or entity_named(sim, name)
    assert found
    return found.id


@call(DEAR, is_private=True)
def members(sim: Simulation, name: str) -> list[str]:
    """The living of the class that `@CLASS` stands for."""
    check_class(sim, name)
    return [id_name(each.id) for each in sim.living() if ANY_OF + each.classname == name]


@call(only_asks=True, is_private=True)
def is_taken(sim: Simulation, name: str) -> bool:
    """Whether another script directs him."""
    creature = creature_named(sim, name)
    return bool(creature and creature.role and creature.role.script != sim.script.current)
