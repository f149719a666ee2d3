import numpy as np
import pytest
import shapely
from frames.scripted import Scripted
from output.readers import PixelPlayer, count_in, difference, drawn
from raster.made_frames import block, layered, liquid, splash

import jounce as jn
from jounce._geometry.liquid import tinted_outlines
from jounce._output.vector import shores


def test_players_show_its_outline_and_colours_in_each_frame(play):
    player = play(Scripted(splash), duration=1, fps=5, scale=2)
    for moment in (0, 0.6):
        shown, wanted = (each[..., :3].astype(int) for each in (player.at(moment), drawn(splash(moment), 2)))
        assert np.mean((shown.min(axis=2) < 225) != (wanted.min(axis=2) < 225)) < 0.012
        for x, y in [
            (100, 90),
            (66, 90),
            (45 + 30 * moment, 55),
            (100, 62),
        ]:  # Water, over black, oil, a body.
            assert shown[2 * y, round(2 * x)] == pytest.approx(wanted[2 * y, round(2 * x)], abs=40)


@pytest.mark.parametrize("name", ["a.gif", "a.webm"])
def test_formats_of_pixels_show_it(tmp_path, name):
    jn.export(Scripted(splash), tmp_path / name, duration=0.4, fps=10)
    assert difference(PixelPlayer(tmp_path / name).at(0.3), drawn(splash(0.3))) < 24


def test_liquid_that_only_trembles_is_traced_once_and_goes_when_it_is_gone(tmp_path):
    def trembling(t):
        return layered([liquid(block(10, 10, 9, 9 * (t < 0.75)) + 0.04 * np.sin(50 * t))])

    jn.export(Scripted(trembling), tmp_path / "a.svg", duration=1, fps=10)
    assert count_in(tmp_path / "a.svg", "<path") == 1
    assert count_in(tmp_path / "a.svg", 'values="inline;none" keyTimes="0;.799"') == 1


def test_many_colours_become_a_few_flat_ones(tmp_path):
    drops = block(0, 0, 25, 25)
    colors = np.column_stack([drops.clip(0, 100) * 2.55, np.zeros(625), np.full(625, 255)])
    jn.export(layered([liquid(drops, colors)]), tmp_path / "a.svg")
    assert count_in(tmp_path / "a.svg", "<path") == shores.MOST_TINTS


def test_colours_that_change_from_drop_to_drop_leave_no_gaps():
    drops, tints = block(0, 0, 25, 25), np.linspace((0, 0, 0, 1), (1, 1, 1, 1), 5)
    greys = np.random.default_rng(0).choice([0, 255], (625, 1))
    layer = liquid(drops, np.column_stack([greys, greys, greys, np.full(625, 255)]))
    (whole,), bands = tinted_outlines([layer.drops], tints[:1]), tinted_outlines([layer.drops], tints)
    assert all(band.area > 0 for band in bands)
    assert (whole - shapely.union_all(bands)).area < 0.005 * whole.area
    assert sum(band.area for band in bands) < 1.3 * whole.area


@pytest.mark.parametrize("order", [1, -1])
def test_clear_liquid_takes_no_other_tint(order):
    drops, tints = block(0, 0, 24, 24), np.array([(0, 0, 0, 0), (0, 0, 1, 1)], float)[::order]
    colors = np.where(drops[:, :1] < drops[:, 0].mean(), (255, 0, 0, 0), (0, 0, 255, 255))
    first, second = tinted_outlines([liquid(drops, colors).drops], tints)
    assert first.area == pytest.approx(second.area, rel=0.1)


@pytest.mark.parametrize("name", ["a.svg", "a.json"])
def test_too_long_an_outline_is_refused_and_leaves_no_file(tmp_path, monkeypatch, name):
    monkeypatch.setattr(shores, "MAX_POINTS", 1000)
    with pytest.raises(jn.ExportError, match=r"at most 1,000 points of liquid.*frame \d passes"):
        jn.export(Scripted(splash), tmp_path / name, duration=10)
    assert not list(tmp_path.iterdir())
