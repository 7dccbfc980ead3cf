"""Walks all the ground that a player can reach, and finds where something that cannot be seen stops him.

python tests/edges.py LEVEL...
"""

import math
import sys
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mozu.core.content.mounts import mount_content
from mozu.geometry.bvh import only_part
from mozu.geometry.raycast import cast_rays
from mozu.geometry.vectors import ZERO
from mozu.level.collision import CollisionMask
from mozu.level.foliage import Foliage
from mozu.level.level import find_level, load_level
from mozu.sim.movement.ledges import HIGHEST_LEDGE
from mozu.sim.movement.walking import DEADLY_FALL, SAFE_FALL
from mozu.sim.state.bodies import CROUCHED_HEIGHT, STEEPEST_SLOPE, STEP_HEIGHT

UP = np.array([0.0, 0.0, 1.0])
WAYS = np.array([(1.0, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0)])
SOLID, SIGHT = int(CollisionMask.CREATURES), CollisionMask.SIGHT
STOREY = 0.8  # metres between two floors in one place
RAILS = np.arange(0.45, 1.15, 0.05)  # heights at which one, over a drop that would hurt, is cause enough
IN_VIEW = 1.2  # metres beyond an unseen wall, within which a fence or a trunk explains it


class Edges(NamedTuple):
    pace: float
    outer: int  # paces round the ground that was reached
    unseen: np.ndarray  # where a pace is refused for no visible cause, or leads over the void
    reached: np.ndarray

    @property
    def share(self):
        return min(len(self.unseen) / self.outer, 1.0)


def survey(level, pace):
    """He walks, climbs and drops, through every door, from each place where somebody or something waits."""
    real, visible = _worlds(level)
    waiting = ("info_player_start", "npc_", "item_", "weapon_")
    starts = np.array([each.position for each in level.entities if each.classname.startswith(waiting)])
    starts[:, :2] = (np.floor(starts[:, :2] / pace) + 0.513) * pace  # off the lines that walls are built on
    starts = starts[[level.collision.has_room(each + 0.3 * UP, 0.1, 1.0) for each in starts]]
    front, known, reached, refused, voids = _floors(real, starts + 0.3 * UP)[0], set(), [], [], []
    while len(front):
        keys = map(tuple, np.floor(front / (pace, pace, STOREY)).astype(int).tolist())
        front = front[[key not in known and not known.add(key) for key in keys]]
        feet, steps = front.repeat(4, axis=0), np.tile(WAYS * pace, (len(front), 1))
        ends, is_made = _step(real, feet, steps)
        reached.append(front)
        is_void = is_made & (ends[:, 2] < level.bounds[0, 2] - 1)
        refused.append(np.hstack([feet, steps])[~is_made])
        voids.append(feet[is_void])
        front = ends[is_made & (feet[:, 2] - ends[:, 2] < DEADLY_FALL)]
    feet, steps = np.hsplit(np.concatenate(refused), 2)
    is_ahead = _meets(real, feet + HIGHEST_LEDGE * UP, steps)  # and not only brushed with a shoulder
    feet, steps = feet[is_ahead], steps[is_ahead]
    ends, is_made = _step(visible, feet, steps)
    ways = steps / pace
    for _ in range(math.ceil(1 / pace)):  # clip may stand a little before the wall that it lines
        ends[is_made], is_made[is_made] = _step(visible, ends[is_made], steps[is_made])
    is_railed = np.any([_meets(visible, feet + z * UP, ways * (pace + 1)) for z in RAILS], axis=0)
    beyond = _floors(visible, feet + HIGHEST_LEDGE * UP + ways * (pace + 5))[0]
    is_brink = is_railed & (feet[:, 2] - beyond[:, 2] > SAFE_FALL) & (beyond[:, 2] >= level.bounds[0, 2])
    doubtful = np.flatnonzero(is_made & ~is_brink)
    screens = [_without_undergrowth(each) for each in level.foliage]
    unseen = [at for at in doubtful if not _is_screened(level, screens, feet[at], ways[at], pace + IN_VIEW)]
    ground = np.concatenate(reached)
    return Edges(pace, _outline(ground, pace), np.concatenate([feet[unseen], *voids]), ground)


