"""Props and barrels among people, weapons and machinery."""

import math

import pytest

from loose import body_of, prop, up_of
from mozu.core.errors import ContentError
from mozu.level.props import MAX_LOOSE
from scenes import box, entity
from squads import guard

TIN, CRATE = (0.08, 0.08, 0.12), (0.8, 0.8, 0.8)


def place(player, name="thing", commands=""):
    return player.entity(name, commands)["pos"]


def test_it_rests_on_its_origin_and_one_put_a_little_off_the_floor_settles_unheard(play, tmp_path):
    things = [prop(tmp_path, (x, 3, z), TIN, f"at{x}") for x, z in enumerate((0, -0.1, 0.08))]
    ours = entity("prop_physics", at=(5, 3, 0), model="models/props/crate.bam", mass=20, targetname="at5")
    player = play(box((-1, 2, 0.25), (0.5, 4, 0.27)), entities=[*things, ours])
    assert place(player, "at5") == pytest.approx((5, 3, 0), abs=1e-6)
    assert not player.events("wait 45", "knock") and not player.sim.state.loose["is_awake"].any()
    for x in (0, 1, 2, 5):
        assert place(player, f"at{x}") == pytest.approx((x, 3, 0), abs=0.002)


def test_a_model_is_given_the_shape_and_material_that_suit_it(play):
    names = ("crate", "barrel", "tyres")
    things = [
        entity("prop_physics", at=(2 * x, 3, 0), model=f"props/{name}.bam") for x, name in enumerate(names)
    ]
    crate, barrel, tyres = play(entities=things).sim.loose.forms
    assert [(each.shape, each.material) for each in (crate, barrel)] == [(0, "wood"), (2, "metal")]
    assert tyres.material == "rubber" and crate.mass == pytest.approx(crate.volume * 550 / 8)


def test_what_loses_its_floor_falls_and_what_falls_out_of_the_world_is_removed(play, tmp_path):
    door = {"angle": 90, "speed": 900, "wait": -1}
    shelves = [
        entity(kind, box((x - 0.5, 2.5, 1), (x + 0.5, 3.5, 1.1)), targetname="floor", **keys)
        for x, kind, keys in ((0, "func_breakable", {}), (2, "func_wall", {}), (4, "func_door", door))
    ]
    things = [prop(tmp_path, (x, 3, 1.1), name=f"on{x}") for x in (0, 2, 4)]
    things += [prop(tmp_path, (6, 3, 0), name="under"), prop(tmp_path, (6, 3, 0.5), name="on6")]
    things += [entity("misc_barrel", at=(0, 6, 1.1), targetname="barrel"), prop(tmp_path, (70, 0, 0))]
    ledge = entity("func_wall", box((-1, 5, 1), (1, 7, 1.1)), targetname="floor")
    player = play(entities=[*shelves, ledge, *things])
    names = ("on0", "on2", "on4", "on6", "barrel")
    assert all(place(player, name, "wait 6")[2] > 0.49 for name in names)
    player.run("fire floor; wait 40; lua game.remove('floor') game.remove('under'); wait 100")
    assert [place(player, name)[2] for name in names] == pytest.approx([0] * 5, abs=0.005)
    assert player.entity("thing")["state"] == "removed"


def test_a_stack_and_a_barrel_ride_a_lift_up_and_down_without_leaving_it(play, tmp_path):
    lift = entity("func_plat", box((-2, 2, 0), (2, 5, 0.2)), targetname="lift", height=128, wait=0.5)
    things = [prop(tmp_path, (1, 3, 0.2), name="under"), prop(tmp_path, (1, 3, 0.7))]
    player = play(entities=[lift, *things, entity("misc_barrel", at=(-1, 3, 0.2), targetname="barrel")])
    player.run("wait 20; fire lift")
    heights = []
    for _ in range(40):
        deck = place(player, "lift", "wait 4")[2] + 0.1
        heights.append(deck)
        assert place(player) == pytest.approx((1, 3, deck + 0.5), abs=0.01)
        assert place(player, "barrel") == pytest.approx((-1, 3, deck), abs=0.035)
    assert max(heights) == pytest.approx(4.2) and heights[-1] == pytest.approx(0.2)
    assert not player.events("", "knock")


