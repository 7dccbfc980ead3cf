"""What a player with no plan might do in the next few seconds, as console commands."""

from collections.abc import Callable
from random import Random

from mozu.core.content.mounts import content_files
from mozu.level.weather import allowed
from mozu.sim.attendance import most_players
from mozu.sim.command import CONTROLS
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.roster import mates_of
from mozu.sim.state.game import id_name
from mozu.sim.state.squads import MOST_MATES

_MOST_CREATURES, _MOST_BIRDS, _MOST_SPAWNED = 60, 200, 40  # beyond which it adds no more
_STANDS = ("npc_", "item_", "weapon_", "path_corner", "info_player_")
_FRIENDS = "kei", "ann"


def whim(sim: Simulation, dice: Random) -> str:
    """One that makes no sense just now gives nothing, and another is drawn."""
    (chosen,) = dice.choices(list(_WHIMS), list(_WHIMS.values()))
    return chosen(sim, dice) or whim(sim, dice)


def new_start(sim: Simulation, dice: Random) -> str:
    """At any time and in any weather that the level allows."""
    times, weathers = allowed(sim.built_level)
    return f"weather {dice.choice(times)} {dice.choice(weathers)}" if times and weathers else "restart"


def _mash(sim: Simulation, dice: Random) -> str:
    held = {*dice.sample(sorted(CONTROLS), dice.randint(0, 4)), *["forward"] * (dice.random() < 0.7)}
    keys = "; ".join(f"{'+' if name in held else '-'}{name}" for name in CONTROLS)
    look = f"setang {dice.uniform(-180, 180):.1f} {dice.triangular(-90, 90):.1f}"
    return f"{look}; {keys}; wait {dice.randint(1, 180)}"


def _play_properly(sim: Simulation, dice: Random) -> str:
    return f"autoplay {dice.randint(2, 20)} {dice.choice(('careful', 'careful', 'charge', 'sneak'))}"


def _take_a_weapon(sim: Simulation, dice: Random) -> str:
    return f"give {dice.choice(sorted(sim.catalog.weapons))}; wait 40; +attack; wait 20; -attack; wait 1"


def _go_elsewhere(sim: Simulation, dice: Random) -> str:
    """Chance alone would never take it far from the start."""
    return f"setpos {_a_stand(sim, dice)}; wait 30"


def _call_company(sim: Simulation, dice: Random) -> str:
    if dice.random() < 0.1 and len(sim.state.birds) < _MOST_BIRDS:
        return "birds 20; wait 1"
    kinds = sorted(sim.catalog.enemies.keys() - {"npc_runner", "npc_squadmate"})  # a runner leaves any level
    return _spawned(sim, f"{dice.choice(kinds)} {_a_stand(sim, dice)}")


def _drop_something(sim: Simulation, dice: Random) -> str:
    if len(sim.state.spawned_keys) >= _MOST_SPAWNED:
        return ""
    model = dice.choice(sorted(file.name for file in content_files("models/loose", ".bam")))
    x, y, z = sim.eye(sim.creature_of(sim.state.players[0]))
    if dice.random() < 0.25:
        return f"spawn misc_barrel {_a_stand(sim, dice)}; wait 20"
    return f"spawn prop_physics {x:.2f} {y:.2f} {z:.2f} 0 model=models/loose/{model}; wait 20"


def _lead(sim: Simulation, dice: Random) -> str:
    leader = sim.creature_of(sim.state.players[0])
    if not leader.is_alive:
        return ""
    if len(mates_of(sim, leader)) < dice.randint(1, MOST_MATES):
        return _spawned(sim, "npc_squadmate {:.2f} {:.2f} {:.2f}".format(*sim.position(leader)))
    foes = [f'attack "{id_name(each.id)}"' for each in sim.living() if each.is_foe_of(leader)]
    places = [f"{verb} {_a_stand(sim, dice)}" for verb in ("move", "clear")]
    order = dice.choice(["follow", "hold", "quiet", "assault", *places, *dice.sample(foes, bool(foes))])
    return f"order {order}; wait {dice.randint(1, 300)}"


def _have_a_friend(sim: Simulation, dice: Random) -> str:
    """He comes, plays for a while with his keys left as they were, or goes."""
    name, present = dice.choice(_FRIENDS), [each.name for each in sim.present_players()]
    if name not in present:
        return f"join {name}; wait 1" if len(sim.present_people()) < most_players(sim) else ""
    if dice.random() < 0.3:
        return f"part {name}; wait 1"
    played = dice.choice((_mash, _play_properly, _take_a_weapon))(sim, dice)
    return f"possess {name}; {played}; possess {sim.state.players[0].name}"


def _hurry_the_story(sim: Simulation, dice: Random) -> str:
    story = sim.state.story
    if story.open_choice and len(sim.present_players()) == 1:
        return f"choose {dice.randint(1, len(story.open_choice.options))}; wait 1"
    return f"skip {dice.choice(('scene', 'line'))}; wait 1" if story.scene else ""


def _toggle_god(sim: Simulation, dice: Random) -> str:
    return "god" if sim.state.players[0].cheats.god != (dice.random() < 0.8) else ""


def _spawned(sim: Simulation, what: str) -> str:
    return f"spawn {what}" if len(sim.state.creatures) < _MOST_CREATURES else ""


def _a_stand(sim: Simulation, dice: Random) -> str:
    """A place on the navmesh where the level has put somebody or something."""
    places = [entity.position for entity in sim.level.entities if entity.classname.startswith(_STANDS)]
    place = dice.choice(places or [sim.level.start])
    path = sim.nav.path(place, place)
    return " ".join(f"{value:.3f}" for value in (path.points[-1] if path.found else sim.level.start))


_WHIMS: dict[Callable[[Simulation, Random], str], float] = {
    _mash: 50,
    _hurry_the_story: 20,
    _take_a_weapon: 10,
    _lead: 8,
    _go_elsewhere: 6,
    _play_properly: 6,
    _have_a_friend: 6,
    _call_company: 5,
    _toggle_god: 4,
    _drop_something: 3,
}
