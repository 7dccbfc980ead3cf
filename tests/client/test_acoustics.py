"""Rooms, walls and doorways, as the game measures them; and the filters that make them heard."""

import math

import numpy as np
import pytest
import soundfile

from audio_capture import Listener, decay_time, decibels_at
from mozu.client.audio import treatments
from mozu.client.audio.cues import VITAL, SoundCue
from mozu.client.audio.rooms import COUNTRY, Room, measure_room
from mozu.client.audio.samples import Reel
from mozu.client.audio.treatments import Treatment, Treatments, treated
from mozu.core.content.files import File
from mozu.sim.angles import angles_towards
from scenes import box, entity, room, write_level

PLOT = box((-8, -8, -1), (8, 8, 0))
# The player is in the south of a house. Its first wall has a doorway in the west, and its second in the east.
HOUSE = room((-5, -2, 0), (5, 12, 3)), box((-3.8, 3, 0), (5, 3.2, 3)), box((-5, 7, 0), (3.8, 7.2, 3))
DOOR = entity("func_door", box((-5, 3.05, 0), (-3.8, 3.15, 3), "wood"), targetname="door", wait=-1, angle=-1)


def knock(player, x, y):
    return player.cue(f"wait 31; lua game.sound('latch', {{ {x}, {y}, 1.6 }}); wait 1", "latch")


def bearing(place):
    return angles_towards((0, 0, 1.6), place)[0]


def test_each_kind_of_place_is_told_from_the_others_by_rays(tmp_path):
    places = (
        room((100, 0, 0), (101.5, 1.5, 2.4), texture="wood"),
        room((200, 0, 0), (206, 5, 3)),
        room((300, 0, 0), (340, 25, 12)),
        *(box((x, -40, 0), (x + 1, 40, 9)) for x in (400, 409)),
        box((400, -40, -1), (410, 40, 0)),
        room((500, -20, -0.5), (540, 20, 20), texture="sky1"),
        box((500, -20, -0.4), (540, 20, 0)),
    )
    sim = Listener(write_level(tmp_path, *places, floor=PLOT), tmp_path).sim
    closet, parlour, hall, street, under_sky_brushes, field = (
        measure_room(sim, (x, 1.0, 1.6)) for x in (101.0, 202.0, 320.0, 405.0, 520.0, 0.0)
    )
    assert closet.kind == parlour.kind == hall.kind == "closed" and street.kind == "street"
    assert closet.decay < 0.3 < 0.6 < parlour.decay < 1.5 < 2.4 < hall.decay
    assert field == under_sky_brushes == COUNTRY


def test_a_sound_comes_round_through_a_doorway_until_the_door_is_shut_and_so_does_a_loop(tmp_path):
    hum = entity("env_sound", at=(1, 5, 1.6), sound="hum")
    player = Listener(write_level(tmp_path, *HOUSE, entities=[DOOR, hum], floor=PLOT), tmp_path)
    shut, loop = knock(player, 1, 5), player.listener.sound.loops.playing["hum", 3]
    assert shut.dullness == loop.dullness == 3 and shut.position == (1, 5, 1.6)
    player.run("fire door; wait 100")
    opened = knock(player, 1, 5)
    assert opened.dullness == loop.dullness == 1
    for place in (opened.position, loop.place((0, 0, 1.6))):
        assert bearing(place) == pytest.approx(bearing((-3.8, 3, 1.6)), abs=5)
        assert math.dist(place, (0, 0, 1.6)) == pytest.approx(4.85 + 5.3, abs=0.8)
    assert knock(player, 2, 1).dullness == 0


def test_it_comes_round_two_corners_by_the_navmesh_and_the_game_is_none_the_wiser(tmp_path):
    player = Listener(write_level(tmp_path, *HOUSE, floor=PLOT), tmp_path)
    assert knock(player, -2, 10).dullness == 4
    player.sim.nav.path((0.0, 0.0, 0.0), (0.0, 5.0, 0.0))
    before = player.sim.nav.mesh.links.tobytes()
    cue = knock(player, -2, 10)
    assert cue.dullness == 1 and bearing(cue.position) == pytest.approx(bearing((-4.2, 3, 1.6)), abs=10)
    assert 20 < math.dist(cue.position, (0, 0, 1.6)) < 24
    assert before == player.sim.nav.mesh.links.tobytes()


def test_more_wall_is_duller_a_low_wall_hardly_dulls_and_water_dulls_all(tmp_path):
    cells = (
        room((3, -1, 0), (4, 1, 2), 0.02, "paper"),
        room((-4, -1, 0), (-3, 1, 2), 0.1, "wood"),
        room((-1, 3, 0), (1, 4, 2), 0.2),
        room((-1, 6, 0), (1, 7, 2), 0.2),
        box((-3, -3.3, 0), (3, -3, 2)),
        box((5, 5, 0), (8, 8, 4), "water"),
    )
    player = Listener(write_level(tmp_path, *cells, floor=PLOT), tmp_path)
    places = (3.5, 0), (-3.5, 0), (0, 3.5), (0, 6.5), (0, -6)
    assert [knock(player, *place).dullness for place in places] == [1, 2, 3, 4, 0]
    player.run("setpos 6.5 6.5 0")
    assert knock(player, 6, 6).dullness == 3


