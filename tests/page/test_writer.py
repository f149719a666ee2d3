"""The files, with no browser."""

import base64
import errno
import gzip
import io
import json
import os
import re
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from page import stages
from PIL import Image

import jounce as jn


def five_letters():
    scene = jn.Scene(background="white")
    scene.add_walls()
    scene.add_parts(jn.text("Hello", font_size=140, fill="navy"), position=(400, 100), angle=10)
    return scene


def unpacked(file):
    """The engine, the scene, and the JSON of the rest."""
    parts = json.loads(re.search(r'(\["eN[^\]]*\])\);$', file.read_text(), re.MULTILINE)[1])
    return [zlib.decompress(base64.b64decode(part)) for part in parts]


def poster_of(file):
    data = re.search(r"data:image/webp;base64,([^\"]*)", file.read_text())[1]
    return Image.open(io.BytesIO(base64.b64decode(data))).convert("RGBA")


@pytest.mark.parametrize("name", ["hello.html", "hello.js"])
def test_five_letters_take_under_200_kb(name, exported):
    assert len(gzip.compress(exported(five_letters, name).read_bytes(), 6)) < 200_000


def test_the_same_scene_gives_the_same_bytes_in_any_process(tmp_path):
    for seed in "12":
        (tmp_path / seed).mkdir()
        command = [sys.executable, "-m", "jounce", "demo", "explosion", "-o", tmp_path / seed / "a.html"]
        subprocess.run(command, check=True, capture_output=True, env={**os.environ, "PYTHONHASHSEED": seed})
    assert (tmp_path / "1/a.html").read_bytes() == (tmp_path / "2/a.html").read_bytes()


def test_the_scene_is_left_as_it_was_and_its_callbacks_run_once(tmp_path):
    scene, calls = five_letters(), []
    scene.at(0.5, lambda _: calls.append(scene.add_body(jn.circle(9), position=(50, 50))))
    jn.export(scene, tmp_path / "a.html", transparent=True)
    assert (scene.time, len(scene.bodies), scene.background, len(calls)) == (0, 5, "#ffffff", 1)
    assert poster_of(tmp_path / "a.html").getpixel((0, 0))[3] == 0


@pytest.mark.parametrize("leave", [None, "fall"])
@pytest.mark.parametrize("style", ["drop", "toss", "gather"])
def test_the_poster_of_a_title_shows_it_in_its_place(style, leave, tmp_path):
    scene, title = jn.Scene(background="white"), jn.text("Summer sale", font_size=90, fill="black")
    scene.add_walls()
    jn.effects.land(scene, title, style=style, leave=leave)
    jn.export(scene, tmp_path / "a.html")
    poster = np.asarray(poster_of(tmp_path / "a.html"))
    rows, columns = np.nonzero(poster[..., 0] < 128)
    assert np.multiply((np.ptp(columns), np.ptp(rows)), 800 / poster.shape[1]) == pytest.approx(
        title.size, abs=4
    )


def test_the_poster_of_a_word_that_falls_is_its_start(tmp_path):
    scene = jn.Scene(background="white")
    scene.add_walls()
    scene.add_parts(jn.text("Hello", font_size=90, fill="black"), position=(400, 100))
    scene.add_body(jn.circle(2), position=(20, 20), kind="static").animate(opacity=0, duration=0.2)
    jn.export(scene, tmp_path / "a.html")
    poster = np.asarray(poster_of(tmp_path / "a.html"))
    assert np.nonzero(poster[..., 0] < 128)[0].max() < len(poster) / 2


def test_the_poster_is_the_fullest_moment(tmp_path):
    scene = jn.Scene(gravity=(0, 0), background="white")
    scene.at(1, lambda _: scene.add_body(jn.circle(100, fill="black"), position=(400, 225)))
    scene.at(2, lambda _: scene.bodies[0].remove())
    jn.export(scene, tmp_path / "a.html")
    dark = np.asarray(poster_of(tmp_path / "a.html"))[..., 0] < 128
    assert dark.mean() == pytest.approx(np.pi * 100**2 / (800 * 450), rel=0.02)


def test_a_script_is_ascii_and_can_stand_inside_a_page(tmp_path):
    scene = five_letters()
    scene.hint = "</script><!-- ×"
    jn.export(scene, tmp_path / "é.js", alt="</SCRIPT>\ud800")
    assert not re.search("</script|<!--", (tmp_path / "é.js").read_text("ascii"), re.IGNORECASE)


