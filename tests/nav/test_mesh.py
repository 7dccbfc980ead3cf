"""What the navmesh counts as a path on foot, asked through `path`."""

import math

import numpy as np
import pytest

from mozu.nav.mesh import LinkKind
from mozu.sim.layout import level_navmesh
from scenes import box, box_faces, brush, entity, ramp, room, wall_between

HALL = box((-20, -20, -1), (20, 20, 0))


@pytest.fixture
def path(play):
    def ask(here, goal, *brushes, floor=HALL, **options):
        return play(*brushes, floor=floor, **options).run(f"path {' '.join(map(str, (*here, *goal)))}")[0]

    return ask


def wall_with_gap(west, east, y=4.0):
    return box((-20, y, 0), (west, y + 0.5, 4)) + box((east, y, 0), (20, y + 0.5, 4))


def test_a_path_over_open_ground_is_one_straight_line(path):
    way = path((-17.3, -15.1, 0), (18.2, 9.7, 0))
    assert way["found"]
    assert way["points"] == [[-17.3, -15.1, 0], [18.2, 9.7, 0]]


def test_a_path_round_a_wall_is_taut_and_keeps_clear_of_it(path):
    way = path((0, 0, 0), (0, 8, 0), box((-5, 3.75, 0), (9, 4.25, 3)))
    assert way["length"] == pytest.approx(2 * math.hypot(5.35, 3.6) + 0.8, abs=0.25)
    assert -5.5 < min(x for x, _, _ in way["points"]) < -5.3


@pytest.mark.parametrize("west", [0.0, 0.06, 0.125, 0.19])
@pytest.mark.parametrize(("width", "fits"), [(1.0, True), (0.6, False)])
def test_a_door_is_a_path_only_if_a_soldier_fits(path, west, width, fits):
    assert path((0, 0, 0), (0, 8, 0), wall_with_gap(west, west + width))["found"] == fits


@pytest.mark.parametrize("degrees", [10, 27, 45, 71])
def test_a_corridor_a_metre_wide_is_open_at_any_angle(path, degrees):
    along = np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])
    left = np.array([-along[1], along[0]]) / 2
    walls = (
        wall_between(left - 6 * along, left + 6 * along),
        wall_between(6 * along - left, -6 * along - left),
    )
    way = path((*-5 * along, 0), (*5 * along, 0), *walls)
    assert way["found"] and way["length"] < 10.35


@pytest.mark.parametrize(("height", "fits"), [(1.8, True), (1.7, False)])
def test_a_soldier_needs_headroom(path, height, fits):
    assert path((0, 0, 0), (0, 8, 0), box((-20, 4, height), (20, 5, 4)))["found"] == fits


@pytest.mark.parametrize(
    ("height", "gait"),
    [(0.5625, LinkKind.WALK), (0.625, LinkKind.CLIMB), (1.6, LinkKind.CLIMB), (1.65, None)],
)
def test_a_step_is_walked_up_and_a_ledge_is_climbed_if_it_is_low_enough(play, height, gait):
    way = play(box((-4, 4, 0), (4, 12, height)), floor=HALL).sim.nav.path((0, 0, 0), (0, 8, height))
    assert (max(way.gaits) if way.found else None) == gait


@pytest.mark.parametrize(("stairs_at", "climbs"), [(3, False), (16, True)])
def test_stairs_near_by_are_preferred_to_a_climb(play, stairs_at, climbs):
    stairs = [box((stairs_at, 2.5 + n / 2, 0), (stairs_at + 2, 4, 0.3 * (n + 1))) for n in range(3)]
    way = play(box((-20, 4, 0), (20, 12, 1.2)), *stairs, floor=HALL).sim.nav.path((0, 0, 0), (0, 8, 1.2))
    assert way.found and (LinkKind.CLIMB in way.gaits) == climbs


@pytest.mark.parametrize("depth", [0.25, 8])
def test_clip_is_never_climbed(path, depth):
    goal = (0, 8, 1 if depth > 1 else 0)
    assert not path((0, 0, 0), goal, box((-20, 4, 0), (20, 4 + depth, 1), "clip"))["found"]


@pytest.mark.parametrize(("degrees", "climbs"), [(46, True), (48, False)])
def test_a_slope_is_climbed_up_to_the_limit(path, degrees, climbs):
    top = 4 * math.tan(math.radians(degrees))
    assert path((0, 0, 0), (0, 8, top), ramp(2, degrees), box((-3, 6, 0), (3, 10, top)))["found"] == climbs


