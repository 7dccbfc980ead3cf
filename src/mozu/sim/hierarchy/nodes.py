"""Creatures, physics objects, loose things and the level's entities, each as something that has a pose."""

from abc import ABC, abstractmethod

from mozu.core.errors import CommandError
from mozu.formats.model import Marker
from mozu.formats.transforms import decompose
from mozu.geometry.quaternions import between, from_angles, multiply, rotate
from mozu.geometry.rigid import Transform
from mozu.geometry.vectors import UP
from mozu.level.lighting import is_lamp
from mozu.level.props import scale_of
from mozu.sim.angles import ahead, wrapped
from mozu.sim.characters.poses import posed_body, turn_of
from mozu.sim.definitions.bones import bone_among, bone_frame
from mozu.sim.entities.collision_parts import take_away
from mozu.sim.hierarchy.displacement import displace
from mozu.sim.hierarchy.props import MODEL_CLASSES, own_motion, rig_of
from mozu.sim.layout.loose import reach_up
from mozu.sim.layout.moved import as_built, home_of, standing_of
from mozu.sim.movement.placement import place
from mozu.sim.physics.loose.things import let_go, pose_of, update_hulls
from mozu.sim.physics.objects import centre_of
from mozu.sim.simulation import Simulation
from mozu.sim.state.entities import GONE
from mozu.sim.state.game import Creature, entity_id

_OUT_OF_THE_GAME = 1000.0  # metres under the level
BUILT_IN = ("worldspawn", "misc_terrain", "func_ladder", "func_group", "func_detail", "info_player_")


class Node(ABC):
    """It is good until the next tick, or until something is added to the game."""

    is_tossed = True  # whether a parent that dies lets go of it

    def __init__(self, sim: Simulation, id_: int, name: str, classname: str) -> None:
        self.sim, self.id, self.name, self.classname = sim, id_, name, classname

    @property
    def title(self) -> str:
        return self.name or f"this {self.classname}"

    @property
    @abstractmethod
    def is_there(self) -> bool: ...

    @property
    @abstractmethod
    def pose(self) -> Transform:
        """As a child: what `put` sets."""

    def frame(self, bone: str = "") -> Transform:
        """As a parent. A bone's axes are the model's while it is at rest. Raises MozuError."""
        if bone:
            raise CommandError(f"{self.title} has no bones")
        return self.pose

    @abstractmethod
    def put(self, pose: Transform, before: Transform) -> None:
        """And holds it there. `before` is where it was last put."""

    def release(self) -> None:  # noqa: B027
        """What can fall does."""

    def lift(self, pose: Transform) -> float:
        """Metres from where `game.find` has it up to its pose."""
        return 0.0

    def require_movable(self) -> None:
        """Raises CommandError."""
        if not self.is_there:
            raise CommandError(f"{self.title} is gone")


