"""What the hands need to know of the player, in one frame."""

from dataclasses import dataclass

from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.sim.state.game import Creature
from mozu.sim.state.gun import Gun

_STOWING = 0.2  # the share of a quick throw that goes to lowering the weapon in hand


@dataclass(frozen=True, slots=True)
class ViewmodelInput:
    tick: float
    player: Creature
    gun: Gun
    weapon: str  # the kind that is seen, which in a quick throw is not the gun's
    action: str | None  # the clip of whatever the hands are busy with
    progress: float  # through that, from 0 to 1
    heading: float
    pitch: float
    velocity: Vec
    on_ground: bool


def _grenade(viewer: Viewer) -> str:
    """The kind being lobbed. The last one is no longer carried once it has left the hand."""
    kinds = viewer.sim.catalog.weapons
    names = [*(gun.kind for gun in viewer.me.guns), *kinds]
    return next(name for name in names if kinds[name].action == "throw" and kinds[name].blast)


def viewmodel_input(viewer: Viewer, tick: float) -> ViewmodelInput | None:
    """None if the player's hands are empty, or dead."""
    player, body = viewer.me, viewer.sim.state.bodies[viewer.me.number]
    gun = player.gun
    if gun is None or not player.is_alive:
        return None
    weapon, action, progress = gun.kind, None if gun.state == "ready" else gun.clip, gun.progress(tick)
    if gun.state == "lobbing" and progress < _STOWING:
        action, progress = "stow", progress / _STOWING
    elif gun.state == "lobbing":
        weapon, progress = _grenade(viewer), (progress - _STOWING) / (1.0 - _STOWING)
    motion = *viewer.aim, tuple(body["velocity"].tolist()), bool(body["on_ground"])
    return ViewmodelInput(tick, player, gun, weapon, action, progress, *motion)
