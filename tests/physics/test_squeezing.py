"""A light body bears a heavy one that presses it against something fixed."""

import math

import numpy as np
import pytest

import jounce as jn


def ring_with_letters():
    """Also gives how far the letters are pressed into the ring."""
    scene = jn.Scene()
    scene.add_body(jn.circle(150, fill=None, stroke="red", stroke_width=2), kind="static")
    small = scene.add_parts(jn.text("sauce", font_size=24), position=(0, 125))
    return scene, lambda: max(np.hypot(*body.outline.convex_hull.exterior.xy).max() for body in small) - 149


@pytest.mark.parametrize("bystanders", [0, 70])
@pytest.mark.parametrize("letter", "OSGU")
def test_a_drag_does_not_squeeze_small_letters_into_their_ring(letter, bystanders):
    scene, depth = ring_with_letters()
    for i in range(bystanders):
        scene.add_body(jn.circle(5), position=(200 + 20 * i, 0))
    large, pointer = scene.add_body(jn.text(letter, font_size=90), position=(0, 0)), jn.Pointer(scene)
    pointer.press(large.outline.representative_point().coords[0])
    scene.advance(0.7)
    for step in range(120):
        pointer.move((30 * math.sin(step / 10), min(170, 4 * step)))
        scene.step()
        assert depth() < 0.5


@pytest.mark.parametrize("on_spring", [False, True])
@pytest.mark.parametrize("letter", "SG")
def test_a_strong_force_or_spring_does_not_squeeze_small_letters_into_their_ring(letter, on_spring):
    scene, depth = ring_with_letters()
    large = scene.add_body(jn.text(letter, font_size=90), position=(0, 79))
    if on_spring:
        scene.add_joint(jn.Spring(large, anchor_b=(20, 220), length=10, frequency=4))
    for step in range(120):
        if not on_spring:
            large.apply_force(large.mass * jn.Vec2(12_000 * math.sin(step / 10), 40_000))
        scene.step()
        assert depth() < 0.5


def test_a_tile_still_bears_a_heavy_block_as_a_pebble_wakes_them():
    scene = jn.Scene((400, 300))
    scene.add_walls()
    scene.add_body(jn.rectangle((40, 10)), position=(200, 295))
    block = scene.add_body(jn.rectangle((40, 40)), position=(200, 270), density=100)
    scene.advance(1.5)
    assert block.sleeping
    scene.add_body(jn.circle(3), position=(200, 150))
    for _ in range(40):
        scene.step()
        assert block.position.y == pytest.approx(270, abs=0.02)
    assert not block.sleeping
