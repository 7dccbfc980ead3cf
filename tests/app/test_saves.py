"""Saves, quick-saves and checkpoints."""

import gc
import shutil
import weakref
import zlib

import numpy as np
import pytest
from PIL import Image

from mozu.app.saves.encoding import FORMAT_VERSION
from mozu.app.saves.folder import QUICK_SAVES
from mozu.app.tools.check import inspect
from mozu.core.content.files import File
from mozu.formats import save_container
from mozu.sim.weapons.inventory import equip
from scenes import ROOT, Player, box, entity, write_level

CHECKPOINT = entity("trigger_checkpoint", box((-2, 3, 0), (2, 4, 2), "trigger"))
WALK_IN = "+forward; wait 70; -forward"


def saves_in(tmp_path):
    return sorted(path.stem for path in (tmp_path / "user" / "saves").glob("*"))


def test_a_save_outlives_its_level_script_and_height_map(tmp_path):
    folder = tmp_path / "mine"
    folder.mkdir()
    Image.fromarray(np.arange(81, dtype=np.uint8).reshape(9, 9)[::-1]).save(folder / "hill.png")
    (folder / "level.lua").write_text('game.after(2, function() game.objective("later") end)')
    hill = entity("misc_terrain", at=(-8, 2, -0.5), heightmap="hill.png", cell=64, height=256)
    level = write_level(folder, entities=[hill])
    first = Player(level, tmp_path / "user")
    ending = "+forward; wait 150; dump hash; dump mission; dump player"
    expected = first.run(f"wait 20; save slot; {ending}")
    assert expected[1]["objective"] == "later" and expected[2]["pos"][2] > 0.3

    for spoil in (lambda: write_level(folder, box((-5, 1, 0), (5, 2, 3))), lambda: shutil.rmtree(folder)):
        spoil()
        second = Player(write_level(tmp_path, name="other"), tmp_path / "user", seed=5)
        assert second.run(f"load slot; save again; load again; {ending}") == expected
        assert second.run("restart; wait 150; dump mission")[0]["objective"] == "later"


def test_a_save_names_the_mod_whose_weapon_is_in_play_and_no_other(play, tmp_path, caplog):
    for mod, weapon in (("armoury", "carbine"), ("unused", "musket")):
        (tmp_path / mod / "config" / "weapons").mkdir(parents=True)
        shutil.copy(ROOT / "config/weapons/ak47.toml", tmp_path / mod / f"config/weapons/{weapon}.toml")
    play(mods=[tmp_path / "armoury", tmp_path / "unused"]).run("give carbine; save slot")
    play().run("load slot", may_fail=True)
    assert "slot.sav: this save needs the mod 'armoury'" in caplog.text and "unused" not in caplog.text
    assert play(mods=[tmp_path / "armoury"]).after("load slot")["weapon"] == "carbine"


def with_state(data, state):
    parts = save_container.sections_of(data)
    return save_container.joined(FORMAT_VERSION, [next(parts), next(parts), state])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-9], "cut short"),
        (lambda data: data[:200] + bytes(9) + data[209:], "damaged"),
        (lambda data: data[:-40] + bytes(40), "damaged"),
        (lambda data: with_state(data, zlib.compress(b"plain words")), "damaged"),
        (lambda data: b"", "not a save"),
        (lambda data: data[:8] + b"\x63\0\0\0" + data[12:], "newer version"),
    ],
)
def test_a_bad_save_is_refused_by_name_and_left_untouched(play, tmp_path, caplog, damage, cause):
    player = play()
    player.run("save slot; wait 5")
    path = tmp_path / "user" / "saves" / "slot.sav"
    path.write_bytes(damaged := damage(path.read_bytes()))
    assert player.run("load slot; dump player", may_fail=True)[0]["tick"] == 5
    assert "slot.sav" in caplog.text and cause in caplog.text
    assert cause in inspect(File.on_disk(path)).errors[0]
    assert path.read_bytes() == damaged


def test_a_later_releases_save_is_refused_in_any_format_and_no_checkpoint_replaces_it(
    play, tmp_path, caplog, monkeypatch
):
    player, folder = play(), tmp_path / "user/saves"
    player.run("save checkpoint")
    before = (folder / "checkpoint.sav").read_bytes()
    monkeypatch.setattr("mozu.core.releases.__version__", "1.9.7")
    player.run("load checkpoint", may_fail=True)
    assert "needs a newer version" in caplog.text
    player.game.saves.write_checkpoint(b"ours", player.game.progress.playthrough)
    assert (folder / "checkpoint~1.sav").read_bytes() == before


