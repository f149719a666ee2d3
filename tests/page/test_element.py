"""The element in both browsers, opened from disk."""

import functools
import http.server
import threading

import numpy as np
import pytest
from page import stages
from page.browsers import SETTLE
from page.stages import BLUE, RED

import jounce as jn

POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src data:"
NASTY = "</script><!--<script>document.title = 'run'</script>"
NASTY += "<img src=x onerror=\"document.title = 'run'\">é\u2028"


def states(scene):
    return [[*body.position, body.angle, *body.velocity] for body in scene.bodies]


def states_in(tab):
    return tab.ask("scene.bodies.map((body) => [body.x, body.y, body.angle, ...body.velocity])")


def test_it_has_the_bits_of_python_untouched(tab, exported):
    scene = stages.busy()
    scene.advance(10)
    tab.hold(exported(stages.busy))
    tab.step(10)
    assert states_in(tab) == states(scene)
    assert len(scene.particles) > 100
    assert tab.ask("[...scene.particles]") == scene.particles.positions.ravel().tolist()
    assert tab.ask("scene.time") == scene.time


def square():
    """Its sides are powers of two, so that the mouse's places are exact."""
    scene = jn.Scene(size=(512, 512))
    scene.add_walls(top=True)
    scene.add_body(jn.rectangle((80, 40)), position=(100, 492))
    scene.add_parts(jn.text("ox", font_size=120), position=(350, 400))
    return scene


def test_it_has_the_bits_of_python_after_a_drag(tab, exported):
    scene = square()
    pointer = jn.Pointer(scene)
    tab.hold(exported(square), (512, 512))
    tab.move(120, 490)
    tab.press()
    assert pointer.press((120, 490))
    for place in (200, 300), (420, 480), (300, 100):
        tab.move(*place)
        pointer.move(place)
        tab.step(0.2)
        scene.advance(0.2)
    tab.release()
    pointer.release()
    tab.step(10)
    scene.advance(10)
    assert states_in(tab) == states(scene)


def test_the_interface_steers_the_scene_and_tells_of_clicks_and_collisions(tab, exported):
    tab.hold(exported(stages.resting))
    tab.run("""
        window.heard = [];
        for (const name of ["jounce-click", "jounce-collision"]) {
            document.addEventListener(name, (event) => heard.push(event.detail));
        }
        scene.step(30);
        heard.length = 0;
        scene.gravity = [0, 0];
        scene.push(scene.bodies[0], [0, -600]);""")
    assert tab.ask("[scene.paused, scene.time, scene.gravity]") == [True, 0.5, [0, 0]]
    ball, sign = tab.step(0.5)
    assert (ball["name"], ball["y"], sign["link"]) == ("ball", pytest.approx(120, abs=1), "#about")
    tab.sees(RED, (200, 120))
    tab.step(0.5)
    tab.click(200, 40)
    hit, click = tab.ask("heard")
    assert [hit["a"]["name"], hit["b"], hit["y"], hit["speed"]] == ["ball", None, *map(near, (0, 600))]
    assert (click["x"], click["y"], click["body"]["name"]) == (near(200), near(40), "ball")

    tab.run("scene.restart(); scene.play();")
    assert tab.ask("[scene.paused, scene.gravity]") == [False, [0, 980]]
    tab.sees(RED, (200, 420))


def breakout():
    scene = jn.Scene(gravity=(0, 0))
    scene.add_body(jn.circle(10), position=(100, 100), velocity=(300, 0), name="ball")
    scene.add_body(jn.rectangle((60, 10)), position=(100, 400), kind="kinematic", name="bat")
    brick = scene.add_body(jn.rectangle((20, 60)), position=(200, 100), kind="static", name="brick")
    scene.on("collision", jn.actions.remove(brick), body=brick)
    scene.on("key", jn.actions.add_body(jn.circle(5), position=(700, 100), name="coin"), only="c")
    return scene


def test_a_game_hears_which_brick_went_steers_its_bat_and_ignores_shortcuts(tab, exported):
    tab.hold(exported(breakout))
    tab.run("""
        window.heard = [];
        scene.addEventListener("jounce-collision", ({ detail }) => heard.push(detail.a, detail.b));
        scene.push(scene.bodies[1], [100, 0]);""")
    tab.tap("Control", "c")
    tab.tap("c")
    bodies = tab.step(0.5)
    assert [body["name"] for body in bodies] == ["ball", "bat", "coin"]
    assert bodies[1]["x"] == pytest.approx(150)
    assert {body["name"]: body["y"] for body in tab.ask("heard")} == {"ball": near(100), "brick": 100}


def test_a_misspelt_name_is_reported(new_tab, exported, site):
    tab = new_tab()
    tab.page.goto(
        site('<jounce-scene name="her"></jounce-scene>', exported(stages.resting, "hero.js")).as_uri()
    )
    tab.until("document.readyState === 'complete'")
    assert tab.complaints.pop() == 'No Jounce script is named "her" yet. There are: hero.'


