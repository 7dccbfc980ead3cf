"""One bad value never costs a level: it is one warning with its line, in play and in `check`."""

import gzip
import logging
import random
import re
from collections import Counter

import numpy as np
import pytest

from mozu.app.tools import checkers
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.level.key_ranges import NUMERIC_KEYS, rule_for
from mozu.sim.birds.flock import MAX_BIRDS
from mozu.sim.definitions.catalog import load_catalog
from mozu.sim.factory import COMMON_KEYS, entity_classes
from scenes import box, entity
from terrains import blank_cells, terrain

FLOOR = box((-12, -12, -1), (12, 12, 0))
WALL = box((-2, 4, 0), (2, 5, 3))
BAD = ["999999999", "-1e30", "1e999", "nan", "s", "1 2", "1 2 3 4 5", "1e39 -1e39 inf", "1,024", "0 0 x"]
ODD = ["0", "-1", "-2", "1e-320", "1e8", "-1e8", "", " ", "0 0 0", "90 1e8 -1e8", "2000000", "0,5"]
NUMBERS = {*NUMERIC_KEYS, "sun", "moon", "fog"}


@pytest.fixture
def load(play, tmp_path, caplog):
    """The player, and the warnings as {line: cause}. `check` must give the same, and no line two."""

    def start(*brushes, **options):
        caplog.clear()
        with caplog.at_level(logging.WARNING):
            player = play(*brushes, **{"floor": FLOOR, **options})
        checkers.level(File.on_disk(tmp_path / "level.map"), findings := checkers.Findings())
        of_check_alone = re.compile("names nothing|its next level|navmesh|inside a wall|no path_corner")
        told = [each for each in caplog.messages if not of_check_alone.search(each)]
        assert told == [each for each in findings.warnings if not of_check_alone.search(each)]
        found = [re.fullmatch(r".*level\.map:(\d+): (.*)", each).groups() for each in told]
        assert max(Counter(line for line, _ in found).values(), default=1) == 1, told
        return player, {int(line): cause for line, cause in found}

    return start


def line_of(folder, text):
    return next(n for n, line in enumerate((folder / "level.map").read_text().split("\n"), 1) if text in line)


def one_of_each_key(folder, value_for):
    """For each key of each class, an entity that has this one odd value, on a line that ends `// odd`."""
    terrain(folder, "land", np.zeros((3, 3)))
    needs = {
        **dict.fromkeys(("misc_model", "misc_machine", "prop_physics"), {"model": "models/props/crate.bam"}),  # noqa: RUF024
        "misc_terrain": {"heightmap": "land_heightmap.png"},
        "env_birds": {"count": 1},
    }
    chance, texts, seen = random.Random(1), [], set()
    for name, kind in entity_classes(load_catalog()).items():
        if name == "worldspawn" or (
            (kind.make, *kind.keys, name[:4]) in seen and name[:4] in ("weap", "npc_")
        ):
            continue
        seen.add((kind.make, *kind.keys, name[:4]))
        for key in dict.fromkeys((*kind.keys, *COMMON_KEYS[1:])):
            x, y = chance.randint(-10, 10), chance.randint(3, 10)
            place = {} if kind.has_brushes else {"at": (x, y, 0)}
            body = [box((x, y, 0), (x + 0.5, y + 0.5, 1))] if kind.has_brushes else []
            keys = {"targetname": "all", "target": "none"} if "target" in kind.keys else {"targetname": "all"}
            keys |= {**needs.get(name, {}), key: (value := value_for(key))}
            pair = f'"{key}" "{value}"'
            texts.append(entity(name, *body, **place, **keys).replace(pair, f"{pair} // odd"))
    return texts


def plays_on(player):
    player.run("god; fire all; +forward; +attack; wait 8; events; save odd; wait 2")
    before = player.run("dump hash")
    assert player.run("load odd; wait 2; dump hash") == before


