"""Measures of a voice: how loud, how high and how pressed. Needs no model."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import uniform_filter1d
from scipy.signal import butter, sosfilt

from mozu.core.arrays import F64

RATE = 24000
_LOWEST, _HIGHEST = 60, 450  # hertz


def envelope(sound: F64, seconds: float) -> F64:
    width = round(seconds * RATE)
    return np.sqrt(np.maximum(uniform_filter1d(uniform_filter1d(sound**2, width), width), 1e-14))


def loudness(sound: F64) -> float:
    """In LUFS, near enough: K-weighted, and gated in blocks short enough for a single word."""
    weighted = sound + 0.585 * sosfilt(butter(1, 1500, "highpass", fs=RATE, output="sos"), sound)
    power = envelope(weighted, 0.05) ** 2
    return float(10 * np.log10(power[power > 0.1 * power.mean()].mean()) - 0.691)


def pitch(sound: F64) -> float:
    """The median in hertz, by the autocorrelation of the frames that repeat most clearly."""
    frames = sliding_window_view(sound, 1200)[::240]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(frames, 2048)) ** 1.2)
    lags = np.arange(RATE // _HIGHEST, RATE // _LOWEST)
    strengths = likeness[:, lags].max(axis=1)
    return float(RATE / np.median(lags[likeness[strengths > np.median(strengths)][:, lags].argmax(axis=1)]))


def tilt(sound: F64) -> float:
    """Decibels of 1 to 4 kHz over all below. It rises with vocal effort."""
    power, hertz = np.abs(np.fft.rfft(sound)) ** 2, np.fft.rfftfreq(len(sound), 1 / RATE)
    return float(10 * np.log10(power[(hertz >= 1000) & (hertz < 4000)].sum() / power[hertz < 1000].sum()))
