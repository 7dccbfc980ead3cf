"""Changing a magazine, and chambering the first round from it. All such guns keep to one timeline."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from forge.handling.acts import STILL, Act, Bearing, Hold, Motion, Move, Pose, about
from forge.handling.fighting import back
from forge.motion.curves import Curve, Keys
from mozu.core.arrays import Vec

POUCH: Vec = (-0.02, 0.2, -0.42)  # below the view, in the eye's space
SETTLING: Pose = (0.001, -0.004, -0.003, -0.3, -0.6, -1.5)
_CLEAR_LEFT, _CLEAR_RIGHT = (-0.04, 0.0, -0.035), (0.045, 0.0, 0.0)
_JOLTS: dict[float, Pose] = {  # as the magazine is tugged out at 0.55 s and driven home at 1.65 s
    0.34: (0.003, -0.004, -0.005, -1, -1, -3),
    0.5: STILL,
    0.6: (-0.002, 0.012, -0.01, 1, -2, 4),
    0.9: (0.01, -0.004, -0.014, -3, 0, -2),
    1.3: (0.002, 0, 0.002, 0, 2, 3),
    1.5: (0, 0.006, 0.008, 1, 3, 5),
    1.61: (0, 0.008, 0.004, 1, 2, 4),
    1.68: (0.006, -0.012, 0.018, -1, 6, -1),
    1.8: (0.006, -0.006, -0.002, -2, 1, -3),
}
_RACKING_JOLTS: dict[float, Pose] = {  # as the bolt is hauled back, and flies home at 2.45 s
    2.14: (0, -0.004, 0, 0, -1, 0),
    2.26: STILL,
    2.42: (0.006, -0.028, 0.004, -2, 3, -4),
    2.52: (-0.002, 0.01, -0.006, 1, -2, 3),
    2.66: (0.002, -0.014, -0.01, 0, -3, 0),
}
_NOD = {
    0.0: STILL,
    0.5: (0, 0, 0, 0.3, -0.5, 0.5),
    1.55: (0, 0, 0, 0.2, -0.6, 0.7),
    1.7: (0, 0, 0, 0, 0.1, 0.2),
}


def rocked_path() -> Keys:
    """A magazine that hooks in at the front, and swings up to latch at the back."""
    return {
        0.56: (0, 0, 0, 0, 20, 0),
        0.66: (-0.004, 0.002, -0.035, 0, 24, 3),
        1.32: (-0.012, -0.012, -0.06, 3, 22, 6),
        1.44: (0, -0.003, -0.014, 0, 24, 0),
        1.52: (0, 0, 0, 0, 21, 0),
        1.57: (0, 0, 0, 0, 18, 0),
    }


def straight_path(out: Vec) -> Keys:
    """A magazine that slides in a well; `out` takes it just clear."""
    clear = np.array([*out, 0, 0, 0])
    fumbling = np.array([-0.012, -0.004, -0.02, 2, -5, 9])
    return {
        0.53: 0.04 * clear,
        0.68: 1.15 * clear,
        1.3: 1.2 * clear + fumbling,
        1.44: clear,
        1.56: 0.3 * clear,
    }


@dataclass(frozen=True, slots=True)
class Change:
    bearing: Bearing
    shown: Pose  # the sway that turns the magazine well towards the eye
    magazine: Hold
    path: Keys

    def tactical(self) -> Act:
        moves = [self._taking(), Move(1.72, 2.06, self.bearing.left, _CLEAR_LEFT)]
        return Act(
            "reload",
            2.3,
            Curve({**self._sway(), 2.12: SETTLING, 2.3: STILL}),
            {"magazine": self._magazine()},
            {"l": moves},
            [(0.55, "magazine_out"), (1.65, "magazine_in")],
            nod=Curve({**_NOD, 2.2: STILL}),
        )

    def empty(
        self, sway: Keys, moves: Mapping[str, Sequence[Move]], bolt: Motion | None, bolt_at: float
    ) -> Act:
        """The same up to 1.8 s, and then as given. A left hand with no moves returns to its place."""
        tactical = self.tactical()
        left = [self._taking(), *moves["l"]] if "l" in moves else tactical.moves["l"]
        return replace(
            tactical,
            name="reload_empty",
            seconds=3.1,
            sway=Curve({**self._sway(), **sway, 2.96: SETTLING, 3.1: STILL}),
            parts={**tactical.parts, **({"bolt": bolt} if bolt else {})},
            moves={**moves, "l": left},
            events=[*tactical.events, (bolt_at, "bolt")],
        )

    def racked(self, side: str, handle: Hold, travel: float, shown: Pose) -> Act:
        """One hand hauls the charging handle back and lets it fly."""
        resting, clear = (
            (self.bearing.left, _CLEAR_LEFT) if side == "l" else (self.bearing.right, _CLEAR_RIGHT)
        )
        slipped = handle.shifted((0.7 * clear[0], -travel - 0.02, 0.005))
        moves = [
            Move(1.76 if side == "l" else 1.94, 2.24, handle, (clear[0], 0, 0)),
            Move(2.44, 2.52, slipped, opening=0.5),
            Move(2.52, 2.84, resting, clear),
        ]
        bolt = Curve({2.27: STILL, 2.41: back(travel), 2.45: back(travel), 2.5: STILL})
        return self.empty(about(shown, _RACKING_JOLTS), {side: moves}, bolt, 2.45)

    def with_head(self, act: Act, nod: Keys) -> Act:
        return replace(act, nod=Curve({**_NOD, **nod, act.seconds: STILL}))

    def _taking(self) -> Move:
        return Move(0.05, 0.38, self.magazine, _CLEAR_LEFT)

    def _sway(self) -> dict[float, ArrayLike]:
        return {0.0: STILL, **about(self.shown, _JOLTS)}

    def _magazine(self) -> Motion:
        """It is swapped for a full one below the view."""
        away = self.bearing.from_eye(self.shown, POUCH) - (0, self.magazine.hand.wrist[1] + 0.08, 0)
        swap = {0.96: (*away, 10, -10, 10), 1.03: (*away, 10, -15, 10)}
        return Curve({0.45: STILL, **self.path, **swap, 1.65: STILL})
