"""Path data. An input's first line is the stroke's width and whether to fill."""

import jounce as jn
from fuzz.dice import Dice
from fuzz.play import drop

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


def check(text: str) -> None:
    paint, _, data = text.partition("\n")
    width, fill = paint.split()
    stroke = {"stroke": "navy", "stroke_width": float(width)} if float(width) else {}
    drop(jn.path(data, fill="red" if fill == "fill" else None, **stroke))
