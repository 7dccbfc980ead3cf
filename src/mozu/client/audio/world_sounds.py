"""The sounds of what moves, reacts and breaks, and of water."""

from collections.abc import Iterator

from mozu.client.audio.cue import TRIFLING, VITAL, Cue, loudness_at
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


def cue_of_machinery(sim: Simulation, event: Event) -> Cue | None:
    match event:
        case events.Travel() if name := _TRAVELS.get((event.mover, event.state)):
            return Cue(name, event.pos, carries=3.0)
        case events.Ring():
            return Cue("toll", event.pos, carries=40.0, weight=VITAL)
        case events.Chime() if event.sound:
            return Cue(event.sound, event.pos, event.carries, event.volume, VITAL)
        case events.Shatter():
            is_glass = sim.catalog.materials[event.material].impact == "shards"
            return Cue("shatter" if is_glass else "collapse", event.pos, carries=8.0)
        case events.Splash() if event.is_body:
            return Cue("splash", event.pos, 4.0, loudness_at(event.speed))
        case events.Splash():
            return Cue("plop", event.pos, carries=3.0, weight=TRIFLING)
        case events.Launch():
            return Cue("whoosh", event.pos, carries=5.0)
        case events.Teleport():
            return Cue("whoosh", event.end, carries=5.0)
    return None


def drones_of_machinery(sim: Simulation) -> Iterator[tuple[int, Cue]]:
    """What sounds for as long as its state lasts, by the entity that it comes from."""
    for number, fixture in sim.state.fixtures.items():
        name, volume, carries = "", 1.0, 3.0
        if fixture.state == "on":
            name, volume, carries = sound_of(sim.level.entities[number])
        elif fixture.state in ("opening", "closing"):
            name = _RUNNING.get(sim.layout.tracks[number].mover, "")
        if name:
            yield number, Cue(name, place_of(sim, number), carries, volume)
