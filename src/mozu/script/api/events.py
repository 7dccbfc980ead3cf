"""Which events reach a script. Those that no handler waits for cost it nothing."""

import logging

from mozu.core.errors import CommandError, did_you_mean
from mozu.script.api.call import DEAR, call
from mozu.sim.simulation import Simulation
from mozu.sim.state.story import ANY_OF, ScriptRecord

BLOW = "blow"  # no event, but a hit on its way down the chain
# Each with the field that a handler's name is matched against.
EVENTS = {
    **dict.fromkeys(("use", "enter", "leave", "fired", "travel", "shatter", "ring"), "name"),
    **dict.fromkeys(("pickup", "objective", "checkpoint", "lamp", "timeout", "unlock"), "name"),
    **dict.fromkeys(("hit", "death", "down", "helped"), "target"),
    **dict.fromkeys(("shot", "smoke", "bang", "distraction", "throwable"), "by"),
    **dict.fromkeys(("explosion", "impact", "bounce", "projectile", "detonate"), "by"),
    **dict.fromkeys(("spawn", "join", "part", "revived"), "who"),
    "stunned": "who",
    "chosen": "who",
    "flashlight": "who",
    "marked": "target",
    "point": "who",
    "order": "order",
    "move": "who",
    **dict.fromkeys(("mood", "alarm", "surrender"), "who"),
}
_log = logging.getLogger(__name__)


@call(is_private=True)
def listen(sim: Simulation, event: str, name: str | None = None) -> None:
    check_class(sim, name)
    if event in EVENTS:
        _caller(sim).listen(event, name)
    elif event != "start":
        raise CommandError(f"there is no event '{event}'{did_you_mean(event, [*EVENTS, 'start'])}")


@call(0, is_private=True)
def unlisten(sim: Simulation, event: str, name: str | None = None) -> None:
    _caller(sim).unlisten(event, name)


@call(is_private=True)
def weigh_blows(sim: Simulation, name: str | None = None) -> None:
    check_class(sim, name)
    _caller(sim).listen(BLOW, name)


@call(DEAR, only_asks=True, is_private=True)
def log(_: Simulation, text: str) -> None:
    _log.info("%s", text)


def check_class(sim: Simulation, name: str | None) -> None:
    """Of a name such as `@npc_heavy`. Raises CommandError."""
    if name and name.startswith((f"{ANY_OF}npc_", f"{ANY_OF}weapon_")):
        classes = [*sim.catalog.enemies, *(f"weapon_{each}" for each in sim.catalog.weapons)]
        if (classname := name.removeprefix(ANY_OF)) not in classes:
            raise CommandError(f"there is no class '{classname}'{did_you_mean(classname, classes)}")


def _caller(sim: Simulation) -> ScriptRecord:
    return next(each for each in sim.state.script_records() if each.name == sim.script.current)
