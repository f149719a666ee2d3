"""Reading exported files back with programs that did not write them, and measuring what they show."""

import contextlib
import io
import json
import re

import av
import numpy as np
from PIL import Image, ImageColor, ImageSequence

import jounce as jn


def pillow_frames(file):
    """Each picture with its delay in ms."""
    with Image.open(file) as image:
        return [(np.array(f.convert("RGBA")), f.info["duration"]) for f in ImageSequence.Iterator(image)]


def video_frames(file):
    with av.open(file) as container:
        stream = container.streams.video[0]
        # FFmpeg's own VP9 decoder drops the alpha.
        decoder = (
            av.CodecContext.create("libvpx-vp9", "r") if file.suffix == ".webm" else stream.codec_context
        )
        pictures = [picture for packet in container.demux(stream) for picture in decoder.decode(packet)]
        delay = container.duration / 1000 / len(pictures)
    return [(picture.to_ndarray(format="rgba"), delay) for picture in pictures]


class PixelPlayer:
    def __init__(self, file):
        read = video_frames if file.suffix in (".mp4", ".webm", ".mov") else pillow_frames
        self.pictures, self.delays = zip(*read(file), strict=True)
        self.duration = sum(self.delays) / 1000

    def at(self, seconds):
        return self.pictures[np.searchsorted(np.cumsum(self.delays), 1000 * seconds + 8)]


class RlottiePlayer:
    def __init__(self, file):
        from rlottie_python import LottieAnimation

        self._animation = LottieAnimation.from_data(file.read_text())
        self.duration = self._animation.lottie_animation_get_duration()

    def at(self, seconds):
        number = round(seconds * self._animation.lottie_animation_get_framerate())
        return np.array(self._animation.render_pillow_frame(number))


class ThorvgPlayer:
    """The renderer of dotLottie's players."""

    def __init__(self, file):
        self._data = file.read_bytes()
        clip = json.loads(self._data)
        self._size, self._rate = (clip["w"], clip["h"]), clip["fr"]
        with self._loaded() as (_, animation):
            self.duration = animation.get_duration()[1]

    def at(self, seconds):
        with self._loaded() as (canvas, animation):
            animation.set_frame(seconds * self._rate + 1e-4)
            canvas.update()
            canvas.draw(True)
            canvas.sync()
            return np.array(canvas.get_pillow())

    @contextlib.contextmanager
    def _loaded(self):
        import thorvg_python as thorvg

        with thorvg.Engine() as engine:
            canvas, animation = thorvg.SwCanvas(engine), thorvg.Animation(engine)
            canvas.set_target(*self._size, cs=thorvg.Colorspace.ABGR8888S)
            picture = animation.get_picture()
            assert picture.load_data(self._data, "lottie", None, True) == thorvg.Result.SUCCESS
            canvas.add(picture)
            yield canvas, animation
            canvas.destroy()


class SvgPlayer:
    def __init__(self, file, page):
        self._page = page
        page.goto(file.as_uri())
        self._size = page.evaluate("['width', 'height'].map(a => +document.documentElement.getAttribute(a))")
        self.duration = page.evaluate("document.querySelector('[dur]')?.getSimpleDuration()")

    def at(self, seconds):
        seek = "t => { const svg = document.documentElement; svg.pauseAnimations(); svg.setCurrentTime(t) }"
        self._page.evaluate(seek, seconds)
        return screenshot(self._page, self._size)


class LottieWebPlayer:
    def __init__(self, file, page, script):
        self._page, text = page, file.read_text()
        self._size = width, height = [json.loads(text)[side] for side in "wh"]
        page.goto("about:blank")
        page.set_content(f"<body style='margin:0'><div id=stage style='width:{width}px;height:{height}px'>")
        page.add_script_tag(path=script)
        self.duration = page.evaluate(
            """text => new Promise(done => {
                const animationData = JSON.parse(text);
                window.clip = lottie.loadAnimation({container: stage, animationData, autoplay: false});
                clip.addEventListener("DOMLoaded", () => done(clip.getDuration()));
            })""",
            text,
        )

    def at(self, seconds):
        self._page.evaluate("t => clip.goToAndStop(t * clip.frameRate, true)", seconds + 1e-9)
        return screenshot(self._page, self._size)


def screenshot(page, size):
    png = page.screenshot(clip={"x": 0, "y": 0, "width": size[0], "height": size[1]})
    return np.array(Image.open(io.BytesIO(png)).convert("RGBA"))


def drawn(frame, scale=1):
    return jn.Renderer(scale=scale).render(frame)


def mask(pixels, color):
    """Where the picture is nearer to this colour than to white or to any other pure one."""
    return (abs(pixels[..., :3].astype(int) - ImageColor.getrgb(color)).max(axis=2) < 110) & (
        pixels[..., 3] > 127
    )


def centroid(pixels, color):
    """Of "red", "lime" or "blue", with each pixel weighted by how much of it that colour covers."""
    channels = pixels.astype(float).transpose(2, 0, 1)
    own, *others = np.roll(channels[:3], -ImageColor.getrgb(color).index(255), axis=0)
    weights = (own - np.maximum(*others) - 20).clip(0) * channels[3] / 255**2
    assert weights.sum() > 10, f"nothing {color} shows"
    return (np.indices(weights.shape)[::-1] * weights).sum(axis=(1, 2)) / weights.sum() + 0.5


def difference(first, second):
    """The largest difference between the means of blocks of 4 × 4 pixels, which forgives soft edges."""
    a, b = (np.asarray(Image.fromarray(each).convert("RGB").reduce(4), int) for each in (first, second))
    return abs(a - b).max()


def count_in(file, pattern):
    return len(re.findall(pattern, file.read_text()))
