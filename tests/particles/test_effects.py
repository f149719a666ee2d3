"""The ready-made effects, and the demos that show them."""

import numpy as np
import pytest
import shapely
from raster.made_frames import particles_of

import jounce as jn
from jounce._scene.front import inside_of
from jounce._scene.input import emit

GRAVITIES = pytest.mark.parametrize("gravity", [(0, 980), (0, 0), (200, 90)])
SHAPES = pytest.mark.parametrize("size", [(1920, 1080), (1080, 1080), (1080, 1920), (300, 1200), (1600, 400)])


def click(scene, x, y):
    emit(scene, "click", jn.PointerEvent(jn.Vec2(x, y), "release"))


def lit(scene):
    """The pixels that stand out from the background."""
    pixels = jn.Renderer().render(scene.frame()).astype(int)
    return np.argwhere(abs(pixels - pixels[0, 0]).max(axis=2) > 90)[:, ::-1]


@pytest.mark.parametrize("gravity", [100, 980, 3000])
def test_a_fountain_reaches_its_height_and_stays_above_the_floor(gravity):
    scene = jn.Scene(gravity=(0, gravity))
    scene.add_walls()
    jn.effects.fountain(scene, height=300, rate=1000)
    scene.advance(3)
    heights = 450 - scene.particles.positions[:, 1]
    assert heights.max() == pytest.approx(300, rel=0.06)
    assert heights.min() >= 0


def test_a_fountain_stands_on_the_ground_that_covers_the_floor():
    scene = jn.Scene()
    scene.add_walls()
    scene.add_body(jn.rectangle((800, 60)), position=(400, 420), kind="static")
    assert jn.effects.fountain(scene).position == pytest.approx((400, 389), abs=1)
    scene.advance(1)
    assert len(scene.particles) > 2500
    assert scene.particles.positions[:, 1].min() == pytest.approx(450 / 4, abs=20)


@pytest.mark.parametrize("wind", [(0, 0), (20, 0), (150, 0), (-400, 0)])
def test_snow_fills_the_scene_in_a_wind(wind):
    def quarters(scene):
        jn.effects.snow(scene)
        seen = []
        for _ in range(8):
            scene.advance(6)
            seen.append(scene.particles.positions)
        return np.histogram2d(*np.vstack(seen).T, 2, [(0, 800), (0, 450)])[0]

    windy = jn.Scene()
    windy.add_field(jn.Wind(wind))
    assert quarters(windy) == pytest.approx(quarters(jn.Scene()), rel=0.15)


@pytest.mark.parametrize("wind", [(0, 0), (200, -40)])
def test_a_rocket_allows_for_the_wind(wind):
    scene = jn.Scene()
    scene.add_field(jn.Wind(wind))
    jn.effects.firework(scene, position=(300, 90))
    scene.advance(1.1 + 1 / 60)
    near = np.hypot(*(scene.particles.positions - (300, 90)).T) < 12
    assert near.sum() > 250


def test_words_in_a_display_fit_the_scene_and_keep_apart():
    scene = jn.Scene(size=(480, 270), background="black")
    jn.effects.fireworks(scene, styles=[jn.text("Happy New Year", fill=c) for c in ("red", "lime", "blue")])
    scene.advance(2.5)
    middles = []
    for channel in range(3):
        pixels = jn.Renderer().render(scene.frame()).astype(int)
        rows, columns = np.nonzero(2 * pixels[..., channel] - pixels.sum(axis=2) + 255 > 120)
        assert 5 < columns.min() < 90
        assert 390 < columns.max() < 475
        middles.append(np.median(rows))
        scene.advance(0.5)
    assert np.diff(middles).min() > 40


@GRAVITIES
@pytest.mark.parametrize("style", ["peony", "ring", "willow", "crackle"])
def test_a_firework_bursts_at_its_position_fills_its_radius_and_ends(style, gravity):
    scene = jn.Scene(gravity=gravity, background="black")
    jn.effects.firework(scene, position=(300, 160), style=style, radius=100)
    scene.advance(2)
    low, high = np.quantile(lit(scene), [0.005, 0.995], axis=0)
    assert (low + high) / 2 == pytest.approx((300, 160), abs=25)
    assert max(high - low) == pytest.approx(190, abs=40)
    scene.advance(4)
    assert scene.at_rest


def test_a_firework_spells_a_word_in_its_colours():
    word = jn.text("HI", font_size=160, fill=["red", "blue"])
    scene = jn.Scene(gravity=(0, 0))
    middle = shapely.box(*word.bounds).centroid.coords[0]
    jn.effects.firework(scene, position=middle, style=word)
    scene.advance(2.3)
    stars = max(particles_of(scene.frame()), key=lambda batch: len(batch.sizes))
    points = shapely.multipoints(stars.positions)
    assert word.outline.buffer(1.5).covers(points)
    assert points.buffer(6).covers(word.outline)
    assert {tuple(color) for color in stars.colors[:, :3]} == {(255, 0, 0), (0, 0, 255)}


