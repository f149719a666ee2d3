import math

import pytest
from scenes import boxed

import jounce as jn

BALL = jn.circle(10)


def record(scene, *events, **options):
    log = []
    for event in events:
        scene.on(event, lambda payload, event=event: log.append((event, payload)), **options)
    return log


@pytest.mark.parametrize("restitution", [0, 0.05, 0.8])
def test_a_collision_has_its_point_normal_and_speed(restitution):
    scene = boxed()
    ball = scene.add_body(BALL, position=(100, 240), restitution=restitution)
    log = record(scene, "collision")
    scene.advance(0.7)
    ((_, hit),) = log
    assert (hit.a, hit.b, hit.normal) == (ball, None, (0, 1))
    assert hit.point == pytest.approx((100, 450), abs=0.1)
    assert hit.speed == pytest.approx(math.sqrt(2 * 980 * 200), rel=0.005)


def test_beginnings_and_ends_alternate_and_rest_is_quiet():
    scene = boxed()
    ball = scene.add_body(BALL, position=(100, 240), restitution=0.5)
    log = record(scene, "collision", "separation")
    scene.advance(4)
    events = [event for event, _ in log]
    assert 7 <= len(events) <= 13
    assert events == ["collision", "separation"] * (len(events) // 2) + ["collision"]
    log.clear()
    scene.gravity = (0, 500)
    scene.advance(2)
    assert log == []
    ball.remove()
    scene.step()
    assert [(event, hit.a) for event, hit in log] == [("separation", ball)]


def test_a_listener_for_one_body_sees_it_first():
    scene = jn.Scene(gravity=(0, 0))
    left, right = (scene.add_body(BALL, position=(x, 0), velocity=(-x, 0)) for x in (-100, 100))
    logs = [
        record(scene, "collision", body=body)
        for body in (left, right, scene.add_body(BALL, position=(0, 99)))
    ]
    scene.advance(1)
    assert [[(hit.a, hit.b, round(hit.normal.x), round(hit.speed)) for _, hit in log] for log in logs] == [
        [(left, right, 1, 200)],
        [(right, left, -1, 200)],
        [],
    ]


def test_what_already_touches_is_no_news_to_a_late_listener():
    scene = boxed(sleep=False)
    scene.add_body(BALL, position=(100, 440))
    scene.advance(1)
    log = record(scene, "collision")
    scene.advance(1)
    assert log == []


@pytest.mark.parametrize("speed", [100, 20_000])
def test_a_sensor_sees_a_body_come_and_go_and_does_not_stop_it(speed):
    scene = jn.Scene(gravity=(0, 0))
    gate = scene.add_body(jn.rectangle((2, 100)), position=(100, 0), kind="static", sensor=True)
    ball = scene.add_body(BALL, position=(0, 0), velocity=(speed, 0))
    log = record(scene, "enter", "leave", "collision")
    scene.advance(2)
    assert [(event, hit.a, hit.b) for event, hit in log] == [("enter", gate, ball), ("leave", gate, ball)]
    assert ball.velocity == (speed, 0)


def test_timers_fire_once_in_order_and_can_be_removed():
    scene, log = jn.Scene(), []
    for time in (0.5, 0.01, 0.49, 0):
        scene.at(time, lambda scene, time=time: log.append((time, scene.time)))
    scene.at(0.2, log.append).remove()
    assert not scene.at_rest
    scene.advance(1)
    assert log == [(0, 0), (0.01, 1 / 60), (0.49, 0.5), (0.5, 0.5)]
    assert scene.at_rest


def test_a_callback_may_remove_and_add_bodies():
    scene = boxed()
    for x in range(50, 700, 21):
        scene.add_body(BALL, position=(x, 400), name="drop")
    scene.on(
        "collision", lambda hit: hit.a.name and (hit.a.remove(), scene.add_body(BALL, position=hit.point))
    )
    scene.advance(1)
    assert [body.name for body in scene.bodies] == [None] * 31


def test_a_body_that_a_callback_removes_meets_nothing_more_but_still_parts():
    scene = jn.Scene()
    plank = scene.add_body(jn.rectangle((100, 10)), position=(100, 380))
    for x in (70, 130):
        scene.add_body(BALL, position=(x, 400), kind="static")
    places, partings = [], record(scene, "separation")
    scene.on("collision", lambda hit: (places.append(hit.a.position), hit.a.remove()), body=plank)
    scene.advance(1)
    assert len(places) == 1
    assert [plank in (hit.a, hit.b) and hit.b is not None for _, hit in partings] == [True, True]


def test_an_exception_comes_out_and_no_event_is_lost():
    scene, times = jn.Scene(), []
    scene.at(0.5, lambda _: 1 / 0)
    scene.at(0.5, lambda scene: times.append(scene.time))
    with pytest.raises(ZeroDivisionError):
        scene.advance(1)
    assert (scene.time, times) == (0.5, [])
    scene.advance(1)
    assert (scene.time, times) == (1.5, [0.5])


def test_a_callback_cannot_step():
    scene = jn.Scene()
    listener = scene.on("step", lambda scene: scene.step())
    with pytest.raises(jn.JounceError, match="cannot step"):
        scene.step()
    listener.remove()
    listener.remove()
    scene.step()


def test_bad_listeners_are_refused():
    scene = jn.Scene()
    with pytest.raises(ValueError, match="'collision'"):
        scene.on("hit", print)
    with pytest.raises(TypeError, match="callback"):
        scene.on("step", None)
    with pytest.raises(ValueError, match="another scene"):
        scene.on("collision", print, body=jn.Scene().add_body(BALL))


def entries(scene, seconds):
    log = []
    scene.on("enter", log.append)
    scene.advance(seconds)
    return len(log)


@pytest.mark.parametrize(("depth", "speed"), [(4, 600), (4, 1000), (10, 2000)])
def test_a_goal_on_a_wall_hears_each_ball_that_bounces_in_it_once(depth, speed):
    for lead in range(20):
        scene = jn.Scene(gravity=(0, 0))
        scene.add_walls()
        scene.add_body(
            jn.rectangle((depth, 100)), position=(800 - depth / 2, 200), kind="static", sensor=True
        )
        position = (600 + lead * speed / 1200, 200)
        scene.add_body(jn.circle(6), position=position, velocity=(speed, 0), restitution=0.9)
        assert entries(scene, 0.4) == 1


def test_a_ball_that_bounces_round_a_sensor_does_not_enter_it():
    for lead in range(40):
        scene = jn.Scene(gravity=(0, 0))
        scene.add_body(jn.rectangle((800, 20)), position=(400, 310), kind="static", friction=0)
        scene.add_body(jn.circle(2), position=(400, 282), kind="static", sensor=True)
        scene.add_body(jn.circle(3), position=(300 - lead, 197 - lead), velocity=(2000, 2000), restitution=1)
        assert entries(scene, 0.2) == 0


def test_a_sensor_that_swings_meets_what_it_sweeps():
    for angle in range(-90, -66):
        scene = jn.Scene(gravity=(0, 0))
        scene.add_body(jn.circle(6), position=(90, 0))
        scene.add_body(
            jn.rectangle((200, 6)), angle=angle, kind="kinematic", sensor=True, angular_velocity=1440
        )
        assert entries(scene, 7 / 60) == 1
