import base64
import io

import numpy as np
import pytest
from dressed import dressed
from live.drivers import until
from output.readers import difference, drawn
from PIL import Image

import jounce as jn

NO_WEBGL = """const ask = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind) {
  return kind === "2d" ? ask.call(this, kind) : null;
};"""


def canvas_of(tab):
    uri = tab.ask("scene.shadowRoot.querySelector('canvas').toDataURL()")
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(uri.partition(",")[2]))))


@pytest.mark.parametrize("has_webgl", [True, False])
def test_a_page_draws_the_looks_as_the_renderer_does(new_tab, exported, has_webgl):
    tab, scene = new_tab(), dressed()
    if not has_webgl:
        tab.page.add_init_script(NO_WEBGL)
    tab.hold(exported(dressed, duration=1), scene.size)
    for seconds in (0.1, 0.15):
        tab.step(seconds)
        scene.advance(seconds)
        until(lambda: difference(canvas_of(tab), drawn(scene.frame())) < 24)


@pytest.mark.parametrize(("angle", "zoom"), [(0, 0.7), (-125, 2)])
def test_a_long_track_is_sharp_wherever_the_camera_goes(tab, tmp_path, angle, zoom):
    scene, way = jn.Scene(gravity=(0, 0), background="white"), jn.Vec2.from_polar(1, angle)
    track = jn.path("M0 0" + "l300 40l300 -40" * 50, fill=None, stroke="black", stroke_width=6)
    for side in range(-60, 61, 15):
        scene.add_body(
            track,
            position=way.rotated(90) * side,
            angle=angle,
            kind="static",
            solid=False,
            shadow=jn.Shadow((3, 3), 0, "red"),
        )
    scene.camera.zoom = zoom
    scene.camera.follow(scene.add_body(jn.circle(5), position=(0, 0), velocity=way * 900))
    jn.export(scene, tmp_path / "a.html")
    tab.hold(tmp_path / "a.html", scene.size)
    for seconds in (0.1, 0.4, 5):
        tab.step(seconds)
        scene.advance(seconds)
        until(lambda: difference(canvas_of(tab), drawn(scene.frame())) < 24)


def test_a_zoom_that_comes_late_is_sharp(new_tab, tmp_path):
    scene = jn.Scene((320, 200), background="white")
    scene.add_body(jn.rectangle((300, 2), fill="black"), position=(160, 100), angle=30, kind="static")
    scene.at(9, lambda _: setattr(scene.camera, "zoom", 100))
    jn.export(scene, tmp_path / "a.html")
    (tab := new_tab()).hold(tmp_path / "a.html", scene.size)
    tab.step(9.5)
    scene.advance(9.5)
    until(lambda: difference(canvas_of(tab), drawn(scene.frame())) < 24)


def test_the_inset_and_the_gradient_follow_the_container(new_tab, tmp_path):
    scene = jn.Scene((600, 400), background=jn.Gradient(["red", "blue"], angle=0))
    scene.add_walls(inset=(20, 30))
    scene.add_body(jn.circle(10), position=(570, 360), restitution=0)
    jn.export(scene, tmp_path / "a.html", fit="walls")
    (tab := new_tab()).hold(tmp_path / "a.html", (300, 320))
    (ball,) = tab.step(1)
    assert (ball["x"] < 270.1, ball["y"]) == (True, pytest.approx(280, abs=0.1))
    scene.size, scene.bodies[0].position = (300, 320), (ball["x"], ball["y"])
    until(lambda: difference(canvas_of(tab), drawn(scene.frame())) < 24)


def test_a_page_replays_new_art_and_backgrounds_and_rights_bodies_to_the_bit(new_tab, tmp_path):
    scene = jn.Scene((320, 200), background="white")
    scene.add_walls(inset=12)
    pill = scene.add_body(
        jn.rectangle((90, 30), corner_radius=15), position=(99, 60), angle=170, upright=True
    )
    scene.at(0.2, lambda _: setattr(pill, "art", jn.ellipse((120, 40), fill="teal")))
    scene.at(0.3, lambda _: setattr(pill, "picture", jn.rectangle((120, 40), fill="red")))
    scene.at(0.3, lambda _: setattr(scene, "background", jn.Gradient(["gold", "blue"], radial=True)))
    scene.at(0.7, jn.actions.shatter(pill, count=3))
    scene.at(0.8, lambda _: setattr(scene, "background", jn.Gradient(["lime", "blue"])))
    jn.export(scene, tmp_path / "a.html")
    (tab := new_tab()).hold(tmp_path / "a.html", scene.size)
    scene.advance(1)
    assert [[body["x"], body["y"]] for body in tab.step(1)] == scene.positions.tolist()
    until(lambda: difference(canvas_of(tab), drawn(scene.frame())) < 24)