def test_a_display_goes_on_until_it_is_removed_and_hoards_nothing():
    scene = jn.Scene(step_rate=20)
    display = jn.effects.fireworks(scene)
    for _ in range(20):
        scene.advance(2)
        assert 0 < len(scene.particles) < 60_000
        assert len(inside_of(scene).engine.swarms) < 80
    display.remove()
    scene.advance(8)
    assert not [*scene.particles.emitters, *inside_of(scene).engine.swarms]


def test_a_slow_display_is_not_at_rest_between_its_rockets():
    scene = jn.Scene(step_rate=20)
    display = jn.effects.fireworks(scene, rate=0.05)
    scene.advance(15)
    assert len(scene.particles) == 0
    assert not scene.at_rest
    display.remove()
    assert scene.at_rest


def test_an_explosion_throws_bodies_unless_told_not_to():
    scene = jn.Scene(gravity=(0, 0))
    ball = scene.add_body(jn.circle(10), position=(450, 225))
    jn.effects.explosion(scene, speed=0)
    assert ball.velocity == (0, 0)
    jn.effects.explosion(scene)
    assert ball.velocity.x > 200
    scene.advance(0.2)
    assert np.median(scene.particles.positions, axis=0) == pytest.approx((400, 225), abs=25)


def test_confetti_flies_up_and_then_sinks_slowly():
    scene = jn.Scene()
    jn.effects.confetti(scene, count=150)
    scene.advance(2)
    assert len(scene.particles) == 150
    assert scene.particles.positions[:, 1].min() < 200
    assert scene.particles.velocities[:, 1] == pytest.approx([88] * 150, abs=3)


def visited(scene, seconds):
    """Where the particles are at each tenth of a second, in shares of the scene's size."""
    places = []
    for _ in range(round(10 * seconds)):
        scene.advance(0.1)
        places.append(scene.particles.positions / scene.size)
    return np.concatenate(places)


@SHAPES
@pytest.mark.parametrize(("effect", "height"), [("confetti", 0.89), ("fountain", 0.75)])
def test_a_jet_rises_as_far_and_stays_in_the_picture_in_any_shape_of_scene(effect, height, size):
    scene = jn.Scene(size=size, step_rate=30)
    getattr(jn.effects, effect)(scene, **({"rate": 300} if effect == "fountain" else {}))
    x, y = visited(scene, 4).T
    assert 1 - y.min() == pytest.approx(height, abs=0.05)
    assert np.mean(abs(x[y < 1] - 0.5) < 0.5) > 0.9


@pytest.mark.parametrize(
    ("size", "gravity", "angle"), [((1080, 1920), (0, 980), 0), ((1920, 1080), (-980, 0), None)]
)
def test_confetti_that_is_shot_sideways_crosses_the_width(size, gravity, angle):
    scene = jn.Scene(size=size, gravity=gravity, step_rate=30)
    jn.effects.confetti(scene, position=(0, 500), angle=angle)
    assert 0.84 < visited(scene, 2)[:, 0].max() < 1.15


@SHAPES
def test_a_display_stays_in_the_picture_in_any_shape_of_scene(size):
    scene = jn.Scene(size=size, step_rate=20)
    jn.effects.fireworks(scene, rate=3, styles=["ring"])
    places = visited(scene, 4)
    assert np.mean((abs(places - 0.5) <= 0.5).all(axis=1)) > 0.99


@SHAPES
def test_snow_is_as_thick_in_any_shape_of_scene(size):
    def flakes_in_a_square(size):
        scene = jn.Scene(size=size, step_rate=20)
        jn.effects.snow(scene)
        return (abs(visited(scene, 1) - 0.5) < 0.5).all(axis=1).sum() * min(size) / max(size)

    assert flakes_in_a_square(size) == pytest.approx(flakes_in_a_square((800, 450)), rel=0.15)


def test_sparks_fly_along_their_angle():
    scene = jn.Scene()
    jn.effects.sparks(scene, position=(100, 100), angle=0, duration=0.5)
    scene.advance(0.5)
    assert np.median(scene.particles.positions[:, 0]) > 160
    scene.advance(1.5)
    assert scene.at_rest


