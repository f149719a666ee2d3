"""The core's own elementary functions, against 60-digit arithmetic and C's special values."""

import itertools
import math
import random
import re
import shutil
import subprocess
import sys

import mpmath
import pytest

from jounce import _core
from jounce._core import elementary

COUNT = 1000
LARGEST, SMALLEST = sys.float_info.max, math.ulp(0)
INF, NAN = math.inf, math.nan


@pytest.fixture(autouse=True)
def many_digits():
    with mpmath.workdps(60):
        yield


def evenly(low, high):
    chance = random.Random(repr((low, high)))
    return [chance.uniform(low, high) for _ in range(COUNT)]


def of_all_sizes(low, high):
    """Numbers of both signs from 2**low to 2**high."""
    return [math.exp2(exponent) * (-1) ** index for index, exponent in enumerate(evenly(low, high))]


def with_neighbours(numbers):
    return [near for x in numbers for near in (math.nextafter(x, -INF), x, math.nextafter(x, INF))]


def ulps(name, *arguments):
    exact = getattr(mpmath, name)(*arguments)
    return abs(getattr(elementary, name)(*arguments) - exact) / math.ulp(float(exact))


def angles():
    # The reduction cancels most at quarter turns, and the series are weakest half-way between them.
    eighths = [*range(1, 200), *(round(count) for count in evenly(200, 1.27e7))]
    hard = with_neighbours(float(count * mpmath.pi / 4) for count in eighths)
    return [*evenly(-7, 7), *evenly(-1e7, 1e7), *of_all_sizes(-40, 23), *hard]


@pytest.mark.parametrize(("name", "bound"), [("sin", 1), ("cos", 1), ("tan", 3)])
def test_circular_functions_are_accurate_up_to_ten_million_radians(name, bound):
    assert max(ulps(name, x) for x in angles()) < bound


def test_cosine_and_sine_together_are_those_apart():
    for x in evenly(-100, 100):
        assert elementary.cos_sin(x) == (elementary.cos(x), elementary.sin(x))


def test_a_huge_angle_gives_a_unit_vector_within_two_ulps_of_that_angle():
    for x in [*of_all_sizes(23, 56), *of_all_sizes(56, 1023), LARGEST, -LARGEST]:
        cos, sin = elementary.cos_sin(x)
        assert math.hypot(cos, sin) == pytest.approx(1, abs=3e-16)
        assert math.dist((cos, sin), (math.cos(x), math.sin(x))) < 2 * math.ulp(x)


def test_atan2_is_accurate_in_every_octant_and_at_any_scale():
    points = [
        *zip(evenly(-1, 1), evenly(-2, 2), strict=True),
        *zip(of_all_sizes(-1074, 1023), reversed(of_all_sizes(-1000, 1000)), strict=True),
        *((y, 1) for y in with_neighbours(eighths / 8 for eighths in range(1, 9))),
    ]
    assert max(ulps("atan2", *point) for y, x in points for point in [(y, x), (x, y), (y, -x)]) < 2


@pytest.mark.parametrize(("name", "bound"), [("exp", 1), ("expm1", 2)])
def test_exponentials_are_accurate_from_underflow_to_overflow(name, bound):
    numbers = [*evenly(-2, 2), *evenly(-40, 40), *evenly(-746, 709.78), *evenly(-746, -707)]
    numbers += [*of_all_sizes(-60, 0), SMALLEST, 709.782712893384]
    assert max(ulps(name, x) for x in numbers) < bound


def test_log_is_accurate_near_one_and_for_subnormal_numbers():
    numbers = [*evenly(0.5, 3), *map(abs, of_all_sizes(-1074, 1023)), SMALLEST, LARGEST]
    numbers += [1 + x for x in of_all_sizes(-52, -1)]
    assert max(ulps("log", x) for x in numbers) < 2


@pytest.mark.parametrize(
    ("name", "pairs"),
    [
        ("sin", [(0.0, 0.0), (-0.0, -0.0), (SMALLEST, SMALLEST), (INF, NAN), (-INF, NAN)]),
        ("tan", [(0.0, 0.0), (-0.0, -0.0), (INF, NAN), (-INF, NAN)]),
        ("cos", [(0.0, 1.0), (-0.0, 1.0), (math.pi, -1.0), (INF, NAN), (-INF, NAN)]),
        ("exp", [(0.0, 1.0), (-0.0, 1.0), (709.79, INF), (INF, INF), (-745.2, 0.0), (-INF, 0.0)]),
        ("expm1", [(0.0, 0.0), (-0.0, -0.0), (709.79, INF), (INF, INF), (-40, -1.0), (-INF, -1.0)]),
        ("log", [(1, 0.0), (0.0, -INF), (-0.0, -INF), (INF, INF), (-SMALLEST, NAN), (-INF, NAN)]),
    ],
)
def test_special_values_are_those_of_c(name, pairs):
    for x, expected in [*pairs, (NAN, NAN)]:
        assert repr(getattr(elementary, name)(x)) == repr(expected), x  # Tells the two zeros apart.


def test_atan2_of_axes_diagonals_and_special_values_is_that_of_c():
    values = [sign * size for size in (0.0, SMALLEST, 1.0, LARGEST, INF, NAN) for sign in (1, -1)]
    for y, x in itertools.product(values, repeat=2):
        assert repr(elementary.atan2(y, x)) == repr(math.atan2(y, x)), (y, x)


@pytest.mark.skipif(sys.platform != "linux", reason="It reads an ELF file.")
def test_the_core_imports_no_function_whose_rounding_depends_on_the_platform(need):
    command = [need(shutil.which("nm"), "nm"), "-D", "--undefined-only", _core.__file__]
    names = re.findall(r"^\s*\w (\w+)", subprocess.check_output(command, text=True), re.MULTILINE)
    assert "PyFloat_FromDouble" in names
    inexact = r"a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma"
    assert [name for name in names if re.fullmatch(rf"_*c?({inexact}|cabs|carg)[fl]?(_finite)?", name)] == []
