import numpy as np

from scenes import box, entity

DOOR = entity("func_door", box((-1, 2, 0), (1, 2.1, 2.5), "metal"), angle=-1, wait=-1, targetname="door")


def changed(first, second):
    """(rows, columns): where two pictures differ."""
    return np.abs(first.astype(int) - second).max(axis=2) > 20


def hud_of(player, commands=""):
    player.run(f"{commands}; r_hud off")
    bare = player.picture()
    player.run("r_hud on")
    return changed(bare, player.picture())


def amber_column(player, commands):
    """Where the marker is, as a share of the picture's width. The panel lies above the rows looked at."""
    is_hud, picture = hud_of(player, commands), player.picture().astype(int)
    is_amber = is_hud & (picture[..., 0] > 220) & (picture[..., 2] < 100)
    return is_amber[len(picture) * 9 // 20 : len(picture) * 11 // 20].nonzero()[1].mean() / picture.shape[1]


def half_width(player):
    """The tangent of half the picture's angle from side to side."""
    return np.tan(np.radians(player.scene.viewpoint.camera.node().get_lens().get_hfov() / 2))


def test_a_prompt_shows_only_while_use_would_do_something(watch):
    player = watch(entities=[DOOR])
    shown = [hud_of(player, step) for step in ("wait 1", "setang 180; wait 1")]
    rows, columns = shown[0].shape
    under_the_crosshair = np.s_[rows * 3 // 5 : rows * 3 // 4, columns * 2 // 5 : columns * 3 // 5]
    assert [each[under_the_crosshair].any() for each in shown] == [True, False]


def test_the_objective_key_marks_its_place_or_the_side_to_turn_to(watch):
    player = watch(entities=[entity("info_objective", at=(0, 30, 1.62))])
    player.run("wait 1; +objective")
    ahead, right, left = (amber_column(player, f"setang {heading}; wait 1") for heading in (20, 120, -120))
    assert right > 0.85 and left < 0.15
    assert abs(ahead - 0.5 - 0.5 * np.tan(np.radians(20)) / half_width(player)) < 0.02


def test_the_marker_of_an_objective_far_below_keeps_clear_of_the_gauges(watch):
    player = watch(entities=[entity("info_objective", at=(30, 10, -16))])
    player.resize(960, 540)
    lower = slice(-180, None)
    gauges = hud_of(player, "wait 400")[lower]
    marker = hud_of(player, "+objective; wait 1")[lower] & ~gauges
    assert marker.nonzero()[0].max() < gauges.nonzero()[0].min()


def test_a_spawned_barrel_is_drawn_until_it_is_blown_up(watch):
    player = watch()
    player.run("god; lookat 0 3 .5; wait 1")
    empty = player.picture()
    player.run("spawn misc_barrel 0 3 0 0 drum; wait 1; save whole")
    assert changed(empty, player.picture()).mean() > 0.01
    player.run("fire drum; wait 1; save gone; load gone; setpos 0 0 0")
    assert changed(empty, player.picture()).mean() < 0.002
    player.run("load whole")
    assert changed(empty, player.picture()).mean() > 0.01


def test_a_door_takes_its_shadow_with_it(watch):
    player = watch(entities=[DOOR], sun="90 40")
    player.run("setang 0 -75; wait 1")
    shaded = player.picture().mean()
    player.run("fire door; wait 60")
    assert player.picture().mean() > shaded * 1.15


def test_the_picture_is_tinted_under_water(watch):
    player = watch(box((-5, -5, 0), (5, 5, 9), "water"))
    player.run("wait 1")
    red, _, blue = player.picture().mean(axis=(0, 1))
    assert blue > red * 1.2
