"""That every benchmark runs, and agrees with its peer. None is timed here."""

import json
import os
import re
import time
from subprocess import CompletedProcess

import pytest

from mozu.app.cli import main
from mozu.app.tools.benchmarks import Host
from mozu.bench.catalog import BENCHMARKS
from mozu.bench.checkouts import Checkout
from mozu.bench.context import BenchContext
from mozu.bench.generated import write_field
from mozu.bench.peers import embree, recast
from mozu.bench.report import chosen, report
from mozu.bench.results import Result, Target
from mozu.bench.timing import Peer, race
from mozu.core.content.files import File
from mozu.core.errors import MozuError
from mozu.core.folders import PACKAGE
from offscreen import screen
from scenes import box, entity, write_level

TEN = ["rays", "ray", "sweeps", "tree", "paths", "navmesh", "poses", "tick", "frame", "obj"]
TESTED_APART = {"hitches", "menu", "level", "memory", "compile", "first", "packet", "bandwidth"}


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bench")
    screen()
    return BenchContext(
        Host(folder), File.on_disk(write_field(folder / "meadow.map", 22.0)), None, folder, 0.02
    )


@pytest.mark.parametrize("name", [name for name in BENCHMARKS if name not in TESTED_APART])
def test_a_benchmark_gives_a_figure_and_the_answers_that_its_peer_does(workshop, name):
    result = BENCHMARKS[name].run(workshop)
    assert result.ours > 0 and result.all_are_sound(), result
    assert json.dumps([result.fields(), BENCHMARKS[name].target.is_met(result)])
    assert result.peer_name or name not in ("ray", "sweeps", "poses", "obj")
    assert result.ratio is None or name not in ("tick", "frame")  # no peer does their work
    if name == "work":
        calls, states, shaders = (part.ours for part in result.parts[-3:])
        assert result.parts[-3].input == "draw calls, default preset" and calls >= states >= shaders > 3


@pytest.mark.parametrize(("locked", "script"), [(0, ""), (1, ""), (0, 'game.lock("gate")')])
def test_paths_are_measured_with_the_doors_as_the_level_begins(tmp_path, locked, script):
    walls = box((-60, 5, 0), (-1, 6, 4)) + box((1, 5, 0), (60, 6, 4))
    door = entity("func_door", box((-1, 5, 0), (1, 6, 4)), targetname="gate", angle=-1, locked=locked)
    file = File.on_disk(write_level(tmp_path, walls, entities=[door]))
    (tmp_path / f"{file.stem}.lua").write_text(script)
    result = BENCHMARKS["paths"].run(BenchContext(Host(tmp_path), file, None, tmp_path, 0.1))
    ours, pairs = map(int, re.search(r"we join (\d+) of (\d+) pairs", result.check).groups())
    assert pairs > 95 and (30 < ours < 70 if locked or script else ours > 95)
    assert result.is_sound and (not result.peer_name or f"the {ours} pairs that it joins" in result.check)


def test_a_hosted_fight_is_measured_with_clients_who_fire(workshop):
    result = BENCHMARKS["bandwidth"].run(workshop)
    assert 0 < result.ours < 20 and result.parts[0].ours > 0 and " 0 rounds" not in result.check
    assert json.dumps(BENCHMARKS["bandwidth"].target.is_met(result)) == "true"
    assert BENCHMARKS["packet"].run(workshop).ours == 1200


def test_the_start_is_timed_stage_by_stage_in_a_new_process(workshop):
    parts = BENCHMARKS["level"].run(workshop).parts
    assert [part.input for part in parts] == ["level"] and all(part.ours > 0 for part in parts)


def test_the_fight_of_the_hitches_has_its_wall_and_its_rocket_and_reads_no_file(workshop):
    result = BENCHMARKS["hitches"].run(workshop)
    assert "1 breakings" in result.input and " 0 blasts" not in result.input
    assert "read" not in result.check


