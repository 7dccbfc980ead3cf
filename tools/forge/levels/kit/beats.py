"""The ways that guards walk."""

from collections.abc import Mapping, Sequence

from forge.levels.kit.site import Point, Site


def patrols(site: Site, beats: Mapping[str, Sequence[Point]]) -> None:
    """Each is a ring of corners, of which the first has its name."""
    for name, corners in beats.items():
        names = [name, *(f"{name}_{number}" for number in range(2, len(corners) + 1))]
        for corner, own, following in zip(corners, names, [*names[1:], name], strict=True):
            site.entity("path_corner", corner, targetname=own, target=following, wait=3)
