"""Finding creatures, physics objects and entities by the names that scripts know them by."""

from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.core.errors import CommandError, did_you_mean
from mozu.sim.angles import ahead
from mozu.sim.entities.collision_parts import place_of
from mozu.sim.entities.dispatch import named
from mozu.sim.physics.objects import base_of
from mozu.sim.simulation import Simulation
from mozu.sim.state.entities import GONE
from mozu.sim.state.game import Creature, entity_id, id_in, id_name
from mozu.sim.state.physics import GONE_OBJECTS
from mozu.sim.state.player import FIRST_PLAYER, Player
from mozu.sim.state.story import Place

LEFT_BEHIND = ("npc_", "monster_", "item_", "weapon_")  # classes whose entities only say where one begins
_CHEST_BELOW_EYE = 0.3  # metres


class Found(NamedTuple):
    classname: str
    position: Vec
    state: str
    id: int
    number: int = -1  # its place in the level's entities, if it has one

    @property
    def is_gone(self) -> bool:
        return self.state in (*GONE, *GONE_OBJECTS)


def creature_named(sim: Simulation, name: str) -> Creature | None:
    """The newest that lives, else the newest."""
    if name == FIRST_PLAYER:
        return sim.player
    id_ = id_in(name)
    namesakes = [each for each in sim.state.creatures if each.name == name or each.id == id_] or [
        sim.creature_of(each) for each in sim.state.players if each.script_name == name
    ]
    return max(namesakes, key=lambda each: (each.is_alive, each.id), default=None)


def the_creature(sim: Simulation, name: str) -> Creature:
    """Raises CommandError."""
    if creature := creature_named(sim, name) or _by_own_name(sim, name):
        return creature
    known = [each.name for each in sim.state.creatures]
    raise CommandError(f"nobody is called '{name}'{did_you_mean(name, known)}")


def the_player(sim: Simulation, name: str) -> Player:
    """Raises CommandError."""
    creature = creature_named(sim, name)
    return (creature and sim.player_of(creature)) or sim.player_named(name)


def _by_own_name(sim: Simulation, name: str) -> Creature | None:
    """A last resort, where the name means nothing else."""
    player = next((each for each in sim.state.players if each.name == name), None)
    return sim.creature_of(player) if player and not entity_named(sim, name) else None


def the_living(sim: Simulation, name: str) -> list[Creature]:
    """All who have that name and live. Raises CommandError if nobody has it."""
    known = the_creature(sim, name)
    return [each for each in sim.living() if each is known or each.name == name]


def entity_named(sim: Simulation, name: str) -> Found | None:
    """Anything but a creature."""
    for row, obj in reversed(list(enumerate(sim.state.physics_objects))):
        if name and name in (obj.name, id_name(obj.id)):
            return Found(obj.classname, base_of(sim, row), obj.state, obj.id)
    if volume := sim.state.story.volumes.get(name):
        return Found("trigger", volume.centre, "ready", volume.id)
    for number in reversed(named(sim, name)):
        entity_state = sim.state.entity_states.get(number)
        x, y, z = map(float, place_of(sim, number))
        classname = sim.level.entities[number].classname
        state = entity_state.state if entity_state else "intact"
        if classname.startswith(LEFT_BEHIND):  # it was left out, or its place has been taken
            state = "removed"
        return Found(classname, (x, y, z), state, entity_id(number), number)
    return None


def entity_name(sim: Simulation, number: int) -> str:
    return sim.level.entities[number].name or id_name(entity_id(number))


def point_of(sim: Simulation, place: Place) -> Vec:
    """Of a creature, between its feet. Raises CommandError."""
    if not isinstance(place, str):
        return place
    if creature := creature_named(sim, place):
        return sim.position(creature)
    if found := entity_named(sim, place):
        return found.position
    if creature := _by_own_name(sim, place):
        return sim.position(creature)
    known = [each.name for each in sim.state.creatures] + [each.name for each in sim.level.entities]
    raise CommandError(f"nothing is called '{place}'{did_you_mean(place, known)}")


def sight_point(sim: Simulation, place: Place) -> Vec:
    """Of a creature, its chest. Raises CommandError."""
    if isinstance(place, str) and (creature := creature_named(sim, place)):
        return ahead(sim.eye(creature), (0.0, 0.0, -1.0), _CHEST_BELOW_EYE)
    return point_of(sim, place)