def test_a_door_sweeps_things_aside_and_is_not_jammed_by_one_that_it_pins(play, tmp_path):
    door = entity("func_door", box((-1, 2, 0), (1, 6, 2)), targetname="door", angle=0, wait=0.2, speed=60)
    things = [prop(tmp_path, (1.5, 3, 0)), prop(tmp_path, (1.5, 5, 0), name="pinned")]
    player = play(box((2.6, 4, 0), (2.7, 6, 2)), entities=[door, *things])
    assert player.entity("door", "fire door; wait 70")["state"] == "open"
    assert player.entity("door", "wait 150")["state"] == "closed"
    assert place(player)[0] > 3.24 and place(player, "pinned")[0] < 2.36
    assert place(player, "pinned")[2] == pytest.approx(0, abs=0.005)


def test_wood_floats_as_deep_as_its_density_says_and_metal_sinks(play, tmp_path):
    things = [
        prop(tmp_path, (x, 4, 2.5), (0.6, 0.6, 0.2), name, material=name)
        for x, name in enumerate(("wood", "metal"))
    ]
    player = play(box((-3, 2, 0), (3, 6, 2), "water"), entities=things)
    assert len(player.events("wait 330", "splash")) == 2 and not player.sim.state.loose["is_awake"].any()
    assert place(player, "wood")[2] == pytest.approx(2 - 0.55 * 0.2, abs=0.02)
    assert place(player, "metal")[2] == pytest.approx(0, abs=0.005)


def test_a_tin_is_kicked_aside_a_crate_is_shoved_and_a_heavy_one_stops_him_and_bears_him(play, tmp_path):
    things = [
        prop(tmp_path, (0.1, 2, 0), TIN, "tin", mass=0.3),
        prop(tmp_path, (4, 2, 0), name="crate", mass=20),
        prop(tmp_path, (8, 2, 0), CRATE, "safe", mass=400),
    ]
    player = play(entities=things)
    assert (
        player.after("+forward; wait 60")["pos"][1] > 3.5
        and math.dist(place(player, "tin"), (0.1, 2, 0)) > 0.5
    )
    _, y, z = player.after("setpos 4 0 0; wait 90")["pos"]
    assert y > 3.5 and z < 0.01 and place(player, "crate")[1] > y + 0.5
    assert player.after("setpos 8 0 0; wait 60")["pos"][1] == pytest.approx(1.25, abs=0.01)
    assert player.after("+jump; wait 28; -jump; -forward; wait 40")["pos"][2] == pytest.approx(0.8, abs=0.1)
    assert place(player, "safe") == pytest.approx((8, 2, 0), abs=0.005)


@pytest.mark.parametrize("mass", [3, 40, 900])
def test_a_soldier_gets_past_whatever_fills_a_passage(play, tmp_path, mass):
    walls = box((-9, 4, 0), (-0.7, 7, 3)), box((0.7, 4, 0), (9, 7, 3)), box((-2, 8, 0), (2, 8.2, 3))
    things = [prop(tmp_path, (0, y, 0), (1.2, 0.8, 1.6), mass=mass) for y in (5, 6)]
    player = play(*walls, floor=box((-6, -2, -1), (6, 9, 0)), entities=things)
    player.run("ignoreall; spawn npc_soldier 0 2 0 0 man; goto man 4 7.6 0; wait 600")
    assert player.actor("man")["pos"] == pytest.approx((4, 7.6, 0), abs=0.5)