@pytest.mark.parametrize("gravity", [(0, 980), (0, 10)])
def test_snow_covers_the_scene_from_the_start_and_keeps_on(gravity):
    scene = jn.Scene(gravity=gravity, step_rate=20, background="black")
    jn.effects.snow(scene)
    assert jn.Renderer().render(scene.frame()).std(axis=(0, 1)).max() > 1
    for _ in range(3):
        counts, *_ = np.histogram2d(*scene.particles.positions.T, bins=3, range=[(0, 800), (0, 450)])
        assert counts.min() > 30
        scene.advance(12)


@pytest.mark.parametrize(
    ("effect", "options", "error", "words"),
    [
        ("firework", {"style": "rose"}, ValueError, "'peony'"),
        ("firework", {"radius": -1}, ValueError, "radius"),
        ("fireworks", {"styles": "ring"}, TypeError, "list"),
        ("fireworks", {"styles": ["rose"]}, ValueError, "'peony'"),
        ("fireworks", {"color": "bleu"}, ValueError, "unknown colour"),
        ("fountain", {"height": 0}, ValueError, "height"),
        ("confetti", {"count": -1}, ValueError, "count"),
        ("snow", {"rate": -1}, ValueError, "rate"),
        ("explosion", {"position": 3}, TypeError, "position"),
    ],
)
def test_bad_input_is_named_at_once(effect, options, error, words):
    scene = jn.Scene()
    with pytest.raises(error, match=words):
        getattr(jn.effects, effect)(scene, **options)
    assert not [*scene.particles.emitters, *inside_of(scene).engine.swarms]


def test_snow_needs_gravity():
    with pytest.raises(ValueError, match="without gravity"):
        jn.effects.snow(jn.Scene(gravity=(0, 0)))


def test_the_fountain_demo_wets_no_letter_inside_and_moves_on_a_click():
    scene = jn.demos.fountain.build()
    scene.advance(1.5)
    word, drops = shapely.union_all([body.collider for body in scene.bodies]), scene.particles.positions.T
    assert shapely.contains_xy(word.buffer(2), *drops).sum() > 20
    assert not shapely.contains_xy(word.buffer(-0.01), *drops).any()
    click(scene, 100, 400)
    assert scene.particles.emitters[0].position == (100, 400)


def test_the_explosion_demo_goes_off_by_itself_or_where_it_is_clicked():
    scene = jn.demos.explosion.build()
    scene.advance(1.1)
    assert len(scene.bodies) > 20
    assert scene.positions[:, 1].min() < 300

    scene = jn.demos.explosion.build()
    click(scene, 100, 420)
    scene.advance(1.1)
    assert len(scene.bodies) > 6
    assert {"O", "M"} <= {body.name for body in scene.bodies if body.mass > 3000}


def test_the_fireworks_demo_plays_by_itself_and_launches_on_a_click():
    scene = jn.demos.fireworks.build()
    click(scene, 100, 330)
    scene.advance(1.3)
    assert (np.hypot(*(lit(scene) - (100, 330)).T) < 60).sum() > 1000
    scene.advance(5)
    assert len(lit(scene)) > 1000


@pytest.mark.parametrize("art", [jn.circle(40), jn.rectangle((80, 80)), jn.text("O", font_size=120)])
def test_a_body_sparkles_all_round(art):
    scene = jn.Scene(gravity=(0, 0))
    body = scene.add_body(art, position=(400, 225))
    jn.effects.sparks(scene, body=body)
    scene.advance(0.5)
    outside = ~shapely.contains_xy(body.outline.convex_hull, *scene.particles.positions.T)
    x, y = (scene.particles.positions[outside] - (400, 225)).T
    assert np.histogram(np.arctan2(y, x), 4, (-np.pi, np.pi))[0].min() > 0.1 * len(x) > 3


def test_a_tinted_body_sheds_particles_of_its_tint():
    scene = jn.Scene()
    body = scene.add_body(jn.circle(30, fill="red"), position=(400, 225), tint="lime")
    scene.add_burst(jn.Particle(), count=20, body=body, art=body.art)
    scene.step()
    (layer,) = particles_of(scene.frame())
    assert set(map(tuple, layer.colors[:, :3].tolist())) == {(0, 255, 0)}


@pytest.mark.parametrize(
    ("background", "dot", "is_lit"),
    [("navy", "#111", True), ("white", "#111", False), ("navy", "red", False)],
)
def test_a_firework_is_gold_if_all_its_art_would_be_lost_in_the_dark(background, dot, is_lit):
    scene = jn.Scene(background=background)
    jn.effects.firework(scene, style=jn.group(jn.circle(40, fill="black"), jn.circle(12, fill=dot)))
    scene.advance(2.3)
    stars = max(particles_of(scene.frame()), key=lambda batch: len(batch.sizes))
    assert (stars.colors[:, 0].min() > 200) == is_lit
