"""What actions and recorded callbacks do in the page's engine is what they do in Python, to the bit."""

import contextlib
import shutil

import pytest
from page.twins import in_page, in_python

import jounce as jn
from jounce import actions
from jounce._scene.describe import describe

SPARK = jn.Particle(speed=jn.Between(50, 300), lifetime=3)
pytestmark = pytest.mark.filterwarnings("error::jounce.JounceWarning")
VISIT = [("wait", 0.5), ("click", 300, 430), ("type", "é"), ("key", "space"), ("hover", 90, 80), ("wait", 1)]


@pytest.fixture(autouse=True)
def node(need):
    need(shutil.which("node"), "node")


def stage():
    scene = jn.Scene(seed=5)
    scene.add_walls()
    scene.add_body(jn.rectangle((60, 60)), position=(300, 420), name="crate")
    scene.add_body(jn.circle(20), position=(380, 100), name="ball", restitution=0.6)
    scene.add_body(jn.rectangle((100, 20)), position=(380, 300), kind="static", sensor=True, name="gate")
    return scene


ACTIONS = {
    "burst": lambda scene: actions.burst(SPARK, count=20),
    "firework": lambda scene: actions.firework(style=["ring", "peony"]),
    "explosion": lambda scene: actions.explosion(),
    "add_body": lambda scene: actions.add_body(
        [jn.circle(9), jn.text("x")], position=(90, 90), flight=1, limit=2
    ),
    "explode": lambda scene: actions.explode(radius=400),
    "push": lambda scene: actions.push(scene.body("crate"), velocity=(100, -400)),
    "throw": lambda scene: actions.throw(scene.body("ball"), position=(600, 100)),
    "aim": lambda scene: actions.aim(scene.body("crate"), pivot=(280, 400)),
    "move": lambda scene: actions.move(scene.add_emitter(SPARK, rate=20, position=(9, 9))),
    "remove": lambda scene: actions.remove(scene.body("crate")),
    "shatter": lambda scene: actions.shatter(radius=500, speed=200, count=4),
    "restart": lambda scene: actions.restart(delay=0.25),
}
EVENTS = ["click", "key", "text", "pointer", "collision", "enter", "timer"]


@pytest.mark.parametrize(("turn", "name"), list(enumerate([*ACTIONS, *ACTIONS])))
def test_each_action_acts_alike(turn, name):
    def build():
        scene, event = stage(), EVENTS[turn % len(EVENTS)]
        action = ACTIONS[name](scene)
        scene.at(0.3, action) if event == "timer" else scene.on(event, action)
        return scene

    idle = stage()
    ACTIONS[name](idle)
    assert in_page(build(), VISIT) == in_python(build(), VISIT) != in_python(idle, VISIT)


@pytest.mark.parametrize("leave", ["fall", "shatter"])
def test_a_title_that_has_left_is_removed(leave):
    scene = jn.Scene(gravity=(0, 3000))
    jn.effects.land(scene, jn.text("Hi"), duration=1, leave=leave, hold=0)
    assert in_page(scene, [("wait", 3)], 1.5)[1] == []


@pytest.mark.parametrize("name", jn.demos.__all__)
def test_each_demo_has_a_hint_and_plays_alike_with_no_notice(name):
    demo = getattr(jn.demos, name)
    moves = [("wait", 3.5), ("click", 300, 430), ("type", "é"), ("hover", 90, 80), ("wait", 1)]
    assert demo.build().hint
    assert in_page(demo.build(), moves, 5) == in_python(demo.build(), moves)


def test_timers_and_what_they_begin_are_replayed_under_a_visitor():
    def build():
        def begin(_):
            box = scene.add_body(jn.text("A"), position=(600, 50), angular_velocity=90)
            scene.add_joint(jn.Spring(box, None, anchor_b=(500, 0)))
            scene.on("click", actions.push(box, velocity=(0, -300)))
            scene.at(0.8, lambda _: box.animate(scale=2, easing=lambda t: t * t))

        scene = stage()
        scene.on("click", actions.explode())
        scene.at(0.2, begin)
        return scene

    assert in_page(build(), VISIT) == in_python(build(), VISIT)


def test_a_steady_step_callback_goes_on_past_the_rehearsal():
    def build():
        scene = stage()
        ball = scene.body("ball")
        scene.on("step", lambda _: ball.apply_force((-500 * ball.mass, 0)))
        return scene

    assert in_page(build(), [("wait", 3)], 1) == in_python(build(), [("wait", 3)])


