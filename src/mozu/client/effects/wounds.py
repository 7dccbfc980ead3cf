"""What flies from a hit on a creature: one look for the body, and others for the head, armour and a kill."""

import math

from mozu.client.effects import particle_kinds
from mozu.client.effects.particles import Particles
from mozu.client.effects.shading import light_in_air
from mozu.client.hit_feedback import outcome_of
from mozu.client.render.scene import Scene
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.core.settings import options
from mozu.geometry.vectors import ZERO
from mozu.sim.angles import ahead
from mozu.sim.events import Death, Hit

_TRUE_TO_SIZE = 9.0  # metres, as it seems through any lens; further off, the player's own hits are enlarged
_ENLARGING, _LARGEST = 0.8, 6.0  # a power of the distance, and a limit
_POINT_BLANK, _SMALLEST = 4.0, 0.35  # metres within which they shrink, or would hide the man; and a limit
_LEAST_LIGHT = 0.7  # on the player's own, so that they show in a wood's shade
_STEEL: Vec = (0.4, 0.4, 0.42)


class Wounds:
    def __init__(self, scene: Scene, particles: Particles) -> None:
        self._scene, self._particles = scene, particles
        self._last: Hit | None = None

    def hit(self, viewer: Viewer, hit: Hit) -> bool:
        """Says whether it drew blood."""
        is_metal = bool(hit.armour or viewer.sim.state.creatures[hit.number].flight)
        if not (hit.dir and hit.zone) or (viewer.is_me(hit.number) and not is_metal):
            return False
        has_gore, last, self._last = self._scene.settings[options.GORE], self._last, hit
        looks = particle_kinds.WOUNDS if has_gore else particle_kinds.BLOODLESS_WOUNDS
        is_another_pellet = last is not None and (last.tick, last.number) == (hit.tick, hit.number)
        thrown = particle_kinds.ARMOUR_HIT if is_metal else looks[outcome_of(hit)]
        self._throw(viewer, hit, thrown, is_told=not is_another_pellet)
        return has_gore and not is_metal

    def kill(self, viewer: Viewer, death: Death) -> None:
        """It follows its hit."""
        hit = self._last
        if not hit or (hit.tick, hit.number) != (death.tick, death.number) or death.silent:
            return
        is_flesh = self._scene.settings[options.GORE] and not viewer.sim.state.creatures[hit.number].flight
        looks = particle_kinds.WOUNDS if is_flesh else particle_kinds.BLOODLESS_WOUNDS
        if not viewer.is_me(hit.number):
            self._throw(viewer, hit, looks["kill"], is_told=True)

    def _throw(
        self, viewer: Viewer, hit: Hit, thrown: tuple[particle_kinds.ParticleKind, ...], is_told: bool
    ) -> None:
        back, viewpoint = ahead(ZERO, hit.dir or ZERO, -1.0), self._scene.viewpoint
        place = ahead(hit.pos, back, 0.08)
        scale = min(max(math.dist(place, viewer.eye) / _POINT_BLANK, _SMALLEST), 1.0)
        light = light_in_air(self._scene, place)
        if is_told and hit.by_id == viewer.me.id:
            seeming = math.dist(place, viewer.eye) / viewpoint.magnification
            scale *= min(max(seeming / _TRUE_TO_SIZE, 1.0) ** _ENLARGING, _LARGEST)
            light = max(light[0], _LEAST_LIGHT), max(light[1], _LEAST_LIGHT), max(light[2], _LEAST_LIGHT)
        self._particles.emit(thrown, place, ahead(back, (0.0, 0.0, 1.0), 0.35), _STEEL, scale, light=light)
