"""All of a level's terrain: its layers, what covers them and what stands on them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from mozu.core.arrays import F64, I32
from mozu.core.content.files import File
from mozu.formats.model import PbrMaterial
from mozu.level.collision import CollisionMask, Solid
from mozu.level.entities import Entity
from mozu.level.lighting import Fog, Sky
from mozu.level.materials import Materials
from mozu.level.props import material_of
from mozu.level.surfaces import Surfaces
from mozu.level.terrain.height_field import HIDDEN, HeightField, grid_triangles
from mozu.level.terrain.legend import Cover, load_legend
from mozu.level.terrain.loader import blend_shares, read_cells, read_field, topmost_coats
from mozu.level.terrain.mapping import map_cells
from mozu.level.terrain.objects import Scatter, cone, find_scatters

_NEAREST_FOG_END = 300.0  # metres
_TRUNK_SIDES = 5


@dataclass(frozen=True, slots=True)
class SplatLayer:
    """A texture as it is laid on the ground: one coat of the terrain's splat map."""

    pbr: PbrMaterial
    material: str
    size: float  # metres to a repeat
    turn: float  # degrees


@dataclass(slots=True)
class Landscape:
    grounds: list[HeightField]
    waters: list[HeightField]
    coats: list[SplatLayer]  # the plain ground, the blends, and then the tiles in use
    stands: list[Scatter]

    def solids(self, materials: Materials, names: list[str]) -> Iterator[Solid]:
        """Only what is opaque of an object is solid, so one can walk through a tree's low boughs."""
        by_coat = np.array([names.index(coat.material) for coat in self.coats], np.int32)
        for field in self.grounds:
            corners = field.points().reshape(-1, 3)[grid_triangles(field.states)]
            yield _solid(
                corners, by_coat[topmost_coats(field)[field.states != HIDDEN]].repeat(2), field.entity
            )
        for stand in self.stands:
            for mesh in stand.rough_meshes() if stand.kind.solid else ():
                if mesh.pbr.alpha == "opaque":
                    trunk, own = stand.kind.trunk, mesh.positions[mesh.triangles].astype(np.float64)
                    corners = stand.placed(cone(trunk[0], -0.5, trunk[1], _TRUNK_SIDES) if trunk else own)
                    material = names.index(material_of(mesh, materials, stand.kind.material))
                    yield _solid(corners, np.full(len(corners), material, np.int32), stand.entity)

    def water_levels(self, points: F64) -> F64:
        """The surface over each point, or -inf. Water ends at the ground, so a cave under a lake is dry."""
        levels = np.full(len(points), -np.inf)
        for water in self.waters:
            surface = water.heights_at(points)
            is_wet = points[:, 2] <= surface
            for ground in self.grounds if is_wet.any() else ():
                bed = ground.heights_at(points)
                is_wet &= (bed <= points[:, 2] + 0.01) | (bed > surface)
            levels = np.where(is_wet, np.maximum(levels, surface), levels)
        return levels

    def misted(self, sky: Sky, world: Entity) -> Sky:
        """A level that says nothing of fog gets enough that the far edge is lost in it."""
        if not self.grounds or "fog" in world.keys:
            return sky
        end = max(_NEAREST_FOG_END, *(float(field.extent.max()) for field in self.grounds))
        return replace(sky, fog=Fog("linear", end / 5, end))


def build_landscape(
    level: File, entities: list[Entity], materials: Materials, warnings: list[str]
) -> Landscape:
    """Raises ContentError."""
    layers = ((number, each) for number, each in enumerate(entities) if each.classname == "misc_terrain")
    fields = [field for number, entity in layers if (field := read_field(level, entity, number))]
    grounds, waters = ([field for field in fields if field.is_water == wet] for wet in (False, True))
    if not grounds:
        return Landscape([], waters, [], [])
    legend, stands = load_legend(), []
    covers: list[Cover] = [legend.ground, *legend.blends]
    for field in grounds:
        entity = entities[field.entity]
        field.blends = blend_shares(field, legend.blends, waters)
        map_cells(level, entity, field, legend.tiles)
        _lay_tiles(field, entity, legend.tiles, covers, warnings)
        objects = read_cells(level, entity, "objects", field.states.shape)
        stands += find_scatters(field, objects, entity, legend, warnings)
    surfaces = Surfaces(level, materials)
    coats = [_coat(cover, surfaces) for cover in covers]
    for texture, cause in surfaces.faults.items():
        warnings.append(entities[grounds[0].entity].remark(f"the texture '{texture}' {cause}"))
    return Landscape(grounds, waters, coats, stands)


def _coat(cover: Cover, surfaces: Surfaces) -> SplatLayer:
    pbr = replace(surfaces.named(cover.texture, "floor").pbr, color=(*(cover.shade,) * 3, 1.0))
    return SplatLayer(pbr, surfaces.made_of(cover.texture), cover.size, cover.turn)


def _lay_tiles(
    field: HeightField, entity: Entity, tiles: dict[str, Cover], covers: list[Cover], warnings: list[str]
) -> None:
    """Numbers the field's tiles by their place in `covers`, and adds those that are not there yet."""
    places, unknown = np.zeros(256, np.uint8), []
    for number in np.unique(field.tiles[(field.tiles > 0) & (field.states != HIDDEN)]).tolist():
        if tile := tiles.get(str(number)):
            covers += [] if tile in covers[1:] else [tile]
            places[number] = covers.index(tile, 1)
        else:
            unknown.append(str(number))
    if unknown:
        warnings.append(entity.remark(f"config/terrain.toml has no tile {', '.join(unknown[:8])}", "cells"))
    field.tiles = places[field.tiles]
    if field.mapped:
        field.mapped.tiles = places[field.mapped.tiles]


def _solid(corners: F64, materials: I32, entity: int) -> Solid:
    entities, brushes = (np.full(len(corners), value, np.int32) for value in (entity, -1))
    return Solid(corners, np.full(len(corners), CollisionMask.ALL, np.uint8), materials, entities, brushes)
