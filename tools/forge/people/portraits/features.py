"""What makes one face unlike another, and the shape that follows. The right side, at +X, is described."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from forge.modelling.paint import ramp
from forge.people.fabrics import Color
from forge.people.fields import Field, Loft, blend, capsule, column, ellipsoid, length
from mozu.core.arrays import F32, F64

EYE = np.array([0.032, 0.0635, 1.621])  # the middle of the ball, which is larger and flatter than life
EYE_RADIUS, LID_RADIUS = 0.0195, 0.021
MOUTH_Z = 1.557
CRANIUM = ellipsoid((0.077, 0.097, 0.088)).at((0, 0.002, 1.648))  # the same for all, so that any hat fits


def spot(x: ArrayLike, z: ArrayLike, centre: tuple[float, float], radii: tuple[float, float]) -> F32:
    """1 in the middle of an ellipse, as seen from the front, and 0 from its edge outward."""
    return ramp(np.hypot(np.subtract(x, centre[0]) / radii[0], np.subtract(z, centre[1]) / radii[1]), 1, 0)


@dataclass(frozen=True)
class Features:
    """Sizes are multiples of the usual, unless they are in metres."""

    skin: Color
    hair: Color
    iris: Color = (84, 52, 30)
    brows: Color | None = None  # if they are not as the hair is
    lips: tuple[float, float, float] = (0.86, 0.69, 0.74)  # times the skin
    jaw: float = 1.0
    chin: float = 1.0
    chin_drop: float = 0.0  # metres
    cheeks: float = 0.0  # from hollow, at -1, to round
    cheekbones: float = 1.0
    neck: float = 1.0
    brow_ridge: float = 1.0
    nose_length: float = 1.0
    nose_width: float = 1.0
    bridge: float = 0.0  # metres by which it stands higher
    eye_height: float = 1.0
    eye_slant: float = 0.06  # the rise towards the outer corner
    lashes: float = 1.0
    brow_weight: float = 1.0
    brow_line: tuple[float, float, float] = (0.0, 0.0035, 0.0)  # metres up, at its head, arch and tail
    mouth_width: float = 0.0245  # metres to each corner
    mouth_curl: float = 0.0005  # metres by which the corners turn up
    lip_fullness: float = 1.0
    age: float = 0.3  # from 0 to 1, for lines
    stubble: float = 0.0
    moustache: float = 0.0
    beard: float = 0.0  # 1 is a full one, and less keeps to the chin
    has_scar: bool = False  # through the left eye, which is blind
    spectacles: Color | None = None

    def lids(self, x: ArrayLike) -> tuple[F64, F64]:
        """The heights of the upper and the lower lid's edge."""
        along = np.clip((np.abs(x) - self.eye_corners[0]) / np.ptp(self.eye_corners), 0, 1).astype(float)
        line = EYE[2] - 0.0012 + self.eye_slant * 0.03 * (along - 0.5)
        upper, lower = (np.abs(np.sin(np.pi * along**skew)) for skew in (0.85, 1.15))
        return line + 0.0064 * self.eye_height * upper**0.72, line - 0.0042 * self.eye_height * lower**0.85

    @property
    def eye_corners(self) -> tuple[float, float]:
        return EYE[0] - 0.0148, EYE[0] + 0.0152

    def parting(self, x: ArrayLike) -> F64:
        """The height at which the lips meet."""
        across = np.minimum(np.abs(x) / self.mouth_width, 1.0).astype(float)
        return MOUTH_Z + self.mouth_curl * across**3 - 0.0006 * np.cos(across * 1.5 * np.pi) * (1 - across)

    def lip_heights(self, x: ArrayLike) -> tuple[F64, F64]:
        inside = np.maximum(1 - np.square(np.divide(x, self.mouth_width, dtype=float)), 0)
        bow = 1 - 0.22 * np.exp(-np.square(np.divide(x, 0.0036)))
        return 0.0058 * self.lip_fullness * inside**0.9 * bow, 0.0078 * self.lip_fullness * inside**0.75

    def whiskers(self, p: F32) -> F32:
        """Positive within the moustache and beard, by about the metres to their edge."""
        x, y, z = np.abs(p[0]), p[1], p[2]
        inside, wide = np.full_like(x, -1), self.mouth_width + 0.004
        if self.moustache:
            top = 1.5775 - 0.016 * (x / wide) ** 2.6
            bottom = MOUTH_Z + 0.0085 - 0.006 * self.moustache - 0.0075 * (x / wide) ** 3
            inside = np.minimum.reduce([top - z, z - bottom, wide + 0.001 - x, y - 0.05])
        if self.beard:
            cheek = np.interp(x, (0.0, 0.026, 0.04, 0.06, 0.07), (1.558, 1.568, 1.57, 1.585, 1.625)) - z
            clear_of_lip = (np.hypot(x / (wide - 0.004), (z - MOUTH_Z + 0.001) / 0.0095) - 1) * 0.012
            sides = 0.09 * self.beard**2 - x - (self.beard < 1) * 0.02 * ((z - 1.52) / 0.028) ** 2
            beard = [cheek, clear_of_lip, sides, y - 0.014, z + 0.62 * y - 1.535]
            inside = np.maximum(inside, np.minimum.reduce(beard))
        return inside

    def relief(self, x: F64, z: F64) -> F64:
        """Metres forward of `shape`: the lips, which are too fine for it."""
        x, above = np.abs(x), z - self.parting(x)
        inside = np.maximum(1 - (x / (self.mouth_width + 0.002)) ** 2, 0)
        reach = np.where(above > 0, 0.0042, 0.0046) * self.lip_fullness
        roll = np.abs(above) / reach
        lips = np.where(above > 0, 0.0034, 0.0038) * self.lip_fullness * roll * np.exp(1 - roll)
        hollows = 0.0022 * spot(x, z, (0, MOUTH_Z - 0.016), (0.024, 0.009))
        hollows += 0.0018 * spot(x, z, (self.mouth_width + 0.001, MOUTH_Z), (0.008, 0.008))
        hollows += 0.0008 * spot(x, z, (0, MOUTH_Z + 0.011), (0.005, 0.011))
        return lips * inside * ramp(np.abs(above), 0.024, 0.01) - hollows

    @cached_property
    def shape(self) -> Field:
        head = blend(0.016, self._skull(), self._throat())
        whole = blend(0.007, self._with_eyes(head.raised(self._flesh)), self._nose())
        if self.moustache or self.beard:
            return whole.raised(lambda p: 0.0036 * ramp(self.whiskers(p), -0.002, 0.006))
        return whole

    def _skull(self) -> Field:
        jaw, chin, drop = self.jaw, self.chin, self.chin_drop
        sections = (
            (1.507 - drop, 0, 0.062, 0.016 * chin, 0.016),
            (1.514 - drop, 0, 0.056, 0.027 * chin, 0.031),
            (1.529 - drop, 0, 0.042, 0.043 * (jaw + chin) / 2, 0.049),
            (1.549 - drop / 2, 0, 0.024, 0.058 * jaw, 0.066),
            (1.572, 0, 0.012, 0.0655 * (1 + jaw) / 2, 0.079),
            (1.6, 0, 0.002, 0.0715, 0.087),
            (1.625, 0, -0.002, 0.074, 0.091),
            (1.65, 0, 0.0, 0.0755, 0.095),
            (1.72, 0, 0.0, 0.06, 0.08),
        )
        oval, square = Loft(*sections).field, Loft(*sections, squareness=2.5).field

        def distance(p: F32) -> F32:
            face = oval.distance(p)
            face += (square.distance(p) - face) * ramp(p[2], 1.535, 1.61) * ramp(p[1], -0.03, 0.0)
            under_the_hair = 0.004 * ramp(p[1], -0.02, -0.05) * ramp(p[2], 1.565, 1.59)
            return face + (CRANIUM.distance(p) - face) * ramp(p[2], 1.635, 1.685) + under_the_hair

        return Field(distance, np.array([(-0.09, -0.11, 1.49), (0.09, 0.12, 1.75)]))

    def _throat(self) -> Field:
        return capsule((0, -0.023, 1.46), (0, -0.012, 1.59), 0.055 * self.neck, 0.051 * self.neck)

    def _flesh(self, p: F32) -> F32:
        x, z = np.abs(p[0]), p[2]
        forms = (
            (0.0034 * self.brow_ridge, (0.03, 1.642), (0.044, 0.016)),
            (-0.004, (0.026, 1.62), (0.03, 0.02)),
            (0.0036 * self.cheekbones, (0.05, 1.598), (0.032, 0.022)),
            (0.002 + 0.003 * self.cheeks, (0.036, 1.584), (0.024, 0.026)),
            (0.0045 * self.cheeks, (0.052, 1.562), (0.03, 0.034)),
            (0.003, (0.0, 1.562), (0.034, 0.03)),
            (0.0035 * self.chin, (0.0, 1.524 - self.chin_drop), (0.028 * self.chin, 0.018)),
        )
        return sum(height * spot(x, z, *where) for height, *where in forms) * ramp(p[1], 0.0, 0.04)

    def _with_eyes(self, head: Field) -> Field:
        """About each eye the skin becomes a ball, over which a lid can slide."""

        def distance(p: F32) -> F32:
            from_eye = np.stack([np.abs(p[0]), p[1], p[2]]) - column(EYE)
            away = np.hypot(from_eye[0] / 0.0152, from_eye[2] / 0.0085)
            share = ramp(away, 1.75, 0.85) * ramp(p[1], 0.045, 0.06)
            ball = length(np.stack([from_eye[0], np.maximum(from_eye[1], 0), from_eye[2]])) - LID_RADIUS
            skin = head.distance(p)
            return skin + (ball - skin) * share

        return Field(distance, head.bounds)

    def _nose(self) -> Field:
        wide, tip = self.nose_width, np.array([0, 0.0895 + 0.0115 * self.nose_length, 1.5885])
        ridge = capsule(
            (0, 0.084 + self.bridge, 1.626), np.add(tip, (0, self.bridge / 3, 0.004)), 0.0054, 0.007 * wide
        )
        ball = ellipsoid((0.0086 * wide, 0.009, 0.0076)).at(tip - (0, 0.001, 0))
        wings = ellipsoid((0.0072, 0.0095, 0.0066)).at((0.0108 * wide, 0.0925, 1.5858)).paired()
        flanks = ellipsoid((0.0135 * wide, 0.0145, 0.021)).at((0, 0.086, 1.598))
        return blend(0.0045, blend(0.006, ridge, ball, flanks), wings)
