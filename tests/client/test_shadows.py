import numpy as np
import pytest

from scenes import box, entity

GROUND = box((-14, -14, -1), (14, 70, 0), "plaster")
# The sun stands 45° up in the south, so what is at height h shades the ground h further north.
SUN = {"floor": GROUND, "sun": "270 45"}


def roof_over(x, y, half=1.0, height=6.0, texture="concrete"):
    return box((x - half, y - height - half, height), (x + half, y - height + half, height + 0.02), texture)


def darkness(player, commands, shaded, lit):
    picture = player.picture(commands)
    return player.color_at(picture, shaded, 1).mean() / player.color_at(picture, lit, 1).mean()


@pytest.mark.parametrize("cascades", [1, 4])
def test_things_out_of_view_cast_shadows_near_and_far(watch, cascades):
    player = watch(roof_over(0, 3), roof_over(0, 60, 5), settings=[f"r_cascades={cascades}"], **SUN)
    assert darkness(player, "lookat 0 3 0", (0, 3, 0), (1.6, 3, 0)) < 0.75
    assert darkness(player, "noclip; setpos 30 45 30; lookat 0 60 0", (0, 62, 0), (9, 62, 0)) < 0.75


def test_shadows_can_be_switched_off_and_end_where_they_are_told(watch):
    player = watch(roof_over(0, 9), **SUN)
    view = "lookat 0 9 0", (0, 9, 0), (3, 9, 0)
    assert darkness(player, *view) < 0.75
    for commands in ("r_shadow_distance 5", "r_shadow_distance 120; r_shadows off"):
        player.run(commands)
        assert darkness(player, *view) > 0.9


@pytest.mark.parametrize("settings", [["r_pipeline=fixed"], ["r_preset=low", "r_scale=1"]])
def test_a_slow_machine_has_baked_shadows(watch, settings):
    player = watch(roof_over(0, 20, 3), settings=settings, **SUN)
    assert darkness(player, "noclip; setpos 0 0 3; lookat 0 20 0", (0, 20, 0), (8, 20, 0)) < 0.75


def test_a_railings_shadow_is_crisp_and_starts_at_its_foot_from_any_angle(watch):
    player = watch(box((-0.025, 1, 0), (0.025, 1.05, 3), "metal"), **SUN)
    player.resize(640, 360)
    for place, point in (
        ("0 2.5 0", (0, 2.5, 0)),
        ("0.5 1.6 -0.6", (0, 1.09, 0)),
        ("0 1.3 -0.3", (0, 2.6, 0)),
        ("0 4 0", (0, 2.6, 0)),
    ):
        commands = f"noclip; setpos {place}; lookat {point[0]} {point[1]} 0; noclip"
        assert darkness(player, commands, point, np.add(point, (0.12, 0, 0))) < 0.8, place


@pytest.mark.parametrize("sun", ["270 45", "200 8", "0 90"])
def test_open_ground_has_no_acne(watch, sun):
    player = watch(floor=GROUND, sun=sun)
    views = ["setang 0 -8", "setang 90 -89.9", "setang 180 -45"]
    shadowed = [player.picture(view) for view in views]
    player.run("r_shadow_distance 1")
    assert all(
        np.abs(picture - player.picture(view)).max() <= 3
        for view, picture in zip(views, shadowed, strict=True)
    )


def test_a_shadows_edge_does_not_crawl_as_the_cascades_follow_the_eye(watch):
    player = watch(roof_over(0.013, 3.007, 0.4), settings=["r_shadow_size=256"], floor=GROUND, sun="250 45")
    first, scene = player.picture("lookat 2 3 0"), player.scene
    assert np.ptp(first[60:120, 130:190].mean(axis=2)) > 40
    for step in np.random.default_rng(0).normal(0, 0.05, (6, 3)):
        # The cascades are fitted to a view that has moved and turned, while the picture's own stays.
        forward = np.array(scene.viewpoint.camera.get_quat().get_forward())
        scene.fit_shadows(forward + step)
        scene.screen.draw()
        assert np.abs(player.last_picture() - first).max() <= 2


def test_moving_things_and_cut_outs_cast(watch):
    player = watch(roof_over(3, 4, height=2, texture="metal_mesh"), roof_over(-3, 4, height=2), **SUN)
    through_mesh, solid = (darkness(player, "lookat 0 4 0", (x, 4.4, 0), (0, 4.4, 0)) for x in (2.4, -2.4))
    assert solid + 0.1 < through_mesh < 0.99
    assert (
        darkness(
            player,
            "ignoreall; spawn npc_heavy 0 2 0 90; setpos 2 3 0; wait 2; lookat 0 3 0",
            (0, 3.15, 0),
            (0.9, 3.15, 0),
        )
        < 0.8
    )


def test_d_cascades_tints_each_its_own_colour(watch):
    player = watch(entities=[entity("info_intermission", at=(0, 0, 0))], **SUN)
    picture = player.picture("d_cascades; noclip; setpos 0 0 1; setang 0 -12")
    assert [player.color_at(picture, (0, y, 0), 0).argmax() for y in (4, 14, 45)] == [0, 1, 2]
