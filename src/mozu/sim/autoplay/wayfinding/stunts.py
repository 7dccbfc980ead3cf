"""What the bot does once it has walked up to a gap, a button, a bank or a deck."""

import math

from mozu.core.arrays import Vec
from mozu.geometry.bvh import only_part
from mozu.level.collision import CollisionMask
from mozu.sim.ai.soldier import above
from mozu.sim.angles import ahead, angles_towards, towards
from mozu.sim.autoplay import weapons
from mozu.sim.autoplay.bot import Bot
from mozu.sim.autoplay.wayfinding.leaps import BRINK, TAKE_OFF, flight_time
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.entities.pushing import stands_on
from mozu.sim.movement.walking import SPRINTING_SPEED, WALKING_SPEED
from mozu.sim.routes.move_input import set_move_input
from mozu.sim.state.bodies import GROUND_GRIP, STANDING_HEIGHT
from mozu.sim.state.mind import NOBODY

MOVING = ("opening", "closing", "moving", "waiting")
_MOST_FAILURES = 64  # that it remembers
_TELEPORTED = 4.0  # metres from where it last made headway
_BOARDS_FROM = 3.2  # metres from a train's deck
_AFLOAT = 0.7  # metres above its route at which it swims


def carrier_of(bot: Bot) -> int | None:
    """The mover that it is riding."""
    sim = bot.sim
    for number in sim.layout.movers_near(bot.here, 0.5):
        track = sim.layout.tracks[number]
        is_going = sim.state.entity_states[number].state in MOVING and track.mover != "button"
        if is_going and track.has_far_stop and _is_aboard(bot, number):
            return number
    return None


def _is_aboard(bot: Bot, number: int) -> bool:
    return stands_on(only_part(bot.sim.level.collision.bvh, bot.sim.layout.tracks[number].part), bot.here)


def is_displaced(bot: Bot) -> bool:
    """By a teleporter or a lift, so that its plan is out of date."""
    if bot.sim.level.rules == "mozu":
        return False
    is_carried = bot.goal.task != "board" and carrier_of(bot) is not None
    return is_carried or math.dist(bot.here, bot.pilot.anchor) > _TELEPORTED


def plan_afresh(bot: Bot) -> None:
    bot.pilot.goal, bot.pilot.anchor = None, bot.here
    bot.enter("plan")


def fail(bot: Bot) -> None:
    """Each failure makes another way seem better."""
    title, failures = bot.goal.title, bot.pilot.failures
    bot.note(f"fails to {title}")
    failures[title] = failures.pop(title, 0) + 1
    bot.pilot.failures = dict(list(failures.items())[-_MOST_FAILURES:])
    plan_afresh(bot)


def _move(bot: Bot, velocity: Vec) -> None:
    speed = math.hypot(*velocity[:2])
    is_quick = speed > WALKING_SPEED * bot.me.pace
    top = max((SPRINTING_SPEED if is_quick else WALKING_SPEED) * bot.me.pace, speed)
    set_move_input(bot.me, velocity[0] / top, velocity[1] / top)
    bot.hold(Control.SPRINT * is_quick)


def _head_for(bot: Bot, point: Vec, most: float = 4.0) -> float:
    """Gives the metres that are left, across the floor."""
    left = math.dist(bot.here[:2], point[:2])
    if left > 0.02:
        _move(
            bot, ahead((0.0, 0.0, 0.0), towards(bot.here, (*point[:2], bot.here[2])), min(5.0 * left, most))
        )
    return left


def _look_along(bot: Bot, start: Vec, end: Vec) -> bool:
    return math.dist(start[:2], end[:2]) < 0.1 or bot.turn(angles_towards(start, end)[0])


def _is_at_brink(bot: Bot, point: Vec) -> bool:
    step = ahead(bot.here, towards(bot.here, (*point[:2], bot.here[2])), 0.25)
    return bot.sim.level.collision.trace(above(step, 0.6), above(step, -0.7), CollisionMask.CREATURES) is None


def _rush_at(bot: Bot, point: Vec, most: float) -> None:
    """Over a gap or up a step, if one is in the way of a place for its feet."""
    body, left = bot.sim.state.bodies[bot.me.number], _head_for(bot, point, most)
    _look_along(bot, bot.here, point)
    is_held_up = bot.has_spent(0.5) and math.hypot(*body["velocity"][:2]) < 0.5
    must_rise = point[2] > bot.here[2] + 0.3 and (left < 1.0 or is_held_up)
    if must_rise or (left > 1.0 and point[2] > bot.here[2] - 1.0 and _is_at_brink(bot, point)):
        bot.press(Control.JUMP)
    if body["is_swimming"]:
        bot.hold(Control.JUMP if point[2] > bot.here[2] else Control.CROUCH)


