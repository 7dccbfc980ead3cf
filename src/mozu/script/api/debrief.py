"""Calls that say what the debrief is to judge: the par time, optional objectives and things to find."""

from typing import Annotated

from msgspec import Meta

from mozu.core.content.tables import Record
from mozu.core.errors import CommandError, did_you_mean
from mozu.script.api.call import Place, call
from mozu.script.api.names import Text, about
from mozu.script.api.texts import Values, place_and_values, worded
from mozu.sim.debrief import extras
from mozu.sim.simulation import Simulation
from mozu.sim.state.debrief import LONGEST_PAR, Goal
from mozu.sim.state.mode import MOST_POINTS
from mozu.sim.story.lookup import point_of

Id = Annotated[str, Meta(min_length=1, max_length=200)]
_Mark = Annotated[int, Meta(ge=0, le=MOST_POINTS)]


class Standards(Record, frozen=True):
    """What a game is judged by. One that is left out stays as it is."""

    par: Annotated[Annotated[float, Meta(ge=1, le=LONGEST_PAR)] | None, about("In seconds.")] = None
    stealth: Annotated[bool | None, about("While false, being seen and alarms cost nothing.")] = None
    medals: Annotated[tuple[_Mark, _Mark, _Mark] | None, about("Scores for bronze, silver and gold.")] = None


@call()
def judge(sim: Simulation, standards: Standards) -> None:
    """Sets the debrief's `par` time, whether `stealth` counts from now on, and the scores for `medals`."""
    debrief = sim.state.debrief
    if standards.medals and list(standards.medals) != sorted(standards.medals):
        raise CommandError("the medals' scores rise from bronze through silver to gold")
    if sim.state.ended_at is None:
        debrief.par, debrief.grades = standards.par or debrief.par, standards.medals or debrief.grades
        debrief.minds_stealth = debrief.minds_stealth if standards.stealth is None else standards.stealth


@call()
def optional(
    sim: Simulation, id_: Id, text: Text, place: Place | Values | None = None, values: Values | None = None
) -> None:
    """Offers an optional objective, or gives an open one new words and a new place on the map."""
    place, values = place_and_values(place, values)
    extras.offer_goal(sim, id_, Goal(worded(sim, text, values), point_of(sim, place) if place else None))


@call()
def optional_done(sim: Simulation, id_: Id) -> None:
    """Completes an optional objective, unless it has failed."""
    extras.settle_goal(sim, _goal(sim, id_), is_done=True)


@call()
def optional_failed(sim: Simulation, id_: Id) -> None:
    """Fails an optional objective, unless it is done."""
    extras.settle_goal(sim, _goal(sim, id_), is_done=False)


def _goal(sim: Simulation, id_: str) -> Goal:
    if id_ not in (goals := sim.state.debrief.goals):
        hint = did_you_mean(id_, goals) or "; offer it with game.optional"
        raise CommandError(f"there is no optional objective '{id_}'{hint}")
    return goals[id_]


@call()
def findable(sim: Simulation, name: Id, text: Text = "") -> None:
    """Declares a thing to find: a player finds it by using, taking or entering what has that name."""
    extras.hide(sim, name, text or "secret.found")


@call()
def found(sim: Simulation, name: Id) -> None:
    """Counts a thing that `game.findable` has declared as found, and shows its text."""
    if name not in (finds := sim.state.debrief.finds):
        hint = did_you_mean(name, finds) or "; declare it with game.findable"
        raise CommandError(f"there is nothing to find called '{name}'{hint}")
    extras.find(sim, name, None)
