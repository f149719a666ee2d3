import pytest


@pytest.fixture
def sprites_only(monkeypatch):
    """Plain art is drawn from texels, as soft or intricate art always is."""
    monkeypatch.setattr("jounce._output.textures.figure_order", lambda *_: None)


@pytest.fixture(params=["filled", "from sprites"])
def both_ways(request):
    if request.param == "from sprites":
        request.getfixturevalue("sprites_only")
