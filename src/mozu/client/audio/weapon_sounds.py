"""The sounds of weapons: handling, shots, bullets and blasts."""

import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from mozu.client.audio.character_sounds import place_of_creature
from mozu.client.audio.cues import TRIFLING, VITAL, SoundCue, loudness_at
from mozu.client.audio.samples import sound_file
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.core.content.mounts import content, is_from_mod
from mozu.core.errors import ContentError
from mozu.formats.model import Clip
from mozu.formats.model_loader import load_model
from mozu.sim import events
from mozu.sim.clock import TICK, ticks
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature

NEAR_MISS_METRES = 1.5
_CASE_FALLS = 0.5  # seconds
_LOOPS = {"burning": ("flare_burning", 2.5), "flying": ("rocket_flying", 8.0), "smoking": ("smoke_hiss", 3.0)}


class HandlingSounds:
    """Each event of a weapon's clips is a sound: `bolt` is sounds/ak47_bolt.ogg."""

    def __init__(self) -> None:
        self._clips: dict[str, dict[str, Clip]] = {}  # by file, then by name
        self._lookers: set[int] = set()  # the ids of those who have binoculars at their eyes

    def cues(self, viewer: Viewer, creature: Creature) -> Iterator[SoundCue]:
        if (gun := creature.gun) is None:
            return
        kind, is_ready = viewer.sim.catalog.weapons[gun.kind], gun.state == "ready"
        if kind.action == "look" and creature.is_aiming != (creature.id in self._lookers):
            self._lookers ^= {creature.id}
            yield SoundCue(f"{kind.sounds}_raise", place_of_creature(viewer, creature.number), carries=1.0)
        clip = self._clips_in(kind.clips).get("fire" if is_ready else gun.clip)
        if clip is None or not clip.duration:
            return
        began, stretch = gun.last_shot, 1.0
        if not is_ready:
            began, stretch = gun.since, (gun.until - gun.since) * TICK / clip.duration
        for seconds, name in clip.events:
            if began + ticks(seconds * stretch) == viewer.sim.state.tick:
                yield SoundCue(f"{kind.sounds}_{name}", place_of_creature(viewer, creature.number))

    def _clips_in(self, path: str) -> dict[str, Clip]:
        if path not in self._clips:
            self._clips[path] = {}
            with suppress(ContentError):  # whatever draws the weapon reports that
                self._clips[path] = {clip.name: clip for clip in load_model(content(path)).clips}
        return self._clips[path]


def cues_of_weapons(viewer: Viewer, event: Event, listener: Vec, is_indoors: bool) -> Iterator[SoundCue]:
    sim = viewer.sim
    match event:
        case events.Shot():
            yield from _report(viewer, event, is_indoors)
        case events.Flight() if not viewer.is_me(event.number):
            yield from _near_miss(event, listener)
        case events.DryFire() if gun := sim.state.creatures[event.number].gun:
            yield SoundCue(
                f"{sim.catalog.weapons[gun.kind].sounds}_dry", place_of_creature(viewer, event.number)
            )
        case events.Swing():
            yield SoundCue("swing", place_of_creature(viewer, event.number))
        case events.Draw():
            yield SoundCue("draw", place_of_creature(viewer, event.number))
        case events.Selector():
            yield SoundCue("selector", place_of_creature(viewer, event.number))
        case events.Trap():
            yield SoundCue(f"trap_{event.state}", event.pos, carries=4.0, weight=VITAL)
        case events.Explosion():
            yield SoundCue("explosion", event.pos, carries=22.0, weight=VITAL, far_name="explosion_far")
        case events.Bang():
            yield SoundCue("bang", event.pos, carries=18.0, weight=VITAL, far_name="bang_far")
        case events.SmokeRelease():
            yield SoundCue("smoke_pop", event.pos, carries=5.0)
        case events.Marked() if event.side == viewer.me.team:
            yield SoundCue("marked", None, is_dry=True)
        case events.Point() if event.side == viewer.me.team:
            yield SoundCue("marked", None, pitch=1.25 if event.at == "enemy" else 0.8, is_dry=True)
        case events.Chat():
            yield SoundCue("menu_adjust", None, is_dry=True)
        case events.ThrowableChange() if viewer.is_me(event.number):
            yield SoundCue("selector", None)
        case events.Bounce() if event.weapon and (kind := sim.catalog.weapons[event.weapon]).distraction:
            yield SoundCue(f"{kind.sounds}_land", event.pos, 6.0, loudness_at(event.speed))
        case events.Bounce():
            weight = VITAL if event.weapon else TRIFLING
            yield SoundCue("bounce", event.pos, 4.0, loudness_at(event.speed), weight)
        case events.Impact(projectile=None):
            yield SoundCue(sim.catalog.materials[event.material].sound, event.pos, 3.0, 0.8, TRIFLING)
        case events.Thud() if event.material != "flesh":
            yield SoundCue(sim.catalog.materials[event.material].sound, event.pos, volume=0.6)


def projectile_loops(sim: Simulation) -> Iterator[tuple[int, SoundCue]]:
    """By the id of the physics object that makes each."""
    for row, obj in enumerate(sim.state.physics_objects):
        if obj.state in _LOOPS and not sim.catalog.weapons[obj.weapon].distraction:
            x, y, z = sim.state.spheres["position"][row].tolist()
            name, carries = _LOOPS[obj.state]
            yield obj.id, SoundCue(name, (x, y, z), carries)


def _report(viewer: Viewer, shot: events.Shot, is_indoors: bool) -> Iterator[SoundCue]:
    kind, place = viewer.sim.catalog.weapons[shot.weapon], place_of_creature(viewer, shot.number)
    if kind.action == "throw":
        yield SoundCue("swing", place, volume=0.6)
    if kind.action != "shoot":
        return
    weight = VITAL if viewer.is_me(shot.number) else 1.0
    if kind.is_suppressed:
        yield SoundCue(f"{kind.sounds}_shot", place, 2.0, 0.8, weight)
    else:
        yield SoundCue(f"{kind.sounds}_shot", place, 12.0, 0.8, weight, far_name=f"{kind.sounds}_shot_far")
        if is_indoors and is_from_mod(sound_file("room_echo")):  # ours would double the room's own tail
            yield SoundCue("room_echo", place, 6.0, weight=TRIFLING)
    if viewer.is_me(shot.number) and not kind.missile:
        yield SoundCue("casing", None, weight=0.1, delay=_CASE_FALLS)


def _near_miss(flight: events.Flight, listener: Vec) -> Iterator[SoundCue]:
    """The crack of a bullet that goes by, from where it is nearest."""
    path, to_listener = np.subtract(flight.end, flight.start), np.subtract(listener, flight.start)
    along = to_listener @ path / max(path @ path, 1e-9)
    x, y, z = (flight.start + along * path).tolist()
    if 0 < along < 1 and math.dist((x, y, z), listener) < NEAR_MISS_METRES:
        yield SoundCue("flyby", (x, y, z), carries=1.0, weight=VITAL)
