"""Our own elementary functions and linear algebra, against the C library's and LAPACK's."""

import hashlib
import itertools
import math
import random
import struct
from decimal import Decimal, localcontext

import numba
import numpy as np
import pytest

from mozu.core import linalg, strictmath
from mozu.core.strictmath import acos, asin, atan2, cos, exp, log, power, sin, tan, tanh
from portable_maths import faults_in
from scenes import ROOT

INF, NAN = math.inf, math.nan
EDGES = (0.0, -0.0, 1.0, -1.0, 0.5, -0.5, 2.0, -2.0, 3.0, -3.0, 5e-324, 1e-300, 1e308, -1e308, INF, -INF, NAN)
# Ours, the C library's, the range of each argument, and the most units in the last place between them.
FUNCTIONS = {
    "sin": (sin, np.sin, [(-7, 7)], 1),
    "sin far out": (sin, np.sin, [(-9e5, 9e5)], 1),
    "cos": (cos, np.cos, [(-7, 7)], 1),
    "tan": (tan, np.tan, [(-7, 7)], 3),
    "asin": (asin, np.arcsin, [(-1, 1)], 3),
    "acos": (acos, np.arccos, [(-1, 1)], 3),
    "atan2": (atan2, np.arctan2, [(-9, 9), (-9, 9)], 2),
    "exp": (exp, np.exp, [(-745, 709)], 1),
    "log": (lambda x: log(x, math.e), np.log, [(0, 4)], 1),
    "log10": (lambda x: log(x, 10), np.log10, [(0, 1e9)], 2),
    "power": (power, np.power, [(0.01, 20), (-140, 140)], 1),
}
ONLY_DRAWN = (
    "level/scenery/",
    "formats/texture_compressor.py",
    "formats/gltf/writer.py",
    "formats/panda/writer.py",
)


def arguments_in(ranges, count=3000):
    dice = random.Random(1)
    return [[low + (high - low) * dice.random() for low, high in ranges] for _ in range(count)]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_function_agrees_with_the_c_librarys_but_for_the_last_bits(name):
    ours, theirs, ranges, ulps = FUNCTIONS[name]
    arguments = arguments_in(ranges)
    wanted = list(
        itertools.starmap(
            getattr(math, theirs.__name__.replace("arc", "a").replace("power", "pow")), arguments
        )
    )
    np.testing.assert_array_max_ulp(list(itertools.starmap(ours, arguments)), wanted, ulps)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_zeros_infinities_and_what_is_out_of_range_come_out_as_in_c(name):
    ours, theirs, ranges, _ = FUNCTIONS[name]
    edges = [each for each in EDGES if abs(each) != 1e308 or ours not in (sin, cos, tan)]
    for arguments in itertools.product(edges, repeat=len(ranges)):
        with np.errstate(all="ignore"):
            found, wanted = ours(*arguments), float(theirs(*arguments))
        if ours is power and arguments[1] == 0.5 and arguments[0] in (0.0, -INF):
            wanted = abs(arguments[0])  # NumPy takes a square root here, unlike C
        if ours is atan2 and abs(arguments[0]) == 5e-324 and arguments[1] == 2.0:
            wanted = math.copysign(0.0, wanted)  # next to a tie, which Windows' C library rounds up
        assert found == pytest.approx(wanted, rel=1e-15, abs=0, nan_ok=True), arguments
        assert math.isnan(wanted) or math.copysign(1, found) == math.copysign(1, wanted), arguments


def test_what_is_exact_comes_out_exact():
    quarter = math.radians(90)
    assert (sin(0), sin(quarter), sin(-quarter), cos(0), cos(2 * quarter), exp(0)) == (0, 1, -1, 1, -1, 1)
    assert [math.degrees(atan2(*each)) for each in ((0, 1), (1, 1), (1, 0), (0, -1))] == [0, 45, 90, 180]
    assert (asin(1), acos(1), acos(-1), log(1, math.e), log(math.e, math.e)) == (quarter, 0, math.pi, 0, 1)
    for base, exponent in itertools.product(range(-40, 41), range(54)):
        assert abs(base**exponent) > 2**53 or power(base, exponent) == base**exponent
    assert all(power(n * n, 0.5) == n for n in range(2000))
    assert all(power(2, n) == math.ldexp(1, n) and log(math.ldexp(1, n), 2) == n for n in range(-1074, 1024))
    assert all(power(10, n) == float(f"1e{n}") and log(float(f"1e{n}"), 10) == n for n in range(-22, 23))


