"""The guards that a sneaking bot knows of, and how soon it reckons that they would notice it in a place.

It knows of one by seeing or hearing him, or because the HUD shows that he is beginning to notice it.
"""

import math
from collections.abc import Iterable

import numpy as np

from mozu.core.arrays import F64, Bools, Vec
from mozu.core.linalg import matmul, norm
from mozu.core.strictmath import cos, power
from mozu.geometry.vectors import ZERO
from mozu.sim.ai.soldier import above
from mozu.sim.ai.visibility import are_in_view, clearness, is_in_view, light_on
from mozu.sim.ai.vision import CROUCHED, FADING, GLANCE, MADE_OUT, is_ahead
from mozu.sim.angles import ahead, angles_towards, direction
from mozu.sim.autoplay.bot import Bot
from mozu.sim.clock import TICK, ticks
from mozu.sim.definitions.enemies import EnemyKind
from mozu.sim.state.bodies import CROUCHED_HEIGHT, RADIUS
from mozu.sim.state.game import Creature
from mozu.sim.state.mind import NOBODY
from mozu.sim.state.pilot import Watcher

IN_SIGHT = 2 * GLANCE
_LOST_AGAIN = ticks(12.0)  # after which it takes those who found it to have lost it
_WALKED_OFF = ticks(15.0)  # after which it no longer knows where a patrol is
_LAST_CHANCE = ticks(0.5)
_FRESH = ticks(1.5)  # for which he goes on as he was going
_SWEEP = (12.0, 42.0)  # degrees by which he may turn: one who is in sight, and one who is not
_HALF_AS_PLAIN = 15.0  # metres
_KEEN_EARS, _EARSHOT = 6.0, 18.0  # times a footstep's reach; and metres, at most
_CAUTION = 1.3  # he may be warier than he looks
_TOUCH = 1.3  # metres
_LIGHT_CELL = 0.75  # metres within which the light is taken to be the same


def note_watchers(bot: Bot) -> None:
    pilot, now = bot.pilot, bot.now
    _listen(bot)
    if not bot.is_turn(GLANCE):
        return
    news = (
        (foe.number, _news_of(bot, foe, pilot.watchers.get(foe.number)))
        for foe in bot.foes
        if foe.keeps_watch
    )
    pilot.watchers = {number: watcher for number, watcher in news if watcher}
    noticers = [(each.seconds_left, number) for number, each in pilot.watchers.items() if each.gain > 0.0]
    pilot.noticed_by = min(noticers, default=(0.0, NOBODY))[1]
    is_hit, pilot.unhurt = bot.me.health < pilot.unhurt, bot.me.health
    if any(_has_found(bot, foe) for foe in bot.foes) or (is_hit and now - bot.mind.shot_at <= IN_SIGHT):
        if bot.is_sneaking:
            bot.note("is found")
        pilot.found_until, pilot.via = now + _LOST_AGAIN, None


def exposure(bot: Bot, places: F64, watchers: Iterable[int], at_worst: bool = False) -> F64:
    """(places,): the noticing that the keenest of them would gain in a second, if it crouched there.

    `at_worst` is if they turned round, and had a light.
    """
    rates, heads = np.zeros(len(places)), places + np.array((0.0, 0.0, CROUCHED_HEIGHT - 0.1))
    for number in watchers:
        kind = bot.sim.catalog.enemies.get(bot.sim.state.creatures[number].classname, bot.kind)
        watcher = bot.pilot.watchers[number]
        for place in _whereabouts(bot, watcher):
            offsets = places - place
            distances = np.maximum(norm(offsets, axis=1), 1e-6)
            is_seen = distances < kind.sight
            if watcher.heading is not None and not at_worst:
                widest = kind.field_of_view / 2 + _SWEEP[bot.now - watcher.seen_at > _FRESH]
                is_before = (
                    matmul(offsets, direction(watcher.heading)) > cos(math.radians(widest)) * distances
                )
                is_seen &= is_before | (distances < _TOUCH)
            rows, eye = np.flatnonzero(is_seen), above(place, watcher.eyes)
            rows = (
                rows[_show(bot, eye, heads[rows], offsets[rows] / distances[rows, None])]
                if len(rows)
                else rows
            )
            gains = [_plainness(kind, each) * CROUCHED * _CAUTION for each in distances[rows].tolist()]
            rates[rows] = np.maximum(rates[rows], gains)
    rows = np.flatnonzero((rates > FADING) & (not at_worst))
    rates[rows] *= [light_at(bot, (x, y, z)) for x, y, z in places[rows].tolist()]
    return np.maximum(rates - FADING, 0.0)


def light_at(bot: Bot, place: Vec) -> float:
    """On one who crouches there. For the rest of the tick, places near by are taken to be as light."""
    cell = place[0] // _LIGHT_CELL, place[1] // _LIGHT_CELL, place[2] // _LIGHT_CELL
    if cell not in bot.lights:
        bot.lights[cell] = light_on(bot.sim, above(place, CROUCHED_HEIGHT - 0.1))
    return bot.lights[cell]


def is_in_sight(bot: Bot, number: int) -> bool:
    return bot.now - bot.pilot.watchers[number].seen_at <= IN_SIGHT


