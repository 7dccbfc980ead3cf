"""Finding a room and its doorway. The navmesh round a place is laid out as a grid of its own cells.

A doorway is a door on the way there, or else a narrowing between two tall walls with no short way round.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, Bools, Vec
from mozu.level.collision import CollisionMask
from mozu.nav.mesh import CELL, LinkKind
from mozu.nav.query import Path
from mozu.sim.ai.soldier import above
from mozu.sim.angles import ahead, towards
from mozu.sim.entities.collision_parts import GONE
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import RADIUS, STEP_HEIGHT
from mozu.sim.state.squads import MOST_MATES, Doorway

ROOM_REACH = 10.0  # metres from the place, beyond which nothing is cleared
WIDEST = 4.2  # metres, of a bare opening
_DOOR_WIDE = 2.4
_HALF = 64  # cells from the grid's middle to its edge
_STOREY = 2.2  # metres above or below the place
_WAY_ROUND = 28  # cells; an obstacle that is walked round in fewer is a pillar
_LINTEL = 1.85  # metres; furniture is lower
_STEPS = ((1, 0), (0, 1), (1, 1), (1, -1))
_BESIDE_DOOR = 0.7  # metres

Cell = tuple[int, int]


class Room(NamedTuple):
    doorway: Doorway | None
    middle: Vec
    corners: list[Vec]
    places: list[Vec]  # spread over all its floor
    stack: list[Vec]  # outside, on alternate sides of the doorway


class Floor:
    """One storey round a place."""

    def __init__(self, sim: Simulation, centre: Vec) -> None:
        polygons, size = sim.nav.mesh.polygons, 2 * _HALF + 1
        grid = polygons["low"][0]
        self._origin = grid + (np.floor((np.array(centre[:2]) - grid) / CELL) - _HALF) * CELL
        is_near = (polygons["high"] > self._origin) & (polygons["low"] < self._origin + size * CELL)
        near = polygons.compress(is_near[:, 0] & is_near[:, 1] & polygons["is_open"] & ~polygons["is_risky"])
        axis = (np.arange(size) + 0.5) * CELL
        self.x, self.y = np.meshgrid(self._origin[0] + axis, self._origin[1] + axis, indexing="ij")
        rises = np.full((size, size), _STOREY)
        lows, highs = (
            np.rint((near[end] - self._origin) / CELL).astype(int).clip(0) for end in ("low", "high")
        )
        rows = zip(
            *(each.tolist() for each in (lows, highs, near["low"], near["z"], near["slope"])), strict=True
        )
        for low, high, (x, y), z, (east, north) in rows:
            part, rise = np.s_[low[0] : high[0], low[1] : high[1]], z - centre[2]
            if east or north:
                rise = rise + (self.x[part] - x) * east + (self.y[part] - y) * north
            np.copyto(rises[part], rise, where=np.abs(rise) < np.abs(rises[part]))
        self.z, self.is_floor = rises + centre[2], np.abs(rises) < _STOREY
        self.is_floor[1:] &= ~((np.abs(np.diff(rises, axis=0)) > STEP_HEIGHT) & self.is_floor[:-1])
        self.is_floor[:, 1:] &= ~((np.abs(np.diff(rises, axis=1)) > STEP_HEIGHT) & self.is_floor[:, :-1])

    def has(self, cell: Cell) -> bool:
        return min(cell) >= 0 and max(cell) <= 2 * _HALF and bool(self.is_floor[cell])

    def cell_near(self, point: Vec) -> Cell | None:
        i, j = (math.floor((point[axis] - self._origin[axis]) / CELL) for axis in (0, 1))
        round_it = ((i + di, j + dj) for di in (0, -1, 1) for dj in (0, -1, 1))
        return next((each for each in round_it if self.has(each)), None)

    def point(self, cell: Cell) -> Vec:
        return float(self.x[cell]), float(self.y[cell]), float(self.z[cell])

    def chord(self, cell: Cell, step: Cell) -> tuple[float, Cell]:
        """The metres of floor along a line through a cell, as far as it matters, and their middle."""
        runs = [0, 0]
        for side, sign in enumerate((1, -1)):
            while runs[side] * CELL < WIDEST + 1.0 and self.has(_moved(cell, step, sign * (runs[side] + 1))):
                runs[side] += 1
        return (runs[0] + runs[1] + 1) * CELL * math.hypot(*step), _moved(
            cell, step, (runs[0] - runs[1]) // 2
        )

    def frame(self, origin: Vec, inward: Vec) -> tuple[F64, F64]:
        """How far each cell is to the right of a point, and beyond it."""
        x, y = self.x - origin[0], self.y - origin[1]
        return x * inward[1] - y * inward[0], x * inward[0] + y * inward[1]

    def without(self, doorway: Doorway) -> Bools:
        right, beyond = self.frame(doorway.middle, doorway.inward)
        return self.is_floor & ~((np.abs(beyond) < 0.2) & (np.abs(right) < doorway.width / 2 + 0.2))

    def distances(self, point: Vec) -> F64:
        x, y = self.x - point[0], self.y - point[1]
        return np.sqrt(x * x + y * y)

    def cheapest(self, among: Bools, costs: F64) -> Cell:
        i, j = divmod(int(np.where(among, costs, np.inf).argmin()), len(costs))
        return i, j

    def flood(self, among: Bools, start: Vec, steps: int) -> Bools:
        """From the one of those cells that is nearest to the start."""
        reached = np.zeros_like(among)
        reached[self.cheapest(among, self.distances(start))] = True
        for _ in range(steps):
            reached = (_widened(reached, 0) | _widened(reached, 1)) & among
        return reached


def find_room(sim: Simulation, path: Path) -> Room:
    """The one in which a path ends."""
    inside = path.points[-1]
    floor = Floor(sim, inside)
    if floor.cell_near(inside) is None:
        return Room(None, inside, [inside] * MOST_MATES, [], [])
    doorway = _last_doorway(sim, floor, path)
    origin, inward = (doorway.middle, doorway.inward) if doorway else (inside, _last_way(path))
    open_floor = floor.without(doorway) if doorway else floor.is_floor
    right, beyond = floor.frame(origin, inward)
    room = _room_round(floor, open_floor, inside, doorway, right, beyond)
    if doorway and not room[floor.cheapest(open_floor, floor.distances(hall := ahead(origin, inward, 1.0)))]:
        room |= _room_round(floor, open_floor, hall, doorway, right, beyond) & (beyond > 0.0)
    room &= floor.distances(inside) < ROOM_REACH
    if not room.any():
        return Room(None, inside, [inside] * MOST_MATES, [], [])
    corners: list[Vec] = []
    for costs in (right + 1.5 * beyond, 1.5 * beyond - right, -beyond - np.abs(right)):
        corners.append(floor.point(floor.cheapest(room, costs + _crowding(floor, corners, 2.0))))
    span = [(values[room].min() + values[room].max()) / 2 for values in (floor.x, floor.y)]
    middle = floor.point(floor.cheapest(room, floor.distances((span[0], span[1], 0.0))))
    cells = np.argwhere(room)
    spread = cells[np.unique(cells[:, 0] // 6 * _HALF + cells[:, 1] // 6, return_index=True)[1]]
    places = [floor.point((i, j)) for i, j in spread.tolist()]
    stack = _stack(sim, floor, open_floor, doorway) if doorway else []

    def is_on_the_way(place: Vec) -> bool:
        """Cells that touch may yet lie on different sides of a railing or a drop."""
        return sim.nav.path(path.points[0], place).found and sim.nav.path(place, inside).found

    stack = stack if all(map(is_on_the_way, stack)) else []
    corners = [each if is_on_the_way(each) else inside for each in corners]
    return Room(doorway if stack else None, middle, corners, places, stack)


def last_doorway(sim: Simulation, path: Path) -> Doorway | None:
    return _last_doorway(sim, Floor(sim, path.points[-1]), path)


def doorway_at(sim: Simulation, place: Vec) -> Doorway | None:
    """If the place is on a threshold. Either side may be given as its inside."""
    if door := _door_at(sim, place, (1.0, 1.0, 0.0), _BESIDE_DOOR):
        return door
    if (foot := sim.nav.nearest(place)) is None:
        return None
    floor = Floor(sim, foot)
    found = (_opening(sim, floor, foot, way) for way in ((1.0, 0.3, 0.0), (-1.0, -0.3, 0.0)))
    return next((each for each in found if each and is_on_threshold(each, place)), None)


def is_on_threshold(doorway: Doorway, place: Vec) -> bool:
    (x, y, _), (east, north, _) = ahead(place, doorway.middle, -1.0), doorway.inward
    return abs(x * east + y * north) < _BESIDE_DOOR and abs(x * north - y * east) < doorway.width / 2 + 0.3


def _moved(cell: Cell, step: Cell, count: int) -> Cell:
    return cell[0] + step[0] * count, cell[1] + step[1] * count


def _widened(cells: Bools, axis: int) -> Bools:
    wider = cells.copy()
    old, new = (cells.T, wider.T) if axis else (cells, wider)
    new[1:] |= old[:-1]
    new[:-1] |= old[1:]
    return wider


def _crowding(floor: Floor, taken: list[Vec], apart: float) -> F64:
    costs = np.zeros_like(floor.x)
    for place in taken:
        costs += 20.0 * np.maximum(apart - floor.distances(place), 0.0)
    return costs


def _last_way(path: Path) -> Vec:
    (x, y, _), (to_x, to_y, _) = path.points[-2:]
    return towards((x, y, 0.0), (to_x, to_y, 0.0)) if (x, y) != (to_x, to_y) else (0.0, 1.0, 0.0)


def _backwards(path: Path) -> Iterator[tuple[Vec, Vec]]:
    """Each cell's length of its last stretch on foot, from the end, with the way that it goes there."""
    for (end, gait), (start, _) in pairwise(reversed(list(zip(path.points, path.gaits, strict=True)))):
        if gait != LinkKind.WALK:
            return
        way = towards(start, end)
        for step in range(math.ceil(math.dist(start, end) / CELL)):
            place = ahead(end, way, -step * CELL)
            if math.dist(place, path.points[-1]) > (_HALF - 12) * CELL:
                return
            yield place, way