def test_tanh_and_the_sines_of_absurd_angles_stay_in_range():
    assert [tanh(x) for x in (-INF, -0.3, 0, 2, 999)] == pytest.approx(
        np.tanh([-INF, -0.3, 0, 2, 999]), abs=1e-15
    )
    assert sin(1e7) == pytest.approx(math.sin(1e7), abs=1e-9)
    assert sin(1e308) ** 2 + cos(1e308) ** 2 == pytest.approx(1)


def test_every_machine_gets_these_very_bits():
    results = [ours(*each) for ours, _, ranges, _ in FUNCTIONS.values() for each in arguments_in(ranges)]
    assert hashlib.sha256(struct.pack(f"<{len(results)}d", *results)).hexdigest()[:16] == "75c917720b8aea7d"


def test_a_kernel_and_an_array_get_the_bits_that_python_gets():
    def mixture(x):
        return sin(x) + acos(x / 9) * power(2, x)

    compiled, values = numba.njit(mixture), np.linspace(-9, 9, 600).reshape(-1, 3)
    assert strictmath.elementwise(mixture, values).tolist() == [list(map(compiled, row)) for row in values]


def test_pythons_own_distances_are_rounded_correctly_and_so_alike_everywhere():
    with localcontext(prec=60):
        for point in arguments_in([(-99, 99)] * 3):
            wanted = float(sum(Decimal(each) ** 2 for each in point).sqrt())
            assert math.hypot(*point) == math.dist(point, (0, 0, 0)) == wanted


@pytest.mark.parametrize(
    "shapes",
    [
        ((3,), (3,)),
        ((5, 3), (3,)),
        ((3,), (2, 3, 4)),
        ((4, 4), (6, 4, 4)),
        ((2, 5, 4, 3), (2, 5, 3, 1)),
        ((0, 3), (3, 3)),
    ],
)
def test_matrices_multiply_as_numpys_do(shapes):
    a, b = (np.random.default_rng(len(shape)).random(shape) for shape in shapes)
    np.testing.assert_allclose(linalg.matmul(a, b), a @ b, rtol=1e-14, strict=True)
    with pytest.raises(ValueError, match="cannot multiply"):
        linalg.matmul(a, np.ones((7, 7)))


def test_inverses_determinants_and_principal_axes_agree_with_lapacks():
    dice = np.random.default_rng(1)
    flattened = dice.random((9, 4, 4)) * (1, 0, 1, 1)
    for matrices in (dice.random((9, 4, 4)), dice.random((9, 25, 3)), flattened, np.zeros((4, 4))):
        np.testing.assert_allclose(linalg.pseudoinverse(matrices), np.linalg.pinv(matrices), atol=1e-10)
    np.testing.assert_allclose(linalg.determinant(square := dice.random((9, 3, 3))), np.linalg.det(square))
    points = dice.random((200, 3)) @ square[0]
    cosines = linalg.principal_axes(points) @ np.linalg.eigh(np.cov(points.T))[1]
    np.testing.assert_allclose(abs(cosines), np.eye(3), atol=1e-9)


def test_nothing_that_can_reach_the_state_does_arithmetic_that_differs_between_machines():
    """Use core/strictmath.py and core/linalg.py, or say in a comment `integers` or `only drawn`."""
    source = ROOT / "src" / "mozu"
    paths = [path.relative_to(source).as_posix() for path in source.glob("*/**/*.py")]
    paths = [
        path for path in paths if not path.startswith(("app/", "bench/", "client/", "panda/", *ONLY_DRAWN))
    ]
    faults = {path: faults_in((source / path).read_text("utf-8")) for path in paths}
    assert len(paths) > 100
    assert {path: found for path, found in faults.items() if found} == {}


@pytest.mark.parametrize(
    "line",
    [
        "math.sin(x)",
        "np.arctan2(y, x)",
        "from math import exp",
        "a @ b",
        "a.dot(b)",
        "np.linalg.norm(a)",
        "x**2",
        "sum(lengths)",
        "costs.argsort()",
        "@kernel\ndef f(x): return math.hypot(x, x)",
        "@kernel\ndef f(x): return x**0.5",
    ],
)
def test_that_check_finds_each_kind_of_fault(line):
    assert len(faults_in(line)) == 1
    assert not faults_in(f"{line}  # only drawn")
