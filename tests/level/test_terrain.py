import numpy as np
import pytest

from mozu.level.collision import CollisionMask
from mozu.level.volumes import water_levels
from scenes import box, entity
from terrains import blank_cells, terrain

Y, X = np.mgrid[:33, :33].astype(float)
FLAT = np.zeros((33, 33))
START = entity("info_player_start", at=(4, 4, 3), angle=90)


@pytest.fixture
def land(play):
    return lambda *layers, brushes=(), **keys: play(*brushes, entities=layers, floor="", start=START, **keys)


def below(player, x, y, z=50.0):
    return player.sim.level.collision.trace((x, y, z), (x, y, -50.0), CollisionMask.ALL)


@pytest.mark.parametrize(("bits", "error"), [(8, 0.04), (16, 0.001)])
def test_the_bottom_left_pixel_is_at_the_origin_and_the_top_row_furthest_along_y(land, tmp_path, bits, error):
    player = land(terrain(tmp_path, "a", (0.1 * X + 0.3 * Y)[:20], at=(-3, 2, -1), cell=2, bits=bits))
    assert below(player, 8, 31).position[2] == pytest.approx(-1 + 0.05 * 11 + 0.15 * 29, abs=error)
    assert below(player, 8, 40.5) is None


def test_heights_are_read_from_the_very_triangles_that_collide(land, tmp_path):
    random = np.random.default_rng(0)
    player = land(terrain(tmp_path, "a", random.uniform(0, 2, (9, 12))))
    places = random.uniform(0, 8, (40, 2))
    traced = [below(player, x, y).position[2] for x, y in places]
    assert player.sim.level.landscape.grounds[0].heights_at(places) == pytest.approx(traced, abs=1e-4)


def test_one_walks_and_finds_paths_from_terrain_onto_brushes(land, tmp_path):
    ledge = box((0, 16, 0), (8, 30, 3.2))
    player = land(terrain(tmp_path, "a", 0.2 * Y[:17]), brushes=[ledge])
    assert player.sim.nav.path((28, 2, 0.4), (4, 28, 3.2)).found
    _, y, z = player.after("+forward; wait 330")["pos"]
    assert y > 20 and z == pytest.approx(3.2, abs=0.03)


def test_tiles_are_laid_by_cell_and_the_rest_blends_by_slope_and_height(land, tmp_path):
    cells = blank_cells(32, 32)
    cells[5, 6, 0] = 4
    player = land(terrain(tmp_path, "a", np.clip((X - 12) * 8, 0, 90), top=90, cells=cells))
    places = ((6.5, 5.5), (7.5, 5.5), (14.5, 5.5), (30.5, 5.5))
    assert [below(player, *place, 99).material for place in places] == ["asphalt", "grass", "rock", "rock"]


def test_layers_stack_and_cells_can_be_hidden_or_flipped(land, tmp_path):
    cells = blank_cells(32, 32)
    cells[10, 10, 3], cells[12, 12, 2] = 0, 255
    player = land(terrain(tmp_path, "a", FLAT), terrain(tmp_path, "b", FLAT + 5, cells=cells, flip=1))
    assert below(player, 10.5, 10.5).position[2] == pytest.approx(0, abs=0.01)
    corners = player.sim.level.collision.bvh.corners
    roof = corners[corners[:, 0, 2] > 1]
    faces_up = np.cross(roof[:, 1] - roof[:, 0], roof[:, 2] - roof[:, 0])[:, 2] > 0
    assert len(roof) == 2 * 32 * 32 - 2 and roof[faces_up].min(axis=1)[:, :2].tolist() == [[12, 12]] * 2


def test_a_lake_splashes_is_waded_and_swum_and_leaves_a_cave_below_it_dry(land, tmp_path):
    bed = terrain(tmp_path, "a", np.clip(4 - 0.25 * Y, 0, 2.5))
    player = land(bed, terrain(tmp_path, "b", np.zeros((2, 2)), at=(0, 0, 2.2), cell=32, water=1))
    points = np.array([(4, 20, 1), (4, 20, 3), (4, 20, -1), (40, 20, 1)], float)
    assert water_levels(player.sim.level, points) == pytest.approx([2.2, -np.inf, -np.inf, -np.inf])
    player.run("wait 30; +forward; wait 85")
    body = player.sim.state.bodies[0]
    assert 0 < body["depth"] < 1 and not body["is_swimming"]
    player.run("wait 300")
    assert player.sim.state.bodies[0]["is_swimming"]
    assert player.events("-forward; setpos 4 20 6; wait 60", "splash")


