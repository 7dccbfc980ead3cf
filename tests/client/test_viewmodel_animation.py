import math
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from mozu.anim.pose_batch import pose_at
from mozu.client.render.viewpoint import HELD_FOV
from mozu.client.viewer import Viewer
from mozu.client.viewmodel.animator import ViewmodelAnimator, viewmodel_input
from mozu.client.viewmodel.arms import ARMS
from mozu.client.viewmodel.rig import ViewmodelRig
from mozu.client.viewmodel.sway import WeaponSway
from mozu.core.content.mounts import content
from mozu.formats.model import Clip, Model, Track
from mozu.formats.model_loader import load_model
from mozu.formats.transforms import compose
from mozu.geometry.quaternions import from_angles

GUNS = ["pistol", "pistol_suppressed", "uzi", "ak47", "m16a2", "g36c", "sniper", "lmg", "shotgun", "rocket"]
WEAPONS = [*GUNS, "club", "grenade", "flare", "claymore", "mine", "smoke", "flashbang", "stone", "binoculars"]
RISE = math.tan(math.radians(HELD_FOV) / 2)
PIXEL_AT_4K = RISE / 1080


@cache
def model(path):
    return load_model(content(path))


def armament(name, weapon=None, clips=None):
    weapon, clips = weapon or model(f"models/weapons/{name}.bam"), clips or model(f"models/clips/{name}.glb")
    return ViewmodelRig(model(ARMS), weapon, clips)


def hands_of(player):
    return viewmodel_input(Viewer.of(player.sim, player.game.player), player.sim.state.tick)


class Hands:
    """A game whose hands are performed after every tick."""

    def __init__(self, player, name, **swapped):
        self.player, self.viewmodel_rig = player, armament(name, **swapped)
        self.animator = ViewmodelAnimator(self.viewmodel_rig)
        player.run(f"give {name}; wait 70")

    def during(self, commands, ticks):
        self.player.run(commands)
        return [self._next() for _ in range(ticks)]

    def after(self, commands, ticks):
        return self.during(commands, ticks)[-1]

    def wrist(self, shown, side):
        skeleton = self.viewmodel_rig.arms.skeleton
        joint = skeleton.index[f"hand_{side}"]
        return (shown.arms[joint] @ skeleton.rest[joint])[:3, 3]

    def part(self, shown, name):
        """(4, 4): how it has moved on the weapon."""
        return shown.parts[self.viewmodel_rig.parts.skeleton.index[name]]

    def _next(self):
        self.player.run("wait 1")
        return self.animator.perform(hands_of(self.player))


def off_the_eye_line(shown):
    sights = (shown.markers[name][:3, 3] for name in ("sight_front", "sight_rear"))
    return max(math.hypot(x, z) / ahead if ahead > 0 else math.inf for x, ahead, z in sights)


@pytest.mark.parametrize("name", GUNS)
def test_aimed_sights_stay_on_the_eye_line_while_walking_and_turning(play, name):
    hands = Hands(play(), name)
    hands.after("+aim; +forward", 15)
    assert max(map(off_the_eye_line, hands.during("setang 40 10", 12))) < PIXEL_AT_4K
    assert off_the_eye_line(hands.after("-aim", 15)) > 100 * PIXEL_AT_4K


def test_a_rough_aiming_clip_is_trued_by_the_markers(play):
    zero = np.zeros(1, np.float32)
    askew = [
        Track("hips", "translation", zero, np.float32([(0.07, -0.2, -0.05)])),
        Track("hips", "rotation", zero, np.float32([from_angles(9, -6, 4)])),
    ]
    clips = model("models/clips/ak47.glb")
    hands = Hands(play(), "ak47", clips=replace(clips, clips=[*clips.clips, Clip("aim", 0.2, askew)]))
    assert off_the_eye_line(hands.after("+aim", 15)) < PIXEL_AT_4K


def test_a_static_model_lying_any_way_round_borrows_clips_by_its_markers(play):
    lying = compose((1.0, -2.0, 0.5), from_angles(90, 0, 30))
    longer = {"grip_left": (0.0, 0.05, 0.0)}
    markers = [
        replace(
            each,
            joint=-1,
            position=tuple((lying @ (*np.add(each.position, longer.get(each.name, 0)), 1))[:3]),
        )
        for each in model("models/weapons/ak47.bam").markers
    ]
    own, borrowed = Hands(play(), "ak47"), Hands(play(), "ak47", weapon=Model(markers=markers))
    usual, shown = own.after("", 1), borrowed.after("", 1)
    assert shown.markers["muzzle"][:3, 3] == pytest.approx(usual.markers["muzzle"][:3, 3], abs=1e-4)
    assert math.dist(borrowed.wrist(shown, "l"), own.wrist(usual, "l")) == pytest.approx(0.05, abs=1e-3)
    assert off_the_eye_line(borrowed.after("+aim", 15)) < PIXEL_AT_4K


