"""A body that runs from a straight into a bend is carried round it."""

import numpy as np
import pytest

import jounce as jn

SLIPPERY = {"friction": 0, "restitution": 0}
PUCKS = {"ball": jn.circle(3), "box": jn.rectangle((10, 10)), "oval": jn.ellipse((16, 10))}


def rink(bend, wall):
    """Its inside is 500 by 300."""
    size, radius = (500 + wall, 300 + wall), bend + wall / 2
    return jn.rectangle(size, corner_radius=radius, fill=None, stroke="black", stroke_width=wall)


def corner(bend):
    """A floor along y = 0, a quarter circle from x = 0, and a wall."""
    turn = f"A{bend} {bend} 0 0 0 {bend} {-bend}"
    return {
        "whole": [f"M-400 0H0{turn}V-900h20V20H-400z"],
        "tiles": ["M-400 0H0V20H-400z", f"M0 0{turn}h20V20H0z", f"M{bend} {-bend}V-900h20V{-bend}z"],
    }


def round_the_corner(paths, bend, radius, speed, lead, *, down=False, others=0, restitution=0):
    """The velocity with which it leaves, as a share of the right one."""
    scene = jn.Scene(gravity=(0, 0), sleep=False)
    for path in paths:
        scene.add_body(jn.path(path), kind="static", **SLIPPERY)
    for index in range(others):
        scene.add_body(PUCKS["ball"], position=(20 * index, 500))
    start, way = ((bend - radius, -bend - lead), (0, speed)) if down else ((-lead, -radius), (speed, 0))
    ball = scene.add_body(
        jn.circle(radius), position=start, velocity=way, friction=0, restitution=restitution
    )
    scene.advance((lead + 2 * bend + 20) / speed + 1 / 60)
    return ball.velocity.rotated(180 if down else 90) / speed


@pytest.mark.parametrize("speed", [300, 800, 3000])
@pytest.mark.parametrize(("bend", "radius"), [(15, 8), (27, 12), (40, 4), (70, 17.5), (70, 52.5)])
@pytest.mark.parametrize("restitution", [0, 0.1, 0.5])
def test_a_ball_leaves_a_bend_along_its_wall_and_as_fast_as_it_came(bend, radius, speed, restitution):
    for lead in np.linspace(20, 70, 6):
        leaving = round_the_corner(corner(bend)["whole"], bend, radius, speed, lead, restitution=restitution)
        assert leaving.x == pytest.approx(1, abs=0.025)
        assert abs(leaving.y) < 0.025


def test_a_ball_is_carried_round_a_bend_among_many_bodies():
    for lead in np.linspace(20, 70, 6):
        assert round_the_corner(corner(27)["whole"], 27, 12, 1500, lead, others=70).x > 0.97


@pytest.mark.parametrize("bend", [20, 40, 80])
def test_a_ball_does_not_meet_the_end_of_a_tile_that_a_bend_covers(bend):
    for lead in np.linspace(20, 70, 6):
        assert round_the_corner(corner(bend)["tiles"], bend, bend / 2, 3000, lead, down=True).x > 0.97


@pytest.mark.parametrize("kind", ["static", "dynamic"])
@pytest.mark.parametrize("puck", PUCKS)
@pytest.mark.parametrize(("bend", "wall"), [(15, 4), (40, 2), (36, 8)])
def test_a_fast_puck_stays_in_a_rink(kind, puck, bend, wall):
    art, chance = rink(bend, wall), np.random.default_rng(0)
    for speed, x in chance.uniform((1500, -100), (7000, 100), (10, 2)):
        scene = jn.Scene(gravity=(0, 0))
        frame = scene.add_body(art, kind=kind, density=1000, **SLIPPERY)
        start = (x, 150 - PUCKS[puck].size.y / 2)
        body = scene.add_body(PUCKS[puck], position=start, velocity=(speed, 0), **SLIPPERY)
        scene.advance(2000 / speed)
        assert np.all(np.abs(body.position - frame.position) < (250, 150))


def test_a_ball_does_not_meet_the_outside_of_a_bend_from_within():
    track = jn.path("M-300 150H221A29 29 0 0 0 250 121V-400", fill=None, stroke="black", stroke_width=8)
    for x in np.linspace(-100, 100, 101):
        scene = jn.Scene(gravity=(0, 0))
        scene.add_body(track, kind="static", **SLIPPERY)
        ball = scene.add_body(jn.circle(2.5), position=(x, 143.5), velocity=(6000, 0), friction=0)
        scene.advance(5 / 60)
        assert ball.velocity.y < -5800


@pytest.mark.parametrize("apart", [False, True])
@pytest.mark.parametrize("room", [0.3, 1])
def test_a_ball_runs_round_the_bend_of_a_snug_tube(room, apart):
    sides = [f"M0 {o}H200A{25 - o} {25 - o} 0 0 1 {225 - o} 25V400" for o in (15 + room / 2, -15 - room / 2)]
    walls = [
        jn.path(d, fill=None, stroke="black", stroke_width=6) for d in (sides if apart else ["".join(sides)])
    ]
    for speed, x in [(600, 150), *np.random.default_rng(0).uniform((300, 100), (2000, 150), (40, 2))]:
        scene = jn.Scene(gravity=(0, 0))
        for wall in walls:
            scene.add_body(wall, kind="static", friction=0)
        ball = scene.add_body(jn.circle(12), position=(x, 0), velocity=(speed, 0), friction=0)
        scene.advance(200 / speed)
        assert ball.velocity.y > 0.95 * speed


@pytest.mark.parametrize("spin", [60, 180])
def test_a_letter_that_is_put_in_a_turning_word_comes_out(spin):
    scene = jn.Scene(gravity=(0, 0))
    word = scene.add_body(
        jn.text("EWM8", font_size=110), position=(0, 0), kind="kinematic", angular_velocity=spin
    )
    letter = scene.add_body(jn.text("S", font_size=60), position=(48, 22))
    scene.advance(5)
    assert letter.outline.intersection(word.outline).area < 1
