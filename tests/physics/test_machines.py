"""A few random machines, and proof that each of their checks can fail. `python -m machines` runs more."""

import math

import numpy as np
import pytest
from machines import checks, energy, parts, shapes
from machines.__main__ import main
from machines.kinds import KINDS, BadStartError, build, check_start, kind_of
from machines.machine import HEIGHT, Barrier, Machine
from machines.motion import record
from PIL import Image

import jounce as jn


def failed(machine):
    return set(checks.failures(checks.examine(machine, seconds=1)))


def at_half_time(machine, body, **changes):
    def change(scene):
        for name, amount in changes.items():
            setattr(body, name, getattr(body, name) + amount)

    machine.scene.at(0.5, change)


def ball_on_a_shelf():
    machine = Machine()
    ends = [jn.Vec2(300, 400), jn.Vec2(700, 400)]
    shelf = parts.add_bar(machine, *ends, 4, kind="static")
    machine.barriers.append(Barrier([shelf, shelf], ends))
    return machine, machine.scene.add_body(shapes.disc(10), position=(500, 387.9))


@pytest.mark.parametrize(("kind", "seed"), [(kind_of(seed), seed) for seed in range(40)])
def test_a_random_machine_obeys_the_laws(kind, seed):
    assert checks.failures(checks.examine(build(kind, seed))) == {}


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_gives_the_same_machine_again(kind):
    first, again, other = (record(build(kind, seed), 0.1).positions for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_a_machine_that_starts_in_disorder_is_refused():
    machine, ball = ball_on_a_shelf()
    check_start(machine)
    machine.scene.add_joint(jn.Rod(ball, anchor_b=(500, 300), length=80))
    with pytest.raises(BadStartError, match="stretch"):
        check_start(machine)
    ball.position += (0, 1)
    with pytest.raises(BadStartError, match="overlap"):
        check_start(machine)


@pytest.mark.parametrize("joint_type", [jn.Spring, jn.Wheel])
def test_the_energy_of_springs_and_of_lopsided_bodies_is_counted(joint_type):
    machine = Machine()
    scene = machine.scene
    a = scene.add_body(shapes.letter("L", 54), position=(500, 100), velocity=(0, 200), angular_velocity=300)
    b = scene.add_body(shapes.disc(18), position=(500, 0))
    if joint_type is jn.Spring:
        scene.add_joint(jn.Spring(a, b, frequency=1, damping=0))
    else:
        machine.add_rail(jn.Wheel, a, b, angle=90, frequency=1, damping=0)
    scene.gravity = (0, 20)
    kinetic, potential = energy.energies(record(machine, 1))
    assert np.ptp(kinetic + potential) < 0.03 * np.ptp(kinetic)


def test_energy_that_is_pushed_in_is_noticed():
    machine, ball = ball_on_a_shelf()
    machine.scene.on("step", lambda scene: scene.time < 1 and ball.apply_force((50 * ball.mass, 0)))
    assert failed(machine) == {"energy above start", "energy regained"}


def test_energy_that_comes_back_after_a_loss_is_noticed():
    machine, ball = ball_on_a_shelf()
    ball.position -= (0, 30)
    at_half_time(machine, ball, velocity=jn.Vec2(0, -100))
    assert failed(machine) == {"energy regained"}


@pytest.mark.parametrize(
    ("joint_type", "options", "change", "measure"),
    [
        (jn.Hinge, {}, {"position": (0, 2)}, "gap"),
        (jn.Hinge, {"limits": (-5, 5)}, {"angle": 8}, "turn past limit"),
        (jn.Weld, {}, {"position": (0, 2)}, "gap"),
        (jn.Weld, {}, {"angle": 2}, "twist"),
        (jn.Slider, {"angle": 0}, {"position": (0, 2)}, "gap"),
        (jn.Slider, {"angle": 0}, {"angle": -2}, "twist"),
        (jn.Slider, {"angle": 0, "limits": (-5, 5)}, {"position": (-7, 0)}, "slide past limit"),
        (jn.Wheel, {"angle": 90}, {"position": (2, 0)}, "gap"),
        (jn.Rod, {"anchor_b": (500, 200)}, {"position": (0, -2)}, "stretch"),
        (jn.Rope, {"anchor_b": (500, 200)}, {"position": (0, 2)}, "stretch"),
    ],
)
@pytest.mark.parametrize("disturbed", [False, True])
def test_a_joint_that_gives_is_noticed(joint_type, options, change, measure, disturbed):
    machine = Machine()
    body = machine.scene.add_body(shapes.disc(10), position=(500, 300))
    if "angle" in options:
        machine.add_rail(joint_type, body, **options)
    else:
        machine.scene.add_joint(joint_type(body, **options))
    if disturbed:
        at_half_time(machine, body, **change)
        assert measure in failed(machine)
    else:
        assert failed(machine) == set()


@pytest.mark.parametrize(
    ("jump", "measure"), [(4, "overlap"), (40, "crossings"), (HEIGHT - 388, "depth in wall")]
)
def test_a_body_that_gets_into_or_through_another_is_noticed(jump, measure):
    machine, ball = ball_on_a_shelf()
    at_half_time(machine, ball, position=(0, jump))
    assert measure in failed(machine)


def test_rolling_off_an_end_and_back_underneath_is_no_fault():
    machine, ball = ball_on_a_shelf()
    ball.position, ball.velocity, ball.restitution = (690, 387.9), (900, 0), 0.9
    assert checks.failures(checks.examine(machine, seconds=2)) == {}


def test_a_machine_that_never_rests_is_noticed():
    machine, ball = ball_on_a_shelf()
    machine.scene.on("step", lambda scene: scene.time > 1.1 and setattr(ball, "angular_velocity", 500))
    assert failed(machine) == {"time to rest"}


@pytest.mark.parametrize("number", [math.nan, math.inf])
def test_a_number_that_is_not_finite_is_noticed(number, monkeypatch):
    machine, _ = ball_on_a_shelf()
    # A scene refuses such numbers, so they go into what it reports.
    monkeypatch.setattr(jn.Scene, "angular_velocities", np.array([0, number]))
    assert failed(machine) == {"numbers not finite"}


def test_the_command_names_each_failure(monkeypatch, capsys):
    monkeypatch.setitem(checks.BOUNDS, "time to rest", checks.Bound(-1, " s"))
    assert main(["2", "--first", "7", "--kind", "track"]) == 1
    printed = capsys.readouterr().out
    assert "track 8: time to rest" in printed
    assert "track: 2 of 2 failed" in printed


@pytest.mark.parametrize("name", ["sheet.png", "film.gif"])
def test_the_command_draws_a_machine(name, tmp_path):
    assert main(["--save", str(tmp_path / name), "--between", "0", "0.2"]) == 0
    with Image.open(tmp_path / name) as picture:
        assert len(picture.convert("RGB").getcolors(2**24)) > 3
