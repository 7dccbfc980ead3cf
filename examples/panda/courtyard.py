"""The scene that these examples share. It is plain Panda3D, and could be any model."""

from direct.showbase.ShowBase import ShowBase
from panda3d.core import NodePath

SAND, STONE, CLAY, SLATE = (0.86, 0.8, 0.68), (0.93, 0.9, 0.85), (0.85, 0.48, 0.34), (0.42, 0.52, 0.62)
RED, BLUE, YELLOW, GREEN = (0.92, 0.26, 0.2), (0.2, 0.5, 0.95), (1.0, 0.8, 0.15), (0.42, 0.66, 0.36)
SKY = (0.72, 0.83, 0.93)
SUNLIGHT = (1.0, 0.3, -0.95)  # the way that it goes


def shape(base: ShowBase, model, parent, pos, scale, color) -> NodePath:
    node = base.loader.load_model(model)
    node.reparent_to(parent)
    node.set_pos_hpr_scale(pos, (0, 0, 0), scale)
    node.set_texture_off(1)
    node.set_color(*color, 1, 1)
    return node


def box(base, parent, corner, size, color=STONE) -> NodePath:
    return shape(base, "models/box", parent, corner, size, color)


def ball(base, parent, centre, radius, color) -> NodePath:
    return shape(base, "models/smiley", parent, centre, radius, color)


def figure(base, pos, color) -> NodePath:
    """1.75 high, with its origin between its feet."""
    node = base.render.attach_new_node("figure")
    node.set_pos(pos)
    ball(base, node, (0, 0, 0.64), (0.34, 0.34, 0.66), color)
    ball(base, node, (0, 0, 1.5), 0.25, color)
    return node


def courtyard(base, eye=(-8, -24, 21), target=(-0.3, -1.3, 0)) -> NodePath:
    """Two yards with two gates between them, and a terrace with stairs and a ramp."""
    base.disable_mouse()
    base.set_background_color(*SKY)
    base.camera.set_pos(eye)
    base.camera.look_at(target)
    scene = base.render.attach_new_node("courtyard")
    box(base, scene, (-12, -8, -1), (24, 16, 1), SAND)
    for south, length in ((-8, 2.5), (-3, 4), (3.5, 4.5)):
        box(base, scene, (-2.3, south, 0), (0.6, length, 2.2))
    box(base, scene, (-2.5, 0.6, 2.2), (1, 3.3, 0.4), CLAY)
    box(base, scene, (4, 3, 0), (8, 5, 2))
    for stair in range(7):
        box(base, scene, (9, 2.55 - 0.45 * stair, 0), (3, 0.45, 1.75 - 0.25 * stair), CLAY)
    box(base, scene, (-0.25, 5.5, -0.3), (4.81, 2.5, 0.3), CLAY).set_r(-24.6)
    for x, y in ((-10, 3), (-10, 6), (-6, 3), (-6, 6)):
        box(base, scene, (x, y, 0), (0.5, 0.5, 3))
    for slat in range(7):
        box(base, scene, (-10.1 + 0.72 * slat, 2.6, 3), (0.35, 4.3, 0.15), CLAY)
    for x, y, heading in ((3, -2.5, 20), (4.6, -2.2, -10), (-7.5, -2, 35)):
        box(base, scene, (x, y, 0), 1.3, SLATE).set_h(heading)
    return scene
