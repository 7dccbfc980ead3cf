"""Shows which lamps are out, and the beams of flashlights: their light, shadows and haze."""

import math
from typing import NamedTuple

import numpy as np
from panda3d.core import CardMaker, ColorBlendAttrib, NodePath

from mozu.client.effects.atlas import CELLS, CORNERS, UVS
from mozu.client.effects.beam_kernels import FOUND, KIND, LINES, ORIGIN, WAY, lay_glows, place_beams
from mozu.client.effects.quads import Quads
from mozu.client.effects.shading import glowing
from mozu.client.effects.vertex_layout import PARTICLE_WIDTH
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
from mozu.geometry.vectors import ZERO
from mozu.level.collision import CollisionMask
from mozu.level.light_styles import brightness
from mozu.sim.ai.beams import PLAYERS_BEAM, beam_of
from mozu.sim.ai.visibility import INDOORS, clearness
from mozu.sim.angles import ahead, direction
from mozu.sim.characters.poses import placement, pose_all
from mozu.sim.clock import ticks
from mozu.sim.entities.lamps import lamps_out
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature

TINT: Vec = (0.92, 0.96, 1.0)
_STRENGTH = 17.0  # times a room's lamp
_MOST_LIMBED = 4  # people who cast shadows
_MOST_SEEN = 12  # beams whose haze is drawn
_MOST_GLOWS = 4096  # quads
_RANKED_FOR, _CLEAR_FOR = ticks(0.1), ticks(0.07)  # how long the beams' order holds, and a glare's dimming
_CUT = 2.0  # metres that the eye may move meanwhile
_TRACED_FOR, _SAME_PLACE, _SAME_WAY = ticks(0.05), 0.05, 0.008  # another's shadows: ticks, metres and radians
_FLICKER_SEEN = 40.0  # metres beyond a lamp's reach
_CHEST = np.array([0.0, 0.0, 1.2])  # from the feet
_SIGHT = int(CollisionMask.SIGHT)


class _Ranking(NamedTuple):
    holders: list[int]
    nearest: list[int]  # the same, by how much each matters
    tick: int
    eye: Vec


