"""Calls about key items. An `item_key` is one that lies about, and `game.lock` makes a door need one."""

from dataclasses import replace
from typing import Annotated

import msgspec

from mozu.core.content.mounts import content
from mozu.core.content.tables import Record
from mozu.core.errors import CommandError
from mozu.script.api.call import DEAR, call
from mozu.script.api.hud import require_icon
from mozu.script.api.names import FileName, Icon, KeyName, Name, NewName, Text, about
from mozu.sim.simulation import Simulation
from mozu.sim.state.hud import Tint
from mozu.sim.state.keys import MAX_KEYS
from mozu.sim.story.keys import key_named
from mozu.sim.story.lookup import the_creature


class KeyLook(Record, frozen=True):
    """How a key item shows. What is left out is as it is elsewhere in the level."""

    title: Annotated[Text | None, about("What players are told that it is.")] = None
    color: Tint | None = None
    icon: Annotated[Icon | None, about("As a panel's.")] = None
    model: Annotated[FileName | None, about("For when it falls from the dead.")] = None


@call(DEAR)
def give_key(sim: Simulation, name: Name, key: NewName, look: KeyLook | None = None) -> None:
    """Gives a creature a key item, which it drops if it dies."""
    creature, look = the_creature(sim, name), look or KeyLook()
    if not key:
        raise CommandError("a key needs a name")
    if look.icon is not None:
        require_icon(look.icon)
    if look.model is not None and not content(look.model).exists:
        raise CommandError(f"there is no model '{look.model}'")
    if key not in creature.keys and len(creature.keys) >= MAX_KEYS:
        raise CommandError(f"a creature carries at most {MAX_KEYS} keys")
    if creature.is_alive:
        given = {field: each for field, each in msgspec.structs.asdict(look).items() if each is not None}
        creature.keys[key] = replace(key_named(sim, key), **given)


@call()
def take_key(sim: Simulation, name: Name, key: KeyName) -> bool:
    """Takes a key item from a creature. Gives whether it had it."""
    return the_creature(sim, name).keys.pop(key, None) is not None


@call(only_asks=True)
def has_key(sim: Simulation, name: Name, key: KeyName) -> bool:
    """Whether a creature carries a key item."""
    return key in the_creature(sim, name).keys
