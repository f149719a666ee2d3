"""Whole files, through `load_art`."""

import math
import subprocess
import sys
import warnings

import pytest

import jounce as jn
from jounce._art.art import artwork_of

RING = """<?xml version="1.0" encoding="utf-8"?>
<Canvas xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation"
        xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml" Width="100" Height="50">
  <Ellipse x:Name="bouée" Width="40" Height="40" Stroke="Red" StrokeThickness="5"/>
  <Ellipse x:Name="ball" Canvas.Left="50" Width="40" Height="40" Fill="Red" Stroke="Black"/>
</Canvas>
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_gives_the_same_parts_however_it_was_saved(tmp_path, encoding):
    file = tmp_path / "Bouée.XAML"
    file.write_bytes(RING.replace("\n", "\r\n").encode(encoding))
    ring, ball = jn.load_art(file, width=200).parts
    assert (ring.name, ball.name) == ("bouée", "ball")
    assert ring.outline.area == pytest.approx(math.pi * (40**2 - 30**2), rel=0.002)
    assert ball.bounds == pytest.approx((100, 0, 180, 80), abs=0.01)
    assert artwork_of(ball).collider.radii.tolist() == pytest.approx([40], abs=0.05)


@pytest.mark.parametrize("text", [RING, RING.partition("\n")[2]], ids=["declares UTF-8", "declares nothing"])
def test_a_file_in_an_undeclared_code_page_opens_with_a_warning(tmp_path, text):
    (file := tmp_path / "ring.xaml").write_bytes(text.encode("cp1252"))
    with pytest.warns(jn.ArtWarning, match="not valid UTF-8"):
        assert jn.load_art(file).parts[0].name == "bouée"


ON_A_SMALL_STACK = """
import io, sys, threading
import jounce as jn

def load():
    for text in sys.stdin:
        print(round(jn.load_art(io.StringIO(text)).outline.area))

threading.stack_size(128 * 1024)
threading.Thread(target=load).start()
"""


def test_the_deepest_files_load_on_a_small_stack():
    square = '<Rectangle Width="9" Height="9" Fill="Red"/>'
    tiled = (
        '<Rectangle Width="9" Height="9"><Rectangle.Fill><VisualBrush TileMode="Tile"><VisualBrush.Visual>'
    )
    nests = [
        '<Grid Opacity=".999">' * 98 + square + "</Grid>" * 98,
        tiled * 24 + square + "</VisualBrush.Visual></VisualBrush></Rectangle.Fill></Rectangle>" * 24,
    ]
    root = '<Canvas xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation">'
    files = "".join(f"{root}{nest}</Canvas>\n" for nest in nests)
    result = subprocess.run(
        [sys.executable, "-c", ON_A_SMALL_STACK], input=files, capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert [int(area) for area in result.stdout.split()] == pytest.approx([81, 81], rel=0.05)


def test_every_sample_loads_or_says_why_not(artwork):
    refused, warned = {}, []
    files = sorted((artwork / "xaml").glob("*.xaml"))
    for file in files:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                assert jn.load_art(file, width=128).outline.area > 100
            except jn.ArtError as error:
                refused[file.name] = str(error)
        warned += [str(warning.message) for warning in caught]
    assert len(files) > len(refused)
    assert all("resource dictionary" in message for message in refused.values())
    assert all("TextBlock" in message or "Button" in message for message in warned)
    assert not any("the property" in message for message in warned)


@pytest.mark.parametrize(
    ("file", "bounds"),
    [
        # Stretch="Fill" with a stroke, in a box of 38 by 30.5 at (19, 28.5).
        ("xaml-expression__appbar.cloud.add.xaml", (19, 28.5, 57, 59)),
        ("xaml-expression__appbar.layout.collapse.right.variant.xaml", (19, 19, 57, 57)),
    ],
)
def test_a_blend_icon_fills_its_stated_box(artwork, file, bounds):
    assert jn.load_art(artwork / "xaml" / file).bounds == pytest.approx(bounds, abs=0.1)


def test_inkscape_s_xaml_matches_its_svg(artwork):
    xaml = jn.load_art(artwork / "xaml/xaml-inkscape__StoreNotification.xaml", width=256).outline
    svg = jn.load_art(artwork / "svg/inkscape-ts__StoreNotification.svg", width=256).outline
    assert xaml.intersection(svg).area / xaml.union(svg).area > 0.99