def near(value):
    return pytest.approx(value, abs=1)


def test_a_link_is_followed_by_click_and_by_keyboard_but_not_by_a_drag(tab, exported):
    tab.hold(exported(stages.resting))
    tab.move(600, 100)
    tab.press()
    tab.move(560, 100)
    tab.release()
    tab.run("scene.addEventListener('jounce-click', (event) => event.preventDefault(), { once: true });")
    tab.click(600, 100)
    assert tab.ask("location.hash") == ""
    tab.click(600, 100)
    tab.until("location.hash === '#about'")

    tab.hold(exported(stages.resting))
    tab.tap("Tab")
    assert tab.ask("scene.shadowRoot.activeElement.textContent") == "About us"
    assert tab.ask("scene.shadowRoot.activeElement.offsetWidth") > 50
    tab.tap("Enter")
    tab.until("location.hash === '#about'")


def test_the_picture_is_fitted_or_the_walls_follow(tab, exported, site):
    box = '<div style="width: 400px; height: 400px"><jounce-scene name="hero"></jounce-scene></div>'
    tab.hold(site(box, exported(stages.resting, "hero.js")))
    tab.sees(RED, (100, 87.5 + 210))
    assert (tab.screenshot() == RED).all(axis=2).sum() == pytest.approx(np.pi * 15**2, rel=0.15)

    tab.run("scene.setAttribute('fit', 'walls'); scene.parentElement.style.height = '300px';")
    tab.until("scene.shadowRoot.querySelector('canvas').clientHeight === 300")
    tab.step(3)
    tab.sees(RED, (100, 270))  # It keeps its share of the way across.
    assert (tab.screenshot() == RED).all(axis=2).sum() == pytest.approx(np.pi * 30**2, rel=0.1)


def pool():
    scene = jn.Scene((400, 300), background="white")
    scene.add_walls()
    scene.add_liquid(jn.rectangle((400, 60)), position=(200, 270), color="blue")
    return scene


