"""What `inspect` says of a drawing's objects."""

import re

import numpy as np
import pytest
from PIL import Image


@pytest.fixture
def inspect(jounce, played, tmp_path):
    def run(content, *options):
        (file := tmp_path / "a.svg").write_text(
            f'<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100">{content}</svg>', "utf-8"
        )
        return jounce("inspect", file, *options)

    return run


def listed(result):
    lines = result.out.partition("from back to front:\n")[2].splitlines()
    return [re.sub(r"(?<=\S)  +", " | ", line) for line in lines]


def test_a_soft_body_is_reported(inspect):
    result = inspect(
        '<circle id="jn-soft" cx="50" cy="50" r="9"/><circle id="jn-soft08" cx="90" cy="50" r="9"/>'
    )
    assert listed(result) == [
        "  'jn-soft' | body that moves (jn-soft): by its name",
        "  'jn-soft08' | body that moves (jn-soft 0.8): by its name",
    ]


def test_each_object_is_listed_with_what_it_became_and_why(inspect):
    result = inspect("""<rect width="200" height="100" fill="navy"/>
        <g id="Layer static"><rect id="floor" y="90" width="200" height="9"/></g>
        <g id="cart"><circle id="wheel bouncy" cx="50" cy="50" r="9"/>
        <circle id="motor spin40" cx="50" cy="50" r="2"/></g>
        <g><g id="cat"><circle cx="90" cy="50" r="9"/><circle cx="99" cy="50" r="9"/></g></g>
        <circle id="old" r="9" display="none"/><circle id="ghost" r="9" fill="none"/>
        <circle id="hinge" cx="150" cy="20" r="2"/>""")
    assert listed(result) == [
        "  <rect> on line 1 | background: it covers the page",
        "  'Layer static' | looked through: it is named as a layer",
        "    'floor' | static body: by the name of 'Layer static'",
        "  'cart' | looked through: it holds 'wheel bouncy', which has a role",
        "    'wheel bouncy' | body that moves (bounce 0.8): by its name",
        "    'motor spin40' | motor joining 'wheel bouncy' to the page (spin 40): by its name",
        "  'cat' | body that moves: a group is one body",
        "  'old' | nothing: it is hidden",
        "  'ghost' | nothing: it draws nothing",
        "  'hinge' | body that moves: it is named as a hinge, but it touches nothing that moves",
        "Note: 'hinge' is an ordinary body: a hinge has its middle on a body that moves.",
    ]


def test_a_name_stays_text_on_one_line_and_a_warning_comes_once(inspect):
    result = inspect('<circle id="_x1B_[2J&#10;[b]\u202e\x9b" r="9" fill="bleu"/>')
    assert listed(result) == [r"  '\x1b[2J\n[b]\u202e\x9b' | body that moves: no word gives it a role"]
    assert result.err.count("Warning") == 1


def test_a_drawing_that_cannot_be_played_is_still_inspected(inspect):
    result = inspect('<circle id="bounce80" r="9"/>')
    assert result.status == 0
    assert re.search("convex pieces.*cannot be played.*bounce must be", result.out, re.DOTALL)


def test_an_image_and_one_element_have_no_list(inspect, jounce):
    Image.new("RGB", (8, 8)).save("a.png")
    for result in (jounce("inspect", "a.png"), inspect('<circle id="a" r="9"/>', "--name", "a")):
        assert result.out.splitlines()[-1].startswith("convex pieces")


@pytest.mark.parametrize("flags", [("--background", "black"), ("--theme", "midnight")])
def test_the_key_can_be_read_on_a_dark_ground(flags, jounce):
    jounce("inspect", "I", *flags, "-o", "a.png")
    assert (np.asarray(Image.open("a.png"))[-40:, :, :3].min(axis=2) > 200).sum() > 1000
