import cmath
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jounce import Vec2

numbers = st.floats(-1000, 1000)
vectors = st.builds(Vec2, numbers, numbers)


def test_arithmetic_takes_any_pair_on_either_side():
    v = Vec2(3, 4)
    assert v + (1, 2) == [1, 2] + v == v + np.array([1, 2]) == (4, 6)  # noqa: RUF005
    assert (v - (1, 1), (1, 1) - v, -v) == ((2, 3), (-2, -3), (-3, -4))
    assert 2 * v == v * 2 == v / 0.5 == sum([v, v]) == (6, 8)
    assert (v.length, abs(v), v.normalized()) == (5, 5, (0.6, 0.8))
    assert v.lerp((7, 0), 0.25) == (4, 3)


@given(vectors, vectors, numbers)
def test_products_and_turns_agree_with_complex_numbers(a, b, angle):
    product = complex(*a).conjugate() * complex(*b)
    assert (a.dot(b), a.cross(b)) == pytest.approx((product.real, product.imag), abs=1e-6)
    turned = complex(*a) * cmath.rect(1, math.radians(angle))
    assert complex(*a.rotated(angle)) == pytest.approx(turned, abs=1e-9)


def test_angles_run_clockwise_on_screen_and_quarter_turns_are_exact():
    assert Vec2.from_polar(2, 90) == (0, 2)
    assert Vec2(1, 2).rotated(-450) == (2, -1)
    assert Vec2(0, -1).angle == -90


def test_the_zero_vector_normalises_to_itself():
    assert Vec2(0, 0).normalized() == (0, 0)
