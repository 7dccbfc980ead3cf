"""The sounds of what moves, reacts and breaks, and of water."""

from collections.abc import Iterator

from mozu.client.audio.cue import TRIFLING, VITAL, SoundCue, loudness_at
from mozu.sim import events
from mozu.sim.entities.ambient import sound_of
from mozu.sim.entities.collision_parts import place_of
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation

_RUNNING = {"door": "rollers", "hinged_door": "hinges", "lift": "motor"}
_TRAVELS = {
    **{(mover, "locked"): "rattle" for mover in ("door", "hinged_door", "button")},
    **{(mover, "closed"): "slam" for mover in ("door", "hinged_door", "lift")},
    **{(mover, "opening"): "latch" for mover in ("door", "hinged_door", "lift")},
    ("lift", "open"): "slam",
    ("lift", "closing"): "latch",
    ("button", "opening"): "button",
}


def cue_of_machinery(sim: Simulation, event: Event) -> SoundCue | None:
    match event:
        case events.Travel() if name := _TRAVELS.get((event.mover, event.state)):
            return SoundCue(name, event.pos, carries=3.0)
        case events.Ring():
            return SoundCue("toll", event.pos, carries=40.0, weight=VITAL)
        case events.Chime() if event.sound:
            return SoundCue(event.sound, event.pos, event.carries, event.volume, VITAL)
        case events.Shatter():
            is_glass = sim.catalog.materials[event.material].impact == "shards"
            return SoundCue("shatter" if is_glass else "collapse", event.pos, carries=8.0)
        case events.Splash() if event.is_body:
            return SoundCue("splash", event.pos, 4.0, loudness_at(event.speed))
        case events.Splash():
            return SoundCue("plop", event.pos, carries=3.0, weight=TRIFLING)
        case events.Launch():
            return SoundCue("whoosh", event.pos, carries=5.0)
        case events.Teleport():
            return SoundCue("whoosh", event.end, carries=5.0)
    return None


def machinery_loops(sim: Simulation) -> Iterator[tuple[int, SoundCue]]:
    """What sounds for as long as its state lasts, by the entity that it comes from."""
    for number, entity_state in sim.state.entity_states.items():
        name, volume, carries = "", 1.0, 3.0
        if entity_state.state == "on":
            name, volume, carries = sound_of(sim.level.entities[number])
        elif entity_state.state in ("opening", "closing"):
            name = _RUNNING.get(sim.layout.tracks[number].mover, "")
        if name:
            yield number, SoundCue(name, place_of(sim, number), carries, volume)
