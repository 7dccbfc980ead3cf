"""Recording a game, and playing it back without a window."""

import errno
import gzip
import io
import json
import random

import numpy as np
import pytest
from msgspec import msgpack

from mozu.app.cli import main
from mozu.formats import demo_container
from mozu.formats.save_container import deflate, inflate
from mozu.net.delta import delta, patched
from mozu.net.demo import records, writer
from mozu.net.demo.reader import Demo
from mozu.net.snapshot import Snapshot
from mozu.sim.attendance import join
from release import DEMOS, told
from released_names import RECORDED, added_without_default, in_a_demo, lost_since
from scenes import ROOT, Player, box, entity, write_level, write_mod

FLOOR = box((-12, -12, -1), (12, 12, 0))
DOOR = entity("func_door", box((-5, 3, 0), (-2, 3.2, 3)), targetname="door", angle=0, wait=-1)
FIGHT = [
    "+attack; fire door",
    "-attack; +forward; lookat 3 9 0.5",
    "-forward; +jump; +reload",
    "-jump; +left",
]
EXACT = ("name", "tick", "on_ground", "stance", "weapon", "ammo", "reserve")


def assert_alike(played, live):
    assert len(played) == len(live)
    for one, other in zip(played, live, strict=True):
        assert [one[each] for each in EXACT] == [other[each] for each in EXACT]
        for name, within in (
            ("pos", 0.001),
            ("eye", 0.001),
            ("vel", 0.01),
            ("heading", 0.001),
            ("health", 0.1),
        ):
            assert np.allclose(one[name], other[name], atol=within), name


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    """A fight's demo, with `dump player` on each of its ticks, its events, and where it left the door."""
    folder = tmp_path_factory.mktemp("recording") / "a"
    folder.mkdir()
    foe = entity("npc_soldier", at=(0, 4, 0.75), angle=90, targetname="foe")
    player = Player(write_level(folder, floor=FLOOR, entities=[DOOR, foe], loadout="ak47"), folder / "user")
    join(player.sim, "kei", None)
    player.sim.script.run("game.set('foe', { health = 5 })")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(writer, "KEY_GAP", 70)
        live = [player.after("wait 30; lookat 0 4 1.4; events; record fight")]
        for commands in FIGHT:
            live += player.run(commands) + player.track(40)
        events, door = player.events("stop"), player.entity("door")
    player.game.close()
    (folder / "level.map").unlink()
    return (folder / "user/demos/fight.demo").read_bytes(), live, events, door


@pytest.fixture
def watcher(play, recording, tmp_path):
    """Somebody else, on another level, who has been given that demo."""
    player = play(floor=FLOOR)
    (folder := tmp_path / "user/demos").mkdir(parents=True)
    (folder / "fight.demo").write_bytes(recording[0])
    player.folder, player.failures = folder, []
    player.game.console.on_failure = player.failures.append
    return player


def failure_of(player, commands):
    player.failures.clear()
    player.run(commands, may_fail=True)
    return " ".join(player.failures)


def sections_in(data):
    """Each as its tag, its body and its count of frames."""
    stream = io.BytesIO(data)
    return [
        [each.tag, demo_container.body_of(stream, each, len(data)), each.ticks]
        for each in demo_container.sections_of(stream)
    ]


def joined(sections, version=1):
    return demo_container.beginning(version) + b"".join(demo_container.section(*each) for each in sections)


def test_a_demo_plays_tick_for_tick_as_the_game_went_on_a_level_that_is_gone(watcher, recording, tmp_path):
    _, live, events, door = recording
    assert_alike([watcher.after("events; playdemo fight"), *watcher.track(len(live) - 1)], live)
    heard = watcher.events()
    assert [(each["tick"], each["kind"]) for each in heard] == [
        (each["tick"], each["kind"]) for each in events
    ]
    assert {"shot", "hit", "death", "travel"} <= {each["kind"] for each in heard}
    assert watcher.entity("door")["state"] == door["state"] and watcher.actor("foe")["health"] <= 0
    assert_alike([watcher.after("wait 50")], live[-1:])
    assert sorted(each.name for each in (tmp_path / "user").iterdir()) == ["demos"]


def test_seeking_goes_both_ways_and_tells_nothing_of_what_it_passes(watcher, recording):
    live = recording[1]
    watcher.run("playdemo fight; events")
    for time, tick in (("2.5", 150), ("-1", 90), ("0:00.5", 30), ("+0.7", 72), ("1:00", 160), ("-99", 0)):
        assert_alike([watcher.after(f"demo_seek {time}")], live[tick : tick + 1])
    assert watcher.events() == [] and watcher.actor("foe")["health"] > 0
    assert_alike(
        [watcher.after("wait 5; demo_pause; wait 30; demo_pause; demo_speed 4; wait 5")], live[10:11]
    )
    assert watcher.after("possess kei; wait 1; demo_seek 2")["name"] == "kei"
    (told,) = watcher.run("demo_view free; dump demo")
    assert told.items() >= {"tick": 120, "length": 160, "speed": 4, "view": "free", "player": "kei"}.items()
    assert "12.5 or 1:30" in failure_of(watcher, "demo_seek soon")


