"""No game takes the place of another's progress, nor of a better state of its own."""

import zipfile

import pytest

from mozu.app.saves.folder import QUICK_SAVES
from scenes import ROOT, Player, box, entity, write_level

DIE = "lua game.hurt('player', 999); wait 5"
GATES = [entity("trigger_checkpoint", box((-2, y, 0), (2, y + 1, 2), "trigger")) for y in (3, 9)]


def through(gate):
    return f"setpos 0 {(3.5, 9.5)[gate]} 0; wait 20"


def make_mod(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content.read_bytes())
    return folder


def zipped(folder, name):
    with zipfile.ZipFile(folder.parent / name, "w") as archive:
        for path in folder.rglob("*.*"):
            archive.write(path, path.relative_to(folder))
    return folder.parent / name


@pytest.fixture
def start(tmp_path):
    """As a new process would, with a small campaign."""
    mod = make_mod(
        tmp_path / "war", {"config/campaign.toml": 'training = "drill"\nmissions = ["one", "two"]'}
    )
    (mod / "maps").mkdir()
    for name, following in (("drill", "one"), ("one", "two"), ("two", "")):
        write_level(mod / "maps", name=name, next=following, entities=GATES)
    return lambda: Player(write_level(tmp_path), tmp_path / "user", mods=[mod])


def places_saved(start):
    """The level and how far north, of every save, each loaded by its name in a new game."""
    found = []
    for name in start().game.saves.names():
        player = start()
        north = round(player.after(f"load {name}")["pos"][1], 1)
        found.append((player.game.level_name, north))
    return sorted(found)


@pytest.mark.parametrize(
    "other",
    [
        "map drill; lua game.win(); wait 2; next",
        "campaign",
        f"map two; {through(0)}; save checkpoint",
        "skirmish one;" + "wait 1; quicksave;" * 7,
        "campaign;" + "wait 1; quicksave;" * 7,
    ],
)
def test_another_game_leaves_the_campaigns_checkpoint_and_quick_saves(start, other):
    start().run(f"campaign; next; {through(1)}; setpos 0 20 0; quicksave")
    start().run(other)
    assert {("two", 9.5), ("two", 20)} <= set(places_saved(start))


def test_each_playthrough_loads_its_own_and_one_with_none_the_latest(start):
    first, second = start(), start()
    first.run(f"campaign; {through(0)}; setpos 0 20 0; quicksave")
    second.run(f"map two; {through(1)}; setpos 0 30 0;" + "quicksave;" * 9)
    for player, checkpoint, quick in ((first, 3.5, 20), (second, 9.5, 30)):
        assert player.after("load checkpoint")["pos"][1] == checkpoint
        assert player.after("quickload")["pos"][1] == quick
    assert start().after("load checkpoint")["pos"][1] == 9.5 and start().after("quickload")["pos"][1] == 30
    assert first.after("load checkpoint.sav")["pos"][1] == 9.5
    assert len(places_saved(start)) == 2 + 1 + QUICK_SAVES


def test_a_playthrough_keeps_its_furthest_checkpoint_until_it_gets_as_far_again(start):
    player = start()
    player.run(f"campaign; {through(0)}; {through(1)}; restart; {through(0)}; restart; {through(0)}")
    assert places_saved(start) == [("one", 3.5), ("one", 9.5)]
    player.run("next")
    assert places_saved(start) == [("two", 0)]


@pytest.mark.parametrize("defeat", [DIE, "lua game.lose()"])
def test_a_lost_game_never_takes_the_place_of_a_living_one(start, defeat):
    player = start()
    player.run(f"campaign; {through(1)}; quicksave; save slot; {defeat}")
    for command in ("quicksave", "save slot", "save checkpoint", "save quick-1"):
        player.run(command, may_fail=True)
        assert player.game.console.has_failed
    player.run("save post_mortem")
    for commands in ("quickload", "load slot", "load checkpoint", "load post_mortem; retry"):
        status, me = start().run(f"{commands}; dump mission; dump player")
        assert (status["status"], me["pos"][1]) == ("playing", 9.5)


