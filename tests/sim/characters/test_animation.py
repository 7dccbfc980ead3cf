import numpy as np
import pytest

from characters import film, joints, poses
from formats.samples import MQX, saved
from mozu.app.cli import main
from mozu.sim.angles import direction


def left_fist(game):
    skeleton = game.sim.catalog.characters.person(game.sim.player.model).build.skeleton
    x, y, z = skeleton.local_rest[skeleton.index["weapon"], :3]
    return joints(game)["hand_l"] @ (-x, y, z, 1)


def zone_at(game, z):
    return game.run(f"trace 0 1 {z} 0 20 {z}")[0]["zone"]


@pytest.mark.parametrize(("heading", "pitch"), [(0, 0), (25, 40), (-25, -60), (140, 10)])
def test_the_barrel_follows_the_aim_with_the_left_hand_on_its_grip(play, heading, pitch):
    game = play()
    game.run(f"+aim; setang {heading} {pitch}; wait 90")
    weapon, grip = joints(game)["weapon"], game.sim.catalog.characters.held("ak47").support
    assert weapon[:3, 1] @ direction(heading, pitch) > np.cos(np.radians(2))
    assert left_fist(game) == pytest.approx(weapon @ (*grip, 1), abs=0.005)


def test_the_barrel_stays_on_the_aim_while_the_legs_go_sideways(play):
    game = play()
    game.run("+aim; +left; wait 40")
    assert min(frame["weapon"][1, 1] for frame in film(game, 60)) > np.cos(np.radians(3))


def test_a_trace_meets_the_body_as_it_is_posed(play):
    game = play()
    game.run("ignoreall; spawn npc_soldier 0 8 0 180 guard")
    assert [zone_at(game, z) for z in (1.9, 1.63, 1.42)] == [None, "head", "torso"]
    game.run("perform guard crouch; wait 30")
    assert zone_at(game, 1.42) is None


def test_a_hit_knocks_the_chest_away_and_it_comes_back(play):
    heads = []
    for shot in ("", "+attack"):
        game = play()
        game.run(
            f"ignoreall; spawn npc_heavy 0 5 0 90; lookat 0 5 1.3; +aim; wait 30; {shot}; wait 1; -attack"
        )
        heads.append([frame["neck"][:3, 3] for frame in film(game, 50, number=1)])
    knocked = np.subtract(heads[1], heads[0])
    assert knocked[4, 1] > 0.03
    assert np.abs(knocked[-1]).max() < 0.002


def test_a_reload_gives_its_cues_in_time(play):
    game = play()
    game.run("+attack; wait 5; -attack; wait 10; events")
    start, *cues = game.events("+reload; wait 1; -reload; wait 130", "reload", "cue")
    assert [cue["name"] for cue in cues] == ["magazine_out", "magazine_in"]
    assert [cue["tick"] - start["tick"] for cue in cues] == pytest.approx([33, 99], abs=2)


def test_a_throw_plays_above_the_waist_while_the_legs_walk_on(play):
    game = play()
    game.run("+aim; +forward; wait 30; events; perform player throw")
    assert max(frame["hand_l"][2, 3] for frame in film(game, 100)) > 1.6
    assert [event.get("name", "step") for event in game.events("", "cue", "footstep")].count("step") >= 4


def test_every_clip_can_be_performed_and_then_gives_the_body_back(play):
    game = play()
    for name in game.sim.catalog.characters.clips:
        game.run(f"perform player {name}; wait 2")
        assert np.isfinite(poses(game.sim)[0]).all()
    game.run("perform player talk; perform player climb; wait 300")
    assert game.sim.player.anim.clips() == {"ready"}


def test_a_wrong_name_or_clip_is_a_failed_command(play, caplog):
    game = play()
    for line in ("perform playr talk", "perform player thrw"):
        game.run(line, may_fail=True)
        assert game.game.console.has_failed
    assert "did you mean 'player'" in caplog.text
    assert "did you mean 'throw'" in caplog.text


def test_converted_keynote_motion_in_a_mod_plays_on_a_soldier_in_the_game(play, tmp_path):
    clips = tmp_path / "mod" / "models" / "clips"
    clips.mkdir(parents=True)
    motion, bones = (
        saved(tmp_path / "bow.mqx", MQX),
        saved(tmp_path / "b.toml", '"背骨" = "spine"\n"腰" = "hips"'),
    )
    assert main(["convert", str(motion), str(clips / "bow.glb"), "--bones", str(bones)]) == 0
    game = play(mods=[tmp_path / "mod"])
    game.run("ignoreall; spawn npc_soldier 0 8 0 0 guard; perform guard お辞儀; wait 89")
    assert joints(game, 1)["head"][:3, 3] == pytest.approx((0, 8.48, 1.08), abs=0.03)


def test_a_model_without_our_bones_is_a_warning_and_a_soldier_stands_in(play, caplog):
    assets = play().sim.catalog.characters
    assert assets.person("models/weapons/ak47.bam") is assets.person("models/people/soldier.bam")
    assert "this is no person: no bone is named like our limbs" in caplog.text


def test_a_restored_game_has_the_same_poses_and_looking_at_them_changes_nothing(play):
    game = play()
    game.run("god; spawn npc_soldier 0 6 0 180; spawn npc_soldier 3 9 0 180; spawn npc_runner -3 3 0 0")
    game.run("lookat 0 6 1.3; +attack; wait 25; +right; wait 8; save mid")
    before = np.array(poses(game.sim))
    film(game, 150)
    watched = game.run("dump hash; load mid")
    assert np.array_equal(poses(game.sim), before)
    assert game.run("wait 150; dump hash") == watched


def test_every_weapon_is_held_with_both_hands_on_it_and_points_along_the_aim(play):
    game = play()
    assets = game.sim.catalog.characters
    for name in (name for name, kind in game.sim.catalog.weapons.items() if kind.hold != "hand"):
        game.run(f"give {name}; +aim; setang 0 15; wait 130")
        frame = joints(game)
        assert frame["weapon"][:3, 1] @ direction(0, 15) > np.cos(np.radians(3)), name
        assert left_fist(game) == pytest.approx(
            frame["weapon"] @ (*assets.held(name).support, 1), abs=0.02
        ), name


@pytest.mark.parametrize(
    ("weapon", "control", "clip"),
    [
        ("club", "attack", "hand_strike"),
        ("grenade", "attack", "hand_throw"),
        ("mine", "attack", "place"),
        ("pistol", "strike", "pistol_strike"),
        ("ak47", "strike", "strike"),
        ("shotgun", "attack; wait 2; -attack; wait 60; +reload", "reload_shell"),
        ("rocket", "attack; wait 2; -attack; wait 90; +reload", "launcher_reload"),
    ],
)
def test_working_a_weapon_plays_its_motion_and_lets_go_of_it_after(play, weapon, control, clip):
    game = play()
    game.run(f"god; give {weapon}; wait 120; +{control}; wait 15")
    assert game.sim.player.anim.gesture.current.clip == clip
    game.run("-attack; -strike; -reload; wait 220")
    assert not game.sim.player.anim.gesture.playbacks
