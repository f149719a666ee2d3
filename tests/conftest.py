import contextlib
import importlib.util
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ARTWORK = Path(__file__).parents[2] / "shared" / "artwork"
QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--enable-unsafe-swiftshader",  # WebGL without a GPU.
]


@pytest.fixture(scope="session")
def artwork(need):
    """The folder of real SVG, XAML and PNG files, which is kept outside the project."""
    need(ARTWORK.is_dir(), "the sample artwork in ../shared/artwork")
    return ARTWORK


@pytest.fixture(scope="session")
def need():
    """need(found, what) skips a test whose program, font or data is absent; in CI it fails instead."""

    def check(found, what):
        if not found:
            (pytest.fail if os.environ.get("JOUNCE_NO_SKIPS") else pytest.skip)(f"{what} is missing")
        return found

    return check


@pytest.fixture
def symlink(need):
    """symlink(target, name). Windows may forbid it, and Wine 8 reports success but makes none."""

    def make(target, name):
        with contextlib.suppress(OSError):
            Path(name).symlink_to(target)
        need(Path(name).is_symlink(), "the means to make symbolic links")

    return make


@pytest.fixture(scope="module")
def chromium(need):
    """A module's scope, since Playwright keeps an event loop running that would disturb other tests."""
    program = need(shutil.which("chromium") or shutil.which("chromium-browser"), "chromium")
    need(importlib.util.find_spec("playwright"), "playwright")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_CHROMIUM)


@pytest.fixture
def sprites_only(monkeypatch):
    """Plain art is drawn from texels, as soft or intricate art always is."""
    monkeypatch.setattr("jounce._output.textures.figure_order", lambda *_: None)
