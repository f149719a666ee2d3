"""A program that shows a scene, and answers each line of its input with the value of that expression."""

import json
import signal
import sys
import threading

import jounce as jn
from jounce._frames.frame import still_of
from jounce._scene.front import inside_of

scene = jn.Scene(size=(400, 300), gravity=(0, 0), background="#ffffcc")
scene.add_walls(top=True)
red = scene.add_body(jn.circle(30, fill="red"), position=(100, 150))
blue = scene.add_body(jn.rectangle((50, 50), fill="blue"), position=(200, 250))
keys, typed, clicks, pointers, top_speed = [], [], [], [], [0]


def line_count():
    return sum(len(getattr(layer, "lines", ())) for layer in still_of(scene.frame()).layers)


def on_text(character):
    if character == "!":
        raise LookupError("the user's own mistake")
    typed.append(character)


def on_step(_):
    if pointers and pointers[-1].action == "release":
        top_speed[0] = max(top_speed[0], red.velocity.x)


def answer():
    with open(0, closefd=False) as questions:  # Not sys.stdin, whose lock Python takes at its exit.
        for question in questions:
            try:
                with inside_of(scene).lock:
                    value = eval(question)
            except Exception as error:
                value = {"error": repr(error)}
            print(json.dumps(value, default=repr), flush=True)


scene.on("key", lambda event: keys.append([event.key, event.pressed, sorted(event.modifiers)]))
scene.on("text", on_text)
scene.on("click", clicks.append)
scene.on("pointer", pointers.append)
scene.on("step", on_step)

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A test run in the background ignores it.
    threading.Thread(target=answer, daemon=True).start()
    jn.show(scene, **json.loads(sys.argv[1]))
