"""Small scenes for mozu.panda, as triangles and as Panda3D's nodes."""

import numpy as np
from panda3d.core import CardMaker, Geom, GeomNode, GeomTriangles, GeomVertexData, GeomVertexFormat

from mozu.panda.solids import box_triangles


def box(low, high):
    return box_triangles(np.array(low, float), np.array(high, float))


def quad(*corners):
    return np.array(corners, float)[[0, 1, 2, 0, 2, 3]].reshape(2, 3, 3)


def floor(half=5.0, z=0.0):
    return quad((-half, -half, z), (half, -half, z), (half, half, z), (-half, half, z))


def walled(gap, height=3.0, half=5.0):
    """A floor, cut in two along x = 0 by a wall with a gap round y = 2."""
    south = box((-0.1, -half, 0), (0.1, 2 - gap / 2, height))
    return np.concatenate([floor(half), south, box((-0.1, 2 + gap / 2, 0), (0.1, half, height))])


def ramp(degrees):
    """From the floor at x = 0 to a landing that begins at x = 2; and that one's height."""
    top = 2 * np.tan(np.radians(degrees))
    slope = quad((0, -3, 0), (2, -3, top), (2, 3, top), (0, 3, 0))
    return np.concatenate([floor(), slope, quad((2, -3, top), (5, -3, top), (5, 3, top), (2, 3, top))]), top


def card(parent, half=1.0, z=0.0):
    """Level, and facing up."""
    maker = CardMaker("card")
    maker.set_frame((-half, -half, z), (half, -half, z), (half, half, z), (-half, half, z))
    return parent.attach_new_node(maker.generate())


def geom_node(parent, points, kind=GeomTriangles, indices=None):
    data = GeomVertexData("points", GeomVertexFormat.get_v3(), Geom.UH_static)
    data.modify_array_handle(0).copy_data_from(np.asarray(points, np.float32).tobytes())
    primitive, geom, node = kind(Geom.UH_static), Geom(data), GeomNode("shape")
    for index in range(data.get_num_rows()) if indices is None else indices:
        primitive.add_vertex(index)
    primitive.close_primitive()
    geom.add_primitive(primitive)
    node.add_geom(geom)
    return parent.attach_new_node(node)