@pytest.mark.parametrize("name", ["../escaped", "/tmp/escaped", r"..\escaped", "c:escaped", "nul", "COM1.x"])
def test_a_save_cannot_be_written_outside_the_saves_folder(play, tmp_path, name):
    player = play()
    player.run(f"save {name}", may_fail=True)
    assert player.game.console.has_failed
    assert not list(tmp_path.rglob("*.sav"))


def test_quick_saves_keep_a_short_history_and_the_last_is_loaded(play, tmp_path):
    player = play()
    assert player.after("wait 1; quicksave;" * 11 + "wait 30; quickload")["tick"] == 11
    assert set(saves_in(tmp_path)) == {f"quick-{11 - age}" for age in range(QUICK_SAVES)}
    assert player.after("load quick-8")["tick"] == 8


def test_saves_are_listed_with_their_level_and_a_damaged_one_with_its_fault(play, tmp_path):
    player = play()
    player.run("""lua game.objective('Find it'); wait 3; save "セーブ 1" """)
    (tmp_path / "user" / "saves" / "torn.sav").write_bytes(b"MOZUSAVE\1\0\0\0\xff\0")
    entries = {entry.name: entry for entry in player.game.saves.entries()}
    label = entries["セーブ 1"].label
    assert (label.level, label.objective, label.tick) == ("level", "Find it", 3)
    assert entries["torn"].label is None and "cut short" in str(entries["torn"].fault)


def test_a_checkpoint_waits_until_the_shooting_is_over(play, tmp_path):
    player = play(entities=[CHECKPOINT, entity("npc_soldier", at=(0, 18, 0), angle=270, targetname="guard")])
    assert not player.events(f"god; wait 90; {WALK_IN}; wait 300", "checkpoint")
    assert player.events("lua game.hurt('guard', 999); wait 400", "checkpoint")
    assert saves_in(tmp_path) == ["checkpoint"]


def test_a_checkpoint_waits_for_a_grenade_to_burst(play):
    player = play(loadout="grenade")
    events = player.events(
        "god; setang 0 -60; +attack; wait 30; -attack; wait 60; lua game.checkpoint(); wait 600",
        "explosion",
        "checkpoint",
    )
    assert [event["kind"] for event in events] == ["explosion", "checkpoint"]


def test_trying_again_goes_back_to_the_checkpoint_with_a_second_wind_even_if_nothing_can_be_written(
    play, tmp_path
):
    player = play(entities=[CHECKPOINT])
    (tmp_path / "user").mkdir(exist_ok=True)
    (tmp_path / "user" / "saves").write_text("in the folder's way")
    player.run(f"lua game.hurt('player', 95); wait 200; {WALK_IN}; lua game.hurt('player', 999); wait 9")
    again = player.after("retry")
    assert again["health"] == 50 and 2 < again["pos"][1] < 4


def test_a_load_frees_the_game_before_it_at_once(play):
    player = play(entities=[entity("npc_soldier", at=(0, 9, 0))])
    player.run("lua x = 1; wait 5; save slot")
    before = weakref.ref(player.sim)
    gc.disable()
    try:
        player.run("load slot")
        assert before() is None
    finally:
        gc.enable()


def test_a_save_loads_though_a_soldier_died_with_his_second_weapon_drawn(play):
    player = play(entities=[entity("npc_soldier", at=(0, 9, 0), targetname="guard")])
    guard = player.sim.state.creatures[1]
    equip(player.sim, guard, "pistol")
    player.run("lua game.hurt('guard', 999); wait 200")
    assert not guard.guns
    guard.drawn = 1  # as release 1.0 left it
    assert player.after("save slot; wait 9; load slot")["tick"] == 200


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_the_sample_of_each_format_goes_on_mid_reload_mid_script_and_with_a_grenade_in_the_air(
    play, tmp_path, version
):
    """A sample is never made again: players have saves just like it. Its level is only inside it."""
    shutil.copytree(ROOT / "tests/app/saves", tmp_path / "user" / "saves")
    assert save_container.version_of((ROOT / f"tests/app/saves/format-{version}.sav").read_bytes()) == version
    player = play()
    assert player.after(f"load format-{version}")["ammo"] < 30
    events = player.events("wait 400")
    assert {"explosion", "shot"} <= {event["kind"] for event in events}
    assert any(
        event["kind"] == "reload" and (event["by"], event["phase"]) == ("player", "end") for event in events
    )
    assert player.run("dump mission")[0]["objective"] == "待っていた"
    assert player.entity("door")["state"] == "open"
    assert len(player.sim.state.birds) == 8
