"""The kernels that wake loose things, push them, and find those on a line or by water."""

import numpy as np

from mozu.core.arrays import F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.convex import BOX, Convex, as_box
from mozu.geometry.oriented_boxes import boxes_overlap, ray_enters_box
from mozu.geometry.simd import LANES
from mozu.geometry.traversal import out_of_part, turned_out
from mozu.geometry.vectors import (
    UP,
    ZERO,
    add,
    along,
    cross,
    dot,
    fetch,
    length,
    row,
    scale,
    store,
    sub,
)
from mozu.sim.physics.loose.rows import (
    TOP_SPEED,
    TOP_SPIN,
    Surroundings,
    has_moved,
    limited,
    moments_of,
    note_poses,
    shape_of,
    spin_from,
    surroundings_of,
    wake,
)
from mozu.sim.physics.loose.touches import (
    is_within_reach,
    reach_of,
    shove_by,
)
from mozu.sim.state.bodies import Bodies
from mozu.sim.state.loose import DRY, MACHINERY, Rows
from mozu.sim.state.mind import NOBODY
from mozu.sim.state.physics import Spheres

_NEAR = 0.02  # metres within which what moves or goes wakes it


@kernel(internal=True)
def _wake_within(loose: Rows, boxes: F64, by: int) -> None:
    """All that meet the first box, and are not fixed."""
    size = length(row(boxes[0], 4)) + _NEAR
    for number in range(len(loose)):
        body = loose[number]
        is_near = length(sub(fetch(body["position"]), row(boxes[0], 0))) < size + length(fetch(body["half"]))
        if is_near and not (body["is_gone"] or body["is_fixed"]):
            as_box(shape_of(body), 0.0, boxes[1])
            if boxes_overlap(boxes[0], boxes[1]):
                wake(body, by)


@kernel(internal=True)
def _box_of_part(bvh: BVH, part: int, box: F64) -> None:
    """The top of a part's BVH is the node of its own number."""
    low, high = (np.inf, np.inf, np.inf), (-np.inf, -np.inf, -np.inf)
    for lane in range(LANES):
        if bvh.children[part, lane] != -1:
            sides = bvh.boxes[part, :, lane]
            low = min(low[0], sides[0]), min(low[1], sides[1]), min(low[2], sides[2])
            high = max(high[0], sides[3]), max(high[1], sides[4]), max(high[2], sides[5])
    x, y = turned_out(bvh, part, (1.0, 0.0, 0.0)), turned_out(bvh, part, (0.0, 1.0, 0.0))
    middle = out_of_part(bvh, part, scale(add(low, high), 0.5))
    as_box(Convex(BOX, middle, x, y, UP, scale(sub(high, low), 0.5)), _NEAR, box)


@kernel(internal=True)
def _rouse(world: Surroundings, poses: F64, loose: Rows, boxes: F64, walkers: F64) -> None:
    for part in range(1, len(poses)):
        is_there = world.now.roots[part] >= 0
        if (is_there and has_moved(world, part)) or is_there != (poses[part, 5] >= 0):
            for bvh in (world.before, world.now) if is_there else (world.before, world.before):
                _box_of_part(bvh, part, boxes[0])
                _wake_within(loose, boxes, MACHINERY if is_there else NOBODY)
    people, count = world.people, 0
    for index in range(len(people)):
        walkers[0, count], walkers[1, count] = people[index]["feet"][0], people[index]["feet"][1]
        count += fetch(people[index]["wish"]) != ZERO
    for number in range(len(loose) if count else 0):
        body, near = loose[number], 0
        x, y, reach = body["position"][0], body["position"][1], reach_of(body)
        for walker in range(count):  # without a branch, so that several are tried at once
            near += (abs(x - walkers[0, walker]) < reach) & (abs(y - walkers[1, walker]) < reach)
        for index in range(len(people) if near and not body["is_gone"] else 0):
            person = people[index]
            if (
                fetch(person["wish"]) != ZERO
                and is_within_reach(person, body)
                and shove_by(person, body)[0] > 0.2
            ):
                wake(body, person["number"])


@kernel
def rouse_loose(bvh: BVH, ignored: I32, poses: F64, bodies: Bodies, players: I32, loose: Rows) -> bool:
    """Wakes those that a door, a lift or a walker disturbs, and says whether any is awake.

    `poses` are the parts' placements and roots a tick ago; if all sleep they are brought up to date.
    """
    none = np.empty(0, np.int32)
    world = surroundings_of(bvh, ignored, poses, none, none, np.empty(0), bodies, players)
    _rouse(world, poses, loose, np.empty((2, 5, 3)), np.empty((2, len(bodies))))
    for number in range(len(loose)):
        if loose[number]["is_awake"]:
            return True
    note_poses(world.now, poses)
    return False


@kernel
def near_water(loose: Rows, boxes: F64) -> I32:
    """Those that are awake and by any of these (boxes, 2, 3). The rest that are awake are dry."""
    found, count = np.empty(len(loose), np.int32), 0
    for number in range(len(loose)):
        body, is_near = loose[number], False
        size = length(fetch(body["half"]))
        for box in range(len(boxes) if body["is_awake"] else 0):
            is_in = True
            for axis in range(3):
                is_in &= boxes[box, 0, axis] - size < body["position"][axis] < boxes[box, 1, axis] + size
            is_near |= is_in
        found[count] = number
        count += is_near
        if body["is_awake"] and not is_near:
            body["water"] = DRY
    return found[:count]


@kernel
def wake_beside(loose: Rows, number: int, by: int) -> None:
    boxes = np.empty((2, 5, 3))
    as_box(shape_of(loose[number]), _NEAR, boxes[0])
    _wake_within(loose, boxes, by)


@kernel
def wake_spheres(loose: Rows, moved: I32, spheres: Spheres) -> None:
    """Those that may lie on one of these rows."""
    for number in moved:
        place, size = fetch(loose[number]["position"]), length(fetch(loose[number]["half"])) + 0.4
        for sphere in range(len(spheres) if size > 0.55 else 0):
            x, y, z = sub(fetch(spheres[sphere]["position"]), place)
            if abs(x) < size and abs(y) < size and abs(z) < size:
                spheres[sphere]["is_asleep"] = False


@kernel
def push_loose(loose: Rows, numbers: I32, impulses: F64, points: F64, by: int) -> None:
    for index in range(len(numbers)):
        body, impulse = loose[numbers[index]], row(impulses, index)
        torque = cross(sub(row(points, index), fetch(body["position"])), impulse)
        spin = add(fetch(body["spin"]), spin_from(shape_of(body), moments_of(body), torque))
        store(body["spin"], limited(spin, TOP_SPIN))
        store(
            body["velocity"], limited(along(fetch(body["velocity"]), impulse, 1.0 / body["mass"]), TOP_SPEED)
        )
        wake(body, by)
        body["by"] = by


@kernel
def loose_along(loose: Rows, start: Vec, way: Vec, distance: float) -> I32:
    """Those whose boxes a ray meets. They are grown, as a model may stick out of its shape."""
    found, box, count = np.empty(len(loose), np.int32), np.empty((5, 3)), 0
    for number in range(len(loose)):
        body = loose[number]
        aside, half = cross(sub(fetch(body["position"]), start), way), fetch(body["half"])
        if dot(aside, aside) <= 2.0 * dot(half, half) and not body["is_gone"]:
            as_box(shape_of(body), 0.25 * max(half[0], max(half[1], half[2])), box)
            if ray_enters_box(box, start, way) <= distance:
                found[count] = number
                count += 1
    return found[:count]