def test_a_callback_that_looks_at_bodies_is_replayed_only_until_a_visitor_plays():
    def build():
        def mark(_):
            scene.add_body(jn.circle(3), position=scene.body("ball").position, kind="static", solid=False)

        scene = stage()
        scene.on("click", actions.explode())
        scene.at(1, mark)
        return scene

    with pytest.warns(jn.JounceWarning, match=r"callback mark \(test_replay.py, line \d+\) depends on where"):
        untouched, visited = in_page(build(), [("wait", 2)]), in_page(build(), VISIT)
    assert untouched == in_python(build(), [("wait", 2)])
    assert (len(untouched[1]), len(visited[1])) == (4, 3)


@pytest.mark.parametrize(
    ("event", "callback", "words"),
    [
        ("click", print, "print answers 'click' in Python"),
        ("collision", lambda hit: hit.a.remove(), "depends on where bodies are"),
        ("step", lambda _: None, "changes nothing in the 1 s"),
        ("step", lambda scene: scene.add_guide([(0, 0), (1, 1)]), "goes on after the 1 s"),
    ],
)
def test_a_callback_that_cannot_run_is_named(event, callback, words, tmp_path):
    scene = stage()
    scene.on(event, callback)
    with pytest.warns(jn.JounceWarning, match=words):
        jn.export(scene, tmp_path / "a.js", duration=1)


def blow(positions, velocities, time):
    return -velocities


@pytest.mark.parametrize(
    ("time", "callback", "words"),
    [
        (2, print, "print is due after the 1 s"),
        (0.5, lambda scene: setattr(scene, "hint", "Now"), "changes scene.hint"),
        (0.5, lambda scene: scene.add_field(jn.Force(blow)).remove(), "blow .* is a Force"),
        (0.5, lambda scene: scene.explode(scene.camera.position), "depends on where"),
        (0.5, lambda scene: scene.particles.positions, "depends on where"),
        (0.5, lambda scene: len(scene.particles), "depends on where"),
    ],
)
def test_a_timer_that_cannot_be_replayed_is_named(time, callback, words):
    scene = stage()
    scene.camera.follow(scene.body("ball"))
    scene.at(time, callback)
    with pytest.warns(jn.JounceWarning, match=words):
        describe(scene, 1)


def defused(explosion, time):
    """The ball falls through the gate and so puts the fuse out, unless a visitor takes it away."""
    scene = stage()
    scene.on("enter", actions.remove(scene.at(time, explosion(scene.body("crate")))), body=scene.body("gate"))
    scene.on("key", actions.remove(scene.body("ball")), only="space")
    return scene


@pytest.mark.parametrize("time", [1, 3])
@pytest.mark.parametrize(("visit", "left"), [([], 3), ([("key", "space")], 1)])
def test_a_visitor_can_save_a_timer_that_an_action_would_remove(time, visit, left):
    visit = [*visit, ("wait", 4)]
    played = in_page(defused(actions.remove, time), visit, 2)
    assert played == in_python(defused(actions.remove, time), visit)
    assert len(played[1]) == left


def test_a_saved_timer_keeps_its_turn():
    def build():
        scene = defused(lambda crate: actions.push(crate, velocity=(0, -400)), 1)
        scene.at(1, actions.shatter(scene.body("crate"), count=2))
        return scene

    visit = [("key", "space"), ("wait", 1.2)]
    assert in_page(build(), visit, 2) == in_python(build(), visit)


def test_a_touch_does_not_save_a_timer_that_a_function_removes():
    scene = stage()
    fuse, ball = scene.at(2, actions.remove(scene.body("crate"))), scene.body("ball")
    scene.at(1, lambda _: ball.position.y > 200 and fuse.remove())
    scene.on("key", actions.burst(SPARK, count=1))
    with pytest.warns(jn.JounceWarning, match="depends on where"):
        assert len(in_page(scene, [("key", "a"), ("wait", 3)])[1]) == 3


def test_a_function_that_an_action_removes_is_named():
    with pytest.warns(jn.JounceWarning, match="is removed if nobody plays"):
        describe(defused(lambda crate: lambda _: crate.remove(), 1), 2)


@pytest.mark.parametrize("removal", [actions.remove, lambda display: lambda _: display.remove()])
def test_an_effect_is_named_if_a_visitor_can_stop_the_timer_that_removes_it(removal):
    scene = stage()
    timer = scene.at(1, removal(jn.effects.fireworks(scene)))
    describe(scene, 2)
    scene.on("key", actions.remove(timer))
    with pytest.warns(jn.JounceWarning, match="An effect is removed if nobody plays"):
        describe(scene, 2)


