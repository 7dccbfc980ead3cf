"""Bots that play against soldiers. As a program, it runs the long trials that docs/enemies.md reports.

PYTHONPATH=src python tests/skirmishes.py hunt LEVEL MINUTES
PYTHONPATH=src python tests/skirmishes.py duel DIFFICULTY GAMES
"""

import math
import random
import sys
import tempfile
from collections import Counter

from mozu.core.mounts import mount_content
from mozu.sim.ai.orders import alert
from mozu.sim.routes.asking import go_to, stop
from scenes import Player, box, write_level

STUCK_SECONDS = 20  # with somewhere to go, and never a metre from one spot


def hunt(player, seconds, soldiers=8):
    """The player roams and fires now and then; whoever has lost interest is told where he is."""
    sim, dice, tally = player.sim, random.Random(1), Counter()
    start = sim.position(sim.player)
    reachable = [tuple(each) for each in sim.ways.places(start, start, 80.0, 2.0, 160.0).points.tolist()]
    places = [
        each for each in dice.sample(reachable, min(len(reachable), 150)) if sim.ways.path(each, start).found
    ]
    player.run("god;" + "".join("spawn npc_soldier {} {} {};".format(*each) for each in places[:soldiers]))
    hunters = sim.state.creatures[-soldiers:]
    rests = {each.number: (sim.position(each), 0) for each in hunters}
    for second in range(seconds):
        if not sim.player.route.is_under_way:
            go_to(sim, sim.player, dice.choice(places))
        sim.player.gun.ammo, was_at = 30, sim.position(sim.player)
        player.run("setang 0 89;" + ("+attack; wait 1; -attack; wait 59" if second % 5 == 0 else "wait 60"))
        tally["metres roamed"] += round(math.dist(was_at, sim.position(sim.player)))
        for event in player.events("", "shot", "death", "hit"):
            tally[_reckoning(event)] += 1
        for hunter in (each for each in hunters if each.is_alive):
            hunter.health, here = 100.0, sim.position(hunter)
            if hunter.mind.mood == "idle":
                alert(sim, hunter, sim.position(sim.player))
            tally[hunter.mind.state] += 1
            tally["out of the world"] += bool(here[2] < sim.level.bounds[0, 2] - 1)
            if math.dist(here, rests[hunter.number][0]) > 1 or hunter.route.status in (
                "none",
                "arrived",
                "partial",
            ):
                rests[hunter.number] = here, second
            tally["stuck"] += second - rests[hunter.number][1] == STUCK_SECONDS
    return tally


def _reckoning(event):
    if event["kind"] == "hit" and event["target"] != "player":
        return "friendly fire" if event["zone"] else "other harm"
    if event["kind"] == "death":
        return f"death of {event['target']} by {event['by']}"
    return "rounds" if event["kind"] == "shot" else event["kind"]


# The player starts behind a wall. Four riflemen wait among crates, 18 to 28 m beyond it.
COURTYARD = [
    box((-3, 1, 0), (0.8, 2, 2.5)),
    *(box((x, y, 0), (x + 2, y + 1.2, 2)) for x, y in ((-6, 16), (4, 19), (-1, 24), (10, 12), (-12, 22))),
]
GARRISON = "".join(f"spawn npc_soldier {x} {y} 0 180;" for x, y in ((2, 18), (7.5, 22), (-3, 22), (3, 28)))
HIDDEN, PEEKING = (-0.8, 0.3, 0.0), (1.5, 0.3, 0.0)


def duel(player, is_careful, seed):
    """Whether the player wins. Both bots take 0.3 s over each new target."""
    sim, dice = player.sim, random.Random(seed)
    player.run("setpos {} {} {};".format(*HIDDEN) + GARRISON)
    while sim.player.is_alive and len(sim.living()) > 1 and sim.state.tick < 60 * 180:
        (_play_carefully if is_careful else _play_carelessly)(player, dice)
    return sim.player.is_alive and len(sim.living()) == 1


def _in_view(sim):
    eye = sim.eye(sim.player)
    chests = [(x, y, z - 0.35) for x, y, z in map(sim.eye, sim.living()[1:])]
    return sorted(
        (each for each in chests if not sim.level.collision.trace(eye, each, 2)),
        key=lambda each: math.dist(each, eye),
    )


def _fire_at_nearest(player, dice, ticks, degrees_off):
    for chest in _in_view(player.sim)[:1]:
        off = math.dist(chest, player.sim.eye(player.sim.player)) * math.radians(degrees_off)
        point = " ".join(str(value + dice.uniform(-off, off)) for value in chest)
        standing = len(player.sim.living())
        player.run(f"lookat {point}; +attack; wait {ticks}")
        player.run("wait 18" if len(player.sim.living()) < standing else "")


def _play_carelessly(player, dice):
    """Walks at them in the open firing from the hip, and reloads where he stands."""
    sim = player.sim
    go_to(sim, sim.player, sim.position(sim.living()[1]), within=4.0, faces_travel=False)
    if not (sim.player.gun.ammo and _in_view(sim)):
        player.run("-attack; wait 18" if sim.player.gun.ammo else "-attack; +reload; wait 18; -reload")
    _fire_at_nearest(player, dice, 18, 2.0)
    player.run("wait 1")


def _play_carefully(player, dice):
    """Leans out for a few aimed bursts, reloads in cover, and leaves a grenade alone."""
    sim = player.sim
    if any(thing.state == "ticking" for thing in sim.state.things):
        _walk(player, (-1.5, -9.0, 0.0), 150)
    if not _in_view(sim):
        _walk(player, PEEKING if math.dist(sim.position(sim.player), PEEKING) > 0.4 else HIDDEN, 50)
    health = sim.player.health
    player.run("+aim; wait 18")
    while _in_view(sim) and sim.player.gun.ammo and sim.player.is_alive and sim.player.health == health:
        _fire_at_nearest(player, dice, 13, 1.0)
        player.run("-attack; wait 10")
    player.run("-aim")
    if sim.player.health < health or sim.player.gun.ammo < 10:
        _walk(player, HIDDEN, 50)
        player.run("+reload; wait 140; -reload" if sim.player.gun.ammo < 10 else "wait 1")


def _walk(player, place, ticks):
    go_to(player.sim, player.sim.player, place, within=0.1, faces_travel=False)
    player.run(f"wait {ticks}")
    stop(player.sim, player.sim.player)


def _main(trial, *arguments):
    mount_content()
    with tempfile.TemporaryDirectory() as folder:
        if trial == "hunt":
            print(dict(hunt(Player(arguments[0], folder), round(float(arguments[1]) * 60))))
            return
        level, games = write_level(folder, *COURTYARD), int(arguments[1])
        for is_careful in (False, True):
            players = (
                Player(level, folder, seed, (), [f"difficulty={arguments[0]}"]) for seed in range(games)
            )
            wins = sum(duel(player, is_careful, seed) for seed, player in enumerate(players))
            print(f"{'careful' if is_careful else 'careless'} play won {wins} of {games}")


if __name__ == "__main__":
    _main(*sys.argv[1:])