def test_a_demo_cannot_be_changed_or_saved_and_gives_way_to_a_new_game(watcher, recording, tmp_path):
    watcher.run("playdemo fight")
    for refused in ("setpos 1 1 0", "save x", "restart", "lua print(1)", "record again"):
        assert failure_of(watcher, refused)
    assert_alike([watcher.after("+back; setang 5 5; wait 20")], recording[1][20:21])
    assert watcher.after(f"-back; map {tmp_path / 'level.map'}; setpos 3 3 0; wait 2")["pos"][0] == 3
    assert "no level" in failure_of(watcher, "playdemo fight; stop; dump player")


def test_one_demo_goes_through_a_load_a_skipped_scene_and_another_level(play, tmp_path):
    other = write_level(tmp_path, name="other", floor=box((-9, -9, -1), (9, 9, 0.5)), loadout="pistol")
    (tmp_path / "level.lua").write_text(
        'game.on("fired", "go", function() game.cutscene(function() game.wait(2) end) end)'
    )
    player, live = play(floor=FLOOR, entities=[entity("trigger_relay", at=(0, 0, 1), targetname="go")]), []
    for commands in (
        "record long; save here; +forward",
        "load here; +left",
        "fire go",
        "skip",
        f"map {other}",
    ):
        live += player.run(commands) + player.track(10)
    assert live[30]["tick"] > live[29]["tick"] + 60
    assert_alike(player.run("playdemo long") + player.track(50), live)
    assert_alike([player.after("demo_seek 0.25")], live[14:15])
    demo = Demo(tmp_path / "user/demos/long.demo")
    assert [name.rpartition("/")[2] for name in demo.bundle(0).files] == ["level.map"]
    demo.close()


def test_recording_over_a_demo_keeps_it_and_no_name_leads_out_of_the_folder(watcher, recording):
    watcher.run("record fight; wait 2; record fight; wait 3; stop")
    assert (watcher.folder / "fight~1.demo").read_bytes() == recording[0]
    lengths = [watcher.run(f"playdemo {name}; dump demo")[0]["length"] for name in ("fight~2", "FIGHT")]
    assert lengths == [2, 3]
    assert "did you mean 'fight" in failure_of(watcher, "stop; playdemo fihgt")
    assert "letters, digits" in failure_of(watcher, "record ../out")


def test_a_full_disk_stops_the_recording_and_what_was_written_plays(watcher, monkeypatch):
    watcher.run("record full; wait 70")

    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(writer, "section", no_room)
    assert "No space left" in failure_of(watcher, "wait 70") and not watcher.game.recorder
    assert watcher.run("playdemo full; wait 99; dump demo")[0]["tick"] == 59


def test_a_demo_that_was_cut_off_or_gzipped_plays_as_far_as_it_goes(watcher, recording):
    data, live = recording[:2]
    for name, spoiled in (
        ("a.demo", data[:-300]),
        ("b.demo", data[:-300] + bytes(999)),
        ("c.demo.gz", gzip.compress(data)),
    ):
        (watcher.folder / name).write_bytes(spoiled)
        assert_alike(
            [watcher.after(f"playdemo {name[0]}; demo_seek 99")], [live[160 if "gz" in name else 139]]
        )


def test_a_bad_demo_is_refused_with_its_cause_and_the_game_goes_on(watcher, recording):
    data, sections = recording[0], sections_in(recording[0])
    bomb = [records.KEY, deflate(bytes(records.MAX_SECTION_BYTES + 1)), 1]
    for spoiled, cause in (
        (b"", "not a demo"),
        (data[:200], "ends before its first frame"),
        (data[:-400] + b"?" + data[-399:], "damaged: the section at byte"),
        (joined(sections, 2), "format 2, and needs a newer version"),
        (joined([*sections[:3], bomb]), "more than the limit"),
        (joined([*sections[:3], [records.MORE, *sections[3][1:]]]), "follow nothing"),
        (
            joined([[records.MODS, msgpack.encode({"dogs": ["a.toml"]}), 0], *sections]),
            "needs the mod 'dogs'",
        ),
    ):
        (watcher.folder / "bad.demo").write_bytes(spoiled)
        assert cause in failure_of(watcher, "playdemo bad")
    assert watcher.after("setpos 2 2 0")["pos"][0] == 2


def test_a_later_releases_demo_plays_until_it_holds_something_unknown(watcher, recording):
    header, level, game, (tag, body, _) = sections_in(recording[0])[:4]
    header[1] = msgpack.encode(msgpack.decode(header[1]) | {"made_by": "99.1.0"})
    frames = msgpack.decode(inflate(body))[:3]
    frames[2][1] = b'[{"kind": "eclipse"}]'
    (watcher.folder / "new.demo").write_bytes(
        joined([header, level, game, [tag, deflate(msgpack.encode(frames)), 3]])
    )
    assert not failure_of(watcher, "playdemo new; wait 1")
    assert "from Mozu 99.1.0, and needs a newer version" in failure_of(watcher, "wait 1")


