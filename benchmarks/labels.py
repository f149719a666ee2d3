"""A score that changes in every frame: as a label, and as a body of new text."""

from __future__ import annotations

import itertools
from functools import partial
from typing import Any

import jounce as jn
from benchmarks.measure import Row, peak_memory, timed

PROGRAM = """
import jounce as jn
scene, renderer = jn.Scene(background="white"), jn.Renderer()
label = scene.add_label("")
for number in range({}):
    label.text, label.color = f"Score {{number}}", (number % 256, number // 256 % 256, 0)
    renderer.render(scene.frame())
"""


def run(quick: bool) -> list[Row]:
    frames, many = (3, 200) if quick else (40, 20_000)
    labelled, built, renderer = jn.Scene(background="white"), jn.Scene(background="white"), jn.Renderer()
    label, numbers = labelled.add_label("", position=(400, 40)), itertools.count(10_000, 37)

    def change_label() -> None:
        for number in itertools.islice(numbers, frames):
            label.text, label.position = f"Score {number}", (400 + number % 9, 40)
            label.color = (number % 256, 0, 0)
            renderer.render(labelled.frame())

    def replace_body() -> None:
        for number in itertools.islice(numbers, frames):
            art = jn.text(f"Score {number}", font_size=24, fill="navy")
            body = built.add_body(art, position=(400, 40), kind="static", solid=False)
            renderer.render(built.frame())
            body.remove()

    def add_text(**options: Any) -> None:
        for number in itertools.islice(numbers, frames):
            built.add_body(jn.text(f"Score {number}", font_size=24, fill="navy"), **options).remove()

    works = change_label, replace_body, partial(add_text, kind="static", solid=False), add_text
    ours, theirs, scenery, solid = (1000 * seconds / frames for seconds in timed(*works))
    growth = peak_memory(PROGRAM.format(many)) - peak_memory(PROGRAM.format(many // 10))
    quality = f"{many:,} changes take {growth:+.1f} MB more than {many // 10:,}"
    return [
        Row("Change a score and draw it", ours, theirs, "ms", "a body of new text", 10, quality, growth < 2),
        Row("A new line of text as a body that is not solid", scenery, solid, "ms", "a solid one", 1 / 2),
    ]