def _last_doorway(sim: Simulation, floor: Floor, path: Path) -> Doorway | None:
    """A wide gap with no lintel may just lie between two machines, so any other comes first."""
    steps, gap = list(_backwards(path)), None
    for index, (place, way) in enumerate(steps):
        if found := _door_at(sim, place, way, 0.15) or _opening(sim, floor, place, way):
            before, after = steps[min(index + 8, len(steps) - 1)][0], steps[max(index - 4, 0)][0]
            if _beyond(found, before) < 0.0 < _beyond(found, after):
                doors = (_door_at(sim, *step, 0.15) for step in steps[index : index + 8])
                found = next((door for door in doors if door), found)
                if found.door is not None or found.width < _DOOR_WIDE or _has_lintel(sim, found):
                    return found
                gap = gap or found
    return gap


def _has_lintel(sim: Simulation, doorway: Doorway) -> bool:
    starts = (ahead(above(doorway.middle, 1.0), doorway.inward, step * 0.1) for step in range(-6, 7))
    return any(sim.level.collision.trace(each, above(each, 3.5), CollisionMask.CREATURES) for each in starts)


def _beyond(doorway: Doorway, place: Vec) -> float:
    return math.fsum((place[axis] - doorway.middle[axis]) * doorway.inward[axis] for axis in (0, 1))