def test_a_hall_is_heard_from_outside_where_its_door_is(tmp_path):
    walls = [box((x, 4, 0), (x + 9, 4.3, 9)) for x in (-10, 1)] + [
        box((x, 4, 0), (x + 1, 24, 9)) for x in (-11, 10)
    ]
    walls += [box((-11, 24, 0), (11, 25, 9)), *(box((-11, 4, z), (11, 25, z + 1)) for z in (-1, 9))]
    player = Listener(write_level(tmp_path, *walls, floor=PLOT), tmp_path)
    inside, outside = knock(player, 0, 14).tail, knock(player, 0, -4).tail
    assert (
        inside.is_placed
        and inside.room.decay >= 2
        and not outside.is_placed
        and outside.room.kind != "closed"
    )


def test_other_sounds_give_way_to_speech_and_less_to_a_murmur(tmp_path):
    player = Listener(write_level(tmp_path, floor=PLOT), tmp_path)
    voices = player.listener.sound.voices
    for strength, ducking in ((1.0, 1.0), (0.15, 0.25)):
        voices.speak(SoundCue("toll", None, volume=strength, weight=VITAL), (0, 0, 0), player.sim.state.tick)
        player.run("wait 30")
        assert voices.ducking == pytest.approx(ducking)


def reel_of(folder, samples, rate=44100):
    soundfile.write(folder / "sound.wav", samples, rate)
    return Reel(File.on_disk(folder / "sound.wav"))


def made(reel, how):
    rate, blocks = treated(reel, how)
    return np.hstack(list(blocks)).T, rate


def noise(seconds, rate=44100):
    return np.random.default_rng(1).normal(0, 0.1, round(seconds * rate))


@pytest.mark.parametrize("decay", [0.25, 1.0, 2.83])
def test_a_tail_dies_away_in_the_rooms_time_and_differs_in_the_two_ears(tmp_path, decay):
    tail, rate = made(reel_of(tmp_path, noise(0.005)), Treatment(room=Room("closed", decay, 4.0), channels=2))
    assert decay_time(tail, rate, (-5, -30)) == pytest.approx(decay, rel=0.15)
    assert abs(np.corrcoef(tail.T)[0, 1]) < 0.2


@pytest.mark.parametrize("rate", [11025, 44100, 96000])
def test_each_step_of_dullness_takes_more_at_4_khz_at_any_rate(tmp_path, rate):
    reel = reel_of(tmp_path, noise(0.4, rate), rate)
    versions = [made(reel, Treatment(dullness)) for dullness in range(5)]
    versions = [(each[: at * 2 // 5, 0] * np.hanning(at * 2 // 5), at) for each, at in versions]
    treble, bass = (np.array([decibels_at(each, f, at) for each, at in versions]) for f in (4000, 100))
    assert treble[0] - treble == pytest.approx([0, 5.4, 22.4, 36, 49], abs=1.5)
    assert np.ptp(bass) < 2


def test_a_radio_has_a_narrow_band_one_level_and_a_little_hiss(tmp_path):
    loud = noise(1.0, 24000)
    sound, rate = made(
        reel_of(tmp_path, np.hstack([2 * loud, loud / 5, 0 * loud]), 24000), Treatment(is_radio=True)
    )
    shout, whisper, silence = (sound[round((n + 0.6) * rate) : round((n + 0.95) * rate)] for n in range(3))
    density = {f: decibels_at(shout, f, rate) - 10 * np.log10(f) for f in (100, 500, 1000, 2500, 7000)}
    assert max(density[100], density[7000]) < density[1000] - 25
    assert min(density[500], density[2500]) > density[1000] - 6
    assert 1 < shout.std() / whisper.std() < 2.5  # they went in ten to one
    assert 10 < whisper.std() / silence.std() < 60


class Card:
    """Of a sound card, only what is asked of one here."""

    def get_sound(self, source, *_):
        return Played(source)


class Played:
    def __init__(self, source):
        self.source = source

    def set_time(self, _):
        pass


def test_work_is_rationed_and_what_is_kept_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(treatments, "MOST_BYTES", 100_000)
    reel, store = reel_of(tmp_path, noise(0.5)), Treatments(Card())
    assert [bool(store.sound(reel, Treatment(n), True)) for n in range(5)] == [True] * 2 + [False] * 3
    assert store.sound(reel, Treatment(is_radio=True), False, is_vital=True)
    for _ in range(20):
        store.work(1 / 60)
    assert 50_000 < store.size <= 100_000
    assert str(store.sound(reel, Treatment(4), True).source).endswith(".wav")
