import os
import time
import warnings

import numpy as np
import pytest
from live.drivers import centre_of, until
from raster.made_frames import lines_of

import jounce as jn
from jounce._frames.frame import frame_of
from jounce._live.controls import CONTROLS
from jounce._live.inputs import Command, Key, LetGo, Text, Tilt, Touch
from jounce._live.playback import Playback
from jounce._live.show import play
from jounce._live.watch import Watch


@pytest.fixture
def scene():
    scene = jn.Scene(size=(400, 200), gravity=(0, 0))
    scene.add_body(jn.circle(20, fill="red"), position=(100, 100), name="ball")
    return scene


def give(playback, *events, source="view"):
    return playback.handle(source, events, CONTROLS)


def touch(action, x, y, finger=0):
    return Touch(finger, action, jn.Vec2(x / 400, y / 200))


def key(name, *modifiers, pressed=True, repeat=False):
    return Key(name, name, pressed, frozenset(modifiers), repeat)


def run(playback, seconds):
    for _ in range(round(seconds * 60)):
        playback.update(1 / 60)


def heard(scene, event):
    events = []
    scene.on(event, events.append)
    return events


def test_input_goes_through_the_camera_even_as_it_moves(scene):
    scene.camera.position, scene.camera.zoom = (50, 100), 2
    playback, ball = Playback(scene), scene.body("ball")
    give(playback, touch("press", 300, 100))
    run(playback, 0.2)
    assert ball.position == pytest.approx((100, 100), abs=0.01)
    scene.camera.position = (80, 90)
    run(playback, 2)
    assert ball.position == pytest.approx((130, 90), abs=0.5)


def test_a_click_is_a_press_that_did_not_stray(scene):
    playback, clicks, pointers = Playback(scene), heard(scene, "click"), heard(scene, "pointer")
    give(playback, touch("move", 5, 5), touch("press", 100, 100), touch("release", 102, 100))
    give(playback, touch("press", 9, 9), touch("move", 60, 9), touch("release", 9, 9), touch("release", 9, 9))
    assert [(click.position, click.body) for click in clicks] == [((102, 100), scene.body("ball"))]
    assert [(event.action, event.pressed) for event in pointers[:4]] == [
        *[("move", False), ("press", True), ("move", True), ("release", False)]
    ]


def test_a_press_that_is_cancelled_is_released_and_is_no_click(scene):
    playback, clicks, pointers = Playback(scene), heard(scene, "click"), heard(scene, "pointer")
    give(playback, touch("press", 100, 100), touch("cancel", 100, 100))
    assert (clicks, pointers[-1].action, lines_of(scene.frame())) == ([], "release", ())


FAMILY = "👨\u200d👩\u200d👧"


@pytest.mark.parametrize(
    ("pieces", "characters"),
    [
        (["e\u0301a"], ["\xe9", "a"]),
        (["ae", "\u0301", "a", "a"], ["a", "\xe9", "a", "a"]),
        ([FAMILY[:2], FAMILY[2:] + "👍🏽"], [FAMILY, "👍🏽"]),
        (["🇫🇷", "🇯🇵", "\u1112\u1161\u11ab"], ["🇫🇷", "🇯🇵", "\ud55c"]),
    ],
)
def test_each_typed_character_arrives_whole_and_composed(scene, pieces, characters):
    playback, typed = Playback(scene), heard(scene, "text")
    give(playback, *(event for piece in pieces for event in (key("a"), Text(piece))))
    assert typed == characters


def test_the_hint_is_one_checked_line_that_is_rewound_with_the_scene(scene):
    assert scene.hint is None
    scene.hint = " Throw\nthe ball "
    playback = Playback(scene)
    assert playback.captions.hint == scene.hint == "Throw the ball"
    for bad in (7, "a" * 201, "a\0", "\ud800"):
        with pytest.raises((TypeError, ValueError), match="hint"):
            scene.hint = bad
    scene.hint = ""
    assert (scene.hint, playback.captions.hint) == (None, "")
    give(playback, Command("restart"))
    playback.update(0)
    assert playback.captions.hint == "Throw the ball"


def test_warnings_are_shown_for_each_build_until_somebody_plays(monkeypatch, scene):
    def build():
        jn.text("a", italic=True)
        return scene

    def view(playback, options):
        assert options.scale == 3 * 200 / 400
        for event in (touch("move", 5, 5), touch("press", 5, 5), Command("restart")):
            give(playback, event)
            playback.update(0)
            shown.append(playback.captions.warning)

    shown = []
    monkeypatch.setattr("jounce._live.show._play", view)
    with warnings.catch_warnings(record=True) as printed:
        warnings.simplefilter("default")
        play(build, room=(200, 200), scale=3)
    assert shown == [f"Warning: {printed[0].message}", "", f"Warning: {printed[1].message}"]


