import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import jounce as jn

SCRIPT = """\
import jounce as jn

DURATION = 0.5

def build(seed=0):
    scene = jn.Scene(size=(100, 80), seed=seed)
    scene.add_body(jn.circle(10), position=(50, 0), name="first")
    return scene

if __name__ == "__main__":
    raise RuntimeError("This is for python alone.")
"""


def test_help_imports_no_heavy_library():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "jounce", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert all(command in result.stdout for command in ("drop", "play", "demo", "inspect"))
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "shapely", "av", "pygame", "PIL"}


def test_a_drawing_is_saved_at_its_own_size_or_fitted_to_another(jounce, drawing):
    assert jounce("play", drawing, "-o", "own.png").out == "Saved own.png\n"
    jounce("play", drawing, "--size", "400x400", "-o", "fitted.png")
    with Image.open("own.png") as own, Image.open("fitted.png") as fitted:
        assert (own.size, own.getbbox()) == ((200, 100), pytest.approx((20, 60, 80, 100), abs=1))
        assert (fitted.size, fitted.getbbox()) == ((400, 400), pytest.approx((40, 220, 160, 300), abs=2))


def test_a_script_is_saved_for_its_duration(jounce):
    Path("scene.py").write_text(SCRIPT, encoding="utf-8-sig", newline="\r\n")
    assert jounce("play", "scene.py", "--fps", 10, "-o", "%02d.png").status == 0
    assert len(list(Path().glob("*.png"))) == 5


def test_a_script_is_read_afresh_for_each_build_and_gets_the_options(jounce, played):
    Path("scene.py").write_text(SCRIPT)
    jounce(
        "play",
        "scene.py",
        "--seed",
        7,
        "--size",
        "400x400",
        "--background",
        "red",
        "--browser",
        "--port",
        8123,
    )
    assert (played.watch, played.browser, played.port) == (Path("scene.py"), True, 8123)
    assert (played.room, played.scale) == ((400, 400), 1)
    assert (played.scene.seed, played.host) == (7, "127.0.0.1")
    Path("scene.py").write_text(SCRIPT.replace("first", "again"))
    frame = played.build().frame()
    assert frame.names == ("again",)
    assert jn.Renderer().render(frame)[-1, 0].tolist() == [255, 0, 0, 255]


def test_a_script_imports_its_neighbours_and_may_lack_a_seed(jounce, played):
    Path("game").mkdir()
    Path("game/next_door.py").write_text("WIDTH = 321")
    Path("game/main.py").write_text(
        "import jounce, next_door\nbuild = lambda: jounce.Scene(size=(next_door.WIDTH, 9))"
    )
    result = jounce("play", "game/main.py", "--seed", 1)
    assert played.scene.size == (321, 9)
    assert (played.scene.seed, result.err) == (1, "")
    Path("game/next_door.py").write_text("WIDTH = 45")
    assert played.build().size == (45, 9)


def test_a_script_runs_as_it_would_under_python_and_the_output_stays_where_it_was_asked(jounce):
    Path("game").mkdir()
    Path("game/out.png").write_text("Mine")
    Path("game/far_off.py").write_text("WIDTH = 32")
    Path("game/main.py").write_text(
        "import argparse, os, jounce, far_off\n"
        "argparse.ArgumentParser().parse_args()\n"
        "os.chdir('game')\n"
        "jounce.show(jounce.Scene(size=(far_off.WIDTH, 9), background='red'))"
    )
    here = Path.cwd()
    Path("link.py").symlink_to("game/main.py")
    sys.argv = ["jounce", "play", "link.py"]
    assert jounce("play", "link.py", "-o", "out.png").err == ""
    assert (here / "game/out.png").read_text() == "Mine"
    with Image.open(here / "out.png") as picture:
        assert picture.size == (32, 9)


def test_a_script_that_shows_what_it_builds_is_played_once(jounce, played):
    Path("scene.py").write_text(SCRIPT + "jn.show(build(seed=3))")
    assert jounce("play", "scene.py", "--seed", 7).status == 0
    assert played.scene.seed == 7


def test_an_exit_while_a_script_is_saved_is_an_error(jounce):
    Path("scene.py").write_text(
        SCRIPT.replace("    return", "    scene.at(0.1, lambda _: exit())\n    return")
    )
    result = jounce("play", "scene.py", "-o", "out.gif")
    assert (result.status, list(Path().glob("*.gif"))) == (1, [])
    assert "before anything was saved" in result.err


def test_the_seed_reaches_all_that_a_build_with_no_parameter_makes(jounce, played):
    script = """\
import jounce as jn

def build():
    scene = jn.Scene(%s)
    scene.add_burst(jn.Particle(), count=5)
    scene.at(0, jn.actions.burst(jn.Particle(), count=5))
    scene.advance(0.1)
    return scene
"""
    places = []
    for options, flags in ("", ["--seed", 7]), ("seed=7", []), ("", []):
        Path("scene.py").write_text(script % options)
        assert jounce("play", "scene.py", *flags).err == ""
        places.append(played.scene.particles.positions)
    assert (places[0] == places[1]).all()
    assert (places[0] != places[2]).all()


