import gc
import pickle
import weakref

import numpy as np
import pytest

import jounce as jn
from jounce import actions
from jounce._scene.front import inside_of
from jounce._scene.input import emit


@pytest.fixture
def scene():
    scene = jn.Scene(gravity=(0, 0))
    scene.add_body(jn.circle(20), position=(100, 100), name="ball", density=7)
    return scene


def click(scene, point):
    body = next(iter(scene.bodies_at(point)), None)
    emit(scene, "click", jn.PointerEvent(jn.Vec2(*point), "release", body=body))


def test_with_no_body_it_acts_on_the_one_that_was_clicked(scene):
    scene.on("click", actions.push(velocity=(30, -40)))
    click(scene, (500, 300))
    assert scene.body("ball").velocity == (0, 0)
    click(scene, (100, 100))
    assert scene.body("ball").velocity == (30, -40)


def test_a_key_acts_once_and_only_picks_it(scene):
    scene.on("key", actions.push(scene.body("ball"), velocity=(1, 0)), only="Space")
    for event in jn.KeyEvent("a"), jn.KeyEvent("space"), jn.KeyEvent("space", pressed=False):
        emit(scene, "key", event)
    assert scene.body("ball").velocity == (1, 0)


def test_what_enters_a_sensor_is_removed_and_the_sensor_stays(scene):
    pit = scene.add_body(jn.circle(20), position=(300, 100), kind="static", sensor=True)
    scene.on("enter", actions.remove(), body=pit)
    scene.body("ball").velocity = (400, 0)
    scene.advance(1)
    assert scene.bodies == (pit,)


def test_labels_trails_and_arrows_can_be_removed(scene):
    ball, bare = scene.body("ball"), jn.Renderer().render(scene.frame()).copy()
    marks = [scene.add_label("Go"), scene.add_trail(ball), scene.add_arrow(ball, "velocity")]
    scene.on("key", actions.remove(marks))
    emit(scene, "key", jn.KeyEvent("a"))
    assert all(mark.removed for mark in marks)
    assert (jn.Renderer().render(scene.frame()) == bare).all()


def test_a_burst_is_where_the_collision_was(scene):
    scene.add_walls()
    scene.body("ball").velocity = (-400, 0)
    scene.on("collision", actions.burst(jn.Particle(speed=0, lifetime=9), count=7))
    scene.advance(0.5)
    assert scene.particles.positions == pytest.approx(np.tile((0, 100), (7, 1)), abs=0.5)


def test_added_bodies_take_turns_and_the_oldest_go(scene):
    arts = [jn.text(letter) for letter in "abc"]
    scene.on("click", actions.add_body(arts, limit=2, link="#more", friction=0.25))
    for x in range(200, 700, 100):
        click(scene, (x, 300))
    added = [(body.name, body.position.x, body.link, body.friction) for body in scene.bodies[1:]]
    assert added == [("a", 500, "#more", 0.25), ("b", 600, "#more", 0.25)]


def test_only_the_chosen_characters_drop(scene):
    scene.on("text", actions.drop_letter(characters="ae\u0301"))
    for character in "abé ":
        emit(scene, "text", character)
    assert [body.name for body in scene.bodies[1:]] == ["a", "é"]


def test_fragments_keep_the_mass_and_do_not_break_again(scene):
    mass = scene.body("ball").mass
    scene.on("click", actions.shatter(radius=50, count=6))
    click(scene, (100, 100))
    fragments = scene.bodies
    click(scene, (100, 100))
    assert scene.bodies == fragments
    assert len(fragments) > 3
    assert sum(body.mass for body in fragments) == pytest.approx(mass, rel=0.03)


def test_a_restart_waits_for_the_last_click_and_an_export_keeps_its_time(scene):
    ball = scene.body("ball")
    ball.velocity = (60, 0)
    scene.on("click", actions.restart(delay=1))
    for _ in range(3):
        click(scene, (0, 0))
        scene.advance(0.5)
    recording = jn.record(scene, duration=1, fps=4)
    assert recording.positions[:, 0, 0] == pytest.approx([190, 205, 100, 115, 130])
    assert [frame.time for frame in recording] == pytest.approx([1.5, 1.75, 2, 2.25, 2.5])


def test_a_callback_can_add_a_restart_only_if_the_start_was_kept(scene):
    scene.at(0.5, lambda _: scene.at(0.75, actions.restart()))
    with pytest.raises(jn.JounceError, match="first restart"):
        scene.advance(1)
    scene = jn.Scene()
    scene.on("key", actions.restart())
    scene.at(0.5, lambda _: scene.at(0.75, actions.restart()))
    scene.advance(1)
    assert scene.time == pytest.approx(0.25)


def test_a_restored_scene_repeats_the_actions_that_callbacks_make(scene):
    spark = jn.Particle(speed=jn.Between(50, 300), lifetime=9)
    scene.at(0.1, lambda _: scene.at(0.2, actions.burst(spark, count=5)))
    snapshot = scene.snapshot()
    scene.on("step", actions.burst(spark, count=1))
    runs = []
    for _ in range(2):
        scene.restore(snapshot)
        scene.advance(0.25)
        runs.append(scene.particles.positions.tolist())
    assert runs[0] == runs[1]


def test_an_action_that_is_spent_is_freed(scene):
    action = actions.explode()
    scene.at(0, action)
    act = weakref.ref(inside_of(action))
    del action
    scene.step()
    gc.collect()
    assert act() is None


