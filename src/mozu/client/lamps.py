"""Shows which lamps are out, and the beams of flashlights: their light, shadows and haze."""

import math
from functools import lru_cache

import numpy as np
from panda3d.core import CardMaker, ColorBlendAttrib, NodePath

from mozu.client.effects.atlas import CELLS, CORNERS, UVS
from mozu.client.effects.quads import Quads
from mozu.client.effects.shading import glowing
from mozu.client.effects.vertex_layout import CLEARANCE, COLOR, PARTICLE_WIDTH, PLACE, UV
from mozu.client.frame import Frame, Interpolator, Layer
from mozu.client.render.beam_map import trace_beam
from mozu.client.render.lights import MOST_SPOTS, Spot
from mozu.client.render.scene import Scene
from mozu.client.render.textures import byte_texture, clamped
from mozu.client.viewer import Viewer
from mozu.core.arrays import F64, Vec
from mozu.core.settings import options
from mozu.formats.colors import to_bytes
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.level.light_styles import brightness
from mozu.sim.ai.beams import PLAYERS_BEAM, Beam, beam_of
from mozu.sim.ai.visibility import INDOORS, clearness, is_in_view
from mozu.sim.angles import ahead, direction, towards
from mozu.sim.characters.poses import placement, pose_all
from mozu.sim.entities.lamps import lamps_out
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature

TINT: Vec = (0.92, 0.96, 1.0)
_STRENGTH = 17.0  # times a room's lamp
_ON_THE_VEST = 0.3, -0.16, -0.2  # metres ahead of the eye, to its right, and above it
_CONVERGES = 9.0  # metres ahead, where one's own beam meets the line of sight
_MOST_LIMBED = 4  # people who cast shadows
_MOST_SEEN = 12  # beams whose haze is drawn
_HAZE_REACH = 9.0  # metres
_HAZE_STEP = 0.45  # from one disc to the next, in radii
_FLICKER_SEEN = 40.0  # metres beyond a lamp's reach
_LENS = 0.06  # metres of radius
_CHEST = np.array([0.0, 0.0, 1.2])  # from the feet
_SIGHT = int(CollisionMask.SIGHT)
Glow = tuple[float, ...]  # a disc's place, radius, colour and opacity


