"""The Player by itself, as a guest in a site with a strict content policy."""

import gzip
import io
import itertools
from pathlib import Path

import numpy as np
import pytest
from live.drivers import centre_of, until
from PIL import Image

import jounce as jn
from jounce._player.linker import link

PLAYER = link(Path(jn.__file__).parent / "_player" / "player.js")
SCRIPT = f"const {{ Player }} = {PLAYER};\n{Path(__file__).with_name('site.js').read_text()}"
FILES = {
    "": ("text/html", '<!doctype html><link rel="stylesheet" href="css"><section></section><input><p>'),
    "css": ("text/css", "body { margin: 0; background: #0f0 } p { height: 3000px }"),
    "js": ("text/javascript", SCRIPT),
}
RED, GREEN = (255, 0, 0), (0, 255, 0)


class Site:
    def __init__(self, page):
        self.page, self.run = page, page.evaluate
        page.route("**/*", self._serve)
        page.goto("http://localhost/")
        page.add_script_tag(url="js")

    def embed(self, *arguments):
        self.run("given => { globalThis.scene = embed(...given) }", arguments)
        self.until("scene.draws")

    def until(self, expression):
        until(lambda: self.run(f"Boolean({expression})"), expression)

    def screenshot(self):
        return np.asarray(Image.open(io.BytesIO(self.page.screenshot())).convert("RGB"))

    def heard(self, kind, field):
        return [message[field] for message in self.run("scene.heard") if message["type"] == kind]

    @staticmethod
    def _serve(route):
        kind, body = FILES[route.request.url.rpartition("/")[2]]
        policy = {"Content-Security-Policy": "default-src 'self'"}
        route.fulfill(body=body, content_type=f"{kind}; charset=utf-8", headers=policy)


@pytest.fixture
def site(new_page):
    site = Site(new_page(has_touch=True))
    yield site
    assert site.run("violations") == []


def test_it_is_small():
    assert len(gzip.compress(PLAYER.encode())) < 13_000


def test_the_linker_keeps_each_modules_names_to_itself(tmp_path, new_page):
    (tmp_path / "a.js").write_text("function own() { return 1; } // Not b's.\nexport const one = own();")
    (tmp_path / "b.js").write_text(
        'import {\n  one as first,\n} from "./a.js";\n/* import */\n'
        "function own() { return 'http://b'; }\nexport const both = [first, own()];"
    )
    script = f"[{link(tmp_path / 'b.js')}, typeof own, typeof both]"
    assert new_page().evaluate(script) == [{"both": [1, "http://b"]}, "undefined", "undefined"]
    (tmp_path / "c.js").write_text('export const kept = [1 - -1, typeof 1, "a , \\" + b", `${1 + 1} = c`];')
    assert new_page().evaluate(link(tmp_path / "c.js")) == {"kept": [2, "number", 'a , " + b', "2 = c"]}
    (tmp_path / "a.js").write_text("export default 1;")
    with pytest.raises(ValueError, match=r"a\.js .*export default 1"):
        link(tmp_path / "b.js")


@pytest.mark.parametrize(
    ("style", "density", "centre", "side"),
    [
        ({"width": "200px", "height": "400px"}, 2, (100, 400), 40),
        ({"width": "600px", "height": "100px"}, 1, (250, 50), 20),
        ({"width": "600px"}, 1.5, (225, 225), 90),
    ],
)
def test_the_picture_is_fitted_sharp_and_transparent(new_page, style, density, centre, side):
    site = Site(new_page(device_scale_factor=density))
    site.embed({}, style)
    pixels = site.screenshot()[: centre[1] + side]
    assert centre_of(pixels, RED) == pytest.approx(centre, abs=0.01)
    assert np.count_nonzero(abs(pixels.astype(int) - GREEN).max(axis=2) > 40) == side**2
    assert site.page.get_by_role("button").count() == 0