def test_a_pickled_scene_keeps_its_actions(scene):
    scene.on("click", actions.add_body(jn.circle(5)))
    scene.on("click", actions.push(scene.body("ball"), velocity=(5, 0)))
    twin = pickle.loads(pickle.dumps(scene))
    click(twin, (400, 400))
    assert (len(twin.bodies), twin.bodies[0].velocity, len(scene.bodies)) == (2, (5, 0), 1)


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: actions.burst("spark"), TypeError, "particle must be of type Particle"),
        (lambda: actions.firework(style="daisy"), ValueError, "'peony'"),
        (lambda: actions.add_body([]), ValueError, "art must not be empty"),
        (lambda: actions.add_body(jn.circle(1), flight=1), TypeError, "needs position"),
        (lambda: actions.add_body(jn.circle(1), frction=1), TypeError, "Did you mean 'friction'"),
        (lambda: actions.add_body(jn.circle(1), limit=10**6), ValueError, "limit"),
        (lambda: actions.drop_letter(characters=" "), ValueError, "characters must hold"),
        (actions.drop_letter, ValueError, "can only answer a 'text' event"),
        (lambda: actions.remove(jn.Scene().add_body(jn.circle(1))), ValueError, "not in this scene"),
        (
            lambda: actions.remove(jn.FrameLoop().add_listener(print)),
            ValueError,
            "FrameLoop.* not in this scene",
        ),
        (lambda: actions.restart(delay=-1), ValueError, "delay"),
    ],
)
def test_a_bad_action_is_named_before_it_runs(make, error, words, scene):
    with pytest.raises(error, match=words):
        scene.on("click", make())
    click(scene, (100, 100))
    assert len(scene.bodies) == 1


@pytest.mark.parametrize(
    "link", ["javascript:x", " JavaScript:x", "java\tscript:x", "data:,", "file:///a", ""]
)
def test_a_link_that_could_run_is_refused(link, scene):
    with pytest.raises(ValueError, match="http, https, mailto or relative"):
        scene.body("ball").link = link


@pytest.mark.parametrize("action", [actions.push(velocity=(1, 0)), actions.remove(), actions.shatter()])
def test_an_action_that_would_have_no_body_is_refused(action):
    scene = jn.Scene()
    for add in (lambda: scene.on("key", action), lambda: scene.at(1, action)):
        with pytest.raises(ValueError, match="must be given what it acts on"):
            add()


@pytest.mark.parametrize(
    ("only", "key", "modifiers", "count"),
    [("ArrowLeft", "left", [], 1), ("c", "c", ["ctrl"], 0), ("@", "@", ["ctrl", "alt"], 1)],
)
def test_a_key_may_have_its_web_name_and_a_shortcut_is_no_key(only, key, modifiers, count):
    scene = jn.Scene()
    scene.on("key", actions.add_body(jn.circle(5)), only=only)
    emit(scene, "key", jn.KeyEvent(key, modifiers=frozenset(modifiers)))
    assert len(scene.bodies) == count


def test_fragments_make_room_before_whole_bodies(scene):
    scene.on("key", actions.add_body(jn.circle(20), position=(400, 200), limit=4, name="balloon"))
    scene.on("click", actions.shatter())
    for _ in range(2):
        emit(scene, "key", jn.KeyEvent("a"))
    _, older, newer = scene.bodies
    newer.position = 600, 200
    click(scene, (600, 200))
    emit(scene, "key", jn.KeyEvent("a"))
    assert (older.removed, len(scene.bodies)) == (False, 5)


def test_a_kinematic_body_is_pushed_and_thrown_true():
    scene = jn.Scene()
    paddle = scene.add_body(jn.circle(9), position=(100, 100), kind="kinematic")
    scene.on("key", actions.push(paddle, velocity=(-200, 0)), only="Return")
    scene.on("click", actions.throw(paddle, flight=0.5))
    emit(scene, "key", jn.KeyEvent("enter"))
    assert paddle.velocity == (-200, 0)
    click(scene, (600, 100))
    assert paddle.velocity == (1000, 0)


@pytest.mark.parametrize("has_walls", [False, True])
def test_typed_letters_drop_where_the_camera_looks(has_walls):
    scene = jn.Scene()
    if has_walls:
        scene.add_walls()
    scene.camera.position, scene.camera.zoom = (600, 340), 2
    scene.on("text", actions.drop_letter(font_size=40))
    for letter in "hello":
        emit(scene, "text", letter)
    assert len(scene.bodies) == 5
    assert all(400 < body.position.x < 800 and body.position.y < 0 for body in scene.bodies)


def test_a_restart_forgets_a_click_that_came_before_the_first_step(scene):
    scene.on("click", actions.explode())
    scene.on("click", actions.add_body(jn.circle(5)))
    scene.on("key", actions.restart())
    click(scene, (500, 300))
    emit(scene, "key", jn.KeyEvent("r"))
    scene.advance(0.1)
    assert len(scene.bodies) == 1


@pytest.mark.parametrize(
    ("event", "only"), [("key", "KeyA"), ("key", "ctrl+z"), ("key", "lshift"), ("text", "boom")]
)
def test_what_can_never_be_typed_is_refused(scene, event, only):
    with pytest.raises(ValueError, match=only.replace("+", ".")):
        scene.on(event, print, only=only)


def test_typed_letters_follow_a_camera_that_has_left_the_scene():
    scene = jn.Scene()
    scene.camera.position = 3000, 2000
    scene.on("text", actions.drop_letter(font_size=40))
    emit(scene, "text", "a")
    assert scene.bodies[0].position == pytest.approx((2640, 1755), abs=30)
