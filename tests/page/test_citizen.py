"""How the element behaves as a guest in a site. These need Chromium's emulation and gauges."""

import io

import numpy as np
import pytest
from live.drivers import until
from page import stages
from page.browsers import SETTLE
from page.stages import BLUE, RED
from PIL import Image

import jounce as jn

ELEMENT = '<jounce-scene name="hero"></jounce-scene>'
FILLER = '<div style="height: 3000px"></div>'

# Counts what the page asks for, and keeps weak references to what is costly.
GAUGES = """
window.asked = 0;
window.nextFrame = requestAnimationFrame.bind(window);
for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) {
    const ask = window[name].bind(window);
    window[name] = (...given) => (asked++, ask(...given));
}
window.memories = [];
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (...given) => {
    const made = await instantiate(...given);
    memories.push(new WeakRef((made.instance ?? made).exports.memory));
    return made;
};
"""
IS_IDLE = """await (async () => {
    const before = asked;
    for (let frame = 0; frame < 5; frame++) await new Promise(nextFrame);
    return asked === before;
})()"""


@pytest.fixture
def gauged(new_tab):
    tab = new_tab()
    tab.page.add_init_script(GAUGES)
    return tab


class Phone:
    def __init__(self, tab):
        self._device = tab.page.context.new_cdp_session(tab.page)

    def touch(self, kind, *places):
        points = [{"id": number, "x": x, "y": y} for number, (x, y) in enumerate(places)]
        self._device.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def swipe(self, start, end):
        self.touch("Start", start)
        for place in np.linspace(start, end, 5)[1:].tolist():
            self.touch("Move", place)


def test_it_starts_in_view_and_costs_nothing_out_of_it(gauged, exported, site):
    gauged.open(site(FILLER + ELEMENT, exported(stages.restless, "hero.js")))
    gauged.until(IS_IDLE)
    assert gauged.ask("[memories.length, scene.offsetHeight]") == [0, 450]
    assert gauged.run(f"await scene.ready; return [{IS_IDLE}, scene.time];") == [True, 0]
    gauged.run("scene.scrollIntoView();")
    gauged.until("scene.time > 0.1")
    for hide, show in (
        ("scrollTo(0, 0)", "scene.scrollIntoView()"),
        ("scene.hidden = true", "scene.hidden = false; scene.scrollIntoView()"),
        ("scene.pause()", "scene.play()"),
    ):
        gauged.run(hide)
        gauged.until(IS_IDLE)
        time = gauged.ask("scene.time")
        gauged.run(show)
        gauged.until(f"scene.time > {time}")


def test_it_costs_nothing_at_rest_and_wakes_for_a_visitor(gauged, exported):
    gauged.open(exported(stages.resting))
    gauged.run("await scene.ready; scene.step(120);")
    gauged.sees(RED, (200, 420))
    gauged.until(IS_IDLE)
    before = gauged.ask("asked")
    gauged.move(400, 200)
    gauged.move(200, 420)
    assert gauged.ask("asked") == before
    gauged.press()
    gauged.move(300, 200)
    gauged.until("Math.abs(scene.bodies[0].y - 200) < 5")
    assert [url for url in gauged.requests if not url.startswith("data:")] == [gauged.page.url]


def test_a_removed_element_frees_what_it_held_and_a_moved_one_plays_on(gauged, exported, site):
    gauged.hold(site(ELEMENT, exported(stages.restless, "hero.js")))
    gauged.run("""
        scene.step(60);
        document.body.append(scene);
        await new Promise(nextFrame);""")
    assert gauged.ask("[scene.time, memories.length]") == [1, 1]
    gauged.until("scene.shadowRoot.querySelector('canvas').getContext('webgl2') !== null")
    gauged.run("""
        window.kept = { scene, gl: scene.shadowRoot.querySelector("canvas").getContext("webgl2") };
        scene.play();
        scene.remove();""")
    gauged.until(IS_IDLE)
    until(lambda: gauged.page.request_gc() or gauged.ask("!memories[0].deref()"))
    assert gauged.ask("kept.gl.isContextLost()")

    gauged.run("document.body.append(kept.scene); await kept.scene.ready;")
    gauged.until("scene.time > 0")
    late = (
        "const ready = (scene.remove(), await 0, document.body.append(scene), scene.ready); scene.remove();"
    )
    assert gauged.run(f"{late} return ready.catch((error) => error.name);") == "AbortError"


def test_a_click_before_the_first_picture_is_not_taken_for_one_in_the_corner(new_tab, exported, site):
    tab = new_tab()
    tab.page.add_init_script("requestAnimationFrame = () => 0;")
    tab.open(site(ELEMENT, exported(jn.demos.ball.build, "hero.js")), (800, 450))
    tab.run("await scene.ready; window.clicks = 0; scene.addEventListener('jounce-click', () => clicks++);")
    tab.click(300, 200)
    assert tab.ask("clicks") == 0


