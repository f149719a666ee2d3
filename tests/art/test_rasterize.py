import gc
import subprocess
import sys
import weakref

import numpy as np
import pytest
from art.measures import drawn, load_svg

import jounce as jn
from jounce._art import pieces
from jounce._art.art import artwork_of
from jounce._art.rasterize import draw_alpha, rasterize
from jounce._art.svg.document import framed

BACKDROP = '<rect x="-9000" y="-9000" width="20000" height="20000"/>'


def test_a_document_is_cut_to_its_frame_between_pixels():
    alpha, _ = draw_alpha(framed(BACKDROP, (0.25, 1.5, 10.5, 8)), 1)
    assert alpha[3].tolist() == [191, *[255] * 9, 128]
    assert alpha[:, 3].tolist() == [128, *[255] * 6]


@pytest.mark.parametrize("depth", [1, 2, 4])
def test_each_small_part_of_a_drawing_with_layers_shows(depth):
    dots = "".join(f"M{x} {y}h6v6h-6z" for x in (1, 46, 93) for y in (1, 46, 93))
    art = load_svg('<g opacity=".9">' * depth + f'<path d="{dots}"/>' + "</g>" * depth)
    areas = [drawn(part, (100, 100))[..., 3].sum() / 255 for part in art.parts]
    assert areas == pytest.approx([36 * 0.9**depth] * 9, rel=0.02)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_what_lies_outside_the_frame_takes_no_memory():
    program = f"""
from jounce._art.rasterize import draw_alpha
from jounce._art.svg.document import framed
draw_alpha(framed({BACKDROP!r}, (0, 0, 1500, 1500)), 1)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
    kilobytes = int(subprocess.check_output([sys.executable, "-c", program]))
    assert kilobytes * 1000 < 25 * 4 * 1500**2  # One layer of five times the frame's width and height.


def layered():
    stops = '<stop stop-color="gold"/><stop offset="1" stop-color="red"/>'
    bars = '<path d="M9 9h30v70H9zM50 9h40v70H50z" fill="url(#g)" filter="drop-shadow(2 2 1)"/>'
    return load_svg(f'<radialGradient id="g">{stops}</radialGradient><g opacity=".8">{bars}</g>')


def grainy():
    return jn.load_art(np.random.default_rng(0).integers(140, 256, (40, 60, 4), np.uint8)).scaled(1.7)


@pytest.mark.parametrize("scale", [0.7, 2])
@pytest.mark.parametrize("make", [layered, grainy])
def test_pieces_look_as_they_would_alone_and_their_whole_is_drawn_once(make, scale):
    first, *shards = jn.Scene().add_body(make()).shatter(count=5)
    pictures = [artwork_of(body.art).picture for body in (*shards, *first.shatter(count=3))]
    pieces._whole.cache_clear()
    for picture in pictures:
        cut, alone = pieces.rasterize_piece(picture, scale), rasterize(picture, scale)
        assert cut[1:] == alone[1:]
        assert abs(cut.pixels.astype(int) - alone.pixels).mean() < 1
    assert pieces._whole.cache_info()[:2] == (len(pictures) - 1, 1)


def test_the_picture_of_a_whole_does_not_keep_its_art_alive():
    art = grainy()
    whole = weakref.ref(artwork_of(art).picture)
    pieces.rasterize_piece(artwork_of(jn.Scene().add_body(art).shatter()[0].art).picture, 1)
    del art
    gc.collect()
    assert whole() is None


def test_a_speck_does_not_draw_the_whole_at_its_own_scale():
    speck = load_svg('<path d="M1 1h290v90H1zM95 95h1v1h-1z"/>', 'width="300" height="100"').parts[1]
    pieces._whole.cache_clear()
    assert pieces.rasterize_piece(artwork_of(speck).picture, 4).pixels[..., 3].sum() == 16 * 255
    assert pieces._whole.cache_info().misses == 0
