"""Shots at a runner's head, aimed by what is on a guest's screen."""

from mozu.sim.angles import ahead, angles_towards, direction
from mozu.sim.characters.poses import placement, pose_all
from mozu.sim.weapons.hitscan import hitscan

STEADY_GUN = {  # so that a round goes just where the crosshair is, and the runner lasts
    "config/weapons/ak47.toml": "spread = 0.0\nspread_aimed = 0.0\nbloom = 0.0\nclimb = 0.0\n"
    "damage = 0.01\nmagazine = 500\n"
}


def aim_at_head(game, name, dice):
    """Anywhere on it or just beside it. Gives the zone that is then under the crosshair, if any."""
    sim, assets = game.sim, game.catalog.characters
    runner = next(each for each in sim.state.creatures if each.name == name)
    pose = placement(runner.anim) @ pose_all(assets, [runner])[0]
    x, y, z = pose[assets.person(runner.model).build.skeleton.index["head"], :3, 3].tolist()
    eye, point = sim.eye(game.me), (x + dice.uniform(-0.12, 0.12), y, z + dice.uniform(-0.02, 0.22))
    game.controls.aim(game.player, *angles_towards(eye, point))
    struck = hitscan(sim, eye, ahead(eye, direction(*angles_towards(eye, point)), 100.0), game.me)
    return struck.zone if struck else None