def _worlds(level):
    """With nothing that opens or breaks; and that again without the brushes of which no face is drawn."""
    collision, work = level.collision, level.brush_surfaces
    real = only_part(collision.bvh, 0)
    is_drawn = np.array([each.role == "drawn" for each in work.surfaces])[work.face_surfaces]
    shows = np.bincount(work.brushes.owners, is_drawn, len(work.brush_stops)) > 0
    kinds = real.kinds.copy()
    kinds[: len(real.triangles)] *= np.append(shows, True)[collision.brush_of[real.triangles]]
    return real, real._replace(kinds=kinds)


def _meets(bvh, starts, ways):
    return cast_rays(bvh, starts, starts + ways, SOLID).triangles >= 0


def _floors(bvh, points):
    """What is under each, and whether it can be stood on."""
    hits = cast_rays(bvh, points, points - 500 * UP, SOLID)
    return points - hits.distances[:, None] * UP, hits.normals[:, 2] >= math.cos(math.radians(STEEPEST_SLOPE))


def _step(bvh, feet, steps):
    """Where each ends, and whether it can be made: at a walk, or else over a ledge."""
    ends, is_made = feet.copy(), np.zeros(len(feet), bool)
    is_standing = _floors(bvh, feet + 0.1 * UP)[1]
    for rise in (STEP_HEIGHT, 1.1, HIGHEST_LEDGE):
        left = np.flatnonzero(~is_made)
        start, step = feet[left] + rise * UP, steps[left]
        aside = np.cross(step, UP) / np.abs(step).sum(axis=1, keepdims=True) * 0.3
        is_shut = _meets(bvh, feet[left] + 0.1 * UP, (rise + 0.5) * UP)
        for offset in (0 * aside, aside + 0.25 * UP, 0.5 * UP - aside):
            is_shut |= _meets(bvh, start + offset, step)
        for sign in (-1, 1):  # slantwise too, or he would slip between bars
            is_shut |= _meets(bvh, start + sign * aside / 2 + 0.1 * UP, step - sign * aside + 0.4 * UP)
        floor, is_level = _floors(bvh, start + step)
        is_shut |= _meets(bvh, floor + 0.1 * UP, (CROUCHED_HEIGHT - 0.1) * UP)
        is_open = ~is_shut & ((is_level & is_standing[left]) | (floor[:, 2] < feet[left, 2]))
        ends[left[is_open]], is_made[left[is_open]] = floor[is_open], True
    return ends, is_made


def _without_undergrowth(foliage):
    """It is walked through everywhere else, so it explains nothing. It alone is drawn only nearby."""
    reaches = foliage.plants.reaches
    return Foliage(foliage.plants._replace(reaches=np.where(np.isfinite(reaches), 0.0, reaches)))


def _is_screened(level, screens, feet, way, reach):
    """By something that is drawn though it is not solid, from his waist to higher than he can climb."""
    fan = np.mgrid[-0.9:0.91:0.15, 0:0.6:0.12].reshape(2, -1)
    aside = np.outer(fan[0], np.cross(way, UP)) + np.outer(fan[1], UP)
    for height in (0.6, HIGHEST_LEDGE + 0.05):
        if height < 1 and level.collision.trace(feet + height * UP, feet + height * UP + way * reach, SIGHT):
            continue
        eye, bvh = feet + height * UP - 0.1 * way, level.collision.bvh
        ends = map(tuple, (eye + way * reach + aside).tolist())
        if all(min(each.dim(bvh, tuple(eye), end, (ZERO,) * 4)) == 1 for end in ends for each in screens):
            return False
    return True


def _outline(ground, pace):
    cells = np.floor(ground[:, :2] / pace).astype(int)
    cells -= cells.min(axis=0) - 1
    plan = np.zeros(cells.max(axis=0) + 2, bool)
    plan[tuple(cells.T)] = True
    plan = ndimage.binary_fill_holes(plan)
    return int((plan[1:] != plan[:-1]).sum() + (plan[:, 1:] != plan[:, :-1]).sum())


if __name__ == "__main__":
    mount_content()
    for name in sys.argv[1:]:
        level = load_level(find_level(name))
        found = survey(level, 1.0 if len(level.landscape.grounds) > 1 else 0.5)
        print(f"{name}: {found.share:.1%} unseen, of {found.outer * found.pace:.0f} m")
        for place in np.unique(np.round(found.unseen / 4) * 4, axis=0)[:20]:
            print("  near", *place)
