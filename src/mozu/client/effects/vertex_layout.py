"""The floats of each corner of an effect's quad. Kernels write them, and shaders/effect.vert reads them.

A place is from the eye. A colour is light for the shaders, and for fixed function as shown, over OVERBRIGHT.
"""

_SHARED = {"vertex": 3, "texcoord": 2, "color": 4}
PARTICLE_COLUMNS = _SHARED | {"clearance": 1}
MARK_COLUMNS = _SHARED | {"normal": 3, "ambient": 4}

PLACE, UV, COLOR, CLEARANCE, NORMAL, AMBIENT = 0, 3, 5, 9, 9, 12  # where each begins
PARTICLE_WIDTH, MARK_WIDTH = sum(PARTICLE_COLUMNS.values()), sum(MARK_COLUMNS.values())