def test_a_checkpoint_that_cannot_be_read_is_set_aside(start, tmp_path):
    make_mod(tmp_path / "user/saves", {"checkpoint.sav": "MOZUSAVE from a newer game"})
    start().run("campaign")
    assert (tmp_path / "user/saves/checkpoint~1.sav").read_text() == "MOZUSAVE from a newer game"


def test_a_save_loads_with_more_things_about_than_a_level_may_place(play, monkeypatch):
    monkeypatch.setattr("mozu.sim.physics.pickups.MAX_OBJECTS", 2)
    player = play(loadout="grenade", entities=[entity("item_health", at=(x, 9, 0)) for x in range(2)])
    player.run("wait 60; +attack; wait 40; -attack; wait 20; save a; load a")
    assert len(player.sim.state.physics_objects) == 3


def test_a_game_that_would_not_load_is_not_written_over_one_that_does(play, caplog):
    player = play()
    player.run("wait 3; save slot; lua game.checkpoint(); wait 3")
    player.sim.player.stamina = 2.0
    player.run("save slot; save checkpoint", may_fail=True)
    assert caplog.text.count("would not load again") == 2
    assert player.after("load slot")["tick"] == 3 and player.after("load checkpoint")["tick"] == 4


@pytest.mark.parametrize("later", ["raiders-1.1.zip", "Raiders_v2.zip", "raiders.zip", "renamed.zip"])
def test_a_save_takes_a_later_version_of_its_mod(play, tmp_path, later):
    mod = make_mod(tmp_path / "mod", {"config/weapons/carbine.toml": ROOT / "config/weapons/ak47.toml"})
    play(mods=[zipped(mod, "raiders-1.0.zip")]).run("give carbine; save slot")
    assert play(mods=[zipped(mod, later)]).after("load slot")["weapon"] == "carbine"


@pytest.mark.parametrize(
    ("is_level_in_mod", "call"),
    [
        (True, "game.sound('my' .. 'horn')"),
        (False, "game.sound('myhorn')"),
        (False, "game.give('player', 'carbine')"),
    ],
)
def test_a_save_needs_the_mod_that_its_script_has_yet_to_draw_on(
    play, tmp_path, caplog, is_level_in_mod, call
):
    files = {
        "sounds/myhorn.ogg": ROOT / "sounds/alarm.ogg",
        "config/weapons/carbine.toml": ROOT / "config/weapons/ak47.toml",
    }
    mod = make_mod(tmp_path / "horn", files)
    folder = make_mod(
        mod / "maps" if is_level_in_mod else tmp_path, {"pass.lua": f"game.wait(1) {call} game.win()"}
    )
    level = write_level(folder, name="pass")
    play(mods=[mod]).run(f"map {'pass' if is_level_in_mod else level}; save first")
    write_level(folder, box((5, 5, 0), (6, 6, 1)), name="pass")
    assert play(mods=[mod]).run("load first; save second; wait 70; dump mission")[0]["status"] == "won"
    play().run("load first; load second", may_fail=True)
    assert caplog.text.count("this save needs the mod 'horn'") == 2


def test_a_save_does_without_a_mod_that_it_carries_whole(play, tmp_path):
    mod = make_mod(tmp_path / "small", {"maps/pass.lua": "game.wait(1) game.win()"})
    write_level(mod / "maps", name="pass")
    play(mods=[mod]).run("map pass; save slot")
    assert play().run("load slot; wait 70; dump mission")[0]["status"] == "won"


@pytest.mark.parametrize(
    "spoil", [lambda path: path.write_text("game.objective('new')"), lambda path: path.unlink()]
)
def test_restarting_a_loaded_game_runs_the_saves_own_script(play, tmp_path, spoil):
    (tmp_path / "level.lua").write_text("game.objective('old')")
    play().run("save slot")
    spoil(tmp_path / "level.lua")
    assert (
        play().run("load slot; restart; save again; load again; restart; dump mission")[0]["objective"]
        == "old"
    )