def _door_at(sim: Simulation, place: Vec, way: Vec, margin: float) -> Doorway | None:
    layout = sim.layout
    for number in layout.movers_near(above(place, 0.7), margin + 0.3):
        if not layout.tracks[number].is_door or sim.state.entity_states[number].state in GONE:
            continue
        leaves = [layout.tracks[leaf] for leaf in layout.groups[number]]
        low = [min(leaf.low[axis] for leaf in leaves) for axis in range(3)]
        high = [max(leaf.high[axis] for leaf in leaves) for axis in range(3)]
        is_upright = low[2] < place[2] + STEP_HEIGHT and high[2] > place[2] + 1.2
        if is_upright and all(low[axis] - margin <= place[axis] <= high[axis] + margin for axis in (0, 1)):
            thin = int(high[1] - low[1] < high[0] - low[0])
            sign = math.copysign(1.0, way[thin])
            middle = (low[0] + high[0]) / 2, (low[1] + high[1]) / 2, place[2]
            inward = (0.0, sign, 0.0) if thin else (sign, 0.0, 0.0)
            return Doorway(middle, inward, high[1 - thin] - low[1 - thin], number)
    return None


def _opening(sim: Simulation, floor: Floor, place: Vec, way: Vec) -> Doorway | None:
    """A bare one, whose inside is the side that `way` leads to."""
    if (cell := floor.cell_near(place)) is None:
        return None
    (width, cell), across = min((floor.chord(cell, step), step) for step in _STEPS)
    sign = 1 if across[0] * way[1] - across[1] * way[0] > 0.0 else -1
    through = -across[1] * sign, across[0] * sign
    if width + 2 * RADIUS > WIDEST or not all(floor.has(_moved(cell, through, n)) for n in range(-3, 5)):
        return None
    if floor.chord(_moved(cell, through, 4), across)[0] < width + 0.75:
        return None
    width, _, cell = min(
        (chord[0], abs(back - 1), chord[1])
        for back in range(4)
        for chord in [floor.chord(_moved(cell, through, -back), across)]
    )
    is_even = round(width / CELL / math.hypot(*across)) % 2 == 0
    middle = ahead(floor.point(cell), (*across, 0.0), is_even * CELL / 2)
    doorway = Doorway(middle, towards((0.0, 0.0, 0.0), (*through, 0.0)), width + 2 * RADIUS)
    if not _has_jambs(sim, doorway):
        return None
    inside = floor.flood(floor.without(doorway), ahead(doorway.middle, doorway.inward, 0.5), _WAY_ROUND)
    outside = floor.cell_near(ahead(doorway.middle, doorway.inward, -0.5))
    return doorway if outside and not inside[outside] else None


