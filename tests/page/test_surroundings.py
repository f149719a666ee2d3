"""The element in a page that turns, enlarges, moves or changes it while a visitor plays."""

import pytest
from page import stages

import jounce as jn

ELEMENT = '<jounce-scene name="hero" style="width: 400px; height: 225px; {}"></jounce-scene>'
HEAR = "window.heard = []; scene.addEventListener('jounce-click', ({ detail }) => heard.push(detail));"


@pytest.fixture
def hero(exported, site):
    """hero(style, after) is a page with the resting scene at half its size."""
    return lambda style="", after="": site(ELEMENT.format(style) + after, exported(stages.resting, "hero.js"))


@pytest.mark.parametrize(
    ("style", "place"),
    [
        ("scale: -1 1", (300, 210)),
        ("transform: translate(225px) rotate(90deg); transform-origin: 0 0", (15, 100)),
        ("transform: skewX(45deg); transform-origin: 0 0", (310, 210)),
        ("scale: 2; transform-origin: 0 0", (200, 420)),
        ("zoom: 2", (200, 420)),
    ],
)
def test_a_click_is_on_what_is_seen_under_it(style, place, tab, hero):
    tab.hold(hero(style))
    tab.run(HEAR)
    tab.click(*place)
    [click] = tab.ask("heard")
    assert (click["x"], click["y"]) == pytest.approx((200, 420), abs=2)


@pytest.mark.parametrize(
    ("style", "width"), [("zoom: 2", 800), ("scale: 1.5", 600), ("scale: 0.3", 400), ("scale: 1.05", 400)]
)
def test_it_is_as_sharp_as_css_enlarges_it(style, width, tab, hero):
    tab.hold(hero(style))
    assert tab.ask("scene.shadowRoot.querySelector('canvas').width") == width


def test_what_is_held_while_it_is_moved_is_let_go(tab, hero):
    tab.hold(hero())
    tab.click(200, 100)
    tab.move(100, 210)
    tab.press()
    tab.move(100, 50)
    tab.key_down("ArrowRight")
    assert tab.step(1)[0]["y"] < 150
    tab.run("document.body.append(scene);")
    tab.move(600, 400)
    tab.release()
    tab.key_up("ArrowRight")
    assert tab.step(3)[0]["y"] == pytest.approx(420, abs=1)
    assert not tab.is_tilted()


def test_a_body_is_let_go_though_the_page_captures_the_pointer(tab, hero):
    tab.hold(hero())
    tab.run("document.body.onpointerdown = (event) => document.body.setPointerCapture(event.pointerId);")
    tab.click(100, 210)
    tab.run("scene.gravity = [0, -980];")
    assert tab.step(3)[0]["y"] == pytest.approx(30, abs=1)


def test_a_button_is_pressed_though_an_attribute_changes(tab, hero):
    tab.hold(hero())
    tab.run("scene.setAttribute('buttons', '');")
    tab.step(0)  # Until it is drawn again, the picture lies over the buttons.
    box = tab.ask("scene.shadowRoot.querySelector('.pause-button').getBoundingClientRect()")
    tab.move(box["x"] + 20, box["y"] + 20)
    tab.press()
    tab.run("scene.setAttribute('hint', 'Score: 1');")
    tab.release()
    assert not tab.ask("scene.paused")


def test_it_takes_the_keys_when_focused_and_leaves_them_out_of_sight(tab, hero):
    tab.hold(hero(after='<div style="height: 3000px"></div>'))
    tab.run("scene.focus();")
    tab.key_down("ArrowRight")
    assert tab.is_tilted()
    tab.key_up("ArrowRight")
    tab.run("window.heard = []; onkeydown = ({ key }) => heard.push(key); scrollTo(0, 1000);")
    tab.step(0)
    tab.step(0)
    tab.tap("ArrowDown")
    tab.until("scrollY > 1000")
    assert tab.ask("heard") == ["ArrowDown"]


def rain():
    """Three balls land in one step, and a click adds another."""
    scene = jn.Scene()
    scene.add_walls()
    for x in 100, 200, 300:
        scene.add_body(jn.circle(10), position=(x, 400), velocity=(0, 600))
    scene.on("click", jn.actions.add_body(jn.circle(5)))
    return scene


def test_nothing_of_a_game_goes_on_after_a_listener_restarts_it(new_tab, exported):
    tab = new_tab()
    tab.hold(exported(rain))
    tab.run("""
        window.count = 0;
        for (const name of ["jounce-click", "jounce-collision"]) {
            scene.addEventListener(name, () => (count++, scene.restart()));
        }
        while (!count) scene.step();""")
    assert tab.ask("count") == 1
    tab.click(500, 100)
    assert len(tab.step(1 / 60)) == 3


def test_a_scene_that_was_never_in_sight_is_printed_as_its_still(new_tab, exported, site):
    tab = new_tab()
    twice = ELEMENT.format("") + ELEMENT.format("margin-top: 3000px")
    tab.hold(site(twice, exported(stages.resting, "hero.js")))
    posters = tab.page.locator(".poster").all()
    assert [poster.is_visible() for poster in posters] == [False, False]
    tab.page.emulate_media(media="print")
    assert [poster.is_visible() for poster in posters] == [False, True]
