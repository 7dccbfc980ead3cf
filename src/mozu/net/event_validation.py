"""Events that come from a server or a file may name anything. The client follows only those that fit."""

from typing import Any

from msgspec.structs import astuple

from mozu.sim import events as kinds
from mozu.sim.clock import ticks
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation

MAX_EVENTS = 10_000  # of one tick
_LARGEST, _WIDEST = 1e6, 1e3  # of any measure, and of a blast
_FURTHEST = ticks(600.0)  # from now; a skipped scene's are told at its end
_OF_WEAPONS = (kinds.Shot, kinds.Bounce, kinds.Draw, kinds.Swing, kinds.Trap, kinds.ThrowableChange)


def fitting(events: list[Event], sim: Simulation) -> list[Event]:
    return [each for each in events[:MAX_EVENTS] if _fits(each, sim)]


def _fits(event: Event, sim: Simulation) -> bool:
    state, weapon = sim.state, getattr(event, "weapon", "")
    is_thrown_item = isinstance(event, kinds.Bounce) and not weapon
    return (
        abs(event.tick - state.tick) <= _FURTHEST
        and 0 <= getattr(event, "number", 0) < len(state.creatures)
        and getattr(event, "part", -1) < len(sim.level.collision.bvh.roots)
        and 0.0 <= getattr(event, "radius", 0.0) <= _WIDEST
        and (weapon in sim.catalog.weapons or is_thrown_item or not isinstance(event, _OF_WEAPONS))
        and _is_moderate(astuple(event))
    )


def _is_moderate(values: tuple[Any, ...]) -> bool:
    return all(
        _is_moderate(each) if type(each) is tuple else type(each) is not float or abs(each) <= _LARGEST
        for each in values
    )
