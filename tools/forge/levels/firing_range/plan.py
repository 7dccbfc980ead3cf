"""The range's measures. The firing line lies along y = 0, and the lanes run towards +Y."""

GROUND = -0.12  # the firing line's floor is at 0
LANES_EDGE = 19.0  # the crests of the banks on either side
LANES_END = 312.0
BAYS_EDGE, BAYS_END = 56.0, 34.0  # the walls stand to the left of the lanes, and the grenade pit to the right
REAR = -24.0  # the fence behind the firing line
COURSES_END = -64.0  # the further courses lie between that and this, on both sides of the road
VERGE = 6.0  # from the middle of the road to their gates
