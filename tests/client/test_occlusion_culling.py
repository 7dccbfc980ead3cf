"""What walls hide, models that are merged into the level, and the moon."""

import numpy as np

from scenes import box, entity

GROUND = box((-8, -8, -1), (8, 8, 0))


def furniture(name, at, **keys):
    return entity("misc_model", at=at, model=f"models/town/{name}.bam", angle=270, **keys)


def drawn(player, commands):
    return player.run(f"{commands}; dump render")[0]


def test_a_wall_hides_a_soldier_and_furniture_until_they_are_seen_through_its_door(watch):
    wall = box((-8, 3, 0), (3, 3.2, 3), "brick"), box((4.5, 3, 0), (8, 3.2, 3), "brick")
    behind = [furniture("van_red", (-2, 6, 0), merge=1), furniture("casks", (0, 7, 0))]
    player = watch(*wall, entities=behind, floor=GROUND)
    hidden = drawn(player, "ignoreall; noclip; spawn npc_soldier 1 5 0 180; wait 1")
    assert hidden["triangles"] < 300
    assert drawn(player, "setpos 6.5 1.5 0; lookat 1 5 1")["triangles"] > 2000
    views = [f"setpos {x} 1.5 0; lookat 1 5 1" for x in (0, 4.5, 5.5, 6.5, 7.5)]
    culled = [player.picture(view) for view in views]
    player.run("r_cull off")
    assert all(np.array_equal(player.picture(view), each) for view, each in zip(views, culled, strict=True))


def test_culling_is_switched_off_and_on_in_a_fight_with_no_change_to_the_picture(watch):
    player = watch(entities=[furniture("van_red", (0, -6, 0))], floor=GROUND)
    player.run("ignoreall; spawn npc_soldier -2 4 0 -90 walker; goto walker 7 4 0")
    culled, few = player.picture("setang 0 -20; wait 40; +attack; wait 20"), player.scene.drawn()
    assert np.array_equal(player.picture("r_cull off"), culled)
    assert player.scene.drawn()["triangles"] > few["triangles"]
    assert np.array_equal(player.picture("r_cull on"), culled) and player.scene.drawn() == few


def test_only_the_part_of_a_batch_that_shows_is_drawn(watch):
    vans = [furniture("van_red", (x, 6, 0), merge=1) for x in (1, 6.5)]
    player = watch(
        box((-8, 2, 0), (1.5, 2.2, 3), "brick"), entities=vans, floor=GROUND, settings=["r_lod=off"]
    )
    one, picture = drawn(player, "lookat 3 6 1")["triangles"], player.picture()
    both = drawn(player, "r_cull off")["triangles"]
    assert 0.3 * both < one < 0.7 * both
    assert np.array_equal(player.picture(), picture)


def test_merged_models_look_as_others_do_and_are_drawn_together(watch):
    pictures, calls = [], []
    for merge in (0, 1):
        chairs = [furniture("chair", (x, y, 0), merge=merge) for x in (1, 2, 3) for y in (3, 4, 5)]
        player = watch(entities=chairs, floor=GROUND)
        pictures.append(player.picture("lookat 2 4 0.5"))
        calls.append(drawn(player, "wait 1")["draw_calls"])
    assert np.abs(pictures[0] - pictures[1]).mean() < 2
    assert calls[0] - calls[1] == 8


def test_what_shows_through_a_slit_of_a_few_millimetres_is_drawn(watch):
    walls = box((-8, 3, 0), (0.01, 3.02, 4), "brick"), box((0.016, 3, 0), (8, 3.02, 4), "brick")
    player = watch(*walls, entities=[furniture("van_red", (0, 7, 0))], floor=GROUND)
    player.resize(1280, 720)
    assert drawn(player, "setpos 7 2 0; lookat 0 7 1")["triangles"] < 300  # the slit shows none of it
    for heading in (0, 0.1, 0.2, 17):
        culled = player.picture(f"r_cull on; setpos 0.013 0 0; setang {heading} 0")
        assert np.array_equal(player.picture("r_cull off"), culled)


def test_the_moon_lights_a_night_in_blue_and_casts_shadows(watch):
    pillar = box((-3, 4, 0), (-2, 6, 4))
    player = watch(pillar, floor=GROUND, sun="off", moon="180 40")
    picture = player.picture("setang 0 -15")
    lit, shaded = (player.color_at(picture, (0, y, 0)) for y in (3, 5))
    assert lit.mean() > 1.3 * shaded.mean() and lit[2] > lit[0]


def test_a_soldier_who_comes_into_view_is_at_once_placed_and_lit_as_if_he_had_been_watched(watch):
    def glances(*settings):
        player = watch(floor=GROUND, settings=["r_shadow_distance=2", *settings])
        player.run("ignoreall; spawn npc_soldier -4 5 0 -90 walker; goto walker 7 5 0")
        return np.array([player.picture("setang 180 0; wait 13; setang 0 0") for _ in range(4)])

    assert np.abs(glances() - glances("r_cull=off")).max() <= 2  # a watched man's light lags a step behind
