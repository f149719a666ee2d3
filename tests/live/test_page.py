import base64
import contextlib
import io
import signal
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from dressed import dressed
from live.drivers import Page, until
from PIL import Image, ImageFilter
from raster.made_frames import body_layer, interleaved, jellies, layered, splash

import jounce as jn
from jounce._art.art import artwork_of
from jounce._base.color import Color
from jounce._frames.frame import frame_of, still_of
from jounce._frames.layers import LineLayer, ParticleLayer
from jounce._frames.layers.lines import Line
from jounce._live.options import Options
from jounce._live.playback import Captions, Playback
from jounce._live.web.audience import Audience
from jounce._live.web.messages import parse_message
from jounce._live.web.page import notebook_module
from jounce._live.web.server import Server
from jounce._player.linker import link

NO_WEBGL = """const get = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  return kind === "2d" ? get.call(this, kind, ...rest) : null;
};"""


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
    program.process.send_signal(signal.SIGINT)
    page.page.get_by_text("Jounce has stopped").wait_for()


def test_on_a_phone_a_tap_may_slide_and_the_buttons_and_the_help_fit(page, new_page):
    other, phone = Page(page.program, new_page()).page, page.page
    phone.set_viewport_size({"width": 320, "height": 200})
    until(lambda: page.canvas.bounding_box()["height"] == 156)
    device = phone.context.new_cdp_session(phone)
    for kind, places in (("touchStart", [(150, 50)]), ("touchMove", [(156, 56)]), ("touchEnd", [])):
        points = [page.on_page(*place) for place in places]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert page.program.until("clicks and clicks[0].position") == pytest.approx([300, 108], abs=2)

    phone.get_by_role("button", name="Help").tap()
    boxes = [each.bounding_box() for each in phone.locator("button, .help").all()]
    assert len(boxes) == 9
    for x, y, width, height in (box.values() for box in boxes):
        assert min(width, height) >= 44
        assert 0 <= x <= 320 - width
        assert 0 <= y <= 200 - height
    phone.get_by_role("button", name="Pause").dispatch_event("click")
    other.get_by_text("Paused").wait_for()
    assert other.get_by_role("dialog").count() == 0
    phone.get_by_role("button", name="Close").tap()
    assert phone.get_by_role("dialog").count() == 0


def test_the_buttons_and_a_click_beside_the_picture_leave_the_keys_with_the_scene(page):
    program, button = page.program, lambda name: page.page.get_by_role("button", name=name)
    program.ask("setattr(red, 'angular_velocity', 90)")
    program.until("scene.time > 1.5")
    button("Rewind").hover()
    page.press()
    program.until("scene.time == 0")
    page.release()
    button("Step").click()
    program.until("0 < scene.time < 0.5")
    button("Colliders").click()
    page.page.get_by_role("button", name="Colliders", pressed=True).wait_for()

    page.page.mouse.click(5, 5)
    page.page.keyboard.insert_text("e\u0301👩\u200d🚀")
    assert program.until("len(typed) > 1 and typed") == ["\xe9", "👩\u200d🚀"]


def test_a_dropped_connection_is_made_again(launch, no_desktop, new_page):
    tab = new_page()
    tab.add_init_script(
        "WebSocket = class extends WebSocket { constructor(url) { globalThis.socket = super(url); } }"
    )
    page = Page(launch(no_desktop, browser=True), tab)
    page.key_down("a")
    page.program.until("keys")
    tab.evaluate("socket.close()")
    page.program.until("keys[-1] == ['a', False, []]")
    page.program.ask("setattr(red, 'position', (300, 100))")
    page.sees((255, 0, 0), (300, 100))
    page.type("b")
    page.program.until("typed == ['a', 'b']")
    assert tab.locator(".state").inner_text() == ""


