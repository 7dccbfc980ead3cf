"""What Half-Life, Quake II and Quake III add to a .map, and the lights of all four games."""

import math

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from foreign_files import column, flagged, patch, primitive
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.formats.map import read_map
from mozu.level.collision import CollisionMask
from mozu.level.level import load_level
from mozu.level.light_styles import brightness
from mozu.level.lighting import pointing
from scenes import Player, box, entity, level_text

WALL = (-2, 3, 0), (2, 4, 3)
HUMP = [[(x, y, z) for y in (2, 3, 4)] for x, z in ((-2, 0), (0, 2), (2, 0))]
NOTHING, CREATURES, GLASS, ALL = 0, 1, 5, 7


@pytest.fixture
def write(tmp_path):
    def written(game, *brushes, **options):
        (tmp_path / "a.map").write_text(f"// Game: {game}\n{level_text(*brushes, **options)}")
        return tmp_path / "a.map"

    return written


@pytest.fixture
def load(write):
    return lambda *arguments, **options: load_level(File.on_disk(write(*arguments, **options)))


@pytest.fixture
def start(write, tmp_path):
    return lambda *arguments, **options: Player(write(*arguments, **options), tmp_path / "user")


def stops(level):
    masks = CollisionMask.CREATURES, CollisionMask.SIGHT, CollisionMask.BULLETS
    return sum(mask for mask in masks if level.collision.trace((0, 0, 1), (0, 9, 1), mask))


def light_at(lamp, metres):
    return max(lamp.color) * max(1 - (metres / lamp.reach) ** 4, 0) ** 2 * 10 / (metres**2 + lamp.softness)


@pytest.mark.parametrize(
    ("game", "brush", "stopped", "liquids"),
    [
        ("Quake", box(*WALL, "*slimeskip"), NOTHING, ["slime"]),
        ("Quake", box(*WALL, "skip"), ALL, []),
        ("Quake", box(*WALL, "tek_grate"), ALL, []),
        ("Quake", box(*WALL, "window01_3"), ALL, []),
        ("Quake", box(*WALL, "waterfall_rock"), ALL, []),
        ("Quake", box(*WALL, "{grate"), CREATURES, []),
        ("Half-Life", box(*WALL, "CLIPHULL1"), CREATURES, []),
        ("Half-Life", box(*WALL, "SKIP"), NOTHING, []),
        ("Quake 2", flagged(*WALL, contents=32), NOTHING, ["water"]),
        ("Quake 2", flagged(*WALL, contents=8, flags=9, value=300), NOTHING, ["lava"]),
        ("Quake 2", flagged(*WALL, contents=64), NOTHING, []),
        ("Quake 2", flagged(*WALL, contents=0x30000, flags=128), CREATURES, []),
        ("Quake 2", flagged(*WALL, contents=0x20000, texture="e1u1/clip"), NOTHING, []),
        ("Quake 2", flagged(*WALL, contents=2, flags=16), GLASS, []),
        ("Quake 3", flagged(*WALL, contents=32), ALL, []),
        ("Quake 3", flagged(*WALL, flags=4, texture="common/caulk"), ALL, []),
        ("Quake 3", box(*WALL, "common/botclip"), NOTHING, []),
        ("Quake 3", box(*WALL, "textures/common/nodraw"), NOTHING, []),
        ("Quake 3", box(*WALL, "sfx/xfinalfog"), NOTHING, []),
        ("Quake 3", box(*WALL, "liquids/clear_calm1"), NOTHING, ["water"]),
        ("Mozu", flagged(*WALL, contents=32), ALL, []),
        ("Mozu", box(*WALL, "common/botclip"), ALL, []),
    ],
)
def test_a_brush_is_what_its_own_game_makes_of_it(load, game, brush, stopped, liquids):
    level = load(game, brush)
    assert (stops(level), level.brush_surfaces.liquid_kinds) == (stopped, liquids)


@pytest.mark.parametrize(
    ("classname", "keys", "role", "stopped"),
    [
        ("func_wall", {"rendermode": 2, "renderamt": 100}, "drawn", GLASS),
        ("func_wall", {"rendermode": 4, "renderamt": 255}, "drawn", ALL),
        ("func_wall", {"rendermode": 2, "renderamt": 0}, "clip", CREATURES),
        ("func_water", {"skin": -3}, "liquid", NOTHING),
        ("func_ladder", {}, "nothing", NOTHING),
    ],
)
def test_half_lifes_entities_change_their_brushes(load, classname, keys, role, stopped):
    level = load("Half-Life", entities=[entity(classname, box(*WALL), **keys)])
    assert (level.brush_surfaces.surfaces[-1].role, stops(level)) == (role, stopped)


