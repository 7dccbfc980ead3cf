import re
from itertools import pairwise

import numpy as np
import pytest
import soundfile

from audio_capture import Listener
from mozu.client.audio.samples import takes_of
from mozu.client.audio.voices import MAX_VOICES
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.formats.model_loader import load_model
from mozu.sim.definitions.catalog import load_catalog
from mozu.sim.events import Knock, Shatter, Shot
from scenes import box, entity, write_level


def armed(folder, *brushes, **options):
    player = Listener(write_level(folder, *brushes), folder, **options)
    player.run("god; give ak47; wait 120")
    return player


def test_a_burst_never_plays_one_take_twice_running(tmp_path):
    player = armed(tmp_path)
    player.hears("+attack; wait 120")
    shots = [name for _, name in player.listener.heard if name.startswith("ak47_shot")]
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
        if kind.action == "shoot":
            wanted |= {"shot", "dry"} if kind.is_suppressed else {"shot", "shot_far", "dry"}
        for name in wanted:
            assert any(content(f"sounds/{kind.sounds}_{name}{take}.ogg").exists for take in ("", "_1"))


def test_a_shotgun_is_pumped_after_its_shot_and_a_grenade_is_heard_from_pin_to_blast(tmp_path):
    player = armed(tmp_path)
    assert player.hears("give shotgun; wait 60; +attack; wait 1; -attack; wait 50", "shotgun")[1:] == [
        "shotgun_bolt"
    ]
    heard = " ".join(player.hears("give grenade; wait 40; +attack; wait 40; -attack; wait 260"))
    assert re.search("grenade_pin.* swing.* bounce.* explosion", heard)


def test_each_tool_is_heard_and_a_flashbang_leaves_ringing_ears_that_hear_little(tmp_path):
    player = armed(tmp_path)
    tap = "wait 30; +attack; wait 1; -attack"
    assert player.hears(f"give pistol_suppressed; wait 2; {tap}", "pistol") == ["pistol_suppressed_shot"]
    assert player.hears(f"give binoculars; {tap}; wait 2", "binoculars") == ["binoculars_raise"]
    assert "stone_land" in player.hears(f"setang 0 -30; give stone; {tap}; wait 50")
    assert player.hears(f"give smoke; {tap}; wait 160", "smoke") == ["smoke_pin", "smoke_pop"]
    usual = player.loops()
    assert "bang" in player.hears(f"setang 180 -60; give flashbang; {tap}; wait 160")
    deaf = player.loops()
    assert deaf["ringing"] == 1 and 0 < deaf["smoke_hiss"] < usual["smoke_hiss"] / 4
    shot = player.cue("give ak47; wait 40; +attack; wait 1", "ak47_shot")
    assert shot.dullness == 3 and shot.volume < 0.25
    assert "ringing" not in player.loops("-attack; gentle_flashes on; wait 10")


def test_feet_are_heard_only_while_walking(tmp_path):
    player = armed(tmp_path)
    assert player.hears("wait 120") == []
    assert 7 <= len(player.hears("+forward; wait 180; -forward; wait 30", "step")) <= 10
    assert player.hears("+jump; wait 1; -jump; wait 90", "land") == ["land"]


def test_the_resource_cache_keeps_as_many_idle_sounds_as_it_is_told(tmp_path):
    player = armed(tmp_path)
    player.run("+attack; +forward; wait 120; -attack; -forward; wait 180")
    assert player.listener.resources.counts()["sounds"] >= 6
    player.run("cfg_gc_sounds 2")
    in_use = len(player.loops()) + len({voice.file for voice in player.listener.sound.calls.playing})
    in_use += sum(map(len, player.music().values()))
    assert player.listener.resources.counts()["sounds"] == 2 + in_use


def test_a_stampede_fills_the_voices_and_the_players_shot_is_still_heard(tmp_path):
    player = armed(tmp_path)
    player.run(
        "".join(f"spawn npc_runner {x} {y} 0 180;" for x in (-4, -3, -2, -1, 1, 2, 3, 4) for y in range(10))
    )
    busiest = max(player.run("wait 1") or len(player.listener.sound.voices.playing) for _ in range(90))
    assert busiest == MAX_VOICES
    player.run("+attack; wait 1")
    newest = [voice for voice in player.listener.sound.voices.playing if voice.start == player.sim.state.tick]
    assert max(voice.strength for voice in newest if "shot" in voice.file.stem) == pytest.approx(0.8)


