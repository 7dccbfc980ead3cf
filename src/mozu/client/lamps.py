"""Shows which lamps are out, and the beams of flashlights: their light, shadows and haze."""

import math
from typing import NamedTuple

import numpy as np
from panda3d.core import CardMaker, ColorBlendAttrib, NodePath

from mozu.client.effects.atlas import CELLS, CORNERS, UVS
from mozu.client.effects.quads import CLEARANCE, COLOR, PARTICLE_WIDTH, PLACE, UV, Quads
from mozu.client.effects.shading import glowing
from mozu.client.frame import Frame, Interpolator, Layer
from mozu.client.render.beam_map import trace_beam
from mozu.client.render.lights import MOST_SPOTS, Spot
from mozu.client.render.scene import Scene
from mozu.client.render.textures import byte_texture, clamped
from mozu.client.viewer import Viewer
from mozu.core.arrays import F64, Vec
from mozu.core.settings import options
from mozu.formats.colors import to_bytes
from mozu.level.collision import CollisionMask
from mozu.sim.ai.beams import PLAYERS_BEAM, Beam, beams
from mozu.sim.ai.visibility import clearness, is_in_view
from mozu.sim.angles import ahead, direction, towards
from mozu.sim.characters.poses import placement, pose_all
from mozu.sim.entities.lamps import lamps_out
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation

TINT: Vec = (0.92, 0.96, 1.0)
_STRENGTH = 17.0  # times a room's lamp
_ON_THE_VEST = 0.3, -0.16, -0.2  # metres ahead of the eye, to its right, and above it
_CONVERGES = 9.0  # metres ahead, where one's own beam meets the line of sight
_MOST_LIMBED = 4  # people who cast shadows
_MOST_SEEN = 12  # beams whose haze is drawn
_HAZE_REACH = 9.0  # metres
_HAZE_STEP = 0.45  # from one disc to the next, in radii
_LENS = 0.06  # metres of radius


class Glow(NamedTuple):
    place: Vec
    radius: float
    brightness: float
    opacity: float


class LampLayer(Layer):
    """It comes after the cameras."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._bodies = scene, Interpolator()
        self._glows = Quads(scene, scene.root, "ADDED")
        self._pool = _pool(scene.viewpoint.camera) if scene.is_fixed else None
        # So that no kernel is first needed when a flashlight is switched on.
        trace_beam(
            scene.level.collision.bvh, 0, scene.level.start, (0.0, 1.0, 0.0), 1.0, 0.1, np.ones((1, 5, 3))
        )

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        self._bodies.note(viewer.sim.state.bodies["position"])

    def update(self, frame: Frame) -> None:
        sim, scene = frame.sim, self._scene
        scene.relighting.show(lamps_out(sim))
        if self._pool:
            is_own = frame.me.is_flashlight_on and not frame.is_third_person
            self._pool.unstash() if is_own else self._pool.stash()
        if not (shining := beams(sim)):
            self._glows.draw(scene.viewpoint.eye, np.zeros((0, 4, PARTICLE_WIDTH), np.float32))
            return
        x, y, z = scene.viewpoint.eye.tolist()
        eye, now = (x, y, z), sim.state.bodies["position"]
        lags = self._bodies.at(now, frame) - now
        shining.sort(key=lambda beam: (beam.holder is not frame.me, _remoteness(sim, beam, eye)))
        placed = [self._placed(frame, beam, lags) for beam in shining[:_MOST_SEEN]]
        for order, beam in enumerate(placed[:MOST_SPOTS]):
            scene.flashes.aim(self._spot(sim, beam, has_shadows=not (order or scene.is_fixed)))
        seen = [each for each in placed if frame.is_third_person or each.holder is not frame.me]
        self._draw([glow for beam in seen for glow in _glows(sim, beam, eye)])

    def _placed(self, frame: Frame, beam: Beam, lags: F64) -> Beam:
        """It is worn beside the eye and below it, or its holder would see none of its shadows."""
        origin, way = ahead(beam.origin, lags[beam.holder.number].tolist(), 1.0), beam.way
        if beam.holder.flight:
            return beam._replace(origin=ahead(origin, way, 0.25))
        if beam.holder is frame.me:
            way = direction(*frame.viewer.aim)
            if not frame.is_third_person:
                x, y, z = self._scene.viewpoint.eye.tolist()
                origin = x, y, z
        forward, right, up = _ON_THE_VEST
        aside = towards((0.0, 0.0, 0.0), (way[1], -way[0], 0.0))
        place = ahead(ahead(ahead(origin, way, forward), aside, right), (0.0, 0.0, 1.0), up)
        place = place if is_in_view(frame.sim, origin, ahead(place, way, 0.1)) else origin
        return beam._replace(origin=place, way=towards(place, ahead(origin, way, _CONVERGES)))

    def _spot(self, sim: Simulation, beam: Beam, has_shadows: bool) -> Spot:
        kind, collision = beam.kind, sim.level.collision
        red, green, blue = (_STRENGTH * kind.brightness * each for each in TINT)
        spot = Spot(beam.origin, (red, green, blue), kind.reach, beam.way, kind.cone)
        if has_shadows:
            limbs = _limbs_in(sim, beam) if self._scene.settings[options.SHADOWS] else np.zeros((0, 5, 3))
            mask = int(CollisionMask.SIGHT)
            return spot._replace(
                depths=trace_beam(collision.bvh, mask, beam.origin, beam.way, kind.cone, kind.reach, limbs)
            )
        # It fades soon after what it is pointed at, or it would light the rooms behind.
        return spot._replace(reach=min(kind.reach, 1.35 * _throw(sim, beam) + 1.5))

    def _draw(self, glows: list[Glow]) -> None:
        scene = self._scene
        vertices = np.ones((len(glows), 4, PARTICLE_WIDTH), np.float32)
        corners = CORNERS @ np.array(scene.viewpoint.camera.get_mat())[[0, 2], :3]
        colors = {each: glowing(scene, TINT, each) for each in {glow.brightness for glow in glows}}
        rows = np.array(
            [(*glow.place, glow.radius, *colors[glow.brightness], glow.opacity) for glow in glows]
        )
        rows = rows.reshape(-1, 1, 8)
        vertices[..., PLACE:UV] = rows[..., :3] - scene.viewpoint.eye + corners * rows[..., 3:4]
        vertices[..., COLOR:CLEARANCE] = rows[..., 4:]
        vertices[..., UV:COLOR] = UVS[CELLS["glow"][0]]
        self._glows.draw(scene.viewpoint.eye, vertices)


def _pool(camera: NodePath) -> NodePath:
    """Brightens what is in one's own beam, as fixed function lights only vertices, metres apart."""
    card, half = CardMaker("pool"), math.tan(math.radians(PLAYERS_BEAM.cone / 2))
    card.set_frame(-half, half, -half, half)
    outward = np.linalg.norm(np.indices((64, 64)) / 31.5 - 1.0, axis=0)
    pool = camera.attach_new_node("pool")
    pool.set_y(1.0)
    pool.set_texture(
        clamped(byte_texture(to_bytes(np.dstack([np.square((1.2 - 1.2 * outward**2).clip(0, 1))] * 4))))
    )
    pool.set_attrib(
        ColorBlendAttrib.make(
            ColorBlendAttrib.M_add, ColorBlendAttrib.O_fbuffer_color, ColorBlendAttrib.O_one
        )
    )
    pool.set_bin("fixed", 5)
    pool.set_depth_test(False)
    pool.set_depth_write(False)
    pool.set_light_off(1)
    pool.set_fog_off(1)
    for shade in (1.0, 0.5):  # each at most doubles it
        pool.attach_new_node(card.generate()).set_color_scale(shade, shade, shade, 1.0)
    return pool


