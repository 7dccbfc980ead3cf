"""The stencil scope: the world again, magnified, but only where the weapon's own lens is.

The lens is drawn into the stencil buffer after the weapon, so that the weapon can hide part of it.
"""

import math

import numpy as np
from panda3d.core import (
    AntialiasAttrib,
    Camera,
    ColorWriteAttrib,
    GeomNode,
    NodePath,
    RenderState,
    StencilAttrib,
)

from mozu.client.characters.body import weapon_shape
from mozu.client.frame import Frame, Layer
from mozu.client.render.cascades import SEEN
from mozu.client.render.geoms import make_geom, panda_matrix
from mozu.client.render.scene import Scene
from mozu.client.ui.canvas import Canvas
from mozu.client.ui.reticle import Reticle
from mozu.client.viewmodel.layer import Viewmodel
from mozu.client.viewmodel.recoil import aim_point
from mozu.core.arrays import F64
from mozu.core.settings import options
from mozu.sim.definitions.weapons import WeaponKind

LENS_MESH = "lens"
USUAL_RADIUS = 0.018  # metres, for a model with an optic but no mesh of that name
_CLEARS_AT = 0.55  # of the way to the eye; before that, the lens is only dark glass
_PROUD = 0.0004  # metres, so that the mask wins over the model's own glass


def _stencil(test: int, on_pass: int) -> StencilAttrib:
    keep = StencilAttrib.SO_keep
    return StencilAttrib.make(True, test, keep, keep, on_pass, 1, 0xFF, 0xFF)


class Scope(Layer):
    """It comes after the viewmodel, whose lens it follows."""

    def __init__(self, scene: Scene, canvas: Canvas, viewmodel: Viewmodel) -> None:
        self._scene, self._viewmodel, self._reticle = scene, viewmodel, Reticle(canvas, scene.lease)
        self._discs: dict[str, tuple[F64, float] | None] = {}
        stage = NodePath("lens")
        self._mask = stage.attach_new_node(_unit_disc())
        self._mask.set_attrib(_stencil(StencilAttrib.SCF_always, StencilAttrib.SO_replace))
        self._mask.set_attrib(ColorWriteAttrib.make(ColorWriteAttrib.C_off))
        self._mask.set_antialias(AntialiasAttrib.M_multisample)
        self._lens = scene.viewpoint.camera.node().get_lens().make_copy()
        self._camera = Camera("scope", self._lens)
        self._camera.set_camera_mask(SEEN)
        self._camera.initial_state = RenderState.make(
            _stencil(StencilAttrib.SCF_equal, StencilAttrib.SO_keep)
        )
        mask_camera = stage.attach_new_node(Camera("lens", scene.viewpoint.held_camera.node().get_lens()))
        self._regions = [scene.post_process.buffer.make_display_region() for _ in range(2)]
        for region, sort, camera in zip(
            self._regions,
            (30, 40),
            (mask_camera, scene.viewpoint.camera.attach_new_node(self._camera)),
            strict=True,
        ):
            region.sort, region.camera, region.active = sort, camera, False
        self._regions[1].set_clear_depth_active(True)

    def update(self, frame: Frame) -> None:
        scene, shown, gun = self._scene, self._viewmodel.performance, frame.me.gun
        kind = frame.sim.catalog.weapons[gun.kind] if gun else None
        kind = None if kind and kind.action == "look" else kind  # binoculars magnify the whole view
        is_raised = shown and kind and kind.optic > 1 and shown.aim > _CLEARS_AT and not frame.is_third_person
        disc = self._disc(kind) if kind and is_raised else None
        for region in self._regions:
            region.active = disc is not None and scene.settings[options.VIEWMODEL]
        scene.viewpoint.magnification = kind.optic if kind and disc else 1.0
        if not (shown and kind and disc and scene.settings[options.VIEWMODEL]):
            self._reticle.hide()
            return
        centre, radius = disc
        placed = shown.weapon @ np.array(
            [
                [radius, 0, 0, centre[0]],
                [0, 1, 0, centre[1] - _PROUD],
                [0, 0, radius, centre[2]],
                [0, 0, 0, 1],
            ]
        )
        self._mask.set_mat(panda_matrix(placed))
        width, height = scene.screen.size
        right, up, pixels_per_metre = (
            each * height / 2 for each in scene.viewpoint.held_on_screen(placed[:3, 3].tolist())
        )
        # The lens's middle always shows where the next round goes, however the weapon kicks.
        focal = height / 2 / scene.viewpoint.spread[1] * kind.optic
        aside, above = aim_point(frame, scene.viewpoint)
        self._lens.set_film_size(width, height)
        self._lens.set_focal_length(focal)
        self._lens.set_film_offset(focal * aside - right, focal * above - up)
        roll, clarity = (
            math.degrees(math.atan2(-placed[2, 0], placed[0, 0])),
            (shown.aim - _CLEARS_AT) / (1 - _CLEARS_AT),
        )
        self._reticle.show(
            kind.reticle, width / 2 + right, height / 2 - up, 2 * radius * pixels_per_metre, roll, clarity
        )

    def close(self) -> None:
        self._reticle.close()
        for region in self._regions:
            self._scene.post_process.buffer.remove_display_region(region)

    def _disc(self, kind: WeaponKind) -> tuple[F64, float] | None:
        """The lens's centre and radius in the weapon's model."""
        if kind.model not in self._discs:
            shape = weapon_shape(self._scene.models, kind)
            glass = (
                [mesh.positions for mesh in shape.model.meshes if mesh.name.lower() == LENS_MESH]
                if shape
                else []
            )
            rear = (
                [marker.position for marker in shape.model.markers if marker.name == "sight_rear"]
                if shape
                else []
            )
            if glass:
                low, high = glass[0].min(axis=0).astype(np.float64), glass[0].max(axis=0).astype(np.float64)
                middle = (low + high) / 2
                self._discs[kind.model] = np.array([middle[0], low[1], middle[2]]), (high[0] - low[0]) / 2
            else:
                self._discs[kind.model] = (np.array(rear[0]), USUAL_RADIUS) if rear else None
        return self._discs[kind.model]


def _unit_disc(sides: int = 96) -> GeomNode:
    """Facing -Y."""
    turns, rim = np.linspace(0, 2 * np.pi, sides, endpoint=False), np.arange(1, sides - 1)
    node = GeomNode("lens")
    points = np.column_stack([np.cos(turns), np.zeros(sides), np.sin(turns)])
    node.add_geom(make_geom({"vertex": points}, np.column_stack([0 * rim, rim, rim + 1]).astype(np.int32)))
    return node
