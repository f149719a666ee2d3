import math

import numpy as np
import pytest
from PIL import ImageColor

from jounce._base import checks
from jounce._base.color import parse_color


def test_every_css_name_agrees_with_pillow():
    for name in ImageColor.colormap:
        assert parse_color("fill", name.upper()) == ImageColor.getcolor(name, "RGBA")


@pytest.mark.parametrize(
    ("value", "channels"),
    [
        ("#f80", (255, 136, 0, 255)),
        (" #11223344 ", (17, 34, 51, 68)),
        ("rgb(255 0 0 / 50%)", (255, 0, 0, 128)),
        ("rgba(1, 2, 3, 0)", (1, 2, 3, 0)),
        ("hsl(120, 100%, 25%)", (0, 128, 0, 255)),
        ("transparent", (0, 0, 0, 0)),
        ((1, 2, 3), (1, 2, 3, 255)),
        (np.array([1, 2, 3, 4]), (1, 2, 3, 4)),
    ],
)
def test_colour_notations(value, channels):
    assert parse_color("fill", value) == channels


def test_a_misspelt_colour_gets_a_suggestion():
    with pytest.raises(ValueError, match=r"fill is an unknown colour: 'nevy'\. Did you mean 'navy'"):
        parse_color("fill", "nevy")


@pytest.mark.parametrize("value", ["", "#12", "currentColor", "rgb(1)", "red blue", (1, 2), (0, 0, 256), 5])
def test_what_is_no_colour_is_refused(value):
    with pytest.raises((TypeError, ValueError), match="fill"):
        parse_color("fill", value)


@pytest.mark.parametrize(
    ("check", "value", "error"),
    [
        (checks.number, math.nan, ValueError),
        (checks.number, -math.inf, ValueError),
        (checks.number, 10**400, ValueError),
        (checks.number, "1", TypeError),
        (checks.number, True, TypeError),
        (checks.positive, 0, ValueError),
        (checks.integer, 1.0, TypeError),
        (checks.integer, -1, ValueError),
        (checks.flag, 1, TypeError),
        (checks.pair, "12", TypeError),
        (checks.pair, (1, 2, 3), TypeError),
        (checks.pair, (1, math.nan), ValueError),
        (checks.size, (1, -1), ValueError),
        (checks.function, 3, TypeError),
    ],
)
def test_a_bad_argument_is_named(check, value, error):
    with pytest.raises(error, match="speed"):
        check("speed", value)


def test_numpy_values_come_out_as_python_values():
    values = checks.number("x", np.float32(2)), checks.integer("x", np.int8(2)), checks.flag("x", np.True_)
    assert [type(value) for value in values] == [float, int, bool]