def _remoteness(sim: Simulation, beam: Beam, eye: Vec) -> float:
    """A beam matters by where it falls as well as by where it is held."""
    return min(
        math.dist(eye, each) for each in (beam.origin, ahead(beam.origin, beam.way, _throw(sim, beam)))
    )


def _throw(sim: Simulation, beam: Beam) -> float:
    end = ahead(beam.origin, beam.way, beam.kind.reach)
    return sim.level.collision.cast(beam.origin, end, int(CollisionMask.SIGHT))[0]


def _limbs_in(sim: Simulation, beam: Beam) -> F64:
    wide = beam._replace(origin=ahead(beam.origin, beam.way, -2.5))  # so that it takes in whoever it grazes
    people = [each for each in sim.living() if each is not beam.holder and not each.flight]
    lit = [each for each in people if wide.shine(ahead(sim.position(each), (0.0, 0.0, 1.0), 0.9)) > 0.0]
    lit = sorted(lit, key=lambda each: math.dist(sim.position(each), beam.origin))[:_MOST_LIMBED]
    assets = sim.catalog.characters
    boxes = (
        assets.person(each.model).hit_boxes.placed(placement(each.anim) @ pose)
        for each, pose in zip(lit, pose_all(assets, lit), strict=True)
    )
    return np.concatenate([np.zeros((0, 5, 3)), *boxes])


def _glows(sim: Simulation, beam: Beam, eye: Vec) -> list[Glow]:
    """Its lens, which glares for whoever it is pointed at; and at night its haze, as soft discs."""
    glows, is_night, strength = [], sim.level.sky.is_night, math.sqrt(beam.kind.brightness)
    distance, back = math.dist(eye, beam.origin), towards(beam.origin, eye)
    facing = sum(a * b for a, b in zip(back, beam.way, strict=True))
    if facing > 0.0 and distance > 1.0 and is_in_view(sim, eye, beam.origin):
        glare, clear = facing**14, clearness(sim, eye, beam.origin)
        lens = ahead(beam.origin, back, 0.35)
        glows.append(Glow(lens, 0.07 + 0.003 * distance, 30.0, min(4.0 * facing, 1.0) * clear))
        glows.append(Glow(lens, (0.5 + 0.035 * distance) * strength, 1.2 if is_night else 0.8, glare * clear))
    if is_night:
        length, widening = (
            min(_throw(sim, beam), _HAZE_REACH * strength),
            math.tan(math.radians(beam.kind.cone / 2)),
        )
        along = 0.0
        while (
            along := along + (radius := _LENS + along * widening) * max(_HAZE_STEP, 0.15 / widening)
        ) < length:
            place = ahead(beam.origin, beam.way, along)
            nearness = min(math.dist(eye, place) / (3.0 * radius), 1.0)  # none fills the view
            glows.append(Glow(place, radius, 0.075 * strength, ((1.0 - along / length) * nearness) ** 2))
    return glows
