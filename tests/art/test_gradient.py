import pickle

import numpy as np
import pytest
from art.measures import color_at, drawn
from tinycss2 import color4

import jounce as jn
from jounce._art.art import artwork_of

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)
GREYS = ["black", "white"]


def bar(colors):
    """The premultiplied colours along a gradient 400 px long."""
    return drawn(jn.rectangle((400, 2), fill=jn.Gradient(colors, 0)).moved((200, 1)), (400, 2))[0]


def grey_at(share):
    """A grey's Oklab lightness is the cube root of its luminance."""
    luminance = np.clip(share, 0, 1) ** 3
    return 255 * np.where(luminance < 0.0031308, 12.92 * luminance, 1.055 * luminance ** (1 / 2.4) - 0.055)


def test_a_gradient_is_a_value():
    gradient = jn.Gradient(["red", (0, 0, 255, 128)], 22.5, True)
    assert (gradient.colors, gradient.angle, gradient.radial) == (("#ff0000", "#0000ff80"), 22.5, True)
    copies = [eval(repr(gradient), {"Gradient": jn.Gradient}), pickle.loads(pickle.dumps(gradient))]
    assert {gradient, *copies, jn.Gradient(("#f00", "#0000ff80"), 22.5, True)} == {gradient}
    assert gradient != jn.Gradient(gradient.colors)
    with pytest.raises(AttributeError):
        gradient.angle = 0


@pytest.mark.parametrize("angle", [0, 30, 90, 180, -90, 585])
def test_it_runs_evenly_in_lightness_along_its_angle_from_edge_to_edge(angle):
    disc = jn.circle(100, fill=jn.Gradient(GREYS, angle)).moved((100, 100))
    y, x = np.indices((200, 200)) - 99.5
    along = x * np.cos(np.radians(angle)) + y * np.sin(np.radians(angle))
    errors = drawn(disc, (200, 200))[..., 0] - grey_at(0.5 + along / 200)
    assert abs(errors[np.hypot(x, y) < 98]).max() < 3


def test_a_radial_one_reaches_the_farthest_point():
    card = jn.rectangle((160, 120), fill=jn.Gradient(GREYS, radial=True)).moved((80, 60))
    y, x = np.indices((120, 160)) + 0.5
    assert abs(drawn(card, (160, 120))[..., 0] - grey_at(np.hypot(x - 80, y - 60) / 100)).max() < 3


@pytest.mark.parametrize("colors", [["blue", "yellow"], ["red", "cyan"], ["lime", "magenta"]])
def test_the_middle_is_not_muddy(colors):
    pixels = bar(colors)[:, :3]
    assert np.ptp(pixels, axis=1).min() > 100  # Mixed in sRGB, each pair would pass through grey.
    assert abs(np.diff(pixels, axis=0)).max() < 12
    for end, color in zip(pixels[[0, -1]], colors, strict=True):
        assert end == pytest.approx(255 * np.array(color4.parse_color(color).coordinates), abs=5)


def test_a_transparent_stop_fades_its_neighbours_without_darkening_them():
    pixels = bar(["red", "transparent", "blue"])
    assert pixels[:, 3] == pytest.approx(abs(np.arange(400) - 199.5) / 200 * 255, abs=2)
    assert abs(pixels[:200, 0] - pixels[:200, 3]).max() <= 1
    assert abs(pixels[200:, 2] - pixels[200:, 3]).max() <= 1


@pytest.mark.parametrize("split", ["letters", "words", "lines"])
@pytest.mark.parametrize("role", ["fill", "stroke"])
def test_each_part_of_a_text_keeps_its_slice(split, role):
    text = jn.text("II I\nI II", split=split, stroke_width=9, **{"fill": None, role: jn.Gradient(GREYS, 0)})
    left, _, right, _ = text.bounds
    for part in pickle.loads(pickle.dumps(text)).parts:
        pixels = drawn(part, (160, 180))
        y, x = np.nonzero(pixels[..., 3] == 255)
        assert abs(pixels[y, x, 0] - grey_at((x + 0.5 - left) / (right - left))).max() < 3


def test_letters_with_a_gradient_still_share_a_collider():
    first, second = jn.text("oo", fill=jn.Gradient(GREYS, 0)).parts
    assert artwork_of(first).collider is artwork_of(second).collider


def test_it_goes_with_the_art_when_that_is_scaled_or_flipped():
    art = jn.rectangle((50, 10), fill=jn.Gradient(["red", "red", "blue", "blue"], 0)).moved((100, 10))
    turned = art.scaled((4, 1)).flipped(horizontal=True)
    assert (color_at(turned, 60, 10), color_at(turned, 140, 10)) == (BLUE, RED)


def test_dissolving_takes_the_colours_of_the_gradient():
    scene = jn.Scene(gravity=(0, 0))
    art = jn.rectangle((90, 30), fill=jn.Gradient(["red", "red", "blue", "blue"], 0))
    scene.add_body(art, position=(100, 100)).dissolve()
    scene.step()
    pixels = jn.Renderer().render(scene.frame()).astype(int)
    left, right = pixels[90:110, 60:75].mean(axis=(0, 1)), pixels[90:110, 125:140].mean(axis=(0, 1))
    assert left[0] > 5 * left[2]
    assert right[2] > 5 * right[0]


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: jn.Gradient("red"), TypeError, "list"),
        (lambda: jn.Gradient(["red"]), ValueError, "from 2 to 64"),
        (lambda: jn.Gradient(["red"] * 65), ValueError, "from 2 to 64"),
        (lambda: jn.Gradient(["red", "bleu"]), ValueError, "'blue'"),
        (lambda: jn.Gradient(GREYS, float("nan")), ValueError, "angle"),
        (lambda: jn.Gradient(GREYS, radial="yes"), TypeError, "radial"),
        (lambda: jn.circle(9, fill=jn.Gradient(["#0000", "#fff0"])), jn.ArtError, "invisible"),
    ],
)
def test_bad_input_is_named(make, error, words):
    with pytest.raises(error, match=words):
        make()