def test_a_damaged_sound_is_reported_once(tmp_path, caplog):
    (tmp_path / "mod/sounds").mkdir(parents=True)
    (tmp_path / "mod/sounds/casing_1.ogg").write_bytes(b"OggS" + bytes(200))
    player = armed(tmp_path, mods=[tmp_path / "mod"])
    assert len(player.hears("+attack; wait 90; -attack; wait 60", "casing")) == pytest.approx(15 / 2, abs=1)
    assert caplog.text.count("casing_1.ogg") == 1


def test_a_door_is_heard_to_open_roll_and_shut_and_a_fountain_until_it_is_turned_off(tmp_path):
    door = entity("func_door", box((-1, 2, 0), (1, 2.1, 2.5)), wait=0.5, targetname="both")
    fountain = entity("env_fountain", at=(3, 0, 0), targetname="both")
    player = Listener(write_level(tmp_path, entities=[door, fountain]), tmp_path)
    machines = {"trickle", "rollers"}
    assert player.hears("wait 1") == [] and machines & set(player.loops()) == {"trickle"}
    assert player.hears("fire both; wait 10") == ["latch"] and machines & set(player.loops()) == {"rollers"}
    assert player.hears("wait 120") == ["slam"] and not machines & set(player.loops())


@pytest.mark.parametrize(
    ("texture", "sound"), [("grass", "grass"), ("metal", "metal"), ("brick", "concrete"), ("water", "water")]
)
def test_a_step_sounds_of_what_is_underfoot(tmp_path, texture, sound):
    player = Listener(write_level(tmp_path, box((-3, 1, 0), (3, 12, 0.2), texture)), tmp_path)
    player.run("+forward; wait 45")
    assert set(player.hears("wait 60", "step")) == {f"step_{sound}"}


def test_a_ladder_is_heard_rung_by_rung(tmp_path):
    ladder = entity("func_ladder", box((-0.4, 0.8, 0), (0.4, 1, 8), "trigger"))
    player = Listener(write_level(tmp_path, box((-2, 1, 0), (2, 2, 8)), entities=[ladder]), tmp_path)
    assert len(player.hears("setang 0 40; +forward; wait 120", "rung")) >= 3


def test_a_shot_from_afar_is_the_far_one_and_takes_time_to_arrive(tmp_path):
    player = armed(tmp_path)
    player.run("ignoreall; spawn npc_soldier 0 5 0")

    def shot_from(x, wait):
        player.sim.state.bodies["position"][1] = x, 0, 0
        player.sim.emit(Shot("guard", "ak47", (x, 0.0, 1.6), (0.0, 1.0, 0.0), 1))
        player.sim.state.bodies["is_flying"][1] = True
        return player.hears(f"wait {wait}", "ak47")

    assert shot_from(20.0, 1) == ["ak47_shot"]
    assert shot_from(300.0, 30) == [] and player.hears("wait 20", "ak47") == ["ak47_shot_far"]


def test_a_soldier_cries_once_under_a_burst_and_dies_aloud(tmp_path):
    player = armed(tmp_path)
    player.run("ignoreall; spawn npc_soldier 0 5 0 0 guard; wait 5")
    assert player.hears("lua game.hurt('guard', 5); wait 6;" * 4, "pain") == ["pain_deep"]
    assert player.hears("lua game.hurt('guard', 500); wait 2", ("pain", "death")) == ["death_deep"]


@pytest.mark.parametrize(("weapon", "loop"), [("flare", "flare_burning"), ("rocket", "rocket_flying")])
def test_a_flare_hisses_and_a_rocket_roars(tmp_path, weapon, loop):
    player = armed(tmp_path)
    player.run(f"give {weapon}; wait 90; setang 0 {30 if weapon == 'rocket' else -60}; +attack")
    assert any(loop in player.loops("wait 10" + "; -attack" * (turn > 3)) for turn in range(10))


def test_any_level_has_the_sounds_of_its_hour_which_a_roof_shuts_out(tmp_path):
    player = Listener(write_level(tmp_path, box((5, -5, 3), (15, 5, 3.2)), sun="off"), tmp_path)
    outside, inside = player.loops("wait 60"), player.loops("setpos 10 0 0; wait 70")
    assert set(outside) == {"wind", "night"} and set(inside) == {"wind", "night", "room"}
    assert inside["night"] < outside["night"] / 2


