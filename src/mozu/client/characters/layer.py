"""Poses and draws whoever may be seen, or may cast a shadow that is. Nothing is done for the rest."""

from struct import Struct
from typing import Any

import numpy as np

from mozu.client.characters.body import body_shape, weapon_shape
from mozu.client.characters.hit_boxes import draw_hit_boxes
from mozu.client.characters.model import CharacterNode, WeaponParts
from mozu.client.characters.outfits import Outfits
from mozu.client.characters.pose_interpolation import BODY, WEAPON, PoseInterpolator
from mozu.client.characters.weapon_parts import move_parts
from mozu.client.faces.face import Face
from mozu.client.faces.layer import FaceLayer
from mozu.client.flowers import body_left
from mozu.client.frame import Frame, Layer
from mozu.client.render.debug_lines import DebugLines
from mozu.client.render.lod import LodView
from mozu.client.render.scene import Scene
from mozu.client.render.sight import Sight
from mozu.client.standout import Standout
from mozu.client.viewer import Viewer
from mozu.core.arrays import F32, F64, I64, U8, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.settings import options
from mozu.sim.events import Event, Shot
from mozu.sim.precache import precache_list
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.manipulators import STANDARD, Manipulator

_PLACE = Struct("3d").pack
_LAST_TICKS = 2  # a frame is taken to have at most one tick fewer than the one before had
ROW = np.dtype(
    [
        ("spots", "i8", 2),  # his BODY's and his WEAPON's rows in the table of models, or -1
        ("is_present", "?"),
        ("is_sprawled", "?"),  # so there is no telling where his limbs are without posing him
        ("is_settled", "?"),  # dead, and drawn as he will stay
        ("is_wanted", "?"),  # in the last frame
    ],
    align=True,
)


