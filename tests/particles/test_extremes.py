import warnings

import numpy as np
import pytest

import jounce as jn

CHOICES = {
    "speed": [0, 1e-30, 300, 1e7],
    "lifetime": [1e-30, 0.03, 3600],
    "size": [0, 1e-9, 3, 1e7],
    "spin": [0, -1e7],
    "glow": [True, False],
    "size_over_life": [1, [0, 1000]],
    "twinkle": [0, 1],
    "gravity_scale": [0, 1, -1e7],
    "drag": [0, 1e-30, 1e7],
    "flutter": [0, 1e7],
    "inherit": [0, -1],
    "pattern": [None, "sphere"],
    "collision": [None, "bounce", "die"],
    "friction": [0, 1e7],
}


@pytest.mark.parametrize("seed", range(8))
def test_the_most_extreme_values_that_are_accepted_stay_finite_and_can_be_drawn(seed):
    random, letter = np.random.default_rng(seed), jn.text("e")

    def pick(values):
        return values[random.integers(len(values))]

    def particle(**family):
        look = pick([{}, {"streak": 0.1}, {"streak": 3600}])
        return jn.Particle(**{name: pick(values) for name, values in CHOICES.items()}, **look, **family)

    scene = jn.Scene(size=(130, 70), gravity=(0, pick([980, 1e6])))
    scene.add_walls()
    scene.add_body(letter, position=(60, 30))
    scene.add_field(jn.Attractor((60, 30), strength=pick([0, 1e7])))
    scene.particles.limit = 500
    with warnings.catch_warnings(action="ignore", category=jn.JounceWarning):
        for _ in range(12):
            kind = particle(**pick([{}, {"trail": {particle(): 100}, "burst": {particle(): 2}}]))
            scene.add_emitter(kind, position=pick([(60, 30), (-1e7, 1e7)]), rate=60)
        for _ in range(4):
            scene.advance(0.04)
            assert np.isfinite(scene.particles.positions).all()
            assert jn.Renderer().render(scene.frame()).shape == (70, 130, 4)
