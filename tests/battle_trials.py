"""Fights of the bot against six to eight riflemen, anywhere on a level. Prints the manual's figures.

PYTHONPATH=src python tests/battle_trials.py DIFFICULTY FIGHTS LEVEL...

The bot cannot die, so every fight goes to its end. On even seeds they come for it; on odd ones it goes in.
"""

import random
import sys
import tempfile
from collections import Counter

from mozu.core.content.mounts import mount_content
from mozu.level.level import find_level
from mozu.sim.ai.orders import alert
from mozu.sim.ai.spawn_points import find_spawn_points
from mozu.sim.entities.objectives import set_objective
from scenes import Player, write_level

LONGEST_FIGHT = 75  # seconds
TACTICS = {"flank": "flank", "detour": "flank", "retreat": "retreat", "bound": "bound", "siege": "siege"}


def fight(player, seed):
    """On a level that has been emptied. Gives a tally, or None if there is nowhere to put the enemy."""
    sim, dice = player.sim, random.Random(seed)
    sim.state.seed, start = seed, sim.position(sim.player)
    places = [tuple(each) for each in sim.nav.places(start, start, 80.0, 3.0, 160.0).points.tolist()]
    here = next(
        p
        for p in dice.sample(places, len(places))
        if sim.nav.path(p, start).found and not sim.nav.is_risky(p)
    )
    player.run("god; give ak47; setpos {} {} {}; wait 1".format(*here))
    sim.player.gun.reserve = 600
    posts = find_spawn_points(sim, sim.player, 6 + seed % 3)
    if len(posts) < 6:
        return None
    player.run(
        "".join("spawn npc_soldier {} {} {} {};".format(*each, dice.uniform(0, 360)) for each in posts)
    )
    men, shown, fired = sim.state.creatures[1:], set(), set()
    if seed % 2 == 0:
        for man in men:
            alert(sim, man, here)
    for _ in range(LONGEST_FIGHT * 2):
        if not (left := [each for each in men if each.is_alive and each.is_foe_of(sim.player)]):
            break
        if seed % 2 or fired:
            set_objective(sim, "Fight", sim.position(left[0]))
        for shot in player.events("autoplay 0.5 careful", "shot"):
            if shot["by"] != "player":
                (shown if shot["weapon"] in ("grenade", "smoke") else fired).add(
                    shot["weapon"] if shot["weapon"] in ("grenade", "smoke") else shot["by"]
                )
        shown.update(TACTICS[each.mind.state] for each in left if _is_really_at_it(each))
    return Counter(
        dict.fromkeys(shown, 1),
        fights=1,
        men=len(men),
        fired=len(fired),
        most_fired=len(fired) > len(men) / 2,
        tactical=bool(shown & {"flank", "grenade", "retreat"}),
        surrendered=sum(each.mind.state == "surrendered" for each in men),
        unfinished=bool(left),
        damage=round(player.game.player.score.damage_taken),
        seconds=sim.state.tick // 60,
    )


def _is_really_at_it(man):
    """An order to flank that comes to nothing is no flank."""
    has_set_out = man.route.status == "walking" or man.mind.state == "siege"
    return man.mind.state in TACTICS and has_set_out


def _main(difficulty, fights, *levels):
    mount_content()
    total = Counter()
    with tempfile.TemporaryDirectory() as folder:
        player = Player(write_level(folder), folder, overrides=[f"difficulty={difficulty}"])
        player.game.catalog = player.game.catalog.with_values("skirmish", squad=[])
        for level in levels:
            player.game.open(find_level(level))
            player.run("skirmish; lua skirmish.due = math.huge")  # so that no wave comes
            empty, tally = player.game.world.snapshot(), Counter()
            for seed in range(int(fights)):
                player.game.world.restore(empty)
                tally.update(fight(player, seed) or ())
            print(level.rpartition("/")[2], dict(tally), flush=True)
            total.update(tally)
    print("all", dict(total))


if __name__ == "__main__":
    _main(*sys.argv[1:])
