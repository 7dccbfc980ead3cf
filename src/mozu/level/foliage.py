"""What hides without stopping a ray: leaves, grass, fences, and whatever is drawn but not solid.

Each model's triangles are kept once, in a BVH of their own, and a second BVH finds the placed models along a
ray. A triangle lets through as much as its texture is cut out near where it is crossed.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, I64, U8, Vec
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.core.jit.kernel import kernel
from mozu.core.jit.pinned_args import PinnedArgs
from mozu.core.linalg import matmul
from mozu.core.strictmath import cos, elementwise, sin
from mozu.formats.images import read_image
from mozu.formats.model import Mesh, Model, PbrMaterial
from mozu.formats.model_loader import load_model
from mozu.geometry.bvh import BVH, EMPTY_BVH, aligned, build_bvh
from mozu.geometry.simd import float_stack, int_stack
from mozu.geometry.traversal import begin_traversal, corner, into_part, next_leaf, swept_box, turned_in
from mozu.geometry.triangles import ray_triangle
from mozu.geometry.vectors import ZERO, add, along, cross, dot, length, row, scale, sub
from mozu.level.brush_surfaces import BrushSurfaces
from mozu.level.collision import CollisionMask
from mozu.level.entities import Entity
from mozu.level.props import Prop
from mozu.level.terrain.landscape import Landscape

_MAP_SIDE = 16  # cells along each side of a texture's map of cover
_MAP_SAMPLES = 16  # texels tried along each side of a cell
_CUTOFF = 0.4  # the shaders cut at a half, after giving far mipmaps back some alpha
_THICKENING = 1.15  # and at the distances of a fight, mipmaps close the smallest gaps
_ONE_SIDED, _TWO_SIDED = 1, 2
_OPAQUE = 0.01  # of the light; with less left, a ray goes no further
_NEAREST = 0.05  # metres; the camera draws nothing nearer


class Cards(NamedTuple):
    """Triangles in a model's own space."""

    corners: F64  # (triangles, 3, 3)
    uvs: F64  # (triangles, 3, 2)
    pbr: PbrMaterial


class Planting(NamedTuple):
    """A model, and each place where it stands."""

    cards: list[Cards]
    matrices: F64  # (places, 3, 4), from its space to the world
    reach: float = math.inf  # metres from the eye beyond which it is not drawn
    part: int = 0  # of the collision world, if it moves with one; it then has one place, as built


class Plants(NamedTuple):
    shapes: BVH  # a part for each planting
    uvs: F64  # (triangles, 3, 2)
    maps: I32  # (triangles,): into `cover`
    cover: U8  # (maps, _MAP_SIDE, _MAP_SIDE), the bottom row first: 255 hides all
    boxes: BVH  # a flat triangle across the box of each place that never moves
    inverses: F64  # (places, 3, 4)
    plantings: I32  # (places,)
    reaches: F64  # (plantings,)
    movers: I64  # (movers, 2): a planting, and its part


_PINNED = PinnedArgs(
    Plants(
        EMPTY_BVH,
        np.empty((0, 3, 2)),
        np.empty(0, np.int32),
        np.empty((0, _MAP_SIDE, _MAP_SIDE), np.uint8),
        EMPTY_BVH,
        np.empty((0, 3, 4)),
        np.empty(0, np.int32),
        np.empty(0),
        np.empty((0, 2), np.int64),
    )
)
_plants_at = _PINNED.at
Offsets = tuple[Vec, Vec, Vec, Vec]  # from a point, of the ends of the rays that stand for it
Shares = tuple[float, float, float, float]  # of the light along each
UNDIMMED: Shares = (1.0, 1.0, 1.0, 1.0)


@dataclass
class Foliage:
    plants: Plants
    entity: int = 0  # a spawned model's own, which goes when that is removed

    def __post_init__(self) -> None:
        shapes, boxes = (
            bvh._replace(boxes=aligned(bvh.boxes)) for bvh in (self.plants.shapes, self.plants.boxes)
        )
        self.plants = self.plants._replace(shapes=shapes, boxes=boxes)  # the cache gives them back anywhere

    def dim(self, world: BVH, eye: Vec, point: Vec, offsets: Offsets, shares: Shares = UNDIMMED) -> Shares:
        """Each share, times how much of the light from its ray's end gets to the eye."""
        return self._dimmer(world.roots, world.placements, eye, point, offsets, shares)

    @cached_property
    def _dimmer(self) -> Callable[..., Shares]:
        parts = EMPTY_BVH.roots, EMPTY_BVH.placements
        return _PINNED.bound(_dim, self.plants, *parts, ZERO, ZERO, (ZERO,) * 4, UNDIMMED)


