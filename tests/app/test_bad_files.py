"""Whatever a file holds, it is used or refused by name: soon, and in little memory."""

import gzip
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from damage import refusals
from formats.samples import saved
from mozu.app.bootstrap import assemble
from mozu.app.cli import main
from mozu.app.tools.check import inspect
from mozu.core.content.mounts import content, mount_content, mounted_mods
from mozu.core.errors import ContentError
from mozu.formats import save_container
from mozu.formats.map import read_map
from scenes import ROOT, box, entity, level_text

LEVEL = level_text(
    floor=box((-4, -4, -1), (4, 4, 0)),
    entities=[
        entity("func_door", box((1, 1, 0), (2, 1.2, 2)), angle=90, speed=50, targetname="door"),
        entity("trigger_push", box((-1, -1, 0), (1, 1, 1), "trigger"), angle=0, speed=20),
        entity("light_spot", at=(0, 1, 2), light=300, _color="1 0.5 0", cone=40),
        entity("item_health", at=(0, 1, 0), amount=5),
    ],
    sun="30 40",
    fog="linear 10 900",
)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'
TEXTS = {
    "config.txt": 'fov = 95\nresolution 800x600\nbind f2 "give ak47; wait 2"\n',
    "a.lua": 'local n = 2.5\ngame.on("start", function() game.wait(n * 10) end)\n',
    "a.svg": SVG.format('<circle id="a" cx="4" cy="4" r="2.5"/><use href="#a" x="1"/><path d="M1 1L8 2Z"/>'),
    "a.score": '{"seconds": 8, "sections": 2, "sounds": ["alarm"], "parts": [{"pan": 0.3, "phrases": '
    '[{"notes": [[0, 0, 0, -6], [1000, 0, 2, -9, 500]], "section": 1}]}]}',
    "roads.toml": "roads = [{ tile = 13, width = 3.8, points = [[9.0, 7.0], [9.4, 81.9]] }]",
}
SHIPPED = (
    *("config/weapons/rocket.toml", "config/enemies/soldier.toml", "config/campaign.toml"),
    *("config/materials.toml", "config/difficulties.toml", "config/terrain.toml", "config/stand_ins.toml"),
    "sounds/radio_static.ogg",
)
TABLES = ("aliases", "armouries", "ladder", "operations", "siege", "schemas/siege", "enemies/shield")


def checked(file):
    if errors := inspect(file).errors:
        assert errors[0].startswith(str(file))
        raise ContentError(file, None, errors[0])


@pytest.mark.parametrize("name", [*TEXTS, *SHIPPED])
def test_a_damaged_file_is_checked_without_a_crash(tmp_path, name):
    data = TEXTS[name].encode() if name in TEXTS else content(name).read()
    checked(saved(tmp_path / name, data))
    assert refusals(checked, tmp_path / name, data, 25)


@pytest.mark.parametrize("name", TABLES)
def test_a_damaged_table_is_checked_without_a_crash(tmp_path, name):
    assert refusals(checked, tmp_path / f"{name}.toml", content(f"config/{name}.toml").read(), 6)


def test_a_damaged_level_is_played_or_refused(play, tmp_path):
    player = play()

    def played(file):
        player.game.open(file)
        fire = "fire door;" * any(each.name == "door" for each in player.sim.level.entities)
        assert "nan" not in str(player.after(f"{fire} +forward; wait 3")["pos"])

    assert refusals(read_map, tmp_path / "a.map", LEVEL.encode(), 300)
    assert refusals(played, tmp_path / "a.map", LEVEL.encode(), 30)


def zipped(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def test_a_damaged_zip_is_mounted_or_refused(tmp_path):
    path = zipped(tmp_path / "a.zip", {"mod/maps/a.map": LEVEL, "mod/maps/地図.lua": "", "mod/maps": ""})
    assert refusals(lambda file: mount_content([Path(str(file))]), path, path.read_bytes(), 200)


@pytest.mark.parametrize(
    ("members", "method", "cause"),
    [
        ({"a/" * 40 + "b": ""}, zipfile.ZIP_STORED, "more than 32 folders deep"),
        (
            {"maps/a.map": ""},
            zipfile.ZIP_BZIP2,
            "not compressed by Deflate",
        ),  # it cannot be unpacked bit by bit
    ],
)
def test_a_zip_beyond_the_limits_is_refused(tmp_path, members, method, cause):
    with pytest.raises(ContentError, match=cause):
        mount_content([zipped(tmp_path / "a.zip", members, method)])


def test_a_message_quotes_neither_a_whole_file_nor_orders_for_the_terminal(tmp_path):
    (error,) = inspect(saved(tmp_path / "config.txt", "\x1b[2J" + "a" * 50_000)).errors
    assert len(error) < 500 and r"no setting '\x1b[2Jaaa" in error


def gigabytes_of_spaces():
    return gzip.compress(b" " * (1 << 22)) * 512


def vast_model():
    return json.dumps(
        {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"count": 19_999_998, "componentType": 5126, "type": "VEC3"}],
        }
    )