def test_a_callback_may_remove_the_body_that_is_held(scene):
    scene.on("pointer", lambda event: event.body and event.body.remove())
    playback, clicks = Playback(scene), heard(scene, "click")
    give(playback, touch("press", 100, 100), touch("move", 101, 100))
    run(playback, 0.1)
    give(playback, touch("release", 101, 100))
    assert (list(scene.bodies), clicks[0].body) == ([], None)


def test_a_view_that_goes_lets_go_of_its_own_and_of_nothing_else(scene):
    scene.add_body(jn.circle(20), position=(300, 100))
    playback, keys, clicks = Playback(scene), heard(scene, "key"), heard(scene, "click")
    give(playback, touch("press", 100, 100), key("left"), key("left", repeat=True), source="one")
    give(playback, touch("press", 300, 100), source="two")
    run(playback, 0.1)
    assert (len(lines_of(frame_of(playback.picture))), scene.gravity) == (2, (-980, 0))
    give(playback, LetGo(), source="one")
    run(playback, 0.1)
    assert (len(lines_of(frame_of(playback.picture))), scene.gravity, clicks) == (1, (0, 0), [])
    assert keys == [jn.KeyEvent("left"), jn.KeyEvent("left", pressed=False)]


def test_tilt_turns_the_scenes_own_gravity_and_gives_it_back(scene):
    scene.gravity = (0, 500)
    playback = Playback(scene)
    give(playback, Tilt(jn.Vec2(0.5, 0)))
    playback.update(0)
    assert scene.gravity == (250, 250)
    scene.gravity = (0, 100)
    playback.update(0)
    assert scene.gravity == (50, 50)
    playback.close()
    assert scene.gravity == (0, 100)


def test_tilt_can_be_left_to_the_game(scene):
    playback, keys = Playback(scene, tilt=False), heard(scene, "key")
    give(playback, key("left"), Tilt(jn.Vec2(1, 0)))
    playback.update(0)
    assert (scene.gravity, keys) == ((0, 0), [jn.KeyEvent("left")])


def test_a_listener_for_one_arrow_keeps_them_all(scene):
    scene.on("key", lambda event: None, only="right")
    playback = Playback(scene)
    give(playback, key("left"))
    playback.update(0)
    assert scene.gravity == (0, 0)


def test_a_recording_is_told_of_steps_by_hand(scene):
    playback = Playback(scene)
    give(playback, Command("step"), Command("step"))
    assert playback.stepped == pytest.approx(scene.time) == pytest.approx(2 / 60)
    give(playback)
    assert playback.stepped == 0


def test_controls_take_no_character_and_reach_no_callback(scene):
    playback, keys = Playback(scene), heard(scene, "key")
    assert give(playback, key("s"), key("e", "ctrl", "alt"), key("p", "shift")) == []
    assert (len(keys), playback.paused) == (3, False)
    assert give(playback, key("r", "ctrl", repeat=True), key("escape"), key("escape", pressed=False)) == [
        "escape"
    ]
    assert len(keys) == 3


def test_pause_step_rewind_and_restart(scene):
    ball = scene.body("ball")
    ball.velocity = (60, 0)
    playback = Playback(scene)
    run(playback, 2)
    give(playback, key("p", "ctrl"))
    picture = playback.picture
    run(playback, 1)
    assert playback.picture is picture
    give(playback, key("right", "ctrl"), key("right", "ctrl", repeat=True))
    assert ball.position.x == pytest.approx(222)

    places = []
    for _ in range(15):
        give(playback, Command("rewind"))
        playback.update(1 / 60)
        places.append(frame_of(playback.picture).positions[0, 0])
        assert places[-1] == pytest.approx(100 + 60 * playback.picture.time)
    assert 180 < places[0] < 220
    assert (places, places[-1]) == (sorted(places, reverse=True), 100)

    give(playback, Command("pause"))
    run(playback, 1)
    assert ball.position.x == pytest.approx(160)
    give(playback, Command("restart"))
    playback.update(1 / 60)
    assert (ball.position.x, scene.time) == (100, 0)


def test_rewinding_brings_back_neither_a_hand_nor_a_tilt(scene):
    playback = Playback(scene)
    give(playback, touch("press", 100, 100), touch("move", 300, 100), Tilt(jn.Vec2(0, 1)))
    run(playback, 1)
    give(playback, LetGo(), Command("rewind"))
    playback.update(0)
    assert 0 < scene.time < 1
    assert (scene.gravity, lines_of(frame_of(playback.picture))) == ((0, 0), ())


