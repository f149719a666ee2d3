import math
import pickle
import random
import wave

import numpy as np
import pytest
import shapely

import jounce as jn
from jounce._art.fonts.catalog import family_faces

STYLES = ["drop", "toss", "swing", "gather"]
FONTS = [None, "Liberation Serif", "DejaVu Sans"]
WORDS = [
    "Quay",
    "jig",
    "été",
    "Ångström",
    "50%",
    "off,",
    "(gypsy)",
    "sale!",
    "I",
    "naïve",
    "Jürgen",
    "façade",
    "P",
    "F",
    "7",
    "—",
    "l'œil",
    "?",
    "Señor",
]


def phrase(seed):
    chance = random.Random(seed)
    lines = (" ".join(chance.choices(WORDS, k=chance.randint(1, 2))) for _ in range(1 + seed % 4))
    return jn.text("\n".join(lines), font=FONTS[seed % 3], font_size=chance.uniform(40, 70))


def places_of(art, position):
    middle = shapely.box(*art.bounds).centroid.coords[0]
    return np.array([shapely.box(*part.bounds).centroid.coords[0] for part in art.parts]) - middle + position


def check_landing(art, style, seed):
    chance = random.Random(seed)
    scene = jn.Scene((900, 600), gravity=(0, chance.choice([980, 2500])), seed=seed)
    position, duration = (chance.uniform(350, 550), chance.uniform(180, 420)), chance.choice([2.5, 3])
    bodies = jn.effects.land(scene, art, position, style, duration)
    assert scene.bodies == tuple(bodies)
    recording = jn.record(scene, duration=duration)
    assert scene.positions == pytest.approx(places_of(art, position), abs=0.01)
    assert scene.angles == pytest.approx(0, abs=0.01)
    assert abs(recording.positions[-25] - scene.positions).max() > 0.01, "it ended early"
    if style in ("drop", "toss"):
        for index in chance.sample(range(len(bodies)), min(len(bodies), 4)):
            check_flight(recording, index, bodies[index], scene.gravity.y)
    scene.advance(1)
    assert scene.at_rest
    assert scene.positions == pytest.approx(places_of(art, position), abs=0.01)


def check_flight(recording, index, body, gravity):
    """Its centre of mass flies freely but for steps in which its lowest point can reach its shelf."""
    turns = np.exp(1j * np.radians(recording.angles[:, index]))
    origins = recording.positions[:, index] @ (1, 1j)
    centres = origins + turns * complex(*(body.center_of_mass - body.position))
    hull = (shapely.get_coordinates(body.outline.convex_hull) - body.position) @ (1, 1j)
    gaps = body.outline.bounds[3] - (origins[:, None] + turns[:, None] * hull).imag.max(axis=1)
    velocities = np.diff(centres) * 60
    kicks = np.diff(velocities)
    is_free = abs(kicks - 1j * gravity / 60) < 0.02 * gravity / 60
    is_unseen = origins[1:-1].imag < 0
    strides = abs(np.diff(origins[:, None] + turns[:, None] * hull, axis=0).imag).max(axis=1)
    touches = abs(gaps[1:-1]) < 1 + np.maximum(strides[1:], strides[:-1]) + gravity / 60**2
    assert (is_free | touches | (is_unseen & (abs(kicks) < 1.02 * gravity / 60))).all()
    first_hit = np.flatnonzero(~is_free & touches)[0]
    assert is_free[first_hit - 8 : first_hit].all()
    assert (is_free & (velocities[1:].imag < 0))[first_hit:].any(), "it never bounced"
    assert gaps[first_hit:].min() > -0.2


