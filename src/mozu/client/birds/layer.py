"""Draws the birds. The simulation says only where each is going; banking and wing beats are decided here."""

import math

import numpy as np

from mozu.client.birds.batches import GLIDING, MOMENTS, Batch, InstancedBatch, RewrittenBatch
from mozu.client.frame import Frame, Layer
from mozu.client.render.scene import Scene
from mozu.core.arrays import F64
from mozu.core.content.mounts import content
from mozu.formats.transforms import compose
from mozu.sim.clock import TICK
from mozu.sim.state.birds import Birds

NEAR_MODEL, FAR_MODEL = "models/birds/crow.bam", "models/birds/crow_far.bam"
NEAR_BIRDS, NEAR_METRES = 120, 16.0  # so many at most, this near, have the finer model
BEATS_PER_SECOND = 3.8
_SINKING = -1.2  # m/s at which it glides
_TURNING_SECONDS = 0.12
_BANKING, _STEEPEST_BANK = 0.06, 1.2  # the tangent of the bank, for each m/s² of turn
_IN_THE_EYE = 0.45  # metres


class BirdLayer(Layer):
    def __init__(self, scene: Scene) -> None:
        self._scene, self._batches = scene, list[Batch]()
        self._courses, self._banks, self._beats = np.zeros((0, 3)), np.zeros(0), np.zeros(0)
        # All the birds hang from one empty model at the eye, and take the light that it is given.
        self._perch = scene.models.add(content(NEAR_MODEL), casts=False, is_posed=False, without=("crow",))
        shapes = [scene.models.shape(content(name)) for name in (NEAR_MODEL, FAR_MODEL)]
        if self._perch and all(shapes):
            batch = RewrittenBatch if scene.is_fixed else InstancedBatch
            self._batches = [
                batch(self._perch.node, scene.materials, shape.model.meshes[0]) for shape in shapes if shape
            ]

    def update(self, frame: Frame) -> None:
        birds = frame.sim.state.birds
        if not self._perch or not self._batches:
            return
        if not len(birds):
            self._perch.show(False)
            return
        self._perch.show()
        self._perch.place(compose(self._scene.viewpoint.eye, (0.0, 0.0, 0.0, 1.0)))
        self._fly(birds, frame.seconds)
        places = (
            birds["position"]
            - birds["velocity"] * ((1 - frame.between_ticks) * TICK)
            - self._scene.viewpoint.eye
        )
        distances = np.linalg.norm(places, axis=1)
        is_ahead = places @ self._scene.viewpoint.axes[1] > 0.0
        shown = np.flatnonzero(is_ahead & (distances > _IN_THE_EYE))
        shown = shown[np.argsort(distances[shown])]
        near = min(
            NEAR_BIRDS,
            int(np.searchsorted(distances[shown], NEAR_METRES * self._scene.viewpoint.magnification)),
        )
        for batch, some in zip(self._batches, (shown[:near], shown[near:]), strict=True):
            axes = _axes(self._courses[some], self._banks[some]) * (
                0.85 + 0.25 * birds["temper"][some, None, None]
            )
            moments = (self._beats[some] * MOMENTS).astype(np.int64) % MOMENTS
            batch.draw(places[some].astype(np.float32), axes.astype(np.float32), moments)

    def _fly(self, birds: Birds, seconds: float) -> None:
        """Eases each bird round to its course and leans it into the turn. One that is sinking glides."""
        velocities, known = birds["velocity"], len(self._beats)
        if known != len(birds):
            self._courses, self._banks, self._beats = (
                velocities.copy(),
                np.zeros(len(birds)),
                birds["temper"] * 97 % 1,
            )
        courses, change = self._courses, velocities - self._courses
        rightward = (change[:, 0] * courses[:, 1] - change[:, 1] * courses[:, 0]) / (
            np.hypot(*courses.T[:2]) + 0.5
        )
        bank = np.clip(rightward * (_BANKING / _TURNING_SECONDS), -_STEEPEST_BANK, _STEEPEST_BANK)
        share = 1.0 - math.exp(-seconds / _TURNING_SECONDS)
        courses += change * share
        self._banks += (bank - self._banks) * share
        step = seconds * BEATS_PER_SECOND * (0.85 + 0.3 * birds["temper"])
        is_gliding = (velocities[:, 2] < _SINKING) & ((self._beats - GLIDING) % 1.0 <= step)
        self._beats = np.where(is_gliding, GLIDING, (self._beats + step) % 1.0)


def _axes(courses: F64, banks: F64) -> F64:
    """(birds, 3, 3): right, front and top. A bird pitches less than its course does."""
    front = courses * (1.0, 1.0, 0.6) + (1e-9, 0.0, 0.0)
    front /= np.linalg.norm(front, axis=1, keepdims=True)
    right = front[:, (1, 0, 2)] * (1.0, -1.0, 0.0)
    right /= np.linalg.norm(right, axis=1, keepdims=True)
    right = (right - np.cross(right, front) * banks[:, None]) / np.hypot(1.0, banks)[:, None]
    return np.stack([right, front, np.cross(right, front)], axis=1)
