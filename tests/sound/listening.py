"""Scenes whose impacts have a closed form, and reading sound back from files."""

import math

import av
import numpy as np

import jounce as jn

RATE = 48_000


def dropped(height=50, sound="wood", *, x=80, radius=8, restitution=0, **options):
    """A ball that lands after `fall_time(height)`."""
    scene = jn.Scene((160, 120), background="white", **options)
    scene.add_walls()
    scene.add_body(
        jn.circle(radius), position=(x, 120 - radius - height), sound=sound, restitution=restitution
    )
    return scene


def fall_time(height=50):
    return math.sqrt(2 * height / 980)


def read(file):
    """Rows of left and right, from the time of the first picture on."""
    with av.open(str(file)) as container:
        zero = next(container.decode(video=0)).time if container.streams.video else 0
    with av.open(str(file)) as container:
        frames = list(container.decode(audio=0))
    resampler = av.AudioResampler("fltp", "stereo", RATE)
    samples = np.hstack([each.to_ndarray() for frame in frames for each in resampler.resample(frame)]).T
    late = round((frames[0].time - zero) * RATE)
    return np.pad(samples, [(max(late, 0), 0), (0, 0)])[max(-late, 0) :]


def heard(source, folder, suffix=".wav", **options):
    jn.export(source, file := folder / f"sound{suffix}", **options)
    return read(file)


def onsets(samples):
    """The times at which it gets thrice as loud as it was in the 15 ms before."""
    peaks = abs(samples[: len(samples) // 48 * 48]).reshape(-1, 96).max(axis=1)
    before = np.lib.stride_tricks.sliding_window_view(np.r_[np.zeros(16), peaks], 15).max(axis=1)[
        : len(peaks)
    ]
    rising = np.flatnonzero(peaks > np.maximum(3 * before, 0.05 * peaks.max() + 1e-4))
    return rising[np.diff(rising, prepend=-99) > 15] / 1000


def pitch(samples):
    mono = samples.reshape(len(samples), -1).sum(axis=1)
    return abs(np.fft.rfft(mono, 4 * RATE)).argmax() / 4
