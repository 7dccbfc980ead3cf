"""The clips that a creature plays. Each is told once, with its pace, and again only when it leaves that."""

from dataclasses import replace
from typing import Annotated

import msgspec
from msgspec import Meta

from mozu.anim.constraints import FlinchBend
from mozu.anim.mixer import Mixer, Playback
from mozu.anim.rig import Rig
from mozu.sim.clock import TICK
from mozu.sim.state.animation import AdditiveClip, Tumble, Wound
from mozu.sim.state.game import Creature

_PARTS = 1000  # of a second, a speed or a share
_STRAY_SECONDS, _STRAY_FADE = 0.004, 0.02
_SAME_PASSAGE = 0.3  # seconds
_Whole = Annotated[int, Meta(ge=-(1 << 31), lt=1 << 31)]
_Part = Annotated[int, Meta(ge=0, lt=1 << 31)]
_Few = Meta(max_length=64)


class Track(msgspec.Struct, array_like=True, frozen=True):
    """A playback as it was on one tick. Its numbers are thousandths."""

    clip: str
    seconds: _Whole
    speed: _Whole | None  # without one, it keeps in step with the feet
    faded_in: _Part
    fade_seconds: _Part
    looping: bool
    leaving: bool
    tick: _Whole

    def at(self, tick: float, rig: Rig, phase: float) -> Playback:
        fade, speed = self.fade_seconds / _PARTS, 1.0 if self.speed is None else self.speed / _PARTS
        seconds = self.seconds_at(tick, rig, phase)
        return Playback(self.clip, fade, speed, self.looping, seconds, self.faded_in_at(tick), self.leaving)

    def seconds_at(self, tick: float, rig: Rig, phase: float) -> float:
        duration = rig.clips[self.clip].duration
        if self.speed is None:
            return max(phase * duration, 0.0)
        seconds = (self.seconds + (tick - self.tick) * TICK * self.speed) / _PARTS
        return seconds % duration if self.looping and duration else max(seconds, 0.0)

    def faded_in_at(self, tick: float) -> float:
        if not self.fade_seconds or (self.faded_in >= _PARTS and not self.leaving):
            return self.faded_in / _PARTS
        change = (tick - self.tick) * TICK / (self.fade_seconds / _PARTS)
        return min(max(self.faded_in / _PARTS + (-change if self.leaving else change), 0.0), 1.0)


class Clips(msgspec.Struct, omit_defaults=True):
    layers: Annotated[list[Annotated[list[Track], _Few]], Meta(max_length=5)]  # as `mixers_of` has them
    jolts: Annotated[list[tuple[str, _Part, _Whole]], _Few] = []  # each clip, its weight and its first tick
    wound: tuple[_Whole, str | None, _Part, _Whole] | None = None  # heading, zone, degrees and tick
    tumble: Tumble | None = None  # a man's weapon, or a beast itself
    tumbles_from: _Whole | None = None  # unless it is over

    def names(self) -> set[str]:
        return {each.clip for layer in self.layers for each in layer} | {each[0] for each in self.jolts}


def mixers_of(creature: Creature) -> tuple[Mixer, ...]:
    if beast := creature.beast:
        return beast.gait, beast.action
    anim = creature.anim
    return anim.gait, anim.carry, anim.aiming, anim.gesture, anim.performance


def clips_of(creature: Creature, rig: Rig, tick: int, before: Clips | None) -> Clips:
    """With as much as still holds of what was said `before`."""
    anim, mixers = creature.anim, mixers_of(creature)
    told = before.layers if before and len(before.layers) == len(mixers) else [[]] * len(mixers)
    clips = Clips(
        [
            [_track(each, tracks, rig, tick, anim.phase) for each in mixer.playbacks]
            if mixer.playbacks
            else []
            for mixer, tracks in zip(mixers, told, strict=True)
        ],
        [(each.clip, round(each.weight * 32), _began(tick, each.seconds)) for each in anim.jolts],
    )
    if (wound := anim.wound) and wound.seconds < FlinchBend.SECONDS:
        clips.wound = round(wound.heading), wound.zone, round(wound.degrees), _began(tick, wound.seconds)
    if tumble := creature.beast.fall if creature.beast else anim.dropped_weapon:
        clips.tumble = replace(tumble, seconds=tumble.duration)
        clips.tumbles_from = None if tumble.is_over else _began(tick, tumble.seconds)
    return before if before and _still_holds(before, clips, rig, tick) else clips


