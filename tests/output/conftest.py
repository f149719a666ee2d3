import shutil
from pathlib import Path

import pytest
from output import readers

LOTTIE_WEB = Path(__file__).parents[2] / "build/node/node_modules/lottie-web/build/player/lottie.min.js"
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def page(need):
    """A module's scope, since Playwright cannot be started twice at once and other tests start it too."""
    from playwright.sync_api import sync_playwright

    program = need(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=OFFLINE)
        yield browser.new_page(viewport={"width": 640, "height": 400})
        browser.close()


@pytest.fixture(params=["chromium", "rlottie", "lottie-web"])
def play(request, tmp_path, need):
    """play(source, **options) exports to a vector format and opens the file in one of three players."""
    import jounce as jn

    file = tmp_path / ("clip.svg" if request.param == "chromium" else "clip.json")

    def export_and_open(source, **options):
        jn.export(source, file, **options)
        if request.param == "rlottie":
            return readers.RlottiePlayer(file)
        if request.param == "chromium":
            return readers.SvgPlayer(file, request.getfixturevalue("page"))
        need(LOTTIE_WEB.exists(), "lottie-web (npm install --prefix build/node lottie-web)")
        return readers.LottieWebPlayer(file, request.getfixturevalue("page"), LOTTIE_WEB)

    export_and_open.file, export_and_open.player = file, request.param
    return export_and_open
