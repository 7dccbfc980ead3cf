import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from scenes import ROOT, box, entity, mozu, write_level


@pytest.fixture
def level(tmp_path):
    return write_level(tmp_path, floor=box((-6, -6, -1), (6, 6, 0)))


def test_exec_runs_before_c_and_a_failed_command_gives_status_1(level, tmp_path):
    (tmp_path / "first.cfg").write_text("wait 5\n")
    result = mozu(
        "--headless",
        "--map",
        level,
        "-c",
        "-attack; nonsense; dump player; quit; dump player",
        "--exec",
        tmp_path / "first.cfg",
        folder=tmp_path,
    )
    assert (result.returncode, [each["tick"] for each in result.printed]) == (1, [5])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--map", "yard"], "--offscreen"),
        (["--headless", "--map", "yrad"], "did you mean 'yard'?"),
        (["--headless", "--set", "fvo=90"], "did you mean 'fov'?"),
        (["--headless", "--mod", "absent.zip"], "absent.zip: there is no such mod"),
        (["--headless", "--offscreen"], "not allowed with"),
        (["--headless", "--seed", "9" * 20], "at most 64 bits"),
    ],
)
def test_wrong_usage_gives_status_2_and_says_why(tmp_path, arguments, message):
    result = mozu(*arguments, folder=tmp_path)
    assert (result.returncode, result.printed) == (2, [])
    assert message in result.stderr


@pytest.mark.drawn
@pytest.mark.skipif(sys.platform != "linux", reason="the others always have a display")
def test_with_no_display_the_bare_command_gives_a_tour(home):
    folder = home / "mozu"
    folder.mkdir()
    (folder / "config.txt").write_text("resolution 320x180\nr_preset low\n")
    for made in ("maps", "config"):  # a small mission, since a real one is slow to light
        (folder / "mods/tiny" / made).mkdir(parents=True)
    (folder / "mods/tiny/config/campaign.toml").write_text('missions = ["one"]')
    views = [entity("info_intermission", at=(x, 6, 2), mangle="10 90 0") for x in (0, -2, 2)]
    wall, floor = box((-3, 11, 0), (3, 12, 3), "brick"), box((-9, -9, -1), (9, 12, 0))
    write_level(folder / "mods/tiny/maps", wall, name="one", floor=floor, entities=views)
    result = mozu()
    assert (result.returncode, result.printed) == (0, [])
    assert "no display" in result.stderr
    pictures = [Image.open(path).convert("L") for path in (folder / "screenshots").iterdir()]
    names = {path.stem.removeprefix("tour-") for path in (folder / "screenshots").iterdir()}
    assert names == {"menu", "levels", "fight", "view-1", "view-2"}
    assert len({picture.tobytes() for picture in pictures}) == 5
    assert all(picture.size == (320, 180) and picture.entropy() > 4 for picture in pictures)


@pytest.mark.drawn
def test_the_viewer_lists_plays_and_scrubs_a_file_of_clips_on_our_soldier(tmp_path):
    commands = f"clips; scrub 0; screenshot {tmp_path / 'a.png'};"
    commands += f"scrub 9; screenshot {tmp_path / 'b.png'}; scrub 0; pick 160 75"
    settings = ["--set", "resolution=320x180", "--set", "r_pipeline=fixed"]
    result = mozu(
        "view", ROOT / "models/clips/deaths.glb", "--offscreen", *settings, "-c", commands, folder=tmp_path
    )
    clips, part = result.printed
    assert len(clips["items"]) >= 4 and part["triangles"] > 0
    standing, fallen = (
        np.asarray(Image.open(tmp_path / name), float)[30:90, 130:190] for name in ("a.png", "b.png")
    )
    assert np.abs(standing - fallen).mean() > 5


@pytest.mark.drawn
def test_the_viewer_shows_somebody_elses_humanoid_with_the_games_clips(tmp_path):
    robot, settings = ROOT / "examples/raiders/models/people/robot.glb", ["--set", "r_pipeline=fixed"]
    commands = "clips; retarget; clip aim; clips; retarget; clips"
    result = mozu("view", robot, "--offscreen", *settings, "-c", commands, folder=tmp_path)
    assert [len(each["items"]) > 100 for each in result.printed] == [False, True, False]


def test_after_the_warm_up_a_fight_needs_no_further_kernel(tmp_path):
    program = f"""
from mozu.app.jit_precompile import warm_up
from mozu.core.jit.kernel import KERNELS
from mozu.core.content.mounts import mount_content
from scenes import Player
mount_content()
warm_up()
player = Player({str(ROOT / "maps" / "pumphouse.map")!r}, {str(tmp_path)!r})
ready = [len(kernel.signatures) for kernel in KERNELS]
player.run("god; birds 9; spawn npc_soldier {{}} {{}} {{}}; wait 60".format(*player.sim.level.start))
for weapon in player.game.catalog.weapons:
    player.run(f"give {{weapon}}; wait 70; +attack; wait 15; -attack; wait 30")
print([kernel.__name__ for kernel, count in zip(KERNELS, ready) if len(kernel.signatures) > count])
"""
    search_path = os.pathsep.join(str(ROOT / folder) for folder in ("src", "tests"))
    result = subprocess.run(
        [sys.executable, "-c", program],
        env={**os.environ, "PYTHONPATH": search_path},
        capture_output=True,
        text=True,
    )
    assert result.stdout.strip() == "[]", result.stderr


@pytest.mark.drawn
def test_main_draws_as_often_as_it_is_called_in_one_process(tmp_path):
    level = write_level(tmp_path, floor=box((-4, -4, -1), (4, 4, 0)))
    common = [
        "--offscreen",
        "--config-dir",
        str(tmp_path),
        "--set",
        "r_preset=low",
        "--set",
        "resolution=160x90",
    ]
    runs = [
        [*common, "--map", str(level), "-c", f"wait 5; screenshot {tmp_path / '0.png'}"],
        ["view", str(level), *common, "-c", f"screenshot {tmp_path / '1.png'}"],
        [*common, "--map", str(level), "-c", f"wait 5; screenshot {tmp_path / '2.png'}"],
    ]
    code = f"from mozu.app.cli import main; assert [main(each) for each in {runs!r}] == [0, 0, 0]"
    subprocess.run(
        [sys.executable, "-c", code], check=True, env=os.environ | {"PYTHONPATH": str(ROOT / "src")}
    )
    pictures = [(tmp_path / f"{number}.png").read_bytes() for number in range(3)]
    assert pictures[0] == pictures[2] != pictures[1]
