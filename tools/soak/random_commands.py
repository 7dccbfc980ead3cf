"""What a player with no plan might do in the next few seconds, as console commands."""

from collections.abc import Callable
from random import Random

from mozu.sim.command import CONTROLS
from mozu.sim.simulation import Simulation

_MOST_CREATURES, _MOST_BIRDS = 60, 200  # beyond which it adds no more
_STANDS = ("npc_", "item_", "weapon_", "path_corner", "info_player_")


def whim(sim: Simulation, dice: Random) -> str:
    (chosen,) = dice.choices(list(_WHIMS), list(_WHIMS.values()))
    return chosen(sim, dice)


def _mash(sim: Simulation, dice: Random) -> str:
    held = {*dice.sample(sorted(CONTROLS), dice.randint(0, 4)), *["forward"] * (dice.random() < 0.7)}
    keys = "; ".join(f"{'+' if name in held else '-'}{name}" for name in CONTROLS)
    look = f"setang {dice.uniform(-180, 180):.1f} {dice.triangular(-90, 90):.1f}"
    return f"{look}; {keys}; wait {dice.randint(1, 180)}"


def _play_properly(sim: Simulation, dice: Random) -> str:
    return f"autoplay {dice.randint(2, 20)}"


def _take_a_weapon(sim: Simulation, dice: Random) -> str:
    return f"give {dice.choice(sorted(sim.catalog.weapons))}; wait 40; +attack; wait 20; -attack; wait 1"


def _go_elsewhere(sim: Simulation, dice: Random) -> str:
    """Chance alone would never take it far from the start."""
    return f"setpos {_a_stand(sim, dice)}; wait 30"


def _call_company(sim: Simulation, dice: Random) -> str:
    if dice.random() < 0.2 and len(sim.state.birds) < _MOST_BIRDS:
        return "birds 20; wait 1"
    is_full = len(sim.state.creatures) >= _MOST_CREATURES
    return (
        "wait 1"
        if is_full
        else f"spawn npc_{dice.choice(('soldier', 'heavy', 'friend'))} {_a_stand(sim, dice)}"
    )


def _toggle_god(sim: Simulation, dice: Random) -> str:
    return "god" if sim.state.players[0].cheats.god != (dice.random() < 0.8) else "wait 1"


def _a_stand(sim: Simulation, dice: Random) -> str:
    """A place on the navmesh where the level has put somebody or something."""
    places = [entity.position for entity in sim.level.entities if entity.classname.startswith(_STANDS)]
    place = dice.choice(places or [sim.level.start])
    path = sim.nav.path(place, place)
    return " ".join(f"{value:.3f}" for value in (path.points[-1] if path.found else sim.level.start))


_WHIMS: dict[Callable[[Simulation, Random], str], float] = {
    _mash: 60,
    _take_a_weapon: 10,
    _go_elsewhere: 6,
    _play_properly: 6,
    _toggle_god: 4,
    _call_company: 3,
}
