"""Path data. An input's first line is the stroke's width and whether to fill."""

import math

import jounce as jn
from fuzz.dice import Dice
from fuzz.play import drop
from jounce._geometry import affine, outlines, paths

EXAMPLE = "2 fill\nM0 0H90Q40 40 90 90H0Z"

_COUNTS = {"L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "M": 2, "Z": 0}


def path_data(dice: Dice, most: int = 5) -> str:
    def command() -> str:
        letter = dice.pick("LLHVCSQTAAMZlhvcsqtamz")
        if letter in "Aa":
            return f"{letter}{dice.numbers(3)} {dice.below(2)} {dice.below(2)} {dice.numbers(2)}"
        return letter + dice.numbers(_COUNTS[letter.upper()] * (1 + dice.one_in(8)))

    return f"M{dice.numbers(2)}{command()}{dice.several(most, command, dice.pick(['', ' ']))}"


def generate(dice: Dice) -> str:
    paint = dice.pick(["0 fill", "0 fill", "2 fill", "3 none", "40 none", "0.001 none", "5000 fill"])
    return f"{paint}\n" + dice.damaged(dice.pick(["", "F0 ", "F1"]) + path_data(dice, 10))


def parse(text: str) -> None:
    """The quick grammar and the parser must agree on what can be read."""
    data = text.partition("\n")[2]
    data = data[paths.split_fill_rule(data)[1] :]
    try:
        segments = paths.parse_path(data)
    except jn.ArtError as error:
        if "within" not in str(error) and data and paths.readable_length(data) == len(data):
            raise AssertionError("the grammar reads what the parser refuses") from error
        raise
    assert paths.readable_length(data) == len(data) or data.lstrip()[:1] in ",", "the grammar stops early"
    extent = affine.extent(paths.control_bounds(segments))
    assert math.isfinite(extent), "a point is not finite"
    paths.write_path(segments, extent)
    paths.flatten(segments, outlines.curve_tolerance(extent))


def check(text: str) -> None:
    paint, _, data = text.partition("\n")
    width, fill = paint.split()
    stroke = {"stroke": "navy", "stroke_width": float(width)} if float(width) else {}
    drop(jn.path(data, fill="red" if fill == "fill" else None, **stroke))