def test_nothing_active_in_a_drawing_reaches_the_page(tmp_path):
    (tmp_path / "art.svg").write_text("""
        <svg xmlns="http://www.w3.org/2000/svg" width="80" height="80" onload="evil()"><script>evil()</script>
        <a href="javascript:evil()"><rect width="80" height="80" onclick="evil()" fill="teal"/></a>
        <set attributeName="href" to="evil"/><use href="evil.svg#a"/>
        <foreignObject><iframe xmlns="http://www.w3.org/1999/xhtml" src="evil"/></foreignObject></svg>""")
    scene = jn.Scene()
    with pytest.warns(jn.ArtWarning):
        scene.add_body(jn.load_art(tmp_path / "art.svg"))
    jn.export(scene, tmp_path / "a.html")
    pieces = unpacked(tmp_path / "a.html")[2].decode()
    assert "<rect" in pieces
    assert "evil" not in pieces


def test_art_goes_as_vectors_but_for_text_that_needs_a_font(tmp_path):
    (tmp_path / "art.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40">'
        '<text y="30" font-size="30">Hi</text></svg>'
    )
    scene = five_letters()
    scene.add_body(jn.load_art(tmp_path / "art.svg"))
    jn.export(scene, tmp_path / "a.js")
    pieces = unpacked(tmp_path / "a.js")[2].decode()
    assert [pieces.count(tag) for tag in ("<path", "<image", "<text")] == [4, 1, 0]


def test_shards_share_their_photo(tmp_path):
    photo = np.random.default_rng(1).integers(0, 256, (100, 100, 3), np.uint8)
    scene = jn.Scene()
    assert len(scene.add_body(jn.load_art(photo), position=(400, 100)).shatter(count=20)) > 10
    jn.export(scene, tmp_path / "a.js")
    assert unpacked(tmp_path / "a.js")[2].count(b"<image") == 1


@pytest.mark.parametrize(("zoom", "width"), [(1, 1200), (2, 2400)])
def test_an_image_has_three_pixels_for_each_that_shows(tmp_path, zoom, width):
    scene = jn.Scene(size=(400, 10))
    scene.camera.zoom = zoom
    strip = jn.load_art(np.zeros((10, 3200, 3), np.uint8)).scaled(1 / 8)
    scene.add_body(strip, position=(200, 5), kind="static")
    jn.export(scene, tmp_path / "a.js")
    data = re.search(rb"base64,([\w+/=]+)", unpacked(tmp_path / "a.js")[2])[1]
    assert Image.open(io.BytesIO(base64.b64decode(data))).width == width


def test_the_engine_holds_no_path(exported):
    assert not re.search(rb"(/[a-z_-]{3,}){2}|\.[ch]pp", unpacked(exported(five_letters, "hello.js"))[0])


def test_a_recording_or_a_frame_is_refused(tmp_path):
    for source in (jn.record(five_letters(), duration=0.1), five_letters().frame()):
        with pytest.raises(jn.ExportError, match=f"needs a Scene, not a {type(source).__name__}"):
            jn.export(source, tmp_path / "a.html")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("option", "error"),
    [
        ({"fit": "cover"}, ValueError),
        ({"buttons": "yes"}, TypeError),
        ({"alt": 5}, TypeError),
        ({"scale": 0}, ValueError),
        ({"duration": -1}, ValueError),
        ({"transparent": "no"}, TypeError),
    ],
)
def test_a_bad_option_is_named(option, error, tmp_path):
    with pytest.raises(error, match=f"^{next(iter(option))} must"):
        jn.export(stages.resting(), tmp_path / "a.html", **option)


def test_options_that_mean_nothing_are_named(tmp_path):
    with pytest.warns(jn.JounceWarning, match="so fps and scale and loop have no effect"):
        jn.export(stages.resting(), tmp_path / "a.HTML", fps=30, scale=2, loop=False)
    with pytest.warns(jn.JounceWarning, match=r"a\.csv is not a page, so buttons has no effect"):
        jn.export(stages.resting(), tmp_path / "a.csv", buttons=True)


def test_a_failure_leaves_the_old_file(tmp_path, monkeypatch):
    file = tmp_path / "a.html"
    file.write_text("old")
    scene = stages.resting()
    scene.at(0.1, lambda _: Path(tmp_path, "absent").read_bytes())
    with pytest.raises(FileNotFoundError):
        jn.export(scene, file)
    with pytest.raises(jn.ExportError, match="there is no folder"):
        jn.export(scene, tmp_path / "absent" / "a.html")

    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(jn.ExportError, match="No space left"):
        jn.export(stages.resting(), file)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
