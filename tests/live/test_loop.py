import random

import numpy as np
import pytest

import jounce as jn


class Clock:
    """Time that passes only in sleeps, which overshoot by up to `jitter` as real ones do."""

    def __init__(self, jitter=0.0):
        self.now, self.jitter, self.random = 1000.0, jitter, random.Random(1)

    def __call__(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds + self.random.uniform(0, self.jitter)


def loop_on(clock, **options):
    return jn.FrameLoop(clock=clock, sleep=clock.sleep, **options)


@pytest.mark.parametrize("hertz", [30, 60, 75, 144])
@pytest.mark.parametrize("paced", [True, False], ids=["set rate", "paced by the screen"])
def test_a_body_at_constant_speed_moves_as_far_in_every_frame(hertz, paced):
    scene = jn.Scene(gravity=(0, 0))
    scene.add_body(jn.circle(5), position=(0, 0), velocity=(300, 0))
    clock, places = Clock(jitter=0.002 if paced else 0), []
    loop = loop_on(clock, fps=hertz if paced else None)
    loop.add_listener(scene.advance)
    loop.add_listener(lambda _: places.append(scene.frame().positions[0, 0]))
    if not paced:
        loop.add_listener(lambda _: clock.sleep(1 / hertz))
    loop.run(duration=2)
    assert len(places) == pytest.approx(2 * hertz, abs=2)
    assert np.diff(places) == pytest.approx(300 / hertz, rel=0.01)


def test_after_a_stall_time_is_dropped_and_the_pace_goes_on():
    clock = Clock()
    loop = loop_on(clock, fps=50)
    loop.tick()
    clock.now += 5
    resumed = clock.now
    assert [loop.tick() for _ in range(4)] == pytest.approx([0.1, 0.02, 0.02, 0.02])
    assert clock.now - resumed == pytest.approx(0.06)


@pytest.mark.parametrize("work", [0.005, 0.018, 0.024, 0.04])
def test_frames_that_take_too_long_still_keep_real_time(work):
    clock, given = Clock(), []
    loop = loop_on(clock, fps=60)
    loop.add_listener(given.append)
    loop.add_listener(lambda _: clock.sleep(work))
    loop.run(duration=10)
    assert sum(given) == pytest.approx(10, abs=0.06)


def test_a_slow_frame_rate_is_no_stall():
    loop = loop_on(Clock(), fps=2)
    assert [loop.tick() for _ in range(3)] == [0, 0.5, 0.5]


def test_speed_scales_the_time_and_not_the_frame_rate():
    clock, given = Clock(), []
    loop = loop_on(clock, fps=100, speed=0.25)
    loop.add_listener(given.append)
    loop.run(duration=1)
    assert len(given) == pytest.approx(101, abs=1)
    assert sum(given) == pytest.approx(0.25, abs=0.003)


def test_a_stopped_loop_calls_nobody_and_does_not_count_the_pause():
    clock, given = Clock(), []
    loop = loop_on(clock, fps=50)
    loop.add_listener(given.append)
    loop.tick()
    loop.stop()
    assert (loop.running, loop.tick()) == (False, 0)
    clock.now += 3
    loop.start()
    loop.tick()
    loop.tick()
    assert given == [0, 0, 0.02]


def test_listeners_may_stop_the_loop_and_remove_each_other():
    loop, calls = loop_on(Clock()), []

    def first(_):
        calls.append("first")
        if len(calls) > 2:
            second.remove()
            second.remove()
            loop.stop()

    loop.add_listener(first)
    second = loop.add_listener(lambda _: calls.append("second"))
    loop.run()
    assert calls == ["first", "second", "first"]


@pytest.mark.parametrize("options", [{"fps": 0}, {"fps": "60"}, {"speed": -1}, {"clock": 3}])
def test_bad_options_are_named(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        jn.FrameLoop(**options)
