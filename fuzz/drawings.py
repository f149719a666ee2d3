"""SVG drawings whose objects and layers are named with role words."""

import re
import tempfile
from pathlib import Path

import jounce as jn
from fuzz.dice import Dice
from fuzz.paths import path_data
from fuzz.play import play
from jounce._scene.drawing.words import read_words

_OPENING = (
    '<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
)
EXAMPLE = f'{_OPENING} width="99" height="99"><path d="M0 0H50V50Z"/><circle id="hinge" r="4"/></svg>'

_PLAIN = (
    "static decor hinge motor weld ropes rod spring bouncy slippery heavy weightless waiting ccw layer ball"
)
_VALUED = "bounce friction density speed heading spin frequency motor"
_VALUES = "1 05 0.001 0,9 10 30 0 00000000001 360 1000 100000 -90 -0,5 _45 =0.5"
_STYLES = (
    *('fill="red"', 'fill="none"', 'stroke="blue"', 'stroke="currentColor"', 'opacity=".5"', 'opacity="nan"'),
    *('fill="url(#a)"', 'fill-opacity="50%"', 'display="none"', 'stroke-width="1em"', 'stroke-opacity="0"'),
)


def _word(dice: Dice) -> str:
    if dice.one_in(2):
        return dice.pick(_VALUED.split()) + dice.pick(_VALUES.split())
    return dice.pick(_PLAIN.split())


def _attributes(dice: Dice, role: str = "") -> str:
    words = dice.several(3, lambda: _word(dice), dice.pick(" _-")) if dice.one_in(3) else ""
    text = f'{dice.pick(["id", "inkscape:label"])}="{role} {words}"'
    if dice.one_in(4):
        text += f" {dice.pick(_STYLES)}"
    if dice.one_in(5):
        text += f' clip-path="url(#clip{dice.below(2)})"'
    if dice.one_in(8):
        name, count = dice.pick([("rotate", 1), ("translate", 2), ("scale", 2), ("skewX", 1), ("matrix", 6)])
        text += f' transform="{name}({dice.numbers(count)})"'
    return text


def _object(dice: Dice, depth: int) -> str:
    def numbers(names: str) -> str:
        return " ".join(f'{name}="{dice.number()}"' for name in names.split())

    match dice.below(9 if depth < 3 else 8):
        case 0 | 1:
            return f"<rect {numbers('x y width height')} {_attributes(dice)}/>"
        case 2:
            return f"<circle {numbers('cx cy r')} {_attributes(dice)}/>"
        case 3 | 4:
            role = dice.pick(["hinge", "motor", "weld"])
            return f'<circle {numbers("cx cy")} r="{dice.pick([3, 9, 1e-9, 0])}" {_attributes(dice, role)}/>'
        case 5:
            role = dice.pick(["rope", "rod", "spring"])
            stroke = f'style="fill:none;stroke:red;stroke-width:{dice.pick(["2", dice.number()])}"'
            return (
                f'<polyline points="{dice.numbers(dice.pick([4, 6]))}" {stroke} {_attributes(dice, role)}/>'
            )
        case 6:
            return (
                f'<path d="{path_data(dice, 2)}" {_attributes(dice, dice.pick(["", "", "rope", "hinge"]))}/>'
            )
        case 7:
            return f'<rect width="100%" height="100%" {_attributes(dice)}/>'
    layer = dice.pick(["", 'inkscape:groupmode="layer"'])
    return f"<g {layer} {_attributes(dice)}>{dice.several(3, lambda: _object(dice, depth + 1))}</g>"


def generate(dice: Dice) -> str:
    width = dice.number() if dice.one_in(8) else 160
    objects = dice.several(7, lambda: _object(dice, 0))
    clips = "".join(f'<clipPath id="clip{number}">{_object(dice, 3)}</clipPath>' for number in range(2))
    return dice.damaged(f'{_OPENING} width="{width}" height="160">{clips}{objects}</svg>')


def parse(text: str) -> None:
    for name in re.findall('(?:id|label)="([^"]*)"', text):
        read_words(name)


def check(text: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "drawing.svg")
        file.write_bytes(text.encode(errors="surrogatepass"))
        play(jn.load_scene(file))
