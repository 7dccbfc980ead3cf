"""What the rigid bodies' kernels share: the rows that last one tick, and a body as a shape and a mass."""

from typing import Any, NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.convex import BOX, CYLINDER, Convex
from mozu.geometry.manifolds import SCRATCH
from mozu.geometry.traversal import into_part, out_of_part
from mozu.geometry.vectors import along, dot, fetch, scale, store, sub, unit
from mozu.sim.clock import TICK
from mozu.sim.state.bodies import Bodies
from mozu.sim.state.loose import CONTACT, Rows

GRAVITY = 9.81  # m/s²
TOP_SPEED, TOP_SPIN = 60.0, 30.0  # m/s and radians a second
MOST_WITH_LEVEL, MOST_WITH_OTHERS, MOST_WITH_PEOPLE = 8, 12, 4  # contacts that one body begins in a tick
_MOST = MOST_WITH_LEVEL + MOST_WITH_OTHERS + MOST_WITH_PEOPLE
_MOST_TRIANGLES, _MOST_NEIGHBOURS = 2048, 127  # that one body is tried against

# One line along or about which an impulse acts.
CONSTRAINT = np.dtype(
    [
        ("way", "f8", (3,)),
        ("levers", "f8", (2, 3)),  # for each of the two bodies
        ("turns", "f8", (2, 3)),  # the spin that a unit of impulse gives each
        ("mass", "f8"),
        ("target", "f8"),  # the speed of parting that it asks for
        ("impulse", "f8"),
    ]
)
TOUCH = np.dtype(
    [
        ("one", "i8"),
        ("other", "i8"),  # as in CONTACT
        ("count", "i8"),
        ("is_new", "i8"),  # it lies flat, and the last tick has no impulses for it
        ("triangle", "i8"),  # of the level, if it is with that
        ("normal", "f8", (3,)),
        ("arms", "f8", (4, 3)),
        ("gaps", "f8", (4,)),
        ("surface", "f8", (3,)),  # the velocity of a door, a lift or a person
        ("friction", "f8"),
        ("strength", "f8"),  # the greatest impulse of a person; 0 for anything else
        ("inverse_masses", "f8", (2,)),
        ("middle", "f8", (3,)),  # the arm at which friction acts
        ("patch", "f8"),  # the radius of what touches
        ("closing", "f8"),  # the speed there before the tick's impulses
    ]
)
PERSON = np.dtype(
    [("feet", "f8", (3,)), ("wish", "f8", (3,)), ("height", "f8"), ("number", "i8"), ("is_player", "i8")]
)
GATHERED = np.dtype([("box", "f8", (2, 3)), ("count", "i8"), ("slots", "i4", (48,))])
TANGENT, TWIST, CONSTRAINTS = 4, 6, 7  # a touch has one for each point, two for sliding and one for twisting


class Surroundings(NamedTuple):
    before: BVH  # the level as it was a tick ago, without barrels or hulls
    now: BVH
    materials: I32  # by triangle, like the next
    brush_of: I32
    frictions: F64  # by material
    people: Rows


class Work(NamedTuple):
    """Scratch. Arrays by body have one row more, which is the level's and never moves."""

    bounds: F64  # (bodies, 6): of all that each sweeps in this tick
    awake: I32  # the bodies, in the order in which they are seen to
    marks: I32  # (6, bodies), as named below
    motions: F64  # (bodies, 2, 3): velocity and spin
    nudges: F64  # the same, for parting those that overlap without giving them speed
    inertias: F64  # (bodies, 3, 3), inverted
    knocks: F64  # (bodies, 2): the hardest one's speed, and its triangle or the complement of its body
    touches: Rows
    constraints: Rows
    kept: Rows  # of CONTACT
    points: F64
    gathered: Rows  # the fixed triangles round each body
    slots: I32
    neighbours: I32  # of the body that is being seen to
    clearances: F64  # from each one's centre, within which there is none of the level


TURN, ISLAND, FIRST_CONTACT, BEARER, RANKED, RANK = range(6)


def new_work(bodies: int) -> Work:
    return Work(
        np.empty((bodies, 6)),
        np.empty(bodies, np.int32),
        np.tile(np.arange(bodies, dtype=np.int32), (6, 1)),
        np.zeros((bodies + 1, 2, 3)),
        np.zeros((bodies + 1, 2, 3)),
        np.zeros((bodies + 1, 3, 3)),
        np.zeros((bodies, 2)),
        np.empty(bodies * _MOST, TOUCH),
        np.empty(bodies * _MOST * CONSTRAINTS, CONSTRAINT),
        np.empty(bodies * _MOST, CONTACT),
        np.zeros(SCRATCH),
        np.zeros(bodies, GATHERED),
        np.empty(_MOST_TRIANGLES, np.int32),
        np.empty(_MOST_NEIGHBOURS + 1, np.int32),
        np.zeros(bodies),
    )


