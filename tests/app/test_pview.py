"""Panda3D's viewer opens what we ship, and `mozu pview` plays each clip on its model."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from formats.samples import MQX, posed, saved
from mozu.app.cli import main
from mozu.app.tools.pview import staged
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from scenes import ROOT

CLIPS = sorted((ROOT / "models/clips").iterdir())
# pview's own loaders and binding, for many files in one process. It prints those that show nothing.
OPEN_ALL = """
import sys, panda3d.core as p
p.load_prc_file_data("", "model-cache-dir\\ntextures-header-only true")
for name in sys.argv[1:]:
    node = p.Loader.get_global_ptr().load_sync(p.Filename.from_os_specific(name))
    p.auto_bind(node, controls := p.AnimControlCollection(), ~0)
    controls.loop_all(True)
    if not p.NodePath(node).get_tight_bounds():
        print(name)
"""


def test_no_shipped_or_converted_file_crashes_pviews_loaders_or_is_empty(tmp_path):
    saved(tmp_path / "bow.mqx", MQX)
    assert main(["convert", str(tmp_path / "bow.mqx"), str(tmp_path / "bow.glb")]) == 0
    assert main(["convert", str(ROOT / "models/props/dam_torrent.bam"), str(tmp_path / "morphs.glb")]) == 0
    folders = [ROOT / "models", ROOT / "examples", ROOT / "maps", tmp_path]
    paths = [path for each in folders for path in each.rglob("*") if path.suffix in (".bam", ".glb")]
    opened = subprocess.run([sys.executable, "-c", OPEN_ALL, *paths], capture_output=True, text=True)
    assert len(paths) > 300 and (opened.returncode, opened.stdout, opened.stderr) == (0, "", "")


@pytest.mark.parametrize("path", CLIPS, ids=lambda path: path.stem)
def test_a_file_of_clips_finds_the_model_with_its_bones_and_moves_it(path):
    model = staged(File.on_disk(path))
    (clip,) = model.clips
    assert {track.bone for track in clip.tracks} <= {joint.name for joint in model.joints}
    assert np.abs(posed(model, clip, 0) - posed(model, clip, 0.37 * clip.duration)).max() > 1e-4


def test_a_clip_or_model_that_will_not_do_is_named():
    file = File.on_disk(ROOT / "models/clips/deaths.glb")
    with pytest.raises(ContentError, match=r"no clip 'death_lef'.*death_left"):
        staged(file, "death_lef")
    with pytest.raises(ContentError, match="none of this clip's bones"):
        staged(file, on=File.on_disk(ROOT / "models/props/truck.bam"))


@pytest.mark.drawn
@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs an X server")
def test_the_real_pview_shows_a_clip_on_the_soldier(tmp_path):
    command = ["xvfb-run", "-a", sys.executable, "-m", "mozu", "pview", "models/clips/standing.glb", "aim"]
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path), "PYTHONPATH": str(ROOT / "src")}
    subprocess.run([*command, "--screenshot", "a.png"], cwd=tmp_path, env=environment, check=True)
    pixels = np.array(Image.open(tmp_path / "a.png").convert("RGB"))
    figure = (pixels != pixels[0, 0]).any(axis=2)
    width, height = figure.any(axis=0).sum(), figure.any(axis=1).sum()
    assert height > len(pixels) / 2 and width < 0.5 * height  # at rest his arms are spread wider
