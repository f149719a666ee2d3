import pickle
from math import cos, pi, sin, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jounce import easing

C1 = 1.70158
C2 = C1 * 1.525


def bounce(t):
    for end, middle, top in [(1, 0, 0), (2, 1.5, 0.75), (2.5, 2.25, 0.9375), (3, 2.625, 0.984375)]:
        if t < end / 2.75:
            return 7.5625 * (t - middle / 2.75) ** 2 + top
    raise AssertionError(t)


def halves(first, second):
    return lambda t: first(t) if t < 0.5 else second(t)


FORMULAS = {
    "linear": lambda t: t,
    "in_sine": lambda t: 1 - cos(t * pi / 2),
    "out_sine": lambda t: sin(t * pi / 2),
    "in_out_sine": lambda t: (1 - cos(t * pi)) / 2,
    "in_expo": lambda t: 2 ** (10 * t - 10),
    "out_expo": lambda t: 1 - 2 ** (-10 * t),
    "in_out_expo": halves(lambda t: 2 ** (20 * t - 11), lambda t: 1 - 2 ** (9 - 20 * t)),
    "in_circ": lambda t: 1 - sqrt(1 - t * t),
    "out_circ": lambda t: sqrt(t * (2 - t)),
    "in_out_circ": halves(lambda t: 0.5 - sqrt(0.25 - t * t), lambda t: 0.5 + sqrt(0.25 - (1 - t) ** 2)),
    "in_back": lambda t: (C1 + 1) * t**3 - C1 * t**2,
    "out_back": lambda t: 1 + (C1 + 1) * (t - 1) ** 3 + C1 * (t - 1) ** 2,
    "in_out_back": halves(
        lambda t: 2 * t * t * ((C2 + 1) * 2 * t - C2),
        lambda t: 1 + 2 * (t - 1) ** 2 * ((C2 + 1) * (2 * t - 2) + C2),
    ),
    "in_elastic": lambda t: -(2 ** (10 * t - 10)) * sin((10 * t - 10.75) * 2 * pi / 3),
    "out_elastic": lambda t: 2 ** (-10 * t) * sin((10 * t - 0.75) * 2 * pi / 3) + 1,
    "in_out_elastic": halves(
        lambda t: -(2 ** (20 * t - 11)) * sin((20 * t - 11.125) * 2 * pi / 4.5),
        lambda t: 2 ** (9 - 20 * t) * sin((20 * t - 11.125) * 2 * pi / 4.5) + 1,
    ),
    "in_bounce": lambda t: 1 - bounce(1 - t),
    "out_bounce": bounce,
    "in_out_bounce": halves(lambda t: (1 - bounce(1 - 2 * t)) / 2, lambda t: (1 + bounce(2 * t - 1)) / 2),
}
for power, family in enumerate(["quad", "cubic", "quart", "quint"], 2):
    FORMULAS[f"in_{family}"] = lambda t, n=power: t**n
    FORMULAS[f"out_{family}"] = lambda t, n=power: 1 - (1 - t) ** n
    FORMULAS[f"in_out_{family}"] = halves(
        lambda t, n=power: 2 ** (n - 1) * t**n, lambda t, n=power: 1 - (2 - 2 * t) ** n / 2
    )


@pytest.mark.parametrize("name", sorted(set(easing.__all__) - {"Easing", "cubic_bezier", "spring"}))
def test_each_easing_matches_its_formula_and_has_exact_ends(name):
    curve = pickle.loads(pickle.dumps(getattr(easing, name)))
    times = np.linspace(0, 1, 201)[1:-1].tolist()
    assert [curve(t) for t in times] == pytest.approx([FORMULAS[name](t) for t in times], abs=1e-12)
    assert [curve(t) for t in (-1, 0, 1, 2)] == [0, 0, 1, 1]
    assert repr(curve) == f"jounce.easing.{name}"


@given(st.floats(0, 1), st.floats(-2, 3), st.floats(0, 1), st.floats(-2, 3), st.floats(0.01, 0.99))
def test_cubic_bezier_passes_through_the_points_of_its_curve(x1, y1, x2, y2, s):
    points = np.array([(0, 0), (x1, y1), (x2, y2), (1, 1)])
    while len(points) > 1:  # De Casteljau's construction.
        points = points[:-1] * (1 - s) + points[1:] * s
    [(x, y)] = points
    assert easing.cubic_bezier(x1, y1, x2, y2)(x) == pytest.approx(y, abs=1e-4)


@pytest.mark.parametrize("damping", [0.1, 0.5, 1 - 1e-9, 1, 1 + 1e-9, 3])
def test_a_spring_obeys_its_differential_equation_from_rest(damping):
    spring = easing.spring(frequency=1.5, damping=damping)
    omega, h = 2 * pi * 1.5, 1e-5
    for t in np.linspace(0.01, 0.99, 40) * spring.duration:
        before, x, after = (spring((t + dt) / spring.duration) for dt in (-h, 0, h))
        velocity, acceleration = (after - before) / (2 * h), (after - 2 * x + before) / h**2
        assert acceleration == pytest.approx(omega**2 * (1 - x) - 2 * damping * omega * velocity, abs=1e-4)
    assert spring(h / spring.duration) == pytest.approx(omega**2 * h**2 / 2, rel=1e-3)
    assert spring(1 - 1e-9) == pytest.approx(1, abs=1.001e-4)


@pytest.mark.parametrize(("bounce", "damping"), [(0.3, 0.7), (0, 1), (-0.5, 2)])
def test_duration_and_bounce_name_the_same_springs(bounce, damping):
    one, other = easing.spring(duration=0.25, bounce=bounce), easing.spring(frequency=4, damping=damping)
    assert (one(0.2), one.duration) == pytest.approx((other(0.2), other.duration))


def test_a_very_stiff_damper_does_not_overflow():
    assert easing.spring(frequency=1000, damping=1000)(0.5) == pytest.approx(0.99, abs=1e-4)


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: easing.cubic_bezier(1.5, 0, 0, 1), ValueError, "x1 must be at most 1"),
        (lambda: easing.cubic_bezier(0, float("nan"), 0, 1), ValueError, "y1 must be finite"),
        (lambda: easing.spring(frequency=2, bounce=0.2), TypeError, "either frequency and damping"),
        (lambda: easing.spring(damping=0), ValueError, "damping must be positive"),
        (lambda: easing.spring(damping=1e-12), ValueError, "too long to settle"),
        (lambda: easing.spring(bounce=1), ValueError, "bounce must be above -1 and below 1"),
        (lambda: easing.spring(duration=-1), ValueError, "duration must be at least"),
    ],
)
def test_bad_arguments_are_named(make, error, words):
    with pytest.raises(error, match=words):
        make()
