"""The time of day and the weather."""

from typing import Annotated, Literal, TypedDict

from mozu.core.content.tables import Record
from mozu.level.conditions import Conditions, Time, Weather
from mozu.level.weather import Name, allowed, named
from mozu.script.api.call import VERY_DEAR, call
from mozu.script.api.names import about
from mozu.sim.rng import hashed_random
from mozu.sim.simulation import Simulation
from mozu.sim.start import set_conditions

_CHOICE = "A name, a list for the seed to choose from, or `any`."


class Wish(Record, frozen=True):
    """What is left out, or what the level does not allow, stays as it is."""

    time: Annotated[Literal[Time, "any"] | list[Time] | None, about(_CHOICE)] = None
    weather: Annotated[Literal[Weather, "any"] | list[Weather] | None, about(_CHOICE)] = None


class Outlook(TypedDict):
    time: Time
    weather: Weather
    rain: Annotated[float, about("From 0 to 1.")]
    times: Annotated[list[Time], about("Those that the level allows.")]
    weathers: list[Weather]


@call(VERY_DEAR)
def weather(sim: Simulation, wish: Wish | None = None) -> Outlook:
    """Gives the time of day and the weather, having changed them as far as the level allows if asked to."""
    times, weathers = allowed(sim.built_level)
    if wish:
        now = sim.state.conditions
        time = _drawn(sim, "time", wish.time, times) or now.time
        set_conditions(sim, Conditions(time, _drawn(sim, "weather", wish.weather, weathers) or now.weather))
    time, kind = named(sim.built_level, sim.state.conditions)
    return Outlook(time=time, weather=kind, rain=sim.level.sky.rain, times=times, weathers=weathers)


def _drawn(sim: Simulation, purpose: str, wanted: str | list[Name] | None, known: list[Name]) -> Name | None:
    listed = wanted if isinstance(wanted, list) else known if wanted == "any" else [wanted]
    lots = [each for wish in listed for each in known if each == wish]
    return lots[int(hashed_random(sim.state.seed, sim.state.tick, 0, purpose) * len(lots))] if lots else None
