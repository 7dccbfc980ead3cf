"""Who answers for the harm that a script does."""

from typing import Annotated

from mozu.core.content.tables import Record
from mozu.script.api.names import Name, Weapon, about
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature, id_in
from mozu.sim.story.lookup import creature_named, the_creature


class Blame(Record, frozen=True):
    """Who did it and with what, for the score, the events and those who fight back."""

    by: Annotated[Name | None, about("Who did it.")] = None
    weapon: Annotated[Weapon | None, about("What it was done with.")] = None


def culprit(sim: Simulation, name: str | None) -> Creature | None:
    """One who is known by his id may be gone by now. Raises CommandError."""
    if name is None:
        return None
    return the_creature(sim, name) if id_in(name) is None else creature_named(sim, name)


def blamed(sim: Simulation, blame: str | Blame | None) -> tuple[Creature | None, str]:
    """Raises CommandError."""
    blame = blame if isinstance(blame, Blame) else Blame(by=blame)
    if blame.weapon is not None:
        sim.catalog.weapon(blame.weapon)
    return culprit(sim, blame.by), blame.weapon or ""
