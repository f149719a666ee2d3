"""MP4, WebM and ProRes, through FFmpeg's libraries."""

from __future__ import annotations

import contextlib
import errno
import heapq
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any, ClassVar

import av
import numpy as np
from av.video.reformatter import Interpolation, VideoReformatter
from numpy.typing import NDArray

from jounce._output.formats import Settings
from jounce._output.pixels.patches import packed
from jounce._sound.design import RULES

# FFmpeg's codes. The pixels are sRGB, which has the primaries of BT.709 and a curve of its own.
_BT709, _SRGB_CURVE, _LIMITED_RANGE = 1, 13, 1
_EXACT: Any = Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INP
_SOUND_BIT_RATE = 192_000  # For AAC and Opus. Impacts are all attack, which lower rates smear.
_LARGE = 3_000_000  # Pixels in a frame. Left to itself, x264 holds enough of 4K to take over 1 GB.
# Threads share one frame, where each would otherwise hold its own.
_FEW_FRAMES = "rc-lookahead=3:sync-lookahead=0:ref=1:bframes=1:sliced-threads=1"


class _VideoEncoder(ABC):
    _CONTAINER: str
    _CODEC: str
    _SOUND_CODEC: str
    _CONTAINER_OPTIONS: ClassVar[dict[str, str]] = {}

    def __init__(self, path: Path, settings: Settings) -> None:
        self._path, self._settings = path, settings
        self._reformatter = VideoReformatter()
        self._converted: tuple[NDArray[np.uint8], av.VideoFrame] | None = None
        self._count = 0
        self._rate = rate = Fraction(settings.fps).limit_denominator(1001)
        with _as_os_error():
            self._container = av.open(str(path), "w", self._CONTAINER, options=self._CONTAINER_OPTIONS)
            self._stream: Any = self._container.add_stream(self._CODEC, rate)
        context: Any = self._stream.codec_context
        context.pix_fmt, context.time_base, context.thread_type = self._pixel_format(), 1 / rate, "AUTO"
        context.colorspace = context.color_primaries = _BT709
        context.color_trc, context.color_range = _SRGB_CURVE, _LIMITED_RANGE

    def add(self, pixels: NDArray[np.uint8]) -> None:
        with _as_os_error():
            if self._converted is None or self._converted[0] is not pixels:
                self._converted = pixels, self._convert(pixels)
            picture = self._converted[1]
            if not self._count:
                context = self._stream.codec_context
                context.width, context.height = picture.width, picture.height
                context.options = self._options(picture.width * picture.height)
            picture.pts = self._count
            self._count += 1
            self._write(picture)

    def finish(self) -> None:
        with _as_os_error():
            self._write(None)
            self._container.close()

    def close(self) -> None:
        with contextlib.suppress(av.FFmpegError):  # Only a file that is being dropped is still open.
            self._container.close()

    def dub(self, blocks: Iterable[NDArray[np.int16]]) -> None:
        """The pictures are copied, as they are, into a file that has both."""
        silent = self._path.replace(self._path.with_name("silent"))
        with (
            _as_os_error(),
            av.open(str(silent)) as source,
            av.open(str(self._path), "w", self._CONTAINER, options=self._CONTAINER_OPTIONS) as target,
        ):
            original = source.streams.video[0]
            copy = target.add_stream_from_template(original, opaque=True)
            # A template leaves these out. The tag is ProRes's profile, and the metadata marks VP9's alpha.
            copy.codec_context.codec_tag = original.codec_context.codec_tag
            copy.codec_context.framerate = self._rate
            copy.metadata.update(original.metadata)
            track = target.add_stream(
                self._SOUND_CODEC, RULES.rate, layout="stereo", bit_rate=_SOUND_BIT_RATE
            )
            pictures = (packet for packet in source.demux(original) if packet.size)
            for packet in heapq.merge(pictures, _encoded(track, blocks), key=_due):
                if packet.stream is original:
                    packet.stream = copy
                target.mux(packet)

    def _write(self, picture: av.VideoFrame | None) -> None:
        for packet in self._stream.encode(picture):
            packet.duration = 1
            self._container.mux(packet)

    def _convert(self, pixels: NDArray[np.uint8]) -> av.VideoFrame:
        picture = self._reformatter.reformat(
            av.VideoFrame.from_ndarray(self._prepare(pixels), "rgba"),
            format=self._pixel_format(),
            dst_colorspace=_BT709,
            dst_color_range=_LIMITED_RANGE,
            interpolation=_EXACT,
        )
        picture.colorspace = picture.color_primaries = _BT709
        picture.color_trc, picture.color_range = _SRGB_CURVE, _LIMITED_RANGE
        return picture

    def _prepare(self, pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
        return _bleed(pixels) if self._settings.alpha else pixels

    @abstractmethod
    def _pixel_format(self) -> str: ...

    @abstractmethod
    def _options(self, area: int) -> dict[str, str]:
        """For frames of so many pixels."""


class Mp4Encoder(_VideoEncoder):
    _CONTAINER, _CODEC, _SOUND_CODEC = "mp4", "libx264", "aac"
    _CONTAINER_OPTIONS: ClassVar[dict[str, str]] = {"movflags": "+faststart"}

    def _pixel_format(self) -> str:
        return "yuv420p"

    def _options(self, area: int) -> dict[str, str]:
        # A factor of 0 would be lossless, in a profile that browsers and QuickTime cannot play.
        options = {"crf": f"{42 - 0.3 * self._settings.quality:g}", "preset": "faster", "tune": "animation"}
        return options | ({"x264-params": _FEW_FRAMES} if area > _LARGE else {})

    def _prepare(self, pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """H.264 needs even sides."""
        height, width = pixels.shape[:2]
        if height % 2 or width % 2:
            return np.pad(pixels, [(0, height % 2), (0, width % 2), (0, 0)], "edge")
        return pixels


class WebmEncoder(_VideoEncoder):
    _CONTAINER, _CODEC, _SOUND_CODEC = "webm", "libvpx-vp9", "libopus"

    def _pixel_format(self) -> str:
        return "yuva420p" if self._settings.alpha else "yuv420p"

    def _options(self, area: int) -> dict[str, str]:
        return {
            "crf": str(round(60 - 0.45 * self._settings.quality)),
            "b": "0",
            "cpu-used": "5",
            "row-mt": "1",
        }


class ProresEncoder(_VideoEncoder):
    _CONTAINER, _CODEC, _SOUND_CODEC = "mov", "prores_ks", "pcm_s16le"

    def _pixel_format(self) -> str:
        return "yuva444p10le" if self._settings.alpha else "yuv444p10le"

    def _options(self, area: int) -> dict[str, str]:
        # A fixed quantiser spares the encoder a search that takes most of its time.
        return {"profile": "4444", "vendor": "apl0", "flags": "+qscale", "global_quality": str(2 * 118)}


def _encoded(track: Any, blocks: Iterable[NDArray[np.int16]]) -> Iterator[Any]:
    """The encoder's delay goes in as times before 0, which the container tells players to skip."""
    start = 0
    for block in blocks:
        frame = av.AudioFrame.from_ndarray(block.reshape(1, -1), "s16", "stereo")
        frame.sample_rate, frame.time_base, frame.pts = RULES.rate, Fraction(1, RULES.rate), start
        start += len(block)
        yield from track.encode(frame)
    yield from track.encode(None)


def _due(packet: Any) -> float:
    return float(packet.dts * packet.time_base)


def _bleed(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Give clear pixels the colour of a neighbour, lest their black be smeared into the edges."""
    colors = packed(pixels).copy()
    known = colors > 0xFFFFFF
    for plane, done in ((colors, known), (colors.T, known.T)) * 2:
        for to, source in ((np.s_[1:], np.s_[:-1]), (np.s_[:-1], np.s_[1:])):
            filling = done[source] & ~done[to]
            np.bitwise_and(plane[source], 0xFFFFFF, out=plane[to], where=filling)
            done[to] |= filling
    return colors[..., None].view(np.uint8)


@contextlib.contextmanager
def _as_os_error() -> Iterator[None]:
    try:
        yield
    except av.codec.codec.UnknownCodecError as error:
        raise OSError(errno.ENOSYS, f"this build of PyAV has no {error} encoder") from error
    except av.FFmpegError as error:
        raise OSError(error.errno, f"the encoder failed ({error.strerror})") from error
