"""A field's corners, sent to the card once, and whichever triangles among them are wanted now."""

import numpy as np
from panda3d.core import (
    Geom,
    GeomEnums,
    GeomNode,
    GeomTriangles,
    GeomVertexData,
    NodePath,
    OmniBoundingVolume,
    RenderState,
)

from mozu.core.arrays import I32


class GroundMesh:
    def __init__(self, parent: NodePath, corners: GeomVertexData, state: RenderState, coat: int = 0) -> None:
        """It needs only the patches in which `coat` shows."""
        self.coat = coat
        geom = Geom(corners)
        geom.set_bounds(OmniBoundingVolume())  # the quadtree has culled it already
        self.node = parent.attach_new_node(GeomNode("terrain"))
        self.node.node().add_geom(geom)
        self.node.set_state(state)

    def draw(self, triangles: I32) -> None:
        geom = self.node.node().modify_geom(0)
        geom.clear_primitives()
        if len(triangles):
            primitive = GeomTriangles(GeomEnums.UH_stream)
            primitive.set_index_type(GeomEnums.NT_uint32)
            primitive.modify_vertices().modify_handle().copy_data_from(triangles.astype(np.uint32))
            geom.add_primitive(primitive)
