"""One take: the model's plan is directed, voiced, and given the effort and loudness of its manner."""

import hashlib

import msgspec
import numpy as np
from scipy.ndimage import maximum_filter1d, minimum_filter1d, uniform_filter1d
from scipy.signal import butter, resample_poly, sosfilt, sosfiltfilt

from forge.sounds.mastering import seeded
from forge.sounds.synthesis import gain
from forge.speech import kokoro
from forge.speech.acoustics import RATE, envelope, loudness
from forge.speech.kokoro import FRAME, Plan
from forge.speech.lines import JAPANESE, WORKSHOP, Direction, Line, Manner, time_limits
from forge.speech.pronunciation import phonemes
from mozu.core.arrays import F64, Bools

_SILENT, _VOICED = -7.0, 50.0  # of a plan's energy, and of its pitch
_MARGIN = 4  # frames of silence that are voiced at each end
_MOST_HURRIED = 1.14
_CEILING = gain(-2.0)


def perform(line: Line, direction: Direction) -> F64:
    sounds = phonemes(line)
    asked = (sounds, line.speaker, line.manner, line.seconds, direction)
    kept = WORKSHOP / f"takes/{hashlib.sha256(msgspec.json.encode(asked)).hexdigest()[:20]}.npy"
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        np.save(kept, _synthesise(line, sounds, direction).astype(np.float16))
    return _mastered(np.load(kept).astype(np.float64), line.manner)


def _synthesise(line: Line, sounds: str, direction: Direction) -> F64:
    speaker, manner = line.speaker, line.manner
    timbre = delivery = kokoro.style(speaker.voices, sounds)
    if line.language == JAPANESE:
        delivery = kokoro.style(speaker.japanese, sounds)
        timbre = timbre + (0.45 + 0.25 * direction.native) * (delivery - timbre)
        delivery = delivery + 0.6 * direction.native * (kokoro.style({"jf_alpha": 1.0}, sounds) - delivery)
    else:
        delivery = delivery + 0.8 * direction.native * (kokoro.style({"af_heart": 1.0}, sounds) - delivery)

    # It is played `size` times as fast as it was made, which moves the formants. A raised voice raises them.
    size = round(100 * speaker.size * (1 + 0.03 * manner.effort))
    speed = speaker.pace * manner.pace * direction.pace * 100 / size
    plan = _tightened(kokoro.plan(sounds, delivery, speed), manner.pause)
    if line.seconds:
        excess = (plan.sounds.shape[2] - 2 * _MARGIN) * FRAME / RATE * 100 / size / line.seconds
        if excess > 1.02:
            may_overrun = line.name not in time_limits()  # the game waits for it
            hurry = min(excess * (direction.pace if may_overrun else 1), _MOST_HURRIED)
            plan = _tightened(kokoro.plan(sounds, delivery, speed * hurry), manner.pause / hurry**2)

    pitch, is_voiced = plan.pitch.ravel().copy(), plan.pitch.ravel() > _VOICED
    tune = 12 * np.log2(pitch[is_voiced] / np.median(pitch[is_voiced])) * speaker.range
    tune = np.where(tune < 0, tune * manner.sag, tune * (1 - 0.3 * manner.effort))
    tune += manner.rise * direction.rise + seeded(line.name).normal(0, 0.2 * manner.effort, len(tune))
    pitch[is_voiced] = speaker.pitch * 2 ** (tune / 12) * 100 / size
    return resample_poly(kokoro.voice(plan._replace(pitch=pitch[None, None]), timbre), 100, size)


def _tightened(plan: Plan, pause: float) -> Plan:
    """Without the silence at its ends, or the middle of any pause that is too long."""
    is_heard = plan.energy.reshape(-1, 2).max(axis=1) > _SILENT
    heard = np.flatnonzero(is_heard)
    keep: Bools = maximum_filter1d(is_heard, round(pause * RATE / FRAME) + 1)
    keep[: max(heard[0] - _MARGIN, 0)] = keep[heard[-1] + _MARGIN + 1 :] = False
    return Plan(plan.sounds[..., keep], plan.pitch[..., keep.repeat(2)], plan.energy[..., keep.repeat(2)])


def _band(sound: F64, low: float, high: float) -> F64:
    return sosfiltfilt(butter(1, (low, high), "bandpass", fs=RATE, output="sos"), sound)


def _mastered(sound: F64, manner: Manner) -> F64:
    effort = manner.effort
    sound = sosfilt(butter(2, 60, "highpass", fs=RATE, output="sos"), sound)
    sound *= gain(-20 - loudness(sound))
    # A pressed voice has a weak fundamental and strong upper harmonics, and every syllable is loud.
    sound = sound - 0.6 * effort * _band(sound, 40, 420) + 1.6 * effort * _band(sound, 1000, 3600)
    sound *= np.maximum(envelope(sound, 0.025) / 0.04, 1) ** -(0.15 + 0.35 * effort)
    sound *= gain(-20 - loudness(sound))
    strained = resample_poly(np.tanh(6 * resample_poly(sound, 3, 1)) / 6, 1, 3)
    sound += 0.7 * effort * (strained - sound)

    level = envelope(sound, 0.005)
    heard = np.flatnonzero(level > level.max() * gain(-45))
    sound = sound[max(heard[0] - RATE // 100, 0) : heard[-1] + RATE // 50]
    sound *= np.minimum(np.minimum(np.arange(len(sound)), np.arange(len(sound))[::-1]) / (RATE // 200), 1)
    sound *= gain(manner.loudness - loudness(sound))
    room = _CEILING / np.maximum(np.abs(sound), _CEILING)
    return sound * uniform_filter1d(minimum_filter1d(room, 241), 241)
