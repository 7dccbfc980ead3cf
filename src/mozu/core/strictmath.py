"""Elementary functions that give the same bits on every machine, for Python and kernels alike.

The C library's differ by system and by processor. These use only + - * / and sqrt, which IEEE 754 defines
to the bit. As in C, an argument out of range gives NaN or infinity. A pair of floats stands for their sum,
where one float is not precise enough.
"""

import inspect
import math
from collections.abc import Callable
from decimal import Decimal
from typing import Any, cast

import numpy as np
from numba import float64
from numpy.typing import ArrayLike

from mozu.core.arrays import F64
from mozu.core.jit.kernel import Function, jitable, kernel

Pair = tuple[float, float]


def _parts(digits: str, *bits: int) -> tuple[float, ...]:
    """Floats that add up to the number: one with each count of binary places, and one for what is left."""
    left, parts = Decimal(digits).as_integer_ratio(), []
    for places in bits:
        whole, rest = divmod(left[0] << places, left[1])
        parts.append(math.ldexp(whole, -places))
        left = rest, left[1] << places
    return *parts, left[0] / left[1]


# The leading parts are short, so that their whole multiples are exact.
_HALF_PI = _parts("1.57079632679489661923132169163975144209858469968755", 32, 65)
_LN_2 = _parts("0.69314718055994530941723212145817656807550013436026", 40)
_ARCTANGENTS = (  # of 0, 1/4, 2/4, 3/4 and 1
    (0.0, 0.0),
    _parts("0.2449786631268641541720824812112758109141", 32),
    _parts("0.4636476090008061162142562314612144020285", 32),
    _parts("0.6435011087932843868028092287173226380415", 32),
    _parts("0.7853981633974483096156608458198757210493", 32),
)
_FAR_ANGLE = 1e6  # radians, beyond which the multiples are not exact

# Taylor series, highest term first, less the leading terms that each function adds with more care.
_SINE = tuple((1 if n % 4 == 1 else -1) / math.factorial(n) for n in range(17, 1, -2))
_COSINE = tuple((1 if n % 4 == 0 else -1) / math.factorial(n) for n in range(18, 2, -2))
_EXPONENTIAL = tuple(1 / math.factorial(n) for n in range(15, 2, -1))
_ARCTANGENT = tuple((1 if n % 4 == 1 else -1) / n for n in range(19, 1, -2))
_ARTANH = tuple(1 / n for n in range(27, 3, -2))


def _scalar(function: Function) -> Function:
    """Python gets the machine code's own entry: it takes any number, and costs little more than `math`'s."""
    compiled: Any = kernel(keep_gil=True)(function)
    entry = compiled.compile((float64,) * len(inspect.signature(function).parameters))
    return jitable(function, cast(Function, entry))


@kernel(inline=True)
def _polynomial(terms: tuple[float, ...], x: float) -> float:
    total = 0.0
    for term in terms:
        total = total * x + term
    return total


@kernel(inline=True)
def _exact_sum(a: float, b: float) -> Pair:
    total = a + b
    of_b = total - a
    return total, (a - (total - of_b)) + (b - of_b)


@kernel(inline=True)
def _exact_product(a: float, b: float) -> Pair:
    """Dekker's: halves of 26 bits multiply without rounding."""
    big_a, big_b = a * 134217729.0, b * 134217729.0
    high_a, high_b = big_a - (big_a - a), big_b - (big_b - b)
    low_a, low_b, product = a - high_a, b - high_b, a * b
    return product, high_a * high_b - product + high_a * low_b + low_a * high_b + low_a * low_b


@kernel(inline=True)
def _quotient(a: Pair, b: Pair) -> Pair:
    high = a[0] / b[0]
    back, lost = _exact_product(high, b[0])
    return high, (a[0] - back - lost + a[1] - high * b[1]) / b[0]


@kernel(internal=True)
def _sine(x: float, quarters: int) -> float:
    """Of `x` and some quarter turns more."""
    if not abs(x) < _FAR_ANGLE:
        if not math.isfinite(x):
            return math.nan
        x = np.fmod(x, math.tau)  # errs by less than the last bit of `x` is worth
    turns = np.rint(x * (2.0 / math.pi))
    high, low = _exact_sum(x - turns * _HALF_PI[0], -turns * _HALF_PI[1])
    high, low = _exact_sum(high, low - turns * _HALF_PI[2])
    quarters += int(turns)
    squared, lost = _exact_product(high, high)
    if quarters & 1:
        value, rest = _exact_sum(1.0, -0.5 * squared)
        value += squared * squared * _polynomial(_COSINE, squared) + (rest - 0.5 * lost - high * low)
    else:
        value = high + (high * squared * _polynomial(_SINE, squared) + low * (1.0 - 0.5 * squared))
    return -value if quarters & 2 else value


