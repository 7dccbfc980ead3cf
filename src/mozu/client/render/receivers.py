"""The part of each cascade's map that the eye can need: that over the room between it and the walls."""

import math

import numpy as np

from mozu.core.arrays import F32, F64
from mozu.core.jit.kernel import kernel

_BLEND_FROM = 0.85  # as in shaders/cascades.glsl
_HELD_REACH = 2.0  # metres from the eye within which the weapon lies, whatever is in its way


@kernel
def needed_squares(ways: F64, nearness: F32, ends: F64) -> F64:
    """(cascades, 2, 2): the least and the most metres across and up from the eye; inside out for none.

    ways, nearness: `Occlusion.sight_lines`, the first turned to the sun's axes. ends: (cascades,) metres.
    """
    squares = np.empty((len(ends), 2, 2))
    width = math.sqrt(ways[0, 0] ** 2 + ways[1, 0] ** 2 + ways[2, 0] ** 2)  # of a block, at a depth of 1
    for cascade in range(len(ends)):
        start = _BLEND_FROM * ends[cascade - 1] if cascade else 0.0
        right = top = _HELD_REACH if start < _HELD_REACH else -math.inf
        left = bottom = -right
        for line in range(nearness.shape[0]):
            for column in range(nearness.shape[1]):
                x = ways[0, 0] * column + ways[0, 1] * line + ways[0, 2]
                y = ways[1, 0] * column + ways[1, 1] * line + ways[1, 2]
                z = ways[2, 0] * column + ways[2, 1] * line + ways[2, 2]
                per_metre = 1.0 / math.sqrt(x * x + y * y + z * z)
                near, far = start * per_metre, min(ends[cascade] * per_metre, 1.0 / nearness[line, column])
                if far * (1.0 + 2.0 * width) >= near:
                    slack = 1.5 * width * far
                    left, right = (
                        min(left, min(x * near, x * far) - slack),
                        max(right, max(x * near, x * far) + slack),
                    )
                    bottom, top = (
                        min(bottom, min(y * near, y * far) - slack),
                        max(top, max(y * near, y * far) + slack),
                    )
        squares[cascade, 0, 0], squares[cascade, 0, 1] = left, bottom
        squares[cascade, 1, 0], squares[cascade, 1, 1] = right, top
    return squares
