"""Paints a face's map: the skin in a disc, and the eyes and the inside of the mouth in its corners."""

from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import LinearNDInterpolator, PchipInterpolator

from forge.modelling.bake import nearest_filled, write_map
from forge.modelling.noise import noise
from forge.modelling.paint import Coat, ramp
from forge.people.fields import Field, union
from forge.people.portraits.features import EYE, MOUTH_Z, Features, spot
from forge.people.portraits.skin import Skin
from mozu.core.arrays import F32, F64
from mozu.formats.model import PbrMaterial

SIZE, _CORNER = 640, 88  # texels
EYE_SPAN = 0.0125  # metres from the pupil to the edge of its corner
CORNERS = {"Right": (0, 0), "Left": (1, 0), "teeth": (0, 1), "plain": (1, 1)}
PLAIN = ("lash", "rim", "throat", "lip", "tongue", "frame")  # stripes of the last corner

_IRIS = 0.0063  # metres
_FINE = 0.0003  # metres, the softest edge that still looks sharp


def in_corner(corner: str, across: ArrayLike, up: ArrayLike) -> F64:
    """UVs, for places from -1 to 1."""
    places = np.clip(np.column_stack(np.broadcast_arrays(across, up)), -0.92, 0.92)
    return (np.multiply(CORNERS[corner], SIZE - _CORNER) + (places + 1) * _CORNER / 2) / SIZE


def plain(name: str, count: int) -> F64:
    return in_corner("plain", np.full(count, (2 * PLAIN.index(name) + 1) / len(PLAIN) - 1), 0.3)


def painted(face: Features, skin: Skin, above: Field, stem: Path) -> PbrMaterial:
    """Writes STEM_color.jpg and STEM_orm.jpg. `above` is the hair and the hat, which shade the skin."""
    known = np.column_stack([skin.positions, _openness(union(face.shape, above), skin)])
    texels = (np.indices((SIZE, SIZE))[::-1].reshape(2, -1).T + 0.5) / SIZE
    rows = LinearNDInterpolator(skin.uvs, known)(texels).reshape(SIZE, SIZE, -1).astype(np.float32)
    rows = rows[nearest_filled(np.isnan(rows[..., 0]))].reshape(SIZE * SIZE, -1)
    coat = _skin(face, rows[:, :3]).shaded(0.72 + 0.28 * rows[:, 3])
    image = _channels(coat, 0.35 + 0.65 * rows[:, 3], SIZE)
    across, up = ((np.indices((_CORNER, _CORNER))[::-1].reshape(2, -1) + 0.5) * 2 / _CORNER - 1).astype(
        np.float32
    )
    corners = {
        "Right": (_eye(face, across * EYE_SPAN, up * EYE_SPAN, False), 0.9),
        "Left": (_eye(face, across * EYE_SPAN, up * EYE_SPAN, face.has_scar), 0.9),
        "teeth": (_teeth(across, up), 0.7),
        "plain": (_plain(face, across), 0.5),
    }
    for name, (coat, openness) in corners.items():
        left, low = np.multiply(CORNERS[name], SIZE - _CORNER)
        image[low : low + _CORNER, left : left + _CORNER] = _channels(coat, openness, _CORNER)
    return PbrMaterial(
        stem.name,
        roughness=1.0,
        color_map=write_map(image[..., :3], f"{stem}_color.jpg"),
        orm_map=write_map(image[..., 3:] * 255, f"{stem}_orm.jpg", shrink=2),
    )


def _channels(coat: Coat, openness: ArrayLike, side: int) -> F32:
    image = np.zeros((side * side, 6), np.float32)
    image[:, :3], image[:, 3], image[:, 4] = coat.color, openness, coat.roughness
    return image.reshape(side, side, 6)


def _openness(solid: Field, skin: Skin) -> F64:
    """Of each vertex: 1 where nothing is near above it."""
    ways = skin.normals + np.array([0, 0, 0.15])
    clear = [
        solid.distance((skin.positions + ways * reach).T.astype(np.float32)) / reach
        for reach in (0.005, 0.012, 0.025)
    ]
    return np.mean(np.clip(np.array(clear) * 1.5, 0, 1), axis=0)


def _line(x: F32, z: F32, width: float, *points: tuple[float, float]) -> F32:
    """A soft stroke that fades towards both ends."""
    ink, last = np.zeros_like(x), len(points) - 1
    for number, ((x0, z0), (x1, z1)) in enumerate(pairwise(points)):
        dx, dz = x1 - x0, z1 - z0
        along = np.clip(((x - x0) * dx + (z - z0) * dz) / (dx * dx + dz * dz), 0, 1)
        away = np.hypot(x - x0 - along * dx, z - z0 - along * dz)
        ink = np.maximum(ink, ramp(away, width, 0) * np.abs(np.sin(np.pi * (number + along) / last)) ** 0.6)
    return ink