def _has_jambs(sim: Simulation, doorway: Doorway) -> bool:
    x, y, _ = doorway.inward
    starts = [ahead(above(doorway.middle, _LINTEL), doorway.inward, step * 0.08) for step in range(-8, 9)]
    return all(
        any(
            sim.level.collision.trace(
                start, ahead(start, (y, -x, 0.0), side * (doorway.width / 2 + 0.6)), CollisionMask.CREATURES
            )
            for start in starts
        )
        for side in (-1.0, 1.0)
    )


def _room_round(
    floor: Floor, open_floor: Bools, inside: Vec, doorway: Doorway | None, right: F64, beyond: F64
) -> Bools:
    """Shrinking the floor closes its other doorways. What is left gives the bounds, furniture and all."""
    distances = floor.distances(inside)
    reached = floor.flood(
        open_floor & (distances < (ROOM_REACH if doorway else ROOM_REACH / 2)), inside, _HALF
    )
    cores = [reached]
    for _ in range(max(3, math.ceil((doorway.width - 2 * RADIUS) / 2 / CELL)) if doorway else 3):
        core = ~_widened(_widened(~cores[-1], 0), 1)
        if not (core & (distances < 2.5)).any():
            break
        cores.append(core)
    core, margin = floor.flood(cores[-1], inside, _HALF), (len(cores) - 0.5) * CELL
    for values in (right, beyond) if core.any() else ():
        reached = reached & (values > values[core].min() - margin) & (values < values[core].max() + margin)
    return floor.flood(reached, inside, _HALF)


def _stack(sim: Simulation, floor: Floor, open_floor: Bools, doorway: Doorway) -> list[Vec]:
    """Against the wall, out of the opening's sight, and clear of a leaf that swings towards them."""
    right, beyond = floor.frame(doorway.middle, doorway.inward)
    outside = floor.flood(open_floor & (beyond < 0.0), ahead(doorway.middle, doorway.inward, -0.6), 24)
    costs = 2.5 * (np.abs(right) < doorway.width / 2 + RADIUS)
    for leaf in sim.layout.groups[doorway.door] if doorway.door is not None else ():
        track = sim.layout.tracks[leaf]
        if track.swing:
            for travel in (0.25, 0.5, 0.75, 1.0):
                centre = track.carried(track.middle, 0.0, travel)
                is_swept = floor.distances(centre) < track.radius / 2 + RADIUS
                costs = costs + 5.0 * is_swept * (_beyond(doorway, centre) < 0.0)
    places: list[Vec] = []
    for side, back in ((-1.0, 0.0), (1.0, 0.0), (-1.0, 1.0)):
        misses = np.abs(right - side * (doorway.width / 2 + 0.6 + back)) + np.abs(beyond + 0.6)
        places.append(floor.point(floor.cheapest(outside, misses + costs + _crowding(floor, places, 0.95))))
    return places if outside.any() else []
