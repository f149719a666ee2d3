import os
import runpy
import signal
import sys
from pathlib import Path

import av
import numpy as np
import pygame
import pytest
from live.drivers import centre_of, until
from PIL import Image

import jounce as jn
from jounce._art.fonts.catalog import fallback_face
from jounce._live.options import Options
from jounce._live.playback import Playback
from jounce._live.window.screen import open_screen
from jounce._live.window.window import WindowView
from jounce._output.painter import Painter

RED = (255, 0, 0)


def test_a_resized_window_is_drawn_anew_and_still_aims_true(window):
    window.sees(RED, (100, 150))
    window.xdotool("windowmove", window.id, 0, 0, "windowsize", window.id, 1000, 600)
    window.sees(RED, (300, 300))
    row = window.screenshot()[300, 200:400, 1]
    assert np.count_nonzero((row > 8) & (row < 247)) <= 2, "the edges are not sharp"
    window.move(500, 500)
    window.press()
    window.release()
    window.program.until("clicks")
    assert window.program.ask("clicks[0].position") == pytest.approx([200, 250], abs=1)
    window.tap("Escape")
    assert (window.program.exit_code(), window.program.errors) == (0, "")


def test_screenshots_take_new_names_and_a_recording_survives_ctrl_c(window):
    program, folder = window.program, window.program.folder
    (folder / "jounce-001.png").write_text("mine")
    window.sees(RED, (100, 150))
    window.tap("Control", "s")
    until((folder / "jounce-002.png").exists)
    assert centre_of(np.asarray(Image.open(folder / "jounce-002.png")), RED) == pytest.approx((100, 150))
    assert (folder / "jounce-001.png").read_text() == "mine"

    window.tap("Control", "e")
    until(lambda: window.screenshot()[10:25, 330:390].mean() < 150, "it says that it is recording")
    program.ask("setattr(red, 'position', (300, 100))")
    program.until(f"scene.time > {program.ask('scene.time') + 0.5}")
    program.process.send_signal(signal.SIGINT)
    program.exit_code()
    with av.open(folder / "jounce-001.mp4") as clip:
        frames = [frame.to_ndarray(format="rgb24") for frame in clip.decode(video=0)]
    assert len(frames) >= 14
    assert centre_of(frames[0], RED) == pytest.approx((100, 150), abs=1)
    assert centre_of(frames[-1], RED) == pytest.approx((300, 100), abs=1)
    assert len(list(folder.iterdir())) == 4


def test_with_no_display_it_names_the_other_ways(launch, no_desktop):
    if sys.platform != "linux":
        pytest.skip("only Linux can be without a display")
    program = launch(no_desktop)
    assert program.exit_code() == 1
    assert all(words in program.errors.splitlines()[-1] for words in ("no display", "-o", "--browser"))
    assert program.errors.startswith("Traceback")


@pytest.fixture
def unseen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


@pytest.fixture
def scene():
    scene = jn.Scene(size=(400, 200), gravity=(0, 0))
    scene.add_body(jn.circle(20), position=(100, 100))
    scene.add_body(jn.circle(20), position=(300, 100))
    return scene


@pytest.fixture
def view(unseen, scene):
    with open_screen("test", scene.size) as screen:
        yield WindowView(Playback(scene), screen, Options())


def post(kind, **fields):
    pygame.event.post(pygame.Event(kind, **fields))


def test_two_fingers_drag_two_bodies(view, scene):
    for kind, ys in ((pygame.FINGERDOWN, (0.5, 0.5)), (pygame.FINGERMOTION, (0.2, 0.8))):
        post(kind, finger_id=7, x=0.25, y=ys[0])
        post(kind, finger_id=8, x=0.75, y=ys[1])
    post(pygame.MOUSEBUTTONDOWN, pos=(100, 100), button=1, touch=True)
    for _ in range(20):
        view.tick(0.1)
    assert scene.positions == pytest.approx(np.array([(100, 40), (300, 160)]), abs=1)


def test_a_gamepad_tilts_and_quits(view, scene):
    for value, gravity in ((-32768, (-980, 0)), (3000, (0, 0))):
        post(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTX, value=value)
        view.tick(0)
        assert scene.gravity == pytest.approx(gravity)
    post(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_BACK)
    view.tick(0)
    assert not view.loop.running


@pytest.mark.parametrize("before", ["", "← שלום "])
def test_a_hint_in_other_scripts_is_drawn_in_fonts_that_have_them(view, scene, need, before):
    need(fallback_face("投げる", 400, italic=False, colored=False), "a Japanese font")
    pictures = []
    for scene.hint in (before + "投げる", before + "落とす"):
        view.tick(0)
        pictures.append(pygame.surfarray.array3d(view._screen.window.get_surface()))
    assert not np.array_equal(*pictures), "both are rows of empty boxes"


def test_a_scene_that_does_not_change_is_not_drawn_again(view, scene, monkeypatch):
    view.tick(0)
    drawn = []
    monkeypatch.setattr(Painter, "draw_into", lambda _, frame, *args, **options: drawn.append(frame))
    until(lambda: view.tick(0.1) or view.loop.fps < 30, "it slows down")
    assert drawn == []
    scene.bodies[0].velocity = (10, 0)
    view.tick(0.1)
    assert (len(drawn), view.loop.fps) == (1, 60)


def test_it_closes_after_the_duration_and_leaves_pygame_as_it_was(unseen, scene):
    before = (
        pygame.display.get_init(),
        pygame.font.get_init(),
        {**os.environ, "PYGAME_HIDE_SUPPORT_PROMPT": "1"},
    )
    jn.show(scene, duration=0.2)
    assert scene.time > 0
    assert (pygame.display.get_init(), pygame.font.get_init(), dict(os.environ)) == before


def test_a_missing_package_is_named_with_its_install_command(scene, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    with pytest.raises(jn.JounceError, match="pip install pygame-ce"):
        jn.show(scene)


@pytest.mark.parametrize(
    "options", [{"fps": 0}, {"scale": -1}, {"duration": 0}, {"port": 70000}, {"host": ""}, {"browser": "yes"}]
)
def test_bad_options_are_named(scene, options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        jn.show(scene, **options)


def test_the_pygame_example_can_be_won(unseen, monkeypatch):
    game = runpy.run_path(Path(__file__).parents[2] / "examples" / "pygame_loop.py")
    level = game["Level"]("HI")
    while not level.over:
        level.fire(next(letter for letter in level.letters if not letter.removed).position)
        level.scene.advance(2)
    assert level.standing == 0

    click = pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(600, 300), button=1)
    events, shown = iter([[click], [pygame.Event(pygame.QUIT)]]), []
    monkeypatch.setattr(pygame.event, "get", lambda: next(events))
    monkeypatch.setattr(pygame.display, "flip", lambda: shown.append(pygame.display.get_surface().copy()))
    game["main"]()
    assert centre_of(pygame.surfarray.array3d(shown[0]), (228, 87, 46)) == pytest.approx((325, 660), abs=10)