def _skin(face: Features, points: F32) -> Coat:
    x, y, z = np.abs(points[:, 0]), points[:, 1], points[:, 2]
    flat_x = np.where(y > 0.03, x, 1.0)  # what is drawn from the front must not come out at the back
    tone = np.array(face.skin)
    flush = 0.7 * spot(flat_x, z, (0.044, 1.59), (0.034, 0.028)) + spot(flat_x, z, (0, 1.59), (0.022, 0.02))
    coat = Coat(tone, 0.6 + 0 * x).tinted(tone * (1.0, 0.8, 0.77), 0.55 * flush)
    coat = coat.tinted(
        tone * (0.78, 0.66, 0.66), (0.45 + 0.3 * face.age) * spot(flat_x, z, (0.029, 1.621), (0.028, 0.019))
    )
    coat = coat.shaded(
        1 + 0.014 * noise(points, 0.006, seed=31) + 0.04 * spot(flat_x, z, (0, 1.66), (0.06, 0.03))
    )
    coat = coat.tinted(tone * (0.56, 0.42, 0.39), _creases(face, flat_x, z))
    jaw = ramp(
        z - np.interp(x, (0, 0.02, 0.035, 0.06, 0.072), (1.578, 1.577, 1.569, 1.58, 1.61)), 0.007, -0.011
    )
    jaw *= ramp(y, 0.005, 0.025) * ramp(z + 0.5 * y, 1.515, 1.545)
    bristles = 1 + 0.45 * noise(points, 0.0008, octaves=1, seed=33)
    coat = coat.tinted(0.6 * np.add(face.brows or face.hair, (18, 20, 28)), face.stubble * jaw * bristles)
    coat = _with_lips(face, coat, flat_x, z)
    nostrils = spot(flat_x, z, (0.0082 * face.nose_width, 1.5802), (0.0058, 0.0026))
    coat = coat.tinted(tone * (0.3, 0.18, 0.17), 1.3 * nostrils * (y > 0.09))
    coat = _with_hair(face, coat, points, flat_x)
    if face.has_scar:
        left = np.where(y > 0.03, -points[:, 0], 1.0)
        course = (0.024, 1.672), (0.031, 1.645), (0.035, 1.61), (0.043, 1.588), (0.046, 1.566)
        coat = coat.tinted(tone * (0.76, 0.52, 0.52), _line(left, z, 0.0042, *course))
        coat = coat.tinted(np.minimum(tone * (1.1, 1.05, 1.08), 255), 1.3 * _line(left, z, 0.0015, *course))
    return coat


def _creases(face: Features, x: F32, z: F32) -> F32:
    (upper, lower), age, corner = face.lids(x), face.age, face.mouth_width
    over_the_eye = ramp(np.abs(x - EYE[0] - 0.001), 0.018, 0.011)
    ink = 0.6 * ramp(np.abs(z - upper - 0.0034), 0.0011, 0) * over_the_eye
    ink += 0.9 * ramp(lower - z, 0.0013, 0.0003) * (z < upper) * ramp(np.abs(x - EYE[0]), 0.017, 0.014)
    ink += 0.5 * age * _line(x, z, 0.0018, (0.017, 1.614), (0.026, 1.6085), (0.037, 1.6075), (0.048, 1.611))
    fold = (0.017, 1.592), (0.025, 1.582), (corner + 0.007, 1.568), (corner + 0.009, 1.549)
    ink += (0.08 + 0.42 * age) * _line(x, z, 0.003, *fold)
    wing = 0.0108 * face.nose_width
    ink += 0.3 * _line(x, z, 0.0015, (wing + 0.003, 1.594), (wing + 0.008, 1.587), (wing + 0.005, 1.579))
    ink += 0.3 * spot(x, z, (0, MOUTH_Z - 0.0125), (0.018, 0.0045))
    lines = [
        _line(x, z, 0.0009, (0.049, 1.621 + rise / 4), (0.06, 1.621 + rise))
        for rise in (-0.007, -0.001, 0.005)
    ]
    lines += [
        _line(x, z, 0.0012, (-0.045, h), (0.0, h), (0.025, h + 0.0015), (0.048, h - 0.001))
        for h in (1.659, 1.668)
    ]
    lines.append(_line(x, z, 0.0011, (0.004, 1.634), (0.0055, 1.652)))
    return ink + 0.5 * max(age - 0.25, 0) * np.sum(lines, axis=0)


