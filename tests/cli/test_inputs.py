"""No command writes over a file that it has read."""

import os
from pathlib import Path

import pytest
from PIL import Image


def refused(result):
    return result.status == 1 and "which is an input" in result.err


@pytest.mark.parametrize("command", ["drop", "title", "tags", "fill", "play", "inspect"])
def test_each_command_keeps_its_drawing(command, jounce, drawing):
    before = drawing.read_bytes()
    assert refused(jounce(command, drawing, "--size", "64x64", "-o", drawing.name))
    assert drawing.read_bytes() == before


@pytest.mark.parametrize("link", ["hard", "symbolic", None])
def test_by_any_spelling_or_link(link, symlink, jounce, drawing):
    Path("sub").mkdir()
    if link:
        (os.link if link == "hard" else symlink)(drawing, "other.svg")
    assert refused(jounce("play", drawing, "-o", "other.svg" if link else f"sub/../{drawing.name}"))


@pytest.mark.parametrize("detour", ["missing", "{}"])
def test_by_a_way_through_a_folder_that_is_not_there(detour, jounce, drawing):
    assert refused(jounce("play", drawing, "-o", f"{detour.format(drawing.name)}/../{drawing.name}"))


@pytest.mark.parametrize("output", ["007.png", "%03d.png", "no/such/../../%03d.png"])
def test_what_a_script_or_a_drawing_reads_is_an_input_too(output, jounce):
    Image.new("RGB", (9, 9), "red").save("007.png")
    Path("a.py").write_text(
        "import jounce as jn\nart = jn.load_art('007.png')\ndef build(): return jn.Scene((9, 9))"
    )
    Path("a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">'
        '<image href="007.png" width="9" height="9"/></svg>'
    )
    assert refused(jounce("play", "a.py", "-o", output))
    assert refused(jounce("play", "a.svg", "-o", output))


def test_what_a_callback_reads_during_the_export_is_an_input_too(jounce):
    Image.new("RGB", (9, 9), "red").save("coin.png")
    before = Path("coin.png").read_bytes()
    Path("a.py").write_text(
        "import jounce as jn\n"
        "def build():\n"
        "    scene = jn.Scene((30, 30))\n"
        "    scene.at(0.05, lambda scene: scene.add_body(jn.load_art('coin.png')))\n"
        "    return scene"
    )
    assert refused(jounce("play", "a.py", "--duration", "0.1", "-o", "coin.png"))
    assert Path("coin.png").read_bytes() == before


def test_an_earlier_output_is_replaced(jounce):
    for _ in range(2):
        assert jounce("demo", "ball", "--duration", "0.1", "-o", "a.svg").status == 0