@pytest.mark.parametrize(("rise", "run"), [(0.17, 0.28), (0.3, 0.3), (0.5, 0.5)])
def test_the_floor_above_is_reached_by_its_stairs_and_never_by_a_hop(path, rise, run):
    steps = math.ceil(3 / rise)
    stairs = [box((8, 5 - (steps - n) * run, 0), (9, 5, (n + 1) * rise)) for n in range(steps)]
    top = steps * rise
    way = path((0, 8, 0), (0, 8, top), *stairs, box((-4, 5, top - 0.2), (9, 11, top)))
    assert way["found"] and way["length"] > 20
    assert all(z < 0.01 or x > 7.9 or z > top - 0.2 for x, _, z in way["points"])


def test_a_drop_is_one_way_and_a_deep_one_is_no_path(play):
    player = play(box((-4, 4, 0), (4, 9, 2.5)), box((-4, -9, 0), (4, -4, 6)), floor=HALL)
    down, up, cliff = player.run("path 0 6 2.5 0 0 0; path 0 0 0 0 6 2.5; path 0 -6 6 0 0 0")
    assert (down["found"], up["found"], cliff["found"]) == (True, False, False)


def test_there_is_no_drop_through_a_railing(path):
    rails = room((-3, 4, 2), (3, 9, 9), thickness=0.05)
    assert not path((0, 6, 2), (0, 0, 0), rails)["found"]


def test_an_unreachable_goal_gives_a_partial_path_to_the_nearest_place(path):
    way = path((0, 0, 0), (0.5, 7, 0), room((-3, 6, 0), (3, 12, 3)))
    assert not way["found"]
    assert way["points"][-1] == pytest.approx([0.5, 5.4, 0], abs=0.15)


@pytest.mark.parametrize("goal", [(0, 8, 0), (0, 300, 0), (0, 0, 40), (1e6, 1e6, -1e6)])
def test_a_goal_in_a_wall_or_off_the_level_is_not_found(path, goal):
    assert not path((0, 0, 0), goal, box((-3, 5, 0), (3, 11, 3)))["found"]


def test_a_level_with_no_floor_to_stand_on_has_no_paths(path):
    way = path((0, 0, 0), (1, 1, 0), floor=box((0, 0, -1), (0.2, 0.2, 0)))
    assert (way["found"], way["points"], way["length"]) == (False, [], 0)


def test_clip_stops_a_path_and_a_trigger_does_not(path):
    assert not path((0, 0, 0), (0, 8, 0), box((-20, 4, 0), (20, 5, 4), "clip"))["found"]
    assert path((0, 0, 0), (0, 8, 0), box((-20, 4, 0), (20, 5, 4), "trigger"))["found"]


def test_a_level_four_kilometres_out_has_the_same_paths(path):
    def round_a_pillar(x):
        floor, pillar = (
            box((x - 16, x - 16, -1), (x + 16, x + 16, 0)),
            box((x - 1, x + 3, 0), (x + 2, x + 5, 3)),
        )
        return path((x, x, 0), (x, x + 8, 0), pillar, floor=floor, start="")

    assert np.subtract(round_a_pillar(4000)["points"], round_a_pillar(0)["points"])[:, :2] == pytest.approx(
        4000
    )


@pytest.mark.parametrize("order", [1, -1])
def test_a_floor_whose_middle_is_under_the_very_edge_of_a_brush_is_not_taken_for_buried(path, order):
    slopes = [((0, 5, 5), (1, 5, 5), (0, 6, 7)), ((0, 5, 5), (0, 6, 3), (1, 5, 5))][::order]
    wedge = brush([*box_faces((2, 4, 3), (8, 6, 7)), *slopes])
    assert path((2, 2, 0), (8, 8, 0), wedge, floor=box((1, 1, -1), (9, 9, 0)), start="")["found"]


def test_a_huge_floor_has_few_polygons(play):
    player = play(floor=box((-1000, -1000, -1), (1000, 1000, 0)))
    assert player.run("path -990 -900 0 980 700 0")[0]["length"] == pytest.approx(
        math.hypot(1970, 1600), abs=0.5
    )
    assert len(player.sim.nav.mesh.polygons) < 2000


def test_a_wall_that_breaks_opens_the_path_with_no_new_mesh(play):
    panel = entity("func_breakable", box((-1, 4, 0), (1, 4.5, 4)), targetname="panel")
    player = play(wall_with_gap(-1, 1), entities=[panel], floor=HALL)
    polygons = player.sim.nav.mesh.polygons
    before, after = player.run("path 0 0 0 0 8 0; fire panel; path 0 0 0 0 8 0")
    assert (before["found"], after["found"], after["length"]) == (False, True, 8)
    assert player.sim.nav.mesh.polygons is polygons


