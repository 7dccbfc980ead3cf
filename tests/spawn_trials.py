"""A deathmatch of sixteen, in which every spawn is checked for an enemy's sight. Fails if one was in it.

PYTHONPATH=src:tests python tests/spawn_trials.py SECONDS LEVEL...
"""

import sys
import tempfile
from pathlib import Path

from mozu.core.content.mounts import mount_content
from mozu.level.collision import CollisionMask
from mozu.sim.autoplay.behaviours import hand_over
from mozu.sim.clock import TICK, ticks
from scenes import Player, write_level

PEOPLE = 16  # on `autoplay`, as a mode would add fewer bots to a cramped level


def is_seen(sim, man):
    x, y, z = sim.position(man)
    sides = (0, 0), (0.3, 0), (-0.3, 0), (0, 0.3), (0, -0.3)
    body = [(x + a, y + b, z + up) for a, b in sides for up in (0.2, 1, 1.7)]
    eyes = [sim.eye(each) for each in sim.living() if each.is_foe_of(man)]
    return any(not sim.level.collision.trace(eye, part, CollisionMask.SIGHT) for eye in eyes for part in body)


def trial(game, level, seconds):
    """Gives how many were spawned in sight."""
    game.run(f'mode deathmatch "{level}"')
    game.run(";".join(f"join guest{number}" for number in range(len(game.sim.present_people()), PEOPLE)))
    sim, in_sight, waits = game.sim, 0, []
    for player in sim.present_people():
        hand_over(sim, player, ticks(seconds), "careful")
    delay = game.lua("game.config('deathmatch').respawn")
    men = [sim.creature_of(each) for each in sim.present_people()]
    while sim.state.tick < ticks(seconds) and sim.state.status == "playing":
        dead = [(each, each.died_at) for each in men if not each.is_alive]
        game.game.tick({})
        game.game.unread_events.clear()
        for man, died_at in dead:
            if man.is_alive:
                in_sight += is_seen(sim, man)
                waits.append(max((sim.state.tick - (died_at or 0)) * TICK - delay, 0.0))
    late = sum(each > 1.0 for each in waits)
    print(f"{Path(level).name}: {in_sight} of {len(waits)} spawns were in sight.", end=" ")
    print(f"{late} waited for over a second more, and the longest for {max(waits):.1f} s.", flush=True)
    return in_sight


if __name__ == "__main__":
    mount_content()
    with tempfile.TemporaryDirectory() as folder:
        player = Player(write_level(folder), folder)
        sys.exit(sum(trial(player, level, float(sys.argv[1])) for level in sys.argv[2:]) > 0)
