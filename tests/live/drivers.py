"""A user's hands and eyes, for the real window and the real page."""

import io
import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab

PATIENCE = 90  # Seconds. Only a failing test waits this long.


def until(condition, what=None):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"never came true: {what or condition}"
        time.sleep(0.02)
    return value


def centre_of(pixels, color):
    """Where the pixels of a colour are, on average; not a number if there are none."""
    rows, columns = np.nonzero(abs(pixels[..., :3].astype(int) - color).max(axis=2) < 30)
    return (columns.mean() + 0.5, rows.mean() + 0.5) if len(rows) else (np.nan, np.nan)


class Program:
    """playground.py, running."""

    def __init__(self, folder, environment, **options):
        self.folder = folder
        with (folder / "errors.txt").open("w") as errors:
            self.process = subprocess.Popen(
                [sys.executable, Path(__file__).with_name("playground.py"), json.dumps(options)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                cwd=folder,
                env=environment,
                text=True,
            )
        if options.get("browser"):
            self.url = self._line().split()[-1]
            self._line()

    @property
    def errors(self):
        return (self.folder / "errors.txt").read_text()

    def ask(self, expression):
        print(expression, file=self.process.stdin, flush=True)
        value = json.loads(self._line())
        assert not isinstance(value, dict), value
        return value

    def until(self, expression):
        return until(lambda: self.ask(expression), expression)

    def exit_code(self):
        return self.process.wait(PATIENCE)

    def close(self):
        self.process.kill()
        self.process.communicate()

    def _line(self):
        line = self.process.stdout.readline()
        assert line, f"the program ended: {self.errors}"
        return line


class View:
    def sees(self, color, place):
        until(
            lambda: np.allclose(centre_of(self.screenshot(), color), place, atol=1.5), f"{color} at {place}"
        )

    def tap(self, *keys):
        for key in keys:
            self.key_down(key)
        for key in reversed(keys):
            self.key_up(key)


class Window(View):
    def __init__(self, program, environment):
        self.program, self._environment = program, environment
        self.id = until(lambda: self.xdotool("search", "--onlyvisible", "--class", ".")).split()[-1]
        self.xdotool("windowfocus", "--sync", self.id)

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self._environment, capture_output=True, text=True).stdout

    def move(self, x, y):
        self.xdotool("mousemove", "--window", self.id, x, y)

    def press(self):
        self.xdotool("mousedown", 1)

    def release(self):
        self.xdotool("mouseup", 1)

    def fling(self, x, y):
        self.xdotool("mousemove", "--window", self.id, x, y, "sleep", 0.05, "mouseup", 1)

    def key_down(self, key):
        self.xdotool("keydown", self._keysym(key))

    def key_up(self, key):
        self.xdotool("keyup", self._keysym(key))

    def tap(self, *keys):
        self.xdotool("key", "+".join(map(self._keysym, keys)))

    def type(self, text):
        self.xdotool("type", text)

    def screenshot(self):
        lines = self.xdotool("getwindowgeometry", "--shell", self.id).split()
        x, y, width, height = (int(line.partition("=")[2]) for line in lines[1:5])
        return np.asarray(
            ImageGrab.grab((x, y, x + width, y + height), xdisplay=self._environment["DISPLAY"])
        )

    @staticmethod
    def _keysym(key):
        return {"Control": "ctrl", "Enter": "Return", "Space": "space"}.get(key, key.removeprefix("Arrow"))


class Page(View):
    def __init__(self, program, page):
        self.program, self.page = program, page
        self.key_down, self.key_up, self.type = page.keyboard.down, page.keyboard.up, page.keyboard.type
        self.press, self.release = page.mouse.down, page.mouse.up
        page.goto(program.url)
        self.canvas = page.locator("canvas")
        page.wait_for_selector("canvas[width]")

    def on_page(self, x, y):
        box = self.canvas.bounding_box()
        return {"x": box["x"] + x, "y": box["y"] + y}

    def move(self, x, y):
        self.page.mouse.move(**self.on_page(x, y))

    def fling(self, x, y):
        self.move(x, y)
        time.sleep(0.05)
        self.release()

    def screenshot(self):
        return np.asarray(Image.open(io.BytesIO(self.page.screenshot(clip=self.canvas.bounding_box()))))
