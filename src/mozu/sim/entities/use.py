"""What `+use` would do where a player stands, and doing it."""

import math
from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.core.content.phrases import Phrase, Words
from mozu.geometry.bvh import only_part
from mozu.level.collision import CollisionMask, Trace
from mozu.sim.angles import ahead, angles_towards, direction, towards, wrapped
from mozu.sim.characters.poses import first_creature_hit
from mozu.sim.command import Control
from mozu.sim.entities.collision_parts import GONE, place_of
from mozu.sim.entities.door_easing import be_heard, begin_easing, keep_easing, would_ease
from mozu.sim.entities.movers import activate_mover, announce, is_locked, is_opening_or_open, send
from mozu.sim.entities.pushing import stands_on
from mozu.sim.entities.targets import show_message
from mozu.sim.events import Use
from mozu.sim.layout.mover_tracks import TOGGLES
from mozu.sim.movement import dragging
from mozu.sim.physics.loose.blows import props_along
from mozu.sim.physics.objects import centre_of
from mozu.sim.physics.pickups import in_the_way
from mozu.sim.physics.swapping import gun_in_reach, swap
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature, entity_id
from mozu.sim.state.player import Player
from mozu.sim.story import keys

REACH = 2.5  # metres from the eye
ASIDE, ABOVE_OR_BELOW = 35.0, 60.0  # degrees by which the look may miss a door or button
# Degrees; the small go first.
_HANDICAPS = {"button": 0.0, "door": 28.0, "hinged_door": 28.0, "lift": 100.0}
_SHUTTING = ("use.close", "use.ease_shut")


class UseTarget(NamedTuple):
    prompt: Words  # empty if there is nothing to show
    name: str
    position: Vec
    id: int
    mover: int | None = None
    is_refused: bool = False
    body: int | None = None  # a dead man to drag, or to let go
    gun: int | None = None  # the row of one that lies there, to take in place of his own


def use_target(sim: Simulation, player: Creature) -> UseTarget | None:
    """What has a prompt comes before a body or a gun, but for a door beside one that he looks at."""
    maneuver = player.maneuver
    if not player.is_alive or (maneuver and maneuver.kind != "drag"):
        return None
    offer = _machine_or_name(sim, player)
    corpse = sim.state.creatures[maneuver.other] if maneuver and maneuver.other is not None else None
    if offer and offer.prompt:
        is_door = offer.mover is not None and sim.layout.tracks[offer.mover].is_door
        if not is_door or (offer.prompt not in _SHUTTING if corpse else _looks_at(sim, player, offer.mover)):
            return offer
    corpse = corpse or dragging.body_in_reach(sim, player)
    row, is_looked_at = gun_in_reach(sim, player) or (None, False)
    if row is not None and (is_looked_at or not (corpse or (offer and offer.prompt))):
        return _offer_to_swap(sim, player, row)
    if corpse:
        prompt = "use.let_go" if maneuver else "use.drag"
        return UseTarget(prompt, corpse.name, sim.position(corpse), corpse.id, body=corpse.number)
    return offer


def _offer_to_swap(sim: Simulation, player: Creature, row: int) -> UseTarget:
    obj, kinds = sim.state.physics_objects[row], sim.catalog.weapons
    old = in_the_way(sim, player, obj.weapon)
    assert old
    prompt = Phrase("use.swap", {"new": kinds[obj.weapon].title, "old": kinds[old.kind].title})
    return UseTarget(prompt, obj.name, centre_of(sim, row), obj.id, gun=row)


def _looks_at(sim: Simulation, player: Creature, number: int | None) -> bool:
    eye, look = sim.eye(player), direction(player.command.heading, player.command.pitch)
    wall = sim.level.collision.trace(eye, ahead(eye, look, REACH), CollisionMask.ALL)
    return wall is not None and number in sim.layout.groups.get(wall.entity, ())


