"""What a body sounds like: a material, or what a file holds."""

from __future__ import annotations

import base64
import functools
import os
import reprlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce._sound.design import MATERIALS, RULES

if TYPE_CHECKING:
    import av

LONGEST = 5  # Seconds.
_MOST_BYTES = 32_000_000
# FFmpeg's names. Its others include playlists, which would open further files and addresses.
_CONTAINERS = "wav,aiff,caf,flac,ogg,mp3,aac,mov,matroska"
# Of the peak: what is surely the impact, what counts as silence, and the most that may be taken for hiss.
_ATTACK, _SILENCE, _LOUDEST_HISS = 0.15, 0.02, 0.1
_HISS_PEAKS = 6  # Times its median.
_PAUSE = 960  # In samples. A tick before a longer silence is no part of the impact.
_LEAD, _FADE = 48, 240  # In samples: kept before the onset, and faded at the end.
_REMEDY = "Give a WAV, FLAC, Ogg, MP3 or M4A file"


class Sound(NamedTuple):
    given: str  # The material, or the name of the file.
    samples: bytes = b""  # A file's: one channel of 16 bits, little-endian.

    def for_script(self) -> dict[str, str]:
        """As `speaker.js` takes it. A file's name is left out."""
        if self.samples:
            return {"samples": base64.b64encode(self.samples).decode()}
        return {"material": self.given}


def read_sound(name: str, value: Any) -> Sound | None:
    if value is None:
        return None
    given = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(given, str):
        raise TypeError(f"{name} must be a material, such as 'wood', or a file, not {reprlib.repr(value)}")
    if isinstance(value, str) and given in MATERIALS:
        return Sound(given)
    path = Path(os.path.expanduser(given))  # noqa: PTH111 (Path.expanduser raises for a name like "~1.wav".)
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a name that is too long.)
        raise ValueError(
            f"{name} must be one of {', '.join(map(repr, MATERIALS))}, or a sound file, "
            f"but there is no material or file {given[:200]!r}"
        )
    try:
        status = path.stat()
        return Sound(given, _samples_of(path.resolve(), status.st_size, status.st_mtime_ns))
    except (OSError, ValueError) as error:
        raise ValueError(f"{name} cannot be {given!r}: {getattr(error, 'strerror', error)}") from None


@functools.lru_cache(16)
def _samples_of(path: Path, size: int, _modified: int) -> bytes:
    """A thousand bodies read their file once."""
    if size > _MOST_BYTES:
        raise ValueError(f"it is larger than {_MOST_BYTES // 10**6} MB. Cut it down to one impact.")
    wave = _decode(path)
    peak = abs(wave).max(initial=0)
    if not 1e-6 < peak < np.inf:
        raise ValueError("it is silent or damaged. Give a recording of one impact.")
    wave = wave[max(0, _onset(wave / peak) - _LEAD) :] / peak
    if len(wave) > 2 * _FADE:
        wave[-_FADE:] *= np.linspace(1, 0, _FADE)
    return np.asarray((wave * 32767).round(), "<i2").tobytes()


def _onset(wave: NDArray[np.float32]) -> int:
    """Where the impact starts. What comes before would delay it."""
    before = abs(wave[: (abs(wave) > _ATTACK).argmax() + 1])
    hiss = _HISS_PEAKS * float(np.median(before))
    heard = np.flatnonzero(before > (max(hiss, _SILENCE) if hiss < _LOUDEST_HISS else _SILENCE))
    return int(heard[np.diff(heard, prepend=-np.inf) > _PAUSE][-1])


def _decode(path: Path) -> NDArray[np.float32]:
    import av

    parts, count = [np.zeros(0, np.float32)], 0
    resampler = av.AudioResampler("flt", "mono", RULES.rate)
    options = {"format_whitelist": _CONTAINERS}
    with path.open("rb") as file:
        try:
            with av.open(file, "r", options=options) as container:
                if not container.streams.audio:
                    raise ValueError(f"it has no sound track. {_REMEDY}.")
                for frame in _frames_of(container):
                    count += frame.samples
                    if count > (LONGEST + 0.1) * frame.sample_rate:  # An encoder pads what it is given.
                        raise ValueError(f"it is longer than {LONGEST} s. Cut it down to one impact.")
                    parts += [each.to_ndarray()[0] for each in resampler.resample(frame)]
                parts += [each.to_ndarray()[0] for each in resampler.resample(None)]
        except (av.FFmpegError, OSError):
            raise ValueError(f"it is damaged, or not a sound file. {_REMEDY}.") from None
    return np.concatenate(parts)


def _frames_of(container: av.container.InputContainer) -> Iterator[av.AudioFrame]:
    """Taggers pad an MP3 file, or add lyrics to its end. Only a flaw with more sound after it is damage."""
    import av

    flaw = None
    for packet in container.demux(container.streams.audio[0]):
        try:
            frames = packet.decode()
        except av.InvalidDataError as error:
            if container.format.name != "mp3":
                raise
            frames, flaw = [], error
        if frames and flaw:
            raise flaw
        yield from frames