def witnesses(bot: Bot, place: Vec, but: int) -> list[int]:
    """The others who would see what happened there."""
    others = (each for each in bot.pilot.watchers if each != but)
    return [each for each in others if exposure(bot, np.array([place]), [each])[0] > 0.0]


def _show(bot: Bot, eye: Vec, heads: F64, bearings: F64) -> Bools:
    """Whether the head, the hips or a shoulder of one who crouches in each place would."""
    across = bearings[:, (1, 0, 2)] * (RADIUS / 2, -RADIUS / 2, 0.0)
    parts = np.concatenate([heads, heads + across, heads - across, heads - (0.0, 0.0, CROUCHED_HEIGHT / 2)])
    return np.any(are_in_view(bot.sim, eye, parts).reshape(4, -1), axis=0)


def _plainness(kind: EnemyKind, distance: float) -> float:
    """Its rule of thumb for how fast such a one notices a man who stands in full light."""
    return 1.0 / kind.notice / (1.0 + power(distance / _HALF_AS_PLAIN, 1.5))


def _makes_out(bot: Bot, foe: Creature, eye: Vec, is_expected: bool) -> bool:
    """At a glance. One that it knows of already needs less light."""
    sim, distance = bot.sim, math.dist(bot.eye, eye)
    if distance > bot.kind.sight or not is_ahead(bot, eye) or bot.now < bot.me.blinded_until:
        return False
    part = next((each for each in (eye, above(eye, -0.5)) if is_in_view(sim, bot.eye, each)), None)
    if part is None or clearness(sim, bot.eye, part) < MADE_OUT:
        return False
    is_shown = is_expected or foe.is_flashlight_on
    return is_shown or _plainness(bot.kind, distance) * light_on(sim, part) > 1.0


def _whereabouts(bot: Bot, watcher: Watcher) -> list[Vec]:
    """Where he was, and where he will soon be."""
    age = min(bot.now - watcher.seen_at, _FRESH) + _FRESH
    is_moving = math.hypot(*watcher.velocity) > 0.5
    return [watcher.place, *([ahead(watcher.place, watcher.velocity, age * TICK)] if is_moving else [])]


def _has_found(bot: Bot, foe: Creature) -> bool:
    """He has it in full sight, which the HUD shows. One whom it is aiming at may yet be too late."""
    if foe.mind is None or not foe.mind.sees or foe.mind.lead.foe != bot.me.number:
        return False
    is_in_its_sights = bot.mind.state == "snipe" and bot.pilot.mark == foe.number
    return not is_in_its_sights or bot.now - foe.mind.seen_since > _LAST_CHANCE


def _listen(bot: Bot) -> None:
    """A player hears steps, and which way they are going, from further off than a soldier does."""
    for noise in bot.sim.state.noises if bot.now >= bot.me.deafened_until else ():
        reach = min(noise.reach * _KEEN_EARS, _EARSHOT)
        if noise.kind == "footstep" and math.dist(noise.position, bot.here) < reach:
            man, known = bot.sim.state.creatures[noise.source], bot.pilot.watchers.get(noise.source)
            if man.is_foe_of(bot.me) and man.keeps_watch and not (known and is_in_sight(bot, man.number)):
                x, y, _ = bot.sim.state.bodies["velocity"][man.number].tolist()
                heard = Watcher(noise.position, bot.now - IN_SIGHT - 1, None, (x, y, 0.0), walks=True)
                if known:
                    heard.noticing, heard.gain = known.noticing, known.gain
                heard.heading = angles_towards(ZERO, heard.velocity)[0] if math.hypot(x, y) > 0.5 else None
                bot.pilot.watchers[man.number] = heard


def _news_of(bot: Bot, foe: Creature, before: Watcher | None) -> Watcher | None:
    sim, place, eye = bot.sim, bot.places[foe.number], bot.sim.eye(foe)
    noticing = foe.mind.noticing if foe.mind and foe.mind.eyeing == bot.me.number else 0.0
    gain = (noticing - (before.noticing if before else 0.0)) / (GLANCE * TICK)
    walks, eyes = before is not None and before.walks, eye[2] - place[2]
    if _makes_out(bot, foe, eye, before is not None):
        x, y, _ = sim.state.bodies["velocity"][foe.number].tolist()
        since = bot.now if before is None or before.shows_since is None else before.shows_since
        walks = walks or math.hypot(x, y) > 0.5
        return Watcher(place, bot.now, foe.command.heading, (x, y, 0.0), eyes, since, walks, noticing, gain)
    if gain > 0.0:
        return Watcher(place, bot.now - IN_SIGHT - 1, None, ZERO, eyes, None, walks, noticing, gain)
    if before is None or (walks and bot.now - before.seen_at > _WALKED_OFF):
        return None
    was = above(before.place, before.eyes)
    is_gone = math.dist(place, before.place) > 3.0 and is_ahead(bot, was) and is_in_view(sim, bot.eye, was)
    before.noticing, before.gain, before.shows_since = noticing, 0.0, None
    return None if is_gone and bot.now - before.seen_at > 2 * _FRESH else before
