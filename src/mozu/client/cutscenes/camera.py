"""The camera of a scene: a script's shot, or else a portrait of the speaker, with a light on his face."""

import math
from collections.abc import Sequence

import numpy as np

from mozu.anim.sampling import smoothstep
from mozu.client.cutscenes.spline import catmull_rom
from mozu.client.frame import Frame, Layer
from mozu.client.render.lights import DynamicLights
from mozu.client.render.viewpoint import Viewpoint
from mozu.core.arrays import F64, Vec
from mozu.core.errors import CommandError
from mozu.level.collision import CollisionMask
from mozu.level.scenery.light_probes import probe_light
from mozu.level.scenery.scenery import Scenery
from mozu.sim.angles import ahead, angles_towards, direction
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.story import CameraShot, DialogueLine
from mozu.sim.story.lookup import sight_point

# Metres from the picture's top to its bottom where the speaker stands, and from his eyes down to its middle.
CLOSE_UP, MEDIUM_SHOT = (0.52, 0.055), (0.86, 0.16)
PORTRAIT_DISTANCE = 1.7  # metres; from nearer, a face is distorted
_PUSH_IN, _PUSH_TICKS = 0.07, 400  # the share by which the picture tightens during a line
_SIDES = (17.0, -17.0, 0.0, 35.0, -35.0, 55.0, -55.0)  # degrees off the line to the player, the best first
_WELL_LIT = 0.3  # the lamplight on a face at which it is given half of the key light
_KEY_LIGHT, _KEY_REACH = (0.3, 0.265, 0.22), 2.4  # it reaches the speaker, and little else
_SKY = 200.0  # metres
_CLEARANCE, _NEAREST = 0.25, 0.5  # metres from a wall, and from the speaker
_ELBOW_ROOM = 0.8  # metres from a bystander's eyes to the end of his gun


class CutsceneCamera(Layer):
    """It comes straight after the player's camera, and overrules it."""

    def __init__(self, viewpoint: Viewpoint, lights: DynamicLights, scenery: Scenery) -> None:
        self._viewpoint, self._lights, self._scenery = viewpoint, lights, scenery
        self._framed: tuple[tuple[int, int], tuple[float, float]] = (-1, -1), CLOSE_UP  # a line, and how
        self._placed = (-1, -1), _SIDES[0]  # a line, and from which side
        self._shot: CameraShot | None = None
        self._looks: F64 = np.zeros((2, 2, 3))  # the shot's two, on the tick before last and on the last
        self._looked_at = -1

    def update(self, frame: Frame) -> None:
        sim, viewpoint = frame.sim, self._viewpoint
        staged = frame.cutscene
        viewpoint.lens_fov = None
        viewpoint.held.hide() if staged else viewpoint.held.show()
        if staged and staged.shot:
            frame.is_third_person = True
            self._film(frame, staged.shot)
        elif staged and staged.subject is not None:
            frame.is_third_person = False
            self._portray(frame, sim.state.creatures[staged.subject], staged.line)

    def _film(self, frame: Frame, shot: CameraShot) -> None:
        self._follow_looks(frame.sim, shot)
        share = smoothstep((frame.tick - shot.since) / shot.ticks)
        first, last = self._looks[0] + (self._looks[1] - self._looks[0]) * frame.between_ticks
        eye = catmull_rom(shot.path, share)
        self._viewpoint.lens_fov = shot.fov
        self._viewpoint.look(eye, *angles_towards(eye, (first + (last - first) * share).tolist()))

    def _follow_looks(self, sim: Simulation, shot: CameraShot) -> None:
        if shot is self._shot and self._looked_at == sim.state.tick:
            return
        try:
            now = np.array([sight_point(sim, each) for each in shot.looks])
        except CommandError:  # it has been picked up since
            now = self._looks[1]
        is_next = shot is self._shot and self._looked_at == sim.state.tick - 1
        self._looks = np.array([self._looks[1] if is_next else now, now])
        self._shot, self._looked_at = shot, sim.state.tick

    def _portray(self, frame: Frame, speaker: Creature, line: DialogueLine | None) -> None:
        """From near, unless the line has a gesture to be seen. While the player answers, there is no cut."""
        sim = frame.sim
        if line and line.speaker == speaker.number and self._framed[0] != (line.speaker, line.since):
            gesture = speaker.anim.gesture.current or speaker.anim.performance.current
            is_plain = gesture is None or gesture.clip.endswith("talk")
            self._framed = (line.speaker, line.since), CLOSE_UP if is_plain else MEDIUM_SHOT
        (_, since), (height, middle) = self._framed
        height *= 1 - _PUSH_IN * min(max(frame.tick - since, 0) / _PUSH_TICKS, 1)
        face = sim.eye(speaker)
        to_player = angles_towards(face, frame.viewer.eye)[0]
        if self._placed[0] != (speaker.number, since):  # once for a line, or it would jump as people move
            others = [each for each in sim.state.creatures if each.is_alive and each is not frame.me]
            heads = [sim.eye(each) for each in others if each is not speaker]
            rooms = {side: _room(sim, face, to_player + side, heads) for side in _SIDES}
            self._placed = (speaker.number, since), max(rooms, key=rooms.__getitem__)
        side = self._placed[1]
        distance = _room(sim, face, to_player + side)
        eye = ahead(ahead(face, direction(to_player + side), distance), (0.0, 0.0, -1.0), 0.06)
        self._viewpoint.lens_fov = math.degrees(2 * math.atan(height / 2 / distance))
        self._viewpoint.look(eye, *angles_towards(eye, ahead(face, (0.0, 0.0, -1.0), middle)))
        key = ahead(face, direction(to_player - math.copysign(24.0, side), 16.0), min(distance, 1.1))
        strength = (1 - _sun_on(sim, face, direction(to_player))) / (1 + self._lamps_on(face) / _WELL_LIT)
        self._lights.shine(key, ahead((0.0, 0.0, 0.0), _KEY_LIGHT, strength), _KEY_REACH)

    def _lamps_on(self, face: Vec) -> float:
        scenery = self._scenery
        return float(probe_light(scenery.light_scene, scenery.radiance, np.array([face])).lamps[0, 1])


def _sun_on(sim: Simulation, face: Vec, way: Vec) -> float:
    """From 0 to 1: how much of a light on his face there is already."""
    sky = sim.level.sky
    if sim.level.collision.trace(face, ahead(face, sky.towards_sun, _SKY), CollisionMask.SIGHT):
        return 0.0
    return min(max(float(np.dot(way, sky.towards_sun)) + 0.3, 0.0) * sky.sunlight[1], 0.9)


def _room(sim: Simulation, face: Vec, heading: float, bystanders: Sequence[Vec] = ()) -> float:
    """How far back the camera can stand that way; less, the nearer to its line that anybody stands."""
    end = ahead(face, direction(heading), PORTRAIT_DISTANCE + _CLEARANCE)
    wall = sim.level.collision.trace(face, end, CollisionMask.SIGHT)
    room = max(wall.distance - _CLEARANCE, _NEAREST) if wall else PORTRAIT_DISTANCE
    line = [ahead(face, direction(heading), share * room) for share in (0.4, 0.7, 1.0)]
    gap = min((math.dist(place, each) for each in bystanders for place in line), default=_ELBOW_ROOM)
    return room * min(gap / _ELBOW_ROOM, 1.0)