def _machine_or_name(sim: Simulation, player: Creature) -> UseTarget | None:
    """The mover that he looks at, or nearly; else the lift that he stands on; else anything with a name."""
    eye, look = sim.eye(player), direction(player.command.heading, player.command.pitch)
    wall = sim.level.collision.trace(eye, ahead(eye, look, REACH), CollisionMask.ALL)
    for prop in props_along(sim, eye, look, wall.distance if wall else REACH):
        if sim.level.entities[prop.entity].name:
            wall = Trace(
                prop.distance, ahead(eye, look, prop.distance), prop.normal, prop.material, prop.entity
            )
            break
    named = None
    if struck := first_creature_hit(sim, eye, look, wall.distance if wall else REACH, player):
        named = _offer_by_name(sim, struck[1].name, sim.position(struck[1]), struck[1].id)
    elif wall and (name := sim.level.entities[wall.entity].name):
        named = _offer_by_name(sim, name, wall.position, entity_id(wall.entity))
    if named and named.prompt and not (wall and wall.entity in sim.layout.tracks):
        return named
    movers = [each for each in sim.layout.movers_near(eye, REACH) if _prompt(sim, player, each)]
    misses = [
        (_miss(sim, player, each, eye, look, bool(wall and wall.entity == each)), each) for each in movers
    ]
    miss, number = min(misses, default=(math.inf, 0))
    if miss == math.inf:
        return None if wall and wall.entity in sim.layout.tracks else named
    name = sim.level.entities[number].name
    prompt = sim.state.prompts.get(name) or _prompt(sim, player, number)
    is_refused = is_locked(sim, number) and not keys.can_unlock(sim, number, player)
    return UseTarget(prompt, name, place_of(sim, number), entity_id(number), number, is_refused)


def obey_use(sim: Simulation, player: Player) -> None:
    """Once for each press; a key that is held on the way to a door opens it as it comes into reach."""
    user = sim.creature_of(player)
    held, pressed = user.command.held & Control.USE, user.command.pressed & Control.USE
    player.is_use_pending = bool(pressed or (player.is_use_pending and held))
    if (
        player.is_use_pending
        and (offer := use_target(sim, user))
        and (pressed or offer.body is offer.gun is None)
    ):
        player.is_use_pending = False
        _take_offer(sim, user, offer)


def work_hands(sim: Simulation) -> None:
    """Soldiers who press `+use` as a player would, and everybody who is easing a door."""
    use = Control.USE
    for creature in [each for each in sim.state.creatures if each.easing or each.command.pressed & use]:
        if (easing := creature.easing) is None:
            if not creature.is_player and (offer := use_target(sim, creature)):
                _take_offer(sim, creature, offer)
        elif easing.since < sim.state.tick:
            eye = sim.eye(creature)
            keep_easing(
                sim, creature, easing, math.dist(eye, _nearest_on(sim, easing.door, eye)) < REACH + 0.5
            )


def _take_offer(sim: Simulation, user: Creature, offer: UseTarget) -> None:
    if offer.gun is not None:
        swap(sim, user, offer.gun)
    elif offer.body is None:
        sim.emit(Use(offer.name or None, user.name, offer.position, offer.id, user.id))
        if offer.mover is not None:
            _work(sim, offer.mover, user)
    elif user.maneuver:
        dragging.let_go(sim, user)
    elif not sim.state.creatures[offer.body].maneuver:
        dragging.take_hold(sim, user, sim.state.creatures[offer.body])


def _work(sim: Simulation, number: int, by: Creature) -> None:
    if is_locked(sim, number) and not keys.try_key(sim, number, by):
        announce(sim, number, "locked")
        show_message(sim, number)
    elif sim.layout.tracks[number].mover == "button":
        activate_mover(sim, number, by)
    elif would_ease(sim, by, number) and by.command.held & Control.USE:
        begin_easing(sim, by, number, not is_opening_or_open(sim.state.entity_states[number]))
    else:
        send(sim, number, not is_opening_or_open(sim.state.entity_states[number]), by)
        be_heard(sim, by, number)