def swim_along(bot: Bot) -> None:
    """Its route lies along the bed."""
    route = bot.me.route
    if bot.sim.state.bodies["is_swimming"][bot.me.number] and route.status == "walking":
        rise = route.points[route.next][2] + _AFLOAT - bot.here[2]
        bot.hold(Control.JUMP if rise > 0.0 else Control.CROUCH)


def has_done_it(bot: Bot) -> bool:
    """What it came to touch or shoot has answered."""
    sim, goal = bot.sim, bot.goal
    if goal.entity == NOBODY:
        return math.dist(bot.here[:2], goal.point[:2]) < 0.6 and 0.0 < goal.point[2] - bot.here[2] + 0.5 < 2.2
    state, track = sim.state.entity_states[goal.entity], sim.layout.tracks.get(goal.entity)
    if sim.level.entities[goal.entity].classname in ("trigger_teleport", "trigger_push"):
        return False
    return (
        state.state != track.rest if track else state.state not in ("ready", "intact") or bool(state.inside)
    )


def touch(bot: Bot) -> None:
    goal = bot.goal
    bot.pilot.patience -= 1
    x, y, z = goal.point
    entity = bot.sim.level.entities[goal.entity] if goal.entity != NOBODY else None
    if entity and entity.classname in ("trigger_teleport", "trigger_push"):  # its point is where it leads
        x, y, z = entity.position
    _rush_at(bot, (x, y, z - STANDING_HEIGHT + 0.35 if z > bot.here[2] else z), 5.0)


def shoot(bot: Bot) -> None:
    goal = bot.goal
    bot.pilot.patience -= 1
    distance = math.dist(bot.eye, goal.point)
    if not weapons.wield(bot, weapons.best_gun(bot, distance, 1.0)):
        bot.face(goal.point)
    elif weapons.can_shoot(bot, distance):
        weapons.shoot_at(bot, goal.point)
    else:
        weapons.strike_at(bot, goal.point)


def look_at(bot: Bot) -> None:
    """A gate that is opening, or a foe, whom it fights once it sees him."""
    bot.pilot.patience -= 1
    goal = bot.goal
    bot.face(above(goal.point, 1.5 * (goal.task == "await")))


def _has_taken_off(bot: Bot) -> bool:
    return bot.mind.waits_until > bot.mind.since


def has_landed(bot: Bot) -> bool:
    body = bot.sim.state.bodies[bot.me.number]
    return _has_taken_off(bot) and bool(body["on_ground"] or body["is_swimming"]) and not bot.me.maneuver


def land(bot: Bot) -> None:
    end, body = bot.goal.point, bot.sim.state.bodies[bot.me.number]
    is_there = math.dist(bot.here[:2], end[:2]) < 2.0 and (
        abs(bot.here[2] - end[2]) < 0.7 or body["is_swimming"]
    )
    (plan_afresh if is_there else fail)(bot)


def leap(bot: Bot) -> None:
    """It backs off as far as it needs to, runs up, and steers in the air for where it means to land."""
    goal, body = bot.goal, bot.sim.state.bodies[bot.me.number]
    bot.pilot.patience -= 1
    (x, y, _), rise = towards(goal.stand, (*goal.point[:2], goal.stand[2])), goal.point[2] - goal.stand[2]
    along, aside = (
        (bot.here[0] - goal.stand[0]) * a + (bot.here[1] - goal.stand[1]) * b for a, b in ((x, y), (y, -x))
    )
    is_facing = _look_along(bot, goal.stand, goal.point)
    if not body["on_ground"] and (along > -0.1 or _has_taken_off(bot)):
        bot.mind.waits_until = bot.now + 1
        _hop_to(bot, goal.point)
        return
    brink, lift = (0.0, TAKE_OFF) if goal.task == "jump" else (BRINK, 0.0)
    needed = max((math.dist(goal.stand[:2], goal.point[:2]) - brink) / flight_time(rise, lift), 1.5)
    speed, room = float(body["velocity"][0] * x + body["velocity"][1] * y), brink - along
    spare = 2 * GROUND_GRIP * (max(room, 0.0) - 0.15 * (speed < 0.0)) + max(speed, 0.0) * max(speed, 0.0)
    if not is_facing and not bot.has_spent(1.0):
        _head_for(bot, goal.stand)
    elif spare >= 0.85 * needed * needed or bot.has_spent(2.5):
        _move(bot, ahead((x * needed, y * needed, 0.0), (y, -x, 0.0), -5.0 * aside))
        if lift and along > -0.05 and speed > 0.0:
            bot.press(Control.JUMP)
    else:
        _move(bot, ahead((-3.0 * x, -3.0 * y, 0.0), (y, -x, 0.0), -5.0 * aside))


