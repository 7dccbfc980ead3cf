"""Poses on each tick whoever does not lie still, and draws whoever has changed."""

import numpy as np

from mozu.client.characters.body import add_body
from mozu.client.characters.model import CharacterNode, WeaponParts
from mozu.client.characters.pose_interpolation import BODY, WEAPON, PoseInterpolator
from mozu.client.faces.face import Face
from mozu.client.faces.layer import FaceLayer
from mozu.client.flowers import body_left
from mozu.client.frame import Frame, Layer
from mozu.client.render.debug_lines import DebugLines, box_edges
from mozu.client.render.scene import Scene
from mozu.client.standout import Standout
from mozu.client.viewer import Viewer
from mozu.core.arrays import F64, Vec
from mozu.core.content.mounts import content
from mozu.core.settings import options
from mozu.sim.events import Event
from mozu.sim.precache import precache_list
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.manipulators import STANDARD, Manipulator

ZONE_COLORS = {
    "head": (1.0, 0.25, 0.2),
    "torso": (1.0, 0.85, 0.2),
    "arm": (0.3, 0.9, 0.4),
    "shield": (0.9, 0.9, 0.9),
    "leg": (0.3, 0.6, 1.0),
}


class CharacterLayer(Layer):
    def __init__(self, scene: Scene, sim: Simulation, faces: FaceLayer) -> None:
        self._scene, self._faces, self._poses = scene, faces, PoseInterpolator()
        self._characters: list[CharacterNode] = []
        self._weapon_parts: dict[str, WeaponParts] = {}
        self._posed_at: dict[int, tuple[Vec, bool]] = {}  # where each last was, and whether he lay still
        self._gliding: set[int] = set()  # those posed on the last tick
        self._outdated: set[int] = set()  # those not drawn as they were last posed
        self._hooked: list[tuple[Manipulator, CharacterNode]] = []  # those that have had `before_draw`
        self._weapons = np.empty((0, 4, 4))  # as they were last drawn
        self._hit_boxes = DebugLines(scene.root)
        self._standout = Standout(scene)
        self._add_newcomers(sim)
        self._load_ahead(sim)

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        self._poses.pass_tick()
        self._gliding.clear()
        creatures, known = viewer.sim.state.creatures, min(len(self._posed_at), len(self._characters))
        self._pose(
            viewer.sim, [each for each in creatures[:known] if not self._lies_still(each)] + creatures[known:]
        )

    def update(self, frame: Frame) -> None:
        while self._hooked:  # the frame before is over
            manipulator, character = self._hooked.pop(0)
            manipulator.after_draw(character)
        sim = frame.sim
        self._pose(sim, sim.state.creatures[len(self._posed_at) :])
        self._add_newcomers(sim)
        self._dress(frame)
        due = self._outdated | self._gliding
        if shown := [number for number in due if self._characters[number].is_shown]:
            self._draw(frame, shown)
        self._outdated = self._gliding.copy() if frame.between_ticks < 1.0 else set()
        self._draw_hit_boxes(frame)

    def weapon_marker(self, number: int, name: str) -> F64 | None:
        """(4, 4): where a marker of this creature's weapon, such as `muzzle`, was last drawn."""
        character = self._characters[number] if number < len(self._characters) else None
        if character and character.weapon and character.is_shown and name in character.parts.markers:
            return self._weapons[number].dot(character.parts.markers[name])
        return None

    def face_of(self, number: int) -> Face | None:
        return self._characters[number].face

    def _load_ahead(self, sim: Simulation) -> None:
        """Each is made once and let go, which leaves its meshes, textures and shaders with the driver."""
        expected, scene = precache_list(sim), self._scene
        weapons = [content(sim.catalog.weapons[name].model) for name in expected.weapons]
        made = [add_body(scene.models, sim.catalog.characters.person(name)) for name in expected.people]
        for instance in filter(None, made + [scene.models.add(file, is_posed=True) for file in weapons]):
            instance.node.prepare_scene(scene.screen.win.get_gsg())
            scene.models.remove(instance)
        PoseInterpolator().note(sim.catalog.characters, sim.state.creatures[:1])  # loads the kernel

    def _add_newcomers(self, sim: Simulation) -> None:
        people = sim.catalog.characters
        for player in sim.state.players:  # who may have changed teams
            number, person = player.number, people.person(sim.creature_of(player).model)
            if number < len(self._characters) and self._characters[number].person is not person:
                self._characters[number].remove()
                self._characters[number] = CharacterNode(self._scene, person, self._weapon_parts)
                self._outdated.add(number)
        for creature in sim.state.creatures[len(self._characters) :]:
            self._characters.append(
                CharacterNode(self._scene, people.person(creature.model), self._weapon_parts)
            )
            self._characters[-1].arm(sim, creature)
            self._weapons = np.concatenate([self._weapons, [np.eye(4)]])

    def _lies_still(self, creature: Creature) -> bool:
        anim = creature.anim
        return anim.is_at_rest and self._posed_at[creature.number] == (anim.place, True)

    def _pose(self, sim: Simulation, creatures: list[Creature]) -> None:
        if creatures:
            self._poses.note(sim.catalog.characters, creatures)
            places = {each.number: (each.anim.place, each.anim.is_at_rest) for each in creatures}
            self._posed_at |= places
            self._gliding.update(places)
            self._outdated.update(places)

    def _dress(self, frame: Frame) -> None:
        self._standout.update(frame)
        for creature, character in zip(frame.sim.state.creatures, self._characters, strict=True):
            is_shown = (creature is not frame.me or frame.is_third_person) and not (
                creature.flight or creature.beast
            )
            size = 1.0 if creature.died_at is None else body_left(self._scene.settings, creature, frame.tick)
            if character.arm(frame.sim, creature) or is_shown != character.is_shown or size != character.size:
                character.show(is_shown, size)
                self._outdated.add(creature.number)
            if character.body:
                character.body.stand_out(self._standout.rim_of(frame, creature))
            if creature.manipulators != STANDARD:
                for manipulator in creature.manipulators:
                    manipulator.before_draw(character, creature.anim, frame.between_ticks)
                    self._hooked.append((manipulator, character))

    def _draw(self, frame: Frame, numbers: list[int]) -> None:
        stands, skins = self._poses.between(numbers, frame.between_ticks)
        self._weapons[numbers], creatures = stands[:, WEAPON], frame.sim.state.creatures
        instances, rows = [], []
        for row, number in enumerate(numbers):
            character = self._characters[number]
            if character.body and character.size:
                if character.size < 1.0:
                    stands[row, BODY] = character.dwindled(stands[row, BODY], skins[row])
                if character.face or character.rest_weights:
                    self._faces.animate(frame, creatures[number], character, stands[row, BODY], skins[row])
                character.body.pose(skins[row, : character.joints])
                instances.append(character.body)
                rows.append(2 * row + BODY)
            if character.weapon:
                character.move_parts(creatures[number], frame.between_ticks)
                instances.append(character.weapon)
                rows.append(2 * row + WEAPON)
        self._scene.models.place_all(instances, stands.reshape(-1, 4, 4).take(rows, axis=0))

    def _draw_hit_boxes(self, frame: Frame) -> None:
        self._hit_boxes.clear()
        if not self._scene.settings[options.SHOW_HITBOXES]:
            return
        boxes, colors = [], []
        numbers = [each.number for each in frame.sim.living() if self._characters[each.number].is_shown]
        for number, stand, skin in zip(
            numbers, *self._poses.between(numbers, frame.between_ticks), strict=True
        ):
            person = self._characters[number].person
            rest = person.build.skeleton.rest
            boxes.append(person.hit_boxes.placed(stand[BODY] @ skin[: len(rest)] @ rest))
            colors += [ZONE_COLORS[zone] for zone in person.hit_boxes.zones]
        if colors:
            self._hit_boxes.draw(box_edges(np.concatenate(boxes)), np.repeat(colors, 12, axis=0))
