"""What the terrain's nodes are given of their scene."""

from typing import NamedTuple

from panda3d.core import NodePath

from mozu.core.caching.bank import Lease
from mozu.core.settings.current import Settings
from mozu.level.lighting import Sky
from mozu.level.scenery.stage import Stage
from mozu.view.render.looks import Looks


class TerrainContext(NamedTuple):
    root: NodePath  # of the world
    looks: Looks
    lease: Lease
    settings: Settings
    sky: Sky
    stage: Stage
    has_shadows: bool
