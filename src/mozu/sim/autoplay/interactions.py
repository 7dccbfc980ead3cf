"""Goals at one of the level's entities: what there is to do with it, and where to stand for that."""

import math

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.core.linalg import norm
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.sim.ai.soldier import above
from mozu.sim.ai.tactical_queries import EYES
from mozu.sim.ai.visibility import distance_from_segment
from mozu.sim.angles import ahead, towards
from mozu.sim.autoplay import weapons
from mozu.sim.autoplay.bot import Bot, spelled
from mozu.sim.autoplay.reachability import footing_from
from mozu.sim.entities.breakable import BARREL_BLAST
from mozu.sim.entities.collision_parts import GONE, place_of
from mozu.sim.entities.use import REACH
from mozu.sim.simulation import Simulation
from mozu.sim.state.pilot import BotGoal, Task

_ROUND_ABOUT = 60.0  # metres more than the way to it that the way to a place beside it may be
_ABOVE_ORIGIN = (0.0, 0.5, 1.0, 2.0)  # metres at which a model is looked for
_INSIDE = 0.35  # of a brush's size, from its middle: where else it is looked for
_SHOOTING_RANGES = (12.0, 35.0, 90.0)  # metres, tried in turn
_GOOD_RANGE, _ARMS_LENGTH = 4.0, 1.3
_BLAST_BERTH = 10.0


def task_at(sim: Simulation, number: int) -> Task | None:
    entity, entity_state, track = (
        sim.level.entities[number],
        sim.state.entity_states.get(number),
        sim.layout.tracks.get(number),
    )
    if (entity_state and entity_state.state in GONE) or entity.classname == "prop_physics":
        return None
    if sim.state.prompts.get(entity.name):
        return "use"
    if entity_state and track:
        return "use" if entity_state.state == "closed" or track.mover == "lift" else None
    if entity_state and entity_state.state == "intact" and entity_state.health > 0.0:
        return "break"
    is_heeded = any(entity.name in script.listens.get("use", ()) for script in sim.state.script_records())
    return "use" if entity.name and is_heeded else None


def gap_to(sim: Simulation, number: int, point: Vec) -> float:
    """Metres from the point to its box."""
    entity = sim.level.entities[number]
    low, high = entity.bounds or (entity.position, entity.position)
    return math.hypot(*(max(a - x, x - b, 0.0) for a, x, b in zip(low, point, high, strict=True)))


def title_of(sim: Simulation, number: int) -> str:
    entity = sim.level.entities[number]
    return f"{task_at(sim, number)} {entity.name or entity.classname} at {spelled(entity.position)}"


def toughness(bot: Bot, number: int) -> float:
    """Its health; or none, if a friend is so near it that no rocket should be thought of."""
    place = bot.sim.level.entities[number].position
    is_risky = any(math.dist(each, place) < _BLAST_BERTH for each in _friends(bot))
    return 0.0 if is_risky else bot.sim.state.entity_states[number].health


def interaction_at(bot: Bot, number: int) -> BotGoal | None:
    """None if there is nothing to do, it has just been tried, or there is nowhere to do it from."""
    task, title = task_at(bot.sim, number), title_of(bot.sim, number)
    if task is None or not bot.may_try(title):
        return None
    for nearest, furthest in _ranges(bot, number, task):
        if found := _vantage(bot, number, nearest, furthest):
            return BotGoal(task, title, *found, within=0.2, entity=number, rest=8.0)
    bot.note(f"finds nowhere from which to {title}")
    bot.rest(title, 2.0)
    return None


def _ranges(bot: Bot, number: int, task: Task) -> list[tuple[float, float]]:
    if task == "use":
        return [(0.0, REACH - 0.8), (0.0, REACH - 0.25)]
    if not weapons.carried(bot, lambda kind: kind.action == "shoot"):
        return [(0.0, _ARMS_LENGTH)] if bot.me.guns else []
    is_barrel = bot.sim.level.entities[number].classname == "misc_barrel"
    is_tough = toughness(bot, number) > weapons.TOUGH or not weapons.has_rounds(bot)
    launcher = weapons.carried(bot, lambda kind: kind.missile) if is_tough else None
    blast = (
        BARREL_BLAST.radius if is_barrel else weapons.kind_of(bot, launcher).safe_range if launcher else 0.0
    )
    safe = blast + weapons.BLAST_MARGIN + 0.5 if blast else _GOOD_RANGE
    return [*((safe, safe + each) for each in _SHOOTING_RANGES), (0.0, safe), (0.0, _ARMS_LENGTH)]


def _vantage(bot: Bot, number: int, nearest: float, furthest: float) -> tuple[Vec, Vec] | None:
    """The nearest place on foot from which a part of it shows at such a range, and that part."""
    sim, points = bot.sim, _points_of(bot.sim, number)
    middle: Vec = tuple(points[0].tolist())
    is_shot = task_at(sim, number) == "break" and furthest > REACH
    radius = furthest + float(norm(points - middle, axis=1).max()) / _INSIDE / 2 + EYES
    longest = sim.nav.path(bot.here, footing_from(sim, bot.here, middle) or middle).length + _ROUND_ABOUT
    places = sim.nav.places(bot.here, middle, radius, max(radius / 12, 0.4), longest, one_way=True).points
    eyes = np.repeat(places + np.array((0.0, 0.0, EYES)), len(points), axis=0)
    ends = np.tile(points, (len(places), 1))
    hits = cast_rays(sim.level.collision.bvh, eyes, ends, int(CollisionMask.BULLETS))
    shows = (hits.triangles >= 0) & (sim.level.collision.entities[hits.triangles] == number)
    if number in sim.layout.tracks and not sim.level.entities[number].part:  # a button that stops nothing
        shows = hits.triangles < 0
    for row in np.flatnonzero(shows & (hits.distances >= nearest) & (hits.distances <= furthest)).tolist():
        stand: Vec = tuple(places[row // len(points)].tolist())
        if not (bot.is_near_trap(stand) or (is_shot and _has_friend_behind(bot, stand, middle))):
            met = eyes[row] + (ends[row] - eyes[row]) * hits.distances[row] / math.dist(eyes[row], ends[row])
            return stand, tuple((met if furthest < REACH else ends[row]).tolist())
    return None


def _friends(bot: Bot) -> list[Vec]:
    """And neutrals."""
    return [
        bot.places[each.number]
        for each in bot.sim.living()
        if each is not bot.me and not each.is_foe_of(bot.me)
    ]


def _has_friend_behind(bot: Bot, stand: Vec, target: Vec) -> bool:
    eye = above(stand, EYES)
    end = ahead(target, towards(eye, target), 25.0)
    return any(
        distance_from_segment(above(each, 0.9), eye, end) < 1.2 + 0.06 * math.dist(each, eye)
        for each in _friends(bot)
    )


def _points_of(sim: Simulation, number: int) -> F64:
    """(points, 3), its middle first."""
    entity, middle = sim.level.entities[number], np.array(place_of(sim, number), np.float64)
    if not entity.bounds:
        return middle + np.outer(np.roll(_ABOVE_ORIGIN, -1), (0.0, 0.0, 1.0))
    offsets = np.diag(np.subtract(entity.bounds[1], entity.bounds[0]) * _INSIDE)
    return np.vstack([middle, middle + offsets, middle - offsets])
