import pickle

import numpy as np
import pytest

import jounce as jn

PAGE = '<rect width="300" height="200" fill="#ffeecc"/>'


def ball(name, x=50, y=50, r=10, more=""):
    return f'<circle id="{name}" cx="{x}" cy="{y}" r="{r}" {more}/>'


def names(scene):
    return [body.name for body in scene.bodies]


def pixel(scene, x, y):
    return tuple(jn.Renderer().render(scene.frame())[round(y), round(x)].tolist())


PENDULUM = '<rect {} x="100" y="45" width="80" height="10"/><circle {} cx="105" cy="50" r="3"/>'
FLOOR = '<rect {} y="150" width="300" height="10"/>'
EDITORS = {
    "inkscape": PAGE
    + '<g i:groupmode="layer" i:label="Ground static" id="layer1">'
    + FLOOR.format('id="rect1"')
    + '</g><g i:groupmode="layer" i:label="Parts" id="layer2">'
    + PENDULUM.format('id="rect2" i:label="arm spin90"', 'id="path7" i:label="Hinge"')
    + "</g>",
    "figma": f'<rect width="300" height="200" fill="#f5f5f5"/><g id="Frame 1" clip-path="url(#c)">{PAGE}'
    + FLOOR.format('id="Ground static"')
    + f"""<g id="Group 2">{PENDULUM.format('id="arm spin90_2"', 'id="Hinge_3"')}</g>"""
    + '</g><defs><clipPath id="c"><rect width="300" height="200"/></clipPath></defs>',
    "illustrator": f'<g id="Background">{PAGE}</g><g id="Layer_1">'
    + FLOOR.format('id="Ground_x20_static_1_"')
    + PENDULUM.format('id="arm_x5F_spin90"', 'id="hinge_00000018922830981273645019283_"')
    + "</g>",
    "xaml": """<Window xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation"
        xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml" Width="300" Height="200" Background="#FFEECC">
        <Grid><Canvas><Rectangle x:Name="Ground_Static" Canvas.Top="150" Width="300" Height="10" Fill="Red"/>
        <Rectangle Name="arm_spin90" Canvas.Left="100" Canvas.Top="45" Width="80" Height="10" Fill="Black"/>
        <Ellipse x:Name="hinge1" Canvas.Left="102" Canvas.Top="47" Width="6" Height="6" Fill="Black"/>
        </Canvas></Grid></Window>""",
}


@pytest.mark.parametrize("editor", EDITORS)
def test_each_editor_s_names_give_the_same_scene(load, editor):
    expected = jn.Scene(size=(300, 200), background="#ffeecc")
    expected.add_body(jn.rectangle((300, 10)), position=(150, 155), kind="static")
    arm = expected.add_body(jn.rectangle((80, 10)), position=(140, 50), angular_velocity=90)
    expected.add_joint(jn.Hinge(arm, None, anchor=(105, 50)))
    scene = load(EDITORS[editor], ".xaml" if editor == "xaml" else ".svg")
    for each in (expected, scene):
        each.advance(0.5)
    assert (scene.size, scene.background) == (expected.size, expected.background)
    assert scene.positions == pytest.approx(expected.positions, abs=0.05)
    assert scene.angles == pytest.approx(expected.angles, abs=0.1)


def test_a_group_is_one_body_beside_a_background(load):
    assert names(load(f'{PAGE}<g id="cat">{ball("head")}{ball("tail", 65)}</g>')) == ["cat"]


def test_a_shaded_background_is_drawn_and_not_solid(load):
    scene = load(f"""<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/>
        </linearGradient><rect width="300" height="200" fill="url(#g)"/>{ball("ball")}""")
    scene.advance(2)
    assert scene.body("ball").position == pytest.approx((50, 190), abs=0.5)
    assert pixel(scene, 150, 20) == pytest.approx((127, 0, 128, 255), abs=2)


