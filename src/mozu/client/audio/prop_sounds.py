"""The sounds of loose things, and of whatever breaks."""

import math
from functools import cache

from mozu.client.audio.cues import TRIFLING, SoundCue
from mozu.client.audio.samples import takes_of
from mozu.sim import events
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation

_LIKE = {"ceramic": "pottery", "tile": "pottery", "cardboard": "paper", "straw": "paper", "plastic": "wood"}
_BY_MARK = {"wood": "wood", "glass": "glass", "metal": "tin", "stone": "stone", "earth": "soft", "": "soft"}
_USUAL_MASS = {"tin": 0.5, "drum": 40.0, "glass": 0.5, "pottery": 2.0, "paper": 1.0}  # kg; of the rest, 6
_DRUM = 6.0  # kg from which a metal thing booms
_HARDEST = 5.0  # m/s
_SMALL = 1.3  # metres from corner to corner: a bottle or a chair, and not a window or a wall


class PropSounds:
    def __init__(self) -> None:
        self._has_sound = cache(lambda name: takes_of(name)[0].exists)

    def cue(self, sim: Simulation, event: Event) -> SoundCue | None:
        match event:
            case events.Knock():
                stuff = self.stuff(sim, "knock", event.material, event.mass)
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
                stuff = self.stuff(sim, "break", event.material)
                is_large = stuff in ("wood", "glass") and math.dist(event.low, event.high) >= _SMALL
                if not is_large and self._has_sound(f"break_{stuff}"):
                    return SoundCue(f"break_{stuff}", event.pos, carries=6.0)
                is_glass = sim.catalog.materials[event.material].impact == "shards"
                return SoundCue("shatter" if is_glass else "collapse", event.pos, carries=8.0)
        return None

    def stuff(self, sim: Simulation, verb: str, material: str, mass: float = 0.0) -> str:
        """The material itself if there is a sound of that name, else what it is most like."""
        if self._has_sound(f"{verb}_{material}"):
            return material
        stuff = _LIKE.get(material) or _BY_MARK[sim.catalog.materials[material].mark]
        return "drum" if stuff == "tin" and mass >= _DRUM else stuff