def test_a_door_turns_about_its_origin_brush(start):
    leaf, marker = box((0, 3, 0), (2, 3.125, 2.5)), box((1.75, 2.75, 1), (2.25, 3.25, 1.5), "ORIGIN")
    player = start(
        "Half-Life", entities=[entity("func_door_rotating", leaf, marker, targetname="d", wait=-1)]
    )
    assert player.run("fire d; wait 120; trace 5 2 1 -5 2 1")[-1]["pos"][0] == pytest.approx(2.0)


def test_quake_twos_solid_ladder_is_climbed_to_its_ledge(start):
    rungs = flagged((-0.5, 1.75, 0), (0.5, 2, 3), contents=0x28000000)
    player = start("Quake 2", box((-4, 2, 0), (4, 30, 3)), rungs)
    assert player.after("+forward; wait 240")["pos"][2] == pytest.approx(3.0, abs=0.01)


@pytest.mark.parametrize(
    ("game", "pool"),
    [
        ("Quake 2", flagged((-2, -2, 0), (2, 2, 1), 8)),
        ("Quake 3", box((-2, -2, 0), (2, 2, 1), "liquids/lavahell")),
    ],
)
def test_the_cousins_lava_burns(start, game, pool):
    assert start(game, pool).after("wait 70")["health"] < 70


def test_a_patch_is_solid_where_its_curve_is_and_smooth(load):
    level = load("Quake 3", patch(HUMP), column(6, 0, 1, 3))
    for x in (-1.5, -0.3, 0.0, 1.2):
        hit = level.collision.trace((x, 3, 5), (x, 3, -1), CollisionMask.BULLETS)
        assert hit.position[2] == pytest.approx(1 - x * x / 4, abs=0.03)
    work = level.brush_surfaces
    faces = np.repeat(work.polygons.faces, work.polygons.sizes)
    is_hump = work.brushes.owners[faces] == 1
    points = work.polygons.points[is_hump]
    upward = np.column_stack([points[:, 0] / 2, 0 * points[:, 0], np.ones(len(points))])
    upward /= np.linalg.norm(upward, axis=1, keepdims=True)
    assert work.normals_at(faces[is_hump], points) == pytest.approx(upward, abs=0.01)
    uvs = np.einsum(
        "pij,pj->pi", work.face_uvs[faces[is_hump]], np.column_stack([points, np.ones(len(points))])
    )
    assert uvs == pytest.approx(np.column_stack([points[:, 0] / 4 + 0.5, 1 - points[:, 1] / 2]))


def test_a_patch_is_cut_as_it_asks_and_moves_with_its_door(start):
    player = start(
        "Quake 3", entities=[entity("func_door", patch(HUMP, cuts=(2, 3)), targetname="d", angle=-1)]
    )
    assert len(player.sim.level.brush_surfaces.curves) == 12
    assert player.run("fire d; wait 30; trace 0 3 5 0 3 -1")[-1]["pos"][2] == pytest.approx(1.75)


def test_a_brush_primitive_has_its_shape_and_its_texture_in_repeats(load):
    level = load("Quake 3", primitive(*WALL, matrix="( 0.015625 0 0.25 ) ( 0 0.03125 0 )"))
    front, top = level.brush_surfaces.face_uvs[[8, 11]] @ (2, 3, 3, 1)
    assert stops(level) == ALL and not level.warnings
    assert front == pytest.approx((1.25, 3)) and top == pytest.approx((1.75, -2))


SAMPLE = level_text(primitive(*WALL), patch(HUMP, '"two words"'), column(6, 0, 1, 3, cuts=(2, 1)))


def test_quake_threes_syntax_is_read_in_any_layout(tmp_path):
    def read(text):
        (tmp_path / "a.map").write_text(text)
        world = read_map(File.on_disk(tmp_path / "a.map"))[0]
        return [each.faces for each in world.brushes], [(each.texture, each.rows) for each in world.patches]

    crowded = SAMPLE.replace("( ", "(").replace(" )", ")").replace("Def\n{", "Def /* é */ {")
    assert read(crowded.replace("0 0 0)\n", "0 0 0) // (rows)\n")) == read(SAMPLE)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(
    st.integers(400, len(SAMPLE)),
    st.integers(0, 9),
    st.sampled_from(["", "1e7", "nan", "}", "{", "(", " 0 "]),
)
def test_a_garbled_quake_three_level_loads_or_is_refused(tmp_path, at, removed, inserted):
    (tmp_path / "a.map").write_text(SAMPLE[:at] + inserted + SAMPLE[at + removed :])
    try:
        work = load_level(File.on_disk(tmp_path / "a.map")).brush_surfaces
    except ContentError as error:
        assert "a.map:" in str(error)
    else:
        assert all(np.isfinite(each).all() for each in (work.polygons.points, work.curves, work.face_uvs))


