"""Smooth artwork acts as a curve, and corners act as corners."""

import math

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scenes import boxed, energy, overlap, track

import jounce as jn

BOWL = "M200 200C200 480 600 480 600 200"
ROUNDING = 1e-3  # The share of energy that settling on to a track may add.


def stroke(width):
    return {"fill": None, "stroke": "red", "stroke_width": width}


def from_svg(folder, content):
    file = folder / "art.svg"
    file.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" width="800" height="500">{content}</svg>')
    return jn.load_art(file)


def traced_pipe(folder, samples):
    """With one sample a pixel, its edges are hard."""
    mask = Image.new("L", (440 * samples, 230 * samples))
    box = (15 * samples, -195 * samples, 425 * samples - 1, 215 * samples - 1)
    ImageDraw.Draw(mask).ellipse(box, outline=255, width=10 * samples)
    image = Image.new("RGBA", (440, 230), "red")
    image.putalpha(mask.reduce(samples))
    image.save(folder / "pipe.png")
    return jn.load_art(folder / "pipe.png")


def regular_polygon(sides, radius):
    """It stands on a side."""
    return jn.polygon([jn.Vec2.from_polar(radius, 90 + (i + 0.5) * 360 / sides) for i in range(sides)])


def on_a_slope(art, slope, **options):
    scene = jn.Scene()
    scene.add_body(jn.rectangle((6000, 40)), position=(0, 0), angle=slope, kind="static", **options)
    position = jn.Vec2.from_polar(20 + art.size.y / 2, slope - 90)
    return scene, scene.add_body(art, position=position, angle=slope, **options)


@pytest.fixture(scope="module")
def pipes(tmp_path_factory):
    new = tmp_path_factory.mktemp
    return {
        "arc": jn.path("M200 200A200 200 0 0 0 600 200", **stroke(10)),
        "cubic": jn.path(BOWL, **stroke(10)),
        "quadratic": jn.path("M200 200Q400 600 600 200", **stroke(10)),
        "filled": jn.path(BOWL + "H640V450H160V200Z"),
        "svg": from_svg(new("svg"), f'<path d="{BOWL}" fill="none" stroke="red" stroke-width="4"/>'),
        "glyph": jn.text("U", font_size=900),
        "antialiased": traced_pipe(new("soft"), 8),
        "hard-edged": traced_pipe(new("hard"), 1),
    }


RIDERS = {
    "sliding ball": (jn.circle(15), 0),
    "sliding pea": (jn.circle(4), 0),
    "rolling ball": (jn.circle(15), 2),
    "rolling hoop": (jn.circle(13, **stroke(4)), 2),
    "sliding box": (jn.rectangle((20, 10)), 0),
}


@pytest.mark.parametrize("rider", RIDERS)
@pytest.mark.parametrize(
    "pipe", ["arc", "cubic", "quadratic", "filled", "svg", "glyph", "antialiased", "hard-edged"]
)
def test_a_swing_in_a_half_pipe_keeps_its_energy(pipes, pipe, rider):
    art, friction = RIDERS[rider]
    scene = jn.Scene()
    ground = scene.add_body(pipes[pipe], position=(0, 0), kind="static", friction=friction)
    bottom = scene.cast_ray((0, -pipes[pipe].size.y / 2), (0, 1000)).point.y
    height = bottom - (60 if pipe == "glyph" else 110)
    side = scene.cast_ray((0, height), (-1000, height))
    position = side.point + side.normal * (art.size.y / 2 + 0.6)
    body = scene.add_body(art, position=position, angle=side.normal.angle + 90, friction=friction)
    while body.outline.distance(ground.outline) < 0.3:  # A box's corners reach the curve first.
        body.position += side.normal * 0.1
    floor = bottom - art.size.y / 2
    start = energy(scene, floor)
    kept, x = track(scene, 2.2, lambda: (energy(scene, floor) / start, body.position.x)).T
    turn = x.argmax()
    assert x[turn] > 0.8 * -position.x
    assert kept[turn] >= 0.97
    assert kept.max() <= 1 + ROUNDING


def test_a_marble_climbs_a_half_pipe_as_high_on_every_swing(pipes):
    scene = jn.Scene()
    scene.add_body(pipes["arc"], kind="static", friction=0)
    ball = scene.add_body(jn.circle(15), position=(220.2, 205), friction=0)
    climb = 380 - track(scene, 10, lambda: ball.position.y)
    peaks = climb[1:-1][(climb[1:-1] > climb[:-2]) & (climb[1:-1] >= climb[2:])]
    assert len(peaks) >= 5
    assert peaks.min() >= 0.97 * 175
    assert peaks.max() <= 175 * (1 + ROUNDING)