def play(creature: Creature, rig: Rig, earlier: Clips, later: Clips, tick: float, share: float) -> None:
    """Its `phase` must be set already."""
    anim = creature.anim
    for mixer, was, now in zip(mixers_of(creature), earlier.layers, later.layers, strict=True):
        if was is now or was == now or share >= 1.0:
            mixer.playbacks = _seen([each.at(tick, rig, anim.phase) for each in now]) if now else []
        else:
            mixer.playbacks = _mixed(was, now, rig, tick, anim.phase, share)
    if anim.jolts or earlier.jolts or later.jolts:
        anim.jolts = [
            AdditiveClip(clip, weight / 32, (tick - began) * TICK)
            for clip, weight, began in dict.fromkeys(earlier.jolts + later.jolts)
            if 0.0 <= (tick - began) * TICK < rig.clips[clip].duration
        ]
    anim.wound = None
    if wound := later.wound if later.wound and later.wound[3] <= tick else earlier.wound:
        heading, zone, degrees, began = wound
        anim.wound = Wound(heading, zone, degrees, min(max((tick - began) * TICK, 0.0), FlinchBend.SECONDS))
    clips = later if share >= 1.0 or (later.tumbles_from or tick + 1) <= tick else earlier
    if (tumble := clips.tumble) and clips.tumbles_from is not None:
        tumble = replace(tumble, seconds=min(max((tick - clips.tumbles_from) * TICK, 0.0), tumble.duration))
    if creature.beast:
        creature.beast.fall = tumble
    else:
        anim.dropped_weapon = tumble


def _still_holds(told: Clips, now: Clips, rig: Rig, tick: int) -> bool:
    """That something has ended, as it was going to, needs no telling."""
    if len(told.layers) != len(now.layers) or (told.tumble, told.tumbles_from) != (
        now.tumble,
        now.tumbles_from,
    ):
        return False
    for was, tracks in zip(told.layers, now.layers, strict=True):
        if was != tracks:
            shown = _seen([each.at(tick, rig, 0.0) for each in was])
            if not set(tracks) <= set(was) or [each.clip for each in shown] != [each.clip for each in tracks]:
                return False
    is_healed = now.wound is None and (not told.wound or (tick - told.wound[3]) * TICK >= FlinchBend.SECONDS)
    jolts = [each for each in told.jolts if (tick - each[2]) * TICK < rig.clips[each[0]].duration]
    return (is_healed or told.wound == now.wound) and jolts == now.jolts


def _seen(playbacks: list[Playback]) -> list[Playback]:
    if len(playbacks) == 1 and not playbacks[0].leaving:
        return playbacks
    (mixer := Mixer(playbacks)).forget_unseen()
    return mixer.playbacks


def _began(tick: int, seconds: float) -> int:
    return tick - round(seconds / TICK)


def _track(playback: Playback, told: list[Track], rig: Rig, tick: int, phase: float) -> Track:
    for track in told:
        if (
            track.clip == playback.clip
            and track.leaving == playback.leaving
            and abs(track.seconds_at(tick, rig, phase) - playback.seconds) < _STRAY_SECONDS
            and abs(track.faded_in_at(tick) - playback.faded_in) < _STRAY_FADE
        ):
            return track
    clip = rig.clips[playback.clip]
    is_in_step = "stance" in clip.notes and abs(playback.seconds - phase * clip.duration) < _STRAY_SECONDS
    fade, is_fading = playback.fade_seconds, 0.0 < playback.faded_in < 1.0
    # Told as of when the fade began, its numbers are those of many others, and so deflate.
    ago = (
        round((1.0 - playback.faded_in if playback.leaving else playback.faded_in) * fade / TICK) * is_fading
    )
    faded_in = playback.faded_in + (ago * TICK / fade if ago else 0.0) * (1.0 if playback.leaving else -1.0)
    return Track(
        playback.clip,
        0 if is_in_step else round((playback.seconds - ago * TICK * playback.speed) * _PARTS),
        None if is_in_step else round(playback.speed * _PARTS),
        round(min(max(faded_in, 0.0), 1.0) * _PARTS),
        round(fade * _PARTS),
        playback.looping,
        playback.leaving,
        tick - ago,
    )


def _mixed(
    earlier: list[Track], later: list[Track], rig: Rig, tick: float, phase: float, share: float
) -> list[Playback]:
    """What has ended by the later plays on underneath, and what has changed its pace glides."""
    ending = _seen([each.at(tick, rig, phase) for each in earlier if each not in later])
    playbacks = []
    for track in later:
        now = track.at(tick, rig, phase)
        twins = (each for each in ending if each.clip == now.clip)
        if track in earlier:
            playbacks.append(now)
        elif was := next((each for each in twins if abs(each.seconds - now.seconds) < _SAME_PASSAGE), None):
            ending.remove(was)
            was.seconds += (now.seconds - was.seconds) * share
            was.faded_in += (now.faded_in - was.faded_in) * share
            playbacks.append(was)
        elif now.faded_in > 0.0:
            playbacks.append(now)
    return _seen(ending + playbacks)
