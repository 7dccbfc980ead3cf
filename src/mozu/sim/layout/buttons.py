"""The buttons that a soldier may press: those that work doors and lifts, and do nothing else to a mission."""

from typing import NamedTuple

from mozu.level.entities import Entity
from mozu.sim.layout.mover_tracks import STARTS_OPEN, TOGGLES, MoverTrack
from mozu.sim.state.game import GameState

_EVENTS = ("use", "fired", "travel")  # by which a script could learn of it


class Wiring(NamedTuple):
    button: int
    movers: list[int]  # the doors and lifts that it works
    locked_doors: list[int]  # those of them that the level locks
    names: list[str]  # of all that it sets off, and its own


def plain_buttons(
    entities: list[Entity], tracks: dict[int, MoverTrack], groups: dict[int, list[int]]
) -> dict[int, Wiring]:
    buttons = (number for number, track in tracks.items() if track.mover == "button")
    return {each: wiring for each in buttons if (wiring := _wiring(entities, tracks, groups, each))}


def is_free_to_press(wiring: Wiring, state: GameState) -> bool:
    """Not if it is locked, nor if a script or the objective has to do with it."""
    button = state.entity_states.get(wiring.button)
    if button is None or button.is_locked or button.state == "removed":
        return False
    return not any(
        any(script.listens_for(kind, name) for script in state.script_records())
        or (name and (name == state.objective_name or name in state.prompts))
        for name in wiring.names
        for kind in _EVENTS
    )


def _wiring(
    entities: list[Entity], tracks: dict[int, MoverTrack], groups: dict[int, list[int]], button: int
) -> Wiring | None:
    """Follows its targets, and theirs. None if one is anything but a door, a lift or a silent relay."""
    reached = [button]
    for number in reached:
        entity = entities[number]
        is_relay = entity.classname == "trigger_relay" and not entity.keys.get("message")
        if entity.keys.get("killtarget") or not (is_relay or (number in tracks and not tracks[number].path)):
            return None
        target = entity.keys.get("target")
        named = [other for other, each in enumerate(entities) if target and each.name == target]
        if target and not named:  # only a script can mean anything by it
            return None
        reached += [each for each in dict.fromkeys([*named, *groups.get(number, ())]) if each not in reached]
    movers = [each for each in reached if each in tracks and tracks[each].mover != "button"]
    stay_open = all(tracks[each].wait is None and not tracks[each].flags & TOGGLES for each in movers)
    if not movers or (tracks[button].wait is None and not stay_open):  # the one press is the player's
        return None
    locked = [
        each
        for each in movers
        if tracks[each].is_door
        and tracks[each].flags & (STARTS_OPEN | TOGGLES) != STARTS_OPEN  # firing would shut it
        and any(entities[leaf].number("locked", 0.0) for leaf in groups[each])
    ]
    return Wiring(button, movers, locked, [entities[each].name for each in reached])
