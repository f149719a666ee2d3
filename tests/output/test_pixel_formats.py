import base64
import threading

import av
import numpy as np
import pytest
from frames.scripted import Scripted
from output.clips import tumble, tumbling, worst_offset
from output.readers import PixelPlayer, centroid, drawn, mask, screenshot
from PIL import Image
from raster.made_frames import frame

import jounce as jn
from jounce._frames.frame import still_of
from jounce._output.pixels.gif import GifEncoder
from jounce._output.writer import ClipWriter

ANIMATED = ["gif", "mp4", "webm", "mov", "webp", "apng"]
SQUARE = jn.rectangle((10, 10), fill="red")
SWATCHES = [(200, 30, 60), (20, 160, 90), (40, 70, 220), (250, 200, 20), (128, 128, 128), (0, 0, 0)]


def swatches():
    tiles = [(jn.rectangle((32, 32), fill=color), 16 + 32 * i, 16) for i, color in enumerate(SWATCHES)]
    return frame(tiles, size=(192, 32), background="white")


@pytest.mark.parametrize("suffix", ANIMATED)
def test_bodies_are_in_place_and_the_length_is_right(tmp_path, suffix):
    jn.export(tumbling(), file := tmp_path / f"clip.{suffix}", duration=1, fps=30)
    player = PixelPlayer(file)
    assert len(player.pictures) == 30
    assert player.duration == pytest.approx(1, abs=0.002)
    assert worst_offset(player) < 1


@pytest.mark.parametrize("suffix", ["webm", "mov", "webp", "apng"])
def test_alpha_survives_and_edges_keep_their_colour(tmp_path, suffix):
    still = frame([(jn.circle(20, fill="gold"), 25, 31), (jn.circle(15, fill="gold"), 75, 31, 0, 1, 0.5)])
    jn.export(
        Scripted(lambda t: still if t else frame()), file := tmp_path / f"clip.{suffix}", duration=0.1, fps=30
    )
    seen, wanted = PixelPlayer(file).pictures[-1].astype(int), drawn(still).astype(int)
    assert abs(seen - wanted)[..., 3].mean() < 1
    assert seen[31, 75, 3] == pytest.approx(128, abs=3)
    assert abs(seen[wanted[..., 3] > 100][:, :3] - (255, 215, 0)).mean() < 5


@pytest.mark.parametrize(("suffix", "quality"), [("apng", 80), ("webp", 100)])
def test_lossless_formats_hold_the_very_pixels(tmp_path, suffix, quality):
    jn.export(tumbling(), file := tmp_path / f"clip.{suffix}", duration=0.3, fps=10, quality=quality)
    for index, pixels in enumerate(PixelPlayer(file).pictures):
        assert np.array_equal(pixels, drawn(tumble(index / 10)))


@pytest.mark.parametrize("suffix", ["gif", "mp4", "webm", "webp"])
def test_lower_quality_makes_a_smaller_file(tmp_path, suffix):
    for quality in (10, 95):
        jn.export(tumbling(), tmp_path / f"{quality}.{suffix}", duration=0.3, fps=30, quality=quality)
    assert (tmp_path / f"10.{suffix}").stat().st_size < 0.9 * (tmp_path / f"95.{suffix}").stat().st_size


@pytest.mark.parametrize("suffix", ["mp4", "webm", "mov"])
def test_video_colours_are_right_in_ffmpeg(tmp_path, suffix):
    jn.export(swatches(), file := tmp_path / f"clip.{suffix}", duration=0.1)
    assert abs(PixelPlayer(file).pictures[0][16, 16::32, :3].astype(int) - SWATCHES).max() <= 4


@pytest.mark.parametrize("suffix", ["mp4", "webm"])
def test_video_plays_in_chromium_in_the_right_colours(tmp_path, page, suffix):
    jn.export(swatches(), file := tmp_path / f"clip.{suffix}", duration=0.5)
    address = f"data:video/{suffix};base64,{base64.b64encode(file.read_bytes()).decode()}"
    page.set_content(f"<body style='margin:0'><video id=clip muted src='{address}'></video>")
    duration = page.evaluate(
        "new Promise((done, fail) => { clip.onended = () => done(clip.duration); clip.play().catch(fail) })"
    )
    assert duration == pytest.approx(0.5, abs=0.002)
    errors = abs(screenshot(page, (192, 32))[16, 16::32, :3].astype(int) - SWATCHES)
    # Without a GPU, Chromium multiplies Cb by 2 where BT.709 has 2.112, which moves only the blue.
    cb = (np.array(SWATCHES) @ [-0.2126, -0.7152, 0.9278]) / 2.112
    assert errors[:, :2].max() <= 4
    assert (errors[:, 2] <= 4 + 0.112 * abs(cb)).all()


@pytest.mark.parametrize("size", [(241, 161), (1, 1)])
def test_mp4_takes_any_size_and_streams_in_a_common_profile(tmp_path, size):
    jn.export(tumbling(size=size), file := tmp_path / "clip.mp4", duration=0.1)
    with av.open(file) as container:
        stream = container.streams.video[0]
        assert (stream.width, stream.height) == (size[0] + 1, size[1] + 1)
        assert (stream.profile, stream.format.name) == ("High", "yuv420p")
    assert file.read_bytes().index(b"moov") < file.read_bytes().index(b"mdat")


