"""What a frame asks of the driver, which charges by the call more than by the triangle."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from panda3d.core import GraphicsEngine, NodePath, RenderState, ShaderAttrib

from mozu.client.render.flushes import redraw_without_flushes


class DrawCounts(NamedTuple):
    draw_calls: int
    state_changes: int  # calls whose textures, inputs, shader or modes differ from those of the one before
    shader_changes: int


def count_draws(engine: GraphicsEngine) -> DrawCounts:
    """Of the last frame, in all its passes: shadows, mirror, world, weapon, bloom and HUD."""
    redraw_without_flushes(engine.render_frame)
    states = list(_states_drawn(engine))
    shaders = [
        attribute and attribute.shader for attribute in (each.get_attrib(ShaderAttrib) for each in states)
    ]
    return DrawCounts(len(states), len(list(groupby(states))), len(list(groupby(shaders))))


def _states_drawn(engine: GraphicsEngine) -> Iterator[RenderState]:
    """One for each Geom, in the order of drawing."""
    for output in (each for each in engine.windows if each.active):
        for region in output.active_display_regions:
            if region.camera and (result := region.make_cull_result_graph()):
                for bin_ in NodePath(result).children:
                    for path in bin_.children:
                        yield from [path.get_state()] * path.node().get_num_geoms()
