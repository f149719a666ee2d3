"""Saving a scene, a recording or a frame as a file."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from jounce._base import checks
from jounce._base.errors import ExportError
from jounce._base.notice import notice
from jounce._frames.frame import Frame
from jounce._frames.sampler import Sample, Sampler, Simulated, check_fps
from jounce._frames.strobe import strobe
from jounce._output.formats import is_page
from jounce._output.progress import progress
from jounce._output.termination import tidy_termination
from jounce._output.writer import ClipWriter, path_of
from jounce._page.options import PageOptions

if TYPE_CHECKING:
    from jounce._frames.recording import Recording


def export(
    source: Simulated | Recording | Frame,
    file: str | os.PathLike[str],
    *,
    duration: float | None = None,
    fps: float | None = None,
    scale: float = 1,
    quality: int = 80,
    transparent: bool | None = None,
    loop: bool = True,
    motion_blur: float = 0,
    fit: Literal["picture", "walls"] = "picture",
    buttons: bool = False,
    alt: str | None = None,
) -> None:
    """Save an animation, a page, a picture, a sound or a table. If it fails, an older file stays as it was.

    Args:
        source: A scene, which advances unless it is saved as a page; a recording; or a frame, for a still.
        file: Its suffix picks the format: `.gif`, `.mp4`, `.webm`, `.mov` (ProRes 4444), `.webp`, `.apng`,
            `.svg`, `.json` (Lottie), `.csv`, or `.png` for a picture of the last moment. A name like
            `frames/%04d.png` gives numbered frames. `.html` is an interactive page, and `.js` the same for
            a page of one's own. Videos and pages have the bodies' sounds, and `.wav` has only those.
        duration: Seconds. With none, a scene runs until it is at rest, for 30 s at most. A recording that
            is shorter holds its last frame. A page has no end, and replays this much of what callbacks do.
        fps: Frames a second: by default 60 for video, 30 for images, and the source's rate for the others.
        scale: Pixels in the file for each pixel of the scene.
        quality: From 1 to 100, for GIF, MP4, WebM and WebP. WebP is lossless at 100.
        transparent: True leaves the background out, and False puts white behind a see-through one.
        loop: Whether a GIF, WebP, APNG or SVG starts again at its end.
        motion_blur: The share of each frame, from 0 to 1, for which the shutter is open. Film uses 0.5.
        fit: How a page fills its container: the `"picture"` is scaled to fit, or the `"walls"` follow the
            container and the art keeps its size.
        buttons: Whether a page has buttons to pause and restart.
        alt: What a page shows, in words, for those who cannot see it. By default, the bodies' names.
    """
    sampler = Sampler(source, duration)
    shutter = checks.number("motion_blur", motion_blur, low=0, high=1)
    path, page = path_of(file), PageOptions(fit, buttons, alt).checked()
    if is_page(path):
        from jounce._page.writer import write_page

        scale = checks.positive("scale", scale)
        transparent = None if transparent is None else checks.flag("transparent", transparent)
        _ignore(
            f"{path.name} is drawn live by the browser",
            fps=fps is not None,
            scale=scale != 1 and fit != "walls",
            quality=quality != 80,
            loop=loop is not True,
            motion_blur=shutter > 0,
        )
        with tidy_termination():
            write_page(source, path, page, duration=sampler.duration, scale=scale, transparent=transparent)
        return
    _ignore(f"{path.name} is not a page", fit=fit != "picture", buttons=page.buttons, alt=alt is not None)
    first = sampler.first()
    with tidy_termination():
        writer = ClipWriter(
            path,
            first,
            fps=fps,
            rate=sampler.rate,
            scale=scale,
            quality=quality,
            transparent=transparent,
            loop=loop,
        )
        with _playing(sampler, writer, writer.fps, shutter) as samples:
            if sampler.duration == 0:
                writer.push(first)
                writer.finish()
                return
            for sample in samples:
                if sample.last == (writer.format.kind == "still"):
                    writer.push(sample.still, sample.shut)
            writer.finish(sample.still, sampler.impacts)


def export_strobe(
    source: Simulated | Recording,
    file: str | os.PathLike[str],
    *,
    duration: float | None = None,
    fps: float = 10,
    scale: float = 1,
    transparent: bool | None = None,
) -> None:
    """Save one picture that overlays a whole motion, as a flashing lamp would. Earlier flashes are fainter.

    Args:
        source: A scene, which advances, or a recording.
        file: A `.png` or `.svg` file.
        duration: As for `export`.
        fps: Flashes a second.
        scale: As for `export`.
        transparent: As for `export`.
    """
    sampler, fps = Sampler(source, duration), check_fps(fps)
    if path_of(file).suffix.lower() not in (".png", ".svg"):
        raise ExportError(f"Cannot write {file}: a strobe picture must be a .png or an .svg file.")
    with tidy_termination():
        writer = ClipWriter(file, sampler.first(), scale=scale, transparent=transparent)
        with _playing(sampler, writer, fps, shutter=0) as samples:
            writer.push(strobe([sample.still for sample in samples]))
            writer.finish()


def _ignore(reason: str, **given: bool) -> None:
    if names := [name for name in given if given[name]]:
        notice(f"{reason}, so {' and '.join(names)} {'have' if names[1:] else 'has'} no effect.")


@contextlib.contextmanager
def _playing(sampler: Sampler, writer: ClipWriter, fps: float, shutter: float) -> Iterator[Iterator[Sample]]:
    """The samples, with a progress bar. The writer is aborted unless it has finished by the end."""

    def counted() -> Iterator[Sample]:
        for sample in sampler.samples(fps, shutter):
            yield sample
            if not sample.last:
                tick()

    try:
        if shutter and writer.format.kind != "pixels":
            notice(f"Motion blur is for animations in pixels, so {writer.path.name} has none.")
            shutter = 0
        with progress(writer.path.name, sampler.count(fps)) as tick:
            yield counted()
    finally:
        writer.abort()