def test_a_seed_that_comes_too_late_is_reported(jounce, played):
    Path("scene.py").write_text("import jounce\nscene = jounce.Scene()\nbuild = lambda: scene")
    assert jounce("play", "scene.py", "--seed", 1).err.startswith("Warning: --seed comes too late")
    assert played.scene.seed == 1


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("circle(10)", "circle(-10)", "ValueError: radius must be positive"),
        ("    return scene", "    scene.at(0.1, lambda s: 1 / 0)\n    return scene", "ZeroDivisionError"),
        ("def build(seed=0):", "def build(seed=0)", "SyntaxError"),
    ],
)
def test_a_scripts_error_shows_only_the_users_own_lines(jounce, old, new, shown):
    Path("scene.py").write_text(SCRIPT.replace(old, new))
    result = jounce("play", "scene.py", "-o", "out.gif")
    assert result.status == 1
    assert shown in result.err
    assert result.err.count("File ") == result.err.count('scene.py", line') == 1
    assert not Path("out.gif").exists()


def test_the_gallery_is_listed_with_descriptions(jounce):
    lines = jounce("demo").out.splitlines()
    assert [line.split()[0] for line in lines] == jn.demos.__all__
    assert lines[0].endswith("Drag and throw it.")


def test_a_demo_is_saved(jounce):
    jounce("demo", "ball", "--duration", 0.2, "--fps", 10, "--size", "320x240", "-o", "ball.gif")
    with Image.open("ball.gif") as gif:
        assert (gif.size, gif.n_frames) == ((320, 240), 2)


def test_inspect_prints_the_figures_and_draws_the_collider(jounce, drawing):
    lines = jounce("inspect", drawing, "-o", "look.png").out.splitlines()
    figures = {line[:16].strip(): line[16:] for line in lines}
    assert float(figures["area"].split()[0].replace(",", "")) == pytest.approx(2000, rel=0.01)
    assert [float(v) for v in figures["centre of mass"].strip("()").split(",")] == pytest.approx(
        [52, 30], abs=0.1
    )
    assert (figures["islands"], figures["holes"]) == ("1", "1")
    with Image.open("look.png") as image:
        pixels = np.array(image.convert("RGB"), int)
    for color in [(0, 128, 128), (235, 0, 120)]:
        assert (np.abs(pixels - color).max(axis=2) < 60).sum() > 300


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["drop"], "Missing argument"),
        (["drip"], "No such command"),
        (["drop", ""], "empty"),
        (["drop", "x" * 5001], "the most is 5,000"),
        (["drop", "a", "--color", "gren"], "--color is an unknown colour: 'gren'. Did you mean 'green'?"),
        (["drop", "a", "--background", "[/bold]"], "'[/bold]'"),
        (["drop", "a", "--duration", "nan"], "--duration must be finite"),
        (["drop", "a", "--fps", "fast"], "--fps"),
        (["drop", "a", "--scale", "-1"], "--scale must be positive"),
        (["drop", "a", "--size", "-5x7"], "--size must be two numbers"),
        (["drop", "a", "--seed", "-1"], "--seed must be from 0"),
        (["drop", "a", "--font", "gone.ttf"], "gone.ttf"),
        (["drop", "a\U0010fffd"], "10FFFD"),
        (["drop", "a", "--port", "80"], "need --browser"),
        (["drop", "a", "--browser"], "not both"),
        (["drop", "a", "-o", "out.xyz"], ".xyz"),
        (["drop", "a", "-o", "old.gif/out.gif"], "old.gif"),
        (["drop", "empty.svg"], "empty.svg"),
        (["drop", "\x1b]0;title\x07\x9b.svg"], r"\x1b]0;title\x07\x9b.svg"),
        (["play", "gone.svg"], "gone.svg"),
        (["play", "gone.py"], "Cannot read"),
        (["play", "empty.py"], "needs a function build()"),
        (["play", "nothing.py"], "returned nothing"),
        (["demo", "canon"], "There is no demo 'canon'. The demos are ball,"),
        (["inspect", "word", "--width", "5"], "are for files"),
    ],
)
def test_bad_input_gets_a_line_or_two_and_spares_the_old_file(jounce, arguments, words):
    for name, text in {
        "old.gif": "old",
        "empty.svg": "",
        "empty.py": "",
        "nothing.py": "def build(): pass",
    }.items():
        Path(name).write_text(text)
    result = jounce(arguments[0], "-o", "old.gif", *arguments[1:])
    assert result.status in (1, 2)
    assert result.err.startswith("Error: ")
    assert words in result.err
    assert len(result.err.splitlines()) <= 2
    assert (len(list(Path().iterdir())), Path("old.gif").read_text()) == (4, "old")


def test_an_interrupt_is_quiet_and_leaves_no_file(jounce, request):
    # A run that was started in the background inherits an ignored SIGINT.
    request.addfinalizer(
        partial(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
    )
    stop = "    scene.at(0.2, lambda _: __import__('signal').raise_signal(2))\n    return scene"
    Path("scene.py").write_text(SCRIPT.replace("    return scene", stop))
    result = jounce("play", "scene.py", "-o", "out.gif")
    assert (result.status, result.err.strip(), list(Path().iterdir())) == (130, "", [Path("scene.py")])


@pytest.mark.parametrize("name", ["explosion", "fireworks", "fountain"])
def test_the_seed_reaches_the_particles_of_a_demo(jounce, played, name):
    def particles(seed):
        assert jounce("demo", name, "--seed", seed).err == ""
        played.scene.advance(0.8)
        return played.scene.particles.positions.tolist()

    assert particles(1) == particles(1) != particles(2)


@pytest.mark.parametrize("option", [("--background", "red"), ("--theme", "midnight")])
def test_a_background_that_a_drawing_hides_is_told_of(jounce, tmp_path, option):
    (tmp_path / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="60">'
        '<rect id="sky" width="99" height="60" fill="tan" stroke="black"/></svg>'
    )
    assert "'sky' fills the picture" in jounce("play", "a.svg", "-o", "a.png", *option).err
