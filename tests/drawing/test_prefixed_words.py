import pytest

import jounce as jn
from jounce._frames.frame import still_of
from jounce._scene.drawing.words import Words, read_words


@pytest.fixture
def load(tmp_path):
    def loaded(*objects, **options):
        file = tmp_path / "a.svg"
        file.write_text(
            f'<svg xmlns="http://www.w3.org/2000/svg" width="600" height="400">{"".join(objects)}</svg>'
        )
        return jn.load_scene(file, **options)

    return loaded


def disc(name, x, y, radius=10):
    return f'<circle id="{name}" cx="{x}" cy="{y}" r="{radius}"/>'


def bar(name, x=0, y=200, width=600):
    return f'<rect id="{name}" x="{x}" y="{y}" width="{width}" height="10"/>'


@pytest.mark.parametrize(
    "name",
    [
        "oneway",
        "conveyor200",
        "mass5",
        "gear 2",
        "jn",
        "jn logo",
        "jngear",
        "jn-gearbox",
        "rijn-trail",
        "jn-software",
    ],
)
def test_without_the_prefix_they_are_ordinary_words(name):
    assert read_words(name) == Words()


@pytest.mark.parametrize("name", ["jn-oneway", "Ledge JN_ONEWAY_2_", "ledge jn oneway 3", "jn-oneway2"])
def test_a_ball_passes_a_one_way_ledge_from_below_and_lands_on_it(load, name):
    scene = load(bar(name), disc("ball speed600 heading270", 300, 280))
    scene.advance(2)
    assert scene.body("ball speed600 heading270").position.y == pytest.approx(190, abs=0.2)


@pytest.mark.parametrize(("name", "speed"), [("jn-conveyor", 100), ("belt jn-conveyor60 ccw", -60)])
def test_a_conveyor_carries_a_box(load, name, speed):
    scene = load(bar(name), bar("box", 280, 190, 40))
    scene.advance(1)
    assert scene.body("box").velocity.x == pytest.approx(speed, rel=0.01)


def test_a_mass_outranks_a_density_and_planes_pass_through_each_other(load):
    balls = disc("jn-plane1 jn-mass2.5 heavy", 100, 150), disc("jn-plane2", 200, 150), disc("any", 300, 150)
    scene = load(bar("static jn-plane1"), *balls)
    scene.advance(2)
    assert scene.bodies[1].mass == pytest.approx(2.5)
    assert scene.positions[1:, 1] == pytest.approx([190, 390, 190], abs=0.2)


@pytest.mark.parametrize(("teeth", "ratios"), [(("", "", ""), (-2, 2 / 3)), ((30, 10, 20), (-3, 1.5))])
def test_gears_that_touch_turn_each_other(load, teeth, ratios):
    places = (100, 40), (157, 20), (239, 60)  # The first two overlap, and the last two are 2 px apart.
    gears = [disc(f"g{x} jn-gear{n}", x, 200, r) for n, (x, r) in zip(teeth, places, strict=True)]
    axles = [disc(f"{'hinge' if x > 100 else 'motor'} {x % 9}", x, 200, 3) for x, _ in places]
    scene = load(*gears, *axles)
    scene.advance(2)
    assert scene.angular_velocities == pytest.approx([90, *(90 * ratio for ratio in ratios)], rel=0.01)


@pytest.mark.parametrize(("words", "falls"), [("jn-ratchet", True), ("jn-ratchet ccw", False)])
def test_a_ratchet_lets_an_arm_fall_only_its_own_way(load, words, falls):
    scene = load(bar("arm", 100, 100, 120), disc(f"hinge {words}", 105, 105, 3))
    scene.advance(0.5)
    assert (scene.body("arm").angle > 20) == falls


@pytest.mark.parametrize(("word", "count"), [("jn-trail", 10), ("jn-forces", 1)])
def test_trails_and_arrows_are_drawn(load, word, count):
    scene = load(disc(f"ball {word}", 100, 20))
    scene.advance(0.5)
    assert sum(len(getattr(layer, "lines", ())) for layer in still_of(scene.frame()).layers) == count


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("jn-mass 5", "put its number against it"),
        ("jn-conveyor 200", "put its number against it"),
        ("jn-conveyor200px", "with no unit"),
        ("jn-one-way", "unknown word 'jn-one'"),
        ("jn-gear", "meshes with nothing"),
        ("ball jn-ratchet", "no effect on a body that moves"),
        ("static jn-mass3", "no effect on a static body"),
    ],
)
def test_a_word_that_does_nothing_is_named(load, name, words):
    with pytest.warns(jn.ArtWarning, match=words):
        load(disc(name, 100, 100))


