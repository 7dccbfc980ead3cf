"""What a script is told: the names that an event answers to, and the events that only scripts hear."""

from collections.abc import Iterator

from mozu.script.api.events import EVENTS
from mozu.sim.events import Event, Projectile, Spawn
from mozu.sim.physics.objects import centre_of
from mozu.sim.physics.projectiles import owner_of, signed
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import entity_id, id_name
from mozu.sim.state.story import ANY_OF


def aliases(sim: Simulation, id_: int | None, weapon: str | None) -> list[str]:
    """Besides its name: the id and the class of the one whom an event is about, and its weapon's class."""
    names = [id_name(id_), ANY_OF + _class_of(sim, id_)] if id_ else []
    return [*names, f"{ANY_OF}weapon_{weapon}"] if weapon else names


def aliases_of(sim: Simulation, event: Event) -> list[str]:
    subject = EVENTS[str(event.__struct_config__.tag)]
    id_ = getattr(event, "id" if subject == "name" else f"{subject}_id", None)
    names = aliases(sim, id_, getattr(event, "weapon", None))
    return [*names, projectile] if (projectile := getattr(event, "projectile", None)) else names


def arrivals(sim: Simulation, since_id: int) -> Iterator[Event]:
    """Of the living and the projectiles that were made after that id."""
    state = sim.state
    for each in sorted((each for each in sim.living() if each.id > since_id), key=lambda each: each.id):
        yield Spawn(each.name, each.classname, sim.position(each), each.id, tick=state.tick)
    for row, obj in enumerate(state.physics_objects):
        if obj.id > since_id and obj.weapon and obj.state != "lying" and not obj.is_gone:
            yield Projectile(
                centre_of(sim, row), obj.weapon, id_name(obj.id), *signed(owner_of(sim, obj)), tick=state.tick
            )


def _class_of(sim: Simulation, id_: int) -> str:
    if id_ < 0:
        return sim.level.entities[entity_id(id_)].classname  # which is its own inverse
    things = (sim.state.creatures, sim.state.physics_objects)
    return next((each.classname for group in things for each in group if each.id == id_), "")
