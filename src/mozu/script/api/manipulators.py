"""Calls that change what is done to a character round its pose. See docs/animation.md."""

from typing import Annotated, Any, Literal

import msgspec

from mozu.core.arrays import Vec
from mozu.core.content.tables import Record
from mozu.script.api.call import DEAR, Place, call
from mozu.script.api.names import Name, about
from mozu.sim.characters import manipulating
from mozu.sim.simulation import Simulation
from mozu.sim.story.lookup import the_creature

Kind = Literal[
    "lean", "aim", "flinch", "hands", "feet", "look_at", "reach", "turn_bone", "scale_bone", "hit_flash"
]


class ManipulatorKeys(Record, frozen=True):
    """Each kind takes only its own."""

    target: Annotated[Place | None, about("What `look_at` or `reach` is for.")] = None
    hand: Annotated[Literal["left", "right"] | None, about("That reaches; by default the left.")] = None
    bone: Annotated[str | None, about("Of `turn_bone` or `scale_bone`.")] = None
    heading: Annotated[float | None, about("Degrees that the bone turns to the left.")] = None
    pitch: Annotated[float | None, about("Degrees that it turns up.")] = None
    roll: Annotated[float | None, about("Degrees that its right side goes down.")] = None
    scale: Annotated[float | None, about("From 0, which hides the bone, to 4.")] = None
    color: Annotated[Vec | None, about("Of `hit_flash`: red, green and blue, from 0 to 1.")] = None
    seconds: Annotated[float | None, about("Of `hit_flash`, up to 0.5.")] = None
    before: Annotated[Kind | None, about("The kind that it acts before.")] = None


@call(DEAR)
def add_manipulator(sim: Simulation, name: Name, kind: Kind, keys: ManipulatorKeys | None = None) -> None:
    """Has a creature look at something, reach for it, or turn or scale a bone, whatever clip it plays."""
    given = (
        {key: each for key, each in msgspec.structs.asdict(keys).items() if each is not None} if keys else {}
    )
    manipulating.add(sim, the_creature(sim, name), kind, given)


@call(DEAR)
def remove_manipulator(sim: Simulation, name: Name, kind: Kind, part: str = "") -> None:
    """Takes away a creature's manipulators of one kind, or only that of one bone or hand, if it has any."""
    manipulating.remove(sim, the_creature(sim, name), kind, part)


@call(only_asks=True)
def manipulators(sim: Simulation, name: Name) -> list[dict[str, Any]]:
    """Gives a creature's manipulators in the order in which they act, each with its `kind` and its keys."""
    return msgspec.to_builtins(list(the_creature(sim, name).manipulators))