def test_a_lost_context_recovers(new_tab, exported):
    tab = new_tab()
    tab.hold(exported(stages.resting))
    context = "scene.shadowRoot.querySelector('canvas').getContext('webgl2')"
    tab.until(f"{context} !== null")
    tab.run(f"window.loss = {context}.getExtension('WEBGL_lose_context'); loss.loseContext();")
    tab.until(f"{context} === null")
    tab.sees(RED, (200, 420))
    tab.run("loss.restoreContext();")
    tab.until(f"{context} !== null")
    tab.sees(RED, (200, 420))


def test_holding_a_key_keeps_memory_flat(gauged, exported):
    gauged.hold(exported(jn.demos.letters.build))
    hold = """
        const field = scene.shadowRoot.querySelector("textarea");
        for (let count = 0; count < 400; count++) {
            field.value = "W";
            field.dispatchEvent(new InputEvent("input"));
            scene.step(2);
        }
        return [scene.bodies.length, memories[0].deref().buffer.byteLength];"""
    (count, memory), *_, (later_count, later_memory) = [gauged.run(hold) for _ in range(4)]
    assert 50 < later_count == count < 100
    assert later_memory <= 1.25 * memory


def test_a_finger_scrolls_unless_it_is_within_reach_of_a_body(new_tab, exported, site):
    tab = new_tab(has_touch=True, is_mobile=False)
    tab.hold(site(ELEMENT + FILLER, exported(stages.resting, "hero.js")))
    phone = Phone(tab)
    phone.swipe((245, 420), (300, 200))  # 15 px beside the ball.
    assert tab.step(2)[0]["y"] < 250
    phone.touch("End")
    assert tab.ask("scrollY") == 0
    phone.swipe((600, 400), (600, 200))
    phone.touch("End")
    tab.until("scrollY > 100")


def following():
    scene = jn.Scene()
    scene.on("pointer", jn.actions.move(jn.effects.fountain(scene, position=(400, 449))))
    return scene


@pytest.mark.parametrize(
    ("style", "end", "offset"),
    [("height: 900px", (600, 100), "scrollTop"), ("width: 1600px", (300, 400), "scrollLeft")],
)
def test_a_finger_scrolls_a_panel_round_a_scene_that_follows_it(style, end, offset, new_tab, exported, site):
    tab = new_tab(has_touch=True, is_mobile=False)
    panel = f'<main style="height: 450px; overflow: auto"><div style="{style}; max-height: 900px">{ELEMENT}'
    tab.hold(site(panel, exported(following, "hero.js")))
    phone = Phone(tab)
    phone.swipe((600, 400), end)
    phone.touch("End")
    tab.until(f"document.querySelector('main').{offset} > 100")


def test_a_finger_stays_with_a_scene_whose_panel_cannot_scroll(new_tab, exported, site):
    tab = new_tab(has_touch=True, is_mobile=False)
    panel = f'<main style="overflow-x: hidden"><div style="width: 1600px; height: 400px">{ELEMENT}'
    tab.hold(site(panel, exported(following, "hero.js")))
    tab.run("window.kept = []; addEventListener('touchstart', (event) => kept.push(event.defaultPrevented));")
    Phone(tab).swipe((700, 300), (700, 100))
    assert tab.ask("kept") == [True]


def test_keys_scroll_the_page_until_the_scene_is_clicked(new_tab, exported, site):
    tab = new_tab()
    tab.hold(site(ELEMENT + FILLER, exported(stages.resting, "hero.js")))
    tab.click(400, 200)
    tab.key_down("ArrowRight")
    assert tab.step(3)[0]["x"] == pytest.approx(770, abs=1)
    tab.run("scene.shadowRoot.activeElement.blur();")
    tab.key_up("ArrowRight")
    assert not tab.is_tilted()
    tab.tap("ArrowDown")
    tab.until("scrollY > 0")


def test_tilt_and_touch_steer_the_sprite_demo_unless_tilt_is_off(new_tab, exported):
    tab = new_tab(has_touch=True)
    tab.hold(exported(jn.demos.sprite.build), (640, 400))
    phone = Phone(tab)
    phone.swipe((500, 300), (506, 300))  # A tap that slides a little.
    phone.touch("End")
    ball = tab.step(0.6)[0]
    assert (ball["x"], ball["y"]) == pytest.approx((506, 300), abs=2)
    # At 30°, half of gravity runs along the screen.
    pull = """(() => {
        scene.restart();
        const [before] = scene.bodies;
        dispatchEvent(new DeviceOrientationEvent("deviceorientation", { beta: 0, gamma: -30 }));
        scene.step(6);
        return scene.bodies[0].velocity.map((part, axis) => Math.round(10 * (part - before.velocity[axis])));
    })()"""
    assert tab.ask(pull) == [-250, 250]
    tab.run("scene.setAttribute('tilt', 'false');")
    tab.key_down("ArrowUp")
    assert tab.ask(pull) == [0, 500]


