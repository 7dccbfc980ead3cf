"""main.py, run on a toy game whose libraries are wheels made here, so that nothing is downloaded."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

LAUNCHER = Path(__file__).resolve().parents[1] / "main.py"
TOY_GAME = """
import json, os, sys, gunpowder
print(json.dumps({"arguments": sys.argv[1:], "folder": os.getcwd(), "gunpowder": gunpowder.VERSION}))
sys.exit(7)
"""


def make_wheel(folder, version):
    metadata = f"gunpowder-{version}.dist-info"
    with zipfile.ZipFile(folder / f"gunpowder-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr("gunpowder.py", f"VERSION = {version}")
        wheel.writestr(
            f"{metadata}/METADATA", f"Metadata-Version: 2.1\nName: gunpowder\nVersion: {version}\n"
        )
        wheel.writestr(f"{metadata}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{metadata}/RECORD", "")


def start(checkout, *arguments):
    environment = {**os.environ, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": checkout.as_uri()}
    command = [sys.executable, checkout / "main.py", *arguments]
    pipe = subprocess.PIPE
    return subprocess.Popen(
        command, cwd=checkout.parent, env=environment, stdout=pipe, stderr=pipe, text=True
    )


def finish(process):
    output, errors = process.communicate()
    return subprocess.CompletedProcess(process.args, process.returncode, output, errors)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("launcher") / "百舌 game"
    (folder / "src/mozu").mkdir(parents=True)
    (folder / "src/mozu/__init__.py").touch()
    (folder / "src/mozu/__main__.py").write_text(TOY_GAME)
    (folder / "requirements.txt").write_text("gunpowder==1")
    (folder.parent / "gunpowder.py").write_text("raise SystemExit('imported from the current folder')")
    shutil.copy(LAUNCHER, folder)
    make_wheel(folder, 1)
    make_wheel(folder, 2)
    return folder


@pytest.fixture(scope="module")
def first_runs(checkout):
    """Two at once, after a set-up that was cut off while it made the environment."""
    (checkout / ".venv/bin").mkdir(parents=True)
    (checkout / ".venv/bin/python").touch()
    return [finish(process) for process in [start(checkout, "a b", "-c"), start(checkout, "a b", "-c")]]


def test_the_game_gets_the_arguments_and_folder_and_alone_writes_the_output(checkout, first_runs):
    for run in first_runs:
        assert json.loads(run.stdout) == {
            "arguments": ["a b", "-c"],
            "folder": str(checkout.parent),
            "gunpowder": 1,
        }
        assert run.returncode == 7


def test_of_two_first_runs_only_one_installs(first_runs):
    assert sorted("Installing" in run.stderr for run in first_runs) == [False, True]


def test_a_later_run_is_silent(checkout, first_runs):
    assert finish(start(checkout)).stderr == ""


def test_a_half_installed_library_is_installed_again(checkout, first_runs):
    for unwritten in ("mozu-receipt", "gunpowder.py", "gunpowder-*/INSTALLER"):
        next((checkout / ".venv").rglob(unwritten)).unlink()
    assert finish(start(checkout)).returncode == 7


def test_changed_requirements_are_installed_and_a_failure_can_be_resumed(checkout, first_runs):
    (checkout / "requirements.txt").write_text("gunpowder==3")
    failure = finish(start(checkout))
    assert (failure.returncode, failure.stdout) == (1, "")
    assert "Run this again" in failure.stderr
    (checkout / "requirements.txt").write_text("gunpowder==2")
    assert json.loads(finish(start(checkout)).stdout)["gunpowder"] == 2


def test_an_old_python_is_told_which_it_needs(checkout):
    pretend = (
        f"import runpy, sys; sys.version_info = (3, 9, 0); runpy.run_path({str(checkout / 'main.py')!r})"
    )
    run = subprocess.run([sys.executable, "-c", pretend], capture_output=True, text=True)
    assert run.returncode == 1
    assert "needs Python 3.11 or later, and this is 3.9" in run.stderr