class LampLayer(Layer):
    """It comes after the cameras."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._bodies = scene, Interpolator()
        lamps = ((each.lamp, scene.level.lamps[each.lamp]) for each in scene.level.fittings)
        self._styled = [(number, lamp) for number, lamp in lamps if lamp.pattern]
        self._glows = Quads(scene, scene.root, "ADDED")
        self._pool = _pool(scene.viewpoint.camera) if scene.is_fixed else None
        # So that no kernel is first needed when a flashlight is switched on.
        trace_beam(
            scene.level.collision.bvh, 0, scene.level.start, (0.0, 1.0, 0.0), 1.0, 0.1, np.ones((1, 5, 3)), 3
        )

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        self._bodies.note(viewer.sim.state.bodies["position"])

    def update(self, frame: Frame) -> None:
        sim, scene = frame.sim, self._scene
        moved = sim.state.entity_poses  # such a lamp's baked light is out, and it shines as a flash does
        unbaked = {each.lamp for each in sim.level.fittings if each.entity in moved} if moved else set()
        scene.relighting.show(lamps_out(sim) | unbaked, self._flicker(frame.time))
        if self._pool:
            is_own = frame.me.is_flashlight_on and not frame.is_third_person
            self._pool.unstash() if is_own else self._pool.stash()
        if not (holders := [each for each in sim.living() if each.is_flashlight_on]):
            self._glows.draw(scene.viewpoint.eye, np.zeros((0, 4, PARTICLE_WIDTH), np.float32))
            return
        x, y, z = scene.viewpoint.eye.tolist()
        eye, now = (x, y, z), sim.state.bodies["position"]
        lags = self._bodies.at(now, frame) - now
        holders = sorted(_by_nearness(sim, holders, eye), key=lambda each: each is not frame.me)
        placed = [self._placed(frame, beam_of(sim, each), lags) for each in holders[:_MOST_SEEN]]
        for order, beam in enumerate(placed[:MOST_SPOTS]):
            scene.flashes.aim(self._spot(frame, beam, has_shadows=not (order or scene.is_fixed)))
        seen = [each for each in placed if frame.is_third_person or each.holder is not frame.me]
        glares = np.array([glow for beam in seen for glow in _glare(scene, sim, beam, eye)]).reshape(-1, 8)
        is_dark = sim.level.sky.is_night or sim.level.sky.daylight < INDOORS
        self._draw(np.concatenate([glares, _haze(scene, sim, seen)]) if is_dark else glares)

    def _flicker(self, time: float) -> dict[int, float]:
        """Far lamps stay as they are, since baked light is dear to change."""
        if not self._scene.settings[options.FLICKER]:
            return {}
        eye = self._scene.viewpoint.eye.tolist()
        return {
            number: brightness(lamp.pattern, time)
            for number, lamp in self._styled
            if math.dist(lamp.position, eye) < lamp.reach + _FLICKER_SEEN
        }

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

    def _spot(self, frame: Frame, beam: Beam, has_shadows: bool) -> Spot:
        sim, kind, settings = frame.sim, beam.kind, self._scene.settings
        red, green, blue = (_STRENGTH * kind.brightness * each for each in TINT)
        spot = Spot(beam.origin, (red, green, blue), kind.reach, beam.way, kind.cone)
        if has_shadows:
            # One's own shadows are looked at hardest.
            stride = 1 + (beam.holder is not frame.me) + (not settings[options.DETAIL])
            limbs = _limbs_in(sim, beam) if settings[options.SHADOWS] and stride < 3 else np.zeros((0, 5, 3))
            shape = beam.origin, beam.way, kind.cone, kind.reach
            return spot._replace(depths=trace_beam(sim.level.collision.bvh, _SIGHT, *shape, limbs, stride))
        # It fades soon after what it is pointed at, or it would light the rooms behind.
        return spot._replace(reach=min(kind.reach, 1.35 * _throw(sim, beam) + 1.5))

    def _draw(self, glows: F64) -> None:
        """(glows, 8), each as a Glow."""
        scene = self._scene
        vertices = np.ones((len(glows), 4, PARTICLE_WIDTH), np.float32)
        corners = CORNERS @ np.array(scene.viewpoint.camera.get_mat())[[0, 2], :3]
        rows = glows[:, None]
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


def _by_nearness(sim: Simulation, holders: list[Creature], eye: Vec) -> list[Creature]:
    """A beam matters by where it falls as well as by where it is held. Both are taken roughly."""
    starts = sim.state.bodies["position"][[each.number for each in holders]] + _CHEST
    heading, pitch = np.radians([(each.command.heading, each.command.pitch) for each in holders]).T
    ways = np.array([-np.sin(heading) * np.cos(pitch), np.cos(heading) * np.cos(pitch), np.sin(pitch)]).T
    throws = cast_rays(sim.level.collision.bvh, starts, starts + ways * PLAYERS_BEAM.reach, _SIGHT).distances
    held, lit = (np.square(each - eye).sum(axis=1) for each in (starts, starts + ways * throws[:, None]))
    return [holders[index] for index in np.argsort(np.minimum(held, lit), kind="stable").tolist()]


def _throw(sim: Simulation, beam: Beam) -> float:
    return sim.level.collision.cast(beam.origin, ahead(beam.origin, beam.way, beam.kind.reach), _SIGHT)[0]


def _limbs_in(sim: Simulation, beam: Beam) -> F64:
    people = [each for each in sim.living() if each is not beam.holder and not (each.flight or each.beast)]
    apex = ahead(beam.origin, beam.way, -2.5)  # so that the cone takes in whoever it grazes
    offsets = sim.state.bodies["position"][[each.number for each in people]] + 0.75 * _CHEST - apex
    distances = np.sqrt(np.square(offsets).sum(axis=1))
    is_within = offsets @ beam.way > distances * math.cos(math.radians(beam.kind.cone / 2))
    within = np.flatnonzero(is_within & (distances < beam.kind.reach))
    lit = [people[index] for index in within[np.argsort(distances[within])[:_MOST_LIMBED]].tolist()]
    assets = sim.catalog.characters
    boxes = (
        assets.person(each.model).hit_boxes.placed(placement(each.anim) @ pose)
        for each, pose in zip(lit, pose_all(assets, lit), strict=True)
    )
    return np.concatenate([np.zeros((0, 5, 3)), *boxes])


def _glare(scene: Scene, sim: Simulation, beam: Beam, eye: Vec) -> list[Glow]:
    """Of its lens, for whoever it is pointed at."""
    distance, back = math.dist(eye, beam.origin), towards(beam.origin, eye)
    facing = sum(a * b for a, b in zip(back, beam.way, strict=True))
    if facing <= 0.0 or distance <= 1.0 or not is_in_view(sim, eye, beam.origin):
        return []
    lens, clear = ahead(beam.origin, back, 0.35), clearness(sim, eye, beam.origin)
    core, halo = (glowing(scene, TINT, each) for each in (30.0, 1.2 if sim.level.sky.is_night else 0.8))
    return [
        (*lens, 0.07 + 0.003 * distance, *core, min(4.0 * facing, 1.0) * clear),
        (*lens, (0.5 + 0.035 * distance) * math.sqrt(beam.kind.brightness), *halo, facing**14 * clear),
    ]


def _haze(scene: Scene, sim: Simulation, beams: list[Beam]) -> F64:
    """(discs, 8), each as a Glow: soft ones, in a row along each beam."""
    discs, rows = [], []
    for beam in beams:
        strength = math.sqrt(beam.kind.brightness)
        length = min(_throw(sim, beam), _HAZE_REACH * strength)
        own = _discs(beam.kind.cone, _HAZE_REACH * strength)
        discs.append(own[: own[:, 0].searchsorted(length)])
        rows.append((*beam.origin, *beam.way, *glowing(scene, TINT, 0.075 * strength), length))
    along, radii = np.concatenate([np.empty((0, 2)), *discs]).T
    each = np.array(rows).reshape(-1, 10).repeat([len(own) for own in discs], axis=0)
    places = each[:, :3] + each[:, 3:6] * along[:, None]
    distances = np.sqrt(np.square(places - scene.viewpoint.eye).sum(axis=1))
    nearness = np.minimum(distances / (3.0 * radii), 1.0)  # none fills the view
    return np.column_stack([places, radii, each[:, 6:9], np.square((1.0 - along / each[:, 9]) * nearness)])


@lru_cache(16)
def _discs(cone: float, length: float) -> F64:
    """(discs, 2): how far along a beam each is, and its radius."""
    widening, along, discs = math.tan(math.radians(cone / 2)), 0.0, []
    while along < length:
        radius = _LENS + along * widening
        along += radius * min(max(_HAZE_STEP, 0.15 / widening), 0.8)  # further apart, they show as beads
        discs.append((along, radius))
    return np.array(discs).reshape(-1, 2)
