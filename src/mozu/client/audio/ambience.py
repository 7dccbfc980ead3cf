"""What is heard all round the player, on any level, without its maker asking."""

from collections.abc import Iterator

from mozu.client.audio.cue import SoundCue
from mozu.client.audio.loops import WIDE
from mozu.client.viewer import Viewer
from mozu.sim.state.game import PLAYER_HEALTH

_HEARD_INDOORS = 0.25  # of the weather
_FAINTING = 0.3 * PLAYER_HEALTH


def ambient_loops(viewer: Viewer, is_indoors: bool) -> Iterator[SoundCue]:
    sim = viewer.sim
    player, body = viewer.me, sim.state.bodies[viewer.me.number]
    if player.is_alive and player.health < _FAINTING:
        yield SoundCue("heartbeat", None, volume=1.0 - 0.6 * player.health / _FAINTING)
    if body["depth"] > sim.eye(player)[2] - body["position"][2]:
        yield SoundCue("underwater", None, WIDE)
        return
    share, is_night = _HEARD_INDOORS if is_indoors else 1.0, sim.level.sky.is_night
    yield SoundCue("wind", None, WIDE, share * (0.2 if is_night else 0.35))
    yield SoundCue("night" if is_night else "forest", None, WIDE, share * (0.45 if is_night else 0.2))
    if is_indoors:
        yield SoundCue("room", None, WIDE, 0.5)
