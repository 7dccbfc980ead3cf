"""The sun's cascaded shadow maps, each cut to what the eye can need."""

import math
from typing import Any

import numpy as np
from panda3d.core import BitMask32, GraphicsOutput, NodePath, RenderState, ScissorAttrib

from mozu.client.render.occlusion import OcclusionCuller
from mozu.client.render.shaders import ShaderError
from mozu.core.arrays import F32, F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.level.scenery.shadow_casters import sun_axes
from mozu.panda.shadow_maps import MARGIN, NoShadowMapsError, ShadowMaps

_BLEND_FROM = 0.85  # as in shaders/cascades.glsl
_HELD_REACH = 2.0  # metres from the eye within which the weapon lies, whatever is in its way

SEEN, CASTS = BitMask32.bit(0), BitMask32.bit(1)  # what the eye's cameras draw, and what the sun's do
MIRRORED = BitMask32.bit(2)  # and what water's do
_STEPS = 32  # along a map, by which the part of it that is drawn changes


@kernel(keep_gil=True)
def _find_needed(ways: F64, nearness: F32, ends: F64, squares: F64) -> None:
    """Fills (cascades, 2, 2): the least and the most metres across and up from the eye; inside out for none.

    ways, nearness: `OcclusionCuller.sight_lines`, the first in the sun's axes. ends: (cascades,) metres.
    """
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


@kernel(keep_gil=True)
def _to_shares(rows: F32, size: int, squares: F64) -> None:
    """Turns those metres into shares of each map, rounded outwards. rows: as `ShadowMaps` has them."""
    for cascade in range(len(squares)):
        for most in range(2):
            for axis in range(2):
                texels = (squares[cascade, most, axis] - rows[cascade, axis]) / rows[cascade, 2]
                share = min(max((texels + (2 * most - 1) * MARGIN) / size + 0.5, -1.0), 2.0)
                squares[cascade, most, axis] = min(max(math.floor(share * _STEPS) + most, 0), _STEPS) / _STEPS


class Cascades:
    def __init__(self, window: GraphicsOutput, root: NodePath, towards_sun: Vec, settings: Settings) -> None:
        try:
            maps = ShadowMaps(window, root, settings[options.CASCADES], settings[options.SHADOW_SIZE], CASTS)
        except NoShadowMapsError as error:
            raise ShaderError("r_shadow_size", None, str(error)) from None
        maps.turn(sun_axes(towards_sun))
        self._maps, self._settings, self.buffer = maps, settings, maps.buffer
        self._narrowed: dict[int, tuple[float, ...]] = {}
        self._shares = np.empty((len(maps.cameras), 2, 2))
        self._reach: tuple[float, float] | None = None

    @property
    def inputs(self) -> dict[str, Any]:
        self._follow_settings()
        return self._maps.inputs

    def fit(self, eye: F64, forward: F64, half_angle: float, occlusion: OcclusionCuller | None) -> None:
        """half_angle: radians from the view's middle to its corner. With no `occlusion`, all is drawn."""
        maps = self._maps
        self._follow_settings()
        maps.fit(eye, forward, half_angle)
        if occlusion and occlusion.is_trusted:
            ways, nearness = occlusion.sight_lines()
            _find_needed(maps.axes.dot(ways), nearness, maps.ends, self._shares)
            _to_shares(maps.rows, maps.size, self._shares)
        else:
            self._shares[:, 0], self._shares[:, 1] = 0.0, 1.0
        self._narrow(self._shares)

    def close(self) -> None:
        self._maps.close()

    def _follow_settings(self) -> None:
        reach = self._settings[options.SHADOW_DISTANCE], self._settings[options.SHADOW_SPLIT]
        if reach != self._reach:
            self._reach = reach
            self._maps.reach(*reach)

    def _narrow(self, shares: F64) -> None:
        """Has only so much of each map drawn: (cascades, 2, 2), its least and most shares across and up."""
        for index, ((left, low), (right, high)) in enumerate(shares.tolist()):
            camera = self._maps.cameras[index].node()
            side = camera.get_lens().get_film_size()[0]
            if (wanted := (left, right, low, high, side, self._maps.depth)) == self._narrowed.get(index):
                continue
            # With only its camera off, Panda3D would go on drawing what the region last held.
            region = camera.get_display_region(0)
            self._narrowed[index], region.active = wanted, left < right and low < high
            if region.active:
                lens = camera.get_lens().make_copy()
                lens.set_film_size(side * (right - left), side * (high - low))
                lens.set_film_offset(side * (left + right - 1) / 2, side * (low + high - 1) / 2)
                camera.cull_bounds = lens.make_bounds()
                camera.initial_state = RenderState.make(ScissorAttrib.make(left, right, low, high))
