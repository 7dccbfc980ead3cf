"""Other people's levels: the Moving AI benchmarks, Recast's dungeon and three Quake maps."""

import math
import random

import numpy as np
import pytest

from grid_maps import grid_level, read_grid, read_problems
from mozu.sim.routes.requests import order
from scenes import Player


@pytest.fixture
def open_level(tmp_path):
    players = []

    def start(path):
        players.append(Player(path, tmp_path / "user"))
        players[-1].run("ignoreall; god")
        return players[-1]

    yield start
    for player in players:
        player.game.close()


@pytest.mark.parametrize("name", ["arena", "den201d", "maze512-32-9"])
def test_moving_ai_problems_are_solved_in_no_more_than_their_optima(public_data, tmp_path, open_level, name):
    rows = read_grid(public_data / f"nav/{name}.map")
    (level := tmp_path / "grid.map").write_text(grid_level(rows))
    nav, ratios = open_level(level).sim.nav, []
    for start, goal, optimum in random.Random(1).sample(
        read_problems(public_data / f"nav/{name}.map.scen"), 80
    ):
        path = nav.path(start, goal)
        assert path.found
        ratios.append(path.length / optimum)
        for a, b in zip(path.points, path.points[1:], strict=False):
            cells = np.linspace(a, b, int(math.dist(a, b) * 3) + 2).astype(int).tolist()
            assert all(rows[y][x] == "." for x, y, _ in cells)
    assert np.mean(ratios) < 0.98 and max(ratios) < 1.03


def test_the_dungeon_is_walked_from_end_to_end(public_data, open_level):
    player = open_level(public_data / "nav/dungeon.obj")
    player.run("spawn npc_soldier -13 -3 0.5 0 walker; goto walker 20 88 15; wait 2400")
    assert player.actor("walker")["pos"] == pytest.approx([20, 88, 15], abs=0.3)


@pytest.mark.parametrize("name", ["lqdm13", "lqdm2_old", "qodot_baked_lighting"])
def test_soldiers_reach_wherever_a_path_is_found(public_data, open_level, name):
    player, chance = open_level(public_data / f"map/{name}.map"), random.Random(3)
    sim, start = player.sim, player.sim.level.start
    places = sim.nav.places(start, start, 30.0, longest=30.0).points.tolist()
    player.run("noclip")
    for goal in chance.sample(places, 8):
        player.run("spawn npc_soldier {} {} {}; wait 20".format(*start))
        order(sim, sim.state.creatures[-1], tuple(goal))
    player.run("wait 720")
    assert {soldier.route.status for soldier in sim.state.creatures[-8:]} == {"arrived"}