def test_a_demo_names_the_mod_whose_weapon_comes_into_it(play, tmp_path):
    gun = (ROOT / "config/weapons/pistol.toml").read_text("utf-8")
    player = play(
        floor=FLOOR, mods=[write_mod(tmp_path / "derringers", {"config/weapons/derringer.toml": gun})]
    )
    player.run("record armed; wait 2; give derringer; wait 2; stop")
    plain = play(floor=FLOOR)
    plain.game.console.on_failure = (failures := []).append
    plain.run("playdemo armed", may_fail=True)
    assert "needs the mod 'derringers'" in failures[0]


def test_a_demo_with_other_columns_and_unknown_sections_plays(watcher, recording):
    """As it would be after a release has added a column, and changed another's unit."""
    sections = sections_in(recording[0])
    header = msgpack.decode(sections[0][1])
    for column in header["tables"]["views"]:
        column[:] = {"position x": [column[0], column[1] * 2], "pitch": ["forgotten", 1.0]}.get(
            column[0], column
        )
    sections[0][1] = msgpack.encode(header | {"weather": "fine"})
    (watcher.folder / "old.demo").write_bytes(joined([sections[0], [b"NEWS", b"?", 0], *sections[1:]]))
    played, live = watcher.after("playdemo old; wait 160"), recording[1][-1]
    assert abs(live["pos"][0]) > 0.1 and live["pitch"]
    assert np.allclose(
        [*played["pos"][:2], played["pitch"]], [2 * live["pos"][0], live["pos"][1], 0], atol=0.01
    )


def test_frames_that_were_tampered_with_end_in_an_error_and_never_in_a_fault(watcher, recording):
    chance, sections = random.Random(1), sections_in(recording[0])[:4]
    first, frames = msgpack.decode(sections[2][1]), msgpack.decode(inflate(sections[3][1]))[:8]
    widths = {name: len(columns) for name, columns in records.todays_tables().items()}
    refused = 0
    for _ in range(40):
        good = patched(None, first["snapshot"], widths)
        name = chance.choice(sorted(good.records))
        record = bytearray(good.records[name])
        record[chance.randrange(len(record))] = chance.choice((0, 0x7F, 0xFF, 0xC0, chance.randrange(256)))
        table = good.tables[kind := chance.choice(("creatures", "views", "movers"))].copy()
        table[-1, chance.randrange(table.shape[1])] = chance.choice((1 << 30, 5, 9999))
        bad = Snapshot(good.tick, good.tables | {kind: table}, good.records | {name: bytes(record)})
        shot = (
            b'[{"kind": "shot", "by": "", "weapon": "ak47", "origin": [0,0,0], "dir": [0,1,0], "number": 99}]'
        )
        forged = [frames[0], [delta(good, bad), shot, "nobody"]]
        (watcher.folder / "bad.demo").write_bytes(
            joined([*sections[:3], [records.KEY, deflate(msgpack.encode(forged)), 2]])
        )
        refused += "damaged" in failure_of(watcher, "events; playdemo bad; wait 2; dump player; dump actors")
        assert watcher.events() == []
    assert 5 < refused < 40


def test_check_plays_a_demo_through(watcher, recording, capsys):
    (watcher.folder / "cut.demo").write_bytes(recording[0][:-300])
    (watcher.folder / "bad.demo").write_bytes(recording[0][:99])
    assert main(["check", "--json", str(watcher.folder / "*.demo"), "--config-dir", str(watcher.folder)]) == 1
    bad, cut, whole = map(json.loads, capsys.readouterr().out.splitlines())
    assert (bad["ok"], cut["ok"], len(cut["warnings"]), whole["warnings"], whole["ticks"]) == (
        False,
        True,
        1,
        [],
        160,
    )


def test_nothing_that_a_released_demo_can_hold_is_renamed_retyped_moved_or_gone():
    """Its records are the state's own, so a migration of saves is not enough."""
    listing = DEMOS / f"format-{records.FORMAT_VERSION}.txt"
    assert not lost_since(listing, in_a_demo()) and not added_without_default(listing, RECORDED)


@pytest.mark.parametrize("version", range(1, records.FORMAT_VERSION + 1))
def test_the_sample_of_each_format_plays_as_it_was_recorded(play, version):
    player, now = play(floor=FLOOR), 0
    player.run(f"playdemo {DEMOS / f'format-{version}.demo'}; events")
    for tick, facts, places in json.loads((DEMOS / f"format-{version}.json").read_text()):
        player.run(f"wait {tick - now}")
        now, played = tick, told(player)
        assert played == (facts, {name: pytest.approx(each, abs=0.04) for name, each in places.items()})
    story = player.sim.state.story
    assert story.scene.line.text == "Stay low." and len(story.hud.panels) == 1
