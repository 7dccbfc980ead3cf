"""The sounds of what moves and reacts, and of water."""

from mozu.sim import events
from mozu.sim.events import Event
from mozu.sim.fixtures.ornaments import sound_of
from mozu.sim.fixtures.parts import place_of
from mozu.sim.simulation import Simulation
from mozu.view.audio.cues import LOUDEST_SPEED, Cue

_RUNNING = {"door": "rollers", "lift": "motor"}
_TRAVELS = {
    **{(mover, "locked"): "rattle" for mover in ("door", "hinged_door", "button")},
    **{(mover, "closed"): "slam" for mover in ("door", "hinged_door", "lift")},
    **{(mover, "opening"): "latch" for mover in ("door", "hinged_door", "lift")},
    ("lift", "open"): "slam",
    ("lift", "closing"): "latch",
    ("button", "opening"): "button",
}


def cue_of_machinery(event: Event) -> Cue | None:
    match event:
        case events.Travel() if name := _TRAVELS.get((event.mover, event.state)):
            return Cue(name, event.pos, carries=3.0)
        case events.Ring():
            return Cue("toll", event.pos, carries=25.0)
        case events.Chime() if event.sound:
            return Cue(event.sound, event.pos, event.carries, event.volume)
        case events.Splash() if event.is_body:
            return Cue("splash", event.pos, 4.0, min(event.speed / LOUDEST_SPEED, 1.0))
        case events.Splash():
            return Cue("plop", event.pos, carries=3.0)
        case events.Launch():
            return Cue("whoosh", event.pos, carries=5.0)
        case events.Teleport():
            return Cue("whoosh", event.end, carries=5.0)
    return None


def drones_of(sim: Simulation) -> dict[int, Cue]:
    """What sounds for as long as its state lasts, by the entity that it comes from."""
    drones = {}
    for number, fixture in sim.state.fixtures.items():
        if fixture.state == "on":
            name, volume, carries = sound_of(sim.level.entities[number])
            drones[number] = Cue(name, place_of(sim, number), carries, volume)
        elif fixture.state in ("opening", "closing"):
            drones[number] = Cue(
                _RUNNING.get(sim.layout.tracks[number].mover, ""), place_of(sim, number), 3.0
            )
    return {number: cue for number, cue in drones.items() if cue.name}