def has_climbed_out(bot: Bot) -> bool:
    end = bot.goal.point
    return math.dist(bot.here[:2], end[:2]) < 0.15 and bot.here[2] > end[2] - 0.1


def swim(bot: Bot) -> None:
    end = bot.goal.point
    bot.pilot.patience -= 1
    _look_along(bot, bot.here, end)
    depth = float(bot.sim.state.bodies["depth"][bot.me.number])
    _head_for(bot, end if depth < STANDING_HEIGHT or bot.here[2] > end[2] else bot.goal.stand, 6.0)
    bot.hold(Control.JUMP if bot.here[2] < end[2] + 0.2 else 0)


def _deck_of(bot: Bot, seconds: float = 0.0) -> Vec:
    """The middle of its top, so long from now."""
    track, state = bot.sim.layout.tracks[bot.goal.entity], bot.sim.state.entity_states[bot.goal.entity]
    travel = state.travel
    if seconds and track.path and track.path.loops_to is not None:
        travel += track.step * max(ticks(seconds) - max((state.due or 0) - bot.now, 0), 0)
        stops = (knot.travel for knot in track.path.knots if knot.wait != 0 and knot.travel > state.travel)
        travel = min(travel, next(stops, travel))
        travel = (
            travel if travel <= 1.0 else min(travel - 1.0 + track.path.knots[track.path.loops_to].travel, 1.0)
        )
    return track.carried((*track.middle[:2], track.high[2]), 0.0, travel)


def has_ridden(bot: Bot) -> bool:
    return _has_taken_off(bot) and bot.sim.state.entity_states[bot.goal.entity].state not in MOVING


def board(bot: Bot) -> None:
    """It keeps well inside the deck until the mover has come to its next stop."""
    number = bot.goal.entity
    if bot.sim.state.entity_states[number].state in MOVING:
        bot.mind.waits_until = bot.now + 1
    else:
        bot.pilot.patience -= 1
    if _gap_to_deck(bot, bot.here) > -0.7:
        _head_for(bot, _deck_of(bot))


def _gap_to_deck(bot: Bot, point: Vec, seconds: float = 0.0) -> float:
    """Metres across the floor; below 0 it is so far inside."""
    deck, track = _deck_of(bot, seconds), bot.sim.layout.tracks[bot.goal.entity]
    return max(abs(point[axis] - deck[axis]) - (track.high[axis] - track.low[axis]) / 2 for axis in (0, 1))


def is_across(bot: Bot) -> bool:
    is_down = bool(bot.sim.state.bodies["on_ground"][bot.me.number]) and not _is_aboard(bot, bot.goal.entity)
    return is_down and _has_taken_off(bot)


def ferry(bot: Bot) -> None:
    """It waits for the train, hops aboard, and hops off where it comes nearest to the far pier."""
    goal, body = bot.goal, bot.sim.state.bodies[bot.me.number]
    bot.pilot.patience -= 1
    if _is_aboard(bot, goal.entity):
        bot.mind.waits_until = bot.now + 1
    is_leaving = _has_taken_off(bot)
    flight = flight_time(0.0, TAKE_OFF if body["on_ground"] else float(body["velocity"][2]))
    pier, soon = (goal.point, 0.0) if is_leaving else (goal.stand, flight)
    gap, later = (_gap_to_deck(bot, pier, soon + more) for more in (0.0, 0.1))
    is_near = gap < (_BOARDS_FROM if later >= gap else 0.7) and abs(_deck_of(bot, soon)[2] - pier[2]) < 1.1
    _look_along(bot, goal.stand, goal.point)
    if is_near or not body["on_ground"]:
        _hop_to(bot, goal.point if is_leaving else _deck_of(bot, soon))
    else:
        _head_for(bot, _deck_of(bot) if is_leaving else goal.stand)


def _hop_to(bot: Bot, point: Vec) -> None:
    body = bot.sim.state.bodies[bot.me.number]
    lift = TAKE_OFF if body["on_ground"] else float(body["velocity"][2])
    seconds = max(flight_time(point[2] - bot.here[2], lift), 0.15)
    _move(bot, velocity := ahead((0.0, 0.0, 0.0), ahead(point, bot.here, -1.0), 1.0 / seconds))
    is_up_to_speed = math.dist(body["velocity"][:2].tolist(), velocity[:2]) < 0.5
    if body["on_ground"] and (is_up_to_speed or _is_at_brink(bot, point)):
        bot.press(Control.JUMP)
