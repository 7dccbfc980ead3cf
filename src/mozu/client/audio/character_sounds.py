"""The sounds of people: feet, falls and wounds."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from mozu.client.audio.cues import TRIFLING, VITAL, SoundCue, loudness_at
from mozu.client.audio.samples import takes_of
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.core.content.mounts import is_from_mod
from mozu.sim import events
from mozu.sim.clock import TICK, ticks
from mozu.sim.definitions.enemies import BeastKind
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation

_FALLS = {
    "body_falls": "land",
    "weapon_falls": "bounce",
    "grips": "step_concrete",
    "seizes": "draw",
}  # a soldier's clip's cue, and its sound
THROATS = ("", "_deep", "_young", "_hoarse", "_nasal", "_gruff")  # as the names of their cries end
_PITCHES = (1.0, 0.95, 1.05)
_BREATH = ticks(0.7)  # between two cries of one throat
_WADING_DEPTH = 0.04  # metres
_STRIDES = (("on_ladder", "rung", 0.8), ("is_swimming", "stroke", 2.0))  # metres from one to the next


def place_of_creature(viewer: Viewer, number: int) -> Vec | None:
    return None if viewer.is_me(number) else viewer.sim.eye(viewer.sim.state.creatures[number])


def drone_loops(sim: Simulation) -> Iterator[tuple[int, SoundCue]]:
    for number in np.flatnonzero(sim.state.bodies["is_flying"]).tolist():
        if (drone := sim.state.creatures[number]).flight and drone.is_alive:
            yield drone.id, SoundCue("drone_rotors", sim.eye(drone), carries=3.5)


class CharacterSounds:
    def __init__(self) -> None:
        self._cried_at: dict[int, int] = {}
        self._stride_left: defaultdict[int, float] = defaultdict(float)
        self._has_sound = cache(lambda name: takes_of(name)[0].exists)
        self._is_modded = cache(lambda name: any(map(is_from_mod, takes_of(name))))

    def of_event(self, viewer: Viewer, event: Event) -> Iterator[SoundCue]:
        place = partial(place_of_creature, viewer)
        match event:
            case events.Footstep():
                volume = loudness_at(event.speed) * (0.6 if viewer.is_me(event.number) else 1.0)
                yield SoundCue(self._step(viewer.sim, event), place(event.number), 3.5, volume, TRIFLING)
            case events.Landing():
                yield SoundCue("land", place(event.number), 3.0, loudness_at(event.speed))
            case events.Cue() if event.name in _FALLS:
                yield SoundCue(_FALLS[event.name], event.pos, carries=3.0)
            case events.Cue(name="bite") if viewer.sim.state.creatures[event.number].beast:
                yield self._cry(viewer, "attack", event.number)
            case events.Hit():
                yield from self._wound(viewer, event)
            case events.Death() if viewer.sim.state.creatures[event.number].flight:
                yield SoundCue("drone_fails", place(event.number), 6.0)
            case events.MoodChange(mood="excited"):
                for drone in (
                    each for each in viewer.sim.living() if each.flight and each.id == event.who_id
                ):
                    yield SoundCue("drone_alert", place(drone.number), 9.0, weight=VITAL)
                for beast in (each for each in viewer.sim.living() if each.beast and each.id == event.who_id):
                    yield self._cry(viewer, "alert", beast.number)
            case events.Death() if not event.silent:
                yield self._cry(viewer, "death", event.number)
            case events.PickUp() if event.who_id == viewer.me.id:
                yield SoundCue("pickup", None)

    def of_tick(self, viewer: Viewer) -> Iterator[SoundCue]:
        """Climbing and swimming, which have no footsteps, sound by the distance covered."""
        bodies = viewer.sim.state.bodies
        for doing, name, stride in _STRIDES:
            for number in np.flatnonzero(bodies[doing]).tolist():
                self._stride_left[number] -= float(np.linalg.norm(bodies["velocity"][number])) * TICK
                if self._stride_left[number] < 0.0 and viewer.sim.state.creatures[number].is_alive:
                    self._stride_left[number] = stride
                    yield SoundCue(name, place_of_creature(viewer, number), 3.0, weight=TRIFLING)

    def _step(self, sim: Simulation, step: events.Footstep) -> str:
        """The material's own, else that of the material whose impact it shares."""
        if sim.state.bodies["depth"][step.number] > _WADING_DEPTH:
            return "step_water"
        names = (
            f"step_{step.material}",
            sim.catalog.materials[step.material].sound.replace("impact", "step"),
        )
        return next((n for n in names if n.startswith("step_") and self._has_sound(n)), "step_concrete")

    def _wound(self, viewer: Viewer, hit: events.Hit) -> Iterator[SoundCue]:
        place, now = place_of_creature(viewer, hit.number), viewer.sim.state.tick
        if hit.armour or viewer.sim.state.creatures[hit.number].flight:
            yield SoundCue(
                "impact_metal", place, carries=9.0, weight=VITAL, pitch=0.8 if hit.zone == "shield" else 1.15
            )
            return
        if hit.zone:
            yield SoundCue("impact_flesh", place, carries=8.0, volume=0.8)
        has_breath = now - self._cried_at.get(hit.number, -_BREATH) >= _BREATH
        if hit.damage > 0 and has_breath and viewer.sim.state.creatures[hit.number].is_alive:
            self._cried_at[hit.number] = now
            yield self._cry(viewer, "pain", hit.number)

    def _cry(self, viewer: Viewer, name: str, number: int) -> SoundCue:
        """Each has a throat of his own, unless a mod has brought cries for all."""
        turn, throat = divmod(number, len(THROATS))
        if (creature := viewer.sim.state.creatures[number]).beast:
            kind = viewer.sim.catalog.enemies[creature.classname].beast or BeastKind()
            own = f"{kind.sounds}_{name}"
            own = own if self._has_sound(own) else f"{BeastKind().sounds}_{name}"
            return SoundCue(
                own, place_of_creature(viewer, number), 8.0, pitch=_PITCHES[number % len(_PITCHES)]
            )
        name += "" if self._is_modded(name) else THROATS[throat]
        return SoundCue(name, place_of_creature(viewer, number), 6.0, pitch=_PITCHES[turn % len(_PITCHES)])
