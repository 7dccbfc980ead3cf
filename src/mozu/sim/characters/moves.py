"""Shows one who lies, climbs a ledge, or is at either end of a takedown or a drag."""

import math

from mozu.anim.mixer import smoothstep
from mozu.anim.rig import Rig
from mozu.core.strictmath import atan2
from mozu.geometry.quaternions import from_angles, multiply, slerp
from mozu.geometry.vectors import UP
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, turned_towards, wrapped
from mozu.sim.characters.foot_planting import BodyMotion, FootRequest
from mozu.sim.characters.hit_reactions import die_by
from mozu.sim.characters.locomotion import animate_legs, leave_the_ground
from mozu.sim.characters.poses import turn_of
from mozu.sim.characters.upper_body import STAYS_RAISED, follow_gun, hold_of
from mozu.sim.clock import TICK
from mozu.sim.definitions.characters import CharacterRig
from mozu.sim.definitions.clip_names import CROUCHED, DRAGGING, LEDGES, QUARTERS, WARY
from mozu.sim.events import Footstep
from mozu.sim.movement.ledges import climbed
from mozu.sim.movement.prone import HIGHEST_LOOK, LOWEST_LOOK
from mozu.sim.simulation import Simulation
from mozu.sim.state.animation import AnimState, Corpse
from mozu.sim.state.game import Creature
from mozu.sim.state.moves import Maneuver, Prone

_TURN = 9.0  # degrees a tick
_SETTLING = 0.25  # of the way to the ground, in a tick
_SLOWEST_CRAWL = 0.12  # m/s
_SLOWEST_TURN = 0.3  # degrees a tick, at which the legs shuffle round
_SHUFFLE = 45.0  # degrees that one cycle of that turns him


def show_move(sim: Simulation, creature: Creature, rig: Rig, travel: BodyMotion) -> FootRequest | bool:
    """False if he is to be animated as anybody else is. Else True, or what his feet have to do."""
    anim, maneuver, prone = creature.anim, creature.maneuver, creature.prone
    if maneuver and maneuver.kind == "seized":
        _perform(anim, rig, maneuver, "seized", (sim.state.tick - maneuver.since) * TICK)
    elif maneuver and prone and anim.corpse and anim.corpse.death:
        _be_dragged(sim, anim, anim.corpse, maneuver, prone, travel)
    elif not creature.is_alive:
        _lie_still(sim, creature)
        return False
    elif maneuver and maneuver.kind == "drag":
        return _drag(sim.catalog.characters.person(creature.model).build, anim, maneuver, travel) or True
    elif maneuver and maneuver.kind == "climb":
        _climb(anim, rig, maneuver, travel, maneuver.progress(sim.state.tick))
    elif maneuver:
        _perform(anim, rig, maneuver, "takedown", (sim.state.tick - maneuver.since) * TICK)
        anim.place = travel.position
    elif prone:
        _crawl(sim, creature, rig, prone, travel)
        _aim_lying(sim, creature, prone)
    else:
        anim.tilt = None
        return False
    return True


def _stand_by(anim: AnimState) -> None:
    """Nothing that he was doing above the waist is to come back when this is over."""
    anim.aiming.stop()
    anim.aim, anim.lean, anim.peek, anim.raised, anim.gun_since = (0.0, 0.0), (0.0, 0.0), 0.0, 0.0, None


def _perform(
    anim: AnimState, rig: Rig, maneuver: Maneuver, clip: str, seconds: float, speed: float = 1.0
) -> None:
    if not (playing := anim.performance.current) or playing.clip != clip:
        anim.performance.play(clip, 0.12, speed)
        anim.gesture.stop()
    anim.performance.playbacks[-1].seconds = min(seconds, rig.clips[clip].duration)
    anim.gait.keep_playing((CROUCHED if maneuver.kind == "climb" else WARY).still, 0.3)
    anim.heading = turned_towards(anim.heading, maneuver.heading, _TURN)
    leave_the_ground(anim)
    _stand_by(anim)


