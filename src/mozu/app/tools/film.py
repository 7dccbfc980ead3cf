"""`mozu convert` for a demo: plays a stretch of it off screen, and keeps each frame and its sound."""

import argparse
import math
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import pairwise
from pathlib import Path
from typing import cast

import numpy as np
from panda3d.core import AudioManager, RenderState, TransformState
from PIL import Image

from mozu.app.bootstrap import assemble
from mozu.app.demos.folder import DemoFolder
from mozu.app.demos.playback import Playback, open_demo, ticks_in
from mozu.app.frontend.render import RenderFrontend
from mozu.app.game import Game
from mozu.client.audio.mixdown import Mixdown
from mozu.client.audio.soundscape import Soundscape
from mozu.client.screen import Screen
from mozu.client.ui.demo_panel import clock_time
from mozu.client.viewer import CameraPose
from mozu.core.arrays import F32
from mozu.core.errors import MozuError
from mozu.core.folders import replacing
from mozu.formats.movies import PICTURES, SOUND_RATE, VIDEOS, Encoding, Shot
from mozu.net.demo.reader import Demo
from mozu.sim.clock import TICK, TICKS_PER_SECOND, ticks
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation

_RUN_UP = ticks(2.0)  # played unseen first, so that there is smoke in the air and a line is half spoken


class FilmFrontend(RenderFrontend):
    """It shows any moment between two ticks, and is heard through a Mixdown, if it is given one."""

    def __init__(self, game: Game, screen: Screen, card: Mixdown | None) -> None:
        super().__init__(game, screen)
        self._share, self._card, self._sound = 1.0, card, None
        self._heard: list[F32] = []
        if card:
            device = cast(AudioManager, card)
            self._sound = Soundscape(device, self.resources, game.settings, lambda: card.seconds)

    @property
    def between_ticks(self) -> float:
        return self._share

    def begin(self, sim: Simulation) -> None:
        super().begin(sim)
        if self._sound:
            self._sound.reset()

    def cut(self) -> None:
        super().cut()
        if self._sound:
            self._sound.reset()

    def follow(self, sim: Simulation, events: list[Event]) -> None:
        super().follow(sim, events)
        if self._sound and self._card:
            self._heard.append(self._card.mix(TICK))
            self._sound.follow(self.viewer, events)
            self._sound.update(TICK, is_paused=False)

    def picture(self, share: float) -> Image.Image:
        self._share = share
        self.refresh()
        self.screen.draw()
        TransformState.garbage_collect()
        RenderState.garbage_collect()
        return self.screen.picture()

    def take_sound(self) -> F32:
        """Of the ticks since the last call."""
        heard, self._heard = self._heard, []
        return np.concatenate([np.zeros((2, 0), np.float32), *heard], axis=1)

    def _keep_up(self) -> None:
        """Only with each picture, so that every muzzle flash is in one."""


def run_film(options: argparse.Namespace, user_folder: Path) -> int:
    """Returns the exit status. The target is written whole, or left as it was. Raises MozuError."""
    target, source = Path(options.target).absolute(), Path(options.source)
    if (suffix := target.suffix.lower()) not in PICTURES | VIDEOS:
        raise MozuError(f"a demo cannot become '{target.name}'; it can become {', '.join(PICTURES | VIDEOS)}")
    is_video = suffix in VIDEOS
    size = options.size or ((1280, 720) if is_video else (640, 360))
    encoding = Encoding(suffix, size, options.fps or (30 if is_video else 20), options.quality)
    card = Mixdown(SOUND_RATE / options.speed) if is_video else None
    with ExitStack() as stack:
        settings = [*options.set, "resolution={}x{}".format(*size)]
        game = stack.enter_context(closing(assemble(user_folder, 0, options.mod, settings)))
        path = source if source.exists() else DemoFolder(user_folder).find(options.source)
        demo = stack.enter_context(closing(open_demo(path)))
        moments = _moments(demo, options, encoding.rate)
        encoding.require_possible(len(moments) - 1)
        screen = stack.enter_context(closing(Screen(game.settings, is_offscreen=True)))
        game.frontend = frontend = stack.enter_context(closing(FilmFrontend(game, screen, card)))
        try:
            with replacing(target) as stream:
                _run_up(playback := Playback(game, demo), frontend, moments[0], options)
                encoding.write(_shots(playback, frontend, moments), stream)
        except OSError as error:
            print(f"error: {options.target} cannot be written: {error.strerror or error}", file=sys.stderr)
            return 1
    print(f"wrote {options.target}", file=sys.stderr)
    return 0


def _moments(demo: Demo, options: argparse.Namespace, rate: int) -> list[float]:
    """The tick of each frame, and then that of the end."""
    start = ticks_in(options.start) if options.start else 0
    end = min(ticks_in(options.end), demo.length) if options.end else demo.length
    if start >= end:
        length = clock_time(demo.length)
        raise MozuError(f"there is nothing between --from and --to; this demo lasts {length}")
    step = TICKS_PER_SECOND * options.speed / rate
    return [*(start + frame * step for frame in range(math.ceil((end - start) / step - 1e-6))), end]


def _run_up(playback: Playback, frontend: FilmFrontend, start: float, options: argparse.Namespace) -> None:
    playback.seek(round(start) - _RUN_UP)
    playback.chosen = options.eyes or ""
    frontend.spectator.is_third_person = options.chase
    if options.camera:
        x, y, z, heading, pitch = options.camera
        frontend.spectator.free_camera = CameraPose((x, y, z), heading, pitch)
    while playback.now < start:
        playback.advance()
        frontend.refresh()
    if options.eyes:
        playback.game.possess(options.eyes)  # which says so if there is no such player by now
    frontend.take_sound()


def _shots(playback: Playback, frontend: FilmFrontend, moments: list[float]) -> Iterator[Shot]:
    for number, (moment, following) in enumerate(pairwise(moments), 1):
        picture = frontend.picture(1.0 - (playback.now - moment))
        while playback.now < following:
            playback.advance()
        if sys.stderr.isatty():
            print(f"frame {number} of {len(moments) - 1}", end="\r", file=sys.stderr)
        yield Shot(picture, frontend.take_sound())
