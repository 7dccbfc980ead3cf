import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from formats.samples import MQX, OBJ, saved, signpost
from mozu.app.cli import main
from mozu.core.content.mounts import content
from mozu.formats.gltf.writer import write_glb

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def check(capsys):
    def run(*paths):
        status = main(["check", *map(str, paths), "--json"])
        reports = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        assert [report["file"] for report in reports] == list(map(str, paths))
        assert status == (0 if all(report["ok"] for report in reports) else 1)
        return reports[0] if len(paths) == 1 else reports

    return run


def test_other_peoples_files_give_the_known_answers(check, public_data):
    for name, answers in json.loads((public_data / "answers.json").read_text()).items():
        report = check(public_data / name)
        assert report["ok"], report
        for key, answer in answers.items():
            assert np.array(report[key]) == pytest.approx(np.array(answer), abs=1e-3), (name, key)


@pytest.mark.parametrize("folder", ["config", "languages", "maps", "models", "sounds"])
def test_the_games_own_files_have_no_faults(check, folder):
    paths = [path for path in (ROOT / folder).rglob("*.*") if path.suffix not in (".jpg", ".png")]
    for path in paths:
        report = check(path)
        assert report["errors"] + report["warnings"] == []
    assert paths


def test_a_broken_file_does_not_stop_the_next(check, tmp_path):
    broken, motion = saved(tmp_path / "a.obj", OBJ + "f 1 2 9\n"), saved(tmp_path / "b.mqx", MQX)
    first, absent, last = check(broken, tmp_path / "absent.glb", motion)
    assert first["errors"] == [f"{broken}:17: this face uses vertex 9, but the file has only 5"]
    assert absent["errors"] == [f"{tmp_path / 'absent.glb'}: there is no such file"]
    assert (last["ok"], last["clips"]) == (True, 2)


@pytest.mark.parametrize(
    ("name", "text", "error"),
    [
        ("arena.map", "type octile\nheight 49\n", ":1: .*is this a Quake .map"),
        ("config.txt", "fov = 90\nsensitivty = 2\n", ":2: .*did you mean 'sensitivity'"),
        ("config.txt", "bind w +forwrad\n", ":1: .*did you mean '.forward'"),
        ("config.prc", "win-size wide\n", ":1: "),
        ("materials.toml", "[wood]\nimpact = 3\n", ":2: impact"),
        ("fr-FR.toml", "a = 'b'\nc = d\n", ":2: this is not valid TOML"),
        ("paint.mtl", "Kd 1 1 1\n", ": this file has no materials"),
        ("wall.png", "no picture", ": this image is damaged"),
        ("shot.ogg", "no sound", ": this sound is damaged"),
        ("tune.score", '{"seconds": 8,\n"sounds": ["a",]}', ":2: .*trailing comma"),
        (
            "tune.score",
            '{"seconds": 8, "sections": 1,\n"sounds": ["tol"], "parts": []}',
            ":2: .*no sound 'tol'",
        ),
        ("model.fbx", "", ": this kind of file cannot be checked"),
    ],
)
def test_each_kind_of_file_gets_its_line_and_cause(check, tmp_path, name, text, error):
    (message,) = check(saved(tmp_path / name, text))["errors"]
    assert re.search(name + error, message), message


def test_a_weapon_is_known_by_its_keys_wherever_it_is(check, tmp_path):
    text = content("config/weapons/ak47.toml").text().replace("\nmagazine =", "\nmagazin =")
    assert "did you mean 'magazine'" in check(saved(tmp_path / "rifle.toml", text))["errors"][0]


def test_a_mods_weapon_is_told_of_a_missing_model_and_then_of_missing_markers(check, tmp_path):
    text = content("config/weapons/ak47.toml").text().replace("weapons/ak47.bam", "weapons/sign.glb")
    weapon = saved(tmp_path / "config/weapons/sign.toml", text)
    assert "there is no file 'models/weapons/sign.glb'" in check(weapon)["errors"][0]
    model = saved(tmp_path / "models/weapons/sign.glb", write_glb(signpost(tmp_path)))
    for report in check(weapon, model):
        assert report["warnings"][0].endswith("sight_front, sight_rear, eject, grip_left, grip_right")


def test_without_json_nothing_goes_to_standard_output(tmp_path, capsys):
    assert main(["check", str(file := saved(tmp_path / "a.obj", OBJ))]) == 0
    output, messages = capsys.readouterr()
    assert output == ""
    assert f"{file}: ok, triangles: 3" in messages


def test_wildcards_that_a_shell_has_left_are_filled_in(tmp_path, capsys):
    for name in ("b.lua", "a.lua", "[a].lua"):
        saved(tmp_path / name, "x = 1")
    names = [str(tmp_path / name) for name in ("?.lua", "[a].lua", "*.map")]
    assert main(["check", "--json", "--config-dir", str(tmp_path), *names]) == 1
    printed = [json.loads(line)["file"] for line in capsys.readouterr().out.splitlines()]
    assert printed == [str(tmp_path / "a.lua"), str(tmp_path / "b.lua"), *names[1:]]


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_whole_mod_is_checked_at_once(check, tmp_path, is_zipped):
    (weapons := tmp_path / "mod/Config/weapons").mkdir(parents=True)
    shutil.copy(ROOT / "config/weapons/ak47.toml", weapons / "good.toml")
    (weapons / "bad.toml").write_text("\nmagazine = ")
    (weapons / "notes.txt").write_text("no settings, these")
    mod = tmp_path / "mod"
    report = check(shutil.make_archive(mod, "zip", tmp_path, "mod") if is_zipped else mod)
    assert report["files"] == 2
    assert [error.partition(": ")[0] for error in report["errors"]] == ["Config/weapons/bad.toml:2"]
    assert "this is no mod" in check(weapons)["errors"][0]
    saved(tmp_path / "looks/shaders/sky.frag", "")
    assert check(tmp_path / "looks")["ok"]


def test_a_recording_that_will_never_be_spoken_is_told_of_and_a_score_finds_a_sample_beside_it(
    check, tmp_path
):
    sounds = tmp_path / "mod/sounds"
    for name in ("en/hi", "en-US/calout.flank.1@mine", "en-US/Callout.Flank.1@mine", "ja-JP/hi"):
        (file := sounds / f"voice/{name}.ogg").parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / "sounds/latch.ogg", file)
    score = saved(sounds / "a.score", '{"seconds": 8, "sections": 1, "sounds": ["voice/en/hi"], "parts": []}')
    assert check(score)["ok"]
    misspelt, misplaced = sorted(check(tmp_path / "mod")["warnings"], key=str.lower)
    assert "did you mean 'callout.flank.1'" in misspelt and "folder: en-US, ja-JP" in misplaced