@pytest.mark.parametrize("seed", range(3))
def test_a_bad_number_in_any_key_of_any_class_is_one_warning(load, tmp_path, seed):
    chance = random.Random(seed)
    world = {key: chance.choice(BAD[2:5]) for key in ("sun", "moon", "fog", "fog_color", "angle")}
    player, warnings = load(entities=one_of_each_key(tmp_path, lambda _: chance.choice(BAD)), **world)
    for number, line in enumerate((tmp_path / "level.map").read_text().split("\n"), 1):
        key = line.split('"')[1] if line.startswith('"') else ""
        if line.endswith("// odd") or (key in world and number < 10):
            assert key not in NUMBERS or key in warnings.get(number, ""), line
            warnings.pop(number, None)
    assert all("needs a heightmap" in cause or "must name a model" in cause for cause in warnings.values())
    plays_on(player)


@pytest.mark.parametrize("seed", range(2))
def test_a_level_plays_and_saves_with_any_key_at_its_extremes(load, tmp_path, seed):
    chance = random.Random(seed)
    plays_on(load(entities=one_of_each_key(tmp_path, lambda _: chance.choice(ODD)))[0])


def test_every_key_whose_help_gives_a_default_has_a_range():
    classes = entity_classes(load_catalog()).values()
    assert {
        key for each in classes for key, help_ in each.keys.items() if re.search(r"\(\d", help_)
    } <= NUMBERS
    assert rule_for("env_birds", "count").most == MAX_BIRDS


def test_a_wait_that_is_too_long_is_clamped_and_a_speed_that_is_no_number_is_the_usual(load, tmp_path):
    door = entity("func_door", box((-1, 2, 0), (1, 2.2, 2)), targetname="d", wait=999999999, speed="fast")
    player, warnings = load(entities=[door])
    assert set(warnings) == {line_of(tmp_path, "999999999"), line_of(tmp_path, "fast")}
    assert player.entity("d", "fire d; wait 30")["state"] == "opening"  # 64 units at 100 a second
    assert player.entity("d", "wait 600; save a; load a")["state"] == "open"


def test_a_colour_of_four_numbers_is_its_first_three(load):
    lamps = [entity("light", at=(0, 0, 2), _color=color) for color in ("1 0.5 0 200", "1 0.5 0")]
    player, warnings = load(entities=lamps)
    assert player.sim.level.lamps[0] == player.sim.level.lamps[1] and len(warnings) == 1


@pytest.mark.parametrize("origin", ["1e12 0 24", "0 0 -1e12", "0 0", "here"])
def test_a_player_whose_start_has_a_bad_origin_stands_on_the_floor(load, origin):
    player, warnings = load(start=entity("info_player_start", origin=origin))
    now = player.after("wait 30")
    assert len(warnings) == 1 and now["on_ground"] and now["health"] == 100


def test_a_weapon_that_does_not_exist_is_the_usual_one(load):
    player, warnings = load(entities=[entity("npc_soldier", at=(0, 9, 0), weapon="bow")], loadout="sling")
    assert len(warnings) == 2 and player.sim.state.creatures[1].gun and player.after()["weapon"] == "ak47"


@pytest.mark.parametrize("keys", [{}, {"model": ""}, {"model": "cut.obj"}])
def test_a_model_that_is_unnamed_or_unreadable_is_left_out(load, tmp_path, keys):
    (tmp_path / "cut.obj.gz").write_bytes(gzip.compress(b"v 0 0 0\n" * 999)[:30])
    player, warnings = load(entities=[entity("misc_model", at=(0, 4, 0), targetname="all", **keys)])
    assert len(warnings) == 1
    plays_on(player)


def distance_ahead(player):
    return player.run("trace 0 0 1 0 10 1")[0]["distance"]


