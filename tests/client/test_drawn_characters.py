import numpy as np
import pytest

from characters import joints
from mozu.client.characters.layer import CharacterLayer
from mozu.client.faces.layer import FaceLayer
from mozu.client.frame import Frame
from mozu.sim.angles import angles_towards
from mozu.sim.simulation import ActorDamage
from scenes import box


def differs(game, one, other, point):
    return np.abs(game.color_at(one, point, 1) - game.color_at(other, point, 1)).max() > 12


@pytest.mark.parametrize("pipeline", ["shader", "fixed"])
def test_a_soldier_is_drawn_where_he_is_posed(watch, pipeline):
    game = watch(settings=[f"r_pipeline={pipeline}"])
    empty = game.picture("ignoreall; lookat 0 3 1; wait 1")
    standing = game.picture("spawn npc_soldier 0 3 0 90 guard; wait 1")
    high = joints(game, 1)["head"][:3, 3]
    kneeling = game.picture("perform guard crouch; wait 40")
    assert differs(game, empty, standing, high)
    assert not differs(game, empty, kneeling, high)
    assert differs(game, empty, kneeling, joints(game, 1)["weapon"][:3] @ (0, 0.12, 0.08, 1))


def test_a_crowd_shares_its_draw_calls_and_only_who_shows_or_shades_what_shows_is_posed(watch, monkeypatch):
    game = watch(floor=box((-40, -40, -1), (40, 40, 0)))
    away = -np.array(game.scene.sky.towards_sun) / game.scene.sky.towards_sun[2]
    (x, y), ahead = away[:2] / np.hypot(*away[:2]), angles_towards((0, 0, 0), away)[0]
    game.run(f"ignoreall; noclip; setpos 0 0 0; setang {ahead} -30; wait 1")
    empty, calls = game.picture(), game.run("dump render")[0]["draw_calls"]
    game.run(f"spawn npc_soldier {-25 * x + 9 * y} {-25 * y - 9 * x} 0; wait 1")
    assert (game.picture() == empty).all() and not game.game.frontend.layers["characters"]._poses.noted
    game.sim.state.bodies["position"][1] = (3 * x, 3 * y, 0) - 9 * away  # over the eye's shoulder
    assert np.abs(game.picture("wait 1") - empty).max() > 20
    for side in range(-6, 6):
        game.run(f"spawn npc_soldier {9 * x + 0.8 * side * y} {9 * y - 0.8 * side * x} 0")
    crowd = game.picture("wait 1")
    assert game.run("dump render")[0]["draw_calls"] <= calls + 9
    assert (game.picture("r_cull off") == crowd).all()
    monkeypatch.setattr(game.scene.models, "_can_batch", False)
    game.game.frontend.cut()
    assert (np.abs(game.picture() - crowd).max(axis=2) > 12).sum() < 20
    assert game.run("dump render")[0]["draw_calls"] >= calls + 24


def new_layer(game):
    return CharacterLayer(
        game.scene, game.sim, FaceLayer(game.scene.viewpoint, game.scene.settings, game.game.texts)
    )


def test_the_players_body_shows_only_from_behind(watch):
    game = watch()
    characters = new_layer(game)
    for is_third_person in (True, False, True):
        characters.update(Frame(game.game.frontend.viewer, 1.0, 0.0, is_third_person))
        assert (characters.weapon_marker(0, "muzzle") is not None) == is_third_person


@pytest.mark.parametrize(("ticks", "poses"), [(1, 1), (8, 3)])
def test_between_ticks_a_runner_is_drawn_between_his_places(watch, ticks, poses):
    game = watch()
    game.run("spawn npc_runner 3 3 0; wait 40")
    characters, muzzles = new_layer(game), []
    for _ in range(2):
        posed = 0
        for _ in range(ticks):
            game.run("wait 1")
            characters.follow(game.game.frontend.viewer, [])
            posed += 1 in characters._poses.noted
        characters.update(Frame(game.game.frontend.viewer, 1.0, 0.0, False))
        characters.weapon_marker(1, "muzzle")
    assert posed == poses  # only for the ticks that a frame may show
    for share in (0.0, 0.25, 1.0):
        characters.update(Frame(game.game.frontend.viewer, share, 0.0, False))
        muzzles.append(characters.weapon_marker(1, "muzzle")[:3, 3])
    assert muzzles[2][1] - muzzles[0][1] == pytest.approx(3.8 / 60, abs=0.02)
    assert muzzles[1] == pytest.approx(0.75 * muzzles[0] + 0.25 * muzzles[2])


def test_d_hitboxes_draws_on_the_soldier_and_nowhere_else(watch):
    game = watch()
    plain = game.picture("ignoreall; spawn npc_soldier 0 3 0; lookat 0 3 1; wait 30")
    _, columns = np.nonzero(np.abs(game.picture("d_hitboxes") - plain).max(2) > 30)
    assert len(columns) > 100
    assert game.pixel_of((-0.8, 3, 1))[1] < columns.min() < columns.max() < game.pixel_of((0.8, 3, 1))[1]
    assert np.abs(game.picture("d_hitboxes") - plain).max() < 30


@pytest.mark.parametrize("pipeline", ["shader", "fixed"])
def test_a_hit_flash_shows_only_on_one_who_has_it_and_only_for_a_moment(watch, pipeline):
    def redness(commands):
        picture = game.picture(commands)
        red, green, _ = game.color_at(picture, joints(game, 1)["spine"][:3, 3], 1)
        return red - green

    game = watch(settings=[f"r_pipeline={pipeline}"])
    plain = redness("ignoreall; spawn npc_soldier 0 3 0 0 guard; lookat 0 3 1; wait 30")
    assert redness("add_manipulator guard hit_flash seconds=0.5") == pytest.approx(plain, abs=3)
    game.sim.actor_damage.append(ActorDamage(game.sim.state.creatures[1], None, 1.0, (0.0, 3.0, 1.0)))
    assert redness("wait 2") > plain + 20
    assert redness("remove_manipulator guard hit_flash") == pytest.approx(plain, abs=8)
    assert redness("add_manipulator guard hit_flash seconds=0.5") > plain + 20
    assert redness("wait 40") == pytest.approx(plain, abs=8)
