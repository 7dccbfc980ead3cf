"""What a player's crosshair is on, and the order that fits it."""

import math
from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.core.strictmath import tan
from mozu.level.collision import CollisionMask
from mozu.level.materials import SKY_MATERIAL
from mozu.sim.ai.soldier import above
from mozu.sim.ai.visibility import clearness, distance_from_segment, is_in_view
from mozu.sim.angles import ahead, direction
from mozu.sim.command import Order, Verb
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.rooms import doorway_at, last_doorway
from mozu.sim.state.game import Creature

FURTHEST = 150.0  # metres
OWN_FEET = 1.2
_LEEWAY = tan(math.radians(2.0))  # by which the crosshair may miss a man, beside his own width
_THROUGH_DOORWAY = 25.0  # metres within which looking through one means it
_MADE_OUT = 0.3  # the least share of light that must get through smoke, fog and leaves


class Pointed(NamedTuple):
    verb: Verb | None  # that fits; none for the sky
    place: Vec | None = None  # on the floor
    foe: int | None = None  # his id

    def order(self, verb: Verb | None) -> Order | None:
        """None if it needs something that is not being pointed at."""
        if verb == "attack":
            return None if self.foe is None else Order(verb, target=self.foe)
        if verb in ("move", "clear"):
            return self.place and Order(verb, self.place)
        return verb and Order(verb)


def pointed_at(sim: Simulation, player: Creature, heading: float, pitch: float) -> Pointed:
    eye, way, squad = sim.eye(player), direction(heading, pitch), sim.state.player_squads.get(player.number)
    other_way: Verb = "hold" if squad and squad.order.verb == "follow" else "follow"
    wall = sim.level.collision.trace(eye, ahead(eye, way, FURTHEST), CollisionMask.CREATURES)
    if man := man_at(sim, player, eye, way):
        if man.is_foe_of(player):
            return Pointed("attack", sim.position(man), man.id)
        return Pointed(other_way, sim.position(man))
    if wall is None or wall.material == SKY_MATERIAL:
        return Pointed(None)
    is_floor = wall.normal[2] > 0.6
    place = wall.position if is_floor else _floor_under(sim, ahead(wall.position, wall.normal, 0.45))
    if is_floor and math.dist(place, sim.position(player)) < OWN_FEET:
        return Pointed(other_way, place)
    track = sim.layout.tracks.get(wall.entity)
    if track and track.is_door:
        return Pointed("clear", (*track.middle[:2], track.low[2]))
    if is_floor:
        return Pointed("clear" if doorway_at(sim, place) else "move", place)
    path = sim.nav.path(sim.position(player), place)
    if path.found and (doorway := last_doorway(sim, path)):
        level = (*doorway.middle[:2], eye[2]), eye, (*wall.position[:2], eye[2])
        is_near = math.dist(eye, doorway.middle) < _THROUGH_DOORWAY
        if is_near and distance_from_segment(*level) < doorway.width / 2:
            return Pointed("clear", place)
    return Pointed("move", place)


def _floor_under(sim: Simulation, point: Vec) -> Vec:
    floor = sim.level.collision.trace(point, above(point, -FURTHEST), CollisionMask.CREATURES)
    return floor.position if floor else point


def man_at(sim: Simulation, player: Creature, eye: Vec, way: Vec) -> Creature | None:
    """An enemy before a squad-mate, and else whoever is nearest to the crosshair."""
    found, end = [], ahead(eye, way, FURTHEST)
    for each in sim.living():
        is_foe, feet, head = each.is_foe_of(player), sim.position(each), sim.eye(each)
        if is_foe or (each.mate and each.mate.leader == player.number):
            parts = [above(feet, (head[2] - feet[2]) * share) for share in (0.3, 0.65, 1.0)]
            distance, miss = (
                math.dist(eye, head),
                min(distance_from_segment(part, eye, end) for part in parts),
            )
            if miss < 0.35 + is_foe * _LEEWAY * distance and any(
                is_in_view(sim, eye, part) and clearness(sim, eye, part) > _MADE_OUT for part in parts
            ):
                found.append((not is_foe, miss / max(distance, 0.1), each.number))
    return sim.state.creatures[min(found)[2]] if found else None