def _climb(anim: AnimState, rig: Rig, climb: Maneuver, travel: BodyMotion, share: float) -> None:
    """By the clip of the nearest height, raised or lowered so that the hands meet the edge."""
    rise = climb.end[2] - climb.start[2]
    clip = min(LEDGES, key=lambda name: abs(LEDGES[name] - rise))
    duration = rig.clips[clip].duration
    _perform(anim, rig, climb, clip, share * duration, duration / max(climb.until - climb.since, 1) / TICK)
    anim.place = ahead(
        travel.position, UP, (rise - LEDGES[clip]) * (smoothstep(share / 0.2) - climbed(share)[1])
    )


def _drag(build: CharacterRig, anim: AnimState, drag: Maneuver, travel: BodyMotion) -> FootRequest | None:
    """He faces the body, wherever he looks."""
    if not (playing := anim.gesture.current) or playing.clip != DRAGGING.aiming:
        anim.gesture.play(DRAGGING.aiming, 0.35, speed=0.0)
    travel.heading = drag.heading
    tread = animate_legs(build, anim, travel, DRAGGING)
    _stand_by(anim)
    anim.aim = min(max(wrapped(drag.heading - anim.heading), -35.0), 35.0), 0.0
    return tread


def _be_dragged(
    sim: Simulation, anim: AnimState, corpse: Corpse, dragged: Maneuver, prone: Prone, travel: BodyMotion
) -> None:
    """There is a clip for each way that his head may lie, so that he is rolled over and never spun round."""
    playing = anim.performance.playbacks[-1].clip
    if not playing.startswith("dragged_"):
        way = min(QUARTERS, key=lambda name: abs(wrapped(_heading(corpse) + QUARTERS[name] - prone.heading)))
        playing, corpse.fall = f"dragged_{way}", None
        anim.performance.play(playing, (dragged.until - dragged.since) * TICK, looping=True)
    anim.performance.playbacks[-1].speed = travel.speed
    quarter, share = QUARTERS[playing.removeprefix("dragged_")], smoothstep(dragged.progress(sim.state.tick))
    turn = multiply(from_angles(prone.heading, prone.pitch, prone.roll), from_angles(-quarter, 0.0, 0.0))
    corpse.turn, anim.heading = (
        slerp(corpse.turn, turn, 0.05 + 0.35 * share),
        wrapped(prone.heading - quarter),
    )
    x, y, z = ahead(
        dragged.start, ahead(ahead(travel.position, UP, prone.ground), dragged.start, -1.0), share
    )
    anim.place = x, y, anim.place[2] + (z - anim.place[2]) * _SETTLING


def _heading(corpse: Corpse) -> float:
    return math.degrees(2.0 * atan2(corpse.turn[2], corpse.turn[3]))


def _lie_still(sim: Simulation, creature: Creature) -> None:
    """One who dies lying, or is let go, stays down."""
    anim, playing = creature.anim, creature.anim.performance.current
    if anim.corpse is None and creature.prone and creature.prone.share > 0.5:
        anim.corpse = Corpse(turn_of(anim))
        die_by(sim, creature, anim.corpse, "death_prone")
    elif anim.corpse and playing and playing.clip.startswith("dragged_"):
        die_by(sim, creature, anim.corpse, playing.clip.replace("dragged_", "dropped_"))
    anim.tilt = None


