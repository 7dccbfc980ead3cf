"""What a tick's events tell a player about his own hits. The marker, the kick, rumble and sound share it."""

from typing import Literal

from mozu.client.viewer import Viewer
from mozu.sim.events import Death, Down, Event, Hit

Outcome = Literal["armour", "body", "head", "kill"]
_RANKS: dict[Outcome, int] = {"armour": 0, "body": 1, "head": 2, "kill": 3}


def outcome_of(hit: Hit) -> Outcome:
    """Short of a kill, which is an event of its own."""
    return "armour" if hit.armour else "head" if hit.zone == "head" else "body"


def confirmed(viewer: Viewer, events: list[Event]) -> Outcome | None:
    """The best that he did to anybody else. A takedown needs no telling."""
    me, outcomes = viewer.me.id, list[Outcome]()
    for event in () if viewer.free_camera else events:
        if isinstance(event, Hit | Death | Down) and event.by_id == me and event.target_id != me:
            if isinstance(event, Death) and event.silent:
                return None
            outcomes.append(outcome_of(event) if isinstance(event, Hit) else "kill")
    return max(outcomes, key=_RANKS.__getitem__, default=None)