@pytest.mark.parametrize("leave", ["fall", "shatter"])
def test_a_title_leaves_though_an_action_names_its_letters(leave):
    scene = jn.Scene()
    letters = jn.effects.land(scene, jn.text("Hi"), duration=2, leave=leave)
    scene.on("key", actions.push(letters, velocity=(0, -200)), only="x")
    scene.on("click", actions.burst(SPARK, count=3))
    assert in_page(scene, [("wait", 1), ("click", 9, 9), ("wait", 6)])[1] == []


def test_a_callback_need_not_be_ready_for_what_follows_a_restart():
    def build():
        def lean(_):
            ball.apply_force((ball.mass, 0))

        scene = stage()
        ball = scene.body("ball")
        scene.on("step", lean)
        scene.at(1, actions.remove(ball))
        scene.at(1, actions.restart())
        return scene

    with pytest.warns(jn.JounceWarning, match="uses something that is removed before a restart"):
        assert in_page(build(), [("wait", 2.5)]) == in_python(build(), [("wait", 2.5)])


def test_a_pointer_that_is_held_over_a_restart_is_heard_when_it_lets_go():
    scene = stage()
    scene.on("pointer", actions.restart(), only="press")
    scene.on("pointer", actions.remove(scene.body("ball")), only="release")
    held = [("press", 0, 300, 420, 0), ("wait", 0.2), ("move", 0, 300, 100), ("wait", 0.5), ("release", 0)]
    crate, _gate = in_page(scene, held)[1]
    assert crate[:2] == pytest.approx([300, 420], abs=0.1)


def test_a_release_after_a_restart_is_not_about_a_body_that_took_the_held_ones_id():
    scene = jn.Scene(gravity=(0, 0))
    scene.on("click", actions.add_body(jn.circle(20)))
    scene.on("key", actions.restart())
    scene.on("pointer", actions.remove(), only="release")
    held = [("click", 50, 50), ("press", 0, 50, 50, 0), ("key", "r"), ("wait", 0.1)]
    assert len(in_page(scene, [*held, ("click", 600, 50), ("release", 0)])[1]) == 1


def test_a_scene_that_changes_its_size_has_a_page(tmp_path):
    scene = jn.Scene()
    scene.add_body(jn.circle(20), position=(100, -50))
    scene.at(1, lambda _: setattr(scene, "size", (400, 300)))
    jn.export(scene, tmp_path / "a.js")
    assert "data:image/webp" in (tmp_path / "a.js").read_text()


def test_a_force_is_named_though_a_timer_removes_it():
    scene = stage()
    force = scene.add_field(jn.Force(blow))
    scene.at(0.5, lambda _: force.remove())
    with pytest.warns(jn.JounceWarning, match="blow .* is a Force"):
        describe(scene, 1)


def test_a_page_holds_nothing_of_an_earlier_one():
    scene = stage()
    scene.on("click", actions.shatter(count=3))
    scene.body("ball").link = "old.html"
    first = describe(scene, 0.1)
    scene.body("ball").link = "new.html"
    second = describe(scene, 0.1)
    assert {look.link for look in second.looks} == {None, "new.html"}
    assert len(second.looks) == len(first.looks)


def test_a_restore_is_left_out_and_what_came_before_it_happens_once():
    scene = stage()
    scene.at(0.2, lambda _: scene.add_body(jn.circle(4)))
    scene.at(0.5, lambda _: scene.restore(snapshot))
    snapshot = scene.snapshot()
    with pytest.warns(jn.JounceWarning, match="restores a snapshot"):
        assert len(in_page(scene, [("wait", 2)], 2)[1]) == 4


@pytest.mark.parametrize("how", ["moved", "emitter", "follower"])
def test_a_timer_is_named_if_it_reads_what_a_visitor_steers(how):
    scene = stage()
    thing = scene.add_emitter(SPARK, rate=0) if how == "emitter" else scene.body("gate")
    scene.at(0.1, actions.move(thing, position=(9, 9)))
    scene.at(0.5, lambda _: scene.explode(thing.position))
    describe(scene, 0.6)  # No notice yet.
    thing.follow(scene.body("ball")) if how == "follower" else scene.on("click", actions.move(thing))
    with pytest.warns(jn.JounceWarning, match="depends on where"):
        describe(scene, 0.6)


@pytest.mark.parametrize("event", ["collision", "step"])
@pytest.mark.parametrize("order", [1, -1])
def test_functions_and_actions_on_one_event_keep_their_order(event, order):
    def build():
        def add(_):
            if scene.time < 0.1 or event == "collision":
                scene.add_body(jn.circle(3), position=(50, 50), kind="static")

        scene = stage()
        for callback in [add, actions.add_body(jn.circle(5), position=(700, 50), limit=3)][::order]:
            scene.on(event, callback, body=scene.body("ball") if event == "collision" else None)
        return scene

    is_named = event == "collision"
    with pytest.warns(jn.JounceWarning, match="depends on where") if is_named else contextlib.nullcontext():
        assert in_page(build(), [("wait", 2)], 2) == in_python(build(), [("wait", 2)])