def test_a_bullet_breaks_a_bottle_and_pushes_wood_and_only_stone_stops_it(play, tmp_path):
    things = [
        prop(
            tmp_path,
            (0, 3, 1.5),
            (0.1, 0.1, 0.3),
            "bottle",
            material="glass",
            health=5,
            fixed=1,
            target="told",
        ),
        prop(tmp_path, (0, 4, 1.4), (0.4, 0.1, 0.4), "board", fixed=1),
        prop(tmp_path, (0, 6, 0), (1, 1, 2), "stone", material="stone"),
    ]
    player = play(entities=things)
    assert place(player, "board", "wait 60")[2] == pytest.approx(1.4)
    assert player.run("trace 0 0 1.62 0 9 1.62")[0]["entity"] == "bottle"
    events = player.events("+attack; wait 1; -attack; wait 60", "impact", "shatter", "fired")
    told = [(each["kind"], each.get("material"), each.get("penetrated")) for each in events]
    assert told == [
        *(("impact", "glass", True), ("impact", "wood", True), ("impact", "stone", False)),
        *(("shatter", "glass", None), ("fired", None, None)),
    ]
    assert player.entity("bottle")["state"] == "broken" and place(player, "stone")[1] == pytest.approx(
        6, abs=0.01
    )
    assert place(player, "board")[1] > 4.5 and place(player, "board")[2] < 0.1


def test_a_bullet_passes_between_the_shelves_of_a_model_that_its_box_would_stop(play):
    player = play(entities=[entity("prop_physics", at=(0, 3, 0), model="props/shelf.bam", angle=90)])
    hits = [player.run(f"trace 0 0 {z / 10} 0 9 {z / 10}")[0]["hit"] for z in range(1, 18)]
    assert any(hits) and not all(hits)


def test_a_blast_throws_the_light_furthest_and_a_wall_shields(play, tmp_path):
    things = [
        prop(tmp_path, at, name=name, mass=mass)
        for name, at, mass in (
            ("light", (-1.5, 9, 0), 5),
            ("heavy", (1.5, 9, 0), 200),
            ("hidden", (0, 11, 0), 5),
        )
    ]
    barrel = entity("misc_barrel", at=(0, 7.8, 0), targetname="barrel", health=400)
    player = play(box((-1, 10, 0), (1, 10.1, 2)), entities=[*things, barrel])
    player.run("god; wait 30; lua game.explode({0, 9, 0}, 200, 6); wait 150")
    assert -place(player, "light")[0] - 1.5 > 3 * (place(player, "heavy")[0] - 1.5) > 0.1
    assert place(player, "hidden") == pytest.approx((0, 11, 0), abs=0.001)
    x, y, _ = place(player, "barrel", "save thrown; load thrown; wait 300")
    assert y < 6.5 and not player.run("trace 0 7.8 2 0 7.8 0.1")[0]["hit"]
    assert player.run(f"trace {x} {y} 2 {x} {y} 0.1")[0]["entity"] == "barrel"
    (blast,) = player.events("events; fire barrel; wait 2", "explosion")
    assert blast["pos"][:2] == pytest.approx((x, y), abs=0.01)


def test_a_barrel_on_its_side_rolls_when_it_is_shoved(play):
    player = play(entities=[entity("misc_barrel", at=(-0.44, 2, 0.3), angles="90 0 0", targetname="barrel")])
    player.run("+forward; wait 100; -forward; wait 10")
    body = body_of(player, "barrel")
    assert body["velocity"][1] > 0.4 and abs(up_of(body)[0]) > 0.99
    assert -body["spin"][0] * 0.3 == pytest.approx(body["velocity"][1], rel=0.05)


def test_a_grenade_bounces_off_a_crate_and_a_bottle_breaks_by_falling(play, tmp_path):
    things = [prop(tmp_path, (0, 4, 0), (3, 0.5, 3)), prop(tmp_path, (9, 0, 1.5), TIN, "bottle", health=5)]
    player = play(entities=things)
    bounces = player.events("give grenade; wait 40; +attack; wait 2; -attack; wait 80", "bounce")
    assert bounces[0]["material"] == "wood" and bounces[-1]["pos"][1] < 3.75
    assert player.entity("bottle")["state"] == "broken"


