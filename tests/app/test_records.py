"""Best results: what earns one, what it is filed under, and that none is ever lost."""

import errno
import json
import random
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

import mozu
from damage import EFFORT, damaged
from mozu.app.hot_reload import HotReloader
from mozu.app.records import files
from mozu.app.records.book import RecordBook
from mozu.core.content.files import File
from mozu.script.questions import only_asks
from release import BEST, RECORDS
from released_names import in_the_records, read_listing
from scenes import Player, box, entity, write_level, write_mod

SMALL = box((-6, -6, -1), (6, 6, 0))
EXIT = entity("trigger_changelevel", box((-2, 1, 0), (2, 3, 2), "trigger"))
WIN = "+forward; wait 30; -forward"


def level_in(folder, name="level", **keys):
    folder.mkdir(parents=True, exist_ok=True)
    return write_level(folder, name=name, floor=SMALL, entities=[EXIT], **{"rules": "mozu", "par": 1, **keys})


@pytest.fixture
def player(tmp_path):
    player = Player(level_in(tmp_path), tmp_path / "user")
    yield player
    player.game.close()


def records(player, commands=""):
    return player.run(f"{commands}; dump records")[-1]["items"]


def book_in(folder):
    book = RecordBook(folder)
    book.keep_on_disk()
    return book


def result(level="yard", score=100, **fields):
    usual = {"kind": "mission", "source": "", "rung": "", "difficulty": "normal", "mods": (), "players": 1}
    usual |= {"seconds": 9.0, "medals": (), "progress": "", "seed": "0", "date": "", "digest": ""}
    return files.Best(level=level, score=score, **usual | fields)


def scores(folder):
    return {each.level: each.score for each in book_in(folder).all()}


def test_the_best_of_each_difficulty_is_kept_for_the_next_game(player, tmp_path):
    (slow,) = records(player, f"wait 60; {WIN}")
    (quick,) = records(player, f"restart; {WIN}")
    assert player.game.entry.is_new_best and quick["score"] > slow["score"] and quick["seconds"] < 1
    assert records(player, f"restart; wait 90; {WIN}") == [quick] and not player.game.entry.is_new_best
    player.run(f"restart; difficulty hard; {WIN}; difficulty easy; restart; wait 1; difficulty hard; {WIN}")
    with mozu.World(tmp_path / "level.map", config_dir=tmp_path / "user") as world:
        items = world.run("dump records")[0]["items"]
    assert [each["difficulty"] for each in items] == ["easy", "hard", "normal"] and items[2] == quick
    assert (quick["kind"], quick["level"]) == ("mission", "level") and {"time", "gold"} < {*quick["medals"]}


def test_a_cheat_earns_nothing_though_it_is_undone_saved_and_loaded(player):
    cheats = ["god; god", "noclip; noclip", "ignoreall", "setpos 0 0 0", "give uzi"]
    cheats += ["spawn item_health 3 3 0", "perform player talk", "d_hitboxes; wait 1; d_hitboxes"]
    for cheat in [*cheats, "lua x = 1"]:
        (debrief,) = player.run(f"restart; {cheat}; dump debrief")
        assert debrief["cheat"] in cheat
    debrief, kept = player.run(f"save it; restart; load it; {WIN}; dump debrief; dump records")
    assert debrief["status"] == "won" and not debrief["medals"] and not kept["items"]
    player.run("restart; give nothing; lua nonsense(", may_fail=True)
    assert records(player, "lua print(game.find('player').pos, {}); setang 5; dump actors; autoplay 5")


def test_a_line_of_lua_is_no_cheat_only_if_it_plainly_asks():
    assert all(map(only_asks, ["boss.phase", "#game.actors() + (2)", "print(game.entities { class = 'a' })"]))
    doers = ["game.win()", "game.give 'x'", "t[1] = 2", "(game.win)()", "game['win']()", "print(f())"]
    assert not any(map(only_asks, [*doers, "t.game.time()", "t:reset()", "for _ in game.win do end"]))


