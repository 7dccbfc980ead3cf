"""Sets people off from what is behind them. shaders/standout.glsl shines the light.

Before a dim backdrop a man is given enough fill and rim light to be brighter than it. Before a bright one he
is left a silhouette: lighting him would only bring him nearer to it.
"""

import math

import numpy as np

from mozu.client.frame import Frame
from mozu.client.render.backdrops import LUMINANCE, backdrops
from mozu.client.render.instances import NO_RIM, Rim
from mozu.client.render.scene import Scene
from mozu.core.arrays import F64, Bools, Vec
from mozu.level.scenery.light_probes import probe_light
from mozu.level.tone_mapping import inverse_tone_map, tone_map
from mozu.sim.clock import ticks
from mozu.sim.state.game import Creature

# No leaf, bark or soil is pale and grey, and nothing in a level is so blue.
FOE: Vec = (1.25, 0.82, 0.76)
FRIEND: Vec = (0.05, 0.42, 1.6)
BYSTANDER: Vec = (0.6, 0.55, 0.4)


_APART = 0.17  # of the screen's range, between a man and his backdrop
_STAYS_BACKLIT = 0.8  # of that, so that nobody flickers
_UNIFORM, _ANSWER = 0.1, 0.045  # the luminance of a soldier in a light of 1: the level's, and ours
_LEAST, _MOST = 0.35, 2.1  # of ours; more would bleach him
_OUT_OF_REACH = 3.9  # if he lacks this much, he is better left dark
_SILHOUETTE = -0.3  # the share of his own light that is then taken from a foe
_FRIENDS_LEAST, _BYSTANDERS_SHARE = 0.6, 0.35
_CLOSE, _WHOLE_FROM = 0.12, 16.0  # the share given at no distance, and the metres from which all is
_KEY_LIT = 4.0  # metres within which a scene's own light does instead
_SECONDS = 0.35
_FADING = ticks(0.7)  # after death, so that the living are told from the dead
_BEYOND, _STEP, _JUMP = 8.0, 0.7, 4.0  # metres behind him; that place's move before a new look, and at a cut


class Standout:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._beyond = np.empty((0, 3))  # for each creature, as it was last looked past
        self._wanted, self._given = np.empty((2, 0))
        self._shown: list[float] = []
        self._shares: list[float] = []
        scene.relighting.listen(lambda _: setattr(self, "_beyond", self._beyond + _STEP))
        self._light_for(np.ones((1, 3)), np.zeros(1, np.bool_))  # loads the kernel

    def update(self, frame: Frame) -> None:
        """After the cameras."""
        bodies = frame.sim.state.bodies[: len(frame.sim.state.creatures)]
        middles = bodies["position"] + np.outer(bodies["height"], (0.0, 0.0, 0.55))
        if len(middles) != len(self._beyond):
            self._beyond = np.full(middles.shape, np.inf)
            self._wanted, self._given = np.zeros((2, len(middles)))
        offsets = middles - self._scene.viewpoint.eye
        distances = np.sqrt(np.square(offsets).sum(axis=1)) + 1e-6
        beyond = middles + offsets * (_BEYOND / distances)[:, None]
        moved = np.abs(beyond - self._beyond).max(axis=1)
        if len(stale := np.flatnonzero(moved > _STEP)):
            was_backlit = (self._wanted[stale] < 0) & (moved[stale] < _JUMP)
            self._wanted[stale] = self._light_for(middles[stale], was_backlit)
            self._beyond[stale] = beyond[stale]
        kept = math.exp(-frame.seconds / _SECONDS) * (moved < _JUMP)
        self._given = self._wanted + (self._given - self._wanted) * kept
        self._shown = self._given.tolist()
        shares = np.minimum(_CLOSE + np.square(distances / _WHOLE_FROM), 1.0)
        if frame.sim.state.story.scene:
            shares[distances < _KEY_LIT] = 0.0
        self._shares = shares.tolist()

    def rim_of(self, frame: Frame, creature: Creature) -> Rim:
        light, share = self._shown[creature.number], self._shares[creature.number]
        if creature.died_at is not None:
            share *= 1.0 - max(frame.tick - creature.died_at, 0.0) / _FADING
        if share <= 0.0:
            return NO_RIM
        if creature.is_foe_of(me := frame.me):
            color = FOE
        elif creature.team == me.team:
            color, light = FRIEND, max(0.7 * light, _FRIENDS_LEAST)
        else:
            color, light = BYSTANDER, _BYSTANDERS_SHARE * light
        return *color, round(light * share * 64) / 64

    def _light_for(self, middles: F64, was_backlit: Bools) -> F64:
        scenery, eye = self._scene.scenery, self._scene.viewpoint.eye.astype(np.float64)
        stage = scenery.light_scene
        behind = tone_map(backdrops(stage, scenery.radiance, eye[None], middles))
        probes = probe_light(stage, scenery.radiance, middles)  # whose sun shines through leaves
        own = _UNIFORM * (probes.ambient[:, 3, :3] + 0.5 * probes.lamps[:, :3]) @ LUMINANCE
        darkness = behind - tone_map(own * (1.0 + _SILHOUETTE))
        lacking = (inverse_tone_map(behind + _APART) - own) / _ANSWER
        is_backlit = (darkness > _APART * np.where(was_backlit, _STAYS_BACKLIT, 1.0)) | (
            lacking > _OUT_OF_REACH
        )
        return np.where(is_backlit, _SILHOUETTE, lacking.clip(_LEAST, _MOST))
