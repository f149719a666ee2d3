from pathlib import Path

import pytest
from output import readers

LOTTIE_WEB = Path(__file__).parents[2] / "build/node/node_modules/lottie-web/build/player/lottie.min.js"


@pytest.fixture(scope="module")
def page(chromium):
    with chromium.new_page(viewport={"width": 640, "height": 400}) as page:
        yield page


@pytest.fixture(params=["chromium", "rlottie", "thorvg", "lottie-web"])
def play(request, tmp_path, need):
    """play(source, **options) exports to a vector format and opens the file in one of four players."""
    import jounce as jn

    file = tmp_path / ("clip.svg" if request.param == "chromium" else "clip.json")

    def export_and_open(source, **options):
        jn.export(source, file, **options)
        if request.param == "rlottie":
            return readers.RlottiePlayer(file)
        if request.param == "thorvg":
            return readers.ThorvgPlayer(file)
        if request.param == "chromium":
            return readers.SvgPlayer(file, request.getfixturevalue("page"))
        need(LOTTIE_WEB.exists(), "lottie-web (npm install --prefix build/node lottie-web)")
        return readers.LottieWebPlayer(file, request.getfixturevalue("page"), LOTTIE_WEB)

    export_and_open.file, export_and_open.player = file, request.param
    return export_and_open
