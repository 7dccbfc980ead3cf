"""Plays a weapon's clips from the player's state in one frame. Nothing here reaches back into the game."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mozu.anim.mixer import Mixer, smoothstep
from mozu.anim.pose_batch import PoseBatch
from mozu.anim.skeleton import rigid_matrix
from mozu.client.viewer import Viewer
from mozu.client.viewmodel.rig import FRAME, ViewmodelRig
from mozu.client.viewmodel.sway import WeaponSway
from mozu.core.arrays import F64, Vec
from mozu.geometry.quaternions import from_angles
from mozu.sim.angles import direction, wrapped
from mozu.sim.clock import TICK
from mozu.sim.columns import Columns
from mozu.sim.movement.walking import RECOVERED, WALKING_SPEED
from mozu.sim.state.bodies import BODY
from mozu.sim.state.game import Creature
from mozu.sim.state.gun import Gun
from mozu.sim.weapons.firing import climb

STOWING_TICKS = 7  # in which the weapon is lowered for a maneuver
_MOTION = Columns(BODY, "velocity", "on_ground")
_STOWING = 0.2  # the share of a quick throw that goes to lowering the weapon in hand

# Seconds that each takes to come in full.
_AIM_SECONDS, _SPRINT_SECONDS, _PACE_SECONDS, _TIRING_SECONDS = 0.2, 0.22, 0.18, 0.6
_ACTION_FADE_SECONDS = 0.1
_AIMED_KICK = 0.45  # of the kick at the hip
_KICKS_AT_ONCE = 4
_SETTLING_TICKS = 6.0  # at most, in which aimed sights come back from a kick


class ViewmodelInput(NamedTuple):
    tick: float
    player: Creature
    gun: Gun
    weapon: str  # the kind that is seen, which in a quick throw is not the gun's
    action: str | None  # the clip of whatever the hands are busy with
    progress: float  # through that, from 0 to 1
    heading: float
    pitch: float
    velocity: Vec
    on_ground: bool
    climb: float  # degrees by which sustained fire has lifted the group


def viewmodel_input(viewer: Viewer, tick: float) -> ViewmodelInput | None:
    """None if the player's hands are empty, busy with a maneuver, or dead."""
    player, bodies = viewer.me, viewer.sim.state.bodies
    gun = player.gun
    if gun is None or player.number in viewer.sim.state.wounded or not player.is_alive:
        return None
    weapon, action, progress = gun.kind, None if gun.state == "ready" else gun.clip, gun.progress(tick)
    if player.maneuver:
        action, progress = "stow", max(tick - player.maneuver.since, 0.0) / STOWING_TICKS
        if progress >= 1.0:
            return None
    elif gun.state == "lobbing" and progress < _STOWING:
        action, progress = "stow", progress / _STOWING
    elif gun.state == "lobbing" and gun.lobbed in viewer.sim.catalog.weapons:
        weapon, progress = gun.lobbed, (progress - _STOWING) / (1.0 - _STOWING)
    x, y, z, on_ground = _MOTION.of(bodies, player.number)
    motion = *viewer.aim, (x, y, z), on_ground
    return ViewmodelInput(tick, player, gun, weapon, action, progress, *motion, climb(viewer.sim, player))


@dataclass
class ViewmodelPose:
    """Where everything is, in the eye's space."""

    arms: F64  # (joints, 4, 4) skin matrices
    parts: F64  # (joints, 4, 4) skin matrices, in the weapon model's space
    weapon: F64  # (4, 4): from that space to the eye's
    viewmodel_rig: ViewmodelRig
    head_turn: Vec  # degrees that the clips add to the view's heading, pitch and roll
    aim: float  # 0 at the hip, 1 with the sights on the eye line

    @cached_property
    def markers(self) -> dict[str, F64]:
        """(4, 4) each."""
        return self.viewmodel_rig.markers(self.weapon, self.parts)


def _towards(value: float, goal: float, step: float) -> float:
    return value + min(max(goal - value, -step), step)


def _unsettled(now: ViewmodelInput) -> float:
    """Falls from 1 to 0 before the gun can fire again, so that every round leaves with the sights true."""
    ready = now.gun.next_shot - 1
    return smoothstep((ready - now.tick) / min(max((ready - now.gun.last_shot) / 2, 0.5), _SETTLING_TICKS))


def _angles(turn: F64, share: float) -> Vec:
    """A share of the heading, pitch and roll in a (3, 3) rotation, in degrees."""
    (_, xy, _), (_, yy, _), (zx, zy, zz) = turn.tolist()
    heading, pitch, roll = math.atan2(-xy, yy), math.atan2(zy, math.hypot(xy, yy)), math.atan2(-zx, zz)
    return math.degrees(heading) * share, math.degrees(pitch) * share, math.degrees(roll) * share