def lamp(classname="light", **keys):
    return entity(classname, at=(0, 0, 2), **keys)


def test_a_lamp_fades_as_its_own_game_has_it(load):
    plain, wide, square = load("Quake", entities=[lamp(), lamp(wait=0.1), lamp(light=100, delay=2)]).lamps
    assert light_at(plain, 10.5) == 0 < light_at(plain, 8) and light_at(wide, 40) > 0.3
    assert light_at(wide, 1) == pytest.approx(light_at(plain, 0.1), rel=0.3)
    assert light_at(square, 4) == pytest.approx(light_at(plain, 200 / 32), rel=0.3)  # 100 for both
    dim, usual = load("Half-Life", entities=[lamp(_light="255 0 0 50"), lamp(_light="255 255 128 200")]).lamps
    assert dim.color[1:] == (0, 0) and 0 < light_at(dim, 2) < light_at(usual, 2) / 10


def test_a_lamp_is_aimed_by_its_target_its_mangle_or_its_pitch(load):
    target = entity("info_null", at=(0, 3, 2), targetname="t")
    aimed, turned = load("Quake", entities=[lamp(target="t"), lamp(mangle="0 -90 0", angle=80), target]).lamps
    spot = load("Half-Life", entities=[lamp("light_spot", angles="0 180 0", pitch=-45, _cone2=30)]).lamps[0]
    ways = [(0, 1, 0), (0, 0, -1), (-math.sqrt(0.5), 0, -math.sqrt(0.5))]
    assert np.array([aimed.direction, turned.direction, spot.direction]) == pytest.approx(np.array(ways))
    assert aimed.cone < spot.cone < turned.cone < 100


def test_the_sun_and_fog_come_from_the_compilers_keys(load):
    keys = {"_sunlight": 200, "_sun_mangle": "30 -40 0", "_sunlight_color": "255 0 0", "fog": "0.04 .5 .5 .7"}
    quakes = load("Quake", **keys)
    assert (
        quakes.sky.towards_sun == pytest.approx(pointing(210, 40))
        and quakes.sky.sunlight[0] > 5 * quakes.sky.sunlight[1]
    )
    assert quakes.sky.fog.density == pytest.approx(0.012) and not quakes.warnings
    sun = lamp("light_environment", _light="0 0 255 200", angles="0 30 0", pitch=-40)
    half_lifes = load("Half-Life", entities=[sun])
    assert half_lifes.sky.towards_sun == quakes.sky.towards_sun and not half_lifes.lamps
    assert load("Mozu", **keys).sky.sunlight[1] > 1


def test_a_face_that_gives_light_has_a_lamp_before_it(load):
    panel = (0, 0, 3), (1, 1, 3.25)
    roof = box((-4, -4, 3.125), (4, 4, 5))
    flag = load("Quake 2", roof, flagged(*panel, flags=1, value=8000))
    template = load("Quake", roof, box(*panel, "tlight"), entities=[lamp(_surface="tlight", _color="0 1 0")])
    for level in (flag, template):
        assert level.lamps and all(math.dist(each.position, (0.5, 0.5, 3)) < 1 for each in level.lamps)
    assert template.lamps[0].color[0] == 0


@pytest.mark.parametrize(("game", "states"), [("Quake", ["off", "on"]), ("Quake 3", None), ("Mozu", None)])
def test_quakes_flag_starts_a_lamp_off(start, game, states):
    player = start(game, entities=[lamp(targetname="l", spawnflags=1)])
    assert [each["state"] for each in player.events("fire l; wait 1", "lamp")] == (states or [])[1:]


def test_a_style_or_a_pattern_is_read_and_a_bad_one_is_a_warning(load):
    level = load("Mozu", entities=[lamp(style=9), lamp(pattern="AM"), lamp(style=12), lamp(pattern="a1")])
    shares = [[brightness(each.pattern, time) for time in (0.05, 0.95)] for each in level.lamps]
    assert shares == [[0, 25 / 12], [0, 1], [1, 1], [1, 1]] and len(level.warnings) == 2
