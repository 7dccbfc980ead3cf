"""A mass on a damped spring, solved exactly, so that it moves the same at any frame rate."""

import math
from typing import TypeVar

from mozu.core.arrays import F64

Amount = TypeVar("Amount", float, F64)


def step_spring(
    stretch: Amount, velocity: Amount, stiffness: float, damping: float, mass: float, seconds: float
) -> tuple[Amount, Amount]:
    """Stretch and velocity some seconds on, under force = -stiffness × stretch - damping × velocity.

    Damping is raised to 2√(stiffness × mass) if it is less, so the mass never swings.
    """
    decay = max(damping, 2 * math.sqrt(stiffness * mass)) / (2 * mass)
    spread = math.sqrt(max(decay**2 - stiffness / mass, 0.0))
    slow, fast = math.exp((spread - decay) * seconds), math.exp((-spread - decay) * seconds)
    even, odd = (slow + fast) / 2, (slow - fast) / (2 * spread) if spread > 1e-6 else seconds * slow
    return (
        stretch * even + (velocity + decay * stretch) * odd,
        velocity * even - (decay * velocity + stiffness / mass * stretch) * odd,
    )
