"""Draws every creature as the simulation has posed it, with its weapon as a model of its own."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mozu.anim.posing import PoseRows
from mozu.anim.rig import Rig
from mozu.anim.skeleton import Skeleton
from mozu.core.arrays import F64, Vec
from mozu.core.content.mounts import content
from mozu.core.settings import options
from mozu.formats.transforms import compose
from mozu.sim.clock import TICK
from mozu.sim.events import Event
from mozu.sim.figures.cast import Cast
from mozu.sim.figures.dying import dropped_placement
from mozu.sim.figures.poses import placement, pose_all
from mozu.sim.foresight import expect
from mozu.sim.simulation import Simulation
from mozu.sim.state import PLAYER, Creature
from mozu.view.flowers import body_left
from mozu.view.frame import Frame, Layer
from mozu.view.render.instances import Instance
from mozu.view.render.lines import Lines, box_edges
from mozu.view.render.scene import Scene

ZONE_COLORS = {
    "head": (1.0, 0.25, 0.2),
    "torso": (1.0, 0.85, 0.2),
    "arm": (0.3, 0.9, 0.4),
    "leg": (0.3, 0.6, 1.0),
}
_TELEPORT = 2.0  # metres in one tick, beyond which there is no gliding
_UNSEEN_EVERY = 4  # ticks between two poses of one who is behind a wall or the eye
_SHADOW_SHOWS = 20.0  # metres within which his shadow would be seen to stutter


class Moment(NamedTuple):
    """One creature on one tick. So little changes in a tick that matrices can be mixed as they are."""

    matrices: F64  # (2 + joints, 4, 4): the body and the weapon in the world, and then the pose
    place: Vec

    @property
    def body(self) -> F64:
        return self.matrices[0]

    @property
    def weapon(self) -> F64:
        return self.matrices[1]

    @property
    def pose(self) -> F64:
        return self.matrices[2:]

    def towards(self, later: "Moment", share: float) -> "Moment":
        if later is self or share >= 1.0 or math.dist(later.place, self.place) > _TELEPORT:
            return later
        return Moment(self.matrices + (later.matrices - self.matrices) * share, later.place)


@dataclass(slots=True)
class _Drawn:
    body: Instance | None
    weapon: Instance | None = None
    weapon_kind: str = ""
    moment: Moment | None = None
    are_parts_moved: bool = False
    size: float = 1.0


class Figures(Layer):
    def __init__(self, scene: Scene, sim: Simulation) -> None:
        self._scene = scene
        self._drawn: list[_Drawn] = []
        self._before: list[Moment] = []
        self._now: list[Moment] = []
        self._were_at_rest: list[bool] = []
        self._part_rigs: dict[str, Rig] = {}
        self._hit_boxes = Lines(scene.root)
        has_shadows = scene.settings[options.SHADOWS] and not (
            scene.level.sky.is_night and scene.settings[options.BAKED]
        )
        self._shadows_show = min(scene.settings[options.SHADOW_DISTANCE], _SHADOW_SHOWS) * has_shadows
        self._add_newcomers(sim)
        self._load_ahead(sim)

    def follow(self, sim: Simulation, events: list[Event]) -> None:
        self._before, self._now = self._now, []
        self._note_newcomers(sim)
        self._were_at_rest = [creature.figure.is_at_rest for creature in sim.state.creatures]

    def update(self, frame: Frame) -> None:
        sim = frame.sim
        self._note_newcomers(sim)
        self._add_newcomers(sim)
        for creature, drawn, now in zip(sim.state.creatures, self._drawn, self._now, strict=True):
            if creature.number == PLAYER and not frame.is_third_person:
                _hide(drawn)
            else:
                before = self._before[creature.number] if creature.number < len(self._before) else now
                self._draw(frame, creature, drawn, before.towards(now, frame.between_ticks))
        self._draw_hit_boxes(sim)

    def weapon_marker(self, number: int, name: str) -> F64 | None:
        """(4, 4): where a marker of this creature's weapon, such as `muzzle`, was last drawn."""
        drawn = self._drawn[number] if number < len(self._drawn) else None
        if drawn is None or drawn.weapon is None or drawn.moment is None:
            return None
        skeleton = self._part_rigs[drawn.weapon_kind].skeleton
        found = (
            skeleton.marker_matrix(each, skeleton.rest)
            for each in drawn.weapon.model.markers
            if each.name == name
        )
        return next((drawn.moment.weapon @ matrix for matrix in found), None)

    def _load_ahead(self, sim: Simulation) -> None:
        """Each is made once and let go, which leaves its meshes, textures and shaders with the driver."""
        expected, scene = expect(sim), self._scene
        for name in (*expected.people, *(sim.catalog.weapons[name].model for name in expected.weapons)):
            if instance := scene.models.add(content(name), is_posed=True):
                instance.node.prepare_scene(scene.screen.win.get_gsg())
                scene.models.remove(instance)

    def _add_newcomers(self, sim: Simulation) -> None:
        for creature in sim.state.creatures[len(self._drawn) :]:
            file = content(sim.catalog.cast.person(creature.model).file_name)
            self._drawn.append(_Drawn(self._scene.models.add(file, is_posed=True)))
            self._arm(sim, creature, self._drawn[-1])

    def _note_newcomers(self, sim: Simulation) -> None:
        """Adds to this tick's moments those that it lacks."""
        cast, lacking = sim.catalog.cast, sim.state.creatures[len(self._now) :]
        due = [creature for creature in lacking if self._is_due(sim, creature)]
        fresh = dict(zip((creature.number for creature in due), pose_all(cast, due), strict=True))
        for creature in lacking:
            pose = fresh.get(creature.number)
            self._now.append(self._before[creature.number] if pose is None else _moment(cast, creature, pose))

    def _is_due(self, sim: Simulation, creature: Creature) -> bool:
        """A corpse that lies still keeps the moment it had, and so for a few ticks does one who is unseen."""
        number, figure = creature.number, creature.figure
        if number >= min(len(self._before), len(self._drawn), len(self._were_at_rest)):
            return True
        was_at, body = self._before[number].place, self._drawn[number].body
        if self._were_at_rest[number] and figure.is_at_rest and was_at == figure.place:
            return False
        is_unseen = body and body.is_occluded and number != PLAYER and creature.is_alive
        if not is_unseen or (sim.state.tick + number) % _UNSEEN_EVERY == 0:
            return True
        has_jumped = math.dist(was_at, figure.place) > _TELEPORT
        return has_jumped or math.dist(figure.place, sim.position(sim.player)) < self._shadows_show

    def _draw(self, frame: Frame, creature: Creature, drawn: _Drawn, moment: Moment) -> None:
        has_changed_weapon = self._arm(frame.sim, creature, drawn)
        size = body_left(self._scene, creature, frame.tick)
        # Without a shader, only the level of detail last posed is right, and distance may choose another.
        if (
            moment is drawn.moment
            and size == drawn.size
            and not has_changed_weapon
            and not self._scene.is_fixed
        ):
            return
        drawn.moment, drawn.size = moment, size
        if drawn.body and not size:
            drawn.body.node.hide()
        elif drawn.body:
            skeleton = frame.sim.catalog.cast.person(creature.model).build.skeleton
            drawn.body.node.show()
            drawn.body.place(moment.body if size == 1.0 else _dwindled(moment, skeleton, size))
            drawn.body.pose(skeleton.skin_matrices(moment.pose))
        if drawn.weapon:
            drawn.weapon.node.show()
            drawn.weapon.place(moment.weapon)
            self._move_parts(frame, creature, drawn, drawn.weapon)

    def _arm(self, sim: Simulation, creature: Creature, drawn: _Drawn) -> bool:
        """Gives it the model of the weapon that it now has, and says whether that is another."""
        gun = creature.gun
        kind = sim.catalog.weapons[gun.kind] if gun else None
        is_thrown = gun and kind and kind.hold == "hand" and kind.magazine and not gun.ammo
        name = gun.kind if gun and not is_thrown else ""
        if name == drawn.weapon_kind:
            return False
        if drawn.weapon:
            self._scene.models.remove(drawn.weapon)
        drawn.weapon_kind, drawn.are_parts_moved = name, False
        drawn.weapon = (
            self._scene.models.add(content(sim.catalog.weapons[name].model), is_posed=True) if name else None
        )
        if drawn.weapon and name not in self._part_rigs:
            self._part_rigs[name] = Rig(
                Skeleton(drawn.weapon.model.joints), sim.catalog.cast.held(name).part_clips
            )
        return True

    def _move_parts(self, frame: Frame, creature: Creature, drawn: _Drawn, weapon: Instance) -> None:
        """Its clips are additive, so that they fit a weapon whose parts rest elsewhere."""
        rig, figure = self._part_rigs[drawn.weapon_kind], creature.figure
        if not (figure.jolts or figure.gesture.playbacks or drawn.are_parts_moved or self._scene.is_fixed):
            return
        behind = (1.0 - frame.between_ticks) * TICK
        playing = [(jolt.clip, jolt.seconds - behind) for jolt in figure.jolts]
        if creature.is_alive and (gesture := figure.gesture.current):
            playing.append((gesture.clip, gesture.seconds - behind * gesture.speed))
        playing = [(clip, seconds) for clip, seconds in playing if clip in rig.clips]
        if len(rig.skeleton) and (playing or drawn.are_parts_moved or self._scene.is_fixed):
            rows = PoseRows(rig).begin()
            for clip, seconds in playing:
                rows.overlay(clip, seconds)
            weapon.pose(rig.skeleton.skin_matrices(rows.solve()[0]))
        drawn.are_parts_moved = bool(playing)

    def _draw_hit_boxes(self, sim: Simulation) -> None:
        self._hit_boxes.clear()
        if not self._scene.settings[options.SHOW_HITBOXES]:
            return
        boxes, colors = [], []
        for creature in sim.living():
            if moment := self._drawn[creature.number].moment:
                hit_boxes = sim.catalog.cast.person(creature.model).hit_boxes
                boxes.append(hit_boxes.placed(moment.body @ moment.pose))
                colors += [ZONE_COLORS[zone] for zone in hit_boxes.zones]
        if colors:
            self._hit_boxes.draw(box_edges(np.concatenate(boxes)), np.repeat(colors, 12, axis=0))


def _moment(cast: Cast, creature: Creature, pose: F64) -> Moment:
    figure, matrices = creature.figure, np.empty((2 + len(pose), 4, 4))
    matrices[0], matrices[2:] = placement(figure), pose
    if figure.dropped_weapon:
        matrices[1] = dropped_placement(figure.dropped_weapon)
    else:
        hand = matrices[0].dot(pose[cast.person(creature.model).build.weapon_joint])
        matrices[1] = hand.dot(cast.held(creature.gun.kind).offset) if creature.gun else hand
    return Moment(matrices, figure.place)


def _dwindled(moment: Moment, skeleton: Skeleton, size: float) -> F64:
    """(4, 4): the body, shrunk towards the ground under its hips."""
    x, y, _ = moment.pose[skeleton.index["hips"], :3, 3] * (1.0 - size)
    return moment.body @ compose((x, y, 0.0), (0.0, 0.0, 0.0, 1.0), (size, size, size))


def _hide(drawn: _Drawn) -> None:
    drawn.moment = None
    for instance in filter(None, (drawn.body, drawn.weapon)):
        instance.node.hide()
