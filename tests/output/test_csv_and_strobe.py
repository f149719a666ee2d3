import csv

import numpy as np
import pytest
from frames.scripted import Scripted, cast_frame
from output.readers import SvgPlayer, count_in, difference
from PIL import Image
from raster.made_frames import frame

import jounce as jn

SQUARE = jn.rectangle((10, 10), fill="black")


def rows_of(file, **dialect):
    with file.open(newline="", encoding="utf-8") as opened:
        return list(csv.reader(opened, **dialect))


def test_csv_has_a_row_for_each_body_in_each_frame(tmp_path):
    def script(t):
        bodies = {7: (SQUARE, 10 * t, -2, 720 + t, 1, 1, 10, 0, 1)} | ({3: (SQUARE, 1, 2)} if t > 0.7 else {})
        return cast_frame(bodies, names={7: 'Zoë, "the"\nbox'})

    jn.export(Scripted(script), tmp_path / "data.csv", duration=1, fps=2)
    name = 'Zoë, "the"\nbox'
    assert rows_of(tmp_path / "data.csv") == [
        ["time", "id", "name", "x", "y", "angle", "velocity_x", "velocity_y", "angular_velocity"],
        ["0", "7", name, "0", "-2", "720", "10", "0", "1"],
        ["0.5", "7", name, "5", "-2", "720.5", "10", "0", "1"],
        ["1", "3", "", "1", "2", "0", "0", "0", "0"],
        ["1", "7", name, "10", "-2", "721", "10", "0", "1"],
    ]


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-A1", "@SUM(A1)", " =1", "\t=1", "＝1", "a;=1", "a\n=1", 'a;"=1']
)
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_a_name_is_never_a_formula(tmp_path, name, delimiter):
    jn.export(cast_frame({1: (SQUARE, 1, 2)}, names={1: name}), file := tmp_path / "data.csv")
    cells = [cell for row in rows_of(file, delimiter=delimiter) for cell in row]
    assert not [cell for cell in cells if cell.lstrip(' \t"').startswith(tuple("=+-@＝"))]
    assert rows_of(file)[1][2].replace("'", "") == name


def passing(t):
    return frame([(SQUARE, 10 + 200 * t, 20), (SQUARE, 50, 70, 0, 1, 0.5)], background="white")


def test_a_strobe_shows_each_flash_and_a_still_body_once(tmp_path):
    jn.export_strobe(Scripted(passing), tmp_path / "strobe.png", duration=0.4)
    ink = 1 - np.array(Image.open(tmp_path / "strobe.png"))[..., 0] / 255
    assert (np.diff(ink[20, 10::20], prepend=0) > 0.1).all()
    assert ink[20, 90] == 1
    assert not ink[20, 20::20].any()
    assert ink[70, 50] == pytest.approx(0.5, abs=0.01)


def test_a_strobe_is_the_same_as_svg(tmp_path, page):
    recording = jn.record(Scripted(passing), duration=0.4)
    for name in ("strobe.png", "strobe.svg"):
        jn.export_strobe(recording, tmp_path / name)
    assert count_in(tmp_path / "strobe.svg", "<animate") == 0
    assert (
        difference(
            SvgPlayer(tmp_path / "strobe.svg", page).at(0), np.array(Image.open(tmp_path / "strobe.png"))
        )
        < 4
    )


def test_a_strobe_must_be_a_picture(tmp_path):
    with pytest.raises(jn.ExportError, match=r"\.png or an \.svg"):
        jn.export_strobe(Scripted(passing), tmp_path / "strobe.mp4")