class CreatureNode(Node):
    """It stays upright, and may still turn by itself."""

    def __init__(self, sim: Simulation, creature: Creature) -> None:
        super().__init__(sim, creature.id, creature.name, creature.classname)
        self.creature = creature

    @property
    def is_there(self) -> bool:
        return bool(self.sim.position(self.creature)[2] > self.sim.level.bounds[0, 2] - _OUT_OF_THE_GAME)

    @property
    def pose(self) -> Transform:
        return Transform(self.sim.position(self.creature), from_angles(self.creature.command.heading, 0, 0))

    def frame(self, bone: str = "") -> Transform:
        if not bone:
            return self.pose
        posed, anim = posed_body(self.sim, self.creature), self.creature.anim
        return Transform(anim.place, turn_of(anim)) * posed.frame(posed.joint_named(bone, self.name))

    def put(self, pose: Transform, before: Transform) -> None:
        creature, body = self.creature, self.sim.state.bodies[self.creature.number]
        turn, anim = 0.0 if pose.turn == before.turn else (pose * before.inverse).yaw, creature.anim
        body["position"], body["floor"], body["velocity"] = pose.place, pose.place[2], 0.0
        body["on_ground"], body["on_ladder"], body["is_launched"] = True, False, False
        if not turn and pose.place == anim.body_was_at:
            return
        motion = Transform(pose.place, from_angles(turn, 0.0, 0.0)) * Transform(anim.body_was_at).inverse
        creature.command.heading, anim.heading = (
            wrapped(each + turn) for each in (creature.command.heading, anim.heading)
        )
        anim.place, anim.body_was_at = motion(anim.place), pose.place
        for foot in anim.feet:
            foot.floor += (moved := motion((foot.x, foot.y, foot.z)))[2] - foot.z
            foot.x, foot.y, foot.z, foot.heading = *moved, wrapped(foot.heading + turn)
        if corpse := anim.corpse:
            corpse.turn = (motion * Transform(turn=corpse.turn)).turn
            if fall := creature.beast.fall if creature.beast else corpse.fall:
                end = motion * Transform(fall.end, fall.end_turn)
                fall.start, fall.end, fall.end_turn = motion(fall.start), end.place, end.turn
        if mind := creature.mind:
            mind.post, mind.gaze = motion(mind.post), wrapped(mind.gaze + turn)
            mind.post_heading = wrapped(mind.post_heading + turn)
        if player := self.sim.player_of(creature):
            player.delta_angles = wrapped(player.delta_angles[0] + turn), player.delta_angles[1]

    def release(self) -> None:
        if self.is_there:
            place(self.sim, self.creature, self.sim.position(self.creature))


class ObjectNode(Node):
    """A pick-up, a grenade or a mine."""

    is_tossed = False

    def __init__(self, sim: Simulation, row: int) -> None:
        self.row, self.obj, self.sphere = row, sim.state.physics_objects[row], sim.state.spheres[row]
        super().__init__(sim, self.obj.id, self.obj.name, self.obj.classname)

    @property
    def is_there(self) -> bool:
        return not self.obj.is_gone

    @property
    def pose(self) -> Transform:
        tipped = between(UP, tuple(self.sphere["normal"].tolist()))
        return Transform(centre_of(self.sim, self.row), multiply(tipped, from_angles(self.obj.heading, 0, 0)))

    def put(self, pose: Transform, before: Transform) -> None:
        sphere, self.obj.heading = self.sphere, pose.yaw
        sphere["position"], sphere["normal"], sphere["velocity"] = pose.place, rotate(pose.turn, UP), 0.0
        sphere["is_inert"], sphere["is_touching"], sphere["is_asleep"] = True, True, False

    def release(self) -> None:
        self.sphere["is_inert"], self.sphere["still_ticks"] = self.obj.is_gone, 0

    def lift(self, pose: Transform) -> float:
        return float(self.sphere["radius"])


class VolumeNode(Node):
    """A trigger that a script has made. It does not turn."""

    is_tossed = False

    def __init__(self, sim: Simulation, name: str) -> None:
        self.volume = sim.state.story.volumes[name]
        super().__init__(sim, self.volume.id, name, "trigger")

    @property
    def is_there(self) -> bool:
        return True

    @property
    def pose(self) -> Transform:
        return Transform(self.volume.centre)

    def put(self, pose: Transform, before: Transform) -> None:
        self.volume.centre, self.volume.follows = pose.place, ""


class LooseNode(Node):
    def __init__(self, sim: Simulation, number: int) -> None:
        entity = sim.level.entities[number]
        super().__init__(sim, entity_id(number), entity.name, entity.classname)
        self.number, self.row = number, sim.loose.rows[number]
        self.body = sim.state.loose[self.row]

    @property
    def is_there(self) -> bool:
        return not self.body["is_gone"]

    @property
    def pose(self) -> Transform:
        return Transform(*pose_of(self.sim, self.row))

    def put(self, pose: Transform, before: Transform) -> None:
        sim, body, has_moved = self.sim, self.body, pose != self.pose
        body["position"], body["turn"], body["velocity"], body["spin"] = pose.place, pose.turn, 0.0, 0.0
        body["is_awake"], body["is_fixed"], body["carrier"], body["ride"] = False, True, 0, 0.0
        if body["is_at_home"]:
            body["is_at_home"], has_moved = False, True
            take_away(sim, sim.level.entities[self.number].part)
        if has_moved and sim.loose.has_hull[self.row]:
            update_hulls(sim)

    def release(self) -> None:
        let_go(self.sim, self.number, None)

    def lift(self, pose: Transform) -> float:
        return reach_up(int(self.body["shape"]), tuple(self.body["half"].tolist()), pose.turn)