def test_a_press_is_aimed_at_the_frame_that_the_page_showed(launch, no_desktop, new_page):
    tab = new_page()
    tab.add_init_script(
        """WebSocket = class extends WebSocket {
          set onmessage(hear) { super.onmessage = (event) => globalThis.stalled || hear(event); }
        }"""
    )
    page = Page(launch(no_desktop, browser=True), tab)
    tab.evaluate("stalled = true")
    page.program.ask("setattr(red, 'velocity', (600, 0))")
    page.program.until("red.position.x > 250")
    page.move(100, 150)
    page.press()
    page.program.until("pointers and pointers[-1].pressed")
    assert page.program.ask("pointers[-1].body is red")


def test_the_notebooks_module_plays_keeps_the_keys_and_cleans_up(new_page):
    scene, typed, page = jn.Scene(size=(300, 200), background="red"), [], new_page()
    scene.on("text", typed.append)
    audience, frames = Audience(Playback(scene), Options()), []
    viewer = audience.join(lambda frame: frames.append(list(frame)))
    page.set_content('<p></p><img class="still" alt="The scene">')
    page.evaluate(
        """async module => {
          const model = (globalThis.model = { said: [], get: () => "still", off: () => delete model.hear });
          model.on = (_, hear) => { model.hear = hear; };
          model.send = ({ view, message }) => { model.view = view; model.said.push(message); };
          const widget = await import(`data:text/javascript,${encodeURIComponent(module)}`);
          globalThis.cleanUp = widget.default.render({ model, el: document.querySelector("p") });
        }""",
        notebook_module(),
    )

    def relay():
        deliver = "frame => model.hear(model, [new DataView(Uint8Array.from(frame).buffer)])"
        for text in page.evaluate(f"frames => (frames.forEach({deliver}), model.said.splice(0))", frames):
            viewer.receive(parse_message(text))
        frames.clear()
        audience.tick(0.01)

    until(lambda: relay() or page.locator("canvas[width='300']").count())
    assert (canvas_of(page)[0, 0].tolist(), page.locator("img").is_hidden()) == ([255, 0, 0], True)
    page.mouse.click(500, 100)
    page.keyboard.type("a")
    until(lambda: relay() or typed == ["a"])
    page.evaluate("cleanUp()")
    relay()
    assert (viewer.watching, page.locator("canvas").count()) == (False, 0)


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


def test_the_page_draws_the_looks_of_bodies(new_page, exhibit):
    (scene := dressed()).advance(0.1)
    exhibit(page := new_page(), scene.frame())
    expected = jn.Renderer().render(scene.frame())[..., :3]
    until(lambda: np.percentile(abs(canvas_of(page) - expected), 99.9) < 32)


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


@pytest.mark.usefixtures("sprites_only")
def test_turned_edges_and_translucent_joins_are_the_renderers(new_page, exhibit):
    word = body_layer([(jn.text("Edge", font_size=40, fill="navy"), 80, 50, 7, 1, 1)])
    zigzag = np.array([(20.0 + 12 * i, 100 + 30 * (i % 2)) for i in range(12)])
    arc = np.array([(200 + 40 * np.cos(i / 20), 100 + 40 * np.sin(i / 20)) for i in range(80)])
    lines = tuple(Line(i, path, Color(200, 0, 0, 128), 6) for i, path in enumerate((zigzag, arc)))
    frame = layered([word, LineLayer(lines)], size=(320, 200), background=Color(255, 255, 255))
    exhibit(page := new_page(), frame)
    assert abs(canvas_of(page) - jn.Renderer().render(frame)[..., :3]).max() < 24


def test_without_webgl_particles_are_still_drawn(new_page, exhibit):
    page, frame = new_page(), busy_frame(Color(10, 10, 30), 1)
    page.add_init_script(NO_WEBGL)
    rope, bodies, dots, *_, guide = (still := still_of(frame)).layers
    frame = frame_of(replace(still, layers=(rope, bodies, dots, guide)))
    bare = frame_of(replace(still, layers=(rope, bodies, guide)))
    exhibit(page, frame)
    near, far = (abs(canvas_of(page) - jn.Renderer().render(f)[..., :3]).mean() for f in (frame, bare))
    assert near < far / 3