@pytest.mark.parametrize("size", [(200, 300), (400, 150), (800, 400)])
def test_a_pool_lies_between_the_walls_at_once_and_keeps_its_volume(size, new_tab, exported):
    tab, (width, height) = new_tab(), size
    tab.hold(exported(pool, fit="walls"), size)
    for seconds in 0, 0.5:
        tab.step(seconds)
        depths = (tab.screenshot()[height // 4 :, (10, width // 2, -10), 0] < 200).sum(axis=0)
        assert depths == pytest.approx([400 * 60 / width] * 3, abs=4)


def plank():
    scene = jn.Scene((800, 400), background="white")
    scene.add_walls()
    scene.add_body(jn.rectangle((400, 40), fill="red"), position=(400, -100), angle=15)
    return scene


@pytest.mark.parametrize(("width", "shown"), [(600, 400), (300, 300 / 1.15)])
def test_a_container_too_narrow_for_a_body_shows_it_smaller(width, shown, new_tab, exported):
    tab = new_tab()
    tab.hold(exported(plank, fit="walls"), (width, 400))
    tab.step(4)
    assert (tab.screenshot()[-10] == RED).all(axis=1).sum() == pytest.approx(shown, abs=3)


def test_scenes_of_different_versions_share_a_page(tab, exported, site, tmp_path_factory):
    """The other version is this one with another interface, under the same file name."""
    other = tmp_path_factory.mktemp("other") / "other.js"
    other.write_text(exported(stages.restless, "hero.js").read_text().replace("get paused()", "get halted()"))
    markup = '<script src="other.js" data-name="other"></script>' + "".join(
        f'<jounce-scene name="{name}" style="width: 200px"></jounce-scene>'
        for name in ("hero", "other", "hero")
    )
    page = site(markup, exported(stages.resting, "hero.js"))
    (page.parent / other.name).write_text(other.read_text())
    tab.open(page)
    seen = tab.run("""
        const scenes = [...document.querySelectorAll("jounce-scene")];
        await Promise.all(scenes.map((each) => each.ready));
        scenes[0].gravity = [1, 2];
        scenes[0].pause();
        return scenes.map((each) => [each.bodies[0].name, each.gravity, each.paused, each.halted]);""")
    assert seen == [
        ["ball", [1, 2], True, None],
        ["rover", [0, 0], None, False],
        ["ball", [0, 980], False, None],
    ]
    tab.run("scene.setAttribute('name', 'other'); await scene.ready;")
    assert tab.ask("[scene.bodies[0].name, 'paused' in scene]") == ["rover", False]


def nasty():
    scene = stages.resting()
    scene.add_body(jn.circle(9), position=(40, 40), name=NASTY, link=f"mailto:a@b?{NASTY[:-1]}")
    scene.on("text", jn.actions.drop_letter(characters="</script>!-"))
    scene.hint = NASTY
    return scene


def titled():
    scene = jn.Scene()
    scene.add_label("Title", font_size=24)
    scene.hint = "Play"
    return scene


def test_the_hint_is_below_a_label_at_the_top(tab, exported):
    tab.hold(exported(titled, "titled.html"))
    picture, hint = tab.run("""
        const box = (name) => scene.shadowRoot.querySelector(`[part~=${name}]`).getBoundingClientRect();
        return ["picture", "hint"].map((name) => box(name).toJSON());""")
    assert (hint["top"] - picture["top"]) / picture["height"] > 2 * 24 / 450


def test_names_hints_and_text_stay_text(tab, exported):
    tab.hold(exported(nasty, "<b>&'\".html", alt=NASTY))
    assert tab.ask("[document.title, document.scripts.length, document.images.length]") == ["<b>&'\"", 1, 1]
    assert tab.ask("scene.bodies[2].name") == NASTY
    assert tab.ask("scene.querySelector('img').alt") == NASTY
    hint, label, link = tab.run("""
        const part = (name) => [...scene.shadowRoot.querySelectorAll(`[part~=${name}]`)].at(-1);
        return [part("hint").textContent, part("picture").ariaLabel, part("link").textContent];""")
    assert (hint, label, link) == (NASTY[:-1], NASTY, NASTY)


@pytest.fixture
def strict_server(tmp_path):
    """Serves the folder under the policy, and lists what is asked of it."""
    asked = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def end_headers(self):
            self.send_header("Content-Security-Policy", f"{POLICY}; require-trusted-types-for 'script'")
            super().end_headers()

        def log_request(self, *_):
            asked.append(self.path)

    handler = functools.partial(Handler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield f"http://127.0.0.1:{server.server_port}/", asked
        server.shutdown()


def test_a_drawing_plays_under_a_strict_policy_and_asks_for_nothing(
    tab, site, strict_server, tmp_path_factory
):
    url, asked = strict_server
    folder = tmp_path_factory.mktemp("drawn")
    (folder / "art.svg").write_text(f"""
        <svg xmlns="http://www.w3.org/2000/svg" width="80" height="80" onload="fetch('{url}load')">
        <style>@import "{url}sheet"; rect {{ fill: red }}</style><script>fetch("{url}script")</script>
        <image href="{url}image" width="9" height="9"/><rect width="80" height="80"/></svg>""")
    scene = jn.Scene(gravity=(0, 0), background="white")
    with pytest.warns(jn.ArtWarning):
        scene.add_body(jn.load_art(folder / "art.svg"), position=(200, 100))
    scene.add_body(jn.load_art(np.full((40, 40, 4), (*BLUE, 255), np.uint8)), position=(400, 100))
    jn.export(scene, folder / "hero.js", buttons=True)
    site('<jounce-scene name="hero"></jounce-scene>', folder / "hero.js")
    tab.open(url, (800, 600))
    tab.run(SETTLE)
    tab.sees(RED, (200, 100))
    tab.sees(BLUE, (400, 100))
    assert tab.ask("scene.shadowRoot.querySelector('.pause-button').offsetHeight") == 44
    assert asked == ["/", "/hero.js"]


@pytest.mark.parametrize(
    ("outer", "own", "height"),
    [
        ("display: flex; flex-direction: column; min-height: 500px", "flex: 1", 450),
        ("display: flex; flex-direction: column; height: 150px", "min-height: 0", 100),
        ("display: flex; flex-direction: column; height: 70px; overflow: auto", "height: 90px", 90),
        ("display: grid; grid-template-rows: 50px 1fr; height: 150px", "min-height: 0", 100),
        ("", "min-height: 500px; padding: 20px", 460),
        ("", "", 225),
    ],
)
def test_it_takes_the_height_that_a_layout_gives(outer, own, height, new_tab, exported, site):
    markup = f"""<div style="width: 400px; {outer}"><div style="flex: none; height: 50px"></div>
        <jounce-scene name="hero" fit="walls" style="{own}"></jounce-scene></div>"""
    (tab := new_tab()).hold(site(markup, exported(stages.resting, "hero.js")), (800, 600))
    tab.until(f"scene.shadowRoot.querySelector('canvas').clientHeight === {height}")
    assert tab.ask("scene.offsetWidth") == 400


def test_a_click_with_control_opens_a_link_in_a_new_tab(new_tab, exported):
    (tab := new_tab()).hold(exported(stages.resting))
    tab.page.keyboard.down("Control")
    with tab.page.context.expect_page() as opened:
        tab.click(600, 100)
    opened.value.wait_for_url("**#about")
    assert tab.ask("location.hash") == ""