def chain_of_uses():
    uses = "".join(f'<use id="a{link}" href="#a{link + 1}"/>' for link in range(900))
    return SVG.format(uses + '<rect id="a900" width="1" height="1"/>')


ABSURD = {
    "bomb.toml.gz": (gigabytes_of_spaces, "limit of 1 MB"),
    "bomb.map.gz": (gigabytes_of_spaces, "limit of 128 MB"),
    "bomb.score.gz": (gigabytes_of_spaces, "limit of 4 MB"),
    "dots.toml": (lambda: "a." * 100_000 + "a = 1", "more than 32 parts"),
    "deep.toml": (lambda: "a = " + "[" * 100_000, "deeply nested"),
    "deep.svg": (lambda: SVG.format("<g>" * 2000 + "</g>" * 2000), "more than 32 deep"),
    "chain.svg": (chain_of_uses, "more than 32 deep"),
    "deep.gltf": (lambda: "[" * 100_000, "not valid glTF"),
    "vast.gltf": (vast_model, "no buffer view"),
    "deep.lua": (lambda: "a = " + "{" * 100_000, "overflow"),
    "cut.ogg": (lambda: content("sounds/radio_static.ogg").read()[:-100], "cut short"),
    "long.sav": (lambda: save_container.joined(1, [b""])[:-4] + b"\xff" * 4, "cut short"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to such caps")
def test_absurd_files_are_refused_under_a_cap_on_memory_and_processor_time(tmp_path):
    script = """
import resource, sys, time
from mozu.app.tools.check import run_check
from mozu.app.cli import main
pages = int(open("/proc/self/statm").read().split()[0])
resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + (256 << 20),) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + 20,) * 2)
sys.exit(main(sys.argv[1:]))
"""
    paths = [str(saved(tmp_path / name, make())) for name, (make, _) in ABSURD.items()]
    command = [sys.executable, "-c", script, "check", "--json", "--config-dir", tmp_path, *paths]
    run = subprocess.run(command, capture_output=True, text=True, cwd=ROOT / "src")
    assert run.returncode == 1, run.stderr
    for line, (name, (_, cause)) in zip(run.stdout.splitlines(), ABSURD.items(), strict=True):
        assert name in (error := json.loads(line)["errors"][0]) and cause in error


def test_a_long_chain_of_bases_is_refused(tmp_path):
    files = [saved(tmp_path / f"enemies/{link}.toml", f'base = "{link + 1}"') for link in range(18)]
    assert "'0' has over 16 bases" in inspect(files[0]).errors[0]


def test_a_campaign_that_names_no_level_is_told_so(tmp_path):
    (warning,) = inspect(saved(tmp_path / "campaign.toml", '\nmissions = ["Range", "yrad"]')).warnings
    assert warning.endswith(
        "campaign.toml:2: there is no level 'yrad', so it is left out; did you mean 'yard'?"
    )


def test_bytes_that_are_no_text_can_be_typed(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("mozu.app.play.start_logging", lambda _: None)
    level, commands = (
        saved(tmp_path / "a.map", LEVEL),
        "lua game.objective('\udcff'); dump hash; dump mission",
    )
    assert main(["--headless", "--config-dir", str(tmp_path), "--map", str(level), "-c", commands]) == 0
    assert '"objective": "?"' in capsys.readouterr().out


def test_a_dropped_mod_with_a_spoilt_table_is_left_out_and_a_given_one_is_an_error(tmp_path, caplog):
    saved(tmp_path / "mods/spoilt/config/difficulties.toml", "[easy]\ndamage = nan")
    saved(tmp_path / "mods/sound/maps/mine.map", LEVEL)
    assemble(tmp_path).close()
    assert "difficulties.toml:2: damage" in caplog.text and "'spoilt'); that mod is left" in caplog.text
    assert [mod.name for mod in mounted_mods] == ["sound"]
    with pytest.raises(ContentError, match="difficulties"):
        assemble(tmp_path / "elsewhere", mods=[tmp_path / "mods/spoilt"])
