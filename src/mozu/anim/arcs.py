"""`slerp` for the turns of bones, which are mostly near each other and then need no trigonometry."""

from mozu.core.jit.kernel import kernel
from mozu.geometry.quaternions import Quat, slerp

_NEAR = 0.96  # the cosine of half the angle between them: 32 degrees
_TERMS = 5  # the next would be under a part in ten thousand million


@kernel(inline=True)
def _weight(share: float, below_one: float) -> float:
    """sin(share * arc) / sin(arc), by its series in cos(arc) - 1."""
    total = 1.0
    for n in range(_TERMS, 0, -1):
        total = 1.0 + (share * share - n * n) * (below_one * (1.0 / (n * (2 * n + 1)))) * total
    return share * total


@kernel(internal=True)
def _far(a: Quat, b: Quat, share: float) -> Quat:
    return slerp(a, b, share)


@kernel(inline=True)
def fast_slerp(a: Quat, b: Quat, share: float) -> Quat:
    """Both must be of unit length."""
    cosine = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
    if abs(cosine) < _NEAR:
        return _far(a, b, share)
    of_a, of_b = _weight(1.0 - share, abs(cosine) - 1.0), _weight(share, abs(cosine) - 1.0)
    of_b = -of_b if cosine < 0.0 else of_b
    return (
        a[0] * of_a + b[0] * of_b,
        a[1] * of_a + b[1] * of_b,
        a[2] * of_a + b[2] * of_b,
        a[3] * of_a + b[3] * of_b,
    )
