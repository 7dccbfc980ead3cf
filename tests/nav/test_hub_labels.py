"""Paths that are looked up in hub labels, against those that A* searches for."""

import random
from itertools import pairwise

import numpy as np
import pytest

from mozu.nav import hub_labels
from mozu.nav.mesh import LinkKind
from mozu.nav.query import NavMeshQuery
from scenes import box, entity, ramp

HALL = box((-20, -20, -1), (20, 20, 0))
NO_SEARCH = 0  # the most work allowed


@pytest.fixture
def ways(play):
    """Pillars, a pool that hurts, and a ramp up to a deck that can be dropped from."""
    chance = random.Random(5)
    corners = [(chance.uniform(-18, 16), chance.uniform(-18, -2)) for _ in range(25)]
    pillars = [box((x, y, 0), (x + chance.uniform(0.3, 3), y + 1, 3)) for x, y in corners]
    pool = entity("trigger_hurt", box((8, 3, 0), (14, 9, 0.2), "trigger"))
    return play(*pillars, ramp(2, 30), box((-9, 6, 0), (3, 12, 2.3)), entities=[pool], floor=HALL).sim.nav


def pairs_on(ways, count):
    places, chance = ways.places((0, 0, 0), (0, 0, 0), 30.0, 1.0, 200.0).points.tolist(), random.Random(1)
    return [(tuple(chance.choice(places)), tuple(chance.choice(places))) for _ in range(count)]


def test_hub_labels_give_paths_as_short_as_a_search_does(ways):
    searching, pairs = NavMeshQuery(ways.mesh), pairs_on(ways, 400)
    read, searched = ([each.path(*pair) for pair in pairs] for each in (ways, searching))
    assert all(path.found for path in read) and any(LinkKind.DROP in path.gaits for path in read)
    ours, theirs = (np.array([path.length for path in paths]) for paths in (read, searched))
    assert ours.sum() < 1.003 * theirs.sum() and (ours < 1.05 * theirs + 2.0).all()
    assert sum(ways.path(*pair, NO_SEARCH).found for pair in pairs) > 360


def test_a_path_never_bends_where_one_could_walk_straight(ways):
    pairs = [
        pair for pair in pairs_on(ways, 1500) if max(pair[0][1], pair[1][1]) < 0 and ways.is_straight(*pair)
    ]
    bends = [ways.path(*pair).length - np.linalg.norm(np.subtract(*pair)) for pair in pairs]
    assert len(pairs) > 50 and max(bends) < 0.15


def test_no_leg_of_a_path_cuts_a_corner_of_the_mesh(ways):
    paths = [ways.path(*pair) for pair in pairs_on(ways, 400)]
    legs = [leg for path in paths if LinkKind.DROP not in path.gaits for leg in pairwise(path.points)]
    assert sum(not ways.is_straight(*leg) for leg in legs) <= len(legs) // 500


def test_a_path_that_is_shut_is_searched_round_until_it_opens(play):
    panel = entity("func_breakable", box((-1, 4, 0), (1, 4.5, 4)), targetname="panel")
    player = play(box((-9, 4, 0), (-1, 4.5, 4)), box((1, 4, 0), (12, 4.5, 4)), entities=[panel], floor=HALL)
    ends = (0, 0, 0), (0, 8, 0)
    assert player.sim.nav.path(*ends).length == pytest.approx(20.9, abs=0.3)
    assert not player.sim.nav.path(*ends, NO_SEARCH).found
    player.run("fire panel")
    assert player.sim.nav.path(*ends, NO_SEARCH).points == list(ends)


def test_a_level_too_large_for_hub_labels_is_searched(play, monkeypatch):
    monkeypatch.setattr(hub_labels, "MOST_ENTRIES", 10)
    ways, ends = play(box((-9, 4, 0), (9, 4.5, 4)), floor=HALL).sim.nav, ((0, 0, 0), (0, 8, 0))
    assert ways.path(*ends).found and not ways.path(*ends, NO_SEARCH).found


def test_a_floor_of_one_polygon_needs_no_stations(play):
    ways = play(floor=box((1, 1, -1), (9, 9, 0)), start="").sim.nav
    assert len(ways.mesh.polygons) == 1 and ways.path((2, 2, 0), (8, 7, 0)).points == [(2, 2, 0), (8, 7, 0)]
