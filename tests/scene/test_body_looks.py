import math
import pickle
import random

import numpy as np
import pytest
from dressed import dressed

import jounce as jn
from jounce._frames.frame import still_of

BALL, BOX = jn.circle(20, fill="black"), jn.rectangle((40, 40), fill="black")


def pixels(source):
    return jn.Renderer().render(source.frame() if isinstance(source, jn.Scene) else source).astype(int)


def extent(scene):
    """The left, top, right and bottom of what is drawn, and its area."""
    alpha = pixels(scene)[..., 3]
    y, x = np.nonzero(alpha > 127)
    return x.min(), y.min(), x.max() + 1, y.max() + 1, alpha.sum() / 255


def floating(art=BOX, **options):
    scene = jn.Scene((120, 120), gravity=(0, 0))
    return scene, scene.add_body(art, position=(60, 60), **options)


def state(scene):
    return np.column_stack([scene.positions, scene.angles, scene.velocities]).tolist()


@pytest.mark.parametrize(
    ("inset", "sides"), [(10, (10, 10, 10, 10)), ((5, 30), (5, 30, 5, 30)), ((1, 2, -3, 4), (1, 2, -3, 4))]
)
def test_walls_are_set_in_and_follow_the_size(inset, sides):
    scene = jn.Scene((300, 200))
    assert scene.add_walls(top=True, inset=inset).inset == sides
    for scene.size in [(300, 200), (500, 160)]:
        left, top, right, bottom = (
            scene.cast_ray((80, 80), end).point for end in [(-999, 80), (80, -999), (999, 80), (80, 999)]
        )
        assert (left.x, top.y, scene.size.x - right.x, scene.size.y - bottom.y) == pytest.approx(
            sides, abs=1e-3
        )


def test_an_inset_gives_way_in_a_scene_that_has_shrunk():
    scene = jn.Scene((800, 200))
    scene.add_walls().inset = (200, 0)
    scene.size = (300, 200)
    assert [scene.cast_ray((150, 9), (x, 9)).point.x for x in (0, 300)] == pytest.approx([75, 225])


@pytest.mark.parametrize("inset", [400, (1, 2, 3), "9", math.nan, None, (0, 300)])
def test_a_bad_inset_is_refused(inset):
    with pytest.raises((TypeError, ValueError), match="inset"):
        jn.Scene().add_walls(top=True, inset=inset)


@pytest.mark.parametrize(
    "option", [{"tint": "rde"}, {"picture": "a.svg"}, {"shadow": True}, {"squash": 2}, {"upright": 1}]
)
def test_a_bad_look_is_refused_by_its_name(option):
    (scene, body), [(name, value)] = floating(), option.items()
    for call in (lambda: scene.add_body(BOX, **option), lambda: setattr(body, name, value)):
        with pytest.raises((TypeError, ValueError), match=name):
            call()
    assert len(scene.bodies) == 1


@pytest.mark.parametrize("count", [12, 40])
@pytest.mark.parametrize("seed", [0, 1])
def test_a_pile_of_upright_pills_leans_is_readable_and_sleeps(count, seed):
    chance, scene = random.Random(seed), jn.Scene((500, 600))
    scene.add_walls()
    pills = [jn.rectangle((width, 44), corner_radius=22) for width in (50, 90, 140)]
    for row in range(count):
        place, angle = (chance.uniform(80, 420), 300 - 70 * row), chance.uniform(-180, 180)
        scene.add_body(chance.choice(pills), position=place, angle=angle, upright=True)
    while not all(body.sleeping for body in scene.bodies):
        scene.advance(1)
        assert scene.time < 25
    assert 10 < abs((scene.angles + 180) % 360 - 180).max() < 80


@pytest.mark.parametrize("art", [BALL, BOX, jn.rectangle((3, 3)), jn.rectangle((20, 120))])
@pytest.mark.parametrize(("gravity", "rate"), [(980, 60), (0, 60), (980, 10)])
def test_an_upright_body_turns_over_to_the_nearest_whole_turn(art, gravity, rate):
    scene = jn.Scene(gravity=(0, gravity), step_rate=rate)
    scene.add_walls()
    body = scene.add_body(art, position=(400, 380), angle=550, upright=True)
    scene.advance(10)
    assert (body.angle, body.sleeping) == (pytest.approx(720, abs=1), True)