class EntityNode(Node):
    is_tossed = False

    def __init__(self, sim: Simulation, number: int) -> None:
        entity = sim.level.entities[number]
        super().__init__(sim, entity_id(number), entity.name, entity.classname)
        self.number = number

    @property
    def is_there(self) -> bool:
        entity_state = self.sim.state.entity_states.get(self.number)
        return entity_state is None or entity_state.state not in GONE

    @property
    def pose(self) -> Transform:
        return standing_of(self.sim.level.entities[self.number])

    def frame(self, bone: str = "") -> Transform:
        sim, entity = self.sim, self.sim.level.entities[self.number]
        entity_state = sim.state.entity_states.get(self.number)
        if entity.classname in MODEL_CLASSES:
            frame = self.pose * own_motion(entity, entity_state.since if entity_state else 0, sim.state.tick)
            return frame * self._bone(bone) if bone else frame
        if bone or not (entity_state and (track := sim.layout.tracks.get(self.number))):
            return super().frame(bone)
        placement = (  # which is ahead of its state while it is being moved
            tuple(sim.level.collision.bvh.placements[track.part].tolist())
            if track.part
            else track.placement(entity_state.travel)
        )
        return Transform.of_placement(placement) * home_of(as_built(entity))

    def put(self, pose: Transform, before: Transform) -> None:
        displace(self.sim, self.number, pose)

    def require_movable(self) -> None:
        super().require_movable()
        sim, entity = self.sim, self.sim.level.entities[self.number]
        has_nothing_to_move = (
            not any(fitting.entity == self.number for fitting in sim.level.fittings)
            if is_lamp(entity)
            else entity.bounds and not entity.part and self.number not in sim.state.entity_states
        )
        if has_nothing_to_move or entity.classname.startswith(BUILT_IN):
            raise CommandError(f"{self.title} is built into the level, so it cannot be moved")

    def _bone(self, bone: str) -> Transform:
        """Or a marker, such as an empty from Blender."""
        sim, prop = self.sim, rig_of(self.sim, self.number)
        if prop is None:
            return super().frame(bone)
        skeleton = prop.rig.skeleton
        markers = {name: Marker(name, (0, 0, 0), joint=joint) for name, joint in skeleton.index.items()}
        markers = {each.name: each for each in prop.model.markers} | markers
        marker = markers[bone_among(markers, bone, self.title)]
        pose = prop.pose(sim.state.prop_clips.get(self.number), sim.state.tick)
        frame = (
            bone_frame(pose[marker.joint], skeleton.rest[marker.joint]) if marker.joint >= 0 else Transform()
        )
        if marker.name not in skeleton.index:
            frame = Transform(decompose(skeleton.marker_matrix(marker, pose))[0], frame.turn)
        return Transform(
            ahead((0.0, 0.0, 0.0), frame.place, scale_of(sim.level.entities[self.number])), frame.turn
        )


def node_with(sim: Simulation, id_: int) -> Node | None:
    """None if it has left the game, and its place has been given to another."""
    if id_ < 0:
        return (LooseNode if (number := entity_id(id_)) in sim.loose.rows else EntityNode)(sim, number)
    for creature in sim.state.creatures:
        if creature.id == id_:
            return CreatureNode(sim, creature)
    for name, volume in sim.state.story.volumes.items():
        if volume.id == id_:
            return VolumeNode(sim, name)
    return next(
        (ObjectNode(sim, row) for row, obj in enumerate(sim.state.physics_objects) if obj.id == id_), None
    )
