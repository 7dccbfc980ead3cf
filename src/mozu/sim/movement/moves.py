"""Where lying down and the maneuvers come into a tick. Whoever does neither costs one test."""

from typing import Any

from mozu.core.arrays import Bools
from mozu.sim.command import Control
from mozu.sim.movement import dragging, ledge_climbing, maneuvers, prone, takedowns
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import numbers_where
from mozu.sim.state.game import Creature
from mozu.sim.state.moves import Maneuver

_BEGINNING = Control.JUMP | Control.PRONE
Busy = list[tuple[Creature, Any]]  # each with its body's row as the tick began


def grapple(sim: Simulation) -> None:
    """Takedowns and drags, which concern two creatures, begin and end before anybody moves."""
    strike = Control.STRIKE
    busy = [each for each in sim.state.creatures if each.maneuver or each.command.pressed & strike]
    if not busy:
        return
    for creature in busy:
        if (maneuver := creature.maneuver) and maneuver.kind != "climb":
            (dragging if maneuver.kind in ("drag", "dragged") else takedowns).hold_on(sim, creature, maneuver)
    takedowns.begin_takedowns(sim, [each for each in busy if each.command.pressed & Control.STRIKE])


def begin_moves(sim: Simulation, only: Creature | None) -> Busy:
    """Before anybody wishes to walk."""
    creatures, bodies = [only] if only else sim.state.creatures, sim.state.bodies
    in_the_air = set(numbers_where(bodies["velocity"][:, 2]))
    busy = [
        each
        for each in creatures
        if each.maneuver or each.prone or each.command.held & _BEGINNING or each.number in in_the_air
    ]
    if not busy:
        return []
    if waiting := sim.waiting():
        busy = [each for each in busy if each.number not in waiting]
    for creature in busy:
        if creature.maneuver:
            maneuvers.tie_hands(creature)
        elif creature.is_alive and (creature.prone or creature.command.held & Control.PRONE):
            prone.wish_to_lie(sim, creature)
        elif creature.is_alive:
            ledge_climbing.try_ledge(sim, creature)
    return [
        (each, bodies[each.number].copy()) for each in busy if each.maneuver or (each.prone and each.is_alive)
    ]


def steer_moves(sim: Simulation, busy: Busy, is_moved: Bools) -> None:
    """After everyone has wished to walk. A climber is moved here, and so taken out of `is_moved`."""
    for creature, _ in busy:
        match maneuver := creature.maneuver:
            case None if creature.prone:
                sim.state.bodies["wished_height"][creature.number] = prone.wished_height(creature.prone)
            case Maneuver(kind="climb"):
                is_moved[creature.number] = False
                ledge_climbing.haul(sim, creature, maneuver)
            case Maneuver(kind="takedown"):
                takedowns.steer(sim, creature, maneuver)
            case Maneuver(kind="drag" | "dragged"):
                dragging.steer(sim, creature, maneuver)


def finish_moves(sim: Simulation, busy: Busy, only: Creature | None) -> None:
    """After the bodies have moved."""
    for creature, before in busy:
        if creature.prone and creature.is_alive:
            prone.lie(sim, creature, creature.prone, before)
        elif creature.prone:
            dragging.trail(sim, creature, creature.prone, tuple(before["position"].tolist()))
    for player in sim.state.players:
        if (creature := sim.creature_of(player)) is (only or creature):
            player.view_limits = None
            if creature.is_alive and creature.maneuver:
                player.view_limits = maneuvers.view_limits(creature.maneuver, sim.state.tick)
            elif creature.is_alive and creature.prone:
                player.view_limits = prone.view_limits(creature.prone)
