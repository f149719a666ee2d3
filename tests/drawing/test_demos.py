import numpy as np
import pytest

import jounce as jn
from jounce._art.art import artwork_of


def watch(scene, seconds, measure):
    """A measure of the scene, ten times a second."""
    samples = []
    for _ in range(seconds * 10):
        scene.advance(0.1)
        samples.append(measure())
    return np.array(samples)


def test_the_machine_keeps_every_marble_going_round():
    scene = jn.demos.machine.build()
    marbles = [body for body in scene.bodies if body.name.startswith("marble")]
    paths = watch(scene, 45, lambda: [tuple(marble.position) for marble in marbles]) - (400, 356)
    assert len(marbles) == 14
    assert np.hypot(*paths.T).max() < 325, "a marble left the wheel"
    for x, y in paths.transpose(1, 2, 0):
        passes_the_bell = (x[:-1] < 40) & (x[1:] >= 40) & (y[1:] > -250) & (y[1:] < -100)
        assert passes_the_bell.sum() >= 2


def test_the_marbles_move_every_toy():
    scene = jn.demos.machine.build()
    toys = [body for body in scene.bodies if body.name.startswith(("bell", "pinwheel", "chime", "seesaw"))]
    scene.advance(5)
    angles = watch(scene, 10, lambda: [toy.angle for toy in toys])
    assert len(toys) == 8
    assert np.ptp(angles, axis=0).min() > 3
    assert scene.body("wheel friction0.1").angle == pytest.approx(20 * 15, rel=0.02)


def test_the_balls_bounce_for_ever_in_their_canvas():
    scene = jn.demos.balls.build()

    def energy():
        return sum(
            body.mass * body.velocity.length**2 + inertia * np.radians(body.angular_velocity) ** 2
            for body in scene.bodies
            for inertia in [artwork_of(body.art).collider.moment]
        )

    start = energy()
    positions = watch(scene, 60, lambda: scene.positions.copy())
    assert (scene.size, len(scene.bodies)) == ((400, 300), 11)
    assert np.all((positions > 0) & (positions < (400, 300)))
    assert np.ptp(positions[-200:], axis=0).min() > 20
    assert energy() == pytest.approx(start, rel=0.1)