def test_a_large_mp4_looks_only_a_few_frames_ahead(tmp_path):
    jn.export(tumbling(size=(2000, 1600)), file := tmp_path / "clip.mp4", duration=1 / 60)
    assert b" rc_lookahead=3 " in file.read_bytes()  # x264 writes its settings into the stream.


def test_mp4_says_what_it_did_with_transparency(tmp_path):
    with pytest.warns(jn.JounceWarning, match="MP4 has no transparency.*on white") as caught:
        jn.export(tumbling(background=None), tmp_path / "clip.mp4", duration=0.1)
    assert caught[0].filename == __file__
    assert PixelPlayer(tmp_path / "clip.mp4").pictures[0][0, 0].min() >= 253


@pytest.mark.parametrize(
    ("background", "transparent", "corner"),
    [("navy", True, (0, 0, 0, 0)), (None, False, (255,) * 4), ("#00000080", False, (127, 127, 127, 255))],
)
def test_transparency_can_be_forced_either_way(tmp_path, background, transparent, corner):
    jn.export(tumble(0, background), tmp_path / "still.png", transparent=transparent)
    assert Image.open(tmp_path / "still.png").convert("RGBA").getpixel((0, 0)) == corner


@pytest.mark.parametrize(("suffix", "once"), [("gif", None), ("webp", 1), ("apng", 1)])
def test_looping_can_be_turned_off(tmp_path, suffix, once):
    for loop, count in ((True, 0), (False, once)):
        jn.export(tumbling(), file := tmp_path / f"clip.{suffix}", duration=0.1, loop=loop)
        with Image.open(file) as image:
            assert image.info.get("loop") == count


@pytest.mark.parametrize("suffix", ["gif", "webp", "apng"])
def test_a_long_stillness_keeps_its_length_and_costs_nothing(tmp_path, suffix):
    jn.export(tumble(0), file := tmp_path / f"clip.{suffix}", duration=700, fps=1)
    player = PixelPlayer(file)
    assert player.duration == 700
    assert len(player.pictures) < 20
    assert worst_offset(player, lambda t: tumble(0), [699]) < 0.5


def test_png_is_the_last_moment_at_the_given_scale(tmp_path):
    jn.export(tumbling(), tmp_path / "still.png", duration=0.5, scale=2)
    assert np.array_equal(Image.open(tmp_path / "still.png").convert("RGBA"), drawn(tumble(0.5), 2))


def test_numbered_frames(tmp_path):
    jn.export(tumbling(), tmp_path / "frames/a-%03d.png", duration=0.3, fps=10)
    assert sorted(file.name for file in (tmp_path / "frames").iterdir()) == [f"a-00{i}.png" for i in range(3)]
    assert np.array_equal(Image.open(tmp_path / "frames/a-002.png").convert("RGBA"), drawn(tumble(0.2)))
    with pytest.warns(jn.JounceWarning, match=r"a-002\.png and any later frames are from an earlier"):
        jn.export(tumbling(), tmp_path / "frames/a-%03d.png", duration=0.2, fps=10)


@pytest.mark.parametrize("background", [None, "white"])
def test_motion_blur_spreads_the_same_ink_along_the_path(tmp_path, background):
    moving = Scripted(lambda t: frame([(SQUARE, 20 + 400 * t, 50)], background=background))
    jn.export(moving, tmp_path / "%d.png", duration=0.1, fps=10, motion_blur=0.5)
    row = np.array(Image.open(tmp_path / "0.png").convert("RGBA"))[50].astype(int)
    ink = (255 - row[:, 1] if background else row[:, 3]) / 255
    # A box 10 wide that travels 20 covers the points between for half of the time.
    assert ink[26:34] == pytest.approx(0.5, abs=0.02)
    assert ink.sum() == pytest.approx(10, abs=0.1)
    assert np.flatnonzero(ink > 0.01)[[0, -1]] == pytest.approx([15, 44], abs=1)
    assert (row[ink > 0.01, 0] == 255).all()


def test_motion_blur_says_where_it_does_not_apply(tmp_path):
    with pytest.warns(jn.JounceWarning, match="Motion blur"):
        jn.export(tumbling(), tmp_path / "clip.svg", duration=0.1, motion_blur=0.5)


def test_drawing_goes_on_while_a_frame_is_encoded(tmp_path, monkeypatch):
    ahead, add, waits = threading.Event(), GifEncoder.add, []

    def script(t):
        if t > 0.05:
            ahead.set()
        return tumble(t)

    monkeypatch.setattr(GifEncoder, "add", lambda *args: (waits.append(ahead.wait(10)), add(*args)))
    jn.export(Scripted(script), tmp_path / "clip.gif", duration=0.2)
    assert waits == [True] * 6


def test_a_writer_fits_a_resized_scene_to_its_first_size(tmp_path):
    writer = ClipWriter(tmp_path / "clip.apng", first := still_of(frame([(SQUARE, 20, 20)])))
    writer.push(first)
    writer.push(still_of(frame([(SQUARE, 160, 40)], size=(200, 200))))
    assert not (tmp_path / "clip.apng").exists()
    writer.finish()
    writer.abort()
    second = PixelPlayer(tmp_path / "clip.apng").pictures[1]
    assert centroid(second, "red") == pytest.approx((80, 20), abs=0.6)
    assert mask(second, "red").sum() <= 36
    with pytest.raises(jn.ExportError, match="already closed"):
        writer.push(first)