@pytest.mark.parametrize(
    "face",
    [
        "( 0 0 0 ) ( 1 0 0 ) ( 2 0 0 ) concrete 0 0 0 1 1",
        "( 5 5 5 ) ( 5 5 5 ) ( 5 5 5 ) concrete [ 0 0 0 0 ] [ 0 0 0 0 ] 0 0 0",
        "( 0 0 nan ) ( 0 1 0 ) ( 1 0 0 ) concrete 0 0 0 1 1",
        "( 0 0 -nan(ind) ) ( 0 1 0 ) ( 1 0 0 ) concrete 0 0 0 1 1",
        "( 0 0 96 ) ( 0 1 96 ) ( 1 0 96 ) concrete -nan(ind) 0 0 1 1",
        "( 0 0 ) ( 0 1 0 ) ( 1 0 0 ) concrete 0 0 0 1 1",
        "( 0 0 1e99 ) ( 0 1 1e99 ) ( 1 0 1e99 ) concrete 0 0 0 1 1",
        "( 0 0 96 ) ( 0 1 96 ) ( 1 0 96 ) concrete 1e99 -1.#IND 0",
        "( 0 0 96 ) ( 0 1 96 ) ( 1 0 96 ) concrete [ nan 0 0 0 ] [ 0 1 ] 0 inf x",
    ],
)
def test_a_brush_outlives_a_bad_face(load, tmp_path, face):
    player, warnings = load(WALL.replace("{\n", f"{{\n{face}\n"))
    assert list(warnings) == [line_of(tmp_path, face)] and distance_ahead(player) == 4
    assert np.isfinite(player.sim.level.brush_surfaces.face_uvs).all()


@pytest.mark.parametrize("owner", ["func_wall", "func_door", "func_breakable", "trigger_once", "func_ladder"])
@pytest.mark.parametrize(
    ("kept", "extra"), [(5, "( 0 0 0 ) ( 1 0 0 ) ( 2 0 0 ) concrete 0 0 0 1 1"), (5, ""), (3, ""), (0, "")]
)
def test_a_brush_that_does_not_close_is_left_out(load, owner, kept, extra):
    open_brush = "\n".join([*WALL.split("\n")[: 1 + kept], extra, "}\n"])
    player, warnings = load(entities=[entity(owner, open_brush, targetname="all")])
    assert len(warnings) == 1 and distance_ahead(player) is None
    plays_on(player)


def test_a_brush_that_reaches_out_of_the_world_is_cut_off(load):
    player, warnings = load(box((-2, 4, 0), (2, 1e6, 3)))
    assert len(warnings) == 1 and distance_ahead(player) == 4 and player.sim.level.bounds[1, 1] == 65536


def test_a_broken_patch_is_a_warning_and_so_are_flags_under_mozus_rules(load):
    patch = "{\npatchDef2\n{\nbase/arch\n( 3 3 0 0 0 )\n(\n( ( 0 0 0 0 0 ) ( 0 8 0 0 1 ) )\n)\n}\n}\n"
    detail = box((5, 5, 0), (6, 6, 1)).replace("0.125\n", "0.125 134217728 0 0\n")
    player, warnings = load(patch, detail, WALL.replace("0.125\n", "0.125 32 8 0\n"), rules="mozu")
    patches, flags = warnings.values()
    assert re.search("2 points, and needs 3 rows of 3", patches) and re.search("flags.*1 in all", flags)
    assert distance_ahead(player) == 4


@pytest.mark.parametrize(
    ("keys", "complaint", "layers"),
    [
        ({"heightmap": "absent.png"}, "there is no image 'absent.png'", 0),
        ({"heightmap": ""}, "needs a heightmap", 0),
        ({"heightmap": "level.map"}, "damaged, or in an unknown format", 0),
        ({"heightmap": np.zeros((1, 5), np.uint8)}, "2 to 2049 pixels a side", 0),
        ({"cell": 0}, "1 is used", 1),
        ({"cell": 1e30}, "larger than 66 km", 1),
        ({"cells": blank_cells(2, 2)}, "is 2×2, but needs a pixel for each cell: 4×4", 1),
        ({"objects": "absent.png"}, "there is no image", 1),
    ],
)
def test_a_bad_key_of_a_terrain_is_explained(load, tmp_path, keys, complaint, layers):
    player, warnings = load(entities=[terrain(tmp_path, "a", np.zeros((5, 5)), **keys)])
    assert [complaint in cause for cause in warnings.values()] == [True]
    assert len(player.sim.level.landscape.grounds) == layers


def test_limits_on_size_still_refuse(play, tmp_path):
    with pytest.raises(ContentError, match=r"level\.map:\d+: a heightmap is 2 to 2049"):
        play(entities=[terrain(tmp_path, "a", np.zeros((2, 2050)))])
    with pytest.raises(ContentError, match="may have at most 1024"):
        play("{\n" + (WALL.split("\n")[1] + "\n") * 1025 + "}\n")
