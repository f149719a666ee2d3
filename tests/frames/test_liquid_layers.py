import numpy as np
import pytest
from frames.scripted import Scripted
from PIL import Image
from raster.made_frames import block, layered, liquid, splash

import jounce as jn


def render(frame):
    return jn.Renderer().render(frame).astype(int)


def gliding(t, color="blue"):
    """Its drops are in another order in every frame, as the solver's are."""
    layer = liquid(block(10 + 100 * t, 20, 15, 15), color)
    order = np.random.default_rng(round(1000 * t)).permutation(len(layer.serials))
    return layered(
        [layer._replace(serials=layer.serials[order], positions=layer.positions[order])], size=(200, 100)
    )


def test_recordings_follow_each_drop_between_frames_and_through_edits():
    recording = jn.record(Scripted(gliding), duration=1, fps=5)
    for shown, moment in [
        (recording.frame(0.3), 0.3),
        (recording.retimed(0.5)[3], 0.3),
        (recording[::-1].frame(0.1), 0.9),
        ((recording + recording).frame(1.5), 0.5),
    ]:
        assert abs(render(shown) - render(gliding(moment))).max() <= 2


@pytest.mark.parametrize("alpha", [255, 120])
def test_a_loop_cross_fades_liquid_without_thinning_it(alpha):
    loop = jn.record(Scripted(lambda t: gliding(t / 5, (0, 0, 255, alpha))), duration=1, fps=10).looped(0.4)
    alphas = np.array([render(frame)[50, [15, 55], 3] for frame in loop])
    assert abs(alphas[:, 1] - alpha).max() <= 3
    assert 0 < alphas[3, 0] < alphas[4, 0] < alpha


def test_a_strobe_draws_each_moment_by_itself_and_still_liquid_once(tmp_path):
    def flashes(script):
        jn.export_strobe(Scripted(script), tmp_path / "strobe.png", duration=1, fps=2)
        return np.asarray(Image.open(tmp_path / "strobe.png").convert("RGBA"), int)

    assert flashes(gliding)[50, [30, 90, 115, 150], 3] == pytest.approx([38, 153, 255, 255], abs=1)
    assert abs(flashes(lambda _: gliding(0, "#00f8")) - render(gliding(0, "#00f8"))).max() <= 1


def test_a_table_leaves_liquid_out(tmp_path):
    jn.export(Scripted(splash), tmp_path / "table.csv", duration=0.2, fps=10)
    assert len((tmp_path / "table.csv").read_text().splitlines()) == 1 + 3 * 2


def test_a_loop_with_bodies_on_both_sides_of_liquid_can_be_read_between_frames():
    scene = jn.Scene((100, 100))
    scene.add_liquid(jn.circle(4), position=(50, 50))
    scene.add_body(jn.circle(5), position=(20, 20), z_order=-1)
    ice = scene.add_body(jn.circle(5), position=(80, 20))
    scene.at(0.1, lambda _: ice.melt())
    loop = jn.record(scene, duration=0.5, fps=20).looped(0.2)
    for time in np.arange(0.025, loop.duration, 0.05):
        assert render(loop.frame(time)).any()
