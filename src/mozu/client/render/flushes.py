"""Keeps a software renderer's threads busy.

llvmpipe works through vertices on our thread, and its own threads shade no pixel until it is flushed. So the
world is drawn in stages, with a flush after each: those of few vertices and many pixels go first, and are
shaded while we draw the rest.
"""

from collections.abc import Callable

from panda3d.core import (
    CallbackNode,
    CullBinManager,
    NodePath,
    OmniBoundingVolume,
    PythonCallbackObject,
)

from mozu.client.render.cascades import CASTS
from mozu.client.render.cull_bins import FLUSHES
from mozu.client.vsync import flush_callback


def add_flushes(root: NodePath) -> None:
    if flush := flush_callback():
        for name in FLUSHES:
            node = CallbackNode(name)
            node.draw_callback = PythonCallbackObject(flush)
            node.set_bounds(OmniBoundingVolume())
            path = root.attach_new_node(node)
            path.set_bin(name, 0)
            path.hide(CASTS)


def redraw_without_flushes(draw: Callable[[], None]) -> None:
    """Before `make_cull_result_graph`, which crashes Panda3D if a callback was drawn."""
    bins = CullBinManager.get_global_ptr()
    flushes = [number for number in map(bins.find_bin, FLUSHES) if number >= 0]
    for number in flushes:
        bins.set_bin_active(number, False)
    try:
        if flushes:
            draw()
    finally:
        for number in flushes:
            bins.set_bin_active(number, True)
