import sys
from types import SimpleNamespace

import pytest

from jounce._cli.main import run


@pytest.fixture
def jounce(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "argv", list(sys.argv))

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return call


@pytest.fixture
def played(monkeypatch):
    """Takes the window's place, and keeps what it was asked to play."""
    asked = SimpleNamespace()

    def play(build, **options):
        vars(asked).update(options, build=build, scene=build())

    monkeypatch.setattr("jounce._live.show.play", play)
    return asked


@pytest.fixture
def drawing(tmp_path):
    file = tmp_path / "Café ring.SVG"
    file.write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100">'
        '<path id="frame" fill="teal" fill-rule="evenodd" d="M20 10h60v40h-60z M30 20h20v20h-20z"/></svg>'
    )
    return file
