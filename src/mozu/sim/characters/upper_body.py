"""Chooses what a character does above the waist: how it holds its weapon, works it, and aims."""

import math

from mozu.sim.characters.foot_planting import SLOWEST_WALK, BodyMotion
from mozu.sim.characters.locomotion import RUNNING_FROM
from mozu.sim.clock import TICK, ticks
from mozu.sim.definitions.characters import CharacterRig
from mozu.sim.definitions.clip_names import CALM, PASSAGES, Posture
from mozu.sim.simulation import Simulation
from mozu.sim.state.animation import AdditiveClip, AnimState
from mozu.sim.state.game import Creature

MOST_TWIST = 55.0  # degrees between the hips and the aim

STAYS_RAISED = ticks(1.2)  # after a shot from the hip
_LOOKS_ROUND_EVERY = ticks(14.0)


def hold_of(sim: Simulation, creature: Creature) -> str:
    return _hold_of(sim, creature, sim.catalog.characters.person(creature.model).build)


def _hold_of(sim: Simulation, creature: Creature, build: CharacterRig) -> str:
    if build.shield_joint is not None:
        return "shield"
    return sim.catalog.weapons[creature.guns[creature.drawn].kind].hold if creature.guns else "empty"


def animate_upper_body(
    sim: Simulation, creature: Creature, build: CharacterRig, travel: BodyMotion, posture: Posture
) -> None:
    anim, now, hold = creature.anim, sim.state.tick, _hold_of(sim, creature, build)
    follow_gun(sim, creature, hold)
    if hold != "rifle" or anim.carry.playbacks:
        _carry(anim, travel, hold)
    is_brandishing = (
        hold == "hand" and creature.mind and creature.mind.mood == "excited" and travel.speed < RUNNING_FROM
    )
    would_raise = creature.is_aiming or is_brandishing or now - anim.last_shot < STAYS_RAISED
    is_raised = would_raise and not creature.is_sprinting and hold != "empty"
    if is_raised:
        clip = posture.aiming if hold == "rifle" else f"{hold}_aim"
        anim.aiming.keep_playing(clip, 0.08 if now - anim.last_shot < 2 else 0.25)
    elif anim.aiming.playbacks:
        anim.aiming.stop(0.4)

    gesture = anim.gesture.current if anim.gesture.playbacks else None
    anim.raised += ((1.0 if is_raised and gesture is None else 0.0) - anim.raised) * 0.2
    twist = math.remainder(travel.heading - anim.heading, 360.0) if travel.heading != anim.heading else 0.0
    twist = twist if -MOST_TWIST < twist < MOST_TWIST else math.copysign(MOST_TWIST, twist)
    anim.peek = creature.lean.share if creature.lean else 0.0
    anim.aim = twist, creature.command.pitch * (0.45 + 0.55 * anim.raised)

    is_bored = posture is CALM and (now + 211 * creature.salt) % _LOOKS_ROUND_EVERY == 0
    if is_bored and gesture is None and not anim.is_stepping and hold == "rifle":
        anim.gesture.play("look_round", 0.4)
    elif gesture and gesture.clip == "look_round" and is_raised:
        anim.gesture.stop()


def _carry(anim: AnimState, travel: BodyMotion, hold: str) -> None:
    """The gaits carry a rifle themselves. Arms that hold little swing with the legs."""
    if hold == "rifle" or travel.on_ladder:
        anim.carry.stop()
    elif hold in ("hand", "empty") and travel.speed > SLOWEST_WALK:
        anim.carry.keep_playing(f"{hold}_run" if travel.speed > RUNNING_FROM else f"{hold}_walk", 0.3)
    else:
        anim.carry.keep_playing(f"{hold}_carry", 0.3)


def follow_gun(sim: Simulation, creature: Creature, hold: str, is_lying: bool = False) -> None:
    """Each new state of the gun starts its passage of a clip, stretched to last as long."""
    anim, gun = creature.anim, creature.guns[creature.drawn] if creature.guns else None
    if gun and gun.last_shot > anim.last_shot:
        anim.last_shot = gun.last_shot
        anim.jolts.append(
            AdditiveClip("prone_fire" if is_lying else "fire", sim.random(creature, "recoil", 0.75, 1.25))
        )
    began = gun.since if gun and gun.state != "ready" and gun.clip in PASSAGES else None
    if began == anim.gun_since:
        return
    anim.gun_since = began
    if gun is None or began is None:
        anim.gesture.stop(0.25)
        return
    assets, (name, start, end) = sim.catalog.characters, PASSAGES[gun.clip]
    shown = assets.lying_variant(name, hold) if is_lying else assets.variant(name, hold)
    if (clip := assets.clips.get(shown)) is None:
        return
    speed = (min(end, clip.duration) - start) / (max(gun.until - gun.since, 1) * TICK)
    anim.gesture.play(clip.name, 0.05 if start else 0.15, speed, start=start)
