"""Static bodies that lie flush act as one."""

import pytest

import jounce as jn

G = 980
PLAYERS = {
    "box": jn.rectangle((24, 40)),
    "rounded": jn.rectangle((24, 40), corner_radius=3),
    "capsule": jn.rectangle((24, 40), corner_radius=12),
    "giant": jn.rectangle((90, 90)),
    "ball": jn.circle(9),
}
SLIPPERY = {"friction": 0, "restitution": 0, "fixed_rotation": True}


def row(size=32, angle=0, count=24, first=-4, **options):
    """Its face runs through (0, 0), and looks up before it is turned."""
    scene, tile = jn.Scene(**options), jn.rectangle((size, size))
    for number in range(first, count):
        position = jn.Vec2(size * (number + 0.5), size / 2).rotated(angle)
        scene.add_body(tile, position=position, angle=angle, kind="static", restitution=0)
    return scene


@pytest.mark.parametrize("name", PLAYERS)
@pytest.mark.parametrize("push", [50, 100, 300])
def test_a_player_who_presses_on_a_wall_falls_freely(name, push):
    scene, art = row(angle=90), PLAYERS[name]
    player = scene.add_body(art, position=(art.size.x / 2, 7), **SLIPPERY)
    for _ in range(60):
        player.velocity = (-push, player.velocity.y)
        scene.step()
    assert player.velocity.y == pytest.approx(G, rel=0.01)


@pytest.mark.parametrize("name", PLAYERS)
@pytest.mark.parametrize("angle", [0, 25])
def test_a_landing_keeps_the_speed_along_the_floor(name, angle):
    for height in range(10, 210, 9):
        scene, art = row(angle=angle, gravity=jn.Vec2(0, G).rotated(angle)), PLAYERS[name]
        position, velocity = jn.Vec2(0, -art.size.y / 2 - height), jn.Vec2(400, 0).rotated(angle)
        player = scene.add_body(
            art, position=position.rotated(angle), angle=angle, velocity=velocity, **SLIPPERY
        )
        scene.advance(1)
        assert player.velocity == pytest.approx(tuple(velocity), abs=4)


@pytest.mark.parametrize("size", [8, 32])
@pytest.mark.parametrize("speed", [0, 600, 3000])
def test_a_tip_that_lands_just_on_a_seam_stays_on_top(size, speed):
    scene = row(size, first=-12)  # It may topple either way.
    tip = scene.add_body(jn.polygon([(0, 0), (30, 0), (15, 50)]), position=(0, -70), velocity=(0, speed))
    scene.advance(3)
    assert tip.sleeping
    assert tip.outline.bounds[3] == pytest.approx(0, abs=1)


@pytest.mark.parametrize("step", [0.5, 4])
def test_a_step_still_stops_what_slides_into_it(step):
    scene = row(count=3)
    scene.add_body(jn.rectangle((32, 32)), position=(112, 16 - step), kind="static", restitution=0)
    box = scene.add_body(PLAYERS["box"], position=(0, -20), velocity=(200, 0), **SLIPPERY)
    scene.advance(1)
    assert box.position == pytest.approx((84, -20), abs=0.1)


@pytest.mark.parametrize("name", ["ball", "capsule"])
@pytest.mark.parametrize("x", [-9, -4, -1, 1, 4, 9])
def test_only_the_tile_that_is_struck_is_heard_and_bounces(name, x):
    scene, struck = row(), []
    left, right = scene.bodies[3:5]
    right.restitution = 0.9
    ball = scene.add_body(PLAYERS[name], position=(x, -90), velocity=(0, 400), **SLIPPERY)
    scene.on("collision", lambda hit: struck.append(hit.b), body=ball)
    scene.advance(0.3)
    assert (struck, ball.velocity.y < -100) == ([right if x > 0 else left], x > 0)


@pytest.mark.parametrize("step_rate", [10, 30, 60])
def test_a_shallow_shot_passes_the_end_of_a_row(step_rate):
    for height in range(1, 30, 2):
        scene = row(count=0, gravity=(0, 0), step_rate=step_rate)
        ball = scene.add_body(jn.circle(20), position=(30 - 6 * height, -20 - height), velocity=(1800, 300))
        scene.advance(0.2)
        assert ball.velocity == (1800, 300)


