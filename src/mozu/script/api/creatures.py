"""Calls that order soldiers about. The dead take no orders, and that is no fault."""

from typing import Annotated

import msgspec

from mozu.core.content.tables import Record
from mozu.core.errors import CommandError
from mozu.script.api.blame import Blame, blamed
from mozu.script.api.call import DEAR, VERY_DEAR, Degrees, Place, call
from mozu.script.api.names import (
    Clip,
    Name,
    Weapon,
)
from mozu.sim.ai import orders
from mozu.sim.ai.alarm import raise_alarm
from mozu.sim.ai.vision import visibility_of
from mozu.sim.angles import wrapped
from mozu.sim.characters import animation
from mozu.sim.command import CONTROLS
from mozu.sim.hierarchy.by_name import place_named
from mozu.sim.hierarchy.nodes import CreatureNode
from mozu.sim.hierarchy.parents import rebase
from mozu.sim.movement import placement
from mozu.sim.routes import requests
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.game import Creature, id_name
from mozu.sim.state.story import Role
from mozu.sim.story import dismissal
from mozu.sim.story.lookup import creature_named, entity_named, point_of, the_creature
from mozu.sim.weapons import inventory


class Direction(Record, frozen=True):
    """Where a directed soldier faces, and the controls that he holds."""

    face: Place | None = None
    aim: bool = False
    attack: bool = False
    crouch: bool = False
    prone: bool = False
    sprint: bool = False
    flashlight: bool = False


_HELD = [key for key in Direction.__struct_fields__ if key != "face"]


@call(DEAR, only_asks=True)
def actors(sim: Simulation) -> list[str]:
    """The names of the living who are not players."""
    return [creature.name for creature in sim.living() if not creature.is_player]


@call(only_asks=True)
def players(sim: Simulation) -> list[str]:
    """The names of all the players who are there. `player` is always the first."""
    return [sim.creature_of(player).name for player in sim.present_players()]


@call()
def order(sim: Simulation, name: Name, place: Place) -> None:
    """Sends a soldier there. He still fights on the way."""
    soldier, goal = _soldier(sim, name), point_of(sim, place)
    if soldier.is_alive and not (requests.is_under_orders(soldier) and soldier.route.goal == goal):
        requests.order(sim, soldier, goal)


@call(DEAR)
def patrol(sim: Simulation, name: Name, corner: Name) -> None:
    """Starts a soldier on a `path_corner`."""
    orders.patrol(sim, _soldier(sim, name), corner)


@call()
def alert(sim: Simulation, name: Name, place: Place = "player") -> None:
    """Tells a soldier of a foe, by default where the player is."""
    orders.alert(sim, _soldier(sim, name), point_of(sim, place))


@call(DEAR)
def alarm(sim: Simulation, place: Place = "player") -> None:
    """Raises the alarm, by default about where the player is."""
    raise_alarm(sim, point_of(sim, place))


@call()
def direct(sim: Simulation, name: Name, how: Direction | None = None) -> None:
    """Stops a soldier's own thinking. He still obeys `order`."""
    how = how or Direction()
    if how.face is not None:
        point_of(sim, how.face)
    held = sum(CONTROLS[key] for key in _HELD if getattr(how, key))  # integers
    _soldier(sim, name).role = Role(how.face, held, sim.script.current)


@call()
def release(sim: Simulation, name: Name) -> None:
    """Gives a soldier his own thinking back."""
    soldier = _soldier(sim, name)
    if soldier.role and sim.script.current in ("", soldier.role.script):  # the level's has the last word
        soldier.role = None


@call()
def perform(sim: Simulation, name: Name, clip: Clip) -> None:
    """Plays a clip from `models/clips`, such as `look_round`."""
    if (creature := the_creature(sim, name)).is_alive:
        animation.play_clip(sim, creature, clip)


@call(DEAR)
def move(sim: Simulation, name: Name, place: Place, heading: Degrees | None = None) -> None:
    """Puts a creature on the floor there, or anything else just there."""
    if not creature_named(sim, name) and entity_named(sim, name):
        place_named(sim, name, point_of(sim, place), (heading, None, None))
        return
    creature = the_creature(sim, name)
    if creature.is_benched or (creature.is_player and creature.is_removed):
        return
    placement.place(sim, creature, placement.floor_beneath(sim.level.collision, point_of(sim, place)))
    if creature.is_player:
        sim.state.vanguard = creature.number
    if heading is not None:
        creature.command.heading = wrapped(heading)
        if player := sim.player_of(creature):
            player.face(heading, 0.0)
            creature.command.pitch = 0.0
            if scene := sim.state.story.scene:
                scene.gazes[player.number] = creature.command.heading, 0.0
    rebase(sim, CreatureNode(sim, creature))


@call(DEAR)
def give(sim: Simulation, name: Name, weapon: Weapon) -> None:
    """Arms a creature."""
    if (creature := the_creature(sim, name)).is_alive:
        inventory.give(sim, creature, weapon)


@call(DEAR)
def hurt(
    sim: Simulation,
    name: Name,
    damage: Annotated[float, msgspec.Meta(ge=0, le=1e6)],
    by: Name | Blame | None = None,
) -> None:
    """Hurts a creature."""
    creature, (doer, weapon) = the_creature(sim, name), blamed(sim, by)
    sim.actor_damage.append(ActorDamage(creature, doer, damage, sim.eye(creature), weapon=weapon))


@call(DEAR)
def dismiss(sim: Simulation, name: Name) -> None:
    """Takes everybody of that name but players out of the level, with no death and no body."""
    _soldier(sim, name)
    for creature in sim.state.creatures:
        if name in (creature.name, id_name(creature.id)) and not creature.is_player:
            dismissal.dismiss(sim, creature)


@call(VERY_DEAR, only_asks=True)
def visibility(sim: Simulation, name: Name = "player") -> float:
    """How well a creature shows, from 0 to 1, as the HUD's eye has it."""
    return visibility_of(sim, the_creature(sim, name))


def _soldier(sim: Simulation, name: str) -> Creature:
    if (creature := the_creature(sim, name)).is_player:
        raise CommandError("the player takes no orders")
    return creature
