"""What the weapon hides, where it points under fire, and how a hit is told."""

import numpy as np
import pytest

from mozu.client.input.gamepad import Gamepads
from mozu.client.input.rumble import Rumble
from mozu.client.viewer import Viewer
from mozu.sim.events import Death, Explosion, Hit, Shot
from offscreen import watching
from pads import FakePad
from scenes import box
from squads import guard

FOOTING = box((-1, -1, -1), (1, 1, 0))
# The least share of a man at 30 m, and of one at 100 m, that shows past sights that are on his chest.
SHOWN = {
    "pistol": (0.45, 0.15), "pistol_suppressed": (0.4, 0.15), "uzi": (0.65, 0.15), "ak47": (0.65, 0.25),
    "g36c": (0.58, 0.15), "lmg": (0.65, 0.25), "shotgun": (0.65, 0.25), "rocket": (0.58, 0.15),
}  # fmt: skip
MEN = ((-3, 30), (8, 100))


@pytest.fixture(scope="module")
def range_(tmp_path_factory):
    stands = [box((x - 0.5, y - 0.5, -1), (x + 0.5, y + 0.5, 0)) for x, y in MEN]
    hedge = box((-3.2, 53, -2), (3.2, 53.2, 5), "grass")
    with watching(tmp_path_factory.mktemp("range"), *stands, hedge, floor=FOOTING) as watcher:
        watcher.run("ignoreall;" + guard(0.6, -0.6, name="bystander"))
        yield watcher


@pytest.fixture
def game(range_):
    """One scene serves them all, for making one costs more than any of these tests."""
    range_.run("-aim; -attack; -lean_left; setang 0 0; r_hud off; r_viewmodel off; camera_motion 0")
    range_.run("viewmodel_size 1; hud_hit_marker on; gore on; wait 1")
    range_.sim.state.tick += 120
    range_.resize(64, 720)
    return range_


def differing(before, after):
    return (before != after).any(axis=2)


def held_pixels(game, commands=""):
    return differing(game.picture(f"{commands}; r_viewmodel off"), game.picture("r_viewmodel on"))


def armed(game, weapon, commands=""):
    """With no wait for the draw or the sights."""
    me = game.sim.player
    me.guns, me.drawn, me.drawn_before = [], 0, 0
    game.run(f"give {weapon}")
    game.sim.player.gun.state = "ready"
    game.run(f"{commands}; wait 1")
    game.game.frontend.layers["viewmodel"]._take(None)  # a new animator starts settled
    return game


def test_every_large_weapon_covers_under_a_tenth_of_the_screen_from_the_hip(game):
    game.resize(160, 90)
    for weapon in (*SHOWN, "m16a2", "sniper", "claymore", "mine"):  # the rest are small at any size
        assert 0.03 < held_pixels(armed(game, weapon)).mean() < 0.1, weapon
    usual = held_pixels(armed(game, "lmg")).mean()
    assert held_pixels(game, "viewmodel_size 1.5").mean() > 1.8 * usual
    assert held_pixels(game, "viewmodel_size 0.5").mean() < 0.3 * usual
    game.run("viewmodel_size 1")
    for width in (120, 210, 320):
        game.resize(width, 90)
        assert 0.03 < held_pixels(game).mean() < 0.1, width


