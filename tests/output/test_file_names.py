import errno
import os
from pathlib import Path

import pytest
from output.clips import tumble, tumbling

import jounce as jn


def written(folder, name):
    jn.export(tumbling(), folder / name, duration=0.2, fps=10, scale=0.1)
    return sorted(file.name for file in folder.iterdir())


@pytest.mark.parametrize(
    "name",
    [
        *("100%done.png", "50%discount.PNG", "5%dégagé.png", "5%dé.png", "100%.png", "%s.png", "%0d.png"),
        *("my%20dog.png", "%d0%b0%d1%8f.png", "%04d.gif", "100%done.svg"),
    ],
)
def test_a_per_cent_sign_alone_makes_no_numbered_files(tmp_path, name):
    assert written(tmp_path, name) == [name]


@pytest.mark.parametrize(
    ("name", "second"),
    [
        ("%d.png", "1.png"),
        ("frame%d.PNG", "frame1.PNG"),
        ("a_%d_final.png", "a_1_final.png"),
        ("eye%dL.png", "eye1L.png"),
        ("%dx2.png", "1x2.png"),
        ("%d-of-2.png", "1-of-2.png"),
        ("%03dx2.png", "001x2.png"),
        ("%010d.png", "0000000001.png"),
        ("100%done %02d.png", "100%done 01.png"),
    ],
)
def test_a_frame_pattern_makes_numbered_files(tmp_path, name, second):
    assert written(tmp_path, name)[1:] == [second]


def test_a_pattern_in_the_name_of_a_folder_is_only_a_name(tmp_path):
    (folder := tmp_path / "%04d").mkdir()
    assert written(folder, "a.png") == ["a.png"]


def refuses_at_once(folder, name, words):
    scene, before = jn.Scene(), list(folder.iterdir())
    with pytest.raises(jn.ExportError, match=words):
        jn.export(scene, folder / name, duration=0.5)
    assert (scene.time, list(folder.iterdir())) == (0, before)


@pytest.mark.parametrize("name", ["{}.gif", "{}.html", "frames/{}%d.png", "{:.245}%09d.png"])
def test_a_name_that_is_too_long_is_refused_before_any_work(tmp_path, name):
    refuses_at_once(tmp_path, name.format("a" * 300), "too long")


@pytest.mark.skipif(os.name == "nt", reason="Windows may limit the whole path to 260 characters")
def test_the_longest_name_is_taken(tmp_path):
    name = "a" * (os.pathconf(tmp_path, "PC_NAME_MAX") - 4) + ".png"
    assert written(tmp_path, name) == [name]


@pytest.mark.skipif(os.name != "nt", reason="only Windows forbids these characters")
@pytest.mark.parametrize("name", ["why?.gif", "12:30.gif", "a*%d.png", 'a"b.html', "a|b.svg"])
def test_a_character_that_windows_forbids_is_named(tmp_path, name):
    refuses_at_once(tmp_path, name, "Windows allows no")


def test_a_folder_in_the_place_of_the_first_frame_is_refused_before_any_work(tmp_path):
    (tmp_path / "0.png").mkdir()
    refuses_at_once(tmp_path, "%d.png", "it is a folder")


def test_a_folder_that_refuses_is_asked_once(tmp_path, monkeypatch):
    asked = []

    def refuse(path, *_):
        asked.append(Path(path).parent)
        raise PermissionError(errno.EACCES, "Access is denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "mkdir", refuse)
        with pytest.raises(jn.ExportError, match=r"a\.png: Access is denied"):
            jn.export(tumble(0), tmp_path / "a.png")
    assert asked == [tmp_path]


def test_a_new_file_has_the_rights_of_any_other(tmp_path):
    (plain := tmp_path / "plain").touch()
    jn.export(tumble(0), tmp_path / "a.png")
    assert (tmp_path / "a.png").stat().st_mode == plain.stat().st_mode
