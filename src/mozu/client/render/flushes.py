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
from mozu.client.vsync import flush_callback

# Cull bins, by their places among Panda3D's own: background 10, opaque 20, transparent 30 and fixed 40.
FACES, MERGED = "faces", "merged"  # for brushes, and for merged models
_STAGES = {FACES: 12, MERGED: 14}
_FLUSHES = {"after faces": 13, "after merged": 15, "after opaque": 21, "after the world": 45}


def add_flushes(root: NodePath) -> None:
    bins = CullBinManager.get_global_ptr()
    for names, kind in ((_STAGES, bins.BT_front_to_back), (_FLUSHES, bins.BT_unsorted)):
        for name, place in names.items():
            if bins.find_bin(name) < 0:
                bins.add_bin(name, kind, place)
    if flush := flush_callback():
        for name in _FLUSHES:
            node = CallbackNode(name)
            node.draw_callback = PythonCallbackObject(flush)
            node.set_bounds(OmniBoundingVolume())
            path = root.attach_new_node(node)
            path.set_bin(name, 0)
            path.hide(CASTS)


def redraw_without_flushes(draw: Callable[[], None]) -> None:
    """Before `make_cull_result_graph`, which crashes Panda3D if a callback was drawn."""
    bins = CullBinManager.get_global_ptr()
    flushes = [number for number in map(bins.find_bin, _FLUSHES) if number >= 0]
    for number in flushes:
        bins.set_bin_active(number, False)
    try:
        if flushes:
            draw()
    finally:
        for number in flushes:
            bins.set_bin_active(number, True)