def level_foliage(
    entities: list[Entity],
    work: BrushSurfaces,
    props: list[Prop],
    models: dict[File, Model],
    land: Landscape,
    bare: Model | None,
) -> list[Foliage]:
    """`bare` is the model that is the level, if one is."""
    whole = Planting(_cards_of(bare.meshes if bare else [], True), np.eye(4)[None, :3])
    return _foliage(
        [whole, *_of_brushes(entities, work), *_of_props(entities, props, models), *_of_landscape(land)]
    )


def prop_foliage(entities: list[Entity], prop: Prop, model: Model) -> list[Foliage]:
    return _foliage(_of_props(entities, [prop], {prop.model: model}), prop.entity)


def _cards_of(meshes: list[Mesh], is_solid: bool) -> list[Cards]:
    """What is opaque of a solid model stops rays already."""
    return [
        Cards(
            mesh.positions[mesh.triangles].astype(np.float64),
            mesh.uvs[mesh.triangles].astype(np.float64),
            mesh.pbr,
        )
        for mesh in meshes
        if len(mesh.triangles)
        and (mesh.pbr.alpha == "cutout" or (mesh.pbr.alpha == "opaque" and not is_solid))
    ]


def _of_props(entities: list[Entity], props: list[Prop], models: dict[File, Model]) -> Iterator[Planting]:
    placed: dict[tuple[File, bool], list[F64]] = {}
    for prop in props:
        is_solid = bool(entities[prop.entity].number("solid", 1.0))
        placed.setdefault((prop.model, is_solid), []).append(prop.matrix[:3])
    for (file, is_solid), matrices in placed.items():
        yield Planting(_cards_of(models[file].meshes, is_solid), np.array(matrices))


def _of_landscape(land: Landscape) -> Iterator[Planting]:
    for stand in land.stands:
        kind, placings = stand.kind, stand.placings
        turns, scales = np.radians(placings[:, 3]), placings[:, 4]
        cosines, sines = elementwise(cos, turns) * scales, elementwise(sin, turns) * scales
        matrices = np.zeros((len(placings), 3, 4))
        matrices[:, 0, 0], matrices[:, 0, 1], matrices[:, 1, 0], matrices[:, 1, 1] = (
            cosines,
            -sines,
            sines,
            cosines,
        )
        matrices[:, 2, 2], matrices[:, :, 3] = scales, placings[:, :3]
        if kind.hugs:
            field = next(each for each in land.grounds if each.entity == stand.entity)
            for axis, step in enumerate(np.eye(2) * field.cell / 2):
                rise = field.heights_at(placings[:, :2] + step) - field.heights_at(placings[:, :2] - step)
                matrices[:, 2, :2] += (
                    np.nan_to_num(rise, nan=0, posinf=0, neginf=0)[:, None]
                    / field.cell
                    * matrices[:, axis, :2]
                )
        cards = _cards_of(load_model(stand.model).meshes, kind.solid and not kind.trunk)
        yield Planting(cards, matrices, kind.reach or math.inf)


def _of_brushes(entities: list[Entity], work: BrushSurfaces) -> Iterator[Planting]:
    triangles, owners = work.polygons.fans()
    faces = work.polygons.faces[owners]
    brushes = work.brushes.owners[faces]
    hides = np.array([each.role == "drawn" and each.pbr.alpha != "blend" for each in work.surfaces], np.bool_)
    is_kept = hides[work.face_surfaces[faces]] & ((work.brush_stops[brushes] & int(CollisionMask.SIGHT)) == 0)
    corners, faces = work.polygons.points[triangles[is_kept]], faces[is_kept]
    parts = np.array([each.part for each in entities])[work.brush_entities[brushes[is_kept]]]
    rows, surfaces = work.face_uvs[faces][:, None], work.face_surfaces[faces]
    uvs = (rows[..., :3] * corners[:, :, None]).sum(axis=3) + rows[..., 3]
    for part in np.unique(parts).tolist():
        chosen = {
            each: (parts == part) & (surfaces == each) for each in np.unique(surfaces[parts == part]).tolist()
        }
        cards = [Cards(corners[own], uvs[own], work.surfaces[each].pbr) for each, own in chosen.items()]
        yield Planting(cards, np.eye(4)[None, :3], part=part)