def test_a_mods_cry_is_in_every_throat_and_its_forest_has_none_of_our_birds(tmp_path):
    (tmp_path / "mod/sounds").mkdir(parents=True)
    for name in ("death_1", "forest"):
        soundfile.write(tmp_path / f"mod/sounds/{name}.wav", np.zeros(800), 8000)

    def heard(mods):
        player = Listener(write_level(tmp_path, floor=box((-9, -9, -1), (9, 9, 0))), tmp_path, mods=mods)
        player.run("ignoreall; spawn npc_soldier 0 5 0 0 a; spawn npc_soldier 2 5 0 0 b")
        cries = player.hears("lua game.hurt('a', 500) game.hurt('b', 500); wait 2", "death")
        calls = player.listener.sound.calls
        names = {voice.file.stem for _ in range(12) for voice in player.run("wait 40") or calls.playing}
        return set(cries), any(name.startswith("forest_call") for name in names)

    assert heard([]) == ({"death_deep", "death_young"}, True)
    assert heard([tmp_path / "mod"]) == ({"death"}, False)


def test_a_loose_thing_knocks_and_breaks_by_its_stuff_and_its_size(tmp_path):
    player, place = Listener(write_level(tmp_path), tmp_path), (0.0, 2.0, 0.2)

    def sound_of(event):
        player.sim.emit(event)
        return player.hears("wait 1")[0]

    things = {"metal": 0.3, "wood": 5, "glass": 0.5, "ceramic": 2, "cardboard": 1, "rubber": 8, "brick": 3}
    knocks = [sound_of(Knock(place, stuff, "concrete", 4.0, mass)) for stuff, mass in things.items()]
    assert knocks == [
        f"knock_{each}" for each in ("tin", "wood", "glass", "pottery", "paper", "soft", "stone")
    ]
    assert sound_of(Knock(place, "metal", "concrete", 4.0, 120.0)) == "knock_drum"
    things = (("glass", 0.2), ("glass", 2.0), ("wood", 0.5), ("wood", 2.0), ("ceramic", 0.4), ("paper", 2.0))
    breaks = [sound_of(Shatter(None, place, stuff, (0.0,) * 3, (size,) * 3)) for stuff, size in things]
    assert breaks == ["break_glass", "shatter", "break_wood", "collapse", "break_pottery", "break_paper"]


def test_the_players_hit_and_kill_are_confirmed_in_his_ear(tmp_path):
    player = armed(tmp_path)
    player.run("ignoreall; spawn npc_soldier 0 3 0 180; setang 0 -9; wait 5")
    heard = player.hears("+attack; wait 60", "hit_")
    assert heard[0] == "hit_body" and heard.count("hit_kill") == 1


def test_a_ball_is_heard_for_as_long_as_it_rolls(tmp_path):
    ball = entity("prop_physics", at=(0, 2, 0), model="props/crate.bam", shape="sphere", material="wood")
    player = Listener(write_level(tmp_path, entities=[ball], floor=box((-9, -9, -1), (9, 9, 0))), tmp_path)
    assert "roll_wood" not in player.loops("wait 20")
    player.sim.state.loose["velocity"], player.sim.state.loose["is_awake"] = (2.0, 0.0, 0.0), True
    player.sim.state.loose["calm"] = 0
    assert player.loops("wait 20")["roll_wood"] > 0.2


def test_no_sound_of_a_fight_costs_a_listing_of_its_folder(tmp_path, monkeypatch):
    player, listed, children = armed(tmp_path, box((-5, -5, 3), (5, 5, 3.2))), [], File.children
    monkeypatch.setattr(File, "children", lambda folder: listed.append(folder.name) or children(folder))
    assert len(set(player.hears("setang 0 -20; +attack; +forward; wait 40"))) > 3
    assert "sounds" not in listed


def test_a_mods_first_three_takes_leave_none_of_ours_and_fewer_replace_only_themselves(tmp_path):
    (tmp_path / "mod/sounds").mkdir(parents=True)
    for name in ("death_1", "death_2", "death_3", "pain_1"):
        soundfile.write(tmp_path / f"mod/sounds/{name}.wav", np.zeros(800), 8000)
    Listener(write_level(tmp_path), tmp_path, mods=[tmp_path / "mod"])
    assert [take.suffix for take in takes_of("death")] == [".wav"] * 3
    assert [take.suffix for take in takes_of("pain")] == [".wav"] + [".ogg"] * 4