@kernel(inline=True)
def turn_of(body: Any) -> tuple[float, float, float, float]:
    return body["turn"][0], body["turn"][1], body["turn"][2], body["turn"][3]


@kernel(inline=True)
def shape_of(body: Any) -> Convex:
    x, y, z, w = turn_of(body)
    return Convex(
        np.int64(body["shape"]),  # type: ignore[arg-type]
        fetch(body["position"]),
        (1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + z * w), 2.0 * (x * z - y * w)),
        (2.0 * (x * y - z * w), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z + x * w)),
        (2.0 * (x * z + y * w), 2.0 * (y * z - x * w), 1.0 - 2.0 * (x * x + y * y)),
        fetch(body["half"]),
    )


@kernel(inline=True)
def moments_of(body: Any) -> Vec:
    """About its own axes. None is much less than the greatest, or a thin thing would never stop spinning."""
    x, y, z = body["half"][0] ** 2, body["half"][1] ** 2, body["half"][2] ** 2
    if body["shape"] == BOX:
        x, y, z = (y + z) / 3, (x + z) / 3, (x + y) / 3
    elif body["shape"] == CYLINDER:
        x, y, z = x / 4 + z / 3, x / 4 + z / 3, x / 2
    else:
        x = y = z = 0.4 * x
    least = max(x, max(y, z)) / 5
    return scale((max(x, least), max(y, least), max(z, least)), body["mass"])


@kernel(inline=True)
def spin_from(shape: Convex, moments: Vec, torque: Vec) -> Vec:
    """What an angular impulse gives it."""
    spin = scale(shape.x, dot(shape.x, torque) / moments[0])
    spin = along(spin, shape.y, dot(shape.y, torque) / moments[1])
    return along(spin, shape.z, dot(shape.z, torque) / moments[2])


@kernel(inline=True)
def has_moved(world: Surroundings, part: int) -> bool:
    differs = False
    for column in range(5):
        differs |= world.before.placements[part, column] != world.now.placements[part, column]
    return differs


@kernel(inline=True)
def surface_velocity(world: Surroundings, part: int, point: Vec) -> Vec:
    if not has_moved(world, part):
        return 0.0, 0.0, 0.0
    return scale(sub(out_of_part(world.now, part, into_part(world.before, part, point)), point), 1.0 / TICK)


@kernel(inline=True)
def wake(body: Any, by: int) -> None:
    if not body["is_awake"]:
        body["by"] = by
    body["is_awake"], body["is_fixed"], body["calm"] = True, False, 0


@kernel(inline=True)
def limited(vector: Vec, most: float) -> Vec:
    return vector if dot(vector, vector) <= most * most else scale(unit(vector), most)


@kernel(inline=True)
def note_poses(bvh: BVH, poses: F64) -> None:
    for part in range(len(poses)):
        poses[part, 5] = bvh.roots[part]
        for column in range(5):
            poses[part, column] = bvh.placements[part, column]


@kernel(inline=True)
def with_parts(bvh: BVH, roots: I32, placements: F64) -> BVH:
    return BVH(bvh.boxes, bvh.children, bvh.corners, bvh.kinds, bvh.triangles, roots, placements)


@kernel(inline=True)
def surroundings_of(
    bvh: BVH,
    ignored: I32,
    poses: F64,
    materials: I32,
    brush_of: I32,
    frictions: F64,
    bodies: Bodies,
    players: I32,
) -> Surroundings:
    roots, people, count = np.empty(len(bvh.roots), np.int32), np.empty(len(bodies), PERSON), 0
    for part in range(len(roots)):
        roots[part] = bvh.roots[part]
    for index in range(len(ignored)):
        roots[ignored[index]] = -1
    for number in range(len(bodies)):
        body, person = bodies[number], people[count]
        if body["is_solid"] and not body["is_flying"]:
            store(person["feet"], fetch(body["position"]))
            store(person["wish"], (body["wish"][0], body["wish"][1], 0.0))
            person["height"], person["number"], person["is_player"] = body["height"], number, 0
            for index in range(len(players)):
                person["is_player"] |= players[index] == number
            count += 1
    before, now = with_parts(bvh, roots, poses), with_parts(bvh, roots, bvh.placements)
    return Surroundings(before, now, materials, brush_of, frictions, people[:count])