@pytest.mark.parametrize("speed", [300, -1500, 5000])
@pytest.mark.parametrize(("inner", "radius"), [(150, 10), (60, 25), (400, 3)])
def test_a_ball_keeps_its_speed_round_the_inside_of_a_ring(inner, radius, speed):
    scene = jn.Scene(gravity=(0, 0))
    scene.add_body(jn.circle(inner + 5, **stroke(10)), position=(0, 0), kind="static", friction=0)
    orbit = inner - radius
    ball = scene.add_body(jn.circle(radius), position=(0, orbit), velocity=(speed, 0), friction=0)
    lap = 2 * math.pi * orbit / abs(speed)
    kept, distance = track(scene, lap, lambda: ((ball.velocity.length / speed) ** 2, ball.position.length)).T
    assert kept.min() >= 0.97
    assert kept.max() <= 1 + ROUNDING
    assert distance == pytest.approx(orbit, abs=1)


def gap_over_the_top(radius, friction, share):
    """How far a ball falls away from a loop, from this share of the least height that takes it round."""
    scene = jn.Scene()
    ramp, end = 4 * radius, jn.Vec2.from_polar(radius, -135)
    data = (
        f"M{-ramp - 200} {radius - ramp}A{ramp} {ramp} 0 0 0 -200 {radius}H0"
        f"A{radius} {radius} 0 1 0 {end.x} {end.y}"
    )
    scene.add_body(jn.path(data, **stroke(10)), kind="static", friction=friction)
    orbit, swing = radius - 15, ramp - 15
    height = share * orbit * (2.75 if friction else 2.5)  # A rolling disc has a third of its energy in spin.
    start = (-200 - math.sqrt(swing**2 - (swing - height) ** 2), orbit - height)
    ball = scene.add_body(jn.circle(10), position=start, friction=friction)
    x, y = track(scene, 4, lambda: ball.position).T
    entry = np.flatnonzero(x > 0)[0]
    past_top = entry + np.flatnonzero(x[entry:] < -0.3 * orbit)[0]
    return (orbit - np.hypot(x, y)[entry:past_top]).max()


@pytest.mark.parametrize("friction", [0, 2])
@pytest.mark.parametrize("radius", [60, 100, 180])
def test_a_ball_loops_the_loop_from_just_over_the_textbook_height(radius, friction):
    assert gap_over_the_top(radius, friction, 1.05) < 0.5


@pytest.mark.parametrize("friction", [0, 2])
@pytest.mark.parametrize("radius", [60, 180])
def test_a_ball_falls_from_the_loop_from_well_under_the_textbook_height(radius, friction):
    assert gap_over_the_top(radius, friction, 0.85) > 5


@pytest.mark.parametrize("radius", [5, 20])
@pytest.mark.parametrize(
    "dome",
    [
        jn.circle(200),
        jn.path("M-200 0A200 200 0 0 1 200 0Z"),
        jn.path("M-195 0A195 195 0 0 1 195 0", **stroke(10)),
    ],
    ids=["disc", "filled", "stroke"],
)
def test_a_ball_leaves_a_slippery_dome_at_the_textbook_angle(dome, radius):
    scene = jn.Scene()
    scene.add_body(dome, kind="static", friction=0, position=(0, dome.size.y / 2 - 200))
    orbit, push = 200 + radius, 30
    ball = scene.add_body(jn.circle(radius), position=(0, -orbit), velocity=(push, 0), friction=0)
    scene.advance(3)
    # It leaves when v² = g r cos θ, and keeps the sideways speed v cos θ from then on.
    cosine = (ball.velocity.x**2 / (980 * orbit)) ** (1 / 3)
    expected = math.acos(2 / 3 + push**2 / (3 * 980 * orbit))
    assert math.degrees(math.acos(cosine)) == pytest.approx(math.degrees(expected), abs=1)


