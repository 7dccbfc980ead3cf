"""What a level's brushes, textures and entities mean, as a mapper expects."""

import numpy as np
import pytest
from PIL import Image

from mozu.core.content.files import File
from mozu.level.level import load_level
from mozu.level.polygons import area_normals
from mozu.level.scenery.faces import level_as_model
from scenes import Player, box, box_faces, brush, entity, room, write_level

BLOCK = (-3, 2, 0), (3, 3, 3)


def model_of(tmp_path, *brushes, **options):
    return level_as_model(load_level(File.on_disk(write_level(tmp_path, *brushes, floor="", **options))))


def drawn_area(model, texture=None):
    meshes = [mesh for mesh in model.meshes if texture in (None, mesh.pbr.name)]
    return sum(np.linalg.norm(area_normals(mesh.positions[mesh.triangles]), axis=1).sum() for mesh in meshes)


@pytest.mark.parametrize(
    ("classname", "texture", "is_drawn", "stops_player", "stops_bullets"),
    [
        ("func_group", "brick", True, True, True),
        ("func_detail", "brick", True, True, True),
        ("func_detail_wall", "brick", True, True, True),
        ("func_wall", "brick", True, True, True),
        ("func_unheard_of", "nobody_has_this", True, True, True),
        ("func_illusionary", "brick", True, False, False),
        ("func_detail_illusionary", "brick", True, False, False),
        ("trigger_unheard_of", "brick", False, False, False),
        ("func_group", "CLIP", False, True, False),
        ("func_group", "common/trigger", False, False, False),
        ("func_group", "hint", False, False, False),
        ("func_group", "skip", False, True, True),
        ("func_group", "*water1", True, False, False),
        ("func_group", "sky4", False, True, True),
        ("func_group", "metal_mesh", True, True, False),
    ],
)
def test_a_brush_is_drawn_and_stops_things_by_its_class_and_texture(
    play, classname, texture, is_drawn, stops_player, stops_bullets
):
    player = play(entities=[entity(classname, box(*BLOCK, texture))])
    assert player.run("trace 0 0 1 0 9 1")[0]["hit"] == stops_bullets
    assert (player.after("+forward; wait 150")["pos"][1] < 2) == stops_player
    assert any(mesh.positions[:, 2].max() > 1 for mesh in level_as_model(player.sim.level).meshes) == is_drawn


@pytest.mark.parametrize(
    ("texture", "keys", "material"),
    [
        ("wood_planks", {}, "wood"),
        ("props/Metal_X", {"material": "wood"}, "metal"),
        ("odd", {"material": "glass"}, "glass"),
        ("odd", {}, "concrete"),
    ],
)
def test_a_face_is_of_its_textures_material_else_its_entitys_else_concrete(play, texture, keys, material):
    player = play(entities=[entity("func_wall", box(*BLOCK, texture), targetname="wall", **keys)])
    trace = player.run("trace 0 0 1 0 9 1")[0]
    assert (trace["material"], trace["entity"], trace["pos"], trace["distance"]) == (
        material,
        "wall",
        [0, 2, 1],
        2,
    )


def test_each_unknown_class_key_and_texture_is_one_warning(play, caplog):
    play(
        box(*BLOCK, "odd"),
        box((5, 5, 0), (6, 6, 1), "odd"),
        entities=[entity("monster_yeti"), entity("light", colour=1)] * 2,
    )
    assert [
        sum(word in message for message in caplog.messages) for word in ("'odd'", "monster_yeti", "'colour'")
    ] == [1, 1, 1]


def test_faces_between_brushes_and_inside_them_are_not_drawn(tmp_path):
    model = model_of(
        tmp_path, box((0, 0, 0), (2, 2, 2)), box((2, 0, 0), (4, 2, 2)), box((1, 0.5, 0.5), (3, 1, 1), "brick")
    )
    assert (drawn_area(model), drawn_area(model, "brick"), model.triangle_count) == (40, 0, 20)


def test_of_two_faces_in_one_place_only_the_later_is_drawn(tmp_path):
    model = model_of(tmp_path, box((0, 0, 0), (4, 4, 1)), box((1, 1, 0.5), (2, 2, 1), "brick"))
    assert (drawn_area(model, "concrete"), drawn_area(model, "brick")) == pytest.approx((47, 1))


def test_a_wall_is_seen_through_glass_but_two_panes_show_no_joint(tmp_path):
    model = model_of(
        tmp_path,
        box((0, 0, 0), (1, 1, 1)),
        box((1, 0, 0), (2, 1, 1), "glass"),
        box((2, 0, 0), (3, 1, 1), "glass"),
    )
    assert (drawn_area(model, "concrete"), drawn_area(model, "glass")) == pytest.approx((6, 9))


def test_no_corner_lies_on_the_middle_of_another_triangles_edge(tmp_path):
    mesh = model_of(
        tmp_path, box((0, 0, 0), (9, 9, 1)), box((2, 2, 1), (7, 3, 4)), box((4, 3, 1), (5, 8, 3))
    ).meshes[0]
    starts, ends = (
        mesh.positions[corners].reshape(-1, 1, 3)
        for corners in (mesh.triangles, np.roll(mesh.triangles, 1, axis=1))
    )
    to_start, to_end = (np.linalg.norm(mesh.positions - each, axis=2) for each in (starts, ends))
    detour = to_start + to_end - np.linalg.norm(ends - starts, axis=2)
    assert not ((detour < 1e-5) & (np.minimum(to_start, to_end) > 1e-3)).any()


def test_a_texture_beside_the_level_is_aligned_by_its_own_size(tmp_path):
    (tmp_path / "textures").mkdir()
    Image.new("RGB", (64, 128)).save(tmp_path / "textures" / "Poster.png")
    mesh = model_of(
        tmp_path, brush(box_faces((0, 0, 0), (1, 1, 1)), ["skip"] * 2 + ["poster"] + ["skip"] * 3, 0.5)
    ).meshes[0]
    off = mesh.uvs - mesh.positions[:, [0, 2]] * 32 / 0.5 / (64, 128)
    assert off == pytest.approx(np.tile(np.round(off[0]), (4, 1)))


def test_with_no_start_the_player_begins_at_a_deathmatch_start(play):
    player = play(start=entity("info_player_deathmatch", at=(4, 5, 2), angle=180)).after()
    assert (player["pos"], player["heading"]) == (pytest.approx([4, 5, 0], abs=0.002), 90)


def test_with_no_start_at_all_he_begins_on_the_largest_floor_and_not_on_its_roof(play):
    pillar, ledge = box((18, 18, 5), (22, 22, 9)), box((0, 0, -1), (4, 4, 0))
    player = play(room((10, 10, 5), (30, 30, 9)), pillar, floor=ledge, start="").after("wait 30")
    assert player["pos"][2] == pytest.approx(5, abs=0.002)
    assert 2.3 < max(abs(value - 20) for value in player["pos"][:2]) < 10


@pytest.mark.parametrize(
    "name",
    [
        "map/lqdm13.map",
        "map/lqdm2_old.map",
        "map/qodot_baked_lighting.map",
        "nav/dungeon.obj",
        "gltf/BoxTextured.glb",
    ],
)
def test_the_player_stands_and_fights_in_a_public_level(public_data, tmp_path, name):
    player = Player(public_data / name, tmp_path)
    standing = player.after("wait 60")
    assert standing["on_ground"] and standing["health"] == 100
    assert player.events("setang 0 -89; +attack; wait 10", "impact")
    player.game.close()