@pytest.mark.parametrize("seed", range(50))
def test_a_phrase_ends_as_laid_out(seed, need):
    font = FONTS[seed % 3]
    need(font is None or family_faces(font), font)
    check_landing(phrase(seed), STYLES[seed // 3 % 4], seed)


@pytest.mark.filterwarnings("ignore::jounce.ArtWarning")
@pytest.mark.parametrize("seed", range(20))
def test_a_logo_ends_as_laid_out(seed, artwork):
    for file in sorted((artwork / "svg").rglob("*.svg"))[seed * 5 :]:
        try:
            art = jn.load_art(file)
        except jn.ArtError:
            continue
        if len(art.parts) < 30:
            return check_landing(art.scaled(240 / max(art.size)), STYLES[seed % 4], seed)
    pytest.fail("no sample is left")


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("gravity", [(0, 980), (-1500, 300)])
def test_they_are_ordinary_bodies_afterwards(style, gravity):
    scene = jn.Scene(gravity=gravity)
    scene.advance(0.5)
    first, *_, last = jn.effects.land(scene, jn.text("I         I", font_size=120), style=style)
    scene.advance(3)
    places = first.position, last.position
    scene.add_body(jn.circle(15), position=places[0] + jn.Vec2(-40, 90), velocity=(400, -900), density=30)
    scene.advance(0.3)
    assert (first.kind, last.position) == ("dynamic", places[1])
    assert math.dist(first.position, places[0]) > 10


def picture(scene):
    return jn.Renderer(scale=0.25).render(scene.frame())


@pytest.mark.parametrize(
    ("style", "leave"), [("drop", "fall"), ("toss", "shatter"), ("swing", "fall"), ("gather", "fall")]
)
def test_a_title_that_leaves_ends_as_it_began(style, leave):
    scene = jn.Scene(background="white", gravity=(0, 2000))
    scene.add_walls()
    jn.effects.land(scene, jn.text("Bye"), style=style, duration=2, leave=leave, hold=0.5, shadow=jn.Shadow())
    first = picture(scene)
    scene.advance(2.4)
    assert abs(picture(scene).astype(int) - first).max() > 100
    scene.advance(3)
    assert scene.at_rest
    assert abs(picture(scene).astype(int) - first).max() <= 1
    assert len(scene.bodies) == (3 if style == "gather" else 0)


@pytest.mark.parametrize("leave", ["fall", "shatter"])
def test_the_last_frame_of_a_slow_clip_shows_nothing_that_left(leave):
    scene = jn.Scene((270, 480), background="white", gravity=(0, 1900))
    jn.effects.land(scene, jn.text("Bye", font_size=60), duration=1.5, leave=leave, hold=0)
    clip, renderer = jn.record(scene), jn.Renderer()
    assert (renderer.render(clip.frame(clip.duration - 1 / 12)) == 255).all()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("Hello world", {"stroke": "black", "stroke_width": 14}),
        ("مرحبا بالعالم", {"font": "Noto Sans Arabic"}),
    ],
)
def test_letters_that_touch_gather_from_a_heap_in_which_they_lie_apart(words, options, seed):
    scene = jn.Scene(seed=seed)
    bodies = jn.effects.land(scene, jn.text(words, font_size=100, **options), style="gather")
    outlines = [body.outline for body in bodies]
    assert shapely.union_all(outlines).area > 0.995 * shapely.area(outlines).sum()


def test_without_gravity_they_gather_from_all_round():
    scene, art = jn.Scene(gravity=(0, 0)), jn.text("Space")
    jn.effects.land(scene, art, style="gather", duration=1)
    assert np.hypot(*(scene.positions - places_of(art, (400, 225))).T).mean() > 30
    scene.advance(1)
    assert scene.positions == pytest.approx(places_of(art, (400, 225)), abs=0.01)


def test_a_pickle_goes_on_alike_and_a_removed_part_harms_nothing():
    scene = jn.Scene()
    bodies = jn.effects.land(scene, jn.text("abc"), leave="shatter", squash=0.5, sound="wood")
    scene.advance(1)
    bodies[2].remove()
    twin = pickle.loads(pickle.dumps(scene))
    for each in scene, twin:
        each.advance(4)
    assert len(scene.bodies) > 4
    assert np.array_equal(twin.positions, scene.positions)


@pytest.mark.parametrize("style", STYLES)
def test_too_short_a_time_names_one_that_does(style):
    scene, art = jn.Scene((400, 2000), gravity=(0, 300)), jn.text("Hurry")
    with pytest.raises(
        ValueError, match=r"duration of at least [\d.]+ s, or the scene more gravity"
    ) as caught:
        jn.effects.land(scene, art, style=style, duration=0.3)
    assert scene.bodies == ()
    jn.effects.land(scene, art, style=style, duration=float(str(caught.value).split("least ")[1].split()[0]))


@pytest.mark.parametrize(
    ("gravity", "options", "error", "words"),
    [
        (980, {"style": "slide"}, ValueError, "'drop', 'toss', 'swing'"),
        (980, {"leave": "fade"}, ValueError, "'fall'"),
        (980, {"velocity": (0, 1)}, TypeError, "planned for you"),
        (980, {"delay": 1}, TypeError, "scene.at"),
        (980, {"scale": 0}, ValueError, "scale must be above 0"),
        (980, {"duration": 1e4}, ValueError, "duration"),
        (0, {}, ValueError, "without gravity"),
    ],
)
def test_bad_input_is_named(gravity, options, error, words):
    scene = jn.Scene(gravity=(0, gravity))
    with pytest.raises(error, match=words):
        jn.effects.land(scene, jn.text("a"), **options)
    assert scene.bodies == ()


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("middle", "zoom"), [((3000, -1000), 1), ((400, 225), 1.8), ((-50, 90), 0.5)])
def test_it_all_happens_where_the_camera_looks(style, middle, zoom):
    scene, art = jn.Scene(), jn.text("Look")
    scene.camera.position, scene.camera.zoom = middle, zoom
    bodies = jn.effects.land(scene, art, style=style)
    half = scene.size / (2 * zoom)
    view = shapely.box(*(middle - half), *(middle + half))
    outlines = shapely.union_all([body.outline for body in bodies])
    if style == "gather":
        assert view.buffer(1).contains(outlines)
        assert outlines.bounds[3] == pytest.approx(view.bounds[3], abs=1)
    else:
        assert view.disjoint(outlines)
    scene.advance(3)
    assert scene.positions == pytest.approx(places_of(art, middle), abs=0.01)


