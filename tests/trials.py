"""Long trials of the soldiers and the bot. As a program, it prints the figures that the manual reports.

PYTHONPATH=src python tests/trials.py hunt LEVEL MINUTES
PYTHONPATH=src python tests/trials.py courtyard DIFFICULTY MANNER GAMES
PYTHONPATH=src python tests/trials.py mission LEVEL DIFFICULTY MANNER GAMES
PYTHONPATH=src python tests/trials.py sneak LEVEL DIFFICULTY GAMES
"""

import math
import random
import sys
import tempfile
from collections import Counter

from mozu.core.content.mounts import mount_content
from mozu.level.level import find_level
from mozu.sim.ai.orders import alert
from mozu.sim.autoplay.behaviours import hand_over, has_more_to_play
from mozu.sim.entities.objectives import set_objective
from scenes import Player, box, write_level

LONGEST_MISSION = 1200  # seconds
STUCK_SECONDS = 20  # with somewhere to go, and never a metre from one spot


def hunt(player, seconds, soldiers=8):
    """The player runs from place to place, unarmed; whoever has lost interest is told where he is."""
    sim, dice, tally = player.sim, random.Random(1), Counter()
    start = sim.position(sim.player)
    reachable = [tuple(each) for each in sim.nav.places(start, start, 80.0, 2.0, 160.0).points.tolist()]
    places = [
        each for each in dice.sample(reachable, min(len(reachable), 150)) if sim.nav.path(each, start).found
    ]
    player.run("god;" + "".join("spawn npc_soldier {} {} {};".format(*each) for each in places[:soldiers]))
    hunters = sim.state.creatures[-soldiers:]
    rests = {each.number: (sim.position(each), 0) for each in hunters}
    for second in range(seconds):
        if second % 30 == 0 or math.dist(sim.position(sim.player), sim.state.objective_place) < 3:
            set_objective(sim, "Run", dice.choice(places))
        sim.player.guns.clear()
        sim.player.drawn = sim.player.drawn_before = 0
        was_at = sim.position(sim.player)
        player.run("autoplay 1 charge")
        tally["metres roamed"] += round(math.dist(was_at, sim.position(sim.player)))
        for event in player.events("", "shot", "death", "hit"):
            tally[_reckoning(event)] += 1
        for hunter in (each for each in hunters if each.is_alive):
            hunter.health, here = 100.0, sim.position(hunter)
            if hunter.mind.mood == "idle":
                alert(sim, hunter, sim.position(sim.player))
            tally[hunter.mind.state] += 1
            tally["gave up a route"] += hunter.route.status == "failed"
            tally["out of the world"] += bool(here[2] < sim.level.bounds[0, 2] - 1)
            has_somewhere_to_go = hunter.route.status in ("waiting", "walking", "failed")
            if math.dist(here, rests[hunter.number][0]) > 1 or not has_somewhere_to_go:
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


def wins_the_courtyard(player, manner):
    player.run(f"setpos -0.8 0.3 0; {GARRISON}")
    while len(player.sim.living()) > 1 and player.sim.player.is_alive and player.sim.state.tick < 60 * 180:
        player.run(f"autoplay 1 {manner}")
    return player.sim.living() == [player.sim.player]


def _play_mission(player, manner, seeds):
    """With one life: no checkpoint is tried again."""
    outcomes = Counter()
    for player.game.seed in seeds:
        status = player.run(f"restart; autoplay {LONGEST_MISSION} {manner}; dump mission")[-1]
        outcomes[status["status"]] += 1
        state, place = player.sim.state, "{:.0f} {:.0f} {:.0f}".format(*player.after()["pos"])
        score = player.game.player.score
        print(
            f"seed {state.seed}: {status['status']} after {state.tick / 60:.0f} s at {place}, with"
            f" {score.kills} kills, {score.damage_taken:.0f} damage: {status['objective']}",
            flush=True,
        )
    return outcomes


def sneaks(player, seconds):
    """Lets the bot sneak. Says whether it stayed unseen: whether no enemy ever had it in full sight.

    That is the one way in which sight makes a man `excited`. He may have glimpsed it, or found a body.
    """
    sim, is_unseen = player.sim, True
    hand_over(sim, player.game.player, seconds * 60, "sneak")
    while has_more_to_play(sim, player.game.player):
        player.game.world.step({})
        is_unseen &= not any(
            each.mind and each.mind.sees for each in sim.state.creatures if each.is_foe_of(sim.player)
        )
    return is_unseen


def _sneak_through(player, seeds):
    outcomes = Counter()
    for player.game.seed in seeds:
        player.run("restart")
        is_unseen, state = sneaks(player, LONGEST_MISSION // 2), player.sim.state
        outcome = f"{state.status} {'unseen' if is_unseen else 'seen'}"
        outcomes[outcome] += 1
        kills = player.game.player.score.kills
        print(f"seed {state.seed}: {outcome} after {state.tick / 60:.0f} s, with {kills} kills", flush=True)
    return outcomes


def _main(trial, *arguments):
    mount_content()
    with tempfile.TemporaryDirectory() as folder:
        if trial == "hunt":
            print(dict(hunt(Player(arguments[0], folder), round(float(arguments[1]) * 60))))
            return
        if trial == "sneak":
            player = Player(write_level(folder), folder, overrides=[f"difficulty={arguments[1]}"])
            player.game.open(find_level(arguments[0]))
            print(dict(_sneak_through(player, range(int(arguments[2])))))
            return
        *level, difficulty, manner, games = arguments
        settings, seeds = [f"difficulty={difficulty}"], range(int(games))
        if trial == "mission":
            player = Player(write_level(folder), folder, overrides=settings)
            player.game.open(find_level(*level))
            print(dict(_play_mission(player, manner, seeds)))
        else:
            players = (Player(write_level(folder, *COURTYARD), folder, seed, (), settings) for seed in seeds)
            print(f"won {sum(wins_the_courtyard(player, manner) for player in players)} of {games}")


if __name__ == "__main__":
    _main(*sys.argv[1:])
