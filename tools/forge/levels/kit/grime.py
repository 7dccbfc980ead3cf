"""Stains, puddles and patches of earth, which tie a level's parts to each other and to the weather."""

from forge.levels.kit.site import Site, Span, around
from forge.surfaces import SURFACES

FILM = 0.014  # over paint
BAND_M = SURFACES["stain_band"][0]
BAND_STRETCH = 4.5  # along a wall, which keeps its repeat out of sight


def patch(site: Site, texture: str, length: float, width: float) -> None:
    """Lays one whole picture, such as a puddle, on the ground round the origin."""
    side = SURFACES[texture][0]
    top = FILM if texture.startswith("stain") else FILM * 0.75
    film = site.illusion.box(around(0, length), around(0, width), (0, top), "skip", top=texture)
    site.pin(film, (-length / 2, width / 2, 0), (side / length, 0, 0), (0, -side / width, 0))


def damp(site: Site, x: Span, height: float) -> None:
    """Rises up a wall from the origin."""
    _band(site, x, (0, height))


def streaks(site: Site, x: Span, length: float) -> None:
    """Run down a wall from the origin."""
    _band(site, x, (-length, 0))


def silt(site: Site, x: Span, reach: float) -> None:
    """Gathers on the ground in front of a wall."""
    damp(site.at(sum(x), turn=180, lean=90), x, reach)


def _band(site: Site, x: Span, z: Span) -> None:
    film = site.illusion.box(x, (-FILM, 0), z, "skip", front="stain_band")
    half = BAND_M / 2
    site.pin(film, (0, 0, z[1] - z[0]), (1 / BAND_STRETCH, 0, 0), (0, 0, -half / (z[1] - z[0])))


def drips(site: Site, x: Span, length: float) -> None:
    """Run down a wall from under something that ends at the origin."""
    film = site.illusion.box(x, (-FILM, 0), (-length, 0), "skip", front="stain_runs")
    site.pin(film, (x[0], 0, 0), (1 / (x[1] - x[0]), 0, 0), (0, 0, -1 / length))