def test_an_absent_peer_leaves_its_three_fields_null(workshop, monkeypatch, capsys):
    monkeypatch.setattr(embree, "is_installed", lambda: False)
    monkeypatch.setattr(recast, "compiled", lambda folder: None)
    assert report(workshop, ["rays", "paths"], as_json=True)
    for line, name in zip(capsys.readouterr().out.splitlines(), ["rays", "paths"], strict=True):
        found = json.loads(line)
        assert (found["name"], found["unit"]) == (name, "us") and found["ours"] > 0
        assert found["peer"] is found["peer_name"] is found["ratio"] is found["met"] is None


def test_a_peer_that_answers_otherwise_fails_the_run(workshop, monkeypatch, capsys):
    monkeypatch.setattr("mozu.bench.collisions.bind_raycast", lambda bvh: lambda *_: (1.0,))
    assert not report(workshop, ["ray"], as_json=False)
    assert "THEY DISAGREE" in capsys.readouterr().err


def test_the_two_sides_take_turns_after_a_round_that_is_not_timed():
    turns = []
    race("", "s", lambda: turns.append("ours"), Peer("", lambda: turns.append("peer")), rounds=2)
    assert turns == ["ours", "peer"] * 3


def test_a_ratio_above_one_means_that_we_are_ahead():
    result = Result("", "ms", ours=2.0, peer=6.0, peer_name="slow")
    assert result.ratio == 3.0 and Target(3).is_met(result) and not Target(4).is_met(result)


def test_a_target_is_met_only_if_it_is_on_the_worst_level():
    result = Result(
        "best", "ms", 1.0, 30.0, parts=[Result("worst", "ms", 1.0, 7.0), Result("a task", "ms", 1.0)]
    )
    assert result.worst.input == "worst" and Target(7).is_met(result) and not Target(15).is_met(result)


def test_another_checkout_is_run_by_turns_on_its_own_level_and_more_frames_are_better(tmp_path, monkeypatch):
    (tmp_path / "maps").mkdir()
    (tmp_path / "main.py").touch()
    (its := tmp_path / "maps/town.map.gz").touch()
    turns, figures = [], iter([20, 50, 30, 21, 60, 31, 25, 40, 29])

    def run(command, **_):
        turns.append((command[1].endswith("main.py"), command[-1]))
        printed = {"ours": next(figures), "unit": "fps", "input": "town", "sound": True}
        return CompletedProcess(command, 0, json.dumps(printed).encode())

    monkeypatch.setattr("subprocess.run", run)
    result = Checkout(tmp_path, "town", is_quick=False).race("fps")
    assert turns == [(True, "town"), (False, str(its)), (False, "town")] * 3
    assert (result.ratio, result.worst.ratio) == (50 / 21, 30 / 21)


def test_the_first_start_of_each_checkout_has_its_own_source_and_an_empty_cache(tmp_path, monkeypatch):
    (tmp_path / "main.py").touch()
    sources = []

    def run(command, env, **_):
        sources.append(env["PYTHONPATH"])
        assert not os.listdir(env["MOZU_CACHE"]) and env["MOZU_CACHE"] != os.environ.get("MOZU_CACHE")
        clock, seconds = time.time(), 60 / len(sources)
        stages = [["menu", clock + 2, 2], ["level", clock + seconds, 2 * seconds]]
        return CompletedProcess(command, 0, "\n".join(map(json.dumps, stages)))

    monkeypatch.setattr("subprocess.run", run)
    result = Checkout(tmp_path, "town", is_quick=False).race("first")
    assert sources == [str(tmp_path / "src"), str(PACKAGE.parent)]
    assert result.ratio == pytest.approx(2, 0.1) and result.check == "60 s of processor time, to its 120"


def test_a_checkout_that_fails_is_quoted(tmp_path, capsys):
    assert main(["bench", "--against", str(tmp_path)]) == 2
    assert "no main.py" in capsys.readouterr().err
    (tmp_path / "main.py").write_text("raise SystemExit('out of order')")
    with pytest.raises(MozuError, match="out of order"):
        Checkout(tmp_path, "town", is_quick=True).race("tick")


def test_with_no_name_the_ten_chief_ones_come_first():
    assert chosen([])[:10] == TEN and "compile" not in chosen([])


def test_a_mistaken_name_is_wrong_usage(capsys):
    assert main(["bench", "rais"]) == 2
    assert "rays" in capsys.readouterr().err