def test_a_tap_brings_up_a_phones_keyboard(new_tab, exported):
    tab = new_tab(has_touch=True)
    tab.hold(exported(jn.demos.letters.build))
    tab.page.touchscreen.tap(400, 100)
    tab.until("scene.shadowRoot.activeElement?.inputMode === 'text'")


def test_it_is_sharp_on_a_dense_screen(new_tab, exported):
    tab = new_tab(device_scale_factor=3)
    tab.hold(exported(stages.resting))
    tab.sees(BLUE, (1800, 300))
    across = tab.screenshot()[300, 1700:1900, 0]
    assert ((across > 20) & (across < 235)).sum() <= 2


def test_it_has_buttons_only_if_asked(new_tab, exported):
    tab = new_tab()
    tab.hold(exported(stages.restless))
    assert tab.page.get_by_role("button").count() == 0
    tab.hold(exported(stages.restless, buttons=True, alt="A blue ball"))
    assert tab.page.get_by_label("A blue ball").is_visible()
    tab.page.get_by_role("button", name="Play").click()
    tab.until("scene.time > 0")
    tab.page.get_by_role("button", name="Pause").click()
    assert tab.ask("scene.paused")
    tab.run("scene.setAttribute('buttons', 'false');")
    assert tab.page.get_by_role("button").count() == 0


def test_reduced_motion_shows_a_still_until_the_visitor_asks(new_tab, exported):
    tab = new_tab(reduced_motion="reduce")
    tab.page.add_init_script(GAUGES)
    tab.open(exported(stages.restless))
    until(lambda: np.allclose(tab.screenshot()[185, 400], BLUE, atol=30))
    tab.run("await scene.ready;")
    tab.until(IS_IDLE)
    assert tab.ask("[scene.paused, scene.time]") == [True, 0]
    tab.tap("Tab")
    tab.tap("Enter")
    tab.until("scene.time > 0.1")


@pytest.mark.parametrize(
    "lack",
    [
        "delete window.WebAssembly",
        "WebAssembly.instantiate = async () => { throw new WebAssembly.CompileError('no SIMD'); }",
        "delete CSSStyleSheet.prototype.replaceSync",
    ],
)
def test_where_it_cannot_run_it_shows_a_still_and_the_links(lack, new_tab, exported, site):
    tab = new_tab()
    tab.page.add_init_script(lack)
    tab.open(site(ELEMENT, exported(stages.resting, "hero.js")), (800, 600))
    assert tab.ask("scene.ready.then(() => 'ran', () => 'refused')") == "refused"
    tab.sees(RED, (200, 420))
    assert tab.page.get_by_role("img", name="An animation: ball, About us").is_visible()
    assert tab.page.get_by_role("link", name="About us").bounding_box()["width"] > 50
    assert "still picture" in tab.complaints.pop()


def test_without_scripts_a_page_shows_a_still_and_the_links(new_tab, exported):
    tab = new_tab(java_script_enabled=False)
    tab.open(exported(stages.resting))
    picture = np.asarray(Image.open(io.BytesIO(tab.page.get_by_role("img").screenshot())))
    assert (abs(picture[..., :3].astype(int) - RED).max(axis=2) < 30).sum() > 2000
    assert tab.page.get_by_role("link", name="About us").bounding_box()["y"] < 450


def test_the_interface_refuses_bad_arguments(new_tab, exported, site):
    tab = new_tab()
    tab.open(site(FILLER + ELEMENT, exported(stages.resting, "hero.js")))
    refusal = "try {{ {} }} catch (error) {{ return error.message; }}".format
    assert "Await its ready" in tab.run(refusal("scene.bodies"))
    tab.run(f"scene.scrollIntoView(); {SETTLE}")
    for call, words in {
        "scene.step(-1)": "count must",
        "scene.step('3')": "count must",
        "scene.gravity = [0, NaN]": "gravity must",
        "scene.gravity = 5": "gravity must",
        "scene.push('ball', [0, 1])": "body must",
        "scene.push(scene.bodies[0], [1e99, 0])": "velocity must",
    }.items():
        assert words in tab.run(refusal(call))
    tab.run("scene.push({ id: 999 }, [5, 5]); scene.push(scene.bodies[1], [5, 5]);")
    assert [body["x"] for body in tab.step(1)] == pytest.approx([200, 600])


def test_it_stops_in_a_closed_panel(new_tab, exported, site):
    tab = new_tab()
    tab.page.add_init_script(GAUGES)
    tab.open(site(f'<div style="overflow: hidden">{ELEMENT}</div>', exported(stages.restless, "hero.js")))
    tab.run("await scene.ready; scene.parentElement.style.maxHeight = 0;")
    tab.until(IS_IDLE)
    time = tab.ask("scene.time")
    tab.run("scene.parentElement.style.maxHeight = '';")
    tab.until(f"scene.time > {time}")
