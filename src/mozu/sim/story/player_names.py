"""A player's name is his own text, so scripts and rules know him by one that means nothing else to them."""

import re
from itertools import count

from mozu.sim.precache import script_texts
from mozu.sim.simulation import Simulation
from mozu.sim.state.player import FIRST_PLAYER

_QUOTED = re.compile(r"""(?=["']([\w -]+)["'])""")
_PLAIN = re.compile(r"\w[\w -]*")
_NUMBERED = re.compile(r".*_\d+")  # as soldiers are who are given no name


def script_name_for(sim: Simulation, name: str, is_guest: bool) -> str:
    """His own, unless the level uses it; or a script does, if it is a stranger's choice."""
    state = sim.state
    taken = {FIRST_PLAYER, *state.story.volumes, *(each.script_name for each in state.players)}
    taken.update([each.name for each in state.creatures], [each.name for each in state.physics_objects])
    taken.update(value for each in sim.level.entities for value in each.keys.values())
    if is_guest:
        taken.update(word for text in script_texts(sim) for word in _QUOTED.findall(text))
    stem = name.rstrip("0123456789") if is_guest else name  # a script may number its men
    if _PLAIN.fullmatch(name) and not _NUMBERED.fullmatch(name) and not taken & {name, stem}:
        return name
    return next(each for number in count(2) if (each := f"player {number}") not in taken)


def yield_name(sim: Simulation, name: str) -> None:
    """Something is being made that has this name, which nobody could foresee."""
    for player in sim.state.players:
        if player.script_name == name != FIRST_PLAYER:
            player.script_name = script_name_for(sim, FIRST_PLAYER, is_guest=False)
            name_players(sim)


def name_players(sim: Simulation) -> None:
    """A mission's script may wait for `player` alone, so while the first is away the next has that name."""
    first = sim.player if sim.state.setup.mode == "mission" else None
    for player in sim.state.players:
        creature = sim.creature_of(player)
        creature.name = FIRST_PLAYER if creature is first else player.script_name