class CharacterLayer(Layer):
    def __init__(self, scene: Scene, sim: Simulation, faces: FaceLayer) -> None:
        self._scene, self._faces, self._poses = scene, faces, PoseInterpolator()
        self._characters: list[CharacterNode] = []
        self._rows, self._rooms = np.zeros(0, ROW), np.zeros((0, 2, 3))  # the second as `CharacterNode.room`
        self._looks: list[tuple[Any, ...]] = []  # of each, as he was last dressed
        self._view: tuple[Creature | None, bool] | None = None  # whose body is not shown, and `gore`
        self._weapon_parts: dict[str, WeaponParts] = {}
        self._outfits = Outfits()
        self._watched: set[int] = set()  # those to be posed on the next tick
        self._ticks = self._ticks_before = 0  # since the last frame, and between that and the one before
        self._rests_at: dict[int, Vec] = {}  # where each of the dead was posed, once he lay still
        self._manipulated: set[int] = set()
        self._hooked: list[tuple[Manipulator, CharacterNode]] = []  # those that have had `before_draw`
        self._frame: Frame | None = None
        self._hit_boxes, self._standout = DebugLines(scene.root), Standout(scene)
        self._add_newcomers(sim)
        self._load_ahead(sim)
        scene.models.on_sight.append(self._draw)

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        self._poses.pass_tick()
        self._ticks += 1
        if self._ticks < self._ticks_before - _LAST_TICKS:  # a slow frame shows only its last two
            return
        shooters = [
            each.number for each in events if isinstance(each, Shot) and not viewer.is_me(each.number)
        ]
        self._pose(viewer.sim, self._watched.union(shooters))

    def update(self, frame: Frame) -> None:
        while self._hooked:  # the frame before is over
            manipulator, character = self._hooked.pop(0)
            manipulator.after_draw(character)
        self._frame, creatures = frame, frame.sim.state.creatures
        self._watched.clear()
        self._ticks_before, self._ticks = self._ticks, 0
        if len(creatures) > len(self._characters):
            self._add_newcomers(frame.sim)
        view = None if frame.is_third_person else frame.me, self._scene.settings[options.GORE]
        is_same_view = self._view and view[0] is self._view[0] and view[1] == self._view[1]
        if (looks := _looks_of(creatures)) != self._looks or not is_same_view:
            for creature, look, old in zip(creatures, looks, self._looks, strict=False):
                if look != old or not is_same_view:
                    self._dress(frame.sim, creature, creature is not view[0])
            self._looks, self._view = looks, view
        for number in self._manipulated:
            for manipulator in creatures[number].manipulators:
                manipulator.before_draw(self._characters[number], creatures[number].anim, frame.between_ticks)
                self._hooked.append((manipulator, self._characters[number]))

    def weapon_marker(self, number: int, name: str) -> F64 | None:
        """(4, 4): where a marker of this creature's weapon, such as `muzzle`, is in this frame."""
        if not (self._frame and number < len(self._characters) and self._rows["is_present"][number]):
            return None
        character = self._characters[number]
        if not (character.weapon and name in character.parts.markers):
            return None
        self._watched.add(number)
        self._pose(self._frame.sim, {number})
        stands, _ = self._poses.between([number], self._frame.between_ticks, has_skins=False)
        return stands[0, WEAPON].dot(character.parts.markers[name])

    def face_of(self, number: int) -> Face | None:
        return self._characters[number].face

    def _load_ahead(self, sim: Simulation) -> None:
        expected, models = precache_list(sim), self._scene.models
        shapes = [body_shape(models, sim.catalog.characters.person(name)) for name in expected.people]
        shapes = [outfit for shape in shapes if shape for outfit in self._outfits.of(shape)]
        shapes += [weapon_shape(models, sim.catalog.weapons[name]) for name in expected.weapons]
        for shape in filter(None, shapes):
            models.prepare(shape)
        (poses := PoseInterpolator()).note(
            sim.catalog.characters, sim.state.creatures[:1]
        )  # loads the kernels
        nobody, (stands, skins) = np.zeros(0, np.int64), poses.between([], 1.0)
        models.table.place(nobody, stands.reshape(-1, 4, 4))
        models.table.pose(nobody, skins)
        models.table.stand_out(nobody, np.zeros((0, 4), np.float32))

    def _add_newcomers(self, sim: Simulation) -> None:
        newcomers = sim.state.creatures[len(self._characters) :]
        self._rows = np.concatenate([self._rows, np.zeros(len(newcomers), ROW)])
        self._rooms = np.concatenate([self._rooms, np.zeros((len(newcomers), 2, 3))])
        for creature in newcomers:
            self._characters.append(self._make(sim, creature))
            self._characters[-1].arm(sim, creature)
            self._looks.append(())

    def _make(self, sim: Simulation, creature: Creature) -> CharacterNode:
        person = sim.catalog.characters.person(creature.model)
        if shape := body_shape(self._scene.models, person):
            outfits, before = self._outfits.of(shape), sim.state.creatures[: creature.number]
            shape = outfits[sum(each.model == creature.model for each in before) % len(outfits)]
        return CharacterNode(self._scene, person, shape, self._weapon_parts)

    def _dress(self, sim: Simulation, creature: Creature, is_present: bool) -> None:
        number, anim = creature.number, creature.anim
        character, row = self._characters[number], self._rows[number]
        if character.person is not sim.catalog.characters.person(creature.model):  # he has changed teams
            character.remove()
            character = self._characters[number] = self._make(sim, creature)
            self._poses.noted.discard(number)
            self._rests_at.pop(number, None)
        character.arm(sim, creature)
        is_present, is_standard = (
            is_present and not (creature.flight or creature.beast),
            creature.manipulators == STANDARD,
        )
        is_upright = creature.is_alive and is_standard and not (anim.performance.playbacks or anim.tilt)
        row["spots"] = [each.spot if each else -1 for each in (character.body, character.weapon)]
        row["is_present"], row["is_settled"] = is_present, False
        row["is_sprawled"] = bool(not is_upright or anim.dropped_weapon or creature.maneuver)
        row["is_wanted"], self._rooms[number] = False, character.room
        character.show(False, 1.0)
        self._manipulated.discard(number) if is_standard else self._manipulated.add(number)

    def _pose(self, sim: Simulation, numbers: set[int]) -> None:
        """Those of them who have not been on this tick, and do not lie as they last were."""
        creatures, due = sim.state.creatures, []
        for number in numbers - self._poses.noted:
            if number >= len(creatures):
                continue
            anim = creatures[number].anim
            if not anim.is_at_rest:
                self._rests_at.pop(number, None)
            elif self._rests_at.get(number) == anim.place:
                continue
            else:
                self._rests_at[number] = anim.place
            due.append(creatures[number])
        if due:
            self._poses.note(sim.catalog.characters, due)

    def _draw(self, sight: Sight) -> None:
        if not (frame := self._frame):
            return
        rows, creatures = self._rows, frame.sim.state.creatures[: len(self._rows)]
        places = np.frombuffer(b"".join([_PLACE(*each.anim.place) for each in creatures])).reshape(-1, 1, 3)
        changed, due = np.empty((2, len(rows)), np.int64)
        changes, count = _choose(
            rows, sight.passes(places + self._rooms, rows["is_present"].copy()), changed, due
        )
        for number in changed[:changes].tolist():
            self._characters[number].show(bool(rows["is_wanted"][number]), 1.0)
        self._hit_boxes.clear()
        if numbers := due[:count].tolist():
            self._watched.update(numbers)
            self._pose(frame.sim, self._watched)
            self._show(frame, sight.view, numbers, [creatures[number] for number in numbers])

    def _show(self, frame: Frame, view: LodView, numbers: list[int], creatures: list[Creature]) -> None:
        table, characters = self._scene.models.table, [self._characters[number] for number in numbers]
        stands, skins = self._poses.between(numbers, frame.between_ticks)
        if self._scene.settings[options.SHOW_HITBOXES]:
            self._draw_hit_boxes(creatures, stands[:, BODY], skins)
        for row, (creature, character) in enumerate(zip(creatures, characters, strict=True)):
            if creature.died_at is not None:
                self._show_dead(frame, creature, character, stands[row, BODY], skins[row])
            if character.has_face and character.size:
                self._faces.animate(frame, creature, character, stands[row, BODY], skins[row])
        move_parts(characters, creatures, frame.between_ticks, view)
        spots = self._rows["spots"][numbers]
        table.place(spots.ravel(), stands.reshape(-1, 4, 4))
        table.pose(bodies := spots[:, BODY].copy(), skins)
        table.stand_out(bodies, self._standout.rims_of(frame, creatures))

    def _show_dead(
        self, frame: Frame, creature: Creature, character: CharacterNode, stand: F64, skin: F32
    ) -> None:
        settings, number = self._scene.settings, creature.number
        character.show(True, size := body_left(settings, creature, frame.tick))
        if 0.0 < size < 1.0:
            stand[:] = character.dwindled(stand, skin)
        has_stopped = number in self._rests_at and number not in self._poses.noted
        self._rows["is_settled"][number] = has_stopped and (settings[options.GORE] or not size)

    def _draw_hit_boxes(self, creatures: list[Creature], stands: F64, skins: F32) -> None:
        bodies = []
        for creature, stand, skin in zip(creatures, stands, skins, strict=True):
            person = self._characters[creature.number].person
            rest = person.build.skeleton.rest
            bodies += [(person.hit_boxes, stand @ skin[: len(rest)] @ rest)] * creature.is_alive
        draw_hit_boxes(self._hit_boxes, bodies)


@kernel(keep_gil=True)
def _choose(rows: Any, passes: U8, changed: I64, due: I64) -> tuple[int, int]:
    """Lists and counts those whose `is_wanted` it changes, and those who are to be drawn anew."""
    changes = count = 0
    for number in range(len(rows)):
        own = rows[number]
        is_wanted = own["is_present"] and (own["is_sprawled"] or passes[number] > 0)
        changed[changes], changes = number, changes + (is_wanted != own["is_wanted"])
        due[count], count = number, count + (is_wanted and not own["is_settled"])
        own["is_wanted"] = is_wanted
    return changes, count


def _looks_of(creatures: list[Creature]) -> list[tuple[Any, ...]]:
    """For each, all that `_dress` goes by."""
    return [
        (
            each.id,
            each.model,
            (gun := each.guns[each.drawn]).kind if each.guns else "",
            not (each.guns and gun.ammo),
            each.died_at,
            each.manipulators,
            not each.maneuver,
            not ((anim := each.anim).performance.playbacks or anim.tilt),
            not anim.dropped_weapon,
            anim.is_at_rest and anim.place,
        )
        for each in creatures
    ]
