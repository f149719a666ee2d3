import os
import signal
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
from frames.scripted import Scripted
from output.clips import tumble
from output.readers import video_frames

import jounce as jn

# Each case is a fork of one process, which has imported everything once.
PROGRAM = """
import os, pathlib, signal, sys, warnings
import jounce as jn, jounce._export, jounce._page.writer, jounce._output.pixels.video

warnings.simplefilter("ignore")

def scene_that(act):
    scene = jn.Scene(size=(64, 48))
    scene.add_body(jn.circle(9), position=(30, 10))
    scene.at(0.15, lambda _: act())
    return scene

def apart(act):
    if not (child := os.fork()):
        act()
        os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])

def terminate():
    os.kill(os.getpid(), signal.SIGTERM)
"""
forks = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can safely fork a program like this")


def statuses(folder, program):
    command = [sys.executable, "-c", PROGRAM + textwrap.dedent(program)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.stderr == ""
    return [int(word) for word in done.stdout.split()]


def names(folder):
    return sorted(file.name for file in folder.iterdir())


@forks
def test_a_terminated_export_leaves_the_old_file_and_dies_of_that_signal(tmp_path):
    files = [f"a.{x}" for x in ["gif", "mp4", "webp", "png", "svg", "json", "csv", "wav", "html"]]
    for file in files:
        (tmp_path / file).write_text("old")
    program = f"""
        for number in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)
            scene = scene_that(lambda: os.kill(os.getpid(), number))
            for file in {[*files, "%d.png", "frames/%04d.png"]}:
                print(apart(lambda: jn.export(scene, file, duration=1)))
            print(apart(lambda: jn.export_strobe(scene, "a.png", duration=1)))
    """
    assert statuses(tmp_path, program) == [-signal.SIGTERM] * 12 + [-signal.SIGHUP] * 12
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == dict.fromkeys(files, "old")


@forks
def test_frames_are_put_back_however_many_signals_come_while_they_are_moved(tmp_path):
    (tmp_path / "0.png").write_text("old")
    program = """
        replace, moves = pathlib.Path.replace, []

        def disturbed(source, target):
            moves.append(target)
            if len(moves) > 3:
                terminate()
            return replace(source, target)

        pathlib.Path.replace = disturbed
        print(apart(lambda: jn.export(scene_that(lambda: None), "%d.png", duration=0.3)))
    """
    assert statuses(tmp_path, program) == [-signal.SIGTERM]
    assert (names(tmp_path), (tmp_path / "0.png").read_text()) == (["0.png"], "old")


@forks
def test_an_export_goes_on_if_the_signal_is_ignored_handled_or_for_a_child(tmp_path):
    program = """
        jn.export(scene_that(lambda: print(apart(terminate))), "child.csv", duration=0.3)
        for name, handler in (("ignored", signal.SIG_IGN), ("handled", lambda number, _: print(number))):
            signal.signal(signal.SIGTERM, handler)
            jn.export(scene_that(terminate), f"{name}.csv", duration=0.3)
            assert signal.getsignal(signal.SIGTERM) is handler
    """
    assert statuses(tmp_path, program) == [-signal.SIGTERM, signal.SIGTERM]
    assert names(tmp_path) == ["child.csv", "handled.csv", "ignored.csv"]


def test_a_terminated_window_keeps_its_recording_and_nothing_else(tmp_path):
    program = """
        import pygame

        def record():
            keys = {"key": pygame.K_e, "mod": pygame.KMOD_LCTRL, "scancode": pygame.KSCAN_E, "unicode": ""}
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, keys))
            scene.at(0.5, lambda _: signal.raise_signal(signal.SIGTERM))

        scene = scene_that(record)
        jn.show(scene, duration=20)
    """
    command = [sys.executable, "-c", PROGRAM + textwrap.dedent(program)]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"SDL_VIDEODRIVER": "dummy"}, capture_output=True, text=True
    )
    assert done.returncode == (3 if os.name == "nt" else -signal.SIGTERM), done.stderr
    assert names(tmp_path) == ["jounce-001.mp4"]
    assert len(video_frames(tmp_path / "jounce-001.mp4")) > 3


def test_an_export_puts_the_handlers_back_and_runs_on_any_thread(tmp_path):
    before = signal.getsignal(signal.SIGTERM)
    jn.export(Scripted(tumble), tmp_path / "main.csv", duration=0.1)
    assert signal.getsignal(signal.SIGTERM) == before
    with ThreadPoolExecutor() as pool:
        pool.submit(jn.export, Scripted(tumble), tmp_path / "other.csv", duration=0.1).result()
    assert (tmp_path / "other.csv").read_bytes() == (tmp_path / "main.csv").read_bytes()
