"""One file on show in `mozu view`, and the console commands that work it."""

import logging
import math
from pathlib import Path

import numpy as np

from mozu.anim.humanoid.loading import NoPersonError, load_or_rebuild, read_person
from mozu.anim.humanoid.rebuilding import Person
from mozu.app.frontend.level_loading import LevelLoader
from mozu.app.game import Game
from mozu.app.jit_warmup import STUDIO
from mozu.app.tools.clip_models import model_playing, playing
from mozu.client.model_viewer.caption import Caption
from mozu.client.model_viewer.orbit_camera import OrbitCamera
from mozu.client.model_viewer.subjects import LevelSubject, ModelSubject, Part, Subject
from mozu.client.render.debug_lines import DebugLines, box_edges
from mozu.client.render.model_geometry import ModelGeometry
from mozu.client.render.scene import REBUILT_BY, Scene
from mozu.client.screen import Screen
from mozu.client.ui.canvas import AMBER, Canvas
from mozu.core.caching.resource_cache import ResourceCache
from mozu.core.console.commands import command
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.core.errors import CommandError, ContentError, did_you_mean
from mozu.formats.gltf.rig import TooManyJointsError
from mozu.formats.model import Clip, Model
from mozu.formats.mqx import read_mqx
from mozu.level.simplify import LodModel, load_lods
from mozu.sim.definitions.catalog import load_catalog

log = logging.getLogger(__name__)


