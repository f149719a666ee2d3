import csv
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image, ImageColor

import jounce as jn
from jounce._scene.input import emit

PALETTE = ("#f0564a", "#ffb020", "#18b394", "#2f7df0", "#9b5de5")
SENTENCE = "The quick brown fox jumps over the lazy dog, and then it takes a long nap in the sun."


def colors_in(image):
    counts = image.convert("RGB").getcolors(1 << 20)
    return {color for count, color in counts if count > 200}


def test_hello_is_readable_at_first_and_ends_still_on_the_floor(jounce):
    assert jounce("drop", "Hello", "--color", ",".join(PALETTE), "-o", "hello.gif").status == 0
    with Image.open("hello.gif") as gif:
        first = np.array(gif.convert("RGB"), int)
        seconds = 0
        for index in range(gif.n_frames):
            gif.seek(index)
            seconds += gif.info["duration"] / 1000
        last = np.array(gif.convert("RGB"), int)
    assert first.shape == (450, 800, 3)
    assert 1.5 < seconds < 6
    for color in PALETTE:
        rows = [
            np.nonzero(np.abs(frame - ImageColor.getrgb(color)).max(axis=2) < 12)[0]
            for frame in (first, last)
        ]
        assert len(rows[1]) == pytest.approx(len(rows[0]), rel=0.05)
        assert rows[0].max() < 270
        assert rows[1].max() == pytest.approx(450 * 0.93, abs=12)


@pytest.mark.parametrize(
    ("words", "size"),
    [
        ("I", "800x450"),
        (SENTENCE, "800x450"),
        ("Two words", "360x640"),
        ("x" * 70, "1920x1080"),
        (r"a\nb", "64x64"),
    ],
)
def test_text_fits_the_scene_without_overlap_and_comes_to_rest(jounce, played, words, size):
    jounce("drop", words, "--size", size)
    scene = played.scene
    assert "".join(body.art.name for body in scene.bodies) == words.replace(" ", "").replace(r"\n", "")
    outlines = [body.outline for body in scene.bodies]
    ink = shapely.union_all(outlines)
    assert ink.area == pytest.approx(sum(shapely.area(outlines)))
    assert shapely.box(0, 0, *scene.size).contains(ink)
    left, top, right, bottom = ink.bounds
    assert max((right - left) / scene.size.x, 2 * (bottom - top) / scene.size.y) > 0.6
    scene.advance(8)
    assert scene.at_rest
    assert all(body.kind == "dynamic" for body in scene.bodies)
    assert shapely.box(-1, -1, *(scene.size + jn.Vec2(1, 1))).contains(
        shapely.union_all([b.outline for b in scene.bodies])
    )


def test_a_heap_of_small_letters_is_saved_until_it_is_still(jounce):
    result = jounce("drop", "ill " * 60, "--fps", 2, "-o", "heap.csv")
    assert (result.status, result.err) == (0, "")
    with Path("heap.csv").open(encoding="utf-8-sig") as file:
        assert 4 < float(list(csv.DictReader(file))[-1]["time"]) < 7


@pytest.mark.parametrize("seed", [0, 13, 136])
def test_a_large_heap_comes_to_rest_by_itself(jounce, played, seed):
    jounce("drop", SENTENCE * 4, "--seed", seed)
    played.scene.advance(12)
    assert played.scene.at_rest


def test_a_touch_takes_away_the_drag_that_ended_the_fall(jounce, played):
    jounce("drop", "O")
    [letter] = played.scene.bodies
    played.scene.advance(3)
    assert letter.drag > 0
    emit(played.scene, "click", jn.PointerEvent(letter.position, "press"))
    assert (letter.drag, letter.angular_drag) == (0, 0)


def test_colours_background_size_and_scale(jounce):
    options = ["--color", "rgb(255, 0, 0),blue", "--color", "lime", "--background", "black"]
    jounce("drop", "HHH", *options, "--size", "200x100", "--scale", 2, "--duration", 0.1, "-o", "a.png")
    with Image.open("a.png") as image:
        assert image.size == (400, 200)
        assert colors_in(image) >= {(255, 0, 0), (0, 0, 255), (0, 255, 0), (0, 0, 0)}
    jounce("drop", "H", "--background", "none", "--duration", 0.1, "-o", "a.png")
    with Image.open("a.png") as image:
        assert image.getpixel((0, 0))[3] == 0


def test_the_seed_decides_the_fall(jounce, played):
    def ending(seed):
        jounce("drop", "Hello", "--seed", seed)
        played.scene.advance(2)
        return played.scene.positions.tolist()

    assert ending(1) == ending(1) != ending(2)


def test_files_fall_whole_among_the_letters(jounce, played, drawing):
    Image.new("RGB", (30, 30), "red").save("tile.png")
    jounce("drop", drawing, "Hi", "tile.png", "yo")
    frame, tile, *letters = played.scene.bodies
    assert len(frame.outline.interiors) == 1
    assert tile.art.size.x == pytest.approx(tile.art.size.y)
    assert [letter.art.name for letter in letters] == list("Hiyo")


@pytest.mark.parametrize("words", ["3.14", "Node.js", "and/or", "Wait...", "example.com", "1/2", "docs"])
def test_words_with_dots_and_slashes_are_text(jounce, played, tmp_path, words):
    (tmp_path / "docs").mkdir()
    jounce("drop", words)
    assert "".join(body.art.name for body in played.scene.bodies) == words


@pytest.mark.parametrize(
    "name", ["logo.svg", "My Logo.PNG", "logo.sgv", "./logo", "art/logo.xyz", r"C:\art\logo"]
)
def test_a_missing_file_is_an_error_unless_it_is_said_to_be_text(jounce, played, name):
    result = jounce("drop", name)
    assert (result.status, result.err) == (
        1,
        f"Error: There is no file {name}. If it is meant as text, add --text.\n",
    )
    assert jounce("drop", "--text", name).status == 0
    assert len(played.scene.bodies) == len(name.replace(" ", ""))


@pytest.mark.parametrize("command", ["drop", "tags"])
def test_softness_makes_every_piece_soft(jounce, played, command):
    assert jounce(command, "I", "--softness", "0.25", "--size", "160x120").status == 0
    assert [body.softness for body in played.scene.bodies] == [0.25]
    assert "--softness must be at most 1" in jounce(command, "I", "--softness", "2").err


def test_a_wrapped_line_keeps_the_direction_of_its_paragraph(jounce, played):
    jounce("drop", "جديد اليوم iPhone وصل", "--size", "600x600")
    places = {body.name: body.position for body in played.scene.bodies}
    assert abs(places["ص"].y - places["o"].y) < 40
    assert places["ص"].x < places["i"].x < places["e"].x
