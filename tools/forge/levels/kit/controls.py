"""Switches, and the other working parts that the waterworks has more than one of."""

import numpy as np

from forge.levels.kit.site import Site, Span, around


def switch(site: Site, target: str, prompt: str, **keys: str | float) -> None:
    """A box with a lit push button, whose back is at the origin."""
    site.box(around(0, 0.34), (-0.12, 0), around(0, 0.46), "metal_yellow")
    site.box(around(0, 0.22), (-0.128, -0.12), around(-0.04, 0.22), "metal_dark")
    site.box(around(0, 0.16), (-0.135, -0.12), around(0.15, 0.05), "light_panel")
    button = site.brush_entity("func_button", turn=90, target=target, prompt=prompt, speed=6, lip=0.7, **keys)
    button.tube((0, -0.19, -0.04), (0, -0.128, -0.04), 0.07, "metal_red", sides=10)


def ladder(site: Site, z: Span) -> None:
    """Against a wall at the origin, with handrails that go on above its top."""
    site.brush_entity("func_ladder").box(around(0, 0.7), (-0.2, 0), z, "trigger")
    for x in (-0.3, 0.3):
        site.illusion.box(around(x, 0.05), (-0.12, -0.05), (z[0], z[1] + 1), "metal_yellow")
        site.illusion.box(around(x, 0.05), (-0.05, 0.4), (z[1] + 0.95, z[1] + 1), "metal_yellow")
        site.illusion.box(around(x, 0.05), (0.35, 0.4), (z[1], z[1] + 0.95), "metal_yellow")
    for height in np.arange(z[1], z[0] + 0.1, -0.3):
        site.illusion.box((-0.28, 0.28), (-0.1, -0.07), around(height - 0.02, 0.035), "metal_yellow")


def crate(site: Site, size: float) -> None:
    """It can be broken."""
    box = site.brush_entity("func_breakable", health=60)
    box.box(around(0, size - 0.06), around(0, size - 0.06), (0, size - 0.02), "wood_planks")
    for side in box.at(-size / 2, -size / 2).sides(size, size):
        side.box((0, 0.1), (0, 0.1), (0, size), "wood_old")
        for z in ((0.0, 0.1), (size - 0.1, size)):
            side.box((0.1, size - 0.1), (0, 0.1), z, "wood_old")
        side.beam((0.1, 0.025, 0.1), (size - 0.1, 0.025, size - 0.1), 0.04, 0.1, "wood_old")


def handwheel(site: Site, radius: float) -> None:
    """Its axle runs along Y through the origin."""
    rim = [(radius * np.cos(turn), 0, radius * np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 11)]
    for index in range(10):
        site.illusion.tube(rim[index], rim[index + 1], radius * 0.09, "metal_red", sides=4)
    for spoke in rim[:10:2]:
        site.illusion.tube((0, 0, 0), spoke, radius * 0.06, "metal_red", sides=4)
    site.illusion.tube((0, -0.04, 0), (0, 0.45, 0), radius * 0.13, "metal_dark", sides=6)