def test_ordinary_names_make_ordinary_bodies(load):
    scene = load(f"""{ball("ball")}<rect id="motor boat" x="40" y="45" width="30" height="10"/>
        <g id="spring flowers"><path d="M50 50V10" stroke="green"/><path d="M55 50V10" stroke="green"/></g>
        <path id="curtain rod static" d="M50 50H200" stroke="black"/>{ball("skipping rope", 200, 100)}""")
    assert names(scene) == ["ball", "motor boat", "spring flowers", "curtain rod static", "skipping rope"]
    assert not scene.joints


def test_a_group_named_for_joints_passes_its_word_on(load):
    scene = load(f"""{ball("a")}{ball("b", 100)}{ball("c", 150)}{ball("d", 200)}
        <g id="Ropes" stroke="red"><path d="M50 0V50"/><path d="M100 50V0"/></g>
        <g id="hinge">{ball("dot", 150, r=2)}{ball("dot_2", 200, r=2)}</g>""")
    assert [isinstance(joint, jn.Rope) for joint in scene.joints] == [True, True, False, False]
    assert names(scene) == list("abcd")


@pytest.mark.parametrize("wheel_in_front", [True, False])
def test_a_motor_turns_the_wheel_through_its_hub_hole(load, wheel_in_front):
    parts = [
        '<rect id="cart" x="40" y="170" width="90" height="14"/>',
        ball("wheel", 50, 180, 14, 'fill="none" stroke="black" stroke-width="12"'),
    ]
    scene = load(
        "".join(parts if wheel_in_front else reversed(parts))
        + f"""{ball("other", 120, 180, 20)}{ball("motor", 50, 180, 3)}{ball("hinge", 120, 180, 3)}"""
    )
    scene.advance(3)
    assert scene.body("cart").velocity.x == pytest.approx(np.pi / 2 * 20, rel=0.05)


def test_a_marker_moves_with_its_body_and_an_unpainted_one_works(load):
    scene = load(
        ball("a", r=20)
        + ball("b", 75, r=20)
        + ball("weld", 62, r=5, more='fill="red"')
        + ball("c", 200)
        + ball("hinge", 200, r=2, more='fill="none"')
    )
    scene.advance(2)
    assert pixel(scene, 62, 180) == (255, 0, 0, 255)
    assert scene.body("c").position == pytest.approx((200, 50), abs=0.5)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "original",
    [
        '<path id="p" i:label="rope" d="M50 0V50" stroke="red"/>',
        '<circle id="p" i:label="hinge" cx="50" cy="50" r="2" fill="none"/>',
        '<circle id="p" i:label="hinge" cx="50" cy="50" r="2"/>',
    ],
)
def test_a_clone_that_is_named_as_a_joint_is_one(load, original):
    word = "rope" if "rope" in original else "hinge"
    scene = load(f'{ball("a")}{ball("b", 150)}{original}<use i:label="{word} 2" href="#p" x="100"/>')
    scene.advance(1)
    assert [body.position.y for body in scene.bodies] == pytest.approx([50, 50], abs=0.1)


def test_a_clone_with_an_ordinary_name_stays_in_its_group(load):
    line = '<defs><path id="p" d="M50 50h90" stroke="red" stroke-width="4"/></defs>'
    scene = load(f'{line}{ball("b", 250)}<g id="angler">{ball("a")}<use id="fishing-rod" href="#p"/></g>')
    assert ([body.name for body in scene.bodies], scene.joints) == (["b", "angler"], ())


def test_a_rope_has_the_colour_of_its_swatch(load):
    swatch = (
        '<linearGradient id="g" gradientUnits="userSpaceOnUse"><stop stop-color="lime"/></linearGradient>'
    )
    scene = load(f'{swatch}{ball("a")}<path id="rope" d="M50 0V50" stroke="url(#g)" stroke-width="4"/>')
    assert pixel(scene, 50, 20) == (0, 255, 0, 255)


