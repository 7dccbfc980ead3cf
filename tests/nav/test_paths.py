"""Paths over the convex faces, against what the rectangles beneath them allow."""

import math
import random
from itertools import combinations, pairwise

import numpy as np
import pytest

from mozu.nav import second_core
from mozu.nav.brinks import rim_points
from mozu.nav.dijkstra import graph_of, shortest_paths
from mozu.nav.mesh import CELL, LinkKind, heights_at
from mozu.nav.obstacles import Obstacle, with_obstacles
from mozu.nav.query import NavMeshQuery
from mozu.sim.state.route import SOLDIER
from scenes import box, entity, ramp, wall_between

HALL = box((-20, -20, -1), (20, 20, 0))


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


def test_paths_are_nearly_as_short_as_any_from_corner_to_corner(ways):
    pairs = [pair for pair in pairs_on(ways, 400) if max(pair[0][1], pair[1][1]) < 0][:60]
    corners = [tuple(each) for each in ways.basis.faces.corners["point"].tolist() if each[1] < 0.5]
    points = [*(end for pair in pairs for end in pair), *corners]
    seen = [
        pair
        for pair in combinations(range(len(points)), 2)
        if ways.is_straight(*(points[each] for each in pair))
    ]
    edges = np.array([*seen, *(pair[::-1] for pair in seen)])
    graph = graph_of(
        len(points), *edges.T.copy(), np.array([math.dist(points[a], points[b]) for a, b in edges])
    )
    least = np.array([shortest_paths(graph, [2 * number])[0][2 * number + 1] for number in range(len(pairs))])
    ours = np.array([ways.path(*pair).length for pair in pairs])
    assert ours.sum() < 1.01 * least.sum() and (ours < 1.08 * least + 0.5).all()


def test_paths_keep_near_the_floor_and_drop_from_the_deck(ways):
    paths = [ways.path(*pair) for pair in pairs_on(ways, 300)]
    assert all(path.found for path in paths) and any(LinkKind.DROP in path.gaits for path in paths)
    legs = [leg for path in paths if LinkKind.DROP not in path.gaits for leg in pairwise(path.points)]
    middles = [np.mean(leg, axis=0).tolist() for leg in legs]
    assert max(math.dist(ways.nearest(middle), middle) for middle in middles) < 0.35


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


def test_a_slanting_corridor_of_many_rectangles_is_a_few_faces(play):
    walls = wall_between((-15, -9), (15, 7)), wall_between((-15, -6), (15, 10))
    nav = play(*walls, floor=HALL, start="").sim.nav
    rectangles, faces = (nav.mesh.polygons["z"] < 1).sum(), (nav.basis.faces.heights[:, 0] < 1).sum()
    assert rectangles > 5 * faces
    assert len(nav.path((-14, -7, 0), (14, 8, 0)).points) == 2


def test_whatever_is_shut_a_path_is_found_if_there_is_one_or_else_ends_nearest_to_its_goal(play):
    """Rooms in three rows of three, with a panel for each wall between two, and a deck to drop from."""
    chance, lines, rows = random.Random(2), (-6.5, 6.5), ((-20, -6.5), (-6.5, 6.5), (6.5, 20))
    panels = [box((at, low, 0), (at + 0.4, high, 6)) for at in lines for low, high in rows]
    panels += [box((low, at, 0), (high, at + 0.4, 6)) for at in lines for low, high in rows]
    entities = [entity("func_breakable", each) for each in panels]
    nav = play(box((-16, -16, 0), (-10, -10, 2.5)), entities=entities, floor=HALL).sim.nav
    polygons, links, parts = nav.mesh.polygons, nav.mesh.links, len(panels) + 1
    middles = (polygons["low"] + polygons["high"]) / 2
    middles = np.column_stack([middles, heights_at(polygons, middles)])
    for _ in range(25):
        nav.switch(
            np.zeros(parts, np.bool_) | (np.arange(parts) == 0),
            np.array([chance.random() < 0.6 for _ in range(parts)]),
        )
        ways, floors = links[links["is_open"]], np.flatnonzero(polygons["is_open"]).tolist()
        graph = graph_of(len(polygons), ways["source"], ways["target"].astype(np.int64), np.ones(len(ways)))
        for source, target in (chance.sample(floors, 2) for _ in range(12)):
            reached = np.isfinite(shortest_paths(graph, [source])[0])
            path, goal = nav.path(middles[source], middles[target]), middles[target]
            nearest = np.clip(goal[:2], polygons["low"][reached], polygons["high"][reached])
            gaps = np.linalg.norm(
                np.column_stack([nearest, heights_at(polygons[reached], nearest)]) - goal, axis=1
            )
            assert path.found == reached[target] and math.dist(path.points[-1], goal) < gaps.min() + CELL


