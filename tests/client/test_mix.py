"""What OpenAL really puts out."""

import sys

import numpy as np
import pytest

from audio_capture import captured, decay_time, decibels_at
from scenes import box, room

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs OpenAL Soft's writer of files")


def blast(x, y):
    return "", f"lua game.effect('explosion', {{ {x}, {y}, 1.6 }}); wait {30 + int(np.hypot(x, y) / 5.5)}"


RIFLEMEN = "".join(
    f"lua game.direct(game.spawn('npc_soldier', {x}, {y}, 0), {{ attack = true, face = 'player' }});"
    for x, y in ((-4, 1), (-4, 2), (-5, 3), (-3, -2), (-6, 0), (4, 3), (0, 6), (3, -4))
)
BARRAGE = "".join(f"lua game.effect('explosion', {{ -3, {y}, 0 }});" for y in range(4))
# Far from the rest: a hall, and a house whose two rooms have a doorway between them, in the west.
BUILDINGS = [
    room((1000, 0, 0), (1030, 20, 10)),
    room((2000, 0, 0), (2010, 10, 3)),
    box((2001.2, 4.9, 0), (2010, 5.1, 3)),
    room((2000, 10.3, 0), (2010, 14, 3)),
]
CLICK = "lua game.sound('impact_concrete_1', {{ {}, {}, 1.6 }}); wait {}".format
SCENES = {
    "left": ("snd_music 0", blast(-10, 0)[1]),
    "right": blast(10, 0),
    "middling": blast(-80, 0),
    "far": blast(-400, 0),
    "turned": ("setang 180", blast(-10, 0)[1]),
    "hall": ("setpos 1010 8 0; setang 0", CLICK(1010, 12, 130)),
    "same room": ("setpos 2006 7 0", CLICK(2006, 9, 30)),
    "again": ("", CLICK(2006, 9, 30)),
    "wall": ("", CLICK(2006, 11, 30)),
    "doorway": ("", CLICK(2006, 3, 30)),
    "music": ("setpos 0 0 0; setang 180; snd_music 1; lua game.music('works')", "wait 50"),
    "battle": (
        f"god; give lmg; {RIFLEMEN} wait 90; +attack; lua game.music('works_combat')",
        f"wait 80; {BARRAGE} wait 40",
    ),
    "muted": ("snd_volume 0", "wait 20"),
}


@pytest.fixture(scope="module")
def mix(tmp_path_factory):
    return captured(tmp_path_factory.mktemp("mix"), SCENES, brushes=BUILDINGS)[1]


def peaks(samples):
    return np.abs(samples).max(axis=0)


def test_a_blast_is_heard_on_its_own_side_however_far_and_whichever_way_the_player_faces(mix):
    for scene, side in (("left", 0), ("middling", 0), ("far", 0), ("right", 1), ("turned", 1)):
        assert peaks(mix[scene])[side] > 2 * peaks(mix[scene])[1 - side], scene


def test_a_far_blast_is_fainter_but_pulled_closer(mix):
    near, middling, far = (peaks(mix[scene])[0] for scene in ("left", "middling", "far"))
    assert near > 1.5 * middling > 2.5 * far
    assert far > 2 * near * 22 / 400  # twice what the inverse law would leave


def test_a_hall_rings_on_for_seconds(mix):
    assert 1.5 < decay_time(mix["hall"]) < 4.0


def test_a_wall_takes_the_treble_and_leaves_the_bass(mix):
    bass, treble = (decibels_at(mix["same room"], f) - decibels_at(mix["wall"], f) for f in (200, 4000))
    assert bass < 12 and treble > bass + 25


def test_a_sound_behind_a_wall_with_a_doorway_to_the_left_is_heard_from_the_left_with_its_treble(mix):
    assert peaks(mix["doorway"])[0] > 1.5 * peaks(mix["doorway"])[1]
    assert decibels_at(mix["doorway"], 4000) > decibels_at(mix["wall"], 4000) + 15


def test_a_tail_that_is_made_as_it_plays_is_the_one_that_is_kept(mix):
    for hertz in (500, 2000):
        assert decibels_at(mix["again"], hertz) == pytest.approx(decibels_at(mix["same room"], hertz), abs=3)


def test_music_is_heard_in_both_ears(mix):
    assert (peaks(mix["music"]) > 0.02).all()


def test_a_battle_at_arms_length_with_the_music_at_its_loudest_does_not_clip(mix):
    assert 0.4 < peaks(mix["battle"]).max() < 1.0


def test_no_volume_is_silence(mix):
    assert len(mix["muted"]) and peaks(mix["muted"]).max() < 1e-4


def test_without_a_sound_card_the_game_plays_on_and_says_nothing(tmp_path):
    assert captured(tmp_path, {"left": SCENES["left"]}, drivers="none-such") == ("", {})
