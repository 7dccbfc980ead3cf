"""Unit quaternions as tuples of x, y, z, w. Every function serves plain Python and kernels alike."""

import math

from mozu.core.arrays import F64, Vec
from mozu.core.jit.kernel import jitable
from mozu.core.strictmath import acos, atan2, cos, sin

Quat = tuple[float, float, float, float]

IDENTITY: Quat = (0.0, 0.0, 0.0, 1.0)
_NEARLY_ALIKE = 0.99999  # closer than half a degree, the chord is as good as the arc


@jitable
def multiply(a: Quat, b: Quat) -> Quat:
    """The turn `b`, then the turn `a`."""
    return (
        a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
        a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
        a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
        a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2],
    )


@jitable
def inverse(q: Quat) -> Quat:
    return (-q[0], -q[1], -q[2], q[3])


@jitable
def normalized(q: Quat) -> Quat:
    size = math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3])
    if size < 1e-12:
        return IDENTITY
    return (q[0] / size, q[1] / size, q[2] / size, q[3] / size)


@jitable
def rotate(q: Quat, v: Vec) -> Vec:
    x = 2.0 * (q[1] * v[2] - q[2] * v[1])
    y = 2.0 * (q[2] * v[0] - q[0] * v[2])
    z = 2.0 * (q[0] * v[1] - q[1] * v[0])
    return (
        v[0] + q[3] * x + q[1] * z - q[2] * y,
        v[1] + q[3] * y + q[2] * x - q[0] * z,
        v[2] + q[3] * z + q[0] * y - q[1] * x,
    )


@jitable
def about(axis: Vec, radians: float) -> Quat:
    """A right-handed turn about an axis of unit length."""
    sine = sin(radians / 2.0)
    return (axis[0] * sine, axis[1] * sine, axis[2] * sine, cos(radians / 2.0))


@jitable
def from_angles(heading: float, pitch: float, roll: float) -> Quat:
    """From degrees, as in Panda3D: left about Z, up about X, and right side down about Y."""
    turned = multiply(
        about((0.0, 0.0, 1.0), math.radians(heading)), about((1.0, 0.0, 0.0), math.radians(pitch))
    )
    return multiply(turned, about((0.0, 1.0, 0.0), math.radians(roll)))


@jitable
def between(a: Vec, b: Vec) -> Quat:
    """The least turn that takes the direction of `a` to that of `b`."""
    lengths = math.sqrt((a[0] * a[0] + a[1] * a[1] + a[2] * a[2]) * (b[0] * b[0] + b[1] * b[1] + b[2] * b[2]))
    w = lengths + a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
    if w < 1e-12 * lengths:  # opposite: any axis across them will do
        return normalized((-a[1], a[0], 0.0, 0.0) if abs(a[0]) > abs(a[2]) else (0.0, -a[2], a[1], 0.0))
    return normalized((a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0], w))


@jitable
def slerp(a: Quat, b: Quat, share: float) -> Quat:
    """`share` of the way from `a` to `b`, at an even pace and the shorter way round."""
    cosine = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
    of_a, of_b = 1.0 - share, share
    if abs(cosine) < _NEARLY_ALIKE:
        arc = acos(abs(cosine))
        of_a, of_b = sin(of_a * arc), sin(of_b * arc)
    if cosine < 0.0:
        of_b = -of_b
    x, y = a[0] * of_a + b[0] * of_b, a[1] * of_a + b[1] * of_b
    return normalized((x, y, a[2] * of_a + b[2] * of_b, a[3] * of_a + b[3] * of_b))


def degrees_between(a: Quat, b: Quat) -> float:
    x, y, z, w = multiply(inverse(a), b)
    return math.degrees(2.0 * atan2(math.hypot(x, y, z), abs(w)))


def from_matrix(m: F64) -> Quat:
    """From a (3, 3) rotation of column vectors, by way of whichever component is the largest."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = m.tolist()
    rows = (
        (1.0 + xx - yy - zz, xy + yx, xz + zx, zy - yz),
        (xy + yx, 1.0 - xx + yy - zz, yz + zy, xz - zx),
        (xz + zx, yz + zy, 1.0 - xx - yy + zz, yx - xy),
        (zy - yz, xz - zx, yx - xy, 1.0 + xx + yy + zz),
    )
    return normalized(rows[max(range(4), key=lambda i: rows[i][i])])