def test_iron_sights_show_most_of_a_man_at_30_m_and_leave_one_at_100_m_in_sight(game):
    men = []
    for x, y in MEN:
        empty = game.picture(f"ignoreall; lookat {x} {y} 1.3; wait 1")
        man = np.abs(game.picture(guard(x, y, name=f"at{y}") + "wait 1") - empty).max(axis=2) > 12
        man[: 360 - 400 // y] = man[360 + 850 // y :] = False  # the clouds move
        assert man.sum() > 9e4 / y**2
        men.append(man)
    for weapon, least in SHOWN.items():
        hidden = held_pixels(armed(game, weapon, "+aim"))
        shown = [1 - hidden[man].mean() for man in men]
        assert np.all(np.greater(shown, least)), (weapon, shown)


def test_every_round_of_a_magazine_leaves_along_the_drawn_sights(game, monkeypatch):
    monkeypatch.setattr("mozu.sim.weapons.firing.scatter", lambda *_: (0.0, 0.0))
    armed(game, "uzi", "camera_motion 1; setang 20 35; +aim; +lean_left; wait 8").picture("+attack; events")
    viewpoint, errors, rises = game.scene.viewpoint, [], []
    while game.sim.player.gun.ammo:
        sights = game.game.frontend.layers.describe("sights")
        pointed = np.array([sights["front"], sights["rear"]]) * (1, -1) * viewpoint.spread[1] / 360
        for shot in game.events("wait 1", "shot"):
            right, ahead, up = viewpoint.relative(tuple(viewpoint.eye + 100 * np.array(shot["dir"])))
            errors.append(np.degrees(np.abs(pointed - (right / ahead, up / ahead)).max()))
            rises.append(np.degrees(up / ahead))
    assert len(errors) >= 30 and max(rises) > 0.55
    assert max(errors) < 0.02


def test_the_crosshair_and_a_scopes_picture_climb_with_the_group(game):
    armed(game, "m16a2", "r_viewmodel on; wait 12")

    def middle_row():
        marked = differing(game.picture("r_hud off"), game.picture("r_hud on"))[300:400, 31:33]
        return np.nonzero(marked)[0].mean()

    focal, level = 360 / game.scene.viewpoint.spread[1], middle_row()
    game.sim.player.gun.bloom = 1.0
    assert level - middle_row() == pytest.approx(focal * np.tan(np.radians(1.2)), abs=1)
    armed(game, "m16a2", "+aim")
    game.sim.player.gun.bloom = 1.0
    game.picture()
    lens_middle, film = -game.run("dump sights")[0]["rear"][1], game.game.frontend.layers["scope"]._lens
    assert lens_middle == pytest.approx(focal * np.tan(np.radians(0.6)), abs=0.1)
    seen = film.get_projection_mat().xform_point_general((0, 1, np.tan(np.radians(0.6))))
    assert 360 * seen.y == pytest.approx(lens_middle, abs=0.1)


def hit_events(game, outcome, place=(0.0, 50.0, 1.3)):
    me, him, tick = game.sim.player, game.sim.state.creatures[-1], game.sim.state.tick
    zone, armour = "head" if outcome == "head" else "torso", "helmet" if outcome == "armour" else None
    ids, way = (him.id, me.id), (0.0, 1.0, 0.0)
    hit = Hit(him.name, me.name, 30.0, zone, him.number, place, way, *ids, "ak47", armour, tick=tick)
    return [hit, Death(him.name, me.name, him.number, *ids, tick=tick)][: 1 + (outcome == "kill")]


@pytest.mark.parametrize(("shown", "least"), [("r_hud on", 30), ("r_hud off", 70)], ids=["marker", "puff"])
def test_each_kind_of_hit_at_50_m_has_a_look_of_its_own(game, shown, least):
    armed(game, "pistol", f"{shown}; wait 20")
    frontend, looks = game.game.frontend, []
    calm = game.picture("wait 1")[328:392]
    layer = frontend.layers["hit marker" if shown == "r_hud on" else "effects"]
    for outcome in ("body", "head", "armour", "kill"):
        layer.follow(frontend.viewer, hit_events(game, outcome))
        looks.append(game.picture("wait 4")[328:392])
        assert (np.abs(looks[-1] - calm).max(axis=2) > 40).sum() > least, outcome
        game.sim.state.tick += 62
        assert np.abs(game.picture()[328:392] - calm).max() < 24
    for number, look in enumerate(looks):
        assert all((np.abs(look - other).max(axis=2) > 40).sum() > least for other in looks[:number])


def test_a_real_kill_is_marked_and_kicks_the_view_unless_the_settings_say_not(game):
    armed(game, "pistol", "r_hud on; gore off; camera_motion 1; setang 90 0;" + guard(-0.9, 0))
    game.sim.state.creatures[-1].health = 1.0

    def red(commands):
        near = game.picture(commands)[328:392]
        return ((near[..., 0] > 200) & (near[..., 1] < 90)).sum()

    assert red("") == 0 < 20 < red("+attack; wait 1; -attack; wait 4")
    assert 0.2 < abs(game.scene.viewpoint.camera.get_r()) < 1
    assert red("hud_hit_marker off; camera_motion 0") == 0
    assert game.scene.viewpoint.camera.get_r() == pytest.approx(0)


def test_a_pad_shakes_for_shots_hits_and_near_blasts_and_then_stops(play):
    game, pad, rumble = play(floor=FOOTING), FakePad(), Rumble()
    game.run(guard(0, 0.9))
    pads, viewer = Gamepads(game.game.settings, lambda: [pad]), Viewer.of(game.sim, game.game.player)
    pads.read()

    def felt(*events):
        rumble.follow(viewer, list(events))
        pads.vibrate(*rumble.motors(1.0))
        return pad.motors

    shot = felt(Shot("", "ak47", (0, 0, 0), (0, 1, 0), viewer.me.number))
    hit, kill = felt(*hit_events(game, "body")), felt(*hit_events(game, "kill"))
    assert shot[0] > shot[1] == 0 == hit[0] < hit[1] < kill[1] and kill[0] > 0
    assert felt(Explosion((0, 5, 0), 6.0, None, None))[0] > 0.5
    assert felt(Explosion((0, 50, 0), 6.0, None, None)) == (0, 0)
    game.run("pad_rumble 0")
    assert felt(*hit_events(game, "kill")) == (0, 0)
