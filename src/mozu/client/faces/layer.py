"""Says what each face shows, from the scene, the line being heard and what has happened to its owner."""

import math
from contextlib import suppress

import numpy as np

from mozu.anim.mixer import smoothstep
from mozu.client.characters.model import CharacterNode
from mozu.client.faces.face import Mien
from mozu.client.faces.lip_sync import shapes_at, track_of_recording, track_of_text
from mozu.client.frame import Frame, Layer
from mozu.client.render.instances import Instance
from mozu.client.render.viewpoint import Viewpoint
from mozu.client.speech import Line, SpeechChannel
from mozu.client.viewer import Viewer
from mozu.core.arrays import F32, F64
from mozu.core.content.files import File
from mozu.core.content.localization import Texts
from mozu.core.errors import ContentError
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.formats.morphs import weights_at
from mozu.sim.angles import direction
from mozu.sim.clock import TICK, ticks
from mozu.sim.events import Event, Hit
from mozu.sim.state.game import Creature

NOTICED_WITHIN = 5.0  # metres, at which a friend looks at the player
_STILL_BEYOND = 12.0  # metres at 720 lines and the usual `fov`, where a face is ten pixels high
_WINCE, _LINGERS = ticks(0.45), ticks(1.0)  # the latter is how long an expression outlasts its line
_OF_GESTURES = {"stunned": "wince", "wounded": "wince", "cower": "worried", "hands_up": "worried"}


class FaceLayer(Layer):
    """It draws nothing: `CharacterLayer` hands it each person whose model has morph targets or eye bones."""

    def __init__(self, viewpoint: Viewpoint, settings: Settings, texts: Texts) -> None:
        self._viewpoint, self._settings, self._texts = viewpoint, settings, texts
        self._speech = SpeechChannel()
        self._tracks: dict[File, F32] = {}
        self._spoken: tuple[Line, F32] | None = None
        self._hit_at: dict[int, int] = {}  # ticks, by creatures' ids
        self._moods: dict[int, tuple[str, int]] = {}  # each one's last expression, and the tick that it ends

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        state = viewer.sim.state
        self._speech.follow(viewer, events, self._settings[options.LANGUAGE])
        self._hit_at |= {each.target_id: state.tick for each in events if isinstance(each, Hit)}
        if (scene := state.story.scene) and scene.line:
            speaker = state.creatures[scene.line.speaker]
            self._moods[speaker.id] = scene.line.expression, scene.line.until + _LINGERS

    def animate(self, frame: Frame, creature: Creature, node: CharacterNode, stand: F64, skin: F32) -> None:
        """Before `skin` is drawn. The dead are seen to wherever they lie, as they are not drawn again."""
        viewpoint, weights = self._viewpoint, {}
        reach = _STILL_BEYOND * viewpoint.lod_scale * viewpoint.magnification
        if not creature.is_alive or math.dist(stand[:3, 3], viewpoint.eye) < reach:
            if node.face:
                weights = node.face.animate(self._mien(frame, creature), stand, skin, frame.time)
            self._play_clips(frame, creature, node, weights)
        if isinstance(node.body, Instance):  # any other has no morph targets
            node.body.morph(weights)

    def _mien(self, frame: Frame, creature: Creature) -> Mien:
        if creature.died_at is not None:
            return Mien(creature.id, dead_for=max(frame.tick - creature.died_at, 0.0) * TICK)
        mouth, is_shouting = [0.0, 0.0, 0.0], False
        if (line := self._speech.line) and _speaker_of(frame, line) is creature:
            mouth, is_shouting = (
                shapes_at(self._track(line), (frame.tick - line.since) * TICK),
                line.is_urgent,
            )
        expression, until = self._moods.get(creature.id, ("", 0))
        if frame.tick < self._hit_at.get(creature.id, -_WINCE) + _WINCE:
            expression = "wince"
        elif frame.tick >= until:
            is_fierce = is_shouting or creature.anim.raised > 0.5
            expression = _OF_GESTURES.get(creature.gesture, "angry" if is_fierce else "neutral")
        return Mien(creature.id, *_attention(frame, creature), expression, mouth)

    def _track(self, line: Line) -> F32:
        if self._spoken is None or self._spoken[0] is not line:
            if line.file and line.file not in self._tracks:
                with suppress(ContentError):  # whoever plays it says what is wrong
                    self._tracks[line.file] = track_of_recording(line.file)
            track = self._tracks.get(line.file) if line.file else None
            if track is None:
                track = track_of_text(self._texts(line.text), (line.until - line.since) * TICK)
            self._spoken = line, track
        return self._spoken[1]

    def _play_clips(
        self, frame: Frame, creature: Creature, node: CharacterNode, weights: dict[str, float]
    ) -> None:
        """A clip's own keys cover what the face would do, as it fades in."""
        clips, anim = node.person.build.rig.clips, creature.anim
        for playback in (*anim.gesture.playbacks, *anim.performance.playbacks):
            if (clip := clips[playback.clip]).morph_tracks:
                seconds = playback.seconds - (1.0 - frame.between_ticks) * TICK * playback.speed
                seconds = seconds % clip.duration if playback.looping and clip.duration else seconds
                for name, weight in weights_at(clip, seconds).items():
                    before = weights.get(name, node.rest_weights.get(name, 0.0))
                    weights[name] = before + (weight - before) * smoothstep(playback.faded_in)


def _speaker_of(frame: Frame, line: Line) -> Creature | None:
    scene = frame.sim.state.story.scene
    if line.kind == "scene" and scene and scene.line:
        return frame.sim.state.creatures[scene.line.speaker]
    return line.speaker


def _attention(frame: Frame, creature: Creature) -> tuple[F64 | None, bool]:
    """What he looks at, and whether his head may follow. An enemy's eyes never say that he has seen you."""
    sim, me = frame.sim, frame.me
    scene, eye = sim.state.story.scene, sim.eye(creature)
    if creature.anim.raised > 0.5:
        return np.add(
            eye, np.multiply(direction(creature.command.heading, creature.command.pitch), 20)
        ), False
    if scene and scene.line and scene.line.speaker != creature.number:
        return np.array(sim.eye(sim.state.creatures[scene.line.speaker])), True
    is_near = not creature.is_foe_of(me) and math.dist(eye, sim.eye(me)) < NOTICED_WITHIN
    return (np.array(sim.eye(me)), True) if creature is not me and (scene or is_near) else (None, False)
