import io
import math

import numpy as np
import pytest
import shapely

import jounce as jn

ARTS = {
    "word": lambda: jn.text("Big", font_size=120),
    "ring": lambda: jn.circle(60, fill=None, stroke="red", stroke_width=8),
    "disc": lambda: jn.circle(60),
    "bar": lambda: jn.rectangle((300, 3)),
}


def totals(bodies):
    """Mass, momentum, and angular momentum about (0, 0)."""
    return [
        sum(body.mass for body in bodies),
        *sum(body.velocity * body.mass for body in bodies),
        sum(
            body.mass * body.center_of_mass.cross(body.velocity)
            + body.inertia * math.radians(body.angular_velocity)
            for body in bodies
        ),
    ]


@pytest.mark.parametrize("name", ARTS)
@pytest.mark.parametrize("options", [{}, {"count": 30, "point": (320, 190), "speed": 250}])
def test_fragments_fill_the_outline_and_keep_mass_and_momentum(name, options):
    body = jn.Scene().add_body(
        ARTS[name](),
        position=(300, 200),
        angle=35,
        velocity=(80, -40),
        angular_velocity=150,
        density=3,
        friction=0.9,
    )
    outline, before = body.outline, totals([body])
    fragments = body.shatter(**options)
    assert body.removed
    assert 0.8 <= len(fragments) / options.get("count", 12) <= 1.5
    assert totals(fragments) == pytest.approx(before, rel=2e-3)
    outlines = [fragment.outline for fragment in fragments]
    assert shapely.symmetric_difference(shapely.union_all(outlines), outline).area < 1e-4 * outline.area
    assert {outline.geom_type for outline in outlines} == {"Polygon"}
    assert [fragment.friction for fragment in fragments] == pytest.approx([0.9] * len(fragments))


def test_fragments_keep_their_piece_of_the_picture():
    y, x = np.mgrid[:100, :160]
    pixels = np.dstack([x, 2 * y, 255 - x, np.full_like(x, 255)]).astype(np.uint8)
    scene = jn.Scene(size=(240, 200), background="white")
    body = scene.add_body(jn.load_art(pixels), position=(120, 100), angle=20)
    before = jn.Renderer().render(scene.frame()).astype(int)
    body.shatter(count=8)
    differences = np.abs(jn.Renderer().render(scene.frame()) - before).max(axis=2)
    assert (differences > 8).mean() < 0.04  # The hairlines of the cracks.
    assert differences.max() < 100


BARS = """<svg xmlns="http://www.w3.org/2000/svg" width="150" height="90">
<path d="M0 60h20v30H0zM30 40h20v50H30z"/><path d="M70 20h20v70H70zM120 0h20v90h-20z" opacity=".3"/></svg>"""
DRESSED = {
    "a larger picture": lambda: (jn.rectangle((60, 60)), jn.circle(60)),
    "islands under a picture": lambda: (jn.text("i i", font_size=100), jn.circle(60)),
    "a word under its tag": lambda: (jn.text("Hello", font_size=50), jn.tag("Hello", font_size=40)),
    "faint shapes": lambda: (jn.load_art(io.StringIO(BARS)), None),
}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", DRESSED)
def test_fragments_and_theirs_together_show_the_whole_picture(name, seed):
    def opacity():
        return jn.Renderer().render(scene.frame())[..., 3].astype(int)

    scene, (art, picture) = jn.Scene((300, 200), seed=seed), DRESSED[name]()
    scene.add_body(art, position=(130, 100), picture=picture)
    whole = opacity()
    for count in (6, 2):
        for body in scene.bodies:
            body.shatter(count=count)
        assert np.maximum(whole - opacity(), 0).sum() < 0.02 * whole.sum()
        assert opacity().sum() < 1.1 * whole.sum()


def test_cracks_crowd_round_the_point_and_fragments_fly_from_it():
    body = jn.Scene().add_body(jn.rectangle((400, 200)), position=(200, 100))
    fragments = body.shatter(count=60, point=(100, 100), speed=300)
    fragments.sort(key=lambda fragment: (fragment.position - (100, 100)).length)
    assert sum(f.mass for f in fragments[:15]) < sum(f.mass for f in fragments[-15:]) / 2
    outwards = [f.velocity.dot((f.center_of_mass - (100, 100)).normalized()) for f in fragments]
    assert 200 < np.mean(outwards) < 400


def test_the_seed_decides_the_cracks():
    def masses(seed):
        return [piece.mass for piece in jn.Scene(seed=seed).add_body(jn.circle(50)).shatter()]

    assert masses(1) == masses(1) != masses(-2)


def test_a_restored_body_breaks_in_the_same_way():
    scene = jn.Scene()
    body = scene.add_body(jn.circle(50), scale=2)
    snapshot, first = scene.snapshot(), [piece.mass for piece in body.shatter()]
    scene.restore(snapshot)
    assert sum(first) == pytest.approx(body.mass, rel=2e-3)
    assert [piece.mass for piece in body.shatter()] == first


def test_fragments_settle_and_can_be_shattered_again():
    scene = jn.Scene()
    scene.add_walls()
    scene.add_body(jn.text("S", font_size=200), position=(400, 300), kind="static").shatter(speed=100)[
        0
    ].shatter(count=3)
    scene.advance(6)
    assert scene.at_rest
    assert all(300 < body.outline.bounds[3] < 451 for body in scene.bodies)


@pytest.mark.parametrize("seed", range(5, 10))
def test_islands_that_touch_leave_no_slivers_of_each_other(seed):
    scene = jn.Scene(seed=seed)
    art = jn.path("M5 5H75V75H5ZM20 20Q60 10 60 60A20 30 10 0 1 20 20Z", fill_rule="evenodd")
    for fragment in scene.add_body(art.scaled((2, 1.5)), position=(200, 200)).shatter(count=5):
        fragment.shatter(count=3)
    masses = [body.mass for body in scene.bodies]
    assert sum(masses) == pytest.approx(3 * art.outline.area, rel=1e-3)
    assert min(masses) > 1e-4


def test_a_refused_call_leaves_the_body_whole():
    scene = jn.Scene()
    body = scene.add_body(jn.circle(50))
    with pytest.raises(ValueError, match="count must be from 2"):
        body.shatter(count=-3)
    with pytest.raises(TypeError, match="point must be a pair"):
        body.shatter(point=3)
    assert list(scene.bodies) == [body]
    body.remove()
    with pytest.raises(jn.RemovedError):
        body.shatter()


def test_a_blast_at_the_middle_of_a_body_gives_it_no_spin():
    scene = jn.Scene()
    body = scene.add_body(jn.rectangle((40, 40)), position=(200, 200))
    scene.explode(body.position, speed=800)
    assert (body.velocity.y, body.angular_velocity) == (-800, 0)
