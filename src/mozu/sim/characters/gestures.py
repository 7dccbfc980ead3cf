"""Shows `Creature.gesture`: the way down into it, the clip that holds it, and the way up again."""

import math

from mozu.anim.mixer import Playback
from mozu.anim.rig import Rig
from mozu.geometry.quaternions import from_angles
from mozu.sim.characters.foot_planting import SLOWEST_WALK, BodyMotion
from mozu.sim.characters.hit_reactions import move_weapon
from mozu.sim.characters.upper_body import hold_of
from mozu.sim.clock import TICK
from mozu.sim.definitions.clip_names import GESTURE_CLIPS, GESTURES, WOUNDED_DEATH
from mozu.sim.simulation import Simulation
from mozu.sim.state.animation import AnimState, Corpse, Tumble
from mozu.sim.state.game import Creature

_GETS_UP_AT = 0.9  # m/s; a jostle does not lift a man from his knees
_FADE = 0.25  # seconds
_SHIELD_FALLS_IN = 0.55  # seconds
_SETTLES_IN = 0.75  # seconds, for one who dies where he lies


def show_gesture(
    sim: Simulation, creature: Creature, rig: Rig, travel: BodyMotion, is_crouched: bool
) -> None:
    """One who is on the floor does not spin there, so this may hold `travel.heading` back."""
    anim = creature.anim
    playing = anim.performance.current
    if sim.catalog.characters.person(creature.model).build.shield_joint is not None:
        is_let_go = not creature.is_alive or (is_down(anim) and creature.gesture != "")
        step = TICK / (_SHIELD_FALLS_IN if is_let_go else -_FADE)  # it is back before a gesture has faded
        anim.shield_fallen = min(max(anim.shield_fallen + step, 0.0), 1.0)
    if not creature.is_alive:
        if anim.corpse is None and playing and _lies(rig, playing):
            _die_lying(anim)
        return
    _give_up_weapon(sim, creature, playing)

    wanted = _wanted(sim, creature, travel, is_crouched)
    is_upper = bool(wanted and rig.clips[wanted].notes.get("upper_body"))
    if is_upper:
        anim.gesture.keep_playing(wanted, _FADE)
    elif (upper := anim.gesture.current) and upper.looping:
        anim.gesture.stop(1.4 * _FADE)
    if playing and playing.clip not in GESTURE_CLIPS:  # what he was told to perform comes first
        return
    if wanted and not is_upper and creature.prone and not playing:  # he is down already
        anim.performance.keep_playing(wanted, 2.0 * _FADE)
    elif wanted and not is_upper:
        _go_down(anim, rig, wanted, is_crouched)
    elif playing:
        _get_up(anim, rig, playing, travel.speed > _GETS_UP_AT or is_upper, is_crouched)
    if playing and is_down(anim) and (playing.looping or _lies(rig, playing)):
        travel.heading = anim.heading


def is_down(anim: AnimState) -> bool:
    """Whether a gesture has it kneeling or lying, whatever the height of its capsule."""
    playing = anim.performance.current
    return bool(playing and GESTURE_CLIPS.get(playing.clip))


def _wanted(sim: Simulation, creature: Creature, travel: BodyMotion, is_crouched: bool) -> str:
    if not creature.gesture:
        return ""
    shown = GESTURES[creature.gesture]
    is_still = travel.speed < (_GETS_UP_AT if creature.anim.performance.current else SLOWEST_WALK)
    fits = is_still and not travel.on_ladder and (shown.is_low or not is_crouched)
    clip = shown.still if fits else shown.moving
    return clip and sim.catalog.characters.variant(clip, hold_of(sim, creature))


def _go_down(anim: AnimState, rig: Rig, held: str, is_crouched: bool) -> None:
    mixer, way_down = anim.performance, f"{held}_down"
    playing = mixer.current.clip if mixer.current else ""
    if playing == way_down:
        if mixer.seconds_left(rig) <= 2 * TICK:
            mixer.keep_playing(held, 0.1)
    elif playing == held or way_down not in rig.clips:
        mixer.keep_playing(held, _FADE)
    elif is_crouched or is_down(anim):
        mixer.play(way_down, 1.6 * _FADE, start=rig.clips[way_down].notes.get("crouched_from", 0.0))
    else:
        mixer.play(way_down, _FADE)


def _get_up(anim: AnimState, rig: Rig, playing: Playback, is_hurried: bool, is_crouched: bool) -> None:
    """He takes his time only if he is staying where he is, and rises no higher than his capsule."""
    held = playing.clip.removesuffix("_down").removesuffix("_up")
    way_up = rig.clips.get(f"{held}_up")
    if way_up is None or is_hurried:
        anim.performance.stop(1.4 * _FADE)
    elif playing.clip != way_up.name:
        done = 1.0 if playing.looping else playing.seconds / rig.clips[playing.clip].duration
        anim.performance.play(way_up.name, _FADE, start=max(1.0 - done, 0.0) * way_up.duration)
    elif is_crouched and playing.seconds >= way_up.notes.get("crouched_at", 0.0):
        anim.performance.stop(1.4 * _FADE)


def _lies(rig: Rig, playing: Playback) -> bool:
    notes = rig.clips[playing.clip].notes if playing.clip in GESTURE_CLIPS else {}
    return notes.get("lies_from", math.inf) <= playing.seconds <= notes.get("lies_until", math.inf)


def _die_lying(anim: AnimState) -> None:
    turn = from_angles(anim.heading, 0.0, 0.0)
    anim.corpse = Corpse(turn, WOUNDED_DEATH, Tumble(anim.place, turn, anim.place, turn, _SETTLES_IN))
    anim.performance.play(WOUNDED_DEATH, _FADE)


def _give_up_weapon(sim: Simulation, creature: Creature, playing: Playback | None) -> None:
    """It falls as a dead man's does, and then is a pick-up."""
    anim = creature.anim
    if not creature.guns:
        anim.dropped_weapon = None
    elif anim.dropped_weapon and anim.dropped_weapon.is_over:
        anim.dropped_weapon.seconds += TICK  # it settles
    elif anim.dropped_weapon or (
        creature.gesture == "hands_up"
        and not creature.is_player
        and playing
        and playing.clip == f"{GESTURES['hands_up'].still}_down"
    ):
        turn = from_angles(anim.heading, 0.0, 0.0)
        move_weapon(sim, creature, Tumble(anim.place, turn, anim.place, turn, 0.0))