def _foliage(found: Iterable[Planting], entity: int = 0) -> list[Foliage]:
    """One, or none if there is nothing to hide behind."""
    if not (plantings := [each for each in found if each.cards]):
        return []
    cards = [each for planting in plantings for each in planting.cards]
    keys = [(each.pbr.color_map, each.pbr.cutoff) if each.pbr.alpha == "cutout" else None for each in cards]
    looks = dict(zip(keys, (each.pbr for each in cards), strict=True))
    counts = [len(each.corners) for each in cards]
    shapes = build_bvh(
        np.concatenate([each.corners for each in cards]),
        np.repeat([_TWO_SIDED if each.pbr.two_sided else _ONE_SIDED for each in cards], counts),
        [sum(len(each.corners) for each in planting.cards) for planting in plantings],  # integers
    )
    still = [(number, each) for number, each in enumerate(plantings) if not each.part]
    plants = Plants(
        shapes,
        np.concatenate([each.uvs for each in cards]),
        np.repeat([list(looks).index(key) for key in keys], counts).astype(np.int32),
        np.array([_cover_of(pbr) for pbr in looks.values()]),
        build_bvh(np.concatenate([np.empty((0, 3, 3)), *(_across_boxes(each) for _, each in still)])),
        np.concatenate([np.empty((0, 3, 4)), *(_inverted(each.matrices) for _, each in still)]),
        np.repeat([number for number, _ in still], [len(each.matrices) for _, each in still] or 0).astype(
            np.int32
        ),
        np.array([each.reach for each in plantings], np.float64),
        np.array(
            [(number, each.part) for number, each in enumerate(plantings) if each.part], np.int64
        ).reshape(-1, 2),
    )
    return [Foliage(plants, entity)]


