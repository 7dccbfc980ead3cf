"""Four bots play a game together. As a program, it prints how each game went.

PYTHONPATH=src python tests/company_trials.py god|mortal|restless "map works" "operation rescue yard 1" ...

`restless` is `god`, with one after another leaving for a while.
"""

import sys
import tempfile
import time
from collections import Counter

from mozu.core.content.mounts import mount_content
from mozu.sim.attendance import arrive, depart
from mozu.sim.autoplay.behaviours import hand_over
from scenes import Player, write_level

OTHERS = "kei", "ren", "aki"
LONGEST_OBJECTIVE = 200 * 60  # ticks, after which they count as stuck
_AWAY = 25 * 60  # ticks


def _come_and_go(sim):
    turn, phase = divmod(sim.state.tick, _AWAY)
    if phase == 1:
        for each in [each for each in sim.state.players if each.is_away]:
            hand_over(sim, arrive(sim, each.name), 10**6, "careful")
        depart(sim, sim.state.players[turn % 4])


def play_together(player, beginning, manner):
    """Gives how many events there were of each kind that befell a player."""
    player.run(beginning)
    missing = [name for name in OTHERS if all(each.name != name for each in player.sim.state.players)]
    player.run("".join(f"join {name};" for name in missing) + "restart")
    state, tally, since, objective = player.sim.state, Counter(), 0, None
    for each in state.players:
        each.cheats.god = manner != "mortal"
        hand_over(player.sim, each, 10**6, "careful")
    ids = {player.sim.creature_of(each).id for each in state.players}
    while state.status == "playing" and state.tick < since + LONGEST_OBJECTIVE:
        if manner == "restless":
            _come_and_go(player.sim)
        for event in player.game.world.step({}):
            if (kind := event.__struct_config__.tag) in ("down", "helped", "death"):
                tally[kind] += event.target_id in ids
            tally.update([kind] * (kind in ("revived", "checkpoint")))
        if objective != (state.objective, state.objective_name):
            since, objective = state.tick, (state.objective, state.objective_name)
    return tally


def _main(manner, *beginnings):
    mount_content()
    for beginning in beginnings:
        with tempfile.TemporaryDirectory() as folder:
            player, began = Player(write_level(folder), folder), time.process_time()
            tally, state = play_together(player, beginning, manner), player.sim.state
            cost = time.process_time() - began
            kills = [each.score.kills for each in state.players]
            print(
                f"{beginning}: {state.status} after {state.tick / 60:.0f} s ({cost:.0f} s"
                f" of CPU), kills {kills}, {dict(tally)} {state.story.reason}",
                flush=True,
            )
            for each in player.sim.present_players():
                notes = Counter(
                    word for line in each.pilot.log for word in ("stuck", "cut off") if word in line
                )
                print(f"  {each.name} at {player.sim.position(player.sim.creature_of(each))} {dict(notes)}")
                shown = [line for line in each.pilot.log if "stuck" in line or "cut off" in line]
                print(
                    *(f"    {line}\n" for line in (shown if state.status == "won" else each.pilot.log)[-8:]),
                    end="",
                )


if __name__ == "__main__":
    _main(*sys.argv[1:])
