"""People who stand out, brightness, what water mirrors, and leaves near the eye, as they are drawn."""

import numpy as np
import pytest

from mozu.client.render.exposure import exposed
from mozu.client.render.instance_table import NO_RIM
from mozu.client.standout import Standout
from mozu.core.settings import options
from offscreen import PLAIN, Watcher, screen
from scenes import box, entity, room, write_level
from terrains import blank_cells, terrain

BASIN, HALL = 60, -20  # metres east


@pytest.fixture(scope="module")
def level(tmp_path_factory):
    """A lake and a raised basin, each with a lit board over it; two kinds of bush; a dark hall."""
    folder = tmp_path_factory.mktemp("picture")
    heights, objects = np.full((33, 33), 2.0), blank_cells(32, 32)
    heights[9:], objects[4, 26, 0] = 0, 3
    entities = [
        terrain(folder, "a", heights, objects=objects),
        terrain(folder, "b", np.zeros((3, 4)), at=(0, 8, 1.5), cell=11, water=1),
        entity("misc_model", at=(6, 4, 2), model="models/props/bush.bam"),
    ]
    brushes = (
        box((15, 20, 3), (17, 20.2, 4), "light_panel"),
        box((BASIN - 6, 6, 0), (BASIN + 6, 26, 1)),
        box((BASIN - 6, 6, 1), (BASIN + 6, 26, 2.5), "water"),
        box((BASIN - 1, 20, 4), (BASIN + 1, 20.2, 5), "light_panel"),
        room((HALL - 3, -1, 2), (HALL + 3, 64, 5), texture="wood"),
        box((BASIN - 6, -20, 0), (BASIN + 6, 5, 2)),
        box((BASIN - 6, -20, 2), (BASIN + 6, -19, 6), "light_panel"),
        box((HALL + 1, 10, 2), (HALL + 3, 10.2, 5), "wood"),
    )
    start = entity("info_player_start", at=(16, 3, 3), angle=90)
    return write_level(folder, *brushes, entities=entities, floor="", start=start, fog="off")


@pytest.fixture(scope="module")
def watcher(level):
    watcher = Watcher(level, level.parent / "user", overrides=PLAIN)
    watcher.run("god; ignoreall; noclip")
    yield watcher
    watcher.close()
    watcher.game.close()


@pytest.fixture
def player(watcher):
    watcher.run("r_brightness 1; r_adaptation off; fov 75")
    return watcher


def lightness(pixels):
    return pixels.reshape(-1, 3).mean(axis=0) @ (0.3, 0.59, 0.11)


def no_rims(_standout, _frame, creatures):
    return np.zeros((len(creatures), 4), np.float32)


def man_at(player, kind, x, y):
    """His own pixels, those that he covers, and the man."""
    player.run(f"spawn npc_{kind} {x} {y} 2 180; wait 1")
    man = player.sim.state.creatures[-1]
    picture, body = player.picture(), player.game.frontend.layers["characters"]._characters[man.number]
    body.show(False, 1.0)
    behind = player.picture()
    player.sim.state.bodies["position"][man.number] = HALL + 2, 12, 2  # behind the screen
    is_his = np.abs(picture - behind).max(axis=2) > 0
    return picture[is_his], behind[is_his]


@pytest.mark.parametrize("distance", [15, 30, 60])
def test_a_foe_stands_out_from_a_dark_hall(player, distance):
    player.run(f"setpos {HALL - 1} 0 2; setang 0 -1; fov 20")
    his, behind = man_at(player, "soldier", HALL - 1, distance)
    assert len(his) > 50 and lightness(his) > 1.5 * lightness(behind) + 15


def test_a_friend_is_blue_and_a_foe_is_not(player):
    player.run(f"setpos {HALL - 1} 0 2; setang 0 -1; fov 20")
    (foe, _), (friend, _) = (man_at(player, kind, HALL - 1, 30) for kind in ("soldier", "friend"))
    assert friend[:, 2].mean() - friend[:, 0].mean() > 30 + max(foe[:, 2].mean() - foe[:, 0].mean(), 0)


def test_before_a_bright_wall_a_foe_is_a_darker_silhouette(player, monkeypatch):
    player.run(f"setpos {BASIN} 4 2; setang 180 -1; fov 20")
    his, _ = man_at(player, "soldier", BASIN, -15)
    monkeypatch.setattr(Standout, "rims_of", no_rims)
    plain = [man_at(player, "soldier", BASIN, -15)[0] for _ in range(3)]  # one of each model
    assert lightness(his) < max(map(lightness, plain)) - 3


def test_nothing_of_a_mans_light_shows_through_cover_and_it_goes_when_he_dies(player, monkeypatch):
    lit = player.picture(f"setpos {HALL + 2} 0 2; setang 0 0; spawn npc_soldier {HALL + 2} 11 2 180; wait 1")
    man, frontend = player.sim.state.creatures[-1], player.game.frontend
    standout = frontend.layers["characters"]._standout
    assert standout.rims_of(frontend._frame, [man])[0, 3] > 0.1
    with monkeypatch.context() as patch:
        patch.setattr(man, "died_at", player.sim.state.tick - 60)
        assert tuple(standout.rims_of(frontend._frame, [man])[0]) == NO_RIM
    monkeypatch.setattr(Standout, "rims_of", no_rims)
    assert (player.picture() == lit).all()


