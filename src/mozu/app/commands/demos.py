"""Commands that record a demo, and play one."""

import logging
import time

from mozu.app.demos.folder import DemoFolder
from mozu.app.demos.playback import CUT_OFF, SPEEDS, VIEWS, Playback, open_demo, ticks_in
from mozu.app.demos.recorder import Recorder
from mozu.app.game import Game
from mozu.client.viewer import CameraPose
from mozu.core.console.commands import command
from mozu.core.errors import CommandError, located, nearest_or_all
from mozu.sim.command import MAX_PITCH

log = logging.getLogger(__name__)


def playback_of(game: Game) -> Playback:
    if not isinstance(game.session, Playback):
        raise CommandError("no demo is being played; begin one with: playdemo NAME")
    return game.session


def describe_playback(game: Game) -> dict[str, object]:
    """For `dump demo`."""
    playback = playback_of(game)
    return {
        "name": playback.demo.file.stem,
        "level": game.level_name,
        "tick": playback.now,
        "length": playback.demo.length,
        "speed": playback.speed,
        "paused": playback.is_frozen,
        "view": playback.view,
        "player": game.player.name,
    }


class DemoCommands:
    def __init__(self, game: Game) -> None:
        self._game, self._folder = game, DemoFolder(game.user_folder)

    @command(is_local=True)
    def record(self, name: str = "") -> None:
        """Record the game in demos/ in the user's folder, until `stop`. A demo that has that name
        already is kept as NAME~1.
        """
        game = self._game
        if game.session.is_replay:
            raise CommandError("a demo is being played; end it with: stop")
        path = self._folder.path_for(name or time.strftime("%Y-%m-%d %H.%M.%S"))
        if game.recorder:
            game.recorder.stop()
        Recorder(game, path)

    @command(is_local=True)
    def stop(self) -> None:
        """End the recording, or the demo that is being played."""
        game = self._game
        if isinstance(game.session, Playback):
            game.session.stop()
        elif game.recorder:
            game.recorder.stop()
            game.frontend.notify("demo.saved")
        else:
            raise CommandError("no demo is being recorded or played")

    @command(is_local=True)
    def playdemo(self, name: str) -> None:
        """Play a demo, by its name or its file, in place of the game that is on."""
        path = self._folder.find(name)
        if self._game.recorder:
            self._game.recorder.stop()
        Playback(self._game, demo := open_demo(path))
        if not demo.is_finished:
            log.warning("%s", located(demo.file, None, CUT_OFF))

    @command(is_local=True)
    def demos(self) -> None:
        """List the demos."""
        self._game.console.report("demos", items=[{"name": each} for each in sorted(self._folder.files())])

    @command(is_local=True)
    def demo_pause(self) -> None:
        """Hold the demo still, or let it go on."""
        playback_of(self._game).toggle_pause()

    @command(is_local=True)
    def demo_speed(self, speed: float) -> None:
        """How fast a window plays the demo, from 0.1 to 8. `wait` counts the demo's ticks at any speed."""
        if not SPEEDS[0] <= speed <= SPEEDS[-1]:
            raise CommandError(f"a demo's speed is from {SPEEDS[0]:g} to {SPEEDS[-1]:g}")
        playback_of(self._game).speed = speed

    @command(is_local=True)
    def demo_seek(self, time: str) -> None:
        """Go to a time in the demo, such as 12.5 or 1:30; or with + or - before it, so much on or back."""
        playback, way = playback_of(self._game), {"+": 1, "-": -1}.get(time[:1])
        playback.seek(playback.now + way * ticks_in(time[1:]) if way else ticks_in(time))

    @command(choices=lambda: VIEWS, is_local=True)
    def demo_view(self, view: str) -> None:
        """Watch the demo through the player's `eyes`, a `chase` camera or a `free` one. `possess`
        chooses the player.
        """
        if not (known := next((each for each in VIEWS if each == view.lower()), None)):
            raise CommandError(f"there is no view '{view}'{nearest_or_all(view, VIEWS)}")
        playback_of(self._game).set_view(known)

    @command(is_local=True)
    def demo_camera(self, x: float, y: float, z: float, heading: float, pitch: float = 0.0) -> None:
        """Watch the demo through a free camera that stands here."""
        playback_of(self._game)
        pose = CameraPose((x, y, z), heading, min(max(pitch, -MAX_PITCH), MAX_PITCH))
        self._game.frontend.spectator.free_camera = pose

    @command(is_local=True)
    def demo_bar(self) -> None:
        """Keep the demo's time bar on show, or hide it."""
        playback = playback_of(self._game)
        playback.shows_bar = not playback.shows_bar
