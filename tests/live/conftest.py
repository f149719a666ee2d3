import contextlib
import os
import shutil
import subprocess

import pytest
from live.drivers import PATIENCE, Page, Program, Window


@pytest.fixture(scope="session")
def no_desktop():
    """An environment in which nothing can open on the screen of whoever runs the tests."""
    ways = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "BROWSER", "SDL_VIDEODRIVER")
    return {name: value for name, value in os.environ.items() if name not in ways}


@pytest.fixture(scope="module")
def desktop(need, no_desktop):
    """An environment with a virtual screen."""
    need(shutil.which("xdotool"), "xdotool")
    command = [need(shutil.which("Xvfb"), "Xvfb"), "-displayfd", "1", "-screen", "0", "1280x800x24"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([*command, "-nolisten", "tcp", "-noreset"], **options) as xvfb:
        yield {**no_desktop, "DISPLAY": f":{xvfb.stdout.readline().strip()}"}
        xvfb.terminate()


@pytest.fixture
def new_page(chromium):
    """new_page(**options) opens a tab. The test fails if a script in it does."""
    errors = []
    with contextlib.ExitStack() as stack:

        def open_tab(**options):
            page = stack.enter_context(chromium.new_page(viewport={"width": 640, "height": 484}, **options))
            page.set_default_timeout(PATIENCE * 1000)
            page.on("pageerror", errors.append)
            return page

        yield open_tab
    assert not errors


@pytest.fixture
def launch(tmp_path):
    with contextlib.ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(
            contextlib.closing(Program(tmp_path, *args, **options))
        )


@pytest.fixture
def window(launch, desktop):
    return Window(launch(desktop), desktop)


@pytest.fixture
def page(launch, no_desktop, new_page):
    return Page(launch(no_desktop, browser=True), new_page(has_touch=True))
