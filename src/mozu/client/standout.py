"""Who is given fill and rim light, and of what colour. shaders/standout.glsl shines it."""

from mozu.client.frame import Frame
from mozu.client.render.instances import NO_RIM, Rim
from mozu.sim.clock import ticks
from mozu.sim.state.game import Creature

# No leaf, bark or soil is pale and grey, and nothing in a level is so blue.
FOE: Rim = (1.1, 0.82, 0.8, 1.0)
FRIEND: Rim = (0.05, 0.42, 1.6, 0.8)
BYSTANDER: Rim = (0.6, 0.55, 0.4, 0.5)
_FADING = ticks(0.7)  # after death, so that the living are told from the dead


def rim_of(frame: Frame, creature: Creature) -> Rim:
    me = frame.me
    rim = FOE if creature.is_foe_of(me) else FRIEND if creature.team == me.team else BYSTANDER
    if creature.died_at is None:
        return rim
    left = 1.0 - max(frame.tick - creature.died_at, 0.0) / _FADING
    return (rim[0], rim[1], rim[2], rim[3] * left) if left > 0.0 else NO_RIM
