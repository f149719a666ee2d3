import numpy as np
import pytest
from frames.scripted import Scripted
from PIL import Image
from raster.made_frames import body_layer, interleaved, layered, line

import jounce as jn
from jounce._frames.frame import still_of
from jounce._frames.layers import LineLayer


def render(frame):
    return jn.Renderer().render(frame).astype(int)


@pytest.mark.parametrize("moment", [0, 0.5])
def test_layers_in_any_order_are_drawn_as_pillow_stacks_them(moment):
    expected = Image.new("RGBA", (100, 100), "white")
    for layer in still_of(interleaved(moment)).layers:
        expected.alpha_composite(Image.fromarray(jn.Renderer().render(layered([layer]))))
    assert abs(render(interleaved(moment)) - np.asarray(expected)).max() <= 2


def test_a_recording_gives_back_layers_in_any_order():
    recording = jn.record(Scripted(interleaved), duration=1, fps=10)
    for moment in (0, 0.25, 0.5, 0.85):
        assert abs(render(recording.frame(moment)) - render(interleaved(moment))).max() <= 1
    assert recording.positions[:, 0, 0] == pytest.approx(45 + 10 * recording.times)
    assert recording[0].positions.tolist() == [[45, 50], [50, 50]]


def test_things_are_followed_into_another_layer():
    ball = jn.circle(5)
    one, two = (body_layer([(ball, x, 0)], ids=[x]) for x in (1, 2))
    first = still_of(layered([LineLayer((line([(0, 0), (4, 0)]),)), one, two]))
    both = body_layer([(ball, 22, 0), (ball, 11, 0)], ids=[2, 1])
    second = still_of(layered([both, LineLayer((line([(0, 0), (8, 0)]),))]))
    middle = first.blend(second, 0.5)
    assert middle.bodies.states["position"][:, 0].tolist() == [6, 12]
    assert middle.layers[0].lines[0].points[1, 0] == 6
    assert first.travel(second) == 20


def test_a_change_in_any_one_layer_or_in_their_order_is_seen():
    first, later = still_of(interleaved(0)).layers[:4], still_of(interleaved(0.1)).layers
    still = still_of(layered(first))
    assert still.looks_same(still_of(layered(first)))
    assert not still.looks_same(still_of(layered(first[::-1])))
    for at in range(len(first)):
        assert not still.looks_same(still_of(layered([*first[:at], later[at], *first[at + 1 :]])))


def test_a_strobe_keeps_the_order_of_the_layers(tmp_path):
    jn.export_strobe(Scripted(interleaved), tmp_path / "strobe.png", duration=0.4)
    pixels, last = np.asarray(Image.open(tmp_path / "strobe.png")), render(interleaved(0.4))
    for x, y in [(70, 25), (30, 55), (30, 40), (50, 40), (25, 70), (50, 66)]:
        assert pixels[y, x].tolist() == last[y, x, :3].tolist()
