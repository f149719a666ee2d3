import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jounce._output.vector.curves import fit_curves, fit_within
from jounce._output.vector.keyframes import fit_lines
from jounce._output.vector.lottie.properties import EaseNames
from jounce._output.vector.stack import Stack


def played(keys, frames):
    """The value at these frames, with each ease traced as a cubic Bézier curve, as players do."""
    u = np.linspace(0, 1, 2001)
    times, values = [keys.frames[:1]], [keys.values[0][:1]]
    for (t0, t1), (v0, v1), ease in zip(
        itertools.pairwise(keys.frames), itertools.pairwise(keys.values), keys.eases, strict=True
    ):
        x1, y1, x2, y2 = ease or (0, 0, 1, 1)
        x, y = (3 * u * (1 - u) * (a * (1 - u) + b * u) + u**3 for a, b in ((x1, x2), (y1, y2)))
        times.append(t0 + x * (t1 - t0))
        values.append(v0[0] + y * (v1[0] - v0[0]))
    return np.interp(frames, np.concatenate(times), np.concatenate(values))


def test_a_throw_takes_three_keys():
    t = np.arange(121) / 60
    assert fit_curves(500 - 980 * t + 490 * t * t, 10, 0.09).frames == [10, 70, 130]


def test_a_steady_spin_of_many_turns_takes_two_keys():
    assert fit_curves(np.arange(600) * 25.0, 0, 0.05).values == [[0], [14975]]


def test_stillness_takes_no_keys():
    fall = np.arange(30.0) ** 2 / 8
    assert fit_curves(np.pad(fall, 5000, "edge"), 0, 0.09).frames == [5000, 5029]
    assert len(fit_curves(np.concatenate([fall, np.full(9000, fall[-1]), fall[::-1]]), 0, 0.09).frames) == 4
    assert fit_curves(np.full(100, 3.0), 0, 0.09).is_constant


@settings(max_examples=30)
@given(st.integers(0, 2**32), st.integers(1, 400), st.sampled_from([0.003, 0.09, 2]))
def test_keys_stay_within_their_tolerance_between_frames_too(seed, count, tolerance):
    random = np.random.default_rng(seed)
    kicks = random.normal(0, 8, count) * (random.random(count) < random.choice([0.01, 0.1, 1]))
    samples = np.cumsum(np.cumsum(kicks + random.normal(0, 0.2)) * (np.arange(count) // 50 % 3 < 2))
    halves = np.arange(2 * count - 1) / 2
    wanted = np.interp(halves, np.arange(count), samples)
    for keys in (fit_curves(samples, 0, tolerance), fit_lines(samples[:, None], 0, tolerance)):
        assert played(keys, halves) == pytest.approx(wanted, abs=1.02 * tolerance)
        assert all(0 <= y <= 1 for ease in keys.eases if ease for y in ease)
    room = tolerance * random.uniform(1, 3, len(halves))
    keys, errors = fit_within(samples, 0, room, may_overshoot=True)
    assert abs(played(keys, halves) - wanted) == pytest.approx(
        errors, abs=0.02 * tolerance + 1e-6 * np.ptp(samples)
    )
    assert (errors <= room).all()


def test_only_eases_that_rlottie_would_confuse_get_names():
    """Its key has two digits for each number, and loses the last if a minus sign takes the room."""
    names, eases = (
        EaseNames(),
        [(0.25, 0.5), (0.25, 0.5), (0.26, 0.5), (0.251, 0.5), (-0.25, 0.5), (-0.26, 0.5)],
    )
    found = [names.needed_by({"o": {"x": 0.3, "y": a}, "i": {"x": 0.7, "y": b}}) for a, b in eases]
    assert list(map(bool, found)) == [False, False, False, True, False, True]
    assert found[3] != found[5]


@given(st.lists(st.lists(st.integers(0, 7), unique=True), min_size=1, max_size=8))
def test_one_order_of_tracks_gives_every_frames_order(orders):
    stack, shown = Stack(), []
    for frame, order in enumerate(orders):
        stack.show(order, frame)
        shown.append(stack.showing)
    for order, showing in zip(orders, shown, strict=True):
        assert [track.key for track in stack.tracks if track in showing] == order


def test_bringing_one_thing_to_the_front_splits_only_its_track():
    stack = Stack()
    stack.show("abcde", 0)
    stack.show("bcdea", 1)
    assert [track.key for track in stack.tracks] == list("abcdea")
