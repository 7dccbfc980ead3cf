"""The words for what lua/prelude/slips.lua notices. These calls change nothing, and stop nothing."""

from typing import Any

from mozu.core.errors import did_you_mean, nearest_or_all
from mozu.script import api
from mozu.script.api.call import DEAR, Call, call, name_of
from mozu.script.api.shapes import Shape, shape_of
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import id_in
from mozu.sim.story.lookup import creature_named, entity_named


def prelude_declarations() -> list[dict[str, Any]]:
    """As slips.lua takes them."""
    return [
        {
            "name": name,
            "most": len(each.parameters),
            "tables": _tables([p.annotation for p in each.parameters]),
        }
        for name, each in api.FUNCTIONS.items()
        if not isinstance(each, Call)
    ]


def no_such_function(name: str) -> str:
    return f"there is no game.{name}{did_you_mean(name, api.FUNCTIONS, 0.6)}"


@call(DEAR, only_asks=True, is_private=True)
def unknown_key(sim: Simulation, function: str, place: int, key: str, is_in_list: bool = False) -> None:
    if (declared := api.FUNCTIONS.get(function)) and 0 < place <= len(declared.parameters):
        parameter = declared.parameters[place - 1]
        shape, name = shape_of(parameter.annotation), name_of(parameter)
        if is_in_list:
            sim.script.warn(f"game.{function}: {name} is a list, so it cannot have the key '{key}'")
        else:
            name = f"each of {name}" if shape.alternative("list") else name
            sim.script.warn(
                f"game.{function}: {name} has no key '{key}'{nearest_or_all(key, shape.key_names())}"
            )


@call(only_asks=True, is_private=True)
def surplus_argument(sim: Simulation, function: str) -> None:
    if declared := api.FUNCTIONS.get(function):
        sim.script.warn(f"there are too many arguments; write it as {declared.usage}")


@call(DEAR, only_asks=True, is_private=True)
def unknown_function(sim: Simulation, name: str) -> None:
    """In a typed line. It may be a feature test, so only a near miss is told."""
    if did_you_mean(name, api.FUNCTIONS, 0.8):
        sim.script.warn(no_such_function(name))


@call(DEAR, only_asks=True, is_private=True)
def nearest_word(_: Simulation, word: str, known: list[str]) -> str:
    return did_you_mean(word, known)


SLIPS = {each.name for each in (unknown_key, surplus_argument, unknown_function, nearest_word)}


def warn_of_absence(sim: Simulation, name: str, only_if_near: bool = False) -> None:
    """For a call that goes on if nothing has the name. What is known by its id may be gone by now."""
    if id_in(name) is None and not (creature_named(sim, name) or entity_named(sim, name)):
        state = sim.state
        known = {
            each.name for own in (state.creatures, state.physics_objects, sim.level.entities) for each in own
        }
        hint = did_you_mean(name, known | state.story.volumes.keys(), 0.75 if only_if_near else 0.55)
        if hint or not only_if_near:
            sim.script.warn(f"nothing is called '{name}'{hint}")


def _tables(annotations: list[Any]) -> list[dict[str, Any]]:
    """The parameters that are records, or lists of them."""
    tables = []
    for place, shape in enumerate(map(shape_of, annotations), 1):
        listed = shape.alternative("list")
        record: Shape | None = (listed.parts[0] if listed else shape).alternative("record")
        if record:
            tables.append({"place": place, "is_list": bool(listed), "keys": dict.fromkeys(record.keys, True)})
    return tables
