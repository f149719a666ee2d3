import pytest

import jounce as jn
from jounce._frames.frame import still_of


def test_it_looks_at_the_middle_until_it_is_moved():
    scene = jn.Scene((200, 100))
    scene.size = (400, 100)
    assert still_of(scene.frame()).view == ((200, 50), 1)
    scene.camera.position, scene.camera.zoom = (5, 6), 2
    assert still_of(scene.frame()).view == ((5, 6), 2)


def test_it_pans_evenly_and_zooms_by_equal_ratios():
    scene = jn.Scene((200, 100))
    scene.camera.animate(position=(300, 50), zoom=16, duration=2, easing=jn.easing.linear)
    scene.advance(0.505)
    view = still_of(scene.frame()).view
    assert (*view.center, view.zoom) == pytest.approx((150.5, 50, 16**0.2525))
    assert not scene.at_rest
    scene.advance(2)
    assert (scene.camera.position, scene.camera.zoom, scene.at_rest) == ((300, 50), 16, True)


@pytest.mark.parametrize("lag", [0, 0.25])
def test_it_follows_a_body_smoothly_until_that_is_removed(lag):
    scene = jn.Scene(gravity=(0, 0))
    ball = scene.add_body(jn.circle(5), position=(0, 0), velocity=(120, 0))
    scene.camera.follow(ball, offset=(0, -20), lag=lag)
    scene.advance(4)
    for _ in range(10):
        scene.advance(1 / 144)
        frame = scene.frame()
        assert frame.positions[0] - still_of(frame).view.center == pytest.approx(
            (120 * lag, 20), abs=1.1 if lag else 1e-6
        )
    ball.remove()
    position = scene.camera.position
    scene.advance(1)
    assert scene.camera.position == position


@pytest.mark.parametrize(("zoom", "offset"), [(1, 0), (3, 0), (1, -100)])
def test_it_catches_up_gently_from_afar_but_never_loses_a_falling_body(zoom, offset):
    scene = jn.Scene((800, 450))
    ball = scene.add_body(jn.circle(5), position=(5000, 225))
    scene.camera.zoom = zoom
    scene.camera.follow(ball, offset=(0, offset))
    scene.step()
    assert scene.camera.position.x < 1000
    for _ in range(240):
        scene.step()
        assert ball.position.y - scene.camera.position.y < 0.4 * 450 / zoom


def test_a_large_falling_body_is_kept_whole_in_the_picture():
    scene = jn.Scene((480, 270))
    body = scene.add_body(jn.circle(30), position=(240, 135))
    scene.camera.zoom = 2
    scene.camera.follow(body)
    scene.advance(2)
    assert 20 < body.position.y - scene.camera.position.y <= 270 / 4 - 30 + 1e-6
