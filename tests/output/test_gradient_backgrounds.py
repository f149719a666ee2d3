import numpy as np
import pytest
from output.readers import PixelPlayer, difference, drawn
from PIL import Image

import jounce as jn


@pytest.mark.parametrize("name", ["a.mp4", "a.gif", "a.apng"])
def test_an_opaque_gradient_reaches_the_file_with_no_notice(tmp_path, name):
    scene = jn.Scene((96, 64), background=jn.Gradient(["navy", "gold"]))
    jn.export(scene, tmp_path / name, duration=0.1)
    assert difference(PixelPlayer(tmp_path / name).at(0), drawn(scene.frame())) < 16


@pytest.mark.parametrize(
    ("transparent", "bottom"), [(None, (0, 0, 255, 128)), (False, (127, 127, 255, 255)), (True, (0, 0, 0, 0))]
)
def test_a_gradient_that_can_be_seen_through_is_kept_put_on_white_or_left_out(tmp_path, transparent, bottom):
    scene = jn.Scene((20, 300), background=jn.Gradient(["blue", "#0000ff80"]))
    jn.export(scene.frame(), tmp_path / "a.png", transparent=transparent)
    with Image.open(tmp_path / "a.png") as image:
        assert np.asarray(image.convert("RGBA"))[-1, 0] == pytest.approx(bottom, abs=3)
