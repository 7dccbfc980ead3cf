"""One layer of playback as plain data: the clip that plays, and those still fading out under it."""

from dataclasses import dataclass, field

from mozu.anim.pose_batch import PoseBatch
from mozu.anim.rig import WHOLE_BODY, Mask, Rig
from mozu.anim.sampling import smoothstep as smoothstep
from mozu.formats.model import Clip


def events_between(clip: Clip, start: float, end: float, looping: bool = False) -> list[str]:
    """The names of the events from `start` up to but not at `end`, in order; a clip's very end counts."""
    if not looping or clip.duration <= 0.0:
        through_end = start < clip.duration <= end
        return [name for at, name in clip.events if start <= at and (at < end or through_end)]
    laps = [lap * clip.duration for lap in range(int(start // clip.duration), int(end // clip.duration) + 1)]
    return [name for lap in laps for name in events_between(clip, start - lap, end - lap)]


@dataclass(slots=True)
class Playback:
    clip: str
    fade_seconds: float
    speed: float = 1.0
    looping: bool = False
    seconds: float = 0.0
    faded_in: float = 0.0  # 0 to 1
    leaving: bool = False


@dataclass(slots=True)
class Mixer:
    """A clip that does not loop holds its last frame until `play` or `stop` is called again."""

    playbacks: list[Playback] = field(default_factory=list)  # the newest last

    @property
    def current(self) -> Playback | None:
        return self.playbacks[-1] if self.playbacks and not self.playbacks[-1].leaving else None

    @property
    def coverage(self) -> float:
        """How much of the layers underneath it hides, from 0 to 1."""
        shown = 1.0
        for playback in self.playbacks:
            shown *= 1.0 - smoothstep(playback.faded_in)
        return 1.0 - shown

    def noted(self, rig: Rig, note: str) -> float:
        """A number from its clips' notes, mixed as they are."""
        value = 0.0
        for playback in self.playbacks:
            value += (rig.clips[playback.clip].notes.get(note, 0.0) - value) * smoothstep(playback.faded_in)
        return value

    def play(
        self,
        clip: str,
        fade_seconds: float = 0.2,
        speed: float = 1.0,
        looping: bool = False,
        start: float = 0.0,
    ) -> None:
        """Starts a clip at `start` seconds, cross-fading from whatever shows now."""
        self.playbacks.append(
            Playback(clip, fade_seconds, speed, looping, start, faded_in=float(fade_seconds <= 0))
        )

    def keep_playing(self, clip: str, fade_seconds: float = 0.2) -> None:
        """Loops a clip, starting it only if another is playing."""
        if not self.playbacks or (newest := self.playbacks[-1]).clip != clip or newest.leaving:
            self.play(clip, fade_seconds, looping=True)

    def stop(self, fade_seconds: float = 0.2) -> None:
        """Fades out, to show the layers underneath."""
        for playback in self.playbacks:
            if not playback.leaving:
                playback.leaving, playback.fade_seconds = True, fade_seconds

    def seconds_left(self, rig: Rig) -> float:
        """Until the current clip ends: 0 if there is none, and infinite if it loops or stands still."""
        current = self.current
        if current is None:
            return 0.0
        if current.looping or current.speed <= 0.0:
            return float("inf")
        return max(rig.clips[current.clip].duration - current.seconds, 0.0) / current.speed

    def advance(self, rig: Rig, seconds: float, is_heeded: bool = True) -> list[str]:
        """Lets time pass, and returns the events that the current clip went through, if they are heeded."""
        playbacks = self.playbacks
        if len(playbacks) == 1 and (only := playbacks[0]).faded_in == 1.0 and only.looping:  # as most are
            clip = rig.clips[only.clip]
            if clip.duration and not (only.leaving or (is_heeded and clip.events)):
                only.seconds = (only.seconds + seconds * only.speed) % clip.duration
                return []
        events: list[str] = []
        has_faded = False
        for playback in playbacks:
            clip, start = rig.clips[playback.clip], playback.seconds
            end = start + seconds * playback.speed
            if is_heeded and clip.events and playback is self.current:
                events = events_between(clip, start, end, playback.looping)
            playback.seconds = end % clip.duration if playback.looping and clip.duration else end
            if playback.leaving or playback.faded_in < 1.0:
                step = seconds / playback.fade_seconds if playback.fade_seconds > 0.0 else 1.0
                faded_in = playback.faded_in + (-step if playback.leaving else step)
                playback.faded_in = faded_in if faded_in < 1.0 else 1.0
            if playback.faded_in <= 0.0 or (playback.faded_in >= 1.0 and playback is not playbacks[0]):
                has_faded = True
        if has_faded:
            self.forget_unseen()
        return events

    def fill(self, rows: PoseBatch, mask: Mask = WHOLE_BODY, weight: float = 1.0) -> None:
        for playback in self.playbacks:
            share = weight if playback.faded_in == 1.0 else smoothstep(playback.faded_in) * weight
            rows.blend(playback.clip, playback.seconds, share, mask)

    def fill_additive(self, rows: PoseBatch, mask: Mask = WHOLE_BODY, weight: float = 1.0) -> None:
        """As an additive layer, where each clip gives way as the next fades in."""
        for playback in reversed(self.playbacks):
            share = smoothstep(playback.faded_in)
            rows.overlay(playback.clip, playback.seconds, share * weight, mask)
            weight *= 1.0 - share

    def forget_unseen(self) -> None:
        seen: list[Playback] = []
        for playback in self.playbacks:
            if playback.faded_in >= 1.0:
                seen.clear()
            if playback.faded_in > 0.0 or not playback.leaving:
                seen.append(playback)
        self.playbacks = seen
