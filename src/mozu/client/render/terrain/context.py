"""What the terrain's nodes are given of their scene."""

from typing import NamedTuple

from panda3d.core import NodePath

from mozu.client.render.material_states import Looks
from mozu.core.caching.resource_cache import Lease
from mozu.core.settings.store import Settings
from mozu.level.lighting import Sky
from mozu.level.scenery.light_tracing import Stage


class TerrainContext(NamedTuple):
    root: NodePath  # of the world
    looks: Looks
    lease: Lease
    settings: Settings
    sky: Sky
    stage: Stage
    has_shadows: bool
