import base64
import contextlib
import io
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from live.drivers import until
from PIL import Image
from raster.made_frames import body_layer, interleaved, layered

import jounce as jn
from jounce._art.art import artwork_of
from jounce._base.color import Color
from jounce._frames.frame import frame_of, still_of
from jounce._frames.layers import LineLayer, ParticleLayer
from jounce._frames.layers.lines import Line
from jounce._live.options import Options
from jounce._live.playback import Captions
from jounce._live.web.audience import Audience
from jounce._live.web.server import Server
from jounce._player.linker import link


def test_fingers_and_the_tilt_sensor(page):
    program, device = page.program, page.page.context.new_cdp_session(page.page)
    for kind, places in (("touchStart", [(100, 150), (200, 250)]), ("touchMove", [(80, 60), (300, 200)])):
        points = [{"id": number, **page.on_page(*place)} for number, place in enumerate(places)]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    program.until("abs(red.position - (80, 60)) + abs(blue.position - (300, 200)) < 2")
    assert program.ask("[event.id for event in pointers if event.action == 'press']") == [0, 1]
    page.sees((0, 0, 255), (300, 200))
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    program.until("not line_count()")

    # With its left edge 30° down, a phone has half of gravity along its screen.
    device.send("DeviceOrientation.setDeviceOrientationOverride", {"alpha": 0, "beta": 0, "gamma": -30})
    program.until("abs(scene.gravity - (-490, 0)) < 5 and red.position.x < 31")

    page.page.get_by_role("button", name="Pause").click()
    page.page.get_by_text("Paused").wait_for()
    program.process.kill()
    page.page.get_by_text("Trying again").wait_for()


def busy_frame(background, zoom):
    random = np.random.default_rng(1)

    def batch(number, additive, art=None, streaks=False, size=9, count=60):
        places = random.uniform((0, 0), (320, 200), (count, 2)).astype(np.float32)
        return ParticleLayer(
            *(
                number,
                "art" if art else "streak" if streaks else "dot",
                additive,
                art and artwork_of(art),
                np.arange(count),
                places,
            ),
            sizes=random.uniform(size / 15, size, count).astype(np.float32),
            colors=random.integers(60, 256, (count, 4), np.uint8),
            tails=places + random.uniform(-20, 20, (count, 2)).astype(np.float32) if streaks else None,
            angles=random.uniform(0, 360, count).astype(np.float32) if art else None,
        )

    arts = jn.text("JoJ", font_size=60, fill="teal").parts
    poses = [(80, 80, 20, 1, 1), (160, 100, 0, 2, 0.5), (250, 120, -100, 0.7, 1)]
    bodies = body_layer([(art, *pose) for art, pose in zip(arts, poses, strict=True)])
    path = np.array([(20.0, 20), (150, 180), (300, 40)])
    rope, guide = Line(1, path, Color(200, 90, 0, 180), 5), Line(2, path + 9, Color(0, 150, 0), 8, True)
    triangle = jn.polygon([(0, 0), (9, 0), (0, 5)], fill="white")
    batches = [batch(0, False), batch(1, True), batch(2, True, streaks=True), batch(3, False, streaks=True)]
    # The Renderer rounds the place and size of a tiny dot, so these have round ones.
    dust = batch(5, True, count=4200)
    dust = dust._replace(positions=dust.positions.round(), sizes=np.ones(4200, np.float32))
    layers = [
        LineLayer((rope,)),
        bodies,
        *batches,
        batch(4, False, triangle, size=25),
        dust,
        LineLayer((guide,)),
    ]
    return layered(layers, size=(320, 200), background=background, center=(150, 105), zoom=zoom)


@pytest.fixture
def exhibit():
    """exhibit(page, frame) shows a frame that no scene made, and returns what puts more on show."""
    servers = []

    def put_on_show(page, frame, error="", title="Jounce"):
        still = SimpleNamespace(
            picture=still_of(frame), captions=Captions(False, False, "", error, error, error), tilt=True
        )
        still.guarded = contextlib.nullcontext
        audience = Audience(still, Options())
        servers.append(Server(audience, Options(title=title)))
        page.goto(servers[-1].url)
        until(lambda: audience.broadcast() or page.locator("canvas[width]").count())
        return audience

    yield put_on_show
    for server in servers:
        server.close()


def canvas_of(page):
    uri = page.locator("canvas").evaluate("canvas => canvas.toDataURL()")
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(uri.partition(",")[2]))).convert("RGB"), int)


@pytest.mark.parametrize(
    ("background", "zoom", "density"), [(Color(10, 10, 30), 1, 1), (Color(250, 250, 240), 1.3, 2)]
)
def test_the_page_draws_what_the_renderer_draws(new_page, exhibit, background, zoom, density):
    page, frame = new_page(device_scale_factor=density), busy_frame(background, zoom)
    audience = exhibit(page, frame)
    expected = jn.Renderer(scale=density).render(frame)[..., :3]

    def alike():
        audience.broadcast()
        error = abs(canvas_of(page) - expected)
        return error.mean() < 1 and np.percentile(error, 99.9) < 32

    until(alike)


@pytest.mark.parametrize("moment", [0, 0.5])
def test_the_page_draws_layers_in_any_order(new_page, exhibit, moment):
    exhibit(page := new_page(), frame := interleaved(moment))
    until(lambda: np.percentile(abs(canvas_of(page) - jn.Renderer().render(frame)[..., :3]), 99.5) < 32)


def test_between_two_frames_lines_are_followed_to_another_depth_and_particles_are_the_nearer(new_page):
    def sent(runs):
        return {"view": [0, 0, 1], "cast": {"ids": []}, "poses": [], "runs": runs}

    def rope(x):
        return {"kind": "lines", "lines": [{"id": 1, "points": [x, 0]}]}

    dots = {"kind": "particles", "batches": ["dots"]}
    module = link(Path(jn.__file__).parent / "_live/web/scripts/between.js")
    early, late = new_page().evaluate(
        f"frames => [0.25, 0.75].map(share => {module}.between(...frames, share).layers)",
        [sent({"0": rope(0), "2": dots}), sent({"3": rope(8)})],
    )
    assert (early, late) == (["dots", rope(2)], [rope(6)])


def test_without_webgl_particles_are_still_drawn(new_page, exhibit):
    page, frame = new_page(), busy_frame(Color(10, 10, 30), 1)
    page.add_init_script(
        """const get = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
          return kind === "2d" ? get.call(this, kind, ...rest) : null;
        };"""
    )
    rope, bodies, dots, *_, guide = (still := still_of(frame)).layers
    frame = frame_of(replace(still, layers=(rope, bodies, dots, guide)))
    bare = frame_of(replace(still, layers=(rope, bodies, guide)))
    exhibit(page, frame)
    near, far = (abs(canvas_of(page) - jn.Renderer().render(f)[..., :3]).mean() for f in (frame, bare))
    assert near < far / 3


def test_titles_and_errors_stay_text(new_page, exhibit):
    page, words = new_page(), "</title><b>A & B</b>"
    exhibit(page, busy_frame(Color(0, 0, 0), 1), error=words, title=words)
    assert (page.title(), page.locator(".error").inner_text()) == (words, words)
    assert page.locator("b").count() == 0