@pytest.mark.parametrize(("size", "angle"), [(32, 0), (9, 25), (400, 0)])
@pytest.mark.parametrize("softness", [0.1, 0.8])
def test_jelly_slides_over_seams_and_is_stopped_by_a_step(size, angle, softness):
    scene = row(size, angle, count=500 // size, gravity=jn.Vec2(0, G).rotated(angle))
    step = jn.Vec2(290, 18).rotated(angle)
    scene.add_body(jn.rectangle((40, 40)), position=step, angle=angle, kind="static")
    start, velocity = jn.Vec2(0, -20).rotated(angle), jn.Vec2(400, 0).rotated(angle)
    jelly = scene.add_body(
        PLAYERS["box"], position=start, angle=angle, velocity=velocity, softness=softness, friction=0
    )
    scene.advance(0.6)
    assert jelly.velocity.rotated(-angle).x == pytest.approx(400, rel=0.01)
    scene.advance(0.15)
    assert jelly.velocity.rotated(-angle).x < 350


def test_jelly_meets_the_side_of_a_tile_whose_neighbour_has_gone():
    scene = row(count=4)
    jelly = scene.add_body(jn.circle(10), position=(50, -10), softness=0.5)
    scene.advance(0.2)
    scene.bodies[5].remove()
    jelly.velocity = (0, 200)
    scene.gravity = (G, G)
    scene.advance(0.08)
    assert jelly.position.y > 5
    assert jelly.outline.bounds[2] < 64.2


@pytest.mark.parametrize(("slot", "speed"), [(6, 0), (16, 1000)])
def test_jelly_meets_the_floor_between_two_tiles_that_stand_on_it(slot, speed):
    scene = row(size=400, first=0, count=1)
    for side in -1, 1:
        scene.add_body(jn.rectangle((30, 30)), position=(100 + side * (15 + slot / 2), -15), kind="static")
    jelly = scene.add_body(jn.circle(slot / 2 - 1), position=(100, -60), velocity=(0, speed), softness=0.3)
    for _ in range(30):
        scene.step()
        assert jelly.outline.bounds[3] < 0.5


def test_jelly_reports_a_blow_by_spin_but_none_as_it_rolls_on():
    def speeds(art, **options):
        scene, found = row(), []
        scene.add_body(art, softness=0.3, **options)
        scene.advance(0.05)
        scene.on("collision", lambda collision: found.append(collision.speed))
        scene.advance(0.3)
        return max(found)

    assert speeds(jn.circle(20), position=(0, -20), velocity=(400, 0), angular_velocity=1146) < 30
    for x in range(0, 32, 8):
        assert speeds(jn.rectangle((120, 16)), position=(x, -50), angular_velocity=600, gravity_scale=0) > 300


@pytest.mark.parametrize("name", ["box", "rounded", "capsule"])
@pytest.mark.parametrize("rise", [8, 16, 32])
def test_a_player_slides_up_and_down_a_slope_of_wedges_that_stand_on_squares(name, rise):
    scene, wedge = jn.Scene(), jn.polygon([(0, 0), (32, rise), (0, rise)])
    for number in range(-8, 10):
        x, y = 32 * number + 16, rise * (number + 1)
        scene.add_body(wedge, position=(x, y - rise / 2), kind="static", restitution=0)
        scene.add_body(jn.rectangle((32, 32)), position=(x, y + 16), kind="static", restitution=0)
    down = jn.Vec2(32, rise) / jn.Vec2(32, rise).length
    for x in range(32):
        position = (x + 12, x * rise / 32 - 20.1)
        player = scene.add_body(PLAYERS[name], position=position, velocity=down * -250, **SLIPPERY)
        scene.advance(1)
        assert player.velocity == pytest.approx(tuple(down * (G * down.y - 250)), abs=4)
        player.remove()


@pytest.mark.parametrize(
    "art", [jn.rectangle((16, 16), corner_radius=4), PLAYERS["capsule"], jn.ellipse((24, 40))]
)
@pytest.mark.parametrize("push", [20, 300])
def test_a_curved_player_who_is_steered_along_a_wall_keeps_that_speed(art, push):
    scene = row(size=16, count=40, gravity=(0, 0))
    for speed in range(100, 500, 31):
        player = scene.add_body(art, position=(0, -art.size.y / 2), **SLIPPERY)
        for _ in range(60):
            player.velocity = (speed, push)
            scene.step()
            assert player.velocity.x == pytest.approx(speed, abs=3)
        player.remove()


@pytest.mark.parametrize("restitution", [0.1, 0.6])
def test_a_sliding_box_rebounds_from_a_seam_of_a_wall_as_from_one_piece(restitution):
    scene = row(size=16, angle=90)
    scene.add_body(jn.rectangle((400, 20)), position=(200, 106), kind="static")
    box = scene.add_body(PLAYERS["box"], position=(100, 76), **SLIPPERY | {"restitution": restitution})
    scene.advance(0.2)
    box.velocity = (-500, 0)
    scene.advance(0.3)
    assert box.velocity == pytest.approx((500 * restitution, 0), abs=2)


def test_a_player_who_presses_on_a_seam_collides_once_with_each_tile():
    scene, collisions = row(gravity=(0, 0)), []
    player = scene.add_body(PLAYERS["box"], position=(0, -25), **SLIPPERY)
    scene.on("collision", collisions.append)
    for _ in range(60):
        player.velocity = (0, 200)
        scene.step()
    assert len(collisions) == 2


def test_a_box_slides_over_the_peak_of_two_wedges():
    scene = row()
    for side in (-1, 1):
        scene.add_body(jn.polygon([(176, -8), (176, 0), (176 + 16 * side, 0)]), kind="static")
    for speed in range(380, 480, 4):
        box = scene.add_body(PLAYERS["box"], position=(60, -20), velocity=(speed, 0), **SLIPPERY)
        scene.advance(0.6)
        assert box.velocity.x > 0.7 * speed
        box.remove()


def test_jelly_slides_over_tiles_as_over_ice():
    scene = row(size=16, count=60)
    ball = scene.add_body(jn.circle(12), position=(0, -12), friction=0, softness=0.5)
    scene.advance(0.5)
    ball.velocity = (700, 0)
    scene.advance(1)
    assert ball.velocity.x == pytest.approx(700, rel=0.01)
