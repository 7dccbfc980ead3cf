"""The measures that the yard's parts share. X runs east and Y north from its south-west corner."""

from forge.levels.kit.steel import RISER

LENGTH, WIDTH = 70.0, 52.0
MAIN_LINE, SIDING = 14.0, 20.0  # the tracks' Y
BALLAST = -0.15  # the tracks lie low, so that their rails are level with the roads
ROAD = (3.0, 12.0)  # its X, from the south gate
SHED = (28.0, 26.0)  # the warehouse's south-west corner
DOCK_STEPS, GALLERY_STEPS = 6, 22
DOCK = DOCK_STEPS * RISER
GALLERY = DOCK + GALLERY_STEPS * RISER  # the mezzanine and the footbridge
BRIDGE = SHED[0] + 2.5  # its X
