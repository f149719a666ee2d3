"""Takes what a parser accepted on to the solver and the renderer."""

import numpy as np

import jounce as jn

_PIXELS = 48  # On the frame's longer side.
_BOX = jn.rectangle((30, 20))


def is_finite(scene: jn.Scene) -> bool:
    state = (scene.positions, scene.angles, scene.velocities, scene.angular_velocities)
    return all(np.isfinite(values).all() for values in state)


def play(scene: jn.Scene) -> None:
    scene.advance(3 / scene.step_rate)
    assert is_finite(scene), "a body's state is not finite"
    jn.Renderer(scale=_PIXELS / max(scene.size), threads=1).render(scene.frame())


def drop(art: jn.Art) -> None:
    """The art as a body that overlaps the floor, with a box on top."""
    scene = jn.Scene(size=(200, 120))
    scene.add_walls()
    scene.add_body(art, position=(90, 100))
    scene.add_body(_BOX, position=(110, 70), angle=30)
    play(scene)
