"""Watching without playing: through another player's eyes, or through a camera that flies free."""

from mozu.client.viewer import CameraPose, Viewer
from mozu.core.arrays import Vec
from mozu.sim.angles import ahead, direction, wrapped
from mozu.sim.command import MAX_PITCH
from mozu.sim.movement.placement import floor_beneath
from mozu.sim.state.player import Angles

_CUT = 60.0  # degrees in one tick, beyond which the view does not sweep


class Spectator:
    """Set any field at any time: the scene stays, and the keys stay whose they are."""

    def __init__(self) -> None:
        self.eyes = ""  # the name of the player who is watched. With none, or if he is gone, one's own.
        self.free_camera: CameraPose | None = None
        self.is_third_person = False
        self._views: list[tuple[str, int, Angles]] = []  # whose, on which tick, and where he looked

    def in_place_of(self, own: Viewer) -> Viewer:
        if not (self.eyes or self.free_camera):
            return _lent_to_the_dead(own)
        watched = next((each for each in own.sim.state.players if each.name == self.eyes), None)
        viewer = Viewer.of(own.sim, watched) if watched else own
        return (
            viewer._replace(free_camera=self.free_camera) if self.free_camera else _lent_to_the_dead(viewer)
        )

    def follow(self, viewer: Viewer) -> None:
        """After every tick."""
        self._views = [*self._views[-1:], (viewer.player.name, viewer.sim.state.tick, viewer.aim)]

    def between_ticks(self, viewer: Viewer, share: float) -> Viewer:
        """One's own mouse turns the view in every frame, but another's is known only by ticks."""
        if (viewer.player.name != self.eyes and not viewer.borrower) or not self._views:
            return viewer
        (name, tick, before), (heading, pitch) = self._views[0], viewer.aim
        left, up = wrapped(heading - before[0]), pitch - before[1]
        if (name, tick + 1) != (viewer.player.name, viewer.sim.state.tick) or max(abs(left), abs(up)) > _CUT:
            return viewer
        return viewer._replace(aim=(heading - left * (1.0 - share), pitch - up * (1.0 - share)))

    def fly(self, motion: Vec, left: float, up: float) -> None:
        """Turns the free camera by degrees, and moves it by metres to its right, ahead and straight up."""
        if self.free_camera:
            place, heading, pitch = self.free_camera
            heading, pitch = wrapped(heading + left), min(max(pitch + up, -MAX_PITCH), MAX_PITCH)
            axes = direction(heading - 90.0), direction(heading, pitch), (0.0, 0.0, 1.0)
            for axis, metres in zip(axes, motion, strict=True):
                place = ahead(place, axis, metres)
            self.free_camera = CameraPose(place, heading, pitch)


def _lent_to_the_dead(viewer: Viewer) -> Viewer:
    """The comrade's whom the rules let him watch, if he is dead."""
    sim, number = viewer.sim, viewer.player.watching
    comrade = None if number is None or viewer.me.is_alive else sim.player_of(sim.state.creatures[number])
    if viewer.me.is_removed and not comrade:  # he waits to come in, and his body is out of the world
        x, y, floor = floor_beneath(sim.level.collision, sim.level.start)
        start = CameraPose((x, y, floor + 1.6), *viewer.aim)
        return viewer._replace(free_camera=start, borrower=viewer.player)
    return Viewer.of(sim, comrade)._replace(borrower=viewer.player) if comrade else viewer
