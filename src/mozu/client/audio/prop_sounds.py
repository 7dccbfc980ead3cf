"""The sounds of loose things, and of whatever breaks."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from mozu.client.audio.cues import TRIFLING, SoundCue
from mozu.client.audio.samples import takes_of
from mozu.core.arrays import Vec
from mozu.geometry.convex import BOX
from mozu.sim import events
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation

_LIKE = {"ceramic": "pottery", "tile": "pottery", "cardboard": "paper", "straw": "paper", "plastic": "wood"}
_BY_MARK = {"wood": "wood", "glass": "glass", "metal": "tin", "stone": "stone", "earth": "soft", "": "soft"}
_USUAL_MASS = {"tin": 0.5, "drum": 40.0, "glass": 0.5, "pottery": 2.0, "paper": 1.0}  # kg; of the rest, 6
_DRUM = 6.0  # kg from which a metal thing booms
_HARDEST = 5.0  # m/s
_SLOWEST_ROLL, _FASTEST_ROLL, _SLOWEST_SPIN = 0.2, 2.5, 0.6  # m/s, and radians a second
_MOST_ROLLING = 3
_SMALL = 1.3  # metres from corner to corner: a bottle or a chair, and not a window or a wall


class PropSounds:
    def __init__(self) -> None:
        self._has_sound = cache(lambda name: takes_of(name)[0].exists)

    def cue(self, sim: Simulation, event: Event) -> SoundCue | None:
        match event:
            case events.Knock():
                stuff = self._stuff(sim, "knock", event.material, event.mass)
                is_cushioned = sim.catalog.materials[event.against].mark == "earth"
                return SoundCue(
                    f"knock_{stuff}",
                    event.pos,
                    carries=6.0 if event.mass >= _DRUM else 3.0,
                    volume=min(event.speed / _HARDEST, 1.0) * (0.55 if is_cushioned else 1.0),
                    weight=TRIFLING,
                    pitch=min(max((_USUAL_MASS.get(stuff, 6.0) / event.mass) ** 0.12, 0.72), 1.35),
                )
            case events.Shatter():
                stuff = self._stuff(sim, "break", event.material)
                is_large = stuff in ("wood", "glass") and math.dist(event.low, event.high) >= _SMALL
                if not is_large and self._has_sound(f"break_{stuff}"):
                    return SoundCue(f"break_{stuff}", event.pos, carries=6.0)
                is_glass = sim.catalog.materials[event.material].impact == "shards"
                return SoundCue("shatter" if is_glass else "collapse", event.pos, carries=8.0)
        return None

    def rolling(self, sim: Simulation, listener: Vec) -> Iterator[tuple[int, SoundCue]]:
        """The few round things that are nearest and fastest, by their entities."""
        loose = sim.state.loose
        rows = loose["is_awake"].nonzero()[0]
        if not len(rows := rows[loose["shape"][rows] != BOX]):
            return
        things, speeds = loose[rows], np.hypot(*loose["velocity"][rows, :2].T)
        is_rolling = (speeds > _SLOWEST_ROLL) & (np.square(things["spin"]).sum(axis=1) > _SLOWEST_SPIN**2)
        if not is_rolling.any():
            return
        is_rolling &= np.isin(rows, sim.state.loose_contacts["one"])
        rows, speeds = rows[is_rolling], speeds[is_rolling]
        faintness = np.linalg.norm(loose["position"][rows] - listener, axis=1) / speeds
        nearest = np.argsort(faintness)[:_MOST_ROLLING]
        for row, speed in zip(rows[nearest].tolist(), speeds[nearest].tolist(), strict=True):
            stuff = self._stuff(sim, "roll", sim.loose.forms[row].material, loose["mass"][row])
            if self._has_sound(name := f"roll_{'glass' if stuff == 'pottery' else stuff}"):
                x, y, z = loose["position"][row].tolist()
                volume = min(speed / _FASTEST_ROLL, 1.0)
                yield int(loose["entity"][row]), SoundCue(name, (x, y, z), 2.5, volume)

    def _stuff(self, sim: Simulation, verb: str, material: str, mass: float = 0.0) -> str:
        """The material itself if there is a sound of that name, else what it is most like."""
        if self._has_sound(f"{verb}_{material}"):
            return material
        stuff = _LIKE.get(material) or _BY_MARK[sim.catalog.materials[material].mark]
        return "drum" if stuff == "tin" and mass >= _DRUM else stuff