def test_a_path_goes_round_a_panel_until_it_breaks(play):
    panel = entity("func_breakable", box((-1, 4, 0), (1, 4.5, 4)), targetname="panel")
    player = play(box((-9, 4, 0), (-1, 4.5, 4)), box((1, 4, 0), (12, 4.5, 4)), entities=[panel], floor=HALL)
    ends = (0, 0, 0), (0, 8, 0)
    assert player.sim.nav.path(*ends).length == pytest.approx(20.9, abs=0.3)
    player.run("fire panel")
    assert player.sim.nav.path(*ends).points == list(ends)


def test_a_mesh_that_is_cut_borrows_the_faces_of_other_floors_and_gives_the_same_paths(ways):
    sheet = np.array([[(-4.0, 1.0, 0.0), (5.0, 1.0, 0.0), (0.0, 1.0, 9.0)]])
    mesh = with_obstacles(ways.mesh, [Obstacle(sheet, 1, 0.3)], SOLDIER)
    borrowing, afresh = NavMeshQuery(mesh, ways.basis), NavMeshQuery(mesh)
    for each in (borrowing, afresh):
        each.switch(np.ones(2, np.bool_), np.ones(2, np.bool_))
    starts, goals = np.array(pairs_on(ways, 300)).transpose(1, 0, 2)
    before, after, fresh = (each.plan_lengths(starts, goals) for each in (ways, borrowing, afresh))
    assert after == pytest.approx(fresh, rel=0.05) and (after > before + 1.0).sum() > 10
    assert (
        len(afresh.basis.faces.heights)
        < len(borrowing.basis.faces.heights)
        < 2 * len(afresh.basis.faces.heights)
    )


def test_a_second_core_changes_no_path(ways, monkeypatch):
    starts, goals = np.array(pairs_on(ways, 100)).transpose(1, 0, 2)
    alone = [ways.path(start, goal) for start, goal in zip(starts, goals, strict=True)]
    monkeypatch.setattr(second_core, "_WORTH_A_THREAD", 0)
    shared = NavMeshQuery(ways.mesh)
    assert [shared.path(start, goal) for start, goal in zip(starts, goals, strict=True)] == alone


def test_only_rim_points_with_floor_ahead_are_no_brinks(ways):
    rim, brinks = rim_points(ways.mesh), rim_points(ways.mesh, only_brinks=True)
    kept = set(map(tuple, np.hstack(brinks[1:]).tolist()))
    others = np.array([row for row in np.hstack(rim[1:]).tolist() if tuple(row) not in kept])
    assert len(others) == len(rim.points) - len(kept) > 0
    for ahead in (others[:, :3] + others[:, 3:] * CELL).tolist():
        assert ways.nearest(ahead)[:2] == pytest.approx(ahead[:2], abs=CELL)


def test_a_floor_of_one_polygon_needs_no_portals(play):
    ways = play(floor=box((1, 1, -1), (9, 9, 0)), start="").sim.nav
    assert len(ways.mesh.polygons) == 1 and ways.path((2, 2, 0), (8, 7, 0)).points == [(2, 2, 0), (8, 7, 0)]