def test_history_is_bounded_and_skips_time_at_rest(scene):
    ball = scene.body("ball")
    ball.velocity = (60, 0)
    playback = Playback(scene)
    for seconds, velocity in ((30, (0, 0)), (30, None)):
        for _ in range(seconds * 10):
            playback.update(0.1)
        ball.velocity = velocity or ball.velocity
    give(playback, Command("rewind"), Command("rewind"))
    assert 29 < scene.time < 30.1
    give(playback, *[Command("rewind")] * 100)
    assert scene.time == pytest.approx(20, abs=0.7)


def test_paused_particles_are_not_drawn_again(scene):
    scene.add_emitter(jn.Particle(), position=(200, 100), rate=100)
    playback = Playback(scene)
    run(playback, 0.2)
    give(playback, Command("pause"), Command("meter"))
    picture = playback.picture
    run(playback, 0.2)
    assert playback.picture is picture
    assert playback.captions.meter == f"1 bodies, {len(scene.particles.positions)} particles"


def test_the_overlay_bends_with_a_soft_body():
    scene = jn.Scene((200, 100), background="white", gravity=(0, 5000))
    scene.add_walls()
    body = scene.add_body(jn.rectangle((60, 60)), position=(100, 70), softness=1, opacity=0)
    scene.advance(0.1)
    playback = Playback(scene)
    give(playback, Command("colliders"))
    playback.update(0)
    rows, columns = np.nonzero(jn.Renderer(scale=2).render(frame_of(playback.picture))[..., 1] < 128)
    left, top, right, _ = body.collider.bounds
    assert top > 45
    assert [columns.min() / 2, rows.min() / 2, columns.max() / 2] == pytest.approx(
        [left, top, right], abs=1.5
    )


def test_the_overlay_shows_what_collides(scene):
    scene.body("ball").opacity = 0
    scene.add_body(jn.circle(20), position=(300, 50), solid=False, opacity=0)
    playback = Playback(scene)
    give(playback, Command("colliders"))
    playback.update(0)
    pixels = jn.Renderer(scale=2).render(frame_of(playback.picture))
    rows, columns = np.nonzero(pixels[..., 1] < 128)
    assert [columns.min(), columns.max(), rows.min(), rows.max()] == pytest.approx(
        [159, 240, 159, 240], abs=1
    )


class Script:
    """A file that a user edits while it plays."""

    def __init__(self, file):
        self.file, self.saves = file, 0
        self.save("scene.add_body(jn.circle(20, fill='red'), position=(100, 100))")
        self.playback = Playback(self.build(), build=self.build, watch=Watch(file))

    def save(self, text):
        """As many editors do: to a new file, which then takes the name."""
        self.saves += 1
        draft = self.file.with_suffix(".new")
        draft.write_text(text)
        os.utime(draft, (0, time.time() + self.saves))
        draft.replace(self.file)

    def build(self):
        names = {"jn": jn, "scene": jn.Scene(size=(400, 200), gravity=(0, 0))}
        exec(compile(self.file.read_text(), self.file, "exec"), names)
        return names["scene"]

    def until(self, condition):
        until(lambda: self.playback.update(0.01) or condition(self.playback))

    def shows_red_at(self, place):
        return np.allclose(
            centre_of(jn.Renderer().render(frame_of(self.playback.picture)), (255, 0, 0)), place
        )


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ("scene.add_body(", "SyntaxError"),
        ("\nscene.add_body(jn.circle(-1))", 'script.py", line 2'),
        ("raise SystemExit(3)", "exited (3)"),
        ("scene.at(0.02, lambda _: 1 / 0)", "ZeroDivisionError"),
    ],
)
def test_a_save_reloads_and_an_error_waits_in_place_for_the_next(tmp_path, capsys, mistake, words):
    script = Script(tmp_path / "script.py")
    script.save(mistake)
    script.until(lambda playback: playback.error)
    error = script.playback.captions.error
    assert words in error
    assert "_scene" not in error
    give(script.playback, touch("press", 100, 100), Text("a"), Command("step"), Command("pause"))
    run(script.playback, 0.1)
    assert capsys.readouterr().err == f"{error}\n"

    script.file.unlink()
    script.playback.update(0.01)
    script.save("scene.add_body(jn.circle(20, fill='red'), position=(300, 50))")
    script.until(lambda playback: not playback.error)
    assert script.shows_red_at((300, 50))
    assert script.playback.captions.error == ""