class ViewerSession:
    scene: Scene
    subject: Subject

    def __init__(self, game: Game, screen: Screen, path: Path) -> None:
        """Raises ContentError."""
        self._game, self._screen, self._path, self._canvas = game, screen, path, Canvas(screen)
        self._resources = ResourceCache(game.settings)
        self._staging = LevelLoader(screen, self._canvas, game.settings, self._resources, game.texts)
        self.caption = Caption(self._canvas, game.texts)
        self.playing: Clip | None = None
        self.seconds, self.is_paused = 0.0, False
        self._picked: Part | None = None
        self._fault = ""
        self._person: Person | None = None
        self._is_in_game = False  # whether he is shown as the game has him
        self._stamp = self._seen_stamp = self._file_stamp()
        self._open()
        self.camera = OrbitCamera.framing(self.subject.bounds, self.scene.viewpoint.vertical_fov)
        self.camera.pitch = -35.0 if isinstance(self.subject, LevelSubject) else self.camera.pitch
        game.settings.watch(self._open, *REBUILT_BY)

    def advance(self, seconds: float) -> None:
        self._reload_if_saved()
        if self.playing and not self.is_paused:
            self.seconds = (self.seconds + seconds) % (self.playing.duration or 1.0)
        self.subject.pose(self.playing, self.seconds)
        x, y, z = self.camera.eye.tolist()
        self.scene.viewpoint.look((x, y, z), self.camera.heading, self.camera.pitch)
        self.scene.finish_frame(0.0, seconds)
        self._canvas.fit()
        self.caption.show(
            self._path.name, self.subject, self._picked, self._fault, self.playing, self.seconds
        )

    def toggle_person(self) -> None:
        if self._person:
            self.retarget()

    def step_clip(self, step: int) -> None:
        if names := [clip.name for clip in self.subject.clips]:
            self.clip(names[(names.index(self.playing.name) + step) % len(names) if self.playing else 0])

    @command()
    def orbit(self, heading: float, pitch: float, zoom: float = 0.0) -> None:
        """Look from this direction, and go nearer by so many steps."""
        self.camera.heading, self.camera.pitch = heading, pitch
        self.camera.zoom(min(max(zoom, -100), 100))

    @command()
    def pick(self, x: float, y: float) -> None:
        """Pick the part at this pixel, counted from the top left, and print it."""
        self.subject.pose(self.playing, self.seconds)
        (width, height), camera = self._screen.size, self.camera
        way = (
            x - width / 2,
            height / 2 / math.tan(math.radians(self.scene.viewpoint.vertical_fov) / 2),
            height / 2 - y,
        ) @ camera.axes
        part = self._picked = self.subject.pick(
            tuple(camera.eye.tolist()), tuple((way / np.linalg.norm(way)).tolist())
        )
        self._outline.draw(box_edges(part.box[None]) if part else np.empty((0, 2, 3)), AMBER[:3])
        self.is_paused |= part is not None  # its box is round it as it is now
        fields = {name: getattr(part, name, None) for name in ("name", "material", "triangles")}
        self._game.console.report("part", **fields)

    @command()
    def clips(self) -> None:
        """List the clips."""
        items = [{"name": clip.name, "duration": clip.duration} for clip in self.subject.clips]
        self._game.console.report("clips", items=items)

    @command()
    def clip(self, name: str) -> None:
        """Play a clip."""
        clips = {clip.name: clip for clip in self.subject.clips}
        if name not in clips:
            raise CommandError(f"there is no clip '{name}'{did_you_mean(name, clips)}")
        self.playing, self.seconds, self.is_paused, self._picked = clips[name], 0.0, False, None
        self._outline.clear()

    @command()
    def retarget(self) -> None:
        """Toggle showing a humanoid as the game has him, with all of its clips."""
        if self._person is None:
            raise CommandError(f"{self._path.name} is no person")
        self._is_in_game = not self._is_in_game
        self._open()
        self.camera = OrbitCamera.framing(self.subject.bounds, self.scene.viewpoint.vertical_fov)

    @command()
    def scrub(self, seconds: float) -> None:
        """Hold the clip at this time."""
        self.seconds, self.is_paused = (
            min(max(seconds, 0.0), self.playing.duration if self.playing else 0.0),
            True,
        )

    @command()
    def screenshot(self, file: str) -> None:
        """Write the picture to a file."""
        self.advance(0.0)
        self._screen.draw()
        self._screen.save_picture(Path(file))

    def _file_stamp(self) -> tuple[int, int] | None:
        try:
            return self._path.stat().st_mtime_ns, self._path.stat().st_size
        except OSError:  # some editors delete a file before they write it
            return None

    def _reload_if_saved(self) -> None:
        """Once the file has stopped changing. If it is broken, the last good one stays on show."""
        stamp, before = self._file_stamp(), self._seen_stamp
        self._seen_stamp = stamp
        if stamp and stamp == before != self._stamp:
            self._stamp, self._fault = stamp, ""
            try:
                self._open()
                log.info("Reloaded %s", self._path)
            except ContentError as error:
                self._fault = str(error)
                log.error("%s", error)

    def _open(self) -> None:
        file = File.on_disk(self._path)
        model, clips = (None, []) if file.suffix == ".map" else _model_and_clips(file)
        self._person, self.caption.remark = self._recognise(file)
        if self._person and self._is_in_game:
            shown = playing(self._person, list(load_catalog().characters.clips.values()))
            model, clips = LodModel(shown, []), shown.clips
        level, scenery = self._staging.load(content(STUDIO) if model else file)
        for warning in model.model.warnings if model else level.warnings:
            log.warning("%s", warning)
        if hasattr(self, "scene"):
            self.scene.close()
            self._resources.forget_unused()

        def populate(scene: Scene) -> None:
            self.subject = (
                ModelSubject(scene, ModelGeometry.of(model), clips) if model else LevelSubject(scene)
            )

        self.scene = self._staging.dress(level, scenery, populate)
        self._outline, self._picked = DebugLines(self.scene.root, through_walls=True), None
        same = [clip for clip in self.subject.clips if self.playing and clip.name == self.playing.name]
        self.playing = next(iter(same + self.subject.clips), None)

    def _recognise(self, file: File) -> tuple[Person | None, str]:
        """And what to say of its rig."""
        model = Model() if file.suffix in (".map", ".mqx") else load_or_rebuild(file)
        if not (model.joints and model.meshes) or any(marker.name == "muzzle" for marker in model.markers):
            return None, ""
        try:
            person = read_person(file)
        except NoPersonError as error:
            return None, self._game.texts("view.no_person", reason=error.reason)
        return person, self._game.texts("view.person", known_by=person.described()["known by"][0])


def _model_and_clips(file: File) -> tuple[LodModel, list[Clip]]:
    """A file of clips alone is shown on the model that they move."""
    try:
        opened = LodModel(read_mqx(file), []) if file.suffix == ".mqx" else load_lods(file)
    except TooManyJointsError:
        opened = LodModel(load_or_rebuild(file), [])
    if not opened.model.meshes and not opened.model.clips:
        raise ContentError(file, None, "this model is empty: it has no triangles or clips")
    if not opened.model.meshes:
        opened = LodModel(model_playing(file, opened.model), [])
    return opened, opened.model.clips