@pytest.mark.parametrize(
    ("zoom", "density", "background"), [(1, 1, "white"), (2.3, 2, "#123"), (0.3, 1, "white")]
)
def test_the_page_draws_liquid_as_the_renderer_does(new_page, exhibit, zoom, density, background):
    exhibit(page := new_page(device_scale_factor=density), frame := splash(zoom=zoom, background=background))
    expected = jn.Renderer(scale=density).render(frame)[..., :3]
    until(lambda: np.percentile(abs(canvas_of(page) - expected), 99.9) < 32)
    bodies = layered(still_of(frame).layers[::3], size=(160, 100), zoom=zoom)
    covered = Image.fromarray(jn.Renderer(scale=density).render(bodies)[..., 3])
    is_clear = np.asarray(covered.filter(ImageFilter.MaxFilter(5))) == 0
    assert np.percentile(abs(canvas_of(page) - expected)[is_clear], 99.9) <= 2


def test_without_webgl_liquid_lacks_only_its_shine(new_page, exhibit):
    (page := new_page(device_scale_factor=2)).add_init_script(NO_WEBGL)
    exhibit(page, splash())
    shown, expected = canvas_of(page), jn.Renderer(scale=2).render(splash())[..., :3]
    assert np.mean((shown.min(axis=2) < 225) != (expected.min(axis=2) < 225)) < 0.006
    assert np.percentile(abs(shown - expected), 85) <= 2


@pytest.mark.parametrize(("has_webgl", "density", "most"), [(True, 1, 32), (False, 2, 48)])
def test_the_page_bends_pictures_as_the_renderer_does(new_page, exhibit, has_webgl, density, most):
    page = new_page(device_scale_factor=density)
    if not has_webgl:
        page.add_init_script(NO_WEBGL)
    audience, expected = exhibit(page, jellies()), jn.Renderer(scale=density).render(jellies())[..., :3]
    until(lambda: audience.broadcast() or canvas_of(page).shape == expected.shape)
    until(lambda: np.percentile(abs(canvas_of(page) - expected), 99.9) < most)
    edges = (
        Image.fromarray(expected).convert("L").filter(ImageFilter.FIND_EDGES).filter(ImageFilter.MaxFilter(5))
    )
    assert abs(canvas_of(page) - expected)[np.asarray(edges) < 12].max() < 12  # So it has no seam or fold.


def test_between_two_frames_bends_are_followed_by_id(new_page):
    def sent(ids, bends):
        runs = {"1": {"kind": "bodies", "first": 0, "count": len(ids)}}
        return {"view": [0, 0, 1], "cast": {"ids": ids, "sprites": []}, "bends": bends, "runs": runs}

    module = link(Path(jn.__file__).parent / "_live/web/scripts/between.js")
    posed = "frames.map(frame => ({ ...frame, poses: new Float32Array(15) }))"
    bends = new_page().evaluate(
        f"frames => {module}.between(...{posed}, 0.25).layers[0].bends",
        [sent([1, 2], [[0, 4], None]), sent([2, 3, 1], [[5, 5], None, [8, 0]])],
    )
    assert bends == [[5, 5], None, [2, 3]]


def test_between_two_frames_each_drop_is_followed(new_page):
    def sent(serials, positions):
        runs = {
            "2": {"kind": "liquid", "surfaces": [[{"id": 7, "serials": serials, "positions": positions}]]}
        }
        return {"view": [0, 0, 1], "cast": {"ids": []}, "poses": [], "runs": runs}

    module = link(Path(jn.__file__).parent / "_live/web/scripts/between.js")
    positions = new_page().evaluate(
        f"frames => [...{module}.between(...frames, 0.25).layers[0].liquids[0].positions]",
        [sent([1, 2, 4], [9, 9, 0, 0, 4, 4]), sent([2, 3, 4, 5], [8, 4, 7, 7, 0, 8, 6, 6])],
    )
    assert positions == [2, 1, 7, 7, 3, 5, 6, 6]


def test_titles_and_captions_stay_text(new_page, exhibit):
    page, words = new_page(), "</title><b>A & B</b>"
    exhibit(page, busy_frame(Color(0, 0, 0), 1), error=words, title=words)
    assert [page.title(), *page.locator(".hint, .warning, .error").all_inner_texts()] == [words] * 4
    assert page.locator("b").count() == 0