def _cover_of(pbr: PbrMaterial) -> U8:
    """Blurred, so that a few rays tell what a great many would."""
    with suppress(ContentError):  # whoever draws it will say what is wrong
        if pbr.alpha == "cutout" and pbr.color_map:
            alpha, count = read_image(pbr.color_map)[::-1, :, 3], _MAP_SIDE * _MAP_SAMPLES
            rows, columns = ((2 * np.arange(count) + 1) * side // (2 * count) for side in alpha.shape)
            is_kept = alpha[np.ix_(rows, columns)] >= 255 * (_CUTOFF if pbr.cutoff is None else pbr.cutoff)
            kept = is_kept.reshape(_MAP_SIDE, _MAP_SAMPLES, _MAP_SIDE, _MAP_SAMPLES).sum(axis=(1, 3))
            return np.minimum(kept * (255 * _THICKENING / (_MAP_SAMPLES * _MAP_SAMPLES)), 255).astype(
                np.uint8
            )
    return np.full((_MAP_SIDE, _MAP_SIDE), 255, np.uint8)


def _across_boxes(planting: Planting) -> F64:
    points = np.concatenate([each.corners for each in planting.cards]).reshape(-1, 3)
    low, high, axes = points.min(axis=0), points.max(axis=0), planting.matrices[:, :, :3]
    middles = (
        matmul(axes.reshape(-1, 3), ((low + high) / 2)[:, None]).reshape(-1, 3) + planting.matrices[:, :, 3]
    )
    halves = matmul(np.abs(axes).reshape(-1, 3), ((high - low) / 2)[:, None]).reshape(-1, 3)
    return np.stack([middles - halves, middles + halves, middles], axis=1)


def _inverted(matrices: F64) -> F64:
    x, y, z, shift = np.moveaxis(matrices, 2, 0)
    rows = np.stack([np.cross(y, z), np.cross(z, x), np.cross(x, y)], axis=1)
    rows /= (rows[:, 0] * x).sum(axis=1)[:, None, None]
    return np.dstack([rows, -(rows * shift[:, None]).sum(axis=2)])


@kernel(inline=True)
def _cover_at(plants: Plants, slot: int, point: Vec, normal: Vec) -> float:
    shapes, triangle = plants.shapes, plants.shapes.triangles[slot]
    a, area = corner(shapes, slot, 0), dot(normal, normal)
    to_b = dot(cross(sub(point, a), sub(corner(shapes, slot, 2), a)), normal) / area
    to_c = dot(cross(sub(corner(shapes, slot, 1), a), sub(point, a)), normal) / area
    uvs, to_a = plants.uvs, 1.0 - to_b - to_c
    u = uvs[triangle, 0, 0] * to_a + uvs[triangle, 1, 0] * to_b + uvs[triangle, 2, 0] * to_c
    v = uvs[triangle, 0, 1] * to_a + uvs[triangle, 1, 1] * to_b + uvs[triangle, 2, 1] * to_c
    column, line = math.floor(u * _MAP_SIDE) % _MAP_SIDE, math.floor(v * _MAP_SIDE) % _MAP_SIDE
    return plants.cover[plants.maps[triangle], line, column] / 255.0


@kernel(internal=True)
def _through_model(plants: Plants, planting: int, start: Vec, way: Vec, reach: float) -> float:
    """In the model's space. `way` is a metre of the world, and so need not be a unit."""
    shapes, size, share = plants.shapes, length(way), 1.0
    heading, waiting, distances = scale(way, 1.0 / size), int_stack(), float_stack()
    reach = min(reach, plants.reaches[planting]) * size
    moving = swept_box(start, start, 0.0, heading, reach)
    top = begin_traversal(shapes, planting, waiting, distances)
    while share > _OPAQUE:
        first, end, top = next_leaf(shapes, moving, reach, waiting, distances, top)
        if first == end:
            break
        for slot in range(first, end):
            a, b, c = corner(shapes, slot, 0), corner(shapes, slot, 1), corner(shapes, slot, 2)
            distance = ray_triangle(start, heading, a, b, c)
            if _NEAREST * size < distance < reach:
                normal = cross(sub(b, a), sub(c, a))
                if shapes.kinds[slot] == _TWO_SIDED or dot(normal, heading) < 0.0:
                    share *= 1.0 - _cover_at(plants, slot, along(start, heading, distance), normal)
    return share


@kernel(inline=True)
def _moved(matrices: F64, place: int, vector: Vec, weight: float) -> Any:
    return (
        dot(row(matrices[place], 0), vector) + matrices[place, 0, 3] * weight,
        dot(row(matrices[place], 1), vector) + matrices[place, 1, 3] * weight,
        dot(row(matrices[place], 2), vector) + matrices[place, 2, 3] * weight,
    )


@kernel(internal=True)
def _dimmed(plants: Plants, world: BVH, eye: Vec, point: Vec, share: float) -> float:
    waiting, distances, reach = int_stack(), float_stack(), length(sub(point, eye))
    if not _NEAREST < reach < 1e15:
        return share
    way = scale(sub(point, eye), 1.0 / reach)
    moving = swept_box(eye, eye, 0.0, way, reach)
    top = begin_traversal(plants.boxes, 0, waiting, distances)
    while share > _OPAQUE:
        first, end, top = next_leaf(plants.boxes, moving, reach, waiting, distances, top)
        if first == end:
            break
        for slot in range(first, end):
            place = plants.boxes.triangles[slot]
            start, heading = (
                _moved(plants.inverses, place, eye, 1.0),
                _moved(plants.inverses, place, way, 0.0),
            )
            share *= _through_model(plants, plants.plantings[place], start, heading, reach)
    for mover in range(len(plants.movers)):
        planting, part = plants.movers[mover, 0], plants.movers[mover, 1]
        if world.roots[part] >= 0:
            start, heading = into_part(world, part, eye), turned_in(world, part, way)
            share *= _through_model(plants, planting, start, heading, reach)
    return share if share > _OPAQUE else 0.0


@kernel(keep_gil=True)
def _dim(
    address: int, roots: I32, placements: F64, eye: Vec, point: Vec, offsets: Offsets, shares: Shares
) -> Shares:
    """Of the collision world, only where its parts are matters."""
    plants = _plants_at(address)
    tree = plants.boxes
    world = BVH(tree.boxes, tree.children, tree.corners, tree.kinds, tree.triangles, roots, placements)
    return (
        _dimmed(plants, world, eye, add(point, offsets[0]), shares[0]),
        _dimmed(plants, world, eye, add(point, offsets[1]), shares[1]),
        _dimmed(plants, world, eye, add(point, offsets[2]), shares[2]),
        _dimmed(plants, world, eye, add(point, offsets[3]), shares[3]),
    )
