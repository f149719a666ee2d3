"""What a page sends, one message a line. It is delivered to a playing scene with no socket in between."""

import contextlib

import jounce as jn
from fuzz.dice import Dice
from fuzz.play import play
from jounce._live.controls import CONTROLS
from jounce._live.inputs import Input
from jounce._live.options import Options
from jounce._live.playback import Playback
from jounce._live.web.audience import Audience
from jounce._live.web.messages import Seen, parse_message

EXAMPLE = '["touch",0,"press",0.5,0.5]\n["command","colliders"]\n["let go"]'

_BALL, _BOX = jn.circle(20), jn.rectangle((50, 30))
_KEYS = ['"left"', '"right"', '"up"', '"p"', '"r"', '"k"', '"f1"', '"escape"', '"é"']
_PLACES = ["0.5", "0.45", "0.25", "0.9", "0", "1", "-1", "100", "-100", "1e-320"]
_FIELDS = {
    '"touch"': [["0", "1", str(2**53)], ['"press"', '"move"', '"release"'], _PLACES, _PLACES],
    '"key"': [_KEYS, _KEYS, ["true", "false"], ["[]", '["ctrl"]', '["alt","shift"]'], ["false", "true"]],
    '"seen"': [["0", "1", "99", str(2**31 - 1)], ["64", "0", "1", "2", "300", "8193"]],
    '"text"': [['"a"', '"😀\\u202e"', f'"{"W" * 64}"']],
    '"tilt"': [_PLACES, _PLACES],
    '"command"': [[f'"{control.command}"' for control in CONTROLS]],
    '"let go"': [],
}
_WRONG = ["null", "true", "[]", "{}", "[[1]]", '""', '"1"', '"\\ud800"', '"\\u0000"', "[" * 500 + "]" * 500]


def _message(dice: Dice) -> str:
    kind = dice.pick(['"touch"'] * 3 + list(_FIELDS))
    fields = [kind, *map(dice.pick, _FIELDS[kind])]
    if dice.one_in(6):
        fields[dice.below(len(fields))] = dice.pick([*_WRONG, "NaN", "1e999", "9" * 400, dice.number()])
    return dice.damaged(f"[{','.join(fields)}]")


def generate(dice: Dice) -> str:
    return dice.several(12, lambda: _message(dice), "\n")


def parse(text: str) -> list[Input | Seen]:
    messages = []
    for line in text.split("\n"):
        with contextlib.suppress(ValueError):
            messages.append(parse_message(line))
    return messages


def check(text: str) -> None:
    scene = jn.Scene(size=(160, 120))
    scene.add_walls()
    scene.add_body(_BALL, position=(80, 60))
    scene.add_joint(jn.Hinge(scene.add_body(_BOX, position=(40, 30)), None, anchor=(30, 30)))
    audience = Audience(Playback(scene), Options())
    viewer = audience.join(len)
    viewer.receive(Seen(0, 64))
    for message in parse(text):
        viewer.receive(message)
        try:
            audience.tick(1 / 60)
        except (jn.JounceError, TypeError, ValueError) as error:
            raise AssertionError("a message that was accepted ended the show") from error
    play(scene)
