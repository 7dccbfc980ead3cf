"""Binoculars: bringing them up with one key, and marking for a team the foes that are held in their view."""

import math

from mozu.core.strictmath import cos
from mozu.sim.ai.visibility import clearness, is_in_view
from mozu.sim.angles import direction, towards
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.definitions.weapons import Spotting
from mozu.sim.events import Marked
from mozu.sim.physics.explosions import visibility_points
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature, Mark
from mozu.sim.state.gun import Gun
from mozu.sim.weapons.context import WeaponContext
from mozu.sim.weapons.inventory import draw

GLANCE = ticks(0.1)  # between two looks
CLEAR_ENOUGH = 0.35  # of the air, with its smoke, fog and leaves


def _binoculars(hands: WeaponContext) -> Gun | None:
    kinds = hands.sim.catalog.weapons
    return next((gun for gun in (hands.gun, *hands.owner.guns) if kinds[gun.kind].action == "look"), None)


def wants_binoculars(hands: WeaponContext) -> bool:
    return hands.presses(Control.BINOCULARS) and _binoculars(hands) is not None


def toggle(hands: WeaponContext) -> None:
    """They go to the eyes, wherever they were. From there they go away, for what was held before."""
    owner, binoculars = hands.owner, _binoculars(hands)
    assert binoculars is not None
    if binoculars is hands.gun and binoculars.is_raised:
        draw(hands.sim, owner, owner.guns[min(owner.drawn_before, len(owner.guns) - 1)])
        return
    if binoculars is not hands.gun:
        draw(hands.sim, owner, binoculars)
    binoculars.is_raised = True


def raise_or_lower(hands: WeaponContext) -> None:
    hands.gun.trigger.spend()
    hands.gun.is_raised = not hands.gun.is_raised


def update_marks(sim: Simulation) -> None:
    state, now = sim.state, sim.state.tick
    if now % GLANCE == 0:
        for looker in state.creatures:
            if looker.is_aiming and looker.is_alive and looker.gun and looker.blinded_until <= now:
                kind = sim.catalog.weapons[looker.gun.kind]
                if kind.spotting:
                    _look(sim, looker, kind.spotting)
    if state.marks:
        state.marks = [
            mark
            for mark in state.marks
            if state.creatures[mark.target].is_alive and (mark.until > now or now - mark.seen_at < GLANCE)
        ]


def _look(sim: Simulation, looker: Creature, spotting: Spotting) -> None:
    now, marks = sim.state.tick, {mark.target: mark for mark in sim.state.marks if mark.team == looker.team}
    for foe in sim.living():
        if looker.is_foe_of(foe) and _is_held_in_view(sim, looker, foe, spotting):
            if foe.number not in marks:
                marks[foe.number] = Mark(looker.team, foe.number, now, now)
                sim.state.marks.append(marks[foe.number])
            mark = marks[foe.number]
            mark.seen_at = now
            if now - mark.since >= ticks(spotting.dwell):
                if not mark.until:
                    sim.emit(Marked(foe.name, looker.name, looker.team, looker.number, foe.id, looker.id))
                mark.until = max(mark.until, now + ticks(spotting.lasts))


def _is_held_in_view(sim: Simulation, looker: Creature, foe: Creature, spotting: Spotting) -> bool:
    eye, (ahead_x, ahead_y, ahead_z) = (
        sim.eye(looker),
        direction(looker.command.heading, looker.command.pitch),
    )
    if math.dist(eye, sim.position(foe)) > spotting.range:
        return False
    least = cos(math.radians(spotting.cone / 2))
    for point in map(tuple, visibility_points(sim, foe).tolist()):
        x, y, z = towards(eye, point)
        is_in_field = x * ahead_x + y * ahead_y + z * ahead_z >= least
        if is_in_field and is_in_view(sim, eye, point) and clearness(sim, eye, point) >= CLEAR_ENOUGH:
            return True
    return False
