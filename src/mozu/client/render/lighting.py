"""What lights a scene: the lightmap, the lamps and the sun's shadow maps, as its shaders are told of them."""

from typing import Any

import numpy as np
from panda3d.core import GraphicsOutput, NodePath, PTA_LVecBase4f, Texture

from mozu.client.render.cascades import Cascades
from mozu.client.render.lights import BakedLamps, BeamShadow, Flash, Lamps, Spot
from mozu.client.render.sky import sky_defines, sky_inputs
from mozu.client.render.texture_loading import sent_once
from mozu.client.render.textures import light_texture, set_light
from mozu.core.arrays import F32, F64
from mozu.core.caching.resource_cache import Lease
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.level.lighting import Sky
from mozu.level.scenery.scenery import Scenery


class Lighting:
    def __init__(
        self,
        window: GraphicsOutput,
        root: NodePath,
        sky: Sky,
        scenery: Scenery,
        settings: Settings,
        is_fixed: bool,
    ) -> None:
        """Raises ShaderError."""
        self._sky, self._scenery, self._settings = sky, scenery, settings
        self._eye_and_time = PTA_LVecBase4f.empty_array(1)
        self._lightmap: Texture | None = None
        self._beam = BeamShadow()
        is_baked, shines = settings[options.BAKED], any(sky.sunlight)
        self._lamps = BakedLamps() if is_fixed or is_baked else Lamps(scenery)
        # The moon's shadows are faint, so baked ones serve wherever speed is wanted.
        are_cast = settings[options.SHADOWS] and shines and not (sky.is_night and is_baked)
        self.has_shadows = are_cast or (is_fixed and is_baked and shines)  # fixed function's are baked too
        self.cascades = (
            Cascades(window, root, sky.towards_sun, settings) if are_cast and not is_fixed else None
        )

    def defines(self, has_lamps: bool) -> list[str]:
        """Those that hold for every shader in the scene."""
        settings = self._settings
        switches = {
            f"CASCADES {settings[options.CASCADES]}": self.cascades,
            "SHOW_CASCADES": settings[options.SHOW_CASCADES],
            "DETAIL": settings[options.DETAIL],
            "BAKED": settings[options.BAKED],
            "LAMPS": has_lamps and not settings[options.BAKED],
        }
        return [*sky_defines(self._sky), *(define for define, is_on in switches.items() if is_on)]

    def inputs(self, lease: Lease) -> dict[str, Any]:
        self._lightmap = self._lightmap or sent_once(light_texture(self._baked_light()))
        inputs = {"eye": self._eye_and_time, "lightmap": self._lightmap}
        inputs |= sky_inputs(self._sky, lease) | self._lamps.inputs | self._beam.inputs
        return inputs | (self.cascades.inputs if self.cascades else {})

    def show_lamps(self) -> None:
        if isinstance(self._lamps, Lamps):
            self._lamps.relight(self._scenery)

    def relight(self, change: F32) -> None:
        if self._lightmap and (outage := self._scenery.outage):
            if not self._lightmap.has_ram_image():  # this is the first change
                set_light(self._lightmap, self._baked_light())
            texels = np.frombuffer(self._lightmap.modify_ram_image(), np.float32).reshape(-1, 4)
            for dimming in (outage.lightmap, outage.direct_map)[: 1 + self._settings[options.BAKED]]:
                dimming.apply(texels, change, is_reversed=True)

    def update(self, eye: F64, time: float, flashes: list[Flash], spots: list[Spot]) -> None:
        self._eye_and_time[0] = *eye.tolist(), time
        self._lamps.show(flashes, spots, eye)
        self._beam.show(spots, eye)

    def _baked_light(self) -> F32:
        lightmap, direct = self._scenery.lightmap, self._scenery.direct_map
        if self._settings[options.BAKED]:  # alpha is then the share of the sun seen, not of the sky
            lightmap = lightmap + direct
            lightmap[..., 3] = direct[..., 3]
        return lightmap