def test_looks_change_no_bit_of_the_motion():
    def run(is_dressed):
        scene = jn.Scene((200, 200))
        scene.add_walls()
        bodies = [
            scene.add_body(art, position=(90 + i, -50 * i), restitution=0.4)
            for i, art in enumerate([BALL, BOX] * 4)
        ]
        for step in range(240):
            if is_dressed and step % 20 == 0:
                for body in bodies:
                    body.picture, body.tint = jn.circle(step + 30), (step, 0, 0)
                    body.squash, body.shadow = 1, jn.Shadow()
                    body.animate(tint="white", duration=0.1)
            scene.step()
        bodies[1].shatter(count=5, speed=50)
        scene.advance(0.2)
        return state(scene)

    assert run(True) == run(False)


def test_a_picture_is_centred_and_does_not_collide():
    scene, body = floating(picture=jn.polygon([(500, 0), (600, 0), (600, 10), (500, 10)]))
    assert (extent(scene)[:4], scene.bodies_at((15, 60))) == ((10, 55, 110, 65), [])
    body.picture = None
    assert extent(scene)[:4] == (40, 40, 80, 80)


def test_new_art_collides_and_weighs_as_a_new_body_would():
    scene = jn.Scene((300, 200))
    scene.add_walls()
    body = scene.add_body(BOX, position=(100, 180), scale=0.5, density=2)
    rider = scene.add_body(BALL, position=(100, 150))
    scene.advance(2)
    before = scene.snapshot()
    body.art = jn.rectangle((120, 12))
    scene.advance(2)
    assert (body.mass, body.position.y, rider.position.y) == pytest.approx((720, 197, 174), abs=0.1)
    scene.restore(before)
    assert (body.art, body.mass) == (BOX, pytest.approx(800))


@pytest.mark.parametrize("tint", [(255, 255, 255, 255), (255, 0, 0, 255), (10, 200, 30, 102)])
def test_a_tint_moves_the_colours_towards_it_and_keeps_the_alpha(tint):
    scene, body = floating(jn.circle(40, fill=(40, 80, 120, 200)), tint=tint)
    tinted, share = pixels(scene), tint[3] / 255
    assert body.tint == jn.Shadow(color=tint).color
    body.tint = None
    assert abs(tinted[..., 3] - pixels(scene)[..., 3]).max() <= 1
    assert tinted[60, 60, :3] == pytest.approx(
        np.multiply((40, 80, 120), 1 - share) + np.multiply(tint[:3], share), abs=1.5
    )


def test_a_tint_fades_in_and_out_without_passing_through_another_colour():
    scene, body = floating()
    body.animate(tint="red", easing=jn.easing.linear).then(tint="transparent")
    scene.advance(0.405)
    assert pixels(scene)[60, 60] == pytest.approx([0.405 * 255, 0, 0, 255], abs=1)
    assert body.tint.startswith("#ff0000")
    scene.advance(2)
    assert (body.tint, scene.at_rest) == (None, True)


@pytest.mark.parametrize(("art", "velocity"), [(BALL, (0, 900)), (BOX, (0, 900)), (BOX, (900, 0))])
def test_a_blow_flattens_against_the_wall_keeps_the_area_and_springs_back(art, velocity):
    scene = jn.Scene((140, 140), gravity=(0, 0))
    scene.add_walls(inset=20)
    body = scene.add_body(art, position=(70, 70), velocity=velocity, squash=1, restitution=0)
    axis, depths = int(velocity[1] > 0), []
    scene.advance(2 / 60)
    for _ in range(12):
        scene.step()
        sides = extent(scene)
        assert sides[2 + axis] == pytest.approx(body.outline.bounds[2 + axis], abs=0.6)
        assert sides[4] == pytest.approx(art.outline.area, rel=0.01)
        depths.append(sides[2 + axis] - sides[axis])
    assert depths[0] < 30 < 44 < max(depths)
    body.velocity, body.angular_velocity = (0, 0), 0
    scene.advance(1.5)
    assert still_of(scene.frame()).bodies.guises is None
    assert scene.at_rest


def test_a_body_that_is_hit_from_above_stays_on_the_floor_and_feels_the_weight():
    def height(density):
        scene = jn.Scene((140, 140))
        scene.add_walls(inset=20)
        scene.add_body(BOX, position=(70, 100), squash=1)
        scene.add_body(BALL, position=(70, 20), velocity=(0, 800), density=density, opacity=0)
        scene.advance(3 / 60)
        _, top, _, bottom, _ = extent(scene)
        assert bottom == 120
        return bottom - top

    assert height(10) < height(0.5) < height(0.001) == 40


