"""Sets people off from what is behind them. shaders/standout.glsl shines the light.

Before a dim backdrop a man is given enough fill and rim light to be brighter than it. Before a bright one he
is left a silhouette: lighting him would only bring him nearer to it.
"""

import math
from typing import Any

import numpy as np

from mozu.client.frame import Frame
from mozu.client.render.backdrops import LUMINANCE, backdrops
from mozu.client.render.scene import Scene
from mozu.core.arrays import F32, F64, I64, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import UP, along, fetch, length, put, scale, store, sub
from mozu.level.scenery.light_probes import probe_light
from mozu.level.tone_mapping import inverse_tone_map, tone_map
from mozu.sim.clock import ticks
from mozu.sim.state.bodies import no_bodies
from mozu.sim.state.game import NEUTRAL_TEAM, Creature

# No leaf, bark or soil is pale and grey, and nothing in a level is so blue.
FOE: Vec = (1.25, 0.82, 0.76)
FRIEND: Vec = (0.05, 0.42, 1.6)
BYSTANDER: Vec = (0.6, 0.55, 0.4)
_COLORS, (_FOE, _FRIEND, _BYSTANDER) = (FOE, FRIEND, BYSTANDER), range(3)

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
_LOOKS_EVERY = 0.1  # seconds; it is far quicker to look past several at once
_ROW = np.dtype(
    [
        ("beyond", "f8", 3),  # as he was last looked past
        ("distance", "f8"),
        ("wanted", "f8"),  # the light, which `given` fades to
        ("given", "f8"),
        ("asked_in", "i8"),  # the last frame in which he may have been seen
        ("is_known", "?"),
        ("is_stale", "?"),
        ("has_jumped", "?"),
    ],
    align=True,
)


class Standout:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._rows, self._waited, self._frames = scene, np.zeros(0, _ROW), 0.0, 0
        scene.relighting.listen(lambda _: self._rows["is_stale"].fill(True))
        nobody, no_places = np.zeros(0, np.int64), np.zeros((0, 3))  # with which to load the kernels
        self._light_for(np.ones((1, 3)), np.zeros(1, np.bool_))
        _find_stale(self._rows, no_bodies(), nobody, UP, 0, False, nobody, no_places)
        _shine(self._rows, nobody, no_places, 0.0, 0.0, no_places.astype(np.float32))

    def rims_of(self, frame: Frame, creatures: list[Creature]) -> F32:
        """(creatures, 4), as `InstanceRow.stand_out` takes them. Once in a frame, after the cameras."""
        state, me, (x, y, z) = frame.sim.state, frame.me, self._scene.viewpoint.eye.tolist()
        if len(self._rows) < len(state.creatures):
            self._rows = np.concatenate([self._rows, np.zeros(len(state.creatures) - len(self._rows), _ROW)])
        numbers, eye = np.array([each.number for each in creatures]), (float(x), float(y), float(z))
        self._waited, self._frames = self._waited + frame.seconds, self._frames + 1
        if is_due := self._waited >= _LOOKS_EVERY or not frame.seconds:
            self._waited = 0.0
        stale, middles = np.empty(len(numbers), np.int64), np.empty((len(numbers), 3))
        if count := _find_stale(self._rows, state.bodies, numbers, eye, self._frames, is_due, stale, middles):
            own = stale[:count]
            was_backlit = (self._rows["wanted"][own] < 0) & ~self._rows["has_jumped"][own]
            self._rows["wanted"][own] = self._light_for(middles[:count], was_backlit)
        sides = {team: _FRIEND if team == me.team else _BYSTANDER for team in (NEUTRAL_TEAM, me.team)}
        others = _BYSTANDER if me.team == NEUTRAL_TEAM else _FOE
        shades = np.array(
            [
                (sides.get(each.team, others), _left_of(frame, each) if each.died_at is not None else 1.0)
                for each in creatures
            ]
        )
        rims, key_lit = np.empty((len(numbers), 4), np.float32), _KEY_LIT if state.story.scene else 0.0
        _shine(self._rows, numbers, shades, math.exp(-frame.seconds / _SECONDS), key_lit, rims)
        return rims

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


def _left_of(frame: Frame, dead: Creature) -> float:
    return max(1.0 - max(frame.tick - (dead.died_at or 0), 0.0) / _FADING, 0.0)


@kernel(keep_gil=True)
def _find_stale(
    rows: Any, bodies: Any, numbers: I64, eye: Vec, frame: int, is_due: bool, stale: I64, middles: F64
) -> int:
    """Lists and counts those who are to be looked past anew."""
    count = 0
    for number in numbers:
        own, middle = (
            rows[number],
            along(fetch(bodies[number]["position"]), UP, 0.55 * bodies[number]["height"]),
        )
        own["distance"] = length(sub(middle, eye)) + 1e-6
        beyond = along(middle, sub(middle, eye), _BEYOND / own["distance"])
        x, y, z = sub(beyond, fetch(own["beyond"]))
        moved = max(abs(x), abs(y), abs(z)) if own["is_known"] else math.inf
        own["has_jumped"] = moved >= _JUMP or (moved > _STEP and own["asked_in"] < frame - 1)
        own["asked_in"] = frame
        if own["has_jumped"] or (is_due and (moved > _STEP or own["is_stale"])):
            own["is_known"], own["is_stale"] = True, False
            store(own["beyond"], beyond)
            put(middles, count, middle)
            stale[count], count = number, count + 1
    return count


@kernel(keep_gil=True)
def _shine(rows: Any, numbers: I64, shades: F64, kept: float, key_lit: float, rims: F32) -> None:
    """shades: (creatures, 2), each one's side and the share of his light that death has left him."""
    for index in range(len(numbers)):
        own, side = rows[numbers[index]], int(shades[index, 0])
        light = own["given"] = own["wanted"] + (own["given"] - own["wanted"]) * (
            0.0 if own["has_jumped"] else kept
        )
        share = min(_CLOSE + (own["distance"] / _WHOLE_FROM) ** 2, 1.0) * (own["distance"] >= key_lit)
        share *= shades[index, 1]
        if side != _FOE:
            light = max(0.7 * light, _FRIENDS_LEAST) if side == _FRIEND else _BYSTANDERS_SHARE * light
        put(rims, index, scale(_COLORS[side], 1.0 if share > 0.0 else 0.0))
        rims[index, 3] = np.rint(light * share * 64) / 64