def test_the_eye_gets_used_to_a_dim_room_and_not_to_open_day(player):
    def gain(place):
        plain = player.picture(f"r_adaptation off; setpos {place}; setang 0 -10; wait 1")
        return lightness(player.picture("r_adaptation on")) / lightness(plain)

    assert gain(f"{HALL} 5 2") > 1.4 and gain("16 3 2") == pytest.approx(1, abs=0.01)


def image_of(x, height, water):
    return x, 20, 2 * water - height


@pytest.mark.parametrize(("x", "height", "water"), [(16, 3.5, 1.5), (BASIN, 4.5, 2.5)], ids=["lake", "brush"])
def test_water_mirrors_a_board_where_its_image_is_and_ripples_it(player, x, height, water):
    picture = player.picture(f"setpos {x - 2} 6.5 {water - 0.5}; setang 0 -5; wait 1")
    assert player.scene.reflection.height == pytest.approx(water, abs=0.01)
    image, beside = (player.color_at(picture, image_of(x - each, height, water), 1) for each in (0, 3))
    assert image[0] > beside[0] + 40
    row, column = player.pixel_of(image_of(x, height, water))
    assert (
        np.abs(player.picture("wait 40") - picture)[row - 9 : row + 9, column - 20 : column + 20].max() > 20
    )


def test_nothing_is_mirrored_while_no_water_is_in_view(player):
    for view, is_drawn in (
        ("16 3 2; setang 0 0", True),
        ("16 3 2; setang 180 0", False),
        (f"{HALL} 5 2; setang -60 0", False),
    ):
        player.picture(f"setpos {view}; wait 1")
        assert player.scene.mirror.buffer.active == is_drawn


def test_a_scope_has_a_sharp_reflection_of_its_own(player):
    player.run("setpos 16 6.5 1; lookat 17 20 -0.5; wait 1")
    scene = player.scene
    scene.viewpoint.magnification = 4.0
    scene.finish_frame(0.0, 0.0)
    screen().draw()
    picture = player.last_picture()
    inside, outside = (player.color_at(picture, image_of(x, 3.5, 1.5), 1) for x in (16.5, 17.8))
    assert inside[0] > outside[0] + 40


def test_the_test_card_follows_keys_pad_and_mouse(player):
    def marks():
        picture = player.picture()
        return [
            grey
            for grey in menu.row.card.marks
            if (np.abs(picture - 255 * grey).max(axis=2) < 0.6).sum() > 60
        ]

    menu, settings = player.game.frontend.ui.menus.menu, player.game.settings
    player.run("menu picture")
    while not menu.row.card.marks:
        menu.press("pad_down")
    usual = marks()
    menu.press("arrow_right"), menu.press("pad_right")
    assert settings[options.BRIGHTNESS] == 1.1 and len(usual) == 3 and usual[0] < 0.03
    assert marks() == pytest.approx([exposed(grey, 1.1, False) for grey in usual])
    track = next(spot for spot in menu.spots if spot.is_slider)
    menu.point(track.left, track.top + 1), menu.press("mouse1"), menu.release("mouse1")
    assert settings[options.BRIGHTNESS] == 0.5 and menu.row.card.marks[0] == 0
    player.run("menu off")


def leaves_in(picture):
    """The share of the view that is green."""
    return ((picture[..., 1] > picture[..., 2] + 12) & (picture[..., 1] > picture[..., 0])).mean()


@pytest.fixture(scope="module", params=["r_reflections 0", "r_pipeline fixed"])
def plain(request, watcher):
    """Each makes the scene anew, so the tests that need them come last."""
    watcher.run(request.param)
    yield
    watcher.run("r_reflections 0.5; r_pipeline shader")


def test_without_reflections_water_has_no_buffer_and_no_image(plain, player):
    picture = player.picture("setpos 14 6.5 1; setang 0 -5; wait 1")
    image, beside = (player.color_at(picture, image_of(x, 3.5, 1.5), 1) for x in (16, 13))
    assert player.scene.mirror.buffer is None and image[0] < beside[0] + 15


def test_brightness_does_to_the_world_what_it_does_to_the_test_card(plain, player):
    shades = player.picture("setpos 16 3 2; setang 60 -10; wait 1")[::9, ::16].ravel() / 255
    shades, where = shades[shades < 0.85], shades < 0.85
    for brightness in (0.6, 2.5):
        drawn = player.picture(f"r_brightness {brightness}")[::9, ::16].ravel()[where]
        wanted = [255 * exposed(shade, brightness, player.scene.is_fixed) for shade in shades]
        assert np.abs(drawn - wanted).max() < 3.5 and abs(drawn.mean() - 255 * shades.mean()) > 15


def test_leaves_are_gone_at_the_eye_and_whole_from_afar(plain, player):
    for x, y, z in (player.sim.level.landscape.stands[0].placings[0, :3], (6, 4, 2)):
        within = player.picture(f"setpos {x} {y} {z - 1.0}; setang 0 89; wait 1")
        below = player.picture(f"setpos {x} {y} {z - 3.0}; wait 1")
        assert leaves_in(within) < 0.02 and leaves_in(below) > 0.1