def _with_lips(face: Features, coat: Coat, x: F32, z: F32) -> Coat:
    above, (upper, lower) = z - face.parting(x), face.lip_heights(x)
    inside = ramp(np.where(above > 0, upper - above, lower + above), -0.0005, 0.0011) * (x < face.mouth_width)
    color = np.multiply(face.skin, face.lips) * np.where(above > 0, 0.9, 1.03)[:, None]
    parting = ramp(np.abs(above), 0.0012, 0.0003) * ramp(x - face.mouth_width, 0.002, 0.0)
    parting += 0.6 * spot(x, z, (face.mouth_width, MOUTH_Z + face.mouth_curl), (0.004, 0.003))
    return coat.under(Coat(color, 0.42), inside).tinted(
        np.multiply(face.skin, (0.36, 0.2, 0.2)), 0.9 * parting
    )


def _with_hair(face: Features, coat: Coat, points: F32, x: F32) -> Coat:
    z, flat = points[:, 2], 0 * x
    head, arch, tail = 1.6385 + np.array(face.brow_line)
    along = np.clip(x, 0.009, 0.058)
    middle = PchipInterpolator((0.009, 0.041, 0.058), (head, arch, tail - 0.001))(along)
    half = face.brow_weight * np.interp(along, (0.009, 0.014, 0.04, 0.058), (0.002, 0.003, 0.0026, 0.0005))
    strokes = noise(np.column_stack([x, z - middle - 0.45 * x, flat]), (0.006, 0.0006, 1), octaves=1, seed=41)
    brow = ramp(half - np.abs(z - middle) + 0.0005 * strokes, -_FINE, 2 * _FINE)
    brow *= ramp(x + 0.001 * strokes, 0.008, 0.013) * ramp(x, 0.0595, 0.056)
    coat = coat.under(Coat(face.brows or face.hair, 0.8).shaded(1 + 0.16 * strokes), brow)
    if face.moustache or face.beard:
        fanned = np.abs(points[:, 0]) / (0.35 + 12 * np.maximum(1.6 - z, 0)) - 0.6 * points[:, 1] * (
            x > 0.045
        )
        strands = noise(np.column_stack([fanned, z, flat]), (0.0014, 0.012, 1), octaves=2, seed=42)
        inside = face.whiskers(points.T) + 0.0009 * strands
        whiskers = Coat(face.hair, 0.8).shaded((1 + 0.13 * strands) * (0.8 + 0.2 * ramp(inside, 0, 0.004)))
        coat = coat.under(whiskers, ramp(inside, -0.0007, 0.0007))
    return coat


def _eye(face: Features, x: F32, z: F32, is_blind: bool) -> Coat:
    """The glint is painted, so that it is there in any light."""
    out, around = np.hypot(x, z) / _IRIS, np.arctan2(z, x)
    iris, pupil = ((176, 186, 190), (150, 160, 168)) if is_blind else (face.iris, (10, 8, 8))
    fibres = noise(np.column_stack([np.cos(around), np.sin(around), out * 0.1]), 0.12, octaves=1, seed=43)
    shine = (1 + 0.12 * fibres) * (0.95 - 0.45 * z / _IRIS) * (1 - 0.65 * ramp(out, 0.72, 1.0))
    coat = Coat((212, 206, 198), 0.22).tinted((186, 150, 142), 0.7 * ramp(np.abs(x), 0.007, 0.014))
    coat = coat.tinted(np.multiply.outer(shine, iris), ramp(out, 1.04, 0.96)).tinted(
        pupil, ramp(out, 0.46, 0.38)
    )
    coat = coat.shaded(1 - 0.4 * ramp(z, 0.001, 0.0065))
    return coat.tinted((255, 255, 255), ramp(np.hypot(x - 0.0021, z - 0.0016), 0.00135, 0.0009))


def _teeth(across: F32, up: F32) -> Coat:
    gaps = ramp(np.abs(np.sin(np.pi * 3.6 * np.abs(across) ** 1.25)), 0.22, 0.0)
    coat = Coat((210, 202, 186), 0.35).shaded(
        (1 - 0.16 * gaps) * (1 - 0.65 * ramp(np.abs(across), 0.35, 1.0))
    )
    return coat.tinted((150, 78, 78), ramp(up, 0.65, 0.8))


def _plain(face: Features, across: F32) -> Coat:
    colors = {
        "lash": (30, 22, 20),
        "rim": np.multiply(face.skin, (0.72, 0.5, 0.48)),
        "throat": (44, 14, 16),
        "lip": np.multiply(face.skin, (0.52, 0.27, 0.28)),
        "tongue": (116, 50, 52),
        "frame": face.spectacles or (0, 0, 0),
    }
    stripes = ((across + 1) / 2 * len(PLAIN)).astype(int)
    return Coat(np.array([colors[name] for name in PLAIN])[stripes], np.where(stripes == 5, 0.4, 0.9))
