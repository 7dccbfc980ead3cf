import os
import re
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest

from mozu.app.audience import Audience
from mozu.core.mounts import content
from mozu.formats.models import load_model
from mozu.sim.catalog import load_catalog
from mozu.view.audio.device import no_device
from mozu.view.audio.soundscape import Soundscape
from mozu.view.audio.voices import MAX_VOICES
from scenes import ROOT, Player, box, entity, write_level


class Ears(Audience):
    """Notes the tick and the name of every sound that starts."""

    def __init__(self, game, device):
        self.sound = Soundscape(device, game.bank, game.settings)
        self.heard = []

    def begin(self, sim):
        self.sound.reset()

    def follow(self, sim, events):
        self.sound.follow(sim, events)
        self.heard += [(v.start, v.file.stem) for v in self.sound.voices.playing if v.start == sim.state.tick]


class Listener(Player):
    open_device = staticmethod(no_device)

    def prepare(self):
        self.ears = self.game.audience = Ears(self.game, self.open_device())

    def hears(self, commands, beginning=""):
        self.ears.heard.clear()
        self.run(commands)
        return [name for _, name in self.ears.heard if name.startswith(beginning)]


def armed(folder, *brushes, **options):
    player = Listener(write_level(folder, *brushes), folder, **options)
    player.run("god; give ak47; wait 120")
    return player


def test_a_burst_never_plays_one_take_twice_running(tmp_path):
    shots = armed(tmp_path).hears("+attack; wait 120", "ak47_shot")
    assert len(shots) == 20
    assert len(set(shots)) == 3
    assert all(first != second for first, second in pairwise(shots))


@pytest.mark.parametrize(
    ("texture", "sound"), [("brick", "concrete"), ("wood_planks", "wood"), ("grass", "dirt")]
)
def test_an_impact_sounds_of_its_material(tmp_path, texture, sound):
    player = armed(tmp_path, box((-3, 5, 0), (3, 6, 3), texture))
    assert player.hears("+attack; wait 2", "impact") == [f"impact_{sound}"]


def test_only_an_empty_reload_works_the_bolt(tmp_path):
    player, change = armed(tmp_path), ["ak47_magazine_out", "ak47_magazine_in"]
    player.run("+attack; wait 10; -attack")
    assert player.hears("+reload; wait 200; -reload", "ak47") == change
    player.run("+attack; wait 200; -attack; wait 1")
    assert player.hears("+attack; wait 1; -attack; +reload; wait 200", "ak47") == [
        "ak47_dry",
        *change,
        "ak47_bolt",
    ]


def test_every_weapon_has_its_shots_and_a_sound_for_each_event_of_its_clips():
    for kind in load_catalog().weapons.values():
        wanted = {name for clip in load_model(content(kind.clips)).clips for _, name in clip.events}
        for name in wanted | ({"shot", "shot_far", "dry"} if kind.action == "shoot" else set()):
            assert any(content(f"sounds/{kind.sounds}_{name}{take}.ogg").exists for take in ("", "_1"))


def test_a_shotgun_is_pumped_after_its_shot_and_a_grenade_is_heard_from_pin_to_blast(tmp_path):
    player = armed(tmp_path)
    assert player.hears("give shotgun; wait 60; +attack; wait 1; -attack; wait 50", "shotgun")[1:] == [
        "shotgun_bolt"
    ]
    heard = " ".join(player.hears("give grenade; wait 40; +attack; wait 40; -attack; wait 260"))
    assert re.search("grenade_pin.* swing.* bounce.* explosion", heard)


def test_feet_are_heard_only_while_walking(tmp_path):
    player = armed(tmp_path)
    assert player.hears("wait 120") == []
    assert 7 <= len(player.hears("+forward; wait 180; -forward; wait 30", "step")) <= 10
    assert player.hears("+jump; wait 1; -jump; wait 90") == ["land"]


def test_the_bank_keeps_as_many_idle_sounds_as_it_is_told(tmp_path):
    player = armed(tmp_path)
    player.run("+attack; +forward; wait 120; -attack; -forward; wait 180")
    assert player.game.bank.counts()["sounds"] >= 6
    player.run("cfg_gc_sounds 2")
    assert player.game.bank.counts()["sounds"] == 2