def test_the_parts_of_games_and_lessons_have_the_same_bits():
    def build():
        scene = stage()
        scene.add_body(
            jn.rectangle((200, 8)), position=(300, 350), kind="static", one_way=-90, surface_speed=80
        )
        scene.body("crate").velocity, scene.body("ball").hits = (0, -600), []
        wheels = [scene.add_body(jn.circle(20), position=(x, 100), mass=2) for x in (500, 545)]
        wheels[0].center_of_mass = (510, 95)
        scene.add_joint(jn.Hinge(wheels[0], ratchet=10, friction=900))
        scene.add_joint(jn.Hinge(wheels[1], stiffness=50))
        scene.add_joint(jn.Gear(*wheels, 2))
        weights = [scene.add_body(jn.text("g"), position=(x, 300), ground_friction=90) for x in (600, 700)]
        scene.add_joint(jn.Pulley(*weights, over=((600, 20), (720, 20)), ratio=2))
        scene.add_field(jn.Vortex((400, 200)))
        scene.add_field(jn.Attraction(900))
        return scene

    assert in_page(build(), [("wait", 3)]) == in_python(build(), [("wait", 3)])


def test_a_pile_that_is_divided_among_cores_has_the_same_bits():
    def build():
        scene, arts = stage(), [jn.circle(5), jn.rectangle((10, 7))]
        for i in range(700):
            scene.add_body(arts[i % 2], position=(500 + 13 * (i * 7 % 20), 440 - 13 * (i // 20)))
        scene.advance(0.4)  # Its bodies have then changed seats, which a page does not have.
        return scene

    assert in_page(build(), [("wait", 1)]) == in_python(build(), [("wait", 1)])


def test_scenery_has_its_true_shape_for_clicks_and_once_it_is_made_solid():
    def build():
        scene = stage()
        cup = scene.add_body(jn.text("U", font_size=150), position=(385, 220), kind="static", solid=False)
        scene.at(0.1, lambda _: setattr(cup, "solid", True))
        scene.on("click", actions.remove(scene.body("crate")), body=cup)
        return scene

    moves = [("click", 385, 220), ("wait", 1)]
    assert in_page(build(), moves) == in_python(build(), moves)


def test_one_action_counts_across_its_listeners():
    def build():
        scene, scores = jn.Scene(), [jn.circle(radius) for radius in (1, 2, 3)]
        count = actions.add_body(scores, position=(9, 9), limit=1, gravity_scale=0)
        scene.on("click", count)
        scene.on("key", count)
        scene.on("text", actions.explode(position=(9, 12), radius=20))  # Its push tells the sizes apart.
        return scene

    scene, moves = build(), [("click", 300, 430), ("key", "space"), ("type", "a"), ("wait", 0.1)]
    assert in_page(build(), moves) == in_python(scene, moves)
    assert [body.art.size for body in scene.bodies] == [(4, 4)]


@pytest.mark.parametrize("name", ["remove", "shatter"])
def test_a_timer_adds_a_static_body_that_a_click_takes_away(name):
    def add_mole(scene):
        mole = scene.add_body(jn.circle(30), position=(600, 200), kind="static")
        scene.on("click", getattr(actions, name)(), body=mole)

    def build():
        scene = jn.Scene()
        scene.at(0.3, add_mole)
        scene.on("click", actions.burst(SPARK, count=2))
        return scene

    moves = [("click", 9, 9), ("wait", 0.5), ("click", 600, 200), ("wait", 0.1)]
    result = in_python(scene := build(), moves)
    assert in_page(build(), moves) == result
    assert {body.kind for body in scene.bodies} == ({"dynamic"} if name == "shatter" else set())


def test_a_click_near_a_ball_goes_to_a_button_under_it_but_to_no_overlay():
    def build():
        scene = jn.Scene()
        button = scene.add_body(jn.rectangle((100, 40)), position=(400, 300), kind="static")
        ball = scene.add_body(jn.circle(20), position=(400, 260))
        scene.add_body(jn.rectangle((300, 300)), position=(400, 300), kind="static", solid=False)
        scene.on("click", actions.burst(SPARK, count=1), body=button)
        scene.on("click", actions.burst(SPARK, count=2), body=ball)
        return scene

    for place, sparks in ((400, 286), 1), ((420, 276), 2):
        assert len(in_page(build(), [("click", *place, 12), ("wait", 0.1)])[2]) == 2 * sparks
