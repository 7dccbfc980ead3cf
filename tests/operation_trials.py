"""The bot, which cannot die here, plays operations drawn by lot. It prints each, and how many it won.

PYTHONPATH=src python tests/operation_trials.py FIRST COUNT LEVEL... [--plots FOLDER]

Trial N is always the same operation on the same levels, so a long run can be made in pieces.
"""

import argparse
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

from mozu.app.operations import kinds_in, threats_in
from mozu.core.content.mounts import mount_content
from mozu.level.level import find_level
from operation_plots import plan_of, plot
from scenes import Player, write_level

LONGEST, LONGEST_STEP = 900, 240  # seconds: for an operation, and for one objective of a raid


def play(player, seconds=LONGEST):
    """Gives where the bot was at each second."""
    route, sim, objective, since = [], player.sim, None, 0
    player.run("god")
    while sim.state.status == "playing" and len(route) < min(seconds, since + LONGEST_STEP):
        route.append(sim.position(sim.player))
        player.run("autoplay 1")
        player.game.unread_events.clear()
        if sim.state.objective != objective or sim.state.setup.mode == "defend":
            objective, since = sim.state.objective, len(route)
    return route


def trial(player, number, level, plots):
    dice, catalog = random.Random(number), player.game.catalog
    kind, threat = dice.choice(kinds_in(catalog)), dice.choice(threats_in(catalog))
    asked, began = f'{kind} "{level}" {dice.randrange(100_000)} {threat}', time.process_time()
    before = player.sim
    player.run(f"operation {asked}", may_fail=True)
    title = f"{number}: {asked.replace(level, find_level(level).stem)}"
    if player.sim is before:
        print(title, "is refused", flush=True)
        return "refused"
    plan, route, state = plan_of(player), play(player), player.sim.state
    outcome = f"{state.status} after {len(route)} s"
    print(title, outcome, f"({time.process_time() - began:.0f} s to play)", flush=True)
    if state.status != "won":
        print(" ", player.game.texts(state.story.reason or state.objective), state.objective_place)
        print(*(f"  {each}" for each in player.run("autolog")[0]["items"][-6:]), sep="\n", flush=True)
    if plots:
        plot(player.sim, plan, route, f"{title}: {outcome}").save(plots / f"{number:03}.png")
    return state.status


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("levels", nargs="+")
    parser.add_argument("--plots", type=Path, help="a folder for each one's plan and the bot's route")
    asked, outcomes = parser.parse_args(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        mount_content()
        player, numbers = Player(write_level(folder), folder), range(asked.first, asked.first + asked.count)
        for number in sorted(numbers, key=lambda each: each % len(asked.levels)):
            outcomes[trial(player, number, asked.levels[number % len(asked.levels)], asked.plots)] += 1
    print(dict(outcomes))


if __name__ == "__main__":
    main()