@pytest.mark.parametrize("name", ["ak47", "m16a2", "g36c", "uzi", "pistol", "sniper"])
def test_the_magazine_is_only_ever_out_in_the_left_hand(play, name):
    hands = Hands(play(), name)
    hands.player.run("+attack; wait 2; -attack; wait 80")
    out = [shown for shown in hands.during("+reload", 130) if abs(hands.part(shown, "magazine")[2, 3]) > 0.03]
    on_magazine = [
        np.linalg.solve(s.weapon @ hands.part(s, "magazine"), (*hands.wrist(s, "l"), 1)) for s in out
    ]
    assert len(out) > 20
    assert np.ptp(on_magazine, axis=0).max() < 0.004


def test_the_bolt_cycles_with_each_round(play):
    hands = Hands(play(), "ak47")
    travel = [-hands.part(shown, "bolt")[1, 3] for shown in hands.during("+attack", 18)]
    assert sum(back > 0.11 for back in travel) == 3
    assert min(travel[6:]) < 0.001


def test_an_empty_pistol_stays_open_until_it_is_reloaded(play):
    hands = Hands(play(), "pistol")
    hands.player.sim.player.gun.ammo = 1
    assert hands.part(hands.after("+attack", 40), "bolt")[1, 3] < -0.04
    assert hands.part(hands.after("-attack; +reload", 120), "bolt")[1, 3] == pytest.approx(0, abs=1e-6)


def test_the_muzzle_alone_tells_standing_walking_sprinting_and_exhaustion_apart(play):
    hands = Hands(play(), "ak47")

    def muzzle(commands):
        return np.array([shown.markers["muzzle"][:3, 3] for shown in hands.during(commands, 90)[45:]])

    standing, walking, sprinting = muzzle(""), muzzle("+forward"), muzzle("+sprint")
    hands.player.sim.player.stamina = 0.0
    exhausted = muzzle("wait 1; -sprint; -forward")
    assert np.ptp(walking[:, 0]) > 3 * np.ptp(standing[:, 0])
    assert sprinting[:, 0].max() < standing[:, 0].min() - 0.2
    assert exhausted[:, 2].max() < standing[:, 2].min() - 0.03


def test_the_head_tilts_gently_to_check_the_m16s_bolt_only_after_an_empty_reload(play):
    def tilt(rounds_left):
        hands = Hands(play(), "m16a2")
        hands.player.sim.player.gun.ammo = rounds_left
        return max(shown.head_turn[2] for shown in hands.during("+reload", 175))

    assert tilt(5) < 1 < 3 < tilt(0) < 6


@pytest.mark.parametrize("thrown", ["grenade", "stone"])
def test_a_quick_throw_shows_what_is_thrown_and_then_the_gun_again(play, thrown):
    player = play()
    player.run(f"give {thrown}; give ak47; wait 70; +grenade; wait 1; -grenade")
    seen = [player.run("wait 15") or hands_of(player).weapon for _ in range(4)]
    assert (seen[0], seen[-1]) == (thrown, "ak47")


@pytest.mark.parametrize("name", WEAPONS)
def test_no_clip_shows_the_end_of_a_sleeve_however_wide_the_screen(name):
    rig = armament(name).arms
    shoulders = [rig.skeleton.index[f"upper_arm_{side}"] for side in "lr"]
    for clip in model(f"models/clips/{name}.glb").clips:
        for time in np.arange(0, clip.duration, 0.05):
            _, ahead, up = pose_at(rig, clip.name, time)[shoulders, :3, 3].T
            outside = np.maximum(-ahead, (-up - ahead * RISE) / math.hypot(1, RISE))
            assert outside.min() > 0.06, f"{clip.name} at {time:.2f} s"


def test_the_weapon_trails_a_turn_alike_at_any_frame_rate():
    def lag(rate):
        inertia = WeaponSway()
        for _ in range(rate // 5):
            inertia.advance(1 / rate, (120 / rate, 0.0), 0.0, 0.0)
        return inertia.matrix(1.0)

    assert lag(10)[0, 1] > 0.01  # turning left leaves the muzzle to the right
    assert lag(10) == pytest.approx(lag(300))