@pytest.mark.parametrize("radius", [10, 20, 60])
@pytest.mark.parametrize(("sides", "slope"), [(6, 20), (8, 15), (12, 10)])
def test_a_polygon_rests_on_a_slope_too_gentle_to_tip_it(sides, slope, radius):
    scene, body = on_a_slope(regular_polygon(sides, radius), slope, friction=1)
    start = body.position
    scene.advance(2)
    assert (body.position - start).length < 0.5
    assert body.angle == pytest.approx(slope, abs=1)


@pytest.mark.parametrize(
    ("width", "depth", "radius"), [(6, 0.35, 18), (6, 0.2, 90), (9, 0.65, 40), (14, 0.5, 90)]
)
def test_a_ball_that_is_too_large_for_a_shallow_tee_rests_on_both_rims(width, depth, radius):
    half = width / 2
    hollow = (half**2 + depth**2) / (2 * depth)
    scene = jn.Scene()
    scene.add_body(jn.path(f"M{-half} 0A{hollow} {hollow} 0 0 0 {half} 0V20H{-half}Z"), kind="static")
    height = math.sqrt(radius**2 - half**2)
    ball = scene.add_body(jn.circle(radius), position=(0.3, -height - 0.2), restitution=0)
    scene.advance(4)
    assert scene.at_rest
    assert ball.position == pytest.approx((0, -height), abs=0.05)


@pytest.mark.parametrize("kink", [10, 20, 45, 70])
def test_a_kink_in_a_ramp_takes_the_speed_that_runs_into_it(kink):
    scene = jn.Scene(gravity=(0, 0))
    top = jn.Vec2.from_polar(400, -kink)
    options = {"friction": 0, "restitution": 0}
    ramp = jn.polygon([(-400, 0), (0, 0), top, (top.x, 50), (-400, 50)])
    scene.add_body(ramp, kind="static", **options)
    ball = scene.add_body(jn.circle(10), position=(-100, -10), velocity=(300, 0), **options)
    scene.advance(1)
    assert ball.velocity.length == pytest.approx(300 * math.cos(math.radians(kink)), rel=0.005)
    assert ball.velocity.angle == pytest.approx(-kink, abs=0.5)


def assert_rolls_freely(art, slope):
    scene, wheel = on_a_slope(art, slope)
    scene.advance(2)
    radius = art.size.y / 2
    expected = 2 * 980 * math.sin(math.radians(slope)) / (1 + wheel.inertia / wheel.mass / radius**2)
    assert wheel.velocity.length == pytest.approx(expected, rel=0.03)
    assert math.radians(wheel.angular_velocity) * radius == pytest.approx(expected, rel=0.03)


@pytest.mark.parametrize("slope", [2, 5, 20])
@pytest.mark.parametrize(("radius", "width"), [(18, 4), (8, 2), (60, 3)])
def test_a_hoop_rolls_down_a_slope_at_the_textbook_speed(radius, width, slope):
    assert_rolls_freely(jn.circle(radius, **stroke(width)), slope)


@pytest.mark.parametrize("slope", [2, 5, 20])
@pytest.mark.parametrize(("radius", "spokes"), [(22, 5), (40, 8)])
def test_a_spoked_wheel_from_an_svg_rolls_at_the_textbook_speed(tmp_path, radius, spokes, slope):
    parts = f'<circle cx="50" cy="50" r="{radius}"/>' + "".join(
        f'<path d="M50 50h{radius}" transform="rotate({360 * i / spokes} 50 50)"/>' for i in range(spokes)
    )
    assert_rolls_freely(
        from_svg(tmp_path, f'<g fill="none" stroke="red" stroke-width="3">{parts}</g>'), slope
    )


@pytest.mark.parametrize("speed", [100, 1000, 4000])
@pytest.mark.parametrize("probe", ["ball", "corner"])
@pytest.mark.parametrize(
    ("letter", "start", "aim"),
    [
        ("E", (1, -0.2), (0, -0.2)),
        ("E", (1, 0.2), (0, 0.2)),
        ("T", (0.6, 0.2), (0.08, -0.38)),
        ("T", (-0.6, 0.2), (-0.08, -0.38)),
        ("K", (1, 0), (0, 0)),
        ("K", (-0.1, -1), (-0.15, 0)),
    ],
)
def test_what_enters_a_hollow_of_a_letter_is_stopped_by_it(letter, start, aim, probe, speed):
    scene = jn.Scene(gravity=(0, 0))
    art = jn.text(letter, font_size=200)
    options = {"friction": 0.5, "restitution": 0}
    outline = scene.add_body(art, position=(0, 0), kind="static", **options).outline
    start, aim = (jn.Vec2(x * art.size.x, y * art.size.y) for x, y in (start, aim))
    heading = (aim - start).angle
    body = scene.add_body(
        jn.circle(6) if probe == "ball" else jn.rectangle((10, 10)),
        position=start,
        angle=heading + 45,
        velocity=jn.Vec2.from_polar(speed, heading),
        **options,
    )
    core = outline.buffer(-1)
    assert not track(scene, 200 / speed + 0.1, lambda: body.outline.intersects(core)).any()
    assert body.velocity.dot(jn.Vec2.from_polar(1, heading)) < 0.5 * speed