class ViewmodelAnimator:
    """Lives for as long as one weapon is in the hands."""

    def __init__(self, viewmodel_rig: ViewmodelRig) -> None:
        self.viewmodel_rig = viewmodel_rig
        self._loops = [viewmodel_rig.clip(name) for name in ("idle", "exhausted", "walk", "sprint", "aim")]
        self.inertia = WeaponSway()
        self._last: ViewmodelInput | None = None
        self._actions = Mixer()
        self._action = "", 0  # the newest one's clip, and the tick on which it began
        self._shots: list[int] = []  # ticks
        self._aim = self._sprint = self._pace = self._weariness = 0.0  # each from 0 to 1
        self._strides = 0.0

    def perform(self, now: ViewmodelInput) -> ViewmodelPose:
        # One that has seen nothing yet, as after a load, starts settled.
        seconds = max(now.tick - self._last.tick, 0.0) * TICK if self._last else 1.0
        self._follow_body(now, seconds)
        self._follow_gun(now, seconds)
        self._last = now
        return self._placed(self._arms_pose(now), self._parts_skin(now), now.climb)

    def _follow_body(self, now: ViewmodelInput, seconds: float) -> None:
        player, last = now.player, self._last or now
        (x, y, rising), (right_x, right_y, _) = now.velocity, direction(now.heading - 90.0)
        speed = math.hypot(x, y) if now.on_ground else 0.0
        is_sprinting = player.is_sprinting and speed > WALKING_SPEED / 2 and now.action is None
        weariness = 1.0 if player.is_exhausted else 0.6 * smoothstep(1.0 - player.stamina / (2 * RECOVERED))
        self._pace = _towards(self._pace, min(speed / WALKING_SPEED, 1.0), seconds / _PACE_SECONDS)
        self._sprint = _towards(self._sprint, is_sprinting, seconds / _SPRINT_SECONDS)
        self._weariness = _towards(self._weariness, weariness, seconds / _TIRING_SECONDS)
        self._aim = _towards(self._aim, player.is_aiming, seconds / _AIM_SECONDS)
        self._strides += seconds * speed / (1.1 + 0.4 * speed)  # a stride lengthens with speed
        turned = wrapped(now.heading - last.heading), now.pitch - last.pitch
        self.inertia.advance(seconds, turned, x * right_x + y * right_y, 0.0 if now.on_ground else rising)

    def _follow_gun(self, now: ViewmodelInput, seconds: float) -> None:
        if now.gun.last_shot not in self._shots:
            self._shots = [*self._shots[1 - _KICKS_AT_ONCE :], now.gun.last_shot]
            self._sprint = 0.0  # a round leaves a levelled weapon
        if now.action is None:
            self._actions.stop(_ACTION_FADE_SECONDS)
        else:
            clip = self.viewmodel_rig.clip(now.action)
            if self._actions.current is None or self._action != (now.action, now.gun.since):
                fade = 0.0 if now.action == "draw" else _ACTION_FADE_SECONDS  # a draw starts out of view
                self._actions.play(clip.name, fade, speed=0.0)
                self._action = now.action, now.gun.since
            self._actions.playbacks[-1].seconds = now.progress * clip.duration
        self._actions.advance(self.viewmodel_rig.arms, seconds)

    def _kicks(self, now: ViewmodelInput) -> list[float]:
        """How far into the `fire` clip each recent shot is, the latest last."""
        if not self.viewmodel_rig.has("fire") or now.action is not None:
            return []
        ages = ((now.tick - shot) * TICK for shot in self._shots)
        return [max(age, 0.0) for age in ages if age < self.viewmodel_rig.clip("fire").duration]

    def _arms_pose(self, now: ViewmodelInput) -> F64:
        viewmodel_rig, rows = self.viewmodel_rig, PoseBatch(self.viewmodel_rig.arms).begin()
        idle, exhausted, walk, sprint, aim = self._loops
        rows.blend(idle.name, now.tick * TICK % (idle.duration or 1.0))
        if self._weariness:
            rows.blend(
                exhausted.name, now.tick * TICK % (exhausted.duration or 1.0), smoothstep(self._weariness)
            )
        if self._pace:
            rows.overlay(walk.name, self._strides % 1.0 * walk.duration, self._pace)
        if self._sprint:
            rows.blend(sprint.name, self._strides % 1.0 * sprint.duration, smoothstep(self._sprint))
        if self._aim:
            rows.blend(aim.name, self._aim * aim.duration, smoothstep(self._aim * 2.0))
        self._actions.fill(rows)
        kicks = self._kicks(now)
        for age in kicks:
            aimed = _AIMED_KICK * _unsettled(now) if age == kicks[-1] else 0.0
            rows.overlay("fire", age, 1.0 + (aimed - 1.0) * self._aim, viewmodel_rig.only_frame)
        if kicks:
            rows.overlay("fire", kicks[-1], 1.0, viewmodel_rig.only_limbs)
        return rows.solve()[0]

    def _parts_skin(self, now: ViewmodelInput) -> F64:
        """A weapon's parts are never faded: a bolt is open or shut."""
        rows = PoseBatch(self.viewmodel_rig.parts).begin()
        rows.blend("idle", 0.0)
        if now.gun.ammo == 0 and self.viewmodel_rig.has("empty") and not now.gun.is_reloading:
            rows.blend("empty", 0.0)
        elif playing := self._actions.current:
            rows.blend(playing.clip, playing.seconds)
        elif kicks := self._kicks(now):
            rows.overlay("fire", kicks[-1])
        else:
            return self.viewmodel_rig.idle_parts
        return rows.rig.skeleton.skin_matrices(rows.solve()[0])

    def _placed(self, arms: F64, parts: F64, raised: float) -> ViewmodelPose:
        viewmodel_rig, aim = self.viewmodel_rig, smoothstep(self._aim)
        head_turn = _angles(arms[FRAME, :3, :3].T @ arms[viewmodel_rig.head, :3, :3], 1.0 - aim)
        carried = self.inertia.matrix(1.0 - aim, raised)
        if aim:
            carried = carried @ self._aimed_tread(aim) @ viewmodel_rig.trueing(aim)
        weapon, skin = viewmodel_rig.held(arms, carried)
        return ViewmodelPose(skin, parts, weapon, viewmodel_rig, head_turn, aim)

    def _aimed_tread(self, aim: float) -> F64:
        """Steps rock an aimed weapon only about and along the eye line, which keeps the sights on it."""
        phase, size = math.tau * self._strides, aim * self._pace
        return rigid_matrix(
            (0.0, 0.004 * size * math.sin(2 * phase), 0.0),
            from_angles(0.0, 0.0, 1.6 * size * math.sin(phase)),
        )