@pytest.mark.parametrize("name", ["jn-mass0", "jn-plane21", "jn-conveyor100001"])
def test_a_number_out_of_range_is_refused(load, name):
    with pytest.raises(jn.ArtError, match="must be above 0 and at most"):
        load(disc(name, 100, 100))


def box(name, x, y, width, height):
    return f'<rect id="{name}" x="{x}" y="{y}" width="{width}" height="{height}" fill="blue"/>'


def test_liquid_lies_where_it_is_drawn_but_for_what_a_body_covers(load):
    scene = load(
        box("sky decor", 0, 0, 300, 300),
        box("Syrup jn-liquid05 density2 speed10", 90, 150, 60, 60),
        bar("floor static", y=201),
    )
    (syrup,) = scene.liquids
    assert (syrup.viscosity, syrup.density, syrup.drop_size) == (0.5, 2, 3)
    assert syrup.name == "Syrup jn-liquid05 density2 speed10"
    assert len(syrup) == 60 * 51 / 9
    assert syrup.velocities.tolist() == [[10, 0]] * len(syrup)
    assert [body.z_order for body in scene.bodies] == [syrup.z_order - 1, syrup.z_order]


def test_liquid_that_cannot_be_is_explained(load):
    with pytest.warns(jn.ArtWarning, match="draw its vessel hollow"):
        assert load(disc("jn-liquid", 50, 50), disc("glass static", 50, 50, 20)).liquids == ()
    with pytest.raises(jn.ArtError, match="density must be at most 20"):
        load(disc("jn-liquid density50", 50, 50))
    assert load(disc("liquid", 50, 50)).liquids == ()


def test_soft_bodies_have_their_number_or_a_half_and_their_layer_passes_it_on(load):
    layer = f'<g id="layer jn-soft02">{disc("a", 200, 50)}{bar("floor static")}</g>'
    scene = load(disc("jn-soft", 50, 50), disc("Ball JN_SOFT1", 100, 50), layer, disc("soft", 300, 50))
    assert [body.softness for body in scene.bodies] == pytest.approx([0.5, 1, 0.2, 0, 0])


@pytest.mark.parametrize("name", ["jn-liquid weightless", "jn-liquid waiting", "jn-soft bounce0.9"])
def test_a_word_that_liquid_or_jelly_has_no_use_for_is_warned_of(load, name):
    with pytest.warns(jn.ArtWarning, match="has no effect on a (liquid|soft body)"):
        load(disc(name, 50, 50))


def test_softness_that_cannot_be_is_explained(load):
    with pytest.warns(jn.ArtWarning, match="jn-soft in .* has no effect on a static body"):
        assert load(bar("jn-soft jn-oneway")).bodies[0].softness == 0
    with pytest.raises(jn.ArtError, match="jn-soft must be above 0 and at most 1"):
        load(disc("jn-soft5", 50, 50))


@pytest.mark.parametrize(
    ("teeth", "x", "spin"), [(("30", "10"), 262, 30), (("", ""), 262, 90 * 33 / 95), (("", ""), 245, 0)]
)
@pytest.mark.filterwarnings("ignore:.*meshes with nothing")
def test_a_pinion_turns_a_ring_that_it_touches_from_within_the_same_way(load, teeth, x, spin):
    scene = load(
        f'<circle id="ring-jn-gear{teeth[0]}" cx="200" cy="150" r="100" fill="none" stroke="gray" '
        'stroke-width="10"/><circle id="hinge" cx="200" cy="150" r="4"/>'
        f'<circle id="jn-gear{teeth[1]}" cx="{x}" cy="150" r="33"/>'
        f'<circle id="motor" cx="{x}" cy="150" r="4"/>'
    )
    scene.advance(0.5)
    assert scene.bodies[0].angular_velocity == pytest.approx(spin, abs=0.5)