@pytest.mark.parametrize("style", ["drop", "toss", "swing"])
@pytest.mark.parametrize(("names", "onward"), [("abcd", 1), ("םולש", -1)])
def test_they_come_in_the_order_of_reading(style, names, onward):
    scene, block = jn.Scene(), jn.rectangle((40, 40))
    art = jn.group(*(jn.group(block.moved((60 * at, 0)), name=name) for at, name in enumerate(names)))
    jn.effects.land(scene, art, style=style)
    positions = jn.record(scene, duration=3).positions
    arrivals = (abs(positions - positions[-1]).max(axis=2) < 20).argmax(axis=0)
    assert (onward * np.diff(arrivals) > 0).all()
    if style == "toss":
        assert (onward * (positions[0, :, 0] - 400) > 400).all()


def test_less_time_than_a_step_is_one_step():
    scene, art = jn.Scene(gravity=(0, 0)), jn.text("Now")
    jn.effects.land(scene, art, style="gather", duration=0.001)
    scene.step()
    assert scene.positions == pytest.approx(places_of(art, (400, 225)), abs=0.01)


def heard(scene, duration, file):
    """The motion, and the seconds at which the decoded sound is above silence."""
    recording = jn.record(scene, duration=duration)
    jn.export(recording, file)
    with wave.open(str(file)) as track:
        samples = np.frombuffer(track.readframes(track.getnframes()), "<i2")
        return recording, np.flatnonzero(samples) / 2 / track.getframerate()


@pytest.mark.parametrize("style", ["drop", "toss", "swing"])
def test_a_part_is_first_heard_as_its_free_fall_ends(style, tmp_path):
    scene = jn.Scene(step_rate=240)
    jn.effects.land(scene, jn.rectangle((60, 60)), style=style, sound="stone")
    recording, sounding = heard(scene, 3, tmp_path / "a.wav")
    y = recording.positions[:, 0, 1]
    is_braked = (np.diff(y, 2) * 240**2 < 0.9 * scene.gravity.y) & (np.diff(y)[:-1] > 1)
    assert sounding[0] == pytest.approx((is_braked.argmax() + 1) / 240, abs=0.01)


@pytest.mark.parametrize("hold", [1, 1.004])
def test_shattering_is_heard(hold, tmp_path):
    scene = jn.Scene()
    jn.effects.land(scene, jn.rectangle((60, 60)), duration=2, leave="shatter", hold=hold, sound="stone")
    recording, sounding = heard(scene, 3.3, tmp_path / "a.wav")
    broken = np.isfinite(recording.angles[:, 1]).argmax() / 60
    assert sounding[sounding > 2.8][0] == pytest.approx(broken, abs=0.01)


def arrivals(text, **options):
    """The time at which each part comes into sight, in that order."""
    scene = jn.Scene((640, 360), gravity=(0, 1500))
    parts, times = jn.effects.land(scene, jn.text(text, font_size=80), **options), {}
    while len(times) < len(parts):
        scene.step()
        times |= {part: scene.time for part in parts if part not in times and part.outline.bounds[3] > 0}
    return times


@pytest.mark.parametrize(("text", "duration"), [("Hi", 3), ("Hello", 6), ("Hello", 10)])
def test_time_to_spare_goes_between_the_parts_and_not_before_them(text, duration):
    times = list(arrivals(text, duration=duration).values())
    assert times[0] < 0.1 + 0.03 * duration
    assert times[-1] > duration - 2


@pytest.mark.skipif(not family_faces("DejaVu Sans"), reason="It needs a font with Hebrew.")
@pytest.mark.parametrize("text", ["שלום\nHello", "Hello\nשלום"])
def test_each_line_has_its_own_direction_of_reading(text):
    assert "".join(part.name for part in arrivals(text)) == "".join(text.split()[::-1])


def test_a_swung_title_settles_again_after_a_touch():
    scene = jn.Scene()
    letters = jn.effects.land(scene, jn.text("Hey", font_size=120), style="swing")
    scene.advance(4)
    letters[0].velocity = (-200, 0)
    scene.advance(15)
    assert scene.at_rest
    assert len(scene.joints) == 3


@pytest.mark.parametrize("shadow", [jn.Shadow((0, 30), 0, "black"), jn.Shadow((0, 0), 40, "red")])
def test_no_shadow_shows_while_the_parts_wait(shadow):
    scene = jn.Scene((320, 180), background="white")
    jn.effects.land(scene, jn.text("Hi"), shadow=shadow)
    assert jn.Renderer().render(scene.frame()).min() >= 253
