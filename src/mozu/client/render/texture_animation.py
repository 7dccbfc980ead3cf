"""A level's textures that have frames: `+0name`, `+1name` and so on, and a button's `+aname`."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from panda3d.core import GeomNode, RenderState

from mozu.formats.model import Mesh
from mozu.level.scenery.batches import Batch
from mozu.level.surfaces import Frame

FRAMES_A_SECOND = 5


@dataclass(slots=True)
class _Animated:
    node: GeomNode
    part: int
    at_rest: list[RenderState]
    pressed: list[RenderState]


class TextureAnimation:
    def __init__(self) -> None:
        self._animated: list[_Animated] = []
        self._shown: tuple[int, set[int]] = -1, set()

    def add(self, batch: Batch, node: GeomNode, state_of: Callable[[Mesh], RenderState]) -> None:
        def states(frames: tuple[Frame, ...]) -> list[RenderState]:
            looks = (replace(batch.mesh.pbr, color_map=color, emission_map=glow) for color, glow in frames)
            return [own.compose(state_of(replace(batch.mesh, pbr=pbr))) for pbr in looks]

        if (batch.frames or batch.pressed) and batch.lamp < 0:
            own = node.get_geom_state(0)
            at_rest = states(batch.frames) or [own]
            self._animated.append(_Animated(node, batch.part, at_rest, states(batch.pressed) or at_rest))

    def show(self, time: float, moved: set[int]) -> None:
        """moved: the parts that are not where they were built."""
        if (now := (int(time * FRAMES_A_SECOND), moved)) != self._shown:
            self._shown = now
            for each in self._animated:
                states = each.pressed if each.part in moved else each.at_rest
                each.node.set_geom_state(0, states[now[0] % len(states)])