def test_a_stampede_fills_the_voices_and_the_players_shot_is_still_heard(tmp_path):
    player = armed(tmp_path)
    player.run(
        "".join(f"spawn npc_runner {x} {y} 0 180;" for x in (-4, -3, -2, -1, 1, 2, 3, 4) for y in range(10))
    )
    busiest = max(player.run("wait 1") or len(player.ears.sound.voices.playing) for _ in range(90))
    assert busiest == MAX_VOICES
    player.run("+attack; wait 1")
    newest = [voice for voice in player.ears.sound.voices.playing if voice.start == player.sim.state.tick]
    assert max(voice.strength for voice in newest if "shot" in voice.file.stem) == pytest.approx(0.8)


def test_a_damaged_sound_is_reported_once(tmp_path, caplog):
    (tmp_path / "mod/sounds").mkdir(parents=True)
    (tmp_path / "mod/sounds/impact_concrete.ogg").write_bytes(b"OggS" + bytes(200))
    player = armed(tmp_path, mods=[tmp_path / "mod"])
    assert player.hears("setang 0 -45; +attack; wait 60", "impact") == []
    assert caplog.text.count("impact_concrete.ogg") == 1


def play_through_openal(folder, commands, drivers):
    """In a process of its own, as OpenAL reads its settings once. Gives stderr, and the (left, right) mix."""
    mix, config = folder / "mix.wav", folder / "openal.conf"
    config.write_text(f"[general]\nchannels=stereo\nsample-type=int16\n[wave]\nfile={mix}\n")
    environment = {
        "ALSOFT_CONF": str(config),
        "ALSOFT_DRIVERS": drivers,
        "PYTHONPATH": os.pathsep.join([str(ROOT / "src"), str(ROOT / "tests")]),
    }
    command = [sys.executable, __file__, folder, commands]
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, check=True)
    samples = np.frombuffer(mix.read_bytes().partition(b"data")[2][4:] if mix.exists() else b"", np.int16)
    return result.stderr, samples[: len(samples) // 2 * 2].reshape(-1, 2).astype(float)


RUNNER_ON_THE_LEFT = "spawn npc_runner -3 -2 0 0; wait 60"


def test_a_runner_on_the_left_is_heard_on_the_left(tmp_path):
    left, right = np.abs(play_through_openal(tmp_path, RUNNER_ON_THE_LEFT, "wave")[1]).max(axis=0)
    assert left > 2 * right and left > 500


def test_no_volume_is_silence(tmp_path):
    mix = play_through_openal(tmp_path, f"snd_volume 0; {RUNNER_ON_THE_LEFT}", "wave")[1]
    assert len(mix) and np.abs(mix).max() <= 2  # dither


def test_nothing_is_said_about_a_missing_sound_card(tmp_path):
    assert play_through_openal(tmp_path, RUNNER_ON_THE_LEFT, "none-such")[0] == ""


if __name__ == "__main__":
    import time

    from mozu.view.audio.device import open_device

    Listener.open_device = staticmethod(open_device)
    listener = Listener(write_level(sys.argv[1]), sys.argv[1])
    listener.run(sys.argv[2])
    time.sleep(0.5)  # the mixer runs by the clock


def test_a_door_is_heard_to_open_roll_and_shut_and_a_fountain_until_it_is_turned_off(tmp_path):
    door = entity("func_door", box((-1, 2, 0), (1, 2.1, 2.5)), wait=0.5, targetname="both")
    fountain = entity("env_fountain", at=(3, 0, 0), targetname="both")
    player = Listener(write_level(tmp_path, entities=[door, fountain]), tmp_path)
    playing = player.ears.sound.drones.playing
    assert player.hears("wait 1") == [] and list(playing) == [3]
    assert player.hears("fire both; wait 10") == ["latch"] and list(playing) == [2]
    assert player.hears("wait 120") == ["slam"] and not playing


def test_a_levels_music_plays_until_a_script_changes_or_stops_it(tmp_path):
    player = Listener(write_level(tmp_path, music="motor"), tmp_path)
    playing = []
    for line in ("", "lua game.music('trickle')", "lua game.music()"):
        player.run(f"{line}; wait 1")
        playing.append(list(player.ears.sound.drones.playing))
    assert [len(keys) for keys in playing] == [1, 1, 0] and playing[0] != playing[1]