def test_a_cheats_weapons_spoil_the_missions_that_they_are_carried_into(player, tmp_path):
    first = level_in(tmp_path, "first", next="level")
    assert records(player, f"map {first}; give rocket; next; restart; {WIN}") == []
    assert [each["level"] for each in records(player, f"map {first}; god; next; {WIN}")] == ["level"]


def test_a_live_edit_is_a_cheat_unless_it_is_only_drawn(tmp_path):
    mod = write_mod(tmp_path / "mod", {"config/weapons/uzi.toml": "damage = 20", "textures/a.png": ""})
    player = Player(level_in(tmp_path), tmp_path / "user", mods=[mod])
    reloader = HotReloader(player.game)
    for file, cheat in (("textures/a.png", ""), ("config/weapons/uzi.toml", "edit")):
        reloader.look()
        (mod / file).write_text("damage = 200")
        reloader.look(), reloader.look()
        assert player.sim.state.standing.cheat == cheat
    (tmp_path / "level.lua").write_text("x = 1")
    player.run("restart")
    reloader.look(), reloader.look()
    assert records(player, WIN) == [] and player.sim.state.status == "won"


def test_results_with_a_mod_that_changes_the_rules_are_kept_apart(player, tmp_path):
    level, user = tmp_path / "level.map", tmp_path / "user"
    player.run("wait 1; save plain")
    easy = write_mod(tmp_path / "easy-1.1", {"config/difficulties.toml": "[normal]\ndamage = 0.01"})
    words = write_mod(tmp_path / "words", {"languages/en-US.toml": '"story.won" = "Done"'})
    modded = Player(level, user, mods=[easy, words])
    assert [each["mods"] for each in records(modded, f"load plain; {WIN}")] == [["easy"]]
    assert modded.game.records.best("mission", File.on_disk(level))
    plain = Player(level, user, mods=[words])
    assert plain.game.records.best("mission", File.on_disk(level)) is None
    assert [each["mods"] for each in records(plain, WIN)] == [[], ["easy"]]


def test_a_won_save_and_what_follows_the_end_add_nothing(player):
    before = records(player, f"{WIN}; save won")
    (debrief,) = player.run("dump debrief")
    player.run("load won; +attack; wait 30; lua game.findable('x'); lua game.optional('a', 'A')")
    assert records(player) == before and player.run("dump debrief")[0] == debrief


def test_only_a_mode_that_is_played_for_points_has_a_record_when_it_is_lost(tmp_path):
    lose = "game.after(0.1, game.lose)"
    modes = {"modes/arcade.lua": f"game.award(70); {lose}", "modes/raid.lua": lose}
    player = Player(level_in(tmp_path), tmp_path / "user", mods=[write_mod(tmp_path / "mod", modes)])
    items = records(player, "mode raid; wait 10; mode arcade; wait 10")
    assert [(each["kind"], each["score"]) for each in items] == [("arcade", 70)]


def test_a_game_from_release_1_0_earns_no_medals_and_no_record(player):
    (player.game.user_folder / "saves").mkdir(parents=True)
    shutil.copy(Path(__file__).parent / "saves/format-1.sav", player.game.user_folder / "saves/old.sav")
    player.run("load old; save new; load new")
    player.sim.state.status, player.sim.state.standing.cheat = "won", ""
    assert records(player, "wait 2") == [] and player.run("dump debrief")[0]["medals"] == []


def test_levels_of_one_name_are_told_apart_and_one_that_is_moved_or_gone_keeps_its_record(player, tmp_path):
    other = level_in(tmp_path / "other", message="Another")
    assert len(records(player, f"{WIN}; map {other}; {WIN}")) == 2
    moved = shutil.move(tmp_path / "other", tmp_path / "moved") / "level.map"
    assert player.game.records.best("mission", File.on_disk(moved))
    assert len(records(player, f"map {moved}; {WIN}")) == 2
    moved.unlink()
    sources = {each["source"] for each in records(player, f"map {level_in(tmp_path, 'yard')}; {WIN}")}
    assert len(sources) == 3 and "" not in sources