def test_it_follows_its_box_and_takes_a_swapped_sprite(site):
    site.embed()
    site.run("scene.frame.layers[0].sprites[0].image = square(900, 'blue').image")
    site.run("scene.host.style.width = '200px'")
    site.until("scene.canvas.width === 200")
    assert centre_of(site.screenshot(), (0, 0, 255)) == pytest.approx((50, 100))


def test_a_thousand_bodies_take_one_call_and_textures_do_not_pile_up(site):
    site.embed()
    site.run("""() => {
      const kinds = Array.from({ length: 52 }, () => square(80, "red"));
      const sprites = Array.from({ length: 1000 }, (_, i) => kinds[i % 52]);
      scene.frame.layers = [{ kind: "bodies", sprites, poses: sprites.flatMap((_, i) => [i, 9, i, 0.1, 1]) }];
    }""")
    assert site.run("calls('drawArrays', scene.refresh)") == 1
    assert site.run("calls('texSubImage2D', scene.refresh)") == 1
    made, deleted = site.run("""() => {
      const churn = () => {
        for (let i = 0; i < 30; i++) {
          const sprite = { ...square(1100, i < 29 ? "red" : "blue"), box: [0, 0, 400, 400] };
          scene.frame.layers = [{ kind: "bodies", sprites: [sprite], poses: [-380, -380, 0, 1, 1] }];
          scene.refresh();
        }
      };
      let made;
      const deleted = calls("deleteTexture", () => { made = calls("createTexture", churn); });
      return [made, deleted];
    }""")
    assert made == 30
    assert made - deleted <= 13
    assert centre_of(site.screenshot(), (0, 0, 255)) == pytest.approx((10, 10))


def test_a_lost_context_gives_way_to_a_plain_canvas_until_it_is_back(site):
    site.embed()
    site.run("globalThis.driver = scene.gl.getExtension('WEBGL_lose_context'); driver.loseContext()")
    site.until("!scene.gl")
    assert centre_of(site.screenshot(), RED) == pytest.approx((100, 100))
    site.run("driver.restoreContext()")
    site.until("scene.gl")
    assert centre_of(site.screenshot(), RED) == pytest.approx((100, 100))


def test_more_players_than_the_browser_has_contexts_all_show_and_then_rest(site):
    site.run(
        "globalThis.all = Array.from({ length: 20 }, () => embed({}, { width: '40px', height: '20px' }))"
    )
    site.until(
        "all.every(scene => scene.draws && !scene.gl?.isContextLost()) && all.some(scene => !scene.gl)"
    )
    assert (site.screenshot()[10:400:20, 10] == RED).all()
    draws = site.run("all.map(scene => scene.draws)")
    assert site.run("twoFrames().then(() => all.map(scene => scene.draws))") == draws


def test_out_of_sight_it_keeps_its_picture_but_no_context_and_no_sensor(site):
    site.embed({"tilt": True})
    tilt = "dispatchEvent(new DeviceOrientationEvent('deviceorientation', { beta: %d, gamma: 0 }))"
    site.run(tilt % 90)
    site.run("globalThis.gl = scene.gl; scrollTo(0, 1000)")
    site.until("gl.isContextLost()")
    site.run(tilt % 0)
    assert site.run("[...scene.canvas.getContext('2d').getImageData(100, 100, 1, 1).data]") == [*RED, 255]
    assert site.heard("tilt", "direction") == [[0, 1]]
    site.run("scrollTo(0, 0)")
    site.until("scene.gl")


def test_once_disposed_of_it_holds_nothing(site):
    site.embed({"tilt": True, "typing": True, "buttons": ["rewind"]})
    site.run("globalThis.gl = scene.gl; globalThis.weak = new WeakRef(scene.player); scene.player.dispose()")
    assert site.run("[gl.isContextLost(), scene.host.shadowRoot.children.length]") == [True, 0]
    site.run("scene.player = gl = null")
    until(lambda: site.page.request_gc() or site.run("!weak.deref()"))