def test_a_rope_joins_two_bodies_and_shows_over_the_scenery(load):
    scene = load(f"""{ball("decor", y=90, r=20)}{ball("a")}{ball("hinge", r=2)}{ball("b", y=130)}
        <path id="rope" d="M50 118V50" stroke="lime" stroke-width="4"/>""")
    scene.advance(1)
    assert scene.body("b").position == pytest.approx((50, 130), abs=1)
    assert pixel(scene, 50, 90) == (0, 255, 0, 255)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (ball("hinge"), "'hinge' is an ordinary body: a hinge has its middle on a body that moves"),
        ('<path id="rope" d="M9 9H90" stroke="red"/>', "a rope has an end on a body that moves"),
        (
            '<clipPath id="c"><rect width="1" height="1"/></clipPath>'
            f'<g clip-path="url(#c)">{ball("hinge")}</g>' + ball("wheel static"),
            "'hinge' is left out: .* where no clip cuts that off",
        ),
        (ball("spring 2"), "a spring is drawn as one open line"),
        (ball("ball speed 300"), "write 'speed300'"),
    ],
)
def test_a_role_that_cannot_work_is_named(load, content, message):
    with pytest.warns(jn.ArtWarning, match=f"drawing.svg: .*{message}"):
        assert len(load(content).bodies) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "Nothing is visible"),
        (ball("ball", more='fill="none"'), "Nothing is visible"),
        ("<g>", "not well-formed"),
        (ball("ball bounce80"), "'ball bounce80', bounce must be"),
    ],
)
def test_a_bad_drawing_is_named(load, content, message):
    with pytest.raises(jn.ArtError, match=f"drawing.svg: .*{message}"):
        load(content)


def test_options(load):
    scene = load(PAGE + ball("ball"), width=600, walls=False, gravity=(0, 1000), background="red")
    scene.advance(1)
    assert scene.size == (600, 400)
    assert scene.body("ball").position == pytest.approx((100, 600), abs=10)
    assert pixel(scene, 5, 5) == (255, 0, 0, 255)
    with pytest.raises(TypeError, match="width="):
        load(ball("ball"), size=(10, 10))


def test_a_drawn_scene_can_be_pickled(load):
    scene = load(EDITORS["inkscape"])
    copy = pickle.loads(pickle.dumps(scene))
    for each in (scene, copy):
        each.advance(0.3)
    assert np.array_equal(scene.positions, copy.positions)


FADE = '<linearGradient id="p"><stop stop-color="blue"/><stop offset=".7" stop-opacity="0"/></linearGradient>'
TILE = '<pattern id="p" width="{0}" height="{0}" patternUnits="userSpaceOnUse">{1}</pattern>'
GRID = TILE.format(20, '<path d="M0 1H20M1 0V20" stroke="blue" stroke-width="2"/>')
HILL = '<clipPath id="c"><path d="M0 200 300 20V200z"/></clipPath>'


@pytest.mark.parametrize(
    ("paint", "more", "is_solid"),
    [
        (FADE, "", False),
        (FADE, 'id="ground static"', True),
        (GRID, "", False),
        (GRID, 'id="maze static"', True),
        (TILE.format(300, '<circle cx="150" cy="100" r="90"/>'), "", True),
        (FADE + HILL, 'clip-path="url(#c)"', True),
    ],
    ids=["fade", "ground", "grid", "maze", "cut-out", "clipped"],
)
def test_a_sheet_with_gaps_in_its_paint_is_background_too(load, paint, more, is_solid):
    (body,) = load(f'<defs>{paint}</defs><rect width="300" height="200" fill="url(#p)" {more}/>').bodies
    assert body.solid == is_solid


def test_faint_water_with_a_stroke_is_all_liquid(load):
    pool = '<rect id="jn-liquid" x="30" y="30" width="60" height="30" fill="blue" fill-opacity=".3" {}/>'
    plain, stroked = (len(load(pool.format(more)).liquids[0]) for more in ("", 'stroke="black"'))
    assert stroked == pytest.approx(plain, rel=0.1)


def test_a_large_scribble_is_a_body(load):
    points = " ".join(map(str, np.random.default_rng(1).integers(20, 180, 1600)))
    assert load(f'<polygon points="{points}"/>').bodies[0].kind == "dynamic"