def test_a_path_through_two_breakables_needs_both_gone(play):
    panels = [
        entity("func_breakable", box((-1, y, 0), (1, y + 0.1, 4)), targetname=f"at{y}") for y in (4, 4.2)
    ]
    player = play(wall_with_gap(-1, 1), entities=panels, floor=HALL)
    nav = player.run("fire at4; path 0 0 0 0 8 0; fire at4.2; path 0 0 0 0 8 0")
    assert [way["found"] for way in nav] == [False, True]


def test_a_bridge_that_breaks_is_no_longer_a_path(play):
    banks = box((-5, -5, -1), (5, 2, 0)) + box((-5, 8, -1), (5, 15, 0))
    player = play(
        floor=banks, entities=[entity("func_breakable", box((-1, 2, -0.2), (1, 8, 0)), targetname="bridge")]
    )
    nav = player.run("path 0 0 0 0 12 0; fire bridge; path 0 0 0 0 12 0")
    assert [way["found"] for way in nav] == [True, False]


@pytest.mark.parametrize("top", [0.3, 0.0])
def test_a_bridge_may_lie_on_its_banks_or_flush_in_them(path, top):
    banks = box((-5, -5, -1), (5, 2, 0)) + box((-5, 8, -1), (5, 15, 0))
    bridge = entity("func_breakable", box((-1, 0.6, top - 0.3), (1, 9.3, top)))
    assert path((0, -2, 0), (0, 12, 0), floor=banks, entities=[bridge])["found"]


def test_a_path_crosses_what_hurts_only_if_it_must(path):
    pool = [entity("trigger_hurt", box((-2, 3, 0), (2, 6, 0.2), "trigger"))]
    assert max(abs(x) for x, _, _ in path((0, 0, 0), (0, 9, 0), entities=pool)["points"]) > 2.4
    assert path((0, 0, 0), (0, 9, 0), wall_with_gap(-1, 1), entities=pool)["length"] == pytest.approx(
        9, abs=0.05
    )


def test_a_sharp_corner_leaves_no_scrap_of_mesh_to_be_stranded_on(play):
    nav = play(wall_between((0, 0), (12, 9)), wall_between((12, 5.5), (0, 0)), floor=HALL, start="").sim.nav
    for share in np.linspace(0.25, 1, 40):
        assert nav.path((12 * share, 7.2 * share, 0), (14, 8, 0)).points[-1] == (14, 8, 0)


def test_the_mesh_is_cached_until_a_wall_moves(play, monkeypatch):
    assert play(wall_with_gap(0, 1), floor=HALL).sim.nav
    monkeypatch.setattr(level_navmesh, "build_navmesh", None)
    assert play(wall_with_gap(0, 1), floor=HALL, entities=[entity("light", at=(0, 0, 2))]).sim.nav
    monkeypatch.undo()
    assert not play(wall_with_gap(0, 0.3), floor=HALL).run("path 0 0 0 0 8 0")[0]["found"]


def test_a_search_that_runs_out_of_work_gives_a_partial_path_towards_the_goal(play):
    walls = (
        wall_with_gap(x, x + 1, y) + box((0, y + 2, 0), (1, y + 3, 4))
        for x, y in ((16, 0), (-17, 5), (16, 10))
    )
    nav, ends = play(*walls, floor=HALL, start="").sim.nav, ((-15, -5, 0), (-15, 16, 0))
    whole = nav.path(*ends)
    none, some, enough = (nav.path(*ends, most_work) for most_work in (0, whole.work // 2, whole.work))
    assert (none.found, none.length) == (False, 0) and enough == whole and whole.found
    assert not some.found and 20 < some.length < whole.length


def test_places_are_reachable_and_cost_what_the_walk_does(play):
    nav = play(wall_with_gap(6, 7), room((-6, 6, 0), (-2, 10, 3)), floor=HALL).sim.nav
    places = nav.places((0, 0, 0), (0, 8, 0), 5.0)
    assert len(places.costs) > 15 and (np.diff(places.costs) >= 0).all()
    for point, cost in zip(places.points, places.costs, strict=True):
        way = nav.path((0, 0, 0), point)
        assert way.found and way.length - 0.3 <= cost <= way.length * 1.4
    assert nav.places((0, 0, 0), (0, 8, 0), 5.0, longest=6.0).points[:, 1].max() < 4
