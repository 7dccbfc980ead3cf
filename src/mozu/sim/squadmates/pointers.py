"""A player points out a place, an enemy or an item, and his team sees a mark on it for a few seconds."""

import math

from mozu.core.arrays import Vec
from mozu.level.collision import CollisionMask
from mozu.level.materials import SKY_MATERIAL
from mozu.sim.ai.visibility import distance_from_segment, is_in_view
from mozu.sim.angles import ahead, direction
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.events import Point
from mozu.sim.physics.objects import places_of
from mozu.sim.physics.pickups import title_of
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.pointing import FURTHEST, man_at
from mozu.sim.state.player import Player, Pointer

LASTS, PAUSE = ticks(6.0), ticks(1.0)
_ITEM_RADIUS, _LEEWAY = 0.35, 0.02  # metres, and more for each metre of range


def point_out(sim: Simulation) -> None:
    """One who is down can still point."""
    now = sim.state.tick
    for player in sim.state.players:
        if (command := sim.commands.get(player.name)) and command.pressed & Control.POINT:
            me, last = sim.creature_of(player), player.pointer
            is_free = me.is_alive and not sim.state.story.scene and not (last and now - last.since < PAUSE)
            if is_free and (pointer := _traced(sim, player)):
                player.pointer = pointer
                sim.emit(Point(me.name, me.team, pointer.at, pointer.place, me.id, pointer.target))


def _traced(sim: Simulation, player: Player) -> Pointer | None:
    """None for the sky."""
    me, now = sim.creature_of(player), sim.state.tick
    eye, way = sim.eye(me), direction(*player.view)
    if (man := man_at(sim, me, eye, way)) and man.is_foe_of(me):
        return Pointer("enemy", sim.eye(man), now, man.id)
    end = ahead(eye, way, FURTHEST)
    if item := _item_at(sim, eye, end):
        return item
    wall = sim.level.collision.trace(eye, end, CollisionMask.SIGHT)
    return Pointer("place", wall.position, now) if wall and wall.material != SKY_MATERIAL else None


def _item_at(sim: Simulation, eye: Vec, end: Vec) -> Pointer | None:
    found = [
        (miss, place, obj.id, title_of(sim, obj))
        for obj, place in places_of(sim, "lying")
        if (miss := distance_from_segment(place, eye, end)) < _ITEM_RADIUS + _LEEWAY * math.dist(eye, place)
        and is_in_view(sim, eye, place)
    ]
    if not found:
        return None
    _, place, id_, title = min(found)
    return Pointer("item", place, sim.state.tick, id_, title)
