"""Titles of soft parts."""

import numpy as np
import pytest
import shapely

import jounce as jn


def laid_out(scene, art):
    return [body.outline for body in jn.Scene(scene.size).add_parts(art, position=scene.size / 2)]


def distance(bodies, outlines):
    return shapely.hausdorff_distance([body.outline for body in bodies], outlines).max()


@pytest.mark.parametrize(("words", "size"), [("oy", 24), ("do\nup", 130), ("oy", 400)])
def test_jelly_squashes_within_its_own_room_and_ends_as_laid_out(words, size):
    scene, art = jn.Scene((6 * size, 4 * size), gravity=(0, 2000)), jn.text(words, font_size=size)
    bodies, rest = jn.effects.land(scene, art, style="jelly"), laid_out(scene, art)
    bounds = []
    for _ in range(90):
        scene.advance(1 / 30)
        outlines = shapely.make_valid([body.outline for body in bodies])
        bounds.append(shapely.bounds(outlines))
        seen = outlines[bounds[-1][:, 1] > 0]
        assert shapely.area(seen).sum() - shapely.union_all(seen).area < 0.1 * rest[0].area
    _, tops, _, bottoms = np.transpose(bounds, (2, 0, 1))
    assert ((bottoms - tops) / (bottoms - tops)[-1]).min() < 0.85
    assert (bottoms - bottoms[-1]).max() < 0.06 * size
    assert distance(bodies, rest) < 0.1
    scene.advance(1)
    assert scene.at_rest
    assert distance(bodies, rest) < 0.1
    assert {body.softness for body in bodies} == {0.5}


@pytest.mark.parametrize("style", ["drop", "toss", "swing"])
def test_soft_neighbours_keep_apart_in_the_other_styles(style):
    scene = jn.Scene(gravity=(0, 1800))
    bodies = jn.effects.land(scene, jn.text("Jelly day", font_size=130), style=style, softness=0.5)
    worst = 0
    for _ in range(60):
        scene.advance(1 / 30)
        outlines = shapely.make_valid([body.outline for body in bodies])
        seen = outlines[(shapely.bounds(outlines)[:, 1] > 0) & (shapely.bounds(outlines)[:, 2] < 800)]
        worst = max(worst, shapely.area(seen).sum() - shapely.union_all(seen).area)
    assert worst < (0.1 if style == "toss" else 0.04) * shapely.area(outlines).mean()


def test_a_long_fall_does_not_pull_a_letter_open():
    scene, art = jn.Scene((1080, 1920), gravity=(0, 7600)), jn.text("a", font_size=230)
    (letter,) = jn.effects.land(scene, art, style="jelly")
    heights = []
    for _ in range(60):
        scene.advance(1 / 30)
        heights.append(letter.outline.bounds[3] - letter.outline.bounds[1])
    assert min(heights) < 0.9 * art.size.y
    assert max(heights) < 1.35 * art.size.y


@pytest.mark.parametrize("style", ["swing", "gather"])
def test_soft_parts_are_still_before_the_time_is_up_and_leave(style):
    scene, art = jn.Scene(gravity=(0, 2000)), jn.text("Go")
    bodies = jn.effects.land(scene, art, style=style, softness=0.7, leave="shatter", hold=0.2, sound="wood")
    for seconds, most in (2.95, 2), (0.2, 0.1):
        scene.advance(seconds)
        assert distance(bodies, laid_out(scene, art)) < most
    assert {body.softness for body in bodies} == {0.7}
    scene.advance(2.5)
    assert scene.bodies == ()


@pytest.mark.parametrize("style", ["gather", "jelly"])
def test_the_time_that_is_named_leaves_room_for_wobbling(style):
    scene, art = jn.Scene((400, 2000), gravity=(0, 300)), jn.text("Go")
    with pytest.raises(ValueError, match="duration of at least") as caught:
        jn.effects.land(scene, art, style=style, duration=0.3, softness=0.5)
    needed = float(str(caught.value).split("least ")[1].split()[0])
    jn.effects.land(scene, art, style=style, duration=needed, softness=0.5)


def test_a_filling_cannot_be_soft():
    with pytest.raises(ValueError, match="cannot be soft"):
        jn.effects.fill(jn.Scene(), jn.circle(100), jn.circle(8), softness=0.5)


@pytest.mark.parametrize("style", ["jelly", "drop"])
def test_the_layers_of_a_logo_are_one_soft_body(style):
    eyes = [jn.circle(6, fill="black").moved((x, -15)) for x in (-15, 15)]
    mark = [jn.circle(50, fill="gold"), *eyes, jn.rectangle((40, 5), fill="red").moved((0, 20))]
    art = jn.group(jn.circle(20).moved((-90, 0)), *mark, jn.rectangle((40, 40)).moved((65, 0)))
    scene, plain = jn.Scene(), jn.Scene()
    bodies = jn.effects.land(scene, art, style=style, softness=0.5)
    assert [round(body.art.size.x) for body in bodies] == [40, 100, 40]
    scene.advance(3)
    plain.add_parts(art, position=(400, 225))
    landed, laid = (jn.Renderer().render(each.frame()).astype(int) for each in (scene, plain))
    assert abs(landed - laid).mean() < 0.1