@kernel(internal=True)
def _arctangent(y: float, x: float) -> float:
    if math.isnan(x) or math.isnan(y):
        return math.nan
    small, large = min(abs(x), abs(y)), max(abs(x), abs(y))
    ratio = 0.0 if small == 0.0 else 1.0 if small == large else small / large
    nearest = int(ratio * 4.0 + 0.45)
    off = (ratio - nearest / 4.0) / (1.0 + ratio * nearest / 4.0)
    high, low = _ARCTANGENTS[nearest]
    low += off * off * off * _polynomial(_ARCTANGENT, off * off)
    is_steep, is_behind = abs(y) > abs(x), math.copysign(1.0, x) < 0.0
    quarters = 1.0 if is_steep else 2.0 if is_behind else 0.0
    sign = -1.0 if is_steep != is_behind else 1.0
    angle, rest = _exact_sum(quarters * _HALF_PI[0] + sign * high, sign * off)
    return math.copysign(angle + (rest + sign * low + quarters * _HALF_PI[1]), y)


@kernel(internal=True)
def _exponential(high: float, low: float) -> float:
    if not abs(high) < 750.0:
        return 0.0 if high < 0.0 else high * math.inf
    twos = np.rint(high * (1.0 / _LN_2[0]))
    high, low = _exact_sum(high - twos * _LN_2[0], low - twos * _LN_2[1])
    squared, lost = _exact_product(high, high)
    linear, rest = _exact_sum(1.0, high)
    value, more = _exact_sum(linear, 0.5 * squared)
    value += high * squared * _polynomial(_EXPONENTIAL, high) + (rest + more + 0.5 * lost + low * value)
    half = int(twos) // 2  # C's ldexp does not round the tiniest numbers alike everywhere
    return value * math.ldexp(1.0, half) * math.ldexp(1.0, int(twos) - half)


@kernel(internal=True)
def _logarithm(x: float) -> Pair:
    """By ln m = 2 artanh((m - 1) / (m + 1)), to some 65 bits, so that an exact power comes out exact."""
    if not 0.0 < x < math.inf:
        return -math.inf if x == 0.0 else x if x > 0.0 else math.nan, 0.0
    mantissa, twos = math.frexp(x)
    if mantissa < 0.7071:
        mantissa, twos = mantissa * 2.0, twos - 1
    high, low = _quotient((mantissa - 1.0, 0.0), _exact_sum(mantissa, 1.0))
    squared, lost = _exact_product(high, high)
    cubed, rest = _exact_product(squared, high)
    third, more = _quotient((cubed, rest + lost * high), (3.0, 0.0))
    artanh, rest = _exact_sum(high, third)
    rest += more + low / (1.0 - squared) + cubed * squared * _polynomial(_ARTANH, squared)
    total, lost = _exact_sum(twos * _LN_2[0], 2.0 * artanh)
    return _exact_sum(total, lost + 2.0 * rest + twos * _LN_2[1])


@_scalar
def sin(x: float) -> float:
    return _sine(float(x), 0) if x else float(x)


@_scalar
def cos(x: float) -> float:
    return _sine(float(x), 1)


@_scalar
def atan2(y: float, x: float) -> float:
    return _arctangent(float(y), float(x))


@_scalar
def exp(x: float) -> float:
    return _exponential(float(x), 0.0)


@_scalar
def log(x: float, base: float) -> float:
    above, below = _logarithm(float(x)), _logarithm(float(base))
    if base == math.e:
        return above[0]
    high, low = _quotient(above, below)
    return high + low if math.isfinite(low) else high


@_scalar
def power(x: float, y: float) -> float:
    is_whole = np.floor(y) == y
    if y == 0.0 or x == 1.0 or (x == -1.0 and math.isinf(y)):
        return 1.0
    if -math.inf < x < 0.0 and not is_whole:
        return math.nan
    high, low = _logarithm(abs(float(x)))
    exponent, lost = _exact_product(high, float(y))
    size = _exponential(exponent, lost + low * y) if high else 1.0
    return math.copysign(size, x) if is_whole and np.floor(y / 2.0) != y / 2.0 else size


@jitable
def tan(x: float) -> float:
    return sin(x) / cos(x)


@jitable
def asin(x: float) -> float:
    return atan2(x, math.sqrt((1.0 - x) * (1.0 + x))) if abs(x) <= 1.0 else math.nan


@jitable
def acos(x: float) -> float:
    return atan2(math.sqrt((1.0 - x) * (1.0 + x)), x) if abs(x) <= 1.0 else math.nan


@jitable
def tanh(x: float) -> float:
    """To the last bit of 1, rather than of a small result."""
    return 1.0 - 2.0 / (exp(2.0 * x) + 1.0)


@jitable
def square(x: float) -> float:
    """Python's `x**2` asks the C library."""
    return x * x


def elementwise(function: Callable[[float], float], values: ArrayLike) -> F64:
    """One of these functions over an array. NumPy's own choose their method by the processor."""
    array = np.asarray(values, float)
    return np.fromiter(map(function, array.ravel().tolist()), float, array.size).reshape(array.shape)