def _crawl(sim: Simulation, creature: Creature, rig: Rig, prone: Prone, travel: BodyMotion) -> None:
    """The limbs keep pace with the ground that he covers, not with what he wishes."""
    anim, (x, y, z), share = creature.anim, travel.position, smoothstep(prone.share)
    moved, turned = ahead(travel.position, anim.body_was_at, -1.0), wrapped(prone.heading - anim.heading)
    speed, lag = math.hypot(moved[0], moved[1]) / TICK, anim.place[2] - (z + prone.ground * share)
    anim.place = x, y, z + prone.ground * share + (lag * (1.0 - _SETTLING) if 1e-4 < abs(lag) < 0.7 else 0.0)
    anim.heading = prone.heading if prone.share == 1.0 else turned_towards(anim.heading, prone.heading, _TURN)
    anim.tilt = prone.pitch * share, prone.roll * share
    leave_the_ground(anim)
    if prone.share < 1.0:
        clip, done = ("prone_up", 1.0 - prone.share) if prone.is_rising else ("prone_down", prone.share)
        if anim.gait.playbacks[-1].clip != clip:
            anim.gait.play(clip, 0.18, speed=0.0)
        anim.gait.playbacks[-1].seconds = done * rig.clips[clip].duration
    elif speed > _SLOWEST_CRAWL and travel.speed > _SLOWEST_CRAWL:
        way = math.degrees(atan2(-moved[0], moved[1])) - anim.heading
        playing = anim.gait.playbacks[-1].clip
        name = min(
            QUARTERS, key=lambda each: abs(wrapped(way - QUARTERS[each])) - 15.0 * playing.endswith(each)
        )
        _cycle(
            sim, creature, rig, f"crawl_{name}", min(speed, 1.5) / rig.clips[f"crawl_{name}"].notes["speed"]
        )
    elif abs(turned) > _SLOWEST_TURN:
        _cycle(sim, creature, rig, "prone_turn", min(max(turned / TICK / _SHUFFLE, -2.5), 2.5))
    elif (last := anim.gait.playbacks[-1]).clip != "prone_turn" or last.faded_in == 1.0:
        anim.gait.keep_playing("prone", 0.3)


def _cycle(sim: Simulation, creature: Creature, rig: Rig, clip: str, speed: float) -> None:
    """An elbow comes down twice in each, too softly for a soldier to hear."""
    anim, half = creature.anim, rig.clips[clip].duration / 2
    anim.gait.keep_playing(clip, 0.25)
    playing = anim.gait.playbacks[-1]
    playing.speed = speed
    if playing.seconds // half != (playing.seconds + speed * TICK) // half:
        ends = ahead(anim.place, UP, 0.3), ahead(anim.place, UP, -0.3)
        if ground := sim.level.collision.trace(*ends, CollisionMask.CREATURES):
            sim.emit(Footstep(creature.number, ground.position, ground.material, 0.5))


def _aim_lying(sim: Simulation, creature: Creature, prone: Prone) -> None:
    anim, command, assets = creature.anim, creature.command, sim.catalog.characters
    hold, is_flat = hold_of(sim, creature), prone.share > 0.6
    follow_gun(sim, creature, hold, is_lying=is_flat)
    if not is_flat and anim.gesture.current and anim.gesture.current.clip.startswith("prone_"):
        anim.gesture.stop(0.15)
    if hold == "rifle" or not is_flat or anim.gait.playbacks[-1].clip.startswith("crawl"):
        anim.carry.stop(0.2)
    else:
        anim.carry.keep_playing(assets.lying_variant("carry", hold) or "prone", 0.25)
    is_raised = is_flat and (creature.is_aiming or sim.state.tick - anim.last_shot < STAYS_RAISED)
    if is_raised:
        anim.aiming.keep_playing(assets.lying_variant("aim", hold) or "prone", 0.15)
    elif anim.aiming.playbacks:
        anim.aiming.stop(0.3 if is_flat else 0.1)
    anim.raised += (is_raised - anim.raised) * 0.2
    pitch = min(max(command.pitch - prone.pitch, LOWEST_LOOK), HIGHEST_LOOK)
    anim.aim = wrapped(command.heading - prone.heading), pitch * (0.45 + 0.55 * anim.raised)
    anim.lean, anim.peek = (0.0, 0.0), 0.0
