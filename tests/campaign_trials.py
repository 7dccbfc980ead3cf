"""The bot plays missions on `normal`, going back to a checkpoint at each loss. Prints the manual's figures.

PYTHONPATH=src python tests/campaign_trials.py MANNER FIRST_SEED GAMES MISSION...

A sneaking bot takes the suppressed pistol, stones and no squad, and stops when it is first seen.
"""

import math
import sys
import tempfile
from dataclasses import dataclass

from mozu.core.content.mounts import mount_content
from mozu.level.level import find_level
from mozu.sim.autoplay.behaviours import hand_over, has_more_to_play
from mozu.sim.clock import TICK, ticks
from scenes import Player, write_level
from trials import LONGEST_MISSION

SNEAKS_WITH = "loadout pistol_suppressed stone squad 0"
TRIES = 5  # from any one checkpoint


@dataclass
class Stretch:
    seconds: int
    metres: int
    objectives: list[str]  # that it has done
    kills: int
    is_unseen: bool  # still


def sneak_until_seen(player, seconds):
    """By the debrief's rule, for the bot and its squad: see `_has_made_out` in sim/debrief/gathering.py."""
    sim, me = player.sim, player.game.player
    began, metres, objectives = sim.state.tick, 0.0, [sim.state.objective]
    hand_over(sim, me, ticks(seconds), "sneak")
    while has_more_to_play(sim, me) and me.conduct.seen_at is None and sim.state.debrief.minds_stealth:
        was_at = sim.position(sim.player)
        player.game.world.step({})
        metres += math.dist(was_at, sim.position(sim.player))
        if sim.state.objective not in objectives:
            objectives.append(sim.state.objective)
    done = [each for each in objectives if each and each != sim.state.objective]
    seconds = round((sim.state.tick - began) * TICK)
    return Stretch(seconds, round(metres), done, me.score.kills, me.conduct.seen_at is None)


def play_with_checkpoints(player, manner):
    """Gives where it lost, each time. It gives up after TRIES from the same checkpoint."""
    losses, checkpoints = [], []
    while True:
        player.run(f"autoplay {LONGEST_MISSION - player.sim.state.tick * TICK:.0f} {manner}")
        if player.sim.state.status != "lost":
            return losses
        losses.append("{:.0f} s at {:.0f} {:.0f} {:.0f}".format(_seconds(player), *player.after()["pos"]))
        checkpoints.append(player.game.progress.fallback)
        if checkpoints.count(checkpoints[-1]) == TRIES:
            return losses
        player.run("retry")


def _seconds(player):
    return player.sim.state.tick * TICK


def _main(manner, first_seed, games, *missions):
    mount_content()
    with tempfile.TemporaryDirectory() as folder:
        player = Player(write_level(folder), folder, overrides=["difficulty=normal"])
        for mission in missions:
            player.game.open(find_level(mission))
            for player.game.seed in range(int(first_seed), int(first_seed) + int(games)):
                player.run(f"{SNEAKS_WITH if manner == 'sneak' else ''}; restart")
                if manner == "sneak":
                    outcome = sneak_until_seen(player, LONGEST_MISSION)
                else:
                    losses = play_with_checkpoints(player, manner)
                    outcome = f"{player.sim.state.status} at {_seconds(player):.0f} s, having lost {losses}"
                print(f"{mission}, seed {player.game.seed}: {outcome}", flush=True)


if __name__ == "__main__":
    _main(*sys.argv[1:])