@pytest.mark.parametrize("angle", [0, 90, 180])
def test_a_shadow_falls_one_way_and_blurs_as_a_gaussian(angle):
    scene, _ = floating(jn.rectangle((100, 100)), angle=angle, shadow=jn.Shadow((0, 30), 8, "#00f8"))
    scene.size, scene.camera.position = (120, 200), (60, 100)
    below = pixels(scene)[112:170, 60]
    expected = [136 * math.erfc((y + 0.5 - 140) / (4 * math.sqrt(2))) / 2 for y in range(112, 170)]
    assert below[:, 3] == pytest.approx(expected, abs=4)
    assert below[0, :3] == pytest.approx([0, 0, 255], abs=2)


def test_the_shadow_of_a_long_track_is_as_that_of_a_short_one():
    def column(length):
        scene, _ = floating(jn.rectangle((length, 6)), shadow=jn.Shadow((0, 20), 6, "black"))
        return pixels(scene)[:, 60, 3].astype(int)

    assert column(8000) == pytest.approx(column(300), abs=4)


def test_shadows_lie_beneath_their_own_z_order_and_over_lower_ones():
    scene, white = jn.Scene((120, 60)), jn.rectangle((40, 40), fill="white")
    scene.add_body(white, position=(30, 30))
    later = scene.add_body(white, position=(80, 30), shadow=jn.Shadow((-50, 0), 0, "black"))
    assert pixels(scene)[30, 30, 0] == 255
    later.z_order = 1
    assert pixels(scene)[30, 30, 0] == 0


@pytest.mark.parametrize("by_action", [False, True])
@pytest.mark.parametrize("picture", [None, jn.rectangle((110, 24), fill="blue")])
def test_fragments_look_like_the_whole(picture, by_action):
    scene, body = floating(picture=picture, tint="#f008", shadow=jn.Shadow((4, 4), 0, "lime"), angle=10)
    scene.background = "white"
    whole = pixels(scene)
    scene.at(0, jn.actions.shatter(body)) if by_action else body.shatter()
    scene.step()
    assert len(scene.bodies) > 8
    assert np.percentile(abs(pixels(scene) - whole).max(axis=2), 98) < 20


@pytest.mark.parametrize(("angle", "scale"), [(0, 1), (33, 1), (10, 0.5)])
def test_no_hairline_shows_between_fragments(angle, scale):
    scene = jn.Scene((300, 300))
    scene.add_body(jn.rectangle((200, 200)), position=(150, 150), angle=angle, scale=scale).shatter(count=20)
    reach = round(68 * scale)
    assert pixels(scene)[150 - reach : 150 + reach, 150 - reach : 150 + reach, 3].min() == 255


def test_fragments_that_can_be_seen_through_do_not_overlap():
    scene, body = floating(jn.rectangle((80, 80), fill="#0008"))
    body.shatter()
    assert pixels(scene)[..., 3].max() <= 137


def test_an_action_adds_a_body_with_its_look():
    look = {"picture": BOX, "tint": "#ff0000", "shadow": jn.Shadow(), "squash": 0.5, "upright": True}
    scene = jn.Scene()
    scene.at(0, jn.actions.add_body(BALL, **look))
    scene.step()
    assert {name: getattr(scene.bodies[0], name) for name in ["art", *look]} == look | {"art": BALL}


def test_snapshots_pickles_and_recordings_keep_the_looks():
    scene = dressed()
    scene.advance(0.1)
    saved, recording = scene.snapshot(), jn.record(scene, duration=0.3)
    scene.restore(saved)
    scene.advance(0.05)
    assert np.array_equal(pixels(recording.frame(0.05)), pixels(scene))
    scene.advance(1 / 120)
    assert abs(pixels(recording.frame(0.05 + 1 / 120)) - pixels(scene)).max() < 26  # A tenth of a pixel.
    scene.advance(0.1)
    assert np.array_equal(pixels(pickle.loads(pickle.dumps(scene.frame()))), pixels(scene))

    scene, _ = floating(velocity=(0, 900), squash=1, tint="red", picture=BALL, shadow=jn.Shadow())
    scene.add_walls(inset=9)
    scene.advance(0.05)
    twin = pickle.loads(pickle.dumps(scene))
    for each in (scene, twin):
        each.advance(0.05)
    assert np.array_equal(pixels(twin), pixels(scene))


@pytest.mark.usefixtures("sprites_only")
@pytest.mark.parametrize("size", [(200, 100), (60, 400)])
def test_a_gradient_background_fills_the_picture_whatever_the_camera_does(size):
    gradient = jn.Gradient(["black", "gold", "blue"], angle=20)
    scene, sheet = jn.Scene(size, background=gradient), jn.Scene(size)
    sheet.add_body(jn.rectangle(size, fill=gradient), position=sheet.size / 2)
    scene.camera.position, scene.camera.zoom = (900, -40), 7
    assert scene.background == gradient
    assert abs(pixels(scene) - pixels(sheet)).max() <= 3
