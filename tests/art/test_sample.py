"""Real files from icon sets, editors and sprite packs."""

import io
import warnings
from pathlib import Path

import numpy as np
import pytest
import resvg_py
from art.measures import collider_error, overlap_ratio
from PIL import Image

import jounce as jn
from jounce._art.svg.objects import read_drawing

WIDTH = 256


@pytest.fixture(scope="module")
def sample(artwork):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", jn.ArtWarning)
        files = sorted([*artwork.glob("svg/*"), *artwork.glob("png/*")])
        return {file: jn.load_art(file, width=WIDTH) for file in files}


def reference(file):
    """Premultiplied pixels."""
    if file.suffix == ".svg":
        png = resvg_py.svg_to_bytes(svg_path=str(file), width=WIDTH, dpi=96, skip_system_fonts=True)
        return np.asarray(Image.open(io.BytesIO(png)).convert("RGBa"))
    image = Image.open(file).convert("RGBA").convert("RGBa")
    return np.asarray(image.resize((WIDTH, round(WIDTH * image.height / image.width))))


def test_outlines_and_frames_match_resvg_and_pillow(sample):
    misses = {}
    for file, art in sample.items():
        expected = reference(file)
        scene = jn.Scene(size=expected.shape[1::-1])
        scene.add_body(art)
        frame = np.asarray(Image.fromarray(jn.Renderer().render(scene.frame())).convert("RGBa"))
        overlap, error = (
            overlap_ratio(art.outline, expected[..., 3]),
            abs(frame.astype(int) - expected).mean(),
        )
        if overlap < 0.97 or error > 1.5:
            misses[file.name] = overlap, error
    assert not misses


def test_only_files_with_something_that_is_not_drawn_give_a_warning(artwork):
    with warnings.catch_warnings(record=True, action="always") as caught:
        for file in artwork.glob("svg/*"):
            read_drawing(file)
    assert sorted(Path(str(each.message).partition(".svg")[0]).name for each in caught) == [
        "resvg__clipPath-circle-shorthand",
        "resvg__rect-vi-and-vb-values",
        "resvg__stroke-miterlimit-valid-value",  # Its stroke-linecap is "miter".
    ]


def test_colliders_stay_within_half_a_pixel(sample):
    assert not [file.name for file, art in sample.items() if collider_error(art) > 0.5]


def test_each_comes_to_rest_on_the_floor(sample):
    misses = {}
    for file, art in sample.items():
        scene = jn.Scene(size=(800, 600))
        scene.add_walls()
        body = scene.add_body(art, position=(400, 250), angle=20)
        while not scene.at_rest and scene.time < 25:  # Round-bottomed art rocks for up to 15 s.
            scene.advance(1)
        if not scene.at_rest or abs(body.outline.bounds[3] - 600) > 1:
            misses[file.name] = body.velocity, body.angular_velocity, body.outline.bounds[3]
    assert not misses
