"""Wire fences, which show where a level ends without hiding what lies beyond."""

import numpy as np

from forge.levels.kit.fittings import sign
from forge.levels.kit.site import Site, Span, around


def fence(site: Site, x: Span, height: float = 2.2, bay: float = 4.0) -> None:
    """It stops creatures, and no bullet."""
    site.box(x, (-0.01, 0), (0, height), "clip")
    site.illusion.box(x, (-0.01, 0), (0, height), "skip", front="metal_mesh", back="metal_mesh")
    site.box(x, around(0, 0.05), around(height, 0.05), "metal_green")
    for post in np.linspace(*x, max(round((x[1] - x[0]) / bay), 1) + 1):
        site.box(around(post, 0.08), around(0, 0.08), (0, height + 0.2), "metal_green")


def road_closure(site: Site, x: Span, height: float) -> None:
    """A fence with a striped bar and a notice on its front."""
    fence(site, x, height, bay=2.4)
    site.box(x, (-0.06, 0), around(1.2, 0.2), "metal_hazard")
    sign(site.at(y=-0.04), "立入禁止", sum(x) / 2, 1.75, 1.5, board="metal_red")