class LampLayer(Layer):
    """It comes after the cameras."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._bodies = scene, Interpolator()
        lamps = ((each.lamp, scene.level.lamps[each.lamp]) for each in scene.level.fittings)
        self._styled = [(number, lamp) for number, lamp in lamps if lamp.pattern]
        self._glows = Quads(scene, scene.root, "ADDED")
        self._pool = _pool(scene.viewpoint.camera) if scene.is_fixed else None
        self._quads = np.empty((_MOST_GLOWS, 4, PARTICLE_WIDTH), np.float32)
        self._square = np.hstack([np.zeros((4, 3)), UVS[CELLS["glow"][0]]])
        self._glare = np.array(
            [glowing(scene, TINT, each) for each in (30.0, 1.2 if scene.sky.is_night else 0.8)]
        )
        self._ranking = _Ranking([], [], 0, ZERO)
        self._clearness: dict[int, tuple[int, float]] = {}  # by holder, each with its tick
        self._shadowed: tuple[int, int, Spot] | None = (
            None  # the last that was traced, its holder and its tick
        )
        # So that no kernel is first needed when a flashlight is switched on.
        bvh, beams, view = scene.level.collision.bvh, np.empty((0, LINES, 3)), scene.viewpoint.cone
        trace_beam(bvh, 0, scene.level.start, (0.0, 1.0, 0.0), 1.0, 0.1, np.ones((1, 5, 3)), 3)
        place_beams(beams, np.empty((0, 3)), view, bvh, _SIGHT)
        lay_glows(beams, view, self._square, self._glare, False, self._quads)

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
        holders = [each for each in sim.state.creatures if each.is_flashlight_on and each.is_alive]
        self._glows.draw(scene.viewpoint.eye, self._quads[: self._shine(frame, holders) if holders else 0])

    def _shine(self, frame: Frame, holders: list[Creature]) -> int:
        """Aims the nearest beams, and counts the quads that show them."""
        sim, scene = frame.sim, self._scene
        holders, view, now = self._nearest(frame, holders), scene.viewpoint.cone, sim.state.bodies["position"]
        lags = self._bodies.at(now, frame) - now
        if not frame.is_third_person:
            lags[frame.me.number] = 0.0
        beams = np.array([number for each in holders for number in self._row(frame, each)]).reshape(
            -1, LINES, 3
        )
        place_beams(beams, lags, view, sim.level.collision.bvh, _SIGHT)
        for order, (holder, beam) in enumerate(zip(holders, beams.tolist(), strict=True)):
            if order < MOST_SPOTS:
                scene.flashes.aim(self._spot(frame, holder, beam, has_shadows=not (order or scene.is_fixed)))
            if beam[FOUND][1]:
                beams[order, FOUND, 2] = self._clear_to(sim, holder, _vec(beam[ORIGIN]))
        self._square[:, :3] = CORNERS @ scene.viewpoint.axes[::2]
        is_dark = sim.level.sky.is_night or sim.level.sky.daylight < INDOORS
        return lay_glows(beams, view, self._square, self._glare, bool(is_dark), self._quads)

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

    def _nearest(self, frame: Frame, holders: list[Creature]) -> list[Creature]:
        """One's own first."""
        old, now, eye = self._ranking, frame.sim.state.tick, self._scene.viewpoint.place
        numbers = [each.number for each in holders]
        if numbers != old.holders or not 0 <= now - old.tick < _RANKED_FOR or math.dist(eye, old.eye) > _CUT:
            nearest = [each.number for each in _by_nearness(frame.sim, holders, eye)]
            self._ranking = _Ranking(numbers, nearest, now, eye)
        nearest = sorted(self._ranking.nearest, key=frame.me.number.__ne__)
        return [frame.sim.state.creatures[number] for number in nearest[:_MOST_SEEN]]

    def _row(self, frame: Frame, holder: Creature) -> tuple[float, ...]:
        """As `place_beams` takes it."""
        _, origin, way, kind = beam_of(frame.sim, holder)
        is_seen = frame.is_third_person or holder is not frame.me
        if holder is frame.me:
            origin, way = origin if is_seen else self._scene.viewpoint.place, direction(*frame.viewer.aim)
        haze = glowing(self._scene, TINT, 0.075 * math.sqrt(kind.brightness))
        shape, who = (kind.cone, kind.reach, kind.brightness), (holder.number, bool(holder.flight), is_seen)
        return *origin, *way, *shape, *haze, *who, *ZERO

    def _clear_to(self, sim: Simulation, holder: Creature, lens: Vec) -> float:
        since, share = self._clearness.get(holder.number, (-_CLEAR_FOR, 0.0))
        if not 0 <= sim.state.tick - since < _CLEAR_FOR:
            share = clearness(sim, self._scene.viewpoint.place, lens)
            self._clearness[holder.number] = sim.state.tick, share
        return share

    def _spot(self, frame: Frame, holder: Creature, beam: list[list[float]], has_shadows: bool) -> Spot:
        cone, reach, strength = beam[KIND]
        color = _vec([_STRENGTH * strength * each for each in TINT])
        if has_shadows:
            return self._traced(frame, holder, Spot(_vec(beam[ORIGIN]), color, reach, _vec(beam[WAY]), cone))
        # It fades soon after what it is pointed at, or it would light the rooms behind.
        return Spot(_vec(beam[ORIGIN]), color, min(reach, 1.35 * beam[FOUND][0] + 1.5), _vec(beam[WAY]), cone)

    def _traced(self, frame: Frame, holder: Creature, spot: Spot) -> Spot:
        """One's own shadows are looked at hardest. Another's are coarser, and kept while he barely moves."""
        sim, settings, is_other = frame.sim, self._scene.settings, holder is not frame.me
        if is_other and self._shadowed:
            number, since, old = self._shadowed
            is_still = (
                math.dist(old.place, spot.place) < _SAME_PLACE and math.dist(old.way, spot.way) < _SAME_WAY
            )
            if is_still and number == holder.number and 0 <= sim.state.tick - since < _TRACED_FOR:
                return old
        stride = 1 + is_other + (not settings[options.DETAIL])
        limbs = (
            _limbs_in(sim, holder, spot) if settings[options.SHADOWS] and stride < 3 else np.zeros((0, 5, 3))
        )
        shape = spot.place, spot.way, spot.cone, spot.reach
        spot = spot._replace(depths=trace_beam(sim.level.collision.bvh, _SIGHT, *shape, limbs, stride))
        self._shadowed = holder.number, sim.state.tick, spot
        return spot


def _vec(numbers: list[float]) -> Vec:
    x, y, z = numbers
    return x, y, z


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


def _limbs_in(sim: Simulation, holder: Creature, beam: Spot) -> F64:
    people = [each for each in sim.living() if each is not holder and not (each.flight or each.beast)]
    apex = ahead(beam.place, beam.way, -2.5)  # so that the cone takes in whoever it grazes
    offsets = sim.state.bodies["position"][[each.number for each in people]] + 0.75 * _CHEST - apex
    distances = np.sqrt(np.square(offsets).sum(axis=1))
    is_within = offsets @ beam.way > distances * math.cos(math.radians(beam.cone / 2))
    within = np.flatnonzero(is_within & (distances < beam.reach))
    lit = [people[index] for index in within[np.argsort(distances[within])[:_MOST_LIMBED]].tolist()]
    assets = sim.catalog.characters
    boxes = (
        assets.person(each.model).hit_boxes.placed(placement(each.anim) @ pose)
        for each, pose in zip(lit, pose_all(assets, lit), strict=True)
    )
    return np.concatenate([np.zeros((0, 5, 3)), *boxes])
