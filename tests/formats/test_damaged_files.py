"""Seeded damage to a sound file of each format. It must read as something usable, or be refused by name."""

import io
import json

import numpy as np
import pytest
from PIL import Image

from damage import refusals
from formats.samples import EGG, MQX, MTL, OBJ, gradient, saved, signpost
from formats.test_morph_targets import animate, morphing
from humanoids import Rig
from mozu.anim.humanoid.loading import read_person
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.content.mounts import content
from mozu.core.errors import ContentError
from mozu.formats.dds import encode_dds
from mozu.formats.gltf.writer import write_glb
from mozu.formats.images import read_image
from mozu.formats.model import TextureImage
from mozu.formats.model_loader import read_model
from mozu.formats.model_validation import validate_model
from mozu.formats.mqx import read_mqx
from mozu.formats.panda import reader
from mozu.formats.panda.writer import write_bam
from mozu.formats.wavefront.mtl import read_mtl


def read_usable_model(file):
    model = read_mqx(file) if file.suffix == ".mqx" else read_model(file)
    validate_model(model, file)
    for mesh in model.meshes:
        assert np.linalg.norm(mesh.normals, axis=1) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize(
    ("name", "text", "rounds"),
    [("a.obj", OBJ, 400), ("a.mqx", MQX, 400), ("a.egg", EGG, 6)],
    ids=["obj", "mqx", "egg"],
)
def test_a_damaged_text_model(tmp_path, name, text, rounds):
    assert refusals(read_usable_model, tmp_path / name, text.encode(), rounds)


def test_a_damaged_material_library_is_never_refused(tmp_path):
    assert not refusals(read_mtl, tmp_path / "a.mtl", MTL.encode(), 200)


def test_a_damaged_glb(tmp_path):
    assert refusals(read_usable_model, tmp_path / "a.glb", write_glb(signpost(tmp_path)), 200)


def as_gltf(glb, folder):
    """Whose JSON can change its length."""
    end = 20 + int.from_bytes(glb[12:16], "little")
    saved(folder / "a.bin", glb[end + 8 :])
    return json.dumps(json.loads(glb[20:end]) | {"buffers": [{"uri": "a.bin"}]}).encode()


def test_a_damaged_gltf(tmp_path):
    data = as_gltf(write_glb(signpost(tmp_path)), tmp_path)
    assert refusals(read_usable_model, tmp_path / "a.gltf", data, 400)


def test_damaged_morph_targets(tmp_path):
    animate(gltf := morphing(), [0, 2], [0, 1, 1, 0])
    assert refusals(read_usable_model, tmp_path / "a.gltf", json.dumps(gltf).encode(), 100)


@pytest.mark.parametrize("style", ["vrm0", "vrm1", "nameless"])
def test_a_damaged_humanoid(tmp_path, style):
    data = as_gltf(Rig(2, style).write(tmp_path / "a.glb").read_bytes(), tmp_path)
    assert refusals(read_person, tmp_path / "a.gltf", data, 4)


def test_a_damaged_bam(tmp_path):
    write_bam(signpost(tmp_path), path := tmp_path / "a.bam")
    assert refusals(read_usable_model, path, path.read_bytes(), 10)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["png", "jpeg", "tga", "bmp", "tiff", "webp", "sgi", "dds"])
def test_a_damaged_image(tmp_path, kind):
    Image.fromarray(gradient()[..., :3]).save(stream := io.BytesIO(), kind)
    data = encode_dds(gradient(), False) if kind == "dds" else stream.getvalue()
    assert refusals(lambda file: read_image(TextureImage(file)), tmp_path / f"a.{kind}", data, 60)


def test_a_sound_model_on_which_the_loader_once_broke_down_is_not_remembered_as_damaged(
    tmp_path, monkeypatch
):
    def faults(file):
        builds.append(file)
        try:
            return reader.read_bam(file).warnings
        except ContentError as error:
            return [str(error)]

    monkeypatch.setenv("MOZU_CACHE", str(tmp_path))
    builds, crate, faults.__module__ = [], content("models/props/crate.bam"), reader.__name__
    with monkeypatch.context() as stalled:
        stalled.setattr(reader._worker, "_exchange", lambda data: None)
        assert "breaks down" in cached_on_disk(list[str], crate, faults)[0]
    assert cached_on_disk(list[str], crate, faults) == cached_on_disk(list[str], crate, faults) == []
    assert len(builds) == 2
