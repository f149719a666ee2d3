"""A machine to look at."""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

import jounce as jn

_COLUMNS, _ROWS = 4, 3


def save(machine, file, start, end):
    """The time from `start` to `end`, as a contact sheet in a PNG or as an animation in any other format."""
    scene = machine.scene
    scene.advance(start)
    if file.suffix != ".png":
        jn.export(scene, file, duration=end - start)
        return
    width, height = (round(side / 2) for side in scene.size)
    sheet = Image.new("RGB", (_COLUMNS * (width + 2), _ROWS * (height + 2)))
    with tempfile.TemporaryDirectory() as folder:
        still = Path(folder) / "still.png"
        for i in range(_COLUMNS * _ROWS):
            corner = i % _COLUMNS * (width + 2), i // _COLUMNS * (height + 2)
            jn.export(scene.frame(), still, scale=0.5)
            with Image.open(still) as picture:
                sheet.paste(picture, corner)
            ImageDraw.Draw(sheet).text(corner, f" {scene.time:.2f} s", fill="black")
            scene.advance((end - start) / (_COLUMNS * _ROWS - 1))
    sheet.save(file)
