"""The order in which the world is drawn. What is likely to be in front goes first, and hides the rest."""

from itertools import count

from panda3d.core import CullBinAttrib, CullBinManager, RenderState

FACES, MERGED = "faces", "merged"  # brushes and merged models, in software
NEAR_STANDS, GROUND, FAR_STANDS = "near stands", "ground", "far stands"  # a landscape, and what stands on it
FLUSHES = {
    "after faces": 13,
    "after merged": 15,
    "after ground": 18,
    "after opaque": 21,
    "after the world": 45,
}

# Panda3D's own are at 10 (background), 20 (opaque), 30 (transparent) and 40 (fixed).
_BINS = {
    FACES: (12, CullBinManager.BT_front_to_back),
    MERGED: (14, CullBinManager.BT_front_to_back),
    NEAR_STANDS: (16, CullBinManager.BT_fixed),
    GROUND: (17, CullBinManager.BT_fixed),
    FAR_STANDS: (22, CullBinManager.BT_fixed),
    "sky": (25, CullBinManager.BT_unsorted),
    "water": (27, CullBinManager.BT_unsorted),  # under all else that is translucent
    **{name: (place, CullBinManager.BT_unsorted) for name, place in FLUSHES.items()},
}
_turns = count()


def add_cull_bins(is_software: bool) -> None:
    bins = CullBinManager.get_global_ptr()
    # Software pays for each hidden pixel that it shades, and a card's driver for each change of state.
    bins.set_bin_type("opaque", bins.BT_front_to_back if is_software else bins.BT_state_sorted)
    for name, (place, kind) in _BINS.items():
        if bins.find_bin(name) < 0:
            bins.add_bin(name, kind, place)


def in_turn(state: RenderState, cull_bin: str) -> RenderState:
    """After all before it in the bin: or of two leaves at one depth, the winner depends on what is culled."""
    if state.has_attrib(CullBinAttrib):
        return state
    return state.add_attrib(CullBinAttrib.make(cull_bin, next(_turns)))