def test_a_world_writes_records_only_where_it_is_told_to(tmp_path, home, monkeypatch):
    level = level_in(tmp_path)
    monkeypatch.chdir(tmp_path)
    with mozu.World(level) as world:
        assert world.run(f"{WIN}; dump records")[0]["items"]
    assert list(tmp_path.iterdir()) == [level]


def test_two_games_that_write_at_once_lose_nothing(tmp_path, monkeypatch):
    one, other, write = book_in(tmp_path), book_in(tmp_path), files.write_atomically
    one.enter(result("a", medals=("time",)))

    def interrupted(path, data):
        monkeypatch.undo()
        other.enter(result("b"))
        other.enter(result("a", 50, medals=("stealth",)))
        write(path, data)

    monkeypatch.setattr(files, "write_atomically", interrupted)
    one.enter(result("c"))
    assert scores(tmp_path) == {"a": 100, "b": 100, "c": 100}
    one.enter(result("d"))
    assert book_in(tmp_path).all()[0].medals == ("stealth", "time")
    assert len(list((tmp_path / "records").iterdir())) == 2


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-40], "damaged"),
        (lambda data: b"\0" * len(data), "damaged"),
        (lambda data: data.replace(b"100", b"900"), "checksum"),
        (lambda data: b"[" * 100_000, "damaged"),
        (lambda data: json.dumps({"version": files.VERSION + 1, "shelves": []}).encode(), "newer version"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone_and_its_copy_serves(
    tmp_path, caplog, spoil, cause
):
    book_in(tmp_path).enter(result("a"))
    path = min((tmp_path / "records").iterdir())
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    book_in(tmp_path).enter(result("b"))
    assert scores(tmp_path) == {"a": 100, "b": 100} and path.read_bytes() == spoilt
    assert path.name in caplog.text and cause in caplog.text


def test_a_damaged_table_is_passed_over_or_read_as_it_was(tmp_path):
    sample = (RECORDS / f"format-{files.VERSION}.json").read_bytes()
    for seed in range(40 * EFFORT):
        (tmp_path / "best-1.json").write_bytes(damaged(sample, random.Random(seed)))
        assert files.RecordFiles(tmp_path).read_new() in ([], [BEST])


def test_a_table_holds_just_what_its_version_does():
    """An older game would drop anything more as it writes."""
    assert read_listing(RECORDS / f"format-{files.VERSION}.txt") == {
        kind: {*names} for kind, names in in_the_records().items() if names
    }


@pytest.mark.parametrize("version", range(1, files.VERSION + 1))
def test_the_sample_of_each_format_is_read_whole(tmp_path, version):
    (tmp_path / "records").mkdir()
    shutil.copy(RECORDS / f"format-{version}.json", tmp_path / "records/best-1.json")
    assert book_in(tmp_path).all() == [replace(BEST, threat=0) if version == 1 else BEST]


def test_each_threat_has_its_own_best(player, tmp_path):
    book_in(tmp_path / "user").enter(result(kind="assault", score=50))
    for threat, score in ((1, 300), (5, 100), (5, 200)):
        player.game.records.enter(result(kind="assault", threat=threat, score=score))
    (kept,) = player.run("dump records")
    assert [(each["threat"], each["score"]) for each in kept["free"]] == [(1, 300), (5, 200)]
    assert [each["score"] for each in kept["items"]] == [300] and len(player.game.records.all()) == 3


def test_records_that_an_editor_has_saved_again_still_count(tmp_path):
    book_in(tmp_path).enter(result("谷"))
    for path in (tmp_path / "records").iterdir():
        path.write_text(path.read_text("utf-8"), "utf-16", newline="\r\n")
    assert scores(tmp_path) == {"谷": 100}


def test_a_full_disk_keeps_the_old_records_and_the_new_one_waits_for_room(player, monkeypatch, caplog):
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    book_in(folder := player.game.user_folder).enter(result("a"))
    monkeypatch.setattr("os.fsync", refuse)
    assert len(records(player, WIN)) == 2 and "No space left" in caplog.text
    assert list(scores(folder)) == ["a"]
    monkeypatch.undo()
    player.game.close()
    assert list(scores(folder)) == ["a", "level"]
