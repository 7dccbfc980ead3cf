"""All about a level's machinery that never changes, worked out once for a game."""

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.geometry.bvh import BVH
from mozu.geometry.capsules import Sweeper, bind_sweep
from mozu.level.level import Level
from mozu.level.props import can_move
from mozu.sim.layout.buttons import plain_buttons
from mozu.sim.layout.ladders import GRASP, Ladder, ladders_of
from mozu.sim.layout.mover_tracks import MOVERS, mover_groups, track_of
from mozu.sim.proximity import near_boxes

TRIGGERS = (
    *("trigger_once", "trigger_multiple", "trigger_checkpoint"),
    *("trigger_hurt", "trigger_push", "trigger_teleport"),
    *("trigger_secret", "trigger_changelevel"),
)


class EntityLayout:
    """Entities go by their places in the level. Raises ContentError."""

    def __init__(self, level: Level) -> None:
        entities, work = level.entities, level.brush_surfaces
        self.built = self  # a world in which a mover has itself been moved has a copy
        self.tracks = {
            number: track_of(entity, entities)
            for number, entity in enumerate(entities)
            if entity.classname in MOVERS
            and entity.bounds
            and (entity.part or entity.classname == "func_button")
        }
        self.groups = mover_groups(entities, self.tracks)
        self.buttons = plain_buttons(entities, self.tracks, self.groups) if level.rules == "mozu" else {}
        self.movers = list(self.tracks)
        self.trains = [number for number, track in self.tracks.items() if track.mover == "train"]
        self.touched = [number for number, track in self.tracks.items() if track.is_touched]
        self.fickle_lifts = [  # which may be held at the top, or left out
            number
            for number, track in self.tracks.items()
            if track.mover == "lift" and (level.rules != "mozu" or entities[number].number("held", 0.0))
        ]
        self.counters = {each.name for each in entities if each.classname == "trigger_counter"}
        self.exits = [
            number for number, each in enumerate(entities) if each.classname == "trigger_changelevel"
        ]
        self.closed_doors = {
            number: _sweeper_at_home(level.collision.bvh, track.part)
            for number, track in self.tracks.items()
            if track.is_door
        }
        self.reaches = np.array([track.reach() for track in self.tracks.values()]).reshape(-1, 2, 3)

        self.triggers = [number for number, entity in enumerate(entities) if entity.classname in TRIGGERS]
        self.trigger_brushes = np.flatnonzero(
            np.isin(work.brush_entities, self.triggers) & work.brushes.has_volume
        )
        self.trigger_owners = work.brush_entities[self.trigger_brushes]
        self.point_triggers = {
            each: entities[each].position for each in self.triggers if not entities[each].bounds
        }

        self.movable_props = [prop.entity for prop in level.props if can_move(entities[prop.entity])]

        self.water_boxes = _water_boxes(level)
        self.ladders = ladders_of(level)
        self.ladder_boxes = np.array([_box_round(each) for each in self.ladders]).reshape(-1, 2, 3)

    def movers_near(self, point: Vec, distance: float) -> list[int]:
        """Those that can come so near, along every axis."""
        return [
            self.movers[mover] for _, mover in near_boxes(np.array([point], float), self.reaches, distance)
        ]

    def movers_near_each(self, points: F64, distance: float) -> dict[int, list[int]]:
        """The same for (points, 3), by their rows. Those with none are left out."""
        found: dict[int, list[int]] = {}
        for row, mover in near_boxes(points, self.reaches, distance):
            found.setdefault(row, []).append(self.movers[mover])
        return found


def _box_round(ladder: Ladder) -> tuple[Vec, Vec]:
    """Outside which nobody can take hold of it."""
    (x, y), reach = ladder.middle, ladder.half_depth + ladder.half_width + 2 * GRASP
    return (x - reach, y - reach, -np.inf), (x + reach, y + reach, np.inf)


def _sweeper_at_home(bvh: BVH, part: int) -> Sweeper:
    return bind_sweep(
        bvh._replace(roots=np.array([part], np.int32), placements=np.array([[0.0, 0, 0, 1, 0]]))
    )


def _water_boxes(level: Level) -> F64:
    """(boxes, 2, 3), outside which there is no water."""
    surfaces = level.brush_surfaces
    boxes = surfaces.brushes.boxes.take(surfaces.liquids, axis=0).tolist()
    for water in level.landscape.waters:
        (x, y, z), (width, length) = water.origin, water.extent.tolist()
        boxes.append([(x, y, -np.inf), (x + width, y + length, z + float(water.heights.max()))])
    return np.array(boxes, np.float64).reshape(-1, 2, 3)
