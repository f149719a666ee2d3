import numpy as np
import pytest
from raster.made_frames import particles_of

import jounce as jn
from jounce._art.art import art_of


def at(seconds, count=1, **options):
    scene = jn.Scene(gravity=(0, 0))
    scene.add_burst(jn.Particle(**{"lifetime": 1} | options), count=count, position=(0, 0), angle=0, spread=0)
    scene.advance(seconds)
    return particles_of(scene.frame())[0]


@pytest.mark.parametrize(
    ("seconds", "color", "size"),
    [
        (0, (255, 255, 255, 255), 10),
        (0.25, (127, 227, 127, 191), 20),
        (0.5, (0, 200, 0, 127), 30),
        (0.75, (127, 100, 0, 64), 15),
    ],
)
def test_colour_size_and_opacity_pass_through_their_stops(seconds, color, size):
    batch = at(
        seconds,
        color=(0, 200, 0),
        size=10,
        color_over_life=["white", None, "red"],
        size_over_life=[1, 3, 0],
        opacity_over_life=lambda life: 1 - life,
    )
    assert batch.colors[0].tolist() == pytest.approx(color, abs=3)
    assert batch.sizes[0] == pytest.approx(size, abs=0.15)


def test_white_never_overflows_into_another_channel():
    for seconds in np.linspace(0, 0.95, 20):
        assert at(seconds, color="white", color_over_life=["white", None] * 4).colors[0, :3].min() >= 253


def test_a_list_of_colours_is_picked_from_evenly():
    colors, counts = np.unique(
        at(0, 3000, color=["red", (0, 255, 0), "#00f8"]).colors, axis=0, return_counts=True
    )
    assert colors.tolist() == [[0, 0, 255, 136], [0, 255, 0, 255], [255, 0, 0, 255]]
    assert counts == pytest.approx([1000] * 3, rel=0.1)


def test_a_streak_covers_its_seconds_but_never_reaches_behind_its_birth():
    assert at(0.5, speed=100, streak=0.2).tails[0] == pytest.approx((30, 0), abs=1e-3)
    assert at(0.1, speed=100, streak=0.2).tails[0] == pytest.approx((0, 0), abs=1e-3)


def test_art_keeps_its_size_and_colours_and_spins():
    art = jn.rectangle((30, 10))
    plain = at(0.5, art=art)
    assert (art_of(plain.art), plain.additive, plain.sizes[0], plain.angles[0]) == (art, False, 30, 0)
    assert tuple(plain.colors[0]) == (255, 255, 255, 255)
    first, later = (at(seconds, 50, art=art, spin=200).angles for seconds in (0, 0.5))
    assert later - first == pytest.approx([100] * 50, abs=0.01)
    assert np.ptp(first) > 300


def test_twinkling_dims_by_up_to_its_depth():
    opacities = at(0.3, 500, twinkle=0.6).colors[:, 3] / 255
    assert (opacities.min(), opacities.max()) == pytest.approx((0.4, 1), abs=0.01)


def test_a_frame_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        at(0).positions[0] = 1
