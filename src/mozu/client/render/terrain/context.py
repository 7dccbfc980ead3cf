"""What the terrain's nodes are given of their scene."""

from typing import NamedTuple

from panda3d.core import NodePath

from mozu.client.render.material_states import MaterialStates
from mozu.client.render.relighting import Relighting
from mozu.core.caching.resource_cache import Lease
from mozu.core.settings.store import Settings
from mozu.level.lighting import Sky
from mozu.level.scenery.light_tracing import LightScene


class TerrainContext(NamedTuple):
    root: NodePath  # of the world
    materials: MaterialStates
    lease: Lease
    settings: Settings
    sky: Sky
    light_scene: LightScene
    has_shadows: bool
    relighting: Relighting
    may_mirror: bool  # some water may have to show the land
