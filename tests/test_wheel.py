import subprocess
import sys
import zipfile
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from mozu.core.content.files import CONTENT_FOLDERS

ROOT = Path(__file__).resolve().parents[1]
DATA_FOLDERS = (*CONTENT_FOLDERS, "examples")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site-packages")
    return folder / "site-packages"


def files_below(folder):
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in files if "__pycache__" not in path.parts}


def test_the_wheel_carries_all_of_the_games_data_and_no_generator(installed):
    for name in DATA_FOLDERS:
        assert files_below(installed / "mozu/data" / name) == files_below(ROOT / name)
    assert files_below(ROOT / "src/mozu") <= files_below(installed / "mozu")
    assert [path.name for path in installed.iterdir() if path.suffix != ".dist-info"] == ["mozu"]


def test_the_wheel_requires_what_the_launcher_installs(installed):
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    distribution = PathDistribution(next(installed.glob("*.dist-info")))
    for_players = {each for each in distribution.requires if "extra ==" not in each}
    assert for_players == {line for line in lines if not line.startswith("#")}


def test_the_installed_command_plays_from_the_wheels_own_data(installed, tmp_path):
    (command,) = PathDistribution(next(installed.glob("*.dist-info"))).entry_points.select(name="mozu")
    script = f"""
import sys
sys.path.insert(0, {str(installed)!r})
from mozu.core.folders import game_folder
from {command.module} import {command.attr}
print(game_folder(), file=sys.stderr)
sys.exit({command.attr}())
"""
    arguments = ["--headless", "--config-dir", tmp_path, "-c", "dump player"]
    run = subprocess.run(
        [sys.executable, "-c", script, *arguments], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    assert run.stderr.startswith(str(installed / "mozu" / "data"))
    assert '"health"' in run.stdout
