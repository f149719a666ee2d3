from pathlib import Path

import pytest
from live.drivers import until
from marked import marked
from output.readers import difference, drawn
from page.test_body_looks_in_pages import canvas_of

import jounce as jn
from jounce._player.linker import link


def test_a_page_draws_them_and_replays_what_timers_do_to_labels(new_tab, exported):
    tab, scene = new_tab(), marked()
    tab.hold(exported(marked, duration=1), scene.size)
    for seconds in (0.05, 0.1, 0.1, 0.15):
        tab.step(seconds)
        scene.advance(seconds)
        until(lambda: difference(canvas_of(tab), drawn(scene.frame())) < 32)


def test_a_page_replays_a_clock_and_says_that_it_stops(new_tab, tmp_path):
    scene = jn.Scene((320, 200), background="white")
    label = scene.add_label("", font_size=50)
    scene.on("step", lambda scene: setattr(label, "text", f"{scene.time:.2f} s"))
    with pytest.warns(jn.JounceWarning, match="goes on after the 1 s"):
        jn.export(scene, tmp_path / "a.html", duration=1)
    (tab := new_tab()).hold(tmp_path / "a.html", scene.size)
    tab.step(0.75)
    scene.advance(0.75)
    until(lambda: difference(canvas_of(tab), drawn(scene.frame())) < 32)


def test_the_browser_view_keeps_a_fixed_glyph_still_between_two_frames(new_tab):
    def sent(view, id_):
        cast, runs = {"ids": [id_], "sprites": [None]}, {"1": {"kind": "bodies", "first": 0, "count": 1}}
        return {"view": view, "cast": cast, "poses": [-90, 40, 0, 0.5, 1], "fixed": 1, "runs": runs}

    module = link(Path(jn.__file__).parent / "_live/web/scripts/between.js")
    for id_ in (1, 2):  # The same glyph, and a new one.
        (left, top, zoom), (x, y, _, scale, _) = new_tab().page.evaluate(
            f"""frames => {{
                for (const frame of frames) frame.poses = Float32Array.from(frame.poses);
                const {{ view, layers }} = {module}.between(...frames, 0.4);
                return [view, [...layers[0].poses]];
            }}""",
            [sent([0, 0, 1], 1), sent([700, -300, 5], id_)],
        )
        assert ((x - left) * zoom, (y - top) * zoom, scale * zoom) == pytest.approx((-90, 40, 0.5))
