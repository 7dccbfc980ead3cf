import math

import pytest

from gunplay import PEACE, TAP, damage_to, entity_state, soldier, take, wall
from mozu.level.materials import load_materials
from scenes import box, entity, wall_between

AIM = "lookat 0 10 1.2; +aim; wait 20"


def shoot(player, weapon="ak47"):
    """The damage to a soldier ten metres ahead, and each nearer wall's material and if it was pierced."""
    events = player.events(f"{PEACE}; {soldier(0, 10)}; {take(weapon)}; {AIM}; {TAP}")
    nearer = [event for event in events if event["kind"] == "impact" and event["pos"][1] < 10]
    impacts = [(event["material"], event["penetrated"]) for event in nearer]
    return damage_to(events), impacts


@pytest.mark.parametrize(
    ("texture", "thickness", "material", "passes"),
    [
        ("wood_planks", 0.06, "wood", True),
        ("metal", 0.03, "metal", True),
        ("glass", 0.03, "glass", True),
        ("wood_planks", 0.8, "wood", False),
        ("metal", 0.25, "metal", False),
        ("concrete", 0.125, "concrete", False),
        ("brick", 0.25, "brick", False),
        ("dirt", 0.5, "dirt", False),
    ],
)
def test_planks_and_sheet_metal_are_no_cover_but_concrete_is(play, texture, thickness, material, passes):
    damage, impacts = shoot(play(wall(texture, thickness)))
    assert impacts == [(material, passes)]
    assert 0 < damage < 34 if passes else damage == 0


def test_damage_falls_with_the_thickness_passed(play):
    damages = [shoot(play(wall("wood_planks", thickness)))[0] for thickness in (0.1, 0.25, 0.4)]
    assert damages == pytest.approx([34 * 0.8, 34 * 0.5, 34 * 0.2], abs=0.1)


def test_a_heavier_calibre_goes_through_more(play):
    def pierces(weapon):
        return sum(
            shoot(play(wall("wood_planks", thickness)), weapon)[0] > 0 for thickness in (0.1, 0.4, 0.9)
        )

    assert [pierces(weapon) for weapon in ("pistol", "ak47", "sniper")] == [1, 2, 3]


def test_an_oblique_shot_meets_more_of_the_wall(play):
    def slanted(degrees):
        x, y = 3 * math.cos(math.radians(degrees)), 3 * math.sin(math.radians(degrees))
        return wall_between((-x, 4 - y), (x, 4 + y), 0.15).replace("concrete", "wood_planks")

    assert [shoot(play(slanted(degrees)))[0] for degrees in (0, 60, 75)] == pytest.approx(
        [23.8, 13.6, 0], abs=0.2
    )


@pytest.mark.parametrize("second", [(4.1, 0.2), (4.2, 0.1), (4.0, 0.3)])
def test_adjoining_and_overlapping_brushes_are_one_wall(play, second):
    damage, impacts = shoot(play(wall("wood_planks", 0.2), wall("wood_planks", second[1], y=second[0])))
    assert (damage, impacts) == (pytest.approx(34 * 0.4, abs=0.1), [("wood", True)])


def test_concrete_within_a_wooden_wall_stops_the_bullet(play):
    assert shoot(play(wall("wood_planks", 0.2), wall("concrete", 0.1, y=4.05))) == (0, [("wood", False)])


def test_the_air_between_walls_costs_nothing_and_each_wall_something(play):
    walls = [wall("wood_planks", 0.2, y) for y in (2, 4, 6)]
    assert shoot(play(*walls[:2]))[0] == pytest.approx(34 * 0.2, abs=0.1)
    assert shoot(play(*walls)) == (0, [("wood", True), ("wood", True), ("wood", False)])


def test_a_bullet_leaves_by_the_far_side(play):
    [leaving] = play(wall("wood_planks", 0.2)).events(TAP, "exit")
    assert (leaving["pos"][1], leaving["normal"][1]) == pytest.approx((4.2, 1))


def test_clip_lets_a_bullet_by_and_the_sky_swallows_it(play):
    assert shoot(play(wall("clip", 1))) == (34, [])
    assert shoot(play(wall("sky", 0.01))) == (0, [])


@pytest.mark.parametrize("winding", ["1 2 3 4", "4 3 2 1"])
@pytest.mark.parametrize(("material", "passes"), [("wood", True), ("metal", True), ("concrete", False)])
def test_an_open_mesh_is_a_sheet_of_its_material(play, tmp_path, winding, material, passes):
    (tmp_path / "sheet.obj").write_text(f"v -2 0 0\nv 2 0 0\nv 2 3 0\nv -2 3 0\nf {winding}\n")
    sheet = entity("misc_model", at=(0, 4, 0), angle=90, model="sheet.obj", material=material)
    damage, impacts = shoot(play(entities=[sheet]))
    assert (damage > 0, impacts) == (passes, [(material, passes)])


@pytest.mark.parametrize(("prop", "material"), [("crate", "wood"), ("sandbags", "dirt")])
def test_a_prop_has_its_own_material_and_its_true_thickness(play, prop, material):
    def shot_through(scale):
        placed = entity(
            "misc_model", at=(0, 4, 1.45 - scale / 2), model=f"props/{prop}.bam", angle=90, scale=scale
        )
        return shoot(play(entities=[placed]))[1]

    assert shot_through(1.0)[-1] == (material, False)
    assert set(shot_through(0.2)) == {(material, True)}


def test_a_textures_name_comes_before_its_entitys_material():
    materials = load_materials()
    assert materials.name_for("castle/wood_planks", "metal") == "wood"
    assert materials.name_for("mystery", "metal") == "metal"
    assert materials.name_for("mystery") == "concrete"


def test_bullets_wear_down_a_breakable_behind_a_plank_but_not_behind_concrete(play):
    def state_behind(texture):
        panel = entity(
            "func_breakable", box((-1, 4.1, 0), (1, 4.2, 3), "glass"), targetname="pane", health=20
        )
        player = play(wall(texture, 0.1), entities=[panel])
        player.run(TAP)
        return entity_state(player, "pane")["state"]

    assert [state_behind(texture) for texture in ("wood_planks", "concrete")] == ["broken", "intact"]