@pytest.mark.parametrize("pusher", ["player", "comrade"])
def test_a_guard_goes_to_look_at_a_crash_unless_a_comrade_made_it(play, tmp_path, pusher):
    things = [prop(tmp_path, (0, 4.2, 0.3), (0.2, 0.2, 1.2), mass=6)]
    player = play(box((2, -9, 0), (2.1, 9, 3)), box((-1, 3, 0), (1, 4.4, 0.3)), entities=things)
    player.run(guard(5, 5, -90, "guard") + "wait 30")
    if pusher == "player":
        knocks = player.events("+crouch; setpos 0 3.4 0.3; +forward; wait 25; -forward; wait 60", "knock")
    else:
        knocks = player.events(
            "setpos -50 -50 0; spawn npc_soldier 0 2 0 0 man; goto man 0 7 0; wait 150", "knock"
        )
    assert knocks and player.actor("guard")["mood"] == ("alert" if pusher == "player" else "idle")


def test_a_script_spawns_finds_pushes_and_removes_one_and_a_save_keeps_it(play):
    player = play()
    player.run(
        "lua game.spawn('prop_physics', 0, 3, 1, {name = 'c', model = 'models/props/crate.bam', mass = 10})"
    )
    assert place(player, "c", "save up; load up; wait 90") == pytest.approx((0, 3, 0), abs=0.005)
    player.run(
        "lua game.push('c', {40, 0, 0}); wait 60; lua game.message(tostring(game.find('c').pos[1] > 1))"
    )
    assert player.events("", "message")[-1]["text"] == "true"
    assert player.entity("c", "lua game.remove('c')")["state"] == "removed"
    assert player.after("setpos 1.5 0 0; +forward; wait 80")["pos"][1] > 4.5


def test_too_many_are_refused_at_the_line_of_the_first_that_is_over(play):
    with pytest.raises(ContentError, match=rf"level.map:\d+: a level holds at most {MAX_LOOSE}"):
        play(entities=[entity("prop_physics")] * (MAX_LOOSE + 1))


def test_one_whose_model_is_missing_or_empty_is_told_of_and_removed(play, tmp_path, caplog):
    (tmp_path / "empty.gltf").write_text(
        '{"asset": {"version": "2.0"}, "nodes": [{}], "scenes": [{"nodes": [0]}]}'
    )
    names = ("absent.glb", "empty.gltf")
    player = play(
        entities=[entity("prop_physics", at=(0, 3, 0), model=each, targetname=each) for each in names]
    )
    assert [player.entity(each, "save one; load one")["state"] for each in names] == ["removed"] * 2
    assert (
        "'absent.glb': there is no such model" in caplog.text
        and "'empty.gltf' has no triangles" in caplog.text
    )


def test_a_stack_stays_though_each_thing_is_ten_times_as_heavy_as_the_one_below(play, tmp_path):
    player = play(entities=[prop(tmp_path, (0, 3, z / 2), name=f"at{z}", mass=2 * 10**z) for z in range(3)])
    assert place(player, "at2", "wait 120") == pytest.approx((0, 3, 1), abs=0.01)
    assert not player.sim.state.loose["is_awake"].any()


def test_pellets_together_throw_a_tin_no_faster_than_a_bullet_does(play, tmp_path):
    player = play(entities=[prop(tmp_path, (0, 1.5, 1.5), (0.2, 0.2, 0.2), mass=0.4, fixed=1)])
    player.run("give shotgun; wait 60; lookat 0 1.5 1.6; +attack; wait 2")
    assert body_of(player)["velocity"][1] == pytest.approx(5.0, rel=0.05)  # they spread a little


def test_a_blast_tells_one_light_crate_from_another(play, tmp_path):
    player = play(
        entities=[prop(tmp_path, (x, 9, 0), CRATE, f"of{mass}", mass=mass) for x, mass in ((-2, 2), (2, 20))]
    )
    player.run("lua game.explode({0, 9, 0.4}, 200, 6); wait 3")
    assert -body_of(player, "of2")["velocity"][0] > 1.15 * body_of(player, "of20")["velocity"][0] > 0.0
