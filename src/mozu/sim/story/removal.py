"""A script's taking away of everything that has some name."""

from mozu.core.errors import CommandError
from mozu.level.lighting import is_lamp
from mozu.level.props import can_move
from mozu.sim.entities import dispatch
from mozu.sim.entities.lamps import put_out_for_good
from mozu.sim.simulation import Simulation
from mozu.sim.state.entities import EntityState
from mozu.sim.state.game import id_in
from mozu.sim.state.player import FIRST_PLAYER
from mozu.sim.story.dismissal import dismiss_named


def remove_named(sim: Simulation, name: str) -> None:
    """A level's `killtarget` takes only machinery and walls; this takes all. Raises CommandError."""
    state, id_ = sim.state, id_in(name)
    creatures = [each for each in state.creatures if each.name == name or each.id == id_]
    if name == FIRST_PLAYER or any(each.is_player for each in creatures):
        raise CommandError("a player cannot be removed")
    dismiss_named(sim, name, id_)
    state.story.volumes = {
        own: each for own, each in state.story.volumes.items() if own != name and each.id != id_
    }
    dispatch.remove(sim, name)
    for number in dispatch.named(sim, name):
        put_out_for_good(sim, number)
        if number not in state.entity_states:
            _remove_stateless(sim, number, name)


def _remove_stateless(sim: Simulation, number: int, name: str) -> None:
    entity = sim.level.entities[number]
    is_scenery = entity.classname == "misc_terrain" or (
        entity.classname == "misc_model" and not can_move(entity)
    )
    if any(ladder.entity == number for ladder in sim.layout.ladders):
        sim.state.entity_states[number] = EntityState("removed")
        sim.state.nav_revision += 1
    elif entity.bounds or is_lamp(entity) or is_scenery:
        sim.script.warn(f"'{name}' is a {entity.classname} that is baked into the level, so it stays")
    else:
        sim.state.entity_states[number] = EntityState("removed")
