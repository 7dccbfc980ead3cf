"""How many orders to a reachable place a squad of three carries out. It prints the manual's figures.

PYTHONPATH=src python tests/order_trials.py SEEDS [LEVEL...]

Without levels it takes ours, and the public ones in ../shared/data if they are there. On each seed the squad
begins at a random place, with the level's soldiers left out, and is told to move to another. On every third
seed it is then told to clear a third place, and on every third to follow the player there.
"""

import logging
import math
import random
import sys
import tempfile
from collections import Counter

from mozu.core.content.mounts import mount_content
from mozu.level.level import find_level, level_names
from mozu.nav.mesh import LinkKind
from mozu.sim.squadmates.roster import footing
from scenes import ROOT, Player, write_level

SHORTEST, LONGEST = 8.0, 60.0  # metres on foot
NEAR = {"move": 4.0, "follow": 6.0, "clear": 12.0}  # metres from the place that every man must be within


def fair_seconds(verb, path):
    """Ten seconds more than half a walking pace takes; and time for each ladder or lift, and for a room."""
    rides = sum(gait in (LinkKind.LADDER, LinkKind.LIFT) for gait in path.gaits)
    return 10 + path.length / 1.9 + 15 * rides + 20 * (verb == "clear")


def place_near(sim, dice, start):
    """With the way to it, or None."""
    found = sim.nav.places(start, start, LONGEST, 2.0, LONGEST, one_way=True).points.tolist()
    for place in map(tuple, dice.sample(found, min(len(found), 30))):
        path = sim.nav.path(start, place)
        if path.found and SHORTEST < path.length < LONGEST and not sim.nav.is_risky(place):
            return place, path
    return None


def carry_out(player, verb, place, path):
    """What went wrong, if anything did."""
    sim, where = player.sim, "{} {} {}".format(*place)
    mates = [each for each in sim.living() if each.mate]
    events = player.events(
        f"setpos {where}; order follow" if verb == "follow" else f"order {verb} {where}", "order"
    )
    for _ in range(math.ceil(fair_seconds(verb, path) * 2)):
        if ended := [each for each in events if each["state"] in ("done", "refused")]:
            furthest = max(math.dist(footing(sim, each), place) for each in mates)
            is_whole = all(each.health > 0 for each in mates)
            return ended[0]["why"] or (
                "lost a man" if not is_whole else "too far" if furthest > NEAR[verb] else ""
            )
        events = player.events("wait 30", "order")
    return "too slow"


def trial(player, seeds):
    tally = Counter()
    for player.game.seed in seeds:
        player.run("restart; lua skirmish.due = math.huge")
        sim, dice = player.sim, random.Random(player.game.seed)
        here = sim.nav.nearest(sim.position(sim.player)) or sim.level.start
        for _ in range(dice.randrange(4)):
            further = place_near(sim, dice, here)
            here = further[0] if further and sim.nav.path(further[0], here).found else here
        round_him = sim.nav.places(here, here, 3.0, 1.2, 6.0).points.tolist()
        round_him = [
            each for each in round_him if math.dist(each, here) > 0.8 and sim.nav.is_straight(here, each)
        ]
        round_him = [each for each in round_him if not sim.nav.is_risky(each)]
        player.run("god; setpos {} {} {}".format(*here))
        for x, y, z in (round_him + [here] * 3)[:3]:
            player.run(f"spawn npc_squadmate {x} {y} {z + 0.2}")
        for verb in ("move", *((), ("clear",), ("follow",))[player.game.seed % 3]):
            if (goal := place_near(sim, dice, here)) is None:
                break
            fault = carry_out(player, verb, *goal)
            tally[verb, not fault] += 1
            if fault:
                men = [[round(x, 1) for x in sim.position(each)] for each in sim.living() if each.mate]
                print(
                    f"  seed {player.game.seed}: {verb} from {here} to {goal[0]}: {fault}; at {men}",
                    flush=True,
                )
                break
            here = goal[0]
    return tally


def _main(seeds, *levels):
    mount_content()
    logging.disable(logging.WARNING)
    public = sorted((ROOT.parent / "shared" / "data").rglob("*.map"))
    total = Counter()
    with tempfile.TemporaryDirectory() as folder:
        player = Player(write_level(folder), folder)
        player.game.catalog = player.game.catalog.with_values("skirmish", squad=[])
        for name in levels or [*level_names(), *(str(each) for each in public if each.parent.name == "map")]:
            player.game.open(file := find_level(name), "skirmish")
            total += (tally := trial(player, range(int(seeds))))
            print(f"{file.stem}: {_figures(tally)}", flush=True)
    print(f"all: {_figures(total)}")


def _figures(tally):
    return ", ".join(
        f"{verb} {tally[verb, True]} of {tally[verb, True] + tally[verb, False]}" for verb in NEAR
    )


if __name__ == "__main__":
    _main(*sys.argv[1:])
