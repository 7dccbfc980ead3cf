"""A creature that is not humanoid. Its place, heading and wound are in its `AnimState`, as a man's are."""

from dataclasses import dataclass, field

from mozu.anim.mixer import Mixer
from mozu.sim.state.animation import Tumble


@dataclass(slots=True)
class Beast:
    model: str
    height: float  # of its body's capsule
    gait: Mixer = field(default_factory=Mixer)
    action: Mixer = field(default_factory=Mixer)  # over that: a bite, a performance or its death
    bit_at: int = -1000  # the tick on which its last bite began
    fall: Tumble | None = None  # to where it will lie
    side: int = 0  # that it rolls onto, for want of a clip to die by: 1 is its right and -1 its left

    def clips(self) -> set[str]:
        return {each.clip for mixer in (self.gait, self.action) for each in mixer.playbacks}
