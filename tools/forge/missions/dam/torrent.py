"""The water that one open gate sends down the spillway."""

import io
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from forge.missions.dam.plan import GATE_WIDTH, OGEE, RIVER
from forge.surfaces.canvas import Canvas, blur, ramp
from mozu.core.arrays import F64, I32
from mozu.core.content.files import File
from mozu.formats.model import Clip, Mesh, Model, Morph, MorphTrack, PbrMaterial, TextureImage
from mozu.formats.panda.writer import write_bam

ROWS, COLUMNS, REPEAT = 73, 9, 12  # the foam repeats after so many rows
SECONDS = 0.8  # in which it passes them
STEPS = 4  # morph targets to a repeat; between two, a vertex goes straight


def write_torrent(root: Path) -> None:
    """Each row of the sheet flows to where the twelfth below it was, so the clip can begin again unseen."""
    path, rest = root / "models/props/dam_torrent.bam", _sheet(0)
    everything = np.arange(len(rest), dtype=np.int32)
    times = np.linspace(0, SECONDS, STEPS + 1, dtype=np.float32)
    morphs, tracks = [], []
    for step in range(1, STEPS + 1):
        shifts = (_sheet(REPEAT * step // STEPS) - rest).astype(np.float32)
        morphs.append(Morph(f"flow_{step}", everything, shifts, np.zeros_like(shifts)))
        tracks.append(MorphTrack(f"flow_{step}", times, np.eye(STEPS + 1, dtype=np.float32)[step]))
    rows, columns = np.divmod(everything, COLUMNS)
    uvs = np.column_stack([columns / (COLUMNS - 1), -rows / REPEAT]).astype(np.float32)
    normals = np.tile(np.array([0, -0.8, 0.6], np.float32), (len(rest), 1))
    foam = PbrMaterial("foam", roughness=0.9, glow=(0.3, 0.33, 0.35), color_map=_foam(path), two_sided=True)
    sheet = Mesh("torrent", foam, rest.astype(np.float32), normals, uvs, _quads(ROWS, COLUMNS), morphs=morphs)
    model = Model([sheet, _wash(foam)], clips=[Clip("flow", SECONDS, [], morph_tracks=tracks)])
    path.parent.mkdir(parents=True, exist_ok=True)
    write_bam(model, path)


def _sheet(rows_on: int) -> F64:
    """It gathers speed and swells as it falls. Its first and last rows wait out of sight."""
    floor = np.array([*OGEE, (-47, -7.5)])
    along = np.concatenate([[0], np.hypot(*np.diff(floor, axis=0).T).cumsum()])
    share = ((np.arange(ROWS) + rows_on - REPEAT) / (ROWS - 1 - REPEAT)).clip(0, 1)[:, None]
    y, z = (np.interp(along[-1] * (0.35 * share + 0.65 * share**2), along, each) for each in floor.T)
    lumps = np.random.default_rng(3).random((REPEAT, COLUMNS))[np.arange(ROWS) % REPEAT]
    depth = 0.45 + lumps * (0.1 + 1.1 * share)
    x = np.linspace(-0.5, 0.5, COLUMNS) * (GATE_WIDTH + 1.8 * share)
    return np.stack([x, y - 0.6 * depth, z + 0.8 * depth], axis=-1).reshape(-1, 3)


def _wash(foam: PbrMaterial) -> Mesh:
    """The white water on the pool, which thins out downstream."""
    rows, columns = np.divmod(np.arange(20), 4)
    x = np.array([-1, -0.6, 0.6, 1])[columns] * (7 + rows)
    y, z = np.array([(-37, 1.6), (-40.5, 1.5), (-44, 0.5), (-50, 0.1), (-64, 0.06)])[rows].T
    points = np.column_stack([x, y, z + RIVER]).astype(np.float32)
    colors = np.full((len(points), 4), 255, np.uint8)
    colors[:, 3] = np.array([0, 255, 235, 120, 0])[rows] * np.array([0, 1, 1, 0])[columns]
    normals = np.tile(np.array([0, 0, 1], np.float32), (len(points), 1))
    uvs = (points[:, :2] / 7).astype(np.float32)
    return Mesh("wash", replace(foam, name="wash", alpha="blend"), points, normals, uvs, _quads(5, 4), colors)


def _quads(rows: int, columns: int) -> I32:
    corners = np.arange(rows * columns, dtype=np.int32).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    return (corners + np.array([0, columns, 1, 1, columns, columns + 1], np.int32)).reshape(-1, 3)


def _foam(path: Path) -> TextureImage:
    canvas = Canvas("foam", 256)
    streaks = canvas.noise(90, 900, smooth=1.1) * 0.8 + blur(canvas.noise(60, 160), 3) * 0.6
    white = ramp(streaks, -2.1, 0.9)[..., None]
    pixels = np.array([70, 112, 124]) * (1 - white) + np.array([246, 250, 252]) * white
    Image.fromarray(pixels.astype(np.uint8)).save(picture := io.BytesIO(), "JPEG", quality=80)
    return TextureImage(File.on_disk(path), picture.getvalue())