def test_objects_are_solid_and_an_unknown_kind_is_one_warning(land, tmp_path):
    objects = blank_cells(32, 32)
    objects[12, 4, 0], objects[20:22, 20, 0] = 5, 99
    player = land(terrain(tmp_path, "a", FLAT, objects=objects))
    assert [stand.kind.name for stand in player.sim.level.landscape.stands] == ["hut"]
    assert player.after("+forward; wait 200")["pos"][1] < 10.4
    (warning,) = player.sim.level.warnings
    assert "there is no object 99" in warning


def test_a_trunk_stops_bullets_but_a_crown_does_not(land, tmp_path):
    objects = blank_cells(32, 32)
    objects[20, 20, 0] = 9
    player = land(terrain(tmp_path, "a", FLAT, objects=objects))
    x, y, z = player.sim.level.landscape.stands[0].placings[0, :3]
    low, high = player.run(
        f"trace {x} 12 {z + 1} {x} 30 {z + 1}; trace {x + 1} 12 {z + 4} {x + 1} 30 {z + 4}"
    )
    assert low["material"] == "wood" and y - 0.4 < low["pos"][1] < y and not high["hit"]


def test_a_tile_that_is_worn_away_shows_the_ground_under_it(land, tmp_path):
    cells = blank_cells(32, 32)
    cells[20, 20:22, 0], cells[20, 21, 1] = 4, 200
    player = land(terrain(tmp_path, "a", FLAT, cells=cells))
    whole, worn = player.run("trace 20.5 20.3 9 20.5 20.3 -1; trace 21.5 20.3 9 21.5 20.3 -1")
    assert (whole["material"], worn["material"]) == ("asphalt", "grass")


def test_fog_hides_the_far_edge_unless_the_level_has_its_own(land, tmp_path):
    ground = terrain(tmp_path, "a", FLAT, cell=16)
    assert land(ground).sim.level.sky.fog.end == 512
    assert land(ground, fog="off").sim.level.sky.fog.mode == "off"


def test_a_vast_landscape_has_a_navmesh_only_where_the_action_is(land, tmp_path, monkeypatch):
    monkeypatch.setattr("mozu.nav.tiles.MOST_TILES", 4)
    ways = land(terrain(tmp_path, "a", 0.1 * Y, cell=4)).sim.nav
    assert ways.path((4, 4, 0.1), (28, 28, 0.7)).found and max(ways.nearest((100, 100, 2.5))) < 33


ROAD = "[[roads]]\ntile = 4\nwidth = 4\npoints = [[0, 16], [16, 20], [32, 16]]\n"


def test_a_road_is_made_of_its_tile_lies_over_paving_and_goes_into_a_save(land, tmp_path):
    cells = blank_cells(32, 32)
    cells[:, 28:, 0] = 3
    (tmp_path / "roads.toml").write_text(ROAD)
    player = land(terrain(tmp_path, "a", FLAT, cells=cells, mapping="Roads"))
    player.run("save a")
    (tmp_path / "roads.toml").unlink()
    player.run("load a")
    made_of = [below(player, x, y).material for x, y in ((16, 20), (16, 24), (30.5, 16.5), (30.5, 3))]
    assert made_of[0] == made_of[2] and made_of[0] not in (made_of[1], made_of[3])


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (ROAD.replace("width", "widht"), "roads.toml:3: there is no key 'widht'; did you mean"),
        (ROAD.replace("tile = 4", "tile = 99"), "road 1: config/terrain.toml has no tile 99"),
        (ROAD.replace("16]", "916]").replace("20]", "920]"), "road 1 is not on this terrain of 32×32"),
        (
            "[[cells]]\nat = [32, 0]\ntile = 1\nuv = [[0, 0], [1, 0], [1, 1], [0, 1]]",
            "cell [32, 0] is not on",
        ),
    ],
)
def test_a_bad_mapping_is_explained_and_the_level_plays(land, tmp_path, caplog, text, complaint):
    (tmp_path / "roads.toml").write_text(text)
    player = land(terrain(tmp_path, "a", FLAT, mapping="roads.toml"))
    assert complaint in caplog.text and below(player, 16, 20)