def _offer_by_name(sim: Simulation, name: str, position: Vec, id_: int) -> UseTarget:
    return UseTarget(sim.state.prompts.get(name, ""), name, position, id_)


def _prompt(sim: Simulation, player: Creature, number: int) -> Words:
    """Empty while using it would do nothing."""
    track, state = sim.layout.tracks[number], sim.state.entity_states[number].state
    if track.shot or track.path or (track.is_touched and track.mover == "lift"):
        return ""
    is_idle = track.mover == "button" and not sim.level.entities[number].keys.get("target")
    if track.is_touched and (is_idle or (track.is_door and not is_locked(sim, number))):
        return ""
    if state in GONE or state == "opening" or (state == "closing" and not track.is_door):
        return ""
    if is_locked(sim, number):
        return _locked_prompt(sim, player, number) if state in ("closed", "ajar") else ""
    if track.mover == "button":
        return (sim.level.entities[number].keys.get("prompt") or "use.press") if state == "closed" else ""
    if track.mover == "lift":
        is_rising = (state == "closed") == (track.shift[2] > 0.0)
        deck = track.high[2] + track.shift[2] * sim.state.entity_states[number].travel
        is_away = abs(deck - sim.position(player)[2]) > abs(track.shift[2]) / 2 and not _is_riding(
            sim, player, number
        )
        return "use.call" if is_away else "use.up" if is_rising else "use.down"
    is_careful = would_ease(sim, player, number)
    if state == "open":
        return _SHUTTING[is_careful] if track.wait is not None or track.flags & TOGGLES else ""
    return "use.ease" if is_careful else "use.open"


def _locked_prompt(sim: Simulation, player: Creature, number: int) -> Words:
    if not keys.needed_key(sim, number):
        return "use.locked"
    return "use.unlock" if keys.can_unlock(sim, number, player) else keys.lack_of_key(sim, number)


def _is_riding(sim: Simulation, player: Creature, number: int) -> bool:
    own = only_part(sim.level.collision.bvh, sim.layout.tracks[number].part)
    return bool(sim.state.bodies["on_ground"][player.number]) and stands_on(own, sim.position(player))


def _miss(sim: Simulation, player: Creature, number: int, eye: Vec, look: Vec, is_met: bool) -> float:
    """Degrees by which he looks past it, plus its handicap; infinite if he cannot reach or see it."""
    track, command = sim.layout.tracks[number], player.command
    if is_met or (track.mover == "lift" and _is_riding(sim, player, number)):
        return _HANDICAPS[track.mover]
    nearest = _nearest_on(sim, number, eye)
    point = _nearest_on(sim, number, ahead(eye, look, math.dist(eye, nearest) + 0.2))
    heading, pitch = angles_towards(eye, point)
    aside, above = abs(wrapped(heading - command.heading)), abs(pitch - command.pitch)
    if math.dist(eye, nearest) > REACH or aside > ASIDE or above > ABOVE_OR_BELOW:
        return math.inf
    wall = sim.level.collision.trace(eye, ahead(point, towards(point, eye), 0.03), CollisionMask.BULLETS)
    if wall and wall.entity not in sim.layout.groups[number]:
        return math.inf
    return math.hypot(aside, above) + _HANDICAPS[track.mover]


def _nearest_on(sim: Simulation, number: int, point: Vec) -> Vec:
    """Of its box as it stands now; of a lift, anywhere in the shaft that its riders' heads pass through."""
    track, travel = sim.layout.tracks[number], sim.state.entity_states[number].travel
    low, high = track.low, track.high
    if track.mover == "lift":
        travel, rise = 0.0, track.shift[2]
        low, high = (*low[:2], high[2] + min(rise, 0.0)), (*high[:2], high[2] + max(rise, 0.0) + 1.0)
    home = track.carried(point, travel, 0.0)
    x, y, z = (min(max(each, least), most) for each, least, most in zip(home, low, high, strict=True))
    return track.carried((x, y, z), 0.0, travel)