def test_only_a_finger_that_is_not_on_a_body_scrolls_the_page(site):
    site.embed()
    site.run("scene.player.caption({ hint: 'Throw it' })")
    device = site.page.context.new_cdp_session(site.page)

    def swipe(x):
        site.run("scene.heard = []")
        for kind, y in (("touchStart", 130), ("touchMove", 100), ("touchMove", 70), ("touchMove", 60)):
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        # Lifted on the move, it would fling the page, and a touch during a fling cannot be kept.
        site.page.wait_for_timeout(200)
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        site.until("['release', 'cancel'].includes(scene.heard.at(-1)?.action)")
        return site.heard("touch", "action")[-1], any(site.heard("touch", "tap"))

    assert swipe(300) == ("cancel", False)
    site.until("scrollY > 0")
    assert site.page.locator(".hint:not(.gone)").count() == 1
    site.run("scrollTo(0, 0)")
    assert (swipe(100), site.run("twoFrames().then(() => scrollY)")) == (("release", False), 0)
    site.page.locator(".hint").wait_for(state="hidden")


def test_the_cursor_says_what_is_under_it_and_a_short_slide_is_a_tap(site):
    site.embed()
    mouse, cursors = site.page.mouse, []
    for action in (
        *(lambda x=x: mouse.move(x, 100) for x in (200, 380, 100)),
        mouse.down,
        lambda: mouse.move(106, 106),
        mouse.up,
    ):
        action()
        cursors.append(site.run("getComputedStyle(scene.canvas).cursor"))
    assert cursors == ["auto", "pointer", "grab", "grabbing", "grabbing", "grab"]
    assert site.heard("touch", "tap")[-1]


def test_it_takes_only_the_keys_that_it_is_told_to(site):
    keyboard = site.page.keyboard
    site.page.focus("input")
    site.embed({"keys": ["left"], "typing": True})
    keyboard.press("a")
    assert (site.page.input_value("input"), site.run("scene.heard")) == ("a", [])

    site.page.mouse.click(300, 100)
    for key in ("b", "Space", "ArrowLeft", "F1", "ArrowDown"):
        keyboard.press(key)
    site.until("scrollY > 0")
    for key in ("c", "Tab", "d"):
        keyboard.press(key)
    assert (site.heard("text", "text"), site.heard("key", "name")) == (["b", " ", "c"], ["left", "left"])
    assert site.run("siteKeys") == ["a", "F1", "ArrowDown", "Tab", "d"]
    keyboard.press("Shift+Tab")
    assert site.page.locator(".picture").evaluate("node => getComputedStyle(node).outlineStyle") == "solid"
    keyboard.press("Shift+Tab")
    assert site.run("document.activeElement !== scene.host")


def test_with_no_use_for_keys_it_never_takes_the_focus(site):
    site.embed()
    site.page.mouse.click(100, 100)
    assert site.run("document.activeElement === document.body")
    site.page.keyboard.press("Tab")
    assert site.run("document.activeElement.tagName") == "INPUT"


def test_it_has_the_buttons_that_are_asked_for_and_can_bring_up_a_phones_keyboard(site):
    site.embed({"typing": True, "buttons": ["restart", "step", "type"]})
    buttons, field = site.page.get_by_role("button"), site.page.locator("textarea:focus")
    assert [button.get_attribute("aria-label") for button in buttons.all()] == ["Restart", "Step", "Type"]
    modes = []
    for name in ("Restart", "Type", "Step", "Type"):
        site.page.get_by_role("button", name=name).tap()
        modes.append(field.get_attribute("inputmode"))
    assert modes == ["none", "text", "text", "none"]
    site.page.get_by_role("button", name="Step").press("Enter")
    assert [name for name, _ in itertools.groupby(site.heard("command", "name")[:-1])] == ["restart", "step"]
    assert site.heard("command", "name")[-1] == "step"