@pytest.mark.parametrize("corner_radius", [0, 0.9])
def test_an_ellipse_rests_on_a_tile_beside_its_corner(corner_radius):
    dice = np.random.default_rng(1)
    for width, share, place, angle in dice.uniform((10, 0.3, -0.15, -4), (70, 0.8, 0.15, 4), (100, 4)):
        scene, size = jn.Scene(), (width, width * share)
        for x in -20, 20:
            scene.add_body(jn.rectangle((40, 2), corner_radius=corner_radius), position=(x, 1), kind="static")
        position = (place * width, -size[1] / 2 - 0.5)
        egg = scene.add_body(jn.ellipse(size), position=position, angle=angle, drag=1.5, angular_drag=1.5)
        scene.advance(6)
        assert scene.at_rest
        assert egg.outline.bounds[3] < 0.1


def poured(arts, count, seed, **options):
    scene, dice = boxed((400, 1000), **options), np.random.default_rng(seed)
    for i in range(count):
        position = (34 * (i % 11 + 1), 880 - 34 * (i // 11))
        scene.add_body(arts[dice.integers(len(arts))], position=position, angle=dice.uniform(0, 360))
    return scene


@pytest.mark.parametrize("sizes", [[(30, 27)], [(30, 20), (16, 14)]])
def test_a_heap_of_eggs_does_not_writhe(sizes):
    scene = poured([jn.ellipse(size) for size in sizes], 150, 1, sleep=False)
    scene.advance(7)
    angles = scene.angles
    scene.advance(1)
    assert np.abs(scene.angles - angles).mean() < 0.02


def test_round_letters_that_tumble_into_a_heap_gain_no_energy_and_rest_on_their_curves():
    scene = poured([jn.text(letter, font_size=32) for letter in "OCSQG8"], 200, 1)
    energies = track(scene, 3, lambda: energy(scene, floor=1000))
    assert (energies - np.minimum.accumulate(energies)).max() < 1e-3 * energies[0]
    scene.advance(3)
    assert scene.at_rest
    assert overlap(scene.bodies) < 6e-5


def test_lively_round_letters_that_fall_into_a_heap_gain_no_energy():
    scene = poured([jn.text(letter, font_size=32) for letter in "OCSQG8"], 200, 1)
    for body in scene.bodies:
        body.restitution = 0.8
    energies = track(scene, 3, lambda: energy(scene, floor=1000))
    assert (energies - np.minimum.accumulate(energies)).max() < 1e-3 * energies[0]


@pytest.mark.parametrize("restitution", [0.1, 0.5])
def test_balls_that_fly_close_together_in_a_large_scene_still_bounce(restitution):
    scene = jn.Scene(gravity=(0, 0))
    for row in range(40):
        for x, speed in ((100, 900), (125, 300)):
            place, velocity = (x, 20.5 * row), (speed, 0)
            scene.add_body(jn.circle(10), position=place, velocity=velocity, restitution=restitution)
    scene.advance(0.2)
    first, second = scene.velocities[:, 0].reshape(-1, 2).T
    assert second - first == pytest.approx(600 * restitution, rel=0.01)


@pytest.mark.parametrize("letter", "Sesg")
@pytest.mark.parametrize("angle", range(20, 360, 90))
def test_a_letter_that_is_wedged_in_a_groove_does_not_creep(letter, angle):
    scene = jn.Scene(sleep=False)
    groove = jn.polygon([(200, 300), (400, 550), (600, 300), (600, 600), (200, 600)])
    scene.add_body(groove, kind="static")
    body = scene.add_body(jn.text(letter, font_size=60), position=(410, 440), angle=angle)
    scene.advance(4)
    assert np.ptp(track(scene, 2, lambda: body.angle)) < 0.01
