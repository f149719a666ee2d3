"""What must be the same in the real window and the real page."""

import signal

import pytest
from live.drivers import centre_of, until

RED, BLUE, OVERLAY = (255, 0, 0), (0, 0, 255), (255, 0, 140)


@pytest.fixture(params=["window", "page"])
def view(request):
    view = request.getfixturevalue(request.param)
    view.sees(RED, (100, 150))
    return view


def test_click_drag_and_throw(view):
    program = view.program
    view.move(200, 250)
    view.press()
    view.release()
    program.until("clicks")
    assert program.ask("[*clicks[0].position, clicks[0].body is blue]") == pytest.approx([200, 250, 1], abs=1)

    view.move(100, 150)
    view.press()
    program.until("pointers[-1].body is red")
    view.move(60, 80)
    program.until("abs(red.position - (60, 80)) < 1 and abs(red.velocity) < 1")
    view.sees(RED, (60, 80))

    view.move(60, -20)  # The ceiling holds the ball back, so the spring is stretched.
    until(lambda: tuple(view.screenshot()[15, 60, :3]) != RED and program.ask("red.position.y < 31"))
    assert program.ask("line_count()") == 1
    view.move(60, 80)
    program.until("abs(red.position - (60, 80)) < 1")

    def throw():
        """On a busy machine the hand may be too slow, and have to try again."""
        view.fling(300, 80)
        program.until("not pointers[-1].pressed")
        if program.ask("max(top_speed[0], abs(red.velocity)) > 200"):
            return True
        program.ask("setattr(red, 'position', (60, 80)), setattr(red, 'velocity', (0, 0))")
        view.move(60, 80)
        view.press()
        return not program.until("pointers[-1].pressed")

    until(throw)
    program.until("red.position.x > 330 or red.velocity.x < 0")
    assert program.ask("line_count()") == 0


def test_typing_tilting_and_the_controls(view):
    program = view.program
    view.type("pr k")
    view.tap("Enter")
    view.tap("Shift", "A")
    program.until("len(keys) == 14")
    assert program.ask("typed") == list("pr kA")
    assert program.ask("[key for key, pressed, _ in keys if pressed]") == [
        *("p", "r", "space", "k", "enter", "shift", "a")
    ]
    assert ["a", True, ["shift"]] in program.ask("keys")

    view.key_down("ArrowRight")
    program.until("scene.gravity == (980, 0) and red.position.x > 369 and scene.at_rest")
    view.key_up("ArrowRight")
    program.until("scene.gravity == (0, 0)")
    view.sees(RED, (370, 150))

    view.tap("Control", "k")
    until(lambda: centre_of(view.screenshot(), OVERLAY)[0] > 340)
    view.tap("Control", "k")
    view.tap("Control", "r")
    view.sees(RED, (100, 150))
    view.tap("F1")
    until(lambda: view.screenshot()[140:160, 190:210, :3].mean() < 150, "the help covers the middle")
    view.tap("Escape")
    until(lambda: view.screenshot()[140:160, 190:210, :3].mean() > 200, "the help has gone")
    assert program.ask("typed") == list("pr kA")

    program.process.send_signal(signal.SIGINT)
    assert program.exit_code() == -signal.SIGINT
    assert program.errors.count("Traceback") == 1


def test_the_hint_shows_until_somebody_plays_and_a_press_beside_a_body_grabs_it(view):
    def has_hint():
        return view.screenshot()[48:73, 170:230, :3].mean() < 150

    program = view.program
    program.ask("setattr(scene, 'hint', 'Throw the <b>ball</b>')")
    until(has_hint)
    view.move(139, 150)
    view.press()
    program.until("pointers and pointers[-1].body is red")
    until(lambda: not has_hint())
    view.move(145, 150)
    view.release()
    program.until("clicks and clicks[0].body is red")
    program.ask("setattr(scene, 'hint', 'Now the box')")
    until(has_hint)


def test_an_error_in_a_callback_ends_the_program_with_its_traceback(view):
    view.type("!")
    assert view.program.exit_code() == 1
    last = view.program.errors.splitlines()[-3:]
    assert "in on_text" in last[0]
    assert last[2] == "LookupError: the user's own mistake"
    assert view.program.errors.count("Traceback") == 1
