import colorsys

import numpy as np
import pytest
from frames.scripted import Scripted
from output.clips import tumbling, worst_offset
from output.readers import PixelPlayer, centroid, drawn, mask, video_frames
from raster.made_frames import batch, frame

import jounce as jn

SQUARE = jn.rectangle((10, 10), fill="red")


@pytest.mark.parametrize("fps", [7, 24, 30, 45, 50])
def test_delays_add_up(tmp_path, fps):
    jn.export(tumbling(), tmp_path / "clip.gif", duration=1, fps=fps)
    delays = PixelPlayer(tmp_path / "clip.gif").delays
    assert (len(delays), sum(delays)) == (fps, 1000)
    assert min(delays) >= 20


def test_a_rate_that_gif_cannot_play_is_resampled_with_a_notice(tmp_path):
    with pytest.warns(jn.JounceWarning, match="at most 50 frames a second.*from 60"):
        jn.export(tumbling(), tmp_path / "clip.gif", duration=1, fps=60)
    player = PixelPlayer(tmp_path / "clip.gif")
    assert player.delays == (20,) * 50
    assert worst_offset(player) < 1


@pytest.mark.parametrize("decoder", ["pillow", "ffmpeg"])
def test_a_transparent_clip_leaves_no_trails(tmp_path, decoder):
    crossing = Scripted(lambda t: frame([(SQUARE, 10 + 150 * t, 50)]))
    jn.export(crossing, file := tmp_path / "clip.gif", duration=0.8, fps=10)
    pictures = PixelPlayer(file).pictures if decoder == "pillow" else [p for p, _ in video_frames(file)]
    for index, pixels in enumerate(pictures[:6]):
        assert (pixels[..., 3] > 0).sum() == mask(pixels, "red").sum() == 100
        assert centroid(pixels, "red") == pytest.approx((10 + 15 * index, 50))
    assert not pictures[-1][..., 3].any()


def test_a_half_clear_background_goes_on_white_with_a_notice(tmp_path):
    with pytest.warns(jn.JounceWarning, match="no partial transparency"):
        jn.export(frame(background="#ff000040"), tmp_path / "clip.gif")
    assert PixelPlayer(tmp_path / "clip.gif").pictures[0][0, 0].tolist() == [255, 191, 191, 255]


def test_colours_that_come_late_are_right_even_when_the_palette_is_full(tmp_path):
    """600 flat colours in all, 60 at a time."""
    colors = np.random.default_rng(0).integers(0, 256, (10, 60, 3))

    def tiles(t):
        arts = [jn.rectangle((10, 10), fill=color) for color in colors[min(9, round(10 * t))].tolist()]
        bodies = [(art, 5 + i % 10 * 10, 5 + i // 10 * 10) for i, art in enumerate(arts)]
        return frame(bodies, background="white")

    jn.export(Scripted(tiles), tmp_path / "clip.gif", duration=1, fps=10)
    for pixels, wanted in zip(PixelPlayer(tmp_path / "clip.gif").pictures, colors, strict=True):
        assert abs(pixels[5:60:10, 5::10, :3].reshape(-1, 3) - wanted).max() <= 3
        assert (pixels[80] == 255).all()


@pytest.mark.parametrize("quality", [50, 80, 100])
def test_what_has_passed_leaves_no_trace_on_a_gradient(tmp_path, quality):
    """Its colours fill the palette several times."""
    scene = jn.Scene((160, 120), gravity=(0, 0), background=jn.Gradient(["#102040", "#503060"]))
    for index, color in enumerate(np.random.default_rng(0).integers(0, 256, (8, 2, 3)).tolist()):
        art = jn.circle(35, fill=jn.Gradient(list(map(tuple, color))))
        scene.add_body(art, position=(-40 - 80 * index, 40 + 5 * index), velocity=(900, 0), solid=False)
    jn.export(scene, tmp_path / "clip.gif", duration=1.1, fps=25, quality=quality)
    first, *_, last = PixelPlayer(tmp_path / "clip.gif").pictures
    assert np.array_equal(first, last)


def test_thousands_of_colours_at_once_stay_close(tmp_path):
    random = np.random.default_rng(1)
    hues = [[255 * c for c in colorsys.hsv_to_rgb(hue, 0.8, 1)] + [200] for hue in random.random(1500)]
    spots, speeds = random.uniform(0, 200, (2, 1500, 2))

    def sparks(t):
        glow = batch(spots + (speeds - 100) * t, 3, hues, glow=True)
        return frame(size=(200, 200), background="#102", particles=[glow] if t else [])

    jn.export(Scripted(sparks), tmp_path / "clip.gif", duration=0.4, fps=10)
    for index, pixels in enumerate(PixelPlayer(tmp_path / "clip.gif").pictures):
        error = (pixels.astype(float) - drawn(sparks(index / 10)))[..., :3]
        assert np.sqrt((error**2).mean()) < 255 / 10 ** (29 / 20)  # 29 dB
