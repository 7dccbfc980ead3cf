"""The two ways up to the shrine: the great steps, and a winding tunnel of gates."""

import numpy as np

from forge.levels.kit.site import Site, around
from forge.missions.valley.places.parts import lantern, stairs
from forge.missions.valley.plan import APPROACH, AXIS, COURT_Y, FLIGHTS, STEPS_Y, STEPS_Z, TUNNEL
from forge.missions.valley.relief import Relief
from forge.modelling.outlines import spline

_HALF_WIDTH, _LANDING, _STEPS = 2.1, 2.6, 20


def build(site: Site, relief: Relief) -> None:
    gate = relief.on_ground(site, AXIS, 797)
    gate.prop("torii", 0, 0, scale=1.9)
    gate.prop("sacred_rope", 0, 0, 5.6, scale=1.65, solid=0)
    for place in _along(site, relief, APPROACH, 8.0)[1:]:
        for side in (-1, 1):
            lantern(relief.on_ground(place, 2.7 * side, 0))
    for place in _along(site, relief, TUNNEL, 1.7)[9:-4]:
        place.prop("torii", 0, 0, scale=0.82)
    run, rise = ((ends[1] - ends[0]) / FLIGHTS for ends in (STEPS_Y, STEPS_Z))
    for number in range(FLIGHTS):
        _flight(site.at(AXIS, STEPS_Y[0] + run * number, STEPS_Z[0] + rise * number), run, rise, relief)
    site.box(
        around(AXIS, 5), (STEPS_Y[1], COURT_Y[0] + 1), (STEPS_Z[1] - 2, STEPS_Z[1] + 0.02), "stone_granite"
    )
    site.entity("env_sound", (AXIS, 815, 32), sound="forest", radius=900, volume=0.6)


def _along(site: Site, relief: Relief, path: tuple[tuple[float, ...], ...], every: float) -> list[Site]:
    """Places at even steps along a path, each facing its way."""
    line = spline(path, 400)[:, :2]
    ways = np.diff(line, axis=0)
    gone = np.cumsum(np.linalg.norm(ways, axis=1))
    picks = np.searchsorted(gone, np.arange(0, gone[-1], every))
    return [
        relief.on_ground(site, line[at, 0], line[at, 1], np.degrees(np.arctan2(-ways[at, 0], ways[at, 1])))
        for at in picks
    ]


def _flight(site: Site, run: float, rise: float, relief: Relief) -> None:
    climb = run - _LANDING
    stairs(site, around(0, 2 * _HALF_WIDTH), climb, rise, "stone_granite", _STEPS)
    site.box(around(0, 8.4), (climb, run), (rise - 2.6, rise), "stone_rubble", top="stone_granite")
    for side in (-1, 1):
        kerb = [(-0.2, -1), (-0.2, 0.35), (climb, rise + 0.3), (climb, rise - 2.6)]
        site.moulding(around(side * (_HALF_WIDTH + 0.2), 0.4), kerb, "stone_rubble", top="stone_granite")
        lantern(site.at(side * 3.6, climb + 0.7, rise), light=110)
    site.prop("torii", 0, run - 0.8, rise, scale=1.25)
    relief.on_ground(site, -6.5, 3).prop("boulder", 0, 0, turn=site.origin[1] * 31, scale=0.9)
