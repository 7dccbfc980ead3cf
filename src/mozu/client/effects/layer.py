"""Turns the simulation's events into effects, and draws them."""

from mozu.client.characters.layer import CharacterLayer
from mozu.client.effects.decals import Decals
from mozu.client.effects.emitters import Emitters, Plumes
from mozu.client.effects.gunfire import Gunfire
from mozu.client.effects.impacts import Impacts
from mozu.client.effects.particle_kinds import PETALS
from mozu.client.effects.particles import Particles
from mozu.client.flowers import GOING, roots_of
from mozu.client.frame import Frame, Interpolator, Layer
from mozu.client.render.scene import Scene
from mozu.client.viewer import Viewer
from mozu.client.viewmodel.layer import Viewmodel
from mozu.core.settings import options
from mozu.sim.angles import ahead
from mozu.sim.clock import TICK
from mozu.sim.events import (
    Bang,
    Death,
    Event,
    Exit,
    Explosion,
    Flight,
    Hit,
    Impact,
    LampChange,
    Shatter,
    Shot,
    Splash,
    Thud,
)
from mozu.sim.simulation import Simulation

BLAST_LIGHT_SECONDS = 0.45
_POURED, _PETALS = -2, -3  # in seeds, in place of an event's order
_SEEN = (Shot, Flight, Impact, Exit, Thud, Hit, Death, Explosion, Bang, Shatter, LampChange, Splash)


class Effects(Layer):
    """It comes after the layers that place the weapons, whose markers it starts from."""

    def __init__(
        self, scene: Scene, sim: Simulation, characters: CharacterLayer, viewmodel: Viewmodel
    ) -> None:
        self._scene, self._particles, self._marks = (
            scene,
            Particles(scene, sim),
            Decals(scene, sim),
        )
        self._impacts = Impacts(scene, sim, self._particles, self._marks)
        self._gunfire = Gunfire(scene, sim, self._particles, characters, viewmodel)
        self._emitters = Emitters(scene, self._particles)
        self._plumes = Plumes(scene, self._particles)
        self._parts = Interpolator()
        self._unshown: list[tuple[int, Event]] = []  # each with its place among its tick's
        self._blasts: list[Explosion | Bang] = []

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        sim = viewer.sim
        self._parts.note(sim.level.collision.bvh.placements)
        self._unshown += [(order, event) for order, event in enumerate(events) if isinstance(event, _SEEN)]
        self._blasts += [event for event in events if isinstance(event, Explosion | Bang)]
        self._particles.at_moment(_beginning(sim.state.tick), sim.state.seed, sim.state.tick, _POURED)
        self._emitters.pour(viewer)
        if not self._scene.settings[options.GORE]:
            self._scatter_petals(sim)

    def update(self, frame: Frame) -> None:
        sim = frame.sim
        for order, event in self._unshown:
            self._particles.at_moment(_beginning(event.tick), sim.state.seed, event.tick, order)
            self._impacts.show(frame.viewer, event)
            self._gunfire.show(frame, event, _beginning(event.tick))
        self._unshown.clear()
        self._marks.draw(self._parts.at(sim.level.collision.bvh.placements, frame))
        self._plumes.pour(sim, frame.time)
        self._particles.smoke.follow(sim.state.smoke, frame.tick)
        self._particles.draw(frame.time)
        self._gunfire.draw(frame)
        self._emitters.shine(sim)
        self._shine_blasts(frame.time)

    def _scatter_petals(self, sim: Simulation) -> None:
        now = sim.state.tick
        for creature in sim.state.creatures:
            if creature.died_at == now - GOING and not creature.flight:
                self._particles.at_moment(_beginning(now), sim.state.seed, now, _PETALS)
                for root in roots_of(sim, creature):
                    self._particles.emit(PETALS, root, (0.0, 0.0, 1.0))

    def _shine_blasts(self, time: float) -> None:
        self._blasts = [
            blast for blast in self._blasts if time - _beginning(blast.tick) < BLAST_LIGHT_SECONDS
        ]
        for blast in self._blasts:
            left = 1 - (time - _beginning(blast.tick)) / BLAST_LIGHT_SECONDS
            if isinstance(blast, Bang):
                if not self._scene.settings[options.GENTLE_FLASHES]:
                    glare = 24.0 * left**4
                    self._scene.flashes.shine(ahead(blast.pos, (0.0, 0.0, 1.0), 0.5), (glare,) * 3, 22.0)
                continue
            strength = 9.0 * left**2
            place = ahead(blast.pos, blast.normal or (0.0, 0.0, 0.0), 0.8)
            self._scene.flashes.shine(
                place, (strength, 0.55 * strength, 0.22 * strength), 2.5 * blast.radius + 1
            )


def _beginning(tick: int) -> float:
    """The client shows a tick as the time from the one before up to it."""
    return (tick - 1) * TICK
