import os
import stat
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from frames.scripted import Scripted
from output.clips import tumble, tumbling

import jounce as jn
from jounce._output.pixels import video

NAMES = [f"clip.{x}" for x in ["gif", "mp4", "webm", "mov", "webp", "apng", "png", "svg", "json", "csv"]] + [
    "%d.png"
]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def with_old_file(folder, name):
    (folder / name.replace("%d", "0")).write_bytes(b"old")
    return contents(folder)


def interrupted(t):
    if t > 0.15:
        raise KeyboardInterrupt
    return tumble(t)


@pytest.mark.parametrize("name", NAMES)
def test_ctrl_c_leaves_the_old_file_and_nothing_else(tmp_path, name):
    before = with_old_file(tmp_path, name)
    with pytest.raises(KeyboardInterrupt):
        jn.export(Scripted(interrupted), tmp_path / name, duration=1)
    assert contents(tmp_path) == before
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("jounce-encoder")]


@pytest.mark.skipif(os.name != "posix", reason="only POSIX can limit the size of files")
def test_a_full_disk_leaves_the_old_file_and_nothing_else(tmp_path):
    """A limit on the size of files makes each write fail as it would on a full disk."""
    for name in NAMES:
        before = with_old_file(tmp_path, name)
    program = f"""
import resource, jounce as jn
from output.clips import tumbling
resource.setrlimit(resource.RLIMIT_FSIZE, (400, 400))
for name in {NAMES}:
    try:
        jn.export(tumbling(), {str(tmp_path)!r} + "/" + name, duration=0.3)
    except jn.ExportError as error:
        print(error)
"""
    result = subprocess.run(
        [sys.executable, "-B", "-c", program], cwd=Path(__file__).parents[1], capture_output=True, text=True
    )
    assert result.stderr == ""
    for name, line in zip(NAMES, result.stdout.splitlines(), strict=True):
        assert name in line
        assert "too large" in line
    assert contents(tmp_path) == before


@pytest.mark.parametrize(("part", "value"), [("_CODEC", "absent"), ("_pixel_format", lambda self: "rgb24")])
def test_an_encoder_that_fails_is_reported(tmp_path, monkeypatch, part, value):
    before = with_old_file(tmp_path, "clip.mp4")
    monkeypatch.setattr(video.Mp4Encoder, part, value)
    with pytest.raises(jn.ExportError, match=r"clip\.mp4.*encoder"):
        jn.export(tumbling(), tmp_path / "clip.mp4", duration=0.5)
    assert contents(tmp_path) == before


def test_numbered_frames_are_put_back_if_they_cannot_all_be_moved(tmp_path, monkeypatch):
    before, replace = with_old_file(tmp_path, "%d.png"), Path.replace

    def failing(source, target):
        if target.name == "2.png":
            raise KeyboardInterrupt
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(KeyboardInterrupt):
        jn.export(tumbling(), tmp_path / "%d.png", duration=0.2)
    assert contents(tmp_path) == before


def test_a_folder_made_for_frames_goes_with_them(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        jn.export(Scripted(interrupted), tmp_path / "frames/%d.png", duration=1)
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    ("name", "options", "kind", "words"),
    [
        ("a.avi", {}, jn.ExportError, r"no format for '\.avi'.*\.gif"),
        ("a", {}, jn.ExportError, "no suffix"),
        ("absent/a.gif", {}, jn.ExportError, "no folder"),
        ("a" * 300 + ".gif", {}, jn.ExportError, "Cannot write"),
        ("a.gif", {"duration": 0}, ValueError, "duration must be positive"),
        ("a.gif", {"duration": float("inf")}, ValueError, "duration must be finite"),
        ("a.gif", {"duration": 1e6}, ValueError, "duration must be at most 3600"),
        ("a.gif", {"duration": "4"}, TypeError, "duration must be a number"),
        ("a.gif", {"fps": -1}, ValueError, "fps must be positive"),
        ("a.mp4", {"fps": 1e5}, ValueError, "fps must be at most"),
        ("a.mp4", {"scale": 100}, ValueError, "24000 × 16000 pixels"),
        ("a.svg", {"scale": 1e-4}, ValueError, "0 × 0 pixels"),
        ("a.gif", {"scale": float("nan")}, ValueError, "scale must be finite"),
        ("a.gif", {"quality": 0}, ValueError, "quality must be from 1 to 100"),
        ("a.gif", {"motion_blur": 2}, ValueError, "motion_blur must be at most 1"),
        ("a.gif", {"loop": "no"}, TypeError, "loop must be True or False"),
        ("a.gif", {"transparent": 0}, TypeError, "transparent must be True or False"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(tmp_path, name, options, kind, words):
    scene = tumbling()
    with pytest.raises(kind, match=words):
        jn.export(scene, tmp_path / name, **options)
    assert scene.time == 0
    assert contents(tmp_path) == {}


def test_a_wrong_source_or_file_is_named(tmp_path):
    with pytest.raises(TypeError, match="source must be a Scene, a Recording or a Frame"):
        jn.export(jn.circle(5), tmp_path / "a.gif")
    with pytest.raises(TypeError, match="file must be a path"):
        jn.export(tumbling(), None)
    (tmp_path / "a.gif").mkdir()
    with pytest.raises(jn.ExportError, match="it is a folder"):
        jn.export(tumbling(), tmp_path / "a.gif")


@pytest.mark.skipif(
    os.name != "posix" or os.geteuid() == 0, reason="permissions bind only ordinary POSIX users"
)
def test_an_unwritable_folder_is_reported(tmp_path):
    (folder := tmp_path / "locked").mkdir(mode=0o555)
    with pytest.raises(jn.ExportError, match="Permission denied"):
        jn.export(tumbling(), folder / "a.gif")


@pytest.mark.skipif(os.name != "posix", reason="only POSIX has such modes")
def test_replacing_a_file_keeps_its_link_and_its_mode(tmp_path):
    (real := tmp_path / "real.png").touch(mode=0o640)
    (link := tmp_path / "link.png").symlink_to(real)
    jn.export(tumble(0), link)
    assert link.is_symlink()
    assert real.read_bytes().startswith(b"\x89PNG")
    assert stat.S_IMODE(real.stat().st_mode) == 0o640


def test_the_progress_bar_shows_only_on_a_terminal(tmp_path, capsys, monkeypatch):
    jn.export(tumbling(), tmp_path / "clip.gif", duration=0.2)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    jn.export(tumbling(), tmp_path / "[bold]clip.gif", duration=0.2)
    shown = capsys.readouterr().err
    assert "[bold]clip.gif" in shown
    assert "6/6" in shown
