"""Where a scene is seen from, and through what lens."""

import math

import numpy as np
from panda3d.core import Camera, NodePath, PerspectiveLens

from mozu.client.render.cascades import SEEN
from mozu.client.render.lod import LodView
from mozu.client.screen import Screen
from mozu.core.arrays import Vec
from mozu.core.settings import options
from mozu.core.settings.store import Settings

HELD_FOV = 50.0  # vertical degrees for the arms and weapon at a `held_scale` of 1, whatever `fov` is
_HELD_RISE = math.tan(math.radians(HELD_FOV) / 2)
_HELD_DISTANCE = 0.2  # metres at which all of them are taken to be, for levels of detail
_LOD_FOCAL_LENGTH = 625.0  # pixels, at 720 lines and the default `fov`
_USUAL_CORNER = math.radians(50.0)  # from the middle of a 16:9 view at that `fov`


class Viewpoint:
    """`held` is drawn over the world, along the world's axes but with the eye at zero."""

    def __init__(self, world: NodePath, screen: Screen, settings: Settings) -> None:
        self._world, self._screen, self._settings = world, screen, settings
        self.held = NodePath("held")
        self.camera, self.held_camera = _camera(world, 0.08, 6000.0), _camera(self.held, 0.015, 8.0)
        self.look((0.0, 0.0, 0.0), 0.0, 0.0)
        self._lenses: tuple[object, ...] = ()
        self.head_turn: Vec = (0.0, 0.0, 0.0)  # degrees that a clip adds to heading, pitch and roll
        self.held_scale, self.held_shift = 1.0, (0.0, 0.0)  # of `held`'s picture; see `held_on_screen`
        self.lens_fov: float | None = None  # vertical degrees, while a cutscene's camera overrules `fov`
        self.zoom = 1.0  # of the whole view, through binoculars
        self.magnification = 1.0  # of the strongest lens in use, for levels of detail

    def look(self, eye: Vec, heading: float, pitch: float, roll: float = 0.0) -> None:
        self.place: Vec = (float(eye[0]), float(eye[1]), float(eye[2]))
        self.eye = np.array(self.place)
        self.camera.set_pos_hpr(eye, (heading, pitch, roll))
        self.held_camera.set_hpr(heading, pitch, roll)
        self.axes = np.array(
            self.camera.get_mat().get_upper_3(), np.float64
        )  # right, forward and up, as rows

    @property
    def cone(self) -> tuple[Vec, Vec, tuple[float, float]]:
        """Round the view: the eye, the way that it looks, and the sine and cosine from there to a corner."""
        (x, y, z), corner = self.axes[1].tolist(), self.corner_angle
        return self.place, (x, y, z), (math.sin(corner), math.cos(corner))

    def relative(self, point: Vec) -> Vec:
        """How far a point of the world is to the right of the eye, ahead of it and above it."""
        right, ahead, up = self.camera.get_relative_point(self._world, point)
        return right, ahead, up

    def held_on_screen(self, point: Vec) -> tuple[float, float, float]:
        """In half heights: a point of the eye's space right of and above the middle, and a metre there."""
        metre, (right, up) = self.held_scale / _HELD_RISE / max(point[1], 1e-3), self.held_shift
        return point[0] * metre + right, point[2] * metre + up, metre

    @property
    def vertical_fov(self) -> float:
        return self.lens_fov or math.degrees(2 * math.atan(self._rise))

    @property
    def spread(self) -> tuple[float, float]:
        """The tangents of the angles from the middle of the view to its side and its top."""
        (width, height), rise = self._screen.size, self._rise
        return rise * width / height, rise

    @property
    def corner_angle(self) -> float:
        """Radians from the middle of the view to its corner."""
        width, height = self._screen.size
        return math.atan(self._rise * math.hypot(1, width / height))

    @property
    def lod_scale(self) -> float:
        """How much finer than usual the view's pixels are."""
        return self.lines / 2 / self._rise / _LOD_FOCAL_LENGTH

    @property
    def held_error(self) -> float:
        """The metres that a pixel covers of what is held."""
        return _HELD_DISTANCE * (2 * _HELD_RISE / self.lines)

    def lod_view(self, towards_sun: Vec) -> LodView:
        """A wide view stretches what is in its corners, so it is given finer levels."""
        stretch = max((math.cos(_USUAL_CORNER) / math.cos(self.corner_angle)) ** 2, self.magnification)
        east, north, up = map(float, towards_sun)
        pixel = 1 / (_LOD_FOCAL_LENGTH * self.lod_scale * stretch)
        return LodView(self.place, pixel, (east, north, up), float(self._settings[options.SHADOW_DISTANCE]))

    def fit_lenses(self) -> None:
        width, height = self._screen.size
        if (wanted := (width, height, self._rise, self.held_scale, self.held_shift)) == self._lenses:
            return
        self._lenses = wanted
        lens, held = self.camera.node().get_lens(), self.held_camera.node().get_lens()
        lens.set_fov(*(math.degrees(2 * math.atan(self._rise * k)) for k in (width / height, 1)))
        held.set_film_size(2 * width / height, 2)
        held.set_focal_length(self.held_scale / _HELD_RISE)
        held.set_film_offset(-self.held_shift[0], -self.held_shift[1])

    @property
    def _rise(self) -> float:
        if self.lens_fov:
            return math.tan(math.radians(self.lens_fov) / 2)
        return 0.75 * math.tan(math.radians(self._settings[options.FOV]) / 2) / self.zoom

    @property
    def lines(self) -> float:
        """Of pixels that the world is drawn at."""
        return self._screen.size[1] * self._settings[options.SCALE]


def _camera(parent: NodePath, near: float, far: float) -> NodePath:
    lens = PerspectiveLens()
    lens.set_near_far(near, far)
    camera = Camera("eye", lens)
    camera.set_camera_mask(SEEN)
    return parent.attach_new_node(camera)
